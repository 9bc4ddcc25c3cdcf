//! Input. Positions are in device pixels.

use std::ffi::{c_char, c_void};

use maodian::{
    Candidates, Clipboard, Ime, Keystroke, Modifiers, MouseButton, PadAction, Pointer, TextState, Vec2, Wheel,
};

use crate::arguments::{choose, optional_text, read, slice, text};
use crate::callback::{Callback, User};
use crate::session::enter;
use crate::status::{ApiError, ApiResult, c_string};
use crate::*;

/// The pointer that is the mouse or a pen. Any other number is a finger, for as long as it is down.
pub const MAODIAN_MOUSE: i64 = -1;

/// The primary button. A finger counts as this.
pub const MAODIAN_BUTTON_LEFT: u32 = 0;
/// The secondary button.
pub const MAODIAN_BUTTON_RIGHT: u32 = 1;
/// The wheel.
pub const MAODIAN_BUTTON_MIDDLE: u32 = 2;
/// The side button that goes back.
pub const MAODIAN_BUTTON_BACK: u32 = 3;
/// The side button that goes forward.
pub const MAODIAN_BUTTON_FORWARD: u32 = 4;

/// Shift.
pub const MAODIAN_MODIFIER_SHIFT: u32 = 1;
/// Control.
pub const MAODIAN_MODIFIER_CTRL: u32 = 2;
/// Alt, or Option.
pub const MAODIAN_MODIFIER_ALT: u32 = 4;
/// Command, or the Windows key.
pub const MAODIAN_MODIFIER_META: u32 = 8;

/// A text field's whole state. Offsets are in bytes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MaodianTextState {
    /// The text, with what is being composed.
    pub text: *const c_char,
    /// The selection's start and end, which are equal for a caret.
    pub selection: [usize; 2],
    /// The start and end of what is being composed, which are equal if nothing is.
    pub composing: [usize; 2],
}

/// Gives the clipboard's text, which must last until the next call, or null. It must not use the UI.
pub type MaodianClipboardRead = Option<unsafe extern "C" fn(user: *mut c_void) -> *const c_char>;
/// Puts text on the clipboard. It must not use the UI.
pub type MaodianClipboardWrite = Option<unsafe extern "C" fn(user: *mut c_void, text: *const c_char)>;

pub(crate) fn pointer_of(number: i64) -> Pointer {
    if number == MAODIAN_MOUSE { Pointer::Mouse } else { Pointer::Finger(number.cast_unsigned()) }
}

fn button_of(number: u32) -> ApiResult<MouseButton> {
    use MouseButton::*;
    choose(&[Primary, Secondary, Middle, Back, Forward], number, "a button")
}

/// A pointer moved. Like every input call, it answers whether the UI consumed the input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_pointer_move(ui: MaodianUi, pointer: i64, x: f32, y: f32) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.pointer_move(pointer_of(pointer), [x, y])))
}

/// A button or finger went down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_pointer_down(
    ui: MaodianUi,
    pointer: i64,
    x: f32,
    y: f32,
    button: u32,
) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.pointer_down(pointer_of(pointer), [x, y], button_of(button)?)))
}

/// A button or finger came up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_pointer_up(ui: MaodianUi, pointer: i64, x: f32, y: f32, button: u32) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.pointer_up(pointer_of(pointer), [x, y], button_of(button)?)))
}

/// Ends a pointer's presses without a click.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_pointer_cancel(ui: MaodianUi, pointer: i64) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.pointer_cancel(pointer_of(pointer))))
}

/// The mouse left the window.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_pointer_leave(ui: MaodianUi) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.pointer_leave()))
}

/// The wheel turned by notches, or a touchpad scrolled by pixels. Positive goes right and down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_wheel(ui: MaodianUi, x: f32, y: f32, is_in_pixels: bool) -> MaodianStatus {
    let amount = Vec2::new(x, y);
    enter(ui, |ui, _| Ok(ui.wheel(if is_in_pixels { Wheel::Pixels(amount) } else { Wheel::Notches(amount) })))
}

/// A touchpad's pinch changed the zoom by `factor`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_pinch(ui: MaodianUi, factor: f32) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.pinch(factor)))
}

/// Sets the flags of `MAODIAN_MODIFIER_*` that are held, for the input that follows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_modifiers(ui: MaodianUi, modifiers: u32) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.set_modifiers(Modifiers::from_bits_truncate(modifiers as u8))))
}

/// A key went down, or repeats: a character, `f1`, `enter`, `escape`, `left`, `page-up` and so on, in any letter case.
/// SDL's names work. A key that the UI doesn't know is left to the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_key_down(ui: MaodianUi, key: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| Ok(Keystroke::parse(text(key)?).is_some_and(|key| ui.key_down(key))))
}

