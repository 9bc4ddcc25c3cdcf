//! The gamepad: its buttons and sticks, and the actions that they stand for.

use maodian_value::{Axis, Value, Vec2};

use super::held::Held;
use crate::{Event, Function, Input, InputDevice, PadAction, TimerId, Ui};

const REPEAT_DELAY_SECONDS: f64 = 0.4;
const REPEAT_PERIOD_SECONDS: f64 = 0.1;
/// A stick that is tilted less than this is at rest. Worn sticks don't return to the very centre.
const DEAD_ZONE: f32 = 0.2;
/// How far the left stick must tilt to count as a direction.
const PRESS_TILT: f32 = 0.6;
/// How far it must stay tilted to keep counting. It is lower, so that a stick near the threshold doesn't flicker.
const HOLD_TILT: f32 = 0.4;
/// Older unused actions are dropped, since a host need not take them.
const MAX_UNUSED_ACTIONS: usize = 16;

crate::keywords! {
    /// A button of a gamepad, by its place.
    pub enum PadButton {
        /// The lower face button: A on an Xbox pad, ✕ on a PlayStation's.
        South = "south",
        /// The right face button.
        East = "east",
        /// The left face button.
        West = "west",
        /// The upper face button.
        North = "north",
        /// Up on the directional pad.
        Up = "up",
        /// Down on the directional pad.
        Down = "down",
        /// Left on the directional pad.
        Left = "left",
        /// Right on the directional pad.
        Right = "right",
        /// LB, or L1.
        LeftShoulder = "left-shoulder",
        /// RB, or R1.
        RightShoulder = "right-shoulder",
        /// LT, or L2.
        LeftTrigger = "left-trigger",
        /// RT, or R2.
        RightTrigger = "right-trigger",
        /// The left stick, pressed in.
        LeftStick = "left-stick",
        /// The right stick, pressed in.
        RightStick = "right-stick",
        /// The small button on the left: View, Share or Minus.
        Select = "select",
        /// The small button on the right: Menu, Options or Plus.
        Start = "start",
        /// The button with the maker's logo.
        Home = "home",
    }

    /// A stick of a gamepad.
    pub enum Stick {
        /// It moves the focus, once a widget has that.
        Left = "left",
        /// It scrolls.
        Right = "right",
    }
}

impl PadButton {
    /// Reads the name of a button, or of the action that it stands for.
    pub fn parse(name: &str) -> Option<Self> {
        let is_named = |button: &Self| button.name() == name || button.action().is_some_and(|it| it.name() == name);
        Self::VARIANTS.iter().copied().find(is_named)
    }

    /// The name of every button and action.
    pub fn names() -> impl Iterator<Item = &'static str> {
        let actions = Self::VARIANTS.iter().filter_map(|button| button.action()).map(PadAction::name);
        Self::WORDS.iter().copied().chain(actions.filter(|action| !Self::WORDS.contains(action)))
    }

    /// What it asks of the UI.
    pub fn action(self) -> Option<PadAction> {
        ACTION_BUTTONS.iter().find(|(_, button)| *button == self).map(|(action, _)| *action)
    }

    fn repeats(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right | Self::LeftTrigger | Self::RightTrigger)
    }
}

impl From<PadAction> for PadButton {
    fn from(action: PadAction) -> Self {
        ACTION_BUTTONS.iter().find(|(other, _)| *other == action).map_or(Self::South, |(_, button)| *button)
    }
}

const ACTION_BUTTONS: [(PadAction, PadButton); 8] = [
    (PadAction::Up, PadButton::Up),
    (PadAction::Down, PadButton::Down),
    (PadAction::Left, PadButton::Left),
    (PadAction::Right, PadButton::Right),
    (PadAction::Accept, PadButton::South),
    (PadAction::Back, PadButton::East),
    (PadAction::Previous, PadButton::LeftShoulder),
    (PadAction::Next, PadButton::RightShoulder),
];

/// What acts again while it is held.
#[derive(Clone, Copy, PartialEq)]
enum Repeater {
    Button(PadButton),
    LeftStick(PadAction),
}

#[derive(Default)]
pub(super) struct Gamepad {
    buttons: Vec<Held<PadButton>>,
    /// By stick, without the dead zone.
    tilts: [Vec2; 2],
    /// The direction that the left stick counts as.
    direction: Option<PadAction>,
    repeating: Option<(Repeater, TimerId)>,
    /// Runs in each frame while the right stick is tilted.
    scrolling: Option<TimerId>,
    unused_actions: Vec<PadAction>,
}

