//! The Lua state of one UI or of one add-on, and the ways into and out of it.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use maodian_core::{AddOn, Error, ErrorKind, Module, Result, Scope, Ui};
use mlua::{Function, Lua, LuaOptions, MultiValue, StdLib, Table, Value as LuaValue};

use crate::add_on::Confinement;
use crate::budget::Budget;
use crate::callback::Callbacks;
use crate::chunk::Sources;
use crate::data::Node;
use crate::debug::Tracing;
use crate::failure::{CallResult, Failures};
use crate::globals::{Globals, SharedCounters};
use crate::hook::{self, Pace};
use crate::host::Settings;
use crate::lent::Lent;
use crate::overrun::is_limit;
use crate::play::Session;
use crate::sandbox::Prelude;
use crate::widget::Widgets;
use crate::{library, raw};

/// How deeply scripts and the UI may call each other. Each round takes some of the thread's stack.
const MAX_DEPTH: usize = 32;

/// The layout that a script runs for.
#[derive(Clone)]
pub(crate) struct Context {
    pub globals: Rc<Globals>,
    /// Where it finds ids, and which layout its widgets and timers belong to.
    pub scope: Scope,
    /// A play script or a console also finds the ids of other layouts.
    pub is_outside: bool,
}

pub(crate) struct Vm {
    pub lua: Lua,
    pub ui: Lent<Ui>,
    pub budget: Rc<Budget>,
    pub pace: Pace,
    pub confinement: Option<Confinement>,
    pub settings: Rc<Settings>,
    pub sources: Sources,
    pub failures: Failures,
    pub widgets: Widgets,
    pub callbacks: Callbacks,
    pub counters: Rc<SharedCounters>,
    pub data: Rc<Node>,
    pub tracing: Tracing,
    pub session: RefCell<Option<Rc<Session>>>,
    /// Tells [`raw::raising`] that the result is an error.
    pub is_raising: Cell<bool>,
    prelude: OnceCell<Prelude>,
    /// The globals of what runs while no layout is open.
    spare_globals: OnceCell<Rc<Globals>>,
    contexts: RefCell<Vec<Context>>,
    panic: Cell<Option<Box<dyn Any + Send>>>,
}

impl Vm {
    pub(crate) fn new(settings: Rc<Settings>, add_on: Option<&AddOn>) -> mlua::Result<Rc<Self>> {
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8 | StdLib::COROUTINE | StdLib::OS;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        let vm = Rc::new(Self {
            widgets: Widgets::new(&lua)?,
            lua,
            ui: Lent::default(),
            budget: Rc::default(),
            pace: Pace::default(),
            confinement: add_on.map(Confinement::new),
            settings,
            sources: Sources::default(),
            failures: Failures::default(),
            callbacks: Callbacks::default(),
            counters: Rc::default(),
            data: add_on.map_or_else(Rc::default, Node::branch_of),
            tracing: Tracing::default(),
            session: RefCell::default(),
            is_raising: Cell::default(),
            prelude: OnceCell::new(),
            spare_globals: OnceCell::new(),
            contexts: RefCell::default(),
            panic: Cell::default(),
        });
        let on_line = vm.native(|vm, _| {
            vm.trace_line();
            if vm.budget.is_spent() { Err(vm.overrun().into()) } else { Ok(MultiValue::new()) }
        })?;
        if add_on.is_some() {
            // Guards don't see a long run of slow instructions, which only code that means harm would have.
            vm.pace.count_instructions();
        }
        hook::install(&vm, on_line)?;
        library::install(&vm.lua)?;
        let prelude = Prelude::run(&vm)?;
        vm.prelude.get_or_init(|| prelude);
        vm.seed_if_simulated()?;
        Ok(vm)
    }

    pub(crate) fn prelude(&self) -> &Prelude {
        self.prelude.get().expect("`new` runs the prelude")
    }

