//! The nine-slice borders that the editor remembers for each image.

use maodian::{Kind, Sides, Value};

use super::toml_files;
use crate::context::Context;
use crate::model::attributes::number;

pub(crate) const FILE: &str = ".editor/slices.toml";

pub(crate) fn parse(text: &str) -> Option<Sides> {
    if let Ok(Value::Sides(sides)) = Kind::Sides.parse(text) { Some(sides) } else { None }
}

pub(crate) fn remembered(context: &Context, path: &str) -> Option<Sides> {
    parse(toml_files::read(context, FILE).get(path)?.as_str()?)
}

/// Four sides in the fewest numbers.
pub(crate) fn to_text(Sides { left, top, right, bottom }: Sides) -> String {
    let count = if (left, top) != (right, bottom) { 4 } else { 1 + usize::from(left != top) };
    [left, top, right, bottom].map(number)[..count].join(" ")
}
