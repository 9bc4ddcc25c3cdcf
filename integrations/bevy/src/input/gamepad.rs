//! Gamepads.

use bevy::prelude::*;
use maodian::PadAction;

use super::pointer::Aim;
use crate::Uis;

const FIRST_REPEAT_SECONDS: f64 = 0.4;
const REPEAT_SECONDS: f64 = 0.12;
const STICK_THRESHOLD: f32 = 0.6;

const BUTTONS: [(GamepadButton, PadAction); 4] = [
    (GamepadButton::South, PadAction::Accept),
    (GamepadButton::East, PadAction::Back),
    (GamepadButton::LeftTrigger, PadAction::Previous),
    (GamepadButton::RightTrigger, PadAction::Next),
];

const DIRECTIONS: [(GamepadButton, Vec2, PadAction); 4] = [
    (GamepadButton::DPadUp, Vec2::Y, PadAction::Up),
    (GamepadButton::DPadDown, Vec2::NEG_Y, PadAction::Down),
    (GamepadButton::DPadLeft, Vec2::NEG_X, PadAction::Left),
    (GamepadButton::DPadRight, Vec2::X, PadAction::Right),
];

/// The left stick steers only while something has the focus, since otherwise it moves the player.
pub(crate) fn forward_gamepads(
    mut uis: NonSendMut<Uis>,
    aim: Aim,
    mut gamepads: Query<&mut Gamepad>,
    time: Res<Time<Real>>,
    mut held: Local<Option<(PadAction, f64)>>,
) {
    let Some(ui) = uis.with_keys(aim.screen()) else { return };
    let (now, mut direction) = (time.elapsed_secs_f64(), None);
    for mut gamepad in &mut gamepads {
        for (button, action) in BUTTONS {
            if gamepad.just_pressed(button) && ui.pad(action) {
                gamepad.digital_mut().reset(button);
            }
        }
        let stick = if ui.focused().is_some() { gamepad.left_stick() } else { Vec2::ZERO };
        let pushed =
            DIRECTIONS.iter().find(|(button, way, _)| gamepad.pressed(*button) || stick.dot(*way) > STICK_THRESHOLD);
        let Some(&(button, _, action)) = pushed.filter(|_| direction.is_none()) else { continue };
        direction = Some(action);
        let wait = match *held {
            Some((before, due)) if before == action && now < due => continue,
            Some((before, _)) if before == action => REPEAT_SECONDS,
            _ => FIRST_REPEAT_SECONDS,
        };
        *held = Some((action, now + wait));
        // It stays pressed, so that it can repeat.
        if ui.pad(action) {
            gamepad.digital_mut().clear_just_pressed(button);
        }
    }
    held.take_if(|_| direction.is_none());
}
