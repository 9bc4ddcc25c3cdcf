//! Which kind of device the player is using, so that prompts can follow it.

use maodian_value::Vec2;

use crate::data::INPUT_DEVICE_SIGNAL;
use crate::{Pointer, Ui};

crate::keywords! {
    /// A kind of device that the player gives input with.
    pub enum InputDevice {
        /// A mouse, a touchpad or a pen.
        Mouse = "mouse",
        /// A touch screen.
        Touch = "touch",
        /// A keyboard.
        Keyboard = "keyboard",
        /// A gamepad.
        Pad = "pad",
    }
}

/// What the player is taken to use before any input.
const FIRST_DEVICE: InputDevice =
    if cfg!(any(target_os = "android", target_os = "ios")) { InputDevice::Touch } else { InputDevice::Mouse };

impl InputDevice {
    pub(crate) fn or_first(last_used: Option<Self>) -> Self {
        last_used.unwrap_or(FIRST_DEVICE)
    }
}

impl Ui {
    /// The kind of device that the player last used.
    pub fn input_device(&self) -> InputDevice {
        InputDevice::or_first(self.data.input_device)
    }

    /// Sets the [`input_device`](Self::input_device) until the next input: at the start on a console, or for input
    /// that the game keeps to itself.
    #[inline]
    pub fn set_input_device(&mut self, device: InputDevice) {
        if self.input_device() != device {
            self.data.input_device = Some(device);
            self.input.resting_mouse = self.input.mouse;
            self.data.store.raise(INPUT_DEVICE_SIGNAL);
        }
    }

    pub(super) fn note_pointer_used(&mut self, pointer: Pointer) {
        self.set_input_device(if pointer == Pointer::Mouse { InputDevice::Mouse } else { InputDevice::Touch });
    }

    /// A mouse that only trembles, as when the desk is knocked, doesn't take over from another device.
    #[inline]
    pub(super) fn note_mouse_moved(&mut self, position: Vec2) {
        if self.input_device() != InputDevice::Mouse
            && self.input.resting_mouse.is_none_or(|rest| (position - rest).length() > self.dead_zone(Pointer::Mouse))
        {
            self.set_input_device(InputDevice::Mouse);
        }
    }

    /// A soft keyboard sends keys too, and its player is still using touch.
    pub(super) fn note_keyboard_used(&mut self) {
        if self.input_device() != InputDevice::Touch || !self.is_editing() {
            self.set_input_device(InputDevice::Keyboard);
        }
    }
}
