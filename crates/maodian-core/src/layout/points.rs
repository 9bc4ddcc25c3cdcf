//! Moves a widget that has only a point anchor to its parent, with no queue or measuring.

use maodian_value::{Length, Rect, Vec2};

use super::placement::Anchoring;
use super::{LayoutCtx, Solver};
use crate::props::{POS, SIDE};
use crate::tree::{Flags, Ix, ROOT, Tree, snap};
use crate::{Dock, Snap};

impl LayoutCtx<'_> {
    /// `pos` changed.
    pub(crate) fn position_changed(&mut self, ix: Ix) {
        if self.solver.has_plain_point(self.tree, ix) {
            let origin = self.solver.set_point(self.tree, ix, self.tree[ix].point());
            self.commit(ix, Rect { origin, size: self.tree[ix].rect.size });
        } else {
            self.placement_changed(ix);
        }
    }
}

impl Solver {
    /// As [`LayoutCtx::position_changed`], for a caller that has just written `pos` as these units, and that tells
    /// painting and hit testing itself. Returns whether the widget moved, or `None` if there is more to do than that.
    #[inline(always)]
    pub(crate) fn move_to(&mut self, tree: &mut Tree, ix: Ix, position: Vec2) -> Option<bool> {
        let node = &tree[ix];
        let is_overridden = node
            .extra
            .as_ref()
            .is_some_and(|extra| extra.animated.get(POS.key()).or(extra.conditional.get(POS.key())).is_some());
        let is_as_written = !is_overridden && node.look.over.0.is_empty() && node.find(SIDE.key()).is_none();
        if !is_as_written || !self.has_plain_point(tree, ix) || tree[node.parent].is(Flags::FOLLOWS_CHILDREN) {
            return None;
        }
        let origin = self.set_point(tree, ix, [Length::units(position.x), Length::units(position.y)]);
        self.solved += 1;
        Some(std::mem::replace(&mut tree[ix].rect.origin, origin) != origin)
    }

    #[inline(always)]
    fn has_plain_point(&self, tree: &Tree, ix: Ix) -> bool {
        let node = &tree[ix];
        let placement = &self.placements[ix];
        node.flags & (Flags::ATTACHED | Flags::SOLVE | Flags::WATCHED) == Flags::ATTACHED
            && ix != ROOT
            && placement.is_anchored
            && !placement.has_constraints
            && placement.dock == Dock::None
            && placement.axes.iter().all(|rule| rule.anchoring == Anchoring::Point)
            && node.inherited.snap == Snap::Pixel
            && !tree[node.parent].inherited.mirrored
            && !tree[node.parent].is(Flags::FLOWS | Flags::FITS)
    }

    /// Notes a widget's new point, and returns where that puts its corner.
    #[inline(always)]
    fn set_point(&mut self, tree: &Tree, ix: Ix, [x, y]: [Length; 2]) -> Vec2 {
        let node = &tree[ix];
        let whole = tree[node.parent].rect.size;
        let point = Vec2::new(x.fraction, y.fraction) * whole + Vec2::new(x.units, y.units) * tree.scale;
        let placement = &mut self.placements[ix];
        placement.axes[0].at = x;
        placement.axes[1].at = y;
        placement.depends_on_parent |= x.fraction != 0.0 || y.fraction != 0.0;
        (point - node.rect.size * node.pivot).map(snap)
    }
}
