//! Runs the `maodian` program as a user does.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod check;
mod edit;
mod frozen;
mod import;
mod inspect;
mod manual;
mod monkey;
mod new;
mod pack;
mod random_renames;
mod rename;
mod render;
mod sandbox;
mod showcase;
mod store;
mod surface;
mod test;
mod translations;
mod usage;
mod widget_types;
