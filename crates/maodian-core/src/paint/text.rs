//! Shaped text, with its outline and shadow.

use maodian_draw::Quad;
use maodian_text::{Paragraph, PlacedGlyph};
use maodian_value::{Color, Rect, Shadow, Stroke, Vec2};

use super::Painter;
use crate::assets::GlyphEffect;
use crate::layout::snap;

/// How [`Painter::text`] draws. Lengths are in logical units, as properties have them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextPaint {
    /// The glyphs' colour. Those with colours of their own only take its alpha.
    pub color: Color,
    /// A line around the glyphs.
    pub outline: Option<Stroke>,
    /// A shadow of the glyphs and their outline.
    pub shadow: Option<Shadow>,
}

impl TextPaint {
    /// Plain text in a colour.
    #[inline]
    pub const fn new(color: Color) -> Self {
        Self { color, outline: None, shadow: None }
    }

    #[inline]
    pub(crate) fn outline_effect(&self, scale: f32) -> Option<GlyphEffect> {
        self.outline
            .filter(|outline| outline.width > 0.0)
            .map(|outline| GlyphEffect::silhouette(outline.width * scale, 0.0))
    }

    #[inline]
    pub(crate) fn shadow_effect(&self, scale: f32) -> Option<GlyphEffect> {
        let outline = self.outline.map_or(0.0, |outline| outline.width * scale);
        self.shadow.map(|shadow| GlyphEffect::silhouette(outline, shadow.blur * scale))
    }
}

impl Default for TextPaint {
    fn default() -> Self {
        Self::new(Color::WHITE)
    }
}

/// One of the three passes over a glyph.
#[derive(Clone, Copy)]
struct Ink {
    effect: GlyphEffect,
    offset: Vec2,
    color: [u8; 4],
    /// For a glyph with colours of its own.
    alpha: [u8; 4],
}

impl Painter<'_> {
    /// A paragraph, with its top left corner at `origin`.
    #[inline]
    pub fn text(&mut self, paragraph: &Paragraph, origin: Vec2, paint: &TextPaint) {
        self.mesh.has_text = true;
        let origin = origin.map(snap);
        for pass in [Self::shadow_ink, Self::outline_ink, Self::fill_ink] {
            if let Some(ink) = pass(self, paint) {
                paragraph.glyphs().for_each(|glyph| self.glyph(&glyph, origin, ink));
            }
        }
    }

    /// A paragraph whose glyphs each have their own paint, or none to be left out. It may ask more than once.
    pub fn text_with(
        &mut self,
        paragraph: &Paragraph,
        origin: Vec2,
        mut paint_of: impl FnMut(&PlacedGlyph) -> Option<TextPaint>,
    ) {
        self.mesh.has_text = true;
        let (origin, first) = (origin.map(snap), self.mesh.quads.len());
        let mut has_effects = false;
        for glyph in paragraph.glyphs() {
            let Some(paint) = paint_of(&glyph) else { continue };
            has_effects |= paint.outline.is_some() || paint.shadow.is_some();
            self.fill_ink(&paint).into_iter().for_each(|ink| self.glyph(&glyph, origin, ink));
        }
        if !has_effects {
            return;
        }
        let filled = self.mesh.quads.len() - first;
        for pass in [Self::shadow_ink, Self::outline_ink] {
            for glyph in paragraph.glyphs() {
                let ink = paint_of(&glyph).and_then(|paint| pass(self, &paint));
                ink.into_iter().for_each(|ink| self.glyph(&glyph, origin, ink));
            }
        }
        self.mesh.quads[first..].rotate_left(filled);
        self.mesh.tags[first..].rotate_left(filled);
    }

    #[inline]
    fn fill_ink(&self, paint: &TextPaint) -> Option<Ink> {
        let effect = if self.node().inherited.grey { GlyphEffect::GREY } else { GlyphEffect::default() };
        let ink = Ink { effect, offset: Vec2::ZERO, color: paint.color.premultiplied(), alpha: [paint.color.a; 4] };
        (paint.color.a > 0).then_some(ink)
    }

    #[inline]
    fn outline_ink(&self, paint: &TextPaint) -> Option<Ink> {
        let (effect, color) = (paint.outline_effect(self.scale())?, paint.outline?.color.premultiplied());
        Some(Ink { effect, offset: Vec2::ZERO, color, alpha: color })
    }

    #[inline]
    fn shadow_ink(&self, paint: &TextPaint) -> Option<Ink> {
        let (shadow, effect) = (paint.shadow?, paint.shadow_effect(self.scale())?);
        let color = shadow.color.premultiplied();
        Some(Ink { effect, offset: (shadow.offset * self.scale()).map(snap), color, alpha: color })
    }

    #[inline]
    fn glyph(&mut self, glyph: &PlacedGlyph, origin: Vec2, ink: Ink) {
        let entry = self.view.assets.glyph(glyph.key, ink.effect);
        if !entry.tag.is_unused() {
            let rect =
                Rect { origin: origin + ink.offset + Vec2::new(glyph.x, glyph.y) + entry.offset, size: entry.size };
            self.mesh.push(
                Quad::rect(rect.edges(), entry.uv, if entry.is_colored { ink.alpha } else { ink.color }),
                entry.tag,
            );
        }
    }
}
