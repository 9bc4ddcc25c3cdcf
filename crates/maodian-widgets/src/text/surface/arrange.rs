//! After each layout: which paragraphs are in view, and how far the text reaches.

use std::ops::Range;

use maodian_core::text::{BaseDirection, Caret, Flow};
use maodian_core::{Axis, Rect, Sides, Ui, Vec2, View, WidgetId, props};

use super::Surface;
use super::text_layout::Settings;
use crate::scroll::{KEEP_AT_END, Role};
use crate::text::properties::{BOLD, IMAGE_HEIGHT, LINE_HEIGHT, LINE_SPACING, PARAGRAPH_GAP, TEXT_ALIGN};

/// The most passes in one layout. Estimated heights become exact in view, which may bring more paragraphs into view.
const MOST_PASSES: usize = 4;
/// An `f32` is exact to well below a pixel this far from the base.
const FARTHEST_FROM_BASE: f64 = 32768.0;

impl Surface {
    fn flow(&self, view: &View, width: Option<f32>) -> Flow {
        let mut flow = Flow::wrapping(width);
        flow.align = view.get(TEXT_ALIGN).within(view.is_mirrored() && !self.is_vertical());
        flow.wrap = view.get(props::WRAP).unwrap_or(true) && !self.mode.is_one_line;
        flow
    }

    fn set_up(&mut self, view: &mut View, flow: Flow) {
        if !view.take_text_change() {
            return self.text_layout.set_flow(flow);
        }
        let mut style = view.text_style();
        style.bold = view.get(BOLD);
        style.line_height = view.get(LINE_HEIGHT).filter(|height| *height > 0.0);
        if self.mode.is_field && !matches!(style.direction, BaseDirection::LeftToRight | BaseDirection::RightToLeft) {
            // The player may type in any language.
            style.direction = BaseDirection::FirstLetter;
        }
        if self.is_vertical() {
            style.vertical = true;
            style.direction = BaseDirection::LeftToRight;
        }
        let pixels = |units: f32| (units * view.scale()).min(16384.0).round();
        let image_height = view.get(IMAGE_HEIGHT).filter(|height| *height > 0.0).map(pixels);
        style.line_spacing = pixels(view.get(LINE_SPACING));
        // Paragraphs must stay in order from top to bottom.
        let least_gap = -(style.size * style.line_height.unwrap_or(1.0).min(1.0) * 0.75).floor();
        let gap = (pixels(view.get(PARAGRAPH_GAP)) + style.line_spacing).max(least_gap);
        let settings = Settings { style, flow, gap, image_height };
        self.text_layout.set(view, settings);
    }

    /// The size of a line's em, and the line's height.
    pub(in crate::text) fn line_size(&mut self, view: &mut View) -> Vec2 {
        self.set_up(view, self.text_layout.settings.flow);
        Vec2::new(self.text_layout.settings.style.size, self.text_layout.line_height)
    }

    pub(in crate::text) fn measure(&mut self, view: &mut View, width: Option<f32>) -> Vec2 {
        self.set_up(view, self.text_layout.settings.flow);
        self.is_measured = true;
        if self.is_vertical() {
            // It asks for its longest column unwrapped, and for the width that the columns take at the height it got.
            let longest = self.text_layout.measure(view, self.flow(view, None), f32::INFINITY).x;
            let height = view.height_to_fill();
            return Vec2::new(self.text_layout.measure(view, self.flow(view, height), f32::INFINITY).y, longest);
        }
        let most = view.get(props::MAX_SIZE).as_list().and_then(|sizes| match sizes.get(1)? {
            maodian_core::Value::Length(length) if length.fraction == 0.0 => Some(length.units * view.scale()),
            _ => None,
        });
        self.text_layout.measure(view, self.flow(view, width), most.unwrap_or(f32::INFINITY))
    }

