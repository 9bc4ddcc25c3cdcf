//! Keys and typed text.

use maodian_core::{Key, Keystroke, Modifiers, Ui};
use winit::keyboard::{self, KeyCode, ModifiersState, NamedKey, PhysicalKey};

/// The keys whose presses the UI was given. It gets only their releases.
#[derive(Default)]
pub(crate) struct Keyboard(Vec<(PhysicalKey, Keystroke)>);

impl Keyboard {
    pub(crate) fn press(
        &mut self,
        ui: &mut Ui,
        place: PhysicalKey,
        meaning: &keyboard::Key,
        text: Option<&str>,
    ) -> bool {
        let focus = ui.focused();
        let was_held = ui.holds_keys();
        let key = keystroke(place, meaning, ui.modifiers());
        self.0.retain(|(other, _)| *other != place);
        if let Some(key) = key {
            self.0.push((place, key));
        }
        let is_used = key.is_some_and(|key| ui.key_down(key));
        // A key that moves the focus, such as one that opens a chat box, must not also be typed into the new field.
        let text = text.filter(|text| ui.focused() == focus && is_typing(text, ui.modifiers()));
        text.is_some_and(|text| ui.type_text(text)) || is_used || (was_held && key.is_none())
    }

    pub(crate) fn release(&mut self, ui: &mut Ui, place: PhysicalKey) -> bool {
        let at = self.0.iter().position(|(other, _)| *other == place);
        at.is_some_and(|at| ui.key_up(self.0.swap_remove(at).1))
    }
}

pub(crate) fn modifiers(state: ModifiersState) -> Modifiers {
    let mut held = Modifiers::empty();
    held.set(Modifiers::SHIFT, state.shift_key());
    held.set(Modifiers::CTRL, state.control_key());
    held.set(Modifiers::ALT, state.alt_key());
    held.set(Modifiers::META, state.super_key());
    held
}

/// A key's meaning without modifiers, where the platform tells it.
pub(crate) fn meaning(event: &winit::event::KeyEvent) -> keyboard::Key {
    // Windows reports a key that the input method has taken as `Process`, and sends it again if the input method passes
    // it on.
    if event.logical_key == keyboard::Key::Named(NamedKey::Process) {
        return event.logical_key.clone();
    }
    #[cfg(any(windows, target_os = "linux", target_os = "macos"))]
    // The number pad's keys mean what Num Lock makes of them.
    if event.location != keyboard::KeyLocation::Numpad {
        return winit::platform::modifier_supplement::KeyEventExtModifierSupplement::key_without_modifiers(event);
    }
    event.logical_key.clone()
}

/// Control with Alt is AltGr on Windows, and Option types on a Mac. Other chords are shortcuts.
fn is_typing(text: &str, held: Modifiers) -> bool {
    let ctrl = held.contains(Modifiers::CTRL);
    let alt = held.contains(Modifiers::ALT);
    let is_plain = match (ctrl, alt) {
        (false, false) => true,
        (true, true) => cfg!(windows),
        (false, true) => cfg!(target_vendor = "apple"),
        (true, false) => false,
    };
    is_plain && !held.contains(Modifiers::META) && !text.is_empty() && !text.contains(char::is_control)
}

fn keystroke(place: PhysicalKey, meaning: &keyboard::Key, held: Modifiers) -> Option<Keystroke> {
    let code = match place {
        // winit names places as browsers do.
        PhysicalKey::Code(code) => maodian_core::KeyCode::parse(&format!("{code:?}")),
        PhysicalKey::Unidentified(_) => None,
    };
    // A dead key has a place but no meaning. A key that the input method has taken is not the UI's at all.
    let is_only_a_place = code.is_some() && *meaning != keyboard::Key::Named(NamedKey::Process);
    key(place, meaning, held).or(is_only_a_place.then_some(Key::Unknown)).map(|key| key.at(code))
}

