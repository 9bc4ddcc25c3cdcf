//! Operations on documents that several panels or menus share. They know of no panel.

pub(crate) mod assets;
pub(crate) mod code_editor;
pub(crate) mod components;
pub(crate) mod file_field;
pub(crate) mod fixes;
pub(crate) mod keyframes;
pub(crate) mod layout;
pub(crate) mod library;
pub(crate) mod messages;
pub(crate) mod names;
pub(crate) mod pages;
pub(crate) mod slices;
pub(crate) mod sounds;
pub(crate) mod styles;
pub(crate) mod toml_files;
