//! Whether a reader could tell two values apart.

use std::mem::discriminant;
use std::rc::Rc;

use maodian_value::Value;

/// Unlike `==`, NaN is the same as NaN, and a shared table isn't walked.
pub(super) fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan()),
        (Value::List(a), Value::List(b)) => {
            Rc::ptr_eq(a, b) || (a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| same(a, b)))
        }
        (Value::Map(a), Value::Map(b)) => {
            Rc::ptr_eq(a, b)
                || (a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.0 == b.0 && same(a.1, b.1)))
        }
        _ => a == b,
    }
}

pub(super) fn same_shape(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::List(a), Value::List(b)) => a.len() == b.len(),
        (Value::Map(a), Value::Map(b)) => Rc::ptr_eq(a, b) || a.keys().eq(b.keys()),
        (Value::Int(_) | Value::Number(_), Value::Int(_) | Value::Number(_)) => true,
        _ => discriminant(a) == discriminant(b),
    }
}
