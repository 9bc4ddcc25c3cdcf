//! Changing the number in a value, by dragging or with the arrow keys.

use maodian::{Axis, Edge, Kind, Length, Value, Vec2};
use maodian_document::NodeId;

use super::rows;
use crate::context::Context;
use crate::context::dragging::Phase;
use crate::edits::layout::fitting::{format_edge, with_offset};
use crate::model::attributes::number;
use crate::model::field::Field;

/// What one unit of dragging adds, and the least and greatest value.
fn range(kind: Kind) -> Option<(f32, f32, f32)> {
    match kind {
        Kind::Fraction => Some((0.01, 0.0, 1.0)),
        Kind::Time | Kind::Ratio => Some((0.01, 0.0, f32::MAX)),
        Kind::Distance | Kind::Sides | Kind::Radius | Kind::Stroke | Kind::Size | Kind::Sizes => {
            Some((1.0, 0.0, f32::MAX))
        }
        Kind::Number | Kind::Integer | Kind::Angle | Kind::Edge(..) | Kind::Lengths | Kind::Pair => {
            Some((1.0, f32::MIN, f32::MAX))
        }
        _ => None,
    }
}

pub(super) fn can_scrub(kind: Kind) -> bool {
    range(kind).is_some()
}

/// One of a pair's two words. A lone word stands for both.
pub(super) fn word(text: &str, index: usize) -> &str {
    text.split([' ', ',']).filter(|word| !word.is_empty()).take(index + 1).last().unwrap_or_default()
}

/// A pair with one of its words replaced.
pub(super) fn with_word(text: &str, index: usize, new: &str) -> String {
    if index == 0 { format!("{new} {}", word(text, 1)) } else { format!("{} {new}", word(text, 0)) }
}

/// The value of `field`, `steps` further on. With `part`, just that one of a pair changes.
pub(super) fn stepped(
    context: &mut Context,
    node: NodeId,
    field: &Field,
    from: &str,
    part: Option<usize>,
    steps: f32,
) -> Option<String> {
    let (step, least, most) = range(field.kind)?;
    let by = steps.round() * if field.name == "scale" { 0.01 } else { step };
    let size = context.model().rect(node).unwrap_or_default().size;
    let moved = |(index, word): (usize, &str)| match Kind::Size.parse(word) {
        _ if part.is_some_and(|part| part != index) => word.to_owned(),
        _ if word == "auto" || word == "fit" => {
            number((size[Axis::BOTH[usize::from(index == 1 || field.name == "height")]] + by).max(0.0))
        }
        Ok(size @ Value::DerivedSize(_)) => with_offset(&size, by).unwrap_or_else(|| word.to_owned()),
        Ok(Value::Length(length)) if length.fraction != 0.0 => {
            Length { units: length.units + by, ..length }.to_string()
        }
        _ => word.parse().map_or(word.to_owned(), |value: f32| number((value + by).clamp(least, most))),
    };
    Some(match (field.kind, field.kind.parse(from)) {
        (Kind::Edge(axis, is_end), Ok(Value::Edge(edge))) => {
            let place = Length { units: edge.place.units + by, ..edge.place };
            format_edge(&Edge { target: edge.target.clone(), place }, axis, is_end, from.contains('%'))
        }
        (Kind::Edge(..), _) => return None,
        (Kind::Time, time) => {
            format!("{}s", number((time.ok().and_then(|it| it.as_number()).unwrap_or(0.0) as f32 + by).max(0.0)))
        }
        (Kind::Sizes | Kind::Lengths | Kind::Pair, _) => {
            [0, 1].map(|index| moved((index, word(from, index)))).join(" ")
        }
        (Kind::Stroke, _) if from == "none" => return None,
        _ if from.is_empty() || from == "none" => moved((0, "0")),
        _ => from.split_whitespace().enumerate().map(moved).collect::<Vec<_>>().join(" "),
    })
}

/// Follows a drag that began at `start` on a field's caption.
pub(super) fn scrub(context: &mut Context, field: Field, part: Option<usize>, start: Vec2) {
    let nodes = context.tab.selection.clone();
    let before: Vec<_> = nodes.into_iter().map(|node| (node, rows::current(context, node, &field))).collect();
    context.track_drag(start, move |context, drag| {
        if drag.phase == Phase::Cancelled {
            context.cancel_draft();
            return Ok(());
        }
        let speed = if context.ui.modifiers().contains(maodian::Modifiers::SHIFT) { 10.0 } else { 1.0 };
        for (node, from) in &before {
            if let Some(value) = stepped(context, *node, &field, from, part, drag.travel.x * speed) {
                context.draft(*node, &field.name, Some(value))?;
            }
        }
        if drag.phase == Phase::Ended { context.commit_draft("step-property") } else { Ok(()) }
    });
}
