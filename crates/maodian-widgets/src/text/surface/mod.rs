//! Shows paragraphs in a scrolling view, with a selection and a caret. Its offsets are bytes of the text as shown.

mod arrange;
mod effects;
mod gesture;
mod indicators;
mod links;
mod menu;
mod motion;
mod overlay;
mod paragraph;
mod pieces;
mod pool;
mod slots;
mod text_layout;

use std::ops::Range;

use maodian_core::text::{Caret, Motion};
use maodian_core::{Axis, PropertyKey, Rect, Result, Ui, Value, Vec2, WidgetId, WidgetType, props};

pub(super) use self::effects::effects_type;
use self::gesture::Gesture;
use self::indicators::Indicators;
pub(super) use self::motion::Move;
use self::overlay::Overlay;
pub(super) use self::paragraph::paragraph_type;
use self::pieces::Splitting;
use self::slots::Slots;
use self::text_layout::TextLayout;
use super::properties::{LINK_COLOR, LINK_HOVER_COLOR, OUTLINE, RICH, SURFACE, TEXT_ALIGN, TEXT_FILL, TEXT_SHADOW};
use super::selection::Selection;
use super::styled::Styled;
use crate::scroll::{SCROLL_X, SCROLL_Y, Scroller};
use crate::writing_mode::{Turn, WritingMode};

/// What the owner lets the player do, and so what is shown.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Mode {
    /// The text doesn't wrap, is centred vertically and is cut at its padding.
    pub is_one_line: bool,
    /// A caret is shown while the widget has the focus.
    pub is_field: bool,
    pub is_selectable: bool,
    pub is_editable: bool,
    pub is_secret: bool,
    pub is_rich: bool,
}

/// Where the text was last put, in device pixels and on the text's axes.
#[derive(Clone, Copy, Default)]
struct Placement {
    /// From the content's corner to the first paragraph's.
    inset: Vec2,
    /// The text layout's top at that time, from which the scroller's offset is measured.
    top: f64,
    /// The height in the text layout that parts are placed from, which keeps their positions small.
    base: f64,
    view: Vec2,
    /// The scroller's offset that the parts were chosen for.
    offset: [f64; 2],
}

#[derive(Default)]
pub(super) struct Surface {
    pub scroller: Scroller,
    pub mode: Mode,
    writing_mode: WritingMode,
    pub selection: Selection,
    /// What the input method is composing. The selection is then its clause.
    pub composing: Option<Range<usize>>,
    /// The typewriter has shown the text up to here.
    pub revealed: Option<usize>,
    /// The caret as last placed, from the widget's corner in device pixels.
    pub caret_rect: Rect,
    text_layout: TextLayout,
    placement: Placement,
    slots: Slots,
    /// The part for outlines and shadows, once there have been any.
    effects: Option<WidgetId>,
    indicators: Indicators,
    overlay: Overlay,
    gesture: Option<Gesture>,
    /// The bytes of the link under the mouse or chosen by keys.
    active_link: Option<Range<usize>>,
    active_target: Option<maodian_core::Text>,
    /// The x position at which a series of vertical moves started.
    column: Option<f32>,
    /// A position to be scrolled into view by the next layout.
    wanted: Option<Caret>,
    /// The view stays at its end when the text grows.
    is_log: bool,
    has_new_text: bool,
    /// A script scrolled after the text changed, so the view must not jump to its end.
    was_scrolled: bool,
    is_measured: bool,
}

impl Surface {
    pub(super) fn declare(ty: WidgetType) -> WidgetType {
        Scroller::declare(ty)
            .properties(SURFACE)
            .default(props::CLIP, "false")
            .hears_showing()
            .method("select", "`(from, to)`: selects between two places, each a count of the code points before it.")
            .method("select_all", "Selects all the text.")
            .method("copy", "Puts the selected text on the clipboard.")
            .repeated_part("paragraph", "A paragraph that is in view.")
            .part("effects", "The outlines and shadows of the paragraphs that are in view.")
            .repeated_part("selection", "A rectangle behind selected text.")
            .part("handle-start", "The touch handle that drags the selection's start.")
            .part("handle-end", "The touch handle that drags the selection's end.")
            .part("menu", "The menu for the clipboard. It is in the state `touch` when a finger opened it.")
            .repeated_part("menu-item", "A `Button` in the menu.")
    }

    pub(super) fn declare_rich(ty: WidgetType) -> WidgetType {
        ty.properties(RICH)
            .method("append", "`(markup)`: adds a paragraph. A view that is at its end stays there.")
            .event("link-enter", "The mouse came over a link: `event.link`.")
            .event("link-leave", "The mouse left a link: `event.link`.")
    }

