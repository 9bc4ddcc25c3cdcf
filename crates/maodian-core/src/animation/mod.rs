//! Transitions, tweens and timelines, and the sounds that go with them.
//!
//! All three are a [`Run`]: lanes of keys, and a position that follows the UI's clock. A run is in the queue only
//! while it plays, under the time of its next change, so neither a frame nor `sleep_time` looks at the others. Between
//! two keys, it [glides](glide).

mod control;
mod course;
mod exit;
mod glide;
mod lane;
mod leftover;
mod mix;
mod mix_decoration;
mod plates;
mod sound;
mod step;
mod timeline;
mod timing;
mod transition;
mod tween;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use maodian_value::{Text, Value, WidgetId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use self::control::AnimationInfo;
use self::course::Leg;
pub(crate) use self::course::{Course, Shake};
use self::glide::Glide;
use self::lane::{Lane, Slot};
use self::leftover::Leftover;
pub use self::sound::Sound;
pub(crate) use self::timeline::{AnimationSpec, Cue, Key, Reaction, Track};
pub(crate) use self::timing::Timing;
pub use self::tween::Tween;
use crate::tree::Ix;
use crate::{Function, PropertyInfo, PropertyKey, Scope, Ui};

/// Names a timeline or a tween. Once a tween has ended, or a timeline's widget is removed, it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AnimationId(u64);

impl AnimationId {
    /// The handle as a number, which is never 0.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The handle that [`to_bits`](Self::to_bits) gave `bits` for.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Transition,
    Tween,
    Timeline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Stopped,
    /// It starts once its widget is shown.
    Armed,
    Playing,
    Paused,
}

struct Run {
    role: Role,
    spec: Rc<AnimationSpec>,
    owner: WidgetId,
    scope: Scope,
    timing: Timing,
    phase: Phase,
    /// `None` until it has taken its properties.
    lanes: Option<Vec<Lane>>,
    /// How far it had come, delay and loops included, at the UI's time `since`.
    position: f64,
    since: f64,
    speed: f64,
    /// The cues up to this position have been fired.
    cued: f64,
    /// Its key in the queue.
    due: Option<u64>,
    /// Its place among the glides, if it has one until it is due.
    glide: Option<usize>,
    when_finished: Vec<Function>,
    /// Functions to call however it ends, even if it is stopped early.
    when_ended: Vec<Function>,
    /// Whether its `play-while` held when last worked out.
    condition_holds: bool,
}

impl Run {
    fn new(role: Role, spec: Rc<AnimationSpec>, owner: WidgetId, scope: Scope) -> Self {
        let timing = spec.timing;
        let speed = spec.speed;
        let phase = Phase::Stopped;
        let when_finished = Vec::new();
        let position = 0.0;
        let since = 0.0;
        let cued = 0.0;
        Self {
            role,
            spec,
            owner,
            scope,
            timing,
            phase,
            lanes: None,
            position,
            since,
            speed,
            cued,
            due: None,
            glide: None,
            when_finished,
            when_ended: Vec::new(),
            condition_holds: false,
        }
    }

    fn position_at(&self, now: f64) -> f64 {
        self.position + if self.phase == Phase::Playing { (now - self.since) * self.speed } else { 0.0 }
    }

    fn lanes(&self) -> &[Lane] {
        self.lanes.as_deref().unwrap_or_default()
    }
}

/// A widget's animation state. Only widgets that are animated or own a timeline have one.
#[derive(Default)]
pub(crate) struct Motion {
    /// The run that each animated property follows.
    drivers: SmallVec<[(PropertyKey, AnimationId); 2]>,
    /// The runs that end with it.
    owned: SmallVec<[AnimationId; 2]>,
    leftovers: Vec<Leftover>,
}

#[derive(Default)]
pub(crate) struct Animations {
    runs: FxHashMap<AnimationId, Run>,
    /// Every tween, with the layout that it ends with, if any.
    tweens: BTreeMap<AnimationId, Option<Scope>>,
    last_id: u64,
    /// Times are not negative, so their bits sort as they do.
    queue: BTreeSet<(u64, AnimationId)>,
    glides: Vec<Glide>,
    /// The properties that the glides have just changed. It is kept for its capacity.
    glided: Vec<(Ix, Rc<PropertyInfo>)>,
    /// Timelines by their scope's serial and their name.
    named: FxHashMap<(u64, Text), AnimationId>,
    /// Widgets that were shown, or whose timelines were armed, since the last update.
    woken: Vec<WidgetId>,
    /// The widgets that are leaving.
    exits: Vec<exit::Exit>,
    /// Whether any timeline has had `play-on="hide"`. Until then, hiding a widget doesn't look for one.
    pub has_exit_timelines: bool,
    /// The timelines of the layout that is being opened.
    unchecked: Option<Vec<AnimationId>>,
    /// Rows that were reused for another item since the last update. They take their new values with no transition.
    recycled: Vec<Scope>,
    /// The empty definition that all transitions share.
    blank: Rc<AnimationSpec>,
    samples: Vec<(WidgetId, Slot, Value)>,
    sounds: VecDeque<Sound>,
}

impl Animations {
    /// Sets the time of a run's next step, and ends its glide. Whatever changes a playing run has to call this.
    fn schedule(&mut self, id: AnimationId, time: Option<f64>) {
        let Some(run) = self.runs.get_mut(&id) else { return };
        if let Some(before) = std::mem::replace(&mut run.due, time.map(f64::to_bits)) {
            self.queue.remove(&(before, id));
        }
        if let Some(due) = run.due {
            self.queue.insert((due, id));
        }
        if let Some(at) = run.glide.take() {
            self.remove_glide(at);
        }
    }

