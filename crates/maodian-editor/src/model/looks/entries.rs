//! Lines, shadows and effects: values whose entries are each some numbers and a colour.

use maodian::Kind;

use super::words::{arguments, call, is_color, units, words};
use crate::model::attributes::number;

/// What a new entry of `effects` or `backdrop` starts as, in the order that they are offered.
pub(crate) const NEW_EFFECTS: [&str; 11] = [
    "blur(4)",
    "glow(12 gold)",
    "drop-shadow(0 4 6 black)",
    "brightness(1.2)",
    "contrast(1.2)",
    "saturate(1.5)",
    "hue-rotate(90deg)",
    "grayscale(1)",
    "sepia(1)",
    "invert(1)",
    "opacity(0.5)",
];
pub(crate) const NEW_SHADOW: &str = "0 4 12 0 #00000080";
pub(crate) const INSET: &str = "inset";

/// One line, shadow or effect.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    /// An effect's function, or for a shadow `inset` or nothing.
    pub(crate) name: String,
    numbers: Vec<f32>,
    pub(crate) color: Option<String>,
    /// Its text, until it is changed.
    written: Option<String>,
}

impl Entry {
    fn parse(text: &str, kind: Kind) -> Self {
        let (name, inside) = call(text).filter(|_| kind == Kind::Effects).unwrap_or(("", text));
        let mut entry = Self { name: name.to_ascii_lowercase(), written: Some(text.to_owned()), ..Self::default() };
        for word in words(inside) {
            let percent = || Some(units(word.strip_suffix('%')?)? / 100.0);
            let angle = || Some(Kind::Angle.parse(word).ok()?.as_number()? as f32);
            if is_color(word) {
                entry.color = Some(word.to_owned());
            } else if word.eq_ignore_ascii_case(INSET) {
                entry.name = INSET.to_owned();
            } else {
                entry.numbers.extend(units(word).or_else(percent).or_else(angle));
            }
        }
        // Write out the numbers that a short spelling leaves unsaid.
        match (kind, &entry.numbers[..]) {
            (Kind::Shadow, []) => entry.numbers = vec![1.0; 2],
            (Kind::Shadow, &[both]) => entry.numbers = vec![both; 2],
            (Kind::Effects, []) if ["blur", "hue-rotate"].contains(&name) => entry.numbers = vec![0.0],
            (_, []) => entry.numbers = vec![1.0],
            _ => {}
        }
        entry
    }

    pub(crate) fn number(&self, index: usize) -> f32 {
        self.numbers.get(index).copied().unwrap_or(0.0)
    }

    pub(crate) fn set_number(&mut self, index: usize, value: f32) {
        self.numbers.resize(self.numbers.len().max(index + 1), 0.0);
        self.numbers[index] = value;
    }

    /// The colour that it has, whether or not that is written.
    pub(crate) fn color_or_default(&self, kind: Kind) -> &str {
        self.color.as_deref().unwrap_or(match kind {
            Kind::Shadow => "#00000080",
            _ if self.name == "glow" => "white",
            _ => "black",
        })
    }

    fn to_text(&self, kind: Kind) -> String {
        let unit = if self.name == "hue-rotate" { "deg" } else { "" };
        let numbers = self.numbers.iter().map(|value| number(*value) + unit);
        let inside = numbers.chain(self.color.clone()).collect::<Vec<_>>().join(" ");
        match (&self.written, kind) {
            (Some(written), _) => written.clone(),
            (None, Kind::Effects) => format!("{}({inside})", self.name),
            (None, _) => format!("{} {inside}", self.name).trim().to_owned(),
        }
    }
}

/// The entries of a value of the kind `Stroke`, `Shadow` or `Effects`.
#[derive(Clone, Debug)]
pub(crate) struct Entries {
    kind: Kind,
    pub(crate) all: Vec<Entry>,
}

impl Entries {
    pub(crate) fn parse(text: &str, kind: Kind) -> Self {
        // A lone shadow may have commas between its numbers.
        let is_list = arguments(text).iter().all(|entry| words(entry).len() > 1);
        let parts = match kind {
            _ if words(text).is_empty() => Vec::new(),
            Kind::Effects => words(text),
            Kind::Shadow if is_list => arguments(text),
            _ => vec![text],
        };
        let mut all: Vec<_> = parts.into_iter().map(|part| Entry::parse(part, kind)).collect();
        if let ([lone], Kind::Shadow) = (&mut all[..], kind) {
            // Its short spellings would not do in a list.
            lone.written = None;
        }
        Self { kind, all }
    }

    /// The entry to change. A line that is `none` gets one.
    pub(crate) fn edit(&mut self, index: usize) -> Option<&mut Entry> {
        if self.kind == Kind::Stroke && self.all.is_empty() {
            self.push("1 white");
        }
        let entry = self.all.get_mut(index)?;
        entry.written = None;
        Some(entry)
    }

    pub(crate) fn push(&mut self, text: &str) {
        self.all.push(Entry::parse(text, self.kind));
    }

    pub(crate) fn to_text(&self) -> String {
        let texts: Vec<_> = self.all.iter().map(|entry| entry.to_text(self.kind)).collect();
        match self.kind {
            _ if texts.is_empty() => "none".to_owned(),
            Kind::Effects => texts.join(" "),
            _ => texts.join(", "),
        }
    }
}
