//! Draws with no window or display, in an EGL context of its own.

use std::ffi::c_void;
use std::sync::LazyLock;

use glow::HasContext;
use khronos_egl as egl;
use maodian_draw::Frame;
use maodian_soft::{Canvas, Offscreen};

use crate::resources::create_texture;
use crate::{Error, GlRenderer};

const PLATFORM_SURFACELESS_MESA: egl::Enum = 0x31dd;

/// Draws one frame with OpenGL ES and reads it back.
pub fn render(frame: &Frame) -> Result<Canvas, Error> {
    Headless::new(Profile::Es)?.capture(frame)
}

/// Which OpenGL to ask for. A driver may give a later version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Profile {
    /// OpenGL ES 2.
    Es,
    /// Desktop OpenGL 3.2, without the deprecated functions.
    Core,
    /// Desktop OpenGL 2.1.
    Compatibility,
}

/// A [`GlRenderer`] with its own context, which each call makes current on this thread.
pub struct Headless {
    renderer: GlRenderer,
    context: EglContext,
    profile: Profile,
    srgb: bool,
}

impl Headless {
    /// Loads EGL and makes a context.
    pub fn new(profile: Profile) -> Result<Self, Error> {
        let context = EglContext::new(profile)?;
        context.make_current()?;
        // SAFETY: EGL 1.5 finds every function of the current context.
        let renderer = unsafe { GlRenderer::from_loader(|name| context.find(&name.to_string_lossy())) }?;
        Ok(Self { renderer, context, profile, srgb: false })
    }

    /// Draws into an sRGB framebuffer from now on, which needs version 3 of either OpenGL.
    pub fn with_srgb_target(mut self) -> Self {
        self.srgb = true;
        self.renderer.set_linear_output(true);
        self
    }

    /// The renderer inside.
    pub fn renderer(&mut self) -> &mut GlRenderer {
        &mut self.renderer
    }

    /// Like [`capture`](Offscreen::capture), but `draw` does the drawing, with the cleared framebuffer bound. It must
    /// leave the scissor test off and all channels writable.
    pub fn capture_with(
        &mut self,
        size: [u32; 2],
        draw: impl FnOnce(&mut GlRenderer) -> Result<(), Error>,
    ) -> Result<Canvas, Error> {
        if size.contains(&0) {
            return Ok(Canvas::new(size[0], size[1]));
        }
        self.context.make_current()?;
        let gl = self.renderer.gl().clone();
        let [width, height] = size.map(|side| side as i32);
        // SAFETY: the context is current, and the canvas has room for the pixels read.
        unsafe {
            let target = create_texture(&gl, size, None)?;
            if self.srgb {
                let format = glow::SRGB8_ALPHA8 as i32;
                let nothing = glow::PixelUnpackData::Slice(None);
                gl.tex_image_2d(
                    glow::TEXTURE_2D,
                    0,
                    format,
                    width,
                    height,
                    0,
                    glow::RGBA,
                    glow::UNSIGNED_BYTE,
                    nothing,
                );
            }
            let framebuffer = gl.create_framebuffer().map_err(|cause| Error::new("make a framebuffer", cause))?;
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, Some(target), 0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            let drawn = draw(&mut self.renderer);

            let mut canvas = Canvas::new(size[0], size[1]);
            let pixels = glow::PixelPackData::Slice(Some(&mut canvas.pixels));
            gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, pixels);
            let canvas = Canvas::from_rows(size, canvas.pixels.rchunks(width as usize * 4));
            gl.delete_framebuffer(framebuffer);
            gl.delete_texture(target);
            match gl.get_error() {
                glow::NO_ERROR => drawn.map(|()| canvas),
                code => Err(Error::new("draw", format!("OpenGL reports error {code:#06x}"))),
            }
        }
    }
}

impl Offscreen for Headless {
    fn capture(&mut self, frame: &Frame) -> Result<Canvas, Error> {
        // SAFETY: the context is current during the call.
        self.capture_with(frame.size(), |renderer| unsafe { renderer.render(frame) })
    }

