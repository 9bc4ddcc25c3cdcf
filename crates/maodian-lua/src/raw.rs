//! The few functions that work on Lua's stack, where mlua is too slow or would change what scripts see.
//!
//! Lua raises errors with `longjmp`, so no frame here holds anything with a destructor while it calls Lua.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};

use maodian_core::{Text, Value, Vec2, WidgetId};
use mlua::ffi::{self, lua_State, lua_upvalueindex};
use mlua::{Function, IntoLuaMulti, LightUserData, Lua, Table, lua_CFunction};

use crate::vm::Vm;
use crate::widget::has_own_member;

/// A [`Vm`] owns its Lua and lives in an `Rc`, so this is valid whenever Lua code runs.
fn address(vm: &Vm) -> LightUserData {
    LightUserData(std::ptr::from_ref(vm).cast_mut().cast())
}

pub(crate) fn closure(lua: &Lua, function: lua_CFunction, upvalues: impl IntoLuaMulti) -> mlua::Result<Function> {
    // SAFETY: the stack holds just the upvalues, and each caller gives those that its function reads.
    unsafe { lua.exec_raw(upvalues, |state| ffi::lua_pushcclosure(state, function, ffi::lua_gettop(state))) }
}

/// Calls the function at `index` with the whole stack as its arguments, and leaves its results instead.
pub(crate) unsafe fn forward(state: *mut lua_State, index: c_int) -> c_int {
    // SAFETY: a C function has free slots above its arguments.
    unsafe {
        ffi::lua_pushvalue(state, index);
        ffi::lua_insert(state, 1);
        ffi::lua_call(state, ffi::lua_gettop(state) - 1, ffi::LUA_MULTRET);
        ffi::lua_gettop(state)
    }
}

/// Runs a function of the standard library in the current frame, so that its errors name it and its caller.
pub(crate) unsafe fn become_original(state: *mut lua_State) -> c_int {
    // SAFETY: the wrapped functions have no upvalues of their own.
    unsafe { ffi::lua_tocfunction(state, lua_upvalueindex(1)).map_or(0, |original| original(state)) }
}

/// Wraps `inner` so that its result is raised as an error if it sets [`Vm::is_raising`]. mlua's own errors are
/// userdata, but scripts expect a string.
pub(crate) fn raising(vm: &Vm, inner: Function) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn run(state: *mut lua_State) -> c_int {
        // SAFETY: the upvalues are the Vm and a function.
        unsafe {
            let results = forward(state, lua_upvalueindex(2));
            if (*ffi::lua_touserdata(state, lua_upvalueindex(1)).cast::<Vm>()).is_raising.take() {
                ffi::lua_error(state);
            }
            results
        }
    }
    closure(&vm.lua, run, (address(vm), inner))
}

/// A library function whose arguments first pass through `filter`.
pub(crate) fn filtered(lua: &Lua, (original, filter): (Function, Function)) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn run(state: *mut lua_State) -> c_int {
        // SAFETY: the upvalues are two functions, and the original gets the free slots that it counts on.
        unsafe {
            forward(state, lua_upvalueindex(2));
            ffi::luaL_checkstack(state, ffi::LUA_MINSTACK, std::ptr::null());
            become_original(state)
        }
    }
    closure(lua, run, (original, filter))
}

/// A library function that leaves the work to `other` when its first argument has this metatable.
pub(crate) fn diverted(lua: &Lua, (original, metatable, other): (Function, Table, Function)) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn run(state: *mut lua_State) -> c_int {
        // SAFETY: the upvalues are a function, a table and a function.
        unsafe {
            if ffi::lua_getmetatable(state, 1) != 0 {
                let is_ours = ffi::lua_rawequal(state, -1, lua_upvalueindex(2)) != 0;
                ffi::lua_pop(state, 1);
                if is_ours {
                    return forward(state, lua_upvalueindex(3));
                }
            }
            become_original(state)
        }
    }
    closure(lua, run, (original, metatable, other))
}

/// A widget's `__index`, with a fast path for the common methods that are in `methods`. `general` handles the rest.
pub(crate) fn member_reader(vm: &Vm, methods: &Table, general: Function) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn run(state: *mut lua_State) -> c_int {
        // SAFETY: the upvalues are the Vm, a table and a function; the arguments are a widget and a key, which stays
        // on the stack. Nothing before `forward` allocates or raises.
        unsafe {
            let vm = &*ffi::lua_touserdata(state, lua_upvalueindex(1)).cast::<Vm>();
            ffi::lua_pushvalue(state, 2);
            if ffi::lua_rawget(state, lua_upvalueindex(2)) == ffi::LUA_TFUNCTION
                && let Some(widget) = vm.widgets.at_address(ffi::lua_touserdata(state, 1))
                && let Some(name) = text_at(state, 2)
                && vm.ui.with(|ui| ui.is_alive(widget) && !has_own_member(ui, widget, name)) == Some(true)
            {
                return 1;
            }
            ffi::lua_pop(state, 1);
            forward(state, lua_upvalueindex(3))
        }
    }
    closure(&vm.lua, run, (address(vm), methods, general))
}

