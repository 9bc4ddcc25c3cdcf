//! The mouse pointer's shape.

use std::ptr::null_mut;

use maodian_core::Cursor;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

#[derive(Default)]
pub(crate) struct CursorShape {
    shown: Option<Cursor>,
    /// What the game showed before the UI took over.
    game_cursor: HCURSOR,
}

impl CursorShape {
    /// Updates the shape when it changes while the mouse is still or captured, because Windows sends no `WM_SETCURSOR`
    /// then.
    pub(crate) fn follow(&mut self, cursor: Option<Cursor>) {
        if cursor != self.shown && !self.show(cursor) {
            // SAFETY: Windows checks the handle.
            unsafe { SetCursor(self.game_cursor) };
        }
    }

    /// Returns whether the UI has a shape to show.
    pub(crate) fn show(&mut self, cursor: Option<Cursor>) -> bool {
        let before = std::mem::replace(&mut self.shown, cursor);
        let Some(cursor) = cursor else { return false };
        let name = match cursor {
            Cursor::Hand | Cursor::Grab => IDC_HAND,
            Cursor::Text => IDC_IBEAM,
            Cursor::Move | Cursor::Grabbing => IDC_SIZEALL,
            Cursor::Crosshair => IDC_CROSS,
            Cursor::NotAllowed => IDC_NO,
            Cursor::Wait => IDC_WAIT,
            Cursor::Help => IDC_HELP,
            Cursor::ResizeHorizontal => IDC_SIZEWE,
            Cursor::ResizeVertical => IDC_SIZENS,
            Cursor::ResizeFalling => IDC_SIZENWSE,
            Cursor::ResizeRising => IDC_SIZENESW,
            _ => IDC_ARROW,
        };
        // SAFETY: the name is one of the system's own.
        let replaced =
            unsafe { SetCursor(if cursor == Cursor::None { null_mut() } else { LoadCursorW(null_mut(), name) }) };
        if before.is_none() {
            self.game_cursor = replaced;
        }
        true
    }
}
