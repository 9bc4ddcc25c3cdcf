//! Text styles and layout options.

use std::ops::Range;

use maodian_value::Vec2;

use crate::FontId;
use crate::key::nearest;

/// How a stretch of text is shaped.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The font to try before the fallbacks.
    pub font: Option<FontId>,
    /// The height of the em square. It is clamped to 1–1024 and rounded: to half a pixel below 32, and by up to 2.5%
    /// above.
    pub size: f32,
    /// Uses the family's bold face, or thickens the regular one.
    pub bold: bool,
    /// Uses the family's italic face, or slants the upright one.
    pub italic: bool,
    /// Extra room after each character.
    pub letter_spacing: f32,
    /// The distance between lines as a multiple of the size; the font's own if `None`.
    pub line_height: Option<f32>,
    /// Extra room between one line and the next, which may be negative. Of several spans, the first decides.
    pub line_spacing: f32,
    /// Which way its paragraphs run. Of several spans, the first decides.
    pub direction: BaseDirection,
    /// Where its lines may break.
    pub word_break: WordBreak,
    /// Whether it is [to be drawn in columns](crate#vertical-text). Of several spans, the first decides.
    pub vertical: bool,
    /// Makes it a superscript or subscript, in [`shape_rich`](crate::TextSystem::shape_rich).
    pub position: TextPosition,
}

impl TextStyle {
    /// Regular text in the default font.
    pub const fn new(size: f32) -> Self {
        let direction = BaseDirection::FirstLetter;
        let word_break = WordBreak::Auto;
        Self {
            font: None,
            size,
            bold: false,
            italic: false,
            letter_spacing: 0.0,
            line_height: None,
            line_spacing: 0.0,
            direction,
            word_break,
            vertical: false,
            position: TextPosition::Baseline,
        }
    }
}

impl Default for TextStyle {
    fn default() -> Self {
        Self::new(14.0)
    }
}

/// Which way a paragraph runs. Letters between Unicode's isolation marks count only if the paragraph has no other
/// letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BaseDirection {
    /// In the direction of its first letter.
    #[default]
    FirstLetter,
    /// From left to right, unless all its letters run the other way.
    PreferLeftToRight,
    /// From right to left, unless all its letters run the other way or it has none.
    PreferRightToLeft,
    /// From left to right, whatever it holds.
    LeftToRight,
    /// From right to left, whatever it holds.
    RightToLeft,
}

/// Where a line may break. A word that is wider than the line is broken whatever this says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum WordBreak {
    /// Between words, and between any two Chinese or Japanese characters. Korean words stay whole.
    #[default]
    Auto,
    /// Only between words, so Chinese and Japanese break at spaces and punctuation.
    Keep,
    /// Between any two graphemes, except before closing and after opening punctuation.
    Anywhere,
}

/// Where text sits on its line. Off the baseline it is smaller, but its line is as high as at the full size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TextPosition {
    /// On the baseline.
    #[default]
    Baseline,
    /// Raised, as the 2 of x².
    Superscript,
    /// Lowered, as the 2 of H₂O.
    Subscript,
}

/// A reading that is shown over some of the text, at half its size: pinyin or furigana.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ruby<'a> {
    /// The bytes that it stands over. A line breaks inside them only if they don't fit on one.
    pub base: Range<usize>,
    /// What it says. Its glyphs have the offsets of the graphemes below them.
    pub reading: &'a str,
}

impl<'a> Ruby<'a> {
    /// `reading` over the bytes `base`.
    pub const fn new(base: Range<usize>, reading: &'a str) -> Self {
        Self { base, reading }
    }
}

/// Where lines sit within the width of a [`Flow`], or within the widest line if it has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    /// Left, or right for right-to-left text.
    #[default]
    Start,
    /// Left in any script.
    Left,
    /// Centred, to a whole pixel.
    Center,
    /// Right in any script.
    Right,
    /// Right, or left for right-to-left text.
    End,
}

