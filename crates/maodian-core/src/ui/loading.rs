//! The game's calls about asynchronous loading, and its part in each update.

use maodian_value::Value;

use crate::assets::{Loading, QUICK_POLL, SLOW_POLL};
use crate::tree::Flags;
use crate::{Event, Preload, Ui};

/// The message that tells scripts of progress.
const PROGRESS_MESSAGE: &str = "ui:loading";

/// How far loading has come, in images, glyphs and files, since it last began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadingProgress {
    /// How many are ready.
    pub done: usize,
    /// How many have been asked for. It grows as more are found to be needed.
    pub total: usize,
}

impl LoadingProgress {
    /// Whether nothing is on its way.
    pub fn is_done(self) -> bool {
        self.done == self.total
    }
}

impl From<LoadingProgress> for Value {
    fn from(LoadingProgress { done, total }: LoadingProgress) -> Self {
        let fraction = if done == total { 1.0 } else { done as f64 / total as f64 };
        Self::map([("done", Self::from(done as i64)), ("total", (total as i64).into()), ("fraction", fraction.into())])
    }
}

/// What the UI keeps about loading, beside the cache's own record.
#[derive(Default)]
pub(crate) struct LoadingState {
    /// What scripts were last told.
    announced: LoadingProgress,
    /// Files may have come that were missing before.
    pub should_look_for_files: bool,
}

impl Ui {
    /// Chooses where images are decoded and glyphs are rasterised. A new UI does it [at once](Loading::Immediate).
    ///
    /// ```
    /// # use maodian_core::{Loading, Ui};
    /// # let mut ui = Ui::new();
    /// ui.set_loading(Loading::jobs(|job| drop(std::thread::spawn(|| job.run()))));
    /// ```
    pub fn set_loading(&mut self, loading: Loading) {
        self.assets_ctx().recall_jobs();
        self.assets.loader.mode = Some(loading);
    }

    /// As [`set_loading`](Self::set_loading), unless that has been called. It is for hosts, so that the game's own
    /// choice stands.
    pub fn set_default_loading(&mut self, loading: impl FnOnce() -> Loading) {
        if self.assets.loader.mode.is_none() {
            self.set_loading(loading());
        }
    }

    /// How far loading has come. What is needed is found as it is first painted, in [`update`](Self::update).
    pub fn loading_progress(&self) -> LoadingProgress {
        let left = self.assets.loader.pending_count() + self.env.late_files.len() + self.library.later.len();
        let done = self.assets.loader.done;
        if done + left == 0 { self.loading.announced } else { LoadingProgress { done, total: done + left } }
    }

    /// Has the next [`update`](Self::update) load all that it needs at once, as for a screenshot. Only files whose
    /// reader answers "later" are still left out.
    pub fn finish_loading(&mut self) {
        self.assets.loader.is_hurried = true;
    }

    /// Has a [`Preload`] done in the way that [`set_loading`](Self::set_loading) chose, and its results taken in.
    pub fn start_preload(&mut self, preload: Preload) {
        self.assets_ctx().request_preload(preload);
        if self.assets.loader.is_asynchronous() {
            self.spawn_jobs();
        } else if !self.is_busy() {
            self.assets.loader.is_deferring = false;
            self.take_arrivals();
        }
    }

    /// Has the next update look again for the images and fonts that were missing, as after a download. A new mount
    /// does this by itself, and a file whose reader answers "later" needs no call either.
    pub fn files_arrived(&mut self) {
        self.loading.should_look_for_files = true;
    }

    #[inline]
    fn is_loading_idle(&self) -> bool {
        self.assets.loader.is_idle() && self.env.late_files.is_empty() && self.library.later.is_empty()
    }

    /// Starts an update: takes in what has arrived, and has the widgets that waited for it painted.
    #[inline]
    pub(super) fn begin_loading(&mut self) {
        let loader = &mut self.assets.loader;
        loader.is_deferring = loader.is_asynchronous() && !loader.is_hurried;
        loader.hurried_glyphs = 0;
        if !self.is_loading_idle() || self.loading.should_look_for_files {
            self.advance_loading();
        }
    }