    fn upload_host_texture(&mut self, id: u64, image: &Canvas) -> Result<(), Error> {
        image.check_whole()?;
        self.context.make_current()?;
        // SAFETY: the context is current, and the image fills the texture.
        unsafe {
            let texture = create_texture(self.renderer.gl(), [image.width, image.height], Some(&image.pixels))?;
            if let Some(replaced) = self.renderer.remove_host_texture(id) {
                self.renderer.gl().delete_texture(replaced);
            }
            self.renderer.set_host_texture(id, texture);
        }
        Ok(())
    }

    fn lose_device(&mut self) -> Result<(), Error> {
        let fresh = Self::new(self.profile)?;
        *self = if self.srgb { fresh.with_srgb_target() } else { fresh };
        Ok(())
    }
}

struct EglContext {
    egl: &'static egl::DynamicInstance<egl::EGL1_5>,
    display: egl::Display,
    context: egl::Context,
}

impl EglContext {
    fn new(profile: Profile) -> Result<Self, Error> {
        let egl = library()?;
        let fail = |cause| Error::new("make an OpenGL context without a display", cause);
        // SAFETY: this platform takes no native display.
        let display =
            unsafe { egl.get_platform_display(PLATFORM_SURFACELESS_MESA, egl::DEFAULT_DISPLAY, &[egl::ATTRIB_NONE]) };
        let display = display.map_err(fail)?;
        egl.initialize(display).map_err(fail)?;
        let (api, renderable, attributes): (_, _, &[_]) = match profile {
            Profile::Es => (egl::OPENGL_ES_API, egl::OPENGL_ES2_BIT, &[egl::CONTEXT_MAJOR_VERSION, 2, egl::NONE]),
            // From 3.2 on, the core profile is EGL's default.
            Profile::Core => (
                egl::OPENGL_API,
                egl::OPENGL_BIT,
                &[egl::CONTEXT_MAJOR_VERSION, 3, egl::CONTEXT_MINOR_VERSION, 2, egl::NONE],
            ),
            Profile::Compatibility => (egl::OPENGL_API, egl::OPENGL_BIT, &[egl::NONE]),
        };
        egl.bind_api(api).map_err(fail)?;
        let wanted = [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, renderable, egl::NONE];
        let config = egl.choose_first_config(display, &wanted).and_then(|found| found.ok_or(egl::Error::BadConfig));
        let context = egl.create_context(display, config.map_err(fail)?, None, attributes).map_err(fail)?;
        Ok(Self { egl, display, context })
    }

    fn make_current(&self) -> Result<(), Error> {
        let made = self.egl.make_current(self.display, None, None, Some(self.context));
        made.map_err(|cause| Error::new("make the OpenGL context current", cause))
    }

    fn find(&self, name: &str) -> *const c_void {
        self.egl.get_proc_address(name).map_or(std::ptr::null(), |function| function as *const c_void)
    }
}

impl Drop for EglContext {
    /// The display is shared by the whole process, so it stays initialised.
    fn drop(&mut self) {
        if self.egl.get_current_context() == Some(self.context) {
            self.egl.make_current(self.display, None, None, None).ok();
        }
        self.egl.destroy_context(self.display, self.context).ok();
    }
}

/// Never unloaded, since a driver's threads may still be running its code.
fn library() -> Result<&'static egl::DynamicInstance<egl::EGL1_5>, Error> {
    static LIBRARY: LazyLock<Result<egl::DynamicInstance<egl::EGL1_5>, Error>> = LazyLock::new(|| {
        // SAFETY: the system's EGL library has the functions that the standard gives it.
        unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required() }
            .map_err(|cause| Error::new("load EGL 1.5 (on Debian, the package libegl1)", cause))
    });
    LIBRARY.as_ref().map_err(Error::clone)
}
