//! The input method, through IMM32. The UI draws the preedit, and in full screen also the candidates.

use std::ops::Range;
use std::ptr::null_mut;

use maodian_core::{Candidates, Ime, Rect, TextPurpose, TextState, Ui, WidgetId};
use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::{GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow};
use windows_sys::Win32::UI::Input::Ime::*;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::GetFocus;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use crate::parse_candidate_list;

pub(crate) struct InputMethod {
    window: HWND,
    /// The field that it is turned on for.
    field: Option<WidgetId>,
    caret: Option<Rect>,
    is_composing: bool,
    /// Whether the UI is to draw the candidates, if the game has said so.
    pub chosen_to_draw: Option<bool>,
    /// Whether the UI draws them now.
    draws_candidates: bool,
    /// Which of the input method's lists of candidates the UI shows.
    open_list: Option<u32>,
}

impl InputMethod {
    pub(crate) fn new(window: HWND) -> Self {
        allow(window, false);
        Self {
            window,
            field: None,
            caret: None,
            is_composing: false,
            chosen_to_draw: None,
            draws_candidates: false,
            open_list: None,
        }
    }

    pub(crate) fn message(&mut self, ui: &mut Ui, message: u32, wparam: usize, lparam: isize) -> Option<isize> {
        // If no field of the UI's is focused, the input method is on for one of the game's own fields.
        self.field?;
        match message {
            WM_IME_SETCONTEXT => return Some(self.set_context(wparam, lparam)),
            WM_IME_NOTIFY => return self.notify(ui, wparam as u32, lparam as u32),
            // Some input methods only heed a position that is given now.
            WM_IME_STARTCOMPOSITION => {
                if let Some((context, caret)) = Context::of(self.window).zip(self.caret) {
                    context.place(caret);
                }
            }
            WM_IME_COMPOSITION => {
                self.compose(ui, lparam as u32);
                // An input method may tell of a change to its list before it has made it.
                if self.open_list.is_some() {
                    self.show_candidates(ui);
                }
            }
            _ => {
                self.preedit(ui, &[], 0..0);
                return None;
            }
        }
        Some(0)
    }

    /// Passes on `WM_IME_SETCONTEXT`, without those of the input method's windows that the UI stands in for.
    fn set_context(&self, is_active: usize, windows: isize) -> isize {
        let candidates = if self.draws_candidates { ISC_SHOWUIALLCANDIDATEWINDOW } else { 0 };
        let shown = windows & !((ISC_SHOWUICOMPOSITIONWINDOW | candidates) as isize);
        // SAFETY: this message carries no pointer.
        unsafe { DefWindowProcW(self.window, WM_IME_SETCONTEXT, is_active, shown) }
    }

    /// `lists` has a bit for each list of candidates that the command is about. A command that is consumed doesn't reach
    /// the system's own window.
    fn notify(&mut self, ui: &mut Ui, command: u32, lists: u32) -> Option<isize> {
        self.open_list = match command {
            IMN_OPENCANDIDATE | IMN_CHANGECANDIDATE if self.draws_candidates => {
                Some(if lists == 0 { 0 } else { lists.trailing_zeros() })
            }
            IMN_CLOSECANDIDATE if self.open_list.is_some() => None,
            _ => return None,
        };
        self.show_candidates(ui);
        Some(0)
    }

    fn show_candidates(&self, ui: &mut Ui) {
        let open = self.open_list.zip(Context::of(self.window));
        let candidates = open.map(|(list, context)| context.candidates(list)).unwrap_or_default();
        let shown = ui.set_ime_candidates(&candidates);
        ui.report_failure(shown);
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
        if field != self.field {
            self.open_list = None;
        }
        if std::mem::replace(&mut self.field, field).is_some() != field.is_some() {
            allow(self.window, field.is_some());
        }
        self.choose_candidate_window();
        let caret = request.map(|request| request.caret);
        if std::mem::replace(&mut self.caret, caret) != caret
            && let Some((context, caret)) = Context::of(self.window).zip(caret)
        {
            context.place(caret);
        }
    }

    fn choose_candidate_window(&mut self) {
        let is_on = self.field.is_some();
        let draws = is_on && self.chosen_to_draw.unwrap_or_else(|| fills_monitor(self.window));
        let has_changed = std::mem::replace(&mut self.draws_candidates, draws) != draws;
        // Windows asks which windows to show only as the window or the input method is activated.
        // SAFETY: it takes no pointer.
        if has_changed && is_on && unsafe { GetFocus() } == self.window {
            self.set_context(1, ISC_SHOWUIALL as isize);
        }
    }
}

/// Exclusive full screen can't be told from a borderless window for every graphics API, so both count.
fn fills_monitor(window: HWND) -> bool {
    let mut client = RECT::default();
    let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..MONITORINFO::default() };
    // SAFETY: each only writes the structure that it is given, and that has its size.
    let is_known = unsafe {
        GetClientRect(window, &mut client) != 0
            && GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST), &mut info) != 0
    };
    let monitor = info.rcMonitor;
    is_known && client.right >= monitor.right - monitor.left && client.bottom >= monitor.bottom - monitor.top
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

    /// The current page of one of the lists of candidates.
    fn candidates(&self, list: u32) -> Candidates {
        // SAFETY: with no buffer, nothing is written.
        let size = unsafe { ImmGetCandidateListW(self.1, list, null_mut(), 0) };
        if size == 0 {
            return Candidates::default();
        }
        // In words, so that the structure is aligned.
        let mut words = vec![0_u32; (size as usize).div_ceil(4)];
        // SAFETY: the buffer has at least that size. If the call fails, it stays zeroed, which is an empty list.
        unsafe { ImmGetCandidateListW(self.1, list, words.as_mut_ptr().cast(), size) };
        parse_candidate_list(&words.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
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
