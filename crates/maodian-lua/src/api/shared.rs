//! `ui.shared`: modules that run once for the whole UI.

use std::rc::Rc;

use maodian_core::{Error, ErrorKind, Module};
use mlua::{Function, IntoLuaMulti, Table, Value as LuaValue};

use super::{UI, expose};
use crate::add_on::Group;
use crate::call::{Call, ReplyResult};
use crate::chunk::whole;
use crate::failure::{CallResult, invalid};
use crate::globals::ModuleResult;
use crate::sandbox::module_path;
use crate::vm::{Context, Vm};

/// What a shared module's code starts with these belongs to the module, whichever layout has called that code.
const OWNED_BY_THE_MODULE: [&str; 5] = ["after", "every", "on", "watch", "define_tag"];

pub(super) fn shared(call: &mut Call) -> ReplyResult {
    let name = call.text(1)?;
    let path = module_path(call)?;
    let module = call.ui.shared_module(&call.scope()?, &path)?;
    let context = call.vm.context_of(&module, module.scope())?;
    match &*context.globals.module_result.borrow() {
        ModuleResult::Returned(key) => return call.reply_lua(call.vm.lua.registry_value::<LuaValue>(key)?),
        ModuleResult::Running => return Err(invalid(format!("`{name}` is shared again while it is loading"))),
        ModuleResult::NotRun => {}
    }
    context.globals.module_result.replace(ModuleResult::Running);
    let result = run(call, &module, &context, &name).inspect_err(|_| call.ui.discard_shared_module(&module))?;
    call.reply_lua(result)
}

fn run(call: &mut Call, module: &Module, context: &Context, name: &str) -> CallResult<LuaValue> {
    let vm = call.vm;
    let source = call.ui.read_source(module.path())?;
    let globals = vm.globals(context)?;
    adapt_globals(vm, &globals, context)?;
    let result = vm.enter(call.ui, context.clone(), |ui| {
        let body = vm.compile("", source.text(), &whole(&source), globals)?;
        Ok(vm.call(ui, &body, (name, module.path()).into_lua_multi(&vm.lua)?)?.pop_front())
    })?;
    let result = result.filter(|result| !result.is_nil()).unwrap_or(LuaValue::Boolean(true));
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
