//! Splits text into graphemes, and gives each its style, face, script and direction.

use std::ops::Range;

use smallvec::SmallVec;
use unicode_bidi::BidiInfo;
use unicode_script::Script;
use unicode_segmentation::UnicodeSegmentation;

use super::Flags;
use super::character::{Character, Characters, choose_for_sequence, never_extends};
use crate::font::{Choice, Library};
use crate::style::{FontRequest, Look};
use crate::{InlineBox, TextStyle};

const OBJECT: char = '\u{FFFC}';

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Glyphs,
    /// Empty room, in quarters of an em.
    Gap(u8),
    /// The inline box of this index.
    Box(u32),
}

pub(super) struct Grapheme {
    pub(super) start: u32,
    pub(super) end: u32,
    pub(super) span: u32,
    pub(super) content: Content,
    pub(super) choice: Choice,
    pub(super) script: Script,
    pub(super) flags: Flags,
    pub(super) opens: bool,
    pub(super) level: u8,
    pub(super) in_rtl_paragraph: bool,
}

impl Grapheme {
    pub(super) fn text<'a>(&self, text: &'a str) -> &'a str {
        &text[self.start as usize..self.end as usize]
    }

    pub(super) fn is_rtl(&self) -> bool {
        self.level % 2 == 1
    }

    pub(super) fn shapes_with(&self, next: &Self) -> bool {
        self.content == Content::Glyphs
            && next.content == Content::Glyphs
            && (self.span, self.choice, self.script, self.level) == (next.span, next.choice, next.script, next.level)
    }

    fn inline_box(index: u32, range: Range<usize>, span: u32) -> Self {
        Self {
            start: range.start as u32,
            end: range.end as u32,
            span,
            content: Content::Box(index),
            choice: Choice::PLACEHOLDER,
            script: Script::Common,
            flags: Flags::BOX,
            opens: false,
            level: 0,
            in_rtl_paragraph: false,
        }
    }
}

/// Finds the span in force at rising offsets.
#[derive(Default)]
struct SpanCursor {
    /// Those not yet begun, the next one last.
    waiting: Vec<(Range<usize>, u32)>,
    /// The ends of those begun, the innermost last.
    open: Vec<(usize, u32)>,
    current: u32,
    /// The offset up to which `current` holds.
    until: usize,
}

impl SpanCursor {
    #[inline]
    fn at(&mut self, offset: usize) -> u32 {
        if offset >= self.until {
            while let Some((range, span)) = self.waiting.pop_if(|(range, _)| range.start <= offset) {
                self.open.push((range.end, span));
            }
            while self.open.pop_if(|(end, _)| *end <= offset).is_some() {}
            let (end, span) = self.open.last().copied().unwrap_or((usize::MAX, self.current));
            self.current = span;
            self.until = self.waiting.last().map_or(end, |(range, _)| range.start.min(end));
        }
        self.current
    }
}

#[derive(Default)]
pub(super) struct Segmenter {
    pub(super) characters: Characters,
    pub(super) graphemes: Vec<Grapheme>,
    /// One for each span, and never empty.
    pub(super) looks: Vec<Look>,
    spans: SpanCursor,
}

impl Segmenter {
    pub(super) fn split(
        &mut self,
        library: &mut Library,
        text: &str,
        spans: impl Iterator<Item = (Range<usize>, Look)>,
        boxes: &[InlineBox],
    ) {
        self.start(spans);
        let mut waiting: SmallVec<[(usize, u32); 4]> = boxes.iter().map(|inline| inline.offset).zip(0..).collect();
        waiting.sort_unstable();
        let mut waiting = waiting.iter().copied().peekable();
        let (mut offset, mut needs_bidi) = (0, false);
        while offset < text.len() {
            let span = self.spans.at(offset);
            let rest = &text[offset..];
            let length = if let Some((_, index)) = waiting.next_if(|&(at, _)| at <= offset) {
                let length = if rest.starts_with(OBJECT) { OBJECT.len_utf8() } else { 0 };
                self.graphemes.push(Grapheme::inline_box(index, offset..offset + length, span));
                length
            } else {
                let (length, character) = self.first_grapheme(library, self.looks[span as usize].request, rest);
                needs_bidi |= character.needs_bidi;
                self.graphemes.push(Grapheme {
                    content: character.gap.map_or(Content::Glyphs, Content::Gap),
                    choice: character.choice,
                    script: character.script,
                    flags: character.flags,
                    opens: character.opens,
                    ..Grapheme::inline_box(0, offset..offset + length, span)
                });
                length
            };
            offset += length;
        }
        let span = self.spans.current;
        self.graphemes.extend(waiting.map(|(_, index)| Grapheme::inline_box(index, offset..offset, span)));
        self.share_scripts();
        if needs_bidi {
            self.resolve_levels(text);
        }
    }

    fn start(&mut self, spans: impl Iterator<Item = (Range<usize>, Look)>) {
        self.graphemes.clear();
        self.looks.clear();
        let cursor = &mut self.spans;
        cursor.waiting.clear();
        cursor.open.clear();
        for ((range, look), index) in spans.zip(0..) {
            cursor.waiting.push((range, index));
            self.looks.push(look);
        }
        if self.looks.is_empty() {
            self.looks.push(Look::new(&TextStyle::default()));
        }
        cursor.waiting.sort_unstable_by_key(|(range, index)| std::cmp::Reverse((range.start, *index)));
        (cursor.current, cursor.until) = (cursor.waiting.last().map_or(0, |(_, index)| *index), 0);
    }

    /// The length of the grapheme that `text` starts with, and how to draw it.
    #[inline]
    fn first_grapheme(&mut self, library: &mut Library, request: FontRequest, text: &str) -> (usize, Character) {
        let mut chars = text.chars();
        let first = chars.next().unwrap_or(' ');
        let mut character = self.characters.get(library, request, first);
        if character.stands_alone && chars.next().is_none_or(never_extends) {
            return (first.len_utf8(), character);
        }
        let grapheme = text.graphemes(true).next().unwrap_or(text);
        if grapheme.len() > first.len_utf8() && character.gap.is_none() {
            character.choice = choose_for_sequence(library, request, grapheme).unwrap_or(character.choice);
            character.flags.set(Flags::SPACE, false);
        }
        (grapheme.len(), character)
    }

    /// Spaces, digits and punctuation take the script before them, or else the one after.
    fn share_scripts(&mut self) {
        let is_own = |script: &Script| !matches!(script, Script::Common | Script::Inherited | Script::Unknown);
        let mut current = self.graphemes.iter().map(|grapheme| grapheme.script).find(is_own).unwrap_or(Script::Latin);
        for grapheme in &mut self.graphemes {
            if is_own(&grapheme.script) {
                current = grapheme.script;
            }
            grapheme.script = current;
        }
    }

    fn resolve_levels(&mut self, text: &str) {
        let bidi = BidiInfo::new(text, None);
        let mut paragraphs = bidi.paragraphs.iter().peekable();
        let mut in_rtl_paragraph = false;
        for grapheme in &mut self.graphemes {
            let offset = grapheme.start as usize;
            while let Some(paragraph) = paragraphs.next_if(|paragraph| paragraph.range.start <= offset) {
                in_rtl_paragraph = paragraph.level.is_rtl();
            }
            grapheme.in_rtl_paragraph = in_rtl_paragraph;
            grapheme.level = bidi.levels.get(offset).map_or(u8::from(in_rtl_paragraph), |level| level.number());
        }
    }
}
