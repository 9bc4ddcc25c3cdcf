//! Shaped text, with its outline and shadow.

use maodian_draw::Quad;
use maodian_text::{GlyphKey, Paragraph, PlacedGlyph};
use maodian_value::{Color, Rect, Shadow, ShadowKind, Stroke, Value, Vec2};
use smallvec::SmallVec;

use super::Painter;
use super::mesh::Mesh;
use crate::assets::{AssetsCtx, Entry, GlyphEffect, GlyphLayer};
use crate::props::TINT;
use crate::tree::{Flags, Ix, Tree, snap};

/// How [`Painter::text`] draws. Lengths are in logical units, as properties have them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextPaint {
    /// The glyphs' colour. Those with colours of their own only take its alpha, as the outline and the shadow do.
    pub color: Color,
    /// A line around the glyphs.
    pub outline: Option<Stroke>,
    /// A shadow of the glyphs and their outline. An inset one is ignored.
    pub shadow: Option<Shadow>,
    /// Whether the letters are drawn in a fill that the outline and the shadow would show through.
    pub(crate) has_translucent_fill: bool,
}

impl TextPaint {
    /// Plain text in a colour.
    #[inline]
    pub const fn new(color: Color) -> Self {
        Self { color, outline: None, shadow: None, has_translucent_fill: false }
    }

    /// For the outline and the shadow of glyphs that [`Painter::filled_glyphs`] then draws in `fill`.
    pub fn behind_fill(self, fill: &Value) -> Self {
        Self { color: Color::WHITE, has_translucent_fill: !super::fills::is_opaque(fill), ..self }
    }

    #[inline]
    fn is_translucent(&self) -> bool {
        self.has_translucent_fill || (1..255).contains(&self.color.a)
    }

    #[inline]
    fn has_effects(&self) -> bool {
        self.color.a > 0 && (self.outline.is_some() || self.shadow.is_some())
    }

