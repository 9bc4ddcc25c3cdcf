//! Layouts as the editor sees them: the source text is the document.
//!
//! A [`Document`] changes its text by replacing only the bytes that it must, so comments, order, quotes and line ends
//! survive. Each element keeps its [`NodeId`] through edits, undo and reloads. A [`Workspace`] holds the open documents
//! of a project, saves them atomically, notices changes from outside and keeps unsaved work safe from a crash.
//!
//! ```
//! use maodian_document::Document;
//!
//! let mut document = Document::new("main.xml", "<Layout>\n  <Label id='hi'/> <!-- greets -->\n</Layout>");
//! let label = document.find("hi").ok_or("no label")?;
//! document.set(label, "text", "Tom & Jerry")?;
//! assert!(document.text().contains("<Label id='hi' text='Tom &amp; Jerry'/> <!-- greets -->"));
//! document.undo();
//! assert!(!document.is_modified());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attributes;
mod change_log;
mod disk;
mod document;
mod encoding;
mod error;
mod fragment;
mod history;
mod identity;
mod linked;
mod node;
mod outline;
mod recovery;
mod references;
mod spacing;
mod structure;
mod workspace;

pub use change_log::AttributeChange;
pub use disk::write_atomically;
pub use document::{Document, Format};
pub use error::{Error, Result};
pub use fragment::{Fragment, relative_path};
pub use history::Link;
pub use linked::moved_path;
pub use node::{Node, NodeId};
pub use recovery::checksum;
pub use references::{Reference, Vocabulary, free_name};
pub use spacing::escape;
pub use workspace::{Notice, Workspace};
