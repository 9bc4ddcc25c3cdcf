//! Where Maodian's files come from.
//!
//! A [`Vfs`] is a stack of [`Mount`]s, in which later ones override earlier ones. Its paths start at the project's
//! root and are separated by `/`; [`resolve`] makes one from what a layout's author wrote.
//!
//! ```
//! use maodian_vfs::{Memory, Vfs, resolve};
//!
//! let mut vfs = Vfs::new();
//! vfs.mount(Memory::new().with("ui/hud.xml", "base"));
//! vfs.mount(Memory::new().with("ui/hud.xml", "patch"));
//! let path = resolve("ui/bag/bag.xml", r"..\hud.xml")?;
//! assert_eq!(&*vfs.read(&path)?.bytes, b"patch");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "archive")]
mod archive;
mod changes;
mod error;
mod folder;
mod index;
mod memory;
mod mount;
mod only;
#[cfg(feature = "archive")]
mod pack;
#[cfg(feature = "pack")]
mod pack_writer;
mod path;
mod project;
mod reader;
mod vfs;
#[cfg(feature = "archive")]
mod zip_names;

#[cfg(feature = "archive")]
pub use archive::{Archive, ArchiveOptions};
pub use error::FileError;
pub use folder::Folder;
pub use memory::Memory;
pub use mount::{Entry, File, Mount};
#[cfg(feature = "archive")]
pub use pack::PACK_FORMAT;
#[cfg(feature = "pack")]
pub use pack_writer::{PackDraft, PackWriter};
pub use path::{PathError, extension, fold as fold_path, is_clutter, resolve, resolve_near_or_rooted, split_region};
pub use project::{PROJECT_FILE, Project};
pub use reader::Reader;
pub use vfs::Vfs;
