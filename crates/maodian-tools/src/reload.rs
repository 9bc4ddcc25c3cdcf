//! Reloads a UI when a file that it has read changes.
//!
//! It polls those files, rather than have the system watch the project: that also works on shared folders and with a
//! game's own mounts, and a log or a saved game beside the layouts causes no reload.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use maodian_core::{Error, Result, Tool, Ui};
use maodian_vfs::Vfs;

use crate::wake::{WakeSignal, locked};

const PAUSE: Duration = Duration::from_millis(100);
/// A large project is looked at less often, so that this takes a fiftieth of a core at most.
const PAUSE_PER_SCAN: u32 = 50;
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

struct Shared {
    files: Mutex<Vfs>,
    wake_signal: WakeSignal,
    is_over: AtomicBool,
}

struct HotReload {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
    on_reload: Box<dyn FnMut(&mut Ui)>,
}

/// From now on, an update [reloads](Ui::reload) the UI if one of its files has been saved.
///
/// A faulty save is shown over the last good UI, and [reported](Ui::take_diagnostics).
///
/// # Errors
/// When the platform has no threads.
pub fn hot_reload(ui: &mut Ui) -> Result {
    hot_reload_with(ui, |_| {})
}

/// As [`hot_reload`], and calls `on_reload` after each one that succeeds, for the game to find its widgets again.
///
/// # Errors
/// When the platform has no threads.
pub fn hot_reload_with(ui: &mut Ui, on_reload: impl FnMut(&mut Ui) + 'static) -> Result {
    let shared = Arc::new(Shared {
        files: ui.files().clone().into(),
        wake_signal: WakeSignal::default(),
        is_over: false.into(),
    });
    let watcher = shared.clone();
    let revision = ui.files().revision();
    let thread = thread::Builder::new().name("maodian hot reload".into()).spawn(move || watcher.watch(revision));
    let thread = thread.map_err(|error| Error::new(format!("can't watch files: {error}")))?;
    ui.add_tool(HotReload { shared, thread: Some(thread), on_reload: Box::new(on_reload) });
    Ok(())
}

impl Shared {
    fn watch(&self, mut loaded: u64) {
        let mut seen = loaded;
        while !self.is_over.load(Ordering::SeqCst) {
            let start = Instant::now();
            let before = std::mem::replace(&mut seen, locked(&self.files).revision());
            // A save is several writes, and a checkout many files: wait until two scans agree.
            if seen == before && seen != loaded {
                loaded = seen;
                self.wake_signal.raise();
            }
            thread::park_timeout((start.elapsed() * PAUSE_PER_SCAN).clamp(PAUSE, LONGEST_PAUSE));
        }
    }
}

/// Its thread must be gone before a game unloads the library.
impl Drop for HotReload {
    fn drop(&mut self) {
        self.shared.is_over.store(true, Ordering::SeqCst);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            _ = thread.join();
        }
    }
}

impl Tool for HotReload {
    fn before_update(&mut self, ui: &mut Ui) {
        // The game may have mounted more files. If a scan holds the lock, this waits for the next frame instead.
        if let Ok(mut files) = self.shared.files.try_lock() {
            *files = ui.files().clone();
        }
        if self.shared.wake_signal.take(ui) {
            let result = ui.reload();
            if ui.report_failure(result).is_some() {
                (self.on_reload)(ui);
            }
        }
    }

    fn sleep_time(&self) -> Option<f64> {
        self.shared.wake_signal.sleep_time()
    }
}
