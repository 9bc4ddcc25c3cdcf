//! Where keys are on the keyboard, whatever the player's layout makes them mean.

use std::fmt;

use super::{Key, Modifiers};

/// A key's place on the keyboard. It is named after the key that a US keyboard has there, so `w` is the key above `s`
/// in every layout.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct KeyCode(&'static Place);

#[derive(PartialEq, Eq, Hash)]
struct Place {
    name: &'static str,
    /// What a US keyboard means by it, with Num Lock on.
    key: Key,
    /// Its scan code in the PC's set 1, as Windows reports it.
    scan_code: u16,
    /// Other libraries' names for it, as `simplified` spells them.
    aliases: &'static str,
}

const fn place(name: &'static str, key: Key, scan_code: u16, aliases: &'static str) -> Place {
    Place { name, key, scan_code, aliases }
}

/// A key that is named by the one character that it types.
const fn character(name: &'static str, scan_code: u16, aliases: &'static str) -> Place {
    place(name, Key::Char(name.as_bytes()[0] as char), scan_code, aliases)
}

/// Where several keys mean the same, the usual one comes first.
#[rustfmt::skip]
static PLACES: &[Place] = &[
    character("a", 0x1e, ""), character("b", 0x30, ""), character("c", 0x2e, ""), character("d", 0x20, ""),
    character("e", 0x12, ""), character("f", 0x21, ""), character("g", 0x22, ""), character("h", 0x23, ""),
    character("i", 0x17, ""), character("j", 0x24, ""), character("k", 0x25, ""), character("l", 0x26, ""),
    character("m", 0x32, ""), character("n", 0x31, ""), character("o", 0x18, ""), character("p", 0x19, ""),
    character("q", 0x10, ""), character("r", 0x13, ""), character("s", 0x1f, ""), character("t", 0x14, ""),
    character("u", 0x16, ""), character("v", 0x2f, ""), character("w", 0x11, ""), character("x", 0x2d, ""),
    character("y", 0x15, ""), character("z", 0x2c, ""),

    character("1", 0x02, ""), character("2", 0x03, ""), character("3", 0x04, ""), character("4", 0x05, ""),
    character("5", 0x06, ""), character("6", 0x07, ""), character("7", 0x08, ""), character("8", 0x09, ""),
    character("9", 0x0a, ""), character("0", 0x0b, ""),

    character("`", 0x29, "backquote grave graveaccent"),
    character("-", 0x0c, "minus"),
    character("=", 0x0d, "equal equals"),
    character("[", 0x1a, "bracketleft leftbracket"),
    character("]", 0x1b, "bracketright rightbracket"),
    character("\\", 0x2b, "backslash"),
    character(";", 0x27, "semicolon"),
    character("'", 0x28, "quote apostrophe"),
    character(",", 0x33, "comma"),
    character(".", 0x34, "period"),
    character("/", 0x35, "slash"),

    place("escape", Key::Escape, 0x01, ""),
    place("backspace", Key::Backspace, 0x0e, ""),
    place("tab", Key::Tab, 0x0f, ""),
    place("enter", Key::Enter, 0x1c, "return"),
    place("space", Key::Space, 0x39, ""),
    place("insert", Key::Insert, 0xe052, ""),
    place("delete", Key::Delete, 0xe053, ""),
    place("home", Key::Home, 0xe047, ""),
    place("end", Key::End, 0xe04f, ""),
    place("page-up", Key::PageUp, 0xe049, ""),
    place("page-down", Key::PageDown, 0xe051, ""),
    place("left", Key::Left, 0xe04b, "arrowleft"),
    place("right", Key::Right, 0xe04d, "arrowright"),
    place("up", Key::Up, 0xe048, "arrowup"),
    place("down", Key::Down, 0xe050, "arrowdown"),
    place("menu", Key::Menu, 0xe05d, "contextmenu application"),

    place("left-shift", Key::Shift, 0x2a, "shiftleft"),
    place("right-shift", Key::Shift, 0x36, "shiftright"),
    place("left-ctrl", Key::Ctrl, 0x1d, "controlleft ctrlleft leftcontrol"),
    place("right-ctrl", Key::Ctrl, 0xe01d, "controlright ctrlright rightcontrol"),
    place("left-alt", Key::Alt, 0x38, "altleft leftoption"),
    place("right-alt", Key::Alt, 0xe038, "altright rightoption"),
    place("left-meta", Key::Meta, 0xe05b, "metaleft superleft leftsuper leftgui leftwindows leftcommand"),
    place("right-meta", Key::Meta, 0xe05c, "metaright superright rightsuper rightgui rightwindows rightcommand"),
    place("caps-lock", Key::CapsLock, 0x3a, ""),
    place("num-lock", Key::NumLock, 0xe045, ""),
    place("scroll-lock", Key::ScrollLock, 0x46, ""),
    place("print-screen", Key::PrintScreen, 0xe037, ""),
    place("pause", Key::Pause, 0x45, ""),

    place("f1", Key::Function(1), 0x3b, ""), place("f2", Key::Function(2), 0x3c, ""),
    place("f3", Key::Function(3), 0x3d, ""), place("f4", Key::Function(4), 0x3e, ""),
    place("f5", Key::Function(5), 0x3f, ""), place("f6", Key::Function(6), 0x40, ""),
    place("f7", Key::Function(7), 0x41, ""), place("f8", Key::Function(8), 0x42, ""),
    place("f9", Key::Function(9), 0x43, ""), place("f10", Key::Function(10), 0x44, ""),
    place("f11", Key::Function(11), 0x57, ""), place("f12", Key::Function(12), 0x58, ""),
    place("f13", Key::Function(13), 0x64, ""), place("f14", Key::Function(14), 0x65, ""),
    place("f15", Key::Function(15), 0x66, ""), place("f16", Key::Function(16), 0x67, ""),
    place("f17", Key::Function(17), 0x68, ""), place("f18", Key::Function(18), 0x69, ""),
    place("f19", Key::Function(19), 0x6a, ""), place("f20", Key::Function(20), 0x6b, ""),
    place("f21", Key::Function(21), 0x6c, ""), place("f22", Key::Function(22), 0x6d, ""),
    place("f23", Key::Function(23), 0x6e, ""), place("f24", Key::Function(24), 0x76, ""),

    place("numpad-0", Key::Char('0'), 0x52, ""), place("numpad-1", Key::Char('1'), 0x4f, ""),
    place("numpad-2", Key::Char('2'), 0x50, ""), place("numpad-3", Key::Char('3'), 0x51, ""),
    place("numpad-4", Key::Char('4'), 0x4b, ""), place("numpad-5", Key::Char('5'), 0x4c, ""),
    place("numpad-6", Key::Char('6'), 0x4d, ""), place("numpad-7", Key::Char('7'), 0x47, ""),
    place("numpad-8", Key::Char('8'), 0x48, ""), place("numpad-9", Key::Char('9'), 0x49, ""),
    place("numpad-add", Key::Char('+'), 0x4e, "numpad+"),
    place("numpad-subtract", Key::Char('-'), 0x4a, "numpad-"),
    place("numpad-multiply", Key::Char('*'), 0x37, "numpad*"),
    place("numpad-divide", Key::Char('/'), 0xe035, "numpad/"),
    place("numpad-decimal", Key::Char('.'), 0x53, "numpad. numpaddot"),
    place("numpad-equal", Key::Char('='), 0x59, "numpad= numpadequals"),
    place("numpad-enter", Key::Enter, 0xe01c, ""),

    // Keys that European, Japanese and Brazilian keyboards have, and US ones don't.
    place("intl-backslash", Key::Unknown, 0x56, "nonusbackslash"),
    place("intl-ro", Key::Unknown, 0x73, ""),
    place("intl-yen", Key::Unknown, 0x7d, ""),
];

