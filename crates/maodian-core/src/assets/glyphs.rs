//! Glyphs in the atlas, plain or as an outline or shadow.

use maodian_text::{GlyphImage, GlyphKey};
use maodian_value::Vec2;

use super::pixels::Pixels;
use super::{AssetsCtx, Entry};

/// What is done to a glyph, in ten bits: five of outline in half pixels, four of blur, and grey.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct GlyphEffect(u16);

impl GlyphEffect {
    pub(crate) const GREY: Self = Self(1 << 9);
    /// The widest outline or blur, in pixels.
    pub(crate) const WIDEST: f32 = 15.0;

    /// The glyph's white silhouette, grown and blurred by so many device pixels.
    pub(crate) fn silhouette(outline: f32, blur: f32) -> Self {
        let outline = if outline > 0.0 { (outline * 2.0 + 0.5).clamp(1.0, 31.0) as u16 } else { 0 };
        Self(outline | ((blur + 0.5).clamp(0.0, 15.0) as u16) << 5)
    }

    pub(super) fn outline(self) -> f32 {
        f32::from(self.0 & 31) / 2.0
    }

    #[inline]
    pub(super) fn key(self, glyph: GlyphKey) -> u64 {
        glyph.to_bits() | u64::from(self.0) << 53
    }

    /// Finishes an image that was rasterised with this outline. Gives its pixels, and an entry that places them.
    pub(super) fn apply(self, image: GlyphImage) -> Option<(Pixels, Entry)> {
        if image.width == 0 || image.height == 0 {
            return None;
        }
        let blur = u32::from(self.0 >> 5 & 15);
        // The clear margin lets a rotated or scaled glyph fade out at its edge.
        let mut pixels = Pixels::with_margin([image.width, image.height], &image.pixels, blur + 1);
        if blur > 0 {
            pixels = pixels.blurred(blur);
        } else if self == Self::GREY && image.colored {
            pixels = pixels.greyed();
        }
        let offset = Vec2::new(image.left as f32, image.top as f32) - Vec2::splat(blur as f32 + 1.0);
        Some((pixels, Entry { offset, is_colored: image.colored && blur == 0, ..Entry::EMPTY }))
    }
}

/// Whether an atlas key is a glyph's, or that of something baked from glyphs.
pub(super) fn is_text(key: u64) -> bool {
    key >> 63 == 0
}

impl AssetsCtx<'_> {
    /// A glyph's entry, rasterised if need be. One with no ink, such as a space, has the tag `UNUSED`.
    #[inline]
    pub(crate) fn glyph(&mut self, glyph: GlyphKey, effect: GlyphEffect) -> Entry {
        self.cache.atlas.find_and_note(effect.key(glyph)).unwrap_or_else(|| self.rasterize(glyph, effect))
    }

    /// A glyph's entry, if it is in the atlas and was asked for lately.
    #[inline(always)]
    pub(crate) fn recent_glyph(&mut self, glyph: GlyphKey, effect: GlyphEffect) -> Option<&Entry> {
        self.cache.atlas.guess(effect.key(glyph))
    }

    #[cold]
    fn rasterize(&mut self, glyph: GlyphKey, effect: GlyphEffect) -> Entry {
        if self.miss_glyph(glyph, effect) {
            return Entry::EMPTY;
        }
        let image = self.cache.text.rasterize(glyph, effect.outline());
        self.store_glyph(glyph, effect, image)
    }

    pub(super) fn store_glyph(&mut self, glyph: GlyphKey, effect: GlyphEffect, image: Option<GlyphImage>) -> Entry {
        match image.and_then(|image| effect.apply(image)) {
            Some((pixels, entry)) => self.store(effect.key(glyph), &pixels, entry),
            None => self.store_empty(effect.key(glyph)),
        }
    }
}