    /// The colour of an outline or shadow, premultiplied and as faint as the glyphs are.
    #[inline]
    fn faded(&self, color: Color) -> [u8; 4] {
        let alpha = (u32::from(color.a) * u32::from(self.color.a) + 127) / 255;
        Color { a: alpha as u8, ..color }.premultiplied()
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
        let shadow = self.shadow.filter(|shadow| shadow.kind != ShadowKind::Inset)?;
        Some(GlyphEffect::silhouette(outline + shadow.spread * scale, shadow.blur * scale))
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

impl Ink {
    /// `pen` includes the ink's offset.
    #[inline(always)]
    fn draw(self, mesh: &mut Mesh, pen: Vec2, entry: &Entry) {
        if !entry.tag.is_unused() {
            let edges = Rect { origin: pen + entry.offset, size: entry.size }.edges();
            let color = if entry.is_colored { self.alpha } else { self.color };
            mesh.tags.push(entry.tag);
            // Unlike `push`, this makes the quad where it is stored, after the check for room.
            mesh.quads.extend(std::iter::once_with(|| Quad::rect(edges, entry.uv, color)));
        }
    }
}

#[cold]
#[inline(never)]
fn draw_any_glyph(mesh: &mut Mesh, assets: &mut AssetsCtx, glyph: GlyphKey, pen: Vec2, ink: Ink) {
    ink.draw(mesh, pen, &assets.glyph(glyph, ink.effect));
}

/// Which of a text's effects are drawn.
#[derive(Clone, Copy, PartialEq)]
enum Passes {
    Shadows,
    All,
}

impl Painter<'_> {
    /// A paragraph, with its top left corner at `origin`.
    #[inline]
    pub fn text(&mut self, paragraph: &Paragraph, origin: Vec2, paint: &TextPaint) {
        self.mesh.has_text = true;
        let origin = origin.map(snap);
        if self.rest_scale() != 1.0 {
            return self.scaled_text(paragraph, origin, |_| Some(*paint));
        }
        let has_effects = paint.has_effects();
        if has_effects && (self.note_effects_and_ask_if_faded() || paint.is_translucent()) {
            let glyphs: SmallVec<[_; 16]> = paragraph.glyphs().map(|glyph| (glyph.moved(origin), *paint)).collect();
            self.merged_effects(&glyphs, Passes::All);
        } else if has_effects {
            for ink in [self.shadow_ink(paint), self.outline_ink(paint)].into_iter().flatten() {
                self.paragraph_in(paragraph, origin, ink);
            }
        }
        if let Some(ink) = self.fill_ink(paint) {
            self.paragraph_in(paragraph, origin, ink);
        }
    }

    /// One pass over a whole paragraph. All that it does for a glyph is inlined, so that nothing goes through memory.
    #[inline(never)]
    fn paragraph_in(&mut self, paragraph: &Paragraph, origin: Vec2, ink: Ink) {
        let origin = origin + ink.offset;
        let mesh = &mut *self.mesh;
        let assets = &mut self.view.assets;
        paragraph.visit_glyphs(
            #[inline(always)]
            move |glyph| {
                let pen = origin + Vec2::new(glyph.x, glyph.y);
                match assets.recent_glyph(glyph.key, ink.effect) {
                    Some(entry) => ink.draw(mesh, pen, entry),
                    None => draw_any_glyph(mesh, assets, glyph.key, pen, ink),
                }
            },
        );
    }

    /// A paragraph whose glyphs each have their own paint, or none to be left out. It may ask more than once.
    pub fn text_with(
        &mut self,
        paragraph: &Paragraph,
        origin: Vec2,
        mut paint_of: impl FnMut(&PlacedGlyph) -> Option<TextPaint>,
    ) {
        self.mesh.has_text = true;
        let origin = origin.map(snap);
        if self.rest_scale() != 1.0 {
            return self.scaled_text(paragraph, origin, paint_of);
        }
        let first = self.mesh.quads.len();
        let mut has_effects = false;
        for glyph in paragraph.glyphs() {
            let Some(paint) = paint_of(&glyph) else { continue };
            has_effects |= paint.has_effects();
            if let Some(ink) = self.fill_ink(&paint) {
                self.glyph(&glyph, origin, ink);
            }
        }
        if !has_effects {
            return;
        }
        let filled = self.mesh.quads.len() - first;
        let painted = paragraph.glyphs().filter_map(|glyph| Some((glyph.moved(origin), paint_of(&glyph)?)));
        self.text_effects(&painted.collect::<Vec<_>>());
        self.mesh.quads[first..].rotate_left(filled);
        self.mesh.tags[first..].rotate_left(filled);
    }

    #[cold]
    fn scaled_text(
        &mut self,
        paragraph: &Paragraph,
        origin: Vec2,
        mut paint_of: impl FnMut(&PlacedGlyph) -> Option<TextPaint>,
    ) {
        let glyphs: Vec<_> =
            paragraph.glyphs().filter_map(|glyph| Some((glyph.moved(origin), paint_of(&glyph)?))).collect();
        if glyphs.iter().any(|(_, paint)| paint.has_effects()) {
            self.text_effects(&glyphs);
        }
        self.letters(glyphs.into_iter());
    }

    /// Only the shadows and outlines of glyphs, whose places are whole pixels from the widget's corner. Drawing them
    /// for several paragraphs, and then those without any, keeps every outline behind every letter.
    pub fn text_effects(&mut self, glyphs: &[(PlacedGlyph, TextPaint)]) {
        self.sharply(glyphs, |painter, glyphs, _| painter.effect_passes(glyphs, Passes::All));
    }

    /// Several shadows of glyphs and their outlines, the topmost first. They take the place of each paint's own.
    pub fn text_shadows(&mut self, glyphs: &[(PlacedGlyph, TextPaint)], shadows: &[Shadow]) {
        for shadow in shadows.iter().rev() {
            let cast = glyphs.iter().map(|(glyph, paint)| (*glyph, TextPaint { shadow: Some(*shadow), ..*paint }));
            self.sharply(&cast.collect::<Vec<_>>(), |painter, cast, _| painter.effect_passes(cast, Passes::Shadows));
        }
    }

    /// Only the letters of glyphs, without their outlines and shadows. Their places are whole pixels from the widget's
    /// corner.
    pub fn letters(&mut self, glyphs: impl Iterator<Item = (PlacedGlyph, TextPaint)>) {
        self.mesh.has_text = true;
        // A wide outline limits how far it is enlarged, but needn't limit the letters.
        let plain = glyphs.map(|(glyph, paint)| (glyph, TextPaint::new(paint.color)));
        self.sharply(&plain.collect::<SmallVec<[_; 16]>>(), |painter, glyphs, _| {
            for (glyph, paint) in glyphs {
                if let Some(ink) = painter.fill_ink(paint) {
                    painter.glyph(glyph, Vec2::ZERO, ink);
                }
            }
        });
    }

    fn effect_passes(&mut self, glyphs: &[(PlacedGlyph, TextPaint)], passes: Passes) {
        self.mesh.has_text = true;
        if self.note_effects_and_ask_if_faded() || glyphs.iter().any(|(_, paint)| paint.is_translucent()) {
            return self.merged_effects(glyphs, passes);
        }
        let count = if passes == Passes::All { 2 } else { 1 };
        for pass in [Self::shadow_ink, Self::outline_ink].into_iter().take(count) {
            for (glyph, paint) in glyphs.iter().filter(|(_, paint)| paint.has_effects()) {
                if let Some(ink) = pass(self, paint) {
                    self.glyph(glyph, Vec2::ZERO, ink);
                }
            }
        }
    }

    /// The widget is marked, so that it is painted again when the answer changes.
    fn note_effects_and_ask_if_faded(&mut self) -> bool {
        let tree = &mut *self.view.tree;
        let ix = self.view.ix;
        tree[ix].flags |= Flags::TEXT_EFFECTS;
        tree[ix].get(TINT).a < 255 || is_faded(tree, ix)
    }

    /// Shadows and outlines that don't show through translucent letters, nor through each other.
    fn merged_effects(&mut self, glyphs: &[(PlacedGlyph, TextPaint)], passes: Passes) {
        let mut shadows: SmallVec<[GlyphLayer; 32]> = SmallVec::new();
        let mut outlines: SmallVec<[GlyphLayer; 32]> = SmallVec::new();
        for (order, (glyph, paint)) in glyphs.iter().filter(|(_, paint)| paint.color.a > 0).enumerate() {
            let inks = [self.shadow_ink(paint), self.outline_ink(paint), self.fill_ink(paint)];
            let [shadow, outline, fill] = inks.map(|ink| self.layer(glyph, order, ink?));
            let cut_out = |layer: GlyphLayer| GlyphLayer { color: None, ..layer };
            let opaque_outline = outline.filter(|_| paint.outline.is_some_and(|outline| outline.color.a == 255));
            shadows.extend(shadow.into_iter().chain(opaque_outline.or(fill).map(cut_out)));
            if passes == Passes::All {
                outlines.extend(outline.into_iter().chain(fill.map(cut_out)));
            }
        }
        for layers in [&mut shadows, &mut outlines] {
            if layers.iter().any(|layer| layer.color.is_some()) {
                self.view.assets.merge_effects(layers, |rect, entry, color| {
                    self.mesh.push(Quad::rect(rect.edges(), entry.uv, color), entry.tag);
                });
            }
        }
    }

    fn layer(&mut self, glyph: &PlacedGlyph, order: usize, ink: Ink) -> Option<GlyphLayer> {
        let entry = self.view.assets.glyph(glyph.key, ink.effect);
        let rect = Rect { origin: ink.offset + Vec2::new(glyph.x, glyph.y) + entry.offset, size: entry.size };
        let layer =
            GlyphLayer { glyph: glyph.key, effect: ink.effect, order, baseline: glyph.y, rect, color: Some(ink.color) };
        (!entry.tag.is_unused()).then_some(layer)
    }

    #[inline]
    fn fill_ink(&self, paint: &TextPaint) -> Option<Ink> {
        let effect = if self.node().inherited.grey { GlyphEffect::GREY } else { GlyphEffect::default() };
        let ink = Ink { effect, offset: Vec2::ZERO, color: paint.color.premultiplied(), alpha: [paint.color.a; 4] };
        (paint.color.a > 0).then_some(ink)
    }

    #[inline]
    fn outline_ink(&self, paint: &TextPaint) -> Option<Ink> {
        let effect = paint.outline_effect(self.scale())?;
        let color = paint.faded(paint.outline?.color);
        Some(Ink { effect, offset: Vec2::ZERO, color, alpha: color })
    }

    #[inline]
    fn shadow_ink(&self, paint: &TextPaint) -> Option<Ink> {
        let shadow = paint.shadow?;
        let effect = paint.shadow_effect(self.scale())?;
        let color = paint.faded(shadow.color);
        Some(Ink { effect, offset: (shadow.offset * self.scale()).map(snap), color, alpha: color })
    }

    #[inline]
    fn glyph(&mut self, glyph: &PlacedGlyph, origin: Vec2, ink: Ink) {
        let entry = self.view.assets.glyph(glyph.key, ink.effect);
        ink.draw(self.mesh, origin + ink.offset + Vec2::new(glyph.x, glyph.y), &entry);
    }
}

/// Whether an `opacity` applies to a widget's own quads, rather than to a picture of them.
fn is_faded(tree: &Tree, ix: Ix) -> bool {
    let mut is_in_popup = false;
    for node in tree.lineage(ix).map(|at| &tree[at]) {
        if node.is(Flags::FLATTENED) && !is_in_popup {
            return false;
        }
        if node.is(Flags::FADED) {
            return true;
        }
        is_in_popup |= node.is(Flags::POPUP);
    }
    false
}
