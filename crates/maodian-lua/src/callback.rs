//! Functions that cross between Lua and the UI, and the events that handlers get.

use std::any::Any;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

use maodian_core::{
    AddOn, Error, ErrorKind, Event, Function, Handler, Modifiers, Opaque, Pointer, Result, Scope, TableKey, Ui, Value,
    WidgetId,
};
use mlua::{MultiValue, Table, Value as LuaValue};
use rustc_hash::FxHashMap;

use crate::call::Call;
use crate::convert::Bytes;
use crate::failure::CallResult;
use crate::globals::{FunctionId, Globals};
use crate::vm::{Context, Vm};

/// The key under which `event:stop()` marks an event's table.
const STOPPED: &str = "stopped";

/// About what the UI needs to hold one callback, which Lua's own limit can't see.
const CALLBACK_BYTES: usize = 256;

/// A script's function while the UI holds it. Dropping it lets Lua collect the function.
struct Callback {
    vm: Weak<Vm>,
    globals: Weak<Globals>,
    function: FunctionId,
    scope: Scope,
    is_outside: bool,
    /// The [`Value`] that was exported for this function. The weak reference stops its address from being reused.
    exported: RefCell<Option<Weak<dyn Any>>>,
}

/// Lua functions that were exported as values, by the value's address, so that importing one gives the original
/// function.
#[derive(Default)]
pub(crate) struct Callbacks(RefCell<FxHashMap<*const (), Weak<Callback>>>);

impl Callbacks {
    pub(crate) fn has_exported(&self, value: &Opaque) -> bool {
        self.0.borrow().contains_key(&Rc::as_ptr(&value.0).cast())
    }
}

impl Drop for Callback {
    fn drop(&mut self) {
        if let Some(globals) = self.globals.upgrade() {
            globals.remove_function(self.function);
        }
        if let Some((vm, value)) = self.vm.upgrade().zip(self.exported.take()) {
            vm.callbacks.0.borrow_mut().remove(&value.as_ptr().cast());
        }
    }
}

impl Callback {
    /// The context that the callback was created in. `None` once its globals have been dropped.
    fn context(&self) -> Option<Context> {
        Some(Context { globals: self.globals.upgrade()?, scope: self.scope.clone(), is_outside: self.is_outside })
    }

    /// As [`context`](Self::context), but also `None` while a closed layout's globals live on. Another layout may have
    /// imported the same file, or the game may still hold the layout.
    fn open_context(&self) -> Option<Context> {
        self.context().filter(|context| context.is_outside || !context.scope.is_closed())
    }

    fn run<R>(
        &self,
        ui: &mut Ui,
        context: Context,
        work: impl FnOnce(&Rc<Vm>, &mut Ui, &mlua::Function) -> CallResult<R>,
    ) -> Result<R> {
        let vm = self.vm.upgrade().ok_or_else(|| Error::new("the function's UI is gone"))?;
        let globals = context.globals.clone();
        vm.enter(ui, context, |ui| work(&vm, ui, &globals.function(&vm.lua, self.function)?))
    }

    fn into_listener(self: Rc<Self>, when_stopped: impl Fn(&mut Ui) + 'static) -> Function {
        Function::new(move |ui, arguments| {
            let Some(context) = self.open_context() else { return Ok(Value::Nil) };
            self.run(ui, context, |vm, ui, function| {
                if vm.has_stopped(function)? {
                    when_stopped(ui);
                } else {
                    vm.call_repeatable(ui, function, vm.to_arguments(arguments)?)?;
                }
                Ok(Value::Nil)
            })
        })
    }

    fn into_responder(self: Rc<Self>) -> Function {
        Function::new(move |ui, arguments| {
            let closed = || Error::of(ErrorKind::Removed, "the function's layout has been closed", None);
            let context = self.context().ok_or_else(closed)?;
            self.run(ui, context, |vm, ui, function| vm.call_with_values(ui, function, arguments))
        })
    }
}

