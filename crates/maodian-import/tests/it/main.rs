//! Imports sources that the tests make.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod frame;
mod photoshop;
