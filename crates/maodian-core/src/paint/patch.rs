//! Changes a chunk's quads in place.

use maodian_draw::Quad;
use maodian_value::Vec2;

use super::PaintCtx;
use super::rewrite::Siblings;
use super::stretch::{shift_quads, stretch_quads};
use crate::assets::Tag;
use crate::tree::{Flags, Ix, NONE};

impl PaintCtx<'_> {
    #[inline(never)]
    pub(super) fn apply_moves(&mut self) {
        let mut moved = std::mem::take(&mut self.scene.moved);
        let mut siblings = Siblings::NONE;
        self.fetch_unfaded_ahead(&moved);
        for ix in moved.drain(..) {
            let node = &mut self.tree[ix];
            let flags = node.flags;
            if !flags.intersects(Flags::MOVED | Flags::REFADE) {
                continue;
            }
            node.flags -= Flags::MOVED | Flags::REFADE;
            if self.rewrite_quads(ix, flags, &mut siblings)
                || self.stretch_with_children(ix, flags, &mut siblings)
                || flags.contains(Flags::CHUNK)
            {
                continue;
            }
            if !self.scene.holds(ix) {
                self.absent_mesh_moved(ix);
                continue;
            }
            if flags.contains(Flags::MOVED) {
                self.move_mesh(ix);
            }
            if flags.contains(Flags::REFADE) {
                self.fade_subtree(ix);
            }
        }
        self.scene.moved = moved;
    }

    #[inline(never)]
    fn move_mesh(&mut self, ix: Ix) {
        let node = &self.tree[ix];
        let distance = self.scene.slots[ix].move_to(self.tree.drawn_offset(ix));
        let growth = self.scene.stretches[ix].take_growth(node.rect.size);
        let slot = self.scene.slots[ix];
        let flags = node.flags;
        let parent = node.parent;
        let chunk = &self.scene.chunks[slot.chunk as usize];
        let root = chunk.root;
        let buffer = chunk.buffer;
        if slot.has_culled {
            self.scene.mark_stale(slot.chunk);
        }
        if distance == Vec2::ZERO && growth.is_none() {
            return;
        }
        if self.is_clipped_or_transformed(parent, root) {
            return if distance == Vec2::ZERO {
                self.scene.repaint_node(self.tree, ix)
            } else {
                self.scene.repaint_subtree(self.tree, ix)
            };
        }
        self.scene.draws_stale |= self.scene.chunks[slot.chunk as usize].quads_changed();
        let start = if flags.contains(Flags::REPAINT) { slot.own_end } else { slot.start };
        let end = if distance == Vec2::ZERO { slot.own_end } else { slot.end };
        if self.scene.chunks[slot.chunk as usize].reordered.is_some() {
            self.scene.reordered_patches.push((slot.chunk, start..end));
        }
        let mut quads = self.assets.frame.quads_mut(buffer, start..end);
        if let Some((before, growth)) = growth
            && let Some(own) = quads.split_off_mut(..(slot.own_end - start) as usize)
        {
            stretch_quads(own, before, distance, growth);
        }
        shift_quads(quads, distance);
    }

    /// Whether a clip, rotation or scale applies to the children of `parent` within `root`'s chunk. If so, their quads
    /// can't simply be shifted.
    #[inline]
    pub(super) fn is_clipped_or_transformed(&self, mut parent: Ix, root: Ix) -> bool {
        while parent != root && parent != NONE {
            if self.tree[parent].is(Flags::CLIPS | Flags::ROTATED_OR_SCALED) {
                return true;
            }
            parent = self.tree[parent].parent;
        }
        self.tree[root].is(Flags::CLIPS)
    }

    #[inline(never)]
    pub(super) fn apply_repaints(&mut self) {
        // Each queued subtree first adds its members to the list, so that no widget is painted twice.
        let mut index = 0;
        while let Some(ix) = self.scene.repaints.get(index).copied() {
            if self.tree[ix].is(Flags::REPAINT_SUBTREE) {
                self.spread_repaint(ix);
            }
            index += 1;
        }
        let mut repaints = std::mem::take(&mut self.scene.repaints);
        for ix in repaints.drain(..) {
            if !self.scene.holds(ix) {
                self.tree[ix].flags -= Flags::REPAINT;
            } else if self.tree[ix].is(Flags::REPAINT) {
                self.repaint_in_place(ix);
            }
        }
        self.scene.repaints = repaints;
    }

    fn spread_repaint(&mut self, root: Ix) {
        let mut at = root;
        while at != NONE {
            let is_inside = at == root || !self.tree[at].is(Flags::CHUNK) && self.scene.holds(at);
            if is_inside {
                self.scene.repaint_node(self.tree, at);
                self.tree[at].flags -= Flags::REPAINT_SUBTREE;
            }
            at = self.tree.following(at, root, is_inside);
        }
    }

    #[inline]
    fn repaint_in_place(&mut self, ix: Ix) {
        let slot = self.scene.slots[ix];
        let chunk = &self.scene.chunks[slot.chunk as usize];
        // A stale chunk is about to be sequenced, which paints the widget and makes room for its quads.
        if chunk.is_stale {
            return;
        }
        let offset = self.paint_widget(ix, slot.chunk, true);
        self.write_in_place(ix, offset);
    }

    /// Overwrites a widget's quads with the scene's mesh, moved by `offset`. If that doesn't fit, its chunk is to be
    /// sequenced.
    #[inline]
    pub(super) fn write_in_place(&mut self, ix: Ix, offset: Vec2) {
        let slot = self.scene.slots[ix];
        let mesh = &self.scene.mesh;
        let chunk = &mut self.scene.chunks[slot.chunk as usize];
        let count = mesh.quads.len();
        let room = (slot.own_end - slot.start) as usize;
        if count > room {
            self.tree[ix].flags |= Flags::REPAINT | Flags::GROWN;
            self.scene.painted -= 1;
            return self.scene.mark_stale(slot.chunk);
        }
        if room == 0 {
            return;
        }
        self.scene.draws_stale |= chunk.quads_changed();
        if chunk.reordered.is_some() {
            self.scene.reordered_patches.push((slot.chunk, slot.start..slot.own_end));
        }
        let tags = &mut self.assets.cache.atlas.uses[slot.chunk as usize][slot.start as usize..][..room];
        // Room that was spare already needs no upload, and a large mesh that has grown has much of it.
        let written = count + tags[count..].iter().rposition(|tag| !tag.is_unused()).map_or(0, |last| last + 1);
        let range = slot.start..slot.start + written as u32;
        let (quads, spare) = self.assets.frame.quads_mut(chunk.buffer, range).split_at_mut(count);
        copy_shifted(&mesh.quads, quads, offset);
        spare.fill(Quad::default());
        let (tags, spare) = tags.split_at_mut(count);
        for tag in &mut spare[..written - count] {
            tag.entry = Tag::UNUSED.entry;
        }
        for (ours, new) in tags.iter_mut().zip(&mesh.tags) {
            ours.entry = new.entry;
            let fits = if new.is_solid() { ours.texture.is_page() } else { ours.texture == new.texture };
            if !fits {
                ours.texture = new.texture;
                chunk.has_stale_runs = true;
                self.scene.draws_stale = true;
            }
        }
        // A draw of only spare quads would still name its texture, which may be evicted.
        if spare.first().is_some_and(|tag| !tag.texture.is_page() && tag.texture != crate::assets::TextureKey::NONE) {
            chunk.has_stale_runs = true;
            self.scene.draws_stale = true;
        }
    }
}

/// Moving a copy instead would read back what is still being stored, which stalls the processor.
#[inline(never)]
fn copy_shifted(from: &[Quad], to: &mut [Quad], offset: Vec2) {
    for (from, to) in from.iter().zip(to) {
        for (from, to) in from.0.iter().zip(&mut to.0) {
            to.position[0] = from.position[0] + offset.x;
            to.position[1] = from.position[1] + offset.y;
            to.uv = from.uv;
            to.color = from.color;
        }
    }
}
