//! Runs the prelude, which builds what scripts see, and gives it the functions that it needs.

use std::rc::Rc;

use maodian_core::{Error, ErrorKind, did_you_mean};
use mlua::chunk::ChunkMode;
use mlua::{Function, Table, Thread, UserDataFields, Value as LuaValue};

use crate::add_on::Group;
use crate::api::{self, API, UI};
use crate::call::{Call, Handle, Native, ReplyResult, reply};
use crate::chunk::whole;
use crate::failure::{CallResult, invalid};
use crate::vm::Vm;
use crate::{data, raw, widget};

/// What the prelude returns.
pub(crate) struct Prelude {
    /// The global functions that every layout starts with.
    pub library: Table,
    pub new_globals: Function,
    pub play_globals: Function,
    pub layout_metatable: Function,
    pub element_metatable: Table,
    pub on_error: Function,
    pub xpcall: Function,
    /// Its keys are the coroutines that have started.
    pub threads: Table,
    /// For each function that ends a wait, the body of the coroutine that it resumes.
    pub resumed_bodies: Table,
    pub main_thread: Thread,
    pub frame_globals: Function,
    pub isolate: Function,
    /// Takes code, its name and its globals. The time limit can interrupt it.
    pub compile_in_pieces: Function,
    pub data_metatable: Table,
    /// The node of each table of `ui.data`.
    pub nodes: Table,
    /// The table of each node.
    pub proxies: Table,
    pub widget_methods: Table,
    pub type_methods: Table,
    pub event_metatable: Table,
}

impl Prelude {
    pub(crate) fn run(vm: &Rc<Vm>) -> mlua::Result<Self> {
        let lua = &vm.lua;
        let native = lua.create_table()?;
        let libraries = lua.create_table()?;
        for (name, run) in NATIVES.iter().chain(data::NATIVES) {
            let shown = if name.ends_with("_module") { "require" } else { name.strip_prefix("data_").unwrap_or(name) };
            native.raw_set(*name, api::expose(vm, shown, *run)?)?;
        }
        for library in API {
            libraries.raw_set(library.name, library.functions(vm)?)?;
        }
        widget::register(vm)?;
        api::animation::register(vm, &libraries)?;
        let handle_methods: Table = libraries.raw_get("Handle")?;
        lua.register_userdata_type::<Handle>(|handle| handle.add_meta_field("__index", handle_methods))?;

        // These two must also work once the time is up.
        let weak = Rc::downgrade(vm);
        let note_error = lua.create_function(move |_, value: LuaValue| {
            let Some(vm) = weak.upgrade() else { return Ok(false) };
            vm.note_error(&value);
            Ok(true)
        })?;
        let weak = Rc::downgrade(vm);
        let is_spent = lua.create_function(move |_, ()| Ok(weak.upgrade().is_none_or(|vm| vm.budget.is_spent())))?;

        // Strip the prelude's line numbers, so that errors and the debugger skip its frames.
        let stripped = lua.load(include_str!("prelude.lua")).set_name("=prelude").into_function()?.dump(true);
        let filtered = lua.create_function(raw::filtered)?;
        let diverted = lua.create_function(raw::diverted)?;
        let chunk = lua.load(stripped).set_mode(ChunkMode::Binary);
        let made: Table = chunk.call((native, libraries, filtered, diverted, note_error, is_spent))?;
        Ok(Self {
            library: made.get("library")?,
            new_globals: made.get("new_globals")?,
            play_globals: made.get("play_globals")?,
            layout_metatable: made.get("layout_metatable")?,
            element_metatable: made.get("element_metatable")?,
            on_error: made.get("on_error")?,
            xpcall: made.get("xpcall")?,
            threads: made.get("threads")?,
            resumed_bodies: made.get("resumed_bodies")?,
            main_thread: lua.current_thread(),
            frame_globals: made.get("frame_globals")?,
            compile_in_pieces: made.get("compile_in_pieces")?,
            isolate: made.get("isolate")?,
            data_metatable: made.get("data_metatable")?,
            nodes: made.get("nodes")?,
            proxies: made.get("proxies")?,
            widget_methods: made.get("widget_methods")?,
            type_methods: made.get("type_methods")?,
            event_metatable: made.get("event_metatable")?,
        })
    }
}

