//! Dragging the content, and passing the unused part of a drag or fling to enclosing views.

use maodian_core::{Axis, MouseButton, Pointer, PointerInput, Ui, Value, Vec2, WidgetId};

use super::axis_state::Motion;
use super::snap::snap_place;
use super::{
    BOUNCE, INERTIA, MAXIMA, OFFSETS, PAGING, PULL_TO_REFRESH, SCROLL_AXES, SCROLL_DRAG, ScrollDrag, Scroller,
};

/// In units a second. A tap on content that moves faster than this only stops it.
const FAST: f64 = 400.0;
const FASTEST: f64 = 8000.0;
/// A slower release turns to the nearest page, and a faster one to the next.
const PAGE_TURN_SPEED: f64 = 250.0;

pub(super) struct Drag {
    pointer: Pointer,
    /// The pointer's last position on the screen.
    last: Vec2,
    axes: [bool; 2],
    /// By axis, the enclosing view that received the most recent movement.
    outer_receiver: [Option<WidgetId>; 2],
}

impl Scroller {
    /// Stops a fling. The press is left unused, so that every enclosing view receives it too.
    pub(super) fn pressed(&mut self, ui: &mut Ui, me: WidgetId, pointer: &PointerInput) {
        if self.drag.is_some() || !self.is_moving() {
            return;
        }
        self.is_held = true;
        let is_fast = self
            .axis_states
            .iter()
            .any(|axis_state| axis_state.motion == Motion::Fling && axis_state.speed.abs() > FAST);
        for axis_state in self.axis_states.iter_mut().filter(|axis_state| axis_state.motion == Motion::Fling) {
            axis_state.stop();
        }
        if is_fast {
            ui.capture(pointer.pointer, me);
        }
    }

    pub(super) fn dragged(&mut self, ui: &mut Ui, me: WidgetId, pointer: &PointerInput) -> bool {
        if self.drag.is_none() && !self.begin_drag(ui, me, pointer) {
            return false;
        }
        // A second finger on the content must not drag the views around it either.
        let Some(mut drag) = self.drag.take_if(|drag| drag.pointer == pointer.pointer) else { return pointer.is_down };
        let delta = self.offset_change(ui, me, pointer.position - std::mem::replace(&mut drag.last, pointer.position));
        for axis in Axis::BOTH.into_iter().filter(|axis| drag.axes[*axis as usize] && delta[*axis as usize] != 0.0) {
            let at = axis as usize;
            let axis_state = &mut self.axis_states[axis as usize];
            // A script may have started an animation while the finger rested.
            axis_state.stop();
            let mut rest = axis_state.slide(delta[at]);
            drag.outer_receiver[at] = None;
            while let Some(outer) = outer_view(ui, me, axis, rest).filter(|_| axis_state.overshoot() == 0.0) {
                let before = number(ui, outer, OFFSETS[at]);
                let step = (before + rest).min(number(ui, outer, MAXIMA[at])).max(0.0) - before;
                call_on_axis(ui, outer, "scroll_by", axis, step);
                rest -= step;
                drag.outer_receiver[at] = Some(outer);
                if number(ui, outer, OFFSETS[at]) == before {
                    break;
                }
            }
            let is_pull = axis == Axis::Y && rest < 0.0 && ui.get(me, PULL_TO_REFRESH);
            if rest != 0.0 && drag.outer_receiver[at].is_none() && (is_pull || ui.get(me, BOUNCE)) {
                axis_state.stretch(rest);
            }
        }
        self.drag = Some(drag);
        self.moved(ui, me);
        true
    }

    fn begin_drag(&mut self, ui: &mut Ui, me: WidgetId, pointer: &PointerInput) -> bool {
        if !pointer.is_drag || pointer.button != MouseButton::Primary {
            return false;
        }
        let mode = ui.get(me, SCROLL_DRAG);
        if mode == ScrollDrag::Never || mode == ScrollDrag::Touch && pointer.pointer == Pointer::Mouse {
            return false;
        }
        let axes = Axis::BOTH.map(|axis| {
            let has_room =
                self.axis_states[axis as usize].max() > 0.0 || axis == Axis::Y && ui.get(me, PULL_TO_REFRESH);
            has_room && ui.get(me, SCROLL_AXES).has(axis)
        });
        let travel = self.offset_change(ui, me, pointer.travel);
        if !axes[usize::from(travel[1].abs() >= travel[0].abs())] {
            return false;
        }
        ui.capture(pointer.pointer, me);
        for axis_state in &mut self.axis_states {
            axis_state.stop();
        }
        self.drag = Some(Drag {
            pointer: pointer.pointer,
            last: pointer.position - pointer.travel,
            axes,
            outer_receiver: [None; 2],
        });
        true
    }

