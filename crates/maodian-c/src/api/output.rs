//! What the game asks after an update.

use std::ffi::c_char;

use maodian::{Rect, TextPurpose, WidgetId};

use crate::arguments::{known_size, require, text, write_optional, write_result};
use crate::session::{enter, live_widget};
use crate::*;

/// An upright rectangle.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "their names say it")]
pub struct MaodianRect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl From<Rect> for MaodianRect {
    fn from(Rect { origin, size }: Rect) -> Self {
        Self { x: origin.x, y: origin.y, width: size.x, height: size.y }
    }
}

/// A field for one line of any text.
pub const MAODIAN_PURPOSE_LINE: u32 = 0;
/// For several lines.
pub const MAODIAN_PURPOSE_MULTILINE: u32 = 1;
/// For a number.
pub const MAODIAN_PURPOSE_NUMBER: u32 = 2;
/// For a secret, which an input method must not compose or remember.
pub const MAODIAN_PURPOSE_PASSWORD: u32 = 3;

/// The focused field's request for the input method and the soft keyboard.
#[repr(C)]
pub struct MaodianTextRequest {
    /// The caret in the window, in device pixels.
    pub caret: MaodianRect,
    /// One of `MAODIAN_PURPOSE_*`.
    pub purpose: u32,
    /// What the field holds.
    pub state: MaodianTextState,
}

/// Takes the oldest message that a script sent with `ui.send`. Answers whether there was one. `value` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_next_message(
    ui: MaodianUi,
    name: *mut *const c_char,
    value: *mut MaodianValue,
) -> MaodianStatus {
    enter(ui, |ui, session| {
        require(name)?;
        session.messages.borrow_mut().extend(ui.take_messages());
        let Some(message) = session.messages.borrow_mut().pop_front() else { return Ok(false) };
        write_result(name, session.export_text(&message.name))?;
        write_optional(value, session.export(&message.value))?;
        Ok(true)
    })
}

/// Takes the oldest sound that the UI asked for. Answers whether there was one. `widget` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_next_sound(
    ui: MaodianUi,
    name: *mut *const c_char,
    widget: *mut MaodianWidget,
) -> MaodianStatus {
    enter(ui, |ui, session| {
        require(name)?;
        session.sounds.borrow_mut().extend(ui.take_sounds());
        let Some(sound) = session.sounds.borrow_mut().pop_front() else { return Ok(false) };
        write_result(name, session.export_text(&sound.name))?;
        write_optional(widget, sound.widget.map_or(0, WidgetId::to_bits))?;
        Ok(true)
    })
}

/// Adds a sound to those that `maodian_next_sound` gives, as a widget type's code may. `widget` may be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_play_sound(
    ui: MaodianUi,
    name: *const c_char,
    widget: MaodianWidget,
) -> MaodianStatus {
    enter(ui, |ui, _| {
        let widget = (widget != 0).then(|| live_widget(ui, widget)).transpose()?;
        Ok(ui.play_sound(text(name)?, widget))
    })
}

/// Answers whether a field wants the input method and the soft keyboard. `size` is `sizeof *request`, or
/// `request` is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_text_request(
    ui: MaodianUi,
    request: *mut MaodianTextRequest,
    size: usize,
) -> MaodianStatus {
    enter(ui, |ui, session| {
        if !request.is_null() {
            known_size::<MaodianTextRequest>(size)?;
        }
        let Some(wanted) = ui.text_request() else { return Ok(false) };
        let purpose = match wanted.purpose {
            TextPurpose::Multiline => MAODIAN_PURPOSE_MULTILINE,
            TextPurpose::Number => MAODIAN_PURPOSE_NUMBER,
            TextPurpose::Password => MAODIAN_PURPOSE_PASSWORD,
            _ => MAODIAN_PURPOSE_LINE,
        };
        let ranges = [wanted.state.selection, wanted.state.composing.unwrap_or_default()];
        let [selection, composing] = ranges.map(|range| [range.start, range.end]);
        let state = MaodianTextState { text: session.export_text(&wanted.state.text), selection, composing };
        write_optional(request, MaodianTextRequest { caret: wanted.caret.into(), purpose, state })?;
        Ok(true)
    })
}

/// Answers whether the UI has a shape for the mouse pointer, and gives its name as the `cursor` property spells it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_cursor(ui: MaodianUi, name: *mut *const c_char) -> MaodianStatus {
    enter(ui, |ui, session| {
        write_result(name, session.export_text(ui.cursor().unwrap_or_default().name()))?;
        Ok(ui.cursor().is_some())
    })
}

/// Answers whether the game should ignore the keyboard: a text field has the focus, or a modal widget is shown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_holds_keys(ui: MaodianUi) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.holds_keys()))
}

/// Gives how many seconds the game may wait for the next update if it has no input; it may be infinity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_sleep_time(ui: MaodianUi, seconds: *mut f64) -> MaodianStatus {
    enter(ui, |ui, _| write_result(seconds, ui.sleep_time().unwrap_or(f64::INFINITY)))
}
