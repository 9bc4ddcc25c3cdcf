//! The wheel, keys and the gamepad.

use maodian_core::{Axis, Input, Key, Modifiers, PadAction, Rect, Ui, Vec2, Wheel, WidgetId};

use super::axis_state::Motion;
use super::touch::outer_view;
use super::{PAGING, SCROLL_AXES, SMOOTH_SCROLL, Scroller, WHEEL_STEP};
use crate::controls::is_mirrored;

/// How far an arrow key scrolls.
pub(super) const LINE: f64 = 40.0;
/// The share of the view that a page key scrolls. The overlap helps the reader keep their place.
pub(super) const PAGE_SHARE: f64 = 0.9;
/// The margin around a widget that is scrolled into view, so that its focus ring shows too.
const REVEAL_MARGIN: f64 = 4.0;
/// Something that is dragged this near an edge scrolls the view, by up to this many units a second.
const AUTO_SCROLL_MARGIN: f64 = 40.0;
const AUTO_SCROLL_SPEED: f64 = 700.0;
/// A fully tilted stick scrolls this many units a second.
const STICK_SPEED: f64 = 900.0;

impl Scroller {
    /// For [`Widget::input`](maodian_core::Widget::input). Returns false for input that it can't use, which then goes
    /// to the enclosing views.
    pub(crate) fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        match input {
            Input::Down(pointer) => self.pressed(ui, me, pointer),
            Input::Move(pointer) => return self.dragged(ui, me, pointer),
            Input::Up(pointer) => return self.let_go(ui, me, pointer.pointer, pointer.velocity),
            Input::Cancel(pointer) => _ = self.let_go(ui, me, *pointer, Vec2::ZERO),
            Input::Wheel(wheel, pointer) => return self.wheel(ui, me, *wheel, pointer.modifiers),
            Input::Key(key, modifiers) => return self.key(ui, me, *key, *modifiers),
            Input::Pad(action) => return ui.focused() == Some(me) && self.step_towards(ui, me, *action),
            Input::Stick(tilt) => return self.follow_stick(ui, me, *tilt),
            Input::Seek(action) => return self.step_towards(ui, me, *action),
            Input::DragOver(pointer) => return self.auto_scroll(ui, me, pointer.local),
            Input::Reveal(rect) => self.reveal_rect(ui, me, *rect),
            _ => {}
        }
        false
    }

    /// Scrolls for the player, if there is room. While paging, any step is a page.
    fn step(&mut self, ui: &mut Ui, me: WidgetId, axis: Axis, delta: f64, is_gradual: bool) -> bool {
        let axis_state = &self.axis_states[axis as usize];
        let from = axis_state.destination();
        let is_paging = ui.get(me, PAGING) && axis_state.view > 0.0;
        let turns_page = is_paging && delta.is_finite();
        let unclamped = if turns_page && delta > 0.0 {
            ((from / axis_state.view + 1e-6).floor() + 1.0) * axis_state.view
        } else if turns_page && delta < 0.0 {
            ((from / axis_state.view - 1e-6).ceil() - 1.0) * axis_state.view
        } else if is_gradual && delta != 0.0 {
            self.stop_after_step(ui, me, axis, from, delta)
        } else {
            from + delta
        };
        let to = axis_state.clamp(unclamped);
        let can_move = to != from && ui.get(me, SCROLL_AXES).has(axis);
        if can_move {
            let is_smooth = ui.get(me, SMOOTH_SCROLL) || super::snap_place(ui, me).is_some();
            self.scroll_to(ui, me, axis, to, is_paging || is_gradual && is_smooth);
        }
        can_move
    }

    fn step_towards(&mut self, ui: &mut Ui, me: WidgetId, action: PadAction) -> bool {
        let Some((axis, sign)) = direction_of(ui, me, action) else { return false };
        let is_reversed = axis == Axis::X && self.runs_leftwards(ui, me) != is_mirrored(ui, me);
        self.step(ui, me, axis, sign as f64 * if is_reversed { -LINE } else { LINE }, true)
    }

    fn follow_stick(&mut self, ui: &mut Ui, me: WidgetId, tilt: Vec2) -> bool {
        // A page is turned only once the one before has arrived.
        if ui.get(me, PAGING) && self.is_moving() {
            return true;
        }
        let distance = STICK_SPEED * ui.time_step().min(0.05);
        let tilt = [if self.runs_leftwards(ui, me) { -tilt.x } else { tilt.x }, tilt.y];
        let [x, y] = tilt.map(|tilt| f64::from(tilt) * distance);
        self.step(ui, me, Axis::X, x, false) | self.step(ui, me, Axis::Y, y, false)
    }

    fn wheel(&mut self, ui: &mut Ui, me: WidgetId, wheel: Wheel, modifiers: Modifiers) -> bool {
        let (turn, unit, is_notched) = match wheel {
            Wheel::Notches(turn) => (turn, ui.get(me, WHEEL_STEP), true),
            Wheel::Pixels(turn) => (turn, 1.0 / f64::from(ui.scale()), false),
            _ => return false,
        };
        // A touchpad sends a stream of small turns, which would leaf through every page.
        if !is_notched
            && ui.get(me, PAGING)
            && self.axis_states.iter().any(|axis_state| axis_state.motion != Motion::Rest)
        {
            return true;
        }
        let mut delta =
            [if self.runs_leftwards(ui, me) { -turn.x } else { turn.x }, turn.y].map(|turn| f64::from(turn) * unit);
        let is_flat = self.axis_states[1].max() == 0.0 && self.axis_states[0].can_move(delta[1]);
        let is_free = |ui: &mut Ui| [1.0, -1.0].into_iter().all(|way| outer_view(ui, me, Axis::Y, way).is_none());
        if delta[0] == 0.0 && (modifiers.contains(Modifiers::SHIFT) || is_flat && is_free(ui)) {
            delta.swap(0, 1);
        }
        self.step(ui, me, Axis::X, delta[0], is_notched) | self.step(ui, me, Axis::Y, delta[1], is_notched)
    }

    fn key(&mut self, ui: &mut Ui, me: WidgetId, key: Key, modifiers: Modifiers) -> bool {
        let axis = if self.axis_states[1].max() > 0.0 { Axis::Y } else { Axis::X };
        let page = self.axis_states[axis as usize].view * PAGE_SHARE;
        let delta = match key {
            _ if modifiers.intersects(Modifiers::ALT | Modifiers::META) => return false,
            Key::PageUp => -page,
            Key::PageDown => page,
            Key::Home => f64::NEG_INFINITY,
            Key::End => f64::INFINITY,
            // While a descendant has the focus, the arrow keys move the focus.
            _ if ui.focused() != Some(me) => return false,
            _ => return key.direction().is_some_and(|action| self.step_towards(ui, me, action)),
        };
        self.step(ui, me, axis, delta, true)
    }

    /// Scrolls while something is dragged near an edge, faster the nearer it is.
    fn auto_scroll(&mut self, ui: &mut Ui, me: WidgetId, mut at: Vec2) -> bool {
        at.y -= self.header_height();
        let mut has_moved = false;
        for axis in Axis::BOTH {
            let view = self.axis_states[axis as usize].view;
            let at = f64::from(at[axis]);
            let margin = AUTO_SCROLL_MARGIN.min(view / 4.0).max(1.0);
            let depth = ((at - (view - margin)).max(0.0) - (margin - at).max(0.0)) / margin;
            let depth = if axis == Axis::X && self.runs_leftwards(ui, me) { -depth } else { depth };
            let delta = depth.clamp(-1.0, 1.0) * AUTO_SCROLL_SPEED * ui.time_step().min(0.05);
            has_moved |= !ui.get(me, PAGING) && self.step(ui, me, axis, delta, false);
        }
        if has_moved {
            // Keep frames coming while the pointer rests.
            ui.request_tick(me, 0.0);
        }
        has_moved
    }

    fn reveal_rect(&mut self, ui: &mut Ui, me: WidgetId, mut rect: Rect) {
        rect.origin.y -= self.header_height();
        if self.runs_leftwards(ui, me) {
            rect.origin.x = ui.local_rect(me).unwrap_or_default().size.x - rect.end().x;
        }
        for axis in Axis::BOTH {
            let axis_state = self.axis_states[axis as usize];
            let start = axis_state.offset + f64::from(rect.origin[axis]);
            let size = f64::from(rect.size[axis]);
            let is_in_view = rect.origin[axis] > -0.01 && f64::from(rect.end()[axis]) < axis_state.view + 0.01;
            if is_in_view || axis_state.max() == 0.0 || !ui.get(me, SCROLL_AXES).has(axis) {
                continue;
            }
            if let Some(page) = self.page_showing(ui, me, axis, start + size / 2.0) {
                self.scroll_to(ui, me, axis, page, true);
            } else {
                let margin = REVEAL_MARGIN.min((axis_state.view - size) / 2.0).max(0.0);
                self.reveal(ui, me, axis, start - margin, start + size + margin);
            }
        }
    }
}

/// The axis of a direction, and whether it goes towards the content's end (1) or start (-1).
pub(crate) fn direction_of(ui: &mut Ui, widget: WidgetId, action: PadAction) -> Option<(Axis, isize)> {
    let right = if is_mirrored(ui, widget) { -1 } else { 1 };
    match action {
        PadAction::Up => Some((Axis::Y, -1)),
        PadAction::Down => Some((Axis::Y, 1)),
        PadAction::Left => Some((Axis::X, -right)),
        PadAction::Right => Some((Axis::X, right)),
        _ => None,
    }
}
