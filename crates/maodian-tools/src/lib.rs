//! Tools for those who write a Maodian UI. Games reach them through the `maodian` crate's features.

mod alarm;
mod reload;

pub use self::reload::{hot_reload, hot_reload_with};
