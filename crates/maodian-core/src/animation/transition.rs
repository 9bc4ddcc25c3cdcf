//! `transition`: a property animates to the value that a state, a style or a write gives it.

use maodian_value::{Easing, Transition, Value};
use smallvec::smallvec;

use super::lane::Point;
use super::mix::mix;
use super::{Lane, Phase, Role, Run, Slot};
use crate::props::{HEIGHT, TRANSITION, WIDTH, Z};
use crate::tree::{Flags, Ix, NONE};
use crate::{PropertyInfo, PropertyKey, Storage, Ui};

impl Ui {
    /// A state, a style or the theme has changed a property, which was set to `before`.
    pub(crate) fn restyled_value_changed(&mut self, ix: Ix, key: PropertyKey, before: Option<Value>) {
        let Some(info) = self.info_of(ix, key) else { return };
        self.transition(ix, &info, before, true);
        self.property_changed(ix, &info);
    }

    /// Called when a write or a binding has changed a property's unanimated value from `before`.
    pub(crate) fn written_value_changed(&mut self, ix: Ix, info: &PropertyInfo, before: Option<Value>) {
        if self.tree[ix].find_resting(info.key) != before.as_ref() {
            self.transition(ix, info, before, false);
        }
    }

    fn transition(&mut self, ix: Ix, info: &PropertyInfo, before: Option<Value>, is_styled: bool) {
        let driver = self.driver(ix, info.key);
        if driver.and_then(|id| self.animations.runs.get(&id)).is_some_and(|run| run.role != Role::Transition) {
            return;
        }
        let rule = self.transition_rule(ix, info, is_styled).filter(|_| self.can_be_seen_changing(ix));
        let ends = rule.and_then(|_| {
            let shown = self.tree[ix].extra.as_ref().and_then(|extra| extra.animated.get(info.key));
            // The game's own `set_animated` has no driver, and must not be replaced.
            if shown.is_some() && driver.is_none() {
                return None;
            }
            let from = self.measured(ix, info, shown.cloned().or(before).unwrap_or_else(|| self.unset_value(ix, info)));
            let to = self.resting_value(ix, info);
            (from != to && mix(info.kind, &from, &to, 0.5).is_some()).then_some((from, to))
        });
        let Some(((duration, delay, easing), (from, to))) = rule.zip(ends) else {
            if let Some(id) = driver {
                self.remove_run(id);
            }
            return;
        };
        let Some(info) = self.info_of(ix, info.key) else { return };
        let widget = self.tree.id(ix);
        let mut run = Run::new(Role::Transition, self.animations.blank.clone(), widget, self.tree[ix].scope.clone());
        run.timing.duration = duration;
        run.timing.delay = delay;
        run.phase = Phase::Playing;
        run.since = self.time();
        let id = self.add_run(ix, run);
        let points = smallvec![Point { at: 0.0, value: from, easing }, Point { at: duration, value: to, easing }];
        self.claim(id, vec![Lane { widget, slot: Slot::Layer(info), points, has_given_start: false }]);
        self.show(id, 0.0);
        self.plan_next_step(id);
    }

    /// The duration, delay and easing of the last entry that covers the property. A part goes by its owner's
    /// `transition` unless it has one, and a write needs an entry that names the property.
    fn transition_rule(&self, ix: Ix, info: &PropertyInfo, is_styled: bool) -> Option<(f64, f64, Easing)> {
        let owner = |at: &Ix| Some(self.tree[*at].parent).filter(|it| self.tree[*at].is(Flags::PART) && *it != NONE);
        let text = std::iter::successors(Some(ix), owner).find_map(|at| self.tree[at].find(TRANSITION.key()))?;
        let is_side = info.key == WIDTH || info.key == HEIGHT;
        let covers = |entry: &Transition| match entry.property {
            Some(name) => info.is_named(name) || is_side && name == "size",
            None => is_styled && info.key != Z,
        };
        let entry = Transition::parse_list(text.as_str()?).flatten().filter(covers).last()?;
        let takes_time = entry.duration + entry.delay > 0.0 && !info.storage.contains(Storage::COMPUTED);
        takes_time.then_some((entry.duration.max(1e-4), entry.delay, entry.easing))
    }

    /// A widget that has not been drawn yet, or was just reused for another item, takes new values with no transition.
    fn can_be_seen_changing(&self, ix: Ix) -> bool {
        let node = &self.tree[ix];
        node.is(Flags::SHOWN)
            && self.scene.has_drawn(ix)
            && !node.scope.outwards().any(|scope| self.animations.recycled.contains(scope))
    }
}
