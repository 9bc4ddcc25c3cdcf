//! Presses, clicks and capture, for the mouse and each finger.

use maodian_value::{Value, Vec2, WidgetId};

use super::Path;
use super::gesture::Trail;
use super::pan::with_shift;
use super::press::Press;
use super::under::Under;
use crate::{Event, Function, HostInput, Input, MouseButton, Pointer, PointerInput, Ui, Wheel};

/// How far a press may wander and still be a click, in units of the device's scale.
const MOUSE_DEAD_ZONE: f32 = 4.0;
const FINGER_DEAD_ZONE: f32 = 10.0;
const DOUBLE_CLICK_SECONDS: f64 = 0.4;
const LONG_PRESS_SECONDS: f64 = 0.5;

pub(super) struct LastClick {
    time: f64,
    position: Vec2,
    button: MouseButton,
    widget: Option<WidgetId>,
    clicks: u32,
}

impl Ui {
    /// A pointer moved to `position`, in device pixels. Returns whether it is over the UI or pressing it.
    pub fn pointer_move(&mut self, pointer: Pointer, position: impl Into<Vec2>) -> bool {
        let position = position.into();
        if self.tool_takes(HostInput::Move(pointer, position)) {
            return true;
        }
        let mouse_before = self.input.mouse;
        let Some(position) = self.track(pointer, position) else { return false };
        if pointer == Pointer::Mouse {
            self.note_mouse_moved(position);
        }
        self.handle_input(|ui| ui.moved(pointer, position, mouse_before))
    }

    /// A button or finger went down at `position`, in device pixels. Returns whether the UI consumed it.
    pub fn pointer_down(&mut self, pointer: Pointer, position: impl Into<Vec2>, button: MouseButton) -> bool {
        let position = position.into();
        if self.tool_takes(HostInput::Down(pointer, position, button)) {
            return true;
        }
        let Some(position) = self.track(pointer, position) else { return false };
        self.note_pointer_used(pointer);
        // The previous press was never released, for example because that happened outside the window.
        if let Some(at) = self.press_index(pointer, button) {
            self.handle_input(|ui| ui.end_press(at, true));
        }
        self.input.button = button;
        self.handle_input(|ui| ui.pressed(pointer, position, button))
    }

    /// A button or finger came up at `position`, in device pixels. The UI consumes it if it consumed the press.
    pub fn pointer_up(&mut self, pointer: Pointer, position: impl Into<Vec2>, button: MouseButton) -> bool {
        let position = position.into();
        if self.tool_takes(HostInput::Up(pointer, position, button)) {
            return true;
        }
        let position = self.track(pointer, position).unwrap_or(self.input.position);
        self.input.button = button;
        self.handle_input(|ui| ui.released(pointer, position, button))
    }

    /// Ends a pointer's presses without a click, as when the system takes a touch.
    pub fn pointer_cancel(&mut self, pointer: Pointer) {
        self.handle_input(|ui| {
            while let Some(at) = ui.input.presses.iter().position(|press| press.pointer == pointer) {
                ui.end_press(at, true);
            }
        });
    }

    /// The wheel turned. Returns whether the mouse is over the UI.
    pub fn wheel(&mut self, wheel: Wheel) -> bool {
        if self.tool_takes(HostInput::Wheel(wheel)) {
            return true;
        }
        let (Wheel::Notches(turn) | Wheel::Pixels(turn)) = wheel;
        let Some(position) = self.input.mouse.filter(|_| turn.length().is_finite()) else { return false };
        self.note_pointer_used(Pointer::Mouse);
        self.handle_input(|ui| {
            let under = ui.under(position);
            if let Some(widget) = under.widget()
                && !ui.is_wheel_stopped(wheel, widget)
            {
                ui.offer(widget, &Input::Wheel(wheel, ui.pointer_input(Pointer::Mouse, position, None, widget)));
            }
            under != Under::Nothing
        })
    }

    /// Emits `wheel`, and returns whether a handler stopped it.
    fn is_wheel_stopped(&mut self, wheel: Wheel, widget: WidgetId) -> bool {
        self.nearest_enabled(widget).is_some_and(|widget| {
            let event = with_shift(Event::new("wheel", widget), wheel.notches(self.scale()));
            self.ask_handlers(event.with("touchpad", matches!(wheel, Wheel::Pixels(_))))
        })
    }

    /// Where the mouse or a finger last was, in logical units.
    pub fn pointer_position(&self) -> Vec2 {
        self.input.position / self.scale()
    }

    fn track(&mut self, pointer: Pointer, position: Vec2) -> Option<Vec2> {
        if !(position.x.is_finite() && position.y.is_finite()) {
            return None;
        }
        let position = position.map(|at| at.clamp(-1e6, 1e6));
        self.input.pointer = pointer;
        self.input.mouse = (pointer == Pointer::Mouse).then_some(position);
        if std::mem::replace(&mut self.input.position, position) != position {
            self.input.has_pointed = true;
            self.solver.links.pointer_moved();
        }
        Some(position)
    }

