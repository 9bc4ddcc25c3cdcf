//! Input as a widget's `input` callback gets it.

use std::ffi::c_char;

use maodian::{Input, Pointer, PointerInput, Ui};

use crate::*;

/// A press. Using it keeps it from the ancestors' widgets; `press` and `click` are still emitted.
pub const MAODIAN_INPUT_DOWN: u32 = 0;
/// A move: over the widget, or anywhere after a press on it. Using it keeps the views around it from scrolling.
pub const MAODIAN_INPUT_MOVE: u32 = 1;
/// A release, which goes where the press went.
pub const MAODIAN_INPUT_UP: u32 = 2;
/// The press of `pointer` is over without a release.
pub const MAODIAN_INPUT_CANCEL: u32 = 3;
/// A finger rested on it.
pub const MAODIAN_INPUT_LONG_PRESS: u32 = 4;
/// The wheel turned by `dx` and `dy` notches.
pub const MAODIAN_INPUT_WHEEL: u32 = 5;
/// The key that `text` names went down, or repeats, while it has the focus.
pub const MAODIAN_INPUT_KEY: u32 = 6;
/// `text` was typed while it has the focus.
pub const MAODIAN_INPUT_TEXT: u32 = 7;
/// The gamepad's action that `text` names, such as `left` or `accept`, while it has the focus.
pub const MAODIAN_INPUT_PAD: u32 = 8;
/// Escape, or the gamepad's back.
pub const MAODIAN_INPUT_BACK: u32 = 9;

/// Input for a widget. What its kind doesn't have is zero.
#[repr(C)]
pub struct MaodianInput {
    /// One of `MAODIAN_INPUT_*`. Ignore any that you don't know.
    pub kind: u32,
    /// `MAODIAN_MOUSE`, or a finger's number.
    pub pointer: i64,
    /// One of `MAODIAN_BUTTON_*`.
    pub button: u32,
    /// Flags of `MAODIAN_MODIFIER_*`.
    pub modifiers: u32,
    /// 2 for the second press of a double click, and so on.
    pub clicks: u32,
    /// Whether the pointer is pressed.
    pub is_down: bool,
    /// Whether it has moved too far for a click.
    pub is_drag: bool,
    /// The pointer's x from the widget's corner, in logical units, through every transform.
    pub x: f32,
    /// Its y, likewise.
    pub y: f32,
    /// How far right the wheel turned, or the pointer has moved on the screen since its press.
    pub dx: f32,
    /// How far down, likewise.
    pub dy: f32,
    /// A key's or an action's name, or what was typed. Never null.
    pub text: *const c_char,
}

fn number_of(pointer: Pointer) -> i64 {
    if let Pointer::Finger(finger) = pointer { finger.cast_signed() } else { MAODIAN_MOUSE }
}

/// The input, and the string for its `text`. `None` for input that C doesn't get.
pub(super) fn show_input(ui: &Ui, input: &Input) -> Option<(MaodianInput, String)> {
    let bare = |kind| MaodianInput {
        kind,
        pointer: 0,
        button: 0,
        modifiers: ui.modifiers().bits().into(),
        clicks: 0,
        is_down: false,
        is_drag: false,
        x: 0.0,
        y: 0.0,
        dx: 0.0,
        dy: 0.0,
        text: c"".as_ptr(),
    };
    let pointing = |kind, pointer: &PointerInput| MaodianInput {
        pointer: number_of(pointer.pointer),
        button: pointer.button as u32,
        clicks: pointer.clicks,
        is_down: pointer.is_down,
        is_drag: pointer.is_drag,
        x: pointer.local.x,
        y: pointer.local.y,
        dx: pointer.travel.x,
        dy: pointer.travel.y,
        ..bare(kind)
    };
    let shown = match input {
        Input::Down(pointer) => pointing(MAODIAN_INPUT_DOWN, pointer),
        Input::Move(pointer) => pointing(MAODIAN_INPUT_MOVE, pointer),
        Input::Up(pointer) => pointing(MAODIAN_INPUT_UP, pointer),
        Input::LongPress(pointer) => pointing(MAODIAN_INPUT_LONG_PRESS, pointer),
        Input::Cancel(pointer) => MaodianInput { pointer: number_of(*pointer), ..bare(MAODIAN_INPUT_CANCEL) },
        Input::Wheel(wheel, pointer) => {
            let turn = wheel.notches(ui.scale());
            MaodianInput { dx: turn.x, dy: turn.y, ..pointing(MAODIAN_INPUT_WHEEL, pointer) }
        }
        Input::Back => bare(MAODIAN_INPUT_BACK),
        Input::Key(key, held) => {
            return Some((MaodianInput { modifiers: held.bits().into(), ..bare(MAODIAN_INPUT_KEY) }, key.to_string()));
        }
        Input::Text(text) => return Some((bare(MAODIAN_INPUT_TEXT), text.to_string())),
        Input::Pad(action) => return Some((bare(MAODIAN_INPUT_PAD), action.name().to_owned())),
        _ => return None,
    };
    Some((shown, String::new()))
}
