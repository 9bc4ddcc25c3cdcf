//! Compares values, to decide whether their readers must be woken.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::rc::Rc;

use maodian_value::Value;

/// Whether two values are the same. Unlike with `==`, NaN is the same as NaN, and a shared table isn't walked.
#[inline]
pub fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => a == b,
        _ => same_others(a, b),
    }
}

fn same_others(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan()),
        (Value::List(a), Value::List(b)) => Rc::ptr_eq(a, b) || same_items(a, b),
        (Value::Map(a), Value::Map(b)) => Rc::ptr_eq(a, b) || same_entries(a, b),
        (Value::Table(table), Value::Table(other)) => {
            Rc::ptr_eq(table, other)
                || same_items(a.items(), b.items())
                    && same_entries(table.numbered(), other.numbered())
                    && same_entries(table.named(), other.named())
        }
        _ => a == b,
    }
}

fn same_items(a: &[Value], b: &[Value]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
}

fn same_entries<K: PartialEq>(a: &BTreeMap<K, Value>, b: &BTreeMap<K, Value>) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && same(a.1, b.1))
}

pub(super) fn same_shape(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::List(a), Value::List(b)) => a.len() == b.len(),
        (Value::Map(a), Value::Map(b)) => Rc::ptr_eq(a, b) || a.keys().eq(b.keys()),
        (Value::Table(table), Value::Table(other)) => {
            a.items().len() == b.items().len()
                && table.numbered().keys().eq(other.numbered().keys())
                && table.named().keys().eq(other.named().keys())
        }
        (Value::Int(_) | Value::Number(_), Value::Int(_) | Value::Number(_)) => true,
        _ => discriminant(a) == discriminant(b),
    }
}
