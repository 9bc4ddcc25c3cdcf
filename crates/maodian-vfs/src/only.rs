//! A view of some of a [`Vfs`]'s files.

use crate::index::Index;
use crate::{Entry, File, FileError, Mount, Vfs};

struct Only {
    all: Vfs,
    paths: Index<()>,
}

impl Vfs {
    /// A view that has only the files at `paths`, which must be spelt as [`Vfs::list`] returns them.
    #[must_use]
    pub fn only(&self, paths: impl IntoIterator<Item = String>) -> Self {
        let mut only = Only { all: self.clone(), paths: Index::default() };
        for path in paths {
            only.paths.insert(path, ());
        }
        only.into()
    }
}

impl Mount for Only {
    fn read(&self, path: &str, limit: u64) -> Result<File, FileError> {
        let (stored, ()) = self.paths.find(path).ok_or_else(|| FileError::not_found(path))?;
        self.all.read_at_most(stored, limit)
    }

    fn exists(&self, path: &str) -> bool {
        self.paths.find(path).is_some()
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        Ok(self.paths.list(folder))
    }

    fn revision(&self) -> u64 {
        self.all.revision()
    }

    fn display_path(&self, path: &str) -> String {
        self.all.display_path(path)
    }
}