/// A widget's `__newindex`, with a fast path for the values that games write every frame. `general` handles other
/// values and errors.
pub(crate) fn property_writer(vm: &Vm, general: Function) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn run(state: *mut lua_State) -> c_int {
        // SAFETY: the upvalues are the Vm and a function; the arguments are a widget, a key and a value.
        unsafe {
            let vm = &*ffi::lua_touserdata(state, lua_upvalueindex(1)).cast::<Vm>();
            let written = catch_unwind(AssertUnwindSafe(|| write_simple(vm, state)));
            if written.map_err(|panic| vm.abort_with(panic)) == Ok(Some(true)) {
                return 0;
            }
            forward(state, lua_upvalueindex(2))
        }
    }
    closure(&vm.lua, run, (address(vm), general))
}

unsafe fn write_simple(vm: &Vm, state: *mut lua_State) -> Option<bool> {
    // SAFETY: none of these calls allocates or raises, and the strings stay on the stack.
    unsafe {
        let widget = vm.widgets.at_address(ffi::lua_touserdata(state, 1))?;
        let name = text_at(state, 2)?;
        let value = match ffi::lua_type(state, 3) {
            ffi::LUA_TNUMBER if ffi::lua_isinteger(state, 3) != 0 => Value::Int(ffi::lua_tointeger(state, 3)),
            ffi::LUA_TNUMBER => Value::Number(ffi::lua_tonumber(state, 3)),
            ffi::LUA_TBOOLEAN => Value::Bool(ffi::lua_toboolean(state, 3) != 0),
            ffi::LUA_TSTRING if ffi::lua_rawlen(state, 3) <= SHORT => text_at(state, 3)?.into(),
            ffi::LUA_TTABLE if matches!(name, "pos" | "translate") && ffi::lua_rawlen(state, 3) == 2 => {
                let pair = push_pair(state, 3, 1);
                ffi::lua_pop(state, 2);
                Value::Pair(pair?)
            }
            _ => return None,
        };
        vm.ui.with(|ui| !vm.budget.is_spent() && ui.set(widget, name, value).is_ok())
    }
}

unsafe fn text_at<'a>(state: *mut lua_State, index: c_int) -> Option<&'a str> {
    // SAFETY: the caller keeps the string on the stack.
    unsafe {
        let mut length = 0;
        let start =
            (ffi::lua_type(state, index) == ffi::LUA_TSTRING).then(|| ffi::lua_tolstring(state, index, &mut length))?;
        str::from_utf8(std::slice::from_raw_parts(start.cast(), length)).ok()
    }
}

/// Two numbers in the table at `index`, from the item `first`. Both items are left on the stack.
#[inline]
unsafe fn push_pair(state: *mut lua_State, index: c_int, first: i64) -> Option<Vec2> {
    // SAFETY: the caller has a table at the positive `index`, and two free slots.
    let number = |item| unsafe {
        (ffi::lua_rawgeti(state, index, item) == ffi::LUA_TNUMBER).then(|| ffi::lua_tonumber(state, -1) as f32)
    };
    let (x, y) = (number(first), number(first + 1));
    Some(Vec2::new(x?, y?))
}

/// Calls `read` with `table` on top of the stack, its index, and `spare` free slots. It saves the
/// protected call that mlua would make, so `read` must not raise.
unsafe fn with_table<R>(
    vm: &Vm,
    table: &Table,
    spare: c_int,
    read: impl FnOnce(*mut lua_State, c_int) -> R,
) -> mlua::Result<R> {
    // SAFETY: the stack has room, and is left as it was.
    vm.lua.exec_raw_lua(|raw| unsafe {
        let state = raw.state();
        if ffi::lua_checkstack(state, 1 + spare) == 0 {
            return Err(mlua::Error::StackError);
        }
        let top = ffi::lua_gettop(state);
        let result = raw.push(table).map(|()| read(state, top + 1));
        ffi::lua_settop(state, top);
        result
    })
}

