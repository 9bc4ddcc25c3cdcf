//! Copies values between Lua and the UI.

use std::ffi::c_void;
use std::rc::Rc;

use maodian_core::{Error, ErrorKind, Function, Map, Named, Scope, Text, Ui, Value};
use maodian_data::Store;
use maodian_markup::AttributeValue;
use mlua::{LuaString, MultiValue, Table, Value as LuaValue};

use crate::failure::{Attempt, Fault, invalid};
use crate::vm::Vm;

/// How many values are copied between two readings of the clock.
const STRIDE: usize = 4096;

/// What `bind` and `msg` return.
pub(crate) struct Marker(pub AttributeValue);

/// What to do with a string that isn't UTF-8.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bytes {
    /// For what a player reads: a name that was cut in the middle of a character must not stop the script.
    Replace,
    /// For what the game gets.
    Refuse,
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

pub(crate) fn marker_of(value: &LuaValue) -> Option<AttributeValue> {
    Some(value.as_userdata()?.borrow::<Marker>().ok()?.0.clone())
}

fn too_deep() -> Fault {
    Error::of(ErrorKind::Limit, format!("the table is nested deeper than the limit of {}", Store::DEEPEST), None).into()
}

struct Copier<'a> {
    vm: &'a Rc<Vm>,
    ui: &'a Ui,
    bytes: Bytes,
    /// The tables that are being copied, outermost first.
    open: Vec<*const c_void>,
    count: usize,
}

impl Copier<'_> {
    fn value(&mut self, value: &LuaValue) -> Attempt<Value> {
        Ok(match value {
            LuaValue::Nil => Value::Nil,
            LuaValue::Boolean(flag) => Value::Bool(*flag),
            LuaValue::Integer(whole) => Value::Int(*whole),
            LuaValue::Number(number) => Value::Number(*number),
            LuaValue::String(text) => Value::Text(self.text(text)?),
            LuaValue::Table(table) => match self.vm.node_of(table)? {
                Some(node) => node.read(self.ui),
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

    fn text(&self, text: &LuaString) -> Attempt<Text> {
        let bytes = text.as_bytes();
        self.vm.budget.charge(bytes.len())?;
        match str::from_utf8(&bytes) {
            Ok(text) => Ok(text.into()),
            Err(_) if self.bytes == Bytes::Replace => Ok(String::from_utf8_lossy(&bytes).into()),
            Err(error) => {
                Err(invalid(format!("a string for the game must be UTF-8, and byte {} isn't", error.valid_up_to() + 1)))
            }
        }
    }

    /// A table with just the keys 1 to n is a list.
    fn table(&mut self, table: &Table) -> Attempt<Value> {
        if self.open.contains(&table.to_pointer()) {
            return Err(invalid("a table that contains itself can't be copied"));
        } else if self.open.len() >= Store::DEEPEST {
            return Err(too_deep());
        }
        self.open.push(table.to_pointer());
        let (mut numbered, mut map) = (Vec::new(), Map::new());
        for entry in table.pairs::<LuaValue, LuaValue>() {
            let (key, value) = entry?;
            self.count_one()?;
            let value = self.value(&value)?;
            match &key {
                LuaValue::Integer(number) => numbered.push((*number, value)),
                LuaValue::String(name) => _ = map.insert(self.text(name)?, value),
                _ => {
                    return Err(invalid(format!(
                        "a table's keys must be strings or whole numbers, not {}",
                        describe(&key)
                    )));
                }
            }
        }
        self.open.pop();
        numbered.sort_unstable_by_key(|(number, _)| *number);
        if map.is_empty() && (1..).zip(&numbered).all(|(expected, (number, _))| *number == expected) {
            return Ok(Value::list(numbered.into_iter().map(|(_, value)| value)));
        }
        map.extend(numbered.into_iter().map(|(number, value)| (number.to_string().into(), value)));
        Ok(map.into())
    }

    /// Tables that share their parts are small in Lua, and huge when copied.
    fn count_one(&mut self) -> Attempt {
        self.count += 1;
        if self.count.is_multiple_of(STRIDE) && self.vm.budget.poll() {
            return Err(self.vm.overrun().into());
        }
        Ok(self.vm.budget.charge(size_of::<(Text, Value)>())?)
    }
}

impl Vm {
    /// Copies a script's value. No metamethod runs.
    pub(crate) fn to_value(self: &Rc<Self>, ui: &Ui, value: &LuaValue, bytes: Bytes) -> Attempt<Value> {
        self.budget.begin_copy();
        Copier { vm: self, ui, bytes, open: Vec::new(), count: 0 }.value(value)
    }

    pub(crate) fn first_result(self: &Rc<Self>, ui: &Ui, results: MultiValue) -> Attempt<Value> {
        results.front().map_or(Ok(Value::Nil), |result| self.to_value(ui, result, Bytes::Refuse))
    }

    /// Copies a value for a script.
    pub(crate) fn to_lua(self: &Rc<Self>, value: &Value) -> Attempt<LuaValue> {
        self.to_lua_within(value, Store::DEEPEST)
    }

    fn to_lua_within(self: &Rc<Self>, value: &Value, depth: usize) -> Attempt<LuaValue> {
        let inner = |value| self.to_lua_within(value, depth.checked_sub(1).ok_or_else(too_deep)?);
        Ok(match value {
            Value::Nil => LuaValue::Nil,
            Value::Bool(flag) => LuaValue::Boolean(*flag),
            Value::Int(whole) => LuaValue::Integer(*whole),
            Value::Number(number) => LuaValue::Number(*number),
            Value::Text(text) => LuaValue::String(self.lua.create_string(text.as_str())?),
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
            Value::Widget(widget) => self.widgets.handle(&self.lua, *widget)?,
            Value::Opaque(opaque) => match Function::from_value(value) {
                Some(function) => LuaValue::Function(self.import(opaque, function)?),
                None => LuaValue::UserData(self.lua.create_any_userdata(value.clone())?),
            },
            parsed => inner(&parsed.to_plain())?,
        })
    }

    /// A parameter, `item` or `index`. One that stands for a place in `ui.data` can be written through.
    pub(crate) fn named(self: &Rc<Self>, ui: &Ui, scope: &Scope, name: &str) -> Attempt<LuaValue> {
        match ui.name(scope, name) {
            Some(Named::Value(value)) => self.to_lua(&value),
            Some(Named::Alias(path)) => self.data_at(ui, &path),
            None => Ok(LuaValue::Nil),
        }
    }
}
