//! The files that an import makes, before they are written.

use std::collections::{BTreeMap, HashSet};

use maodian_vfs::fold_path;

use crate::spelling::file_name;
use crate::{Element, Report, Result, Source};

/// Where a file's bytes come from.
#[derive(Clone, Debug)]
pub(crate) enum Content {
    Made(Vec<u8>),
    /// The file at this path in the source.
    Copied(String),
}

/// A converted project: its files by their paths from its root, and the report.
#[derive(Clone, Debug, Default)]
pub struct Imported {
    /// What could not be kept exactly.
    pub report: Report,
    pub(crate) files: BTreeMap<String, Content>,
    /// The files that replace an earlier import's, and lose no edit by doing so.
    pub(crate) updated: HashSet<String>,
    /// The folded paths that are used or reserved.
    taken: HashSet<String>,
}

impl Imported {
    /// Adds a file, or replaces the one at that path.
    pub fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.insert(path.into(), Content::Made(bytes.into()));
    }

    /// Adds a layout.
    pub fn add_layout(&mut self, path: impl Into<String>, layout: &Element) {
        self.add(path, layout.to_xml());
    }

    /// Adds a copy of a file in the source, which is read only when the project is written.
    ///
    /// # Errors
    /// When that file is missing, outside the source or too large.
    pub fn copy(&mut self, path: impl Into<String>, source: &Source, source_path: &str) -> Result {
        source.check(source_path)?;
        self.insert(path.into(), Content::Copied(source_path.into()));
        Ok(())
    }

    /// Whether a path is used or reserved, in any letter case.
    pub fn contains(&self, path: &str) -> bool {
        self.taken.contains(&fold_path(path))
    }

    /// Reserves a path in `folder` that is named after `stem`, is valid on every system, and is not used yet.
    pub fn free_path(&mut self, folder: &str, stem: &str, extension: &str) -> String {
        let steps = folder.split(['/', '\\']).filter(|step| !step.is_empty()).chain([stem]);
        let base = steps.map(file_name).collect::<Vec<_>>().join("/");
        let extension = if extension.is_empty() { String::new() } else { format!(".{}", file_name(extension)) };
        let mut path = format!("{base}{extension}");
        let mut number = 1;
        while !self.taken.insert(fold_path(&path)) {
            number += 1;
            path = format!("{base}_{number}{extension}");
        }
        path
    }

    /// Keeps [`Self::free_path`] from giving a path.
    pub(crate) fn reserve(&mut self, path: &str) {
        self.taken.insert(fold_path(path));
    }

    /// The paths of all the files, sorted.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// The bytes of a file that was made, not copied.
    pub fn bytes(&self, path: &str) -> Option<&[u8]> {
        match self.files.get(path)? {
            Content::Made(bytes) => Some(bytes),
            Content::Copied(_) => None,
        }
    }

    /// The text of a file that was made, not copied.
    pub fn text(&self, path: &str) -> Option<&str> {
        str::from_utf8(self.bytes(path)?).ok()
    }

    /// The path in the source of a file that was copied.
    pub fn copied_from(&self, path: &str) -> Option<&str> {
        match self.files.get(path)? {
            Content::Made(_) => None,
            Content::Copied(source_path) => Some(source_path),
        }
    }

    fn insert(&mut self, path: String, content: Content) {
        self.taken.insert(fold_path(&path));
        self.files.insert(path, content);
    }
}