impl Ui {
    /// The button for an action went down, or repeats. It is for a host that reports no releases, and does its own
    /// repeating; others use [`pad_down`](Self::pad_down). Returns whether the UI consumed it.
    pub fn pad(&mut self, action: PadAction) -> bool {
        self.set_input_device(InputDevice::Pad);
        self.press_button(action.into(), false)
    }

    /// A gamepad's button went down. A direction or a trigger repeats until [`pad_up`](Self::pad_up). The UI consumes
    /// it only if it uses it, or under a modal widget. Only a change counts, so a host may call this in each frame.
    pub fn pad_down(&mut self, button: PadButton) -> bool {
        if let Some(held) = self.input.gamepad.buttons.iter().find(|held| held.control == button) {
            return held.is_consumed;
        }
        self.set_input_device(InputDevice::Pad);
        self.stop_repeating();
        let target = self.key_target();
        let is_consumed = self.press_button(button, false);
        self.input.gamepad.buttons.push(Held { control: button, target, is_consumed });
        if button.repeats() {
            self.repeat_later(Repeater::Button(button), REPEAT_DELAY_SECONDS);
        }
        is_consumed
    }

    /// A gamepad's button came up. The UI consumes it if it consumed the press.
    pub fn pad_up(&mut self, button: PadButton) -> bool {
        self.release_button(button, false)
    }

    /// A stick moved. `tilt` is from -1 to 1, with positive values to the right and down. Returns whether the UI
    /// consumed it.
    pub fn pad_stick(&mut self, stick: Stick, tilt: impl Into<Vec2>) -> bool {
        let tilt = tilt.into().map(|part| if part.is_finite() { part.clamp(-1.0, 1.0) } else { 0.0 });
        let tilt = if tilt.length() < DEAD_ZONE { Vec2::ZERO } else { tilt };
        let is_modal = !self.input.modals.is_empty();
        if std::mem::replace(&mut self.input.gamepad.tilts[stick as usize], tilt) == tilt {
            return is_modal;
        }
        if tilt != Vec2::ZERO {
            self.set_input_device(InputDevice::Pad);
        }
        let is_stopped = self.handle_input(|ui| {
            let event = Event::new("stick", ui.key_target()).with("stick", stick.name());
            ui.ask_handlers(event.with("tilt_x", Value::from_f32(tilt.x)).with("tilt_y", Value::from_f32(tilt.y)))
        });
        let tilt = if is_stopped { Vec2::ZERO } else { tilt };
        let is_used = if stick == Stick::Left { self.steer(tilt) } else { self.scroll_by_stick(tilt) };
        is_used || is_stopped || is_modal
    }

    /// Releases every button and centres the sticks, as when the gamepad is unplugged.
    pub fn pad_cancel(&mut self) {
        while let Some(button) = self.input.gamepad.buttons.last().map(|held| held.control) {
            self.release_button(button, true);
        }
        self.pad_stick(Stick::Left, Vec2::ZERO);
        self.pad_stick(Stick::Right, Vec2::ZERO);
    }

    /// Takes the directions that the left stick and held buttons have made, and that the UI did not consume.
    pub fn take_unused_pad_actions(&mut self) -> Vec<PadAction> {
        std::mem::take(&mut self.input.gamepad.unused_actions)
    }

    fn press_button(&mut self, button: PadButton, is_repeat: bool) -> bool {
        let is_modal = !self.input.modals.is_empty();
        let action = button.action();
        let is_used = self.handle_input(|ui| {
            ui.set_navigating(true);
            if ui.offer_to_focus(&action.map_or(Input::PadButton(button), Input::Pad)) {
                return true;
            }
            let event = describe_button(Event::new("pad", ui.key_target()), button).with("repeated", is_repeat);
            ui.ask_handlers(event) || action.is_some_and(|action| ui.act(action))
        });
        is_used || is_modal
    }

