//! Splits text into graphemes, and gives each its style, face, script and direction.

use std::ops::Range;

use smallvec::SmallVec;
use unicode_script::Script;
use unicode_segmentation::UnicodeSegmentation;

use super::character::{Character, Characters, choose_for_sequence, never_extends};
use super::{Flags, direction, drawn_part, punctuation};
use crate::font::{FaceChoice, Library};
use crate::style::{BaseDirection, FontRequest, ShapingStyle};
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
    /// The end of what is drawn of it, which may be before the next one's start.
    pub(super) end: u32,
    /// Its character, if it has just one.
    pub(super) lone: Option<char>,
    pub(super) span: u32,
    pub(super) content: Content,
    pub(super) choice: FaceChoice,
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
            lone: None,
            span,
            content: Content::Box(index),
            choice: FaceChoice::PLACEHOLDER,
            script: Script::Common,
            flags: Flags::BOX,
            opens: false,
            level: 0,
            in_rtl_paragraph: false,
        }
    }
}

/// Finds the span that applies at each offset. The offsets must be asked for in increasing order.
#[derive(Default)]
struct SpanCursor {
    /// The spans that have not started yet, the next one last.
    waiting: Vec<(Range<usize>, u32)>,
    /// The end and index of each span that has started, the innermost last.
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
    pub(super) styles: Vec<ShapingStyle>,
    pub(super) is_language_chinese: bool,
    spans: SpanCursor,
}

impl Segmenter {
    pub(super) fn split(
        &mut self,
        library: &mut Library,
        text: &str,
        spans: impl Iterator<Item = (Range<usize>, ShapingStyle)>,
        boxes: &[InlineBox],
    ) {
        self.start(spans);
        let mut waiting: SmallVec<[(usize, u32); 4]> = boxes.iter().map(|inline| inline.offset).zip(0..).collect();
        waiting.sort_unstable();
        let mut waiting = waiting.iter().copied().peekable();
        let base = self.styles[0].direction;
        let mut needs_bidi = matches!(base, BaseDirection::RightToLeft | BaseDirection::PreferRightToLeft);
        let mut has_shared_punctuation = false;
        let mut offset = 0;
        while offset < text.len() {
            let span = self.spans.at(offset);
            let rest = &text[offset..];
            let length = if let Some((_, index)) = waiting.next_if(|&(at, _)| at <= offset) {
                let length = if rest.starts_with(OBJECT) { OBJECT.len_utf8() } else { 0 };
                self.graphemes.push(Grapheme::inline_box(index, offset..offset + length, span));
                length
            } else {
                let first = rest.chars().next().unwrap_or(' ');
                let request = self.styles[span as usize].request;
                let (length, drawn, character) = self.first_grapheme(library, request, first, rest);
                needs_bidi |= character.needs_bidi;
                has_shared_punctuation |= character.is_shared_punctuation;
                self.graphemes.push(Grapheme {
                    content: character.gap.map_or(Content::Glyphs, Content::Gap),
                    choice: character.choice,
                    script: character.script,
                    flags: character.flags,
                    opens: character.opens,
                    lone: Some(first).filter(|first| first.len_utf8() == length),
                    ..Grapheme::inline_box(0, offset..offset + drawn, span)
                });
                length
            };
            offset += length;
        }
        let span = self.spans.current;
        self.graphemes.extend(waiting.map(|(_, index)| Grapheme::inline_box(index, offset..offset, span)));
        if has_shared_punctuation {
            self.choose_chinese_punctuation(library, text);
        }
        self.share_scripts();
        if needs_bidi {
            direction::resolve_levels(text, base, &mut self.graphemes);
        }
    }

    fn start(&mut self, spans: impl Iterator<Item = (Range<usize>, ShapingStyle)>) {
        self.graphemes.clear();
        self.styles.clear();
        let cursor = &mut self.spans;
        cursor.waiting.clear();
        cursor.open.clear();
        for ((range, style), index) in spans.zip(0..) {
            cursor.waiting.push((range, index));
            self.styles.push(style);
        }
        if self.styles.is_empty() {
            self.styles.push(ShapingStyle::new(&TextStyle::default()));
        }
        cursor.waiting.sort_unstable_by_key(|(range, index)| std::cmp::Reverse((range.start, *index)));
        cursor.current = cursor.waiting.last().map_or(0, |(_, index)| *index);
        cursor.until = 0;
    }

    /// The length of the grapheme that `text` starts with, the length that is drawn of it, and how to draw it.
    /// `first` is the text's first character.
    #[inline(always)]
    fn first_grapheme(
        &mut self,
        library: &mut Library,
        request: FontRequest,
        first: char,
        text: &str,
    ) -> (usize, usize, Character) {
        let mut chars = text[first.len_utf8()..].chars();
        let mut character = self.characters.get(library, request, first);
        if character.stands_alone && chars.next().is_none_or(never_extends) {
            return (first.len_utf8(), first.len_utf8(), character);
        }
        let grapheme = text.graphemes(true).next().unwrap_or(text);
        let drawn = drawn_part(grapheme);
        if grapheme.len() > first.len_utf8() && character.gap.is_none() {
            character.choice = choose_for_sequence(library, request, drawn).unwrap_or(character.choice);
            character.flags.set(Flags::SPACE, false);
        }
        (grapheme.len(), drawn.len(), character)
    }

    /// Gives the punctuation of Chinese text to the font that draws its hanzi, if that font has it.
    fn choose_chinese_punctuation(&mut self, library: &mut Library, text: &str) {
        let first_character = |grapheme: &Grapheme| grapheme.text(text).chars().next();
        let hanzi = self.graphemes.iter().find(|it| punctuation::is_chinese(it)).and_then(first_character);
        for index in punctuation::chinese_forms(text, &self.graphemes, self.is_language_chinese) {
            let grapheme = &mut self.graphemes[index];
            let request = self.styles[grapheme.span as usize].request;
            let choice = self.characters.get(library, request, hanzi.unwrap_or('一')).choice;
            let glyph = library.face(choice.face).and_then(|face| face.glyph(first_character(grapheme)?));
            if glyph.is_some() {
                grapheme.choice = choice;
                // A font may keep narrow forms for Latin text.
                grapheme.script = Script::Han;
            }
        }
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
}
