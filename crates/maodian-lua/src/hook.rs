//! Lua's one hook, which ends a script whose time is up and tells a debugger of lines.
//!
//! A hook that counts instructions makes Lua four times as slow. So while all code has [guarded
//! loops](crate::loop_guard), it only sees calls.
//!
//! Lua raises errors with `longjmp`, so no frame here holds anything with a destructor while it calls Lua.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{c_int, c_void};

use mlua::ffi::{self, lua_State};
use mlua::{Function, Thread};

use crate::vm::Vm;

/// How many instructions run between two readings of the clock, where those are counted.
const INSTRUCTIONS: c_int = 128;
/// Otherwise, how many calls.
const CALLS: u8 = 4;

/// Its address is the registry's key for the function that the hook calls.
static INTERRUPT: u8 = 0;

fn interrupt_key() -> *const c_void {
    std::ptr::from_ref(&INTERRUPT).cast()
}

/// What decides when the hook reads the clock.
#[derive(Default)]
pub(crate) struct Pace {
    counts_instructions: Cell<bool>,
    calls: Cell<u8>,
}

impl Pace {
    /// Some code has loops that aren't guarded. Each thread changes over at its next call, so before it runs any.
    pub(crate) fn count_instructions(&self) {
        self.counts_instructions.set(true);
    }

    pub(crate) fn needs_guards(&self) -> bool {
        !self.counts_instructions.get()
    }

    /// Counts a call, and returns whether the hook has more to do for it.
    #[inline]
    fn is_due(&self) -> bool {
        self.calls.update(|calls| (calls + 1) % CALLS);
        self.calls.get() == 0 || self.counts_instructions.get()
    }
}

/// Sets the hook, which coroutines inherit. It calls `interrupt` when the time is up, and on the lines that a debugger
/// wants.
pub(crate) fn install(vm: &Vm, interrupt: Function) -> mlua::Result<()> {
    // SAFETY: the stack holds the function. The main thread's extra space has room for a pointer, is not used by mlua,
    // and is copied into each new thread.
    unsafe {
        vm.lua.exec_raw::<()>(interrupt, |state| {
            ffi::lua_rawsetp(state, ffi::LUA_REGISTRYINDEX, interrupt_key());
            ffi::lua_getextraspace(state).cast::<*const Vm>().write(vm);
            set_hook(vm, state);
        })
    }
}

/// Closing Lua makes calls, by which time the hook could no longer read the [`Vm`].
pub(crate) fn remove(vm: &Vm) {
    // SAFETY: the state is alive, and no script is running.
    vm.lua.exec_raw_lua(|raw| unsafe { ffi::lua_sethook(raw.state(), None, 0, 0) });
}

pub(crate) fn refresh(vm: &Vm, thread: &Thread) {
    // SAFETY: the handle keeps the thread alive.
    unsafe { set_hook(vm, thread.state()) }
}

/// Sets a thread's hook. Once the time is up it runs at every instruction, so a script can't catch the error and
/// continue.
unsafe fn set_hook(vm: &Vm, state: *mut lua_State) {
    let (events, count) = match (vm.budget.is_spent(), vm.pace.needs_guards()) {
        (true, _) => (ffi::LUA_MASKCOUNT, 1),
        (false, true) => (ffi::LUA_MASKCALL, 0),
        (false, false) => (ffi::LUA_MASKCOUNT, INSTRUCTIONS),
    };
    let mask = events | if vm.tracing.is_on() { ffi::LUA_MASKLINE } else { 0 };
    // SAFETY: the caller gives a live thread.
    unsafe {
        if ffi::lua_gethookcount(state) != count || ffi::lua_gethookmask(state) != mask {
            ffi::lua_sethook(state, Some(hook), mask, count);
        }
    }
}

unsafe fn vm_of<'a>(state: *mut lua_State) -> &'a Vm {
    // SAFETY: `install` wrote the pointer. A `Vm` owns its Lua and lives in an `Rc`.
    unsafe { &*ffi::lua_getextraspace(state).cast::<*const Vm>().read() }
}

unsafe fn interrupt(state: *mut lua_State) {
    // SAFETY: `install` filled the registry, and the caller has a free slot.
    unsafe {
        ffi::lua_rawgetp(state, ffi::LUA_REGISTRYINDEX, interrupt_key());
        ffi::lua_call(state, 0, 0);
    }
}

/// Reads the clock, for a C function.
pub(crate) unsafe fn is_out_of_time(state: *mut lua_State) -> bool {
    // SAFETY: the caller gives a thread that runs scripts.
    unsafe { vm_of(state).budget.poll() }
}

/// Raises the time limit's error if the time is up, for a C function with a free slot.
pub(crate) unsafe fn check_time(state: *mut lua_State) {
    // SAFETY: the caller has a free slot.
    unsafe {
        if is_out_of_time(state) {
            set_hook(vm_of(state), state);
            interrupt(state);
        }
    }
}

unsafe extern "C-unwind" fn hook(state: *mut lua_State, event: *mut ffi::lua_Debug) {
    // SAFETY: a hook has free slots.
    unsafe {
        let vm = vm_of(state);
        let interrupts = match (*event).event {
            ffi::LUA_HOOKLINE => vm.wants_line((*event).currentline),
            ffi::LUA_HOOKCOUNT => vm.budget.poll(),
            _ if !vm.pace.is_due() && !vm.budget.is_spent() => return,
            // The call may be mlua's own, so the error is left to the script's next instruction.
            _ => {
                vm.budget.poll();
                false
            }
        };
        set_hook(vm, state);
        if interrupts {
            interrupt(state);
        }
    }
}
