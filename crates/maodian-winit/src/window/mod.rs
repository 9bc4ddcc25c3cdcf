//! A window with OpenGL, and its loop.

mod host;
mod runner;
mod surface;

use std::path::Path;

use maodian_core::{Color, Error, Result, Ui};
use winit::event::WindowEvent;
use winit::event_loop::EventLoop;

pub use self::host::{Host, Waker};

/// How [`run`] opens its window.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The window's title.
    pub title: String,
    /// Its size in device pixels. Without one, it is 1280×720 at the display's scale.
    pub size: Option<[u32; 2]>,
    /// The device's scale, in place of the display's.
    pub scale: Option<f32>,
    /// What shows where no widget covers it.
    pub background: Color,
    /// On macOS, whether the program gets the standard menu. That menu's Quit ends the program without calling
    /// [`App::close_requested`]. Without the menu, Cmd+Q is a key like any other.
    pub has_system_menu: bool,
}

impl Options {
    /// A window with this title.
    pub fn new(title: impl Into<String>) -> Self {
        let background = Color::rgba(16, 18, 24, 255);
        Self { title: title.into(), size: None, scale: None, background, has_system_menu: true }
    }
}

/// A program in a window. Only [`ui`](Self::ui) is required, and a [`Ui`] alone is an app.
///
/// The loop sleeps until there is input, the UI has work, [`sleep_time`](Self::sleep_time) is up or a [`Waker`] wakes it.
#[allow(unused_variables)]
pub trait App {
    /// The UI that fills the window and gets its input. After replacing it, call [`Host::attach`].
    fn ui(&mut self) -> &mut Ui;

    /// The window is open, and the UI has its size.
    fn started(&mut self, host: &mut Host) {}

    /// Lets `seconds` pass. It must update the UI; this is also the place to take its messages and diagnostics.
    fn update(&mut self, host: &mut Host, seconds: f64) {
        let ui = self.ui();
        ui.update(seconds);
        let diagnostics = ui.take_diagnostics();
        if !diagnostics.is_empty() {
            eprintln!("{diagnostics}");
        }
    }

    /// Draws into the cleared window. A game draws its world first.
    fn draw(&mut self, host: &mut Host) -> Result {
        host.draw(self.ui().frame())
    }

    /// How many seconds it may wait for the next update: `Some(0.0)` to draw every frame, `None` for ever.
    fn sleep_time(&mut self) -> Option<f64> {
        Ui::sleep_time(self.ui())
    }

    /// An event that the UI is about to be given.
    fn before_event(&mut self, host: &mut Host, event: &WindowEvent) {}

    /// An event that the UI did not consume.
    fn event(&mut self, host: &mut Host, event: &WindowEvent) {}

    /// A file was dropped on the window.
    fn file_dropped(&mut self, host: &mut Host, path: &Path) {}

    /// The player asks to close the window. Returns whether it may; if not, call [`Host::exit`] later.
    fn close_requested(&mut self, host: &mut Host) -> bool {
        true
    }
}

impl App for Ui {
    fn ui(&mut self) -> &mut Ui {
        self
    }
}

/// Shows `app` in a window until that is closed. Call it once, on the main thread.
///
/// # Errors
/// When there is no display, or no OpenGL ES 2 or OpenGL 2.1 on it.
pub fn run(options: &Options, app: &mut dyn App) -> Result {
    let mut builder = EventLoop::builder();
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, options.has_system_menu);
    let event_loop = builder.build().map_err(|error| failure("no display to open a window on", error))?;
    let mut runner = runner::Runner::new(options, app, Waker(event_loop.create_proxy()));
    event_loop.run_app(&mut runner).map_err(|error| failure("the window's loop failed", error))?;
    runner.outcome
}

fn failure(what: &str, cause: impl std::fmt::Display) -> Error {
    let cause = cause.to_string();
    // winit starts a system's error with the place in its own source.
    let cause =
        cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": ")).map_or(&*cause, |(_, rest)| rest);
    Error::new(format!("{what}: {cause}"))
}
