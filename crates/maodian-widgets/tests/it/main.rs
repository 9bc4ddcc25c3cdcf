//! The widgets, as layouts and players use them.

mod animation;
mod authoring;
mod controls;
mod input;
mod scrolling;
mod text;
