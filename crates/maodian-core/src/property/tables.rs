//! Finds a property's declaration and parsed default by its key, for each widget type.

use std::rc::Rc;

use maodian_value::{Color, Kind, Text, Value, Vec2};
use rustc_hash::FxHashMap;

use super::common::COMMON;
use super::{FromValue, Property, PropertyInfo, PropertyKey, parse_value};
use crate::{Error, ErrorKind, Result};

/// A widget type's number, in the order of registration. The screen's is 0.
pub(crate) type TypeIx = u16;

pub(crate) struct Declared {
    pub info: Rc<PropertyInfo>,
    pub default: Value,
}

#[derive(Default)]
struct Table {
    type_name: Text,
    /// A Bloom filter of its keys.
    mask: u64,
    rows: FxHashMap<PropertyKey, Declared>,
}

impl Table {
    fn of<'a>(properties: impl IntoIterator<Item = &'a PropertyInfo>) -> Result<Self> {
        let mut table = Self::default();
        for info in properties {
            let default =
                if info.default.is_empty() { Value::Nil } else { parse_value(info, info.default.as_ref().into(), "")? };
            table.mask |= info.key.bits();
            if let Some(other) = table.rows.insert(info.key, Declared { info: Rc::new(info.clone()), default }) {
                return Err(clash(info, &other.info));
            }
        }
        Ok(table)
    }

    fn common() -> Self {
        let table = Self::of(COMMON.iter().copied());
        debug_assert!(table.is_ok(), "{:?}", table.as_ref().err());
        table.unwrap_or_default()
    }
}

fn clash(ours: &PropertyInfo, theirs: &PropertyInfo) -> Error {
    let message = format!("the property `{}` clashes with `{}`", ours.name, theirs.name);
    Error::of(ErrorKind::Value, message, Some("give it another name".into()))
}

/// The common properties, and those of each widget type.
pub(crate) struct PropertyTables {
    common: Table,
    by_type: Vec<Table>,
}

impl PropertyTables {
    /// With the screen's type, which has only the common properties.
    pub(crate) fn new() -> Self {
        Self { common: Table::common(), by_type: vec![Table { type_name: "Screen".into(), ..Table::default() }] }
    }

    /// Sets the own properties of a known type or of the next one. It fails, and changes nothing, if two names clash or
    /// a default is invalid.
    pub(crate) fn set_type(&mut self, ty: TypeIx, name: &str, properties: &[PropertyInfo]) -> Result {
        let table = Table { type_name: name.into(), ..Table::of(properties)? };
        for info in properties {
            if let Some(common) = self.common.rows.get(&info.key) {
                return Err(clash(info, &common.info));
            }
        }
        match self.by_type.get_mut(usize::from(ty)) {
            Some(known) => *known = table,
            None => self.by_type.push(table),
        }
        Ok(())
    }

    pub(crate) fn type_name(&self, ty: TypeIx) -> &str {
        &self.by_type[usize::from(ty)].type_name
    }

    #[inline]
    pub(crate) fn declared(&self, ty: TypeIx, key: PropertyKey) -> Option<&Declared> {
        let own = &self.by_type[usize::from(ty)];
        if key.may_be_in(own.mask)
            && let Some(declared) = own.rows.get(&key)
        {
            return Some(declared);
        }
        self.common.rows.get(&key)
    }
}

impl<T: FromValue> Property<T> {
    /// A common property's default, as its row of the table gives it.
    #[inline]
    pub(crate) fn common_default(self) -> T {
        match self.default {
            KnownDefault::Empty => T::from_value(const { &Value::Nil }),
            KnownDefault::True => T::from_value(const { &Value::Bool(true) }),
            KnownDefault::One => T::from_value(const { &Value::Number(1.0) }),
            KnownDefault::Ones => T::from_value(const { &Value::Pair(Vec2::splat(1.0)) }),
            KnownDefault::White => T::from_value(const { &Value::Color(Color::WHITE) }),
            KnownDefault::Other => look_up_default(self.key),
        }
    }
}

fn look_up_default<T: FromValue>(key: PropertyKey) -> T {
    // A `Value` can't be shared between threads.
    thread_local!(static TABLE: Table = Table::common());
    TABLE.with(|table| T::from_value(table.rows.get(&key).map_or(&Value::Nil, |row| &row.default)))
}

/// The usual defaults, which are known when compiling, so that the passes seldom need the table.
#[derive(Clone, Copy, Debug)]
pub(super) enum KnownDefault {
    /// It reads the same as no value does.
    Empty,
    True,
    One,
    Ones,
    White,
    Other,
}

impl KnownDefault {
    pub(super) const fn of(kind: Kind, default: &str) -> Self {
        match (kind, default.as_bytes()) {
            (Kind::Keyword([first, ..]), _) if first.eq_ignore_ascii_case(default) => Self::Empty,
            (Kind::Keyword(_), [_, ..]) => Self::Other,
            (_, b"" | b"none" | b"auto" | b"false" | b"0" | b"0 0") | (Kind::Target, b"parent") => Self::Empty,
            (Kind::Bool, b"true") => Self::True,
            (Kind::Fraction, b"1") => Self::One,
            (Kind::Pair, b"1") => Self::Ones,
            (Kind::Color, b"white") => Self::White,
            _ => Self::Other,
        }
    }
}
