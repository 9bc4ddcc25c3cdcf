//! Confines an add-on's scripts.
//!
//! Each add-on has a Lua state of its own, so it shares no table, metatable or memory with any other script. Values
//! enter that state only through `to_lua`, which asks [`Vm::may_see`].

mod allowed;

use std::cell::Cell;
use std::time::Duration;

use maodian_core::{AddOn, Error, Result, Ui, Value};

pub(crate) use self::allowed::Group;
use crate::budget::Allowance;
use crate::clock::wall_time;
use crate::failure::CallResult;
use crate::overrun::is_limit;
use crate::vm::Vm;

/// The share of the time that an add-on's scripts may use in the long run.
const SHARE_OF_TIME: f64 = 0.25;

/// What the Lua state of an add-on knows about it.
pub(crate) struct Confinement {
    pub add_on: AddOn,
    /// How long its scripts may still work without a rest.
    time_left: Cell<Duration>,
    /// The wall clock and the UI's clock when time was last given back.
    last_refill: Cell<Option<(Duration, f64)>>,
}

impl Confinement {
    pub(crate) fn new(add_on: &AddOn) -> Self {
        Self { add_on: add_on.clone(), time_left: Cell::new(add_on.sandbox().time), last_refill: Cell::default() }
    }

    /// Gives time back for what has passed since the last call, and returns the limits of the next one.
    pub(crate) fn allowance(&self, ui: &Ui) -> Allowance {
        let now = (wall_time(), ui.time());
        let before = self.last_refill.replace(Some(now)).unwrap_or(now);
        // The UI's clock stands still while a game is paused, and runs ahead of the wall clock in a test.
        let passed = now.0.saturating_sub(before.0).as_secs_f64().max(now.1 - before.1);
        let refill = Duration::try_from_secs_f64(passed * SHARE_OF_TIME).unwrap_or(Duration::MAX);
        let sandbox = self.add_on.sandbox();
        let time = sandbox.time.min(ui.limits().script_time);
        self.time_left.set(self.time_left.get().saturating_add(refill).min(time));
        Allowance { time, time_left: self.time_left.get(), bytes: sandbox.memory.min(ui.limits().script_bytes) }
    }

    /// An outermost call has ended. Stops the add-on if that was at a limit.
    pub(crate) fn end_call<R>(&self, ui: &mut Ui, time_left: Option<Duration>, result: Result<R>) -> Result<R> {
        self.time_left.set(time_left.unwrap_or(self.time_left.get()));
        result.map_err(|error| if is_limit(&error) { ui.stop_add_on(&self.add_on, &error) } else { error })
    }
}

impl Vm {
    /// The add-on whose scripts this state runs, unless they are the game's.
    #[inline]
    pub(crate) fn add_on(&self) -> Option<&AddOn> {
        self.confinement.as_ref().map(|confinement| &confinement.add_on)
    }

    /// Whether scripts may be given a value. An add-on gets `nil` for any widget or function that isn't its own.
    #[inline]
    pub(crate) fn may_see(&self, value: &Value) -> bool {
        match (self.add_on(), value) {
            (Some(add_on), Value::Widget(widget)) => add_on.owns(*widget),
            (Some(_), Value::Opaque(opaque)) => self.callbacks.has_exported(opaque),
            _ => true,
        }
    }

    /// Fails if these are an add-on's scripts, and the name isn't on the list of what add-ons may use.
    #[inline]
    pub(crate) fn check_allowed(&self, group: Group, name: &str) -> CallResult {
        match self.add_on() {
            Some(add_on) if !group.allows(name) => Err(add_on.refusal(&group.describe_use(name), None).into()),
            _ => Ok(()),
        }
    }

    /// Counts what a call of an add-on's has added to the UI's data, of which there were `held_before` bytes.
    pub(crate) fn count_added_data(&self, ui: &Ui, held_before: usize) -> CallResult {
        let added = ui.data_account().held().saturating_sub(held_before);
        let Some(add_on) = self.add_on().filter(|_| added > 0) else { return Ok(()) };
        // The data has been written by now, so the script must not be able to catch the error and write more.
        Ok(ui.count_add_on_data(add_on, added).inspect_err(|error| self.abort(error.clone()))?)
    }

    /// Ends every call that is in progress with an error that `pcall` can't catch.
    pub(crate) fn abort(&self, error: Error) {
        self.failures.set_overrun(self.placed(error));
        self.budget.spend();
    }
}
