//! The built-in tags that format the text between them.

use maodian_core::text::TextPosition;
use maodian_core::{Color, FromValue, Kind, Stroke, Value};
use maodian_data::escape_brackets;

use crate::caption::TextAlign;
use crate::text::format::{Format, Link, Reading};

/// The tags' names, in the order in which they are nested when written.
pub(super) const NAMES: [&str; 13] =
    ["align", "link", "ruby", "font", "size", "color", "outline", "b", "i", "u", "s", "sup", "sub"];
const LARGEST_SIZE: f32 = 1024.0;
/// In characters. A reading stays on one line.
const LONGEST_READING: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::text) enum Tag {
    Align(TextAlign),
    Link(Link),
    Ruby(Reading),
    Font(Value),
    Size(f32),
    Color(Color),
    Outline(Stroke),
    Bold,
    Italic,
    Underline,
    Strike,
    Superscript,
    Subscript,
}

/// A name's place in [`NAMES`].
pub(super) fn slot_of(name: &str) -> Option<usize> {
    NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))
}

impl Tag {
    /// `None` if the name is unknown or the value doesn't suit it. `resolve` makes a path start at the root.
    pub(super) fn parse(name: &str, value: Option<&str>, resolve: &dyn Fn(&str) -> Option<String>) -> Option<Self> {
        Some(match (NAMES[slot_of(name)?], value) {
            ("b", None) => Self::Bold,
            ("i", None) => Self::Italic,
            ("u", None) => Self::Underline,
            ("s", None) => Self::Strike,
            ("sup", None) => Self::Superscript,
            ("sub", None) => Self::Subscript,
            ("align", Some(align)) => Self::Align(TextAlign::from_value(&TextAlign::KIND.parse(align).ok()?)),
            ("ruby", Some(reading)) if reading.chars().nth(LONGEST_READING).is_none() => {
                Self::Ruby(Reading(reading.into()))
            }
            ("link", Some(target)) => Self::Link(Link(target.into())),
            ("color", Some(color)) => Self::Color(Color::parse(color.trim())?),
            ("size", Some(size)) => {
                Self::Size(size.trim().parse().ok().filter(|size| *size > 0.0 && *size <= LARGEST_SIZE)?)
            }
            ("outline", Some(outline)) => match (Color::parse(outline.trim()), Kind::Stroke.parse(outline)) {
                (Some(color), _) => Self::Outline(Stroke::new(1.0, color)),
                (_, Ok(Value::Stroke(stroke))) => Self::Outline(stroke),
                _ => return None,
            },
            ("font", Some(font)) => match Kind::Font.parse(font).ok()? {
                Value::Path(path) => Self::Font(Value::Path(resolve(&path)?.into())),
                family @ Value::Text(_) => Self::Font(family),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Its place in [`NAMES`].
    pub(super) fn slot(&self) -> usize {
        match self {
            Self::Align(_) => 0,
            Self::Link(_) => 1,
            Self::Ruby(_) => 2,
            Self::Font(_) => 3,
            Self::Size(_) => 4,
            Self::Color(_) => 5,
            Self::Outline(_) => 6,
            Self::Bold => 7,
            Self::Italic => 8,
            Self::Underline => 9,
            Self::Strike => 10,
            Self::Superscript => 11,
            Self::Subscript => 12,
        }
    }

    /// The tag that text can't have together with this one.
    pub(super) fn opposite(&self) -> Option<Self> {
        match self {
            Self::Superscript => Some(Self::Subscript),
            Self::Subscript => Some(Self::Superscript),
            _ => None,
        }
    }

    /// The tags that make up a format, outermost first.
    pub(in crate::text) fn all_of(format: &Format) -> impl Iterator<Item = Self> {
        let tags = [
            format.align().map(Self::Align),
            format.link().cloned().map(Self::Link),
            format.ruby().cloned().map(Self::Ruby),
            format.font().cloned().map(Self::Font),
            format.size().map(Self::Size),
            format.color.map(Self::Color),
            format.outline().map(Self::Outline),
            format.bold.then_some(Self::Bold),
            format.italic.then_some(Self::Italic),
            format.underline.then_some(Self::Underline),
            format.strike.then_some(Self::Strike),
            (format.position() == TextPosition::Superscript).then_some(Self::Superscript),
            (format.position() == TextPosition::Subscript).then_some(Self::Subscript),
        ];
        tags.into_iter().flatten()
    }

    /// Gives a format this tag, or takes away whichever of its name the format has.
    pub(in crate::text) fn set(&self, format: &mut Format, on: bool) {
        match self {
            Self::Link(link) => format.change_extras(|extras| extras.link = on.then(|| link.clone())),
            Self::Font(font) => format.change_extras(|extras| extras.font = on.then(|| font.clone())),
            Self::Size(size) => format.change_extras(|extras| extras.size = on.then_some(*size)),
            Self::Outline(outline) => format.change_extras(|extras| extras.outline = on.then_some(*outline)),
            Self::Color(color) => format.color = on.then_some(*color),
            Self::Bold => format.bold = on,
            Self::Italic => format.italic = on,
            Self::Underline => format.underline = on,
            Self::Strike => format.strike = on,
            Self::Align(align) => format.change_extras(|extras| extras.align = on.then_some(*align)),
            Self::Ruby(reading) => format.change_extras(|extras| extras.ruby = on.then(|| reading.clone())),
            Self::Superscript => set_position(format, TextPosition::Superscript, on),
            Self::Subscript => set_position(format, TextPosition::Subscript, on),
        }
    }

    pub(super) fn write_opening(&self, markup: &mut String) {
        let value = match self {
            Self::Link(link) => Some(link.0.to_string()),
            Self::Align(align) => Some(align.name().to_owned()),
            Self::Ruby(reading) => Some(reading.0.to_string()),
            Self::Font(font) => font.as_str().map(str::to_owned),
            Self::Size(size) => Some(size.to_string()),
            Self::Color(color) => Some(color.to_string()),
            Self::Outline(outline) => Some(format!("{} {}", outline.width, outline.color)),
            _ => None,
        };
        markup.extend(["[", NAMES[self.slot()]]);
        if let Some(value) = value {
            markup.extend(["=", &escape_brackets(&value)]);
        }
        markup.push(']');
    }

    pub(super) fn write_closing(&self, markup: &mut String) {
        markup.extend(["[/", NAMES[self.slot()], "]"]);
    }
}

/// Taking one position away leaves the other.
fn set_position(format: &mut Format, position: TextPosition, on: bool) {
    if on || format.position() == position {
        format.change_extras(|extras| extras.position = if on { position } else { TextPosition::Baseline });
    }
}