    /// `velocity` is the pointer's, on the screen. Returns whether the pointer was dragging.
    pub(super) fn let_go(&mut self, ui: &mut Ui, me: WidgetId, pointer: Pointer, velocity: Vec2) -> bool {
        self.is_held = false;
        let Some(drag) = self.drag.take_if(|drag| drag.pointer == pointer) else { return false };
        let mut speeds = self.offset_change(ui, me, velocity);
        for axis in Axis::BOTH {
            let at = axis as usize;
            if let Some(outer_receiver) = drag.outer_receiver[at] {
                let speed = if takes_speed(ui, outer_receiver) { speeds[at] } else { 0.0 };
                call_on_axis(ui, outer_receiver, "fling", axis, speed);
            }
            if drag.outer_receiver[at].is_some() || !drag.axes[at] || !takes_speed(ui, me) {
                speeds[at] = 0.0;
            }
        }
        self.refresh_if_pulled(ui, me);
        self.release(ui, me, speeds);
        true
    }

    pub(super) fn release(&mut self, ui: &mut Ui, me: WidgetId, speeds: [f64; 2]) {
        let is_paging = ui.get(me, PAGING);
        for (axis, speed) in Axis::BOTH.into_iter().zip(speeds) {
            let axis_state = &mut self.axis_states[axis as usize];
            if speed == 0.0 && matches!(axis_state.motion, Motion::Spring(_)) {
                continue;
            }
            axis_state.release(speed.clamp(-FASTEST, FASTEST));
            let is_inside = axis_state.loops || axis_state.offset > 0.0 && axis_state.offset < axis_state.max();
            if is_paging && axis_state.view > 0.0 && is_inside {
                let [before, after] = axis_state.pages_around(axis_state.offset);
                let goes_on =
                    if speed.abs() > PAGE_TURN_SPEED { speed > 0.0 } else { axis_state.offset * 2.0 > before + after };
                axis_state.speed = 0.0;
                axis_state.go(if goes_on { after } else { before }, true);
            } else if snap_place(ui, me).is_some() && axis_state.overshoot() == 0.0 {
                self.aim_at_item(ui, me, axis);
            }
        }
        self.keep_moving(ui, me);
    }

    fn aim_at_item(&mut self, ui: &mut Ui, me: WidgetId, axis: Axis) {
        let axis_state = self.axis_states[axis as usize];
        let end = axis_state.fling_end();
        // A fling that reaches an end of the content bounces there, or goes on in the view around.
        if axis_state.clamp(end) != end {
            return;
        }
        let target = if axis_state.speed.abs() > PAGE_TURN_SPEED {
            self.stop_after_step(ui, me, axis, axis_state.offset, end - axis_state.offset)
        } else {
            self.snapped(ui, me, axis, end, 0.0)
        };
        self.axis_states[axis as usize].aim(target);
    }

    pub(super) fn fling_reached_end(&mut self, ui: &mut Ui, me: WidgetId, axis: Axis) {
        let axis_state = &mut self.axis_states[axis as usize];
        match outer_view(ui, me, axis, axis_state.speed) {
            None if ui.get(me, BOUNCE) => return axis_state.bounce(),
            None => {}
            Some(outer) if takes_speed(ui, outer) => call_on_axis(ui, outer, "fling", axis, axis_state.speed),
            Some(_) => {}
        }
        axis_state.stop();
    }

    /// What a pointer's movement on the screen adds to the offsets, through any rotation, scale or mirroring.
    fn offset_change(&self, ui: &mut Ui, me: WidgetId, movement: Vec2) -> [f64; 2] {
        let local = ui.to_local(me, Vec2::ZERO) - ui.to_local(me, movement);
        let x = if self.runs_leftwards(ui, me) { -local.x } else { local.x };
        [x, local.y].map(|part| if part.is_finite() { part.into() } else { 0.0 })
    }
}

/// Whether the speed of a release counts for a view. It decides which page comes, even without inertia.
fn takes_speed(ui: &Ui, view: WidgetId) -> bool {
    ui.get(view, INERTIA) || ui.get(view, PAGING)
}

fn number(ui: &mut Ui, view: WidgetId, property: maodian_core::Property<f64>) -> f64 {
    ui.value(view, property).ok().and_then(|value| value.as_number()).unwrap_or_default()
}

/// The nearest view around `me` that can scroll further in the direction of `delta`.
pub(super) fn outer_view(ui: &mut Ui, me: WidgetId, axis: Axis, delta: f64) -> Option<WidgetId> {
    let mut view = (delta.abs() > 1e-6).then_some(me)?;
    loop {
        if ui.get(view, maodian_core::props::POPUP) {
            return None;
        }
        view = ui.parent(view)?;
        if ui.has_property(view, MAXIMA[0].name()) && ui.get(view, SCROLL_AXES).has(axis) {
            let offset = number(ui, view, OFFSETS[axis as usize]);
            let max = number(ui, view, MAXIMA[axis as usize]);
            let has_room = if delta < 0.0 { offset > 0.0 } else { offset < max };
            if has_room {
                return Some(view);
            }
        }
    }
}

fn call_on_axis(ui: &mut Ui, view: WidgetId, method: &str, axis: Axis, amount: f64) {
    let result = ui.call(view, method, &Axis::BOTH.map(|at| if at == axis { amount.into() } else { Value::Nil }));
    ui.report_failure(result);
}
