//! Images and glyphs that are on their way, and the widgets that wait for them.
//!
//! While a widget is painted, what it lacks is only noted (`misses.rs`). Painting then decides whether to load that at
//! once, or to have it `request`ed. A request becomes a task (`requests.rs`), which a job runs, and a later update
//! takes the outcome in (`arrivals.rs`) and paints the widgets that waited.

mod arrivals;
mod job;
mod misses;
mod requests;
mod task;
mod uploads;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use maodian_markup::Place;
use maodian_sprites::SpriteLoader;
use maodian_text::{GlyphKey, Rasterizer};
use maodian_value::WidgetId;
use rustc_hash::{FxHashMap, FxHashSet};

use self::job::Inbox;
pub use self::job::{Job, Loading};
use self::task::Task;
use super::variants::Variant;
use super::{Baking, Entry, GlyphEffect, Image};

/// How often a host is asked to update while jobs are out and it has given no waker, in seconds.
pub(crate) const QUICK_POLL: f64 = 1.0 / 60.0;
/// How often a file is asked for once it is overdue.
pub(crate) const SLOW_POLL: f64 = 0.1;
/// A file is overdue when its reader has answered "later" this often.
const OVERDUE: u32 = 12;

/// Something that is not in the atlas yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Want {
    /// Its file has to be decoded.
    Image(Image),
    /// It has to be drawn at another size, or in grey. Only one variant of an image is made at a time.
    Variant(Image),
    /// The atlas entry of this number has not all been given to the frame.
    Upload(u32),
    Glyph(GlyphKey, GlyphEffect),
    /// The path with this atlas key has to be baked.
    Path(u64),
}

impl Want {
    pub(crate) fn is_glyph(&self) -> bool {
        matches!(self, Self::Glyph(..))
    }
}

/// What a widget waits for.
#[derive(Default)]
pub(crate) struct Waiter {
    pub wants: Vec<Want>,
    /// It has asked for the size of an image whose file had not arrived.
    pub needs_measuring: bool,
}

#[derive(Default)]
pub(crate) struct Loader {
    /// It comes before `mode`, so that when the UI is dropped, a pool finds its remaining jobs unwanted.
    inbox: Arc<Inbox>,
    /// `None` until the game or its host chooses.
    pub mode: Option<Loading>,
    /// The next update loads all that it needs at once.
    pub is_hurried: bool,
    /// Whether this update may leave work to jobs.
    pub is_deferring: bool,
    /// Whether the code that is running may be answered with nothing, for now.
    pub may_miss: bool,
    /// What the widget that is being painted has lacked.
    pub missed: Vec<Want>,
    /// The atlas key and the variant of each [`Want::Variant`] among them.
    missed_variants: Vec<(Image, u64, Variant)>,
    /// Whether that widget is new to the screen. If not, its paths are changing, and have to keep up.
    pub is_widget_new: bool,
    /// The atlas key and the work of each [`Want::Path`] among them.
    missed_paths: Vec<(u64, Baking)>,
    /// What that widget showed before, and may show until its new images have come.
    stand_ins: Vec<(Image, Entry)>,
    /// How many glyphs this update has rasterised at once, to keep text on the screen whole.
    pub hurried_glyphs: usize,
    pub waiters: FxHashMap<WidgetId, Waiter>,

    /// All that has been requested and has not arrived.
    pending: FxHashSet<Want>,
    /// How many requests have arrived since loading was last idle.
    pub done: usize,
    /// Where each pending image was first named, for its warnings.
    places: FxHashMap<Image, Place>,
    /// The pending images that go into the atlas even if no widget waits for them.
    preloaded: FxHashSet<Image>,
    /// How often the reader of each pending image has answered "later".
    late: FxHashMap<Image, u32>,
    /// Those of them that no task is asking for now, the longest waiting first.
    retries: VecDeque<Image>,
    /// The unread images whose size has been taken from a header.
    sized: FxHashSet<Image>,
    /// The atlas key of the variant that a job last made of each image.
    newest_variants: FxHashMap<Image, u64>,

    /// The glyphs that are in no task yet.
    loose_glyphs: Vec<(GlyphKey, GlyphEffect)>,
    queue: VecDeque<Task>,
    /// How many jobs have been given out whose outcomes have not been taken.
    jobs_out: usize,
    uploads: VecDeque<uploads::Upload>,
    reloads: u32,
    page_loader: Arc<Mutex<SpriteLoader>>,
    spare_rasterizer: Option<Box<Rasterizer>>,
}

impl Loader {
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.pending.is_empty() && self.waiters.is_empty() && self.jobs_out == 0
    }

    /// Whether the reader of an image has answered "later".
    pub(super) fn is_late(&self, image: Image) -> bool {
        self.late.contains_key(&image)
    }

    pub(crate) fn pending_count(&self) -> usize {
        self.pending.len()
    }

    pub(crate) fn is_asynchronous(&self) -> bool {
        matches!(self.mode, Some(Loading::Spread | Loading::Jobs(_)))
    }

    pub(crate) fn wait(&mut self, widget: WidgetId, wants: &[Want], needs_measuring: bool) {
        let waiter = self.waiters.entry(widget).or_default();
        let mut known: FxHashSet<Want> = waiter.wants.iter().copied().collect();
        waiter.wants.extend(wants.iter().filter(|want| known.insert(**want)));
        waiter.needs_measuring |= needs_measuring;
    }

    /// Takes the widgets that have an image to show, or all of their glyphs.
    pub(crate) fn take_served_waiters(&mut self) -> Vec<(WidgetId, Waiter)> {
        let is_served = |_: &WidgetId, waiter: &mut Waiter| {
            let has_come = |want: &Want| !self.pending.contains(want);
            let has_become_overdue =
                |want: &Want| matches!(want, Want::Image(it) if self.late.get(it) == Some(&OVERDUE));
            let mut images = waiter.wants.iter().filter(|want| !want.is_glyph());
            let mut glyphs = waiter.wants.iter().filter(|want| want.is_glyph()).peekable();
            images.any(|want| has_come(want) || has_become_overdue(want))
                || glyphs.peek().is_some() && glyphs.all(has_come)
        };
        self.waiters.extract_if(is_served).collect()
    }

    /// How long the host may sleep, as far as images and glyphs go.
    pub(crate) fn sleep_time(&self, has_waker: bool) -> Option<f64> {
        if self.is_idle() {
            return None;
        }
        let are_all_served = self.pending.is_empty() && !self.waiters.is_empty();
        let has_work = self.can_start_tasks() || !self.uploads.is_empty();
        if self.is_hurried || are_all_served || has_work || self.inbox.has_news() {
            return Some(0.0);
        }
        let for_files = self.late.values().map(|answers| if *answers < OVERDUE { QUICK_POLL } else { SLOW_POLL });
        let for_jobs =
            (!has_waker && self.jobs_out > self.late.len().saturating_sub(self.retries.len())).then_some(QUICK_POLL);
        for_files.chain(for_jobs).reduce(f64::min)
    }

    /// Whatever has been read of the images' files is out of date.
    pub(super) fn forget_files(&mut self) {
        self.reloads = self.reloads.wrapping_add(1);
        self.sized.clear();
        self.newest_variants.clear();
        self.forget_pages();
    }

    /// Frees the pages of atlases and packs that jobs have decoded.
    pub(super) fn forget_pages(&mut self) {
        self.page_loader = Arc::default();
    }

    /// The bytes of those pages, or 0 while a job uses them.
    pub(super) fn page_bytes(&self) -> usize {
        self.page_loader.try_lock().map_or(0, |loader| loader.cached_bytes())
    }
}
