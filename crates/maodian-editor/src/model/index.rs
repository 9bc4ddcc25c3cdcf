//! The index of what the project defines and uses, and places in its files.

use std::path::Path;

use maodian::files::Vfs;
use maodian::markup::{Place, Source};
use maodian_index::Index;

use super::mounts::Unsaved;

/// An index, and the paths for which it reads unsaved text in place of the file.
pub(crate) struct LiveIndex {
    pub(crate) index: Index,
    pub(crate) overlaid: Vec<String>,
}

impl LiveIndex {
    pub(crate) fn new(root: Option<&Path>) -> Self {
        let files = root.into_iter().fold(Vfs::new(), |files, root| files.with(Unsaved::new(root)));
        Self { index: Index::new(files, &maodian::new_ui), overlaid: Vec::new() }
    }

    /// Makes the index read these texts in place of their files, and every other file from disk.
    pub(crate) fn overlay<'a>(&mut self, texts: impl Iterator<Item = (&'a str, &'a str)>) {
        let before = std::mem::take(&mut self.overlaid);
        for (path, text) in texts {
            self.index.set_unsaved(path, Some(text));
            self.overlaid.push(path.to_owned());
        }
        for path in before.iter().filter(|path| !self.overlaid.contains(path)) {
            self.index.set_unsaved(path, None);
        }
    }
}

/// A point in a file. Unlike an offset, it means the same in the file and in its document, whatever the encoding.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Location {
    pub(crate) path: String,
    pub(crate) line: u32,
    pub(crate) column: u32,
}

impl Location {
    pub(crate) fn of(place: &Place) -> Self {
        Self { path: place.source.path().to_owned(), line: place.line(), column: place.column() }
    }

    /// Its byte in the file's text, or the nearest one if the text has changed.
    pub(crate) fn offset_in(&self, text: &str) -> usize {
        let source = Source::new(&self.path, text.to_owned());
        let line = source.line_span(self.line.min(source.line_of(source.text().len() as u32))).range();
        let column = text[line.clone()].char_indices().nth(self.column.saturating_sub(1) as usize);
        column.map_or(line.end, |(at, _)| line.start + at)
    }
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.path, self.line, self.column)
    }
}
