//! Connects a UI to a plain Win32 window. On other systems this crate has only [`parse_candidate_list`].
//!
//! Give every message of the window procedure to `Bridge::message`, and call `Bridge::sync` after each update.

#![allow(unsafe_code, reason = "every Win32 call is unsafe")]

#[cfg(windows)]
mod bridge;
mod candidates;
#[cfg(windows)]
mod characters;
#[cfg(windows)]
mod clipboard;
#[cfg(windows)]
mod cursor;
#[cfg(windows)]
mod ime;
#[cfg(windows)]
mod keyboard;
#[cfg(windows)]
mod pointer;

#[cfg(windows)]
pub use self::bridge::Bridge;
pub use self::candidates::parse_candidate_list;
#[cfg(windows)]
pub use self::clipboard::SystemClipboard;

/// The low and the high 16 bits of a message's parameter.
#[cfg(windows)]
fn halves(parameter: usize) -> [u16; 2] {
    [parameter as u16, (parameter >> 16) as u16]
}
