//! Sizes that come from other rectangles: `fit`, and `title.width+16`.
//!
//! Anchors, docks and flows see such a size as a plain length. Once they are done, the lengths that may be stale are
//! worked out again, and what that changes is laid out, level by level of their [order](super::size_order).

use std::collections::BTreeSet;
use std::rc::Rc;

use maodian_value::{Axis, DerivedSize, Length, Value, Vec2};
use rustc_hash::FxHashMap;

use super::dependencies::{Quantity, Vertex};
use super::links::Anchor;
use super::placement::{Anchoring, AxisRule};
use super::size_order::SizeOrder;
use super::{LayoutCtx, Solver};
use crate::props::{HEIGHT, WIDTH};
use crate::tree::{Flags, Ix, NONE, pixels};

/// One layout changes a size at most this often. It ends any loop through rounding, which the order can't foresee.
const MOST_CHANGES: u8 = 16;
/// A smaller change, in device pixels, is only the error of adding floats.
const LEAST_CHANGE: f32 = 1.0 / 512.0;

/// A derived width or height.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Derived {
    pub rule: Rc<DerivedSize>,
    /// The size as it was last worked out, in logical units.
    units: f32,
    follows_parent: bool,
    is_in_cycle: bool,
}

impl Solver {
    pub(super) fn derived(&self, ix: Ix, axis: Axis) -> Option<&Derived> {
        self.constraints_of(ix)?.derived[axis as usize].as_ref()
    }

    fn derived_mut(&mut self, ix: Ix, axis: Axis) -> Option<&mut Derived> {
        self.constraints.get_mut(ix)?.derived[axis as usize].as_mut()
    }
}

