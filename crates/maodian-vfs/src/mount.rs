use std::fmt;
use std::sync::Arc;

use crate::FileError;

/// A source of files, such as a game's own encrypted pack.
///
/// Paths are relative to the root and separated by `/`, with no `.` or `..` in them. If possible, a mount should also
/// find
/// a path in another letter case. [`Reader`](crate::Reader) makes a mount out of one function.
pub trait Mount: Send + Sync + 'static {
    /// Reads a whole file. `limit` lets it refuse a large one early; the [`Vfs`](crate::Vfs) checks it again.
    ///
    /// # Errors
    /// [`FileError::not_found`] if it has no such file; any other error ends the search.
    fn read(&self, path: &str, limit: u64) -> Result<File, FileError>;

    /// Whether it has the file. Unless overridden, this reads it.
    fn exists(&self, path: &str) -> bool {
        !self.read(path, 0).is_err_and(|error| error.is_not_found())
    }

    /// What is directly in a folder, in any order; nothing if it has no such folder, or can't tell.
    ///
    /// # Errors
    /// When the folder is there but can't be read.
    fn list(&self, _folder: &str) -> Result<Vec<Entry>, FileError> {
        Ok(Vec::new())
    }

    /// A number that increases whenever a requested file or folder changes. Hot reload polls it on a thread.
    fn revision(&self) -> u64 {
        0
    }

    /// The file's name in messages.
    fn display_path(&self, path: &str) -> String {
        path.into()
    }
}

/// A file that was read.
#[derive(Clone)]
#[non_exhaustive]
pub struct File {
    /// The file's contents.
    pub bytes: Arc<[u8]>,
    /// Its path from the root, as stored.
    pub path: String,
    /// Whether it was asked for in another letter case, which deserves a warning.
    pub case_differs: bool,
}

impl File {
    /// A file stored at `path`, for a [`Mount`] to return.
    pub fn new(path: impl Into<String>, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { bytes: bytes.into(), path: path.into(), case_differs: false }
    }
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "File({:?}, {} bytes)", self.path, self.bytes.len())
    }
}

/// Something in a folder, by its path from the root, as stored.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entry {
    /// A file.
    File(String),
    /// Another folder.
    Folder(String),
}
