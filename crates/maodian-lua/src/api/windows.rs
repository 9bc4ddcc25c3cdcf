//! Opening and closing layouts.

use maodian_core::{OpenOptions, Value};
use maodian_data::same;
use mlua::Value as LuaValue;

use crate::call::{Call, ReplyResult, reply};
use crate::failure::{CallResult, invalid};
use crate::widget;

pub(super) fn open(call: &mut Call) -> ReplyResult {
    let path = call.text(1)?;
    let (args, options) = args_and_options(call)?;
    reply(call.ui.open_from(&call.scope()?, &path, args, &options)?)
}

/// The second and third arguments of a call that opens a layout.
pub(super) fn args_and_options(call: &Call) -> CallResult<(Value, OpenOptions)> {
    let args = call.value(2)?;
    // Options that are given in the place of the arguments would leave an add-on unconfined.
    if !call.has(3) && args.field("sandbox").is_table() {
        return Err(invalid("`sandbox` belongs in the third argument: write `ui.open(path, nil, { sandbox = … })`"));
    }
    Ok((args, OpenOptions::from_value(&call.value(3)?)?))
}

/// Each layout keeps its copy of the arguments, so that reading them again gives the same table.
pub(super) fn args(call: &mut Call) -> ReplyResult {
    let context = call.vm.context()?;
    let args = call.ui.args(&context.scope);
    if let Some((_, copy)) = context.globals.args.borrow().as_ref().filter(|(known, _)| same(known, &args)) {
        return call.reply_lua(call.vm.lua.registry_value::<LuaValue>(copy)?);
    }
    let copy = call.vm.to_lua(&args)?;
    context.globals.args.replace(Some((args, call.vm.lua.create_registry_value(&copy)?)));
    call.reply_lua(copy)
}

pub(super) fn close(call: &mut Call) -> ReplyResult {
    let layout = match call.raw(1) {
        LuaValue::Nil => call.ui.layout_of(&call.scope()?),
        LuaValue::String(_) => {
            let path = maodian_vfs::resolve("", &call.text(1)?).map_err(invalid)?;
            let own = call.ui.layouts_of(call.vm.add_on()).filter(|layout| layout.path().eq_ignore_ascii_case(&path));
            let add_on = || call.ui.add_on_at(&path).filter(|_| call.vm.add_on().is_none());
            own.last().or_else(|| call.ui.layouts_of(Some(add_on()?)).next())
        }
        other => call.ui.layout_of_widget(widget::id_of(other).ok_or_else(|| call.expected(1, "a widget"))?),
    };
    let Some(layout) = layout.cloned() else { return reply(false) };
    call.ui.close(&layout);
    reply(true)
}
