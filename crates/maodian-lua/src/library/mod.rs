//! Replaces the functions of Lua's standard library that could outlast the time limit.
//!
//! Lua's hook never runs inside a library function, so it can't interrupt one. These behave as the originals
//! do, and read the clock as they work.
//!
//! Lua raises errors with `longjmp`, so no frame here holds anything with a destructor while it calls Lua.
#![allow(unsafe_code)]

mod pattern;
mod strings;
mod tables;

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua, Table, lua_CFunction};

use crate::{hook, raw};

/// Each has no upvalues, so that the prelude can wrap it as it would the original.
const REPLACED: [(&str, &str, lua_CFunction); 11] = [
    ("string", "find", strings::find),
    ("string", "match", strings::first_match),
    ("string", "gmatch", strings::gmatch),
    ("string", "gsub", strings::gsub),
    ("string", "rep", strings::rep),
    ("table", "concat", tables::concat),
    ("table", "insert", tables::insert),
    ("table", "move", tables::move_items),
    ("table", "remove", tables::remove),
    ("table", "sort", tables::sort),
    ("table", "unpack", tables::unpack),
];

/// Functions that take linear time in their arguments. The hook alone would allow dozens of such calls between two
/// readings of the clock.
const LINEAR: [(&str, &[&str]); 3] = [
    ("_G", &["tonumber"]),
    ("string", &["byte", "format", "lower", "packsize", "reverse", "sub", "unpack", "upper"]),
    ("utf8", &["codepoint", "len", "offset"]),
];

/// A string shorter than this takes less time to process than the hook's interval.
const LONG_STRING: usize = 4096;

/// Changes Lua's own globals, which the prelude copies.
pub(crate) fn install(lua: &Lua) -> mlua::Result<()> {
    let library = |name: &str| lua.globals().raw_get::<Table>(name);
    tables::keep_original_sort(lua, library("table")?.raw_get("sort")?)?;
    for (owner, name, function) in REPLACED {
        library(owner)?.raw_set(name, raw::closure(lua, function, ())?)?;
    }
    for (owner, names) in LINEAR {
        let owner = library(owner)?;
        for name in names {
            let original: Function = owner.raw_get(*name)?;
            owner.raw_set(*name, raw::closure(lua, check_time_before_long_strings, original)?)?;
        }
    }
    Ok(())
}

unsafe fn is_long_string(state: *mut lua_State, index: c_int) -> bool {
    // SAFETY: the caller has a value at `index`.
    unsafe { ffi::lua_type(state, index) == ffi::LUA_TSTRING && ffi::lua_rawlen(state, index) >= LONG_STRING }
}

unsafe extern "C-unwind" fn check_time_before_long_strings(state: *mut lua_State) -> c_int {
    // SAFETY: the upvalue is a function of the standard library.
    unsafe {
        if (1..=ffi::lua_gettop(state)).any(|index| is_long_string(state, index)) {
            hook::check_time(state);
        }
        raw::become_original(state)
    }
}

/// Raises an error that starts with the caller's file and line, as the standard library's do.
unsafe fn raise(state: *mut lua_State, message: &std::ffi::CStr) -> c_int {
    // SAFETY: the format takes one string.
    unsafe { ffi::luaL_error(state, c"%s".as_ptr(), message.as_ptr()) }
}
