//! Moves a caret by graphemes, words and lines.

use std::ops::Range;

use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::{Caret, Paragraph};
use crate::shape::Flags;

/// What a key does to a caret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Motion {
    /// One grapheme to the left on the screen, whichever way the text runs.
    Left,
    /// One grapheme to the right on the screen.
    Right,
    /// To the previous word's start, or to the next word's end in a right-to-left paragraph.
    WordLeft,
    /// To the next word's end, or to the previous word's start in a right-to-left paragraph.
    WordRight,
    /// To the start of the line as it is wrapped.
    LineStart,
    /// To the end of the line as it is wrapped, before any line break.
    LineEnd,
    /// To the line above, or to the text's start from the first line.
    Up,
    /// To the line below, or to the text's end from the last line.
    Down,
}

impl Paragraph {
    /// Where a caret goes.
    pub fn move_caret(&self, caret: Caret, motion: Motion) -> Caret {
        let line = self.line_at(caret);
        let Some(row) = self.rows().list.get(line) else { return Caret::default() };
        let range = self.range_of(row);
        match motion {
            Motion::Left | Motion::Right => self.step(caret, line, motion == Motion::Right),
            Motion::WordLeft | Motion::WordRight if (motion == Motion::WordRight) != row.rtl => {
                Caret::upstream(self.next_word_end(caret.offset))
            }
            Motion::WordLeft | Motion::WordRight => Caret::new(self.previous_word_start(caret.offset)),
            Motion::LineStart => Caret::new(range.start),
            Motion::LineEnd if self.ends_in_newline(row) => Caret::upstream(self.previous_grapheme(range.end)),
            Motion::LineEnd => Caret::upstream(range.end),
            Motion::Up => self.move_lines(caret, -1, self.caret_rect(caret).origin.x),
            Motion::Down => self.move_lines(caret, 1, self.caret_rect(caret).origin.x),
        }
    }

    /// The caret nearest to `x` on the line that is `lines` further down. An editor keeps `x` across a series of such
    /// moves, so that a short line on the way does not lose the column.
    pub fn move_lines(&self, caret: Caret, lines: isize, x: f32) -> Caret {
        match self.line_at(caret).checked_add_signed(lines).map(|line| self.rows().list.get(line)) {
            None => Caret::new(0),
            Some(None) => Caret::upstream(self.text().len()),
            Some(Some(row)) => self.hit_row(row, x),
        }
    }

    /// The grapheme boundary at or before an offset.
    pub fn floor_grapheme(&self, offset: usize) -> usize {
        if offset >= self.text().len() { self.text().len() } else { self.previous_grapheme(offset + 1) }
    }

    /// The grapheme boundary before an offset: where Backspace deletes to.
    pub fn previous_grapheme(&self, offset: usize) -> usize {
        let offset = offset.min(self.text().len());
        let before = self.shaped.items.partition_point(|item| (item.offset as usize) < offset);
        before.checked_sub(1).map_or(0, |item| self.shaped.offset_of(item))
    }

    /// The grapheme boundary after an offset: where Delete deletes to.
    pub fn next_grapheme(&self, offset: usize) -> usize {
        self.shaped.offset_of(self.shaped.items.partition_point(|item| item.offset as usize <= offset))
    }

    /// The word, the spaces or the punctuation at an offset: what a double click selects. Han characters in a row
    /// count as one word.
    pub fn word_at(&self, offset: usize) -> Range<usize> {
        let text = self.text();
        let offset = if offset < text.len() { self.floor_grapheme(offset) } else { self.previous_grapheme(offset) };
        let words = self.words_from(self.hard_line_start(offset));
        words.take_while(|word| word.start <= offset).last().unwrap_or(offset..offset)
    }

    /// The end of the first word that ends after an offset, or the text's end.
    pub fn next_word_end(&self, offset: usize) -> usize {
        let offset = self.floor_grapheme(offset);
        let mut words = self.words_from(self.hard_line_start(offset));
        words.find(|word| word.end > offset && self.is_word(word)).map_or(self.text().len(), |word| word.end)
    }

    /// The start of the last word that starts before an offset, or the text's start.
    pub fn previous_word_start(&self, offset: usize) -> usize {
        let mut end = self.floor_grapheme(offset);
        while end > 0 {
            let start = self.hard_line_start(self.previous_grapheme(end));
            let words = self.words_from(start).take_while(|word| word.start < end);
            if let Some(word) = words.filter(|word| self.is_word(word)).last() {
                return word.start;
            }
            end = start;
        }
        0
    }

    fn hard_line_start(&self, offset: usize) -> usize {
        self.text()[..offset].rfind('\n').map_or(0, |newline| newline + 1)
    }

    fn is_word(&self, range: &Range<usize>) -> bool {
        self.text()[range.clone()].contains(|c: char| !c.is_whitespace() && !c.is_ascii_punctuation() && !is_mark(c))
    }

    fn words_from(&self, start: usize) -> impl Iterator<Item = Range<usize>> + '_ {
        let is_han = |piece: &str| piece.starts_with(|c: char| c.script() == Script::Han);
        let mut pieces = self.text()[start..].split_word_bound_indices().peekable();
        std::iter::from_fn(move || {
            let (offset, piece) = pieces.next()?;
            let mut end = offset + piece.len();
            while let Some((_, next)) =
                pieces.next_if(|(_, next)| is_han(piece) && is_han(next) || self.is_inside_word(start + end))
            {
                end += next.len();
            }
            Some(start + offset..start + end)
        })
    }

    /// Unicode's word boundaries fall between all Thai letters, and inside a grapheme that starts with a prefix sign.
    fn is_inside_word(&self, offset: usize) -> bool {
        let items = &self.shaped.items;
        let item = items.get(items.partition_point(|item| (item.offset as usize) < offset));
        let flags = item.filter(|item| item.offset as usize == offset).map(|item| item.flags);
        flags.is_none_or(|flags| flags.has(Flags::INSIDE_WORD.with(Flags::JOINED)))
    }

    fn step(&self, caret: Caret, line: usize, right: bool) -> Caret {
        let rows = &self.rows().list;
        let row = &rows[line];
        let stops = self.stops(row);
        let edge = self.edge_of(&stops, row, caret);
        if let Some(crossed) = if right { stops.get(edge) } else { stops[..edge].last() } {
            return crossed.edge(right);
        }
        let caret = Caret { offset: self.floor_grapheme(caret.offset), ..caret };
        let forward = right != row.rtl;
        let Some(next) = (if forward { rows.get(line + 1) } else { rows[..line].last() }) else { return caret };
        let stops = self.stops(next);
        let enters_right = forward == next.rtl;
        let Some(cell) = (if enters_right { stops.last() } else { stops.first() }) else {
            return Caret::new(self.range_of(next).start);
        };
        // A soft wrap is not a character, so crossing one also crosses the grapheme beyond it.
        let crosses_newline = self.ends_in_newline(if forward { row } else { next });
        cell.edge(enters_right == crosses_newline)
    }
}

/// General, CJK and full-width punctuation.
fn is_mark(character: char) -> bool {
    !character.is_alphanumeric() && matches!(u32::from(character), 0x2010..=0x205E | 0x3001..=0x303F | 0xFF01..=0xFF65)
}
