//! Tools for those who write a Maodian UI. Games reach them through the `maodian` crate's features.

#[cfg(feature = "debugger")]
mod debugger;
#[cfg(feature = "inspector")]
mod inspector;
#[cfg(feature = "language")]
mod language;
#[cfg(feature = "language")]
pub mod reference;
mod reload;
mod wake;

#[cfg(feature = "debugger")]
pub use self::debugger::{Launch, listen_for_debugger, serve_debugger, wait_for_debugger};
#[cfg(feature = "inspector")]
pub use self::inspector::{add_inspector, inspector_ui, show_inspector};
#[cfg(feature = "language")]
pub use self::language::serve_language;
pub use self::reload::{hot_reload, hot_reload_with};

/// An error's first message and its suggestion, for where there is no room for the source.
#[cfg(any(feature = "debugger", feature = "inspector"))]
fn brief(error: &maodian_core::Error) -> String {
    let Some(fault) = error.diagnostics().iter().find(|fault| fault.is_error()) else { return String::new() };
    let mut parts = vec![fault.message()];
    parts.extend(fault.helps());
    parts.join("; ")
}