    fn release_button(&mut self, button: PadButton, is_cancelled: bool) -> bool {
        let gamepad = &mut self.input.gamepad;
        let Some(held) = gamepad.buttons.extract_if(.., |held| held.control == button).last() else { return false };
        if gamepad.repeating.is_some_and(|(repeater, _)| repeater == Repeater::Button(button)) {
            self.stop_repeating();
        }
        self.handle_input(|ui| {
            let event = Event::new("pad-up", ui.release_target(Some(held.target)));
            ui.queue_event(describe_button(event, button).with("cancelled", is_cancelled));
        });
        held.is_consumed
    }

    /// Follows the left stick. Returns whether it moved into a new direction that the UI used.
    fn steer(&mut self, tilt: Vec2) -> bool {
        let before = self.input.gamepad.direction;
        let direction = direction_of(tilt, before);
        if direction == before {
            return false;
        }
        self.input.gamepad.direction = direction;
        if matches!(self.input.gamepad.repeating, Some((Repeater::LeftStick(_), _))) {
            self.stop_repeating();
        }
        direction.is_some_and(|direction| {
            self.repeat_later(Repeater::LeftStick(direction), REPEAT_DELAY_SECONDS);
            self.act_for(Repeater::LeftStick(direction))
        })
    }

    fn act_for(&mut self, repeater: Repeater) -> bool {
        let (is_consumed, action) = match repeater {
            Repeater::Button(button) => (self.press_button(button, true), button.action()),
            Repeater::LeftStick(direction) => {
                let is_used = self.handle_input(|ui| {
                    // Like the arrow keys, the stick is for walking while nothing has the focus.
                    if ui.game_gets_arrow_keys() {
                        return false;
                    }
                    ui.set_navigating(true);
                    ui.offer_to_focus(&Input::Pad(direction)) || ui.act(direction)
                });
                (is_used || !self.input.modals.is_empty(), Some(direction))
            }
        };
        if let Some(action) = action.filter(|_| !is_consumed) {
            let unused = &mut self.input.gamepad.unused_actions;
            if unused.len() == MAX_UNUSED_ACTIONS {
                unused.remove(0);
            }
            unused.push(action);
        }
        is_consumed
    }

    fn repeat_later(&mut self, repeater: Repeater, seconds: f64) {
        self.stop_repeating();
        let repeat = Function::new(move |ui, _| {
            ui.repeat_later(repeater, REPEAT_PERIOD_SECONDS);
            ui.act_for(repeater);
            Ok(Value::Nil)
        });
        let timer = self.after(&self.host_scope.clone(), seconds, repeat);
        self.input.gamepad.repeating = Some((repeater, timer));
    }

    fn stop_repeating(&mut self) {
        if let Some((_, timer)) = self.input.gamepad.repeating.take() {
            self.cancel_timer(timer);
        }
    }

    /// Follows the right stick. Returns whether the focus is in a view that it scrolls.
    fn scroll_by_stick(&mut self, tilt: Vec2) -> bool {
        if let Some(timer) = self.input.gamepad.scrolling.take() {
            self.cancel_timer(timer);
        }
        if tilt == Vec2::ZERO {
            return false;
        }
        let scroll = Function::new(move |ui, _| Ok(ui.send_to_focus(&Input::Stick(tilt)).into()));
        self.input.gamepad.scrolling = Some(self.every(&self.host_scope.clone(), 0.0, scroll));
        let around_focus = self.input.focus.map(|focus| self.path_from(focus)).unwrap_or_default();
        around_focus.into_iter().any(|widget| self.has_state(widget, "overflowing"))
    }
}

fn describe_button(event: Event, button: PadButton) -> Event {
    event.with("button", button.name()).with("action", button.action().map(PadAction::name))
}

/// The direction that a tilt counts as. The one that it counted as `before` lasts until it is clearly left.
fn direction_of(tilt: Vec2, before: Option<PadAction>) -> Option<PadAction> {
    let directions = [
        (PadAction::Left, Axis::X, -1.0),
        (PadAction::Right, Axis::X, 1.0),
        (PadAction::Up, Axis::Y, -1.0),
        (PadAction::Down, Axis::Y, 1.0),
    ];
    let tilts = directions.map(|(direction, axis, sign)| (direction, tilt[axis] * sign));
    let held = tilts.into_iter().find(|(direction, tilt)| Some(*direction) == before && *tilt >= HOLD_TILT);
    let strongest = tilts.into_iter().filter(|(_, tilt)| *tilt >= PRESS_TILT).max_by(|a, b| a.1.total_cmp(&b.1));
    held.or(strongest).map(|(direction, _)| direction)
}
