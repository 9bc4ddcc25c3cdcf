//! Input, in the terms of the browser's events. Positions are in device pixels, and text is counted in UTF-16.

use maodian::{
    Ime, Key, Keystroke, Modifiers, MouseButton, PadButton, Pointer, Stick, TextPurpose, TextState, Value, Vec2, Wheel,
};
use wasm_bindgen::prelude::*;

use crate::WebUi;

fn pointer(finger: Option<i32>) -> Pointer {
    finger.map_or(Pointer::Mouse, |finger| Pointer::Finger(finger.cast_unsigned().into()))
}

fn key(name: &str, code: Option<String>) -> Option<Keystroke> {
    Keystroke::from_names(name, &code.unwrap_or_default())
}

/// Each returns whether the UI consumed the input.
#[wasm_bindgen]
impl WebUi {
    /// The mouse or a finger moved.
    pub fn pointer_move(&mut self, finger: Option<i32>, x: f32, y: f32) -> bool {
        self.ui.pointer_move(pointer(finger), [x, y])
    }

    /// A button, by the DOM's number, went down or came up.
    pub fn pointer_button(&mut self, finger: Option<i32>, x: f32, y: f32, button: usize, is_down: bool) -> bool {
        use MouseButton::*;
        [Primary, Middle, Secondary, Back, Forward].get(button).is_some_and(|button| {
            if is_down {
                self.ui.pointer_down(pointer(finger), [x, y], *button)
            } else {
                self.ui.pointer_up(pointer(finger), [x, y], *button)
            }
        })
    }

    /// The browser took a press.
    pub fn pointer_cancel(&mut self, finger: Option<i32>) {
        self.ui.pointer_cancel(pointer(finger));
    }

    /// The mouse left the canvas.
    pub fn pointer_leave(&mut self) {
        self.ui.pointer_leave();
    }

    /// The canvas lost the focus.
    pub fn blur(&mut self) {
        self.ui.window_blurred();
    }

    /// The wheel turned, by pixels or else by notches.
    pub fn wheel(&mut self, x: f32, y: f32, is_in_pixels: bool) -> bool {
        let amount = Vec2::new(x, y);
        self.ui.wheel(if is_in_pixels { Wheel::Pixels(amount) } else { Wheel::Notches(amount) })
    }

    /// Sets the modifier keys that are held.
    pub fn set_modifiers(&mut self, shift: bool, ctrl: bool, alt: bool, meta: bool) {
        let flags =
            [(shift, Modifiers::SHIFT), (ctrl, Modifiers::CTRL), (alt, Modifiers::ALT), (meta, Modifiers::META)];
        self.ui.set_modifiers(flags.into_iter().filter_map(|(is_held, flag)| is_held.then_some(flag)).collect());
    }

    /// A key, by its `KeyboardEvent.key` and `code`, went down or came up.
    pub fn key(&mut self, name: &str, is_down: bool, code: Option<String>) -> bool {
        key(name, code).is_some_and(|key| if is_down { self.ui.key_down(key) } else { self.ui.key_up(key) })
    }

    /// A key went down. Returns whether the UI had a use for it, rather than whether the game should ignore it.
    pub fn offer_key(&mut self, name: &str, code: Option<String>) -> bool {
        key(name, code).is_some_and(|key| self.ui.offer_key(key))
    }

    /// A gamepad's button, such as `south`, is down or up. Only a change counts.
    pub fn pad_button(&mut self, name: &str, is_down: bool) -> bool {
        PadButton::parse(name).is_some_and(|it| if is_down { self.ui.pad_down(it) } else { self.ui.pad_up(it) })
    }

    /// A gamepad's stick is tilted by this much to the right and down.
    pub fn pad_stick(&mut self, is_left: bool, x: f32, y: f32) -> bool {
        self.ui.pad_stick(if is_left { Stick::Left } else { Stick::Right }, [x, y])
    }

    /// Whether a text field has the focus or a modal widget is shown.
    pub fn holds_keys(&self) -> bool {
        self.ui.holds_keys()
    }

    /// Says whether the keyboard is a Mac's.
    pub fn set_mac_keyboard(&mut self, is_mac: bool) {
        self.ui.set_mac_keyboard(is_mac);
    }

    /// The browser's `copy`, `cut` or `paste`: `letter` is that of its shortcut.
    pub fn edit(&mut self, letter: char, pasted: Option<String>) -> bool {
        if pasted.is_some() {
            self.page.clipboard.replace((pasted, false));
        }
        let held = self.ui.modifiers();
        let shortcuts = self.ui.focused().and_then(|focus| self.ui.value(focus, "shortcuts").ok());
        let is_mac = self.ui.has_mac_keyboard() || shortcuts.is_some_and(|shortcuts| shortcuts.to_string() == "mac");
        self.ui.set_modifiers(if is_mac { Modifiers::META } else { Modifiers::CTRL });
        let is_consumed = self.ui.key_down(Key::Char(letter));
        self.ui.key_up(Key::Char(letter));
        self.ui.set_modifiers(held);
        is_consumed
    }

    /// What the UI has copied since this was last asked.
    pub fn take_copied(&mut self) -> Option<String> {
        let (text, is_new) = &mut *self.page.clipboard.borrow_mut();
        std::mem::take(is_new).then(|| text.clone())?
    }

    /// The hidden field changed. Nothing is being composed if those two ends are equal.
    pub fn replace_text(
        &mut self,
        text: String,
        from: usize,
        to: usize,
        composing_from: usize,
        composing_to: usize,
    ) -> bool {
        self.ui.ime(Ime::Replace(TextState::from_utf16(text, [from, to], Some([composing_from, composing_to]))))
    }

    /// What the hidden field should hold, and where it should be.
    #[wasm_bindgen(unchecked_return_type = "{ text: string, selection: [number, number], is_composing: boolean, \
        purpose: string, caret: [number, number, number, number] } | null")]
    pub fn text_request(&self) -> JsValue {
        let Some(request) = self.ui.text_request() else { return JsValue::NULL };
        let purpose = match request.purpose {
            TextPurpose::Password => "password",
            TextPurpose::Number => "number",
            _ => "text",
        };
        self.page.to_js(&Value::map([
            ("text", request.state.text.as_str().into()),
            ("selection", Value::list(request.state.to_utf16(&request.state.selection))),
            ("is_composing", request.state.composing.is_some().into()),
            ("purpose", purpose.into()),
            ("caret", Value::list(request.caret.edges())),
        ]))
    }
}
