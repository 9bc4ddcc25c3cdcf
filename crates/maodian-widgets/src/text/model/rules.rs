//! What a player may put into a field: filters and limits.

use std::ops::{Range, RangeInclusive};

use maodian_core::text::drawn_part;
use unicode_segmentation::UnicodeSegmentation;

use crate::text::format::OBJECT;
use crate::text::styled::Styled;

maodian_core::keywords! {
    /// The kind of text that a field takes.
    pub(in crate::text) enum Accept {
        /// Anything.
        Any = "any",
        /// 0 to 9.
        Digits = "digits",
        /// Digits after an optional minus sign.
        Integer = "integer",
        /// An integer with at most one decimal point.
        Number = "number",
        /// Letters and digits of any script.
        Alphanumeric = "alphanumeric",
        /// Printable ASCII.
        Ascii = "ascii",
    }
}

impl Accept {
    pub(in crate::text) fn is_numeric(self) -> bool {
        matches!(self, Self::Digits | Self::Integer | Self::Number)
    }
}

/// Characters and ranges, as in `a-z0-9_`. A `-` that is first or last stands for itself.
#[derive(Default)]
pub(in crate::text) struct CharSet(Vec<RangeInclusive<char>>);

impl CharSet {
    pub(in crate::text) fn parse(source: &str) -> Self {
        let characters: Vec<char> = source.chars().collect();
        let mut rest = &characters[..];
        let mut ranges = Vec::new();
        while let [first, tail @ ..] = rest {
            let (last, tail) = if let ['-', last, tail @ ..] = tail { (last, tail) } else { (first, tail) };
            ranges.push(*first.min(last)..=*first.max(last));
            rest = tail;
        }
        Self(ranges)
    }

    fn has(&self, character: char) -> bool {
        self.0.iter().any(|range| range.contains(&character))
    }
}

#[derive(Default)]
pub(in crate::text) struct Rules {
    pub read_only: bool,
    pub multiline: bool,
    pub keeps_history: bool,
    pub max_graphemes: Option<usize>,
    pub max_bytes: Option<usize>,
    pub accept: Accept,
    /// An empty set allows everything.
    pub allow: CharSet,
    pub deny: CharSet,
}

impl Rules {
    /// The part of `text` that may replace `range` of `content`.
    pub(super) fn admit(&self, content: &Styled, range: &Range<usize>, text: &Styled) -> Styled {
        let before = &content.text()[..range.start];
        let after = &content.text()[range.end..];
        let mut admitted = Styled::default();
        for (run, format) in text.runs() {
            for character in text.text()[run].chars() {
                let character = if format.image().is_some() { Some(character) } else { self.normalized(character) };
                if let Some(character) = character.filter(|found| self.takes(*found, before, admitted.text(), after)) {
                    admitted.push(character.encode_utf8(&mut [0; 4]), format);
                }
            }
        }
        if self.max_graphemes.is_some() {
            admitted = without_surplus_marks(&admitted, before, after);
        }
        self.shortened(admitted, before, after)
    }

    fn normalized(&self, character: char) -> Option<char> {
        match character {
            '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some(if self.multiline { '\n' } else { ' ' }),
            '\t' => Some(if self.multiline { '\t' } else { ' ' }),
            // A Chinese input method gives these for the same keys.
            '０'..='９' | '－' | '．' if self.accept.is_numeric() => char::from_u32(u32::from(character) - 0xFEE0),
            '。' if self.accept.is_numeric() => Some('.'),
            _ => (!character.is_control() && character != OBJECT).then_some(character),
        }
    }

    fn takes(&self, character: char, before: &str, typed: &str, after: &str) -> bool {
        let is_first = before.is_empty() && typed.is_empty();
        let is_of_kind = match (self.accept, character) {
            (Accept::Any, _) => true,
            (Accept::Alphanumeric, _) => character.is_alphanumeric(),
            (Accept::Ascii, _) => character.is_ascii(),
            _ if before.is_empty() && after.starts_with('-') => false,
            (Accept::Integer | Accept::Number, '-') => is_first,
            (Accept::Number, '.') => ![before, typed, after].iter().any(|part| part.contains('.')),
            _ => character.is_ascii_digit(),
        };
        is_of_kind && (self.allow.0.is_empty() || self.allow.has(character)) && !self.deny.has(character)
    }

    /// Drops whole graphemes and links from the end until the limits are kept.
    fn shortened(&self, text: Styled, before: &str, after: &str) -> Styled {
        let fits = |end: &usize| {
            // A combining mark adds no grapheme, so the text is counted as a whole.
            let count = || [before, &text.text()[..*end], after].concat().graphemes(true).count();
            let bytes = before.len() + end + after.len();
            self.max_bytes.is_none_or(|most| bytes <= most)
                && self.max_graphemes.is_none_or(|most| bytes <= most || count() <= most)
        };
        if fits(&text.len()) {
            return text;
        }
        let ends: Vec<usize> = text.text().grapheme_indices(true).map(|(start, _)| start).collect();
        let end = ends[..ends.partition_point(fits)].last().copied().unwrap_or(0);
        text.slice(0..super::floor(&text, end))
    }
}

/// Drops the combining marks beyond those that are drawn for one grapheme. `max-length` counts graphemes, so it would
/// not limit them.
fn without_surplus_marks(text: &Styled, before: &str, after: &str) -> Styled {
    let before = before.graphemes(true).next_back().unwrap_or_default();
    let after = after.graphemes(true).next().unwrap_or_default();
    let joined = [before, text.text(), after].concat();
    let start = before.len();
    let end = before.len() + text.len();
    let mut kept = Styled::default();
    for (offset, grapheme) in joined.grapheme_indices(true) {
        let drawn_end = offset + drawn_part(grapheme).len();
        let is_cut = drawn_end < offset + grapheme.len();
        let has_old_marks = offset + grapheme.len() > end;
        // Marks that are already there stay, so the new ones before them have to go.
        if !(is_cut && has_old_marks) {
            kept.push_part(text, offset.clamp(start, end) - start..drawn_end.clamp(start, end) - start);
        }
    }
    kept
}
