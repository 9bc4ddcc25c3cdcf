//! A caret and what it has selected.

use std::ops::Range;

use maodian_core::text::Caret;

/// A selection, as byte offsets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Selection {
    /// The end that stays when the selection is extended.
    pub anchor: usize,
    pub head: Caret,
}

impl Selection {
    pub(super) fn at(head: Caret) -> Self {
        Self { anchor: head.offset, head }
    }

    /// From `range.start` to `range.end`, which may be the smaller.
    pub(super) fn of(range: Range<usize>) -> Self {
        let head = if range.start < range.end { Caret::upstream(range.end) } else { Caret::new(range.end) };
        Self { anchor: range.start, head }
    }

    pub(super) fn range(self) -> Range<usize> {
        self.anchor.min(self.head.offset)..self.anchor.max(self.head.offset)
    }

    pub(super) fn is_empty(self) -> bool {
        self.anchor == self.head.offset
    }

    pub(super) fn map(self, convert: impl Fn(usize) -> usize) -> Self {
        Self { anchor: convert(self.anchor), head: Caret { offset: convert(self.head.offset), ..self.head } }
    }
}
