//! Picks the anchors and sizes that move each object as its relations do, along one axis.

use super::motion::{Cause, Change, Motion, Search, effect_of};
use crate::Report;
use crate::fairygui::read::{Component, Effect, Kind};

/// How many objects are tried as the target of an anchor, and how many fractions along each.
const MOST_TRIES: usize = 8;

/// A point along the parent or another object.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Anchor {
    pub target: Option<usize>,
    pub fraction: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Extent {
    /// Its content decides.
    Auto,
    /// A fraction of the size of the parent or another object, and a length.
    Given(Anchor),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rule {
    Edges(Anchor, Anchor),
    /// The point at the fraction `own` of the object's size is anchored.
    Point {
        at: Anchor,
        own: f32,
        extent: Extent,
    },
}

/// What decides the component's own size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RootSize {
    Fixed,
    Follows(usize, f32),
    /// It keeps its distance from a point along an object.
    Reaches(Anchor),
}

/// Counts the causes that a rule gets wrong: the component's size, then what the source itself changes, and then what
/// only a script could. Less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Misses([usize; 3]);

impl std::ops::Add for Misses {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([0, 1, 2].map(|at| self.0[at] + other.0[at]))
    }
}

/// Whether a widget's start and its size depend on something.
#[derive(Clone, Copy, Default, PartialEq)]
struct Dependence {
    start: bool,
    size: bool,
}

pub(super) struct Axis {
    pub rules: Vec<Rule>,
    /// For each group, whether its panel is as large as the component, so that its members can follow that size.
    pub covers: Vec<bool>,
    pub root: RootSize,
}

pub(super) struct Solver<'c> {
    component: &'c Component<'c>,
    axis: usize,
    /// Those of the widgets. A group's panel may differ from the group.
    motions: Vec<Motion>,
    /// The objects that each has been anchored to so far.
    targets: Vec<Vec<usize>>,
}

impl<'c> Solver<'c> {
    /// `pivots` has the pivot of each object that needs a certain one.
    pub(super) fn solve(
        component: &'c Component<'c>,
        axis: usize,
        pivots: &[Option<[f32; 2]>],
        report: &mut Report,
    ) -> Axis {
        let objects = &component.objects;
        let motions = Search::run(component, axis);
        let own_size = component.relations[axis].iter().fold(Change::default(), |sum, relation| {
            let target = relation.target.map(|target| &motions[target]).cloned().unwrap_or_default();
            let effect = effect_of(component, axis, relation, &target, [0.0, component.size[axis]]);
            let is_near_edge = relation.effect == Effect::MovesEdge && relation.own_side == 0.0;
            sum.plus(&effect, if is_near_edge { -1.0 } else { 1.0 })
        });
        let targets = objects.iter().map(|object| object.group.into_iter().collect()).collect();
        let mut solver = Self { component, axis, motions, targets };
        let covers = solver.size_groups();

        // In a cycle, those that the source never changes get to follow those that it does.
        let mut order: Vec<_> = (0..objects.len()).collect();
        order.sort_by_key(|&at| solver.happens(Cause::Move(at)) || solver.happens(Cause::Resize(at)));
        let mut rules = vec![Rule::Edges(Anchor::default(), Anchor::default()); objects.len()];
        for number in order {
            let (rule, misses) = solver.best_rule(number, pivots[number].map(|pivot| pivot[axis]));
            solver.targets[number].extend(rule.targets());
            rules[number] = rule;
            let object = &objects[number];
            if misses != Misses::default() && !object.relations[axis].is_empty() {
                let direction = ["horizontal", "vertical"][axis];
                let when = if misses.0[..2] == [0, 0] { " when a script changes them" } else { "" };
                let what = format!(
                    "the {direction} relations of `{}` form a cycle or add up, so it doesn't follow all its targets{when}",
                    object.name
                );
                report.approximated(&object.node.place, what);
            }
        }
        let root = solver.root_size(&own_size, &rules, report);
        Axis { rules, covers, root }
    }

    /// Gives each group the motion of its panel, and returns which panels cover the component.
    fn size_groups(&mut self) -> Vec<bool> {
        let objects = &self.component.objects;
        let mut holds_follower = vec![false; objects.len()];
        for (object, motion) in objects.iter().zip(&self.motions) {
            let Some(group) = object.group else { continue };
            if motion.size.follows_root() || motion.start.plus(&self.motions[group].start, -1.0).follows_root() {
                for above in std::iter::successors(Some(group), |at| objects[*at].group) {
                    holds_follower[above] = true;
                }
            }
        }
        let mut covers = vec![false; objects.len()];
        for (number, group) in objects.iter().enumerate().filter(|(_, object)| object.kind == Kind::Group) {
            let size = &mut self.motions[number].size;
            let keeps_size = group.flow_axis().is_some_and(|along| along == self.axis || size.follows_root());
            covers[number] = holds_follower[number] && !keeps_size;
            if covers[number] {
                *size = Change::of(Cause::Root);
            } else if group.flow_axis().is_none() {
                *size = Change::default();
            }
        }
        covers
    }

