//! One weight and slant of a family, whatever its file format.

use super::{BitmapFont, Scalable};
use crate::key::nearest;
use crate::style::{FontSize, ShapingStyle};

/// Where a face's glyphs come from.
pub(crate) enum Glyphs {
    Scalable(Scalable),
    Bitmap(BitmapFont),
}

pub(crate) struct Face {
    /// The family's names in every language that the font gives.
    pub(crate) families: Vec<String>,
    pub(crate) weight: u16,
    pub(crate) italic: bool,
    pub(crate) proportions: Proportions,
    pub(crate) glyphs: Glyphs,
}

impl Face {
    pub(crate) fn glyph(&self, character: char) -> Option<u16> {
        match &self.glyphs {
            Glyphs::Scalable(font) => font.glyph(character),
            Glyphs::Bitmap(font) => font.glyph(character),
        }
    }

    /// A glyph's advance without shaping.
    pub(crate) fn advance(&self, glyph: u16, size: FontSize) -> f32 {
        match &self.glyphs {
            Glyphs::Scalable(font) => font.advance(glyph, size),
            Glyphs::Bitmap(font) => font.advance(glyph, None, size),
        }
    }

    pub(crate) fn is_bold(&self) -> bool {
        self.weight >= 600
    }

    pub(crate) fn is_emoji(&self) -> bool {
        matches!(&self.glyphs, Glyphs::Scalable(font) if font.is_emoji)
    }

    pub(crate) fn native_size(&self) -> Option<f32> {
        match &self.glyphs {
            Glyphs::Scalable(_) => None,
            Glyphs::Bitmap(font) => Some(font.size),
        }
    }

    /// How far this face is from the wanted style; zero is an exact match.
    pub(crate) fn distance(&self, bold: bool, italic: bool) -> u32 {
        let weight = self.weight.abs_diff(if bold { 700 } else { 400 });
        u32::from(self.is_bold() != bold) * 4000 + u32::from(self.italic != italic) * 2000 + u32::from(weight)
    }
}

/// Vertical measurements as fractions of the em.
#[derive(Clone, Copy)]
pub(crate) struct Proportions {
    pub(crate) ascent: f32,
    pub(crate) descent: f32,
    pub(crate) gap: f32,
    /// From the baseline down to the underline's top.
    pub(crate) underline: f32,
    /// From the baseline up to the strike's top.
    pub(crate) strike: f32,
    pub(crate) thickness: f32,
}

impl Proportions {
    pub(crate) const TYPICAL: Self =
        Self { ascent: 0.95, descent: 0.25, gap: 0.0, underline: 0.1, strike: 0.33, thickness: 0.06 };

    pub(crate) fn at(self, style: ShapingStyle) -> LineMetrics {
        let size = style.size.pixels();
        let pixels = |value: f32| nearest(value).clamp(-8192, 8192) as i16;
        let content = (self.ascent + self.descent) * size;
        let height = pixels(style.line_height().unwrap_or(content + self.gap * size)).max(1);
        let above = pixels(self.ascent * size + (f32::from(height) - content) / 2.0);
        LineMetrics {
            above,
            below: height - above,
            underline: pixels(self.underline * size).max(1),
            strike: -pixels(self.strike * size),
            thickness: pixels(self.thickness * size).max(1),
        }
    }
}

/// [`FontMetrics`] in a form small enough to keep with every run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LineMetrics {
    pub(crate) above: i16,
    pub(crate) below: i16,
    pub(crate) underline: i16,
    pub(crate) strike: i16,
    pub(crate) thickness: i16,
}

/// The vertical measurements of a style, in whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FontMetrics {
    /// The height of a line.
    pub line_height: f32,
    /// From the top of a line down to its baseline.
    pub baseline: f32,
    /// From the baseline down to the top of an underline.
    pub underline_offset: f32,
    /// From the baseline down to the top of a strike, so negative.
    pub strike_offset: f32,
    /// The thickness of an underline or a strike.
    pub thickness: f32,
}

impl From<LineMetrics> for FontMetrics {
    fn from(metrics: LineMetrics) -> Self {
        Self {
            line_height: f32::from(metrics.above) + f32::from(metrics.below),
            baseline: metrics.above.into(),
            underline_offset: metrics.underline.into(),
            strike_offset: metrics.strike.into(),
            thickness: metrics.thickness.into(),
        }
    }
}
