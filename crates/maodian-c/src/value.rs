//! Values in their C representation.

use std::any::Any;
use std::collections::HashMap;
use std::ffi::{CStr, c_char, c_void};

use maodian::{Function, Text, Value, WidgetId};

use crate::arguments::{slice, text, utf8};
use crate::registry::new_handle;
use crate::session::Session;
use crate::status::{ApiError, ApiResult, MAODIAN_ERROR_LIMIT};
use crate::unchanged::entry;

/// A widget of one UI; 0 is none. Once the widget is removed, the handle names nothing.
pub type MaodianWidget = u64;
/// A function of a script's or the game's.
pub type MaodianFunction = u64;

/// No value. Writing it to a property brings back the default.
pub const MAODIAN_NIL: u32 = 0;
/// `as.boolean`
pub const MAODIAN_BOOL: u32 = 1;
/// `as.integer`
pub const MAODIAN_INT: u32 = 2;
/// `as.number`
pub const MAODIAN_NUMBER: u32 = 3;
/// `as.text`, `length` bytes of UTF-8. Text from Maodian also ends in a zero.
pub const MAODIAN_TEXT: u32 = 4;
/// `as.items`, `length` of them.
pub const MAODIAN_LIST: u32 = 5;
/// `as.fields`, `length` of them.
pub const MAODIAN_MAP: u32 = 6;
/// `as.widget`
pub const MAODIAN_WIDGET: u32 = 7;
/// `as.function`
pub const MAODIAN_FUNCTION: u32 = 8;
/// `as.bytes`, `length` of them: a string that need not be UTF-8. One that is comes back from Maodian as text, which
/// `as.bytes` reads too.
pub const MAODIAN_BYTES: u32 = 9;

const MAX_DEPTH: usize = 128;

/// The lists and maps that have been copied, by kind, address and length, each with the levels that it had left.
type Imported = HashMap<(u32, *const MaodianValue, usize), (Value, usize)>;

/// Plain data that owns nothing. Zeroed, it is nil.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MaodianValue {
    /// One of `MAODIAN_NIL` to `MAODIAN_BYTES`.
    pub kind: u32,
    /// For text, bytes, a list or a map.
    pub length: usize,
    /// Read the member that `kind` names.
    pub r#as: MaodianContent,
}

/// What a value holds.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the kinds describe them")]
pub union MaodianContent {
    pub integer: i64,
    pub boolean: bool,
    pub number: f64,
    pub text: *const c_char,
    pub items: *const MaodianValue,
    pub fields: *const MaodianField,
    pub widget: MaodianWidget,
    pub function: MaodianFunction,
    pub bytes: *const u8,
}

impl MaodianContent {
    /// Reads `boolean` as a byte, since only 0 and 1 are a `bool`.
    pub(crate) unsafe fn is_true(&self) -> bool {
        std::ptr::from_ref(self).cast::<u8>().read() != 0
    }
}

/// One entry of a map. `cbindgen.toml` spells it, since the generator would put it before the value that it holds.
///
/// cbindgen:ignore
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MaodianField {
    /// Its key. Digits such as `1001` are the number, and `'1001'`, with the single quotes, is the string.
    pub name: *const c_char,
    /// Its value.
    pub value: MaodianValue,
}

const fn of(kind: u32, length: usize, content: MaodianContent) -> MaodianValue {
    MaodianValue { kind, length, r#as: content }
}

/// Nil.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_nil() -> MaodianValue {
    of(MAODIAN_NIL, 0, MaodianContent { integer: 0 })
}

/// True or false.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_bool(boolean: bool) -> MaodianValue {
    of(MAODIAN_BOOL, 0, MaodianContent { boolean })
}

/// A whole number.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_int(integer: i64) -> MaodianValue {
    of(MAODIAN_INT, 0, MaodianContent { integer })
}

/// Any number.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_number(number: f64) -> MaodianValue {
    of(MAODIAN_NUMBER, 0, MaodianContent { number })
}

/// Points at a string; null gives nil. A property also takes any value spelt as in a layout, such as `"120 40"`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_text(text: *const c_char) -> MaodianValue {
    if text.is_null() {
        maodian_nil()
    } else {
        of(MAODIAN_TEXT, CStr::from_ptr(text).count_bytes(), MaodianContent { text })
    }
}

/// Points at any bytes, such as a packet. Scripts get them as a string.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_bytes(bytes: *const c_void, size: usize) -> MaodianValue {
    of(MAODIAN_BYTES, size, MaodianContent { bytes: bytes.cast() })
}

