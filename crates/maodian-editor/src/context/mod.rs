//! What every panel borrows: the open documents, the selection, checked edits, undo, commands and dialogs.

pub(crate) mod areas;
pub(crate) mod checking;
pub(crate) mod chrome;
pub(crate) mod command;
pub(crate) mod commands;
pub(crate) mod dialogs;
pub(crate) mod disk;
pub(crate) mod draft;
pub(crate) mod dragging;
pub(crate) mod editing;
pub(crate) mod focus;
pub(crate) mod glossary;
pub(crate) mod handles;
pub(crate) mod hooks;
pub(crate) mod index;
pub(crate) mod keys;
pub(crate) mod looks;
pub(crate) mod mockups;
pub(crate) mod modes;
pub(crate) mod notices;
pub(crate) mod page_edits;
pub(crate) mod pages;
pub(crate) mod picker;
pub(crate) mod project;
pub(crate) mod renaming;
pub(crate) mod rows;
pub(crate) mod selection;
pub(crate) mod stage;
pub(crate) mod state;
pub(crate) mod timeline;
pub(crate) mod undo;

pub use self::state::Context;