    /// Whether the source itself can bring a cause about.
    fn happens(&self, cause: Cause) -> bool {
        let objects = &self.component.objects;
        match cause {
            Cause::Root => true,
            Cause::Move(at) => {
                objects[at].is_moved()
                    || objects[at].group.is_some_and(|group| objects[group].flow_axis() == Some(self.axis))
            }
            Cause::Resize(at) => {
                objects[at].is_resized() || objects[at].is_auto[self.axis] || objects[at].bar_axis == Some(self.axis)
            }
        }
    }

    /// An object's own changes don't count, since they are written into its offsets.
    fn misses(&self, number: usize, difference: &Change) -> Misses {
        let mut misses = Misses::default();
        for cause in difference.causes().filter(|cause| cause.object() != Some(number)) {
            misses.0[usize::from(cause != Cause::Root) + usize::from(!self.happens(cause))] += 1;
        }
        misses
    }

    fn depends_on(&self, from: usize, wanted: usize) -> bool {
        let mut seen = std::collections::HashSet::from([from]);
        let mut pending = vec![from];
        while let Some(at) = pending.pop() {
            pending.extend(self.targets[at].iter().filter(|target| seen.insert(**target)));
        }
        seen.contains(&wanted)
    }

    /// The parent, and the objects that one could be anchored to without a cycle.
    fn candidates(&self, number: usize) -> Vec<(Option<usize>, Motion)> {
        let object = &self.component.objects[number];
        let motion = &self.motions[number];
        let named = object.relations[self.axis].iter().filter_map(|relation| relation.target);
        let causes = motion.start.causes().chain(motion.size.causes()).filter(|cause| self.happens(*cause));
        let others = named.chain(causes.filter_map(Cause::object)).filter(|other| *other != number).take(MOST_TRIES);
        let parent = object.group.map_or_else(Motion::of_root, |group| self.motions[group].clone());
        let usable = others.filter(|other| !self.depends_on(*other, number));
        std::iter::once((None, parent)).chain(usable.map(|other| (Some(other), self.motions[other].clone()))).collect()
    }

    /// The candidate and the fraction of its size that come nearest to `wanted`, from its start if that is a place.
    fn nearest(
        &self,
        number: usize,
        candidates: &[(Option<usize>, Motion)],
        wanted: &Change,
        is_place: bool,
    ) -> (Anchor, Misses) {
        let mut tried = Vec::new();
        for (target, motion) in candidates {
            let rest = wanted.plus(&motion.start, if is_place { -1.0 } else { 0.0 });
            let fractions =
                motion.size.causes().take(MOST_TRIES).map(|cause| rest.factor(cause) / motion.size.factor(cause));
            for fraction in std::iter::once(0.0).chain(fractions) {
                let misses = self.misses(number, &rest.plus(&motion.size, -fraction));
                // Keep only as many decimals as a percentage is written with.
                let fraction = (fraction.clamp(-1e3, 1e3) * 1e5).round() / 1e5;
                if is_place || target.is_none() || fraction > 0.0 {
                    tried.push((Anchor { target: *target, fraction }, misses));
                }
            }
        }
        tried.into_iter().min_by_key(|(_, misses)| *misses).unwrap_or_default()
    }

    fn best_rule(&self, number: usize, pivot: Option<f32>) -> (Rule, Misses) {
        let object = &self.component.objects[number];
        let motion = &self.motions[number];
        let candidates = self.candidates(number);
        let anchor = |own: f32| self.nearest(number, &candidates, &motion.at(own), true);
        let (size, size_misses) = self.nearest(number, &candidates, &motion.size, false);
        let is_auto = object.is_auto[self.axis];
        let point = |own: f32| {
            let (at, misses) = anchor(own);
            (
                Rule::Point { at, own, extent: if is_auto { Extent::Auto } else { Extent::Given(size) } },
                misses + size_misses,
            )
        };
        // Only the pivot and the edges can be anchored.
        let usable = |own: &f32| pivot.is_none_or(|pivot| pivot == *own) || *own == 0.0 || *own == 1.0;
        let fixed = Some(object.fixed_point(self.axis, true)).filter(usable).or(pivot).unwrap_or_default();
        if is_auto || object.is_resized() && size == Anchor::default() && size_misses == Misses::default() {
            return point(fixed);
        }
        if size == Anchor::default() && size_misses == Misses::default() {
            return point(pivot.unwrap_or(fixed));
        }
        let ((start, start_misses), (end, end_misses)) = (anchor(0.0), anchor(1.0));
        let mut tried: Vec<_> = [fixed, 0.0, 1.0, 0.5].into_iter().filter(usable).map(point).collect();
        // Two edges read best, but a transition can only move and resize at once if those are separate properties.
        let is_animated = object.is_animated("XY") || object.is_animated("Size") || object.kind == Kind::Group;
        let is_in_flow = object.group.is_some_and(|group| self.component.objects[group].flow_axis().is_some());
        tried.insert(
            if is_animated || is_in_flow { tried.len() } else { 0 },
            (Rule::Edges(start, end), start_misses + end_misses),
        );
        tried.into_iter().min_by_key(|(_, misses)| *misses).unwrap_or_else(|| point(0.0))
    }

