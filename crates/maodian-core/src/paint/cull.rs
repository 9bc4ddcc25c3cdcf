//! Leaves what is far out of view out of a chunk, so that it costs neither quads nor the time to move them.

use maodian_value::{Rect, Sides, Vec2};

use super::PaintCtx;
use super::draws::DrawState;
use super::sequence::LARGE;
use crate::tree::{Flags, Ix, NONE, ROOT};

/// A subtree with fewer descendants is painted whole or not at all.
pub(super) const LEAST_CULLED_WITHIN: u32 = 16;

/// What is painted of a chunk of which `view` can be seen.
pub(super) fn window_around(view: Rect) -> Rect {
    let margin = view.size * -0.5;
    view.inset(Sides::new(margin.x, margin.y, margin.x, margin.y))
}

/// Unlike an intersection, it counts rectangles with no area.
#[inline]
pub(super) fn touches(window: Rect, rect: Rect) -> bool {
    let [left, top, right, bottom] = window.edges();
    let [x0, y0, x1, y1] = rect.edges();
    x0 <= right && x1 >= left && y0 <= bottom && y1 >= top
}

impl PaintCtx<'_> {
    /// What can be seen of a chunk that culls, in its own pixels. One does if it is large, and either scrolls or is
    /// more than twice as wide or tall as the screen.
    pub(super) fn in_view(&self, root: Ix, state: &DrawState) -> Option<Rect> {
        let node = &self.tree[root];
        let beyond = node.rect.size - self.tree[ROOT].rect.size * 2.0;
        let culls = node.descendants >= LARGE && (node.is(Flags::CULLS) || beyond.x > 0.0 || beyond.y > 0.0);
        culls.then(|| state.transform.inverse().map_or_else(Rect::default, |back| back.bounds(state.visible)))
    }

    /// A widget with no quads has moved. Has its chunk sequenced, unless it is still outside what that paints.
    #[inline]
    pub(super) fn absent_mesh_moved(&mut self, ix: Ix) {
        if self.tree[ix].is(Flags::SHOWN) && !self.is_still_culled(ix) {
            self.scene.resequence_around(self.tree, ix);
        }
    }

    fn is_still_culled(&mut self, ix: Ix) -> bool {
        let mut outermost = ix;
        let mut at = loop {
            let node = &self.tree[outermost];
            if node.parent == NONE || node.is(Flags::POPUP | Flags::MASK_SOURCE) {
                return false;
            }
            if self.scene.holds(node.parent) {
                break node.parent;
            }
            outermost = node.parent;
        };
        let chunk = &self.scene.chunks[self.scene.slots[at].chunk as usize];
        let Some(window) = chunk.window.filter(|_| !chunk.is_stale) else { return false };
        let mut offset = Vec2::ZERO;
        while at != chunk.root {
            if self.tree[at].is(Flags::ROTATED_OR_SCALED) {
                return false;
            }
            offset += self.tree.drawn_offset(at);
            at = self.tree[at].parent;
        }
        !touches(window, self.hits.outer_bounds(self.tree, outermost).offset(offset))
    }
}
