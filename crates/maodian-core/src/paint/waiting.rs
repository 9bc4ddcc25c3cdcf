//! Painting a widget whose images or glyphs are not ready, and holding a window back until they are.

use maodian_draw::Quad;
use maodian_value::Vec2;
use rustc_hash::FxHashSet;

use super::PaintCtx;
use super::chunk::ChunkIx;
use crate::assets::{Tag, Want};
use crate::props::WAIT_FOR_ART;
use crate::tree::{Flags, Ix};

/// One update rasterises up to this many glyphs at once for text that has changed on the screen, such as a counter.
const MOST_HURRIED_GLYPHS: usize = 32;

impl PaintCtx<'_> {
    /// As [`paint_mesh`](Self::paint_mesh), but what is not in the atlas may be left to jobs. `has_old_mesh` says
    /// whether the widget's slot still points at its former quads.
    #[inline]
    pub(super) fn paint_widget(&mut self, ix: Ix, chunk: ChunkIx, has_old_mesh: bool) -> Vec2 {
        self.assets.cache.loader.is_widget_new = !has_old_mesh && !self.tree[ix].is(Flags::DRAWN);
        let offset = self.paint_what_is_ready(ix, chunk);
        if !self.assets.cache.loader.missed.is_empty() {
            return self.handle_misses(ix, chunk, has_old_mesh, offset);
        }
        self.tree[ix].flags |= Flags::DRAWN;
        offset
    }

    #[inline]
    fn paint_what_is_ready(&mut self, ix: Ix, chunk: ChunkIx) -> Vec2 {
        self.assets.cache.loader.may_miss = self.assets.cache.loader.is_deferring;
        let offset = self.paint_mesh(ix, chunk);
        self.assets.cache.loader.may_miss = false;
        offset
    }

    #[cold]
    fn handle_misses(&mut self, ix: Ix, chunk: ChunkIx, has_old_mesh: bool, mut offset: Vec2) -> Vec2 {
        if self.assets.cache.loader.is_deferring && self.should_hurry(ix, has_old_mesh) {
            self.assets.cache.forget_misses();
            self.scene.painted = self.scene.painted.saturating_sub(1);
            offset = self.paint_mesh(ix, chunk);
        }
        let missed = std::mem::take(&mut self.assets.cache.loader.missed);
        self.tree[ix].flags.set(Flags::DRAWN, missed.is_empty());
        if missed.is_empty() {
            return offset;
        }
        for want in &missed {
            self.assets.request(*want, self.tree[ix].place.as_ref());
        }
        self.assets.cache.loader.wait(self.tree.id(ix), &missed, false);
        if has_old_mesh && !missed.iter().all(Want::is_glyph) && self.offer_old_images(ix) {
            self.scene.painted = self.scene.painted.saturating_sub(1);
            offset = self.paint_what_is_ready(ix, chunk);
        }
        if !self.showed_text(ix, has_old_mesh) && missed.iter().any(Want::is_glyph) {
            self.leave_text_out();
        }
        self.assets.cache.forget_misses();
        offset
    }

    /// Whether waiting would take something off the screen that the player can see now.
    fn should_hurry(&mut self, ix: Ix, has_old_mesh: bool) -> bool {
        let loader = &mut self.assets.cache.loader;
        let misses_only_glyphs = loader.missed.iter().all(Want::is_glyph);
        // It shows what it did before, at another scale. Old images can stand in, if their quads are still there.
        if self.tree[ix].is(Flags::DRAWN) && (!has_old_mesh || loader.missed.iter().any(Want::is_glyph)) {
            return true;
        }
        let total = loader.hurried_glyphs + loader.missed.iter().collect::<FxHashSet<_>>().len();
        let is_affordable = has_old_mesh && misses_only_glyphs && total <= MOST_HURRIED_GLYPHS;
        if is_affordable {
            loader.hurried_glyphs = total;
        }
        is_affordable
    }

    fn old_tags(&self, ix: Ix) -> &[Tag] {
        let slot = self.scene.slots[ix];
        &self.assets.cache.atlas.uses[slot.chunk as usize][slot.start as usize..slot.own_end as usize]
    }

    fn offer_old_images(&mut self, ix: Ix) -> bool {
        let mut old = self.old_tags(ix).to_vec();
        old.dedup();
        self.assets.cache.offer_stand_ins(&old, &self.scene.mesh.tags)
    }

    fn showed_text(&self, ix: Ix, has_old_mesh: bool) -> bool {
        has_old_mesh && self.old_tags(ix).iter().any(|tag| self.assets.cache.is_text(*tag))
    }

    /// New text appears whole, and not first in those letters that other text happens to share.
    fn leave_text_out(&mut self) {
        let mesh = &mut self.scene.mesh;
        for (quad, tag) in mesh.quads.iter_mut().zip(&mut mesh.tags) {
            if self.assets.cache.is_text(*tag) {
                *quad = Quad::default();
                *tag = Tag::UNUSED;
            }
        }
    }

    /// Takes back a group's draws, which start at `first_draw`, if it has `wait-for-art` and has yet to be complete.
    pub(super) fn hold_back_if_waiting(&mut self, root: Ix, first_draw: usize) {
        if self.tree[root].is(Flags::REVEALED) {
            return;
        }
        let waits = self.tree[root].get(WAIT_FOR_ART);
        let waiters = self.assets.cache.loader.waiters.keys().chain(self.assets.cache.hosts.waiters());
        let waiters = waiters.filter_map(|widget| self.tree.index(*widget));
        let mut shown = waiters.filter(|ix| self.tree[*ix].is(Flags::SHOWN));
        let is_held = waits && shown.any(|ix| self.tree.lineage(ix).any(|at| at == root));
        self.hits.hover_stale |= self.tree[root].is(Flags::HELD) != is_held;
        self.tree[root].flags.set(Flags::HELD, is_held);
        if is_held {
            self.assets.frame.draws_mut().truncate(first_draw);
        } else if waits {
            self.tree[root].flags |= Flags::REVEALED;
            self.scene.revealed.push(self.tree.id(root));
        }
    }

    /// Whether a popup belongs to a window that is held back.
    pub(super) fn is_in_held_window(&self, popup: Ix) -> bool {
        self.tree.lineage(popup).skip(1).any(|at| self.tree[at].is(Flags::HELD))
    }
}
