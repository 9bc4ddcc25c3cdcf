//! `ui.data`: empty tables whose metamethods read and write the UI's store.

mod node;

use std::ops::Bound;
use std::rc::Rc;

use maodian_core::{DataPath, Step, Text, Ui, Value};
use mlua::{AnyUserData, LightUserData, Table, Value as LuaValue};

pub(crate) use self::node::Node;
use self::node::is_table;
use crate::call::{Call, Native, Outcome, reply};
use crate::convert::describe;
use crate::failure::{Attempt, invalid};
use crate::vm::Vm;

/// What the prelude builds the metatable and the `table` functions from.
pub(crate) const NATIVES: &[(&str, Native)] = &[
    ("data_get", get),
    ("data_set", set),
    ("data_length", |call| reply(length(&node(call)?.read(call.ui)))),
    ("data_next", next),
    ("data_is_list", |call| {
        reply(node(call)?.read(call.ui).as_list().is_some_and(|items| !items.contains(&Value::Nil)))
    }),
    ("data_insert", insert),
    ("data_remove", remove),
    ("data_reorder", reorder),
];

impl Vm {
    /// The node of a table that stands for bound data.
    pub(crate) fn node_of(&self, table: &Table) -> Attempt<Option<Rc<Node>>> {
        if !table.has_metatable() {
            return Ok(None);
        }
        let data: Option<AnyUserData> = self.prelude().nodes.raw_get(table)?;
        Ok(data.and_then(|data| data.borrow::<Rc<Node>>().ok().map(|node| node.clone())))
    }

    /// The one table that stands for a node, so that it equals itself and can be a key.
    pub(crate) fn proxy(&self, node: Rc<Node>) -> Attempt<LuaValue> {
        let (prelude, address) = (self.prelude(), LightUserData(Rc::as_ptr(&node).cast_mut().cast()));
        if let known @ LuaValue::Table(_) = prelude.proxies.raw_get(address)? {
            return Ok(known);
        }
        let proxy = self.lua.create_table()?;
        proxy.set_metatable(Some(prelude.data_metatable.clone()))?;
        prelude.nodes.raw_set(&proxy, self.lua.create_any_userdata(node)?)?;
        prelude.proxies.raw_set(address, &proxy)?;
        Ok(LuaValue::Table(proxy))
    }

    pub(crate) fn data_at(self: &Rc<Self>, ui: &Ui, path: &DataPath) -> Attempt<LuaValue> {
        match ui.data_at(path) {
            value if is_table(value) => {
                self.proxy(path.steps().iter().fold(self.data.clone(), |node, step| node.child(step)))
            }
            value => self.to_lua(value),
        }
    }

    pub(crate) fn entry(self: &Rc<Self>, table: &Rc<Node>, step: &Step, value: &Value) -> Attempt<LuaValue> {
        if is_table(value) { self.proxy(table.child(step)) } else { self.to_lua(value) }
    }
}

fn node_at(call: &Call, value: &LuaValue) -> Attempt<Option<Rc<Node>>> {
    value.as_table().map_or(Ok(None), |table| call.vm.node_of(table))
}

fn node(call: &Call) -> Attempt<Rc<Node>> {
    node_at(call, call.raw(1))?.ok_or_else(|| call.expected(1, "a table of `ui.data`"))
}

fn step(key: &LuaValue) -> Option<Step> {
    Step::from_value(&match key {
        LuaValue::Integer(whole) => Value::Int(*whole),
        LuaValue::Number(number) => Value::Number(*number),
        LuaValue::String(text) => Value::Text(String::from_utf8_lossy(&text.as_bytes()).into()),
        _ => return None,
    })
}

fn key_of(step: &Step) -> Text {
    match step {
        Step::Key(key) => key.clone(),
        Step::Index(index) => (index + 1).to_string().into(),
    }
}

fn length(table: &Value) -> usize {
    match table {
        Value::List(items) => items.iter().rposition(|item| !item.is_nil()).map_or(0, |last| last + 1),
        _ => (0..).take_while(|index| !table.field(&key_of(&Step::Index(*index))).is_nil()).count(),
    }
}

