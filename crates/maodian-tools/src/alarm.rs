//! How a tool's thread gets a sleeping game to update its UI.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::Waker;

use maodian_core::Ui;

/// How often a game that has given no waker is asked to update.
const POLL_SECONDS: f64 = 0.1;

/// Nothing here is left half changed by a panic, so a poisoned lock is as good as any.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub(crate) struct Alarm {
    is_ringing: AtomicBool,
    waker: Mutex<Option<Waker>>,
}

impl Alarm {
    pub(crate) fn ring(&self) {
        self.is_ringing.store(true, Ordering::SeqCst);
        locked(&self.waker).iter().for_each(Waker::wake_by_ref);
    }

    /// Whether it has rung since the last time. It also learns the waker, which comes with the window.
    pub(crate) fn take(&self, ui: &Ui) -> bool {
        *locked(&self.waker) = ui.waker().cloned();
        self.is_ringing.swap(false, Ordering::SeqCst)
    }

    pub(crate) fn sleep_time(&self) -> Option<f64> {
        if self.is_ringing.load(Ordering::SeqCst) {
            Some(0.0)
        } else {
            locked(&self.waker).is_none().then_some(POLL_SECONDS)
        }
    }
}
