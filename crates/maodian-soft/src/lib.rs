//! Draws a [`Frame`](maodian_draw::Frame) on the CPU, by the rules of a GPU: vertices snap to 1/256 of a pixel, a pixel
//! belongs to the triangle that holds its centre, ties go to top and left edges, and textures are filtered bilinearly.
//!
//! It is the reference that every other back end is compared with.

mod canvas;
mod offscreen;
mod raster;
mod renderer;
mod sample;
mod shade;

pub use canvas::Canvas;
pub use offscreen::Offscreen;
pub use renderer::SoftRenderer;
