//! The cached box around each subtree. Hit testing and culling use it to skip the whole subtree.

use maodian_value::Rect;

use super::overflow::own_extent;
use super::{HitIndex, is_drawn_in_parent};
use crate::tree::{Flags, Ix, NONE, ROOT, Tree};

impl HitIndex {
    /// Encloses a widget and its descendants, from its parent's corner.
    #[inline]
    pub(crate) fn outer_bounds(&mut self, tree: &mut Tree, ix: Ix) -> Rect {
        let bounds = self.own_bounds(tree, ix);
        if tree[ix].is(Flags::ROTATED_OR_SCALED | Flags::TRANSLATED) {
            tree.local_transform(ix).bounds(tree.tilt(ix).map_or(bounds, |tilt| tilt.bounds(bounds)))
        } else {
            bounds.offset(tree[ix].rect.origin)
        }
    }

    /// Encloses a widget and its descendants, from its own corner.
    #[inline]
    pub(super) fn own_bounds(&mut self, tree: &mut Tree, ix: Ix) -> Rect {
        let node = &tree[ix];
        if node.first == NONE || node.is(Flags::CLIPS) || ix == ROOT {
            return own_extent(node);
        }
        if node.is(Flags::BOUNDS_STALE) {
            self.refresh_bounds(tree, ix);
        }
        self.bounds[ix]
    }

    fn refresh_bounds(&mut self, tree: &mut Tree, ix: Ix) {
        let mut bounds = own_extent(&tree[ix]);
        let mut child = tree[ix].first;
        while child != NONE {
            if is_drawn_in_parent(&tree[child]) {
                bounds = bounds.union(self.outer_bounds(tree, child));
            }
            child = tree[child].next;
        }
        self.bounds[ix] = bounds;
        tree[ix].flags -= Flags::BOUNDS_STALE;
    }

    /// A widget covers another part of its parent than before.
    #[inline(always)]
    pub(crate) fn touch_bounds(&mut self, tree: &mut Tree, ix: Ix) {
        self.hover_stale = true;
        let node = &tree[ix];
        if node.parent == NONE {
            return;
        }
        let parent = &tree[node.parent];
        let is_plain_leaf =
            node.first == NONE && !node.is(Flags::OVERFLOWS | Flags::ROTATED_OR_SCALED | Flags::TRANSLATED);
        if !is_plain_leaf || parent.is(Flags::CROWDED) || !Rect::of_size(parent.rect.size).encloses(node.rect) {
            self.mark_bounds_stale(tree, node.parent);
        }
    }

    #[inline(always)]
    pub(crate) fn mark_bounds_stale(&mut self, tree: &mut Tree, ix: Ix) {
        self.hover_stale = true;
        mark_stale_upwards(tree, ix);
    }
}

/// A stale widget's ancestors are stale too, up to the first that clips or is hidden.
#[inline(always)]
pub(super) fn mark_stale_upwards(tree: &mut Tree, mut ix: Ix) {
    while ix != NONE {
        let node = &mut tree[ix];
        node.flags -= Flags::GRID_CURRENT;
        let ends = node.is(Flags::BOUNDS_STALE | Flags::CLIPS);
        node.flags |= Flags::BOUNDS_STALE;
        ix = if ends { NONE } else { node.parent };
    }
}
