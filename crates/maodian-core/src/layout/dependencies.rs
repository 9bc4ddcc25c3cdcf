//! What each size and place depends on, as far as [derived sizes](super::derived) need to know.
//!
//! Where the exact answer is intricate, as in a grid, it may name more than is needed, but never less.

use maodian_value::{Axis, Length};

use super::LayoutCtx;
use super::components::Needs;
use super::container::strip_of;
use super::links::Anchor;
use super::placement::Anchoring;
use crate::props::{ALIGN, GROW, JUSTIFY, LAYOUT, WRAP};
use crate::tree::{Flags, Ix, ROOT, chain};
use crate::{Align, Dock, FlowLayout, Follow, Justify};

/// Something that layout works out for one widget on one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Quantity {
    /// The size that it gets.
    Size,
    /// Where it starts in its parent, before any mirroring.
    Start,
    /// The size that it asks for: its content's, or a derived one.
    Request,
    /// The sizes that all its docked and flowed children ask for.
    ChildRequests,
}

pub(super) type Vertex = (Quantity, Ix, Axis);

/// How a flow treats one axis of its children.
struct FlowAxis {
    /// The children are lined up along it.
    is_main: bool,
    /// It has several lines or tracks, so each child's rectangle may depend on any other child.
    has_lines: bool,
    stretches: bool,
    /// The children keep to its start, however much room there is.
    is_packed: bool,
}

