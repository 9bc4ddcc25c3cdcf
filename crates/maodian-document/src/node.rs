use std::ops::Range;

use crate::Document;
use crate::outline::{Entry, children};

/// Names an element of one document. It lasts through edits and moves, and comes back with an undone removal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// The id as a number, which is never 0.
    pub fn to_bits(self) -> u32 {
        self.0
    }

    /// The id that [`to_bits`](Self::to_bits) gave `bits` for.
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

/// An element, for reading.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(crate) document: &'a Document,
    pub(crate) index: usize,
}

impl<'a> Node<'a> {
    pub(crate) fn entry(self) -> &'a Entry {
        self.document.reads.update(|reads| reads + 1);
        &self.document.entries[self.index]
    }

    fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    /// Its lasting identity.
    pub fn id(self) -> NodeId {
        self.entry().id
    }

    /// Its type, such as `Button`.
    pub fn name(self) -> &'a str {
        &self.entry().name
    }

    /// An attribute's value, with XML's escapes resolved.
    pub fn get(self, attribute: &str) -> Option<&'a str> {
        self.entry().field(attribute).map(|field| field.value.as_str())
    }

    /// Each attribute's name and value, in the order written.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.entry().fields.iter().map(|field| (field.name.as_str(), field.value.as_str()))
    }

    /// The text between its tags, such as a script's code.
    pub fn content(self) -> Option<&'a str> {
        self.entry().content.as_deref()
    }

    /// The element around it.
    pub fn parent(self) -> Option<Self> {
        self.entry().parent.map(|index| self.at(index))
    }

    /// Itself, then each element around it, outwards.
    pub fn outwards(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// The elements directly in it.
    pub fn children(self) -> impl Iterator<Item = Self> {
        children(&self.document.entries, self.index).map(move |index| self.at(index))
    }

    /// Itself, then every element in it, in the order of the text.
    pub fn subtree(self) -> impl DoubleEndedIterator<Item = Self> {
        (self.index..self.entry().after).map(move |index| self.at(index))
    }

    /// Whether `other` is this element or lies in it.
    pub fn contains(self, other: Self) -> bool {
        (self.index..self.entry().after).contains(&other.index)
    }

    /// How many siblings come before it.
    pub fn position(self) -> usize {
        self.parent().map_or(0, |parent| parent.children().take_while(|child| child.index < self.index).count())
    }

    /// Its bytes in the document's text, from `<` to the last `>`.
    pub fn range(self) -> Range<usize> {
        self.entry().start..self.entry().end
    }

    /// Where an attribute's value is written, inside its quotes.
    pub fn value_range(self, attribute: &str) -> Option<Range<usize>> {
        let start = self.entry().start;
        let written = &self.entry().field(attribute)?.written;
        Some(start + written.start..start + written.end)
    }

    /// What is written between its tags.
    pub fn inner_source(self) -> &'a str {
        &self.document.text[self.entry().inner.clone()]
    }

    /// Its text as written.
    pub fn source(self) -> &'a str {
        &self.document.text[self.range()]
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.document, other.document) && self.index == other.index
    }
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "<{}> {:?}", self.name(), self.id())
    }
}
