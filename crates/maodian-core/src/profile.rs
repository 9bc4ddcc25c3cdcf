//! Where a frame's time went, and markers for the game's own profiler. While they are off, each costs a pass a branch.

use std::rc::Rc;
use std::time::Duration;

use maodian_value::WidgetId;

use crate::Ui;

crate::keywords! {
    /// A part of a frame's work.
    pub enum Pass {
        /// Hit testing and events, with their handlers.
        Input = "input",
        /// Timers and widgets' ticks, with their scripts.
        Timers = "timers",
        /// Transitions, tweens and timelines.
        Animation = "animation",
        /// Bindings to data that changed.
        Bindings = "bindings",
        /// Measuring, shaping and placing.
        Layout = "layout",
        /// Painting, rasterising and listing the draws.
        Paint = "paint",
    }
}

const PASSES: [Pass; 6] = [Pass::Input, Pass::Timers, Pass::Animation, Pass::Bindings, Pass::Layout, Pass::Paint];

/// What was done for one frame, from the end of the update before it.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    times: [Duration; PASSES.len()],
    repainted: Vec<WidgetId>,
}

impl Profile {
    /// The time of each pass, without that of the passes that it set off.
    pub fn times(&self) -> impl Iterator<Item = (Pass, Duration)> {
        PASSES.into_iter().zip(self.times)
    }

    /// The widgets and parts that were painted.
    pub fn repainted(&self) -> &[WidgetId] {
        &self.repainted
    }
}

pub(crate) struct Profiler {
    clock: Box<dyn Fn() -> Duration>,
    pass: Option<Pass>,
    since: Duration,
    running: Profile,
    last: Profile,
}

impl Profiler {
    pub(crate) fn repainted_mut(&mut self) -> &mut Vec<WidgetId> {
        &mut self.running.repainted
    }

    /// Returns the pass that was running.
    #[cold]
    fn switch(&mut self, pass: Option<Pass>) -> Option<Pass> {
        let now = (self.clock)();
        let spent = now.saturating_sub(std::mem::replace(&mut self.since, now));
        std::mem::replace(&mut self.pass, pass).inspect(|before| self.running.times[*before as usize] += spent)
    }
}

pub(crate) struct Markers {
    begin: Box<dyn Fn(Pass)>,
    end: Box<dyn Fn(Pass)>,
}

impl Ui {
    /// Calls `begin` and `end` around each pass, to open and close a zone of the game's profiler.
    ///
    /// A pass may run several times in a frame, inside another, and outside [`update`](Self::update), as input does.
    /// The calls always nest.
    ///
    /// ```
    /// # let mut ui = maodian_core::Ui::new();
    /// ui.set_markers(|pass| println!("begin {}", pass.name()), |pass| println!("end {}", pass.name()));
    /// ```
    pub fn set_markers(&mut self, begin: impl Fn(Pass) + 'static, end: impl Fn(Pass) + 'static) {
        self.markers = Some(Rc::new(Markers { begin: Box::new(begin), end: Box::new(end) }));
    }

    /// Stops calling the [markers](Self::set_markers), once the passes that have begun have ended.
    pub fn clear_markers(&mut self) {
        self.markers = None;
    }

    /// Starts to keep a [`Profile`] of each frame. `clock` gives the time since any fixed moment.
    ///
    /// ```
    /// # let mut ui = maodian_core::Ui::new();
    /// let start = std::time::Instant::now();
    /// ui.start_profiling(move || start.elapsed());
    /// ui.update(0.0);
    /// assert_eq!(ui.profile().map(|profile| profile.times().count()), Some(6));
    /// ```
    pub fn start_profiling(&mut self, clock: impl Fn() -> Duration + 'static) {
        let (running, last) = Default::default();
        self.profiler =
            Some(Box::new(Profiler { clock: Box::new(clock), pass: None, since: Duration::ZERO, running, last }));
    }

    /// Stops keeping a profile, and drops the clock.
    pub fn stop_profiling(&mut self) {
        self.profiler = None;
    }

    /// The last frame's profile, while one is [kept](Self::start_profiling).
    pub fn profile(&self) -> Option<&Profile> {
        self.profiler.as_ref().map(|profiler| &profiler.last)
    }

    #[inline]
    pub(crate) fn timed<R>(&mut self, pass: Pass, work: impl FnOnce(&mut Self) -> R) -> R {
        // A handler may replace the markers, and the pass must end with those that it began with.
        let markers = self.markers.clone();
        if let Some(markers) = &markers {
            (markers.begin)(pass);
        }
        let outer = self.profiler.as_mut().and_then(|profiler| profiler.switch(Some(pass)));
        let result = work(self);
        if let Some(profiler) = &mut self.profiler {
            profiler.switch(outer);
        }
        if let Some(markers) = markers {
            (markers.end)(pass);
        }
        result
    }

    #[inline]
    pub(crate) fn end_profile(&mut self) {
        if let Some(profiler) = &mut self.profiler {
            profiler.last = std::mem::take(&mut profiler.running);
        }
    }
}