    /// The context of the script that is running.
    pub(crate) fn context(&self) -> CallResult<Context> {
        Ok(self.contexts.borrow().last().cloned().ok_or_else(|| Error::new("no script is running"))?)
    }

    /// Runs a function of the API as if a script of `context` had called it.
    pub(crate) fn with_context<R>(&self, context: Context, run: impl FnOnce() -> R) -> R {
        self.contexts.borrow_mut().push(context);
        let result = catch_unwind(AssertUnwindSafe(run));
        let _context = self.contexts.borrow_mut().pop();
        result.unwrap_or_else(|panic| resume_unwind(panic))
    }

    pub(crate) fn context_of(&self, module: &Module, scope: &Scope) -> CallResult<Context> {
        if module.scope().add_on() != self.add_on() {
            return Err(Error::new("an add-on's globals can't be used from outside it").into());
        }
        let globals = match module.globals.get().and_then(|any| any.downcast_ref::<Rc<Globals>>()) {
            Some(globals) => globals.clone(),
            None => {
                let globals = self.new_globals()?;
                module.globals.get_or_init(|| Box::new(globals.clone()));
                globals
            }
        };
        Ok(Context { globals, scope: scope.clone(), is_outside: false })
    }

    /// The context of a play script or a console: that of the game's first open layout.
    pub(crate) fn outside_context(&self, ui: &Ui) -> CallResult<Context> {
        if let Some(layout) = ui.layouts_of(None).next() {
            return Ok(Context { is_outside: true, ..self.context_of(layout.module(), layout.scope())? });
        }
        let globals = self.spare_globals.get().cloned().map_or_else(|| self.new_globals(), Ok)?;
        let globals = self.spare_globals.get_or_init(|| globals).clone();
        Ok(Context { globals, scope: ui.host_scope().clone(), is_outside: true })
    }

    fn new_globals(&self) -> CallResult<Rc<Globals>> {
        self.free_closed_layouts();
        Ok(Globals::new(&self.lua, self.prelude().new_globals.call(())?, self.counters.clone())?)
    }

    pub(crate) fn globals(&self, context: &Context) -> mlua::Result<Table> {
        context.globals.table(&self.lua)
    }

    /// Releases what closed layouts held. Lua collects it as scripts allocate, but a collection is forced if they are
    /// near their memory limit.
    fn free_closed_layouts(&self) {
        if self.counters.has_garbage.take() {
            self.lua.expire_registry_values();
            if self.lua.used_memory() > self.budget.memory_limit() / 4 {
                let _ = self.lua.gc_collect();
            }
        }
    }

    /// Runs `work` under the UI's limits. Every use of Lua that a script can prolong goes through here.
    pub(crate) fn enter<R>(
        &self,
        ui: &mut Ui,
        context: Context,
        work: impl FnOnce(&mut Ui) -> CallResult<R>,
    ) -> Result<R> {
        self.enter_as(ui, context, true, work)
    }

    pub(crate) fn enter_as<R>(
        &self,
        ui: &mut Ui,
        context: Context,
        is_timed: bool,
        work: impl FnOnce(&mut Ui) -> CallResult<R>,
    ) -> Result<R> {
        if self.settings.depth.get() >= MAX_DEPTH {
            let message = format!("scripts and the UI call each other deeper than the limit of {MAX_DEPTH}");
            return Err(Error::of(ErrorKind::Limit, message, None));
        }
        let allowance = self.confinement.as_ref().map_or_else(|| ui.limits().into(), |own| own.allowance(ui));
        let owns_budget = self.budget.start(allowance, is_timed);
        if owns_budget {
            self.lua.expire_registry_values();
            // To mlua, 0 is no limit.
            let _ = self.lua.set_memory_limit(allowance.bytes.clamp(1, isize::MAX.unsigned_abs()));
        }
        self.free_closed_layouts();
        self.refresh_tracing();
        let scope = context.scope.clone();
        self.contexts.borrow_mut().push(context);
        let result = ui.run_in_layout(&scope, |ui| {
            let run = AssertUnwindSafe(|| work(ui).map_err(|fault| self.explain(fault)));
            self.on_own_clock(|| catch_unwind(run))
        });
        let _context = self.contexts.borrow_mut().pop();
        let overrun = self.budget.is_spent().then(|| self.overrun());
        let time_left = self.confinement.as_ref().and_then(|_| self.budget.time_left());
        if owns_budget {
            self.budget.stop();
            self.failures.clear();
        }
        if self.contexts.borrow().is_empty() {
            self.trace_return();
        }
        if let Some(panic) = self.panic.take() {
            resume_unwind(panic);
        }
        let result = result.unwrap_or_else(|panic| resume_unwind(panic));
        let result = overrun.map_or(result, Err);
        match &self.confinement {
            Some(confinement) if owns_budget => confinement.end_call(ui, time_left, result),
            Some(_) => result.inspect_err(|error| {
                if is_limit(error) {
                    self.abort(error.clone());
                }
            }),
            None => result,
        }
    }

