//! Gives a frame to the game's own back end.

use std::convert::Infallible;
use std::ffi::{CString, c_char, c_void};
use std::mem::offset_of;

use maodian::Frame;
use maodian::draw::{BufferId, Change, Draw, FlatList, Output, Planner, Quad, Shading, TextureRef, Tracker, Update};

use super::{HostDrawer, Renderer};
use crate::arguments::{known_size, require};
use crate::callback::Callback;
use crate::status::{ApiResult, guard};
use crate::*;

/// The most quads in one draw, so that 16-bit indices reach them all.
pub const MAODIAN_MAX_QUADS_PER_DRAW: u32 = 16383;

const _: () = assert!(MAODIAN_MAX_QUADS_PER_DRAW == maodian::draw::MAX_QUADS_PER_DRAW);
const _: () = assert!(size_of::<[MaodianVertex; 4]>() == size_of::<Quad>());

/// 0, as a blend factor.
pub const MAODIAN_FACTOR_ZERO: u8 = 0;
/// 1, as a blend factor.
pub const MAODIAN_FACTOR_ONE: u8 = 1;
/// 1 less the source's colour, as a blend factor.
pub const MAODIAN_FACTOR_ONE_MINUS_SOURCE_COLOR: u8 = 2;
/// 1 less the source's alpha, as a blend factor.
pub const MAODIAN_FACTOR_ONE_MINUS_SOURCE_ALPHA: u8 = 3;
/// The target's colour, as a blend factor.
pub const MAODIAN_FACTOR_TARGET_COLOR: u8 = 4;
/// The target's alpha, as a blend factor.
pub const MAODIAN_FACTOR_TARGET_ALPHA: u8 = 5;
/// 1 less the target's alpha, as a blend factor.
pub const MAODIAN_FACTOR_ONE_MINUS_TARGET_ALPHA: u8 = 6;

/// The texel as it is.
pub const MAODIAN_SHADING_PLAIN: u32 = 0;
/// Red, green and blue are the texel's dot products with the first three parameters, each kept between 0 and the
/// texel's largest channel.
pub const MAODIAN_SHADING_COLORS: u32 = 1;
/// The texel x `p[0].z`, plus the samples at uv +- `p[0].xy` x distance for the six pairs of distance and weight in `p[1]` to `p[3]`.
pub const MAODIAN_SHADING_BLUR: u32 = 2;
/// The texel of `MAODIAN_SCENE`, with an alpha of 1.
pub const MAODIAN_SHADING_SCENE: u32 = 3;
/// The game's shader named `material`. `p[0]` is its values, `p[1]` its colour, and `p[2]` the widget's rectangle in uv.
pub const MAODIAN_SHADING_MATERIAL: u32 = 4;
/// A texel of one of the game's textures: from linear light to sRGB if `p[0].y` is 1, then times its alpha if `p[0].x` is 1,
/// then grey by its dot product with `p[2]` if `p[0].z` is 1. `p[1]` is the texture's width and height and their inverses.
pub const MAODIAN_SHADING_CONVERT: u32 = 5;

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
    /// For the full tier, the `MAODIAN_FACTOR_` of the source's colour, the target's colour, the source's alpha and the
    /// target's alpha.
    pub blend: [u8; 4],
    /// For the full tier, a `MAODIAN_SHADING_`: what replaces the texel.
    pub shading: u32,
    /// The shading's parameters, p.
    pub parameters: [[f32; 4]; 4],
    /// The name of the material, or null.
    pub material: *const c_char,
}

/// The game's own back end. Any function may be null, and none may use the UI. Textures and buffers have small
/// numbers, which are used again after a destroy. All changes come before the first draw.
#[repr(C)]
#[derive(Clone, Copy, Default)]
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
    /// Makes an RGBA texture that can be drawn into, which `destroy_texture` frees. A back end that has this and
    /// `begin_pass`, and is not flat, is of the full tier; any other gets effects baked into textures.
    pub create_target: Option<unsafe extern "C" fn(user: *mut c_void, texture: u32, width: u32, height: u32)>,
    /// Has the draws that follow go to a target, which it clears to transparent black. The last pass is the screen's,
    /// for which `target` is null and nothing is cleared.
    pub begin_pass: Option<unsafe extern "C" fn(user: *mut c_void, target: *const u32, width: u32, height: u32)>,
}

pub(super) struct Custom {
    backend: Callback<MaodianBackend>,
    tracker: Tracker,
    planner: Planner,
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
    guard(|| {
        Renderer::create(renderer, || {
            let backend = Callback { call: read_backend(backend, size)?, user };
            Ok(Renderer::Custom(Custom {
                backend,
                tracker: Tracker::new(),
                planner: Planner::new(),
                flat: FlatList::default(),
            }))
        })
    })
}

/// The first release's structure ends before the full tier's functions.
unsafe fn read_backend(given: *const MaodianBackend, size: usize) -> ApiResult<MaodianBackend> {
    if size != offset_of!(MaodianBackend, create_target) {
        known_size::<MaodianBackend>(size)?;
    }
    require(given.cast_mut())?;
    let mut backend = MaodianBackend::default();
    std::ptr::copy_nonoverlapping(given.cast::<u8>(), (&raw mut backend).cast(), size);
    Ok(backend)
}

impl Custom {
    pub(super) unsafe fn render(&mut self, frame: &Frame, host: HostDrawer) {
        let backend = self.backend.call;
        let user = self.backend.user.data;
        let (Some(create_target), Some(begin_pass), false) =
            (backend.create_target, backend.begin_pass, backend.is_flat)
        else {
            return self.render_baseline(frame);
        };
        let Ok(()) = self.planner.sync(frame, Output::Encoded, |update| {
            match update {
                Update::Change(change) => _ = apply(&backend, user, change),
                Update::CreateCompressed { .. } => unreachable!("its planner has no compressed formats"),
                Update::CreateTarget { id, size: [width, height] } => create_target(user, id.0, width, height),
            }
            Ok::<(), Infallible>(())
        });
        let Some(call) = backend.draw else { return };
        for pass in self.planner.passes().iter().filter(|pass| !pass.size.contains(&0)) {
            begin_pass(user, pass.target.as_ref().map_or(std::ptr::null(), |id| &id.0), pass.size[0], pass.size[1]);
            for draw in &self.planner.draws()[pass.draws.clone()] {
                let described = describe(draw, frame.quads(draw));
                match &draw.shading {
                    Shading::Host(place) => host.draw(place, draw, std::ptr::null_mut()),
                    Shading::Material(material) => {
                        let name = CString::new(material.name.as_str()).unwrap_or_default();
                        call(user, &MaodianDraw { material: name.as_ptr(), ..described });
                    }
                    _ => call(user, &described),
                }
            }
        }
    }

    unsafe fn render_baseline(&mut self, frame: &Frame) {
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
        blend: draw.blend.factors().map(|factor| factor as u8),
        shading: match draw.shading {
            Shading::Colors(_) => MAODIAN_SHADING_COLORS,
            Shading::Blur { .. } => MAODIAN_SHADING_BLUR,
            Shading::Scene { .. } => MAODIAN_SHADING_SCENE,
            Shading::Convert(..) => MAODIAN_SHADING_CONVERT,
            Shading::Material(_) => MAODIAN_SHADING_MATERIAL,
            Shading::Plain | Shading::Decode | Shading::Host(_) => MAODIAN_SHADING_PLAIN,
        },
        parameters: draw.shading.parameters(),
        material: std::ptr::null(),
    }
}
