//! Turns glyph keys into pixels.

mod color;
mod effects;
mod ideograph;
mod outline;
mod strike;

use crate::GlyphKey;
use crate::font::{FaceChoice, Glyphs, Scalable, SharedFaces};
use crate::shape::{bold_weight, placeholder_advance};
pub(crate) use ideograph::Guides;
use outline::Outliner;

/// The longest side of an image before it is outlined. Only a damaged font reaches it.
const MAX_SIDE: u32 = 4096;
const MAX_OUTLINE: f32 = 64.0;
/// How far synthetic italics shift right for each pixel of height: about 12 degrees.
const SLANT: f32 = 0.21;

/// The pixels of a glyph, with no empty rows or columns around them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GlyphImage {
    /// From the pen rightwards to the image's left edge.
    pub left: i32,
    /// From the baseline downwards to the image's top edge, so usually negative.
    pub top: i32,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Premultiplied RGBA, in rows from the top. A plain glyph is white.
    pub pixels: Vec<u8>,
    /// Whether it has colours of its own, which the text's colour should leave alone.
    pub colored: bool,
}

impl GlyphImage {
    fn from_coverage(left: i32, top: i32, width: u32, height: u32, coverage: &[u8]) -> Self {
        let pixels = coverage.iter().map(|&alpha| [alpha; 4]).collect::<Vec<_>>().into_flattened();
        Self { left, top, width, height, pixels, colored: false }
    }

    /// Transparent outside the image.
    fn pixel(&self, x: i32, y: i32) -> [u8; 4] {
        let inside = (0..self.width as i32).contains(&x) && (0..self.height as i32).contains(&y);
        let index = inside.then(|| y as usize * self.width as usize + x as usize);
        index.and_then(|index| self.pixels.as_chunks().0.get(index)).copied().unwrap_or_default()
    }

    /// A quarter turn clockwise about the pen.
    fn turned(&self) -> Self {
        let height = self.height as i32;
        let pixel = |x, y| self.pixel(y, height - 1 - x);
        Self { colored: self.colored, ..Self::from_fn(-self.top - height, self.left, self.height, self.width, pixel) }
    }

    fn from_fn(left: i32, top: i32, width: u32, height: u32, pixel: impl Fn(i32, i32) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize * 4);
        for y in 0..height as i32 {
            for x in 0..width as i32 {
                pixels.extend(pixel(x, y));
            }
        }
        Self { left, top, width, height, pixels, colored: false }
    }
}

/// Draws the glyphs of the [`TextSystem`](crate::TextSystem) that made it, on any thread.
pub struct Rasterizer {
    faces: SharedFaces,
    outliner: Outliner,
}

impl Rasterizer {
    pub(crate) fn new(faces: SharedFaces) -> Self {
        Self { faces, outliner: Outliner::default() }
    }

    /// Draws a glyph, or returns `None` if it has no ink or is damaged.
    ///
    /// With an `outline` above zero the result is the glyph's white silhouette, grown by that many pixels (at most
    /// 64) with round corners, to be drawn under the glyph itself.
    pub fn rasterize(&mut self, key: GlyphKey, outline: f32) -> Option<GlyphImage> {
        let image = effects::trim(self.draw(key)?)?;
        let image = if key.is_sideways() { image.turned() } else { image };
        if outline > 0.0 { effects::trim(effects::grow(&image, outline.min(MAX_OUTLINE))) } else { Some(image) }
    }

    fn draw(&mut self, key: GlyphKey) -> Option<GlyphImage> {
        let choice = key.choice();
        if choice == FaceChoice::PLACEHOLDER {
            return Some(placeholder(key));
        }
        let face = self.faces.get(choice.face)?;
        let mut image = match &face.glyphs {
            Glyphs::Bitmap(font) => effects::scale(font.image(key.glyph())?, key.size() / font.size)?,
            Glyphs::Scalable(font) => match color_or_bitmap_glyph(font, key) {
                Some(image) => image,
                None => return self.outliner.draw(font, key).or_else(|| strike::nearest(font, key)),
            },
        };
        if choice.embolden {
            image = effects::widen(&image, bold_weight(key.font_size()).round());
        }
        Some(if choice.slant { effects::slant(&image) } else { image })
    }
}

/// A colour glyph, or an embedded bitmap of exactly this size.
fn color_or_bitmap_glyph(font: &Scalable, key: GlyphKey) -> Option<GlyphImage> {
    if font.has_color {
        return color::paint(font, key).or_else(|| strike::nearest(font, key));
    }
    strike::decode(&font.strike(key.font_size())?.get(key.glyph().into())?, font, key)
}

/// A hollow box: glyph 1 for a full-width character and glyph 0 for any other.
fn placeholder(key: GlyphKey) -> GlyphImage {
    let size = key.size();
    let wide = key.glyph() == 1;
    let stroke = (size / 16.0).round().max(1.0) as i32;
    let width = (placeholder_advance(key.font_size(), wide) as i32 - 2 * stroke).max(1);
    let height = (size * if wide { 0.86 } else { 0.72 }).round().max(1.0) as i32;
    let top = -height + if wide { stroke } else { 0 };
    GlyphImage::from_fn(stroke, top, width as u32, height as u32, |x, y| {
        let is_edge = x.min(width - 1 - x).min(y).min(height - 1 - y) < stroke;
        [if is_edge { 255 } else { 0 }; 4]
    })
}
