//! Spells values and names from another tool as a layout takes them.

use std::collections::{HashMap, HashSet};

use maodian_value::RESERVED_IDS;

/// Leaves room for a number and an extension within the 255 bytes that file systems allow.
const MAX_NAME_BYTES: usize = 200;

/// Text as an attribute's value, so that it is not read as an expression or a message.
pub fn literal(text: &str) -> String {
    let escaped = text.replace('{', "{{").replace('}', "}}");
    if escaped.starts_with('@') { format!("@{escaped}") } else { escaped }
}

/// A number with at most three decimals. One that is not finite is 0.
pub fn number(value: f32) -> String {
    let rounded = (f64::from(value) * 1000.0).round() / 1000.0;
    if rounded == 0.0 || !rounded.is_finite() { "0".into() } else { rounded.to_string() }
}

/// Several numbers, with spaces between them.
pub fn numbers(values: &[f32]) -> String {
    values.iter().map(|value| number(*value)).collect::<Vec<_>>().join(" ")
}

/// A colour as `#rrggbb`, with its alpha unless it is opaque.
pub fn color([red, green, blue, alpha]: [u8; 4]) -> String {
    let alpha = if alpha == u8::MAX { String::new() } else { format!("{alpha:02x}") };
    format!("#{red:02x}{green:02x}{blue:02x}{alpha}")
}

/// The name of a component: `bag slot` becomes `BagSlot`.
pub fn type_name(name: &str) -> String {
    let mut spelt = String::new();
    for word in name.split(|c: char| !c.is_alphanumeric()) {
        let mut letters = word.chars();
        spelt.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        spelt.extend(letters);
    }
    if spelt.starts_with(char::is_alphabetic) && !spelt.starts_with(char::is_numeric) {
        spelt
    } else {
        format!("C{spelt}")
    }
}

/// Whether a layout already has an element of this name, which a component of the same name would hide.
pub fn is_built_in(name: &str) -> bool {
    const NAMES: &str = "Button Canvas CheckBox Children Clip ColorPicker Column Component ContextMenu Cooldown Cue \
        Dialog DragGhost Dropdown Edit HostDraw Icon Image Import Joystick Key KeyBinding Label Layout Line List Mark \
        Menu MenuBar MenuItem Option Palette Panel Part Particles Progress Radio Repeat RichEdit RichText Screen \
        Script ScrollBar ScrollView Separator Shape Slider Spinner Splitter Style Tab Table Tabs Timeline Toasts \
        Tooltip Track Tree TutorialMask When";
    NAMES.split(' ').any(|known| known == name)
}

/// A name for a file or folder that every system accepts, and that has no special meaning in a layout's paths.
pub fn file_name(name: &str) -> String {
    let is_special = |c: char| c.is_control() || r#"<>:"/\|?*#{}@"#.contains(c);
    let name = name[..name.floor_char_boundary(MAX_NAME_BYTES)].replace(is_special, "_");
    let name = name.trim_matches(|c: char| c == '.' || c.is_whitespace());
    let stem = name.split('.').next().unwrap_or_default().to_ascii_uppercase();
    let is_port = matches!(stem.as_bytes(), [b'C', b'O', b'M', b'0'..=b'9'] | [b'L', b'P', b'T', b'0'..=b'9']);
    let is_windows_device = is_port || ["CON", "PRN", "AUX", "NUL"].contains(&stem.as_str());
    if name.is_empty() || is_windows_device { format!("_{name}") } else { name.into() }
}

/// Hands out the ids of one layout or component.
#[derive(Clone, Debug, Default)]
pub struct Ids {
    taken: HashSet<String>,
    /// The last number that was put after each name, so that many equal names cost no search.
    numbers: HashMap<String, usize>,
}

impl Ids {
    /// A valid id that is as near to `name` as can be, and was not handed out before.
    pub fn take(&mut self, name: &str) -> String {
        let words = name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        let mut base = words.collect::<Vec<_>>().join("_");
        if base.is_empty() {
            base.push_str("item");
        } else if base.starts_with(char::is_numeric) {
            base.insert(0, '_');
        } else if RESERVED_IDS.iter().any(|reserved| reserved.eq_ignore_ascii_case(&base)) {
            base.push('_');
        }
        let mut id = base.clone();
        while !self.taken.insert(id.clone()) {
            let number = self.numbers.entry(base.clone()).or_insert(1);
            *number += 1;
            id = format!("{base}_{number}");
        }
        id
    }

    /// Keeps an id from being handed out. Returns whether it was still free.
    pub fn reserve(&mut self, id: &str) -> bool {
        self.taken.insert(id.into())
    }
}
