//! Changing the number in a value: by typing a sum, by dragging or with the arrow keys.

use maodian::{Axis, Edge, Kind, Length, Value, Vec2};
use maodian_document::NodeId;

use super::{controls, pairs, rows};
use crate::context::Context;
use crate::context::dragging::Phase;
use crate::edits::layout::fitting::{format_edge, with_offset};
use crate::model::attributes::{is_bound, number};
use crate::model::field::Field;
use crate::model::looks::arithmetic::work_out;
use crate::model::looks::entries::Entries;
use crate::model::looks::words::{units, words};

/// What one unit of dragging adds, and the least and greatest value.
fn range(kind: Kind) -> Option<(f32, f32, f32)> {
    match kind {
        Kind::Fraction => Some((0.01, 0.0, 1.0)),
        Kind::Time | Kind::Times | Kind::Ratio => Some((0.01, 0.0, f32::MAX)),
        Kind::Distance | Kind::Sides | Kind::Radius | Kind::Stroke | Kind::Size | Kind::Sizes => {
            Some((1.0, 0.0, f32::MAX))
        }
        Kind::Number | Kind::Integer | Kind::Angle | Kind::Angles | Kind::Edge(..) | Kind::Lengths | Kind::Pair => {
            Some((1.0, f32::MIN, f32::MAX))
        }
        _ => None,
    }
}

pub(super) fn can_scrub(kind: Kind) -> bool {
    range(kind).is_some()
}

/// A line's width, which is all that its field shows.
pub(super) fn stroke_width(stroke: &str) -> String {
    Entries::parse(stroke, Kind::Stroke).all.first().map_or(stroke.to_owned(), |line| number(line.number(0)))
}

fn with_stroke_width(stroke: &str, width: f32) -> String {
    let mut entries = Entries::parse(stroke, Kind::Stroke);
    if let Some(line) = entries.edit(0) {
        line.set_number(0, width);
    }
    entries.to_text()
}

/// The number that a word starts from when it is changed: for `auto` and `fit`, the size that it gives now.
fn measured(context: &mut Context, node: NodeId, field: &Field, index: usize, word: &str) -> String {
    if !["auto", "fit", "none"].contains(&word) || !matches!(field.kind, Kind::Size | Kind::Sizes) {
        return word.to_owned();
    }
    let size = context.model().rect(node).unwrap_or_default().size;
    number(size[Axis::BOTH[usize::from(index == 1 || field.name == "height")]])
}

/// The value of `field` once something is typed into it, or with `half` into that half of it. `None` resets it. Text
/// that is neither a value nor a sum is left as it is, for the edit to be refused with the reason.
pub(super) fn entered(
    context: &mut Context,
    node: NodeId,
    field: &Field,
    half: Option<usize>,
    typed: &str,
) -> Option<String> {
    let present = rows::current(context, node, field);
    let is_plain = !is_bound(typed) && !field.is_bound && can_scrub(field.kind);
    let whole = |present: &str| work_out(typed, present, field.kind).unwrap_or(typed.to_owned());
    let Some(index) = half.filter(|_| is_plain) else {
        return match field.kind {
            _ if typed.is_empty() => None,
            _ if !is_plain => Some(typed.to_owned()),
            Kind::Stroke => {
                let width = work_out(typed, &stroke_width(&present).replace("none", "0"), Kind::Distance);
                let width = width.as_deref().and_then(units);
                Some(width.map_or(typed.to_owned(), |width| with_stroke_width(&present, width)))
            }
            _ => Some(whole(&measured(context, node, field, 0, &present))),
        };
    };
    // `0 -26` gives both numbers, as in a layout, and is no subtraction.
    if words(typed).len() > 1 && field.kind.parse(typed).is_ok() {
        return Some(typed.to_owned());
    }
    let mut halves = pairs::halves(field, &present);
    let is_linked = index == 0 && pairs::is_linked(field, context.written(node, &field.name), &present);
    let from = measured(context, node, field, index, &halves[index]);
    halves[index] = match work_out(typed, &from, pairs::half_kind(field)) {
        _ if typed.is_empty() && is_linked => return None,
        _ if typed.is_empty() => pairs::halves(field, &field.default)[index].clone(),
        Some(seconds) if field.kind == Kind::Times && units(&seconds).is_some() => seconds + "s",
        Some(word) => word,
        None if words(typed).len() > 1 => return Some(whole(&present)),
        None => typed.to_owned(),
    };
    let value = if is_linked { halves[0].clone() } else { pairs::joined(field, halves) };
    Some(value).filter(|value| !typed.is_empty() || field.kind.parse(value) != field.kind.parse(&field.default))
}

