//! The events that follow a pointer's movement: `move` and `pan`.

use maodian_value::{Value, Vec2, WidgetId};

use crate::{Event, Pointer, Ui};

/// A press that a widget with a `pan` handler has taken.
#[derive(Clone, Copy)]
pub(super) struct Pan {
    pub widget: WidgetId,
    /// The pointer as of the last event, in device pixels.
    last: Vec2,
}

impl Ui {
    /// Emits `move` from a widget, if a handler would hear it. `shift` is in device pixels.
    pub(super) fn emit_move(&mut self, widget: WidgetId, shift: Vec2) {
        let Some(ix) = self.tree.index(widget) else { return };
        let is_heard = self.tree.lineage(ix).any(|ix| self.has_handler(self.tree.id(ix), "move"));
        if is_heard && let Some(widget) = self.nearest_enabled(widget) {
            self.queue_event(with_shift(Event::new("move", widget), shift / self.scale()));
        }
    }

    /// Gives a widget with a `pan` handler a press that has left its dead zone, unless something else has taken it.
    /// Returns whether it did.
    pub(super) fn begin_pan(&mut self, pointer: Pointer, widget: WidgetId) -> bool {
        let Some(at) = self.input.presses.iter().position(|press| press.pointer == pointer) else { return false };
        let press = &self.input.presses[at];
        if !press.is_drag || press.capture.is_some() || !self.has_handler(widget, "pan") {
            return false;
        }
        let start = press.start;
        // A second finger would move the same thing twice as far.
        let is_taken = self.input.presses.iter().any(|other| other.pan.is_some_and(|pan| pan.widget == widget));
        self.capture(pointer, if is_taken { self.root() } else { widget });
        if let Some(press) = self.input.presses.get_mut(at).filter(|_| !is_taken) {
            press.pan = Some(Pan { widget, last: start });
            self.queue_pan(at, pan_event(widget, "start", Vec2::ZERO), start);
        }
        true
    }

    pub(super) fn follow_pan(&mut self, pointer: Pointer) {
        let Some(at) = self.input.presses.iter().position(|press| press.pointer == pointer) else { return };
        let position = self.input.presses[at].position;
        let Some(pan) = self.input.presses[at].pan.as_mut().filter(|pan| pan.last != position) else { return };
        let shift = position - std::mem::replace(&mut pan.last, position);
        let widget = pan.widget;
        self.queue_pan(at, pan_event(widget, "move", shift / self.scale()), position);
    }

    /// Ends the pan of the press at `at`, if it has one. This runs no handler.
    pub(super) fn end_pan(&mut self, at: usize, is_cancelled: bool) {
        let Some(pan) = self.input.presses[at].pan.take() else { return };
        let press = &self.input.presses[at];
        let velocity = if is_cancelled { Vec2::ZERO } else { press.trail.velocity(self.time()) / self.scale() };
        let event = pan_event(pan.widget, "end", Vec2::ZERO)
            .with("cancelled", is_cancelled)
            .with("velocity_x", Value::from_f32(velocity.x))
            .with("velocity_y", Value::from_f32(velocity.y));
        self.queue_pan(at, event, pan.last);
    }

    /// The latest input may have come from another pointer or button than the pan's.
    fn queue_pan(&mut self, at: usize, mut event: Event, position: Vec2) {
        event.modifiers = self.input.modifiers;
        event.pointer = self.input.presses[at].pointer;
        event.button = self.input.presses[at].button;
        event.position = position / self.scale();
        self.events.queue.push_back(event);
    }
}

fn pan_event(widget: WidgetId, phase: &'static str, shift: Vec2) -> Event {
    with_shift(Event::new("pan", widget).with("phase", phase), shift)
}

pub(super) fn with_shift(event: Event, shift: Vec2) -> Event {
    event.with("dx", Value::from_f32(shift.x)).with("dy", Value::from_f32(shift.y))
}