impl LayoutCtx<'_> {
    /// Reads a derived size, if the widget has one on this axis, and puts its last result in `axis_rule`.
    #[inline]
    pub(super) fn read_derived(&mut self, ix: Ix, axis: Axis, axis_rule: &mut AxisRule) -> Option<Derived> {
        if !axis_rule.is_auto || axis_rule.anchoring == Anchoring::BothEdges {
            return None;
        }
        let property = if axis == Axis::X { WIDTH } else { HEIGHT };
        let Value::DerivedSize(rule) = self.tree[ix].find(property.key())? else { return None };
        let derived = match self.solver.derived(ix, axis) {
            Some(known) if known.rule == *rule => known.clone(),
            known => {
                let units = known.map_or(0.0, |known| known.units);
                self.solver.links.stale_sizes.insert(ix);
                Derived { rule: rule.clone(), units, follows_parent: false, is_in_cycle: false }
            }
        };
        axis_rule.is_auto = false;
        axis_rule.extent = Length::units(derived.units);
        axis_rule.follows_parent = derived.follows_parent;
        Some(derived)
    }

    /// Something changed among the children of `holder`, which a `fit` size may have to follow.
    #[inline]
    pub(super) fn refit(&mut self, holder: Ix) {
        if holder != NONE && self.tree[holder].is(Flags::FITS | Flags::CONTENT) {
            let fitting = [holder, self.tree.held_for(holder)].into_iter().filter(|ix| self.tree[*ix].is(Flags::FITS));
            self.solver.links.stale_sizes.extend(fitting);
        }
    }

    pub(super) fn fits(&self, ix: Ix, axis: Axis) -> bool {
        self.solver.derived(ix, axis).is_some_and(|derived| *derived.rule == DerivedSize::Fit)
    }

    pub(super) fn takes_size_from_another(&self, ix: Ix, axis: Axis) -> bool {
        self.solver.derived(ix, axis).is_some_and(|derived| *derived.rule != DerivedSize::Fit)
    }

    /// The widget's size that this one is taken from. An area of the screen is none.
    pub(super) fn size_source(&self, ix: Ix, axis: Axis) -> Option<Vertex> {
        let DerivedSize::Of { axis: along, .. } = *self.solver.derived(ix, axis)?.rule else { return None };
        match self.solver.constraints_of(ix)?.size_anchors[axis as usize] {
            Anchor::Parent => Some((Quantity::Size, self.tree[ix].parent, along)),
            Anchor::Widget { target, .. } => Some((Quantity::Size, target, along)),
            _ => None,
        }
    }

    /// The children whose rectangles a `fit` size may reach to. Docked and flowed ones are measured instead.
    pub(super) fn children_to_fit(&self, ix: Ix) -> impl Iterator<Item = Ix> {
        let holder = self.tree.holder(ix);
        let is_inside = !self.is_in_popup_of(holder, ix);
        let is_left_out = |child: Ix| self.tree[child].is(Flags::HIDDEN | Flags::POPUP | Flags::PART);
        self.tree.children(holder).filter(move |child| is_inside && !is_left_out(*child) && !self.is_managed(*child))
    }

    /// Brings the derived sizes up to date, with all that depends on them.
    #[inline(never)]
    pub(super) fn solve_derived_sizes(&mut self) {
        let mut order = SizeOrder::default();
        let mut waiting = BTreeSet::new();
        let mut changes = FxHashMap::<(Ix, Axis), u8>::default();
        loop {
            let stale = std::mem::take(&mut self.solver.links.stale_sizes);
            for (ix, axis) in self.derived_axes(stale) {
                waiting.insert((order.level(self, ix, axis), ix, axis));
            }
            let Some(&(lowest, ..)) = waiting.first() else { break };
            // A whole level changes at once, so that a flow is arranged once for all its children.
            while let Some(&(_, ix, axis)) = waiting.first().filter(|(level, ..)| *level == lowest) {
                waiting.pop_first();
                let count = changes.entry((ix, axis)).or_default();
                if *count < MOST_CHANGES && self.update_derived(&order, ix, axis) {
                    *count += 1;
                }
            }
            self.solve_rectangles();
        }
        for (vertex, needs) in order.found {
            self.solver.known_needs.learn(vertex, needs);
        }
    }

    /// Reports the cycles among the stale sizes, without laying anything out.
    pub(crate) fn check_derived_sizes(&mut self) {
        let mut order = SizeOrder::default();
        for (ix, axis) in self.derived_axes(self.solver.links.stale_sizes.iter().copied()) {
            if self.takes_size_from_another(ix, axis) {
                order.level(self, ix, axis);
                self.check_cycle(&order, ix, axis);
            }
        }
    }

    /// The derived sizes of those of these widgets that are on the screen, in the order of their indices.
    fn derived_axes(&self, widgets: impl IntoIterator<Item = Ix>) -> Vec<(Ix, Axis)> {
        let attached = widgets.into_iter().filter(|ix| self.tree[*ix].is(Flags::ATTACHED));
        let mut axes: Vec<_> = attached.flat_map(|ix| Axis::BOTH.map(|axis| (ix, axis))).collect();
        axes.retain(|(ix, axis)| self.solver.derived(*ix, *axis).is_some());
        axes.sort_unstable();
        axes
    }

    /// Returns whether the size changed.
    fn update_derived(&mut self, order: &SizeOrder, ix: Ix, axis: Axis) -> bool {
        let Some(rule) = self.solver.derived(ix, axis).map(|derived| derived.rule.clone()) else { return false };
        let scale = self.tree.scale;
        let (size, follows_parent) = match *rule {
            DerivedSize::Of { axis: along, length, .. } => {
                let whole = if self.check_cycle(order, ix, axis) { 0.0 } else { self.source_size(ix, axis)[along] };
                (pixels(length, whole, scale), self.is_managed(ix) && order.follows(ix, axis, self.tree[ix].parent))
            }
            _ => (self.fitted_size(order, ix, axis), false),
        };
        let Some(derived) = self.solver.derived_mut(ix, axis) else { return false };
        let size = size.clamp(0.0, 1e9);
        if (derived.units * scale - size).abs() < LEAST_CHANGE && derived.follows_parent == follows_parent {
            return false;
        }
        derived.units = size / scale;
        derived.follows_parent = follows_parent;
        self.placement_changed(ix);
        true
    }

    fn source_size(&self, ix: Ix, axis: Axis) -> Vec2 {
        match self.solver.constraints_of(ix).map_or(Anchor::Parent, |own| own.size_anchors[axis as usize]) {
            Anchor::Parent => self.tree[self.tree[ix].parent].rect.size,
            Anchor::Widget { target, .. } => self.tree[target].rect.size,
            Anchor::Screen => self.screen.pixels().size,
            Anchor::Safe => self.screen.safe().size,
            Anchor::Keyboard => self.screen.above_keyboard().size,
            Anchor::Pointer => Vec2::ZERO,
        }
    }

    /// Whether a size is taken from one that depends on it. Such a cycle is reported once, when it forms.
    fn check_cycle(&mut self, order: &SizeOrder, ix: Ix, axis: Axis) -> bool {
        let cycle = self.size_source(ix, axis).and_then(|source| order.cycle(ix, axis, source));
        let Some(derived) = self.solver.derived_mut(ix, axis) else { return false };
        let was_in_cycle = std::mem::replace(&mut derived.is_in_cycle, cycle.is_some());
        let Some(cycle) = cycle else { return false };
        self.solver.links.cyclic_sizes.insert(ix);
        if !was_in_cycle {
            for (_, member, along) in cycle.iter().filter(|(quantity, ..)| *quantity == Quantity::Request) {
                if let Some(derived) = self.solver.derived_mut(*member, *along) {
                    derived.is_in_cycle = true;
                }
            }
            let fault = self.describe_cycle("sizes", cycle.iter().map(|(_, member, _)| *member));
            self.solver.links.faults.push(fault.help("a widget can't take its size from one whose size depends on it"));
        }
        true
    }

    fn fitted_size(&mut self, order: &SizeOrder, ix: Ix, axis: Axis) -> f32 {
        let holder = self.tree.holder(ix);
        let width = (axis == Axis::Y).then_some(self.tree[ix].rect.size.x);
        let padding = self.container_padding(holder);
        let counted = self.children_to_fit(ix).filter(|child| order.counts_for(ix, axis, *child));
        let ends = counted.map(|child| self.mirrored_in_parent(child, self.tree[child].rect).end()[axis]);
        let anchored = ends.reduce(f32::max).map(|end| end + padding.end()[axis]);
        let strips = self.docked_strips(holder, NONE, width.map(|width| (width - padding.total().x).max(0.0)))[axis];
        let docked = (strips > 0.0).then(|| strips + padding.total()[axis]);
        let reach = anchored.into_iter().chain(docked).reduce(f32::max);
        let size = reach.map_or(0.0, |reach| reach + self.frame_around(ix, holder, width)[axis]);
        // The picture behind a speech bubble's text must not keep the bubble from shrinking.
        if reach.is_some() && holder == ix && !self.tree[ix].is(Flags::FLOWS) {
            return size;
        }
        size.max(match width {
            Some(width) => self.height_at(ix, width),
            None => self.natural_size(ix).x,
        })
    }
}