    pub(crate) fn tween_count(&self) -> usize {
        self.tweens.len()
    }

    pub(crate) fn note_recycled(&mut self, row: &Scope) {
        if self.recycled.last() != Some(row) {
            self.recycled.push(row.clone());
        }
    }

    /// The time of the next change, if anything plays.
    #[inline]
    pub(crate) fn next_time(&self) -> Option<f64> {
        if self.woken.is_empty() && self.glides.is_empty() {
            self.queue.first().map(|(time, _)| f64::from_bits(*time))
        } else {
            Some(0.0)
        }
    }
}

impl Ui {
    #[inline]
    fn motion(&self, ix: Ix) -> Option<&Motion> {
        self.attachments.get(ix)?.motion.as_deref()
    }

    fn motion_mut(&mut self, ix: Ix) -> &mut Motion {
        self.attachments.get_or_add(ix).motion.get_or_insert_default()
    }

    fn add_run(&mut self, owner: Ix, run: Run) -> AnimationId {
        self.animations.last_id += 1;
        let id = AnimationId(self.animations.last_id);
        if run.role == Role::Tween {
            self.animations.tweens.insert(id, None);
        }
        self.animations.runs.insert(id, run);
        self.motion_mut(owner).owned.push(id);
        id
    }

    /// Removes a run. Runs no widget's or script's code.
    fn remove_run(&mut self, id: AnimationId) {
        self.release(id);
        self.notify_stopped_early(id);
        self.animations.schedule(id, None);
        let Some(run) = self.animations.runs.remove(&id) else { return };
        self.animations.tweens.remove(&id);
        if let Some(owner) = self.tree.index(run.owner) {
            self.motion_mut(owner).owned.retain(|ours| *ours != id);
        }
        let name = (run.scope.0.serial, run.spec.name.clone());
        if run.role == Role::Timeline && self.animations.named.get(&name) == Some(&id) {
            self.animations.named.remove(&name);
        }
    }

    /// Called when a run is stopped early. Its `when_ended` functions run in the next update, as no script may run here.
    fn notify_stopped_early(&mut self, id: AnimationId) {
        let Some(run) = self.animations.runs.get_mut(&id) else { return };
        run.when_finished.clear();
        for waiting in std::mem::take(&mut run.when_ended) {
            let tell = Function::new(move |ui, _| waiting.call(ui, &[false.into()]));
            self.after(&self.host_scope.clone(), 0.0, tell);
        }
    }

    /// A widget is about to be destroyed.
    #[inline]
    pub(crate) fn end_animations_of(&mut self, ix: Ix) {
        if let Some(motion) = self.attachments.get_mut(ix).and_then(|attached| attached.motion.take()) {
            for id in motion.owned {
                self.remove_run(id);
            }
        }
    }

    /// Has a tween end when `scope`'s layout is closed, even on another layout's widget. It then jumps to its end, or if
    /// it is endless, gives its properties back.
    pub fn end_tween_with(&mut self, tween: AnimationId, scope: &Scope) {
        if let Some(layout) = self.animations.tweens.get_mut(&tween) {
            *layout = Some(scope.layout().clone());
        }
    }

    fn end_tweens_of(&mut self, layout: &Scope) {
        let ours = self.animations.tweens.iter().filter(|(_, owner)| owner.as_ref() == Some(layout));
        for id in ours.map(|(id, _)| *id).collect::<Vec<_>>() {
            // A fade that stopped half way would leave another layout's widget translucent for ever.
            if self.animations.runs.get(&id).is_some_and(|run| run.timing.end().is_finite()) {
                let finished = self.finish(id);
                self.report_failure(finished);
            }
            self.halt(id, None);
        }
    }

    /// Ends the tweens that a layout started, and the timelines that are written at its top.
    pub(crate) fn end_animations_in(&mut self, layout: &Scope) {
        self.end_tweens_of(layout);
        let Some(screen) = self.tree.index(self.screen_of(layout)) else { return };
        for id in self.motion(screen).map(|motion| motion.owned.clone()).unwrap_or_default() {
            if self.animations.runs.get(&id).is_some_and(|run| run.scope.layout() == layout)
                && !self.is_exit_timeline(id)
            {
                self.end_timeline_binding(screen, id);
                self.remove_run(id);
            }
        }
    }
}
