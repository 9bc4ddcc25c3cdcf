//! The usual move or fade, such as that of a name plate or a floating number, in one visit to the quads.

use maodian_draw::BufferId;
use maodian_value::Vec2;

use super::PaintCtx;
use super::fade::{fade_quads, needs_fading, opacity_below, opacity_from};
use crate::tree::{Flags, Ix, NONE};

/// What the children of one parent have in common. They tend to follow each other in the queue.
pub(super) struct Siblings {
    pub parent: Ix,
    /// The stamp of their chunk, if nothing else has to follow a change of their quads.
    pub stamp: Option<u32>,
    pub buffer: BufferId,
    /// The product of their ancestors' opacities.
    opacity: f32,
}

impl Siblings {
    pub(super) const NONE: Self = Self { parent: NONE, stamp: None, buffer: BufferId(0), opacity: 1.0 };
}

impl PaintCtx<'_> {
    #[inline]
    pub(super) fn siblings_of(&self, ix: Ix) -> Siblings {
        let parent = self.tree[ix].parent;
        let slot = &self.scene.slots[ix];
        let Some(chunk) = self.scene.chunks.get(slot.chunk as usize).filter(|chunk| chunk.stamp == slot.stamp) else {
            return Siblings::NONE;
        };
        let is_plain = chunk.reordered.is_none()
            && chunk.strips.is_none()
            && !chunk.is_in_picture
            && !self.is_clipped_or_transformed(parent, chunk.root);
        let opacity = opacity_from(self.tree, parent, chunk.root);
        Siblings { parent, stamp: is_plain.then_some(chunk.stamp), buffer: chunk.buffer, opacity }
    }

    /// `flags` are those that the widget had in the queue. Returns `false`, and does nothing, if there is more to do
    /// than shifting and recolouring its quads.
    #[inline(always)]
    pub(super) fn rewrite_quads(&mut self, ix: Ix, flags: Flags, siblings: &mut Siblings) -> bool {
        let node = &self.tree[ix];
        let fades_descendants = flags.contains(Flags::REFADE) && node.first != NONE;
        if flags.intersects(Flags::CHUNK | Flags::REPAINT)
            || fades_descendants
            || self.scene.stretches[ix].would_grow(node.rect.size)
        {
            return false;
        }
        if node.parent != siblings.parent {
            *siblings = self.siblings_of(ix);
        }
        let slot = &mut self.scene.slots[ix];
        if siblings.stamp != Some(slot.stamp) || slot.has_culled {
            return false;
        }
        let offset = self.tree.drawn_offset(ix);
        let distance = offset - std::mem::replace(&mut slot.drawn_at, offset);
        let kept = &mut self.scene.unfaded[ix];
        let opacity = flags.contains(Flags::REFADE).then(|| opacity_below(self.tree, ix, siblings.opacity));
        let opacity = opacity.filter(|opacity| needs_fading(kept, *opacity));
        if distance == Vec2::ZERO && opacity.is_none() {
            return true;
        }
        let quads = self.assets.frame.quads_mut(siblings.buffer, slot.start..slot.end);
        for quad in quads.iter_mut() {
            quad.translate(distance.into());
        }
        if let Some(opacity) = opacity {
            fade_quads(quads, kept, opacity);
        }
        true
    }
}
