//! Connects a UI to a plain Win32 window. On other systems this crate is empty.
//!
//! Give every message of the window procedure to `Bridge::message`, and call `Bridge::sync` after each update.

#![cfg(windows)]
#![allow(unsafe_code, reason = "every Win32 call is unsafe")]

mod bridge;
mod characters;
mod clipboard;
mod cursor;
mod ime;
mod keyboard;
mod pointer;

pub use self::bridge::Bridge;
pub use self::clipboard::SystemClipboard;

/// The low and the high 16 bits of a message's parameter.
fn halves(parameter: usize) -> [u16; 2] {
    [parameter as u16, (parameter >> 16) as u16]
}
