//! The functions that an expression can call.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use maodian_value::{Text, Value};

use super::case::{lower, upper};
use super::format::{duration, format, thousands};
use super::operators::{Number, equal, whole, wrong_type};
use crate::output::Output;
use crate::{EvalError, Step};

/// A function whose result depends only on its arguments. `Upper` and `Lower` also depend on the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Abs,
    Ceil,
    Clamp,
    Contains,
    Duration,
    Floor,
    Format,
    Join,
    Length,
    Lines,
    Lower,
    Max,
    Min,
    Round,
    Thousands,
    ToNumber,
    ToString,
    Upper,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Callee {
    If,
    InputDevice,
    Language,
    Message,
    Raw,
    Pure(Function),
}

pub(super) struct Signature {
    name: &'static str,
    pub(super) parameters: &'static str,
    pub(super) arguments: RangeInclusive<usize>,
    pub(super) callee: Callee,
}

const fn signature(
    name: &'static str,
    parameters: &'static str,
    arguments: RangeInclusive<usize>,
    callee: Callee,
) -> Signature {
    Signature { name, parameters, arguments, callee }
}

static SIGNATURES: [Signature; 23] = [
    signature("abs", "number", 1..=1, Callee::Pure(Function::Abs)),
    signature("ceil", "number", 1..=1, Callee::Pure(Function::Ceil)),
    signature("clamp", "number, low, high", 3..=3, Callee::Pure(Function::Clamp)),
    signature("contains", "whole, part", 2..=2, Callee::Pure(Function::Contains)),
    signature("duration", "seconds", 1..=1, Callee::Pure(Function::Duration)),
    signature("floor", "number", 1..=1, Callee::Pure(Function::Floor)),
    signature("format", "pattern, …", 1..=usize::MAX, Callee::Pure(Function::Format)),
    signature("if", "condition, a [, b]", 2..=3, Callee::If),
    signature("input_device", "", 0..=0, Callee::InputDevice),
    signature("join", "list [, separator]", 1..=2, Callee::Pure(Function::Join)),
    signature("language", "", 0..=0, Callee::Language),
    signature("length", "text", 1..=1, Callee::Pure(Function::Length)),
    signature("lines", "text", 1..=1, Callee::Pure(Function::Lines)),
    signature("lower", "text", 1..=1, Callee::Pure(Function::Lower)),
    signature("max", "number, …", 1..=usize::MAX, Callee::Pure(Function::Max)),
    signature("min", "number, …", 1..=usize::MAX, Callee::Pure(Function::Min)),
    signature("msg", "'name' [, arguments]", 1..=2, Callee::Message),
    signature("raw", "markup", 1..=1, Callee::Raw),
    signature("round", "number [, decimals]", 1..=2, Callee::Pure(Function::Round)),
    signature("thousands", "number [, separator]", 1..=2, Callee::Pure(Function::Thousands)),
    signature("tonumber", "value", 1..=1, Callee::Pure(Function::ToNumber)),
    signature("tostring", "value", 1..=1, Callee::Pure(Function::ToString)),
    signature("upper", "text", 1..=1, Callee::Pure(Function::Upper)),
];

/// The names of the functions that expressions can call, in alphabetical order.
pub fn function_names() -> impl Iterator<Item = &'static str> {
    SIGNATURES.iter().map(|signature| signature.name)
}

pub(super) fn find(name: &str) -> Option<&'static Signature> {
    SIGNATURES.iter().find(|signature| signature.name == name)
}

