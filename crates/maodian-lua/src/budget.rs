//! What one call from the UI may spend, and the only clock that Maodian reads.

use std::cell::Cell;
use std::time::Duration;

use maodian_core::{Error, ErrorKind, Limits, Result};

/// The time since some moment in the past.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn now() -> Duration {
    use std::time::Instant;

    static START: std::sync::OnceLock<Instant> = std::sync::OnceLock::new();
    START.get_or_init(Instant::now).elapsed()
}

/// The standard library has no clock on the web, but the C library that Lua is linked with there has.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
#[allow(unsafe_code)]
fn now() -> Duration {
    #[link(wasm_import_module = "wasi_snapshot_preview1")]
    unsafe extern "C" {
        fn clock_time_get(clock: u32, precision: u64, nanoseconds: &mut u64) -> u32;
    }
    const MONOTONIC: u32 = 1;
    let mut nanoseconds = 0;
    // SAFETY: it only writes the number.
    unsafe { clock_time_get(MONOTONIC, 1_000_000, &mut nanoseconds) };
    Duration::from_nanos(nanoseconds)
}

/// The limits of the call that is running. Calls that it causes share them.
#[derive(Default)]
pub(crate) struct Budget {
    deadline: Cell<Option<Duration>>,
    is_spent: Cell<bool>,
    time: Cell<Duration>,
    bytes: Cell<usize>,
    copied: Cell<usize>,
}

impl Budget {
    /// Returns whether the clock was started, and so has to be [stopped](Self::stop) by this caller.
    pub(crate) fn start(&self, limits: &Limits, is_timed: bool) -> bool {
        if self.is_timed() {
            return false;
        }
        self.time.set(limits.script_time);
        self.bytes.set(limits.script_bytes);
        self.copied.set(0);
        self.deadline.set(is_timed.then(|| now().saturating_add(limits.script_time)));
        true
    }

    pub(crate) fn stop(&self) {
        self.deadline.set(None);
        self.is_spent.set(false);
        self.copied.set(0);
    }

    /// Stops the clock while `wait` runs. Calls that it makes get budgets of their own.
    pub(crate) fn suspended<R>(&self, wait: impl FnOnce() -> R) -> R {
        let left = self.deadline.take().map(|deadline| deadline.saturating_sub(now()));
        let result = wait();
        self.deadline.set(left.map(|left| now().saturating_add(left)));
        result
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.deadline.get().is_some()
    }

    /// Reads the clock. Once the time is up, it stays so until the call has ended.
    #[inline]
    pub(crate) fn poll(&self) -> bool {
        if self.deadline.get().is_some_and(|deadline| now() >= deadline) {
            self.spend();
        }
        self.is_spent()
    }

    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.is_spent.get()
    }

    /// Ends the call at its next instruction.
    pub(crate) fn spend(&self) {
        self.is_spent.set(true);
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

    /// A call with no time limit may copy without end, though not in one piece.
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
