//! The Lua state that belongs to one layout file. It is released when the file is no longer in use.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use maodian_core::Value;
use mlua::{Function, Lua, RegistryKey, Table};
use rustc_hash::FxHashMap;

use crate::overrun::Overruns;

/// One layout file's globals and callbacks. The core's module owns it. Callbacks refer to it weakly, so that a function
/// left in `ui.data` or in another layout doesn't keep a closed layout's memory.
pub(crate) struct Globals {
    table: RegistryKey,
    /// The functions that the UI may call.
    functions: RefCell<FxHashMap<FunctionId, RegistryKey>>,
    last_id: Cell<u64>,
    pub overruns: Overruns,
    /// The layout's arguments, and the copy of them that its scripts were given.
    pub args: RefCell<Option<(Value, RegistryKey)>>,
    pub module_result: RefCell<ModuleResult>,
    counters: Rc<SharedCounters>,
}

/// How far a shared module has come.
#[derive(Default)]
pub(crate) enum ModuleResult {
    #[default]
    NotRun,
    Running,
    Returned(RegistryKey),
}

/// Names one of the functions of a [`Globals`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FunctionId(u64);

/// Counters shared by all the [`Globals`] of a UI.
#[derive(Default)]
pub(crate) struct SharedCounters {
    /// How many functions they hold for the UI.
    pub functions: Cell<usize>,
    /// Whether one has been dropped since this was last cleared.
    pub has_garbage: Cell<bool>,
}

impl Globals {
    pub(crate) fn new(lua: &Lua, table: Table, counters: Rc<SharedCounters>) -> mlua::Result<Rc<Self>> {
        Ok(Rc::new(Self {
            table: lua.create_registry_value(table)?,
            functions: RefCell::default(),
            last_id: Cell::default(),
            overruns: Overruns::default(),
            args: RefCell::default(),
            module_result: RefCell::default(),
            counters,
        }))
    }

    pub(crate) fn table(&self, lua: &Lua) -> mlua::Result<Table> {
        lua.registry_value(&self.table)
    }

    pub(crate) fn add_function(&self, lua: &Lua, function: &Function) -> mlua::Result<FunctionId> {
        let key = lua.create_registry_value(function)?;
        self.last_id.update(|id| id + 1);
        let id = FunctionId(self.last_id.get());
        self.functions.borrow_mut().insert(id, key);
        self.counters.functions.update(|count| count + 1);
        Ok(id)
    }

    /// A function that has been added and not removed.
    pub(crate) fn function(&self, lua: &Lua, id: FunctionId) -> mlua::Result<Function> {
        lua.registry_value(self.functions.borrow().get(&id).ok_or(mlua::Error::CallbackDestructed)?)
    }

    pub(crate) fn remove_function(&self, id: FunctionId) {
        if self.functions.borrow_mut().remove(&id).is_some() {
            self.counters.functions.update(|count| count - 1);
        }
    }
}

impl Drop for Globals {
    fn drop(&mut self) {
        self.counters.functions.update(|count| count - self.functions.borrow().len());
        self.counters.has_garbage.set(true);
    }
}
