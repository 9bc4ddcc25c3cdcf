//! Adds and removes small subtrees without sequencing their chunk.
//!
//! A widget that goes leaves a hole of unused quads. A parent that has gained a last child gets spare room after its
//! children, into which the next ones are painted. The chunk is sequenced when that is full, or the holes are many.

use maodian_draw::Quad;

use super::chunk::ChunkIx;
use super::{PaintCtx, Scene};
use crate::assets::{Tag, TextureKey};
use crate::tree::{Flags, Ix, NONE, ROOT, Tree};

/// A chunk with fewer quads is as quickly sequenced.
const LEAST_QUADS: usize = 32;
/// A larger subtree would seldom fit the room.
const MOST_DESCENDANTS: u32 = 16;

/// The spare room for a parent whose children have this many quads.
pub(super) fn room_for_more(quads: usize) -> usize {
    quads / 4 + 8
}

impl Scene {
    /// A widget has been linked into the tree, and is about to be shown.
    #[inline]
    pub(crate) fn note_addition(&mut self, tree: &Tree, ix: Ix) {
        let node = &tree[ix];
        let is_small_and_last = node.next == NONE && node.descendants <= MOST_DESCENDANTS;
        // One that was waiting already may have been linked again, at another place.
        self.slots[ix].is_added =
            is_small_and_last && node.parent != ROOT && self.holds(node.parent) && !self.holds(ix);
        if self.slots[ix].is_added {
            self.added.push(tree.id(ix));
            self.draws_stale = true;
        }
    }

    /// A widget has taken another place among its siblings.
    pub(crate) fn note_reordering(&mut self, tree: &Tree, ix: Ix) {
        self.slots[ix].is_added = false;
        self.resequence_around(tree, ix);
        self.draws_stale = true;
    }
}

impl PaintCtx<'_> {
    fn can_be_spliced(&self, index: ChunkIx) -> bool {
        let chunk = &self.scene.chunks[index as usize];
        chunk.reordered.is_none()
            && chunk.window.is_none()
            && self.assets.frame.buffer(chunk.buffer).len() >= LEAST_QUADS
    }

    /// Takes out the meshes of a subtree that leaves its parent.
    pub(crate) fn remove_meshes(&mut self, root: Ix) {
        const DRAWN_APART: Flags = Flags::CHUNK.union(Flags::POPUP).union(Flags::EMBEDS).union(Flags::HOST_DRAWS);
        let slot = self.scene.slots[root];
        let node = &self.tree[root];
        let is_simple = self.scene.holds(root)
            && node.parent != ROOT
            && node.descendants <= MOST_DESCENDANTS
            && self.can_be_spliced(slot.chunk)
            && !self.tree.subtree(root).any(|at| self.tree[at].is(DRAWN_APART));
        if !is_simple {
            return self.unsequence(root);
        }
        self.scene.masks.outdate();
        for at in self.tree.subtree(root) {
            self.scene.slots[at].stamp = 0;
        }
        let chunk = &mut self.scene.chunks[slot.chunk as usize];
        self.assets.frame.quads_mut(chunk.buffer, slot.start..slot.end).fill(Quad::default());
        let tags = &mut self.assets.cache.atlas.uses[slot.chunk as usize];
        for tag in &mut tags[slot.start as usize..slot.end as usize] {
            tag.entry = Tag::UNUSED.entry;
            // A draw of only unused quads would still name its texture, which may be evicted.
            chunk.has_stale_runs |= !tag.texture.is_page() && tag.texture != TextureKey::NONE;
        }
        chunk.holes += slot.end - slot.start;
        chunk.is_stale |= chunk.holes as usize > tags.len() / 3;
        chunk.quads_changed();
        self.scene.draws_stale = true;
    }

    /// Paints the widgets that were added into their parents' spare room, or else has their chunks sequenced.
    #[inline(never)]
    pub(super) fn apply_additions(&mut self) {
        let mut added = std::mem::take(&mut self.scene.added);
        for widget in added.drain(..) {
            let Some(ix) = self.tree.index(widget) else { continue };
            if !std::mem::take(&mut self.scene.slots[ix].is_added) || !self.tree[ix].is(Flags::SHOWN) {
                continue;
            }
            let parent = self.tree[ix].parent;
            let may_splice = self.scene.holds(parent)
                && !self.tree[parent].is(Flags::SORTED)
                && self.can_be_spliced(self.scene.slots[parent].chunk);
            if !may_splice || !self.splice(ix) {
                self.scene.slots[parent].wants_room |= may_splice;
                self.unsequence(ix);
            }
        }
        self.scene.added = added;
    }

    /// Returns whether the subtree's quads fitted after those of the sibling before it.
    fn splice(&mut self, ix: Ix) -> bool {
        let node = &self.tree[ix];
        let parent = self.scene.slots[node.parent];
        let start = match node.previous {
            NONE => parent.own_end,
            previous if self.scene.slots[previous].stamp == parent.stamp => self.scene.slots[previous].end,
            _ => return false,
        };
        if start == parent.end || self.scene.chunks[parent.chunk as usize].is_stale {
            return false;
        }
        let painted = self.scene.painted;
        let is_only_quads = self.sequence_apart(ix, parent.chunk, start);
        let end = start + self.scene.spare_quads.len() as u32;
        if !is_only_quads || end > parent.end {
            self.scene.painted = painted;
            return false;
        }
        let chunk = &mut self.scene.chunks[parent.chunk as usize];
        self.assets.frame.quads_mut(chunk.buffer, start..end).copy_from_slice(&self.scene.spare_quads);
        let tags = &mut self.assets.cache.atlas.uses[parent.chunk as usize][start as usize..];
        for (ours, new) in tags.iter_mut().zip(&self.scene.spare_tags) {
            ours.entry = new.entry;
            let fits = if new.is_solid() { ours.texture.is_page() } else { ours.texture == new.texture };
            if !fits && !new.is_unused() {
                ours.texture = new.texture;
                chunk.has_stale_runs = true;
            }
        }
        chunk.quads_changed();
        true
    }
}
