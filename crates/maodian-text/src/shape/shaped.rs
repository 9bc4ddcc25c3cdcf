//! Shaped text as it is kept: compact, immutable and shared between paragraphs.

use maodian_value::Vec2;
use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::GlyphKey;
use crate::font::LineMetrics;
use crate::paragraph::Rows;

/// Facts about an [`Item`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flags(u16);

impl Flags {
    pub(crate) const NONE: Self = Self(0);
    /// A further glyph of the grapheme before it, with no advance of its own.
    pub(crate) const ATTACHED: Self = Self(1);
    /// A grapheme that is drawn by the ligature before it.
    pub(crate) const JOINED: Self = Self(1 << 1);
    /// A line may start here.
    pub(crate) const BREAK: Self = Self(1 << 2);
    /// Avoid breaking here even inside an over-long word: before closing punctuation or after opening punctuation.
    pub(crate) const AVOID_BREAK: Self = Self(1 << 3);
    /// Hangs past the end of a line and is never drawn.
    pub(crate) const SPACE: Self = Self(1 << 4);
    pub(crate) const NEWLINE: Self = Self(1 << 5);
    /// Has a glyph to draw.
    pub(crate) const INK: Self = Self(1 << 6);
    /// Is drawn on the pixel grid and advances by whole pixels.
    pub(crate) const WHOLE_PIXEL: Self = Self(1 << 7);
    pub(crate) const BOX: Self = Self(1 << 8);
    /// Continues a word that was found with a dictionary, as in Thai.
    pub(crate) const INSIDE_WORD: Self = Self(1 << 9);

    pub(crate) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether any of `other` is set.
    #[inline]
    pub(crate) fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, other: Self, on: bool) {
        self.0 = self.0 & !other.0 | if on { other.0 } else { 0 };
    }
}

/// A grapheme with its first glyph, a further glyph of one, or an inline box.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Item {
    pub(crate) offset: u32,
    /// A multiple of 1/64, so that sums do not depend on their order.
    pub(crate) advance: f32,
    pub(crate) run: u32,
    pub(crate) glyph: u16,
    /// From the pen to the glyph, in 16ths of a pixel.
    pub(crate) x_offset: i16,
    /// From the baseline down to the glyph, in pixels.
    pub(crate) y_offset: i16,
    pub(crate) flags: Flags,
}

/// What consecutive items have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) key: GlyphKey,
    pub(crate) span: u32,
    pub(crate) metrics: LineMetrics,
    /// The bidirectional embedding level: odd is right to left.
    pub(crate) level: u8,
    pub(crate) in_rtl_paragraph: bool,
}

#[derive(Debug)]
pub(crate) struct BoxSlot {
    pub(crate) item: u32,
    pub(crate) index: u32,
    pub(crate) size: Vec2,
    /// From the baseline up to the box's top.
    pub(crate) rise: f32,
}

/// Data that only a few paragraphs have, kept apart so that [`Shaped`] stays small.
#[derive(Debug, Default)]
pub(crate) struct Extras {
    pub(crate) missing: Vec<char>,
    pub(crate) boxes: Vec<BoxSlot>,
}

#[derive(Debug, Default)]
pub(crate) struct Shaped {
    pub(crate) text: SmolStr,
    /// In the order of the text.
    pub(crate) items: Vec<Item>,
    pub(crate) runs: SmallVec<[Run; 1]>,
    pub(crate) extras: Option<Box<Extras>>,
    /// Extra pixels between lines.
    pub(crate) line_spacing: i16,
    pub(crate) is_vertical: bool,
    /// The lines when nothing limits them.
    pub(crate) natural: Rows,
}

impl Shaped {
    /// The byte offset of an item, or the text's length past the last.
    pub(crate) fn offset_of(&self, item: usize) -> usize {
        self.items.get(item).map_or(self.text.len(), |item| item.offset as usize)
    }

    pub(crate) fn run_of(&self, item: &Item) -> &Run {
        &self.runs[item.run as usize]
    }
}
