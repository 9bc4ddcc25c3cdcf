use std::io;

use crate::index::Index;
use crate::path::normalize;
use crate::{Entry, File, FileError, Mount};

/// The game's own way to read a file, as a mount.
pub struct Reader<F> {
    read: F,
    names: Option<Index<String>>,
}

impl<F: Fn(&str) -> io::Result<Vec<u8>> + Send + Sync + 'static> Reader<F> {
    /// `read` gets a path from the root, and answers [`io::ErrorKind::NotFound`] for a file that it doesn't have,
    /// or [`io::ErrorKind::WouldBlock`] for one that is [on its way](FileError::pending). It may be asked for one file
    /// several times, and from any thread.
    pub fn new(read: F) -> Self {
        Self { read, names: None }
    }

    /// Lists every file that the reader has. Its folders can then be listed, a path in another letter case is found,
    /// and
    /// `read` is called only with these names.
    #[must_use]
    pub fn with_names(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut index = Index::default();
        for name in names.into_iter().map(Into::into) {
            if let Ok(path) = normalize(&name) {
                index.insert(path, name);
            }
        }
        Self { names: Some(index), ..self }
    }
}

impl<F: Fn(&str) -> io::Result<Vec<u8>> + Send + Sync + 'static> Mount for Reader<F> {
    fn read(&self, path: &str, _limit: u64) -> Result<File, FileError> {
        let (stored, name) = match &self.names {
            Some(names) => {
                let (stored, name) = names.find(path).ok_or_else(|| FileError::not_found(path))?;
                (stored, name.as_str())
            }
            None => (path, path),
        };
        (self.read)(name).map(|bytes| File::new(stored, bytes)).map_err(|error| FileError::from_io(path, &error))
    }

    fn exists(&self, path: &str) -> bool {
        match &self.names {
            Some(names) => names.find(path).is_some(),
            None => !self.read(path, 0).is_err_and(|error| error.is_not_found()),
        }
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        Ok(self.names.as_ref().map(|names| names.list(folder)).unwrap_or_default())
    }
}
