//! Copies values between Lua and the UI.

use std::ffi::c_void;
use std::rc::Rc;

use maodian_core::{Error, ErrorKind, Function, Map, Named, Scope, TableKey, Text, Ui, Value};
use maodian_data::{Snapshot, Store};
use maodian_markup::AttributeValue;
use mlua::{LuaString, MultiValue, Table, Value as LuaValue};
use rustc_hash::FxHashMap;

use crate::failure::{CallError, CallResult, invalid};
use crate::vm::Vm;

/// How many values are copied between two readings of the clock.
const STRIDE: usize = 4096;

/// What `bind` and `msg` return.
pub(crate) struct BindingMarker(pub AttributeValue);

/// What to do with a string that isn't UTF-8.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bytes {
    /// For what a player reads: a name that was cut in the middle of a character must not stop the script.
    Replace,
    /// For what the game gets, which may be a packet. A table's keys still have to be UTF-8.
    Keep,
}

/// What a value is, for a message: "a table".
pub(crate) fn describe(value: &LuaValue) -> &'static str {
    match value {
        LuaValue::Nil => "nil",
        LuaValue::Boolean(_) => "a boolean",
        LuaValue::Integer(_) | LuaValue::Number(_) => "a number",
        LuaValue::String(_) => "a string",
        LuaValue::Table(_) => "a table",
        LuaValue::Function(_) => "a function",
        LuaValue::Thread(_) => "a coroutine",
        _ if crate::widget::id_of(value).is_some() => "a widget",
        _ if marker_of(value).is_some() => "a `bind` or `msg`",
        _ => "a handle",
    }
}

/// The error for a key that the UI's tables can't have.
pub(crate) fn bad_key(key: &LuaValue) -> CallError {
    let found = key.as_number().map_or_else(|| describe(key).to_owned(), |number| number.to_string());
    invalid(format!("a table's key must be a string or a whole number, not {found}"))
}

pub(crate) fn marker_of(value: &LuaValue) -> Option<AttributeValue> {
    Some(value.as_userdata()?.borrow::<BindingMarker>().ok()?.0.clone())
}

fn too_deep() -> CallError {
    Error::of(ErrorKind::Limit, format!("the table is nested deeper than the limit of {}", Store::DEEPEST), None).into()
}

struct Copier<'a> {
    vm: &'a Rc<Vm>,
    ui: &'a Ui,
    bytes: Bytes,
    /// The tables that are being copied, outermost first.
    open: Vec<*const c_void>,
    /// The tables that have been copied, each with the depth that it was copied at.
    copies: FxHashMap<*const c_void, (Value, usize)>,
    /// Whether the copy shares tables, so that its expanded size may be far more than was counted.
    has_shared: bool,
    count: usize,
}

impl Copier<'_> {
    fn value(&mut self, value: &LuaValue) -> CallResult<Value> {
        Ok(match value {
            LuaValue::Nil => Value::Nil,
            LuaValue::Boolean(flag) => Value::Bool(*flag),
            LuaValue::Integer(whole) => Value::Int(*whole),
            LuaValue::Number(number) => Value::Number(*number),
            LuaValue::String(text) if self.bytes == Bytes::Keep => {
                let bytes = text.as_bytes();
                self.vm.budget.charge(bytes.len())?;
                Value::bytes(&bytes)
            }
            LuaValue::String(text) => Value::Text(self.text(text)?),
            LuaValue::Table(table) => match self.vm.node_of(table)? {
                Some(node) => {
                    self.has_shared |= !self.open.is_empty();
                    node.read(self.ui)
                }
                None => self.table(table)?,
            },
            LuaValue::Function(function) => self.vm.export(function)?,
            _ if let Some(widget) = crate::widget::id_of(value) => Value::Widget(widget),
            _ if let Some(opaque) = value.as_userdata().and_then(|data| data.borrow::<Value>().ok()) => opaque.clone(),
            _ if marker_of(value).is_some() => {
                return Err(invalid("`bind` and `msg` work only as the whole value of a property"));
            }
            _ => return Err(invalid(format!("{} can't be given to the UI or the game", describe(value)))),
        })
    }

    fn text(&self, text: &LuaString) -> CallResult<Text> {
        let bytes = text.as_bytes();
        self.vm.budget.charge(bytes.len())?;
        match str::from_utf8(&bytes) {
            Ok(text) => Ok(text.into()),
            Err(_) if self.bytes == Bytes::Replace => Ok(String::from_utf8_lossy(&bytes).into()),
            Err(error) => Err(invalid(format!(
                "a key of a table for the game must be UTF-8, and byte {} isn't",
                error.valid_up_to() + 1
            ))),
        }
    }

    /// A table that is held twice is copied once, since repeated sharing doubles the work at each level.
    fn table(&mut self, table: &Table) -> CallResult<Value> {
        let address = table.to_pointer();
        let depth = self.open.len();
        if let Some((copy, _)) = self.copies.get(&address).filter(|(_, fitted_at)| depth <= *fitted_at) {
            self.has_shared = true;
            return Ok(copy.clone());
        } else if self.open.contains(&address) {
            return Err(invalid("a table that contains itself can't be copied"));
        } else if depth >= Store::DEEPEST {
            return Err(too_deep());
        }
        self.open.push(address);
        let copy = self.entries(table)?;
        self.open.pop();
        if depth > 0 {
            self.copies.insert(address, (copy.clone(), depth));
        }
        Ok(copy)
    }

    /// A table with just the keys 1 to n is a list.
    fn entries(&mut self, table: &Table) -> CallResult<Value> {
        let mut numbered = Vec::new();
        let mut named = Map::new();
        for entry in table.pairs::<LuaValue, LuaValue>() {
            let (key, value) = entry?;
            self.count_one()?;
            let value = self.value(&value)?;
            match &key {
                LuaValue::Integer(number) => numbered.push((*number, value)),
                LuaValue::String(name) => {
                    named.insert(self.text(name)?, value);
                }
                _ => return Err(bad_key(&key)),
            }
        }
        numbered.sort_unstable_by_key(|(number, _)| *number);
        if named.is_empty() && (1..).zip(&numbered).all(|(expected, (number, _))| *number == expected) {
            return Ok(Value::list(numbered.into_iter().map(|(_, value)| value)));
        } else if numbered.is_empty() {
            return Ok(named.into());
        }
        let numbered = numbered.into_iter().map(|(number, value)| (TableKey::Int(number), value));
        Ok(Value::table(named.into_iter().map(|(name, value)| (TableKey::Text(name), value)).chain(numbered)))
    }

    fn count_one(&mut self) -> CallResult {
        self.count += 1;
        if self.count.is_multiple_of(STRIDE) && self.vm.budget.poll() {
            return Err(self.vm.overrun().into());
        }
        Ok(self.vm.budget.charge(size_of::<(Text, Value)>())?)
    }
}

