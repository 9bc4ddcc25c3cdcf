//! Draws a [`Frame`](maodian_draw::Frame) on the CPU, by [the rules of a GPU](maodian_draw::cpu).
//!
//! It is the reference that every other back end is compared with.

mod offscreen;
mod renderer;

pub use maodian_draw::cpu::{Canvas, MaterialInput};
pub use offscreen::Offscreen;
pub use renderer::SoftRenderer;
