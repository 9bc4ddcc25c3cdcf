//! The store's text, which is JSON.

use maodian_value::Value;
use serde_json::Value as Json;

use crate::{Error, ErrorKind, Result};

/// Well below the depth at which the JSON parser gives up.
const DEEPEST: usize = 32;

/// Fails unless the value is plain data that JSON can hold.
pub(super) fn check(value: &Value, depth: usize) -> Result {
    let refused = match value {
        _ if depth > DEEPEST => format!("tables that nest deeper than the limit of {DEEPEST}"),
        Value::Number(number) if !number.is_finite() => format!("the number {number}"),
        Value::Bytes(_) | Value::Widget(_) | Value::Opaque(_) => value.describe().to_owned(),
        _ => return value.entries().try_for_each(|(_, entry)| check(entry, depth + 1)),
    };
    Err(Error::of(ErrorKind::Value, format!("the store can't keep {refused}"), None))
}

pub(super) fn from_value(value: &Value) -> Json {
    match value {
        Value::Nil => Json::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Int(whole) => (*whole).into(),
        Value::Number(number) => (*number).into(),
        Value::List(items) => items.iter().map(from_value).collect(),
        _ if value.is_table() => value.fields().map(|(name, entry)| (name.to_string(), from_value(entry))).collect(),
        _ => value.to_string().into(),
    }
}

pub(super) fn to_value(json: &Json) -> Value {
    match json {
        Json::Null => Value::Nil,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Value::Int),
        Json::String(text) => text.into(),
        Json::Array(items) => Value::list(items.iter().map(to_value)),
        Json::Object(fields) => Value::from_fields(fields.iter().map(|(name, entry)| (name, to_value(entry)))),
    }
}
