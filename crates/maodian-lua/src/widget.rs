//! Widgets as scripts hold them, and their properties.

use std::cell::RefCell;
use std::ffi::c_void;
use std::rc::Rc;

use maodian_core::{Error, ErrorKind, Ui, WidgetId, did_you_mean, props};
use maodian_markup::AttributeValue;
use mlua::{Lua, Table, UserDataFields, Value as LuaValue};
use rustc_hash::FxHashMap;

use crate::add_on::Group;
use crate::api::{self, WIDGET};
use crate::call::{Call, ReplyResult, reply};
use crate::convert::{Bytes, describe, marker_of};
use crate::failure::{CallError, CallResult, invalid};
use crate::raw;
use crate::vm::Vm;

/// Properties that others depend on, and so are written first. `size` would undo a `height`.
const WRITTEN_FIRST: [&str; 5] = ["id", "size", "items", "text", "markup"];

pub(crate) fn id_of(value: &LuaValue) -> Option<WidgetId> {
    value.as_userdata()?.borrow::<WidgetId>().ok().map(|widget| *widget)
}

/// One userdata for each widget that a script has seen, so that widgets can be a table's keys.
pub(crate) struct Widgets {
    /// The userdata for each slot of the widget tree. It is replaced when another widget takes the slot.
    handles: Table,
    ids: RefCell<FxHashMap<*const c_void, WidgetId>>,
    /// The userdata that was last handed out. A script that makes a widget tends to pass it straight back.
    latest: RefCell<Option<(WidgetId, LuaValue)>>,
    /// The common methods that scripts have looked up so far, by name.
    methods: Table,
}

impl Widgets {
    pub(crate) fn new(lua: &Lua) -> mlua::Result<Self> {
        let (handles, methods) = (lua.create_table()?, lua.create_table()?);
        Ok(Self { handles, ids: RefCell::default(), latest: RefCell::default(), methods })
    }

    #[inline]
    pub(crate) fn at_address(&self, address: *const c_void) -> Option<WidgetId> {
        self.ids.borrow().get(&address).copied()
    }

    pub(crate) fn handle(&self, lua: &Lua, widget: WidgetId) -> mlua::Result<LuaValue> {
        if let Some((_, handle)) = self.latest.borrow().as_ref().filter(|(latest, _)| *latest == widget) {
            return Ok(handle.clone());
        }
        let handle = self.find_or_make(lua, widget)?;
        self.latest.replace(Some((widget, handle.clone())));
        Ok(handle)
    }

    fn find_or_make(&self, lua: &Lua, widget: WidgetId) -> mlua::Result<LuaValue> {
        let (slot, generation) = widget.parts();
        let kept: LuaValue = self.handles.raw_get(slot)?;
        let holder = self.at_address(kept.to_pointer());
        if holder == Some(widget) {
            return Ok(kept);
        }
        let handle = LuaValue::UserData(lua.create_any_userdata(widget)?);
        if holder.is_none_or(|holder| holder.parts().1 < generation) {
            self.handles.raw_set(slot, &handle)?;
            let mut ids = self.ids.borrow_mut();
            ids.remove(&kept.to_pointer());
            ids.insert(handle.to_pointer(), widget);
        }
        Ok(handle)
    }
}

pub(crate) fn register(vm: &Rc<Vm>) -> mlua::Result<()> {
    let index = api::expose(vm, "Widget", read)?;
    let index = raw::member_reader(vm, &vm.widgets.methods, index)?;
    let new_index = api::expose(vm, "Widget", |call| {
        call.take_this()?;
        let name = call.text(1)?;
        let value = call.raw(2).clone();
        reply(write(call, call.this, &name, &value)?)
    })?;
    let new_index = raw::property_writer(vm, new_index)?;
    let equal = vm.lua.create_function(|_, (a, b): (LuaValue, LuaValue)| Ok(id_of(&a) == id_of(&b)))?;
    let to_string = api::expose(vm, "Widget", |call| reply(id_of(call.raw(1)).map(|widget| label(call.ui, widget))))?;
    vm.lua.register_userdata_type::<WidgetId>(|widget| {
        widget.add_meta_field("__name", "Widget");
        widget.add_meta_field("__index", index);
        widget.add_meta_field("__newindex", new_index);
        widget.add_meta_field("__eq", equal);
        widget.add_meta_field("__tostring", to_string);
    })
}

/// A widget's description for `tostring` and the debugger, such as `Button#ok`.
pub(crate) fn label(ui: &Ui, widget: WidgetId) -> String {
    match (ui.type_name(widget), ui.get(widget, props::ID)) {
        (None, _) => "a removed widget".to_owned(),
        (Some(name), id) if id.is_empty() => name.to_owned(),
        (Some(name), id) => format!("{name}#{id}"),
    }
}

