//! The Lua debugger, over the Debug Adapter Protocol.
//!
//! A [`Session`](session::Session) answers requests on the UI's thread. The adapter runs one in its own process for
//! `launch`; for `attach` it relays to one in the game.
//!
//! Messages are plain JSON values, not typed structs, for two reasons. No crate of the protocol's types is well kept:
//! `dap` has only alpha releases, and it, `dapts`, `dap-types` and `emmy_dap_types` have each gone over a year without
//! a release. And this module is compiled into games, where each of them would add serde's derive macros and thousands
//! of lines of types to the build, for the twenty or so requests that are answered here.

mod adapter;
mod breakpoints;
mod inspect;
mod listener;
mod session;
mod sources;
mod wire;

pub use self::adapter::{Launch, serve_debugger};
pub use self::listener::{listen_for_debugger, wait_for_debugger};
