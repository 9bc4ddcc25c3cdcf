//! Turns data into Rust values.

use maodian_value::Value;
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

use crate::store::too_deep;
use crate::{DataError, Step, Store};

/// The Rust value for some data. As in Lua, `3.0` is a whole number, and an empty table is both a list and a map.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T, DataError> {
    T::deserialize(Reader { value: value.clone(), depth: 0, is_key: false })
}

impl de::Error for DataError {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self::new(message)
    }
}

struct Reader {
    value: Value,
    depth: usize,
    /// A key is read as a number or as a string, whichever the game's map has.
    is_key: bool,
}

impl Reader {
    fn inner(&self, value: Value, is_key: bool) -> Self {
        Self { value, depth: self.depth + 1, is_key }
    }

    fn entries<'de>(&self) -> MapDeserializer<'de, impl Iterator<Item = (Self, Self)>, DataError> {
        let entries = self.value.entries();
        MapDeserializer::new(
            entries.map(|(key, value)| (self.inner(key.into(), true), self.inner(value.clone(), false))),
        )
    }
}

impl IntoDeserializer<'_, DataError> for Reader {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
            match self.value.as_int().or_else(|| self.value.as_str().filter(|_| self.is_key)?.parse().ok()) {
                Some(whole) => visitor.visit_i64(whole),
                None => self.deserialize_any(visitor),
            }
        }
    )*};
}

macro_rules! strings {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
            match self.value {
                Value::Int(key) if self.is_key => visitor.visit_str(&key.to_string()),
                _ => self.deserialize_any(visitor),
            }
        }
    )*};
}

/// Converts a table whose keys are all positive integers to a list. Lua turns a `Vec` that holds `None` into such a
/// table.
fn as_list_with_gaps(table: &Value) -> Option<Value> {
    /// With more gaps than this, the keys are taken to be ids and not list positions.
    const MAX_EMPTY_PLACES: usize = 1024;
    if !matches!(table, Value::Map(_) | Value::Table(_)) {
        return None;
    }
    let mut items = table.items().to_vec();
    for (key, entry) in table.entries() {
        let Step::Index(index) = key.into() else { return None };
        if index >= table.entry_count() + MAX_EMPTY_PLACES {
            return None;
        } else if index >= items.len() {
            items.resize(index, Value::Nil);
            items.push(entry.clone());
        }
    }
    Some(items.into())
}

type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for Reader {
    type Error = DataError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
        match &self.value {
            _ if self.depth > Store::DEEPEST => Err(too_deep()),
            Value::Nil => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Int(whole) => visitor.visit_i64(*whole),
            Value::Number(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::Bytes(bytes) => visitor.visit_bytes(bytes),
            Value::List(items) => {
                SeqDeserializer::new(items.iter().map(|item| self.inner(item.clone(), false))).deserialize_any(visitor)
            }
            Value::Map(_) | Value::Table(_) => self.entries().deserialize_any(visitor),
            Value::Widget(_) | Value::Opaque(_) => {
                Err(de::Error::invalid_type(de::Unexpected::Other(self.value.describe()), &visitor))
            }
            parsed => self.inner(parsed.to_plain(), false).deserialize_any(visitor),
        }
    }

    whole_numbers!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    whole_numbers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    strings!(deserialize_char deserialize_str deserialize_string deserialize_identifier);

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
        if self.value.is_nil() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, DataError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
        match as_list_with_gaps(&self.value) {
            Some(list) => self.inner(list, false).deserialize_any(visitor),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
        match self.value {
            Value::List(_) if self.depth <= Store::DEEPEST => self.entries().deserialize_any(visitor),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: Names, visitor: V) -> Result<V::Value, DataError> {
        if self.value.as_list() == Some(&[]) { self.deserialize_map(visitor) } else { self.deserialize_any(visitor) }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: Names, visitor: V) -> Result<V::Value, DataError> {
        match (&self.value, self.value.as_str()) {
            (_, Some(variant)) => visitor.visit_enum(variant.into_deserializer()),
            (Value::Map(map), _) if map.len() == 1 && self.depth <= Store::DEEPEST => {
                visitor.visit_enum(MapAccessDeserializer::new(self.entries()))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DataError> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool f32 f64 bytes byte_buf unit unit_struct tuple tuple_struct
    }
}