fn get(call: &mut Call) -> Outcome {
    let (table, Some(step)) = (node(call)?, step(call.raw(2))) else { return reply(()) };
    call.give(call.vm.entry(&table, &step, &table.get(call.ui, &step))?)
}

fn set(call: &mut Call) -> Outcome {
    let (table, key) = (node(call)?, call.raw(2));
    let step = step(key).ok_or_else(|| {
        invalid(format!("a key in `ui.data` must be a string or a whole number, not {}", describe(key)))
    })?;
    // `ui.data.bag = ui.data.bag or {}` must not cut off whoever holds the bag.
    if node_at(call, call.raw(3))?.is_some_and(|value| table.holds(&step, &value)) {
        return reply(());
    }
    let value = call.value(3)?;
    reply(table.set(call.ui, &step, value)?)
}

pub(crate) fn set_root(call: &mut Call) -> Outcome {
    if node_at(call, call.raw(1))?.is_some_and(|value| Rc::ptr_eq(&value, &call.vm.data)) {
        return reply(());
    }
    let value = call.value(1)?;
    reply(call.vm.data.set_root(call.ui, value)?)
}

fn next(call: &mut Call) -> Outcome {
    let (table, after) = (node(call)?, step(call.raw(2)));
    let content = table.read(call.ui);
    let found = match (&content, &after) {
        (Value::List(items), None | Some(Step::Index(_))) => {
            let first = if let Some(Step::Index(index)) = after { index + 1 } else { 0 };
            let mut later = items.iter().enumerate().skip(first);
            later.find(|(_, item)| !item.is_nil()).map(|(index, item)| (Value::from(index + 1), item))
        }
        (Value::Map(map), _) => {
            let start = after.as_ref().map_or(Bound::Unbounded, |step| Bound::Excluded(key_of(step)));
            map.range((start, Bound::Unbounded)).next().map(|(key, entry)| {
                let number = key.parse::<i64>().ok().filter(|number| number.to_string() == *key);
                (number.map_or_else(|| key.clone().into(), Value::Int), entry)
            })
        }
        _ => None,
    };
    match found.and_then(|(key, value)| Some((Step::from_value(&key)?, key, value))) {
        Some((step, key, value)) => call.give((call.vm.to_lua(&key)?, call.vm.entry(&table, &step, value)?)),
        None => reply(()),
    }
}

/// The index, from 0, that the second argument gives, if it is a place in a list with `room` beyond its end.
fn index_in(call: &Call, table: &Node, room: usize) -> Attempt<Option<usize>> {
    let (position, content) = (call.integer(2)?, table.read(call.ui));
    let index = usize::try_from(position).ok().and_then(|position| position.checked_sub(1));
    Ok(index.filter(|index| content.as_list().is_some() && *index < length(&content) + room))
}

/// Replies `false` to leave a case to Lua's own function.
fn insert(call: &mut Call) -> Outcome {
    let table = node(call)?;
    let Some(index) = index_in(call, &table, 1)?.filter(|_| call.has(3)) else { return reply(false) };
    let value = call.value(3)?;
    table.insert(call.ui, index, value)?;
    reply(true)
}

/// Replies `false` to leave a case to Lua's own function, else `true` and the item.
fn remove(call: &mut Call) -> Outcome {
    let table = node(call)?;
    let Some(index) = index_in(call, &table, 0)? else { return reply(false) };
    let (item, child) = table.remove(call.ui, index)?;
    call.give((true, child.map_or_else(|| call.vm.to_lua(&item), |child| call.vm.proxy(child))?))
}

fn reorder(call: &mut Call) -> Outcome {
    let items = call.table(2)?;
    let items = items.sequence_values::<LuaValue>().map(|item| {
        let item = item?;
        Ok((call.vm.to_value(call.ui, &item, crate::convert::Bytes::Replace)?, node_at(call, &item)?))
    });
    let items = items.collect::<Attempt<_>>()?;
    reply(node(call)?.reorder(call.ui, items)?)
}
