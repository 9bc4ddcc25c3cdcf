//! Draws a [`Frame`](maodian_draw::Frame) with the game's own Direct3D 11 or Direct3D 9 device.
//!
//! Devices and textures are taken as raw COM pointers, so any bindings can supply them. On systems other than Windows
//! the crate is empty.

#![cfg(windows)]
#![allow(unsafe_code, reason = "every Direct3D call is unsafe")]

mod com;
pub mod d3d11;
pub mod d3d9;

pub use d3d9::D3d9Renderer;
pub use d3d11::D3d11Renderer;
pub use maodian_draw::DeviceError as Error;
