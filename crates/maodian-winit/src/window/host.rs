//! What an app can ask of its window.

use std::sync::Arc;
use std::task::Wake;

use maodian_core::{Error, Frame, Result, Ui};
use maodian_gl::GlRenderer;
use winit::event_loop::EventLoopProxy;
use winit::window::Window;

use super::surface::Surface;
use crate::Bridge;

/// The open window, as an [`App`](super::App) sees it. Its OpenGL context is always current.
pub struct Host {
    pub(super) surface: Surface,
    pub(super) bridge: Bridge,
    pub(super) waker: Waker,
    pub(super) is_exiting: bool,
}

/// Wakes the loop for an update, from any thread.
#[derive(Clone)]
pub struct Waker(pub(super) EventLoopProxy<()>);

impl Waker {
    /// Asks for an update. Once the window has closed, it does nothing.
    pub fn wake(&self) {
        let _ = self.0.send_event(());
    }
}

impl Wake for Waker {
    fn wake(self: Arc<Self>) {
        Self::wake(&self);
    }
}

impl Host {
    /// winit's window.
    pub fn window(&self) -> &Window {
        &self.surface.window
    }

    /// Sets the window's title.
    pub fn set_title(&self, title: &str) {
        self.window().set_title(title);
    }

    /// Closes the window, which ends [`run`](super::run).
    pub fn exit(&mut self) {
        self.is_exiting = true;
    }

    /// A waker, for another thread to request an update, such as after a file has changed.
    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Gives a new UI the window's size, scale, clipboard and waker.
    pub fn attach(&mut self, ui: &mut Ui) {
        self.bridge.attach(ui, &self.surface.window);
        ui.set_waker(Arc::new(self.waker()).into());
    }

    /// Draws the app's frame over what the window holds.
    pub fn draw(&mut self, frame: &Frame) -> Result {
        self.surface.draw(frame).map_err(|error| Error::new(error.to_string()))
    }

    /// The renderer, for its OpenGL functions and host textures.
    pub fn renderer(&mut self) -> &mut GlRenderer {
        &mut self.surface.renderer
    }
}
