//! Keys by their places, the gamepad's buttons and sticks, and the device in use.

use std::ffi::c_char;

use maodian::{FromValue, InputDevice, Keystroke, PadButton, Stick};

use crate::arguments::{choose, optional_text, require, text, write_result};
use crate::session::enter;
use crate::status::ApiError;
use crate::*;

/// The stick that moves the focus.
pub const MAODIAN_STICK_LEFT: u32 = 0;
/// The stick that scrolls.
pub const MAODIAN_STICK_RIGHT: u32 = 1;

/// As `maodian_key_down` and `maodian_key_up`, with the key's place on the keyboard: `w`, `left-shift`, `numpad-1` and
/// so on. The names of SDL's scan codes work. `code` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_key(
    ui: MaodianUi,
    key: *const c_char,
    code: *const c_char,
    is_down: bool,
) -> MaodianStatus {
    enter(ui, |ui, _| {
        let stroke = Keystroke::from_names(text(key)?, optional_text(code)?.unwrap_or_default());
        Ok(stroke.is_some_and(|stroke| if is_down { ui.key_down(stroke) } else { ui.key_up(stroke) }))
    })
}

/// A gamepad's button is down or up: `south`, `east`, `west`, `north`, `up`, `down`, `left`, `right`, `left-shoulder`,
/// `right-shoulder`, `left-trigger`, `right-trigger`, `left-stick`, `right-stick`, `select`, `start` or `home`. Only a
/// change counts, so a game that polls may call it in each frame. A held direction or trigger repeats by itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_pad_button(ui: MaodianUi, button: *const c_char, is_down: bool) -> MaodianStatus {
    enter(ui, |ui, _| {
        let name = text(button)?;
        let button = PadButton::parse(name);
        let button = button.ok_or_else(|| ApiError::argument(format!("`{name}` is not a button of the gamepad")))?;
        Ok(if is_down { ui.pad_down(button) } else { ui.pad_up(button) })
    })
}

/// One of `MAODIAN_STICK_*` is tilted from -1 to 1, with positive values to the right and down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_pad_stick(ui: MaodianUi, stick: u32, x: f32, y: f32) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.pad_stick(choose(&[Stick::Left, Stick::Right], stick, "a stick")?, [x, y])))
}

/// Releases every button and centres the sticks, as when the gamepad is unplugged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_pad_cancel(ui: MaodianUi) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.pad_cancel()))
}

/// Gives the kind of device that the player last used: `mouse`, `touch`, `keyboard` or `pad`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_input_device(ui: MaodianUi, name: *mut *const c_char) -> MaodianStatus {
    enter(ui, |ui, session| write_result(name, session.export_text(ui.input_device().name())))
}

/// Sets that device until the next input: at the start on a console, or for input that the game keeps to itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_input_device(ui: MaodianUi, name: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| {
        let device = InputDevice::KIND.coerce(text(name)?.into()).map_err(|error| ApiError::argument(error.message))?;
        Ok(ui.set_input_device(InputDevice::from_value(&device)))
    })
}

/// Takes the oldest direction that the left stick or a held button has made and the UI did not consume: `up`, `down`,
/// `left` or `right`. Answers whether there was one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_next_unused_pad_action(ui: MaodianUi, name: *mut *const c_char) -> MaodianStatus {
    enter(ui, |ui, session| {
        require(name)?;
        session.pad_actions.borrow_mut().extend(ui.take_unused_pad_actions());
        let Some(action) = session.pad_actions.borrow_mut().pop_front() else { return Ok(false) };
        write_result(name, session.export_text(action.name())).map(|()| true)
    })
}

/// As `maodian_key_down`, but the UI consumes the key only if it uses it. It is for the shortcuts that a text field or a
/// modal widget must not take from the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_offer_key(ui: MaodianUi, key: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| Ok(Keystroke::from_names(text(key)?, "").is_some_and(|stroke| ui.offer_key(stroke))))
}

/// Says whether text follows a Mac's shortcuts. Until then, it does in builds for Apple's systems.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_set_mac_keyboard(ui: MaodianUi, is_mac: bool) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.set_mac_keyboard(is_mac)))
}
