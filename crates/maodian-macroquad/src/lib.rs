//! Shows a UI over a macroquad game.
//!
//! ```no_run
//! # use macroquad::prelude::*;
//! # async fn game(ui: maodian_core::Ui) -> maodian_core::Result {
//! let mut overlay = maodian_macroquad::Overlay::new(ui)?;
//! loop {
//!     overlay.update();
//!     if overlay.is_mouse_button_pressed(MouseButton::Left) { /* The click is the game's. */ }
//!     clear_background(BLACK);
//!     overlay.draw();
//!     next_frame().await;
//! }
//! # }
//! ```

mod input;
mod output;
mod renderer;

use macroquad::input::{self as polled, KeyCode, MouseButton, utils};
use macroquad::miniquad::window;
use macroquad::texture::Texture2D;
use maodian_core::{Result, Ui};

use self::input::{Forwarder, FrameInput};
use self::output::{Output, SystemClipboard};
use self::renderer::Renderer;

/// A UI that covers the window.
pub struct Overlay {
    /// The UI, for its data, messages and diagnostics.
    pub ui: Ui,
    subscriber: usize,
    frame_input: FrameInput,
    output: Output,
    renderer: Renderer,
}

impl Overlay {
    /// Takes over a UI, once macroquad's window is open. It stops macroquad from making mouse events of touches, which
    /// the UI would get twice.
    pub fn new(mut ui: Ui) -> Result<Self> {
        polled::simulate_mouse_with_touch(false);
        ui.set_clipboard(SystemClipboard);
        ui.set_default_loading(maodian_jobs::thread_pool);
        let subscriber = utils::register_input_subscriber();
        let renderer = Renderer::new()?;
        Ok(Self { ui, subscriber, frame_input: FrameInput::default(), output: Output::default(), renderer })
    }

    /// Gives the UI the window's size, the frame's input and its time. Call it once a frame, before the game reads
    /// input or messages.
    pub fn update(&mut self) {
        let (width, height) = window::screen_size();
        if width >= 1.0 && height >= 1.0 {
            self.ui.resize(width as u32, height as u32);
        }
        self.ui.set_device_scale(window::dpi_scale());
        self.frame_input.start_frame();
        utils::repeat_all_miniquad_input(&mut Forwarder::new(&mut self.ui, &mut self.frame_input), self.subscriber);
        self.ui.update(macroquad::time::get_frame_time().into());
        self.output.sync(&self.ui);
    }

    /// Draws the UI over what has been drawn so far, with any changes since [`update`](Self::update).
    pub fn draw(&mut self) {
        self.renderer.draw(self.ui.update(0.0));
    }

    /// Lets layouts show a texture as `host:NAME`. It must be opaque or premultiplied.
    pub fn set_texture(&mut self, name: &str, texture: Texture2D) {
        let size = [texture.width() as u32, texture.height() as u32];
        self.ui.set_host_texture(name, self.renderer.set_host_texture(name, texture), size);
    }

    /// Whether a key went down in this frame, and the UI left it to the game.
    pub fn is_key_pressed(&self, key: KeyCode) -> bool {
        self.frame_input.keys.contains(&key)
    }

    /// Whether a key is held, and no text field or modal widget holds the keyboard.
    pub fn is_key_down(&self, key: KeyCode) -> bool {
        polled::is_key_down(key) && !self.ui.holds_keys()
    }

    /// Whether a button went down in this frame, and the UI left it to the game.
    pub fn is_mouse_button_pressed(&self, button: MouseButton) -> bool {
        self.frame_input.buttons.contains(&button)
    }

    /// Whether the mouse is over the UI or pressing it, so that its position and wheel are not the game's.
    pub fn has_mouse(&self) -> bool {
        self.frame_input.is_mouse_taken
    }

    /// Whether the UI consumed the start of a touch that is going on, or that ended in this frame.
    pub fn has_touch(&self, id: u64) -> bool {
        self.frame_input.taken_touches.iter().any(|(taken, _)| *taken == id)
    }
}
