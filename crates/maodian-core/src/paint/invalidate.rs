//! Queues the least painting for each kind of change.

use maodian_value::{Vec2, WidgetId};

use crate::Ui;
use crate::props::{CLIP, OPACITY, ROTATE, SCALE, TRANSLATE};
use crate::tree::{Flags, Ix, NONE, ROOT};

/// A subtree this large gets a chunk once it is moved or faded by itself.
const WORTH_ISOLATING: u32 = 64;

impl Ui {
    /// For a composite widget: marks a part that it scrolls by setting its `pos`, while there is anything to scroll.
    ///
    /// The part gets draw calls of its own, so moving it repaints nothing. Of many descendants, those far out of view
    /// are not painted.
    pub fn set_scrolling(&mut self, part: WidgetId, scrolls: bool) {
        if let Some(ix) = self.tree.index(part).filter(|ix| self.tree[*ix].is(Flags::CULLS) != scrolls) {
            self.tree[ix].flags.set(Flags::ISOLATED | Flags::CULLS, scrolls);
            self.unsequence(ix);
        }
    }

    pub(crate) fn read_effects(&mut self, ix: Ix) {
        let node = &mut self.tree[ix];
        let (degrees, scale) = (node.get(ROTATE), node.get_or(SCALE, Vec2::splat(1.0)));
        let is_turned = degrees != 0.0;
        node.flags.set(Flags::TRANSLATED, node.find(TRANSLATE.key()).is_some());
        node.flags.set(Flags::WARPED, is_turned || scale != Vec2::splat(1.0));
        node.flags.set(Flags::TILTED, is_turned && degrees % 90.0 != 0.0);
        node.flags.set(Flags::FADED, node.get_or(OPACITY, 1.0) < 1.0);
        node.flags.set(Flags::CLIPS, node.get(CLIP));
    }

    pub(crate) fn effects_changed(&mut self, ix: Ix) {
        let before = self.tree[ix].flags;
        self.read_effects(ix);
        let (flags, has_children) = (self.tree[ix].flags, self.tree[ix].first != NONE);
        if (before ^ flags).intersects(Flags::TILTED | Flags::CLIPS) && has_children {
            // A scissor may no longer do, or do again, for the chunks inside.
            self.unsequence(ix);
            self.mark_bounds_stale(ix);
        } else if (before | flags).contains(Flags::WARPED) {
            self.redraw_subtree(ix);
        }
        if (before ^ flags).contains(Flags::FADED) {
            // Outlines and shadows are painted another way while they are translucent, even if a draw fades them.
            let mut at = ix;
            while at != NONE {
                if self.tree[at].is(Flags::TEXT_EFFECTS) {
                    self.repaint_node(at);
                }
                at = self.tree.following(at, ix, true);
            }
        }
        self.mesh_moved(ix);
        self.touch_bounds(ix);
        self.links.wake_watchers(&mut self.tree, ix);
    }

    /// A widget is being moved or faded by itself, and probably will be again.
    #[inline]
    pub(crate) fn note_animation(&mut self, ix: Ix) {
        let node = &self.tree[ix];
        if node.descendants >= WORTH_ISOLATING
            && !node.is(Flags::ISOLATED | Flags::CHUNK)
            && self.scene.holds(&node.slot)
        {
            self.tree[ix].flags |= Flags::ISOLATED;
            self.resequence_around(ix);
        }
    }

    #[inline(always)]
    fn queue_repaint(&mut self, ix: Ix, work: Flags) {
        let node = &mut self.tree[ix];
        if self.scene.holds(&node.slot) {
            if !node.is(Flags::REPAINT | Flags::REPAINT_SUBTREE) {
                self.scene.repaints.push(ix);
            }
            node.flags |= work;
        }
    }

    #[inline]
    pub(crate) fn repaint_node(&mut self, ix: Ix) {
        self.queue_repaint(ix, Flags::REPAINT);
    }

    /// Paints a widget and those of its descendants that are in its chunk.
    pub(crate) fn repaint_subtree(&mut self, ix: Ix) {
        self.queue_repaint(ix, Flags::REPAINT_SUBTREE);
        self.scene.draws_stale |= self.may_hold_draws(ix);
    }

