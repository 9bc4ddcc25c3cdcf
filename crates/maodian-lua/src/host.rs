//! The [`ScriptHost`] that the core calls.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use maodian_core::{AddOn, Code, Diagnostic, Error, Event, Module, Result, Scope, ScriptHost, Text, Ui, Value};
use maodian_markup::{Element, Source};
use mlua::{Function, MultiValue, RegistryKey, Table, Value as LuaValue};

use crate::api::shared;
use crate::budget::Budget;
use crate::chunk::{is_name, line_place, whole};
use crate::debug::Debugger;
use crate::failure::CallResult;
use crate::play::SnapshotFn;
use crate::vm::{Context, Vm};

/// A Lua function has at most 200 locals, and the handler needs some of its own.
const MAX_NAMES: usize = 120;

type PrintFn = dyn Fn(&str);

/// What all Lua states of a UI share. The game may set it before any script has run.
#[derive(Default)]
pub(crate) struct Settings {
    print: RefCell<Option<Rc<PrintFn>>>,
    pub debugger: RefCell<Option<Rc<dyn Debugger>>>,
    /// How many calls into scripts are in progress, and the budget of the innermost one.
    pub depth: Cell<usize>,
    pub running: RefCell<Option<Rc<Budget>>>,
    pub snapshots: RefCell<Option<Rc<SnapshotFn>>>,
    /// While the calendar is simulated: the seconds since 1970 at which the UI's own clock was at 0.
    pub simulated_start: Cell<Option<f64>>,
}

impl Settings {
    #[inline]
    pub(crate) fn debugger(&self) -> Option<Rc<dyn Debugger>> {
        self.debugger.borrow().clone()
    }

    pub(crate) fn replace_print(&self, sink: Option<Rc<PrintFn>>) -> Option<Rc<PrintFn>> {
        self.print.replace(sink)
    }

