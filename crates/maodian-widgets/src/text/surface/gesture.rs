//! Selecting with the mouse and with fingers.

use std::ops::Range;

use maodian_core::text::Caret;
use maodian_core::{Input, Modifiers, MouseButton, Pointer, PointerInput, Rect, Ui, Vec2, WidgetId};

use super::Surface;
use super::overlay::Handle;
use crate::text::selection::Selection;

/// How often a drag that has left the view scrolls it further.
const SCROLL_PERIOD: f64 = 0.05;

/// What a drag selects by.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Grapheme,
    Word,
    Paragraph,
}

pub(super) struct Gesture {
    pointer: Pointer,
    unit: Unit,
    /// The range where the drag began, which stays selected; `None` while the caret itself is dragged.
    origin: Option<Range<usize>>,
    /// The offset from the pointer to the position in the text, since a handle hangs below the line.
    grip: Vec2,
    /// The pointer's position on the screen.
    position: Vec2,
}

impl Gesture {
    pub(super) fn shift(&mut self, shifted: impl Fn(usize) -> usize) {
        self.origin = self.origin.take().map(|origin| shifted(origin.start)..shifted(origin.end));
    }
}

impl Surface {
    /// Handles pointer and scrolling input. It may change the [`selection`](Self::selection).
    pub(in crate::text) fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let is_used = match input {
            Input::Down(pointer) => self.pressed(ui, me, pointer),
            Input::Move(pointer) => self.dragged(ui, me, pointer),
            Input::Up(pointer) => self.released(ui, me, pointer),
            Input::LongPress(pointer) => self.long_pressed(ui, me, pointer),
            Input::Cancel(pointer) => {
                self.gesture.take_if(|gesture| gesture.pointer == *pointer);
                false
            }
            // The handles are popups too, so a press in the menu arrives as `Outside` them. Ignore it.
            Input::Outside(pointer)
                if self.overlay.menu.as_ref().is_some_and(|menu| menu.holds(ui, pointer.source)) =>
            {
                false
            }
            Input::Outside(pointer) => {
                self.overlay.close_menu(ui);
                if !ui.is_within(pointer.source, me) {
                    self.overlay.hide(ui, me);
                }
                false
            }
            Input::Back => self.overlay.close_menu(ui),
            // A single line scrolls only by its caret or a finger, so the wheel and keys go to an enclosing view.
            Input::Wheel(..) | Input::Key(..) | Input::Pad(_) if self.mode.is_one_line => return false,
            _ => false,
        };
        let is_used = is_used || self.scroller.input(ui, me, input);
        if self.offset() != self.placement.offset && self.gesture.is_none() {
            self.overlay.close_menu(ui);
        }
        self.follow_scroller(ui, me);
        is_used
    }

    fn unit_at(&mut self, ui: &mut Ui, me: WidgetId, local: Vec2, unit: Unit) -> Range<usize> {
        let caret = self.hit(ui, me, local);
        let (x, y) = self.to_text_layout(ui, local);
        let Some(mut view) = ui.view(me).filter(|_| !self.text_layout.blocks.is_empty()) else { return 0..0 };
        match unit {
            Unit::Grapheme => caret.offset..caret.offset,
            // Selecting a word of a password would reveal where its spaces are.
            Unit::Word if !self.mode.is_secret => {
                let offset = self.text_layout.under(&mut view, x, y).unwrap_or(caret.offset);
                self.link_at(offset)
                    .map(|(range, _)| range)
                    .unwrap_or_else(|| self.text_layout.word_at(&mut view, offset))
            }
            _ => self.text_layout.paragraph_range(self.text_layout.index_of(caret.offset)),
        }
    }

    fn begin(
        &mut self,
        ui: &mut Ui,
        me: WidgetId,
        pointer: &PointerInput,
        unit: Unit,
        origin: Option<Range<usize>>,
        grip: Vec2,
    ) {
        self.gesture = Some(Gesture { pointer: pointer.pointer, unit, origin, grip, position: pointer.position });
        self.column = None;
        self.drag_to(ui, me, pointer.local);
    }

    fn pressed(&mut self, ui: &mut Ui, me: WidgetId, pointer: &PointerInput) -> bool {
        if let Some(handle) = self.overlay.handle_of(pointer.source) {
            let range = self.selection.range();
            let (held, fixed) = match handle {
                Handle::Start => (Caret::new(range.start), Some(range.end..range.end)),
                Handle::End => (Caret::upstream(range.end), Some(range.start..range.start)),
                Handle::Caret => (self.selection.head, None),
            };
            let grip = self.rect_of(ui, me, held).center() / ui.scale() - pointer.local;
            ui.capture(pointer.pointer, me);
            self.begin(ui, me, pointer, Unit::Grapheme, fixed, grip);
            return true;
        }
        if pointer.source != me || !self.mode.is_selectable || pointer.pointer != Pointer::Mouse {
            return false;
        }
        self.overlay.hide(ui, me);
        if pointer.button == MouseButton::Secondary {
            let caret = self.hit(ui, me, pointer.local);
            if !(self.selection.range().start..=self.selection.range().end).contains(&caret.offset) {
                self.selection = Selection::at(caret);
                self.show_caret(ui, me);
            }
        } else if pointer.button == MouseButton::Primary {
            let unit = [Unit::Grapheme, Unit::Word, Unit::Paragraph][pointer.clicks.clamp(1, 3) as usize - 1];
            let origin = if pointer.modifiers.contains(Modifiers::SHIFT) {
                self.selection.anchor..self.selection.anchor
            } else {
                self.unit_at(ui, me, pointer.local, unit)
            };
            self.begin(ui, me, pointer, unit, Some(origin), Vec2::ZERO);
        }
        self.gesture.is_some()
    }

    fn dragged(&mut self, ui: &mut Ui, me: WidgetId, pointer: &PointerInput) -> bool {
        let Some(gesture) =
            self.gesture.as_mut().filter(|gesture| gesture.pointer == pointer.pointer && pointer.is_down)
        else {
            if !pointer.is_down {
                let link = if pointer.source == me { self.link_under(ui, me, pointer.local) } else { None };
                self.set_active_link(ui, me, link.map(|(range, _)| range));
            }
            return false;
        };
        gesture.position = pointer.position;
        if pointer.is_drag {
            ui.cancel_click(pointer.pointer);
        }
        self.drag_to(ui, me, pointer.local);
        true
    }

    fn drag_to(&mut self, ui: &mut Ui, me: WidgetId, local: Vec2) {
        let Some(Gesture { unit, origin, grip, .. }) = &self.gesture else { return };
        let unit = *unit;
        let origin = origin.clone();
        let local = local + *grip;
        let caret = self.hit(ui, me, local);
        let reached = self.unit_at(ui, me, local, unit);
        self.selection = match origin {
            None => Selection::at(caret),
            Some(origin) if unit == Unit::Grapheme => Selection { anchor: origin.start, head: caret },
            Some(origin) if reached.start < origin.start => Selection::of(origin.end..reached.start),
            Some(origin) => Selection::of(origin.start..reached.end.max(origin.end)),
        };
        self.indicators.restart_blinking(ui);
        ui.request_laid_out(me);
        // Read-only text scrolls only once the pointer leaves the view, or a link could move from under the press.
        let is_outside = !Rect::of_size(self.view_size() / ui.scale()).contains(local);
        if is_outside || self.mode.is_field {
            self.show_offset(ui, me, caret);
        }
        if is_outside {
            ui.request_tick(me, SCROLL_PERIOD);
        }
    }

    pub(super) fn continue_drag(&mut self, ui: &mut Ui, me: WidgetId) {
        if let Some(position) = self.gesture.as_ref().map(|gesture| gesture.position) {
            let local = ui.to_local(me, position);
            self.drag_to(ui, me, local);
        }
    }

    fn released(&mut self, ui: &mut Ui, me: WidgetId, pointer: &PointerInput) -> bool {
        let is_finger = pointer.pointer != Pointer::Mouse;
        if let Some(gesture) = self.gesture.take_if(|gesture| gesture.pointer == pointer.pointer) {
            // A tap on the caret's handle asks for the menu; dragging it doesn't.
            if is_finger && (gesture.origin.is_some() || !pointer.is_drag) {
                self.open_touch_menu(ui, me);
            }
            return true;
        }
        if is_finger && !pointer.is_drag && pointer.source == me && self.mode.is_selectable {
            let caret = self.hit(ui, me, pointer.local);
            self.selection = Selection::at(caret);
            self.column = None;
            self.overlay.has_handles = self.mode.is_editable && self.text_layout.len() > 0;
            self.indicators.restart_blinking(ui);
            ui.request_laid_out(me);
            if pointer.clicks > 1 {
                self.selection = Selection::of(self.unit_at(ui, me, pointer.local, Unit::Word));
                self.open_touch_menu(ui, me);
            }
        }
        false
    }

    fn long_pressed(&mut self, ui: &mut Ui, me: WidgetId, pointer: &PointerInput) -> bool {
        if pointer.source != me || !self.mode.is_selectable || self.gesture.is_some() {
            return self.gesture.is_some();
        }
        ui.capture(pointer.pointer, me);
        self.overlay.has_handles = true;
        let word = self.unit_at(ui, me, pointer.local, Unit::Word);
        self.begin(ui, me, pointer, Unit::Word, Some(word), Vec2::ZERO);
        true
    }
}
