//! The order of a clip's frames, and how long each lasts.

use maodian_core::{AnimationFrame, Value};

/// One tick steps through no more frames than this. Time beyond them is dropped.
const MOST_STEPS: i64 = 1 << 16;

/// A *round* shows each frame once or, with `swings`, goes there and back.
pub(super) struct Schedule<'a> {
    /// At least 1.
    pub count: i64,
    pub swings: bool,
    pub loops: bool,
    /// The frames' own durations, which take the place of `fps`.
    pub timed: Option<&'a [AnimationFrame]>,
    pub fps: f64,
    /// Extra seconds for the first frames.
    pub delays: &'a [Value],
    /// Extra seconds for the first frame of each round after the first.
    pub repeat_delay: f64,
}

/// Where a clip is.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    /// From 0.
    pub frame: i64,
    /// Whether it is swinging back.
    pub is_returning: bool,
    /// Whether it has finished a round.
    pub has_repeated: bool,
}

/// Where a clip is after some time.
pub(super) struct Advance {
    pub position: Position,
    /// How long it has shown that frame.
    pub shown_for: f64,
    /// How long that frame lasts in all; `None` once the clip has finished.
    pub lasts: Option<f64>,
}

impl Schedule<'_> {
    /// `seconds` count from when the frame at `position` was first shown.
    pub(super) fn advance(&self, mut position: Position, mut seconds: f64) -> Advance {
        if !self.swings && self.timed.is_none() && self.delays.is_empty() && self.repeat_delay == 0.0 {
            return self.advance_evenly(position, seconds);
        }
        // The seconds that were left when a round last began.
        let mut round_began = None;
        for _ in 0..MOST_STEPS {
            let lasts = self.duration(position);
            if seconds < lasts {
                return Advance { position, shown_for: seconds, lasts: Some(lasts) };
            }
            let Some(next) = self.after(position) else { return Advance { position, shown_for: 0.0, lasts: None } };
            position = next;
            seconds -= lasts;
            if position.frame == 0
                && let Some(round) = round_began.replace(seconds).map(|began| began - seconds).filter(|it| *it > 0.0)
            {
                seconds %= round;
            }
        }
        Advance { position, shown_for: 0.0, lasts: Some(self.duration(position)) }
    }

    fn advance_evenly(&self, position: Position, seconds: f64) -> Advance {
        let steps = (seconds * self.fps).floor();
        let next = position.frame.saturating_add(steps as i64);
        let has_finished = next >= self.count && !self.loops;
        Advance {
            position: Position { frame: if has_finished { self.count - 1 } else { next % self.count }, ..position },
            shown_for: seconds - steps / self.fps,
            lasts: (!has_finished).then_some(1.0 / self.fps),
        }
    }

    fn duration(&self, Position { frame, has_repeated, .. }: Position) -> f64 {
        let own = self.timed.and_then(|timed| timed.get(frame as usize)).map_or(1.0 / self.fps, |it| it.seconds);
        let delay = self.delays.get(frame as usize).and_then(Value::as_number).unwrap_or(0.0);
        own + delay + if frame == 0 && has_repeated { self.repeat_delay } else { 0.0 }
    }

    /// `None` at the end of a clip that doesn't loop.
    fn after(&self, position: Position) -> Option<Position> {
        let is_at_last = position.frame + 1 == self.count;
        let next_round = Position { frame: 0, is_returning: false, has_repeated: true };
        if !(is_at_last || self.swings && position.is_returning) {
            return Some(Position { frame: position.frame + 1, ..position });
        }
        match position.frame {
            1 if self.swings && self.loops => Some(next_round),
            1.. if self.swings => Some(Position { frame: position.frame - 1, is_returning: true, ..position }),
            _ => self.loops.then_some(next_round),
        }
    }
}
