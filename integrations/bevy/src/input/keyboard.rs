//! Keys, typed text and the input method.

use bevy::input::keyboard::{Key as Meaning, KeyboardInput};
use bevy::prelude::*;
use maodian::{Keystroke, Modifiers, Ui};

#[derive(Default)]
pub(crate) struct Keyboard {
    modifiers: Vec<(KeyCode, Modifiers)>,
    /// A release is given as the key that its press was, whatever the modifiers are by then.
    held: Vec<(KeyCode, Keystroke)>,
}

impl Keyboard {
    /// Returns the modifiers that are held after this input.
    pub(crate) fn hold(&mut self, input: &KeyboardInput) -> Modifiers {
        self.modifiers.retain(|(code, _)| *code != input.key_code);
        self.modifiers.extend(
            modifier(&input.logical_key).filter(|_| input.state.is_pressed()).map(|flag| (input.key_code, flag)),
        );
        self.modifiers.iter().map(|(_, flag)| *flag).collect()
    }

    pub(crate) fn give(&mut self, ui: &mut Ui, input: &KeyboardInput) -> bool {
        let was_held = self.held.extract_if(.., |(code, _)| *code == input.key_code).last();
        if !input.state.is_pressed() {
            return was_held.is_some_and(|(_, key)| ui.key_up(key));
        }
        let (focus, held) = (ui.focused(), ui.modifiers());
        // Control with Alt is AltGr.
        let is_shortcut =
            held.contains(Modifiers::META) || held & (Modifiers::CTRL | Modifiers::ALT) == Modifiers::CTRL;
        let key = key(input, is_shortcut);
        self.held.extend(key.map(|key| (input.key_code, key)));
        let is_used = key.map_or(ui.holds_keys(), |key| ui.key_down(key));
        // The key that opens the chat box is not typed into it.
        let text = input
            .text
            .as_deref()
            .filter(|text| !is_shortcut && ui.focused() == focus && !text.contains(char::is_control));
        text.is_some_and(|text| ui.type_text(text)) || is_used
    }
}

fn modifier(meaning: &Meaning) -> Option<Modifiers> {
    Some(match meaning {
        Meaning::Shift => Modifiers::SHIFT,
        Meaning::Control => Modifiers::CTRL,
        Meaning::Alt => Modifiers::ALT,
        Meaning::Super => Modifiers::META,
        _ => return None,
    })
}

/// Bevy names keys as the web does, and the UI knows those names.
fn key(input: &KeyboardInput, is_shortcut: bool) -> Option<Keystroke> {
    let name = match &input.logical_key {
        // Ctrl+C copies on a Cyrillic keyboard too.
        Meaning::Character(text) if is_shortcut && !text.is_ascii() => format!("{:?}", input.key_code),
        Meaning::Character(text) => text.to_string(),
        // The input method has taken it.
        Meaning::Process => return None,
        named => format!("{named:?}"),
    };
    Keystroke::from_names(&name, &format!("{:?}", input.key_code))
}

pub(crate) fn compose(ui: &mut Ui, ime: &Ime) {
    ui.ime(match ime {
        Ime::Enabled { .. } => return,
        Ime::Disabled { .. } => maodian::Ime::Finish,
        Ime::Preedit { value, cursor, .. } => {
            maodian::Ime::Preedit(value.clone(), cursor.map(|(start, end)| start..end))
        }
        Ime::Commit { value, .. } => maodian::Ime::Commit(value.clone()),
    });
}
