//! Arranges a widget's children: docks, then the flow, then the anchored ones.

use maodian_value::{Axis, Rect, Sides, Vec2};
use rustc_hash::FxHashMap;

use super::LayoutCtx;
use super::links::Anchor;
use super::placement::Anchoring;
use super::span::Span;
use crate::tree::{Flags, Ix, NONE, padding_of};
use crate::{Dock, Snap};

/// The axis that a dock takes its strip from, and at which end.
pub(super) fn strip_of(dock: Dock) -> Option<(Axis, Anchoring)> {
    match dock {
        Dock::Left => Some((Axis::X, Anchoring::Start)),
        Dock::Right => Some((Axis::X, Anchoring::End)),
        Dock::Top => Some((Axis::Y, Anchoring::Start)),
        Dock::Bottom => Some((Axis::Y, Anchoring::End)),
        Dock::None | Dock::Fill => None,
    }
}

impl LayoutCtx<'_> {
    pub(super) fn container_padding(&self, ix: Ix) -> Sides {
        self.arranger(ix).map_or_else(Sides::default, |node| padding_of(node, self.tree.scale))
    }

    /// How far the shown children of `holder` reach from its corner, with its padding. A child that is anchored to
    /// something outside doesn't count on that axis: it stays where it is when `holder` scrolls.
    pub(crate) fn children_extent(&self, holder: Ix) -> Vec2 {
        let padding = self.container_padding(holder).end();
        let children = self.tree.children(holder).filter(|ix| !self.tree[*ix].is(Flags::HIDDEN | Flags::POPUP));
        let mut known = FxHashMap::default();
        let ends = children.map(|ix| {
            let mut end = self.mirrored_in_parent(ix, self.tree[ix].rect).end();
            if self.is_managed(ix) {
                return end + padding;
            }
            for axis in Axis::BOTH {
                if self.tree[ix].is(Flags::FOLLOWER) && self.is_anchored_outside(ix, axis, &mut known) {
                    end[axis] = 0.0;
                }
            }
            end
        });
        ends.fold(Vec2::ZERO, Vec2::max)
    }

    /// Whether a child's far edge follows something outside its parent, directly or through its siblings. `known` has
    /// the answers so far, so that a chain of siblings is followed once.
    fn is_anchored_outside(&self, child: Ix, axis: Axis, known: &mut FxHashMap<(Ix, Axis), bool>) -> bool {
        let parent = self.tree[child].parent;
        let mut way = Vec::new();
        let mut next = Some(child);
        let is_outside = loop {
            let Some(ix) = next.filter(|ix| !self.is_managed(*ix)) else { break false };
            if let Some(answer) = known.get(&(ix, axis)) {
                break *answer;
            }
            known.insert((ix, axis), false);
            way.push(ix);
            let far = usize::from(self.solver.placements[ix].axes[axis as usize].anchoring == Anchoring::BothEdges);
            next = match self.solver.constraints_of(ix).map_or(Anchor::Parent, |own| own.anchors[axis as usize][far]) {
                Anchor::Parent => None,
                Anchor::Widget { target, common } if common == parent => {
                    self.tree.lineage(target).find(|at| self.tree[*at].parent == parent)
                }
                _ => break true,
            };
        };
        known.extend(way.into_iter().map(|ix| ((ix, axis), is_outside)));
        is_outside
    }

    pub(super) fn arrange(&mut self, ix: Ix) {
        let manages = self.tree[ix].is(Flags::DOCKS | Flags::FLOWS);
        if manages {
            self.place_managed(ix);
        }
        let is_mirrored = self.tree[ix].inherited.mirrored;
        let whole = self.tree[ix].rect.size;
        let mut have_plain_children_moved = false;
        let mut child = self.tree[ix].first;
        while child != NONE {
            let node = &self.tree[child];
            let is_due = node.is(Flags::SOLVE)
                || self.solver.placements[child].depends_on_parent
                || is_mirrored
                || node.inherited.snap == Snap::Ngui;
            if !is_due || manages && self.is_managed(child) {
                self.arrange_if_due(child);
            } else if !is_mirrored && let Some(rect) = self.plain_rect(child, whole) {
                have_plain_children_moved |= self.commit_plain(child, rect);
                self.arrange_if_due(child);
            } else {
                self.solve_free(child);
            }
            child = self.tree[child].next;
        }
        if have_plain_children_moved {
            self.plain_children_moved(ix);
        }
    }

    #[inline(never)]
    fn place_managed(&mut self, ix: Ix) {
        let mut room = Rect::of_size(self.tree[ix].rect.size).inset(self.container_padding(ix));
        let mut child = if self.tree[ix].is(Flags::DOCKS) { self.tree[ix].first } else { NONE };
        while child != NONE {
            if self.solver.placements[child].dock != Dock::None && !self.tree[child].is(Flags::HIDDEN) {
                room = self.dock(child, room);
            }
            child = self.tree[child].next;
        }
        if self.tree[ix].is(Flags::FLOWS) {
            self.arrange_flow(ix, room);
        }
    }

    /// Returns what is left of `room`.
    fn dock(&mut self, ix: Ix, mut room: Rect) -> Rect {
        let node = &self.tree[ix];
        let roundings = self.roundings(ix);
        let strip = strip_of(self.solver.placements[ix].dock);
        let pivot = node.pivot;
        let mut spans = Axis::BOTH
            .map(|axis| Span::between(room.origin[axis], room.end()[axis], pivot[axis], roundings[axis as usize]));
        if let Some((axis, anchoring)) = strip {
            let size = self.given_size(ix, axis, self.tree[node.parent].rect.size[axis]);
            let at = if anchoring == Anchoring::Start { room.origin[axis] } else { room.end()[axis] };
            spans[axis as usize] =
                Span { anchoring, at, end: at, size: size.map(|size| size.min(room.size[axis])), pivot: pivot[axis] };
        }
        let rect = self.resolve(ix, spans, roundings);
        self.commit(ix, self.mirrored_in_parent(ix, rect));
        if let Some((axis, anchoring)) = strip {
            let taken = rect.size[axis].min(room.size[axis]);
            room.size[axis] -= taken;
            room.origin[axis] += if anchoring == Anchoring::Start { taken } else { 0.0 };
        }
        room
    }
}
