//! The identity of a glyph image.

use crate::font::FaceChoice;
use crate::style::FontSize;

/// A size in half pixels is at most 2048.
const SIZE: u64 = 0xfff << 32;
const SIDEWAYS: u64 = 1 << 47;
const BOLD: u64 = 1 << 48;
const ITALIC: u64 = 1 << 49;
const WHOLE_PIXEL: u64 = 1 << 50;
const QUARTER_SHIFT: u32 = 51;

/// Identifies a glyph image: face, size, glyph, synthetic style, orientation and offset within the pixel.
///
/// A key keeps its meaning for as long as the [`TextSystem`](crate::TextSystem) that made it lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GlyphKey(u64);

impl GlyphKey {
    /// The key as a number, of which the top 11 bits are always zero.
    #[inline]
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The quantised font size.
    pub fn size(self) -> f32 {
        self.font_size().pixels()
    }

    /// The key of glyph zero in this face and size. [`Self::place`] derives a run's keys from it.
    pub(crate) fn new(choice: FaceChoice, size: FontSize) -> Self {
        let style = if choice.embolden { BOLD } else { 0 } | if choice.slant { ITALIC } else { 0 };
        Self(u64::from(choice.face) << 16 | u64::from(size.0) << 32 | style)
    }

    /// The key of `glyph` with the pen at `x`, and the whole pixel to draw it from.
    #[inline(always)]
    pub(crate) fn place(self, glyph: u16, x: f32, whole_pixel: bool) -> (Self, f32) {
        let key = self.0 | u64::from(glyph);
        // Above 32 px half a pixel of error no longer shows, and four images of each glyph would be costly.
        if whole_pixel || self.font_size().0 > 64 {
            (Self(key | if whole_pixel { WHOLE_PIXEL } else { 0 }), nearest_place(x) as f32)
        } else {
            let quarters = nearest_place(x * 4.0);
            (Self(key | ((quarters & 3) as u64) << QUARTER_SHIFT), (quarters >> 2) as f32)
        }
    }

    /// The same glyph at `factor` times the size, with no offset within the pixel.
    pub(crate) fn scaled(self, factor: f32) -> Self {
        let kept = self.0 & !(SIZE | 3 << QUARTER_SHIFT);
        Self(kept | u64::from(FontSize::new(self.size() * factor).0) << 32)
    }

    /// The same glyph, upright or drawn a quarter turn clockwise about its pen.
    pub(crate) fn sideways(self, is_sideways: bool) -> Self {
        Self(self.0 & !SIDEWAYS | if is_sideways { SIDEWAYS } else { 0 })
    }

    pub(crate) fn is_sideways(self) -> bool {
        self.0 & SIDEWAYS != 0
    }

    pub(crate) fn glyph(self) -> u16 {
        self.0 as u16
    }

    pub(crate) fn choice(self) -> FaceChoice {
        FaceChoice { face: (self.0 >> 16) as u16, embolden: self.0 & BOLD != 0, slant: self.0 & ITALIC != 0 }
    }

    #[inline]
    pub(crate) fn font_size(self) -> FontSize {
        FontSize(((self.0 & SIZE) >> 32) as u16)
    }

    pub(crate) fn is_whole_pixel(self) -> bool {
        self.0 & WHOLE_PIXEL != 0
    }

    pub(crate) fn subpixel_offset(self) -> f32 {
        (self.0 >> QUARTER_SHIFT & 3) as f32 * 0.25
    }
}

/// As [`nearest`], for a pen's place, which is a multiple of 1/64. This runs for every glyph that is painted.
#[inline(always)]
fn nearest_place(value: f32) -> i32 {
    // Adding 1.5 × 2⁵² leaves the rounded number in an `f64`'s lowest bits, with none of a cast's checks of range.
    const SHIFT: f64 = 6_755_399_441_055_744.0;
    (f64::from(value) + 1.0 / 4096.0 + SHIFT).to_bits() as i32
}

/// Rounds halves up. `f32::round` is a library call on baseline x86-64.
#[inline]
pub(crate) fn nearest(value: f32) -> i32 {
    let raised = value + 0.5;
    let truncated = raised as i32;
    truncated.saturating_sub(i32::from(truncated as f32 > raised))
}