/// The space available to a paragraph, and what happens to text that doesn't fit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Flow {
    /// The width to align, wrap and cut to.
    pub width: Option<f32>,
    /// Breaks lines that are wider than `width`.
    pub wrap: bool,
    /// Where each line sits.
    pub align: Align,
    /// Lines that would end below this are dropped, except the first.
    pub max_height: Option<f32>,
    /// Cuts unwrapped lines to `width`, and shows "…" wherever text was cut or dropped.
    pub ellipsis: bool,
}

impl Flow {
    /// Lines that wrap at `width`, if there is one.
    #[inline]
    pub fn wrapping(width: Option<f32>) -> Self {
        Self { width, wrap: true, ..Self::default() }
    }

    /// Limits that are not finite become no limit, so that equal flows compare equal.
    #[inline]
    pub(crate) fn sanitized(self) -> Self {
        let limit = |value: Option<f32>| value.filter(|v| v.is_finite()).map(|v| v.max(0.0));
        Self { width: limit(self.width), max_height: limit(self.max_height), ..self }
    }
}

/// Room kept in the text for something else, such as an image. It is centred on the text beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct InlineBox {
    /// The byte offset that it stands before. If the character there is U+FFFC the box takes its place, which
    /// gives a caret a stop on each side.
    pub offset: usize,
    /// Its width and height.
    pub size: Vec2,
}

impl InlineBox {
    /// Room of `size` before the byte `offset`.
    pub const fn new(offset: usize, size: Vec2) -> Self {
        Self { offset, size }
    }
}

/// A quantised font size, in half pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct FontSize(pub(crate) u16);

impl FontSize {
    pub(crate) fn new(pixels: f32) -> Self {
        let halves = ((pixels * 2.0 + 0.5) as u32).clamp(2, 2048);
        // Keeping six significant bits leaves 32 sizes for each doubling.
        let step = 1 << halves.ilog2().saturating_sub(5);
        Self(((halves + step / 2) & !(step - 1)) as u16)
    }

    pub(crate) fn pixels(self) -> f32 {
        f32::from(self.0) * 0.5
    }
}

/// The part of a style that decides which face draws a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct FontRequest {
    pub(crate) font: Option<FontId>,
    pub(crate) bold: bool,
    pub(crate) italic: bool,
}

impl FontRequest {
    pub(crate) fn to_bits(self) -> u32 {
        self.font.map_or(0, |font| u32::from(font.0) + 1) << 2 | u32::from(self.bold) << 1 | u32::from(self.italic)
    }
}

/// A [`TextStyle`] with every number quantised and in range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ShapingStyle {
    pub(crate) request: FontRequest,
    pub(crate) size: FontSize,
    pub(crate) direction: BaseDirection,
    pub(crate) word_break: WordBreak,
    pub(crate) is_vertical: bool,
    /// In 64ths of a pixel.
    spacing: i16,
    /// In 1000ths of the size; zero for the font's own.
    line_height: u16,
    /// In pixels.
    pub(crate) line_spacing: i16,
}

impl ShapingStyle {
    #[inline]
    pub(crate) fn new(style: &TextStyle) -> Self {
        Self {
            request: FontRequest { font: style.font, bold: style.bold, italic: style.italic },
            size: FontSize::new(style.size),
            direction: style.direction,
            word_break: style.word_break,
            is_vertical: style.vertical,
            spacing: (style.letter_spacing * 64.0) as i16,
            line_height: style.line_height.map_or(0, |multiple| ((multiple * 1000.0 + 0.5) as u16).min(16_000)),
            line_spacing: nearest(style.line_spacing).clamp(-16_384, 16_384) as i16,
        }
    }

    pub(crate) fn spacing(self) -> f32 {
        f32::from(self.spacing) / 64.0
    }

    pub(crate) fn line_height(self) -> Option<f32> {
        (self.line_height > 0).then(|| f32::from(self.line_height) / 1000.0 * self.size.pixels())
    }

    pub(crate) fn hash_bits(self) -> (u64, u32) {
        let numbers = u64::from(self.size.0) << 32 | u64::from(self.spacing as u16) << 16 | u64::from(self.line_height);
        ((self.word_break as u64) << 56 | (self.direction as u64) << 48 | numbers, self.request.to_bits())
    }
}