    #[cold]
    fn advance_loading(&mut self) {
        let loader = &mut self.assets.loader;
        loader.is_hurried |= loader.has_lost_a_job();
        loader.is_deferring &= !loader.is_hurried;
        let waiting = loader.waiters.len();
        // A hidden widget is painted anew when it is shown, and then asks again.
        loader.waiters.retain(|widget, waiter| {
            self.tree.index(*widget).is_some_and(|ix| waiter.needs_measuring || self.tree[ix].is(Flags::SHOWN))
        });
        self.scene.draws_stale |= loader.waiters.len() < waiting;
        if loader.is_hurried && loader.is_asynchronous() {
            self.assets_ctx().recall_jobs();
        }
        self.look_for_late_files();
        self.assets_ctx().retry_late_images();
        self.take_arrivals();
        self.advance_later_openings();
    }

    fn take_arrivals(&mut self) {
        let arrivals = self.assets_ctx().take_arrivals();
        self.scene.draws_stale |= arrivals.has_any;
        if arrivals.has_resized {
            self.invalidate_all();
        }
        for (widget, waiter) in self.assets.loader.take_served_waiters() {
            let Some(ix) = self.tree.index(widget) else { continue };
            self.scene.draws_stale = true;
            self.hits.hover_stale = true;
            if waiter.needs_measuring {
                self.text_changed(ix);
            } else {
                self.scene.repaint_node(&mut self.tree, ix);
            }
            // Only now can a `Clip` learn that its file has frames.
            if arrivals.has_late_file {
                self.request_tick(widget, 0.0);
            }
        }
    }

    fn look_for_late_files(&mut self) {
        let was_told = std::mem::take(&mut self.loading.should_look_for_files);
        let arrived = self.env.take_arrived_files();
        self.assets.loader.done += arrived.len();
        if was_told && self.assets_ctx().forget_missing_images() {
            self.invalidate_all();
        }
        if (was_told || !arrived.is_empty()) && self.assets_ctx().forget_missing_fonts() {
            self.language_changed();
            self.invalidate_all();
        }
        if arrived.iter().any(|path| maodian_vfs::extension(path) == "ftl") {
            let (messages, faults) = self.read_languages();
            self.env.diagnostics.extend(faults);
            self.use_messages(messages);
        }
    }

    /// Ends an update: gives out the jobs that painting has asked for, and tells scripts what has changed.
    #[inline]
    pub(super) fn end_loading(&mut self) {
        self.assets.loader.is_hurried = false;
        if !self.is_loading_idle() || self.assets.loader.done > 0 || !self.scene.revealed.is_empty() {
            self.spawn_jobs();
            self.announce_loading();
        }
    }

    pub(crate) fn spawn_jobs(&mut self) {
        let waker = self.waker().cloned();
        self.assets_ctx().spawn_jobs(waker.as_ref());
    }

    fn announce_loading(&mut self) {
        let progress = self.loading_progress();
        if progress.is_done() {
            self.assets.loader.done = 0;
        }
        let revealed = std::mem::take(&mut self.scene.revealed);
        if std::mem::replace(&mut self.loading.announced, progress) != progress {
            self.post(PROGRESS_MESSAGE, progress);
        }
        for window in revealed {
            self.emit(Event::new("ready", window).without_bubbling());
        }
    }

    /// How long the host may sleep, as far as loading goes.
    #[inline]
    pub(super) fn loading_sleep_time(&self) -> Option<f64> {
        if self.loading.should_look_for_files || self.assets.loader.done > 0 && self.is_loading_idle() {
            return Some(0.0);
        }
        let for_files = (!self.env.late_files.is_empty()).then_some(SLOW_POLL);
        let for_layouts = (!self.library.later.is_empty()).then_some(QUICK_POLL);
        let for_art = self.assets.loader.sleep_time(self.waker().is_some());
        for_art.into_iter().chain(for_files).chain(for_layouts).reduce(f64::min)
    }
}
