//! Estimates the memory that a value takes.

use std::rc::Rc;

use maodian_value::{TableKey, Text, Value};
use rustc_hash::FxHashMap;

use crate::store::too_deep;
use crate::{DataError, Store};

/// The longest string that a [`Text`] stores without allocating.
const INLINE_TEXT: usize = 23;
/// An allocation's bookkeeping, with the counts of its `Rc`.
const ALLOCATION: usize = 32;
/// A `BTreeMap`'s first node has room for eleven entries, however few it holds.
const SMALLEST_MAP: usize = 640;
/// A key and a value, in a map's node that is partly empty.
const MAP_ENTRY: usize = 96;
/// A function's closure and its records.
const OPAQUE: usize = 256;
/// Shared tables from this size up are measured only once.
const WORTH_REMEMBERING: usize = 4096;

/// The size of a value. A table that it holds twice is counted twice, because a write or a conversion would copy it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Footprint {
    /// An estimate of the memory that it points at.
    pub bytes: usize,
    /// How many steps lead to its deepest entry.
    pub depth: usize,
    /// Whether a map in it has an entry that is `Nil`.
    pub(crate) has_nil_entries: bool,
}

impl Footprint {
    /// Measures a value that will be nested `depth` steps inside others. Fails if the total depth is past the limit.
    ///
    /// Large shared tables are measured only once, so this is fast even if copying them all would exhaust memory.
    #[inline]
    pub fn of(value: &Value, depth: usize) -> Result<Self, DataError> {
        Measurer::default().measure(value, depth)
    }

    /// The heap bytes of a string, apart from the value or key that holds it.
    pub fn text_bytes(text: &str) -> usize {
        if text.len() > INLINE_TEXT { text.len() + ALLOCATION } else { 0 }
    }

    /// The bytes of a value without those of its keys and entries.
    #[inline]
    pub fn own_bytes(value: &Value) -> usize {
        let map_bytes = |entries: usize| if entries == 0 { 0 } else { SMALLEST_MAP.max(entries * MAP_ENTRY) };
        let table_bytes = |maps: usize| ALLOCATION + size_of::<Vec<Value>>() + size_of_val(value.items()) + maps;
        match value {
            Value::Text(text) => Self::text_bytes(text),
            Value::Bytes(bytes) => bytes.len() + ALLOCATION,
            Value::Path(path) => path.len() + ALLOCATION,
            Value::List(_) => table_bytes(0),
            Value::Map(map) => table_bytes(map_bytes(map.len())),
            Value::Table(table) => table_bytes(map_bytes(table.numbered().len()) + map_bytes(table.named().len())),
            Value::Opaque(_) => OPAQUE,
            _ => 0,
        }
    }

    pub(crate) fn key_bytes(key: &TableKey) -> usize {
        if let TableKey::Text(name) = key { Self::text_bytes(name) } else { 0 }
    }
}

/// The bytes of a value that has been admitted to a store, and so isn't too deep.
#[inline]
pub(crate) fn stored_bytes(value: &Value) -> usize {
    Footprint::of(value, 0).map_or(0, |footprint| footprint.bytes)
}

#[derive(Default)]
struct Measurer {
    known: FxHashMap<*const (), Footprint>,
}

impl Measurer {
    #[inline]
    fn measure(&mut self, value: &Value, depth: usize) -> Result<Footprint, DataError> {
        let footprint = if value.is_table() && depth <= Store::DEEPEST {
            self.measure_table(value, depth)?
        } else {
            Footprint { bytes: Footprint::own_bytes(value), ..Footprint::default() }
        };
        if depth + footprint.depth > Store::DEEPEST { Err(too_deep()) } else { Ok(footprint) }
    }

    fn measure_table(&mut self, table: &Value, depth: usize) -> Result<Footprint, DataError> {
        let address = shared_address(table);
        if let Some(known) = address.and_then(|address| self.known.get(&address)) {
            return Ok(*known);
        }
        let mut total = Footprint { bytes: Footprint::own_bytes(table), ..Footprint::default() };
        let mut add = |name: Option<&Text>, entry: &Value| {
            let inner = self.measure(entry, depth + 1)?;
            let name_bytes = name.map_or(0, |name| Footprint::text_bytes(name));
            total.bytes = total.bytes.saturating_add(inner.bytes).saturating_add(name_bytes);
            total.depth = total.depth.max(inner.depth + 1);
            total.has_nil_entries |= inner.has_nil_entries || name.is_some() && entry.is_nil();
            Ok(())
        };
        for item in table.items() {
            add(None, item)?;
        }
        match table {
            Value::Map(map) => {
                for (name, entry) in map.iter() {
                    add(Some(name), entry)?;
                }
            }
            Value::Table(table) => {
                for entry in table.numbered().values() {
                    add(None, entry)?;
                }
                for (name, entry) in table.named().iter() {
                    add(Some(name), entry)?;
                }
            }
            _ => {}
        }
        if let Some(address) = address.filter(|_| total.bytes >= WORTH_REMEMBERING && depth > 0) {
            self.known.insert(address, total);
        }
        Ok(total)
    }
}

/// A table's address, if other values share the table.
fn shared_address(table: &Value) -> Option<*const ()> {
    fn address<T>(table: &Rc<T>) -> Option<*const ()> {
        (Rc::strong_count(table) > 1).then(|| Rc::as_ptr(table).cast())
    }
    match table {
        Value::List(items) => address(items),
        Value::Map(map) => address(map),
        Value::Table(table) => address(table),
        _ => None,
    }
}