    /// For [`Widget::laid_out`](maodian_core::Widget::laid_out).
    pub(in crate::text) fn arrange(&mut self, ui: &mut Ui, me: WidgetId) {
        let size = self.writing_mode.size(self.scroller.view_size(ui) * ui.scale()).map(f32::round);
        let Some(mut view) = ui.view(me).filter(|_| size.x > 0.0) else { return };
        let mut padding = view.padding();
        if view.is_mirrored() {
            std::mem::swap(&mut padding.left, &mut padding.right);
        }
        let padding = self.writing_mode.sides(padding);
        let flow = self.flow(&view, Some((size.x - padding.total().x).max(0.0)));
        self.set_up(&mut view, flow);
        self.placement.view = size;

        let is_log = self.is_log || ui.get(me, KEEP_AT_END);
        let keeps_end = is_log && !self.was_scrolled;
        let mut wanted = self.wanted.take();
        let shows_caret = wanted.is_some();
        for _ in 0..MOST_PASSES {
            // If the player has scrolled to the estimated end, stay at the end while the heights become exact.
            let has_reached_end = !self.has_new_text && self.offset()[1] > 0.0;
            let is_pinned = self.scroller.is_at_end(self.writing_mode.axis(Axis::Y))
                && (keeps_end || has_reached_end)
                && wanted.is_none();
            self.cover_view(ui, me, padding, is_pinned, wanted);
            let offset = self.offset();
            self.set_extent(ui, me, padding);
            self.has_new_text = false;
            if let Some(caret) = wanted.take() {
                self.scroll_to_caret(ui, me, padding, caret);
            } else if self.offset() == offset {
                break;
            }
        }
        self.placement.offset = self.offset();
        self.was_scrolled = false;

        let (top, bottom) = self.seen(ui);
        self.set_origin(ui, top);
        self.refresh_active_link(ui, me);
        let window = self.window(ui, padding);
        let visible = self.text_layout.blocks_within(top, bottom, window.origin.x..window.end().x);
        self.show_paragraphs(ui, me, &visible, window);
        self.show_indicators(ui, me, &visible, window);
        self.show_handles(ui, me);
        if shows_caret && self.mode.is_field && ui.has_state(me, "focused") {
            ui.reveal(me, Some(self.caret_rect.inset(Sides::all(-padding.top)).scaled(1.0 / ui.scale())));
        }
    }

    /// The top and the bottom of the view, on the text layout.
    fn seen(&self, ui: &Ui) -> (f64, f64) {
        let top = self.view_to_text_layout(ui.scale(), Vec2::ZERO).1;
        (top, top + f64::from(self.placement.view.y))
    }

    /// The visible rectangle, in the coordinates that parts are placed in.
    fn window(&self, ui: &Ui, padding: Sides) -> Rect {
        let (x, y) = self.view_to_text_layout(ui.scale(), Vec2::ZERO);
        let view = Rect { origin: Vec2::new(x, (y - self.placement.base) as f32), size: self.placement.view };
        // A glyph's ink may start just before its pen.
        let side = |padding: f32| (padding - 1.0).max(0.0);
        if self.mode.is_one_line {
            view.inset(Sides::new(side(padding.left), 0.0, side(padding.right), 0.0))
        } else {
            view
        }
    }

