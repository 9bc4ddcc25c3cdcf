//! Lua 5.4 for Maodian: `<Script>`, `on-EVENT`, `.lua` layouts and play scripts.
//!
//! ```
//! use maodian_core::Ui;
//!
//! let mut ui = Ui::new();
//! maodian_lua::install(&mut ui);
//! ui.register_function("level", |_, _| Ok(60.into()));
//! assert_eq!(maodian_lua::eval(&mut ui, "host.level() + 1")?, 61.into());
//! # Ok::<(), maodian_core::Error>(())
//! ```

#![allow(clippy::unit_arg, reason = "`reply` takes whatever a call returns, and `()` is `nil`")]

mod add_on;
mod api;
mod budget;
mod call;
mod callback;
mod chunk;
mod clock;
mod convert;
mod data;
pub mod debug;
mod failure;
mod globals;
mod hook;
mod host;
mod layout;
mod lent;
mod library;
mod loop_guard;
mod overrun;
mod play;
mod raw;
mod sandbox;
mod simulation;
mod spans;
mod vm;
mod widget;

pub use self::api::{API, Entry, EntryKind, Library, LibraryKind};
pub use self::host::{eval, install, set_print};
pub use self::play::{play, play_with, set_snapshots};
pub use self::simulation::simulate;
