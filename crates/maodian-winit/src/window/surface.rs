//! The window's OpenGL context.

#![allow(unsafe_code, reason = "every OpenGL call is unsafe")]

use std::error::Error;
use std::num::NonZeroU32;

use glutin::config::{ConfigTemplateBuilder, GlConfig};
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use glutin_winit::{ApiPreference, DisplayBuilder, GlWindow};
use maodian_core::{Color, Frame};
use maodian_gl::GlRenderer;
use maodian_gl::glow::{self, HasContext};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes};

/// Its context stays current on the loop's thread. The fields are dropped in this order, the window last.
pub(super) struct Surface {
    pub renderer: GlRenderer,
    surface: glutin::surface::Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    pub window: Window,
}

impl Surface {
    pub(super) fn open(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self, Box<dyn Error>> {
        let template = ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(24).with_stencil_size(0);
        let builder =
            DisplayBuilder::new().with_preference(ApiPreference::PreferEgl).with_window_attributes(Some(attributes));
        let (window, config) = builder.build(event_loop, template, |configs| {
            let best = configs
                .min_by_key(|config| (!config.hardware_accelerated(), config.num_samples(), config.alpha_size()));
            best.expect("every OpenGL driver can draw to a window with a depth buffer")
        })?;
        let window = window.ok_or("the system made no window")?;
        let display = config.display();
        let handle = window.window_handle()?.as_raw();
        let create = |api| {
            let attributes = ContextAttributesBuilder::new().with_context_api(api).build(Some(handle));
            // SAFETY: the window outlives the context.
            unsafe { display.create_context(&config, &attributes) }
        };
        let embedded = ContextApi::Gles(Some(Version::new(2, 0)));
        let desktop = ContextApi::OpenGl(Some(Version::new(2, 1)));
        let context = create(embedded).or_else(|_| create(ContextApi::OpenGl(None))).or_else(|_| create(desktop))?;
        let attributes = window.build_surface_attributes(SurfaceAttributesBuilder::new().with_srgb(Some(false)))?;
        // SAFETY: the window outlives the surface.
        let surface = unsafe { display.create_window_surface(&config, &attributes) }?;
        let context = context.make_current(&surface)?;
        // Where a driver can't wait for the display, the loop's own pacing does.
        let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
        // SAFETY: the context is current.
        let mut renderer = unsafe { GlRenderer::from_loader(|name| display.get_proc_address(name)) }?;
        renderer.set_copies_scene(true);
        Ok(Self { renderer, surface, context, window })
    }

    pub(super) fn fit_window(&self) {
        self.window.resize_surface(&self.surface, &self.context);
    }

    pub(super) fn clear(&self, color: Color) {
        let gl = self.renderer.gl();
        let size = self.window.inner_size();
        let [red, green, blue, _] = color.premultiplied().map(|channel| f32::from(channel) / 255.0);
        // SAFETY: the context is current.
        unsafe {
            gl.viewport(0, 0, size.width as i32, size.height as i32);
            gl.clear_color(red, green, blue, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }

    pub(super) fn draw(&mut self, frame: &Frame) -> Result<(), maodian_gl::Error> {
        // SAFETY: the context is current.
        unsafe { self.renderer.render(frame) }
    }

    pub(super) fn present(&self) -> glutin::error::Result<()> {
        self.window.pre_present_notify();
        self.surface.swap_buffers(&self.context)
    }
}
