//! How a tool's thread gets a sleeping game to update its UI.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::Waker;

use maodian_core::Ui;

/// How often a game that has given no waker is asked to update.
const POLL_SECONDS: f64 = 0.1;

/// Ignores poisoning: no value behind these locks is left half changed by a panic.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub(crate) struct WakeSignal {
    is_raised: AtomicBool,
    waker: Mutex<Option<Waker>>,
}

impl WakeSignal {
    pub(crate) fn raise(&self) {
        self.is_raised.store(true, Ordering::SeqCst);
        if let Some(waker) = &*locked(&self.waker) {
            waker.wake_by_ref();
        }
    }

    /// Clears the signal, and returns whether it was set. It also takes the UI's waker, which is set only once a window
    /// has opened.
    pub(crate) fn take(&self, ui: &Ui) -> bool {
        *locked(&self.waker) = ui.waker().cloned();
        self.is_raised.swap(false, Ordering::SeqCst)
    }

    pub(crate) fn sleep_time(&self) -> Option<f64> {
        if self.is_raised.load(Ordering::SeqCst) {
            Some(0.0)
        } else {
            locked(&self.waker).is_none().then_some(POLL_SECONDS)
        }
    }
}
