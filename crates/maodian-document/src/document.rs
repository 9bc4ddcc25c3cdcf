use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use maodian_markup::Diagnostics;
use maodian_value::Text;
use rustc_hash::FxHashMap;

use crate::change_log::ChangeLog;
use crate::encoding::Stored;
use crate::history::History;
use crate::outline::{Entry, scan};
use crate::{Error, Node, NodeId, Result, Vocabulary};

/// What a document holds, by its file's extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// XML, whose elements can be edited.
    Xml,
    /// Lua, which has no elements until it runs.
    Lua,
    /// JSON.
    Json,
    /// Any other text, such as messages or the project's settings.
    Text,
}

/// One text file, its elements if it is XML, and its history.
///
/// An edit by element is refused unless the result is well-formed. An edit of the text itself never is: while the text
/// is malformed the document has [`faults`](Self::faults) and no elements.
#[derive(Debug)]
pub struct Document {
    pub(crate) path: String,
    pub(crate) text: String,
    pub(crate) stored: Stored,
    pub(crate) entries: Vec<Entry>,
    /// The last well-formed elements while the text is malformed, so that they keep their ids once it is mended.
    pub(crate) shelved: Vec<Entry>,
    pub(crate) indices: FxHashMap<NodeId, usize>,
    /// The indices of the elements of each type.
    by_type: FxHashMap<Text, Vec<usize>>,
    pub(crate) last_id: u32,
    pub(crate) faults: Diagnostics,
    pub(crate) history: History,
    pub(crate) revision: u64,
    pub(crate) log: ChangeLog,
    pub(crate) reads: Cell<u64>,
    pub(crate) vocabulary: Rc<Vocabulary>,
}

impl Document {
    /// A document for a file's text or bytes. `path` is from the project's root.
    pub fn new(path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let stored = Stored::decode(path, bytes.into());
        let mut document = Self {
            path: path.to_owned(),
            text: stored.text.clone(),
            stored,
            entries: Vec::new(),
            shelved: Vec::new(),
            indices: FxHashMap::default(),
            by_type: FxHashMap::default(),
            last_id: 0,
            faults: Diagnostics::new(),
            history: History::default(),
            revision: 0,
            log: ChangeLog::default(),
            reads: Cell::new(0),
            vocabulary: Rc::default(),
        };
        document.rescan();
        document
    }

    /// The file's path from the project's root.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What it holds.
    pub fn format(&self) -> Format {
        match maodian_vfs::extension(&self.path).as_str() {
            "xml" => Format::Xml,
            "lua" => Format::Lua,
            "json" => Format::Json,
            _ => Format::Text,
        }
    }

    /// The text, without any byte order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What its file is to hold: the very bytes that were read while the text is unchanged, else UTF-8.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.stored.encode(&self.text)
    }

    /// The file's encoding, if that is not UTF-8.
    pub fn foreign_encoding(&self) -> Option<&str> {
        self.stored.foreign_encoding.as_deref()
    }

    /// Whether the text differs from what was last read or saved.
    pub fn is_modified(&self) -> bool {
        self.text != self.stored.text
    }

    /// A number that grows with every change of the text.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Why the file doesn't decode, or is not well-formed.
    pub fn faults(&self) -> &Diagnostics {
        &self.faults
    }

    /// The outermost element.
    pub fn root(&self) -> Option<Node<'_>> {
        self.nodes().next()
    }

    /// Every element, in the order of the text.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator {
        (0..self.entries.len()).map(|index| Node { document: self, index })
    }

    /// The elements of one type, in the order of the text. It doesn't visit the others.
    pub fn nodes_of_type(&self, name: &str) -> impl Iterator<Item = Node<'_>> + use<'_> {
        self.by_type.get(name).into_iter().flatten().map(|index| Node { document: self, index: *index })
    }

    /// How many times an element has been parsed or looked at. It is a work counter, for tests.
    pub fn reads(&self) -> u64 {
        self.reads.get()
    }

    /// An element, unless it is gone.
    pub fn node(&self, id: NodeId) -> Option<Node<'_>> {
        self.indices.get(&id).map(|index| Node { document: self, index: *index })
    }

    /// An element's attribute.
    pub fn get(&self, node: NodeId, attribute: &str) -> Option<&str> {
        self.node(node)?.get(attribute)
    }

    /// The first element with this `id` attribute.
    pub fn find(&self, id: &str) -> Option<NodeId> {
        self.nodes().find(|node| node.get("id") == Some(id)).map(Node::id)
    }

    /// The innermost element around the byte at `offset`.
    pub fn node_at(&self, offset: usize) -> Option<Node<'_>> {
        let index = self.entries.partition_point(|entry| entry.start <= offset).checked_sub(1)?;
        Node { document: self, index }.outwards().find(|node| node.range().contains(&offset))
    }

    /// Replaces part of the text, whatever the result.
    ///
    /// # Errors
    /// When the range is outside the text or splits a character, or the file didn't decode.
    pub fn replace(&mut self, range: Range<usize>, text: &str) -> Result {
        if self.stored.fault.is_some() {
            return Err(Error::ReadOnly);
        }
        self.text.get(range.clone()).ok_or(Error::Gone)?;
        self.replace_unchecked(range, text);
        Ok(())
    }

    /// Replaces the whole text. Only the part that differs goes into the history.
    ///
    /// # Errors
    /// When the file didn't decode.
    pub fn set_text(&mut self, text: &str) -> Result {
        self.replace(0..self.text.len(), text)
    }

    pub(crate) fn replace_unchecked(&mut self, range: Range<usize>, text: &str) {
        let text = if range.start == 0 { text.trim_start_matches('\u{feff}') } else { text };
        self.begin("");
        self.remember_ids();
        self.splice(range, text);
        self.rescan();
        self.commit();
    }

    pub(crate) fn index(&self, node: NodeId) -> Result<usize> {
        self.indices.get(&node).copied().ok_or(Error::Gone)
    }

    /// Reads the elements again, giving them the ids of the old ones that they resemble.
    pub(crate) fn rescan(&mut self) {
        let old = std::mem::take(if self.entries.is_empty() { &mut self.shelved } else { &mut self.entries });
        self.faults = Diagnostics::new();
        let mut entries = Vec::new();
        if let Some(fault) = &self.stored.fault {
            self.faults.push(fault.clone());
        } else if self.format() == Format::Xml {
            match scan(&self.path, &self.text) {
                Ok(found) => entries = found,
                Err(faults) => self.faults = faults,
            }
        }
        crate::identity::carry_over(&old, &mut entries);
        if entries.is_empty() {
            self.shelved = old;
        }
        self.adopt(entries);
    }

    /// Takes `entries` as the elements. Those without an id get a new one.
    pub(crate) fn adopt(&mut self, mut entries: Vec<Entry>) {
        for entry in entries.iter_mut().filter(|entry| entry.id == NodeId(0)) {
            self.last_id += 1;
            entry.id = NodeId(self.last_id);
        }
        self.indices = entries.iter().enumerate().map(|(index, entry)| (entry.id, index)).collect();
        self.by_type.clear();
        for (index, entry) in entries.iter().enumerate() {
            self.by_type.entry(entry.name.clone()).or_default().push(index);
        }
        self.reads.update(|reads| reads + entries.len() as u64);
        self.entries = entries;
    }
}

/// The first of `faults`, as the reason that an edit is refused.
pub(crate) fn malformed(faults: Diagnostics) -> Error {
    Error::Malformed(faults.iter().next().map(|fault| fault.message().to_owned()).unwrap_or_default())
}
