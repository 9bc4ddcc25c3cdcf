//! One incremental index of what a project defines and uses.
//!
//! An [`Index`] reads each layout, script, message file, atlas and bitmap font once, and again only when it changes.
//! It says where a [`Symbol`] is defined and used, and which files a file needs. [`Index::rename`] plans a [`Change`],
//! which is applied to all its files or none, and can be undone. A [`Checker`] finds the project's faults, and after
//! an edit looks again only at what depends on it.
//!
//! ```
//! use maodian_index::{Index, SymbolKind};
//! use maodian_vfs::Memory;
//!
//! # fn new_ui() -> maodian_core::Ui {
//! #     let mut ui = maodian_core::Ui::new();
//! #     maodian_widgets::register_all(&mut ui).unwrap();
//! #     ui
//! # }
//! let layout = r#"<Layout><Button id="ok" text="ok"/><Script>ui.find("ok"):focus()</Script></Layout>"#;
//! let index = Index::new(Memory::new().with("main.xml", layout).into(), &new_ui);
//! let change = index.rename(&index.symbol(SymbolKind::Id, "main.xml:ok")?, "accept")?;
//! assert_eq!(
//!     change.edits[0].new_text(),
//!     r#"<Layout><Button id="accept" text="ok"/><Script>ui.find("accept"):focus()</Script></Layout>"#
//! );
//! # Ok::<(), maodian_markup::Diagnostic>(())
//! ```
//!
//! It works in two stages. `read` turns one file's text into facts, and looks at no other file. `resolve` joins the
//! facts of several files when a question is asked: it follows each string to where it is used, which says whether it
//! is a path, an id or just text, and then finds what it names.

mod change;
mod check;
mod excerpt;
mod facts;
mod hidden;
mod index;
mod indexed;
mod needs;
mod outline;
mod paths;
mod query;
mod read;
mod rename;
mod resolve;
mod symbol;
mod transaction;
mod vocabulary;

pub use change::{Change, FileEdit, Move, Replacement};
pub use check::Checker;
pub use facts::FileKind;
pub use index::Index;
pub use outline::{Outline, OutlineAttribute, OutlineNode, is_name_char};
pub use read::{is_handler, is_test};
pub use symbol::{Symbol, SymbolKind};
pub use transaction::Applied;
