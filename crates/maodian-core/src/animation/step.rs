//! Moves the runs whose time has come.

use maodian_value::{Value, WidgetId};
use smallvec::SmallVec;

use super::timing::TOLERANCE;
use super::{AnimationId, Glide, Lane, Phase, Role, Run, Slot};
use crate::props::VISIBLE;
use crate::tree::{Flags, Ix};
use crate::{Event, Result, Ui};

impl Ui {
    #[inline]
    pub(crate) fn advance_animations(&mut self) {
        let is_gliding = !self.animations.glides.is_empty();
        if is_gliding {
            self.advance_glides();
        }
        let limit = (self.time() + TOLERANCE).to_bits();
        if is_gliding || self.animations.queue.first().is_some_and(|(time, _)| *time <= limit) {
            let due = self.animations.queue.iter().take_while(|(time, _)| *time <= limit);
            // Runs that these ones start wait for the next update, so a chain of empty timelines can't hang this one.
            let mut due: SmallVec<[AnimationId; 16]> = due.map(|(_, id)| *id).collect();
            // Those under way go first, since one that starts now goes on from what they show.
            due.sort_by_key(|id| self.animations.runs.get(id).is_none_or(|run| run.glide.is_none()));
            for id in due {
                self.step(id);
            }
            self.deliver_notices();
        }
    }

    fn step(&mut self, id: AnimationId) {
        let now = self.time();
        let Some(run) = self.animations.runs.get(&id).filter(|run| run.phase == Phase::Playing) else { return };
        let position = run.position_at(now);
        if run.lanes.is_none() && position + TOLERANCE >= run.timing.delay {
            let taken = self.take_properties(id);
            self.report_failure(taken);
        }
        self.show(id, position);
        if self.fire_cues(id, position) {
            match self.animations.runs.get(&id) {
                Some(run) if run.timing.is_over(position) && self.is_exit_timeline(id) => self.hold_at_end(id),
                Some(run) if run.timing.is_over(position) => {
                    self.complete(id, (position - run.timing.end()) / run.speed)
                }
                _ => self.plan_next_step(id),
            }
        }
    }

    pub(super) fn take_properties(&mut self, id: AnimationId) -> Result {
        self.refresh_bindings();
        let mut lanes = self.make_lanes(id)?;
        if self.clear_leftovers(id, &lanes) {
            lanes = self.make_lanes(id)?;
        }
        self.release(id);
        self.claim(id, lanes);
        Ok(())
    }

    fn samples(&mut self, id: AnimationId, position: f64) -> Vec<(WidgetId, Slot, Value)> {
        let mut samples = std::mem::take(&mut self.animations.samples);
        if let Some(run) = self.animations.runs.get(&id) {
            let (time, _) = run.timing.locate(position);
            samples.extend(run.lanes().iter().map(|lane| (lane.widget, lane.slot.clone(), lane.sample(time))));
        }
        samples
    }

    /// Gives a run's properties their values at `position`.
    pub(super) fn show(&mut self, id: AnimationId, position: f64) {
        let mut samples = self.samples(id, position);
        for (widget, slot, value) in samples.drain(..) {
            let is_ours = |ix: &Ix| self.driver(*ix, slot.key()) == Some(id);
            match (self.tree.index(widget).filter(is_ours), slot) {
                (Some(ix), Slot::Layer(info)) => self.write_animated(ix, info.key, value),
                (Some(_), Slot::Direct(name, _)) => self.write_direct(widget, &name, value),
                (Some(_), Slot::Parameter(_, scope, at)) => self.show_parameter(&scope, at, value),
                (None, _) => {}
            }
        }
        self.animations.samples = samples;
    }

    fn write_direct(&mut self, widget: WidgetId, name: &str, value: Value) {
        if self.is_alive(widget) {
            let written = self.set(widget, name, value);
            self.report_failure(written);
        }
    }

    /// Ends a run, and leaves its properties with their values at `kept`, or else with those they had before.
    pub(super) fn halt(&mut self, id: AnimationId, kept: Option<f64>) {
        let mut samples = self.samples(id, kept.unwrap_or_default());
        let Some(run) = self.animations.runs.get_mut(&id) else { return };
        let role = run.role;
        run.phase = Phase::Stopped;
        run.position = kept.unwrap_or_default();
        self.notify_stopped_early(id);
        // The run still holds the properties here, so these writes start no transition.
        for (widget, slot, value) in samples.iter().filter(|_| kept.is_some()) {
            if let (Some(ix), Slot::Layer(info)) = (self.tree.index(*widget), slot) {
                if role == Role::Tween {
                    self.end_binding(ix, info.key);
                }
                self.leave_value(ix, info, value.clone());
            }
        }
        if role == Role::Timeline {
            self.release(id);
            self.animations.schedule(id, None);
        } else {
            self.remove_run(id);
        }
        for (widget, slot, value) in samples.drain(..) {
            if let Slot::Direct(name, before) = slot {
                self.write_direct(widget, &name, if kept.is_some() { value } else { before });
            }
        }
        self.animations.samples = samples;
    }

