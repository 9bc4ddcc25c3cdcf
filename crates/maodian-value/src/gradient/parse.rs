//! Reads CSS's gradient functions.

use super::{ColorStop, Gradient, GradientShape, RadialSize};
use crate::scan::{self, degrees, items, keyword};
use crate::{Axis, Color, Length, closest};

pub(super) const FUNCTIONS: [&str; 6] = [
    "linear-gradient",
    "radial-gradient",
    "conic-gradient",
    "repeating-linear-gradient",
    "repeating-radial-gradient",
    "repeating-conic-gradient",
];
pub(super) const REACHES: [&str; 4] = ["closest-side", "closest-corner", "farthest-side", "farthest-corner"];
pub(super) const CENTER: [Length; 2] = [Length::new(0.5, 0.0); 2];

/// What tells one gradient function from the others.
struct Syntax {
    /// Reads the words that come before the stops. There may be none.
    shape: fn(&[&str]) -> Option<GradientShape>,
    expected_shape: &'static str,
    position: fn(&str) -> Option<Length>,
}

const SYNTAXES: [Syntax; 3] = [
    Syntax { shape: linear, expected_shape: "a direction such as `90deg` or `to top right`", position: length },
    Syntax { shape: radial, expected_shape: "a shape such as `circle 40 at 50% 0`", position: length },
    Syntax { shape: conic, expected_shape: "a start such as `from 90deg at center`", position: share_of_turn },
];

/// `None` if the text calls no gradient function. An error says what is wrong with the call.
pub(crate) fn parse(text: &str) -> Option<Result<Gradient, String>> {
    let (name, rest) = text.split_once('(')?;
    let Some(function) = keyword(name.trim_end(), &FUNCTIONS) else {
        return closest(name, FUNCTIONS).map(|meant| Err(format!("did you mean `{meant}`?")));
    };
    let Some(inside) = rest.strip_suffix(')') else { return Some(Err("it must end in `)`".into())) };
    if scan::arguments(text).nth(1).is_some() {
        return Some(Err("a fill is one gradient; for several, put widgets over each other".into()));
    }
    let parsed = parse_arguments(inside, &SYNTAXES[function % 3]).map(|gradient| gradient.repeating(function >= 3));
    Some(parsed.or_else(|error| two_colors(inside).filter(|_| function == 0).ok_or(error)))
}

/// A linear gradient of two colours may leave out its commas.
fn two_colors(inside: &str) -> Option<Gradient> {
    let words: Vec<&str> = items(inside).collect();
    let (direction, [from, to]) = words.split_last_chunk()?;
    Some(Gradient::new(linear(direction)?, [Color::parse(from)?, Color::parse(to)?]))
}

fn parse_arguments(inside: &str, syntax: &Syntax) -> Result<Gradient, String> {
    let mut arguments = scan::arguments(inside).peekable();
    let first =
        arguments.next_if(|first| !words_of(first).any(|word| Color::parse(word).is_some())).unwrap_or_default();
    let shape = (syntax.shape)(&items(first).collect::<Vec<_>>())
        .ok_or_else(|| format!("`{}` is neither a colour nor {}", shortened(first), syntax.expected_shape))?;
    let mut stops: Vec<ColorStop> = Vec::new();
    let mut hint = None;
    for argument in arguments {
        let not_a_stop = || format!("`{}` is not a colour with up to two positions", shortened(argument));
        let mut color = None;
        let mut positions = Vec::new();
        for word in words_of(argument) {
            match Color::parse(word) {
                Some(found) if color.is_none() => color = Some(found),
                _ => positions.push((syntax.position)(word).ok_or_else(not_a_stop)?),
            }
        }
        match (color, &positions[..]) {
            (None, &[position]) if hint.is_none() && !stops.is_empty() => hint = Some(position),
            (Some(color), [] | [_] | [_, _]) => {
                stops.push(ColorStop { color, position: positions.first().copied(), hint: hint.take() });
                stops.extend(positions.get(1).map(|second| ColorStop::new(color, Some(*second))));
            }
            _ => return Err(not_a_stop()),
        }
        if stops.len() > Gradient::MOST_STOPS {
            return Err(format!("it is past the limit of {} stops", Gradient::MOST_STOPS));
        }
    }
    if stops.is_empty() || hint.is_some() {
        return Err("it must end in a colour".into());
    }
    Ok(Gradient::new(shape, stops))
}

/// As in CSS, no space is needed after a closing bracket.
fn words_of(argument: &str) -> impl Iterator<Item = &str> {
    items(argument).flat_map(|item| item.split_inclusive(')'))
}