impl Vm {
    fn callback(self: &Rc<Self>, function: &mlua::Function) -> CallResult<Rc<Callback>> {
        let bytes = self.add_on().map_or(CALLBACK_BYTES, |_| AddOn::ENTRY_BYTES);
        if self.counters.functions.get() >= self.budget.memory_limit() / bytes {
            return Err(self.budget.out_of_memory().into());
        }
        let Context { globals, scope, is_outside } = self.context()?;
        Ok(Rc::new(Callback {
            vm: Rc::downgrade(self),
            function: globals.add_function(&self.lua, function)?,
            globals: Rc::downgrade(&globals),
            scope,
            is_outside,
            exported: RefCell::default(),
        }))
    }

    /// Wraps a script's function for a timer or a message. Its result is ignored.
    pub(crate) fn listener(self: &Rc<Self>, function: &mlua::Function) -> CallResult<Function> {
        self.listener_until_stopped(function, |_| {})
    }

    /// As [`listener`](Self::listener). Once it has been stopped at a limit, `when_stopped` is called in its place.
    pub(crate) fn listener_until_stopped(
        self: &Rc<Self>,
        function: &mlua::Function,
        when_stopped: impl Fn(&mut Ui) + 'static,
    ) -> CallResult<Function> {
        Ok(self.callback(function)?.into_listener(when_stopped))
    }

    /// Wraps a script's function whose result the UI uses.
    pub(crate) fn responder(self: &Rc<Self>, function: &mlua::Function) -> CallResult<Function> {
        Ok(self.callback(function)?.into_responder())
    }

    /// As [`responder`](Self::responder), but several results come as a list.
    pub(crate) fn responder_with_results(self: &Rc<Self>, function: &mlua::Function) -> CallResult<Function> {
        let callback = self.callback(function)?;
        Ok(Function::new(move |ui, arguments| {
            let Some(context) = callback.context() else { return Ok(Value::Nil) };
            callback.run(ui, context, |vm, ui, function| {
                let results = vm.call_repeatable(ui, function, vm.to_arguments(arguments)?)?;
                if results.len() < 2 {
                    return vm.first_result(ui, results);
                }
                let values = results.iter().map(|result| vm.to_value(ui, result, Bytes::Keep));
                Ok(values.collect::<CallResult<Vec<_>>>()?.into())
            })
        }))
    }

    /// A script's function as a value.
    pub(crate) fn export(self: &Rc<Self>, function: &mlua::Function) -> CallResult<Value> {
        let callback = self.callback(function)?;
        let value: Rc<dyn Any> = Rc::new(callback.clone().into_responder());
        callback.exported.replace(Some(Rc::downgrade(&value)));
        self.callbacks.0.borrow_mut().insert(Rc::as_ptr(&value).cast(), Rc::downgrade(&callback));
        Ok(Value::Opaque(Opaque(value)))
    }

    /// A function of the game's or of another layout's, for a script.
    pub(crate) fn import(self: &Rc<Self>, value: &Opaque, function: Function) -> CallResult<mlua::Function> {
        let callback = self.callbacks.0.borrow().get(&Rc::as_ptr(&value.0).cast()).and_then(Weak::upgrade);
        let globals = self.context()?.globals;
        if let Some(own) = callback.filter(|callback| callback.globals.as_ptr() == Rc::as_ptr(&globals)) {
            return Ok(globals.function(&self.lua, own.function)?);
        }
        Ok(self
            .native(move |vm, arguments| Call::run(vm, "a function", arguments, |call| call.forward(&function, 1)))?)
    }

    pub(crate) fn call_with_values(
        self: &Rc<Self>,
        ui: &mut Ui,
        function: &mlua::Function,
        arguments: &[Value],
    ) -> CallResult<Value> {
        let results = self.call_repeatable(ui, function, self.to_arguments(arguments)?)?;
        self.first_result(ui, results)
    }

    fn to_arguments(self: &Rc<Self>, values: &[Value]) -> CallResult<MultiValue> {
        values.iter().map(|value| self.to_lua(value)).collect()
    }

