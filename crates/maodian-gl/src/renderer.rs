use std::rc::Rc;

use glow::HasContext;
use maodian_draw::{Frame, TextureRef, Tracker, quad_indices};

use crate::Error;
use crate::context::Context;
use crate::program::{ATTRIBUTES, Program};
use crate::resources::{Resources, create_buffer};
use crate::state::State;

/// The OpenGL back end.
///
/// Dropping it calls no OpenGL function, since its context may be gone: [`destroy`](Self::destroy) frees its objects.
/// After a
/// lost context, drop it and make another, which uploads the whole frame again.
pub struct GlRenderer {
    context: Context,
    program: Program,
    vertex_array: Option<glow::VertexArray>,
    indices: glow::Buffer,
    indices_uploaded: bool,
    resources: Resources,
    tracker: Tracker,
    linear_output: bool,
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
                program: Program::new(&context)?,
                indices: create_buffer(&context.gl)?,
                indices_uploaded: false,
                resources: Resources::default(),
                tracker: Tracker::new(),
                linear_output: false,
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
        self.resources.textures.insert(TextureRef::Host(id), texture);
    }

    /// Forgets a host texture, and returns it. Draws that use it are skipped.
    pub fn remove_host_texture(&mut self, id: u64) -> Option<glow::Texture> {
        self.resources.textures.remove(&TextureRef::Host(id))
    }

    /// Draws `frame` over the bound framebuffer, which must have the frame's size, and restores the state that it
    /// changed. If the device refuses a texture, the rest is still drawn.
    ///
    /// # Safety
    /// The context must be current.
    pub unsafe fn render(&mut self, frame: &Frame) -> Result<(), Error> {
        // SAFETY: the context is current, and our state has default unpacking.
        unsafe {
            let game_state =
                State::for_drawing(&self.context, frame.size(), self.linear_output).replace_current(&self.context);
            let synced = self.tracker.try_sync(frame, |change| self.resources.apply(&self.context.gl, change));
            self.bind_arrays();
            self.draw(frame);
            game_state.apply(&self.context);
            synced
        }
    }

    unsafe fn bind_arrays(&mut self) {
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
            if !self.indices_uploaded {
                self.indices_uploaded = true;
                let bytes: Vec<u8> = quad_indices().into_iter().flat_map(u16::to_ne_bytes).collect();
                gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, &bytes, glow::STATIC_DRAW);
            }
        }
    }

    unsafe fn draw(&self, frame: &Frame) {
        let gl = &*self.context.gl;
        // SAFETY: the context is current, and a valid draw stays inside its buffer and the indices.
        unsafe {
            self.program.begin(gl, frame.size(), self.linear_output);
            for draw in frame.valid_draws() {
                let Some(&texture) = self.resources.textures.get(&draw.texture) else { continue };
                let Some(&buffer) = self.resources.buffers.get(&draw.buffer) else { continue };
                let [x, y, width, height] = draw.scissor;
                gl.scissor(x as i32, (frame.size()[1] - y - height) as i32, width as i32, height as i32);
                gl.bind_texture(glow::TEXTURE_2D, Some(texture));
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                self.program.set_draw(gl, &draw);
                gl.draw_elements(glow::TRIANGLES, draw.quads.len() as i32 * 6, glow::UNSIGNED_SHORT, 0);
            }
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
            self.tracker.clear(|change| {
                let _ = self.resources.apply(gl, change);
            });
            gl.delete_buffer(self.indices);
            gl.delete_program(self.program.name);
            if let Some(vertex_array) = self.vertex_array {
                gl.delete_vertex_array(vertex_array);
            }
        }
    }
}
