//! Kinds by name, for types that a project or C describes.

use maodian_value::Kind;

use super::keyword_kind;
use crate::{Error, ErrorKind, Result, did_you_mean};

const NAMES: [(&str, Kind); 37] = [
    ("bool", Kind::Bool),
    ("number", Kind::Number),
    ("distance", Kind::Distance),
    ("fraction", Kind::Fraction),
    ("integer", Kind::Integer),
    ("time", Kind::Time),
    ("times", Kind::Times),
    ("angle", Kind::Angle),
    ("angles", Kind::Angles),
    ("ratio", Kind::Ratio),
    ("text", Kind::Text),
    ("markup", Kind::Markup),
    ("id", Kind::Id),
    ("names", Kind::Names),
    ("color", Kind::Color),
    ("colors", Kind::Colors),
    ("size", Kind::Size),
    ("sizes", Kind::Sizes),
    ("lengths", Kind::Lengths),
    ("pair", Kind::Pair),
    ("pivot", Kind::Pivot),
    ("sides", Kind::Sides),
    ("radius", Kind::Radius),
    ("target", Kind::Target),
    ("image", Kind::Image),
    ("icon", Kind::Icon),
    ("font", Kind::Font),
    ("fill", Kind::Fill),
    ("stroke", Kind::Stroke),
    ("shadow", Kind::Shadow),
    ("easing", Kind::Easing),
    ("transition", Kind::Transition),
    ("path-data", Kind::PathData),
    ("numbers", Kind::Numbers),
    ("points", Kind::Points),
    ("effects", Kind::Effects),
    ("data", Kind::Data),
];

/// The kind of this name, which is a variant of [`Kind`] in kebab case, such as `fraction` or `path-data`. Words with
/// `|` between them, such as `arc|bar`, give a [`keyword_kind`].
pub fn kind_named(name: &str) -> Result<Kind> {
    if name.contains('|') {
        return keyword_kind(&name.split('|').map(str::trim).collect::<Vec<_>>());
    }
    let found = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|(_, kind)| *kind).ok_or_else(|| {
        let names = NAMES.map(|(name, _)| name);
        let all = || format!("the kinds are {}; or give words, such as `left|right`", names.join(", "));
        let help = did_you_mean(name, names).unwrap_or_else(all);
        Error::of(ErrorKind::Unknown, format!("there is no kind of property `{name}`"), Some(help))
    })
}

/// The reverse of [`kind_named`]. `None` for a kind that has no name.
pub(crate) fn name_of_kind(kind: Kind) -> Option<String> {
    match kind {
        Kind::Keyword(words) => Some(words.join("|")),
        _ => NAMES.iter().find(|(_, known)| *known == kind).map(|(name, _)| (*name).to_owned()),
    }
}
