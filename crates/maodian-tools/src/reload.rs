//! Reloads a UI when a file that it has read changes.
//!
//! It polls those files, rather than have the system watch the project: that also works on shared folders and with a
//! game's own mounts, and a log or a saved game beside the layouts sets nothing off.

use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use maodian_core::{Error, Result, Tool, Ui};
use maodian_vfs::Vfs;

use crate::alarm::{Alarm, locked};

const PAUSE: Duration = Duration::from_millis(100);
/// A large project is looked at less often, so that this takes a fiftieth of a core at most.
const PAUSE_PER_SCAN: u32 = 50;
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

struct Shared {
    files: Mutex<Vfs>,
    alarm: Alarm,
}

struct HotReload {
    shared: Arc<Shared>,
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
    let shared = Arc::new(Shared { files: ui.files().clone().into(), alarm: Alarm::default() });
    let (weak, revision) = (Arc::downgrade(&shared), ui.files().revision());
    let thread = std::thread::Builder::new().name("maodian hot reload".into());
    thread.spawn(move || watch(&weak, revision)).map_err(|error| Error::new(format!("can't watch files: {error}")))?;
    ui.add_tool(HotReload { shared, on_reload: Box::new(on_reload) });
    Ok(())
}

/// Ends with the UI.
fn watch(shared: &Weak<Shared>, mut loaded: u64) {
    let mut seen = loaded;
    while let Some(shared) = shared.upgrade() {
        let (start, files) = (Instant::now(), locked(&shared.files).clone());
        let before = std::mem::replace(&mut seen, files.revision());
        // A save is several writes, and a checkout many files: wait until two looks agree.
        if seen == before && std::mem::replace(&mut loaded, seen) != seen {
            shared.alarm.ring();
        }
        drop(shared);
        std::thread::sleep((start.elapsed() * PAUSE_PER_SCAN).clamp(PAUSE, LONGEST_PAUSE));
    }
}

impl Tool for HotReload {
    fn before_update(&mut self, ui: &mut Ui) {
        *locked(&self.shared.files) = ui.files().clone();
        if self.shared.alarm.take(ui) {
            let result = ui.reload();
            if ui.report_failure(result).is_some() {
                (self.on_reload)(ui);
            }
        }
    }

    fn sleep_time(&self) -> Option<f64> {
        self.shared.alarm.sleep_time()
    }
}