    pub(crate) fn print(&self, line: &str) {
        use std::io::Write;

        if let Some(debugger) = self.debugger() {
            debugger.printed(line);
        }
        let sink = self.print.borrow().clone();
        match sink {
            Some(sink) => sink(line),
            // `eprintln!` would panic on a closed pipe.
            None => {
                let _ = writeln!(std::io::stderr(), "{line}");
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct LuaHost {
    pub settings: Rc<Settings>,
    vm: OnceCell<Rc<Vm>>,
    /// The Lua state of each add-on that has run a script.
    add_on_vms: RefCell<Vec<Rc<Vm>>>,
}

/// Makes Lua the UI's script language, unless it is already. Lua starts when the first script needs it.
pub fn install(ui: &mut Ui) {
    LuaHost::of(ui);
}

/// Sends each line that scripts `print` to `sink`, without its line break. By default they go to standard error.
pub fn set_print(ui: &mut Ui, sink: impl Fn(&str) + 'static) {
    LuaHost::of(ui).settings.replace_print(Some(Rc::new(sink)));
}

/// Runs an expression or statements with the globals of the game's first open layout, and returns the first result.
pub fn eval(ui: &mut Ui, code: &str) -> Result<Value> {
    let vm = LuaHost::of(ui).vm()?;
    let context = vm.outside_context(ui).map_err(|fault| vm.explain(fault))?;
    vm.enter(ui, context.clone(), |ui| {
        let function = vm.compile_snippet(code, vm.globals(&context)?)?;
        let results = vm.call(ui, &function, MultiValue::new())?;
        vm.first_result(ui, results)
    })
}

impl LuaHost {
    pub(crate) fn of(ui: &mut Ui) -> Rc<Self> {
        let installed = ui.script_host().and_then(|host| (host as Rc<dyn Any>).downcast().ok());
        installed.unwrap_or_else(|| {
            let host = Rc::new(Self::default());
            ui.set_script_host(host.clone());
            host
        })
    }

    pub(crate) fn vm(&self) -> Result<Rc<Vm>> {
        if let Some(vm) = self.vm.get() {
            return Ok(vm.clone());
        }
        let vm = self.start_vm(None)?;
        Ok(self.vm.get_or_init(|| vm).clone())
    }

    fn started_vms(&self) -> Vec<Rc<Vm>> {
        self.vm.get().into_iter().chain(self.add_on_vms.borrow().iter()).cloned().collect()
    }

    fn vm_of(&self, module: &Module) -> Result<Rc<Vm>> {
        let Some(add_on) = module.scope().add_on() else { return self.vm() };
        if let Some(vm) = self.add_on_vms.borrow().iter().find(|vm| vm.add_on() == Some(add_on)) {
            return Ok(vm.clone());
        }
        if add_on.is_closed() {
            return Err(add_on.refusal("run a script after it has been closed", None));
        }
        let vm = self.start_vm(Some(add_on))?;
        self.add_on_vms.borrow_mut().push(vm.clone());
        Ok(vm)
    }

    fn start_vm(&self, add_on: Option<&AddOn>) -> Result<Rc<Vm>> {
        Vm::new(self.settings.clone(), add_on).map_err(|error| Error::new(format!("Lua can't start: {error}")))
    }

    fn enter<R>(
        &self,
        ui: &mut Ui,
        module: &Module,
        scope: &Scope,
        work: impl FnOnce(&Rc<Vm>, &mut Ui, &Context) -> CallResult<R>,
    ) -> Result<R> {
        let vm = self.vm_of(module)?;
        let context = vm.context_of(module, scope).map_err(|fault| vm.explain(fault))?;
        vm.enter(ui, context.clone(), |ui| work(&vm, ui, &context))
    }
}

impl ScriptHost for LuaHost {
    fn check(&self, code: &Code) -> Result<(), Diagnostic> {
        self.vm().map_err(|error| Diagnostic::error(error.to_string()))?.check("", &code.text, &code.place)
    }

    fn run(&self, ui: &mut Ui, code: &Code) -> Result {
        self.enter(ui, &code.module, code.module.scope(), |vm, ui, context| {
            let function = vm.compile("", &code.text, &code.place, vm.globals(context)?)?;
            vm.call(ui, &function, MultiValue::new()).map(drop)
        })
        .map_err(|error| error.at(&line_place(&code.place.source, code.place.line())))
    }

    fn handle(&self, ui: &mut Ui, code: &Code, scope: &Scope, event: &mut Event) -> Result {
        self.enter(ui, &code.module, scope, |vm, ui, context| {
            let mut names = ui.names(scope);
            let has_too_many_names = names.len() > MAX_NAMES;
            names.retain(|name| is_name(name) && !["self", "event", "_ENV"].contains(&name.as_str()));
            names.retain(|name| !has_too_many_names || code.text.contains(name.as_str()));
            let function = vm.handler(code, &names, context)?;
            // Only a debugger can see a local that the code never names, so the others needn't be made.
            let is_read = |name: &str| code.text.contains(name) || self.settings.debugger().is_some();
            let value_of = |name: &Text| if is_read(name) { vm.named(ui, scope, name) } else { Ok(LuaValue::Nil) };
            let values = names.iter().map(value_of).collect::<CallResult<_>>()?;
            if is_read("event") {
                vm.run_handler(ui, &function, event, values)
            } else {
                vm.run_handler_without_event(ui, &function, event.current, values)
            }
        })
    }

    fn layout(&self, ui: &mut Ui, code: &Code) -> Result<Element> {
        self.enter(ui, &code.module, code.module.scope(), |vm, ui, context| vm.run_layout(ui, code, context))
    }

    fn call(&self, ui: &mut Ui, module: &Rc<Module>, name: &str, arguments: &[Value]) -> Option<Result<Value>> {
        module.globals.get()?;
        let result = self.enter(ui, module, module.scope(), |vm, ui, context| {
            let LuaValue::Function(function) = vm.globals(context)?.raw_get(name)? else { return Ok(None) };
            if vm.prelude().library.raw_get::<LuaValue>(name)? == LuaValue::Function(function.clone()) {
                return Ok(None);
            }
            vm.call_with_values(ui, &function, arguments).map(Some)
        });
        result.transpose()
    }

    fn exports(&self, ui: &mut Ui, code: &Code) -> Result<Value> {
        self.enter(ui, &code.module, code.module.scope(), |vm, ui, context| shared::exports(vm, ui, context, code))
    }

    fn add_on_closed(&self, add_on: &AddOn) {
        self.add_on_vms.borrow_mut().retain(|vm| vm.add_on() != Some(add_on));
    }

    fn collect_garbage(&self) {
        for vm in self.started_vms() {
            // Scripts can't set finalisers, so nothing can fail.
            _ = vm.lua.gc_collect();
        }
    }

    fn memory(&self) -> Vec<(Option<AddOn>, usize)> {
        self.started_vms().iter().map(|vm| (vm.add_on().cloned(), vm.lua.used_memory())).collect()
    }
}

/// A handler's compiled forms, by the names that each takes as arguments.
type Variants = RefCell<Vec<(Vec<Text>, RegistryKey)>>;

impl Vm {
    /// Compiles a handler. `names` become locals, so that closures keep their values after a list has reused the row.
    fn handler(&self, code: &Code, names: &[Text], context: &Context) -> CallResult<Function> {
        let variants = code.compiled.get_or_init(|| Box::new(Variants::default())).downcast_ref::<Variants>();
        let variants = variants.ok_or_else(|| Error::new("the handler was compiled for another language"))?;
        if let Some((_, key)) = variants.borrow().iter().find(|(known, _)| known == names) {
            return Ok(self.lua.registry_value(key)?);
        }
        let locals: String = names.iter().map(|name| format!(", {name}")).collect();
        self.check("", &code.text, &code.place)?;
        // Add no line to the code: an extra one would hit breakpoints set on the file's next line.
        let head = format!("return function(self, event{locals}, ...) ");
        let text = code.text.trim_end();
        let compile = |length: usize| {
            self.compile(&head, &format!("{} end", &text[..length]), &code.place, self.globals(context)?)
        };
        // A comment at the end of the code would swallow the `end`. On failure, retry with the code cut at each `--`.
        let mut compiled = compile(text.len());
        for (at, _) in text.rmatch_indices("--") {
            if compiled.is_ok() {
                break;
            }
            compiled = compile(text[..at].trim_end_matches('-').len());
        }
        let maker = compiled?;
        let function: Function = self.tracing.muted(|| maker.call(()))?;
        variants.borrow_mut().push((names.to_vec(), self.lua.create_registry_value(&function)?));
        Ok(function)
    }

    /// Compiles what is typed at a console: an expression if it is one, else statements.
    pub(crate) fn compile_snippet(&self, code: &str, globals: Table) -> CallResult<Function> {
        let place = whole(&Source::new("console", code.to_owned()));
        let head = if self.check("return ", code, &place).is_ok() { "return " } else { "" };
        self.compile(head, code, &place, globals)
    }
}
