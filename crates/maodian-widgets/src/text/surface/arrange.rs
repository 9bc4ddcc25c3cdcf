//! After each layout: which paragraphs are in view, and how far the text reaches.

use std::ops::Range;

use maodian_core::text::{BaseDirection, Caret, Flow};
use maodian_core::{Axis, Rect, Sides, Ui, Vec2, View, WidgetId, props};

use super::Surface;
use super::sheet::Setting;
use crate::scroll::{KEEP_AT_END, Role};
use crate::text::properties::{BOLD, IMAGE_HEIGHT, LINE_HEIGHT, PARAGRAPH_GAP, TEXT_ALIGN};

/// Guessed heights become exact as they come into view, which may bring others into view.
const MOST_PASSES: usize = 4;
/// An `f32` is exact to well below a pixel this far from the base.
const FARTHEST_FROM_BASE: f64 = 32768.0;

impl Surface {
    fn flow(&self, view: &View, width: Option<f32>) -> Flow {
        let mut flow = Flow::wrapping(width);
        flow.align = view.get(TEXT_ALIGN).within(view);
        flow.wrap = view.get(props::WRAP).unwrap_or(true) && !self.mode.is_one_line;
        flow
    }

    fn set_up(&mut self, view: &mut View, flow: Flow) {
        if !view.take_text_change() {
            return self.sheet.set_flow(flow);
        }
        let mut style = view.text_style();
        (style.bold, style.line_height) = (view.get(BOLD), view.get(LINE_HEIGHT).filter(|height| *height > 0.0));
        if self.mode.is_field && !matches!(style.direction, BaseDirection::LeftToRight | BaseDirection::RightToLeft) {
            // The player may type in any language.
            style.direction = BaseDirection::FirstLetter;
        }
        let pixels = |units: f32| (units * view.scale()).min(16384.0).round();
        let image_height = view.get(IMAGE_HEIGHT).filter(|height| *height > 0.0).map(pixels);
        let setting = Setting { style, flow, gap: pixels(view.get(PARAGRAPH_GAP)), image_height };
        self.sheet.set(view, setting);
    }

    /// The size of a line's em, and the line's height.
    pub(in crate::text) fn line_size(&mut self, view: &mut View) -> Vec2 {
        self.set_up(view, self.sheet.setting.flow);
        Vec2::new(self.sheet.setting.style.size, self.sheet.line_height)
    }

    pub(in crate::text) fn measure(&mut self, view: &mut View, width: Option<f32>) -> Vec2 {
        self.set_up(view, self.sheet.setting.flow);
        self.is_measured = true;
        let most = view.get(props::MAX_SIZE).as_list().and_then(|sizes| match sizes.get(1)? {
            maodian_core::Value::Length(length) if length.fraction == 0.0 => Some(length.units * view.scale()),
            _ => None,
        });
        self.sheet.measure(view, self.flow(view, width), most.unwrap_or(f32::INFINITY))
    }

    /// For [`Widget::laid_out`](maodian_core::Widget::laid_out).
    pub(in crate::text) fn arrange(&mut self, ui: &mut Ui, me: WidgetId) {
        let size = (self.scroller.view_size(ui) * ui.scale()).map(f32::round);
        let Some(mut view) = ui.view(me).filter(|_| size.x > 0.0) else { return };
        let mut padding = view.padding();
        if view.is_mirrored() {
            std::mem::swap(&mut padding.left, &mut padding.right);
        }
        let flow = self.flow(&view, Some((size.x - padding.total().x).max(0.0)));
        self.set_up(&mut view, flow);
        self.placement.view = size;

        let is_log = self.is_log || ui.get(me, KEEP_AT_END);
        let keeps_end = is_log && !self.was_scrolled;
        let mut wanted = self.wanted.take();
        let shows_caret = wanted.is_some();
        for _ in 0..MOST_PASSES {
            // The player who scrolls to the end means the true end, not the guessed one.
            let has_reached_end = !self.has_new_text && self.scroller.offset()[1] > 0.0;
            let is_pinned = self.scroller.is_at_end(Axis::Y) && (keeps_end || has_reached_end) && wanted.is_none();
            self.cover_view(ui, me, padding, is_pinned, wanted);
            let offset = self.scroller.offset();
            self.set_extent(ui, me, padding);
            self.has_new_text = false;
            if let Some(caret) = wanted.take() {
                self.scroll_to_caret(ui, me, padding, caret);
            } else if self.scroller.offset() == offset {
                break;
            }
        }
        (self.placement.offset, self.was_scrolled) = (self.scroller.offset(), false);

        let (top, bottom) = self.seen(ui);
        self.set_origin(ui, top);
        self.refresh_hot_link(ui, me);
        let window = self.window(ui, padding);
        let visible = self.sheet.blocks_within(top, bottom, window.origin.x..window.end().x);
        self.show_paragraphs(ui, me, &visible, window);
        self.show_marks(ui, me, &visible, window);
        self.show_handles(ui, me);
        if shows_caret && self.mode.is_field && ui.has_state(me, "focused") {
            ui.reveal(me, Some(self.caret_rect.inset(Sides::all(-padding.top)).scaled(1.0 / ui.scale())));
        }
    }

