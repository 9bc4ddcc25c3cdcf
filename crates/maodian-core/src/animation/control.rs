//! Playing, pausing and seeking, for timelines and tweens alike.

use maodian_value::{Text, WidgetId};

use super::timing::TOLERANCE;
use super::{AnimationId, Phase, Role, Run};
use crate::tree::Flags;
use crate::{Error, ErrorKind, Function, Result, Ui};

/// An animation's progress.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnimationInfo {
    /// A timeline's `name`.
    pub name: Text,
    /// The widget that it is written in or was started on; for a timeline at the top of a layout, the screen.
    pub widget: WidgetId,
    /// The seconds from its first key, within the present loop.
    pub time: f64,
    /// The seconds from its first key to its last.
    pub duration: f64,
    /// Whether it is neither paused nor stopped.
    pub is_playing: bool,
    /// How many times faster than the clock it runs.
    pub speed: f64,
}

impl Ui {
    /// An animation's progress; `None` once a tween has ended, or a timeline's widget is removed.
    pub fn animation(&self, animation: AnimationId) -> Option<AnimationInfo> {
        let run = self.animations.runs.get(&animation)?;
        Some(AnimationInfo {
            name: run.spec.name.clone(),
            widget: run.owner,
            time: run.timing.locate(run.position_at(self.time())).0,
            duration: run.timing.duration,
            is_playing: matches!(run.phase, Phase::Playing | Phase::Armed),
            speed: run.speed,
        })
    }

    /// Plays an animation from its start. A timeline whose widget is not in the tree starts once that is shown.
    pub fn play(&mut self, animation: AnimationId) -> Result {
        self.play_towards(animation, false)
    }

    /// Plays an animation from its end to its start.
    pub fn play_backwards(&mut self, animation: AnimationId) -> Result {
        self.play_towards(animation, true)
    }

    fn play_towards(&mut self, id: AnimationId, backwards: bool) -> Result {
        let run = self.run_mut(id)?;
        run.timing.backwards = backwards;
        let owner = run.owner;
        self.notify_stopped_early(id);
        self.note_outside_change(self.index(owner)?);
        let started = self.start(id, 0.0);
        self.deliver_notices();
        started
    }

    /// Starts a run as if that had been `late` seconds ago.
    pub(super) fn start(&mut self, id: AnimationId, late: f64) -> Result {
        let now = self.time();
        let run = self.run_mut(id)?;
        let owner = run.owner;
        let is_timeline = run.role == Role::Timeline;
        // A delayed tween leaves its properties to others until then, unless it says what they start from.
        let takes_now = is_timeline || run.timing.delay <= 0.0 || run.spec.has_start_values();
        let is_loose = is_timeline && !self.tree[self.index(owner)?].is(Flags::ATTACHED);
        self.run_mut(id)?.phase = if is_loose { Phase::Armed } else { Phase::Stopped };
        self.animations.schedule(id, None);
        if is_loose {
            return Ok(());
        }
        if takes_now {
            self.take_properties(id).inspect_err(|_| self.halt(id, None))?;
        }
        let run = self.run_mut(id)?;
        run.phase = Phase::Playing;
        run.position = late * run.speed;
        run.since = now;
        // The next step fires the cues at its very start.
        run.cued = if run.spec.cues.is_empty() { run.position } else { -1.0 };
        let position = run.position;
        self.show(id, position);
        self.plan_next_step(id);
        Ok(())
    }

    /// Holds an animation where it is.
    pub fn pause(&mut self, animation: AnimationId) {
        if self.animations.runs.get(&animation).is_some_and(|run| run.phase == Phase::Armed) {
            self.notify_stopped_early(animation);
        }
        self.adjust(animation, |run| {
            run.phase =
                if matches!(run.phase, Phase::Playing | Phase::Paused) { Phase::Paused } else { Phase::Stopped };
        });
    }

    /// Resumes a paused animation.
    pub fn resume(&mut self, animation: AnimationId) {
        self.adjust(animation, |run| run.phase = if run.phase == Phase::Paused { Phase::Playing } else { run.phase });
    }