    /// Ends a run that reached its end `late` seconds ago, and tells those who wait for that.
    pub(super) fn complete(&mut self, id: AnimationId, late: f64) {
        let Some(run) = self.animations.runs.get_mut(&id) else { return };
        let role = run.role;
        let spec = run.spec.clone();
        let owner = run.owner;
        let scope = run.scope.clone();
        let waiting = std::mem::take(&mut run.when_finished);
        let end = run.timing.end();
        let waiting_for_any_end = std::mem::take(&mut run.when_ended);
        // A widget that has faded out must be whole when it is shown again.
        let reverts = spec.reverts || spec.plays_on("hide");
        self.halt(id, (!reverts && role != Role::Transition).then_some(end));
        if role == Role::Timeline {
            if let Some(next) = &spec.next {
                self.play_named(owner, &scope, next, late.max(0.0));
            }
            let event = Event::new("finish", owner).without_bubbling().with("timeline", spec.name.clone());
            self.react(spec.on_finish.as_ref(), &scope, event);
        }
        for function in waiting {
            let called = function.call(self, &[]);
            self.report_failure(called);
        }
        for function in waiting_for_any_end {
            let called = function.call(self, &[true.into()]);
            self.report_failure(called);
        }
    }

    pub(super) fn plan_next_step(&mut self, id: AnimationId) {
        let Some(run) = self.animations.runs.get(&id) else { return };
        if run.phase != Phase::Playing || self.is_endless_and_hidden(run) {
            return self.animations.schedule(id, None);
        }
        let now = self.time();
        let (wait, glide) = next_step(id, run, self);
        self.animations.schedule(id, Some(now + wait / run.speed));
        if let Some(glide) = glide {
            self.animations.start_glide(glide);
        }
    }

    /// Whether a run is endless and only animates hidden widgets. It is then not stepped until one of them is shown.
    fn is_endless_and_hidden(&self, run: &Run) -> bool {
        let is_shown = |widget| self.tree.index(widget).is_some_and(|ix| self.tree[ix].is(Flags::SHOWN));
        let may_show = |widget| self.is_alive(widget) && self.parent(widget).is_none_or(is_shown);
        run.timing.end().is_infinite()
            && run.lanes.is_some()
            && (run.spec.cues.is_empty() || !is_shown(run.owner))
            && !run.lanes().iter().any(|it| is_shown(it.widget) || it.slot.key() == VISIBLE && may_show(it.widget))
    }
}

/// How far a playing run has to go until its next step, and its glide until then, if any.
fn next_step(id: AnimationId, run: &Run, ui: &Ui) -> (f64, Option<Glide>) {
    let now = ui.time();
    let position = run.position_at(now);
    if position + TOLERANCE < run.timing.delay {
        return (run.timing.delay - position, None);
    }
    if run.timing.is_over(position) || run.cued < position || run.lanes.is_none() {
        return (0.0, None);
    }
    let (time, forwards) = run.timing.locate(position);
    let direction = if forwards { 1.0 } else { -1.0 };
    let ahead = time + direction * 2.0 * TOLERANCE;
    let mut moving = SmallVec::<[&Lane; 4]>::new();
    for lane in run.lanes() {
        if lane.is_moving(ahead) {
            moving.push(lane);
        } else if !forwards && lane.sample(time - 3.0 * TOLERANCE) != lane.sample(time) {
            return (0.0, None);
        }
    }
    let keys = run.lanes().iter().flat_map(|lane| &lane.points).map(|point| point.at);
    let moments = keys.chain(run.spec.cues.iter().map(|cue| cue.at)).chain([0.0, run.timing.duration]);
    let waits = moments.map(|at| (at - time) * direction).filter(|wait| *wait > TOLERANCE);
    let wait = waits.reduce(f64::min).unwrap_or(0.0);
    if moving.is_empty() {
        return (wait, None);
    }
    let glide = Glide::of(id, run, &moving, ahead, now + wait / run.speed, ui);
    (if glide.is_some() { wait } else { 0.0 }, glide)
}
