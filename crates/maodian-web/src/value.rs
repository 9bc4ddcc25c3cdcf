//! Converts values to and from JavaScript.

use js_sys::{Array, Function, Map, Number, Object, Reflect, Set, Symbol, Uint8Array};
use maodian::{Error, ErrorKind, Result, TableKey, Value, WidgetId};
use wasm_bindgen::prelude::*;

const MAX_DEPTH: usize = 128;

/// An integer that a number can't hold becomes a `BigInt`. Functions become `null`.
pub(crate) fn to_js(value: &Value, widget_maker: Option<&Function>) -> JsValue {
    let inner = |value: &Value| to_js(value, widget_maker);
    match value.to_plain() {
        Value::Bool(flag) => flag.into(),
        Value::Int(whole) if (whole as f64).abs() > Number::MAX_SAFE_INTEGER => whole.into(),
        Value::Int(whole) => (whole as f64).into(),
        Value::Number(number) => number.into(),
        Value::Text(text) => text.as_str().into(),
        Value::Bytes(bytes) => Uint8Array::from(&bytes[..]).into(),
        Value::Widget(widget) => {
            let made = widget_maker.and_then(|maker| maker.call1(&JsValue::NULL, &widget.to_bits().into()).ok());
            made.unwrap_or(JsValue::NULL)
        }
        Value::List(items) => items.iter().map(inner).collect::<Array>().into(),
        table if table.is_table() => {
            let pairs = table.fields().map(|(name, item)| Array::of2(&name.as_str().into(), &inner(item)));
            let entries: Array = pairs.collect();
            Object::from_entries(&entries).map_or(JsValue::NULL, Into::into)
        }
        _ => JsValue::NULL,
    }
}

pub(crate) fn from_js(value: &JsValue) -> Result<Value> {
    Copier { places: Map::new(), copies: Vec::new() }.value(value, MAX_DEPTH)
}

fn widget_in(object: &JsValue) -> Option<WidgetId> {
    thread_local!(static KEY: Symbol = Symbol::for_("maodian.widget"));
    let bits = KEY.with(|key| Reflect::get(object, key)).ok().filter(JsValue::is_bigint)?;
    WidgetId::from_bits(bits.try_into().ok()?)
}

fn refuse(what: &str) -> Error {
    Error::of(ErrorKind::Value, format!("{what} can't be given to the UI"), None)
}

/// An object that is referred to twice is copied once, since repeated sharing doubles the work at each level.
struct Copier {
    /// From an object to its place among the copies.
    places: Map,
    /// Each has the levels that were left for it.
    copies: Vec<(Value, usize)>,
}

impl Copier {
    fn value(&mut self, value: &JsValue, levels: usize) -> Result<Value> {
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
        } else if value.is_object() {
            self.object(value, levels)?
        } else {
            return Err(refuse("a function or a symbol"));
        })
    }

    fn object(&mut self, object: &JsValue, levels: usize) -> Result<Value> {
        let known = self.places.get(object).as_f64().and_then(|place| self.copies.get(place as usize));
        if let Some((copy, _)) = known.filter(|(_, needed)| *needed <= levels) {
            return Ok(copy.clone());
        }
        let too_deep =
            || Error::of(ErrorKind::Limit, format!("a value nests deeper than the limit of {MAX_DEPTH}"), None);
        let mut inner = |value: JsValue| self.value(&value, levels.checked_sub(1).ok_or_else(too_deep)?);
        let copy: Value = if object.is_array() || object.is_instance_of::<Set>() {
            Array::from(object).iter().map(inner).collect::<Result<Vec<_>>>()?.into()
        } else if object.is_instance_of::<Map>() {
            let entry = |pair: JsValue| {
                let pair: Array = pair.unchecked_into();
                let key = TableKey::from_value(&inner(pair.get(0))?);
                let key = key.ok_or_else(|| refuse("a `Map` with a key that is not a string or a whole number"))?;
                Ok((key, inner(pair.get(1))?))
            };
            Value::table(Array::from(object).iter().map(entry).collect::<Result<Vec<_>>>()?)
        } else if let Some(bytes) = object.dyn_ref::<Uint8Array>() {
            Value::bytes(&bytes.to_vec())
        } else if let Some(widget) = widget_in(object) {
            widget.into()
        } else {
            let field = |pair: JsValue| {
                let pair: Array = pair.unchecked_into();
                Ok((pair.get(0).as_string().unwrap_or_default(), inner(pair.get(1))?))
            };
            let pairs = Object::entries(object.unchecked_ref::<Object>());
            Value::from_fields(pairs.iter().map(field).collect::<Result<Vec<_>>>()?)
        };
        self.places.set(object, &(self.copies.len() as f64).into());
        self.copies.push((copy.clone(), levels));
        Ok(copy)
    }
}