    /// A widget is transformed or faded differently, which a chunk's root leaves to its draws.
    pub(crate) fn redraw_subtree(&mut self, ix: Ix) {
        if self.tree[ix].is(Flags::CHUNK) || ix == ROOT {
            self.scene.draws_stale = true;
        } else {
            self.repaint_subtree(ix);
        }
    }

    /// Whether some draw's transform, tint or scissor may depend on this widget.
    #[inline(always)]
    fn may_hold_draws(&self, ix: Ix) -> bool {
        let node = &self.tree[ix];
        node.is(Flags::CHUNK | Flags::EMBEDS)
            || node.first != NONE && (self.scene.by_root.len() + self.scene.embedded.len() > 0)
    }

    #[inline(always)]
    pub(crate) fn mesh_moved(&mut self, ix: Ix) {
        self.scene.draws_stale |= self.may_hold_draws(ix) || ix == ROOT;
        let node = &mut self.tree[ix];
        if node.is(Flags::MOVED | Flags::CHUNK) {
            return;
        }
        if self.scene.holds(&node.slot) {
            node.flags |= Flags::MOVED;
            self.scene.moved.push(ix);
        } else {
            // It was left out of a scrolling chunk, and may have come into view.
            self.resequence_around(ix);
        }
    }

    #[inline(always)]
    pub(crate) fn mesh_resized(&mut self, ix: Ix) {
        let node = &self.tree[ix];
        if node.is(Flags::CLIPS) || node.flags & (Flags::WARPED | Flags::CHUNK) == Flags::WARPED {
            self.repaint_subtree(ix);
        } else if node.is(Flags::CHUNK) || !node.give.allows(node.rect.size) {
            // Otherwise it is stretched as it is moved.
            self.repaint_node(ix);
        }
    }

    pub(crate) fn show_mesh(&mut self, ix: Ix) {
        self.scene.draws_stale |= self.tree[ix].is(Flags::CHUNK | Flags::EMBEDS);
        if self.scene.holds(&self.tree[ix].slot) {
            self.repaint_node(ix);
        } else {
            self.resequence_around(ix);
        }
    }

    /// Its room stays until the chunk is next sequenced, so that blinking costs only a patch.
    pub(crate) fn hide_mesh(&mut self, ix: Ix) {
        self.scene.draws_stale |= self.tree[ix].is(Flags::CHUNK | Flags::EMBEDS);
        self.repaint_node(ix);
    }

    /// Has the chunk that a shown widget belongs in sequenced anew.
    #[inline]
    pub(crate) fn resequence_around(&mut self, ix: Ix) {
        if self.tree[ix].is(Flags::SHOWN) {
            self.mark_holder_stale(ix);
        }
    }

    #[inline(never)]
    fn mark_holder_stale(&mut self, mut ix: Ix) {
        self.scene.draws_stale = true;
        while !self.tree[ix].is(Flags::POPUP) {
            let parent = self.tree[ix].parent;
            match parent {
                NONE => return,
                ROOT => return self.scene.mark_layer_stale(self.tree.layer(ix) as usize),
                _ if self.scene.holds(&self.tree[parent].slot) => {
                    return self.scene.mark_stale(self.tree[parent].slot.chunk);
                }
                _ => ix = parent,
            }
        }
    }

    /// Takes a subtree's meshes out of their chunks, because it leaves its place or is to be grouped differently.
    pub(crate) fn unsequence(&mut self, root: Ix) {
        if !self.tree[root].is(Flags::ATTACHED) {
            return;
        }
        // Its layer may have changed already.
        if self.tree[root].parent == ROOT || root == ROOT {
            (0..self.scene.layers.len()).for_each(|layer| self.scene.mark_layer_stale(layer));
        }
        self.mark_holder_stale(root);
        let parent = self.tree[root].parent;
        if self.tree[root].is(Flags::POPUP) && parent != NONE && self.scene.holds(&self.tree[parent].slot) {
            self.scene.mark_stale(self.tree[parent].slot.chunk);
        }
        let mut at = root;
        while at != NONE {
            if self.tree[at].is(Flags::CHUNK) {
                self.drop_chunk_of(at);
            }
            self.tree[at].slot.stamp = 0;
            at = self.tree.following(at, root, true);
        }
    }

    pub(crate) fn drop_meshes(&mut self) {
        (0..self.scene.chunks.len() as u32).for_each(|chunk| self.drop_chunk(chunk));
        (self.scene.wants_layers, self.scene.draws_stale) = ([true; 6], true);
    }
}