/// A table's entries, if all have names and [simple values](simple_value_at), as most that make a widget do.
pub(crate) fn read_simple_entries(vm: &Vm, table: &Table) -> mlua::Result<Option<Vec<(Text, Value)>>> {
    const MOST: usize = 32;
    // SAFETY: there is room for a key, its value and two more. The table is not changed, and nothing here raises.
    unsafe {
        with_table(vm, table, 4, |state, table| {
            let mut entries = Vec::new();
            ffi::lua_pushnil(state);
            while ffi::lua_next(state, table) != 0 {
                let name = text_at(state, table + 1).filter(|name| name.len() <= SHORT && entries.len() < MOST)?;
                entries.push((Text::new_inline(name), simple_value_at(state, table + 2)?));
                ffi::lua_pop(state, 1);
            }
            Some(entries)
        })
    }
}

/// The longest string that is copied without counting it against the memory limit.
const SHORT: usize = 23;

/// A number, a boolean, a short string, or a plain list of two numbers.
unsafe fn simple_value_at(state: *mut lua_State, index: c_int) -> Option<Value> {
    // SAFETY: the caller has a value at the positive `index`, and two free slots. None of these calls raises.
    unsafe {
        let number_at = |index| match ffi::lua_type(state, index) {
            ffi::LUA_TNUMBER if ffi::lua_isinteger(state, index) != 0 => {
                Some(Value::Int(ffi::lua_tointeger(state, index)))
            }
            ffi::LUA_TNUMBER => Some(Value::Number(ffi::lua_tonumber(state, index))),
            _ => None,
        };
        match ffi::lua_type(state, index) {
            ffi::LUA_TBOOLEAN => Some(Value::Bool(ffi::lua_toboolean(state, index) != 0)),
            ffi::LUA_TSTRING if ffi::lua_rawlen(state, index) <= SHORT => Some(text_at(state, index)?.into()),
            ffi::LUA_TTABLE if has_just_two_entries(state, index) => {
                let [x, y] = [1, 2].map(|item| {
                    ffi::lua_rawgeti(state, index, item);
                    let number = number_at(-1);
                    ffi::lua_pop(state, 1);
                    number
                });
                Some(Value::list([x?, y?]))
            }
            _ => number_at(index),
        }
    }
}

unsafe fn has_just_two_entries(state: *mut lua_State, index: c_int) -> bool {
    // SAFETY: the caller has a table at the positive `index`, and two free slots. The stack is left as it was.
    unsafe {
        let top = ffi::lua_gettop(state);
        let mut count = 0;
        ffi::lua_pushnil(state);
        while count < 3 && ffi::lua_next(state, index) != 0 {
            ffi::lua_pop(state, 1);
            count += 1;
        }
        ffi::lua_settop(state, top);
        count == 2
    }
}

/// Pairs each widget with two numbers of `coordinates`. An item is `None` where that can't be done quickly.
pub(crate) fn read_places(
    vm: &Vm,
    widgets: &Table,
    coordinates: &Table,
) -> mlua::Result<Vec<Option<(WidgetId, Vec2)>>> {
    let count = widgets.raw_len() as i64;
    // Each widget is a cache miss in Lua's memory and another in the map. In loops of their own, those overlap.
    // SAFETY: there is room for an item, and none of these calls raises.
    let addresses = unsafe {
        read_items(vm, widgets, count, 1, |state, table, item| {
            ffi::lua_rawgeti(state, table, item);
            ffi::lua_touserdata(state, -1)
        })?
    };
    let widgets: Vec<_> = addresses.into_iter().map(|address| vm.widgets.at_address(address)).collect();
    // SAFETY: there is room for a pair, which is read without raising.
    unsafe {
        read_items(vm, coordinates, count, 2, |state, table, item| {
            widgets[item as usize - 1].zip(push_pair(state, table, item * 2 - 1))
        })
    }
}

/// Calls `read` with the index of `table` and each number from 1 to `count`. It may leave `pushes` values on the stack,
/// which are popped in batches, and must not raise.
#[inline]
unsafe fn read_items<T>(
    vm: &Vm,
    table: &Table,
    count: i64,
    pushes: c_int,
    read: impl Fn(*mut lua_State, c_int, i64) -> T,
) -> mlua::Result<Vec<T>> {
    const BATCH: c_int = 16;
    // SAFETY: there is room for a batch.
    unsafe {
        with_table(vm, table, BATCH * pushes, |state, table| {
            let read_item = |before: i64| {
                if before % i64::from(BATCH) == 0 {
                    ffi::lua_settop(state, table);
                }
                read(state, table, before + 1)
            };
            (0..count).map(read_item).collect()
        })
    }
}
