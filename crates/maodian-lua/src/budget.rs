//! The time and memory limits of one call from the UI into a script.

use std::cell::Cell;
use std::time::Duration;

use maodian_core::{Error, ErrorKind, Limits, Result};

use crate::clock::{WorkClock, wall_time};

/// A call to one of the game's functions is charged at most `1 / HOST_CALLS` of the time limit. So a slow function
/// doesn't end the script, but an endless loop around it still ends.
const HOST_CALLS: u32 = 1000;

/// The limits that a call starts with.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub time: Duration,
    /// Less than `time` for an add-on that has been working lately.
    pub time_left: Duration,
    pub bytes: usize,
}

impl From<&Limits> for Allowance {
    fn from(limits: &Limits) -> Self {
        Self { time: limits.script_time, time_left: limits.script_time, bytes: limits.script_bytes }
    }
}

#[derive(Clone, Copy, Default)]
enum Countdown {
    /// No call is running, or it has no time limit.
    #[default]
    Off,
    Running {
        deadline: Duration,
        /// What was left as it began to run. The clock may step back a little, which must not give time back.
        most: Duration,
    },
    /// The script is waiting for the game.
    Paused { left: Duration },
}

/// The limits of the call that is running. Calls that it causes share them.
#[derive(Default)]
pub(crate) struct Budget {
    clock: WorkClock,
    countdown: Cell<Countdown>,
    is_spent: Cell<bool>,
    is_blamed: Cell<bool>,
    time: Cell<Duration>,
    bytes: Cell<usize>,
    copied: Cell<usize>,
}

impl Budget {
    /// Returns whether the clock was started, and so has to be [stopped](Self::stop) by this caller.
    pub(crate) fn start(&self, allowance: Allowance, is_timed: bool) -> bool {
        if self.is_timed() {
            return false;
        }
        self.time.set(allowance.time);
        self.bytes.set(allowance.bytes);
        self.copied.set(0);
        if is_timed {
            self.run_for(allowance.time_left);
        }
        true
    }

    pub(crate) fn stop(&self) {
        self.countdown.set(Countdown::Off);
        self.is_spent.set(false);
        self.is_blamed.set(false);
        self.copied.set(0);
    }

    fn run_for(&self, left: Duration) {
        self.countdown.set(Countdown::Running { deadline: self.clock.now().saturating_add(left), most: left });
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        match self.countdown.get() {
            Countdown::Off => None,
            Countdown::Running { deadline, most } => Some(deadline.saturating_sub(self.clock.now()).min(most)),
            Countdown::Paused { left } => Some(left),
        }
    }

    /// How much of the time limit has been used, from 0 to 1.
    pub(crate) fn share_used(&self) -> f64 {
        match self.time_left() {
            Some(left) if !self.time.get().is_zero() => 1.0 - left.div_duration_f64(self.time.get()),
            _ => 0.0,
        }
    }

    /// Stops the clock while `wait` runs. Calls that it makes get budgets of their own.
    pub(crate) fn suspended<R>(&self, wait: impl FnOnce() -> R) -> R {
        let left = self.time_left();
        self.countdown.set(Countdown::Off);
        let result = wait();
        if let Some(left) = left {
            self.run_for(left);
        }
        result
    }

    /// Runs a function of the game's or another Lua state's, whose time is not the script's. Scripts that it calls are
    /// [counted](Self::counted).
    pub(crate) fn uncounted<R>(&self, call: impl FnOnce() -> R) -> R {
        let is_running = matches!(self.countdown.get(), Countdown::Running { .. });
        let Some(left_before) = self.time_left().filter(|_| is_running) else { return call() };
        self.countdown.set(Countdown::Paused { left: left_before });
        let began = wall_time();
        let result = call();
        let cost = wall_time().saturating_sub(began).min(self.time.get() / HOST_CALLS);
        if let Some(left) = self.time_left() {
            self.run_for(left.min(left_before.saturating_sub(cost)));
        }
        result
    }

    /// Runs a script with the clock running, also when a function of the game's has called it.
    pub(crate) fn counted<R>(&self, script: impl FnOnce() -> R) -> R {
        let Countdown::Paused { left } = self.countdown.get() else { return script() };
        self.run_for(left);
        let result = script();
        if let Some(left) = self.time_left() {
            self.countdown.set(Countdown::Paused { left });
        }
        result
    }

    pub(crate) fn is_timed(&self) -> bool {
        !matches!(self.countdown.get(), Countdown::Off)
    }

    /// Reads the clock. Once the time is up, it stays so until the call has ended.
    #[inline]
    pub(crate) fn poll(&self) -> bool {
        if self.time_left().is_some_and(|left| left.is_zero()) {
            self.spend();
        }
        self.is_spent()
    }

    /// Returns `true` only the first time that it is called after the time has run out, so that one script is blamed.
    pub(crate) fn take_blame(&self) -> bool {
        !self.is_blamed.replace(true)
    }

    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.is_spent.get()
    }

    /// Ends the call at its next instruction.
    pub(crate) fn spend(&self) {
        self.is_spent.set(true);
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.bytes.get()
    }

    /// Counts memory that leaves Lua, where Lua's own limit can't see it.
    pub(crate) fn charge(&self, bytes: usize) -> Result {
        self.copied.set(self.copied.get().saturating_add(bytes));
        if self.copied.get() <= self.bytes.get() {
            return Ok(());
        }
        let message = format!("one call handed the UI more data than the memory limit of {}", size(self.bytes.get()));
        Err(Error::of(ErrorKind::Limit, message, None))
    }

    /// Starts counting a new copy. In a call with no time limit, the memory limit applies to each copy and not to their
    /// sum.
    pub(crate) fn begin_copy(&self) {
        if !self.is_timed() {
            self.copied.set(0);
        }
    }

    pub(crate) fn out_of_time(&self) -> Error {
        let message = format!("the script ran longer than the time limit of {} s", self.time.get().as_secs_f64());
        Error::of(ErrorKind::Limit, message, Some("spread long work over frames with `ui.after`".into()))
    }

    pub(crate) fn out_of_memory(&self) -> Error {
        let message = format!("scripts need more than the memory limit of {}", size(self.bytes.get()));
        Error::of(ErrorKind::Limit, message, None)
    }
}

fn size(bytes: usize) -> String {
    const MIB: usize = 1 << 20;
    if bytes.is_multiple_of(MIB) { format!("{} MiB", bytes / MIB) } else { format!("{bytes} bytes") }
}
