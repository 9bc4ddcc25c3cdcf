//! Turns Rust values into data.

use maodian_value::{Map, TableKey, Value};
use serde::ser::{self, Serialize};

use crate::store::too_deep;
use crate::{DataError, Store};

/// The data for a Rust value. `None` is `Nil`; an enum is its variant's name, or a map from that name to its fields.
pub fn to_value(value: &(impl Serialize + ?Sized)) -> Result<Value, DataError> {
    value.serialize(Writer { depth: 0 })
}

impl ser::Error for DataError {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self::new(message)
    }
}

type Written<T = Value> = Result<T, DataError>;
type Name = &'static str;

#[derive(Clone, Copy)]
struct Writer {
    depth: usize,
}

impl Writer {
    fn inner(self, value: &(impl Serialize + ?Sized)) -> Written {
        if self.depth < Store::DEEPEST { value.serialize(Self { depth: self.depth + 1 }) } else { Err(too_deep()) }
    }

    fn table<T: Default>(self, variant: Option<Name>) -> Written<Table<T>> {
        Ok(Table { writer: self, variant, content: T::default() })
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty) $convert:expr;)*) => {$(
        fn $method(self, value: $type) -> Written {
            Ok($convert(value))
        }
    )*};
}

macro_rules! tables {
    ($($method:ident($($name:tt: $type:ty),*) -> $table:ident $content:ty = $variant:expr;)*) => {$(
        type $table = Table<$content>;

        fn $method(self, $($name: $type),*) -> Written<Self::$table> {
            self.table($variant)
        }
    )*};
}

fn whole(number: impl Into<i64>) -> Value {
    Value::Int(number.into())
}

impl ser::Serializer for Writer {
    type Ok = Value;
    type Error = DataError;

    scalars! {
        serialize_bool(bool) Value::Bool;
        serialize_i8(i8) whole; serialize_i16(i16) whole; serialize_i32(i32) whole; serialize_i64(i64) whole;
        serialize_u8(u8) whole; serialize_u16(u16) whole; serialize_u32(u32) whole;
        serialize_f32(f32) Value::from_f32; serialize_f64(f64) Value::Number;
        serialize_char(char) |c| String::from(c).into();
        serialize_str(&str) Value::from;
        serialize_bytes(&[u8]) |bytes: &[u8]| Value::list(bytes.iter().copied().map(whole));
        serialize_unit_struct(Name) |_| Value::Nil;
    }

    tables! {
        serialize_seq(_: Option<usize>) -> SerializeSeq Vec<Value> = None;
        serialize_tuple(_: usize) -> SerializeTuple Vec<Value> = None;
        serialize_tuple_struct(_: Name, _: usize) -> SerializeTupleStruct Vec<Value> = None;
        serialize_tuple_variant(_: Name, _: u32, name: Name, _: usize) -> SerializeTupleVariant Vec<Value> = Some(name);
        serialize_struct(_: Name, _: usize) -> SerializeStruct Map = None;
        serialize_struct_variant(_: Name, _: u32, name: Name, _: usize) -> SerializeStructVariant Map = Some(name);
    }

    type SerializeMap = Entries;

    fn serialize_map(self, _: Option<usize>) -> Written<Entries> {
        Ok(Entries { writer: self, entries: Vec::new() })
    }

    fn serialize_u64(self, number: u64) -> Written {
        let too_large = |_| DataError::new(format!("{number} is too large for a signed 64-bit integer"));
        i64::try_from(number).map(Value::Int).map_err(too_large)
    }

    fn serialize_none(self) -> Written {
        Ok(Value::Nil)
    }

    fn serialize_unit(self) -> Written {
        Ok(Value::Nil)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Written {
        Ok(variant.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Written {
        self.inner(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: Name, _: u32, variant: Name, value: &T) -> Written {
        Ok(Value::map([(variant, self.inner(value)?)]))
    }
}

struct Table<T> {
    writer: Writer,
    variant: Option<Name>,
    content: T,
}

impl Table<Vec<Value>> {
    fn add(&mut self, item: &(impl Serialize + ?Sized)) -> Written<()> {
        self.content.push(self.writer.inner(item)?);
        Ok(())
    }
}

impl Table<Map> {
    fn add(&mut self, key: Name, value: &(impl Serialize + ?Sized)) -> Written<()> {
        let value = self.writer.inner(value)?;
        if !value.is_nil() {
            self.content.insert(key.into(), value);
        }
        Ok(())
    }
}

macro_rules! compounds {
    ($($trait:ident $content:ty: $method:ident($($key:ident)?);)*) => {$(
        impl ser::$trait for Table<$content> {
            type Ok = Value;
            type Error = DataError;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Written<()> {
                self.add($($key,)? value)
            }

            fn end(self) -> Written {
                Ok(match self.variant {
                    Some(variant) => Value::map([(variant, self.content)]),
                    None => self.content.into(),
                })
            }
        }
    )*};
}

compounds! {
    SerializeSeq Vec<Value>: serialize_element();
    SerializeTuple Vec<Value>: serialize_element();
    SerializeTupleStruct Vec<Value>: serialize_field();
    SerializeTupleVariant Vec<Value>: serialize_field();
    SerializeStruct Map: serialize_field(key);
    SerializeStructVariant Map: serialize_field(key);
}

/// A map of the game's, whose keys may be numbers.
struct Entries {
    writer: Writer,
    entries: Vec<(TableKey, Value)>,
}

impl ser::SerializeMap for Entries {
    type Ok = Value;
    type Error = DataError;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Written<()> {
        let key = TableKey::from_value(&self.writer.inner(key)?);
        let key = key.ok_or_else(|| DataError::new("a map's key must be a string or a whole number"))?;
        self.entries.push((key, Value::Nil));
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Written<()> {
        if let Some((_, entry)) = self.entries.last_mut() {
            *entry = self.writer.inner(value)?;
        }
        Ok(())
    }

    fn end(self) -> Written {
        Ok(Value::table(self.entries))
    }
}