fn key(place: PhysicalKey, meaning: &keyboard::Key, held: Modifiers) -> Option<Key> {
    match meaning {
        keyboard::Key::Named(named) => named_key(*named),
        keyboard::Key::Character(text) => {
            // Ctrl+C copies on a Cyrillic keyboard too.
            let is_foreign_shortcut = !text.is_ascii() && held.intersects(Modifiers::CTRL | Modifiers::META);
            latin_letter(place).filter(|_| is_foreign_shortcut).or_else(|| Key::parse(text))
        }
        _ => None,
    }
}

fn latin_letter(place: PhysicalKey) -> Option<Key> {
    use KeyCode::*;
    const LETTERS: [KeyCode; 26] = [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ, KeyR,
        KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ];
    LETTERS.into_iter().zip('a'..).find(|(code, _)| place == *code).map(|(_, letter)| Key::Char(letter))
}

fn named_key(named: NamedKey) -> Option<Key> {
    use NamedKey::*;
    const FUNCTIONS: [NamedKey; 24] =
        [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24];
    Some(match named {
        Backspace => Key::Backspace,
        Delete => Key::Delete,
        Insert => Key::Insert,
        Enter => Key::Enter,
        Tab => Key::Tab,
        // Android's back button arrives as `BrowserBack`.
        Escape | BrowserBack => Key::Escape,
        Space => Key::Space,
        ArrowLeft => Key::Left,
        ArrowRight => Key::Right,
        ArrowUp => Key::Up,
        ArrowDown => Key::Down,
        Home => Key::Home,
        End => Key::End,
        PageUp => Key::PageUp,
        PageDown => Key::PageDown,
        ContextMenu => Key::Menu,
        Shift => Key::Shift,
        Control => Key::Ctrl,
        Alt | AltGraph => Key::Alt,
        Super | Meta => Key::Meta,
        CapsLock => Key::CapsLock,
        NumLock => Key::NumLock,
        ScrollLock => Key::ScrollLock,
        PrintScreen => Key::PrintScreen,
        Pause => Key::Pause,
        _ => Key::Function(FUNCTIONS.into_iter().zip(1..).find(|(other, _)| *other == named)?.1),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortcuts_work_in_any_alphabet() {
        let (place, cyrillic) = (KeyCode::KeyC.into(), keyboard::Key::Character("с".into()));
        assert_eq!(key(place, &cyrillic, Modifiers::CTRL), Some(Key::Char('c')));
        assert_eq!(key(place, &cyrillic, Modifiers::empty()), Some(Key::Char('с')));
        assert_eq!(key(place, &keyboard::Key::Character("J".into()), Modifiers::CTRL), Some(Key::Char('j')));
        assert_eq!(key(place, &NamedKey::F12.into(), Modifiers::empty()), Some(Key::Function(12)));
    }

    #[test]
    fn keys_come_with_their_places() {
        let names = |code: KeyCode, meaning: keyboard::Key| {
            let stroke = keystroke(code.into(), &meaning, Modifiers::empty())?;
            Some(format!("{} at {}", stroke.key, stroke.code?.name()))
        };
        assert_eq!(names(KeyCode::KeyW, keyboard::Key::Character("z".into())).unwrap(), "z at w");
        assert_eq!(names(KeyCode::Numpad1, NamedKey::End.into()).unwrap(), "end at numpad-1");
        assert_eq!(names(KeyCode::SuperRight, NamedKey::Super.into()).unwrap(), "meta at right-meta");
        assert_eq!(names(KeyCode::BracketLeft, keyboard::Key::Dead(None)).unwrap(), "unknown at [");
        assert_eq!(names(KeyCode::KeyN, NamedKey::Process.into()), None);
    }

    #[test]
    fn shortcuts_and_control_characters_type_nothing() {
        assert!(is_typing("A", Modifiers::SHIFT));
        assert!(!is_typing("a", Modifiers::CTRL));
        assert!(!is_typing("a", Modifiers::META));
        assert!(!is_typing("\r", Modifiers::empty()));
        assert!(!is_typing("\u{8}", Modifiers::empty()));
    }
}
