//! The offset along one axis, and the physics that move it.

/// A fling loses all but 1/e of its speed in this many seconds.
const FLING_SECONDS: f64 = 0.325;
/// Slower than this, in units a second, a motion is over.
const REST_SPEED: f64 = 12.0;
/// The spring's angular frequency. It is critically damped, so it never swings back and forth.
const STIFFNESS: f64 = 18.0;
/// How much of a finger's movement the content follows just past its end.
const OVERSCROLL_RATIO: f64 = 0.55;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Motion {
    #[default]
    Rest,
    Fling,
    /// Animating towards this offset.
    Spring(f64),
}

/// The scroll position and motion on one axis. Lengths are logical units in `f64`, because an `f32` can't tell
/// neighbouring pixels apart beyond 16 million.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct AxisState {
    /// The offset lies outside the range while the content is pulled or thrown past its end.
    pub offset: f64,
    pub extent: f64,
    pub view: f64,
    /// How far before its start the content may rest, which leaves room for the refresh indicator.
    pub start_margin: f64,
    pub motion: Motion,
    pub speed: f64,
    /// Whether the content repeats without end. One lap is then as long as [`max`](Self::max).
    pub loops: bool,
    /// How many laps have been taken off the offset since the owner last asked.
    pub laps: i64,
}

impl AxisState {
    pub(super) fn max(&self) -> f64 {
        (self.extent - self.view).max(0.0)
    }

    pub(super) fn clamp(&self, offset: f64) -> f64 {
        match offset {
            _ if !self.loops => offset.min(self.max()).max(0.0),
            _ if offset.is_finite() => offset,
            // Home and End go to the first and the last item.
            _ => offset.min(self.max() - self.view).max(0.0),
        }
    }

    /// Brings the offset of content that loops back into the first lap.
    pub(super) fn wrap(&mut self) {
        let lap = self.max();
        if !self.loops || lap <= 0.0 || (0.0..lap).contains(&self.offset) {
            return;
        }
        let wrapped = self.offset.rem_euclid(lap) % lap;
        let taken = std::mem::replace(&mut self.offset, wrapped) - wrapped;
        self.laps = self.laps.saturating_add((taken / lap).round() as i64);
        if let Motion::Spring(target) = &mut self.motion {
            *target -= taken;
        }
    }

    /// The offset as scripts see it.
    pub(super) fn position(&self) -> f64 {
        self.clamp(self.offset)
    }

    /// Where the offset will be once an animation has ended.
    pub(super) fn destination(&self) -> f64 {
        if let Motion::Spring(target) = self.motion { self.clamp(target) } else { self.position() }
    }

    fn resting(&self, offset: f64) -> f64 {
        if self.loops { offset } else { offset.min(self.max()).max(-self.start_margin) }
    }

    /// How far the content is past its start (negative) or end.
    pub(super) fn overshoot(&self) -> f64 {
        self.offset - self.resting(self.offset)
    }

    pub(super) fn can_move(&self, delta: f64) -> bool {
        self.clamp(self.position() + delta) != self.position()
    }

    pub(super) fn stop(&mut self) {
        self.motion = Motion::Rest;
        self.speed = 0.0;
    }

    pub(super) fn go(&mut self, offset: f64, animated: bool) {
        let target = self.clamp(offset);
        if animated && target != self.offset {
            self.motion = Motion::Spring(target);
        } else {
            self.offset = target;
            self.stop();
        }
    }

    /// Moves within the range, or back towards it. Returns the part of `delta` that is left.
    pub(super) fn slide(&mut self, delta: f64) -> f64 {
        let mut goal = self.offset + delta;
        if self.overshoot() != 0.0 {
            let edge = self.resting(self.offset);
            let pull = self.pull();
            if pull * delta > 0.0 {
                return delta;
            }
            if delta.abs() < pull.abs() {
                self.stretch(delta);
                return 0.0;
            }
            goal = edge + pull + delta;
        }
        self.offset = self.resting(goal);
        goal - self.offset
    }

    /// Pulls the content past its end, against a resistance that keeps it within one view.
    pub(super) fn stretch(&mut self, delta: f64) {
        let pull = self.pull() + delta;
        let view = self.view.max(1.0);
        self.offset =
            self.resting(self.offset) + OVERSCROLL_RATIO * pull * view / (view + OVERSCROLL_RATIO * pull.abs());
    }

