//! Keys and their names.

use std::fmt;

use super::PadAction;

bitflags::bitflags! {
    /// The modifier keys that are held.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modifiers: u8 {
        /// Shift.
        const SHIFT = 1;
        /// Control.
        const CTRL = 1 << 1;
        /// Alt, or Option.
        const ALT = 1 << 2;
        /// Command, or the Windows key.
        const META = 1 << 3;
    }
}

impl Modifiers {
    /// Splits `ctrl+shift+z` into its modifiers and the name of its key.
    pub(super) fn split_chord(chord: &str) -> Option<(Self, &str)> {
        let mut rest = chord;
        let mut modifiers = Self::empty();
        while let Some((name, after)) = rest.split_once('+').filter(|(name, _)| !name.is_empty()) {
            modifiers |= Key::parse(name.trim())?.modifier()?;
            rest = after.trim();
        }
        Some((modifiers, rest))
    }
}

macro_rules! keys {
    ($($variant:ident = $name:literal,)*) => {
        /// A key, by what it means in the player's keyboard layout. Typed text arrives separately.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            /// A key that types this character with no modifier, in lower case.
            Char(char),
            /// A function key, from 1.
            Function(u8),
            $(#[doc = concat!("`", $name, "`.")] $variant,)*
        }

        const NAMED: &[(&str, Key)] = &[$(($name, Key::$variant)),*];
    };
}

keys! {
    Backspace = "backspace", Delete = "delete", Insert = "insert", Enter = "enter", Tab = "tab", Escape = "escape",
    Space = "space", Left = "left", Right = "right", Up = "up", Down = "down", Home = "home", End = "end",
    PageUp = "page-up", PageDown = "page-down", Menu = "menu", Shift = "shift", Ctrl = "ctrl", Alt = "alt",
    Meta = "meta", CapsLock = "caps-lock", NumLock = "num-lock", ScrollLock = "scroll-lock",
    PrintScreen = "print-screen", Pause = "pause", Unknown = "unknown",
}

impl Key {
    /// Reads a key's name, such as `a`, `f5`, `enter` or `page-down`, in any letter case.
    pub fn parse(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let mut chars = name.chars();
        if let (Some(only), None) = (chars.next(), chars.next()) {
            return Some(if only == ' ' { Self::Space } else { Self::Char(only) });
        }
        let name = match name.replace(['-', '_', ' '], "").as_str() {
            "esc" => "escape".to_owned(),
            "return" => "enter".to_owned(),
            "del" => "delete".to_owned(),
            "control" => "ctrl".to_owned(),
            "option" | "altgraph" => "alt".to_owned(),
            "cmd" | "command" | "super" | "win" => "meta".to_owned(),
            other => other.to_owned(),
        };
        let named = NAMED.iter().find(|(known, _)| known.replace('-', "") == name).map(|(_, key)| *key);
        named.or_else(|| {
            name.strip_prefix('f')?.parse().ok().filter(|number| (1..=35).contains(number)).map(Self::Function)
        })
    }

    /// Reads a key with its modifiers, such as `ctrl+shift+z`.
    pub fn parse_chord(chord: &str) -> Option<(Self, Modifiers)> {
        let (modifiers, name) = Modifiers::split_chord(chord)?;
        Some((Self::parse(name)?, modifiers))
    }

    /// The flag that a modifier key sets while it is held.
    pub fn modifier(self) -> Option<Modifiers> {
        match self {
            Self::Shift => Some(Modifiers::SHIFT),
            Self::Ctrl => Some(Modifiers::CTRL),
            Self::Alt => Some(Modifiers::ALT),
            Self::Meta => Some(Modifiers::META),
            _ => None,
        }
    }

    /// Whether it is a modifier, a lock or a key of the system's. Only handlers hear these. Widgets don't, so that
    /// pressing Shift doesn't end a composition, and the game gets them even while a text field has the focus.
    pub(super) fn is_passive(self) -> bool {
        self.modifier().is_some()
            || matches!(self, Self::CapsLock | Self::NumLock | Self::ScrollLock | Self::PrintScreen | Self::Pause)
    }

    /// The direction of an arrow key.
    pub fn direction(self) -> Option<PadAction> {
        match self {
            Self::Up => Some(PadAction::Up),
            Self::Down => Some(PadAction::Down),
            Self::Left => Some(PadAction::Left),
            Self::Right => Some(PadAction::Right),
            _ => None,
        }
    }

    /// The names of the keys that are not characters or function keys.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|(name, _)| *name)
    }
}

/// Its name, as [`Key::parse`] reads it.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Char(character) => write!(f, "{character}"),
            Self::Function(number) => write!(f, "f{number}"),
            _ => {
                for (name, _) in NAMED.iter().filter(|(_, key)| key == self) {
                    f.write_str(name)?;
                }
                Ok(())
            }
        }
    }
}