fn shortened(text: &str) -> String {
    text.chars().take(40).collect()
}

fn is(word: &str, expected: &str) -> bool {
    word.eq_ignore_ascii_case(expected)
}

fn length(text: &str) -> Option<Length> {
    let sum = text.split_once('(').filter(|(name, _)| is(name, "calc")).and_then(|(_, rest)| rest.strip_suffix(')'));
    scan::length(sum.map_or(text, str::trim))
}

fn share_of_turn(text: &str) -> Option<Length> {
    let share = if text.ends_with('%') { scan::fraction(text)? } else { degrees(text)? / 360.0 };
    Some(Length::new(share as f32, 0.0))
}

fn linear(words: &[&str]) -> Option<GradientShape> {
    let angle = match *words {
        [] => 180.0,
        [angle] => degrees(angle)? as f32,
        [to, side] if is(to, "to") => keyword(side, &["top", "right", "bottom", "left"])? as f32 * 90.0,
        [to, first, second] if is(to, "to") => {
            let corner = |x: &str, y: &str| {
                let is_right = keyword(x, &["left", "right"])? == 1;
                let is_bottom = keyword(y, &["top", "bottom"])? == 1;
                Some(GradientShape::ToCorner { is_right, is_bottom })
            };
            return corner(first, second).or_else(|| corner(second, first));
        }
        _ => return None,
    };
    Some(GradientShape::Linear { angle })
}

fn radial(words: &[&str]) -> Option<GradientShape> {
    let (words, center) = split_center(words)?;
    let (shape, size): (Vec<&str>, Vec<&str>) =
        words.iter().partition(|word| is(word, "circle") || is(word, "ellipse"));
    let is_circle = match shape[..] {
        [] => None,
        [shape] => Some(is(shape, "circle")),
        _ => return None,
    };
    let reaching = |index: usize| RadialSize::Reaching {
        is_circle: is_circle == Some(true),
        is_farthest: index >= 2,
        is_corner: index % 2 == 1,
    };
    let radius = |text: &str| length(text).filter(|radius| radius.fraction > 0.0 || radius.of(1.0) >= 0.0);
    let size = match size[..] {
        [] => reaching(3),
        [word] if let Some(index) = keyword(word, &REACHES) => reaching(index),
        [word] if is_circle != Some(false) => RadialSize::Circle(radius(word).filter(|it| it.fraction == 0.0)?.units),
        [x, y] if is_circle != Some(true) => RadialSize::Ellipse([radius(x)?, radius(y)?]),
        _ => return None,
    };
    Some(GradientShape::Radial { size, center })
}

fn conic(words: &[&str]) -> Option<GradientShape> {
    match split_center(words)? {
        ([], center) => Some(GradientShape::Conic { from: 0.0, center }),
        ([from, angle], center) if is(from, "from") => {
            Some(GradientShape::Conic { from: degrees(angle)? as f32, center })
        }
        _ => None,
    }
}

/// The words before `at`, and the point after it.
fn split_center<'a>(words: &'a [&'a str]) -> Option<(&'a [&'a str], [Length; 2])> {
    match words.iter().position(|word| is(word, "at")) {
        Some(at) => Some((&words[..at], point(&words[at + 1..])?)),
        None => Some((words, CENTER)),
    }
}

/// CSS's position: `top`, `25% 10`, `left bottom` or `right 8 bottom 8`.
fn point(words: &[&str]) -> Option<[Length; 2]> {
    let named = |word: &str, axis: Axis| Some(Length::new(keyword(word, &scan::places(axis))? as f32 * 0.5, 0.0));
    let any = |word: &str, axis: Axis| named(word, axis).or_else(|| length(word));
    let from_side = |side: &str, distance: &str, axis: Axis| {
        let distance = length(distance)?;
        match keyword(side, &scan::places(axis))? {
            0 => Some(distance),
            2 => Some(Length::new(1.0 - distance.fraction, 0.0 - distance.units)),
            _ => None,
        }
    };
    let pair = |x: Option<Length>, y: Option<Length>| Some([x?, y?]);
    match *words {
        [one] => pair(any(one, Axis::X), Some(CENTER[1])).or_else(|| pair(Some(CENTER[0]), named(one, Axis::Y))),
        [a, b] => pair(any(a, Axis::X), any(b, Axis::Y)).or_else(|| pair(named(b, Axis::X), named(a, Axis::Y))),
        [a, by_a, b, by_b] => pair(from_side(a, by_a, Axis::X), from_side(b, by_b, Axis::Y))
            .or_else(|| pair(from_side(b, by_b, Axis::X), from_side(a, by_a, Axis::Y))),
        _ => None,
    }
}
