//! Letters in a gradient or an image.

use maodian_draw::Quad;
use maodian_text::PlacedGlyph;
use maodian_value::{Color, Rect, Value, Vec2};

use super::{Painter, TextPaint};
use crate::Image;
use crate::assets::GlyphEffect;

fn in_color(glyphs: &[PlacedGlyph], color: Color) -> impl Iterator<Item = (PlacedGlyph, TextPaint)> {
    glyphs.iter().map(move |glyph| (*glyph, TextPaint::new(color)))
}

impl Painter<'_> {
    /// Draws glyphs in the value of a [`Kind::Fill`](crate::Kind::Fill) property, which is laid over `area`. Their
    /// places are whole pixels from the widget's corner. Glyphs with colours of their own, such as emoji, keep them.
    pub fn filled_glyphs(&mut self, glyphs: &[PlacedGlyph], area: Rect, fill: &Value) {
        self.mesh.has_text = true;
        let is_colored = |glyph: &PlacedGlyph| self.assets.glyph(glyph.key, GlyphEffect::default()).is_colored;
        let (colored, plain): (Vec<PlacedGlyph>, Vec<PlacedGlyph>) = glyphs.iter().copied().partition(is_colored);
        match fill {
            Value::Color(color) => self.letters(in_color(&plain, *color)),
            Value::Gradient(gradient) => {
                self.shaded(area, gradient, |painter| painter.letters(in_color(&plain, Color::WHITE)));
            }
            Value::Path(path) => {
                let image = self.image_named(path);
                self.sharply(&in_color(&plain, Color::WHITE).collect::<Vec<_>>(), |painter, glyphs, enlarge| {
                    for (glyph, _) in glyphs {
                        painter.image_glyph(*glyph, enlarge(area), image);
                    }
                });
            }
            _ => {}
        }
        self.letters(in_color(&colored, Color::WHITE));
    }

    fn image_glyph(&mut self, glyph: PlacedGlyph, area: Rect, image: Image) {
        let plain = self.assets.glyph(glyph.key, GlyphEffect::default());
        if plain.tag.is_unused() {
            return;
        }
        let rect = Rect { origin: Vec2::new(glyph.x, glyph.y) + plain.offset, size: plain.size };
        let is_grey = self.node().inherited.grey;
        let entry = self.assets.filled_glyph(glyph.key, image, area.offset(-rect.origin), is_grey).unwrap_or(plain);
        self.mesh.push(Quad::rect(rect.edges(), entry.uv, [255; 4]), entry.tag);
    }
}
