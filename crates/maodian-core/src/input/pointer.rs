//! Presses, clicks and capture, for the mouse and each finger.

use maodian_value::{Value, Vec2, WidgetId};

use super::Path;
use super::hit::Under;
use crate::style::States;
use crate::{Event, Function, Input, MouseButton, Pointer, PointerInput, TimerId, Ui, Wheel};

/// How far a press may wander and still be a click, in units of the device's scale.
const MOUSE_DEAD_ZONE: f32 = 4.0;
const FINGER_DEAD_ZONE: f32 = 10.0;
const DOUBLE_CLICK_SECONDS: f64 = 0.4;
const LONG_PRESS_SECONDS: f64 = 0.5;

pub(super) struct Press {
    pub pointer: Pointer,
    button: MouseButton,
    /// In device pixels.
    start: Vec2,
    position: Vec2,
    /// The widgets in the `pressed` state, innermost first.
    path: Path,
    capture: Option<WidgetId>,
    is_consumed: bool,
    may_click: bool,
    is_drag: bool,
    clicks: u32,
    long_press: Option<TimerId>,
}

impl Press {
    pub(super) fn receiver(&self) -> Option<WidgetId> {
        self.capture.or(self.path.first().copied())
    }
}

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
        let Some(position) = self.track(pointer, position.into()) else { return false };
        self.handle_input(|ui| ui.moved(pointer, position))
    }

    /// A button or finger went down at `position`, in device pixels. Returns whether the UI consumed it.
    pub fn pointer_down(&mut self, pointer: Pointer, position: impl Into<Vec2>, button: MouseButton) -> bool {
        let Some(position) = self.track(pointer, position.into()) else { return false };
        // The release of the press before was lost, outside the window for one.
        if let Some(at) = self.press_index(pointer, button) {
            self.handle_input(|ui| ui.end_press(at, true));
        }
        self.input.button = button;
        self.handle_input(|ui| ui.pressed(pointer, position, button))
    }

    /// A button or finger came up at `position`, in device pixels. The UI consumes it if it consumed the press.
    pub fn pointer_up(&mut self, pointer: Pointer, position: impl Into<Vec2>, button: MouseButton) -> bool {
        let position = self.track(pointer, position.into()).unwrap_or(self.input.position);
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
        let (Wheel::Notches(turn) | Wheel::Pixels(turn)) = wheel;
        let Some(position) = self.input.mouse.filter(|_| turn.length().is_finite()) else { return false };
        self.handle_input(|ui| {
            let under = ui.under(position);
            if let Some(widget) = under.widget() {
                ui.offer(widget, &Input::Wheel(wheel, ui.pointer_input(Pointer::Mouse, position, None, widget)));
            }
            under != Under::Nothing
        })
    }

    /// Gives a widget the rest of a pointer's press, and cancels the click. The widgets that were pressed, other than
    /// it and its ancestors, get [`Input::Cancel`].
    pub fn capture(&mut self, pointer: Pointer, widget: WidgetId) {
        let kept = self.path_from(widget);
        let Some(press) = self.input.presses.iter_mut().find(|press| press.pointer == pointer) else { return };
        if press.capture.replace(widget) == Some(widget) {
            return;
        }
        (press.may_click, press.is_consumed) = (false, true);
        let (timer, before) = (press.long_press.take(), std::mem::replace(&mut press.path, kept.clone()));
        timer.into_iter().for_each(|timer| self.cancel_timer(timer));
        let lost: Path = before.into_iter().filter(|widget| !kept.contains(widget)).collect();
        self.refresh_pressed(&lost);
        self.refresh_pressed(&kept);
        for widget in &lost {
            self.offer_to(*widget, &Input::Cancel(pointer));
        }
    }

    /// Keeps a pointer's press from becoming a click or a long press.
    pub fn cancel_click(&mut self, pointer: Pointer) {
        self.input
            .presses
            .iter_mut()
            .filter(|press| press.pointer == pointer)
            .for_each(|press| press.may_click = false);
    }

    /// Where the mouse or a finger last was, in logical units.
    pub fn pointer_position(&self) -> Vec2 {
        self.input.position / self.scale()
    }

    pub(super) fn press_of(&self, pointer: Pointer) -> Option<&Press> {
        self.input.presses.iter().find(|press| press.pointer == pointer)
    }

    fn press_index(&self, pointer: Pointer, button: MouseButton) -> Option<usize> {
        self.input.presses.iter().position(|press| press.pointer == pointer && press.button == button)
    }

    fn track(&mut self, pointer: Pointer, position: Vec2) -> Option<Vec2> {
        if !(position.x.is_finite() && position.y.is_finite()) {
            return None;
        }
        let position = position.map(|at| at.clamp(-1e6, 1e6));
        self.input.pointer = pointer;
        self.input.mouse = (pointer == Pointer::Mouse).then_some(position);
        if std::mem::replace(&mut self.input.position, position) != position {
            self.pointer_target_moved();
        }
        Some(position)
    }

    fn dead_zone(&self, pointer: Pointer) -> f32 {
        self.device_scale() * if pointer == Pointer::Mouse { MOUSE_DEAD_ZONE } else { FINGER_DEAD_ZONE }
    }

    fn pointer_input(&self, pointer: Pointer, position: Vec2, press: Option<&Press>, source: WidgetId) -> PointerInput {
        PointerInput {
            pointer,
            button: press.map_or(MouseButton::Primary, |press| press.button),
            position: position / self.scale(),
            local: Vec2::ZERO,
            travel: press.map_or(Vec2::ZERO, |press| (position - press.start) / self.scale()),
            is_down: press.is_some(),
            is_drag: press.is_some_and(|press| press.is_drag),
            clicks: press.map_or(0, |press| press.clicks),
            modifiers: self.input.modifiers,
            source,
        }
    }

    fn moved(&mut self, pointer: Pointer, position: Vec2) -> bool {
        let (under, dead_zone) = (self.under(position), self.dead_zone(pointer));
        for press in self.input.presses.iter_mut().filter(|press| press.pointer == pointer) {
            press.position = position;
            press.is_drag |= (position - press.start).length() > dead_zone;
        }
        self.hover(under.widget().filter(|_| pointer == Pointer::Mouse));
        let press = self.press_of(pointer);
        let is_consumed = press.map_or(under != Under::Nothing, |press| press.is_consumed);
        if let Some(widget) = press.map_or(under.widget(), Press::receiver) {
            self.offer(widget, &Input::Move(self.pointer_input(pointer, position, press, widget)));
        }
        is_consumed
    }

    fn count_clicks(&mut self, pointer: Pointer, position: Vec2, button: MouseButton, widget: Option<WidgetId>) -> u32 {
        let (time, reach) = (self.time(), self.dead_zone(pointer) * 2.0);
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
        let is_swallowed = self.tell_popups(pointer, position, under.widget());
        let is_enabled = |widget: &WidgetId| self.is_shown(*widget) && !self.has_state(*widget, "disabled");
        let target = under.widget().filter(|widget| !is_swallowed && is_enabled(widget));
        let path = target.map_or_else(Path::new, |widget| self.path_from(widget));
        let is_consumed = is_swallowed || under != Under::Nothing;
        let clicks = self.count_clicks(pointer, position, button, target);
        let long_press = (pointer != Pointer::Mouse && target.is_some()).then(|| {
            let call = Function::new(move |ui, _| Ok(ui.handle_input(|ui| ui.long_pressed(pointer))));
            self.after(&self.host_scope.clone(), LONG_PRESS_SECONDS, call)
        });
        let (start, capture, may_click, is_drag) = (position, None, true, false);
        let press = Press {
            pointer,
            button,
            start,
            position,
            path: path.clone(),
            capture,
            is_consumed,
            may_click,
            is_drag,
            clicks,
            long_press,
        };
        let down =
            target.map(|widget| (widget, Input::Down(self.pointer_input(pointer, position, Some(&press), widget))));
        self.input.presses.push(press);
        if !is_swallowed {
            self.focus_on_press(target);
        }
        if let Some((widget, down)) = down {
            self.refresh_pressed(&path);
            self.queue_event(Event::new("press", widget));
            self.offer(widget, &down);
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
        let press = self.press_of(pointer).filter(|press| press.may_click && !press.is_drag);
        let Some((press, widget)) = press.and_then(|press| Some((press, press.receiver()?))) else { return Value::Nil };
        let (position, path) = (press.position, press.path.clone());
        let is_used = self.offer(widget, &Input::LongPress(self.pointer_input(pointer, position, Some(press), widget)));
        if !is_used {
            (self.input.pointer, self.input.position, self.input.button) = (pointer, position, MouseButton::Primary);
            self.queue_event(Event::new("context", widget));
        }
        // A slow tap on a widget that has no use for a long press is still a tap.
        if is_used || path.iter().any(|widget| self.has_handler(*widget, "context")) {
            self.cancel_click(pointer);
        }
        Value::Nil
    }

    fn released(&mut self, pointer: Pointer, position: Vec2, button: MouseButton) -> bool {
        if self.press_index(pointer, button).is_some_and(|at| self.input.presses[at].position != position) {
            self.moved(pointer, position);
        }
        let Some(press) = self.press_index(pointer, button).map(|at| &self.input.presses[at]) else { return false };
        let is_consumed = press.is_consumed;
        if let Some(widget) = press.receiver() {
            let input = PointerInput { is_down: false, ..self.pointer_input(pointer, position, Some(press), widget) };
            self.offer(widget, &Input::Up(input));
        }
        let Some(at) = self.press_index(pointer, button) else { return is_consumed };
        let press = self.end_press(at, false);
        let name = match button {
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
        let is_decoration = |widget| self.widget_type_of(widget).is_none_or(|ty| ty.is_decoration);
        let control = pressed.iter().position(|widget| !is_decoration(*widget)).unwrap_or(0);
        let target = pressed.iter().take(control + 1).copied().find(|widget| self.is_within(released, *widget));
        target.filter(|widget| !self.has_state(*widget, "disabled"))
    }

    fn end_press(&mut self, at: usize, is_cancelled: bool) -> Press {
        let press = self.input.presses.remove(at);
        press.long_press.into_iter().for_each(|timer| self.cancel_timer(timer));
        self.refresh_pressed(&press.path);
        for widget in press.path.iter().filter(|_| is_cancelled) {
            self.offer_to(*widget, &Input::Cancel(press.pointer));
        }
        if let Some(widget) = press.receiver() {
            self.queue_event(Event::new("release", widget).with("cancelled", is_cancelled));
        }
        press
    }

    fn refresh_pressed(&mut self, widgets: &[WidgetId]) {
        for widget in widgets {
            let holds = |press: &Press| press.button == MouseButton::Primary && press.path.contains(widget);
            if let Some(ix) = self.tree.index(*widget) {
                self.set_states(ix, States::PRESSED, self.input.presses.iter().any(holds));
            }
        }
    }
}
