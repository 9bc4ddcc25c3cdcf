//! The selection, the caret, the preedit's underline and the placeholder.

use std::ops::Range;

use maodian_core::text::Paragraph;
use maodian_core::{Length, Rect, Ui, Vec2, WidgetId, props};

use super::Surface;
use super::pool::{Pool, new_part};
use crate::text::properties::{BLINK, MULTILINE, PLACEHOLDER, TEXT_ALIGN};

#[derive(Default)]
pub(super) struct Indicators {
    selection: Pool,
    preedit: Pool,
    clause: Pool,
    caret: Option<WidgetId>,
    placeholder: Option<WidgetId>,
    has_caret: bool,
    /// When the caret last moved.
    blink_start: f64,
}

impl Indicators {
    pub(super) fn restart_blinking(&mut self, ui: &Ui) {
        self.blink_start = ui.time();
    }

    pub(super) fn blink(&self, ui: &mut Ui, me: WidgetId) {
        let Some(caret) = self.caret else { return };
        let period = ui.get(me, BLINK);
        // Rounding can make the tick arrive slightly early.
        let phase = if period > 0.0 { (ui.time() - self.blink_start + 1e-4) / period } else { 0.0 };
        ui.put(caret, props::VISIBLE, self.has_caret && phase % 2.0 < 1.0);
        if self.has_caret && period > 0.0 {
            ui.request_tick(me, (1.0 - phase.fract()) * period + 1e-4);
        }
    }
}

impl Surface {
    pub(super) fn show_indicators(&mut self, ui: &mut Ui, me: WidgetId, visible: &[usize], window: Rect) {
        let content = self.scroller.content();
        let is_focused = ui.has_state(me, "focused");
        let selected = self.selection.range();
        let composing = self.composing.clone().unwrap_or(0..0);
        let (selected, clause) = if composing.is_empty() { (selected, 0..0) } else { (0..0, selected) };
        let mut cover = |ui: &mut Ui, range, cover: Cover| self.cover(ui, me, visible, window, range, cover);
        let selected = cover(ui, selected, Paragraph::selection_rects);
        let underline = cover(ui, composing, Paragraph::underline_rects);
        let mut clause = cover(ui, clause, Paragraph::underline_rects);
        for rect in &mut clause {
            rect.size.y *= 2.0;
        }
        self.indicators.selection.show(ui, content, "selection", -1.0, &selected);
        self.indicators.preedit.show(ui, content, "preedit", 1.0, &underline);
        self.indicators.clause.show(ui, content, "preedit", 1.0, &clause);
        if self.mode.is_field {
            self.show_caret_part(ui, me, is_focused, window);
            self.show_placeholder(ui, me);
        }
    }

    /// The rectangles of a range of bytes, as far as they are in view.
    fn cover(
        &mut self,
        ui: &mut Ui,
        me: WidgetId,
        visible: &[usize],
        window: Rect,
        range: Range<usize>,
        cover: Cover,
    ) -> Vec<Rect> {
        let mut rects = Vec::new();
        let Some(mut view) = ui.view(me).filter(|_| !range.is_empty()) else { return rects };
        let first = self.text_layout.index_of(range.start);
        let last = self.text_layout.index_of(range.end);
        for &index in visible.iter().filter(|index| (first..=last).contains(index)) {
            let paragraph = self.text_layout.paragraph(&mut view, index);
            let own = self.text_layout.range_of(index);
            let block = &self.text_layout.blocks[index];
            let inside = |offset: usize| offset.clamp(own.start, own.end) - own.start;
            let mut found = cover(&paragraph, inside(range.start)..inside(range.end));
            if let Some(line) = paragraph.lines().next_back().filter(|_| range.end > own.end && !block.is_continued()) {
                // A selected line break shows as a strip.
                let width = (self.text_layout.settings.style.size / 4.0).ceil();
                let end = maodian_core::text::Caret::upstream(own.len());
                let x = paragraph.caret_rect(end).origin.x - if paragraph.is_right_to_left() { width } else { 0.0 };
                let strip = Rect::new(x, line.top, width, line.bottom - line.top);
                match found.last_mut().filter(|last| last.origin.y == line.top && last.end().x == x) {
                    Some(last) => *last = last.union(strip),
                    None => found.push(strip),
                }
            }
            let corner = Vec2::new(block.left, (block.top - self.placement.base) as f32);
            let seen =
                found.into_iter().map(|rect| rect.offset(corner)).filter(|rect| !rect.intersection(window).is_empty());
            rects.extend(seen.map(|rect| if self.mode.is_one_line { rect.intersection(window) } else { rect }));
        }
        rects.into_iter().map(|rect| self.writing_mode.in_mirrored_parent(rect)).collect()
    }

    fn show_caret_part(&mut self, ui: &mut Ui, me: WidgetId, is_focused: bool, window: Rect) {
        self.indicators.has_caret = false;
        if let Some(mut view) = ui.view(me).filter(|_| is_focused) {
            let (rect, top) = self.text_layout.caret_rect(&mut view, self.selection.head);
            let scale = ui.scale();
            self.caret_rect = self.to_widget(scale, rect, top);
            let rect = rect.offset(Vec2::new(0.0, (top - self.placement.base) as f32));
            let is_in_view = !Rect { size: Vec2::new(1.0, rect.size.y), ..rect }
                .inset(maodian_core::Sides::new(-1.0, 0.0, 0.0, 0.0))
                .intersection(window)
                .is_empty();
            self.indicators.has_caret = is_in_view && self.mode.is_editable && self.selection.is_empty();
            self.indicators.caret =
                self.indicators.caret.or_else(|| new_part(ui, self.scroller.content(), "Panel", "caret"));
            if let Some(caret) = self.indicators.caret.filter(|_| is_in_view) {
                ui.put(caret, props::Z, 1.0);
                ui.put(caret, props::POS, [rect.origin.x / scale, rect.origin.y / scale]);
                ui.put(caret, props::HEIGHT, Length::units(rect.size.y / scale));
            }
            self.caret_rect.size.x = scale.round().max(1.0);
        }
        self.indicators.blink(ui, me);
    }

    fn show_placeholder(&mut self, ui: &mut Ui, me: WidgetId) {
        let text = ui.shown_text(me, PLACEHOLDER);
        let is_shown = self.text_layout.len() == 0 && !text.is_empty();
        if is_shown && self.indicators.placeholder.is_none() {
            self.indicators.placeholder = new_part(ui, self.scroller.content(), "Label", "placeholder");
        }
        let Some(label) = self.indicators.placeholder else { return };
        ui.put(label, props::VISIBLE, is_shown);
        if is_shown {
            let scale = ui.scale();
            let flow = self.text_layout.settings.flow;
            ui.put(label, "text", text);
            ui.put(label, "text-align", ui.get(me, TEXT_ALIGN));
            ui.put(label, props::WRAP, ui.get(me, MULTILINE));
            ui.put(label, props::WIDTH, Length::units(flow.width.unwrap_or(0.0) / scale));
            ui.put(label, props::POS, [0.0, (self.text_layout.top() - self.placement.base) as f32 / scale]);
        }
    }
}

type Cover = fn(&Paragraph, Range<usize>) -> Vec<Rect>;
