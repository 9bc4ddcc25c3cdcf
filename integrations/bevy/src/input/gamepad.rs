//! Gamepads.

use bevy::input::gamepad::GamepadButtonChangedEvent;
use bevy::prelude::*;
use maodian::{PadButton, Stick};

use super::pointer::Aim;
use crate::Uis;

pub(crate) fn forward_gamepads(
    mut uis: NonSendMut<Uis>,
    aim: Aim,
    mut gamepads: Query<&mut Gamepad>,
    // A consumed press is taken out of its `Gamepad`, which then doesn't show the release. These messages still do.
    mut changes: MessageReader<GamepadButtonChangedEvent>,
) {
    let Some(ui) = uis.with_keys(aim.screen()) else { return };
    for change in changes.read() {
        let Some(button) = button(change.button) else { continue };
        if !change.state.is_pressed() {
            ui.pad_up(button);
        } else if ui.pad_down(button)
            && let Ok(mut gamepad) = gamepads.get_mut(change.entity)
        {
            gamepad.digital_mut().reset(change.button);
        }
    }
    if gamepads.is_empty() {
        return ui.pad_cancel();
    }
    let left: Vec2 = gamepads.iter().map(Gamepad::left_stick).sum();
    let right: Vec2 = gamepads.iter().map(Gamepad::right_stick).sum();
    // Up is positive in Bevy.
    ui.pad_stick(Stick::Left, [left.x, -left.y]);
    ui.pad_stick(Stick::Right, [right.x, -right.y]);
}

fn button(button: GamepadButton) -> Option<PadButton> {
    const BUTTONS: [(GamepadButton, PadButton); 17] = [
        (GamepadButton::South, PadButton::South),
        (GamepadButton::East, PadButton::East),
        (GamepadButton::West, PadButton::West),
        (GamepadButton::North, PadButton::North),
        (GamepadButton::DPadUp, PadButton::Up),
        (GamepadButton::DPadDown, PadButton::Down),
        (GamepadButton::DPadLeft, PadButton::Left),
        (GamepadButton::DPadRight, PadButton::Right),
        (GamepadButton::LeftTrigger, PadButton::LeftShoulder),
        (GamepadButton::RightTrigger, PadButton::RightShoulder),
        (GamepadButton::LeftTrigger2, PadButton::LeftTrigger),
        (GamepadButton::RightTrigger2, PadButton::RightTrigger),
        (GamepadButton::LeftThumb, PadButton::LeftStick),
        (GamepadButton::RightThumb, PadButton::RightStick),
        (GamepadButton::Select, PadButton::Select),
        (GamepadButton::Start, PadButton::Start),
        (GamepadButton::Mode, PadButton::Home),
    ];
    BUTTONS.into_iter().find(|(bevys, _)| *bevys == button).map(|(_, ours)| ours)
}
