//! The document layer, through its public calls.
#![allow(clippy::unwrap_used)]

mod edits;
mod files;
mod random;
