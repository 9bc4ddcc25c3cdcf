//! Values as JSON.

use maodian::Value;
use serde_json::Value as Json;

/// Writes `1` for 1.0, and `0.1` for 0.1 rather than the longer digits that widening to `f64` would give.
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
