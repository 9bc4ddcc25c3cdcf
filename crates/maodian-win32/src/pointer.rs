//! The mouse, its wheel and fingers.

use maodian_core::{MouseButton, Pointer, Ui, Vec2, Wheel};
use windows_sys::Win32::Foundation::{HWND, POINT};
use windows_sys::Win32::Graphics::Gdi::ScreenToClient;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::Input::Pointer::GetPointerType;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use crate::{halves, keyboard};

/// Defined here because the bindings have it in the large module for common controls.
const WM_MOUSELEAVE: u32 = 0x02a3;
/// The pointer that stands for the mouse, after `EnableMouseInPointer`.
const MOUSE_POINTER: u16 = 1;
/// How Windows marks the mouse messages that it makes from a touch, in all but the low 7 bits.
const FROM_TOUCH: u32 = 0xff51_5780;

pub(crate) struct Pointers {
    window: HWND,
    pub is_inside: bool,
    /// The buttons whose presses the UI consumed. While there are any, the window has the capture.
    held: Vec<MouseButton>,
}

impl Pointers {
    pub(crate) fn new(window: HWND) -> Self {
        Self { window, is_inside: false, held: Vec::new() }
    }

    pub(crate) fn message(&mut self, ui: &mut Ui, message: u32, wparam: usize, lparam: isize) -> Option<isize> {
        let is_consumed = match message {
            // SAFETY: it takes no pointer.
            WM_MOUSEFIRST..=WM_MOUSELAST if unsafe { GetMessageExtraInfo() } as u32 & !0x7f == FROM_TOUCH => false,
            WM_MOUSEFIRST..=WM_MOUSELAST => self.mouse(ui, message, halves(wparam)[1], point(lparam)),
            WM_MOUSELEAVE => {
                self.is_inside = false;
                ui.pointer_leave();
                false
            }
            WM_CAPTURECHANGED if lparam != self.window as isize && !self.held.is_empty() => {
                self.held.clear();
                ui.pointer_cancel(Pointer::Mouse);
                false
            }
            WM_POINTERDOWN | WM_POINTERUPDATE | WM_POINTERUP | WM_POINTERCAPTURECHANGED => {
                self.finger(ui, message, halves(wparam), point(lparam))
            }
            _ => false,
        };
        is_consumed.then_some(matches!(message, WM_XBUTTONDOWN..=WM_XBUTTONDBLCLK).into())
    }

    /// Gives up the capture.
    pub(crate) fn release_capture(&mut self) {
        if !std::mem::take(&mut self.held).is_empty() {
            // SAFETY: it takes no pointer.
            unsafe { ReleaseCapture() };
        }
    }

    /// `detail` is the wheel's turn or the side button's number.
    fn mouse(&mut self, ui: &mut Ui, message: u32, detail: u16, at: POINT) -> bool {
        ui.set_modifiers(keyboard::modifiers());
        let button = match message {
            WM_MOUSEMOVE => {
                self.watch_for_leaving();
                return ui.pointer_move(Pointer::Mouse, vector(at));
            }
            WM_MOUSEWHEEL | WM_MOUSEHWHEEL => {
                let turn = f32::from(detail as i16) / WHEEL_DELTA as f32;
                let notches = if message == WM_MOUSEWHEEL { Vec2::new(0.0, -turn) } else { Vec2::new(turn, 0.0) };
                return ui.wheel(Wheel::Notches(notches));
            }
            WM_LBUTTONDOWN..=WM_LBUTTONDBLCLK => MouseButton::Primary,
            WM_RBUTTONDOWN..=WM_RBUTTONDBLCLK => MouseButton::Secondary,
            WM_MBUTTONDOWN..=WM_MBUTTONDBLCLK => MouseButton::Middle,
            _ if detail == XBUTTON1 => MouseButton::Back,
            _ => MouseButton::Forward,
        };
        if matches!(message, WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP | WM_XBUTTONUP) {
            if self.held == [button] {
                self.release_capture();
            }
            self.held.retain(|other| *other != button);
            return ui.pointer_up(Pointer::Mouse, vector(at), button);
        }
        let is_consumed = ui.pointer_down(Pointer::Mouse, vector(at), button);
        if is_consumed && !self.held.contains(&button) {
            self.held.push(button);
            // SAFETY: it takes no pointer.
            unsafe { SetCapture(self.window) };
        }
        is_consumed
    }

    fn watch_for_leaving(&mut self) {
        if !std::mem::replace(&mut self.is_inside, true) {
            let size = size_of::<TRACKMOUSEEVENT>() as u32;
            let mut request =
                TRACKMOUSEEVENT { cbSize: size, dwFlags: TME_LEAVE, hwndTrack: self.window, dwHoverTime: 0 };
            // SAFETY: the request is whole.
            unsafe { TrackMouseEvent(&mut request) };
        }
    }

    /// Handles a touch message. A pen is left to Windows, which turns it into mouse messages.
    fn finger(&self, ui: &mut Ui, message: u32, [id, flags]: [u16; 2], mut at: POINT) -> bool {
        let mut kind = PT_TOUCH;
        // SAFETY: each only writes its second argument.
        unsafe {
            GetPointerType(id.into(), &mut kind);
            ScreenToClient(self.window, &mut at);
        }
        if id == MOUSE_POINTER || kind == PT_PEN {
            return false;
        }
        let finger = Pointer::Finger(id.into());
        let at = vector(at);
        let is_cancelled = u32::from(flags) & POINTER_MESSAGE_FLAG_CANCELED != 0;
        match message {
            WM_POINTERDOWN => ui.pointer_down(finger, at, MouseButton::Primary),
            WM_POINTERUPDATE if !is_cancelled => ui.pointer_move(finger, at),
            WM_POINTERUP if !is_cancelled => ui.pointer_up(finger, at, MouseButton::Primary),
            _ => {
                ui.pointer_cancel(finger);
                false
            }
        }
    }
}

/// Coordinates are negative to the left of and above the window, and on some displays.
fn point(lparam: isize) -> POINT {
    let [x, y] = halves(lparam as usize).map(|half| i32::from(half as i16));
    POINT { x, y }
}

fn vector(point: POINT) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}
