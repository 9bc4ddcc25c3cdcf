//! Values as JavaScript spells them.

use js_sys::{Array, Number, Object};
use maodian::{Error, ErrorKind, Map, Result, Value};
use wasm_bindgen::prelude::*;

const DEEPEST: usize = 128;

/// An integer that a number can't hold becomes a `BigInt`. Widgets and functions become `null`.
pub(crate) fn to_js(value: &Value) -> JsValue {
    match value.to_plain() {
        Value::Bool(flag) => flag.into(),
        Value::Int(whole) if (whole as f64).abs() > Number::MAX_SAFE_INTEGER => whole.into(),
        Value::Int(whole) => (whole as f64).into(),
        Value::Number(number) => number.into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(to_js).collect::<Array>().into(),
        Value::Map(map) => {
            let entries: Array = map.iter().map(|(key, item)| Array::of2(&key.as_str().into(), &to_js(item))).collect();
            Object::from_entries(&entries).map_or(JsValue::NULL, Into::into)
        }
        _ => JsValue::NULL,
    }
}

pub(crate) fn from_js(value: &JsValue) -> Result<Value> {
    within(value, DEEPEST)
}

fn within(value: &JsValue, levels: usize) -> Result<Value> {
    let refuse = |what: &str| Error::of(ErrorKind::Value, format!("{what} can't be given to the UI"), None);
    let inner = |value| within(&value, levels.checked_sub(1).ok_or_else(|| refuse("a value that nests so deeply"))?);
    Ok(if value.is_null() || value.is_undefined() {
        Value::Nil
    } else if let Some(flag) = value.as_bool() {
        flag.into()
    } else if let Some(number) = value.as_f64() {
        if Number::is_safe_integer(value) { Value::Int(number as i64) } else { number.into() }
    } else if value.is_bigint() {
        i64::try_from(value.clone()).map_err(|_| refuse("an integer of more than 64 bits"))?.into()
    } else if let Some(text) = value.as_string() {
        text.into()
    } else if let Some(items) = value.dyn_ref::<Array>() {
        items.iter().map(inner).collect::<Result<Vec<_>>>()?.into()
    } else if value.is_object() {
        let entry = |pair: JsValue| {
            let pair: Array = pair.unchecked_into();
            Ok((pair.get(0).as_string().unwrap_or_default().into(), inner(pair.get(1))?))
        };
        Object::entries(value.unchecked_ref::<Object>()).iter().map(entry).collect::<Result<Map>>()?.into()
    } else {
        return Err(refuse("a function or a symbol"));
    })
}
