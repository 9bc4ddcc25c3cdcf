//! Resizing a box by pulling its quads apart, instead of painting it again.

use maodian_draw::Quad;
use maodian_value::Vec2;

use super::PaintCtx;
use super::chunk::Slot;
use super::rewrite::Siblings;
use crate::tree::{Flags, Ix, NONE, snap};

/// In a larger subtree, many quads may stay where they are, and need no upload.
const MOST_DESCENDANTS: u32 = 8;

/// The sizes that a mesh can be stretched to: within them, each vertex keeps its distance from the nearest edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct StretchRange {
    least: Vec2,
    most: Vec2,
}

impl StretchRange {
    pub(super) const ANY: Self = Self { least: Vec2::splat(2.0), most: Vec2::splat(u16::MAX as f32) };
    pub(super) const NONE: Self = Self { least: Self::ANY.most, most: Vec2::ZERO };

    #[inline]
    pub(super) fn narrow(&mut self, least: Vec2, most: Vec2) {
        (self.least, self.most) = (self.least.max(least), self.most.min(most));
    }

    /// Keeps the size large enough that corners of this size don't meet in the middle.
    #[inline]
    pub(super) fn keep_corners(&mut self, corner: Vec2) {
        self.least = self.least.max(corner * 2.0 + Vec2::splat(2.0));
    }
}

impl Default for StretchRange {
    fn default() -> Self {
        Self::ANY
    }
}

/// The size that a widget's quads have, and their [`StretchRange`]. The default allows no size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    size: Vec2,
    range: StretchRange,
}

impl Default for Stretch {
    #[inline]
    fn default() -> Self {
        Self { size: Vec2::ZERO, range: StretchRange::NONE }
    }
}

impl Stretch {
    #[inline]
    pub(super) fn new(size: Vec2, range: StretchRange) -> Self {
        let stretch = Self { size, range };
        if stretch.allows(size) { stretch } else { Self::default() }
    }

    /// Only whole pixels are allowed.
    #[inline]
    pub(super) fn allows(&self, size: Vec2) -> bool {
        let StretchRange { least, most } = self.range;
        (least.x <= size.x) & (least.y <= size.y) & (size.x <= most.x) & (size.y <= most.y) && size.map(snap) == size
    }

    /// Whether the quads would have to be stretched to `size`.
    #[inline]
    pub(super) fn would_grow(&self, size: Vec2) -> bool {
        self.size.x > 0.0 && self.size != size
    }

    /// Records `size` as the quads' new size. Returns their old size, and by how much they have to grow.
    #[inline]
    pub(super) fn take_growth(&mut self, size: Vec2) -> Option<(Vec2, Vec2)> {
        self.would_grow(size).then(|| {
            let before = std::mem::replace(&mut self.size, size);
            (before, size - before)
        })
    }
}

impl PaintCtx<'_> {
    /// Stretches a small widget, such as a slot, and shifts the children that have moved in it, in one visit to their
    /// quads. `flags` are those that it had in the queue. Returns `false`, and does nothing, if there is more to do.
    #[inline(always)]
    pub(super) fn stretch_with_children(&mut self, ix: Ix, flags: Flags, siblings: &mut Siblings) -> bool {
        const UNUSUAL: Flags = Flags::MOVED.union(Flags::REFADE).union(Flags::REPAINT).union(Flags::CHUNK);
        let node = &self.tree[ix];
        if flags & (UNUSUAL | Flags::CLIPS | Flags::ROTATED_OR_SCALED) != Flags::MOVED
            || node.descendants > MOST_DESCENDANTS
        {
            return false;
        }
        if node.parent != siblings.parent {
            *siblings = self.siblings_of(ix);
        }
        let slots = &mut self.scene.slots;
        let slot = &mut slots[ix];
        if siblings.stamp != Some(slot.stamp) || slot.has_culled {
            return false;
        }
        let Some((before, growth)) = self.scene.stretches[ix].take_growth(node.rect.size) else { return false };
        let distance = slot.move_to(self.tree.drawn_offset(ix));
        let Slot { stamp, start, own_end, end, .. } = *slot;
        let mut quads = self.assets.frame.quads_mut(siblings.buffer, start..end);
        let mut done = start;
        let mut quads_up_to = |end: u32| {
            let count = end.checked_sub(done)?;
            done = end;
            quads.split_off_mut(..count as usize)
        };
        stretch_quads(quads_up_to(own_end).unwrap_or_default(), before, distance, growth);

        let mut next = node.first;
        while next != NONE {
            let child = next;
            let node = &self.tree[child];
            next = node.next;
            // Any other child stays in the queue, as does one that is drawn before the last.
            if node.flags & UNUSUAL == Flags::MOVED
                && let slot = &mut slots[child]
                && slot.stamp == stamp
                && !self.scene.stretches[child].would_grow(node.rect.size)
                && let Some(earlier) = quads_up_to(slot.start)
            {
                shift_quads(earlier, distance);
                let own_distance = slot.move_to(self.tree.drawn_offset(child));
                shift_quads(quads_up_to(slot.end).unwrap_or_default(), distance + own_distance);
                self.tree[child].flags -= Flags::MOVED;
            }
        }
        shift_quads(quads, distance);
        true
    }
}

#[inline(always)]
pub(super) fn shift_quads(quads: &mut [Quad], distance: Vec2) {
    for quad in quads {
        quad.translate(distance.into());
    }
}

/// Moves a mesh of the size `before` by `distance`, and its far halves by `growth` more.
#[inline]
pub(super) fn stretch_quads(quads: &mut [Quad], before: Vec2, distance: Vec2, growth: Vec2) {
    let Some(corner) = quads.first().map(|quad| Vec2::from(quad.0[0].position)) else { return };
    let middle = corner + before * 0.5;
    let moved = |[x, y]: [f32; 2]| {
        let further = Vec2::new(if x > middle.x { growth.x } else { 0.0 }, if y > middle.y { growth.y } else { 0.0 });
        Vec2::new(x, y) + distance + further
    };
    for Quad([top_left, top_right, bottom_right, bottom_left]) in quads {
        let start = moved(top_left.position);
        let end = moved(bottom_right.position);
        top_left.position = [start.x, start.y];
        top_right.position = [end.x, start.y];
        bottom_left.position = [start.x, end.y];
        bottom_right.position = [end.x, end.y];
    }
}
