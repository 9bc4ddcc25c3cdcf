//! Keys and typed text.

use maodian_core::{Key, KeyCode, Keystroke, Modifiers, Ui};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;

use crate::characters::Characters;

#[derive(Default)]
pub(crate) struct Keyboard {
    pub characters: Characters,
    /// Whether the last key moved the focus, as by opening a chat box. Its character is then not typed.
    has_moved_focus: bool,
    /// Whether the UI used the last key, such as Space on a button. Its character is then kept from the game too.
    is_used: bool,
}

impl Keyboard {
    pub(crate) fn press(&mut self, ui: &mut Ui, code: VIRTUAL_KEY, lparam: isize, is_system_key: bool) -> bool {
        ui.set_modifiers(modifiers());
        // Windows needs these to close the window and to open its menu.
        if is_system_key && matches!(code, VK_F4 | VK_SPACE) {
            return false;
        }
        let focus = ui.focused();
        self.is_used = keystroke(code, lparam).map_or(ui.holds_keys(), |key| ui.key_down(key));
        self.has_moved_focus = ui.focused() != focus;
        self.is_used
    }

    pub(crate) fn release(&mut self, ui: &mut Ui, code: VIRTUAL_KEY, lparam: isize) -> bool {
        self.has_moved_focus = false;
        self.is_used = false;
        ui.set_modifiers(modifiers());
        keystroke(code, lparam).is_some_and(|key| ui.key_up(key))
    }

    pub(crate) fn character(&mut self, ui: &mut Ui, unit: u16, is_unicode: bool) -> bool {
        let text = if is_unicode { self.characters.push_utf16(unit) } else { self.characters.push_ansi(unit) };
        if text.is_empty() || text.contains(char::is_control) || self.has_moved_focus {
            return self.is_used || ui.holds_keys();
        }
        ui.type_text(&text) || self.is_used
    }

    /// Resets the state when the window loses the focus, because the releases will go to another window.
    pub(crate) fn forget(&mut self) {
        self.has_moved_focus = false;
        self.is_used = false;
        self.characters.first_half = None;
    }
}

pub(crate) fn modifiers() -> Modifiers {
    // SAFETY: it takes no pointer.
    let is_down = |code: VIRTUAL_KEY| unsafe { GetKeyState(code.into()) } < 0;
    let mut held = Modifiers::empty();
    held.set(Modifiers::SHIFT, is_down(VK_SHIFT));
    held.set(Modifiers::CTRL, is_down(VK_CONTROL));
    held.set(Modifiers::ALT, is_down(VK_MENU));
    held.set(Modifiers::META, is_down(VK_LWIN) || is_down(VK_RWIN));
    held
}

/// Bits 16 to 23 of a key message's `lparam` are the scan code, and bit 24 marks an extended key.
fn keystroke(code: VIRTUAL_KEY, lparam: isize) -> Option<Keystroke> {
    let prefix = if lparam & (1 << 24) == 0 { 0 } else { 0xe000 };
    let place = KeyCode::from_scan_code(prefix | ((lparam >> 16) & 0xff) as u16);
    let is_only_a_place = place.is_some() && !matches!(code, VK_PROCESSKEY | VK_PACKET);
    key(code).or(is_only_a_place.then_some(Key::Unknown)).map(|key| key.at(place))
}

fn key(code: VIRTUAL_KEY) -> Option<Key> {
    Some(match code {
        VK_BACK => Key::Backspace,
        VK_DELETE => Key::Delete,
        VK_INSERT => Key::Insert,
        VK_RETURN => Key::Enter,
        VK_TAB => Key::Tab,
        VK_ESCAPE => Key::Escape,
        VK_SPACE => Key::Space,
        VK_LEFT => Key::Left,
        VK_RIGHT => Key::Right,
        VK_UP => Key::Up,
        VK_DOWN => Key::Down,
        VK_HOME => Key::Home,
        VK_END => Key::End,
        VK_PRIOR => Key::PageUp,
        VK_NEXT => Key::PageDown,
        VK_APPS => Key::Menu,
        VK_SHIFT => Key::Shift,
        VK_CONTROL => Key::Ctrl,
        VK_MENU => Key::Alt,
        VK_LWIN | VK_RWIN => Key::Meta,
        VK_CAPITAL => Key::CapsLock,
        VK_NUMLOCK => Key::NumLock,
        VK_SCROLL => Key::ScrollLock,
        VK_SNAPSHOT => Key::PrintScreen,
        VK_PAUSE => Key::Pause,
        VK_F1..=VK_F24 => Key::Function((code - VK_F1 + 1) as u8),
        VK_0..=VK_9 | VK_A..=VK_Z => Key::Char(char::from(code as u8).to_ascii_lowercase()),
        VK_PROCESSKEY | VK_PACKET => return None,
        _ => {
            // SAFETY: it takes no pointer. The high bits of its answer mark a dead key.
            let typed = unsafe { MapVirtualKeyW(code.into(), MAPVK_VK_TO_CHAR) } & 0xffff;
            Key::Char(char::from_u32(typed).filter(|typed| !typed.is_control())?.to_lowercase().next()?)
        }
    })
}
