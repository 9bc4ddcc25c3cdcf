//! The widgets, as layouts and players use them.

mod controls;
mod input;
mod scrolling;
mod text;
