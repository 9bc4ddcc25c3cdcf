//! From a window's messages to a UI's input calls.

use std::ffi::c_void;

use maodian_core::Ui;
use windows_sys::Win32::Foundation::RECT;
use windows_sys::Win32::UI::HiDpi::GetDpiForWindow;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use crate::cursor::CursorShape;
use crate::ime::InputMethod;
use crate::keyboard::Keyboard;
use crate::pointer::Pointers;
use crate::{SystemClipboard, halves};

/// Connects one window to one [`Ui`]. Use it on the window's thread.
///
/// Windows answers some of its calls by calling the window procedure again. If the bridge or the UI is borrowed then,
/// as [`RefCell::try_borrow_mut`](std::cell::RefCell::try_borrow_mut) tells, pass that message to `DefWindowProc`.
pub struct Bridge {
    window: *mut c_void,
    pointers: Pointers,
    keyboard: Keyboard,
    input_method: InputMethod,
    shape: CursorShape,
}

impl Bridge {
    /// Gives the UI the window's size and scale and the clipboard, and turns the input method off until a text field
    /// wants it. Unless the game has [chosen](Ui::set_loading), it also has art loaded on threads.
    ///
    /// # Safety
    /// `window` must be an `HWND` of this thread, for as long as the bridge is used.
    pub unsafe fn attach(ui: &mut Ui, window: *mut c_void) -> Self {
        let mut client = RECT::default();
        // SAFETY: it only writes the rectangle.
        let dpi = unsafe {
            GetClientRect(window, &mut client);
            GetDpiForWindow(window)
        };
        resize(ui, [client.right as u32, client.bottom as u32]);
        set_dpi(ui, dpi);
        ui.set_default_loading(maodian_jobs::thread_pool);
        ui.set_clipboard(SystemClipboard::new(window));
        Self {
            window,
            pointers: Pointers::new(window),
            keyboard: Keyboard::default(),
            input_method: InputMethod::new(window),
            shape: CursorShape::default(),
        }
    }

    /// Sets the code page of an ANSI window's `WM_CHAR`, such as 936. By default it is the keyboard layout's.
    pub fn set_code_page(&mut self, code_page: u32) {
        self.keyboard.characters.code_page = Some(code_page);
    }

    /// Chooses who draws the input method's candidates. By default the UI does while the window fills its monitor,
    /// since exclusive full screen hides the system's window, and the system does otherwise.
    pub fn set_draws_candidates(&mut self, is_drawn_by_ui: bool) {
        self.input_method.chosen_to_draw = Some(is_drawn_by_ui);
    }

    /// Gives the UI a message. If it consumes it, the window procedure must return this result and do nothing else.
    pub fn message(&mut self, ui: &mut Ui, message: u32, wparam: usize, lparam: isize) -> Option<isize> {
        let is_consumed = match message {
            WM_SIZE => {
                resize(ui, halves(lparam as usize).map(u32::from));
                false
            }
            WM_DPICHANGED => {
                set_dpi(ui, halves(wparam)[0].into());
                false
            }
            WM_KILLFOCUS => {
                self.keyboard.forget();
                self.pointers.release_capture();
                ui.window_blurred();
                false
            }
            WM_SETCURSOR => {
                let is_over_client =
                    wparam == self.window as usize && u32::from(halves(lparam as usize)[0]) == HTCLIENT;
                return (is_over_client && self.shape.show(ui.cursor())).then_some(1);
            }
            WM_KEYDOWN | WM_SYSKEYDOWN => self.keyboard.press(ui, wparam as u16, lparam, message == WM_SYSKEYDOWN),
            WM_KEYUP | WM_SYSKEYUP => self.keyboard.release(ui, wparam as u16, lparam),
            // SAFETY: it takes no pointer.
            WM_CHAR => self.keyboard.character(ui, wparam as u16, unsafe { IsWindowUnicode(self.window) } != 0),
            WM_IME_SETCONTEXT
            | WM_IME_STARTCOMPOSITION
            | WM_IME_COMPOSITION
            | WM_IME_ENDCOMPOSITION
            | WM_IME_NOTIFY => {
                return self.input_method.message(ui, message, wparam, lparam);
            }
            _ => return self.pointers.message(ui, message, wparam, lparam),
        };
        is_consumed.then_some(0)
    }

    /// Gives Windows the mouse pointer's shape and the input method's state. Call it after each update.
    pub fn sync(&mut self, ui: &Ui) {
        if self.pointers.is_inside {
            self.shape.follow(ui.cursor());
        }
        self.input_method.sync(ui);
    }
}

/// A minimised window has no size, and its layout should stay as it was.
fn resize(ui: &mut Ui, [width, height]: [u32; 2]) {
    if width > 0 && height > 0 {
        ui.resize(width, height);
    }
}

fn set_dpi(ui: &mut Ui, dpi: u32) {
    ui.set_device_scale(dpi as f32 / USER_DEFAULT_SCREEN_DPI as f32);
}
