//! Imports sources that the tests make.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod fairygui;
mod frame;
mod photoshop;
