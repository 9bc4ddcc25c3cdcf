//! Solves the usual child of a resized widget: one that stretches with it or only moves, and that nothing watches.

use maodian_value::{Length, Rect, Vec2};

use super::LayoutCtx;
use super::anchors::within_reach;
use super::placement::{Anchoring, AxisRule, Placement};
use crate::Snap;
use crate::tree::{Flags, Ix, snap};

/// With any of these, a widget takes more solving, or more has to hear of its rectangle.
const UNUSUAL: Flags = Flags::SOLVE
    .union(Flags::WATCHED)
    .union(Flags::SIZE_WATCHED)
    .union(Flags::MEASURED_BY_HEIGHT)
    .union(Flags::HEARS_RESIZE)
    .union(Flags::FOLLOWS_CHILDREN)
    .union(Flags::CLIPS)
    .union(Flags::CULLS)
    .union(Flags::ROTATED_OR_SCALED)
    .union(Flags::CHUNK)
    .union(Flags::EMBEDS)
    .union(Flags::HOST_DRAWS);

impl LayoutCtx<'_> {
    /// The rectangle of such a child in a parent of the size `whole`, which is not mirrored and doesn't dock or flow
    /// it. `None` for any other child.
    #[inline(always)]
    pub(super) fn plain_rect(&self, ix: Ix, whole: Vec2) -> Option<Rect> {
        let node = &self.tree[ix];
        let Placement { axes: [x, y], has_constraints, fills, .. } = &self.solver.placements[ix];
        if node.is(UNUSUAL) || *has_constraints || node.inherited.snap != Snap::Pixel {
            return None;
        }
        let point = |x: Length, y: Length| {
            Vec2::new(x.fraction, y.fraction) * whole + Vec2::new(x.units, y.units) * self.tree.scale
        };
        let keeps_size = |rule: &AxisRule| rule.anchoring == Anchoring::Point && rule.extent.fraction == 0.0;
        let start = point(x.at, y.at);
        if x.anchoring == Anchoring::BothEdges && y.anchoring == Anchoring::BothEdges {
            let end = point(x.extent, y.extent);
            let origin = start.map(snap);
            let is_in_order = (start.x <= end.x) & (start.y <= end.y);
            is_in_order.then(|| within_reach(Rect { origin, size: end.map(snap) - origin }))
        } else if keeps_size(x) && keeps_size(y) && !fills {
            let size = node.rect.size;
            Some(within_reach(Rect { origin: (start - size * node.pivot).map(snap), size }))
        } else {
            None
        }
    }

    /// As [`commit`](Self::commit), for a [plain rectangle](Self::plain_rect). Returns whether it differs, in which
    /// case [`plain_children_moved`](Self::plain_children_moved) has to follow.
    #[inline(always)]
    pub(super) fn commit_plain(&mut self, ix: Ix, rect: Rect) -> bool {
        let node = &mut self.tree[ix];
        let before = std::mem::replace(&mut node.rect, rect);
        let is_resized = before.size != rect.size;
        self.solver.solved += 1;
        if is_resized {
            node.flags = (node.flags | Flags::ARRANGE | Flags::BOUNDS_STALE) - Flags::GRID_CURRENT;
        } else if before.origin == rect.origin {
            return false;
        }
        self.scene.plain_mesh_moved(self.tree, ix, is_resized);
        true
    }

    /// Does once, for all of a widget's children, what committing each would do to it.
    #[inline(always)]
    pub(super) fn plain_children_moved(&mut self, parent: Ix) {
        self.hits.mark_bounds_stale(self.tree, parent);
        self.notify_layout(parent);
    }
}
