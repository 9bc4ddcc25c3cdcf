//! Runs that are between two keys, where nothing happens but interpolation.
//!
//! Such a run is queued for its next key, cue or lap. Until then it *glides*: all that a frame needs of it is copied
//! into one dense array, and the run itself is not looked up.

use std::rc::Rc;

use maodian_value::{Easing, Value, WidgetId};
use smallvec::SmallVec;

use super::mix::mix_into;
use super::timing::TOLERANCE;
use super::{AnimationId, Animations, Lane, Run, Slot, Timing};
use crate::paint::Scene;
use crate::props::{OPACITY, TRANSLATE};
use crate::tree::{Flags, fetch_ahead};
use crate::{PropertyInfo, PropertyKey, Ui};

/// What a run does until its next step.
pub(super) struct Glide {
    run: AnimationId,
    timing: Timing,
    position: f64,
    since: f64,
    speed: f64,
    /// The UI's time of the next step.
    until: f64,
    segments: SmallVec<[Segment; 2]>,
}

/// A lane's way between the two keys that it is at.
struct Segment {
    widget: WidgetId,
    info: Rc<PropertyInfo>,
    key: PropertyKey,
    /// Whether the widget's type wants to be told of each change.
    is_heard: bool,
    start: f64,
    duration: f64,
    easing: Easing,
    from: Value,
    to: Value,
}

impl Segment {
    /// `None` unless the lane goes straight to its next key, on the animation layer of a widget that is shown.
    fn of(lane: &Lane, time: f64, ui: &Ui) -> Option<Self> {
        let Slot::Layer(info) = &lane.slot else { return None };
        let (from, to) = lane.segment(time)?;
        let node = &ui.tree[ui.tree.index(lane.widget)?];
        (node.is(Flags::SHOWN) && to.leg.is_none()).then(|| Self {
            widget: lane.widget,
            info: info.clone(),
            key: info.key,
            is_heard: ui.types[node.ty].heard.contains(&info.key),
            start: from.at,
            duration: to.at - from.at,
            easing: to.easing,
            from: from.value.clone(),
            to: to.value.clone(),
        })
    }
}

impl Glide {
    /// The glide of a run whose `moving` lanes are at `time` among their keys, if they can all glide.
    pub(super) fn of(id: AnimationId, run: &Run, moving: &[&Lane], time: f64, until: f64, ui: &Ui) -> Option<Self> {
        let mut segments = SmallVec::new();
        for lane in moving {
            segments.push(Segment::of(lane, time, ui)?);
        }
        let Run { timing, position, since, speed, .. } = *run;
        Some(Self { run: id, timing, position, since, speed, until, segments })
    }
}

impl Animations {
    /// The run must have been scheduled for the glide's end.
    pub(super) fn start_glide(&mut self, glide: Glide) {
        if let Some(run) = self.runs.get_mut(&glide.run) {
            run.glide = Some(self.glides.len());
            self.glides.push(glide);
        }
    }

    pub(super) fn remove_glide(&mut self, at: usize) {
        self.glides.swap_remove(at);
        if let Some(run) = self.glides.get(at).and_then(|moved| self.runs.get_mut(&moved.run)) {
            run.glide = Some(at);
        }
    }
}

impl Ui {
    /// Gives the gliding runs' properties their values. A run whose widget has been hidden or removed is made due.
    #[inline(never)]
    pub(super) fn advance_glides(&mut self) {
        let now = self.time();
        let mut changed = std::mem::take(&mut self.animations.glided);
        let mut interrupted = Vec::new();
        let firsts = self.animations.glides.iter().filter_map(|glide| self.tree.index(glide.segments.first()?.widget));
        fetch_ahead(firsts.filter_map(|ix| self.tree[ix].extra.as_ref()?.animated.keys().next()));
        for glide in self.animations.glides.iter().filter(|glide| glide.until > now + TOLERANCE) {
            let (time, _) = glide.timing.locate(glide.position + (now - glide.since) * glide.speed);
            for segment in &glide.segments {
                let ix = self.tree.index(segment.widget).filter(|ix| self.tree[*ix].is(Flags::SHOWN));
                let shown = ix.and_then(|ix| self.tree[ix].extra.as_mut()?.animated.get_mut(segment.key));
                let Some((ix, shown)) = ix.zip(shown) else {
                    interrupted.push(glide.run);
                    break;
                };
                let t = segment.easing.at((time - segment.start) / segment.duration);
                if !mix_into(shown, &segment.info.kind, &segment.from, &segment.to, t) {
                    continue;
                }
                let (translation, opacity) = match *shown {
                    Value::Lengths(lengths) if segment.key == TRANSLATE => (Some(lengths), None),
                    Value::Number(number) if segment.key == OPACITY => (None, Some(number as f32)),
                    _ => (None, None),
                };
                let node = &self.tree[ix];
                // A widget that goes on moving or fading only has to be queued again.
                let goes_on = !segment.is_heard && !Scene::would_isolate(node);
                let goes_on_moving = goes_on && node.flags & (Flags::TRANSLATED | Flags::WATCHED) == Flags::TRANSLATED;
                let goes_on_fading = goes_on && node.is(Flags::FADED);
                if let Some(translation) = translation.filter(|_| goes_on_moving) {
                    self.tree.note_translation(ix, translation);
                    self.scene.mesh_moved(&mut self.tree, ix);
                    self.hits.touch_bounds(&mut self.tree, ix);
                } else if let Some(opacity) = opacity.filter(|opacity| goes_on_fading && *opacity < 1.0) {
                    self.tree.note_opacity(ix, opacity);
                    self.scene.mesh_faded(&mut self.tree, ix);
                } else {
                    changed.push((ix, segment.info.clone()));
                }
            }
        }
        for id in interrupted {
            self.animations.schedule(id, Some(now));
        }
        // These may start and end other glides, and so come after the loop.
        for (ix, info) in changed.drain(..) {
            self.property_changed(ix, &info);
        }
        self.animations.glided = changed;
    }
}
