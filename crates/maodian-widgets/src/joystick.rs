//! A stick on the screen, for touch.

use maodian_core::props::{FOCUSABLE, TRANSLATE};
use maodian_core::{
    AccessibleRole, Event, Input, Kind, Pointer, PropertyKey, Result, Ui, Vec2, Widget, WidgetId, WidgetType,
};

use crate::controls::{Steering, primary_press, set_state, size_of};
use crate::range::round_to;

maodian_core::properties! {
    JOYSTICK;
    /// How far it is pushed to the right, from -1 to 1.
    X: f64 = "x", Kind::Number, "0", [NOTIFY];
    /// How far it is pushed down, from -1 to 1. The vector (`x`, `y`) is never longer than 1.
    Y: f64 = "y", Kind::Number, "0", [NOTIFY];
    /// The fraction of the stick's travel within which `x` and `y` are 0. The remaining travel maps to 0 to 1.
    DEAD_ZONE: f32 = "dead-zone", Kind::Fraction, "0.1", [];
    /// Moves the base to wherever the press lands, so that the thumb can start anywhere in a large widget.
    FLOATING: bool = "floating", Kind::Bool, "false", [];
}

/// Widgets are not told when a key is released, so a key pushes the stick until its next repeat is due.
const FIRST_PUSH_SECONDS: f64 = 0.5;
const REPEATED_PUSH_SECONDS: f64 = 0.15;

pub(crate) fn widget_type() -> WidgetType {
    let doc = "A virtual stick. Its `change` event has `event.x` and `event.y`, and it springs back to 0 on release.";
    WidgetType::new("Joystick", doc, Joystick::default)
        .role(AccessibleRole::Group)
        .properties(JOYSTICK)
        .default(FOCUSABLE, "true")
        .part("base", "The `Panel` that the knob moves in. Half its width is the stick's reach.")
        .part("knob", "The `Panel` under the thumb.")
        .theme(include_str!("joystick.xml"))
}

#[derive(Default)]
struct Joystick {
    /// The base and the knob.
    parts: Option<[WidgetId; 2]>,
    hold: Option<Hold>,
}

#[derive(Clone, Copy)]
enum Hold {
    Pointer { pointer: Pointer, center: Vec2 },
    Key { direction: Vec2, until: f64 },
}

fn within_reach(push: Vec2) -> Vec2 {
    push / push.length().max(1.0)
}

impl Joystick {
    fn reach(&self, ui: &mut Ui) -> f32 {
        self.parts.map_or(0.0, |[base, _]| size_of(ui, base).x / 2.0).max(1.0)
    }

    fn place_knob(&self, ui: &mut Ui, push: Vec2) {
        let offset = within_reach(push) * self.reach(ui);
        if let Some([_, knob]) = self.parts {
            ui.put(knob, TRANSLATE, offset);
        }
    }

    fn push(&self, ui: &mut Ui, me: WidgetId, push: Vec2) {
        self.place_knob(ui, push);
        let length = push.length().min(1.0);
        let dead_zone = ui.get(me, DEAD_ZONE);
        let strength = if length > dead_zone { (length - dead_zone) / (1.0 - dead_zone) / push.length() } else { 0.0 };
        let [x, y] = [push.x, push.y].map(|part| round_to((part * strength).into(), 4));
        if ui.edit(me, X, x) | ui.edit(me, Y, y) {
            ui.emit(Event::new("change", me).with("x", x).with("y", y));
        }
    }

    fn let_go(&mut self, ui: &mut Ui, me: WidgetId) {
        if let Some([base, _]) = self.hold.take().and(self.parts) {
            ui.put(base, TRANSLATE, ());
            self.push(ui, me, Vec2::ZERO);
        }
    }

    fn push_by_key(&mut self, ui: &mut Ui, me: WidgetId, direction: Vec2) {
        let repeats = matches!(self.hold, Some(Hold::Key { direction: held, .. }) if held == direction);
        let seconds = if repeats { REPEATED_PUSH_SECONDS } else { FIRST_PUSH_SECONDS };
        self.hold = Some(Hold::Key { direction, until: ui.time() + seconds });
        self.push(ui, me, direction);
        ui.request_tick(me, seconds);
    }
}

impl Widget for Joystick {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let base = ui.add_part(me, "Panel", "base")?;
        self.parts = Some([base, ui.add_part(base, "Panel", "knob")?]);
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        if self.hold.is_none() {
            self.place_knob(ui, Vec2::new(ui.get(me, X) as f32, ui.get(me, Y) as f32));
        }
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let Some([base, _]) = self.parts else { return false };
        if let Some(Hold::Pointer { pointer, center }) = self.hold {
            match input {
                Input::Move(to) if to.pointer == pointer => {
                    let push = (to.local - center) / self.reach(ui);
                    self.push(ui, me, push);
                }
                Input::Up(at) if at.pointer == pointer => self.let_go(ui, me),
                Input::Cancel(cancelled) if *cancelled == pointer => self.let_go(ui, me),
                _ => return false,
            }
        } else if let Some(press) = primary_press(input) {
            let rest = ui.local_rect(base).unwrap_or_default().center();
            let center = if ui.get(me, FLOATING) { press.local } else { rest };
            self.hold = Some(Hold::Pointer { pointer: press.pointer, center });
            ui.capture(press.pointer, me);
            ui.put(base, TRANSLATE, center - rest);
            let push = (press.local - center) / self.reach(ui);
            self.push(ui, me, push);
        } else {
            match Steering::of(ui, me, input) {
                Some(Steering::Towards(direction)) => self.push_by_key(ui, me, direction),
                Some(Steering::Toggled) => self.let_go(ui, me),
                None => return false,
            }
        }
        true
    }

    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {
        if event.name == "blur" {
            set_state(ui, me, "engaged", false);
            if matches!(self.hold, Some(Hold::Key { .. })) {
                self.let_go(ui, me);
            }
        }
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        match self.hold {
            Some(Hold::Key { until, .. }) if ui.time() < until => ui.request_tick(me, until - ui.time()),
            Some(Hold::Key { .. }) => self.let_go(ui, me),
            _ => {}
        }
    }
}