    /// Ends an animation now, with no `finish`. A tween leaves its properties where they are; a timeline gives them back.
    pub fn stop(&mut self, animation: AnimationId) {
        let Some(run) = self.animations.runs.get(&animation) else { return };
        self.halt(animation, (run.role == Role::Tween).then(|| run.position_at(self.time())));
        self.deliver_notices();
    }

    /// Jumps to an animation's end, past any cues, and finishes it. An endless one ends as a loop does.
    pub fn finish(&mut self, animation: AnimationId) -> Result {
        let Some(run) = self.animations.runs.get(&animation) else { return Ok(()) };
        let loops = run.timing.loops;
        if run.lanes.is_none() {
            self.take_properties(animation)?;
        }
        self.adjust(animation, |run| run.timing.loops = 1.0);
        self.complete(animation, 0.0);
        self.adjust(animation, |run| run.timing.loops = loops);
        self.deliver_notices();
        Ok(())
    }

    /// Shows an animation as it is `seconds` after its first key, and gives no cues on the way. If it is playing it
    /// goes on from there; otherwise it stays there, paused.
    pub fn seek(&mut self, animation: AnimationId, seconds: f64) -> Result {
        if self.run_mut(animation)?.lanes.is_none() {
            self.take_properties(animation)?;
        }
        let mut position = 0.0;
        self.adjust(animation, |run| {
            // The very end of a loop would show the start of the next.
            let margin = if run.timing.loops > 1.0 && !run.timing.ping_pong { 2.0 * TOLERANCE } else { 0.0 };
            run.timing.backwards &= run.phase != Phase::Stopped;
            let time = seconds.max(0.0).min(run.timing.duration);
            let played = if run.timing.backwards { run.timing.duration - time } else { time };
            position = run.timing.delay + played.min(run.timing.duration - margin).max(0.0);
            run.position = position;
            run.cued = position + TOLERANCE;
            run.phase = if matches!(run.phase, Phase::Playing | Phase::Armed) { Phase::Playing } else { Phase::Paused };
        });
        self.show(animation, position);
        self.deliver_notices();
        Ok(())
    }

    /// Makes an animation run this many times faster than the clock.
    pub fn set_speed(&mut self, animation: AnimationId, speed: f64) -> Result {
        if !(1e-6..=1e6).contains(&speed) {
            return Err(Error::of(ErrorKind::Value, format!("a speed must be above 0, not {speed}"), None));
        }
        self.adjust(animation, |run| run.speed = speed);
        Ok(())
    }

    /// Calls `function` once, when the animation reaches its end, unless it is stopped or played anew before that.
    pub fn when_finished(&mut self, animation: AnimationId, function: Function) {
        if let Some(run) = self.animations.runs.get_mut(&animation) {
            run.when_finished.push(function);
        }
    }

    /// Calls `function` once, however the animation ends: with `true` as it reaches its end, or with `false` in the
    /// update after it is stopped, played anew, replaced by another or removed with its widget.
    ///
    /// Returns whether the animation is playing or paused. If it is neither, the function is never called.
    pub fn when_ended(&mut self, animation: AnimationId, function: Function) -> bool {
        let run = self.animations.runs.get_mut(&animation).filter(|run| run.phase != Phase::Stopped);
        run.map(|run| run.when_ended.push(function)).is_some()
    }

    /// Applies a change to a run, keeping the position that it has reached.
    fn adjust(&mut self, id: AnimationId, change: impl FnOnce(&mut Run)) {
        let now = self.time();
        if let Some(run) = self.animations.runs.get_mut(&id) {
            run.position = run.position_at(now);
            run.since = now;
            change(run);
            self.plan_next_step(id);
        }
    }

    fn run_mut(&mut self, id: AnimationId) -> Result<&mut Run> {
        let gone = || Error::of(ErrorKind::Removed, "the animation has ended, or its widget has been removed", None);
        self.animations.runs.get_mut(&id).ok_or_else(gone)
    }
}
