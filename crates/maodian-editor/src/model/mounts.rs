//! The project's files as the canvas and the chrome see them.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use maodian::files::{Entry, File, FileError, Folder, Mount, Vfs};
use rustc_hash::FxHashMap;

pub(crate) type Texts = FxHashMap<String, (u64, Arc<[u8]>)>;

/// The project's folder, with the open documents in place of their files. Messages name files from its root.
#[derive(Clone)]
pub(crate) struct Unsaved(Arc<(Folder, Mutex<Texts>)>);

impl Unsaved {
    pub(crate) fn new(root: &Path) -> Self {
        Self(Arc::new((Folder::new(root), Mutex::default())))
    }

    pub(crate) fn texts(&self) -> MutexGuard<'_, Texts> {
        self.0.1.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Mount for Unsaved {
    fn read(&self, path: &str, limit: u64) -> Result<File, FileError> {
        let unsaved = self.texts().get(path).map(|(_, bytes)| File::new(path, bytes.clone()));
        unsaved.map_or_else(|| self.0.0.read(path, limit), Ok)
    }

    fn exists(&self, path: &str) -> bool {
        self.texts().contains_key(path) || self.0.0.exists(path)
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        let mut entries = self.0.0.list(folder)?;
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        for path in self.texts().keys() {
            entries.extend(path.strip_prefix(&prefix).map(|rest| match rest.split_once('/') {
                Some((inner, _)) => Entry::Folder(format!("{prefix}{inner}")),
                None => Entry::File(path.clone()),
            }));
        }
        entries.sort();
        entries.dedup();
        Ok(entries)
    }
}

/// Files under a prefix, as the chrome sees the project's for thumbnails.
pub(crate) struct Prefixed(pub(crate) &'static str, pub(crate) Vfs);

impl Mount for Prefixed {
    fn read(&self, path: &str, limit: u64) -> Result<File, FileError> {
        let inner = path.strip_prefix(self.0).ok_or_else(|| FileError::not_found(path))?;
        Ok(File::new(path, self.1.read_at_most(inner, limit)?.bytes))
    }

    fn exists(&self, path: &str) -> bool {
        path.strip_prefix(self.0).is_some_and(|inner| self.1.exists(inner))
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        let inner = format!("{folder}/").strip_prefix(self.0).map(|inner| self.1.list(inner.trim_end_matches('/')));
        Ok(inner.into_iter().flatten().map(|path| Entry::File(format!("{}{path}", self.0))).collect())
    }
}

/// Files that the editor makes while it runs, such as thumbnails. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Generated(Arc<Mutex<FxHashMap<String, Arc<[u8]>>>>);

impl Generated {
    fn files(&self) -> MutexGuard<'_, FxHashMap<String, Arc<[u8]>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn insert(&self, path: &str, bytes: Vec<u8>) {
        self.files().insert(path.to_owned(), bytes.into());
    }

    pub(crate) fn remove(&self, path: &str) {
        self.files().remove(path);
    }
}

impl Mount for Generated {
    fn read(&self, path: &str, _: u64) -> Result<File, FileError> {
        self.files().get(path).map(|bytes| File::new(path, bytes.clone())).ok_or_else(|| FileError::not_found(path))
    }
}
