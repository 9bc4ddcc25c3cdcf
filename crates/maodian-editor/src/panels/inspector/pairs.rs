//! Values that the inspector shows as two fields: sizes, offsets and ranges.

use maodian::Kind;

use crate::model::field::Field;
use crate::model::looks::particles::RANGES;
use crate::model::looks::words::words;

fn is_range(field: &Field) -> bool {
    matches!(field.kind, Kind::Pair | Kind::Times) && RANGES.contains(&field.name.as_str())
}

/// The names of the messages before a pair's fields, after `number-`. `None` if the value is no pair.
pub(super) fn prefixes(field: &Field) -> Option<[&'static str; 2]> {
    match field.kind {
        _ if field.is_bound => None,
        _ if is_range(field) => Some(["least", "most"]),
        Kind::Sizes => Some(["width", "height"]),
        Kind::Lengths | Kind::Pair | Kind::Angles => Some(["x", "y"]),
        _ => None,
    }
}

/// The kind of each half.
pub(super) fn half_kind(field: &Field) -> Kind {
    match field.kind {
        Kind::Sizes | Kind::Lengths => Kind::Size,
        Kind::Angles => Kind::Angle,
        Kind::Times => Kind::Time,
        _ => Kind::Number,
    }
}

/// A pair's two words. A lone one stands for both, except for a slant, which is then only along x.
pub(super) fn halves(field: &Field, text: &str) -> [String; 2] {
    // The spaces in `50% - 8` separate nothing.
    let text = text.replace(" - ", "-").replace(" + ", "+");
    match words(&text)[..] {
        [] => [text.trim(); 2],
        [x] if field.kind == Kind::Angles => [x, "0"],
        [both] => [both; 2],
        [x, y, ..] => [x, y],
    }
    .map(|word| if field.kind == Kind::Sizes && word == "none" { "auto" } else { word }.to_owned())
}

pub(super) fn joined(field: &Field, [x, y]: [String; 2]) -> String {
    let is_lone = is_range(field) && x == y || field.kind == Kind::Angles && y == "0";
    if is_lone { x } else { format!("{x} {y}") }
}

/// Whether the first field sets both halves. A gap, a scale or a range that is one number mostly stays one.
pub(super) fn is_linked(field: &Field, written: Option<&str>, present: &str) -> bool {
    let [x, y] = halves(field, present);
    let is_lone = x == y && written.is_none_or(|written| words(written).len() == 1);
    is_lone && (is_range(field) || field.kind == Kind::Pair && field.name != "gravity")
}
