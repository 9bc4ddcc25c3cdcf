//! `ui.shared`: modules that run once for the whole UI. The scripts of widget types are such modules too.

use std::rc::Rc;

use maodian_core::{Code, Error, ErrorKind, Map, Ui, Value};
use maodian_markup::Source;
use mlua::{Function, IntoLuaMulti, Table, Value as LuaValue};

use super::{UI, expose};
use crate::add_on::Group;
use crate::call::{Call, ReplyResult};
use crate::chunk::whole;
use crate::failure::{CallError, CallResult, invalid};
use crate::globals::ModuleResult;
use crate::sandbox::module_path;
use crate::vm::{Context, Vm};

/// What a shared module's code starts with these belongs to the module, whichever layout has called that code.
const OWNED_BY_THE_MODULE: [&str; 5] = ["after", "every", "on", "watch", "define_tag"];

pub(super) fn shared(call: &mut Call) -> ReplyResult {
    let name = call.text(1)?;
    let path = module_path(call)?;
    let module = call.ui.shared_module(&call.scope()?, &path)?;
    let vm = call.vm;
    let context = vm.context_of(&module, module.scope())?;
    if let Some(result) = known_result(vm, &context, &name)? {
        return call.reply_lua(result);
    }
    let source = call.ui.read_source(module.path()).map_err(CallError::from);
    let result = source.and_then(|source| run(vm, call.ui, &context, &source, [&name, module.path()]));
    let result = result.inspect_err(|_| call.ui.discard_shared_module(&module))?;
    call.reply_lua(result)
}

/// Runs the script of a widget type, unless `ui.shared` has, and gives a map of the functions in the table that it returns.
pub(crate) fn exports(vm: &Rc<Vm>, ui: &mut Ui, context: &Context, code: &Code) -> CallResult<Value> {
    let path = code.module.path();
    let result = match known_result(vm, context, path)? {
        Some(result) => result,
        None => run(vm, ui, context, &code.place.source, [path; 2])?,
    };
    let Some(table) = result.as_table() else {
        let message = format!("`{path}` must return a table of its widget type's functions");
        return Err(Error::of(ErrorKind::Value, message, Some("end it with `return` and that table".into())).into());
    };
    let mut functions = Map::new();
    for entry in table.pairs::<LuaValue, LuaValue>() {
        if let (LuaValue::String(name), LuaValue::Function(function)) = entry? {
            functions.insert(name.to_string_lossy().into(), vm.responder_with_results(&function)?.into());
        }
    }
    Ok(functions.into())
}

/// What the module returned, if it has run.
fn known_result(vm: &Vm, context: &Context, name: &str) -> CallResult<Option<LuaValue>> {
    match &*context.globals.module_result.borrow() {
        ModuleResult::Returned(key) => Ok(Some(vm.lua.registry_value(key)?)),
        ModuleResult::Running => Err(invalid(format!("`{name}` is shared again while it is loading"))),
        ModuleResult::NotRun => Ok(None),
    }
}

/// The module gets the name that it was asked for by, and its path.
fn run(
    vm: &Rc<Vm>,
    ui: &mut Ui,
    context: &Context,
    source: &Rc<Source>,
    [name, path]: [&str; 2],
) -> CallResult<LuaValue> {
    let globals = vm.globals(context)?;
    adapt_globals(vm, &globals, context)?;
    context.globals.module_result.replace(ModuleResult::Running);
    let result = vm.enter(ui, context.clone(), |ui| {
        let body = vm.compile("", source.text(), &whole(source), globals)?;
        Ok(vm.call(ui, &body, (name, path).into_lua_multi(&vm.lua)?)?.pop_front())
    });
    context.globals.module_result.replace(ModuleResult::NotRun);
    let result = result?.filter(|result| !result.is_nil()).unwrap_or(LuaValue::Boolean(true));
    context.globals.module_result.replace(ModuleResult::Returned(vm.lua.create_registry_value(&result)?));
    Ok(result)
}

fn adapt_globals(vm: &Rc<Vm>, globals: &Table, context: &Context) -> CallResult {
    let ui: Table = globals.raw_get("ui")?;
    globals.raw_set("require", ui.raw_get::<Function>("shared")?)?;
    for name in OWNED_BY_THE_MODULE {
        let Some(start) = UI.entry(name).and_then(|entry| entry.run) else { continue };
        let owner = Rc::downgrade(&context.globals);
        let scope = context.scope.clone();
        let as_module = expose(vm, name, move |call| {
            let vm = call.vm;
            vm.check_allowed(Group::Library(UI.name), name)?;
            let ended = || Error::of(ErrorKind::Removed, "the shared module has been reloaded, or has failed", None);
            let globals = owner.upgrade().filter(|_| !scope.is_closed()).ok_or_else(ended)?;
            vm.with_context(Context { globals, scope: scope.clone(), is_outside: false }, || start(call))
        })?;
        ui.raw_set(name, as_module)?;
    }
    Ok(())
}
