//! Draws a [`Frame`](maodian_draw::Frame) with the game's own wgpu device, into its render pass or texture.
//!
//! The crate is empty without the feature `renderer`.

#![cfg(feature = "renderer")]
#![allow(unexpected_cfgs, reason = "the Bevy plug-in compiles these files for wgpu 29")]

mod compressed;
#[cfg(feature = "headless")]
pub mod headless;
mod pipeline;
mod renderer;
mod resources;

pub use compressed::COMPRESSION_FEATURES;
pub use maodian_draw::DeviceError as Error;
pub use pipeline::Target;
pub use renderer::WgpuRenderer;
pub use wgpu;