impl LayoutCtx<'_> {
    pub(super) fn needs_of(&self, (quantity, ix, axis): Vertex) -> Needs<Vertex> {
        let mut needs = Needs::new();
        match quantity {
            Quantity::ChildRequests => self.add_child_requests(ix, axis, &mut needs),
            _ if ix == ROOT => {}
            Quantity::Size => self.add_size_needs(ix, axis, &mut needs),
            Quantity::Start if self.is_managed(ix) => self.add_managed_start_needs(ix, axis, &mut needs),
            Quantity::Start => self.add_anchored_start_needs(ix, axis, &mut needs),
            Quantity::Request => self.add_request_needs(ix, axis, &mut needs),
        }
        needs
    }

    fn add_size_needs(&self, ix: Ix, axis: Axis, needs: &mut Needs<Vertex>) {
        let placement = &self.solver.placements[ix];
        let rule = &placement.axes[axis as usize];
        let whole = (Quantity::Size, self.tree[ix].parent, axis);
        if let Some(own) = self.solver.constraints_of(ix) {
            let limits = [own.min[axis as usize], own.max[axis as usize]];
            if limits.into_iter().flatten().any(|limit| limit.fraction != 0.0) {
                needs.push(whole);
            }
            if let Some((_, kept)) = own.aspect.filter(|(_, kept)| *kept != axis) {
                return needs.push((Quantity::Size, ix, kept));
            }
        }
        let is_flowed = self.is_managed(ix) && placement.dock == Dock::None;
        if self.is_managed(ix) && self.is_strip_on(ix, axis) {
            // A strip is cut to the room that is left, which in a `fit` size is always enough.
            self.add_dock_before(ix, axis, needs);
            if !self.fits(self.tree.held_for(self.tree[ix].parent), axis) {
                needs.push(whole);
            }
        }
        if self.is_managed(ix) && self.is_stretched(ix, axis) {
            needs.push(whole);
            self.add_dock_before(ix, axis, needs);
            let flow = is_flowed.then(|| self.flow_axis(ix, axis));
            if flow.is_some_and(|flow| flow.is_main || flow.has_lines) {
                needs.push((Quantity::ChildRequests, self.tree[ix].parent, axis));
            }
        } else if rule.anchoring == Anchoring::BothEdges {
            self.add_anchor_needs(ix, axis, 0, rule.at, needs);
            self.add_anchor_needs(ix, axis, 1, rule.extent, needs);
        } else if rule.extent.fraction != 0.0 || rule.is_auto && placement.fills && !is_flowed {
            needs.push(whole);
        } else {
            needs.push((Quantity::Request, ix, axis));
        }
    }

    /// Whether the room in a docked or flowed widget's parent decides its size.
    fn is_stretched(&self, ix: Ix, axis: Axis) -> bool {
        let placement = &self.solver.placements[ix];
        if placement.dock != Dock::None {
            return !self.is_strip_on(ix, axis);
        }
        let flow = self.flow_axis(ix, axis);
        if flow.is_main {
            self.tree[ix].get(GROW) > 0.0
        } else {
            flow.stretches && placement.axes[axis as usize].is_auto
        }
    }

    /// For the flow that `child` is in.
    fn flow_axis(&self, child: Ix, axis: Axis) -> FlowAxis {
        let node = &self.tree[self.tree.held_for(self.tree[child].parent)];
        let layout = node.get(LAYOUT);
        let align = node.get(ALIGN);
        let is_main = layout == if axis == Axis::X { FlowLayout::Row } else { FlowLayout::Column };
        let has_lines = layout == FlowLayout::Grid || node.get(WRAP) == Some(true);
        let keeps_to_start =
            if is_main { node.get(JUSTIFY) == Justify::Start } else { matches!(align, Align::Start | Align::Stretch) };
        FlowAxis { is_main, has_lines, stretches: align == Align::Stretch, is_packed: keeps_to_start && !has_lines }
    }

    fn is_strip_on(&self, ix: Ix, axis: Axis) -> bool {
        strip_of(self.solver.placements[ix].dock).is_some_and(|(along, _)| along == axis)
    }

    /// Adds the last docked sibling that takes room from `ix` on this axis. That one depends on those before it.
    fn add_dock_before(&self, ix: Ix, axis: Axis, needs: &mut Needs<Vertex>) {
        let parent = &self.tree[self.tree[ix].parent];
        if parent.is(Flags::DOCKS) {
            let last = if self.solver.placements[ix].dock == Dock::None { parent.last } else { self.tree[ix].previous };
            self.add_last_managed(last, axis, |other| self.is_strip_on(other, axis), needs);
        }
    }

    /// Adds the extent of `last`, or of the nearest sibling before it, that is docked or flowed and that `counts`.
    fn add_last_managed(&self, last: Ix, axis: Axis, counts: impl Fn(Ix) -> bool, needs: &mut Needs<Vertex>) {
        if let Some(found) = chain(last, |at| self.tree[at].previous).find(|at| self.is_managed(*at) && counts(*at)) {
            needs.extend([(Quantity::Start, found, axis), (Quantity::Size, found, axis)]);
        }
    }

    fn add_managed_start_needs(&self, ix: Ix, axis: Axis, needs: &mut Needs<Vertex>) {
        let parent = self.tree[ix].parent;
        let dock = self.solver.placements[ix].dock;
        let spare_room = [(Quantity::Size, parent, axis), (Quantity::Size, ix, axis)];
        self.add_dock_before(ix, axis, needs);
        if dock != Dock::None {
            if strip_of(dock) != Some((axis, Anchoring::Start)) {
                needs.extend(spare_room);
            }
            return;
        }
        let flow = self.flow_axis(ix, axis);
        if !flow.is_packed {
            needs.extend(spare_room);
            needs.push((Quantity::ChildRequests, parent, axis));
        } else if flow.is_main {
            let is_flowed = |other: Ix| self.solver.placements[other].dock == Dock::None;
            self.add_last_managed(self.tree[ix].previous, axis, is_flowed, needs);
        }
    }

    fn add_anchored_start_needs(&self, ix: Ix, axis: Axis, needs: &mut Needs<Vertex>) {
        let rule = &self.solver.placements[ix].axes[axis as usize];
        let own = self.solver.constraints_of(ix);
        let keeps_on_screen = own.is_some_and(|own| own.wanted_links.keeps_on_screen);
        self.add_anchor_needs(ix, axis, 0, rule.at, needs);
        let moves_with_size = match rule.anchoring {
            Anchoring::Start => false,
            Anchoring::End => true,
            Anchoring::Point | Anchoring::BothEdges => rule.pivot != 0.0,
        };
        if moves_with_size || keeps_on_screen {
            needs.push((Quantity::Size, ix, axis));
        }
        if keeps_on_screen {
            self.add_way_to(ix, ROOT, ROOT, axis, needs);
        }
    }

    /// For the first or second anchor of an axis, which is at `place` along its target.
    fn add_anchor_needs(&self, ix: Ix, axis: Axis, which: usize, place: Length, needs: &mut Needs<Vertex>) {
        let parent = self.tree[ix].parent;
        let anchor = self.solver.constraints_of(ix).map_or(Anchor::Parent, |own| own.anchors[axis as usize][which]);
        let (target, common) = match anchor {
            Anchor::Parent => (parent, parent),
            Anchor::Widget { target, common } => (target, common),
            Anchor::Screen | Anchor::Safe | Anchor::Keyboard | Anchor::Pointer => (ROOT, ROOT),
        };
        if place.fraction != 0.0 {
            needs.push((Quantity::Size, target, axis));
        }
        self.add_way_to(ix, target, common, axis, needs);
    }

    /// Adds what moves `target` as seen from `ix`'s parent. `common` holds them both.
    fn add_way_to(&self, ix: Ix, target: Ix, common: Ix, axis: Axis, needs: &mut Needs<Vertex>) {
        let parent = self.tree[ix].parent;
        let follows_drawn = self.solver.constraints_of(ix).is_some_and(|own| own.wanted_links.follow != Follow::Layout);
        let way = |from| self.tree.lineage(from).take_while(move |at| *at != common);
        for at in way(target).chain(way(parent)) {
            let above = self.tree[at].parent;
            needs.push((Quantity::Start, at, axis));
            // Among siblings, mirroring cancels out.
            let is_mirrored = self.tree[above].inherited.mirrored || self.tree[at].inherited.mirrored;
            if axis == Axis::X && is_mirrored && above != parent {
                needs.extend([(Quantity::Size, at, axis), (Quantity::Size, above, axis)]);
            }
            if follows_drawn {
                needs.extend(Axis::BOTH.map(|axis| (Quantity::Size, at, axis)));
                needs.push((Quantity::Start, at, axis.other()));
            }
        }
    }

    fn add_request_needs(&self, ix: Ix, axis: Axis, needs: &mut Needs<Vertex>) {
        let rule = &self.solver.placements[ix].axes[axis as usize];
        if self.takes_size_from_another(ix, axis) {
            return needs.extend(self.size_source(ix, axis));
        }
        if self.fits(ix, axis) {
            let extents = |child| [(Quantity::Start, child, axis), (Quantity::Size, child, axis)];
            needs.extend(self.children_to_fit(ix).flat_map(extents));
        } else if !rule.is_auto && rule.extent.fraction == 0.0 {
            return;
        }
        // Text wraps at the width.
        if axis == Axis::Y {
            needs.push((Quantity::Size, ix, Axis::X));
        }
        self.add_child_requests(ix, axis, needs);
        needs.extend(self.tree[ix].content().map(|content| (Quantity::Request, content, axis)));
    }

    fn add_child_requests(&self, ix: Ix, axis: Axis, needs: &mut Needs<Vertex>) {
        if !self.tree[ix].is(Flags::FLOWS | Flags::DOCKS) {
            return;
        }
        for child in self.tree.children(ix).filter(|child| self.is_managed(*child)) {
            let aspect = self.solver.constraints_of(child).and_then(|own| own.aspect);
            needs.push((Quantity::Request, child, aspect.map_or(axis, |(_, kept)| kept)));
        }
    }
}
