use std::collections::HashSet;
use std::rc::Rc;

use glow::HasContext;
use maodian_draw::{BlockFormat, Draw, Frame, HostDraw, Output, Planner, SCENE, TextureRef, quad_indices};

use crate::Error;
use crate::compressed::has_format;
use crate::context::{Context, WEB};
use crate::program::{ATTRIBUTES, Programs};
use crate::resources::{Resources, create_buffer, create_texture};
use crate::state::State;

/// The OpenGL back end.
///
/// Dropping it calls no OpenGL function, since its context may be gone: [`destroy`](Self::destroy) frees its objects.
/// After a lost context, drop it and make another, which uploads the whole frame again.
pub struct GlRenderer {
    pub(crate) context: Context,
    pub(crate) programs: Programs,
    vertex_array: Option<glow::VertexArray>,
    indices: glow::Buffer,
    indices_uploaded: bool,
    pub(crate) resources: Resources,
    pub(crate) planner: Planner,
    pub(crate) linear_output: bool,
    /// Ours, which targets are attached to in turn.
    pub(crate) framebuffer: Option<glow::Framebuffer>,
    pub(crate) webgl_framebuffer: Option<glow::Framebuffer>,
    copies_scene: bool,
    scene_copy: Option<glow::Texture>,
    pub(crate) is_scene_upside_down: bool,
    /// The host textures that have their bottom row first.
    pub(crate) flipped: HashSet<u64>,
}

impl GlRenderer {
    /// A renderer for a game that uses glow, as every WebGL game must.
    ///
    /// # Safety
    /// The context must be current.
    pub unsafe fn new(gl: Rc<glow::Context>) -> Result<Self, Error> {
        // SAFETY: the context is current.
        unsafe { Self::with_context(Context::new(gl)) }
    }

    /// A renderer that finds OpenGL's functions with `loader`, such as `eglGetProcAddress` or `SDL_GL_GetProcAddress`.
    ///
    /// # Safety
    /// `loader` must return null or the current context's function of that name, including those of OpenGL 1.1.
    #[cfg(any(not(target_arch = "wasm32"), target_os = "emscripten"))]
    pub unsafe fn from_loader(loader: impl FnMut(&std::ffi::CStr) -> *const std::ffi::c_void) -> Result<Self, Error> {
        // SAFETY: the caller vouches for the loader, and loading fails unless a context is current.
        unsafe { Self::with_context(Context::load(loader)?) }
    }

    unsafe fn with_context(context: Context) -> Result<Self, Error> {
        // SAFETY: the context is current.
        unsafe {
            let vertex_array = context.vertex_arrays.then(|| context.gl.create_vertex_array()).transpose();
            Ok(Self {
                vertex_array: vertex_array.map_err(|cause| Error::new("make a vertex array", cause))?,
                programs: Programs::new(&context)?,
                indices: create_buffer(&context.gl)?,
                indices_uploaded: false,
                resources: Resources::default(),
                planner: Planner::with_formats(BlockFormat::all().filter(|format| has_format(&context, *format))),
                linear_output: false,
                framebuffer: None,
                webgl_framebuffer: None,
                copies_scene: false,
                scene_copy: None,
                is_scene_upside_down: false,
                flipped: HashSet::new(),
                context,
            })
        }
    }

    /// The functions that the renderer calls, for a game that has no bindings of its own.
    pub fn gl(&self) -> &Rc<glow::Context> {
        &self.context.gl
    }

    /// Says that the framebuffer holds linear light: it has a floating-point format, or an sRGB one whose encoding
    /// can't be switched off, as on OpenGL ES and WebGL.
    pub fn set_linear_output(&mut self, linear: bool) {
        self.linear_output = linear;
    }

    /// Registers the 2D texture to use for [`TextureRef::Host`] with this `id`. The game still owns it, and its
    /// filtering is not changed.
    /// From a raw name, make one with `glow::NativeTexture`.
    pub fn set_host_texture(&mut self, id: u64, texture: glow::Texture) {
        self.is_scene_upside_down &= id != SCENE;
        self.flipped.remove(&id);
        self.resources.textures.insert(TextureRef::Host(id), texture);
    }

    /// As [`set_host_texture`](Self::set_host_texture), for one that has its bottom row first, as OpenGL draws into
    /// it. Regions and slices are still measured from the picture's top.
    pub fn set_flipped_host_texture(&mut self, id: u64, texture: glow::Texture) {
        self.set_host_texture(id, texture);
        self.flipped.insert(id);
    }

    /// Forgets a host texture, and returns it. Draws that use it are skipped.
    pub fn remove_host_texture(&mut self, id: u64) -> Option<glow::Texture> {
        self.flipped.remove(&id);
        self.resources.textures.remove(&TextureRef::Host(id))
    }

    /// Lets a `backdrop` see the game's scene, which is in `texture` as OpenGL draws it: bottom row first.
    pub fn set_scene_texture(&mut self, texture: glow::Texture) {
        self.set_host_texture(SCENE, texture);
        self.is_scene_upside_down = true;
    }

    /// Lets a `backdrop` see what is in the framebuffer, by copying that in each frame that has one. The framebuffer
    /// must have 8 bits of sRGB values a channel, and must not be a multisampled one that the game made.
    pub fn set_copies_scene(&mut self, copies: bool) {
        self.copies_scene = copies;
        if !copies && self.scene_copy.is_some() {
            self.remove_host_texture(SCENE);
        }
    }

