//! Gives the bridge the messages of a real window.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "plain Win32 calls on the test's own window")]
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::ptr::{null, null_mut};

use maodian_core::{Ui, Value};
use maodian_win32::Bridge;
use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::UI::Input::Ime::*;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::WindowsAndMessaging::*;
use windows_sys::{s, w};

const LAYOUT: &str = r#"<Layout>
  <Edit id="chat" pos="20 20" size="200 60" multiline="true"/>
  <CheckBox id="box" pos="20 100" size="100 30"/>
  <ScrollView id="view" pos="240 20" size="100 100"><Panel size="900 900"/></ScrollView>
</Layout>"#;

struct Window {
    handle: HWND,
    ui: Ui,
    bridge: Bridge,
}

impl Window {
    /// 400×300, at 100, 50 on the screen.
    fn open(is_unicode: bool) -> Self {
        let (style, none) = (WS_POPUP | WS_VISIBLE, null_mut());
        let handle = unsafe {
            if is_unicode {
                let class =
                    WNDCLASSW { lpfnWndProc: Some(DefWindowProcW), lpszClassName: w!("W"), ..Default::default() };
                RegisterClassW(&class);
                CreateWindowExW(0, w!("W"), null(), style, 100, 50, 400, 300, none, none, none, null())
            } else {
                let class =
                    WNDCLASSA { lpfnWndProc: Some(DefWindowProcA), lpszClassName: s!("A"), ..Default::default() };
                RegisterClassA(&class);
                CreateWindowExA(0, s!("A"), null(), style, 100, 50, 400, 300, none, none, none, null())
            }
        };
        assert_eq!(unsafe { IsWindowUnicode(handle) } != 0, is_unicode);
        let mut ui = Ui::new();
        maodian_widgets::register_all(&mut ui).unwrap();
        ui.set_system_fonts(false);
        let bridge = unsafe { Bridge::attach(&mut ui, handle) };
        ui.open_text("main.xml", LAYOUT).unwrap();
        ui.update(0.0);
        Self { handle, ui, bridge }
    }

    /// Sends a message, runs a frame, and returns whether the UI consumed the message.
    fn send(&mut self, message: u32, wparam: impl Into<usize>, [x, y]: [i16; 2]) -> bool {
        let result =
            self.bridge.message(&mut self.ui, message, wparam.into(), (x as u16 as isize) | (y as isize) << 16);
        self.ui.update(1.0 / 60.0);
        self.bridge.sync(&self.ui);
        result.is_some()
    }

    fn click(&mut self, at: [i16; 2]) -> [bool; 3] {
        [WM_MOUSEMOVE, WM_LBUTTONDOWN, WM_LBUTTONUP].map(|message| self.send(message, 0_u16, at))
    }

    fn type_units(&mut self, units: &[u16]) {
        assert!(units.iter().all(|unit| self.send(WM_CHAR, *unit, [0, 0])));
    }

    fn control(&mut self, code: VIRTUAL_KEY) {
        let mut state = [0; 256];
        state[usize::from(VK_CONTROL)] = 0x80;
        unsafe { SetKeyboardState(state.as_ptr()) };
        assert!(self.send(WM_KEYDOWN, code, [0, 0]));
        self.type_units(&[code - 0x40]);
        unsafe { SetKeyboardState([0; 256].as_ptr()) };
        assert!(self.send(WM_KEYUP, code, [0, 0]));
    }

    fn value(&mut self, id: &str, property: &str) -> Value {
        self.ui.value(self.ui.find(id).unwrap(), property).unwrap()
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        unsafe { DestroyWindow(self.handle) };
    }
}

#[test]
#[ignore = "needs a desktop"]
fn the_mouse_is_consumed_only_over_the_ui_and_captured_while_pressed() {
    let mut window = Window::open(true);
    assert_eq!(window.click([380, 280]), [false; 3]);
    assert_eq!(window.click([30, 110]), [true; 3]);
    assert_eq!(window.value("box", "checked"), true.into());

    window.send(WM_LBUTTONDBLCLK, 0_u16, [30, 110]);
    assert_eq!(unsafe { GetCapture() }, window.handle);
    assert!(window.send(WM_LBUTTONUP, 0_u16, [-30, -110]));
    assert!(unsafe { GetCapture() }.is_null());

    window.send(WM_LBUTTONDOWN, 0_u16, [30, 110]);
    window.send(WM_CAPTURECHANGED, 0_u16, [0, 0]);
    window.send(WM_LBUTTONUP, 0_u16, [30, 110]);
    assert_eq!(window.value("box", "checked"), true.into());
}

#[test]
#[ignore = "needs a desktop"]
fn the_wheel_scrolls_both_ways() {
    let mut window = Window::open(true);
    window.send(WM_MOUSEMOVE, 0_u16, [280, 60]);
    assert!(window.send(WM_MOUSEWHEEL, usize::from(-120_i16 as u16) << 16, [380, 110]));
    assert!(window.send(WM_MOUSEHWHEEL, 120_usize << 16, [380, 110]));
    window.ui.update(1.0);
    assert!(["scroll-x", "scroll-y"].iter().all(|axis| window.value("view", axis).as_number().unwrap() > 0.0));
}