    /// Shapes what is in view, and moves the scroller by as much as that moved the text.
    fn cover_view(&mut self, ui: &mut Ui, me: WidgetId, padding: Sides, is_pinned: bool, wanted: Option<Caret>) {
        let scale = f64::from(ui.scale());
        let offset = self.offset()[1];
        let height = f64::from(self.placement.view.y);
        self.placement.inset = padding.start();
        let top = self.seen(ui).0;
        let Some(mut view) = ui.view(me) else { return };
        let text_layout = &mut self.text_layout;
        if let Some(caret) = wanted {
            text_layout.locate(&mut view, caret);
        }
        if is_pinned {
            let last = text_layout.blocks.len().saturating_sub(1);
            text_layout.anchor = text_layout.anchor.min(last);
            text_layout.cover(&mut view, last, false, height);
        } else {
            // When scrolling up, keep the visible text still and let corrected heights move the paragraphs above it.
            let above = text_layout.blocks.get(text_layout.anchor).map_or(0.0, |anchor| anchor.top - top);
            if offset > 0.0 && text_layout.anchor > 0 && above > 0.0 && above < height * 2.0 {
                text_layout.cover(&mut view, text_layout.anchor - 1, false, above);
            }
            text_layout.anchor = if offset > 0.0 { text_layout.index_at(top) } else { 0 };
            let hidden = text_layout.blocks.get(text_layout.anchor).map_or(0.0, |anchor| top - anchor.top);
            let hidden = if offset > 0.0 { hidden.max(0.0) } else { 0.0 };
            text_layout.cover(&mut view, text_layout.anchor, true, hidden + height);
        }
        let text_height = text_layout.bottom() - text_layout.top();
        let grown = (std::mem::replace(&mut self.placement.top, text_layout.top()) - text_layout.top()) / scale;
        if self.mode.is_one_line && text_layout.is_one_row() {
            self.placement.inset.y += ((height as f32 - padding.total().y - text_height as f32) / 2.0).floor();
        } else if is_pinned {
            let end = ((text_height + f64::from(padding.total().y) - height) / scale).max(0.0);
            self.scroller.shift(self.writing_mode.axis(Axis::Y), end - offset.min(self.max_offset()[1]));
            self.text_layout.anchor = self.text_layout.index_at(self.seen(ui).0);
        } else if offset > 0.0 && grown != 0.0 {
            self.scroller.shift(self.writing_mode.axis(Axis::Y), grown);
        }
    }

    fn set_extent(&mut self, ui: &mut Ui, me: WidgetId, padding: Sides) {
        let flow = self.text_layout.settings.flow;
        let room = flow.width.unwrap_or(0.0);
        let overhang = if flow.wrap { 0.0 } else { (self.text_layout.widest - room).max(0.0) };
        // Text that is too wide starts at the content's edge, however it is aligned.
        self.placement.inset.x -= self.text_layout.leftmost;
        let width = if overhang > 0.0 { self.placement.view.x + overhang } else { 0.0 };
        let is_flat = self.mode.is_one_line && self.text_layout.is_one_row();
        let height = if is_flat {
            0.0
        } else {
            self.text_layout.bottom() - self.text_layout.top() + f64::from(padding.total().y)
        };
        let scale = f64::from(ui.scale());
        self.scroller.set_role(if is_flat { Role::OneLine } else { Role::Text });
        self.scroller.set_extent(ui, me, self.writing_mode.pair([f64::from(width) / scale, height / scale]));
    }

    fn scroll_to_caret(&mut self, ui: &mut Ui, me: WidgetId, padding: Sides, caret: Caret) {
        let room = Rect::of_size(self.placement.view).inset(padding);
        let rect = self.turn().undo_rect(self.rect_of(ui, me, caret));
        for axis in Axis::BOTH {
            let pixels = (rect.end()[axis] - room.end()[axis]).max(0.0).min(rect.origin[axis] - room.origin[axis]);
            let now = self.offset()[axis as usize];
            let max = self.max_offset()[axis as usize];
            let offset = (now + f64::from(pixels / ui.scale())).clamp(0.0, max);
            if offset != now {
                self.scroller.scroll_to(ui, me, self.writing_mode.axis(axis), offset, false);
            }
        }
        // The caret's paragraph holds still while those that scrolled in before it are shaped.
        let index = self.text_layout.index_of(caret.offset);
        let visible: Range<f64> = self.seen(ui).0..self.seen(ui).1;
        if let Some(mut view) = ui.view(me).filter(|_| index < self.text_layout.blocks.len()) {
            self.text_layout.anchor = index;
            self.text_layout.cover(
                &mut view,
                index,
                false,
                visible.end - visible.start + f64::from(self.text_layout.blocks[index].height),
            );
        }
    }

    fn set_origin(&mut self, ui: &mut Ui, top: f64) {
        let scale = f64::from(ui.scale());
        let placement = &mut self.placement;
        if (top - placement.base).abs() > FARTHEST_FROM_BASE {
            placement.base = top;
        }
        let y = f64::from(placement.inset.y) + placement.base - placement.top;
        self.scroller.set_origin(ui, self.writing_mode.axis(Axis::X), f64::from(placement.inset.x) / scale);
        self.scroller.set_origin(ui, self.writing_mode.axis(Axis::Y), y / scale);
    }
}
