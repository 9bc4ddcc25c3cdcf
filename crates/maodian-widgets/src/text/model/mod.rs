//! What a text field holds and what typing does to it. It knows nothing of fonts, widgets or keys.

mod backspace;
mod composition;
mod history;
mod rules;

use std::ops::Range;

use maodian_core::text::Caret;
use unicode_segmentation::GraphemeCursor;

use self::composition::Composition;
pub(super) use self::history::Kind;
use self::history::{History, Step};
pub(super) use self::rules::{Accept, CharSet, Rules};
use super::selection::Selection;
use super::styled::Styled;

#[derive(Default)]
pub(super) struct Model {
    /// The text, without the part that is being composed.
    content: Styled,
    selection: Selection,
    composition: Option<Composition>,
    history: History,
    pub rules: Rules,
    /// Counts changes to the content.
    revision: u64,
}

impl Model {
    pub(super) fn content(&self) -> &Styled {
        &self.content
    }

    pub(super) fn selection(&self) -> Selection {
        self.selection
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// Replaces the content with the game's text, ignoring the rules, and clears the history.
    pub(super) fn reset(&mut self, content: Styled) {
        let was_at_end = self.selection.head.offset == self.content.len();
        let caret = if was_at_end { content.len() } else { self.selection.head.offset };
        self.content = content;
        self.composition = None;
        self.history = History::default();
        self.revision += 1;
        self.select(Selection::at(Caret::new(caret)));
    }

    /// Adds the game's text at the end. The player's edits can still be undone.
    pub(super) fn append(&mut self, text: &Styled) {
        self.content.push_all(text);
        self.revision += 1;
        self.select(self.selection);
    }

    /// Drops the first bytes, and with them the history.
    pub(super) fn drop_start(&mut self, bytes: usize) {
        let selection = self.selection.map(|offset| offset.saturating_sub(bytes));
        self.reset(self.content.slice(bytes..self.content.len()));
        self.select(selection);
    }

    /// Replaces the formats of the same text, without adding an undo step.
    pub(super) fn recolor(&mut self, content: Styled) {
        debug_assert_eq!(content.text(), self.content.text());
        self.content = content;
    }

    /// The nearest place at or before `offset` where the text can be split.
    pub(super) fn floor(&self, offset: usize) -> usize {
        floor(&self.content, offset)
    }

    pub(super) fn ceil(&self, offset: usize) -> usize {
        let floor = self.floor(offset);
        if floor == offset { offset } else { self.next(floor) }
    }

    /// The start of the grapheme or link before `offset`.
    pub(super) fn previous(&self, offset: usize) -> usize {
        self.floor(offset.saturating_sub(1))
    }

    /// The end of the grapheme or link after `offset`.
    pub(super) fn next(&self, offset: usize) -> usize {
        let text = self.content.text();
        let mut cursor = GraphemeCursor::new(offset, text.len(), true);
        let mut ends = std::iter::from_fn(|| cursor.next_boundary(text, 0).ok().flatten());
        ends.find(|end| !is_inside_link(&self.content, *end)).unwrap_or(text.len())
    }

    /// A caret inside a grapheme or link goes to its start; a selection takes all of it.
    pub(super) fn select(&mut self, selection: Selection) {
        let end = selection.range().end;
        let is_end = |offset: usize| offset == end && !selection.is_empty();
        let snapped = selection.map(|offset| if is_end(offset) { self.ceil(offset) } else { self.floor(offset) });
        if snapped.range() != self.selection.range() {
            self.history.seal();
        }
        self.selection = snapped;
    }

    /// Types or pastes plain text over the selection.
    pub(super) fn type_text(&mut self, text: &str, kind: Kind) {
        self.insert_text(self.selection.range(), text, kind);
    }

    fn insert_text(&mut self, range: Range<usize>, text: &str, kind: Kind) {
        let text = Styled::new(&text.replace("\r\n", "\n"), &self.content.typing_format(&range));
        self.insert(range, &text, kind);
    }

    /// Puts as much of `text` as the rules let through in place of `range`. If that is nothing, nothing changes.
    pub(super) fn insert(&mut self, range: Range<usize>, text: &Styled, kind: Kind) {
        let admitted = self.rules.admit(&self.content, &range, text);
        if !admitted.is_empty() {
            self.apply(range, admitted, kind);
        }
    }

    /// Deletes the selection, or else from the caret to `offset`.
    pub(super) fn delete_to(&mut self, offset: usize, kind: Kind) {
        let caret = self.selection.head.offset;
        let (range, kind) = match self.selection.range() {
            range if range.is_empty() => (self.floor(offset.min(caret))..self.ceil(offset.max(caret)), kind),
            range => (range, Kind::Other),
        };
        self.apply(range, Styled::default(), kind);
    }

    /// Deletes the selection, or else what Backspace takes before the caret.
    pub(super) fn delete_backwards(&mut self) {
        let caret = self.selection.head.offset;
        let start = self.previous(caret);
        if !self.selection.is_empty() || self.content.link_at(start).is_some() {
            return self.delete_to(start, Kind::Deleting);
        }
        let length = backspace::erased_length(&self.content.text()[start..caret]);
        self.apply(caret - length..caret, Styled::default(), Kind::Deleting);
    }

    /// Replaces the selection with the same text in other formats, and keeps it selected.
    pub(super) fn reformat(&mut self, text: Styled) {
        let selection = self.selection;
        self.apply(selection.range(), text, Kind::Other);
        self.selection = selection;
    }

    fn apply(&mut self, range: Range<usize>, inserted: Styled, kind: Kind) {
        if self.rules.read_only || range.is_empty() && inserted.is_empty() {
            return;
        }
        let removed = self.content.slice(range.clone());
        let before = self.selection;
        self.splice(range.clone(), &inserted);
        if self.rules.keeps_history {
            self.history.record(Step { at: range.start, removed, inserted, before, kind });
        } else {
            self.history = History::default();
        }
    }

    /// Replaces a range, and leaves the caret after the new text.
    fn splice(&mut self, range: Range<usize>, text: &Styled) {
        self.content = self.content.spliced(range.clone(), text);
        self.revision += 1;
        // The neighbours may have joined into one grapheme.
        let end = range.start + text.len();
        let caret = if text.is_empty() { Caret::new(self.floor(end)) } else { Caret::upstream(self.ceil(end)) };
        self.selection = Selection::at(caret);
    }

    pub(super) fn undo(&mut self) {
        if !self.rules.read_only
            && let Some(step) = self.history.undo()
        {
            self.splice(step.at..step.at + step.inserted.len(), &step.removed);
            self.selection = step.before;
        }
    }

    pub(super) fn redo(&mut self) {
        if !self.rules.read_only
            && let Some(step) = self.history.redo()
        {
            self.splice(step.at..step.at + step.removed.len(), &step.inserted);
        }
    }
}

fn is_inside_link(text: &Styled, offset: usize) -> bool {
    text.link_at(offset).is_some_and(|(range, _)| range.start < offset)
}

fn floor(styled: &Styled, offset: usize) -> usize {
    let text = styled.text();
    let mut offset = text.floor_char_boundary(offset);
    loop {
        offset = styled.link_at(offset).map_or(offset, |(range, _)| range.start);
        let mut cursor = GraphemeCursor::new(offset, text.len(), true);
        if cursor.is_boundary(text, 0).unwrap_or(true) {
            return offset;
        }
        offset = text.floor_char_boundary(offset - 1);
    }
}
