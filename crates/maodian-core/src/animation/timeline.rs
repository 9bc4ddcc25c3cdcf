//! `<Timeline>`s: their names, what starts them, and their cues.

use std::rc::Rc;

use maodian_markup::{Diagnostic, Diagnostics, Place};
use maodian_value::{Easing, Text, Value, WidgetId};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::timing::TOLERANCE;
use super::{AnimationId, Course, Leg, Phase, Role, Run, Timing};
use crate::data::{Formula, Sink, Written};
use crate::props::VISIBLE;
use crate::tree::{Flags, Ix};
use crate::{Error, ErrorKind, Event, Handler, Result, Scope, Ui, did_you_mean};

/// Makes an `on-EVENT` attribute's handler for one instance's scope.
pub(crate) type Reaction = Box<dyn Fn(&Scope) -> Handler>;

/// The definition of a timeline or a tween. Its ids are resolved to widgets each time that it is played.
pub(crate) struct AnimationSpec {
    pub name: Text,
    /// The file that its paths are relative to.
    pub file: Text,
    pub place: Option<Place>,
    pub timing: Timing,
    pub speed: f64,
    pub reverts: bool,
    pub autoplays: bool,
    /// The events that play it.
    pub triggers: Text,
    /// It plays while this holds.
    pub condition: Option<Rc<Formula>>,
    pub next: Option<Text>,
    pub on_finish: Option<Reaction>,
    pub tracks: Vec<Track>,
    pub cues: Vec<Cue>,
    /// Counts a tween's values against the data limit.
    pub _charge: Option<maodian_data::DataCharge>,
}

impl Default for AnimationSpec {
    fn default() -> Self {
        Self {
            name: Text::default(),
            file: Text::default(),
            place: None,
            timing: Timing::default(),
            speed: 1.0,
            reverts: false,
            autoplays: false,
            triggers: Text::default(),
            condition: None,
            next: None,
            on_finish: None,
            tracks: Vec::new(),
            cues: Vec::new(),
            _charge: None,
        }
    }
}

impl AnimationSpec {
    pub(super) fn plays_on(&self, event: &str) -> bool {
        self.triggers.split(' ').any(|trigger| trigger == event)
    }

    pub(super) fn has_start_values(&self) -> bool {
        let mut firsts = self.tracks.iter().filter_map(|track| track.keys.first());
        firsts.any(|key| !matches!(key.value, Written::Fixed(Value::Nil)))
    }
}

#[derive(Clone)]
pub(crate) struct Track {
    /// An id; by default, the widget that the timeline is written in.
    pub target: Option<Text>,
    pub property: Text,
    pub keys: Vec<Key>,
    pub course: Option<Course>,
    pub place: Option<Place>,
}

#[derive(Clone)]
pub(crate) struct Key {
    pub at: f64,
    /// `Nil` stands for the widget's own.
    pub value: Written,
    pub easing: Easing,
    /// The way to it, if that is not straight. It is filled in from the track's course when that starts.
    pub leg: Option<Rc<Leg>>,
    pub place: Option<Place>,
}

pub(crate) struct Cue {
    pub at: f64,
    pub name: Text,
    pub sound: Option<Text>,
    /// Another timeline to start.
    pub play: Option<Text>,
    pub on_cue: Option<Reaction>,
}

impl Ui {
    /// The timeline of this name that is written in the widget, or else in its row, component or layout.
    pub fn timeline(&self, widget: WidgetId, name: &str) -> Result<AnimationId> {
        self.timeline_near(widget, &self.tree[self.index(widget)?].scope, name)
    }

    /// The timeline of this name as a script in `scope` finds it: in its row or component, then in its layout.
    /// From the [host's scope](Self::host_scope), it is in the first open layout that has one.
    pub fn timeline_in(&self, scope: &Scope, name: &str) -> Result<AnimationId> {
        let open = self.library.visible_to(None).map(|layout| layout.scope()).filter(|_| scope == self.host_scope());
        let name = Text::from(name);
        let mut found =
            scope.outwards().chain(open).filter_map(|it| self.animations.named.get(&(it.0.serial, name.clone())));
        found.next().copied().ok_or_else(|| {
            let help = did_you_mean(&name, self.animations.named.keys().map(|(_, known)| known.as_str()));
            Error::of(ErrorKind::Unknown, format!("there is no timeline `{name}`"), help)
        })
    }

    /// The timelines that are written in a widget; for the screen, those at the top of the open layouts.
    pub fn timelines(&self, widget: WidgetId) -> Vec<AnimationId> {
        self.timelines_of(widget).map(|(id, _)| id).collect()
    }

    pub(super) fn timelines_of(&self, widget: WidgetId) -> impl Iterator<Item = (AnimationId, &Run)> {
        let owned = self.tree.index(widget).and_then(|ix| self.motion(ix)).into_iter().flat_map(|it| &it.owned);
        owned.filter_map(|id| Some((*id, self.animations.runs.get(id)?))).filter(|(_, run)| run.role == Role::Timeline)
    }

