//! The window's OpenGL ES context.

use std::error::Error;

use android_activity::ndk::native_window::NativeWindow;
use glutin::config::{Api, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Version};
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
use maodian_gl::GlRenderer;
use maodian_gl::glow::{self, HasContext};
use raw_window_handle::{AndroidDisplayHandle, AndroidNdkWindowHandle};

use super::App;

/// The fields are dropped in this order, the window last.
pub(super) struct Surface {
    pub renderer: GlRenderer,
    surface: glutin::surface::Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    window: NativeWindow,
}

impl Surface {
    pub(super) fn open(window: NativeWindow) -> Result<Self, Box<dyn Error>> {
        let handle = AndroidNdkWindowHandle::new(window.ptr().cast()).into();
        let [width, height] = [window.width(), window.height()].map(|side| side.max(1).cast_unsigned().try_into());
        let attributes =
            SurfaceAttributesBuilder::<WindowSurface>::new().with_srgb(Some(false)).build(handle, width?, height?);
        let template = ConfigTemplateBuilder::new().with_api(Api::GLES2).with_depth_size(16).build();
        let api = ContextAttributesBuilder::new().with_context_api(ContextApi::Gles(Some(Version::new(2, 0))));
        // SAFETY: the window outlives the surface and the context, which is current when the renderer is made.
        unsafe {
            let display = Display::new(AndroidDisplayHandle::new().into(), DisplayApiPreference::Egl)?;
            let config =
                display.find_configs(template)?.min_by_key(GlConfig::num_samples).ok_or("no configuration fits")?;
            let surface = display.create_window_surface(&config, &attributes)?;
            let context = display.create_context(&config, &api.build(Some(handle)))?.make_current(&surface)?;
            let renderer = GlRenderer::from_loader(|name| display.get_proc_address(name))?;
            Ok(Self { renderer, surface, context, window })
        }
    }

    pub(super) fn show(&mut self, app: &mut dyn App) -> glutin::error::Result<()> {
        let gl = self.renderer.gl();
        // SAFETY: the context is current.
        unsafe {
            gl.viewport(0, 0, self.window.width(), self.window.height());
            gl.clear_color(0.0, 0.0, 0.0, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
        app.draw(&mut self.renderer);
        // SAFETY: the context is current.
        let drawn = unsafe { self.renderer.render(app.ui().frame()) };
        app.ui().report_failure(drawn.map_err(|error| maodian_core::Error::new(error.to_string())));
        self.surface.swap_buffers(&self.context)
    }
}