/// Points at the items of a list.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_list(items: *const MaodianValue, count: usize) -> MaodianValue {
    of(MAODIAN_LIST, count, MaodianContent { items })
}

/// Points at the fields of a map.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_map(fields: *const MaodianField, count: usize) -> MaodianValue {
    of(MAODIAN_MAP, count, MaodianContent { fields })
}

/// A widget; 0 gives nil.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_widget(widget: MaodianWidget) -> MaodianValue {
    if widget == 0 { maodian_nil() } else { of(MAODIAN_WIDGET, 0, MaodianContent { widget }) }
}

/// A function.
#[unsafe(no_mangle)]
pub extern "C" fn maodian_function(function: MaodianFunction) -> MaodianValue {
    of(MAODIAN_FUNCTION, 0, MaodianContent { function })
}

/// A map's field of this name, or nil.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_field(map: MaodianValue, name: *const c_char) -> MaodianValue {
    let fields = if map.kind == MAODIAN_MAP { slice(map.r#as.fields, map.length).unwrap_or_default() } else { &[] };
    let is_wanted = |field: &&MaodianField| matches!((text(field.name), text(name)), (Ok(a), Ok(b)) if a == b);
    fields.iter().find(is_wanted).map_or(maodian_nil(), |field| field.value)
}

/// A whole or other number as a double, or else `otherwise`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maodian_to_number(value: MaodianValue, otherwise: f64) -> f64 {
    match value.kind {
        MAODIAN_INT => value.r#as.integer as f64,
        MAODIAN_NUMBER => value.r#as.number,
        _ => otherwise,
    }
}

impl Session {
    pub(crate) unsafe fn import(&self, value: MaodianValue) -> ApiResult<Value> {
        self.import_over(value, &Value::Nil)
    }

    /// Imports a value that is to replace the data `old`. The parts that are the same are shared with that, not copied.
    pub(crate) unsafe fn import_over(&self, value: MaodianValue, old: &Value) -> ApiResult<Value> {
        self.import_within(value, old, MAX_DEPTH, &mut Imported::new())
    }

    pub(crate) unsafe fn import_all(&self, values: *const MaodianValue, count: usize) -> ApiResult<Vec<Value>> {
        slice(values, count)?.iter().map(|value| self.import(*value)).collect()
    }

