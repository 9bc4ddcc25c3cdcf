//! A pointer's speed, swipes and pinches.

use maodian_value::{Vec2, WidgetId};

use super::press::Press;
use crate::{Event, PadAction, Pointer, Ui};

/// The speed is averaged over this many seconds before the latest move.
const MEMORY_SECONDS: f64 = 0.1;
/// A pointer that has not moved for this long is at rest.
const REST_SECONDS: f64 = 0.07;
/// The least length of a swipe and its least speed a second, in units of the device's scale.
const SWIPE_DISTANCE: f32 = 32.0;
const SWIPE_SPEED: f32 = 300.0;

/// Where a pressed pointer has lately been, newest first. Moves within one frame share a time, and the last counts.
pub(super) struct Trail([(f64, Vec2); 8]);

impl Trail {
    pub(super) fn new(time: f64, position: Vec2) -> Self {
        Self([(time, position); 8])
    }

    pub(super) fn push(&mut self, time: f64, position: Vec2) {
        if self.0[0].0 != time {
            self.0.rotate_right(1);
        }
        self.0[0] = (time, position);
    }

    /// In device pixels a second.
    pub(super) fn velocity(&self, now: f64) -> Vec2 {
        let (time, position) = self.0[0];
        let recent = self.0[1..].iter().rev().find(|(then, _)| time - then <= MEMORY_SECONDS);
        let (then, before) = recent.copied().unwrap_or(self.0[1]);
        if now - time > REST_SECONDS || time <= then { Vec2::ZERO } else { (position - before) / (time - then) as f32 }
    }
}

pub(super) struct Pinch {
    fingers: [Pointer; 2],
    pub widget: WidgetId,
    /// The fingers at the start, and as of the last event.
    start: [Vec2; 2],
    last: [Vec2; 2],
}

impl Ui {
    /// A touchpad's pinch changed the zoom by `factor`. Returns whether a widget under the mouse has a `pinch` handler.
    pub fn pinch(&mut self, factor: f32) -> bool {
        let Some(point) = self.input.mouse.filter(|_| factor.is_finite() && factor > 0.0) else { return false };
        self.note_pointer_used(Pointer::Mouse);
        self.handle_input(|ui| {
            let path = ui.under(point).widget().map(|widget| ui.path_from(widget)).unwrap_or_default();
            let Some(widget) = path.into_iter().find(|widget| ui.has_handler(*widget, "pinch")) else { return false };
            let apart = |reach: f32| [point - Vec2::new(reach, 0.0), point + Vec2::new(reach, 0.0)];
            ui.emit_pinch(
                &Pinch { fingers: [Pointer::Mouse; 2], widget, start: apart(64.0), last: apart(64.0) },
                apart(64.0 * factor),
                "move",
            );
            true
        })
    }

    /// A quick stroke that no widget captured, other than to pan, is a swipe, if any listens for one. Returns whether it is.
    pub(super) fn detect_swipe(&mut self, press: &Press) -> bool {
        let travel = press.position - press.start;
        let velocity = press.trail.velocity(self.time());
        let (along, speed, directions) = if travel.x.abs() > travel.y.abs() {
            (travel.x, velocity.x, [PadAction::Left, PadAction::Right])
        } else {
            (travel.y, velocity.y, [PadAction::Up, PadAction::Down])
        };
        let is_stroke = along.abs() >= SWIPE_DISTANCE * self.device_scale()
            && speed * along.signum() >= SWIPE_SPEED * self.device_scale();
        let is_free = press.capture.is_none_or(|holder| self.has_handler(holder, "pan"));
        let is_heard = is_free && press.path.iter().any(|widget| self.has_handler(*widget, "swipe"));
        let swiped = self.receiver(press).filter(|_| is_stroke && is_heard);
        if let Some(widget) = swiped {
            let event = Event::new("swipe", widget).with("direction", directions[usize::from(along > 0.0)].name());
            self.queue_event(event.with("speed", speed.abs() / self.scale()));
        }
        swiped.is_some()
    }

    /// A second finger on a widget with a `pinch` handler starts a pinch, unless something inside holds the first.
    pub(super) fn begin_pinch(&mut self) {
        let [earlier @ .., second] = self.input.presses.as_slice() else { return };
        if second.pointer == Pointer::Mouse || self.input.pinch.is_some() || self.input.drag.is_some() {
            return;
        }
        let found = second.path.iter().filter(|widget| self.has_handler(**widget, "pinch")).find_map(|widget| {
            let is_free = |press: &Press| press.capture.is_none_or(|holder| self.is_within(*widget, holder));
            let is_on = |press: &&Press| {
                press.pointer != Pointer::Mouse && press.pressed.is_some_and(|on| self.is_within(on, *widget))
            };
            let first = earlier.iter().filter(is_on).find(|first| is_free(first) && is_free(second))?;
            let start = [first.position, second.position];
            Some(Pinch { fingers: [first.pointer, second.pointer], widget: *widget, start, last: start })
        });
        if let Some(pinch) = found {
            for finger in pinch.fingers {
                self.capture(finger, self.root());
            }
            self.emit_pinch(&pinch, pinch.start, "start");
            self.input.pinch = Some(pinch);
        }
    }

    /// Follows a finger that moved or, with `is_over`, is about to be lifted.
    pub(super) fn follow_pinch(&mut self, finger: Pointer, is_over: bool) {
        let Some(mut pinch) = self.input.pinch.take_if(|pinch| pinch.fingers.contains(&finger)) else { return };
        let now = [0, 1].map(|at| self.press_of(pinch.fingers[at]).map_or(pinch.last[at], |press| press.position));
        if is_over || now != pinch.last {
            self.emit_pinch(&pinch, now, if is_over { "end" } else { "move" });
        }
        pinch.last = now;
        self.input.pinch = (!is_over).then_some(pinch);
    }

    pub(super) fn end_pinch(&mut self) {
        if let Some(pinch) = self.input.pinch.take() {
            self.emit_pinch(&pinch, pinch.last, "end");
        }
    }

    fn emit_pinch(&mut self, pinch: &Pinch, now: [Vec2; 2], phase: &str) {
        let [start, last, span] = [pinch.start, pinch.last, now].map(|[first, second]| second - first);
        let middle = |[first, second]: [Vec2; 2]| (first + second) / (2.0 * self.scale());
        let centre = middle(now);
        let shift = middle(now) - middle(pinch.last);
        let ratio = |from: Vec2| span.length().max(1.0) / from.length().max(1.0);
        let angle = (start.x * span.y - start.y * span.x).atan2(start.dot(span)).to_degrees();
        let event = Event::new("pinch", pinch.widget).with("phase", phase).with("angle", angle);
        let event =
            event.with("scale", ratio(start)).with("factor", ratio(last)).with("dx", shift.x).with("dy", shift.y);
        self.queue_event(event);
        if let Some(event) = self.events.queue.back_mut() {
            event.position = centre;
        }
    }
}