    /// The top and the bottom of the view, on the sheet.
    fn seen(&self, ui: &Ui) -> (f64, f64) {
        let top = self.to_sheet(ui, Vec2::ZERO).1;
        (top, top + f64::from(self.placement.view.y))
    }

    /// What is in view, as parts are placed.
    fn window(&self, ui: &Ui, padding: Sides) -> Rect {
        let (x, y) = self.to_sheet(ui, Vec2::ZERO);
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
        let (scale, offset, height) =
            (f64::from(ui.scale()), self.scroller.offset()[1], f64::from(self.placement.view.y));
        self.placement.inset = padding.start();
        let top = self.seen(ui).0;
        let (Some(mut view), sheet) = (ui.view(me), &mut self.sheet) else { return };
        if let Some(caret) = wanted {
            sheet.locate(&mut view, caret);
        }
        if is_pinned {
            let last = sheet.blocks.len().saturating_sub(1);
            sheet.anchor = sheet.anchor.min(last);
            sheet.cover(&mut view, last, false, height);
        } else {
            // On the way up, what was in view stays put and the guessed paragraphs above it give way.
            let above = sheet.blocks.get(sheet.anchor).map_or(0.0, |anchor| anchor.top - top);
            if offset > 0.0 && sheet.anchor > 0 && above > 0.0 && above < height * 2.0 {
                sheet.cover(&mut view, sheet.anchor - 1, false, above);
            }
            sheet.anchor = if offset > 0.0 { sheet.index_at(top) } else { 0 };
            let hidden = sheet.blocks.get(sheet.anchor).map_or(0.0, |anchor| top - anchor.top);
            let hidden = if offset > 0.0 { hidden.max(0.0) } else { 0.0 };
            sheet.cover(&mut view, sheet.anchor, true, hidden + height);
        }
        let text_height = sheet.bottom() - sheet.top();
        let grown = (std::mem::replace(&mut self.placement.top, sheet.top()) - sheet.top()) / scale;
        if self.mode.is_one_line && sheet.is_one_row() {
            self.placement.inset.y += ((height as f32 - padding.total().y - text_height as f32) / 2.0).floor();
        } else if is_pinned {
            let end = ((text_height + f64::from(padding.total().y) - height) / scale).max(0.0);
            self.scroller.shift(Axis::Y, end - offset.min(self.scroller.max()[1]));
            self.sheet.anchor = self.sheet.index_at(self.seen(ui).0);
        } else if offset > 0.0 && grown != 0.0 {
            self.scroller.shift(Axis::Y, grown);
        }
    }

    fn set_extent(&mut self, ui: &mut Ui, me: WidgetId, padding: Sides) {
        let flow = self.sheet.setting.flow;
        let room = flow.width.unwrap_or(0.0);
        let overhang = if flow.wrap { 0.0 } else { (self.sheet.widest - room).max(0.0) };
        // Text that is too wide starts at the content's edge, however it is aligned.
        self.placement.inset.x -= self.sheet.leftmost;
        let width = if overhang > 0.0 { self.placement.view.x + overhang } else { 0.0 };
        let is_flat = self.mode.is_one_line && self.sheet.is_one_row();
        let height = if is_flat { 0.0 } else { self.sheet.bottom() - self.sheet.top() + f64::from(padding.total().y) };
        let scale = f64::from(ui.scale());
        self.scroller.set_role(if is_flat { Role::OneLine } else { Role::Text });
        self.scroller.set_extent(ui, me, [f64::from(width) / scale, height / scale]);
    }

    fn scroll_to_caret(&mut self, ui: &mut Ui, me: WidgetId, padding: Sides, caret: Caret) {
        let room = Rect::of_size(self.placement.view).inset(padding);
        let rect = self.rect_of(ui, me, caret);
        for axis in Axis::BOTH {
            let pixels = (rect.end()[axis] - room.end()[axis]).max(0.0).min(rect.origin[axis] - room.origin[axis]);
            let (now, max) = (self.scroller.offset()[axis as usize], self.scroller.max()[axis as usize]);
            let offset = (now + f64::from(pixels / ui.scale())).clamp(0.0, max);
            if offset != now {
                self.scroller.scroll_to(ui, me, axis, offset, false);
            }
        }
        // The caret's paragraph holds still while those that scrolled in before it are shaped.
        let index = self.sheet.index_of(caret.offset);
        let visible: Range<f64> = self.seen(ui).0..self.seen(ui).1;
        if let Some(mut view) = ui.view(me).filter(|_| index < self.sheet.blocks.len()) {
            self.sheet.anchor = index;
            self.sheet.cover(
                &mut view,
                index,
                false,
                visible.end - visible.start + f64::from(self.sheet.blocks[index].height),
            );
        }
    }

    fn set_origin(&mut self, ui: &mut Ui, top: f64) {
        let (scale, placement) = (f64::from(ui.scale()), &mut self.placement);
        if (top - placement.base).abs() > FARTHEST_FROM_BASE {
            placement.base = top;
        }
        let y = f64::from(placement.inset.y) + placement.base - placement.top;
        self.scroller.set_origin(ui, Axis::X, f64::from(placement.inset.x) / scale);
        self.scroller.set_origin(ui, Axis::Y, y / scale);
    }
}
