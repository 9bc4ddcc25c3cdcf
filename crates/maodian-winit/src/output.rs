//! From the UI to the window: the mouse pointer's shape, and the input method.

use maodian_core::{Cursor, Rect, TextPurpose, Ui, WidgetId};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorIcon, ImePurpose, Window};

/// What the window has been told, so that it is told only of changes.
#[derive(Default)]
pub(crate) struct Output {
    /// Whether the input method holds a preedit.
    pub is_composing: bool,
    cursor: Option<Cursor>,
    field: Option<(WidgetId, TextPurpose)>,
    caret: Option<Rect>,
}

impl Output {
    pub(crate) fn sync(&mut self, ui: &Ui, window: &Window) {
        self.sync_cursor(ui.cursor(), window);
        self.sync_ime(ui, window);
    }

    fn sync_cursor(&mut self, cursor: Option<Cursor>, window: &Window) {
        let before = std::mem::replace(&mut self.cursor, cursor);
        if before == cursor {
            return;
        }
        window.set_cursor(cursor.map_or(CursorIcon::Default, icon));
        if [before, cursor].contains(&Some(Cursor::None)) {
            window.set_cursor_visible(cursor != Some(Cursor::None));
        }
    }

    fn sync_ime(&mut self, ui: &Ui, window: &Window) {
        // On a phone, allowing the input method is what shows the keyboard.
        let has_soft_keyboard = cfg!(any(target_os = "android", target_os = "ios"));
        let request = ui.text_request().filter(|request| request.purpose != TextPurpose::Password || has_soft_keyboard);
        let field = ui.focused().zip(request.as_ref().map(|request| request.purpose));
        // The field ended the composition itself, as on a click. Only switching off makes an input method forget it.
        let is_abandoned =
            self.is_composing && request.as_ref().is_none_or(|request| request.state.composing.is_none());
        if field != self.field || is_abandoned {
            if self.field.is_some() && (field.is_none() || self.is_composing) {
                window.set_ime_allowed(false);
            }
            if let Some((_, purpose)) = field {
                window.set_ime_purpose(if purpose == TextPurpose::Password {
                    ImePurpose::Password
                } else {
                    ImePurpose::Normal
                });
                window.set_ime_allowed(true);
            }
            self.field = field;
            self.caret = None;
            self.is_composing = false;
            flush_ime(window);
        }
        if let Some(request) = request.filter(|request| self.caret != Some(request.caret)) {
            self.caret = Some(request.caret);
            place_candidates(request.caret, window);
            flush_ime(window);
        }
    }
}

fn is_x11(window: &Window) -> bool {
    window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Xlib(_)))
}

/// On X11 winit holds requests for the input method until the next event, which would be the player's first key.
/// Rewriting a property of the window causes one.
fn flush_ime(window: &Window) {
    if is_x11(window) && window.has_focus() {
        window.request_user_attention(None);
    }
}

fn place_candidates(caret: Rect, window: &Window) {
    // X11 takes only a point, and puts the candidates below it.
    let top = if is_x11(window) { caret.end().y } else { caret.origin.y };
    window
        .set_ime_cursor_area(PhysicalPosition::new(caret.origin.x, top), PhysicalSize::new(caret.size.x, caret.size.y));
}

fn icon(cursor: Cursor) -> CursorIcon {
    match cursor {
        Cursor::Hand => CursorIcon::Pointer,
        Cursor::Text => CursorIcon::Text,
        Cursor::Move => CursorIcon::Move,
        Cursor::Grab => CursorIcon::Grab,
        Cursor::Grabbing => CursorIcon::Grabbing,
        Cursor::Crosshair => CursorIcon::Crosshair,
        Cursor::NotAllowed => CursorIcon::NotAllowed,
        Cursor::Wait => CursorIcon::Wait,
        Cursor::Help => CursorIcon::Help,
        Cursor::ResizeHorizontal => CursorIcon::EwResize,
        Cursor::ResizeVertical => CursorIcon::NsResize,
        Cursor::ResizeFalling => CursorIcon::NwseResize,
        Cursor::ResizeRising => CursorIcon::NeswResize,
        _ => CursorIcon::Default,
    }
}
