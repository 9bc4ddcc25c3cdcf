//! Tests on real devices. `.ci/backends d3d` runs them under Wine.

#![cfg(windows)]
#![allow(unsafe_code, reason = "every Direct3D call is unsafe")]

mod d3d11;
mod d3d9;
