//! Changes a chunk's quads in place.

use maodian_draw::Quad;
use maodian_value::Vec2;

use super::give::stretch;
use crate::Ui;
use crate::assets::Tag;
use crate::tree::{Flags, Ix, NONE};

impl Ui {
    #[inline(never)]
    pub(super) fn apply_moves(&mut self) {
        let mut moved = std::mem::take(&mut self.scene.moved);
        for ix in moved.drain(..) {
            let node = &mut self.tree[ix];
            let is_due = node.flags & (Flags::MOVED | Flags::CHUNK) == Flags::MOVED && self.scene.holds(&node.slot);
            node.flags -= Flags::MOVED;
            if is_due {
                self.move_mesh(ix);
            }
        }
        self.scene.moved = moved;
    }

    #[inline]
    fn move_mesh(&mut self, ix: Ix) {
        let offset = self.drawn_offset(ix);
        let node = &mut self.tree[ix];
        let distance = offset - std::mem::replace(&mut node.slot.drawn_at, offset);
        let growth = node.give.take_growth(node.rect.size);
        let (slot, flags, parent) = (node.slot, node.flags, node.parent);
        let chunk = &self.scene.chunks[slot.chunk as usize];
        let (root, buffer) = (chunk.root, chunk.buffer);
        if chunk.window.is_some() && node.first != NONE {
            self.scene.mark_stale(slot.chunk);
        }
        if distance == Vec2::ZERO && growth.is_none() {
            return;
        }
        if self.is_cut_or_warped(parent, root) {
            return if distance == Vec2::ZERO { self.repaint_node(ix) } else { self.repaint_subtree(ix) };
        }
        self.scene.draws_stale |= self.scene.chunks[slot.chunk as usize].outdate_strips();
        let start = if flags.contains(Flags::REPAINT) { slot.own_end } else { slot.start };
        let end = if distance == Vec2::ZERO { slot.own_end } else { slot.end };
        let mut quads = self.assets.frame.quads_mut(buffer, start..end);
        if let Some((before, growth)) = growth
            && let Some(own) = quads.split_off_mut(..(slot.own_end - start) as usize)
        {
            stretch(own, before, distance, growth);
        }
        quads.iter_mut().for_each(|quad| quad.translate(distance.into()));
    }

    /// Whether a child of `parent` has quads in `root`'s chunk that are more than shifted.
    #[inline]
    fn is_cut_or_warped(&self, mut parent: Ix, root: Ix) -> bool {
        while parent != root && parent != NONE {
            if self.tree[parent].is(Flags::CLIPS | Flags::WARPED) {
                return true;
            }
            parent = self.tree[parent].parent;
        }
        self.tree[root].is(Flags::CLIPS)
    }

    #[inline(never)]
    pub(super) fn apply_repaints(&mut self) {
        // Subtrees add their members to the list, which each then are painted once.
        let mut index = 0;
        while let Some(ix) = self.scene.repaints.get(index).copied() {
            if self.tree[ix].is(Flags::REPAINT_SUBTREE) {
                self.spread_repaint(ix);
            }
            index += 1;
        }
        let mut repaints = std::mem::take(&mut self.scene.repaints);
        for ix in repaints.drain(..) {
            if !self.scene.holds(&self.tree[ix].slot) {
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
            let is_inside = at == root || !self.tree[at].is(Flags::CHUNK) && self.scene.holds(&self.tree[at].slot);
            if is_inside {
                self.repaint_node(at);
                self.tree[at].flags -= Flags::REPAINT_SUBTREE;
            }
            at = self.tree.following(at, root, is_inside);
        }
    }

    #[inline]
    fn repaint_in_place(&mut self, ix: Ix) {
        let slot = self.tree[ix].slot;
        let chunk = &self.scene.chunks[slot.chunk as usize];
        // Sequencing paints it, and has room for whatever comes of that.
        if chunk.is_stale {
            return;
        }
        let offset = self.paint_mesh(ix, slot.chunk);
        let (mesh, chunk) = (&self.scene.mesh, &mut self.scene.chunks[slot.chunk as usize]);
        let (count, room) = (mesh.quads.len(), (slot.own_end - slot.start) as usize);
        if count > room {
            self.tree[ix].flags |= Flags::REPAINT | Flags::GROWN;
            self.scene.painted -= 1;
            return self.scene.mark_stale(slot.chunk);
        }
        if room == 0 {
            return;
        }
        self.scene.draws_stale |= chunk.outdate_strips();
        let (quads, spare) = self.assets.frame.quads_mut(chunk.buffer, slot.start..slot.own_end).split_at_mut(count);
        for (ours, new) in quads.iter_mut().zip(&mesh.quads) {
            *ours = *new;
            ours.translate(offset.into());
        }
        spare.fill(Quad::default());
        let (tags, spare) =
            self.assets.atlas.uses[slot.chunk as usize][slot.start as usize..][..room].split_at_mut(count);
        spare.iter_mut().for_each(|tag| tag.entry = Tag::UNUSED.entry);
        for (ours, new) in tags.iter_mut().zip(&mesh.tags) {
            ours.entry = new.entry;
            let fits = if new.is_solid() { ours.sheet.is_page() } else { ours.sheet == new.sheet };
            if !fits {
                ours.sheet = new.sheet;
                chunk.has_stale_runs = true;
                self.scene.draws_stale = true;
            }
        }
        // A draw of nothing but unused room could outlive its texture.
        if spare.first().is_some_and(|tag| !tag.sheet.is_page() && tag.sheet != crate::assets::Sheet::NONE) {
            chunk.has_stale_runs = true;
            self.scene.draws_stale = true;
        }
    }
}
