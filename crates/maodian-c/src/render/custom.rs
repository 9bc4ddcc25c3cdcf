//! Gives a frame to the game's own back end.

use std::ffi::c_void;

use maodian::Frame;
use maodian::draw::{BufferId, Change, Draw, FlatList, Quad, TextureRef, Tracker};

use super::Renderer;
use crate::arguments::{known_size, read};
use crate::callback::Callback;
use crate::*;

/// The most quads in one draw, so that 16-bit indices reach them all.
pub const MAODIAN_MAX_QUADS_PER_DRAW: u32 = 16383;

const _: () = assert!(MAODIAN_MAX_QUADS_PER_DRAW == maodian::draw::MAX_QUADS_PER_DRAW);
const _: () = assert!(size_of::<[MaodianVertex; 4]>() == size_of::<Quad>());

/// A vertex. Every four make a quad, of the triangles 0 1 2 and 0 2 3.
#[repr(C)]
pub struct MaodianVertex {
    /// Device pixels, before the draw's transform.
    pub position: [f32; 2],
    /// From 0 to 1; v = 0 is the texture's first row.
    pub uv: [f32; 2],
    /// Premultiplied red, green, blue and alpha.
    pub color: [u8; 4],
}

/// One draw call: texel x colour x tint, filtered linearly and blended with ONE, ONE_MINUS_SRC_ALPHA.
#[repr(C)]
pub struct MaodianDraw {
    /// Its vertices in memory, for a back end that keeps no buffers.
    pub vertices: *const MaodianVertex,
    /// The number of vertices.
    pub vertex_count: u32,
    /// The buffer that holds them.
    pub buffer: u32,
    /// The index of the first one in that buffer.
    pub first_vertex: u32,
    /// Whether `texture` is the number of one of the game's.
    pub is_host_texture: bool,
    /// The texture that it samples.
    pub texture: u64,
    /// a, b, c, d, e, f put a vertex at (a x + c y + e, b x + d y + f), in device pixels from the top left.
    pub transform: [f32; 6],
    /// Premultiplied.
    pub tint: [u8; 4],
    /// x, y, width and height in device pixels from the top left.
    pub scissor: [u32; 4],
}

/// The game's own back end. Any function may be null, and none may use the UI. Textures and buffers have small
/// numbers, which are used again after a destroy. All changes come before the first draw.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MaodianBackend {
    /// Asks for finished vertices, with no buffers, transforms or tints, at a cost in proportion to the whole picture.
    pub is_flat: bool,
    /// Makes an RGBA texture.
    pub create_texture: Option<unsafe extern "C" fn(user: *mut c_void, texture: u32, width: u32, height: u32)>,
    /// Writes a picture into a texture at x, y.
    pub write_texture:
        Option<unsafe extern "C" fn(user: *mut c_void, texture: u32, x: u32, y: u32, picture: *const MaodianPicture)>,
    /// Frees a texture.
    pub destroy_texture: Option<unsafe extern "C" fn(user: *mut c_void, texture: u32)>,
    /// Makes a vertex buffer, or replaces all of it.
    pub set_buffer:
        Option<unsafe extern "C" fn(user: *mut c_void, buffer: u32, vertices: *const MaodianVertex, count: usize)>,
    /// Writes part of a vertex buffer.
    pub write_buffer: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            buffer: u32,
            first: usize,
            vertices: *const MaodianVertex,
            count: usize,
        ),
    >,
    /// Frees a vertex buffer.
    pub destroy_buffer: Option<unsafe extern "C" fn(user: *mut c_void, buffer: u32)>,
    /// Draws, back to front.
    pub draw: Option<unsafe extern "C" fn(user: *mut c_void, draw: *const MaodianDraw)>,
}

pub(super) struct Custom {
    backend: Callback<MaodianBackend>,
    tracker: Tracker,
    flat: FlatList,
}

/// Makes a renderer that gives frames to the game's own back end, which is copied. `size` is `sizeof *backend`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_create_custom_renderer(
    backend: *const MaodianBackend,
    size: usize,
    user: *mut c_void,
    release: MaodianRelease,
    renderer: *mut MaodianRenderer,
) -> MaodianStatus {
    let Callback { user, .. } = Callback::new((), user, release);
    Renderer::create(renderer, || {
        known_size::<MaodianBackend>(size)?;
        let backend = Callback { call: read(backend)?, user };
        Ok(Renderer::Custom(Custom { backend, tracker: Tracker::new(), flat: FlatList::default() }))
    })
}

impl Custom {
    pub(super) unsafe fn render(&mut self, frame: &Frame) {
        let backend = self.backend.call;
        let user = self.backend.user.data;
        self.tracker.sync(frame, |change| {
            apply(&backend, user, change);
        });
        let Some(call) = backend.draw else { return };
        if backend.is_flat {
            self.flat.fill(frame);
            for draw in self.flat.draws() {
                let quads = &self.flat.quads()[draw.quads.start as usize..draw.quads.end as usize];
                call(user, &describe(&Draw::new(BufferId(0), draw.quads.clone(), draw.texture, draw.scissor), quads));
            }
        } else {
            for draw in frame.valid_draws() {
                call(user, &describe(&draw, frame.quads(&draw)));
            }
        }
    }
}

/// Passes a change to the game's back end. Returns `None` if that has no function for it.
unsafe fn apply(backend: &MaodianBackend, user: *mut c_void, change: Change) -> Option<()> {
    match change {
        Change::CreateTexture { id, size: [width, height] } => backend.create_texture?(user, id.0, width, height),
        Change::WriteTexture { id, origin: [x, y], size: [width, height], pixels } => {
            backend.write_texture?(user, id.0, x, y, &MaodianPicture { width, height, pixels: pixels.as_ptr() });
        }
        Change::DestroyTexture(id) => backend.destroy_texture?(user, id.0),
        _ if backend.is_flat => {}
        Change::SetBuffer { id, quads } => backend.set_buffer?(user, id.0, quads.as_ptr().cast(), quads.len() * 4),
        Change::WriteBuffer { id, first_quad, quads } => {
            backend.write_buffer?(user, id.0, first_quad as usize * 4, quads.as_ptr().cast(), quads.len() * 4);
        }
        Change::DestroyBuffer(id) => backend.destroy_buffer?(user, id.0),
    }
    Some(())
}

fn describe(draw: &Draw, quads: &[Quad]) -> MaodianDraw {
    let (is_host_texture, texture) = match draw.texture {
        TextureRef::Own(id) => (false, id.0.into()),
        TextureRef::Host(number) => (true, number),
    };
    MaodianDraw {
        vertices: quads.as_ptr().cast(),
        vertex_count: quads.len() as u32 * 4,
        buffer: draw.buffer.0,
        first_vertex: draw.quads.start * 4,
        is_host_texture,
        texture,
        transform: draw.transform,
        tint: draw.tint,
        scissor: draw.scissor,
    }
}
