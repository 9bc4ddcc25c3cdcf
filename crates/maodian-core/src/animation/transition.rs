//! `transition`: a property or a parameter animates to the value that a state, a style or a write gives it.

use maodian_value::{Easing, Transition, Value};
use smallvec::smallvec;

use super::lane::Point;
use super::mix::mix;
use super::{Lane, Phase, Role, Run, Slot};
use crate::data::same_name;
use crate::props::{HEIGHT, TRANSITION, WIDTH, Z};
use crate::tree::{Flags, Ix, NONE};
use crate::{PropertyInfo, PropertyKey, Scope, Storage, Ui};

/// How one transition runs.
#[derive(Clone, Copy)]
struct Rule {
    duration: f64,
    delay: f64,
    easing: Easing,
}

/// The last entry of a `transition` that `covers` accepts, if it takes any time.
fn last_rule(text: &str, covers: impl Fn(&Transition) -> bool) -> Option<Rule> {
    let Transition { duration, delay, easing, .. } = Transition::parse_list(text).flatten().filter(covers).last()?;
    (duration + delay > 0.0).then_some(Rule { duration: duration.max(1e-4), delay, easing })
}

fn is_same_number(first: &Value, second: &Value) -> bool {
    first.as_number().is_some_and(|number| Some(number) == second.as_number())
}

/// The ends of a parameter's transition, if they are different numbers. Between two whole numbers it shows only whole
/// ones, unless its default is written with a decimal point.
fn numbers_between(from: &Value, to: &Value, default: &Value) -> Option<(Value, Value)> {
    let (start, end) = (from.as_number()?, to.as_number()?);
    if start == end || !(end - start).is_finite() {
        return None;
    }
    let whole = from.as_int().zip(to.as_int()).filter(|_| !matches!(default, Value::Number(_)));
    Some(whole.map_or((start.into(), end.into()), |(start, end)| (start.into(), end.into())))
}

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
        let Some((rule, ends)) = rule.zip(ends) else {
            if let Some(id) = driver {
                self.remove_run(id);
            }
            return;
        };
        let Some(info) = self.info_of(ix, info.key) else { return };
        self.start_transition(ix, Slot::Layer(info), rule, ends);
    }

    /// Whether the `transition` of the instance `ix` names this parameter.
    #[inline]
    pub(crate) fn has_parameter_transition(&self, ix: Ix, scope: &Scope, at: usize) -> bool {
        self.parameter_rule(ix, scope, at).is_some()
    }

    /// Has a parameter of the instance `ix` glide to `to`, if it should. Returns `false` if the caller has to write it.
    pub(crate) fn transition_parameter(&mut self, ix: Ix, scope: &Scope, at: usize, to: &Value) -> bool {
        if self.motion(ix).is_none() && self.tree[ix].find(TRANSITION.key()).is_none() {
            return false;
        }
        let (key, ends) = {
            let name = &scope.0.names.borrow()[at];
            (PropertyKey::of(&name.name), numbers_between(self.named_value(&name.value), to, &name.default))
        };
        let driver = self.driver(ix, key).and_then(|id| Some((id, self.animations.runs.get(&id)?)));
        let replaced = match driver.map(|(id, run)| (id, run.lanes())) {
            Some((_, [lane @ Lane { slot: Slot::Parameter(..), .. }])) if is_same_number(lane.last_value(), to) => {
                return true;
            }
            Some((id, [Lane { slot: Slot::Parameter(..), .. }])) => Some(id),
            Some(_) => return false,
            None => None,
        };
        let rule = self.parameter_rule(ix, scope, at).filter(|_| self.can_be_seen_changing(ix));
        let Some((rule, ends)) = rule.zip(ends) else {
            if let Some(id) = replaced {
                self.remove_run(id);
            }
            return false;
        };
        self.start_transition(ix, Slot::Parameter(key, scope.clone(), at), rule, ends);
        true
    }

    /// A name that is also a bound property of the root means that property, as in `<Progress value="{value}"/>`.
    #[inline]
    fn parameter_rule(&self, ix: Ix, scope: &Scope, at: usize) -> Option<Rule> {
        let text = self.tree[ix].find(TRANSITION.key())?.as_str()?;
        let name = &scope.0.names.borrow()[at].name;
        let rule = last_rule(text, |entry| entry.property.is_some_and(|written| same_name(name, written)))?;
        self.formula_of(ix, PropertyKey::of(name)).is_none().then_some(rule)
    }

    fn start_transition(&mut self, ix: Ix, slot: Slot, rule: Rule, (from, to): (Value, Value)) {
        let Rule { duration, delay, easing } = rule;
        let widget = self.tree.id(ix);
        let mut run = Run::new(Role::Transition, self.animations.blank.clone(), widget, self.tree[ix].scope.clone());
        run.timing.duration = duration;
        run.timing.delay = delay;
        run.phase = Phase::Playing;
        run.since = self.time();
        let id = self.add_run(ix, run);
        let points = smallvec![
            Point { at: 0.0, value: from, easing, leg: None },
            Point { at: duration, value: to, easing, leg: None }
        ];
        self.claim(id, vec![Lane { widget, slot, points, has_given_start: false }]);
        self.show(id, 0.0);
        self.plan_next_step(id);
    }

    /// A part goes by its owner's `transition` unless it has one, and a write needs an entry that names the property.
    fn transition_rule(&self, ix: Ix, info: &PropertyInfo, is_styled: bool) -> Option<Rule> {
        let owner = |at: &Ix| Some(self.tree[*at].parent).filter(|it| self.tree[*at].is(Flags::PART) && *it != NONE);
        let text = std::iter::successors(Some(ix), owner).find_map(|at| self.tree[at].find(TRANSITION.key()))?;
        let is_side = info.key == WIDTH || info.key == HEIGHT;
        let covers = |entry: &Transition| match entry.property {
            Some(name) => info.is_named(name) || is_side && name == "size",
            None => is_styled && info.key != Z,
        };
        last_rule(text.as_str()?, covers).filter(|_| !info.storage.contains(Storage::COMPUTED))
    }

    /// A widget that has not been drawn yet, or was just reused for another item, takes new values with no transition.
    fn can_be_seen_changing(&self, ix: Ix) -> bool {
        let node = &self.tree[ix];
        node.is(Flags::SHOWN)
            && self.scene.has_drawn(ix)
            && !node.scope.outwards().any(|scope| self.animations.recycled.contains(scope))
    }
}
