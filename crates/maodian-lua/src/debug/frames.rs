//! Reads and writes the frames of any thread, for which mlua has no calls.
//!
//! Nothing here raises an error or adds a frame, so levels stay as they are while a script is stopped.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int};

use mlua::ffi::{self, lua_Debug, lua_State};
use mlua::{Lua, Thread, Value as LuaValue};

/// One call on a thread's stack, from 0 at its top.
#[derive(Clone)]
pub(super) struct Level {
    pub thread: Thread,
    pub level: c_int,
}

pub(super) struct Description {
    pub chunk: String,
    pub line: usize,
    pub name: Option<String>,
    pub is_chunk: bool,
    pub is_tail_call: bool,
    /// Tells functions apart within a file.
    pub defined_at: c_int,
}

/// Which of a frame's variables.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    /// From 1; negative for `...`.
    Local(c_int),
    Upvalue(c_int),
}

unsafe fn text(pointer: *const c_char) -> Option<String> {
    // SAFETY: the caller gives one of Lua's strings, or null.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned())
}

impl Level {
    fn record(&self) -> Option<(*mut lua_State, lua_Debug)> {
        let state = self.thread.state();
        // SAFETY: the record is plain data, and the handle keeps the thread alive.
        unsafe {
            let mut record = std::mem::zeroed();
            (ffi::lua_checkstack(state, 2) != 0 && ffi::lua_getstack(state, self.level, &mut record) != 0)
                .then_some((state, record))
        }
    }

    pub(super) fn exists(&self) -> bool {
        self.record().is_some()
    }

    /// `None` for a frame with no line: one of Rust's, of Lua's library or of the prelude.
    pub(super) fn describe(&self) -> Option<Description> {
        let (state, mut record) = self.record()?;
        // SAFETY: the record is fresh, and these options push nothing.
        unsafe {
            ffi::lua_getinfo(state, c"Slnt".as_ptr(), &mut record);
            Some(Description {
                line: usize::try_from(record.currentline).ok()?,
                chunk: text(record.source)?,
                name: text(record.name).filter(|name| name != "?"),
                is_chunk: record.linedefined == 0,
                is_tail_call: record.istailcall != 0,
                defined_at: record.linedefined,
            })
        }
    }

    /// A variable's name and value, or `None` if the frame has no such slot.
    pub(super) fn read(&self, lua: &Lua, slot: Slot) -> Option<(String, LuaValue)> {
        let (state, mut record) = self.record()?;
        // SAFETY: both stacks have room, and each is left as it was.
        lua.exec_raw_lua(|raw| unsafe {
            if ffi::lua_checkstack(raw.state(), 4) == 0 {
                return None;
            }
            let name = match slot {
                Slot::Local(number) => text(ffi::lua_getlocal(state, &record, number))?,
                Slot::Upvalue(number) => {
                    ffi::lua_getinfo(state, c"f".as_ptr(), &mut record);
                    let name = text(ffi::lua_getupvalue(state, -1, number));
                    ffi::lua_remove(state, if name.is_some() { -2 } else { -1 });
                    name?
                }
            };
            ffi::lua_xmove(state, raw.state(), 1);
            Some((name, raw.pop_value()))
        })
    }

    /// Assigns a variable that [`read`](Self::read) has found.
    pub(super) fn write(&self, lua: &Lua, slot: Slot, value: &LuaValue) -> Option<()> {
        let (state, mut record) = self.record()?;
        // SAFETY: both stacks have room, and each is left as it was.
        lua.exec_raw_lua(|raw| unsafe {
            if ffi::lua_checkstack(raw.state(), 4) == 0 {
                return None;
            }
            let top = ffi::lua_gettop(state);
            raw.push_value(value).ok()?;
            ffi::lua_xmove(raw.state(), state, 1);
            match slot {
                Slot::Local(number) => ffi::lua_setlocal(state, &record, number),
                Slot::Upvalue(number) => {
                    ffi::lua_getinfo(state, c"f".as_ptr(), &mut record);
                    ffi::lua_insert(state, -2);
                    ffi::lua_setupvalue(state, -2, number)
                }
            };
            ffi::lua_settop(state, top);
            Some(())
        })
    }

    /// The variables in the slots that `slot` numbers from 1.
    pub(super) fn variables(&self, lua: &Lua, slot: fn(c_int) -> Slot) -> Vec<(Slot, String, LuaValue)> {
        let all = (1..).map(slot).map_while(|slot| self.read(lua, slot).map(|(name, value)| (slot, name, value)));
        all.filter(|(_, name, _)| name != crate::loop_guard::COUNTER).collect()
    }
}
