//! Tools for those who write a Maodian UI. Games reach them through the `maodian` crate's features.

mod alarm;
#[cfg(feature = "language")]
mod language;
#[cfg(feature = "language")]
pub mod reference;
mod reload;

#[cfg(feature = "language")]
pub use self::language::serve_language;
pub use self::reload::{hot_reload, hot_reload_with};
