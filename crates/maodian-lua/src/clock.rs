//! The only clocks that Maodian reads. They serve the time limit of scripts.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::time::Duration;

/// The time for which the thread has run. It stands still while the thread waits or the process is paused.
///
/// Asking the system is too slow to do at every check of a script. So for up to [`Self::MOMENT`] after each answer, the
/// wall clock is used instead, and a reading may be ahead of the next one by that much.
#[derive(Default)]
pub(crate) struct WorkClock {
    /// The wall clock and the thread's time when the system was last asked.
    last_answer: Cell<Option<(Duration, Duration)>>,
}

impl WorkClock {
    const MOMENT: Duration = Duration::from_millis(1);

    #[inline]
    pub(crate) fn now(&self) -> Duration {
        let wall = wall_time();
        if let Some((asked, worked)) = self.last_answer.get()
            && let Some(since) = wall.checked_sub(asked).filter(|since| *since < Self::MOMENT)
        {
            return worked + since;
        }
        let worked = thread_time();
        self.last_answer.set(Some((wall, worked)));
        worked
    }
}

/// The time since some moment in the past.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) fn wall_time() -> Duration {
    use std::time::Instant;

    static START: std::sync::OnceLock<Instant> = std::sync::OnceLock::new();
    START.get_or_init(Instant::now).elapsed()
}

/// The standard library has no clock on the web, but the C library that Lua is linked with there has.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(crate) fn wall_time() -> Duration {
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

#[cfg(all(unix, not(target_family = "wasm")))]
fn thread_time() -> Duration {
    // SAFETY: the structure holds only numbers, and the call only writes it.
    let time = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time);
        time
    };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

#[cfg(windows)]
fn thread_time() -> Duration {
    use windows_sys::Win32::Foundation::FILETIME;
    use windows_sys::Win32::System::Threading::{GetCurrentThread, GetThreadTimes};

    let [mut created, mut exited, mut kernel, mut user] = [FILETIME { dwLowDateTime: 0, dwHighDateTime: 0 }; 4];
    // SAFETY: it only writes the four times.
    unsafe { GetThreadTimes(GetCurrentThread(), &mut created, &mut exited, &mut kernel, &mut user) };
    let ticks = |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos((ticks(kernel) + ticks(user)) * 100)
}

/// A browser doesn't tell a thread's time.
#[cfg(any(target_family = "wasm", not(any(unix, windows))))]
fn thread_time() -> Duration {
    wall_time()
}
