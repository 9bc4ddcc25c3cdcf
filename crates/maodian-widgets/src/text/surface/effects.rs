//! The part that paints the outlines and shadows of all the paragraphs in view, behind the letters of them all.

use maodian_core::{Painter, Rect, Sides, Ui, Widget, WidgetType, props};

use super::Surface;
use super::paragraph::PaintedParagraph;
use super::pool::{new_part, place};

const TYPE_NAME: &str = "TextEffects";
/// Over the selection, and under the paragraphs.
const Z: f32 = -0.5;

pub(in crate::text) fn effects_type() -> WidgetType {
    let doc = "The outlines and shadows of an `Edit` or of rich text.";
    WidgetType::new(TYPE_NAME, doc, EffectsPart::default).decoration().part_only()
}

#[derive(Default)]
struct EffectsPart {
    paragraphs: Vec<PaintedParagraph>,
    /// The clip rectangle, if any.
    window: Option<Rect>,
}

impl Widget for EffectsPart {
    fn paint(&mut self, painter: &mut Painter) {
        let mut glyphs = Vec::new();
        for shown in &self.paragraphs {
            glyphs.extend(shown.painted_glyphs(painter.color()));
        }
        let shadows = self.paragraphs.first().and_then(|first| first.shared_paint.shadows.as_deref());
        let paint = |painter: &mut Painter| {
            painter.text_shadows(&glyphs, shadows.unwrap_or_default());
            painter.text_effects(&glyphs);
        };
        match self.window {
            Some(window) => painter.clipped(window, paint),
            None => paint(painter),
        }
    }
}

impl Surface {
    /// How far outlines and shadows reach out of the paragraphs, in device pixels.
    pub(super) fn effects_reach(&self, ui: &Ui, visible: &[usize]) -> f32 {
        let shared_paint = &self.slots.shared_paint;
        let formats = visible.iter().flat_map(|index| self.text_layout.blocks[*index].text.runs());
        let outlines = formats.filter_map(|(_, format)| format.outline()).chain(shared_paint.outline);
        let outline = outlines.map(|outline| outline.width).fold(0.0, f32::max);
        let shadows = shared_paint.shadows.as_deref().unwrap_or_default().iter();
        let reaches = shadows.map(|it| it.offset.x.abs().max(it.offset.y.abs()) + it.blur + it.spread.max(0.0));
        let shadow = reaches.reduce(f32::max);
        if outline <= 0.0 && shadow.is_none() {
            return 0.0;
        }
        // The ink of a slanted or swashed letter may itself lie outside its line.
        let overhang = self.text_layout.settings.style.size / 4.0;
        ((outline + shadow.unwrap_or(0.0)) * ui.scale() + overhang).min(4096.0).ceil()
    }

    /// Widens the window of a single line on the sides where it cuts no text.
    pub(super) fn widened(&self, window: Rect, reach: f32) -> Rect {
        let cut_sides = self.scroller.cut_sides();
        let [left, top, right, bottom] = cut_sides.map(|is_cut| if is_cut { 0.0 } else { -reach });
        window.inset(Sides::new(left, top, right, bottom))
    }

    pub(super) fn show_effects(&mut self, ui: &mut Ui, visible: &[usize], reach: f32) {
        if reach > 0.0 && self.effects.is_none() {
            self.effects = new_part(ui, self.scroller.content(), TYPE_NAME, "effects");
        }
        let Some(part) = self.effects else { return };
        ui.put(part, props::Z, Z);
        ui.put(part, props::VISIBLE, reach > 0.0);
        let visible = if reach > 0.0 { visible } else { &[] };
        let slots = visible.iter().filter_map(|index| self.slots.get(self.text_layout.blocks[*index].slot));
        let bounds = slots.clone().map(|(rect, _)| rect).reduce(Rect::union).unwrap_or_default();
        let from_part = |(rect, shown): (Rect, &PaintedParagraph)| PaintedParagraph {
            origin: rect.origin + shown.origin - bounds.origin,
            turn: self.writing_mode.turn(bounds.size.y),
            ..shown.clone()
        };
        let paragraphs: Vec<PaintedParagraph> = slots.map(from_part).collect();
        let first = paragraphs.first().filter(|_| self.mode.is_one_line);
        let window = first.and_then(|first| Some(first.variation.window?.offset(first.origin)));
        place(ui, part, self.writing_mode.in_mirrored_parent(bounds));
        ui.with(part, |effects: &mut EffectsPart, ui| {
            if effects.paragraphs != paragraphs {
                *effects = EffectsPart { paragraphs, window };
                ui.request_paint(part);
            }
        });
    }
}
