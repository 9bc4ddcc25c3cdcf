//! From the UI to the window: the mouse pointer's shape, the input method and the clipboard.

use macroquad::miniquad::{CursorIcon, window};
use maodian_core::{Clipboard, Cursor, Rect, Ui};

/// What the window has been told, so that it is told only of changes.
#[derive(Default)]
pub(crate) struct Output {
    cursor: Option<Cursor>,
    caret: Option<Rect>,
    is_editing: Option<bool>,
}

impl Output {
    pub(crate) fn sync(&mut self, ui: &Ui) {
        if std::mem::replace(&mut self.cursor, ui.cursor()) != self.cursor {
            window::set_mouse_cursor(self.cursor.map_or(CursorIcon::Default, icon));
        }
        let caret = ui.text_request().map(|request| request.caret);
        if self.is_editing.replace(caret.is_some()) != self.is_editing {
            window::set_ime_enabled(caret.is_some());
            if cfg!(any(target_os = "android", target_os = "ios")) {
                window::show_keyboard(caret.is_some());
            }
        }
        if std::mem::replace(&mut self.caret, caret) != caret
            && let Some(caret) = caret
        {
            window::set_ime_position(caret.origin.x as i32, caret.end().y as i32);
        }
    }
}

fn icon(cursor: Cursor) -> CursorIcon {
    match cursor {
        Cursor::Hand | Cursor::Grab => CursorIcon::Pointer,
        Cursor::Text => CursorIcon::Text,
        Cursor::Move | Cursor::Grabbing => CursorIcon::Move,
        Cursor::Crosshair => CursorIcon::Crosshair,
        Cursor::NotAllowed => CursorIcon::NotAllowed,
        Cursor::Wait => CursorIcon::Wait,
        Cursor::Help => CursorIcon::Help,
        Cursor::ResizeHorizontal => CursorIcon::EWResize,
        Cursor::ResizeVertical => CursorIcon::NSResize,
        Cursor::ResizeFalling => CursorIcon::NWSEResize,
        Cursor::ResizeRising => CursorIcon::NESWResize,
        _ => CursorIcon::Default,
    }
}

pub(crate) struct SystemClipboard;

impl Clipboard for SystemClipboard {
    fn read(&mut self) -> Option<String> {
        window::clipboard_get()
    }

    fn write(&mut self, text: &str) {
        window::clipboard_set(text);
    }
}
