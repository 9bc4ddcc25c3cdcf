//! Lua 5.4's operators, except that `nil` passes through them instead of failing.

use std::cmp::Ordering;

use maodian_value::Value;

use super::lexer::parse_number;
use crate::EvalError;
use crate::error::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Invert,
}

impl Unary {
    pub(super) fn apply(self, value: &Value) -> Result<Value, EvalError> {
        Ok(match self {
            _ if value.is_nil() => Value::Nil,
            Self::Negate => match Number::of(value, "-")? {
                Number::Int(whole) => whole.wrapping_neg().into(),
                Number::Float(number) => (-number).into(),
            },
            Self::Invert => (!whole(value, "~")?).into(),
        })
    }
}

macro_rules! binary_operators {
    ($($name:ident $symbol:literal $precedence:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Binary {
            $($name,)*
        }

        impl Binary {
            pub(super) fn of(symbol: &str) -> Option<Self> {
                match symbol {
                    $($symbol => Some(Self::$name),)*
                    _ => None,
                }
            }

            fn symbol(self) -> &'static str {
                match self {
                    $(Self::$name => $symbol,)*
                }
            }

            pub(super) fn precedence(self) -> u8 {
                match self {
                    $(Self::$name => $precedence,)*
                }
            }
        }
    };
}

binary_operators! {
    Equal "==" 3, Unequal "~=" 3, Less "<" 3, AtMost "<=" 3, Greater ">" 3, AtLeast ">=" 3,
    BitOr "|" 4, BitXor "~" 5, BitAnd "&" 6, ShiftLeft "<<" 7, ShiftRight ">>" 7,
    Add "+" 9, Subtract "-" 9,
    Multiply "*" 10, Divide "/" 10, FloorDivide "//" 10, Modulo "%" 10,
    Power "^" 12,
}

impl Binary {
    /// The result of one of the four basic operations, which can't fail. `None` for any other.
    #[inline(always)]
    pub(super) fn basic(self, a: Number, b: Number) -> Option<Number> {
        Some(match (self, a, b) {
            (Self::Divide, ..) => Number::Float(a.float() / b.float()),
            (Self::Add, Number::Int(a), Number::Int(b)) => Number::Int(a.wrapping_add(b)),
            (Self::Subtract, Number::Int(a), Number::Int(b)) => Number::Int(a.wrapping_sub(b)),
            (Self::Multiply, Number::Int(a), Number::Int(b)) => Number::Int(a.wrapping_mul(b)),
            (Self::Add, ..) => Number::Float(a.float() + b.float()),
            (Self::Subtract, ..) => Number::Float(a.float() - b.float()),
            (Self::Multiply, ..) => Number::Float(a.float() * b.float()),
            _ => return None,
        })
    }

    pub(super) fn apply(self, a: &Value, b: &Value) -> Result<Value, EvalError> {
        let symbol = self.symbol();
        let ordered = |test: fn(Ordering) -> bool| Ok(order(a, b, symbol)?.is_some_and(test).into());
        let bits = |combine: fn(i64, i64) -> i64| Ok(combine(whole(a, symbol)?, whole(b, symbol)?).into());
        let floats = || Ok((Number::of(a, symbol)?.float(), Number::of(b, symbol)?.float()));
        let arithmetic = |ints: fn(i64, i64) -> Option<i64>, floats: fn(f64, f64) -> f64| match (
            Number::of(a, symbol)?,
            Number::of(b, symbol)?,
        ) {
            (Number::Int(a), Number::Int(b)) => {
                ints(a, b).map(Value::Int).ok_or_else(|| EvalError::new(format!("`{symbol}` divides by zero")))
            }
            (a, b) => Ok(floats(a.float(), b.float()).into()),
        };
        match self {
            Self::Equal => Ok(equal(a, b).into()),
            Self::Unequal => Ok((!equal(a, b)).into()),
            _ if a.is_nil() || b.is_nil() => Ok(Value::Nil),
            Self::Less => ordered(Ordering::is_lt),
            Self::AtMost => ordered(Ordering::is_le),
            Self::Greater => ordered(Ordering::is_gt),
            Self::AtLeast => ordered(Ordering::is_ge),
            Self::BitOr => bits(|a, b| a | b),
            Self::BitXor => bits(|a, b| a ^ b),
            Self::BitAnd => bits(|a, b| a & b),
            Self::ShiftLeft => bits(shift_left),
            Self::ShiftRight => bits(|a, b| shift_left(a, b.saturating_neg())),
            Self::Add | Self::Subtract | Self::Multiply | Self::Divide => {
                Ok(self.basic(Number::of(a, symbol)?, Number::of(b, symbol)?).into())
            }
            Self::FloorDivide => arithmetic(|a, b| Some(floor_divide(a, b)?.0), |a, b| (a / b).floor()),
            Self::Modulo => arithmetic(|a, b| Some(floor_divide(a, b)?.1), float_modulo),
            Self::Power => floats().map(|(a, b)| a.powf(b).into()),
        }
    }
}

