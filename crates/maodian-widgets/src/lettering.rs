//! Text of one style with a fill, an underline, several shadows or columns.

use std::rc::Rc;

use maodian_core::text::{Paragraph, PlacedGlyph};
use maodian_core::{Painter, Rect, Shadow, TextPaint, Value, Vec2};

use crate::writing_mode::Turn;

/// All that decides how a paragraph is painted.
pub(crate) struct Lettering {
    /// Its own shadow is not used.
    pub paint: TextPaint,
    pub shadows: Option<Rc<[Shadow]>>,
    /// Takes the place of the paint's colour.
    pub fill: Option<Value>,
    pub is_underlined: bool,
    pub turn: Turn,
}

impl Lettering {
    #[inline]
    pub(crate) fn paint(&self, painter: &mut Painter, paragraph: &Paragraph, origin: Vec2) {
        let mut paint = self.paint;
        match self.shadows.as_deref() {
            _ if self.fill.is_some() || self.is_underlined || !self.turn.is_none() => {
                return self.paint_in_steps(painter, paragraph, origin);
            }
            Some([shadow]) => paint.shadow = Some(*shadow),
            Some(_) => return self.paint_in_steps(painter, paragraph, origin),
            None => {}
        }
        painter.text(paragraph, origin, &paint);
    }

    #[cold]
    fn paint_in_steps(&self, painter: &mut Painter, paragraph: &Paragraph, origin: Vec2) {
        let origin = origin.map(f32::round);
        let paint = if let Some(fill) = &self.fill { self.paint.behind_fill(fill) } else { self.paint };
        let glyphs: Vec<PlacedGlyph> = paragraph.glyphs().map(|glyph| self.turn.glyph(glyph.moved(origin))).collect();
        let painted: Vec<_> = glyphs.iter().map(|glyph| (*glyph, paint)).collect();
        painter.text_shadows(&painted, self.shadows.as_deref().unwrap_or_default());
        painter.text_effects(&painted);
        let area = self.turn.rect(text_box(paragraph).offset(origin));
        match &self.fill {
            Some(fill) => painter.filled_glyphs(&glyphs, area, fill),
            None => painter.letters(painted.into_iter()),
        }
        if self.is_underlined {
            let fill = self.fill.clone().unwrap_or(paint.color.into());
            for line in paragraph.underline_rects(0..paragraph.text().len()) {
                paint_rule(painter, self.turn.rect(line.offset(origin)), area, &fill);
            }
        }
    }
}

/// The box around a paragraph's lines, which a fill is laid over.
pub(crate) fn text_box(paragraph: &Paragraph) -> Rect {
    let lines = paragraph.lines().filter(|line| line.left < line.right);
    let boxes = lines.map(|line| Rect::between(Vec2::new(line.left, line.top), Vec2::new(line.right, line.bottom)));
    boxes.reduce(Rect::union).unwrap_or_default()
}

/// An underline or a line through text, in a fill that is laid over `area`.
pub(crate) fn paint_rule(painter: &mut Painter, rule: Rect, area: Rect, fill: &Value) {
    match fill {
        Value::Color(color) => painter.fill(rule, *color),
        // A tight line height may leave the rule outside the text's box.
        _ => painter.clipped(rule, |painter| painter.paint_fill(area.union(rule), fill, [0.0; 4], None)),
    }
}
