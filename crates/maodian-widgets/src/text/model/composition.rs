//! Input methods. The text being composed is shown over the content, and is inserted only when it is committed.

use std::borrow::Cow;
use std::ops::Range;

use maodian_core::text::Caret;
use maodian_core::{Ime, TextState};

use super::{Kind, Model};
use crate::text::selection::Selection;
use crate::text::styled::Styled;

pub(super) struct Composition {
    /// The content that the composition replaces. A phone's keyboard can recompose words that were typed earlier.
    covers: Range<usize>,
    text: String,
    /// The caret or the clause within the text.
    cursor: Range<usize>,
    /// The composition came from a phone or a browser, where the player regards it as already typed.
    is_typed: bool,
}

impl Model {
    pub(in crate::text) fn is_composing(&self) -> bool {
        self.composition.is_some()
    }

    pub(in crate::text) fn preedit(&self) -> &str {
        self.composition.as_ref().map_or("", |composition| &composition.text)
    }

    /// The content with the composition in place.
    pub(in crate::text) fn composed(&self) -> Cow<'_, Styled> {
        let Some(Composition { covers, text, .. }) = &self.composition else { return Cow::Borrowed(&self.content) };
        Cow::Owned(self.content.spliced(covers.clone(), &Styled::new(text, &self.content.typing_format(covers))))
    }

    /// Where the composition lies in the [composed](Self::composed) text.
    pub(in crate::text) fn composing(&self) -> Option<Range<usize>> {
        self.composition.as_ref().map(|found| found.covers.start..found.covers.start + found.text.len())
    }

    /// The selection, or the input method's cursor, in the [composed](Self::composed) text.
    pub(in crate::text) fn composed_selection(&self) -> Selection {
        let Some(Composition { covers, cursor, .. }) = &self.composition else { return self.selection };
        Selection::of(covers.start + cursor.start..covers.start + cursor.end)
    }

    pub(in crate::text) fn ime(&mut self, ime: &Ime) {
        match ime {
            _ if self.rules.read_only => {}
            Ime::Preedit(text, _) if text.is_empty() && self.has_preedit() => self.composition = None,
            Ime::Preedit(text, _) if text.is_empty() => self.end_composition(),
            Ime::Preedit(text, cursor) => self.compose(text, cursor.clone()),
            Ime::Commit(text) => self.commit(text),
            Ime::Replace(state) => self.replace_state(state),
            Ime::Finish => self.end_composition(),
            _ => {}
        }
    }

    /// Keeps what the player sees as typed, such as a Korean syllable or a phone's word, and drops the rest.
    pub(in crate::text) fn end_composition(&mut self) {
        let is_kept = !self.has_unfinished_preedit();
        if let Some(found) = self.composition.take().filter(|_| is_kept) {
            self.replace(found.covers, &found.text);
        }
    }

    /// Whether ending the composition would lose it, as with pinyin that is not converted yet.
    pub(in crate::text) fn has_unfinished_preedit(&self) -> bool {
        self.has_preedit() && !Ime::is_finished_text(self.preedit())
    }

    /// Whether the input method would go on composing if the field ended the composition.
    pub(in crate::text) fn has_preedit(&self) -> bool {
        self.composition.as_ref().is_some_and(|found| !found.is_typed)
    }

    pub(in crate::text) fn commit(&mut self, text: &str) {
        let range = self.composition.take().map_or(self.selection.range(), |found| found.covers);
        self.insert_text(range, text, Kind::Typing);
    }

    fn compose(&mut self, text: &str, cursor: Option<Range<usize>>) {
        let covers = self.composition.take().map(|found| found.covers).unwrap_or_else(|| {
            self.apply(self.selection.range(), Styled::default(), Kind::Typing);
            self.selection.range()
        });
        let cursor = within(text, cursor.unwrap_or(text.len()..text.len()));
        self.composition = Some(Composition { covers, text: text.to_owned(), cursor, is_typed: false });
    }

    fn replace_state(&mut self, state: &TextState) {
        let text = &*state.text;
        let selection = within(&state.text, state.selection.clone());
        self.composition = None;
        let composing = state.composing.clone().map(|range| within(text, range)).filter(|range| !range.is_empty());
        let Some(composing) = composing else {
            let is_whole = self.replace(0..self.content.len(), text);
            return self.select(if is_whole { Selection::of(selection) } else { self.selection });
        };
        let before = &text[..composing.start];
        let after = &text[composing.end..];
        let is_around = |ours: &str| ours.strip_prefix(before).is_some_and(|rest| rest.ends_with(after));
        if !is_around(self.content.text()) {
            self.replace(0..self.content.len(), &[before, after].concat());
        }
        let mut covers = self.selection.range();
        if is_around(self.content.text()) {
            covers = before.len()..self.content.len() - after.len();
        }
        // A composition may not cover a link, an image or part of a grapheme, so apply the text as a plain edit.
        let has_unit = self.content.runs_in(covers.clone()).any(|(_, format)| format.is_unit());
        if has_unit || self.floor(covers.start) != covers.start || self.floor(covers.end) != covers.end {
            let is_whole = self.replace(0..self.content.len(), text);
            return self.select(if is_whole { Selection::of(selection) } else { self.selection });
        }
        self.select(Selection::at(Caret::upstream(covers.end)));
        let inside = |offset: usize| offset.clamp(composing.start, composing.end) - composing.start;
        let cursor = inside(selection.start)..inside(selection.end);
        self.composition = Some(Composition { covers, text: text[composing].to_owned(), cursor, is_typed: true });
    }

    /// Makes `range` read as `text` by the smallest edit, so that the rest keeps its formats. Returns whether the rules
    /// allowed all of it.
    fn replace(&mut self, range: Range<usize>, text: &str) -> bool {
        let old = &self.content.text()[range.clone()];
        let equal = |(ours, theirs): &(char, char)| ours == theirs;
        let head: usize = old.chars().zip(text.chars()).take_while(equal).map(|(ours, _)| ours.len_utf8()).sum();
        let tails = old[head..].chars().rev().zip(text[head..].chars().rev());
        let tail: usize = tails.take_while(equal).map(|(ours, _)| ours.len_utf8()).sum();
        let changed = range.start + head..range.end - tail;
        let new = &text[head..text.len() - tail];
        let is_in_link = |offset| super::is_inside_link(&self.content, offset);
        let start = if is_in_link(changed.start) { self.floor(changed.start) } else { changed.start };
        let end = if is_in_link(changed.end) { self.ceil(changed.end) } else { changed.end };
        if new.is_empty() {
            self.apply(start..end, Styled::default(), Kind::Deleting);
        } else {
            self.insert_text(start..end, new, Kind::Typing);
        }
        self.content.text().get(range.start..range.start + text.len()) == Some(text)
    }
}

/// Orders a range from the host, and rounds it to character boundaries of `text`.
fn within(text: &str, range: Range<usize>) -> Range<usize> {
    text.floor_char_boundary(range.start.min(range.end))..text.floor_char_boundary(range.start.max(range.end))
}
