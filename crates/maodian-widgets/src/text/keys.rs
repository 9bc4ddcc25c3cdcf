//! What keys mean in text, on each platform.

use maodian_core::text::Motion;
use maodian_core::{Key, Modifiers, Ui};

use super::surface::Move;

maodian_core::keywords! {
    /// Whose keyboard shortcuts text follows.
    pub(super) enum Shortcuts {
        /// Those of the player's platform.
        Auto = "auto",
        /// Those of Windows and Linux.
        Pc = "pc",
        /// Those of macOS.
        Mac = "mac",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    /// With shift it extends the selection.
    Move(Move),
    /// Backspace or Delete.
    Erase {
        forwards: bool,
    },
    EraseTo(Move),
    SelectAll,
    Cut,
    Copy,
    Paste,
    Undo,
    Redo,
}

impl Shortcuts {
    pub(super) fn command(self, ui: &Ui, key: Key, modifiers: Modifiers) -> Option<Command> {
        let is_mac = self == Self::Mac || self == Self::Auto && ui.has_mac_keyboard();
        let shift = modifiers.contains(Modifiers::SHIFT);
        let held = modifiers - Modifiers::SHIFT;
        // The Command key works on every platform, in case the host doesn't report a Mac. Control with Alt is AltGr,
        // which types a character.
        if let Key::Char(letter) = key
            && (held == Modifiers::META || held == Modifiers::CTRL && !is_mac)
        {
            return match letter {
                'a' => Some(Command::SelectAll),
                'x' => Some(Command::Cut),
                'c' => Some(Command::Copy),
                'v' => Some(Command::Paste),
                'z' => Some(if shift { Command::Redo } else { Command::Undo }),
                'y' if !is_mac => Some(Command::Redo),
                _ => None,
            };
        }
        let own = if is_mac { mac(key, held) } else { pc(key, held, shift) };
        if own.is_none() && held.is_empty() { unmodified(key) } else { own }
    }
}

fn within(motion: Motion) -> Command {
    Command::Move(Move::Within(motion))
}

fn unmodified(key: Key) -> Option<Command> {
    Some(match key {
        Key::Left => within(Motion::Left),
        Key::Right => within(Motion::Right),
        Key::Up => within(Motion::Up),
        Key::Down => within(Motion::Down),
        Key::Home => within(Motion::LineStart),
        Key::End => within(Motion::LineEnd),
        Key::PageUp | Key::PageDown => Command::Move(Move::Page { forwards: key == Key::PageDown }),
        Key::Backspace | Key::Delete => Command::Erase { forwards: key == Key::Delete },
        _ => return None,
    })
}

fn by_word(key: Key) -> Option<Command> {
    Some(match key {
        Key::Left => within(Motion::WordLeft),
        Key::Right => within(Motion::WordRight),
        Key::Up | Key::Down => Command::Move(Move::Paragraph { forwards: key == Key::Down }),
        Key::Backspace | Key::Delete => Command::EraseTo(Move::Word { forwards: key == Key::Delete }),
        _ => return None,
    })
}

fn pc(key: Key, held: Modifiers, shift: bool) -> Option<Command> {
    match (held, key) {
        (Modifiers::CTRL, Key::Home | Key::End) => Some(Command::Move(Move::Text { forwards: key == Key::End })),
        (Modifiers::CTRL, Key::Insert) => Some(Command::Copy),
        (Modifiers::CTRL, _) => by_word(key),
        (_, Key::Insert) if shift && held.is_empty() => Some(Command::Paste),
        (_, Key::Delete) if shift && held.is_empty() => Some(Command::Cut),
        _ => None,
    }
}

fn mac(key: Key, held: Modifiers) -> Option<Command> {
    Some(match (held, key) {
        (Modifiers::ALT, _) => by_word(key)?,
        (Modifiers::META, Key::Left) => within(Motion::LineStart),
        (Modifiers::META, Key::Right) => within(Motion::LineEnd),
        (Modifiers::META, Key::Up | Key::Down) => Command::Move(Move::Text { forwards: key == Key::Down }),
        (Modifiers::META, Key::Backspace) => Command::EraseTo(Move::Within(Motion::LineStart)),
        (Modifiers::META, Key::Delete) => Command::EraseTo(Move::Within(Motion::LineEnd)),
        (Modifiers::CTRL, Key::Char(letter)) => match letter {
            'a' | 'e' => Command::Move(Move::Paragraph { forwards: letter == 'e' }),
            'b' => within(Motion::Left),
            'f' => within(Motion::Right),
            'p' => within(Motion::Up),
            'n' => within(Motion::Down),
            'h' | 'd' => Command::Erase { forwards: letter == 'd' },
            'k' => Command::EraseTo(Move::Paragraph { forwards: true }),
            _ => return None,
        },
        _ => return None,
    })
}
