//! Connects a UI to a phone's input and keyboard. It follows Android's model, but uses none of its types.

use std::cell::Cell;

use maodian_core::{Ime, Key, MouseButton, PadAction, Pointer, Sides, TextPurpose, TextState, Ui, Vec2, WidgetId};

/// The density at which Android's own unit is a pixel.
const BASE_DPI: f32 = 160.0;

/// What Android says of the window, in pixels.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Display {
    /// The window's width and height.
    pub size: [u32; 2],
    /// The configuration's density, if it has one.
    pub dpi: Option<u32>,
    /// The insets of the system's bars.
    pub bars: Sides,
    /// The insets of notches.
    pub cutout: Sides,
    /// The bottom inset of the soft keyboard.
    pub keyboard: f32,
}

/// What a motion event did.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Touch {
    /// The finger at this index went down.
    Down(usize),
    /// Any of them may have moved.
    Move,
    /// The finger at this index came up.
    Up(usize),
    /// The system took them all.
    Cancel,
}

/// A text field's state, with offsets in UTF-16 units.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct JavaText {
    /// The text, with what is being composed.
    pub text: String,
    /// The selection's two ends.
    pub selection: [usize; 2],
    /// The two ends of what is being composed.
    pub composing: Option<[usize; 2]>,
}

/// What to tell the soft keyboard.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum KeyboardOrder {
    /// Show it: for a new field, or for one that was tapped while the keyboard may be away.
    Show(TextPurpose, JavaText),
    /// The UI changed the field.
    Replace(JavaText),
    /// No field wants it.
    Hide,
}

/// Turns what a phone does into a UI's input, and keeps the soft keyboard in step with the focused field.
#[derive(Default)]
pub struct Phone {
    field: Option<(WidgetId, TextPurpose)>,
    /// What the keyboard believes that the field holds. Telling it again would end its composition.
    known: TextState,
    is_keyboard_up: bool,
    /// A floating keyboard has no inset, so nothing tells when it is put away. A tap on the field asks for it again.
    is_field_tapped: Cell<bool>,
}

impl Phone {
    /// Gives the UI the window's size, density and insets.
    pub fn fit(&mut self, ui: &mut Ui, display: Display) {
        let Display { size: [width, height], dpi, bars, cutout, keyboard } = display;
        if width > 0 && height > 0 {
            ui.resize(width, height);
        }
        // The two largest numbers mean "any" and "none".
        ui.set_device_scale(dpi.filter(|dpi| (1..0xfffe).contains(dpi)).map_or(1.0, |dpi| dpi as f32 / BASE_DPI));
        let (start, end) = (bars.start().max(cutout.start()), bars.end().max(cutout.end()));
        ui.set_safe_insets(Sides::new(start.x, start.y, end.x, end.y));
        ui.set_keyboard_height(keyboard);
        // The player put the keyboard away, and the next tap on the field must bring it back.
        if std::mem::replace(&mut self.is_keyboard_up, keyboard > 0.0) && keyboard <= 0.0 && self.field.is_some() {
            ui.clear_focus();
        }
    }

    /// Gives the UI a motion event, with each finger's id and position. Returns whether it consumed any of it.
    pub fn touch(&self, ui: &mut Ui, touch: Touch, fingers: &[(i32, Vec2)]) -> bool {
        let mut is_consumed = false;
        for (index, (id, at)) in fingers.iter().enumerate() {
            let finger = Pointer::Finger(id.cast_unsigned().into());
            match touch {
                Touch::Down(which) if which == index => {
                    is_consumed = ui.pointer_down(finger, *at, MouseButton::Primary)
                }
                Touch::Up(which) if which == index => {
                    let point = *at / ui.scale();
                    let field = self.field.and_then(|(field, _)| ui.drawn_rect(field));
                    self.is_field_tapped.set(field.is_some_and(|field| field.contains(point)));
                    is_consumed = ui.pointer_up(finger, *at, MouseButton::Primary);
                }
                Touch::Move => is_consumed |= ui.pointer_move(finger, *at),
                Touch::Cancel => ui.pointer_cancel(finger),
                _ => {}
            }
        }
        is_consumed
    }

    /// A key that moves the focus, accepts or goes back was pressed. Returns whether the UI consumed it.
    ///
    /// While a field has the focus, only a gamepad's keys navigate, because the activity edits the text with a
    /// keyboard's.
    pub fn navigate(&self, ui: &mut Ui, action: PadAction, is_from_gamepad: bool) -> bool {
        let is_editing = ui.text_request().is_some();
        let is_used = (is_from_gamepad || !is_editing) && ui.pad(action);
        is_used || is_editing
    }

    /// The keyboard changed the field.
    pub fn replace_text(&mut self, ui: &mut Ui, new: JavaText) {
        // A late change must not land in a field that has only just got the focus.
        if self.field.is_some_and(|(field, _)| ui.focused() == Some(field)) {
            self.known = TextState::from_utf16(new.text, new.selection, new.composing);
            ui.ime(Ime::Replace(self.known.clone()));
        }
    }

    /// The keyboard's action key, such as "Done", was pressed.
    pub fn confirm(&self, ui: &mut Ui) {
        ui.key_down(Key::Enter);
        ui.key_up(Key::Enter);
    }

    /// The back button or gesture. Returns whether the UI consumed it, as by closing a dialog.
    pub fn back(&self, ui: &mut Ui) -> bool {
        // The gesture acts as the gamepad's button does, but the player has not taken up a gamepad.
        let device = ui.input_device();
        let is_consumed = ui.pad(PadAction::Back);
        ui.set_input_device(device);
        is_consumed
    }

    /// The activity went to the background: presses end, and the keyboard is gone.
    pub fn suspend(&mut self, ui: &mut Ui) {
        ui.window_blurred();
        if self.field.is_some() {
            ui.clear_focus();
        }
    }

    /// What to tell the keyboard, if anything. Ask after each update.
    pub fn keyboard_order(&mut self, ui: &Ui) -> Option<KeyboardOrder> {
        let is_tapped = self.is_field_tapped.take();
        let Some((field, request)) = ui.focused().zip(ui.text_request()) else {
            return self.field.take().map(|_| KeyboardOrder::Hide);
        };
        let is_new = self.field.replace((field, request.purpose)) != self.field;
        let is_wanted = is_new || is_tapped && !self.is_keyboard_up;
        if !is_wanted && request.state == self.known {
            return None;
        }
        self.known = request.state;
        let text = JavaText {
            text: self.known.text.clone(),
            selection: self.known.to_utf16(&self.known.selection),
            composing: self.known.composing.as_ref().map(|range| self.known.to_utf16(range)),
        };
        Some(if is_wanted { KeyboardOrder::Show(request.purpose, text) } else { KeyboardOrder::Replace(text) })
    }
}