impl Function {
    fn name(self) -> &'static str {
        SIGNATURES.iter().find(|signature| signature.callee == Callee::Pure(self)).map_or("", |found| found.name)
    }

    pub(super) fn call(self, arguments: &[Value], language: &str) -> Result<Value, EvalError> {
        let Some((first, rest)) = arguments.split_first() else { return Ok(Value::Nil) };
        let name = self.name();
        let number = |value| Number::of(value, name);
        let separator = |default| rest.first().map_or(Ok(Text::new_static(default)), |given| text(given, name));
        let extreme = |wanted: Ordering, best: Number, other| {
            number(other).map(|other| if other.order(best) == Some(wanted) { other } else { best })
        };
        Ok(match (self, rest) {
            (Self::ToString, _) if first.is_nil() => "nil".into(),
            _ if arguments.iter().any(Value::is_nil) => Value::Nil,
            (Self::ToString, _) => Output::of(first)?.into(),
            (Self::ToNumber, _) => number(first).ok().into(),
            (Self::Abs, _) => match number(first)? {
                Number::Int(whole) => whole.wrapping_abs().into(),
                Number::Float(number) => number.abs().into(),
            },
            (Self::Floor, _) => to_whole(number(first)?, f64::floor),
            (Self::Ceil, _) => to_whole(number(first)?, f64::ceil),
            (Self::Round, [decimals]) => round(number(first)?, whole(decimals, name)?),
            (Self::Round, _) => to_whole(number(first)?, f64::round),
            (Self::Min | Self::Max, _) => {
                let wanted = if self == Self::Min { Ordering::Less } else { Ordering::Greater };
                rest.iter().try_fold(number(first)?, |best, other| extreme(wanted, best, other))?.into()
            }
            (Self::Clamp, [low, high]) => {
                // Starting from the bound makes NaN, such as 0/0 for an empty bar, the low end.
                let raised = extreme(Ordering::Greater, number(low)?, first)?;
                extreme(Ordering::Less, raised, high)?.into()
            }
            (Self::Upper, _) => upper(&text(first, name)?, language).into(),
            (Self::Lower, _) => lower(&text(first, name)?, language).into(),
            (Self::Lines, _) => first.clone(),
            (Self::Length, _) => text(first, name)?.chars().count().into(),
            (Self::Contains, [part]) => contains(first, part)?.into(),
            (Self::Join, _) => join(first, &separator(", ")?)?.into(),
            (Self::Format, _) => format(&text(first, name)?, rest)?.into(),
            (Self::Thousands, _) => thousands(&number(first)?.into(), &separator(",")?)?.into(),
            (Self::Duration, _) => duration(number(first)?.float())?.into(),
            (Self::Clamp | Self::Contains, _) => Value::Nil,
        })
    }
}

/// Converts a string, a number or a property's value to text. `operation` is the operator or function, for the error.
pub(super) fn text(value: &Value, operation: &str) -> Result<Text, EvalError> {
    match value {
        Value::Text(text) => Ok(text.clone()),
        Value::Bool(_) | Value::List(_) | Value::Map(_) | Value::Table(_) | Value::Widget(_) | Value::Opaque(_) => {
            Err(wrong_type(operation, "a string or a number", value))
        }
        _ => Output::of(value),
    }
}

fn to_whole(number: Number, round: fn(f64) -> f64) -> Value {
    let Number::Float(number) = number else { return number.into() };
    let rounded = Value::Number(round(number));
    rounded.as_int().map_or(rounded, Value::Int)
}

fn round(number: Number, decimals: i64) -> Value {
    let scale = 10_f64.powi(decimals.unsigned_abs().min(18) as i32);
    match number {
        _ if decimals < 0 => to_whole(Number::Float((number.float() / scale).round() * scale), f64::round),
        Number::Float(number) if (number * scale).is_finite() => ((number * scale).round() / scale).into(),
        _ => number.into(),
    }
}

fn contains(whole: &Value, part: &Value) -> Result<bool, EvalError> {
    Ok(match whole {
        Value::List(items) => items.iter().any(|item| equal(item, part)),
        Value::Map(_) | Value::Table(_) => Step::from_value(part).is_some_and(|key| !key.follow_either(whole).is_nil()),
        _ => text(whole, "contains")?.contains(text(part, "contains")?.as_str()),
    })
}

fn join(list: &Value, separator: &str) -> Result<Text, EvalError> {
    let items = match list {
        Value::List(_) | Value::Table(_) => list.items(),
        Value::Map(map) if map.is_empty() => &[],
        _ => return Err(wrong_type("join", "a list", list)),
    };
    let mut output = Output::default();
    for (position, item) in items.iter().filter(|item| !item.is_nil()).enumerate() {
        output.push(format_args!("{}{item}", if position == 0 { "" } else { separator }))?;
    }
    Ok(output.finish())
}
