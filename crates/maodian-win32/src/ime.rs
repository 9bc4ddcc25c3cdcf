//! The input method, through IMM32. The UI draws the preedit; the system draws the candidates.

use std::ops::Range;
use std::ptr::null_mut;

use maodian_core::{Ime, Rect, TextPurpose, TextState, Ui, WidgetId};
use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::UI::Input::Ime::*;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

pub(crate) struct InputMethod {
    window: HWND,
    /// The field that it is turned on for.
    field: Option<WidgetId>,
    caret: Option<Rect>,
    is_composing: bool,
}

impl InputMethod {
    pub(crate) fn new(window: HWND) -> Self {
        allow(window, false);
        Self { window, field: None, caret: None, is_composing: false }
    }

    pub(crate) fn message(&mut self, ui: &mut Ui, message: u32, wparam: usize, lparam: isize) -> Option<isize> {
        // If no field of the UI's is focused, the input method is on for one of the game's own fields.
        self.field?;
        match message {
            WM_IME_SETCONTEXT => {
                let parts = lparam & !(ISC_SHOWUICOMPOSITIONWINDOW as isize);
                // SAFETY: this message carries no pointer.
                return Some(unsafe { DefWindowProcW(self.window, message, wparam, parts) });
            }
            // Some input methods only heed a position that is given now.
            WM_IME_STARTCOMPOSITION => {
                if let Some((context, caret)) = Context::of(self.window).zip(self.caret) {
                    context.place(caret);
                }
            }
            WM_IME_COMPOSITION => self.compose(ui, lparam as u32),
            _ => {
                self.preedit(ui, &[], 0..0);
                return None;
            }
        }
        Some(0)
    }

    fn compose(&mut self, ui: &mut Ui, changes: u32) {
        let Some(context) = Context::of(self.window) else { return };
        if changes & GCS_RESULTSTR != 0 {
            self.is_composing = false;
            ui.ime(Ime::Commit(String::from_utf16_lossy(&context.text(GCS_RESULTSTR))));
        }
        // With no flags at all, the composition was cancelled.
        if changes == 0 {
            self.preedit(ui, &[], 0..0);
        } else if changes & (GCS_COMPSTR | GCS_COMPATTR | GCS_CURSORPOS) != 0 {
            let text = context.text(GCS_COMPSTR);
            let caret = context.number(GCS_CURSORPOS).unwrap_or(text.len());
            self.preedit(ui, &text, context.target_clause().unwrap_or(caret..caret));
        }
    }

    /// `cursor` is the caret or the clause, in units of `text`.
    fn preedit(&mut self, ui: &mut Ui, text: &[u16], cursor: Range<usize>) {
        if std::mem::replace(&mut self.is_composing, !text.is_empty()) || !text.is_empty() {
            let whole = String::from_utf16_lossy(text);
            let state = TextState::from_utf16(whole, [cursor.start, cursor.end], None);
            ui.ime(Ime::Preedit(state.text, Some(state.selection)));
        }
    }

    pub(crate) fn sync(&mut self, ui: &Ui) {
        let request = ui.text_request().filter(|request| request.purpose != TextPurpose::Password);
        let field = request.as_ref().and(ui.focused());
        // The field ended the composition itself, as on a click.
        let is_over = field != self.field || request.as_ref().is_none_or(|request| request.state.composing.is_none());
        if is_over
            && std::mem::take(&mut self.is_composing)
            && let Some(context) = Context::of(self.window)
        {
            context.cancel();
        }
        if std::mem::replace(&mut self.field, field).is_some() != field.is_some() {
            allow(self.window, field.is_some());
        }
        let caret = request.map(|request| request.caret);
        if std::mem::replace(&mut self.caret, caret) != caret
            && let Some((context, caret)) = Context::of(self.window).zip(caret)
        {
            context.place(caret);
        }
    }
}

/// Turns the input method on or off. While it is off, letters reach the game as keys.
fn allow(window: HWND, is_allowed: bool) {
    // SAFETY: a null context is allowed, and means none or the default.
    unsafe { ImmAssociateContextEx(window, null_mut(), if is_allowed { IACE_DEFAULT } else { 0 }) };
}

/// A window's input context, while it is held.
struct Context(HWND, HIMC);

impl Context {
    fn of(window: HWND) -> Option<Self> {
        // SAFETY: it takes no pointer.
        let context = unsafe { ImmGetContext(window) };
        (!context.is_null()).then(|| Self(window, context))
    }

    /// A position, or a text's size in bytes.
    fn number(&self, what: u32) -> Option<usize> {
        // SAFETY: with no buffer, nothing is written.
        unsafe { ImmGetCompositionStringW(self.1, what, null_mut(), 0) }.try_into().ok()
    }

    fn text(&self, what: u32) -> Vec<u16> {
        let mut text = vec![0; self.number(what).unwrap_or(0) / 2];
        // SAFETY: the size is the buffer's.
        unsafe { ImmGetCompositionStringW(self.1, what, text.as_mut_ptr().cast(), text.len() as u32 * 2) };
        text
    }

    /// The clause that the player is converting, in UTF-16 units. Each unit has a byte of attributes.
    fn target_clause(&self) -> Option<Range<usize>> {
        let mut attributes = vec![0_u8; self.number(GCS_COMPATTR)?];
        let size = attributes.len() as u32;
        // SAFETY: the size is the buffer's.
        unsafe { ImmGetCompositionStringW(self.1, GCS_COMPATTR, attributes.as_mut_ptr().cast(), size) };
        let is_target =
            |attribute: &u8| matches!(u32::from(*attribute), ATTR_TARGET_CONVERTED | ATTR_TARGET_NOTCONVERTED);
        let start = attributes.iter().position(is_target)?;
        Some(start..start + attributes[start..].iter().take_while(|attribute| is_target(attribute)).count())
    }

    fn cancel(&self) {
        // SAFETY: the context is held.
        unsafe { ImmNotifyIME(self.1, NI_COMPOSITIONSTR, CPS_CANCEL, 0) };
    }

    /// Some input methods follow the composition window, and some the candidate window.
    fn place(&self, caret: Rect) {
        let [left, top, right, bottom] = caret.edges().map(|edge| edge.round() as i32);
        let area = RECT { left, top, right, bottom };
        let composition = COMPOSITIONFORM { dwStyle: CFS_POINT, ptCurrentPos: POINT { x: left, y: top }, rcArea: area };
        let below = POINT { x: left, y: bottom };
        let candidates = CANDIDATEFORM { dwIndex: 0, dwStyle: CFS_EXCLUDE, ptCurrentPos: below, rcArea: area };
        // SAFETY: the context is held, and both forms are whole.
        unsafe {
            ImmSetCompositionWindow(self.1, &composition);
            ImmSetCandidateWindow(self.1, &candidates);
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: the context is held.
        unsafe { ImmReleaseContext(self.0, self.1) };
    }
}
