//! Parses single values. Each function takes trimmed text, and returns `None` if the text is not a valid value.

use crate::{Axis, Color, Edge, Length, POINT_NAMES, Shadow, Stroke, Target, Vec2};

/// Beyond this, sums and products of coordinates could overflow an `f32`.
pub(crate) const LARGEST: f64 = 1e15;

pub(crate) fn number(text: &str) -> Option<f64> {
    short_integer(text).or_else(|| text.parse().ok().filter(|number: &f64| number.abs() <= LARGEST))
}

/// Most numbers in a layout are these, and the general parser takes many times as long.
#[inline]
fn short_integer(text: &str) -> Option<f64> {
    let (sign, digits) = text.as_bytes().strip_prefix(b"-").map_or((1.0, text.as_bytes()), |digits| (-1.0, digits));
    if !(1..=9).contains(&digits.len()) {
        return None;
    }
    let append = |whole: u32, digit: &u8| digit.is_ascii_digit().then(|| whole * 10 + u32::from(digit - b'0'));
    Some(sign * f64::from(digits.iter().try_fold(0, append)?))
}

fn without_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then(|| rest.trim_end())
}

pub(crate) fn units(text: &str) -> Option<f64> {
    number(without_suffix(text, "px").unwrap_or(text))
}

pub(crate) fn fraction(text: &str) -> Option<f64> {
    text.strip_suffix('%').map_or_else(|| number(text), |percent| Some(number(percent.trim_end())? / 100.0))
}

pub(crate) fn seconds(text: &str) -> Option<f64> {
    match without_suffix(text, "ms") {
        Some(milliseconds) => Some(number(milliseconds)? / 1000.0),
        None => number(without_suffix(text, "s").unwrap_or(text)),
    }
}

pub(crate) fn degrees(text: &str) -> Option<f64> {
    for (unit, size) in [("turn", 360.0), ("grad", 0.9), ("rad", 1f64.to_degrees())] {
        if let Some(amount) = without_suffix(text, unit) {
            return Some(number(amount)? * size).filter(|degrees| degrees.abs() <= LARGEST);
        }
    }
    number(without_suffix(text, "deg").or_else(|| text.strip_suffix('°')).unwrap_or(text))
}

pub(crate) fn ratio(text: &str) -> Option<f64> {
    match text.split_once([':', '/']) {
        Some((width, height)) => {
            Some(number(width.trim_end()).filter(|width| *width > 0.0)? / number(height.trim_start())?)
        }
        None => number(text),
    }
}

/// `+8`, `- 8` or nothing.
pub(crate) fn offset(text: &str) -> Option<f32> {
    let text = text.trim_start();
    let sign = match text.chars().next() {
        None => return Some(0.0),
        Some('+') => 1.0,
        Some('-') => -1.0,
        Some(_) => return None,
    };
    let size = Some(text[1..].trim_start()).filter(|size| !size.starts_with(['+', '-']))?;
    Some(sign * units(size)? as f32)
}

pub(crate) fn length(text: &str) -> Option<Length> {
    if let Some(units) = short_integer(text) {
        return Some(Length::units(units as f32));
    }
    match text.split_once('%') {
        Some((percent, rest)) => Some(Length::new((number(percent.trim_end())? / 100.0) as f32, offset(rest)?)),
        None => Some(Length::units(units(text)? as f32)),
    }
}

/// The text from the first separator that is not in brackets, or nothing.
fn from_separator(text: &str, is_separator: impl Fn(char) -> bool) -> &str {
    let mut depth = 0_u32;
    text.trim_start_matches(|c| {
        match c {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > 0 || !is_separator(c)
    })
}

/// The items of a list. A sign that stands alone joins its neighbours, so `50% - 8` is one item and `50% -8` two. What
/// is in brackets stays whole, as in `rgb(0, 0, 0)`.
pub(crate) fn items(text: &str) -> impl Iterator<Item = &str> {
    let separator = |c: char| c.is_whitespace() || c == ',';
    let mut rest = text;
    std::iter::from_fn(move || {
        let start = rest.trim_start_matches(separator);
        rest = from_separator(start, separator);
        while let Some(after) = rest.trim_start().strip_prefix(['+', '-']).filter(|after| after.starts_with(' ')) {
            rest = from_separator(after.trim_start(), separator);
        }
        Some(&start[..start.len() - rest.len()]).filter(|item| !item.is_empty())
    })
}

/// What lies between the commas that are not in brackets, trimmed.
pub(crate) fn arguments(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let start = rest?;
        let after = from_separator(start, |c| c == ',');
        rest = after.strip_prefix(',');
        Some(start[..start.len() - after.len()].trim())
    })
}

