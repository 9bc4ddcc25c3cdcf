//! From the time that a run has played to a place among its keys.

/// Allows for rounding: sixty steps of 1/60 add up to slightly less than a second.
pub(super) const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    /// The seconds from the first key to the last.
    pub duration: f64,
    pub delay: f64,
    /// A whole number, or infinity. With `ping_pong`, a loop is there and back.
    pub loops: f64,
    pub ping_pong: bool,
    pub backwards: bool,
}

impl Default for Timing {
    fn default() -> Self {
        Self { duration: 0.0, delay: 0.0, loops: 1.0, ping_pong: false, backwards: false }
    }
}

impl Timing {
    fn loop_duration(&self) -> f64 {
        if self.ping_pong { self.duration * 2.0 } else { self.duration }
    }

    /// The position at which it is over.
    pub(super) fn end(&self) -> f64 {
        self.delay + if self.duration > TOLERANCE { self.loop_duration() * self.loops } else { 0.0 }
    }

    pub(super) fn is_over(&self, position: f64) -> bool {
        position + TOLERANCE >= self.end()
    }

    /// The time among the keys, and whether that is growing.
    #[inline(always)]
    pub(super) fn locate(&self, position: f64) -> (f64, bool) {
        let played = position - self.delay;
        let (time, forwards) = if self.is_over(position) {
            (if self.ping_pong { 0.0 } else { self.duration }, true)
        } else if played <= 0.0 {
            (0.0, true)
        } else {
            // A remainder is slow, and the first lap needs none.
            let ahead = played + TOLERANCE;
            let wrapped = if ahead < self.loop_duration() { ahead } else { ahead % self.loop_duration() };
            let in_lap = (wrapped - TOLERANCE).max(0.0);
            if in_lap + TOLERANCE < self.duration { (in_lap, true) } else { (self.loop_duration() - in_lap, false) }
        };
        let time = time.clamp(0.0, self.duration);
        if self.backwards { (self.duration - time, !forwards) } else { (time, forwards) }
    }

    /// The latest position after `from` and up to `to` at which it passes `time` among the keys. However many loops
    /// one update skips, a cue is given once.
    pub(super) fn passes(&self, time: f64, from: f64, to: f64) -> Option<f64> {
        let there = if self.backwards { self.duration - time } else { time };
        let back = Some(self.loop_duration() - there).filter(|_| self.ping_pong && there > 0.0);
        let latest = |in_lap: f64| {
            let laps = if self.duration > TOLERANCE { (to - self.delay - in_lap) / self.loop_duration() } else { 0.0 };
            let position = self.delay + in_lap + laps.floor().clamp(0.0, self.loops - 1.0) * self.loop_duration();
            (from < position && position <= to).then_some(position)
        };
        [Some(there), back].into_iter().flatten().filter_map(latest).reduce(f64::max)
    }
}