const NATIVES: &[(&str, Native)] = &[
    ("print", |call| reply(call.vm.settings.print(&call.text(1)?))),
    ("release", |call| reply(call.vm.lua.expire_registry_values())),
    // Every native function reads the clock before it starts.
    ("poll", |_| reply(())),
    ("count_instructions", |call| reply(call.vm.pace.count_instructions())),
    ("simulated_time", crate::simulation::time),
    ("when_ended", api::animation::when_ended),
    ("globals", |call| call.reply_lua(call.vm.globals(&call.vm.context()?)?)),
    ("line_in", |call| {
        let path = call.text(1)?;
        reply(call.vm.running_lines().find(|place| place.source.path() == path).map_or(1, |place| place.line()))
    }),
    ("has_host_function", |call| reply(host_function(call).is_ok())),
    ("call_host", |call| call.forward(&host_function(call)?, 2)),
    ("call_method", call_method),
    ("ui_get", get_ui_field),
    ("ui_set", set_ui_field),
    ("find_module", |call| reply(module_path(call)?)),
    ("load_module", |call| {
        let source = call.ui.read_source(&call.text(1)?)?;
        call.reply_lua(call.vm.compile("", source.text(), &whole(&source), call.table(2)?)?)
    }),
];

/// The game's function that the first argument names.
fn host_function(call: &Call) -> CallResult<maodian_core::Function> {
    let name = call.text(1)?;
    match call.vm.add_on() {
        Some(add_on) if !add_on.may_call(&name) => Err(add_on.refusal(&format!("call `{name}`"), Some("host")).into()),
        _ => Ok(call.ui.function(&name)?),
    }
}

fn call_method(call: &mut Call) -> ReplyResult {
    let name = call.text(1)?;
    call.vm.check_allowed(Group::TypeMethods, &name)?;
    call.arguments.pop_front();
    if widget::id_of(call.raw(1)).is_none() {
        return Err(invalid(format!("`{name}` needs its widget: write `w:{name}(…)`, with a colon")));
    }
    call.take_this()?;
    let arguments = (1..=call.arguments.len()).map(|position| call.value(position)).collect::<CallResult<Vec<_>>>()?;
    reply(call.ui.call(call.this, &name, &arguments)?)
}

fn get_ui_field(call: &mut Call) -> ReplyResult {
    let Some(entry) = call.text(2).ok().and_then(|name| UI.entry(&name)) else { return reply(()) };
    let Some(read) = entry.reader() else { return reply(()) };
    call.vm.check_allowed(Group::Library(UI.name), entry.name)?;
    read(call)
}

/// Replies whether the name is a field of the API.
fn set_ui_field(call: &mut Call) -> ReplyResult {
    let Some(entry) = call.text(1).ok().and_then(|name| UI.entry(&name)).filter(|entry| entry.reader().is_some())
    else {
        return reply(false);
    };
    call.arguments.pop_front();
    call.name = entry.name;
    let write = entry.writer().ok_or_else(|| invalid(format!("`ui.{}` is read-only", entry.name)))?;
    call.vm.check_allowed(Group::WritingUi, entry.name)?;
    write(call)?;
    reply(true)
}

/// `a.b`, `a/b` and `a/b.lua` all name `a/b.lua`; the first two also `a/b/init.lua`.
pub(crate) fn module_path(call: &Call) -> CallResult<String> {
    let name = call.text(1)?.replace('\\', "/");
    let stem = match name.strip_suffix(".lua") {
        Some(stem) => stem.to_owned(),
        None if name.contains('/') => name.clone(),
        None => name.replace('.', "/"),
    };
    let stem = maodian_vfs::resolve("", &stem).map_err(invalid)?;
    let files = call.ui.files();
    let paths = [format!("{stem}.lua"), format!("{stem}/init.lua")];
    let check = |path: &str| call.vm.add_on().map_or(Ok(()), |add_on| add_on.check_file(path));
    if let Some(path) = paths.iter().find(|path| check(path).is_ok() && files.exists(path)) {
        return Ok(path.clone());
    }
    // An add-on isn't told which files there are outside its own.
    check(&paths[0])?;
    let neighbours = files.list(stem.rsplit_once('/').map_or("", |(folder, _)| folder));
    let help = did_you_mean(
        &stem,
        neighbours.iter().filter(|path| check(path).is_ok()).filter_map(|path| path.strip_suffix(".lua")),
    );
    let message = format!("module `{name}` not found: the project has no `{}`", paths[0]);
    Err(Error::of(ErrorKind::File, message, help).into())
}