/// Parses up to four items, and returns them with their count.
pub(crate) fn list<T: Copy + Default>(text: &str, item: impl Fn(&str) -> Option<T>) -> Option<([T; 4], usize)> {
    let mut all = [T::default(); 4];
    let mut count = 0;
    for text in items(text) {
        *all.get_mut(count)? = item(text)?;
        count += 1;
    }
    Some((all, count))
}

/// Parses two items, or one item that is used for both.
pub(crate) fn pair<T: Copy + Default>(text: &str, item: impl Fn(&str) -> Option<T>) -> Option<[T; 2]> {
    // Two whole numbers need no search for brackets, commas and signs.
    if let Some(space) = text.bytes().position(|byte| byte == b' ')
        && let items = [&text[..space], &text[space + 1..]]
        && items.iter().all(|text| short_integer(text).is_some())
    {
        return Some([item(items[0])?, item(items[1])?]);
    }
    match list(text, item)? {
        ([both, ..], 1) => Some([both; 2]),
        ([x, y, ..], 2) => Some([x, y]),
        _ => None,
    }
}

pub(crate) fn keyword(text: &str, words: &[&str]) -> Option<usize> {
    let fold = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    words.iter().position(|word| word.len() == text.len() && word.bytes().eq(text.bytes().map(fold)))
}

pub(crate) fn pivot(text: &str) -> Option<Vec2> {
    match keyword(text, POINT_NAMES) {
        Some(index) => Some(Vec2::new((index % 3) as f32, (index / 3) as f32) * 0.5),
        None => pair(text, |item| Some(fraction(item)? as f32)).map(Vec2::from),
    }
}

pub(crate) fn places(axis: Axis) -> [&'static str; 3] {
    if axis == Axis::X { ["left", "center", "right"] } else { ["top", "center", "bottom"] }
}

/// Splits `[target.]place` at the dot that follows a name. An id never starts with a digit, so `2.5%` has no target.
pub(crate) fn split_target(text: &str) -> (Option<&str>, &str) {
    let named = |name: &str| {
        let before_offset = name.split(['+', '-']).next().unwrap_or(name).trim_end();
        name.contains(':') || (name.starts_with(|c: char| c.is_alphabetic() || c == '_') && before_offset == name)
    };
    text.split_once('.').filter(|(name, _)| named(name)).map_or((None, text), |(name, place)| (Some(name), place))
}

pub(crate) fn edge(text: &str, axis: Axis, end: bool) -> Option<Edge> {
    let (target, rest) = split_target(text);
    let (word, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
    let place = if !word.is_empty() {
        Length::new(keyword(word, &places(axis))? as f32 * 0.5, offset(after)?)
    } else if rest.contains('%') {
        length(rest)?
    } else if target.is_none() {
        Length::new(f32::from(end), units(rest)? as f32)
    } else {
        return None;
    };
    Some(Edge { target: target.map_or(Some(Target::Parent), Target::parse)?, place })
}

/// Numbers, with at most one colour before or after them.
fn numbers_and_color(text: &str) -> Option<([f32; 3], usize, Option<Color>)> {
    let mut numbers = [0.0; 3];
    let mut count = 0;
    let mut color = None;
    for item in items(text) {
        if let Some(number) = units(item) {
            *numbers.get_mut(count)? = number as f32;
            count += 1;
        } else if color.replace(Color::parse(item)?).is_some() {
            return None;
        }
    }
    Some((numbers, count, color))
}

pub(crate) fn stroke(text: &str) -> Option<Stroke> {
    match numbers_and_color(text)? {
        (_, 0, Some(color)) => Some(Stroke { width: 1.0, color }),
        ([width, ..], 1, color) if width >= 0.0 => Some(Stroke { width, color: color.unwrap_or(Color::BLACK) }),
        _ => None,
    }
}

/// One shadow with no spread.
pub(crate) fn shadow(text: &str) -> Option<Shadow> {
    let (offset, blur, color) = match numbers_and_color(text)? {
        (_, 0, color @ Some(_)) => (Vec2::splat(1.0), 0.0, color),
        ([both, ..], 1, color) => (Vec2::splat(both), 0.0, color),
        ([x, y, blur], 2 | 3, color) if blur >= 0.0 => (Vec2::new(x, y), blur, color),
        _ => return None,
    };
    Some(Shadow::new(offset, blur, color.unwrap_or(Color::BLACK.faded(0.5))))
}
