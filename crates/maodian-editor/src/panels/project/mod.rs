//! The project's settings, and publishing it as a pack.

pub(crate) mod publish;
pub(crate) mod settings;