/// Whether what was typed gave a `value` that its number field can't take, with no better advice from the runtime.
pub(super) fn is_no_number(field: &Field, typed: &str, value: &str) -> bool {
    // A parameter has no documentation, and its kind is only a guess.
    let takes_numbers = can_scrub(field.kind) && !field.doc.is_empty() && !is_bound(value);
    let has_numbers = words(typed).into_iter().any(|word| units(word).is_some());
    takes_numbers && !has_numbers && field.kind.parse(value).is_err_and(|error| error.help.is_none())
}

/// The value that dragging or the arrow keys start from. A size that they change is a number by then.
pub(super) fn start_of_steps(context: &mut Context, node: NodeId, field: &Field, half: Option<usize>) -> String {
    let present = rows::current(context, node, field);
    if field.kind != Kind::Sizes {
        return measured(context, node, field, 0, &present);
    }
    let mut halves = pairs::halves(field, &present);
    for index in (0..2).filter(|index| half.is_none_or(|half| half == *index)) {
        halves[index] = measured(context, node, field, index, &halves[index]);
    }
    pairs::joined(field, halves)
}

/// The value of `field`, `steps` further on. With `half`, just that one of a pair changes.
pub(super) fn stepped(field: &Field, from: &str, half: Option<usize>, steps: f32) -> Option<String> {
    let (step, least, most) = range(field.kind)?;
    let by = steps.round() * if field.name == "scale" { 0.01 } else { step };
    let add = |value: f32| (value + by).clamp(least, most);
    let moved = |index: usize, word: &str| {
        if half.is_some_and(|half| half != index) {
            return word.to_owned();
        }
        let read = |kind: Kind| Some(kind.parse(word).ok()?.as_number()? as f32);
        match (field.kind, Kind::Size.parse(word)) {
            (Kind::Time | Kind::Times, _) => number(add(read(Kind::Time).unwrap_or(0.0))) + "s",
            (Kind::Fraction | Kind::Ratio | Kind::Angle, _) => number(add(read(field.kind).unwrap_or(0.0))),
            (_, Ok(size @ Value::DerivedSize(_))) => with_offset(&size, by).unwrap_or(word.to_owned()),
            (_, Ok(Value::Length(length))) if length.fraction != 0.0 => {
                Length { units: length.units + by, ..length }.to_string()
            }
            _ => read(Kind::Number).or(read(Kind::Angle)).map_or(word.to_owned(), |value| number(add(value))),
        }
    };
    Some(match (field.kind, field.kind.parse(from)) {
        (Kind::Edge(axis, is_end), Ok(Value::Edge(edge))) => {
            let place = Length { units: edge.place.units + by, ..edge.place };
            format_edge(&Edge { target: edge.target.clone(), place }, axis, is_end, from.contains('%'))
        }
        (Kind::Edge(..), _) => return None,
        (Kind::Stroke, _) => with_stroke_width(from, add(units(&stroke_width(from)).unwrap_or(0.0))),
        _ if pairs::prefixes(field).is_some() => {
            let [x, y] = pairs::halves(field, from);
            pairs::joined(field, [moved(0, &x), moved(1, &y)])
        }
        _ if words(from).is_empty() => moved(0, "0"),
        _ => words(from).into_iter().enumerate().map(|(index, word)| moved(index, word)).collect::<Vec<_>>().join(" "),
    })
}

/// Follows a drag that began at `start` on a field's caption.
pub(super) fn scrub(context: &mut Context, field: Field, half: Option<usize>, start: Vec2) {
    let nodes = context.tab.selection.clone();
    let before: Vec<_> = nodes.into_iter().map(|node| (node, start_of_steps(context, node, &field, half))).collect();
    context.track_drag(start, move |context, drag| {
        if drag.phase == Phase::Cancelled {
            context.cancel_draft();
            return Ok(());
        }
        let steps = drag.travel.x * controls::drag_speed(context);
        for (node, from) in &before {
            if let Some(value) = stepped(&field, from, half, steps) {
                context.draft(*node, &field.name, Some(value))?;
            }
        }
        if drag.phase == Phase::Ended { context.commit_draft("step-property") } else { Ok(()) }
    });
}
