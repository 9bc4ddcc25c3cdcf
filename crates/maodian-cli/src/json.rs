//! Values as JSON.

use maodian::Value;
use serde_json::Value as Json;

/// A whole number has no fraction, and any other has the digits of the `f32`, not of its `f64`.
pub(crate) fn number(number: f32) -> Json {
    value(&Value::from_f32(number))
}

pub(crate) fn value(value: &Value) -> Json {
    match value.to_plain() {
        Value::Bool(flag) => flag.into(),
        Value::Int(whole) => whole.into(),
        plain @ Value::Number(number) => plain.as_int().map_or_else(|| number.into(), Json::from),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(self::value).collect(),
        table if table.is_table() => table.fields().map(|(name, item)| (name.to_string(), self::value(item))).collect(),
        _ => Json::Null,
    }
}
