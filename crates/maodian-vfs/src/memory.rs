use std::sync::Arc;

use crate::index::Index;
use crate::path::normalize;
use crate::{Entry, File, FileError, Mount};

/// Files held in memory: made at run time, or embedded in the program.
#[derive(Clone, Default)]
pub struct Memory {
    files: Index<Bytes>,
}

#[derive(Clone)]
enum Bytes {
    Shared(Arc<[u8]>),
    Embedded(&'static [u8]),
}

impl Memory {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a copy of some text or bytes as a file, replacing any at that path.
    #[must_use]
    pub fn with(mut self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.insert(path, bytes.as_ref());
        self
    }

    /// Adds a file from `include_bytes!`, which takes no memory until it is read.
    #[must_use]
    pub fn with_embedded(mut self, path: &str, bytes: &'static [u8]) -> Self {
        self.add(path, Bytes::Embedded(bytes));
        self
    }

    /// Adds a file, replacing any at that path.
    pub fn insert(&mut self, path: &str, bytes: impl Into<Arc<[u8]>>) {
        self.add(path, Bytes::Shared(bytes.into()));
    }

    /// A file whose path leads outside the root could never be read, so it isn't kept.
    fn add(&mut self, path: &str, bytes: Bytes) {
        if let Ok(path) = normalize(path) {
            self.files.insert(path, bytes);
        }
    }
}

impl Mount for Memory {
    fn read(&self, path: &str, _limit: u64) -> Result<File, FileError> {
        match self.files.find(path) {
            Some((stored, Bytes::Shared(bytes))) => Ok(File::new(stored, bytes.clone())),
            Some((stored, Bytes::Embedded(bytes))) => Ok(File::new(stored, *bytes)),
            None => Err(FileError::not_found(path)),
        }
    }

    fn exists(&self, path: &str) -> bool {
        self.files.find(path).is_some()
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        Ok(self.files.list(folder))
    }
}
