//! Gamepads, through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};
use maodian_core::{PadAction, Ui};

const REPEAT_DELAY: f64 = 0.4;
const REPEAT_PERIOD: f64 = 0.1;
/// How far a stick must tilt to count as pressed.
const PRESS_TILT: f32 = 0.6;
/// How far it must stay tilted to remain pressed. It is lower, so that a stick near the threshold doesn't flicker.
const HOLD_TILT: f32 = 0.4;

/// Turns every connected gamepad's buttons and left stick into [`PadAction`]s. A held direction repeats.
pub struct Gamepads {
    gilrs: Gilrs,
    held: Held,
}

impl Gamepads {
    /// Starts to listen, if the system lets it.
    pub fn new() -> Option<Self> {
        Some(Self { gilrs: Gilrs::new().ok()?, held: Held::default() })
    }

    /// Gives the UI what has happened since the last call. Returns the actions that it did not consume.
    pub fn poll(&mut self, ui: &mut Ui) -> Vec<PadAction> {
        let mut actions = Vec::new();
        while let Some(event) = self.gilrs.next_event() {
            match event.event {
                EventType::ButtonPressed(button, _) => {
                    actions.extend(action(button).map(|it| self.held.press(it, ui.time())))
                }
                EventType::ButtonReleased(button, _) => self.held.release(action(button)),
                EventType::AxisChanged(Axis::LeftStickX, tilt, _) => actions.extend(self.held.tilt(0, tilt, ui.time())),
                EventType::AxisChanged(Axis::LeftStickY, tilt, _) => actions.extend(self.held.tilt(1, tilt, ui.time())),
                EventType::Disconnected => self.held = Held::default(),
                _ => {}
            }
        }
        actions.extend(self.held.repeat(ui.time()));
        actions.retain(|action| !ui.pad(*action));
        actions
    }

    /// How many seconds a sleeping loop may wait before it polls again.
    pub fn sleep_time(&self) -> f64 {
        if self.gilrs.gamepads().next().is_some() { 1.0 / 60.0 } else { 1.0 }
    }
}

fn action(button: Button) -> Option<PadAction> {
    Some(match button {
        Button::DPadUp => PadAction::Up,
        Button::DPadDown => PadAction::Down,
        Button::DPadLeft => PadAction::Left,
        Button::DPadRight => PadAction::Right,
        Button::South => PadAction::Accept,
        Button::East => PadAction::Back,
        Button::LeftTrigger => PadAction::Previous,
        Button::RightTrigger => PadAction::Next,
        _ => return None,
    })
}

#[derive(Default)]
struct Held {
    stick: [Option<PadAction>; 2],
    /// The last direction, and when it next repeats.
    repeating: Option<(PadAction, f64)>,
}

impl Held {
    fn press(&mut self, action: PadAction, now: f64) -> PadAction {
        let is_direction = matches!(action, PadAction::Up | PadAction::Down | PadAction::Left | PadAction::Right);
        self.repeating = is_direction.then_some((action, now + REPEAT_DELAY));
        action
    }

    fn release(&mut self, action: Option<PadAction>) {
        self.repeating.take_if(|(held, _)| Some(*held) == action);
    }

    fn tilt(&mut self, axis: usize, tilt: f32, now: f64) -> Option<PadAction> {
        let towards =
            [[PadAction::Left, PadAction::Right], [PadAction::Down, PadAction::Up]][axis][usize::from(tilt > 0.0)];
        let needed = if self.stick[axis] == Some(towards) { HOLD_TILT } else { PRESS_TILT };
        let direction = (tilt.abs() >= needed).then_some(towards);
        let before = std::mem::replace(&mut self.stick[axis], direction);
        if before == direction {
            return None;
        }
        self.release(before);
        direction.map(|action| self.press(action, now))
    }

    fn repeat(&mut self, now: f64) -> Option<PadAction> {
        let (action, due) = self.repeating.as_mut().filter(|(_, due)| *due <= now)?;
        *due = now + REPEAT_PERIOD;
        Some(*action)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_stick_moves_once_then_repeats_until_it_is_let_go() {
        let mut held = Held::default();
        assert_eq!(
            [0.3, 0.7, 0.55, 0.65].map(|tilt| held.tilt(0, tilt, 0.0)),
            [None, Some(PadAction::Right), None, None]
        );
        assert_eq!([0.3, 0.45, 0.5, 0.6].map(|now| held.repeat(now).is_some()), [false, true, false, true]);
        assert_eq!(held.tilt(0, 0.1, 0.6), None);
        assert_eq!(held.repeat(9.0), None);
    }

    #[test]
    fn accept_never_repeats() {
        let mut held = Held::default();
        held.press(PadAction::Accept, 0.0);
        assert_eq!(held.repeat(9.0), None);
    }
}