/// A key came up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_key_up(ui: MaodianUi, key: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| Ok(Keystroke::parse(text(key)?).is_some_and(|key| ui.key_up(key))))
}

/// The keyboard typed text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_type_text(ui: MaodianUi, typed: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.type_text(text(typed)?)))
}

/// The input method is composing; empty text ends that. `caret` is in bytes, and may lie past the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_ime_preedit(ui: MaodianUi, preedit: *const c_char, caret: usize) -> MaodianStatus {
    enter(ui, |ui, _| {
        let preedit = text(preedit)?;
        let caret = preedit.floor_char_boundary(caret);
        Ok(ui.ime(Ime::Preedit(preedit.into(), Some(caret..caret))))
    })
}

/// The input method finished some text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_ime_commit(ui: MaodianUi, finished: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.ime(Ime::Commit(text(finished)?.into()))))
}

/// Replaces the focused field's whole state, as a phone's keyboard does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_ime_replace(ui: MaodianUi, state: *const MaodianTextState) -> MaodianStatus {
    enter(ui, |ui, _| {
        let state = read(state)?;
        let whole = text(state.text)?;
        let [selection, composing] = [state.selection, state.composing].map(|ends| {
            let [start, end] = ends.map(|at| whole.floor_char_boundary(at));
            start.min(end)..start.max(end)
        });
        Ok(ui.ime(Ime::Replace(TextState::new(
            whole.into(),
            selection,
            Some(composing).filter(|range| !range.is_empty()),
        ))))
    })
}

/// Shows one page of the input method's candidates by the caret, where the system doesn't; a `count` of 0 hides them.
/// `selected` and `page` count from 0. `selected` is negative for none, and `page_count` is 0 if it isn't known.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_ime_candidates(
    ui: MaodianUi,
    items: *const *const c_char,
    count: usize,
    selected: i32,
    page: u32,
    page_count: u32,
) -> MaodianStatus {
    enter(ui, |ui, _| {
        let items = slice(items, count)?.iter().map(|item| text(*item)).collect::<ApiResult<Vec<_>>>()?;
        let mut candidates = Candidates::new(items, usize::try_from(selected).ok());
        candidates.page = page as usize;
        candidates.page_count = page_count as usize;
        Ok(ui.set_ime_candidates(&candidates)?)
    })
}

/// A gamepad's button went down, or repeats: `up`, `down`, `left`, `right`, `accept`, `back`, `previous` or `next`.
/// It is for a game that reports no releases; others use `maodian_pad_button`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_pad(ui: MaodianUi, action: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.pad(pad_action(text(action)?)?)))
}

/// Moves the focus `up`, `down`, `left` or `right`. Answers whether it did, or scrolled instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_navigate(ui: MaodianUi, direction: *const c_char) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.navigate(pad_action(text(direction)?)?)))
}

fn pad_action(name: &str) -> ApiResult<PadAction> {
    use PadAction::*;
    let action = [Up, Down, Left, Right, Accept, Back, Previous, Next].into_iter().find(|action| action.name() == name);
    action.ok_or_else(|| ApiError::argument(format!("`{name}` is not an action of the gamepad")))
}

/// The window lost the focus: every press is cancelled, and held keys and buttons are released.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_window_blurred(ui: MaodianUi) -> MaodianStatus {
    enter(ui, |ui, _| Ok(ui.window_blurred()))
}

/// Connects the system's clipboard. Without one, copying and pasting work within the UI.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_set_clipboard(
    ui: MaodianUi,
    read: MaodianClipboardRead,
    write: MaodianClipboardWrite,
    user: *mut c_void,
    release: MaodianRelease,
) -> MaodianStatus {
    let clipboard = Callback::new(read.zip(write), user, release);
    enter(ui, |ui, _| {
        let ((read, write), user) = clipboard.parts()?;
        Ok(ui.set_clipboard(GameClipboard { read, write, user }))
    })
}

struct GameClipboard {
    read: unsafe extern "C" fn(*mut c_void) -> *const c_char,
    write: unsafe extern "C" fn(*mut c_void, *const c_char),
    user: User,
}

impl Clipboard for GameClipboard {
    fn read(&mut self) -> Option<String> {
        // SAFETY: the crate's contract.
        unsafe { optional_text((self.read)(self.user.data)) }.ok()?.map(String::from)
    }

    fn write(&mut self, text: &str) {
        // SAFETY: the crate's contract.
        unsafe { (self.write)(self.user.data, c_string(text).as_ptr()) }
    }
}
