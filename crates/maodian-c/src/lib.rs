//! Maodian for C and C++. `include/maodian.h` is generated from this crate, so its doc comments are written for C.
//!
//! # Safety
//! Every function has one contract: a pointer is null or valid for its type and count during the call, a string ends
//! in a zero, and a callback can be called with its `user` until that is released. All else is checked.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn, clippy::missing_safety_doc, reason = "the whole crate is the FFI edge")]
#![allow(clippy::unit_arg, reason = "`Ok(call())` keeps each wrapper to one expression")]

mod allocator;
mod api;
mod arguments;
mod callback;
mod features;
mod reader;
mod registry;
mod render;
mod session;
mod sharing;
mod status;
mod unchanged;
mod value;
mod widget_type;
#[cfg(windows)]
mod win32;

pub use self::allocator::*;
pub use self::api::*;
pub use self::callback::*;
pub use self::render::*;
pub use self::session::MaodianUi;
pub use self::status::*;
pub use self::value::*;
pub use self::widget_type::*;
#[cfg(windows)]
pub use self::win32::*;
