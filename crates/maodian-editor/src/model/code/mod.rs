//! Reading and writing the Lua and the expressions that a layout holds.

pub(crate) mod action;
pub(crate) mod handler;
pub(crate) mod spelling;
pub(crate) mod syntax;
pub(crate) mod tokens;
pub(crate) mod written;