    fn timeline_near(&self, widget: WidgetId, scope: &Scope, name: &str) -> Result<AnimationId> {
        let is_meant = |run: &Run| run.spec.name == name && (widget != self.root() || run.scope == *scope);
        let own = self.timelines_of(widget).filter(|(_, run)| is_meant(run)).last();
        let inside = self.tree.index(widget).and_then(|ix| self.tree[ix].extra.as_ref()?.instances.last());
        own.map_or_else(|| self.timeline_in(inside.unwrap_or(scope), name), |(id, _)| Ok(id))
    }

    /// Gives a widget that is being built a timeline.
    pub(crate) fn declare_timeline(&mut self, ix: Ix, scope: &Scope, spec: &Rc<AnimationSpec>) {
        let id = self.add_run(ix, Run::new(Role::Timeline, spec.clone(), self.tree.id(ix), scope.clone()));
        self.animations.has_exit_timelines |= spec.plays_on("hide");
        if !spec.name.is_empty() {
            self.animations.named.entry((scope.0.serial, spec.name.clone())).or_insert(id);
        }
        for unchecked in self.animations.unchecked.iter_mut() {
            unchecked.push(id);
        }
        if let Some(condition) = &spec.condition {
            self.add_binding(ix, Sink::Timeline(id), condition.clone(), scope.clone());
        } else if spec.autoplays || spec.plays_on("show") && self.tree.id(ix) == self.screen_of(scope) {
            // The screen gets no `show` when a layout opens.
            self.arm(id);
        }
    }

    pub(super) fn arm(&mut self, id: AnimationId) {
        if let Some(run) = self.animations.runs.get_mut(&id) {
            run.phase = Phase::Armed;
            self.animations.woken.push(run.owner);
            self.animations.schedule(id, None);
        }
    }

    /// Called when a `play-while` has been evaluated again.
    pub(crate) fn timeline_condition_changed(&mut self, id: AnimationId, holds: bool) {
        let Some(run) = self.animations.runs.get_mut(&id) else { return };
        match (std::mem::replace(&mut run.condition_holds, holds), holds) {
            (false, true) => self.arm(id),
            (true, false) => self.reset_timeline(id),
            _ => {}
        }
    }

    /// Stops a timeline and gives its properties back. Runs no widget's or script's code.
    pub(super) fn reset_timeline(&mut self, id: AnimationId) {
        let Some(run) = self.animations.runs.get_mut(&id) else { return };
        run.phase = Phase::Stopped;
        run.position = 0.0;
        self.release(id);
        self.notify_stopped_early(id);
        self.animations.schedule(id, None);
    }

    pub(crate) fn has_timeline_for(&self, ix: Ix, event: &str) -> bool {
        self.timelines_of(self.tree.id(ix)).any(|(_, run)| run.spec.plays_on(event))
    }

    /// A widget was shown or hidden. Runs no widget's or script's code.
    #[inline]
    pub(crate) fn showing_animates(&mut self, ix: Ix) {
        self.sound_of_showing(ix);
        if self.motion(ix).is_none() || !self.tree[ix].is(Flags::SHOWN) {
            return;
        }
        let widget = self.tree.id(ix);
        let is_blinking = self.driver(ix, VISIBLE.key()).is_some();
        let restarts = |run: &Run| run.spec.autoplays && run.phase != Phase::Paused && !is_blinking;
        let restarted: SmallVec<[_; 2]> =
            self.timelines_of(widget).filter(|(_, run)| restarts(run)).map(|(id, _)| id).collect();
        for id in restarted {
            self.arm(id);
        }
        self.animations.woken.push(widget);
    }

    /// Starts what was waiting for its widget to be shown. Returns whether there was any such widget.
    #[inline]
    pub(crate) fn wake_animations(&mut self) -> bool {
        self.animations.recycled.clear();
        let has_any = !self.animations.woken.is_empty();
        for widget in std::mem::take(&mut self.animations.woken) {
            self.wake_timelines_of(widget);
        }
        has_any
    }

    fn wake_timelines_of(&mut self, widget: WidgetId) {
        let shown = self.tree.index(widget).filter(|ix| self.tree[*ix].is(Flags::SHOWN));
        let Some(motion) = shown.and_then(|ix| self.motion(ix)) else { return };
        let driving = motion.drivers.iter().map(|(_, id)| *id);
        for id in motion.owned.iter().copied().chain(driving).collect::<SmallVec<[_; 4]>>() {
            let now = self.time();
            match self.animations.runs.get_mut(&id) {
                Some(run) if run.phase == Phase::Armed && run.owner == widget => {
                    let started = self.start(id, 0.0);
                    self.report_failure(started);
                }
                Some(run) if run.phase == Phase::Playing && run.due.is_none() => {
                    let position = run.position_at(now);
                    run.cued = position;
                    self.show(id, position);
                    self.plan_next_step(id);
                }
                _ => {}
            }
        }
    }

