//! Gamepads, through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};
use maodian_core::{PadAction, PadButton, Stick, Ui};

/// Gives a UI every connected gamepad's buttons and sticks. A held direction repeats.
pub struct Gamepads {
    gilrs: Gilrs,
}

impl Gamepads {
    /// Starts to listen, if the system lets it.
    pub fn new() -> Option<Self> {
        Some(Self { gilrs: Gilrs::new().ok()? })
    }

    /// Gives the UI what has happened since the last call. Returns the actions that it did not consume.
    pub fn poll(&mut self, ui: &mut Ui) -> Vec<PadAction> {
        let mut unused = Vec::new();
        while let Some(event) = self.gilrs.next_event() {
            match event.event {
                EventType::ButtonPressed(pressed, _) => {
                    let left_over = button(pressed).filter(|button| !ui.pad_down(*button));
                    unused.extend(left_over.and_then(PadButton::action));
                }
                EventType::ButtonReleased(released, _) => _ = button(released).map(|button| ui.pad_up(button)),
                EventType::AxisChanged(axis, ..) => {
                    if let Some((stick, [x, y])) = stick_with(axis) {
                        let gamepad = self.gilrs.gamepad(event.id);
                        // Up is positive in gilrs.
                        ui.pad_stick(stick, [gamepad.value(x), -gamepad.value(y)]);
                    }
                }
                EventType::Disconnected => ui.pad_cancel(),
                _ => {}
            }
        }
        // Here the left stick also gives the focus to a first widget, as the directional pad does.
        for direction in ui.take_unused_pad_actions() {
            if ui.focused().is_some() || !ui.navigate(direction) {
                unused.push(direction);
            }
        }
        unused
    }

    /// How many seconds a sleeping loop may wait before it polls again.
    pub fn sleep_time(&self) -> f64 {
        if self.gilrs.gamepads().next().is_some() { 1.0 / 60.0 } else { 1.0 }
    }
}

/// The stick that an axis belongs to, with both its axes.
fn stick_with(axis: Axis) -> Option<(Stick, [Axis; 2])> {
    let sticks =
        [(Stick::Left, [Axis::LeftStickX, Axis::LeftStickY]), (Stick::Right, [Axis::RightStickX, Axis::RightStickY])];
    sticks.into_iter().find(|(_, axes)| axes.contains(&axis))
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Home,
        _ => return None,
    })
}
