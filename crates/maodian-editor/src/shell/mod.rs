//! Puts the editor together: installs the panels, routes their requests, and runs the window around them.

mod docking;
pub(crate) mod editor;
mod files;
mod frame;
mod import;
mod script;
mod start;
mod tabs;
mod window;
