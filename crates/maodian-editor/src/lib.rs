//! Maodian's visual editor. Its chrome is a Maodian [`Ui`](maodian::Ui), and its canvas is the real runtime in another.
//!
//! The host gives [`Context::ui`] input, calls [`Editor::update`] once a frame, and draws that UI's frame.
//!
//! The crate has five layers, and each uses only those before it:
//!
//! 1. `model`: plain data, such as the project, a tab's selection and the previews.
//! 2. `context`: the [`Context`], which holds that data and offers selection, checked edits, undo and commands.
//! 3. `edits`: operations that several panels or menus share, such as aligning widgets or making a component.
//! 4. `panels`: the canvas, the inspector and the rest. No panel uses another.
//! 5. `shell`: the [`Editor`], which installs the panels and routes their requests, and the window around them.
//!
//! Every feature is a module with an `install` function, which adds its [panel](Context::add_panel) and
//! [commands](Context::add_commands), [handles](Context::on) its widgets' events, and [watches](Context::watch) what it
//! shows. Whatever changes a file goes through [`Context::edit`].
//!
//! ```
//! use maodian_editor::{Command, Editor, Options};
//!
//! let mut editor = Editor::new(Options::default())?;
//! editor.add_commands("edit", [Command::new("fade", |context| context.set_attribute("opacity", Some("0.5")))])?;
//! assert!(!editor.update(0.0).draws().is_empty());
//! # Ok::<(), maodian_editor::Fault>(())
//! ```

mod context;
mod edits;
mod model;
mod panels;
mod shell;

pub use self::context::Context;
pub use self::context::areas::Area;
pub use self::context::command::Command;
pub use self::context::dragging::{DragEvent, DragPayload, Phase};
pub use self::context::glossary::Term;
pub use self::context::picker::Choice;
pub use self::model::changes::Changes;
pub use self::model::device::Device;
pub use self::model::fault::{Fault, Result};
pub use self::model::options::Options;
pub use self::model::preview::Preview;
pub use self::model::settings::Settings;
pub use self::model::sketch::Drawing;
pub use self::model::stage::Stage;
pub use self::model::tab::TabState;
pub use self::shell::editor::Editor;
