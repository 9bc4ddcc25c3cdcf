//! Rasterises scaled widgets for their size on the screen.

use maodian_text::PlacedGlyph;
use maodian_value::{Rect, Vec2};

use super::{PaintCtx, Painter, TextPaint};
use crate::assets::GlyphEffect;
use crate::tree::{Enlargement, Flags, Ix, NONE};

/// Glyphs are enlarged to no more pixels than this, beyond which they would crowd the atlas.
const LARGEST_GLYPH: f32 = 256.0;

impl PaintCtx<'_> {
    /// A widget's `scale` has changed.
    pub(crate) fn scale_changed(&mut self, ix: Ix) {
        if self.tree.note_scale_change(ix, self.scene.holds(ix) && self.tree[ix].is(Flags::SHOWN)) {
            self.sharpen(ix);
        }
    }

    /// Paints again what has come to rest in the frame that runs from the time `start` to `now`.
    pub(crate) fn sharpen_rested(&mut self, start: f64, now: f64) {
        for ix in self.tree.take_rested(start, now) {
            self.sharpen(ix);
        }
    }

    fn sharpen(&mut self, root: Ix) {
        let mut at = root;
        while at != NONE {
            if self.scene.holds(at) && self.tree.has_stale_enlargement(at) {
                self.scene.repaint_node(self.tree, at);
            }
            // A group's picture has as many pixels as it covers on the screen.
            self.scene.draws_stale |= self.tree[at].is(Flags::FLATTENED);
            at = self.tree.following(at, root, self.tree[at].is(Flags::SHOWN));
        }
    }
}

impl Painter<'_> {
    /// By how much the `scale` of the widget and its ancestors enlarges it on the screen, from 1/16 to 16. What is
    /// rasterised at this many times its size, and drawn at its own size, is sharp.
    ///
    /// It changes only once those scales have been still for a tenth of a second. The widget is then painted again.
    #[inline]
    pub fn rest_scale(&mut self) -> f32 {
        self.enlargement().factor
    }

    /// The pixels to a texel that a bitmap's variant is chosen for, if it has `zoom` before any `scale`. A scale only
    /// decides how often it is halved, and never has it enlarged.
    #[inline]
    pub(super) fn zoom_at_rest(&mut self, zoom: f32) -> f32 {
        let on_screen = zoom * self.rest_scale();
        if on_screen < 1.0 { on_screen } else { on_screen.min(zoom.max(1.0)) }
    }

    #[inline]
    pub(super) fn enlargement(&mut self) -> Enlargement {
        self.view.tree.enlargement_to_paint(self.view.ix)
    }

    /// Has `draw` draw glyphs in the screen's pixels, and scales its quads back to the widget's. It gets the enlarged
    /// glyphs, and what takes any other rectangle to those pixels.
    pub(super) fn sharply(
        &mut self,
        glyphs: &[(PlacedGlyph, TextPaint)],
        draw: impl FnOnce(&mut Self, &[(PlacedGlyph, TextPaint)], &dyn Fn(Rect) -> Rect),
    ) {
        let Enlargement { factor, phase } = self.enlargement();
        if factor == 1.0 {
            return draw(self, glyphs, &|rect| rect);
        }
        let limits = glyphs.iter().map(|(glyph, paint)| most_enlargement(glyph, paint, self.scale()));
        let factor = limits.fold(factor, f32::min);
        let enlarged =
            glyphs.iter().map(|(glyph, paint)| (glyph.scaled(factor, phase), enlarged_paint(*paint, factor)));
        let first = self.mesh.quads.len();
        draw(self, &enlarged.collect::<Vec<_>>(), &|rect| rect.scaled(factor).offset(phase));
        for vertex in self.mesh.quads[first..].iter_mut().flat_map(|quad| &mut quad.0) {
            vertex.position = ((Vec2::from(vertex.position) - phase) / factor).into();
        }
    }
}

/// Outlines and blurs can only be so wide.
fn most_enlargement(glyph: &PlacedGlyph, paint: &TextPaint, scale: f32) -> f32 {
    let outline = paint.outline.map_or(0.0, |outline| outline.width);
    let widest = paint.shadow.map_or(outline, |shadow| shadow.blur.max(outline + shadow.spread)) * scale;
    (LARGEST_GLYPH / glyph.key.size()).min(GlyphEffect::WIDEST / widest.max(0.01)).max(1.0)
}

fn enlarged_paint(mut paint: TextPaint, factor: f32) -> TextPaint {
    if let Some(outline) = &mut paint.outline {
        outline.width *= factor;
    }
    if let Some(shadow) = &mut paint.shadow {
        shadow.offset = shadow.offset * factor;
        shadow.blur *= factor;
        shadow.spread *= factor;
    }
    paint
}
