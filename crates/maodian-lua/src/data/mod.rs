//! `ui.data`: empty tables whose metamethods read and write the UI's store.

mod address;
mod items;
mod node;

use std::rc::Rc;

use maodian_core::{DataPath, Error, ErrorKind, Step, Ui, Value};
use maodian_data::{DataAccount, Snapshot};
use mlua::{AnyUserData, LightUserData, Table, Value as LuaValue};

pub(crate) use self::node::Node;
use crate::call::{Call, Native, ReplyResult, reply};
use crate::convert::bad_key;
use crate::failure::CallResult;
use crate::vm::Vm;

/// Removed tables may take this much before a collection is started for their sake.
const LEAST_WORTH_COLLECTING: usize = 16 << 20;

/// The bytes of removed tables that scripts still held after the last collection. It is stored in the Lua state.
struct HeldAfterCollection(usize);

/// What the prelude builds the metatable and the `table` functions from.
pub(crate) const NATIVES: &[(&str, Native)] = &[
    ("data_get", get),
    ("data_set", set),
    ("data_length", |call| reply(node(call)?.length(call.ui))),
    ("data_next", next),
    ("data_is_list", |call| reply(!node(call)?.read(call.ui).items().iter().any(Value::is_nil))),
    ("data_insert", insert),
    ("data_remove", remove),
    ("data_reorder", reorder),
];

impl Vm {
    /// The node of a table that stands for bound data.
    pub(crate) fn node_of(&self, table: &Table) -> CallResult<Option<Rc<Node>>> {
        if !table.has_metatable() {
            return Ok(None);
        }
        let data: Option<AnyUserData> = self.prelude().nodes.raw_get(table)?;
        Ok(data.and_then(|data| data.borrow::<Rc<Node>>().ok().map(|node| node.clone())))
    }

    /// The one table that stands for a node, so that it equals itself and can be a key.
    pub(crate) fn proxy(&self, node: Rc<Node>) -> CallResult<LuaValue> {
        let prelude = self.prelude();
        let address = LightUserData(Rc::as_ptr(&node).cast_mut().cast());
        if let known @ LuaValue::Table(_) = prelude.proxies.raw_get(address)? {
            return Ok(known);
        }
        let proxy = self.lua.create_table()?;
        proxy.set_metatable(Some(prelude.data_metatable.clone()))?;
        prelude.nodes.raw_set(&proxy, self.lua.create_any_userdata(node)?)?;
        prelude.proxies.raw_set(address, &proxy)?;
        Ok(LuaValue::Table(proxy))
    }

    pub(crate) fn data_at(self: &Rc<Self>, ui: &Ui, path: &DataPath) -> CallResult<LuaValue> {
        let branch = self.add_on().map_or(&[][..], |add_on| add_on.data_path().steps());
        let Some(steps) = path.steps().strip_prefix(branch) else { return Ok(LuaValue::Nil) };
        match ui.data_at(path) {
            value if value.is_table() => {
                self.proxy(steps.iter().fold(self.data.clone(), |node, step| node.child(step)))
            }
            value => self.to_lua(value),
        }
    }

    pub(crate) fn entry(self: &Rc<Self>, table: &Rc<Node>, step: &Step, value: &Value) -> CallResult<LuaValue> {
        if value.is_table() { self.proxy(table.child(step)) } else { self.to_lua(value) }
    }

    /// A table that reads as the snapshot does, and becomes the script's own when it is written.
    pub(crate) fn snapshot_proxy(&self, snapshot: Rc<Snapshot>) -> CallResult<LuaValue> {
        self.limit_removed_tables(snapshot.account())?;
        self.proxy(Node::of_snapshot(snapshot))
    }

    /// Runs Lua's collector when removed tables take too much memory. The collector can't see how much a proxy holds.
    fn limit_removed_tables(&self, account: &DataAccount) -> CallResult {
        if account.held() <= LEAST_WORTH_COLLECTING.min(account.limit() / 2) {
            return Ok(());
        }
        let survivors = self.lua.app_data_ref::<HeldAfterCollection>().map_or(0, |held| held.0).min(account.held());
        // A collection takes time in proportion to Lua's heap, so wait for that much garbage, or for half the remaining
        // limit.
        let allowance = survivors.max(self.lua.used_memory()).min(account.limit().saturating_sub(survivors) / 2);
        if account.held() - survivors >= allowance {
            self.lua.gc_collect()?;
            self.lua.set_app_data(HeldAfterCollection(account.held()));
        }
        account.check_room(0).map_err(|error| {
            let help = "scripts still hold tables that have left `ui.data`";
            Error::of(ErrorKind::Limit, error.to_string(), Some(help.into())).into()
        })
    }
}