    pub(super) fn dead_zone(&self, pointer: Pointer) -> f32 {
        self.device_scale() * if pointer == Pointer::Mouse { MOUSE_DEAD_ZONE } else { FINGER_DEAD_ZONE }
    }

    pub(super) fn pointer_input(
        &self,
        pointer: Pointer,
        position: Vec2,
        press: Option<&Press>,
        source: WidgetId,
    ) -> PointerInput {
        PointerInput {
            pointer,
            button: press.map_or(MouseButton::Primary, |press| press.button),
            position: position / self.scale(),
            local: Vec2::ZERO,
            travel: press.map_or(Vec2::ZERO, |press| (position - press.start) / self.scale()),
            velocity: press.map_or(Vec2::ZERO, |press| press.trail.velocity(self.time()) / self.scale()),
            is_down: press.is_some(),
            is_drag: press.is_some_and(|press| press.is_drag),
            clicks: press.map_or(0, |press| press.clicks),
            modifiers: self.input.modifiers,
            source,
        }
    }

    fn moved(&mut self, pointer: Pointer, position: Vec2, mouse_before: Option<Vec2>) -> bool {
        let before = self.press_of(pointer).map(|press| press.position).or(mouse_before);
        let under = self.under(position);
        let dead_zone = self.dead_zone(pointer);
        let time = self.time();
        for press in
            self.input.presses.iter_mut().filter(|press| press.pointer == pointer && press.position != position)
        {
            press.position = position;
            press.trail.push(time, position);
            press.is_drag |= (position - press.start).length() > dead_zone;
        }
        self.hover(under.widget().filter(|_| pointer == Pointer::Mouse));
        let press = self.press_of(pointer);
        let is_consumed = press.map_or(under != Under::Nothing, |press| press.is_consumed);
        if let Some(widget) = press.map_or(under.widget(), |press| self.receiver(press)) {
            let is_panning = press.is_some_and(|press| press.pan.is_some());
            if before != Some(position) {
                self.emit_move(widget, position - before.unwrap_or(position));
            }
            if !is_panning {
                self.offer_move(pointer, position, widget);
            }
        }
        self.follow_pan(pointer);
        self.follow_pinch(pointer, false);
        self.follow_drag();
        is_consumed
    }

    /// Offers a move to `widget` and its ancestors. The innermost that uses it, pans or can be dragged takes it.
    fn offer_move(&mut self, pointer: Pointer, position: Vec2, widget: WidgetId) {
        let press = self.press_of(pointer);
        let input = Input::Move(self.pointer_input(pointer, position, press, widget));
        let may_pan = press.is_some_and(|press| press.is_drag);
        let source = self.drag_source(pointer);
        // A finger that moves at once scrolls rather than drags, if an ancestor can scroll.
        let last = source.filter(|_| pointer == Pointer::Mouse || press.is_some_and(|press| press.is_held));
        let mut path = self.path_from(widget);
        path.truncate(path.iter().position(|widget| Some(*widget) == last).map_or(usize::MAX, |at| at + 1));
        let is_used = path.into_iter().any(|widget| {
            self.offer_to(widget, &input) || may_pan && Some(widget) != source && self.begin_pan(pointer, widget)
        });
        if let Some(source) = self.drag_source(pointer).filter(|_| !is_used) {
            self.begin_drag(pointer, source, Value::Nil);
        }
    }

    fn count_clicks(&mut self, pointer: Pointer, position: Vec2, button: MouseButton, widget: Option<WidgetId>) -> u32 {
        let time = self.time();
        let reach = self.dead_zone(pointer) * 2.0;
        let before = self.input.last_click.take().filter(|last| {
            let is_near = (last.position - position).length() <= reach;
            is_near && time - last.time <= DOUBLE_CLICK_SECONDS && (last.button, last.widget) == (button, widget)
        });
        let clicks = before.map_or(1, |last| last.clicks.saturating_add(1));
        self.input.last_click = Some(LastClick { time, position, button, widget, clicks });
        clicks
    }