    /// How far a finger has to move to cause the present overshoot.
    fn pull(&self) -> f64 {
        let overshoot = self.overshoot();
        let view = self.view.max(1.0);
        overshoot * view / (OVERSCROLL_RATIO * (view - overshoot.abs()).max(view * 0.01))
    }

    /// Ends a drag at `speed`, by starting a fling or springing back into the range.
    pub(super) fn release(&mut self, speed: f64) {
        (self.motion, self.speed) = match self.overshoot() {
            0.0 if speed.abs() > REST_SPEED => (Motion::Fling, speed),
            0.0 => (Motion::Rest, 0.0),
            _ => (Motion::Spring(self.resting(self.offset)), 0.0),
        };
    }

    /// Where a release that has just happened would come to rest, if the content had no ends.
    pub(super) fn fling_end(&self) -> f64 {
        self.offset + self.speed * FLING_SECONDS
    }

    /// Changes a release that has just happened so that it comes to rest at `target`.
    pub(super) fn aim(&mut self, target: f64) {
        let distance = target - self.offset;
        if distance * self.speed > 0.0 && distance.abs() > self.view {
            // A fling ends while it still has its resting speed.
            self.speed = distance / FLING_SECONDS + REST_SPEED.copysign(distance);
        } else {
            // Any faster, and the spring would swing past the target.
            let fastest = distance.abs() * STIFFNESS;
            self.speed = self.speed.min(fastest).max(-fastest);
            self.go(target, true);
        }
    }

    /// Advances the motion. Returns whether a fling reached an end, in which case it keeps its speed.
    pub(super) fn advance(&mut self, seconds: f64) -> bool {
        match self.motion {
            Motion::Rest => {}
            Motion::Fling => {
                let kept = (-seconds / FLING_SECONDS).exp();
                let blocked = self.slide(self.speed * FLING_SECONDS * (1.0 - kept)).abs() > 1e-6;
                self.speed *= kept;
                if self.speed.abs() < REST_SPEED {
                    self.stop();
                }
                return blocked && self.motion == Motion::Fling;
            }
            Motion::Spring(target) => {
                let target = self.resting(target);
                let distance = self.offset - target;
                let kept = (-STIFFNESS * seconds).exp();
                let rate = self.speed + STIFFNESS * distance;
                self.offset = target + (distance + rate * seconds) * kept;
                self.speed = (self.speed - STIFFNESS * rate * seconds) * kept;
                if (self.offset - target).abs() < 0.25 && self.speed.abs() < REST_SPEED {
                    self.offset = target;
                    self.stop();
                }
            }
        }
        false
    }

    /// Carries a fling past the end that it reached, by at most a quarter of the view, and back.
    pub(super) fn bounce(&mut self) {
        let fastest = self.view * 0.25 * STIFFNESS * std::f64::consts::E;
        self.motion = Motion::Spring(self.offset);
        self.speed = self.speed.min(fastest).max(-fastest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn axis_state() -> AxisState {
        AxisState { extent: 10_000.0, view: 400.0, ..AxisState::default() }
    }

    #[test]
    fn a_pull_that_is_taken_back_ends_under_the_finger() {
        let mut axis_state = axis_state();
        let rest = axis_state.slide(-120.0);
        axis_state.stretch(rest);
        assert!((-66.0..-50.0).contains(&axis_state.offset), "{}", axis_state.offset);
        assert_eq!(axis_state.slide(50.0), 0.0);
        assert_eq!(axis_state.slide(100.0), 0.0);
        assert!((axis_state.offset - 30.0).abs() < 1e-9, "{}", axis_state.offset);
    }

    #[test]
    fn a_fling_goes_as_far_at_any_frame_rate() {
        let ends = [30.0, 240.0].map(|rate| {
            let mut axis_state = axis_state();
            axis_state.release(2000.0);
            while axis_state.motion != Motion::Rest {
                axis_state.advance(1.0 / rate);
            }
            axis_state.offset
        });
        assert!((ends[0] - ends[1]).abs() < 1.0 && ends[0] > 600.0, "{ends:?}");
    }
}
