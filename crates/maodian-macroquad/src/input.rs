//! From miniquad's events to a UI's input calls.

use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods, TouchPhase};
use maodian_core::{Key, Keystroke, Modifiers, MouseButton, Pointer, Ui, Vec2, Wheel};

/// Which of the frame's input is left for the game, and which the UI took.
#[derive(Default)]
pub(crate) struct FrameInput {
    pub keys: Vec<KeyCode>,
    pub buttons: Vec<miniquad::MouseButton>,
    pub is_mouse_taken: bool,
    /// The touches that the UI took, each with whether it has ended.
    pub taken_touches: Vec<(u64, bool)>,
}

impl FrameInput {
    pub(crate) fn start_frame(&mut self) {
        self.keys.clear();
        self.buttons.clear();
        self.taken_touches.retain(|(_, has_ended)| !has_ended);
    }
}

pub(crate) struct Forwarder<'a> {
    ui: &'a mut Ui,
    frame_input: &'a mut FrameInput,
    /// Whether the last key moved the focus, as by opening a chat box. Its character is then not typed.
    has_moved_focus: bool,
}

impl<'a> Forwarder<'a> {
    pub(crate) fn new(ui: &'a mut Ui, frame_input: &'a mut FrameInput) -> Self {
        Self { ui, frame_input, has_moved_focus: false }
    }

    /// Updates the UI's modifiers. On some systems, a modifier key's event has the flags from before that event.
    fn update_modifiers(&mut self, held: KeyMods, code: KeyCode, is_down: bool) {
        let mut flags = Modifiers::empty();
        for (flag, was_held, codes) in [
            (Modifiers::SHIFT, held.shift, [KeyCode::LeftShift, KeyCode::RightShift]),
            (Modifiers::CTRL, held.ctrl, [KeyCode::LeftControl, KeyCode::RightControl]),
            (Modifiers::ALT, held.alt, [KeyCode::LeftAlt, KeyCode::RightAlt]),
            (Modifiers::META, held.logo, [KeyCode::LeftSuper, KeyCode::RightSuper]),
        ] {
            flags.set(flag, if codes.contains(&code) { is_down } else { was_held });
        }
        self.ui.set_modifiers(flags);
    }
}

impl EventHandler for Forwarder<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.frame_input.is_mouse_taken = self.ui.pointer_move(Pointer::Mouse, [x, y]);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        let turn = Vec2::new(x, -y);
        self.ui.wheel(if cfg!(windows) {
            Wheel::Notches(turn / 120.0)
        } else if cfg!(target_os = "linux") {
            Wheel::Notches(Vec2::new(-x, -y))
        } else {
            Wheel::Pixels(Vec2::new(-x, -y))
        });
    }

    fn mouse_button_down_event(&mut self, pressed: miniquad::MouseButton, x: f32, y: f32) {
        if !button(pressed).is_some_and(|button| self.ui.pointer_down(Pointer::Mouse, [x, y], button)) {
            self.frame_input.buttons.push(pressed);
        }
    }

    fn mouse_button_up_event(&mut self, released: miniquad::MouseButton, x: f32, y: f32) {
        if let Some(button) = button(released) {
            self.ui.pointer_up(Pointer::Mouse, [x, y], button);
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let finger = Pointer::Finger(id);
        let taken = &mut self.frame_input.taken_touches;
        match phase {
            TouchPhase::Started => {
                if self.ui.pointer_down(finger, [x, y], MouseButton::Primary) {
                    taken.push((id, false));
                }
                return;
            }
            TouchPhase::Moved => {
                self.ui.pointer_move(finger, [x, y]);
                return;
            }
            TouchPhase::Ended => {
                self.ui.pointer_up(finger, [x, y], MouseButton::Primary);
            }
            TouchPhase::Cancelled => self.ui.pointer_cancel(finger),
        }
        for (other, has_ended) in taken.iter_mut() {
            *has_ended |= *other == id;
        }
    }

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, is_repeat: bool) {
        self.update_modifiers(held, code, true);
        let focus = self.ui.focused();
        let is_consumed = key(code).map_or(self.ui.holds_keys(), |key| self.ui.key_down(key));
        self.has_moved_focus = self.ui.focused() != focus;
        if !is_consumed && !is_repeat {
            self.frame_input.keys.push(code);
        }
    }

    fn key_up_event(&mut self, code: KeyCode, held: KeyMods) {
        self.update_modifiers(held, code, false);
        self.has_moved_focus = false;
        if let Some(key) = key(code) {
            self.ui.key_up(key);
        }
    }

    fn char_event(&mut self, character: char, held: KeyMods, _: bool) {
        // Control with Alt is AltGr. A Mac reports its arrows and function keys as private characters.
        let is_shortcut = held.logo || (held.ctrl && !held.alt);
        if !(is_shortcut
            || self.has_moved_focus
            || character.is_control()
            || ('\u{f700}'..='\u{f8ff}').contains(&character))
        {
            self.ui.type_text(character.encode_utf8(&mut [0; 4]));
        }
    }

    fn window_minimized_event(&mut self) {
        self.ui.window_blurred();
    }
}

fn button(button: miniquad::MouseButton) -> Option<MouseButton> {
    match button {
        miniquad::MouseButton::Left => Some(MouseButton::Primary),
        miniquad::MouseButton::Right => Some(MouseButton::Secondary),
        miniquad::MouseButton::Middle => Some(MouseButton::Middle),
        miniquad::MouseButton::Unknown => None,
    }
}

/// Converts a key code. miniquad uses X11's codes: an ASCII character's own, or else one whose name the UI also knows.
fn key(code: KeyCode) -> Option<Keystroke> {
    match code {
        KeyCode::Back => Some(Key::Escape.into()),
        KeyCode::Unknown => None,
        _ if (code as u16) < 0x80 => Keystroke::parse(&char::from(code as u8).to_string()),
        _ => Keystroke::parse(&format!("{code:?}")),
    }
}
