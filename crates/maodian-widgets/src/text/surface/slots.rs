//! Gives each paragraph in view a part. A paragraph keeps its part while it stays in view, and so is painted once.

use maodian_core::{Rect, Sides, Ui, Vec2, WidgetId, props};

use super::Surface;
use super::paragraph::{PaintedParagraph, ParagraphPart, SharedPaint, TYPE_NAME, Variation};
use super::pool::place;
use crate::text::properties::{LINK_COLOR, LINK_HOVER_COLOR, OUTLINE, TEXT_FILL, TEXT_SHADOW};

/// A longer paragraph is painted only around the view.
const MOST_BYTES_PAINTED_WHOLE: usize = 2048;

struct Slot {
    part: WidgetId,
    /// The paragraph's stamp; 0 while the slot is free.
    stamp: u64,
    /// The paragraph's index, counting those that were dropped.
    number: usize,
    rect: Rect,
    shown: PaintedParagraph,
    is_seen: bool,
    is_visible: bool,
}

#[derive(Default)]
pub(super) struct Slots {
    all: Vec<Slot>,
    free: Vec<usize>,
    pub shared_paint: SharedPaint,
}

impl Slots {
    /// Where a slot's part is, and what it shows.
    pub(super) fn get(&self, slot: usize) -> Option<(Rect, &PaintedParagraph)> {
        self.all.get(slot).map(|slot| (slot.rect, &slot.shown))
    }
}

impl Surface {
    pub(super) fn show_paragraphs(&mut self, ui: &mut Ui, me: WidgetId, visible: &[usize], window: Rect) {
        let link = ui.get(me, LINK_COLOR);
        let active_link = ui.get(me, LINK_HOVER_COLOR);
        let shared_paint = SharedPaint {
            outline: ui.get(me, OUTLINE),
            shadows: ui.get(me, TEXT_SHADOW),
            fill: ui.get(me, TEXT_FILL),
            link,
            active_link,
        };
        let has_new_paint = self.slots.shared_paint != shared_paint;
        self.slots.shared_paint = shared_paint;
        for block in visible.iter().map(|index| &self.text_layout.blocks[*index]) {
            if let Some(slot) = self.slots.all.get_mut(block.slot).filter(|slot| slot.stamp == block.stamp) {
                slot.is_seen = !has_new_paint;
            }
        }
        for (at, slot) in self.slots.all.iter_mut().enumerate() {
            if !std::mem::take(&mut slot.is_seen) && slot.stamp != 0 {
                let stamp = std::mem::take(&mut slot.stamp);
                let index = slot.number.wrapping_sub(self.text_layout.dropped);
                if !self.is_measured && !visible.contains(&index) {
                    self.text_layout.release(index, stamp);
                }
                self.slots.free.push(at);
            }
        }
        let reach = self.effects_reach(ui, visible);
        let window = if self.mode.is_one_line { self.widened(window, reach) } else { window };
        for &index in visible {
            self.show_paragraph(ui, me, index, window);
        }
        self.show_effects(ui, visible, reach);
        self.scroller.set_overhang(ui, me, reach / ui.scale());
        for at in &self.slots.free {
            let slot = &mut self.slots.all[*at];
            if std::mem::take(&mut slot.is_visible) {
                ui.put(slot.part, props::VISIBLE, false);
            }
        }
    }

    fn take_slot(&mut self, ui: &mut Ui) -> Option<usize> {
        self.slots.free.pop().or_else(|| {
            let made = ui.add_part(self.scroller.content(), TYPE_NAME, "paragraph");
            let part = ui.report_failure(made)?;
            let rect = Rect::default();
            let shown = PaintedParagraph::default();
            self.slots.all.push(Slot { part, stamp: 0, number: 0, rect, shown, is_seen: false, is_visible: true });
            Some(self.slots.all.len() - 1)
        })
    }

    fn show_paragraph(&mut self, ui: &mut Ui, me: WidgetId, index: usize, window: Rect) -> Option<()> {
        self.text_layout.settle(&mut ui.view(me)?, index);
        let at = self.text_layout.blocks[index].slot;
        let stamp = self.text_layout.blocks[index].stamp;
        let is_new = self.slots.all.get(at).is_none_or(|slot| slot.stamp != stamp);
        let paragraph = if is_new { Some(self.text_layout.paragraph(&mut ui.view(me)?, index)) } else { None };
        let at = if is_new { self.take_slot(ui)? } else { at };

        let block = &self.text_layout.blocks[index];
        let (left, width) = if self.text_layout.is_side_by_side(index) {
            (block.left, block.advance)
        } else {
            (
                self.text_layout.leftmost,
                self.text_layout.widest.max(self.text_layout.settings.flow.width.unwrap_or(0.0)),
            )
        };
        let rect = Rect::new(left, (block.top - self.placement.base) as f32, width, block.height);
        let painted = self.slots.all[at].shown.variation.window.filter(|_| !is_new);
        let variation = self.variation(index, window.offset(Vec2::new(-block.left, -rect.origin.y)), painted);
        let slot = &mut self.slots.all[at];
        let origin = Vec2::new(block.left - left, 0.0);
        let turn = self.writing_mode.turn(block.height);
        if is_new || variation != slot.shown.variation || (origin, turn) != (slot.shown.origin, slot.shown.turn) {
            let paragraph = paragraph.unwrap_or_else(|| slot.shown.paragraph.clone());
            slot.shown = PaintedParagraph {
                stamp,
                paragraph,
                text: block.text.clone(),
                shared_paint: self.slots.shared_paint.clone(),
                variation,
                origin,
                turn,
            };
            ui.with(slot.part, |part: &mut ParagraphPart, ui| {
                part.shown = slot.shown.clone();
                if is_new {
                    part.animate(ui, slot.part);
                }
                ui.request_paint(slot.part);
            });
        }
        // After a change of scale every paragraph is new, and needs placing even if its rectangle in pixels is the
        // same.
        if std::mem::replace(&mut slot.rect, rect) != rect || is_new {
            place(ui, slot.part, self.writing_mode.in_mirrored_parent(rect));
        }
        if !std::mem::replace(&mut slot.is_visible, true) {
            ui.put(slot.part, props::VISIBLE, true);
        }
        slot.stamp = stamp;
        slot.number = index.wrapping_add(self.text_layout.dropped);
        self.text_layout.blocks[index].slot = at;
        Some(())
    }

    /// `seen` is the view from the paragraph's corner, and `painted` the window that it has now.
    fn variation(&self, index: usize, seen: Rect, painted: Option<Rect>) -> Variation {
        let range = self.text_layout.range_of(index);
        let window =
            if self.mode.is_one_line && self.text_layout.widest > self.text_layout.settings.flow.width.unwrap_or(0.0) {
                Some(seen)
            } else if range.len() > MOST_BYTES_PAINTED_WHOLE {
                let around = || seen.inset(Sides::new(-seen.size.x, -seen.size.y, -seen.size.x, -seen.size.y));
                Some(painted.filter(|painted| painted.encloses(seen)).unwrap_or_else(around))
            } else {
                None
            };
        let inside = |offset: usize| offset.clamp(range.start, range.end) - range.start;
        let active_link = self.active_link.as_ref().map(|link| inside(link.start)..inside(link.end));
        let limit = self.revealed.filter(|revealed| *revealed < range.end).map(inside);
        Variation { window, limit, active_link: active_link.filter(|link| !link.is_empty()) }
    }
}