    unsafe fn import_within(
        &self,
        value: MaodianValue,
        old: &Value,
        levels: usize,
        imported: &mut Imported,
    ) -> ApiResult<Value> {
        if !old.is_nil() && self.comparer.borrow_mut().is_same(&value, old) {
            return Ok(old.clone());
        }
        let MaodianValue { kind, length, r#as: content } = value;
        Ok(match kind {
            MAODIAN_NIL => Value::Nil,
            MAODIAN_BOOL => content.is_true().into(),
            MAODIAN_INT => content.integer.into(),
            MAODIAN_NUMBER => content.number.into(),
            MAODIAN_TEXT => utf8(slice(content.text.cast(), length)?)?.into(),
            MAODIAN_BYTES => Value::bytes(slice(content.bytes, length)?),
            MAODIAN_LIST | MAODIAN_MAP => self.import_table(value, old, levels, imported)?,
            MAODIAN_WIDGET => WidgetId::from_bits(content.widget).ok_or_else(|| ApiError::handle("widget"))?.into(),
            MAODIAN_FUNCTION => self.function(content.function)?.into(),
            _ => return Err(ApiError::argument(format!("{kind} is not a kind of value"))),
        })
    }

    /// A table that is pointed at twice is copied once, since repeated sharing doubles the work at each level.
    unsafe fn import_table(
        &self,
        table: MaodianValue,
        old: &Value,
        levels: usize,
        imported: &mut Imported,
    ) -> ApiResult<Value> {
        let MaodianValue { kind, length, r#as: content } = table;
        let identity = (kind, content.items, length);
        if let Some((copy, _)) = imported.get(&identity).filter(|(_, needed)| *needed <= levels) {
            return Ok(copy.clone());
        }
        let too_deep =
            || ApiError::new(MAODIAN_ERROR_LIMIT, format!("a value nests deeper than the limit of {MAX_DEPTH}"));
        let mut inner = |value, old: Option<&Value>| {
            self.import_within(value, old.unwrap_or(&Value::Nil), levels.checked_sub(1).ok_or_else(too_deep)?, imported)
        };
        let copy: Value = if kind == MAODIAN_LIST {
            let items = slice(content.items, length)?.iter().enumerate();
            items.map(|(index, item)| inner(*item, old.items().get(index))).collect::<ApiResult<Vec<_>>>()?.into()
        } else {
            let named = |field: &MaodianField| Ok((text(field.name)?, inner(field.value, entry(old, field))?));
            map_of(slice(content.fields, length)?.iter().map(named).collect::<ApiResult<_>>()?)
        };
        if levels < MAX_DEPTH {
            imported.insert(identity, (copy.clone(), levels));
        }
        Ok(copy)
    }

    pub(crate) fn function(&self, handle: MaodianFunction) -> ApiResult<Function> {
        self.functions.borrow().get(&handle).cloned().ok_or_else(|| ApiError::handle("function"))
    }

    pub(crate) fn hold_function(&self, function: Function) -> MaodianFunction {
        let handle = new_handle();
        self.functions.borrow_mut().insert(handle, function);
        handle
    }

    /// A value that lasts until the next update.
    pub(crate) fn export(&self, value: &Value) -> MaodianValue {
        self.results.borrow_mut().value(self, value)
    }

    /// A string that lasts until the next update.
    pub(crate) fn export_text(&self, text: &str) -> *const c_char {
        self.results.borrow_mut().text(text)
    }
}

/// Whether a field's name may stand for a number, or for a string of digits.
#[inline]
pub(crate) fn may_be_number(name: &str) -> bool {
    matches!(name.as_bytes(), [b'0'..=b'9' | b'-' | b'\'', ..])
}

/// Converts a map's fields. A map with only names keeps its nil fields, because in a tween nil means the property's own
/// value.
fn map_of(fields: Vec<(&str, Value)>) -> Value {
    if fields.iter().any(|(name, _)| may_be_number(name)) { Value::from_fields(fields) } else { Value::map(fields) }
}

/// Owns the memory and function handles behind the values that are given to C.
#[derive(Default)]
pub(crate) struct Arena {
    blocks: Vec<Box<dyn Any>>,
    functions: Vec<MaodianFunction>,
}

impl Arena {
    fn keep<T: 'static>(&mut self, items: Vec<T>) -> *const T {
        let start = items.as_ptr();
        self.blocks.push(Box::new(items));
        start
    }

    pub(crate) fn text(&mut self, text: &str) -> *const c_char {
        self.keep([text.as_bytes(), &[0]].concat()).cast()
    }

    pub(crate) fn map(&mut self, session: &Session, map: &maodian::Map) -> MaodianValue {
        self.fields(session, map.iter().map(|(name, value)| (name.clone(), value)))
    }

    fn fields<'a>(&mut self, session: &Session, entries: impl Iterator<Item = (Text, &'a Value)>) -> MaodianValue {
        let field =
            |(name, value): (Text, _)| MaodianField { name: self.text(&name), value: self.value(session, value) };
        let fields: Vec<_> = entries.map(field).collect();
        let count = fields.len();
        maodian_map(self.keep(fields), count)
    }

    pub(crate) fn value(&mut self, session: &Session, value: &Value) -> MaodianValue {
        match value {
            Value::Nil => maodian_nil(),
            Value::Bool(flag) => maodian_bool(*flag),
            Value::Int(whole) => maodian_int(*whole),
            Value::Number(number) => maodian_number(*number),
            Value::Text(text) => of(MAODIAN_TEXT, text.len(), MaodianContent { text: self.text(text) }),
            Value::Bytes(bytes) => maodian_bytes(self.keep([bytes, &[0][..]].concat()).cast(), bytes.len()),
            Value::List(list) => {
                let items = list.iter().map(|item| self.value(session, item)).collect();
                maodian_list(self.keep(items), list.len())
            }
            Value::Map(_) | Value::Table(_) => self.fields(session, value.fields()),
            Value::Widget(widget) => maodian_widget(widget.to_bits()),
            Value::Opaque(_) => Function::from_value(value).map_or(maodian_nil(), |function| {
                let handle = session.hold_function(function);
                self.functions.push(handle);
                maodian_function(handle)
            }),
            _ => self.value(session, &value.to_plain()),
        }
    }

    pub(crate) fn free(self, session: &Session) {
        for handle in self.functions {
            // Dropping a function may call the game, so the table must not be borrowed by then.
            let function = session.functions.borrow_mut().remove(&handle);
            drop(function);
        }
    }
}
