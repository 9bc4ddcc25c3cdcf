//! The widgets, as layouts and players use them.
#![allow(clippy::unwrap_used)]

mod animation;
mod authoring;
mod controls;
mod input;
mod robustness;
mod scrolling;
mod text;
