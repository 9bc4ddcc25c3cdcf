//! The widgets, as layouts and players use them.

mod animation;
mod authoring;
mod controls;
mod input;
mod robustness;
mod scrolling;
mod text;