fn shift_left(bits: i64, by: i64) -> i64 {
    match by {
        0..64 => bits << by,
        -63..0 => (bits.cast_unsigned() >> -by).cast_signed(),
        _ => 0,
    }
}

/// The quotient rounded down, and the remainder, which has the divisor's sign.
fn floor_divide(a: i64, b: i64) -> Option<(i64, i64)> {
    let (quotient, remainder) = (b != 0).then(|| (a.wrapping_div(b), a.wrapping_rem(b)))?;
    Some(if remainder != 0 && (remainder < 0) != (b < 0) {
        (quotient - 1, remainder + b)
    } else {
        (quotient, remainder)
    })
}

fn float_modulo(a: f64, b: f64) -> f64 {
    let remainder = a % b;
    if remainder != 0.0 && (remainder < 0.0) != (b < 0.0) { remainder + b } else { remainder }
}

#[derive(Clone, Copy)]
pub(crate) enum Number {
    Int(i64),
    Float(f64),
}

impl Number {
    /// A number, or a string that spells one. `operation` is the operator or function, for the error.
    #[inline]
    pub(super) fn of(value: &Value, operation: &str) -> Result<Self, EvalError> {
        Self::exactly(value)
            .or_else(|| Self::exactly(&parse_number(value.as_str()?)?))
            .ok_or_else(|| wrong_type(operation, "a number", value))
    }

    #[inline]
    pub(crate) fn exactly(value: &Value) -> Option<Self> {
        match *value {
            Value::Int(whole) => Some(Self::Int(whole)),
            Value::Number(number) => Some(Self::Float(number)),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn float(self) -> f64 {
        match self {
            Self::Int(whole) => whole as f64,
            Self::Float(number) => number,
        }
    }

    /// Exact, also for integers that no float can hold.
    pub(super) fn order(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => Some(a.cmp(&b)),
            (Self::Float(a), Self::Float(b)) => a.partial_cmp(&b),
            (Self::Int(a), Self::Float(b)) => Some((a as f64).partial_cmp(&b)?.then(i128::from(a).cmp(&(b as i128)))),
            (Self::Float(_), Self::Int(_)) => other.order(self).map(Ordering::reverse),
        }
    }
}

impl From<Number> for Value {
    #[inline]
    fn from(number: Number) -> Self {
        match number {
            Number::Int(whole) => whole.into(),
            Number::Float(number) => number.into(),
        }
    }
}

pub(super) fn whole(value: &Value, operation: &str) -> Result<i64, EvalError> {
    Value::from(Number::of(value, operation)?).as_int().ok_or_else(|| wrong_type(operation, "a whole number", value))
}

#[cold]
pub(super) fn wrong_type(operation: &str, needed: &str, found: &Value) -> EvalError {
    let found = match found {
        Value::Text(text) => format!("the string `{}`", excerpt(text)),
        Value::Int(_) | Value::Number(_) | Value::Bool(_) => format!("`{found}`"),
        _ => found.describe().to_owned(),
    };
    EvalError::new(format!("`{operation}` needs {needed}, not {found}"))
}

/// Tables have no identity here, so they are equal when their contents are.
pub(super) fn equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::List(a), Value::List(b)) => a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| equal(a, b)),
        _ if a.is_table() && b.is_table() => {
            a.entries().count() == b.entries().count() && a.entries().all(|(key, entry)| equal(entry, b.entry(&key)))
        }
        _ => match (Number::exactly(a), Number::exactly(b), a.as_str()) {
            (Some(a), Some(b), _) => a.order(b) == Some(Ordering::Equal),
            (_, _, Some(a)) => Some(a) == b.as_str(),
            _ => a == b,
        },
    }
}

fn order(a: &Value, b: &Value, symbol: &str) -> Result<Option<Ordering>, EvalError> {
    match (Number::exactly(a).zip(Number::exactly(b)), a.as_str().zip(b.as_str())) {
        (Some((a, b)), _) => Ok(a.order(b)),
        (_, Some((a, b))) => Ok(Some(a.cmp(b))),
        _ => Err(EvalError::new(format!("`{symbol}` can't compare {} with {}", a.describe(), b.describe()))),
    }
}