impl Vm {
    /// Copies a script's value. No metamethod runs.
    pub(crate) fn to_value(self: &Rc<Self>, ui: &Ui, value: &LuaValue, bytes: Bytes) -> CallResult<Value> {
        self.budget.begin_copy();
        let copies = FxHashMap::default();
        let mut copier = Copier { vm: self, ui, bytes, open: Vec::new(), copies, has_shared: false, count: 0 };
        let copy = copier.value(value)?;
        if copier.has_shared {
            ui.data_account_of(&self.context()?.scope).check_size(&copy).map_err(Error::from)?;
        }
        Ok(copy)
    }

    pub(crate) fn first_result(self: &Rc<Self>, ui: &Ui, results: MultiValue) -> CallResult<Value> {
        results.front().map_or(Ok(Value::Nil), |result| self.to_value(ui, result, Bytes::Keep))
    }

    /// Copies a value for a script.
    pub(crate) fn to_lua(self: &Rc<Self>, value: &Value) -> CallResult<LuaValue> {
        self.to_lua_within(value, Store::DEEPEST)
    }

    fn to_lua_within(self: &Rc<Self>, value: &Value, depth: usize) -> CallResult<LuaValue> {
        let inner = |value: &Value| self.to_lua_within(value, depth.checked_sub(1).ok_or_else(too_deep)?);
        Ok(match value {
            Value::Nil => LuaValue::Nil,
            Value::Bool(flag) => LuaValue::Boolean(*flag),
            Value::Int(whole) => LuaValue::Integer(*whole),
            Value::Number(number) => LuaValue::Number(*number),
            Value::Text(text) => LuaValue::String(self.lua.create_string(text.as_str())?),
            Value::Bytes(bytes) => LuaValue::String(self.lua.create_string(&**bytes)?),
            Value::List(items) => {
                let table = self.lua.create_table_with_capacity(items.len(), 0)?;
                for (index, item) in items.iter().enumerate() {
                    table.raw_seti(index + 1, inner(item)?)?;
                }
                LuaValue::Table(table)
            }
            Value::Map(map) => {
                let table = self.lua.create_table_with_capacity(0, map.len())?;
                for (name, entry) in map.iter() {
                    table.raw_set(name.as_str(), inner(entry)?)?;
                }
                LuaValue::Table(table)
            }
            Value::Table(_) => {
                let items = value.items().len();
                let table = self.lua.create_table_with_capacity(items, value.entry_count() - items)?;
                for (key, entry) in value.entries() {
                    table.raw_set(inner(&key.into())?, inner(entry)?)?;
                }
                LuaValue::Table(table)
            }
            Value::Widget(_) | Value::Opaque(_) if !self.may_see(value) => LuaValue::Nil,
            Value::Opaque(opaque) if let Ok(snapshot) = opaque.0.clone().downcast::<Snapshot>() => {
                self.snapshot_proxy(snapshot)?
            }
            Value::Widget(widget) => self.widgets.handle(&self.lua, *widget)?,
            Value::Opaque(opaque) => match Function::from_value(value) {
                Some(function) => LuaValue::Function(self.import(opaque, function)?),
                None => LuaValue::UserData(self.lua.create_any_userdata(value.clone())?),
            },
            parsed => inner(&parsed.to_plain())?,
        })
    }

    /// A parameter, `item` or `index`. One that stands for a place in `ui.data` can be written through.
    pub(crate) fn named(self: &Rc<Self>, ui: &Ui, scope: &Scope, name: &str) -> CallResult<LuaValue> {
        match ui.name(scope, name) {
            Some(Named::Value(value)) => self.to_lua(&value),
            Some(Named::Alias(path)) => self.data_at(ui, &path),
            None => Ok(LuaValue::Nil),
        }
    }
}