/// A widget's `__index`. Parameters and a type's own members take precedence, so that a new common member breaks no
/// layout.
fn read(call: &mut Call) -> ReplyResult {
    let name = call.text(2)?;
    if name == "alive" {
        return reply(id_of(call.raw(1)).is_some_and(|widget| call.ui.is_alive(widget)));
    }
    call.take_this()?;
    if call.ui.has_property(call.this, &name) {
        return reply(call.ui.value(call.this, name.as_str())?.to_plain());
    }
    let prelude = call.vm.prelude();
    if has_type_method(call.ui, call.this, &name) {
        return call.reply_lua(prelude.type_methods.get::<LuaValue>(name.as_str())?);
    }
    match WIDGET.entry(&name) {
        Some(entry) if let Some(read) = entry.reader() => {
            call.vm.check_allowed(Group::Library(WIDGET.name), entry.name)?;
            read(call)
        }
        Some(entry) => {
            let method: LuaValue = prelude.widget_methods.raw_get(entry.name)?;
            call.vm.widgets.methods.raw_set(entry.name, &method)?;
            call.reply_lua(method)
        }
        None => Err(unknown_member(call, &name)),
    }
}

/// Whether a widget has a property, a parameter or a method of its type that hides a common member of this name.
pub(crate) fn has_own_member(ui: &Ui, widget: WidgetId, name: &str) -> bool {
    ui.has_property(widget, name) || has_type_method(ui, widget, name)
}

fn has_type_method(ui: &Ui, widget: WidgetId, name: &str) -> bool {
    ui.widget_type_of(widget).is_some_and(|ty| ty.methods().iter().any(|method| *method.name == *name))
}

fn unknown_member(call: &Call, name: &str) -> CallError {
    let ty = call.ui.widget_type_of(call.this);
    let properties = ty.into_iter().flat_map(|ty| ty.all_properties()).map(|info| &*info.name);
    let methods = ty.into_iter().flat_map(|ty| ty.methods()).map(|method| &*method.name);
    let members = WIDGET.entries.iter().map(|entry| entry.name);
    let known: Vec<String> = properties.chain(methods).chain(members).map(|name| name.replace('-', "_")).collect();
    let message = format!("`{}` has no property or method `{name}`", call.ui.type_name(call.this).unwrap_or_default());
    Error::of(ErrorKind::Unknown, message, did_you_mean(name, known.iter().map(String::as_str))).into()
}

pub(crate) fn is_handler_name(name: &str) -> bool {
    name.starts_with("on_") || name.starts_with("on-")
}

fn check_writable(ui: &Ui, widget: WidgetId, name: &str) -> CallResult {
    if WIDGET.entry(name).is_some() && !ui.has_property(widget, name) {
        return Err(invalid(format!("`{name}` is read-only")));
    }
    Ok(())
}

/// Sorts properties into the order in which they are written.
fn writing_order(name: &str) -> (usize, &str) {
    (WRITTEN_FIRST.iter().position(|first| *first == name).unwrap_or(usize::MAX), name)
}

fn write(call: &mut Call, widget: WidgetId, name: &str, value: &LuaValue) -> CallResult {
    check_writable(call.ui, widget, name)?;
    let value = match (value, marker_of(value)) {
        (_, Some(AttributeValue::Bind(expression))) => return Ok(call.ui.bind(widget, name, &expression)?),
        (_, Some(AttributeValue::Message(message))) => return Ok(call.ui.bind_message(widget, name, &message)?),
        (LuaValue::Function(function), _) if is_handler_name(name) => call.vm.handler_value(function, false)?,
        _ => call.vm.to_value(call.ui, value, Bytes::Replace)?,
    };
    Ok(call.ui.set(widget, name, value)?)
}

/// A table's entries: those with names, and the list among them, each in a fixed order.
#[derive(Default)]
pub(crate) struct Entries {
    pub named: Vec<(String, LuaValue)>,
    pub listed: Vec<LuaValue>,
}

impl Entries {
    /// The list may have holes, and `false` is left out, so that `ok and Label {}` works.
    pub(crate) fn of(table: &Table) -> CallResult<Self> {
        let mut named = Vec::new();
        let mut numbered = Vec::new();
        for entry in table.pairs::<LuaValue, LuaValue>() {
            match entry? {
                (LuaValue::String(name), value) => named.push((name.to_string_lossy(), value)),
                (LuaValue::Integer(_), LuaValue::Boolean(false)) => {}
                (LuaValue::Integer(number), value) => numbered.push((number, value)),
                (key, _) => return Err(invalid(format!("a property's name must be a string, not {}", describe(&key)))),
            }
        }
        named.sort_unstable_by(|(a, _), (b, _)| writing_order(a).cmp(&writing_order(b)));
        numbered.sort_unstable_by_key(|(number, _)| *number);
        Ok(Self { named, listed: numbered.into_iter().map(|(_, value)| value).collect() })
    }
}

/// Writes a table's properties, and adds the widgets that it lists.
pub(crate) fn fill(call: &mut Call, widget: WidgetId, table: &Table) -> CallResult {
    if let Some(mut entries) = raw::read_simple_entries(call.vm, table)? {
        entries.sort_unstable_by(|(a, _), (b, _)| writing_order(a).cmp(&writing_order(b)));
        for (name, value) in entries {
            if let Err(error) = call.ui.set(widget, name.as_str(), value) {
                check_writable(call.ui, widget, &name)?;
                return Err(error.into());
            }
        }
        return Ok(());
    }
    let Entries { named, listed } = Entries::of(table)?;
    for (name, value) in &named {
        write(call, widget, name, value)?;
    }
    for child in &listed {
        let child =
            id_of(child).ok_or_else(|| invalid(format!("a child must be a widget, not {}", describe(child))))?;
        call.ui.add(widget, child)?;
    }
    Ok(())
}
