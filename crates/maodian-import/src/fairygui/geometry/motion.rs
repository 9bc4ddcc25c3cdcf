//! How each object's edges move along one axis when something else changes.
//!
//! FairyGUI passes each change on through the relations and adds up the effects, so an edge's movement is a sum of
//! causes, each with a factor.

use std::collections::BTreeMap;

use crate::fairygui::read::{Component, Effect, Object, Relation};

/// Factors that are nearer than this count as equal.
const EPSILON: f32 = 1e-4;
/// Limit the search of chains and cycles of relations. What lies beyond is taken not to move.
const LONGEST_CHAIN: usize = 200;
const MOST_STEPS: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cause {
    /// The component is resized.
    Root,
    /// This object is moved, other than by a relation.
    Move(usize),
    /// This object is resized, other than by a relation.
    Resize(usize),
}

impl Cause {
    pub(super) fn object(self) -> Option<usize> {
        match self {
            Self::Root => None,
            Self::Move(object) | Self::Resize(object) => Some(object),
        }
    }
}

/// How much a length changes for a change of 1 in each cause.
#[derive(Clone, Debug, Default)]
pub(super) struct Change(BTreeMap<Cause, f32>);

impl Change {
    pub(super) fn of(cause: Cause) -> Self {
        Self([(cause, 1.0)].into())
    }

    /// This, and `factor` times `other`.
    pub(super) fn plus(&self, other: &Self, factor: f32) -> Self {
        let mut sum = self.0.clone();
        for (cause, value) in &other.0 {
            *sum.entry(*cause).or_default() += value * factor;
        }
        sum.retain(|_, value| value.abs() > EPSILON && value.is_finite());
        Self(sum)
    }

    pub(super) fn factor(&self, cause: Cause) -> f32 {
        self.0.get(&cause).copied().unwrap_or_default()
    }

    pub(super) fn causes(&self) -> impl Iterator<Item = Cause> {
        self.0.keys().copied()
    }

    pub(super) fn follows_root(&self) -> bool {
        self.0.contains_key(&Cause::Root)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Motion {
    pub start: Change,
    pub size: Change,
}

impl Motion {
    pub(super) fn of_root() -> Self {
        Self { start: Change::default(), size: Change::of(Cause::Root) }
    }

    /// The movement of the point at a fraction of the size.
    pub(super) fn at(&self, fraction: f32) -> Change {
        self.start.plus(&self.size, fraction)
    }
}

pub(super) struct Search<'c> {
    component: &'c Component<'c>,
    axis: usize,
    known: Vec<Option<Motion>>,
    /// The objects that are handling a change. They ignore further ones, which is what ends a cycle.
    path: Vec<usize>,
    /// How often a change has come back to an object on the path.
    returns: usize,
    steps: usize,
}

impl<'c> Search<'c> {
    /// The motion of each object.
    pub(super) fn run(component: &'c Component<'c>, axis: usize) -> Vec<Motion> {
        let count = component.objects.len();
        let mut search = Self { component, axis, known: vec![None; count], path: Vec::new(), returns: 0, steps: 0 };
        let motion_of = |object| {
            search.steps = 0;
            search.motion(object)
        };
        (0..count).map(motion_of).collect()
    }

    fn motion(&mut self, object: usize) -> Motion {
        if let Some(known) = &self.known[object] {
            return known.clone();
        }
        self.steps += 1;
        if self.path.contains(&object) || self.path.len() > LONGEST_CHAIN || self.steps > MOST_STEPS {
            self.returns += 1;
            return Motion::default();
        }
        let returns = self.returns;
        self.path.push(object);
        let motion = self.add_up(object);
        self.path.pop();
        // In a cycle, the result depends on where the change came in.
        if self.returns == returns {
            self.known[object] = Some(motion.clone());
        }
        motion
    }

    fn add_up(&mut self, number: usize) -> Motion {
        let axis = self.axis;
        let objects = &self.component.objects;
        let object = &objects[number];
        let group = object.group.map(|group| self.motion(group)).unwrap_or_default();
        let flow_axis = object.group.and_then(|group| objects[group].flow_axis());
        let mut motion =
            Motion { start: group.start.plus(&Change::of(Cause::Move(number)), 1.0), size: Change::default() };
        if flow_axis == Some(1 - axis) {
            motion.size = group.size;
        } else if let Some(flow) =
            object.group.map(|at| &objects[at]).filter(|it| flow_axis.is_some() && !it.is_auto[axis])
        {
            motion.size = motion.size.plus(&group.size, object.size[axis] / flow.size[axis].max(1.0));
        }
        for relation in object.relations[axis].iter().filter(|_| flow_axis != Some(axis)) {
            let mut target = relation.target.map_or_else(Motion::of_root, |target| self.motion(target));
            // While a group moves its members, they don't follow each other as well.
            let mut above = std::iter::successors(relation.target, |at| objects[*at].group);
            if object.group.is_some_and(|group| above.any(|at| at == group)) {
                target.start = target.start.plus(&group.start, -1.0);
            }
            self.apply(object, relation, &target, &mut motion);
        }

        let mut fixed = object.fixed_point(axis, true);
        if object.bar_axis == Some(axis) {
            // A bar's full length grows with the component, whatever its relations say.
            motion.size = Change::of(Cause::Root);
            fixed = if self.component.setting("reverse") == Some("true") { 1.0 } else { 0.0 };
        } else if object.is_auto[axis] {
            motion = Motion { start: motion.at(fixed), size: Change::default() };
        }
        let own = Change::of(Cause::Resize(number));
        Motion { start: motion.start.plus(&own, -fixed), size: motion.size.plus(&own, 1.0) }
    }

    fn apply(&self, object: &Object, relation: &Relation, target: &Motion, motion: &mut Motion) {
        let axis = self.axis;
        let rect = object.rect();
        let effect = effect_of(self.component, axis, relation, target, [rect.start[axis], rect.size[axis]]);
        let (start, size) = match relation.effect {
            Effect::Moves => (1.0, 0.0),
            Effect::MovesEdge if relation.own_side == 0.0 => (1.0, -1.0),
            Effect::MovesEdge => (0.0, 1.0),
            Effect::Resizes if relation.target.is_none() && object.is_anchored => (0.0, 1.0),
            Effect::Resizes => (-object.fixed_point(axis, relation.target.is_some()), 1.0),
        };
        motion.start = motion.start.plus(&effect, start);
        motion.size = motion.size.plus(&effect, size);
    }
}

/// How far a relation moves the side, or changes the size, of an owner with this start and size.
pub(super) fn effect_of(
    component: &Component,
    axis: usize,
    relation: &Relation,
    target: &Motion,
    [start, size]: [f32; 2],
) -> Change {
    let other = relation.target.map(|target| &component.objects[target]);
    let target_size = other.map_or(component.size[axis], |other| other.size[axis]);
    let share = |length: f32| if target_size > 0.0 { length / target_size } else { 0.0 };
    match (relation.effect, relation.is_percent) {
        (Effect::Resizes, false) => target.size.clone(),
        (Effect::Resizes, true) => Change::default().plus(&target.size, share(size)),
        (_, false) => target.at(relation.target_side),
        (_, true) => {
            let target_start = other.map_or(0.0, |other| other.rect().start[axis]);
            target.at(share(start + relation.own_side * size - target_start))
        }
    }
}