    pub(super) fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        self.scroller.created(ui, me)?;
        // Shaping has put right-to-left text in its place already.
        ui.set(self.scroller.viewport(), props::DIRECTION, "ltr")?;
        ui.set(self.scroller.viewport(), props::HIT, "none")
    }

    /// Vertical text scrolls sideways, from its right end.
    pub(super) fn set_writing_mode(&mut self, ui: &mut Ui, me: WidgetId, mode: WritingMode) {
        if std::mem::replace(&mut self.writing_mode, mode) != mode {
            self.scroller.starts_at_right = mode.is_vertical();
            ui.put(self.scroller.viewport(), props::DIRECTION, if mode.is_vertical() { "rtl" } else { "ltr" });
            _ = ui.set_state(me, "vertical", mode.is_vertical());
            self.scroll_to_start(ui, me);
            ui.request_laid_out(me);
        }
    }

    pub(super) fn is_vertical(&self) -> bool {
        self.writing_mode.is_vertical()
    }

    /// The scroller's offset, along the lines and across them.
    fn offset(&self) -> [f64; 2] {
        self.writing_mode.pair(self.scroller.offset())
    }

    /// The scroller's greatest offset, along the lines and across them.
    fn max_offset(&self) -> [f64; 2] {
        self.writing_mode.pair(self.scroller.max())
    }

    /// The view's width and height on the screen.
    fn view_size(&self) -> Vec2 {
        self.writing_mode.size(self.placement.view)
    }

    /// From the view on the text's axes to the widget.
    fn turn(&self) -> Turn {
        self.writing_mode.turn(self.placement.view.y)
    }

    /// For [`Widget::changed`](maodian_core::Widget::changed).
    pub(super) fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        self.was_scrolled |= property == self.writing_mode.pair([SCROLL_X, SCROLL_Y])[1] && self.has_new_text;
        self.scroller.changed(ui, me, property);
        let looks = [
            TEXT_ALIGN.key(),
            OUTLINE.key(),
            TEXT_SHADOW.key(),
            TEXT_FILL.key(),
            LINK_COLOR.key(),
            LINK_HOVER_COLOR.key(),
        ];
        if looks.contains(&property) {
            ui.request_laid_out(me);
        }
        self.follow_scroller(ui, me);
    }

    /// For the methods of scrolling.
    pub(super) fn call(&mut self, ui: &mut Ui, me: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        let result = self.scroller.call(ui, me, method, arguments);
        self.follow_scroller(ui, me);
        result
    }

    pub(super) fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        self.scroller.tick(ui, me);
        self.indicators.blink(ui, me);
        self.continue_drag(ui, me);
        self.follow_scroller(ui, me);
    }

    fn follow_scroller(&self, ui: &mut Ui, me: WidgetId) {
        if self.offset() != self.placement.offset {
            ui.request_laid_out(me);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.text_layout.len()
    }

    pub(super) fn slice(&self, range: Range<usize>) -> Styled {
        self.text_layout.slice(range)
    }

    /// The paragraph that holds an offset, and where it starts.
    pub(super) fn paragraph_at(&self, offset: usize) -> Option<(&str, usize)> {
        let index = self.text_layout.index_of(offset);
        Some((self.text_layout.blocks.get(index)?.text.text(), self.text_layout.range_of(index).start))
    }

    /// Replaces the text, reshaping only the paragraphs that differ. Returns how many leading paragraphs are unchanged,
    /// or `None` if nothing changed.
    pub(super) fn assign(&mut self, ui: &mut Ui, me: WidgetId, text: &Styled) -> Option<usize> {
        self.text_layout.splitting = match self.mode {
            Mode { is_field: false, .. } => Splitting::Never,
            Mode { is_rich: true, .. } => Splitting::IfWrapped,
            _ => Splitting::Always,
        };
        let kept = self.text_layout.assign(text)?;
        self.set_active_link(ui, me, None);
        self.is_log = false;
        self.text_changed(ui, me);
        Some(kept)
    }

    /// Adds a paragraph. If the text is empty, the paragraph replaces the empty one.
    pub(super) fn push(&mut self, ui: &mut Ui, me: WidgetId, text: Styled) {
        if !self.is_log && self.text_layout.len() == 0 {
            self.text_layout.blocks.clear();
        }
        self.text_layout.push(text);
        self.keep_at_end(ui, me);
    }

    pub(super) fn keep_at_end(&mut self, ui: &mut Ui, me: WidgetId) {
        self.is_log = true;
        self.text_changed(ui, me);
    }

    /// Drops the oldest paragraphs beyond `most`. Returns whether there were any.
    pub(super) fn trim(&mut self, ui: &mut Ui, me: WidgetId, most: usize) -> bool {
        let extra = self.text_layout.blocks.len().saturating_sub(most);
        if extra == 0 {
            return false;
        }
        let bytes: usize = (0..extra).map(|_| self.text_layout.pop()).sum();
        let shifted = |offset: usize| offset.saturating_sub(bytes);
        self.selection = self.selection.map(shifted);
        self.revealed = self.revealed.map(shifted);
        self.active_link = self.active_link.take().map(|link| shifted(link.start)..shifted(link.end));
        if let Some(gesture) = &mut self.gesture {
            gesture.shift(shifted);
        }
        self.text_changed(ui, me);
        true
    }

    fn text_changed(&mut self, ui: &mut Ui, me: WidgetId) {
        self.has_new_text = true;
        self.was_scrolled = false;
        if std::mem::take(&mut self.is_measured) {
            ui.request_measure(me);
        }
        ui.request_laid_out(me);
    }

    /// Scrolls to the caret in the next layout, and starts its blinking afresh.
    pub(super) fn show_caret(&mut self, ui: &mut Ui, me: WidgetId) {
        self.indicators.restart_blinking(ui);
        self.show_offset(ui, me, self.selection.head);
    }

    pub(super) fn show_offset(&mut self, ui: &mut Ui, me: WidgetId, caret: Caret) {
        self.wanted = Some(caret);
        ui.request_laid_out(me);
    }

    /// Keeps the typewriter's place in view, unless the player of a log has scrolled up.
    pub(super) fn follow_typewriter(&mut self, ui: &mut Ui, me: WidgetId, caret: Caret) {
        if !self.is_log {
            self.wanted = Some(caret);
        }
        ui.request_laid_out(me);
    }

    pub(super) fn scroll_to_start(&mut self, ui: &mut Ui, me: WidgetId) {
        self.wanted = None;
        for axis in Axis::BOTH {
            if self.scroller.offset()[axis as usize] != 0.0 {
                self.scroller.scroll_to(ui, me, axis, 0.0, false);
            }
        }
    }

    /// Ends any drag and hides the touch handles, after something other than a pointer changed the text or selection.
    pub(super) fn forget_gestures(&mut self, ui: &mut Ui, me: WidgetId) {
        self.column = None;
        self.gesture = None;
        self.overlay.hide(ui, me);
    }

    /// The caret's position after a move.
    pub(super) fn moved(&mut self, ui: &mut Ui, me: WidgetId, from: Caret, step: Move) -> Caret {
        let Some(mut view) = ui.view(me) else { return from };
        let column = self.column.unwrap_or_else(|| self.text_layout.caret_rect(&mut view, from).0.origin.x);
        let page = (self.placement.view.y - self.text_layout.line_height).max(self.text_layout.line_height);
        self.column = matches!(step, Move::Page { .. } | Move::Within(Motion::Up | Motion::Down)).then_some(column);
        self.text_layout.moved(&mut view, from, step, column, page)
    }

    /// Moves the caret for a key, or with `extends` the selection's end.
    pub(super) fn move_selection(&mut self, ui: &mut Ui, me: WidgetId, step: Move, extends: bool) {
        let selection = self.selection;
        let range = self.selection.range();
        let head = match step {
            Move::Within(motion @ (Motion::Left | Motion::Right)) if !extends && !selection.is_empty() => {
                let Some(mut view) = ui.view(me) else { return };
                let is_rtl = self.text_layout.locate(&mut view, selection.head).1.is_right_to_left();
                self.column = None;
                if (motion == Motion::Right) == is_rtl { Caret::new(range.start) } else { Caret::upstream(range.end) }
            }
            Move::Page { forwards } => {
                let head = self.moved(ui, me, selection.head, step);
                let page = f64::from((self.placement.view.y - self.text_layout.line_height) / ui.scale());
                let offset = self.offset()[1] + if forwards { page } else { -page };
                let across = self.writing_mode.axis(Axis::Y);
                self.scroller.scroll_to(ui, me, across, offset.min(self.max_offset()[1]), false);
                head
            }
            _ => self.moved(ui, me, selection.head, step),
        };
        self.selection = if extends { Selection { head, ..selection } } else { Selection::at(head) };
        self.overlay.hide(ui, me);
        self.show_caret(ui, me);
    }

    /// A point from the widget's corner, in logical units, as a point of the text layout.
    fn to_text_layout(&self, ui: &Ui, local: Vec2) -> (f32, f64) {
        self.view_to_text_layout(ui.scale(), self.turn().undo(local * ui.scale()))
    }

    /// A point of the view, on the text's axes and in device pixels, as a point of the text layout.
    fn view_to_text_layout(&self, scale: f32, point: Vec2) -> (f32, f64) {
        let Placement { inset, top, .. } = self.placement;
        let [x, y] = self.offset().map(|offset| (offset * f64::from(scale)).round());
        (point.x + x as f32 - inset.x, top + y + f64::from(point.y - inset.y))
    }

    /// A rectangle in a paragraph whose top is `top`, from the widget's corner in device pixels.
    fn to_widget(&self, scale: f32, rect: Rect, top: f64) -> Rect {
        let [x, y] = self.offset().map(|offset| (offset * f64::from(scale)).round());
        self.turn()
            .rect(rect.offset(self.placement.inset + Vec2::new(-x as f32, (top - self.placement.top - y) as f32)))
    }

    fn hit(&mut self, ui: &mut Ui, me: WidgetId, local: Vec2) -> Caret {
        let (x, y) = self.to_text_layout(ui, local);
        ui.view(me).map(|mut view| self.text_layout.hit(&mut view, x, y)).unwrap_or_default()
    }

    /// Where a caret is, from the widget's corner in device pixels.
    fn rect_of(&mut self, ui: &mut Ui, me: WidgetId, caret: Caret) -> Rect {
        let Some(mut view) = ui.view(me) else { return Rect::default() };
        let (rect, top) = self.text_layout.caret_rect(&mut view, caret);
        self.to_widget(view.scale(), rect, top)
    }
}
