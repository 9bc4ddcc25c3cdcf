//! Splits a value's text into words, and finds the colours among them.

use maodian::{Color, Kind, Value, Vec2};

use crate::model::attributes::number;

const PALETTE: &str = "{palette.";

/// The parts between separators. What is in brackets or braces stays whole.
fn split(text: &str, is_separator: fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0_usize;
    let is_break = |letter: char| {
        match letter {
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && is_separator(letter)
    };
    text.split(is_break).map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// The parts between spaces and commas. `none` has no words.
pub(crate) fn words(text: &str) -> Vec<&str> {
    if text.trim().eq_ignore_ascii_case("none") {
        return Vec::new();
    }
    split(text, |letter| letter.is_whitespace() || letter == ',')
}

/// The parts between commas.
pub(crate) fn arguments(text: &str) -> Vec<&str> {
    split(text, |letter| letter == ',')
}

/// A function's name, and what is in its brackets.
pub(crate) fn call(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.trim().split_once('(')?;
    Some((name.trim(), rest.strip_suffix(')')?))
}

/// A word as a number. It may end in `px`.
pub(crate) fn units(word: &str) -> Option<f32> {
    Some(Kind::Number.parse(word).ok()?.as_number()? as f32)
}

/// Whether a word is a colour, or an entry of the palette.
pub(crate) fn is_color(word: &str) -> bool {
    Color::parse(word).is_some() || word.starts_with(PALETTE)
}

/// How a layout names an entry of the palette.
pub(crate) fn palette_word(name: &str) -> String {
    format!("{PALETTE}{name}}}")
}

/// `text` with the palette's colours written out. Other bindings stay.
pub(crate) fn with_palette_colors(text: &str, palette: &Value) -> String {
    let mut parts = text.split(PALETTE);
    let mut resolved = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let color =
            |(name, rest): (&str, &str)| Some(format!("{}{rest}", Color::parse(&palette.field(name).to_string())?));
        resolved += &part.split_once('}').and_then(color).unwrap_or_else(|| format!("{PALETTE}{part}"));
    }
    resolved
}

/// A colour as a person would write it.
pub(crate) fn color_word(color: Color) -> String {
    match color {
        Color::WHITE => "white".to_owned(),
        Color::BLACK => "black".to_owned(),
        Color::TRANSPARENT => "transparent".to_owned(),
        _ => color.to_string(),
    }
}

/// The four numbers of a value of the kind `Radius` or `Sides`, in a box of this size.
pub(crate) fn four_numbers(text: &str, kind: Kind, size: Vec2) -> [f32; 4] {
    match kind.parse(text) {
        Ok(Value::Sides(sides)) => sides.to_array(),
        Ok(Value::Length(radius)) => [radius.of(size.x.min(size.y)); 4],
        _ => [0.0; 4],
    }
}

/// The shortest spelling of four corners or sides.
pub(crate) fn four_to_text(numbers: [f32; 4], kind: Kind) -> String {
    let count = match numbers {
        _ if numbers == [numbers[0]; 4] => 1,
        [left, top, right, bottom] if kind == Kind::Sides && left == right && top == bottom => 2,
        _ => 4,
    };
    numbers.map(number)[..count].join(" ")
}
