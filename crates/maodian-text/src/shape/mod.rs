//! Turns text into glyphs: split into graphemes, mark the breaks, shape each run, record the result.

mod advances;
mod annotations;
mod breaks;
mod character;
mod direction;
mod engine;
mod marks;
mod pairs;
mod punctuation;
mod record;
mod segment;
mod shaped;
mod vertical;

use std::ops::Range;

#[cfg(test)]
pub(crate) use character::never_extends;
pub(crate) use engine::placeholder_advance;
pub use marks::drawn_part;
pub(crate) use record::bold_weight;
pub(crate) use shaped::{Flags, Item, Run, Shaped};

use crate::InlineBox;
use crate::font::Library;
use crate::style::ShapingStyle;
use engine::Engine;
use pairs::Pairs;
use record::Recorder;
use segment::{Content, Segmenter};

/// Offsets are kept in 32 bits.
const MAX_BYTES: usize = 1 << 30;
/// Working buffers are freed if a long text has grown them past this many entries.
const MAX_KEPT: usize = 4096;

#[derive(Default)]
pub(crate) struct Shaper {
    segmenter: Segmenter,
    engine: Engine,
    pub(crate) pairs: Pairs,
}

impl Shaper {
    pub(crate) fn set_language(&mut self, language: &str) {
        self.segmenter.is_language_chinese = matches!(language.split('-').next(), Some("zh" | "yue" | "ja"));
        self.engine.set_language(language);
    }

    pub(crate) fn forget_choices(&mut self) {
        self.segmenter.characters.clear();
        self.pairs.clear();
    }

    /// Makes it the reference that the shortcuts are tested against.
    #[cfg(test)]
    pub(crate) fn forbid_shortcuts(&mut self) {
        self.engine.forbids_shortcuts = true;
    }

    /// How many runs have needed the font's shaping tables.
    pub(crate) fn fully_shaped_runs(&self) -> u64 {
        self.engine.fully_shaped_runs
    }

    pub(crate) fn shape(
        &mut self,
        library: &mut Library,
        text: &str,
        spans: impl Iterator<Item = (Range<usize>, ShapingStyle)>,
        boxes: &[InlineBox],
    ) -> Shaped {
        let text = &text[..text.floor_char_boundary(MAX_BYTES)];
        self.segmenter.split(library, text, spans, boxes);
        let Segmenter { graphemes, styles, .. } = &mut self.segmenter;
        breaks::mark(text, graphemes, styles);
        let is_vertical = styles[0].is_vertical;
        if is_vertical {
            vertical::put_upright_on_whole_pixels(text, graphemes);
        }

        let mut recorder = Recorder::new(library, text, styles, graphemes.len());
        let mut is_one_kerned_run = false;
        for run in graphemes.chunk_by(|one, next| one.shapes_with(next)) {
            let first = &run[0];
            match first.content {
                Content::Glyphs if is_vertical => {
                    vertical::record(&mut self.engine, &mut recorder, library, text, run, styles[first.span as usize]);
                }
                Content::Glyphs => {
                    let glyphs = self.engine.shape(library, text, run, styles[first.span as usize]);
                    recorder.glyphs(run, glyphs);
                    is_one_kerned_run = self.engine.was_only_kerned && run.len() == graphemes.len();
                }
                Content::Gap(_) => recorder.gap(first),
                Content::Box(index) => recorder.inline_box(first, index, boxes[index as usize].size),
            }
        }
        let shaped = recorder.finish();
        if let ([style], true) = (&styles[..], is_one_kerned_run) {
            self.pairs.learn(&shaped, *style);
        }
        if graphemes.capacity() > MAX_KEPT {
            *graphemes = Vec::new();
            self.engine.release_buffers();
        }
        shaped
    }
}
