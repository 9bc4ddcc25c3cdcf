//! Draws a [`Frame`](maodian_draw::Frame) into the game's own context and framebuffer, with OpenGL ES 2 or later,
//! desktop OpenGL 2.1 or later (core profiles too), or WebGL.
//!
//! Every `unsafe` function here requires that the renderer's context is current on this thread.

#![allow(unsafe_code, reason = "every OpenGL call is unsafe")]

mod attribute;
mod compressed;
mod context;
#[cfg(feature = "headless")]
pub mod headless;
mod passes;
mod program;
mod renderer;
mod resources;
mod state;

pub use glow;
pub use maodian_draw::DeviceError as Error;
pub use renderer::GlRenderer;