/// A name in lower case, without the separators and prefixes in which libraries differ.
fn simplified(name: &str) -> String {
    let mut simple = name.to_lowercase().replace(['-', '_', ' '], "");
    // At the end of a name, a hyphen is the key's character.
    if name.ends_with('-') {
        simple.push('-');
    }
    if let Some(rest) = ["keypad", "kp"].iter().find_map(|prefix| simple.strip_prefix(prefix)) {
        return format!("numpad{rest}");
    }
    ["keycode", "key", "digit"].iter().find_map(|prefix| simple.strip_prefix(prefix)).unwrap_or(&simple).to_owned()
}

impl KeyCode {
    /// Reads a code's name, such as `w`, `left-shift` or `numpad-1`, in any letter case. The names of browsers, winit,
    /// Bevy, SDL, miniquad and Android work too, such as `KeyW`, `ShiftLeft` and `Keypad 1`.
    pub fn parse(name: &str) -> Option<Self> {
        let simple = simplified(name);
        let is_named = |place: &&Place| {
            let is_spelt_so = place.name.bytes().filter(|byte| *byte != b'-').eq(simple.bytes());
            is_spelt_so || place.name == simple || place.aliases.split_whitespace().any(|alias| alias == simple)
        };
        PLACES.iter().find(is_named).filter(|_| !simple.is_empty()).map(Self)
    }