    /// On WebGL, says which framebuffer is bound during [`render`](Self::render), if not the canvas's. Effects bind
    /// another for a while, and glow can't ask for it there.
    pub fn set_webgl_framebuffer(&mut self, framebuffer: Option<glow::Framebuffer>) {
        self.webgl_framebuffer = framebuffer;
    }

    /// Gives `material="host:NAME"` its shader. `body` is GLSL ES 1.00, for a function that has `vec2 place`,
    /// `vec4 values`, `vec4 color` and `vec4 picture(vec2)`, and returns a premultiplied `vec4`.
    ///
    /// # Safety
    /// The context must be current.
    pub unsafe fn set_material(&mut self, name: &str, body: &str) -> Result<(), Error> {
        self.planner.redraw_targets();
        // SAFETY: the context is current.
        unsafe { self.programs.set_material(&self.context, name, body) }
    }

    /// Draws `frame` over the bound framebuffer, which must have the frame's size, and restores the state that it
    /// changed. If the device refuses a texture, the rest is still drawn.
    ///
    /// # Safety
    /// The context must be current.
    pub unsafe fn render(&mut self, frame: &Frame) -> Result<(), Error> {
        // SAFETY: the context is current.
        unsafe { self.render_with(frame, |_, _| {}) }
    }

    /// As [`render`](Self::render), and calls `host` at each widget that has `host-draw`, with the game's own state.
    ///
    /// # Safety
    /// The context must be current, and `host` must leave it so, with the same framebuffer bound.
    pub unsafe fn render_with(&mut self, frame: &Frame, mut host: impl FnMut(&HostDraw, &Draw)) -> Result<(), Error> {
        // On WebGL, a linear framebuffer is never the canvas's, so it can only be left once it is known.
        let can_leave_screen = self.context.framebuffers && (!WEB || self.webgl_framebuffer.is_some());
        let output = if self.linear_output && can_leave_screen { Output::Linear } else { Output::Encoded };
        // SAFETY: the context is current, and our state has default unpacking.
        unsafe {
            let mut game_state = self.take_over(frame.size());
            let synced = self.planner.sync(frame, output, |update| self.resources.apply(&self.context.gl, update));
            let compiled = self.programs.prepare(&self.context, self.planner.draws());
            let copied = self.copy_scene(frame.size());
            self.bind_arrays();
            if !std::mem::replace(&mut self.indices_uploaded, true) {
                let bytes: Vec<u8> = quad_indices().into_iter().flat_map(u16::to_ne_bytes).collect();
                self.context.gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, &bytes, glow::STATIC_DRAW);
            }
            let drawn = self.draw_targets();
            self.draw_screen(&mut game_state, &mut host);
            game_state.apply(&self.context);
            synced.and(compiled).and(copied).and(drawn)
        }
    }

    /// Applies our state, and returns the game's.
    pub(crate) unsafe fn take_over(&self, size: [u32; 2]) -> State {
        // SAFETY: the context is current.
        unsafe { State::for_drawing(&self.context, size, self.linear_output).replace_current(&self.context) }
    }

    unsafe fn copy_scene(&mut self, size: [u32; 2]) -> Result<(), Error> {
        if !self.copies_scene || self.linear_output || !self.planner.samples_scene() {
            return Ok(());
        }
        let gl = &*self.context.gl;
        let [width, height] = size.map(|side| side as i32);
        // SAFETY: the context is current.
        let copy = unsafe {
            let copy = self.scene_copy.map_or_else(|| create_texture(gl, [1, 1], None), Ok)?;
            gl.bind_texture(glow::TEXTURE_2D, Some(copy));
            // OpenGL ES only copies channels that the framebuffer has, which may not include alpha.
            gl.copy_tex_image_2d(glow::TEXTURE_2D, 0, glow::RGB, 0, 0, width, height, 0);
            copy
        };
        self.scene_copy = Some(copy);
        self.set_scene_texture(copy);
        Ok(())
    }

    pub(crate) unsafe fn bind_arrays(&self) {
        let gl = &*self.context.gl;
        // SAFETY: the context is current.
        unsafe {
            if self.vertex_array.is_some() {
                gl.bind_vertex_array(self.vertex_array);
            }
            for location in 0..ATTRIBUTES.len() as u32 {
                gl.enable_vertex_attrib_array(location);
            }
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(self.indices));
        }
    }

    /// Frees all that the renderer made. Host textures are left alone.
    ///
    /// # Safety
    /// The context must be current.
    pub unsafe fn destroy(mut self) {
        let gl = &*self.context.gl;
        // SAFETY: the context is current.
        unsafe {
            // Only creation can fail.
            self.planner.clear(|update| {
                let _ = self.resources.apply(gl, update);
            });
            gl.delete_buffer(self.indices);
            self.programs.destroy(gl);
            if let Some(framebuffer) = self.framebuffer {
                gl.delete_framebuffer(framebuffer);
            }
            if let Some(copy) = self.scene_copy {
                gl.delete_texture(copy);
            }
            if let Some(vertex_array) = self.vertex_array {
                gl.delete_vertex_array(vertex_array);
            }
        }
    }
}