    /// Runs a script with this state's clock running. If another state's script has caused it, that one's clock waits.
    fn on_own_clock<R>(&self, script: impl FnOnce() -> R) -> R {
        let outer = self.settings.running.replace(Some(self.budget.clone()));
        self.settings.depth.update(|depth| depth + 1);
        let result = match outer.as_ref().filter(|outer| !Rc::ptr_eq(outer, &self.budget)) {
            Some(outer) => outer.uncounted(|| self.budget.counted(script)),
            None => self.budget.counted(script),
        };
        self.settings.depth.update(|depth| depth - 1);
        self.settings.running.replace(outer);
        result
    }

    /// Calls a script's function, which may use `ui`. Its error comes back with its place.
    pub(crate) fn call(&self, ui: &mut Ui, function: &Function, arguments: MultiValue) -> CallResult<MultiValue> {
        let prelude = self.prelude();
        let mut results: MultiValue =
            self.ui.lend(ui, || prelude.xpcall.call((function, &prelude.on_error, arguments)))?;
        if let Some(LuaValue::Boolean(true)) = results.pop_front() {
            return Ok(results);
        }
        Err(self.caught(&results.pop_front().unwrap_or_default(), function).into())
    }

    /// A function for scripts to call. Its error reaches them as a string.
    pub(crate) fn native(
        self: &Rc<Self>,
        run: impl Fn(&Rc<Self>, MultiValue) -> CallResult<MultiValue> + 'static,
    ) -> mlua::Result<Function> {
        self.native_dyn(Box::new(run))
    }

    fn native_dyn(self: &Rc<Self>, run: Box<NativeFn>) -> mlua::Result<Function> {
        let weak = Rc::downgrade(self);
        let inner = self.lua.create_function(move |lua, arguments: MultiValue| {
            let vm = weak.upgrade().ok_or(mlua::Error::CallbackDestructed)?;
            let result = (!vm.budget.poll()).then(|| catch_unwind(AssertUnwindSafe(|| run(&vm, arguments))));
            let error = match result {
                Some(Ok(Ok(results))) => return Ok(results),
                Some(Ok(Err(fault))) if !vm.budget.is_spent() => vm.placed(vm.explain(fault)),
                Some(Err(panic)) => {
                    vm.abort_with(panic);
                    vm.overrun()
                }
                _ => vm.overrun(),
            };
            let message = LuaValue::String(lua.create_string(vm.raised(error))?);
            vm.is_raising.set(true);
            Ok(MultiValue::from_vec(vec![message]))
        })?;
        raw::raising(self, inner)
    }

    /// Ends the script, and keeps the panic to resume afterwards: it must neither cross Lua's frames nor be caught
    /// there.
    pub(crate) fn abort_with(&self, panic: Box<dyn Any + Send>) {
        self.panic.set(Some(panic));
        self.budget.spend();
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        hook::remove(self);
    }
}

type NativeFn = dyn Fn(&Rc<Vm>, MultiValue) -> CallResult<MultiValue>;
