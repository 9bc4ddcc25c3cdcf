//! Tools for those who write a Maodian UI. Games reach them through the `maodian` crate's features.

mod alarm;
#[cfg(feature = "language")]
pub mod reference;
mod reload;

pub use self::reload::{hot_reload, hot_reload_with};