    /// An event has reached a widget: plays the timelines that name it in `play-on`. Those for `hide` are played by
    /// the widget's exit.
    #[inline]
    pub(crate) fn trigger_timelines(&mut self, widget: WidgetId, event: &str) {
        let triggered = self.timelines_of(widget).filter(|(_, run)| run.spec.plays_on(event) && event != "hide");
        for id in triggered.map(|(id, _)| id).collect::<Vec<_>>() {
            let played = self.play(id);
            self.report_failure(played);
        }
    }

    pub(super) fn play_named(&mut self, owner: WidgetId, scope: &Scope, name: &str, late: f64) {
        let played = self.timeline_near(owner, scope, name).and_then(|id| {
            self.animations.runs.entry(id).and_modify(|run| run.timing.backwards = false);
            self.start(id, late)
        });
        self.report_failure(played);
    }

    /// Fires the cues up to `position`. Returns `false` if a handler stopped or moved the run.
    pub(super) fn fire_cues(&mut self, id: AnimationId, position: f64) -> bool {
        let Some(run) = self.animations.runs.get_mut(&id) else { return false };
        let to = position + TOLERANCE;
        let from = std::mem::replace(&mut run.cued, to);
        if run.spec.cues.is_empty() {
            return run.phase == Phase::Playing;
        }
        let spec = run.spec.clone();
        let timing = run.timing;
        let speed = run.speed;
        let owner = run.owner;
        let scope = run.scope.clone();
        let mut passed: Vec<_> =
            spec.cues.iter().filter_map(|cue| Some((timing.passes(cue.at, from, to)?, cue))).collect();
        passed.sort_by(|a, b| a.0.total_cmp(&b.0));
        passed.into_iter().all(|(at, cue)| {
            for sound in cue.sound.iter() {
                self.play_sound(sound.clone(), Some(owner));
            }
            for name in cue.play.iter() {
                self.play_named(owner, &scope, name, (position - at).max(0.0) / speed);
            }
            let event = Event::new("cue", owner).without_bubbling().with("timeline", spec.name.clone());
            self.react(cue.on_cue.as_ref(), &scope, event.with("cue", cue.name.clone()));
            self.animations.runs.get(&id).is_some_and(|run| run.phase == Phase::Playing && run.cued == to)
        })
    }

    /// Tells the timeline's widget, and then its own handler, which may well remove that widget.
    pub(super) fn react(&mut self, reaction: Option<&Reaction>, scope: &Scope, mut event: Event) {
        self.emit(event.clone());
        if let Some(reaction) = reaction.filter(|_| self.is_alive(event.target)) {
            let handled = reaction(scope).call(self, &mut event);
            self.report_failure(handled);
        }
    }

    pub(super) fn track_target(&self, track: &Track, owner: WidgetId, scope: &Scope) -> Result<Ix> {
        let Some(id) = &track.target else { return self.index(owner) };
        self.resolve_id(scope, id).ok_or_else(|| {
            let known: Vec<Text> =
                scope.outwards().flat_map(|it| it.0.ids.borrow().keys().cloned().collect::<Vec<_>>()).collect();
            let help = did_you_mean(id, known.iter().map(Text::as_str));
            Error::of(ErrorKind::Unknown, format!("no widget has the id `{id}`"), help)
        })
    }

    /// Runs `build`, and then finds the faults of the new timelines that only show once their widgets exist.
    pub(crate) fn checking_timelines<R>(&mut self, build: impl FnOnce(&mut Self) -> R) -> (R, Vec<Diagnostic>) {
        let outer = self.animations.unchecked.replace(Vec::new());
        let built = build(self);
        let mut faults = Vec::new();
        let mut seen = FxHashSet::default();
        for id in std::mem::replace(&mut self.animations.unchecked, outer).unwrap_or_default() {
            let Some(run) = self.animations.runs.get(&id) else { continue };
            let is_attached = self.tree.index(run.owner).is_some_and(|ix| self.tree[ix].is(Flags::ATTACHED));
            if !is_attached || !seen.insert(Rc::as_ptr(&run.spec)) {
                continue;
            }
            let names = run.spec.next.iter().chain(run.spec.cues.iter().filter_map(|cue| cue.play.as_ref()));
            let unknown = names.filter_map(|name| self.timeline_near(run.owner, &run.scope, name).err());
            faults.extend(unknown.map(|error| error.maybe_at(run.spec.place.as_ref())).flat_map(Diagnostics::from));
            if let Err(error) = self.make_lanes(id) {
                faults.extend(Diagnostics::from(error));
            }
        }
        (built, faults)
    }
}