#[test]
#[ignore = "needs a desktop"]
fn a_touch_is_in_screen_coordinates_and_can_be_cancelled() {
    let mut window = Window::open(true);
    for flags in [0, POINTER_MESSAGE_FLAG_CANCELED as usize] {
        assert!(window.send(WM_POINTERDOWN, 7_u16, [130, 160]));
        window.send(WM_POINTERUP, 7 | flags << 16, [130, 160]);
        assert_eq!(window.value("box", "checked"), true.into());
    }
}

#[test]
#[ignore = "needs a desktop"]
fn size_and_scale_follow_the_window() {
    let mut window = Window::open(true);
    assert_eq!(window.ui.window_size(), [400, 300]);
    assert!(!window.send(WM_DPICHANGED, 120_usize << 16 | 120, [0, 0]));
    assert!(!window.send(WM_SIZE, 0_u16, [500, 375]));
    window.send(WM_SIZE, SIZE_MINIMIZED as u16, [0, 0]);
    assert_eq!((window.ui.window_size(), window.ui.scale()), ([500, 375], 1.25));
}

#[test]
#[ignore = "needs a desktop"]
fn surrogate_pairs_are_joined_and_lone_halves_dropped() {
    let mut window = Window::open(true);
    assert!(!window.send(WM_CHAR, b'w', [0, 0]));
    window.click([30, 30]);
    window.type_units(&[0x4f60, 0xd842, 0xdfb7, 0xd83d, 0x61, 0xde00, 0x08]);
    assert_eq!(window.value("chat", "text"), "你𠮷a".into());
    assert!(window.send(WM_KEYDOWN, VK_PROCESSKEY, [0, 0]));
    assert!(!window.send(WM_SYSKEYDOWN, VK_F4, [0, 0]));
}

#[test]
#[ignore = "needs a desktop"]
fn an_ansi_window_takes_double_bytes() {
    let mut window = Window::open(false);
    window.bridge.set_code_page(936);
    window.click([30, 30]);
    // The second byte of 丂 is also the code of `@`.
    window.type_units(&[0xc4, 0xe3, 0x61, 0xbac3, 0x81, 0x40]);
    assert_eq!(window.value("chat", "text"), "你a好丂".into());
}

#[test]
#[ignore = "needs a desktop"]
fn text_goes_through_the_clipboard() {
    let mut window = Window::open(true);
    maodian_core::Clipboard::write(&mut maodian_win32::SystemClipboard::new(window.handle), "青莲\n剑客");
    window.click([30, 30]);
    window.control(VK_V);
    window.type_units(&[0x21]);
    window.control(VK_A);
    window.control(VK_X);
    assert_eq!(window.value("chat", "text"), "".into());
    assert_eq!(window.ui.clipboard().read().unwrap(), "青莲\n剑客!");
}

#[test]
#[ignore = "needs a desktop"]
fn the_input_method_is_on_only_in_a_field_and_follows_its_caret() {
    let mut window = Window::open(true);
    assert!(unsafe { ImmGetContext(window.handle) }.is_null());
    window.click([30, 30]);
    let context = unsafe { ImmGetContext(window.handle) };

    unsafe { ImmSetCompositionStringW(context, SCS_SETSTR, w!("ni hao").cast(), 12, null(), 0) };
    assert!(window.send(WM_IME_STARTCOMPOSITION, 0_u16, [0, 0]));
    assert!(window.send(WM_IME_COMPOSITION, 0_u16, [GCS_COMPSTR as i16, 0]));
    assert_eq!([window.value("chat", "preedit"), window.value("chat", "text")], ["ni hao".into(), "".into()]);

    let mut form = CANDIDATEFORM::default();
    unsafe { ImmGetCandidateWindow(context, 0, &mut form) };
    let caret = window.ui.text_request().unwrap().caret;
    assert_eq!([form.ptCurrentPos.x, form.ptCurrentPos.y], [caret.origin.x, caret.end().y].map(|at| at.round() as i32));

    unsafe {
        ImmSetCompositionStringW(context, SCS_SETSTR, w!("你好").cast(), 4, null(), 0);
        ImmNotifyIME(context, NI_COMPOSITIONSTR, CPS_COMPLETE, 0);
    }
    assert!(window.send(WM_IME_COMPOSITION, 0_u16, [GCS_RESULTSTR as i16, 0]));
    assert_eq!([window.value("chat", "preedit"), window.value("chat", "text")], ["".into(), "你好".into()]);

    window.ui.clear_focus();
    window.send(WM_NULL, 0_u16, [0, 0]);
    assert!(unsafe { ImmGetContext(window.handle) }.is_null());
}

#[test]
fn the_ui_takes_the_candidates_only_in_full_screen_or_if_it_is_told_to() {
    let mut window = Window::open(true);
    window.click([30, 30]);
    let takes_them = |window: &mut Window| {
        window.send(WM_NULL, 0_u16, [0, 0]);
        [IMN_OPENCANDIDATE, IMN_CLOSECANDIDATE].map(|command| window.send(WM_IME_NOTIFY, command as u16, [1, 0]))
    };
    assert_eq!(takes_them(&mut window), [false; 2]);
    unsafe { MoveWindow(window.handle, 0, 0, GetSystemMetrics(SM_CXSCREEN), GetSystemMetrics(SM_CYSCREEN), 0) };
    assert_eq!(takes_them(&mut window), [true; 2]);
    window.bridge.set_draws_candidates(false);
    assert_eq!(takes_them(&mut window), [false; 2]);
}
