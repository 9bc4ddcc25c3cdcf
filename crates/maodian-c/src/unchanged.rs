//! Compares a value from C with the data that it would replace, without copying it.
//!
//! Games send their whole state in every frame, and little of it differs. "No" is always a safe answer here: the value
//! is then copied, which also reports whatever is wrong with it.

use std::ffi::c_char;

use maodian::{Map, TableKey, Value};

use crate::arguments::{slice, text};
use crate::value::may_be_number;
use crate::*;

/// Up to this many fields, searching them all for each name is quicker than looking names up in the map.
const RECORD_FIELDS: usize = 16;

#[derive(Default)]
pub(crate) struct Comparer {
    /// The entries that one map's fields have named. It is kept for its capacity.
    named: Vec<*const Value>,
}

impl Comparer {
    /// Whether writing `new` over `old` would change nothing. It visits no more values than `old` has.
    #[inline]
    pub(crate) unsafe fn is_same(&mut self, new: &MaodianValue, old: &Value) -> bool {
        let content = &new.r#as;
        match (new.kind, old) {
            (MAODIAN_NIL, Value::Nil) => true,
            (MAODIAN_BOOL, Value::Bool(flag)) => content.is_true() == *flag,
            (MAODIAN_INT, Value::Int(whole)) => content.integer == *whole,
            (MAODIAN_NUMBER, Value::Number(number)) => content.number.to_bits() == number.to_bits(),
            (MAODIAN_TEXT | MAODIAN_BYTES, Value::Text(text)) => has_bytes(new, text.as_bytes()),
            (MAODIAN_BYTES, Value::Bytes(bytes)) => has_bytes(new, bytes),
            (MAODIAN_WIDGET, Value::Widget(widget)) => content.widget == widget.to_bits(),
            (MAODIAN_LIST, Value::List(items)) => {
                slice(content.items, new.length).is_ok_and(|new| self.is_same_list(new, items))
            }
            (MAODIAN_MAP, Value::Map(_) | Value::Table(_)) => {
                slice(content.fields, new.length).is_ok_and(|fields| self.is_same_table(fields, old))
            }
            _ => false,
        }
    }

    unsafe fn is_same_list(&mut self, new: &[MaodianValue], old: &[Value]) -> bool {
        new.len() == old.len() && new.iter().zip(old).all(|(new, old)| self.is_same(new, old))
    }

    unsafe fn is_same_table(&mut self, fields: &[MaodianField], old: &Value) -> bool {
        match old {
            Value::Map(map) if map.len() == fields.len() && map.len() <= RECORD_FIELDS => {
                self.is_same_record(fields, map)
            }
            _ => {
                self.names_each_entry_once(fields, old)
                    && fields.iter().all(|field| entry(old, field).is_some_and(|old| self.is_same(&field.value, old)))
            }
        }
    }

    /// There are as many fields as entries, so if each entry finds one, none is left over or given twice.
    unsafe fn is_same_record(&mut self, fields: &[MaodianField], old: &Map) -> bool {
        old.iter().all(|(name, old)| {
            let name = name.as_str();
            let field = fields.iter().find(|field| is_named(field.name, name));
            !may_be_number(name) && field.is_some_and(|field| self.is_same(&field.value, old))
        })
    }

    /// Whether the fields name all of the table's entries, and none twice. Fields that name no entry don't count.
    unsafe fn names_each_entry_once(&mut self, fields: &[MaodianField], table: &Value) -> bool {
        let entries = fields.iter().filter_map(|field| entry(table, field)).filter(|entry| !entry.is_nil());
        self.named.clear();
        self.named.extend(entries.map(std::ptr::from_ref));
        self.named.sort_unstable();
        self.named.len() == table.entry_count() && self.named.windows(2).all(|pair| pair[0] != pair[1])
    }
}

/// The entry that a field would replace, which may be nil. `None` if the field's name is faulty.
pub(crate) unsafe fn entry<'a>(table: &'a Value, field: &MaodianField) -> Option<&'a Value> {
    let name = text(field.name).ok()?;
    Some(if may_be_number(name) { table.entry(&TableKey::from_name(name)) } else { table.field(name) })
}

#[inline]
unsafe fn has_bytes(string: &MaodianValue, bytes: &[u8]) -> bool {
    slice(string.r#as.bytes, string.length).is_ok_and(|new| new == bytes)
}

/// Compares a C string without measuring it first, since most names differ in their first letter.
#[inline]
unsafe fn is_named(string: *const c_char, name: &str) -> bool {
    let byte_at = |index| string.cast::<u8>().add(index).read();
    // No byte past the string's zero is read, even if the name has a zero in it.
    let has_byte = |(index, byte)| byte != 0 && byte_at(index) == byte;
    !string.is_null() && name.bytes().enumerate().all(has_byte) && byte_at(name.len()) == 0
}
