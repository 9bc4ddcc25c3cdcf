//! The Lua debugger, over the Debug Adapter Protocol.
//!
//! A [`Session`](session::Session) answers requests on the UI's thread. The adapter runs one in its own process for
//! `launch`; for `attach` it relays to one in the game.

mod adapter;
mod breakpoints;
mod inspect;
mod listener;
mod session;
mod sources;
mod wire;

pub use self::adapter::{Launch, serve_debugger};
pub use self::listener::{listen_for_debugger, wait_for_debugger};
