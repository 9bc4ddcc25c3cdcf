//! `table.concat`, `insert`, `move`, `remove`, `sort` and `unpack`.
//!
//! The memory limit doesn't bound their work: `__len` or a sparse table gives any length, and `move` takes any range.

use std::ffi::{CStr, c_int};
use std::mem::MaybeUninit;

use mlua::ffi::{self, lua_State, lua_upvalueindex, luaL_Buffer};
use mlua::{Function, Lua};

use super::{is_long_string, raise};
use crate::{hook, raw};

/// How many items are handled between two readings of the clock.
const ITEMS_PER_READING: i64 = 64;

/// The registry's key for Lua's own `table.sort`.
const ORIGINAL_SORT: &CStr = c"maodian.sort";

pub(super) fn keep_original_sort(lua: &Lua, sort: Function) -> mlua::Result<()> {
    lua.set_named_registry_value(&ORIGINAL_SORT.to_string_lossy(), sort)
}

#[inline]
unsafe fn check_time_at(state: *mut lua_State, item: i64) {
    if item % ITEMS_PER_READING == 0 {
        // SAFETY: the caller is a C function with a free slot.
        unsafe { hook::check_time(state) }
    }
}

/// The length of the first argument, which must be a table.
unsafe fn list_length(state: *mut lua_State) -> i64 {
    // SAFETY: it only reads an argument.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::luaL_len(state, 1)
    }
}

/// Copies `count` items from `from` on in the first argument, to `to` on in the argument `target`.
unsafe fn copy_items(state: *mut lua_State, from: i64, count: i64, target: c_int, to: i64, is_last_first: bool) {
    for step in 0..count {
        let offset = if is_last_first { count - 1 - step } else { step };
        // SAFETY: the caller has checked both arguments.
        unsafe {
            check_time_at(state, step + 1);
            ffi::lua_geti(state, 1, from + offset);
            ffi::lua_seti(state, target, to + offset);
        }
    }
}

/// The second argument, which must be the position of an item or the one after the last.
unsafe fn position_within(state: *mut lua_State, length: i64) -> i64 {
    // SAFETY: it only reads an argument.
    unsafe {
        let position = ffi::luaL_checkinteger(state, 2);
        if position < 1 || position - 1 > length {
            ffi::luaL_argerror(state, 2, c"position out of bounds".as_ptr());
        }
        position
    }
}

pub(super) unsafe extern "C-unwind" fn insert(state: *mut lua_State) -> c_int {
    // SAFETY: the new item is the last argument, and so on top of the stack.
    unsafe {
        let length = list_length(state);
        match ffi::lua_gettop(state) {
            2 => ffi::lua_seti(state, 1, length.wrapping_add(1)),
            3 => {
                let position = position_within(state, length.min(i64::MAX - 1));
                copy_items(state, position, length.min(i64::MAX - 1) - position + 1, 1, position.wrapping_add(1), true);
                ffi::lua_seti(state, 1, position);
            }
            _ => return raise(state, c"wrong number of arguments to 'insert'"),
        }
    }
    0
}

pub(super) unsafe extern "C-unwind" fn remove(state: *mut lua_State) -> c_int {
    // SAFETY: the removed item stays on top of the stack.
    unsafe {
        let length = list_length(state);
        let is_last = ffi::luaL_optinteger(state, 2, length) == length;
        let position = if is_last { length } else { position_within(state, length) };
        ffi::lua_geti(state, 1, position);
        copy_items(state, position.wrapping_add(1), length - position, 1, position, false);
        ffi::lua_pushnil(state);
        ffi::lua_seti(state, 1, position.max(length));
    }
    1
}

pub(super) unsafe extern "C-unwind" fn move_items(state: *mut lua_State) -> c_int {
    // SAFETY: both tables are checked before they are used.
    unsafe {
        let [first, last, to] = [2, 3, 4].map(|argument| ffi::luaL_checkinteger(state, argument));
        let target = if ffi::lua_isnoneornil(state, 5) != 0 { 1 } else { 5 };
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::luaL_checktype(state, target, ffi::LUA_TTABLE);
        if first <= last {
            let Some(count) = last.checked_sub(first).and_then(|span| span.checked_add(1)) else {
                return ffi::luaL_argerror(state, 3, c"too many elements to move".as_ptr());
            };
            if to.checked_add(count - 1).is_none() {
                return ffi::luaL_argerror(state, 4, c"destination wrap around".as_ptr());
            }
            let overlaps = first < to && to <= last && ffi::lua_compare(state, 1, target, ffi::LUA_OPEQ) != 0;
            copy_items(state, first, count, target, to, overlaps);
        }
        ffi::lua_pushvalue(state, target);
    }
    1
}