    fn pressed(&mut self, pointer: Pointer, position: Vec2, button: MouseButton) -> bool {
        let under = self.under(position);
        self.hover(under.widget().filter(|_| pointer == Pointer::Mouse));
        self.set_navigating(false);
        let is_swallowed = button == MouseButton::Secondary && self.end_drag(true)
            || self.tell_popups(pointer, position, under.widget());
        let pressed = under.widget().filter(|widget| !is_swallowed && self.is_shown(*widget));
        // The views around a disabled widget still scroll from it.
        let mut path = pressed.map_or_else(Path::new, |widget| self.path_from(widget));
        path.retain(|widget| !self.has_state(*widget, "disabled"));
        let target = pressed.filter(|widget| path.first() == Some(widget));
        let long_press = (pointer != Pointer::Mouse && pressed.is_some()).then(|| {
            let call = Function::new(move |ui, _| Ok(ui.handle_input(|ui| ui.long_pressed(pointer))));
            self.after(&self.host_scope.clone(), LONG_PRESS_SECONDS, call)
        });
        let is_consumed = is_swallowed || under != Under::Nothing;
        let press = Press {
            pointer,
            button,
            start: position,
            position,
            trail: Trail::new(self.time(), position),
            pressed,
            origin: target,
            path: path.clone(),
            capture: None,
            pan: None,
            is_consumed,
            may_click: target.is_some(),
            is_drag: false,
            is_held: false,
            clicks: self.count_clicks(pointer, position, button, target),
            long_press,
        };
        let down = path.first().map(|widget| (*widget, self.pointer_input(pointer, position, Some(&press), *widget)));
        self.input.presses.push(press);
        if !is_swallowed && !pressed.is_some_and(|widget| self.is_in_candidates(widget)) {
            self.focus_on_press(target, pressed);
        }
        if let Some((widget, down)) = down {
            self.refresh_pressed(&path);
            if let Some(target) = target {
                self.queue_event(Event::new("press", target));
            }
            self.offer(widget, &Input::Down(down));
            self.begin_pinch();
        }
        is_consumed
    }

    fn tell_popups(&mut self, pointer: Pointer, position: Vec2, hit: Option<WidgetId>) -> bool {
        let popups: Path = self.tree.popups.iter().rev().map(|popup| self.tree.id(*popup)).collect();
        let input = Input::Outside(self.pointer_input(pointer, position, None, hit.unwrap_or(self.root())));
        let mut is_swallowed = false;
        for popup in popups {
            if self.is_shown(popup) && !hit.is_some_and(|hit| self.is_within(hit, popup)) {
                is_swallowed |= self.offer(popup, &input);
            }
        }
        is_swallowed
    }

    fn long_pressed(&mut self, pointer: Pointer) -> Value {
        for press in self.input.presses.iter_mut().filter(|press| press.pointer == pointer) {
            press.is_held = !press.is_drag;
        }
        let press = self.press_of(pointer).filter(|press| press.may_click && !press.is_drag);
        let Some((press, widget)) = press.and_then(|press| Some((press, press.origin?))) else { return Value::Nil };
        let position = press.position;
        let path = press.path.clone();
        let is_used = self.offer(widget, &Input::LongPress(self.pointer_input(pointer, position, Some(press), widget)));
        if !is_used {
            self.input.pointer = pointer;
            self.input.position = position;
            self.input.button = MouseButton::Primary;
            self.queue_event(Event::new("context", widget));
        }
        // A slow tap on a widget that has no use for a long press is still a tap.
        if is_used
            || self.tooltip_owner(widget).is_some()
            || path.iter().any(|widget| self.has_handler(*widget, "context"))
        {
            self.cancel_click(pointer);
        }
        Value::Nil
    }

    fn released(&mut self, pointer: Pointer, position: Vec2, button: MouseButton) -> bool {
        if self.press_index(pointer, button).is_some_and(|at| self.input.presses[at].position != position) {
            self.moved(pointer, position, None);
        }
        let Some(press) = self.press_index(pointer, button).map(|at| &self.input.presses[at]) else { return false };
        let is_consumed = press.is_consumed;
        if button == MouseButton::Primary && self.input.drag.as_ref().is_some_and(|drag| drag.pointer == pointer) {
            self.end_drag(false);
        } else if let Some(widget) = self.receiver(press) {
            let input = PointerInput { is_down: false, ..self.pointer_input(pointer, position, Some(press), widget) };
            self.offer(widget, &Input::Up(input));
        }
        let Some(at) = self.press_index(pointer, button) else { return is_consumed };
        let press = self.end_press(at, false);
        let name = match button {
            MouseButton::Primary if self.detect_swipe(&press) => return is_consumed,
            MouseButton::Primary => "click",
            MouseButton::Secondary => "context",
            _ => return is_consumed,
        };
        if let Some(widget) = press.may_click.then(|| self.click_target(&press.path, position)).flatten() {
            self.queue_event(Event::new(name, widget).with("clicks", press.clicks));
        }
        is_consumed
    }

    /// The pressed widget if the release is on it too, else the control that holds both.
    fn click_target(&mut self, pressed: &Path, position: Vec2) -> Option<WidgetId> {
        let released = self.under(position).widget()?;
        let is_decoration = |widget| self.widget_type_of(widget).is_none_or(|ty| ty.is_decoration());
        let control = pressed.iter().position(|widget| !is_decoration(*widget)).unwrap_or(0);
        let target = pressed.iter().take(control + 1).copied().find(|widget| self.is_within(released, *widget));
        target.filter(|widget| !self.has_state(*widget, "disabled"))
    }
}
