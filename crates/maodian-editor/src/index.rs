//! The index of what the project defines and uses, with the open documents in place of their files.

use std::path::Path;

use maodian::files::Vfs;
use maodian::markup::{Place, Source};
use maodian_document::{Node, NodeId};
use maodian_index::{Index, Symbol};

use crate::mounts::Unsaved;
use crate::{Editor, Result};

/// An index, and which of its files have a text that stands in for them.
pub(crate) struct LiveIndex {
    pub(crate) index: Index,
    overlaid: Vec<String>,
}

impl LiveIndex {
    pub(crate) fn new(root: Option<&Path>) -> Self {
        let files = root.into_iter().fold(Vfs::new(), |files, root| files.with(Unsaved::new(root)));
        Self { index: Index::new(files, &maodian::new_ui), overlaid: Vec::new() }
    }

    /// Lets these texts, by path, stand in for their files, and no others.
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

impl Editor {
    /// The index, up to date with every open document.
    pub(crate) fn index(&mut self) -> &mut Index {
        self.index_with(true)
    }

    /// The index, with the files themselves in place of the documents that are saved. The two differ in the
    /// declaration of an encoding other than UTF-8, so this is the one to write files from.
    pub(crate) fn index_of_files(&mut self) -> &mut Index {
        self.index_with(false)
    }

    fn index_with(&mut self, has_saved_documents: bool) -> &mut Index {
        let (workspace, is_open) = (&self.project.workspace, self.project.is_open());
        let live = self.project.index.get_or_insert_with(|| LiveIndex::new(Some(workspace.root()).filter(|_| is_open)));
        let documents = workspace.documents().filter(|it| has_saved_documents || workspace.is_unsaved(it.path()));
        live.overlay(documents.map(|document| (document.path(), document.text())));
        &mut live.index
    }

    /// What an attribute of the active document defines or names.
    pub(crate) fn symbol_of(&mut self, node: NodeId, attribute: &str) -> Option<Symbol> {
        let written = self.document().node(node)?.value_range(attribute)?;
        let value = &self.document().text()[written.clone()];
        let (path, start) = (self.sheet.path.clone(), written.end - value.trim_start().len());
        self.index().symbol_at(&path, start).map(|(symbol, _)| symbol)
    }

    /// Everywhere in the project that an element of the active document is named by its id. The documents that hold
    /// those places are opened, so that the places' offsets are theirs.
    pub(crate) fn uses_of_id(&mut self, node: NodeId) -> Result<Vec<Place>> {
        let Some(symbol) = self.symbol_of(node, "id") else { return Ok(Vec::new()) };
        for place in self.index().uses(&symbol) {
            self.project.workspace.open(place.source.path())?;
        }
        let mut places = self.index().uses(&symbol);
        // A name that is put together from pieces may also mean other widgets.
        places.retain(|place| place.text() == symbol.name());
        Ok(places)
    }

    /// The innermost element at a place in an open document.
    pub(crate) fn node_at(&self, place: &Place) -> Option<Node<'_>> {
        self.workspace().get(place.source.path())?.node_at(place.span.start as usize)
    }

    /// Replaces ranges of open documents, each given with its path and its new text, within an [`edit`](Self::edit).
    pub(crate) fn replace_ranges(&mut self, mut changes: Vec<(String, std::ops::Range<usize>, String)>) -> Result {
        changes.sort_by_key(|(_, range, _)| std::cmp::Reverse(range.start));
        for (path, range, text) in changes {
            self.project.workspace.open(&path)?.replace(range, &text)?;
        }
        Ok(())
    }

    /// Shows a place: as the element there, and in the source if it is in code or in a file that has no elements.
    pub(crate) fn go_to(&mut self, location: &Location) -> Result {
        self.open_document(&location.path)?;
        let offset = location.offset_in(self.document().text());
        let node = self.document().node_at(offset).filter(|node| node.parent().is_some());
        let needs_source = node.is_none_or(|node| node.name() == "Script");
        self.select(node.map(Node::id).into_iter().collect());
        let is_seen = needs_source || self.shows_panel("source");
        self.sheet.revealed = is_seen.then(|| (self.document().revision(), offset));
        self.changed(crate::Changes::SELECTION);
        if needs_source { self.show_panel("source") } else { Ok(()) }
    }
}