    /// What of each widget is worked out from the component's size, even where the effects cancel. The root can't
    /// follow that.
    fn dependent_on_root(&self, rules: &[Rule]) -> Vec<Dependence> {
        let objects = &self.component.objects;
        let mut all = vec![Dependence::default(); objects.len()];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (number, object) in objects.iter().enumerate() {
                let parent = object.group.map_or(Dependence { start: false, size: true }, |group| all[group]);
                let of = |anchor: Anchor| anchor.target.map_or(parent, |target| all[target]);
                let length = |anchor: Anchor| anchor.fraction != 0.0 && of(anchor).size;
                let place = |anchor: Anchor| of(anchor).start || length(anchor) || parent.start;
                let (start, size) = match rules[number] {
                    Rule::Edges(near, far) => (place(near), place(near) || place(far)),
                    Rule::Point { at, extent: Extent::Given(size), .. } => (place(at), length(size)),
                    Rule::Point { at, extent: Extent::Auto, .. } => (place(at), false),
                };
                // A flow and its members decide each other's sizes.
                let flow = object.group.filter(|group| objects[*group].flow_axis() == Some(self.axis));
                let size = size || all[number].size || flow.is_some_and(|group| all[group].size);
                let found = Dependence { start: start || size, size };
                has_changed |= std::mem::replace(&mut all[number], found) != found;
                if let Some(group) = flow.filter(|_| size) {
                    has_changed |= !std::mem::replace(&mut all[group].size, true);
                }
            }
        }
        all
    }

    fn root_size(&self, wanted: &Change, rules: &[Rule], report: &mut Report) -> RootSize {
        let (component, axis) = (self.component, self.axis);
        let Some(target) = component.relations[axis].first().and_then(|relation| relation.target) else {
            return RootSize::Fixed;
        };
        let side = ["width", "height"][axis];
        let name = component.objects[target].name;
        if wanted.follows_root() {
            report.dropped(&component.node.place, format!("the component's {side} follows `{name}`, which follows it"));
            return RootSize::Fixed;
        }
        let dependent = self.dependent_on_root(rules);
        let matters = |cause: &Cause| matches!(cause, Cause::Resize(_)) || self.happens(*cause);
        let others = wanted.causes().filter_map(Cause::object).take(MOST_TRIES);
        for other in std::iter::once(target).chain(others).filter(|other| !dependent[*other].size) {
            let factor = wanted.factor(Cause::Resize(other));
            if factor > 0.0 && !wanted.plus(&self.motions[other].size, -factor).causes().any(|cause| matters(&cause)) {
                return RootSize::Follows(other, factor);
            }
        }
        // No object is meant here, so every cause counts.
        let nobody = usize::MAX;
        let others = std::iter::once(target).chain(wanted.causes().filter_map(Cause::object).take(MOST_TRIES));
        let is_independent = |other: &usize| !dependent[*other].start && !dependent[*other].size;
        let candidates: Vec<_> =
            others.filter(is_independent).map(|other| (Some(other), self.motions[other].clone())).collect();
        let (anchor, misses) = self.nearest(nobody, &candidates, wanted, true);
        if misses.0[1] > 0 || anchor.target.is_none() {
            report
                .approximated(&component.node.place, format!("the component's {side} doesn't follow all its targets"));
        }
        if anchor.target.is_some() { RootSize::Reaches(anchor) } else { RootSize::Fixed }
    }
}

impl Rule {
    /// The objects that it names.
    pub(super) fn targets(self) -> impl Iterator<Item = usize> {
        let anchors = match self {
            Self::Edges(start, end) => [start, end],
            Self::Point { at, extent: Extent::Given(size), .. } => [at, size],
            Self::Point { at, extent: Extent::Auto, .. } => [at, at],
        };
        anchors.into_iter().filter_map(|anchor| anchor.target)
    }
}
