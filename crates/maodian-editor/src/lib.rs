//! Maodian's visual editor. Its chrome is a Maodian [`Ui`](maodian::Ui), and its canvas is the real runtime in another.
//!
//! The host gives [`Editor::ui`] input, calls [`Editor::update`] once a frame, and draws that UI's frame.
//!
//! Every feature is a module with an `install` function, which adds its [panel](Editor::add_panel) and
//! [commands](Editor::add_commands), [handles](Editor::on) its widgets' events, and [watches](Editor::watch) what it
//! shows. Whatever changes a file goes through [`Editor::edit`].
//!
//! ```
//! use maodian_editor::{Command, Editor, Options};
//!
//! let mut editor = Editor::new(Options::default())?;
//! editor.add_commands("edit", [Command::new("fade", |editor| editor.set_attribute("opacity", Some("0.5")))])?;
//! assert!(!editor.update(0.0).draws().is_empty());
//! # Ok::<(), maodian_editor::Fault>(())
//! ```

#![allow(clippy::unit_arg, reason = "`Ok(act())` keeps a handler that can't fail to one line")]

mod canvas;
mod checking;
mod chrome;
mod commands;
mod draft;
mod editing;
mod editor;
mod fault;
mod hooks;
mod index;
mod inspector;
mod layout;
mod library;
mod mounts;
mod names;
mod panels;
mod preview;
mod project;
mod script;
mod settings;
mod shell;
mod sketch;
mod stage;
mod studio;
mod tracking;
mod undoing;

pub use self::commands::Command;
pub use self::editor::{Editor, Options};
pub use self::fault::{Fault, Result};
pub use self::hooks::Changes;
pub use self::preview::Preview;
pub use self::project::Sheet;
pub use self::settings::Settings;
pub use self::shell::{Area, Choice};
pub use self::sketch::Drawing;
pub use self::stage::{Device, Stage};
pub use self::tracking::{Cargo, Phase, Track};

/// The editor's features, in the order that their commands appear in menus.
const MODULES: &[fn(&mut Editor) -> Result] = &[
    tracking::install,
    shell::install,
    undoing::install,
    layout::install,
    canvas::install,
    names::install,
    library::install,
    checking::install,
    panels::hierarchy::install,
    panels::palette::install,
    inspector::install,
    panels::problems::install,
    panels::console::install,
    studio::install,
    commands::install,
];
