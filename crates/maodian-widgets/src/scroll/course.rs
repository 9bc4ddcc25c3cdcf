//! The offset along one axis, and the physics that move it.

/// A fling loses all but 1/e of its speed in this many seconds.
const GLIDE_SECONDS: f64 = 0.325;
/// Slower than this, in units a second, a motion is over.
const REST_SPEED: f64 = 12.0;
/// The spring's angular frequency. It is critically damped, so it never swings back and forth.
const STIFFNESS: f64 = 18.0;
/// How much of a finger's movement the content follows just past its end.
const GIVE: f64 = 0.55;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Motion {
    #[default]
    Rest,
    Glide,
    /// Towards this offset.
    Spring(f64),
}

/// In logical units, as `f64`: an `f32` can't tell neighbouring pixels apart beyond 16 million.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Course {
    /// It lies outside the range while the content is pulled or thrown past its end.
    pub offset: f64,
    pub extent: f64,
    pub view: f64,
    /// How far before its start the content may rest.
    pub lead: f64,
    pub motion: Motion,
    pub speed: f64,
}

impl Course {
    pub(super) fn max(&self) -> f64 {
        (self.extent - self.view).max(0.0)
    }

    pub(super) fn clamp(&self, offset: f64) -> f64 {
        offset.min(self.max()).max(0.0)
    }

    /// The offset as scripts see it.
    pub(super) fn position(&self) -> f64 {
        self.clamp(self.offset)
    }

    /// Where it will be once an animation has ended.
    pub(super) fn destination(&self) -> f64 {
        if let Motion::Spring(target) = self.motion { self.clamp(target) } else { self.position() }
    }

    fn resting(&self, offset: f64) -> f64 {
        offset.min(self.max()).max(-self.lead)
    }

    /// How far it is past its start (negative) or end.
    pub(super) fn overshoot(&self) -> f64 {
        self.offset - self.resting(self.offset)
    }

    pub(super) fn can_move(&self, delta: f64) -> bool {
        self.clamp(self.position() + delta) != self.position()
    }

    pub(super) fn stop(&mut self) {
        (self.motion, self.speed) = (Motion::Rest, 0.0);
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
            let (edge, pull) = (self.resting(self.offset), self.pull());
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
        let (pull, view) = (self.pull() + delta, self.view.max(1.0));
        self.offset = self.resting(self.offset) + GIVE * pull * view / (view + GIVE * pull.abs());
    }

    /// How far a finger has to move to cause the present overshoot.
    fn pull(&self) -> f64 {
        let (overshoot, view) = (self.overshoot(), self.view.max(1.0));
        overshoot * view / (GIVE * (view - overshoot.abs()).max(view * 0.01))
    }

    /// Lets go at a speed.
    pub(super) fn release(&mut self, speed: f64) {
        (self.motion, self.speed) = match self.overshoot() {
            0.0 if speed.abs() > REST_SPEED => (Motion::Glide, speed),
            0.0 => (Motion::Rest, 0.0),
            _ => (Motion::Spring(self.resting(self.offset)), 0.0),
        };
    }

    /// Lets time pass. Returns whether a glide ran into an end; it then still has its speed.
    pub(super) fn advance(&mut self, seconds: f64) -> bool {
        match self.motion {
            Motion::Rest => {}
            Motion::Glide => {
                let kept = (-seconds / GLIDE_SECONDS).exp();
                let blocked = self.slide(self.speed * GLIDE_SECONDS * (1.0 - kept)).abs() > 1e-6;
                self.speed *= kept;
                if self.speed.abs() < REST_SPEED {
                    self.stop();
                }
                return blocked && self.motion == Motion::Glide;
            }
            Motion::Spring(target) => {
                let target = self.resting(target);
                let (distance, kept) = (self.offset - target, (-STIFFNESS * seconds).exp());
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

    /// Carries a glide past the end that it reached, by at most a quarter of the view, and back.
    pub(super) fn bounce(&mut self) {
        let fastest = self.view * 0.25 * STIFFNESS * std::f64::consts::E;
        (self.motion, self.speed) = (Motion::Spring(self.offset), self.speed.min(fastest).max(-fastest));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn course() -> Course {
        Course { extent: 10_000.0, view: 400.0, ..Course::default() }
    }

    #[test]
    fn a_pull_that_is_taken_back_ends_under_the_finger() {
        let mut course = course();
        let rest = course.slide(-120.0);
        course.stretch(rest);
        assert!((-66.0..-50.0).contains(&course.offset), "{}", course.offset);
        assert_eq!(course.slide(50.0), 0.0);
        assert_eq!(course.slide(100.0), 0.0);
        assert!((course.offset - 30.0).abs() < 1e-9, "{}", course.offset);
    }

    #[test]
    fn a_fling_goes_as_far_at_any_frame_rate() {
        let ends = [30.0, 240.0].map(|rate| {
            let mut course = course();
            course.release(2000.0);
            while course.motion != Motion::Rest {
                course.advance(1.0 / rate);
            }
            course.offset
        });
        assert!((ends[0] - ends[1]).abs() < 1.0 && ends[0] > 600.0, "{ends:?}");
    }
}