    /// Wraps `function(self, event)` as an event handler. A function written as an attribute in a Lua layout finds ids
    /// from its widget's scope. Any other finds them from the scope that it was created in.
    pub(crate) fn event_handler(
        self: &Rc<Self>,
        function: &mlua::Function,
        is_attribute: bool,
    ) -> CallResult<impl Fn(&mut Ui, &mut Event) -> Result + use<>> {
        let callback = self.callback(function)?;
        // An instance of a component keeps working after the layout that defines it has closed.
        let kept = callback.context().filter(|_| is_attribute);
        Ok(move |ui: &mut Ui, event: &mut Event| {
            let Some(mut context) = kept.clone().or_else(|| callback.open_context()) else { return Ok(()) };
            if let Some(scope) = ui.scope_of(event.current).filter(|_| is_attribute) {
                context.scope = scope;
            }
            callback.run(ui, context, |vm, ui, function| vm.run_handler(ui, function, event, MultiValue::new()))
        })
    }

    pub(crate) fn handler_value(self: &Rc<Self>, function: &mlua::Function, is_attribute: bool) -> CallResult<Value> {
        Ok(Handler::new(self.event_handler(function, is_attribute)?).into())
    }

    pub(crate) fn run_handler(
        self: &Rc<Self>,
        ui: &mut Ui,
        function: &mlua::Function,
        event: &mut Event,
        mut arguments: MultiValue,
    ) -> CallResult {
        if self.has_stopped(function)? {
            return Ok(());
        }
        let table = self.event_table(ui, event)?;
        arguments.push_front(LuaValue::Table(table.clone()));
        arguments.push_front(self.to_lua(&event.current.into())?);
        let result = self.call_repeatable(ui, function, arguments);
        if table.raw_get(STOPPED)? {
            event.stop();
        }
        result.map(drop)
    }

    /// As [`run_handler`](Self::run_handler), for a function that never reads its `event`.
    pub(crate) fn run_handler_without_event(
        self: &Rc<Self>,
        ui: &mut Ui,
        function: &mlua::Function,
        widget: WidgetId,
        mut arguments: MultiValue,
    ) -> CallResult {
        if self.has_stopped(function)? {
            return Ok(());
        }
        arguments.push_front(LuaValue::Nil);
        arguments.push_front(self.to_lua(&widget.into())?);
        self.call_repeatable(ui, function, arguments).map(drop)
    }

    fn event_table(self: &Rc<Self>, ui: &Ui, event: &Event) -> CallResult<Table> {
        let table = self.lua.create_table_with_capacity(0, 16)?;
        table.set_metatable(Some(self.prelude().event_metatable.clone()))?;
        table.raw_set("name", event.name.as_str())?;
        table.raw_set("target", self.to_lua(&event.target.into())?)?;
        table.raw_set("button", event.button.name())?;
        if let Pointer::Finger(finger) = event.pointer {
            table.raw_set("finger", finger.cast_signed())?;
        }
        for (name, number) in [("x", event.position.x), ("y", event.position.y)] {
            table.raw_set(name, self.to_lua(&Value::from_f32(number))?)?;
        }
        for (name, modifier) in MODIFIERS {
            table.raw_set(name, event.modifiers.contains(modifier))?;
        }
        if let Some(scope) = ui.scope_of(event.target) {
            for name in ["item", "index", "source_index"] {
                table.raw_set(name, self.named(ui, &scope, name)?)?;
            }
        }
        for (name, value) in event.fields() {
            match TableKey::from_name(name) {
                TableKey::Int(number) => table.raw_set(number, self.to_lua(value)?)?,
                TableKey::Text(name) => table.raw_set(name.replace('-', "_"), self.to_lua(value)?)?,
            }
        }
        Ok(table)
    }
}

pub(crate) const MODIFIERS: [(&str, Modifiers); 4] =
    [("shift", Modifiers::SHIFT), ("ctrl", Modifiers::CTRL), ("alt", Modifiers::ALT), ("meta", Modifiers::META)];
