//! A module for each subcommand. A command fails by returning an error or by reporting one.

pub(crate) mod check;
pub(crate) mod dap;
pub(crate) mod edit;
pub(crate) mod import;
pub(crate) mod inspect;
pub(crate) mod lsp;
pub(crate) mod new;
pub(crate) mod pack;
pub(crate) mod rename;
pub(crate) mod render;
#[cfg(feature = "window")]
pub(crate) mod run;
pub(crate) mod test;
pub(crate) mod translations;
pub(crate) mod uses;
