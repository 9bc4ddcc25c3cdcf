//! The panels. Each keeps its state in private types, and reaches the rest of the editor only through the context.

pub(crate) mod actions;
pub(crate) mod assets;
pub(crate) mod canvas;
pub(crate) mod console;
pub(crate) mod data;
pub(crate) mod devices;
pub(crate) mod gallery;
pub(crate) mod hierarchy;
pub(crate) mod inspector;
pub(crate) mod languages;
pub(crate) mod mode_bar;
pub(crate) mod pages;
pub(crate) mod palette;
pub(crate) mod problems;
pub(crate) mod project;
pub(crate) mod scripts;
pub(crate) mod source;
pub(crate) mod timeline;
