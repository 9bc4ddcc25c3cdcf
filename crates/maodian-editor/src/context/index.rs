//! Looking up names and places in the project's index.

use maodian::markup::Place;
use maodian_document::{Node, NodeId};
use maodian_index::{Index, Symbol};

use super::state::Context;
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::index::{LiveIndex, Location};

impl Context {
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
        let workspace = &self.project.workspace;
        let is_open = self.project.is_open();
        let live = self.project.index.get_or_insert_with(|| LiveIndex::new(Some(workspace.root()).filter(|_| is_open)));
        let documents = workspace.documents().filter(|it| has_saved_documents || workspace.is_unsaved(it.path()));
        live.overlay(documents.map(|document| (document.path(), document.text())));
        &mut live.index
    }

    /// What an attribute of the active document defines or names.
    pub(crate) fn symbol_of(&mut self, node: NodeId, attribute: &str) -> Option<Symbol> {
        let written = self.document().node(node)?.value_range(attribute)?;
        let value = &self.document().text()[written.clone()];
        let path = self.tab.path.clone();
        let start = written.end - value.trim_start().len();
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
        self.tab.revealed = is_seen.then(|| (self.document().revision(), offset));
        self.changed(Changes::SELECTION);
        if needs_source { self.show_panel("source") } else { Ok(()) }
    }
}
