//! A press, from pointer down to pointer up, and the widgets that receive it.

use maodian_value::{Vec2, WidgetId};

use super::Path;
use super::gesture::Trail;
use super::pan::Pan;
use crate::tree::NONE;
use crate::tree::States;
use crate::{Event, Input, MouseButton, Pointer, TimerId, Ui};

pub(super) struct Press {
    pub pointer: Pointer,
    pub button: MouseButton,
    /// In device pixels.
    pub start: Vec2,
    pub position: Vec2,
    pub trail: Trail,
    /// What was under it, even if that is disabled.
    pub pressed: Option<WidgetId>,
    /// The widget that got `press`, until it has got `release`.
    pub origin: Option<WidgetId>,
    /// The widgets in the `pressed` state, innermost first.
    pub path: Path,
    pub capture: Option<WidgetId>,
    pub pan: Option<Pan>,
    pub is_consumed: bool,
    pub may_click: bool,
    pub is_drag: bool,
    /// It has become a long press.
    pub is_held: bool,
    pub clicks: u32,
    pub long_press: Option<TimerId>,
}

impl Ui {
    /// Gives a widget the rest of a pointer's press, and cancels the click. The widgets that were pressed, other than
    /// it and its ancestors, get [`Input::Cancel`].
    pub fn capture(&mut self, pointer: Pointer, widget: WidgetId) {
        let kept = self.path_from(widget);
        let Some(at) = self.input.presses.iter().position(|press| press.pointer == pointer) else { return };
        if self.input.presses[at].capture.replace(widget) == Some(widget) {
            return;
        }
        self.end_pan(at, true);
        let press = &mut self.input.presses[at];
        press.may_click = false;
        press.is_consumed = true;
        let timer = press.long_press.take();
        let before = std::mem::replace(&mut press.path, kept.clone());
        let lost: Path = before.into_iter().filter(|widget| !kept.contains(widget)).collect();
        let (origin, owner) = (press.origin, |ui: &Self, part| Some(ui.tree.owner(ui.tree.index(part)?)));
        if let Some(origin) = origin.filter(|origin| owner(self, *origin) != owner(self, widget)) {
            for press in self.input.presses.iter_mut().filter(|press| press.pointer == pointer) {
                press.origin = None;
            }
            self.queue_event(Event::new("release", origin).with("cancelled", true));
        }
        if let Some(timer) = timer {
            self.cancel_timer(timer);
        }
        self.refresh_pressed(&lost);
        self.refresh_pressed(&kept);
        for widget in &lost {
            self.offer_to(*widget, &Input::Cancel(pointer));
        }
    }

    /// Keeps a pointer's press from becoming a click or a long press.
    pub fn cancel_click(&mut self, pointer: Pointer) {
        for press in self.input.presses.iter_mut().filter(|press| press.pointer == pointer) {
            press.may_click = false;
        }
    }

    /// Cancels the clicks on a row and its ancestors before the row is reused, so that they don't go to the wrong item.
    #[inline]
    pub(crate) fn cancel_clicks_around(&mut self, row: WidgetId) {
        let holder =
            self.tree.index(row).map(|ix| self.tree[ix].parent).filter(|ix| *ix != NONE).map(|ix| self.tree.id(ix));
        let is_on_row = |press: &&mut Press| press.path.contains(&row) || press.path.first() == holder.as_ref();
        for press in self.input.presses.iter_mut().filter(is_on_row) {
            press.may_click = false;
        }
        if let Some(drag) = &mut self.input.drag {
            drag.forget_source_in(row);
        }
    }

    pub(super) fn press_of(&self, pointer: Pointer) -> Option<&Press> {
        self.input.presses.iter().find(|press| press.pointer == pointer)
    }

    pub(super) fn press_index(&self, pointer: Pointer, button: MouseButton) -> Option<usize> {
        self.input.presses.iter().position(|press| press.pointer == pointer && press.button == button)
    }

    /// Where a press's input starts: at the innermost of its widgets that is left.
    pub(super) fn receiver(&self, press: &Press) -> Option<WidgetId> {
        press.path.iter().copied().find(|widget| self.is_alive(*widget))
    }

    pub(super) fn end_press(&mut self, at: usize, is_cancelled: bool) -> Press {
        self.end_pan(at, is_cancelled);
        let press = self.input.presses.remove(at);
        self.follow_pinch(press.pointer, true);
        if press.button == MouseButton::Primary
            && self.input.drag.as_ref().is_some_and(|drag| drag.pointer == press.pointer)
        {
            self.end_drag(true);
        }
        if let Some(timer) = press.long_press {
            self.cancel_timer(timer);
        }
        self.refresh_pressed(&press.path);
        for widget in press.path.iter().filter(|_| is_cancelled) {
            self.offer_to(*widget, &Input::Cancel(press.pointer));
        }
        if let Some(widget) = press.origin {
            self.queue_event(Event::new("release", widget).with("cancelled", is_cancelled));
        }
        press
    }

    pub(super) fn refresh_pressed(&mut self, widgets: &[WidgetId]) {
        for widget in widgets {
            let holds = |press: &Press| press.button == MouseButton::Primary && press.path.contains(widget);
            if let Some(ix) = self.tree.index(*widget) {
                self.set_states(ix, States::PRESSED, self.input.presses.iter().any(holds));
            }
        }
    }
}