fn node_at(call: &Call, value: &LuaValue) -> CallResult<Option<Rc<Node>>> {
    value.as_table().map_or(Ok(None), |table| call.vm.node_of(table))
}

fn node(call: &Call) -> CallResult<Rc<Node>> {
    node_at(call, call.raw(1))?.ok_or_else(|| call.expected(1, "a table of `ui.data`"))
}

/// Frees removed tables if necessary. It is called before each write, because any write may leave a script holding one.
fn free_removed_tables(call: &mut Call) -> CallResult {
    // This passes on the present limit to the store's accounts.
    call.ui.data_account();
    call.vm.limit_removed_tables(call.vm.data.removed_account(call.ui))
}

fn step(key: &LuaValue) -> Option<Step> {
    Step::from_value(&match key {
        LuaValue::Integer(whole) => Value::Int(*whole),
        LuaValue::Number(number) => Value::Number(*number),
        LuaValue::String(text) => Value::Text(String::from_utf8_lossy(&text.as_bytes()).into()),
        _ => return None,
    })
}

fn get(call: &mut Call) -> ReplyResult {
    let (table, Some(step)) = (node(call)?, step(call.raw(2))) else { return reply(()) };
    call.reply_lua(call.vm.entry(&table, &step, &table.shallow_value(call.ui, &step))?)
}

fn set(call: &mut Call) -> ReplyResult {
    free_removed_tables(call)?;
    let table = node(call)?;
    let key = call.raw(2);
    let step = step(key).ok_or_else(|| bad_key(key))?;
    // `ui.data.bag = ui.data.bag or {}` must not detach the proxies that scripts already hold for the bag.
    if node_at(call, call.raw(3))?.is_some_and(|value| table.holds(&step, &value)) {
        return reply(());
    }
    let value = call.value(3)?;
    reply(table.set(call.ui, &step, value)?)
}

pub(crate) fn set_root(call: &mut Call) -> ReplyResult {
    if node_at(call, call.raw(1))?.is_some_and(|value| Rc::ptr_eq(&value, &call.vm.data)) {
        return reply(());
    }
    free_removed_tables(call)?;
    let value = call.value(1)?;
    reply(call.vm.data.set_root(call.ui, value)?)
}

fn next(call: &mut Call) -> ReplyResult {
    let table = node(call)?;
    let after = step(call.raw(2)).map(|step| step.key());
    let content = table.read(call.ui);
    let Some((key, value)) = content.entries_after(after.as_ref()).next() else { return reply(()) };
    call.reply_lua((call.vm.to_lua(&key.clone().into())?, call.vm.entry(&table, &key.into(), value)?))
}

/// The second argument as a zero-based index, if it is less than the list's length plus `room`.
fn index_in(call: &Call, table: &Node, room: usize) -> CallResult<Option<usize>> {
    let index = usize::try_from(call.integer(2)?).ok().and_then(|position| position.checked_sub(1));
    Ok(index.filter(|index| *index < table.length(call.ui) + room))
}

/// Replies `false` to leave a case to Lua's own function.
fn insert(call: &mut Call) -> ReplyResult {
    free_removed_tables(call)?;
    let table = node(call)?;
    let Some(index) = index_in(call, &table, 1)?.filter(|_| call.has(3)) else { return reply(false) };
    let value = call.value(3)?;
    table.insert(call.ui, index, value)?;
    reply(true)
}

/// Replies `false` to leave a case to Lua's own function, else `true` and the item.
fn remove(call: &mut Call) -> ReplyResult {
    free_removed_tables(call)?;
    let table = node(call)?;
    let Some(index) = index_in(call, &table, 0)? else { return reply(false) };
    let (item, child) = table.remove(call.ui, index)?;
    call.reply_lua((true, child.map_or_else(|| call.vm.to_lua(&item), |child| call.vm.proxy(child))?))
}

fn reorder(call: &mut Call) -> ReplyResult {
    let items = call.table(2)?;
    let items = items.sequence_values::<LuaValue>().map(|item| {
        let item = item?;
        Ok((call.vm.to_value(call.ui, &item, crate::convert::Bytes::Replace)?, node_at(call, &item)?))
    });
    let items = items.collect::<CallResult<_>>()?;
    reply(node(call)?.reorder(call.ui, items)?)
}