pub(super) unsafe extern "C-unwind" fn concat(state: *mut lua_State) -> c_int {
    // SAFETY: the separator stays on the stack, and each item is added to the buffer as soon as it is pushed.
    unsafe {
        let length = list_length(state);
        let mut separator_length = 0;
        let separator = ffi::luaL_optlstring(state, 2, c"".as_ptr(), &mut separator_length);
        let (first, last) = (ffi::luaL_optinteger(state, 3, 1), ffi::luaL_optinteger(state, 4, length));
        let mut buffer = MaybeUninit::<luaL_Buffer>::uninit();
        let buffer = buffer.as_mut_ptr();
        ffi::luaL_buffinit(state, buffer);
        for item in first..=last {
            check_time_at(state, item);
            ffi::lua_geti(state, 1, item);
            if ffi::lua_isstring(state, -1) == 0 {
                let message = c"invalid value (%s) at index %I in table for 'concat'";
                return ffi::luaL_error(state, message.as_ptr(), ffi::luaL_typename(state, -1), item);
            }
            ffi::luaL_addvalue(buffer);
            if item < last {
                ffi::luaL_addlstring(buffer, separator, separator_length);
            }
        }
        ffi::luaL_pushresult(buffer);
        if is_long_string(state, -1) {
            hook::check_time(state);
        }
    }
    1
}

pub(super) unsafe extern "C-unwind" fn unpack(state: *mut lua_State) -> c_int {
    // SAFETY: the slots are made first, and one more for reading the clock.
    unsafe {
        let first = ffi::luaL_optinteger(state, 2, 1);
        let has_last = ffi::lua_isnoneornil(state, 3) == 0;
        let last = if has_last { ffi::luaL_checkinteger(state, 3) } else { ffi::luaL_len(state, 1) };
        if first > last {
            return 0;
        }
        let slots = c_int::try_from(last.abs_diff(first)).ok().and_then(|span| span.checked_add(2));
        let Some(slots) = slots.filter(|slots| ffi::lua_checkstack(state, *slots) != 0) else {
            return raise(state, c"too many results to unpack");
        };
        for item in first..=last {
            check_time_at(state, item);
            ffi::lua_geti(state, 1, item);
        }
        slots - 1
    }
}

/// Calls Lua's own sort. Unless the comparison is a Lua function, where the hook runs, it is wrapped to read the clock.
pub(super) unsafe extern "C-unwind" fn sort(state: *mut lua_State) -> c_int {
    // SAFETY: the registry has the original, which has no upvalues, and `is_less` gets the two that it reads.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::lua_settop(state, 2);
        if ffi::lua_isnil(state, 2) != 0 || ffi::lua_iscfunction(state, 2) != 0 {
            ffi::lua_pushinteger(state, 0);
            ffi::lua_pushcclosure(state, is_less, 2);
        }
        ffi::lua_getfield(state, ffi::LUA_REGISTRYINDEX, ORIGINAL_SORT.as_ptr());
        let original = ffi::lua_tocfunction(state, -1);
        ffi::lua_pop(state, 1);
        original.map_or(0, |original| original(state))
    }
}

unsafe extern "C-unwind" fn is_less(state: *mut lua_State) -> c_int {
    // SAFETY: the upvalues are the script's order or `nil`, and a count of comparisons. The arguments are two items.
    unsafe {
        let comparisons = ffi::lua_tointeger(state, lua_upvalueindex(2)) + 1;
        ffi::lua_pushinteger(state, comparisons);
        ffi::lua_replace(state, lua_upvalueindex(2));
        if comparisons % ITEMS_PER_READING == 0 || is_long_string(state, 1) {
            hook::check_time(state);
        }
        if ffi::lua_isnil(state, lua_upvalueindex(1)) == 0 {
            return raw::forward(state, lua_upvalueindex(1));
        }
        ffi::lua_pushboolean(state, ffi::lua_compare(state, 1, 2, ffi::LUA_OPLT));
    }
    1
}