    /// The key with this scan code of the PC's set 1, as Windows reports it. An extended key has `0xe000` added.
    pub fn from_scan_code(scan_code: u16) -> Option<Self> {
        PLACES.iter().find(|place| place.scan_code == scan_code).map(Self)
    }

    /// Where a US keyboard has this key.
    pub fn of_key(key: Key) -> Option<Self> {
        PLACES.iter().find(|place| place.key == key && key != Key::Unknown).map(Self)
    }

    /// Its name, as scripts see it in `event.code`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// Every code.
    pub fn all() -> impl Iterator<Item = Self> {
        PLACES.iter().map(Self)
    }
}

impl fmt::Debug for KeyCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "KeyCode({})", self.name())
    }
}

/// A key by both its meaning and its place. A [`Key`] or a [`KeyCode`] alone converts into one, as on a US keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Keystroke {
    /// What it means in the player's layout.
    pub key: Key,
    /// Where it is, if the host knows.
    pub code: Option<KeyCode>,
}

impl Key {
    /// This meaning, for the key at `code`.
    pub fn at(self, code: impl Into<Option<KeyCode>>) -> Keystroke {
        Keystroke { key: self, code: code.into() }
    }
}

impl From<Key> for Keystroke {
    fn from(key: Key) -> Self {
        key.at(None)
    }
}

impl From<KeyCode> for Keystroke {
    fn from(code: KeyCode) -> Self {
        code.0.key.at(code)
    }
}

impl Keystroke {
    /// Reads the name of a key or, failing that, of a code.
    pub fn parse(name: &str) -> Option<Self> {
        Key::parse(name).map(Self::from).or_else(|| KeyCode::parse(name).map(Self::from))
    }

    /// Reads a key or a code with its modifiers, such as `ctrl+numpad-1`.
    pub fn parse_chord(chord: &str) -> Option<(Self, Modifiers)> {
        let (modifiers, name) = Modifiers::split_chord(chord)?;
        Some((Self::parse(name)?, modifiers))
    }

    /// For a host: the key with these names for its meaning and its place, if either is known.
    pub fn from_names(key: &str, code: &str) -> Option<Self> {
        let code = KeyCode::parse(code);
        let Some(stroke) = Self::parse(key) else { return code.map(|code| Key::Unknown.at(code)) };
        Some(stroke.key.at(code.or(stroke.code)))
    }

    /// Whether both are the same physical key. A key's meaning can change while it is held, as when Shift is let go.
    pub(super) fn is_same_key(self, other: Self) -> bool {
        match (self.code, other.code) {
            (Some(code), Some(other)) => code == other,
            _ => self.key == other.key,
        }
    }
}
