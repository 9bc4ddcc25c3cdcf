//! Short ways to solve the usual widgets: a label that takes its text's size, and a child that stretches or only moves
//! when its parent is resized, and that nothing watches.

use maodian_value::{Length, Rect, Vec2};

use super::LayoutCtx;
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
    /// The rectangle of a child that only stretches or moves, in a parent of the size `whole`, which is not mirrored and doesn't dock or flow
    /// it. `None` for any other child.
    #[inline(always)]
    pub(super) fn plain_rect(&self, ix: Ix, whole: Vec2) -> Option<Rect> {
        let node = &self.tree[ix];
        let Placement { axes: [x, y], has_constraints, fills, .. } = &self.solver.placements[ix];
        if node.is(UNUSUAL) || *has_constraints || node.inherited.snap != Snap::Pixel {
            return None;
        }
        let keeps_size = |rule: &AxisRule| rule.anchoring == Anchoring::Point && rule.extent.fraction == 0.0;
        let start = point_in(whole, [x.at, y.at], self.tree.scale);
        if x.anchoring == Anchoring::BothEdges && y.anchoring == Anchoring::BothEdges {
            let end = point_in(whole, [x.extent, y.extent], self.tree.scale);
            let origin = start.map(snap);
            let is_in_order = (start.x <= end.x) & (start.y <= end.y);
            (is_in_order && is_near(start) && is_near(end)).then(|| Rect { origin, size: end.map(snap) - origin })
        } else if keeps_size(x) && keeps_size(y) && !fills {
            pinned(node.rect.size, node.pivot, start)
        } else {
            None
        }
    }

    /// The rectangle of a widget that is as large as its content and is at a point of its parent, as most labels are.
    /// `None` for any other. The widget must have no constraints, and be snapped to pixels.
    #[inline(always)]
    pub(super) fn rect_around_content(&mut self, ix: Ix) -> Option<Rect> {
        let Placement { axes: [x, y], fills, .. } = &self.solver.placements[ix];
        let node = &self.tree[ix];
        let parent = &self.tree[node.parent];
        let is_free = |rule: &AxisRule| rule.anchoring == Anchoring::Point && rule.is_auto;
        if !is_free(x) || !is_free(y) || *fills || node.is(Flags::FLOWS | Flags::HAS_PARTS) || parent.inherited.mirrored
        {
            return None;
        }
        let point = point_in(parent.rect.size, [x.at, y.at], self.tree.scale);
        let pivot = node.pivot;
        let size = self.natural_size(ix);
        // At a rounded width, the content would have to be measured again.
        if size.map(snap) == size && is_near(size) { pinned(size, pivot, point) } else { None }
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

#[inline(always)]
fn point_in(whole: Vec2, [x, y]: [Length; 2], scale: f32) -> Vec2 {
    Vec2::new(x.fraction, y.fraction) * whole + Vec2::new(x.units, y.units) * scale
}

/// The rectangle whose pivot is at `point`.
#[inline(always)]
fn pinned(size: Vec2, pivot: Vec2, point: Vec2) -> Option<Rect> {
    let origin = point - size * pivot;
    is_near(origin).then(|| Rect { origin: origin.map(snap), size })
}

/// What is further out is left to the general way, which keeps it finite.
#[inline(always)]
fn is_near(point: Vec2) -> bool {
    const FAR: f32 = 1e8;
    (point.x.abs() < FAR) & (point.y.abs() < FAR)
}
