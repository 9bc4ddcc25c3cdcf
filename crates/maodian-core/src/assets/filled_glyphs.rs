//! Glyphs that show an image. A quad has only one texture, so the two are multiplied here.

use maodian_text::GlyphKey;
use maodian_value::{Rect, Vec2};
use rustc_hash::FxHashMap;

use super::merged_effects::hashed_key;
use super::pixels::{Pixels, greyed};
use super::{AssetsCtx, Entry, GlyphEffect, Image};

const MOST_KEPT_BYTES: usize = 16 << 20;
/// An SVG file is drawn once, over this many pixels, for text of any size.
const SVG_SIZE: [u32; 2] = [512, 256];

/// The images that text was lately filled with, so that text that changes doesn't read its image again.
#[derive(Default)]
pub(super) struct TextFills {
    /// Each image, and then its halves down to one texel.
    kept: FxHashMap<Image, Vec<Pixels>>,
    pub bytes: usize,
    /// Counts how often image files may have changed, which outdates the glyphs that were made from them.
    version: u32,
}

impl TextFills {
    pub(super) fn forget_pixels(&mut self) {
        self.kept.clear();
        self.bytes = 0;
    }

    pub(super) fn forget_images(&mut self) {
        *self = Self { version: self.version.wrapping_add(1), ..Self::default() };
    }
}

impl AssetsCtx<'_> {
    /// A glyph that shows `image`, which is stretched over `area`. That is in pixels from the corner of the glyph's
    /// plain entry. `None` if the image has no pixels to read, as a texture of the game hasn't.
    pub(crate) fn filled_glyph(&mut self, glyph: GlyphKey, image: Image, area: Rect, is_grey: bool) -> Option<Entry> {
        let version = self.cache.text_fills.version;
        let key = hashed_key(("filled glyph", glyph, image, version, area.edges().map(f32::to_bits), is_grey));
        if let Some(entry) = self.cache.atlas.find(key) {
            return Some(entry);
        }
        let source = self.fill_pixels(image, area.size)?;
        let (cover, plain) = GlyphEffect::default().apply(self.cache.text.rasterize(glyph, 0.0)?)?;
        let pixels = Pixels::from_fn(cover.size, |x, y| {
            let color = sample(&source, (Vec2::new(x as f32 + 0.5, y as f32 + 0.5) - area.origin) / area.size);
            let color = color.map(|channel| (channel * f32::from(cover.at(x, y)[3]) / 255.0 + 0.5) as u8);
            if is_grey { greyed(color) } else { color }
        });
        Some(self.store(key, &pixels, plain))
    }

    /// The image, halved as often as leaves it no smaller than `size`.
    fn fill_pixels(&mut self, image: Image, size: Vec2) -> Option<Pixels> {
        if !self.cache.text_fills.kept.contains_key(&image) {
            let data = &self.cache.images[image];
            if data.is_host_texture() {
                return None;
            }
            if data.pixels.is_none() && !data.is_placeholder() {
                self.read_image(image, None);
            }
            if self.cache.loader.is_late(image) {
                return None;
            }
            let data = &self.cache.images[image];
            let drawn = data.svg.as_ref().map(|svg| svg.render(SVG_SIZE)).map(|(size, bytes)| Pixels { size, bytes });
            let whole = drawn.or_else(|| data.pixels.clone()).unwrap_or_else(Self::placeholder);
            let fills = &mut self.cache.text_fills;
            if fills.bytes > MOST_KEPT_BYTES {
                fills.forget_pixels();
            }
            fills.bytes += whole.bytes.len();
            let halves = std::iter::successors(Some(whole), |last| (last.size != [1, 1]).then(|| last.halved()));
            fills.kept.insert(image, halves.collect());
        }
        let levels = self.cache.text_fills.kept.get(&image)?;
        let is_enough = |level: &&Pixels| level.size[0] as f32 >= size.x && level.size[1] as f32 >= size.y;
        levels.iter().rfind(is_enough).or(levels.first()).cloned()
    }
}

/// Blends the four texels around a point, which is in fractions of the image's size.
fn sample(pixels: &Pixels, point: Vec2) -> [f32; 4] {
    let size = Vec2::new(pixels.size[0] as f32, pixels.size[1] as f32);
    let at = (point * size - Vec2::splat(0.5)).max(Vec2::ZERO).min(size);
    let (x, y) = (at.x as u32, at.y as u32);
    let share = at.map(f32::fract);
    std::array::from_fn(|channel| {
        let texel = |x: u32, y: u32| f32::from(pixels.at(x, y)[channel]);
        let row = |y: u32| texel(x, y) * (1.0 - share.x) + texel(x + 1, y) * share.x;
        row(y) * (1.0 - share.y) + row(y + 1) * share.y
    })
}
