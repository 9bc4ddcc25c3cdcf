//! The editor's data. Nothing here knows of the context, a command or a panel.

pub(crate) mod arrangement;
pub(crate) mod attributes;
pub(crate) mod camera;
pub(crate) mod changes;
pub(crate) mod checking;
pub(crate) mod chrome;
pub(crate) mod device;
pub(crate) mod display;
pub(crate) mod fault;
pub(crate) mod field;
pub(crate) mod fluent;
pub(crate) mod index;
pub(crate) mod journal;
pub(crate) mod modes;
pub(crate) mod mounts;
pub(crate) mod options;
pub(crate) mod preview;
pub(crate) mod problem_text;
pub(crate) mod project;
pub(crate) mod request;
pub(crate) mod sample_data;
pub(crate) mod settings;
pub(crate) mod sketch;
pub(crate) mod stage;
pub(crate) mod tab;
pub(crate) mod thumbnails;
