//! Connects a UI to winit.
//!
//! A game with a loop of its own gives each window event to a [`Bridge`]. With the `window` feature, `run` opens a
//! window with OpenGL and runs the loop itself.

#[cfg(feature = "accessibility")]
mod accessibility;
mod bridge;
#[cfg(feature = "clipboard")]
mod clipboard;
#[cfg(feature = "gamepad")]
mod gamepad;
mod keyboard;
#[cfg(target_os = "macos")]
mod macos;
mod output;
#[cfg(feature = "window")]
mod window;
#[cfg(target_os = "linux")]
mod x11_preedit;

pub use winit;

#[cfg(feature = "accessibility")]
pub use self::accessibility::Accessibility;
pub use self::bridge::Bridge;
#[cfg(feature = "clipboard")]
pub use self::clipboard::SystemClipboard;
#[cfg(feature = "gamepad")]
pub use self::gamepad::Gamepads;
#[cfg(feature = "window")]
pub use self::window::{App, Host, Options, Waker, run};
