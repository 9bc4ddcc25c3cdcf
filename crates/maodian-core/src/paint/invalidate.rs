//! Queues the least painting for each kind of change.

use super::{PaintCtx, Scene};
use crate::tree::{Flags, Ix, NONE, Node, ROOT, Tree};

/// A subtree this large gets a chunk once it is moved or faded by itself.
const WORTH_ISOLATING: u32 = 64;

impl Scene {
    /// A widget is being moved or faded by itself, and probably will be again.
    #[inline]
    pub(crate) fn note_animation(&mut self, tree: &mut Tree, ix: Ix) {
        if Self::would_isolate(&tree[ix]) && self.holds(ix) {
            tree[ix].flags |= Flags::ISOLATED;
            self.resequence_around(tree, ix);
        }
    }

    /// Whether a widget should get a chunk of its own if it is moved or faded.
    #[inline]
    pub(crate) fn would_isolate(node: &Node) -> bool {
        node.descendants >= WORTH_ISOLATING && !node.is(Flags::ISOLATED | Flags::CHUNK)
    }

    #[inline(always)]
    fn queue_repaint(&mut self, tree: &mut Tree, ix: Ix, work: Flags) {
        let node = &mut tree[ix];
        if self.holds(ix) {
            if !node.is(Flags::REPAINT | Flags::REPAINT_SUBTREE) {
                self.repaints.push(ix);
            }
            node.flags |= work;
        }
    }

    #[inline]
    pub(crate) fn repaint_node(&mut self, tree: &mut Tree, ix: Ix) {
        self.queue_repaint(tree, ix, Flags::REPAINT);
    }

    /// Paints a widget and those of its descendants that are in its chunk.
    pub(crate) fn repaint_subtree(&mut self, tree: &mut Tree, ix: Ix) {
        self.queue_repaint(tree, ix, Flags::REPAINT_SUBTREE);
        self.draws_stale |= self.may_hold_draws(tree, ix);
    }

    /// A widget's rotation or scale changed. For a chunk's root that changes only the draws, and no quad.
    pub(crate) fn redraw_subtree(&mut self, tree: &mut Tree, ix: Ix) {
        if tree[ix].is(Flags::CHUNK) || ix == ROOT {
            self.draws_stale = true;
        } else {
            self.repaint_subtree(tree, ix);
        }
    }

    /// A widget's opacity changed. For a chunk's root that changes only the draws, and for others only colours.
    #[inline(always)]
    pub(crate) fn mesh_faded(&mut self, tree: &mut Tree, ix: Ix) {
        self.draws_stale |= self.may_hold_draws(tree, ix) || ix == ROOT;
        let node = &mut tree[ix];
        if !node.is(Flags::CHUNK) && self.holds(ix) {
            if !node.is(Flags::MOVED | Flags::REFADE) {
                self.moved.push(ix);
            }
            node.flags |= Flags::REFADE;
        }
    }

    /// Whether some draw's transform, tint or scissor may depend on this widget.
    #[inline(always)]
    fn may_hold_draws(&self, tree: &Tree, ix: Ix) -> bool {
        let node = &tree[ix];
        node.is(Flags::CHUNK | Flags::EMBEDS | Flags::HOST_DRAWS) || node.first != NONE && self.has_nested_draws()
    }

    #[inline(always)]
    fn has_nested_draws(&self) -> bool {
        self.by_root.len() + self.embedded.len() + self.host_draws > 0
    }

    #[inline(always)]
    pub(crate) fn mesh_moved(&mut self, tree: &mut Tree, ix: Ix) {
        self.draws_stale |= self.may_hold_draws(tree, ix) || ix == ROOT;
        tree.note_move(ix);
        if tree[ix].is(Flags::MOVED | Flags::CHUNK) {
            return;
        }
        if self.holds(ix) || self.may_come_into_view(tree, ix) {
            let node = &mut tree[ix];
            if !node.is(Flags::REFADE) {
                self.moved.push(ix);
            }
            node.flags |= Flags::MOVED;
        }
    }

    /// Whether a widget with no quads has to be looked at once it has moved. It may have been culled, but then an
    /// ancestor that was culled and has moved too stands for it.
    #[inline]
    fn may_come_into_view(&self, tree: &Tree, ix: Ix) -> bool {
        let mut absent_ancestors = tree.lineage(tree[ix].parent).take_while(|at| !self.holds(*at));
        tree[ix].is(Flags::SHOWN) && !absent_ancestors.any(|at| tree[at].is(Flags::MOVED))
    }

    /// As [`mesh_moved`](Self::mesh_moved), after [`mesh_resized`](Self::mesh_resized) if it `is_resized`, for a widget
    /// that has no clip, transform or draws of its own.
    #[inline(always)]
    pub(crate) fn plain_mesh_moved(&mut self, tree: &mut Tree, ix: Ix, is_resized: bool) {
        if !self.holds(ix) || tree.rest.has_enlarged {
            return self.any_mesh_moved(tree, ix, is_resized);
        }
        let node = &mut tree[ix];
        let was_queued = node.is(Flags::MOVED | Flags::REFADE);
        node.flags |= Flags::MOVED;
        self.draws_stale |= node.first != NONE && self.has_nested_draws();
        if is_resized && !self.stretches[ix].allows(node.rect.size) {
            self.repaint_node(tree, ix);
        }
        if !was_queued {
            self.moved.push(ix);
        }
    }

    #[inline(never)]
    fn any_mesh_moved(&mut self, tree: &mut Tree, ix: Ix, is_resized: bool) {
        if is_resized {
            self.mesh_resized(tree, ix);
        }
        self.mesh_moved(tree, ix);
    }

    #[inline(always)]
    pub(crate) fn mesh_resized(&mut self, tree: &mut Tree, ix: Ix) {
        tree.note_transform_change(ix);
        let node = &tree[ix];
        if node.is(Flags::CLIPS) || node.flags & (Flags::ROTATED_OR_SCALED | Flags::CHUNK) == Flags::ROTATED_OR_SCALED {
            self.repaint_subtree(tree, ix);
        } else if node.is(Flags::CHUNK) || !self.stretches[ix].allows(node.rect.size) {
            // Any other mesh is stretched to its new size when the moves are applied.
            self.repaint_node(tree, ix);
        }
    }

    /// With `follows_parent`, it is shown because its parent just was.
    pub(crate) fn show_mesh(&mut self, tree: &mut Tree, ix: Ix, follows_parent: bool) {
        self.draws_stale |= tree[ix].is(Flags::CHUNK | Flags::EMBEDS | Flags::HOST_DRAWS);
        if self.holds(ix) {
            self.repaint_node(tree, ix);
        } else if !follows_parent || tree[ix].parent == ROOT || self.holds(tree[ix].parent) {
            self.resequence_around(tree, ix);
        }
    }

    /// A hidden widget keeps its range of the buffer until the chunk is next sequenced, so blinking costs only a patch.
    pub(crate) fn hide_mesh(&mut self, tree: &mut Tree, ix: Ix) {
        self.draws_stale |= tree[ix].is(Flags::CHUNK | Flags::EMBEDS | Flags::HOST_DRAWS);
        self.repaint_node(tree, ix);
    }

    /// Has the chunk that a shown widget belongs in sequenced anew.
    #[inline]
    pub(crate) fn resequence_around(&mut self, tree: &Tree, ix: Ix) {
        if tree[ix].is(Flags::SHOWN) {
            self.mark_holder_stale(tree, ix);
        }
    }

    #[inline(never)]
    fn mark_holder_stale(&mut self, tree: &Tree, mut ix: Ix) {
        self.draws_stale = true;
        while !tree[ix].is(Flags::POPUP) && !self.slots[ix].is_added {
            let parent = tree[ix].parent;
            match parent {
                NONE => return,
                ROOT => return self.mark_layer_stale(tree.layer(ix) as usize),
                _ if self.holds(parent) => {
                    return self.mark_stale(self.slots[parent].chunk);
                }
                _ => ix = parent,
            }
        }
    }
}

impl PaintCtx<'_> {
    /// A widget's transform, opacity or clip has changed.
    pub(crate) fn effects_changed(&mut self, ix: Ix) {
        let before = self.tree[ix].flags;
        self.tree.note_transform_change(ix);
        self.tree.read_effects(ix);
        self.tree.note_transform_change(ix);
        let flags = self.tree[ix].flags;
        let has_children = self.tree[ix].first != NONE;
        // What is inside a picture doesn't depend on how that is turned or faded, but a popup escapes it.
        let mut flipped = before ^ flags;
        if flags.contains(Flags::FLATTENED)
            && !self.tree.popups.iter().any(|popup| self.tree.lineage(*popup).any(|at| at == ix))
        {
            flipped -= Flags::SLANTED | Flags::FADED;
        }
        if flipped.intersects(Flags::SLANTED | Flags::CLIPS) && has_children {
            // A chunk inside needs clips that a scissor can express, so which descendants get one is decided anew.
            self.unsequence(ix);
            self.hits.mark_bounds_stale(self.tree, ix);
        } else if (before | flags).contains(Flags::ROTATED_OR_SCALED) {
            self.scene.redraw_subtree(self.tree, ix);
        }
        if flipped.contains(Flags::FADED) {
            // Outlines and shadows are painted another way while they are translucent, even if a draw fades them.
            let mut at = ix;
            while at != NONE {
                if self.tree[at].is(Flags::TEXT_EFFECTS) {
                    self.scene.repaint_node(self.tree, at);
                }
                at = self.tree.following(at, ix, true);
            }
        }
        self.scene.mesh_moved(self.tree, ix);
        self.hits.touch_bounds(self.tree, ix);
    }

    /// Takes a subtree's meshes out of their chunks, because it leaves its place or is to be grouped differently.
    pub(crate) fn unsequence(&mut self, root: Ix) {
        if !self.tree[root].is(Flags::ATTACHED) {
            return;
        }
        self.scene.masks.outdate();
        self.scene.slots[root].is_added = false;
        // Its layer may have changed already.
        if self.tree[root].parent == ROOT || root == ROOT {
            for layer in 0..self.scene.layers.len() {
                self.scene.mark_layer_stale(layer);
            }
        }
        self.scene.mark_holder_stale(self.tree, root);
        let parent = self.tree[root].parent;
        if self.tree[root].is(Flags::POPUP) && parent != NONE && self.scene.holds(parent) {
            self.scene.mark_stale(self.scene.slots[parent].chunk);
        }
        let mut at = root;
        while at != NONE {
            if self.tree[at].is(Flags::CHUNK) {
                self.drop_chunk_of(at);
            }
            self.scene.slots[at].stamp = 0;
            at = self.tree.following(at, root, true);
        }
    }

    pub(crate) fn drop_meshes(&mut self) {
        for chunk in 0..self.scene.chunks.len() as u32 {
            self.drop_chunk(chunk);
        }
        self.scene.wants_layers = [true; 6];
        self.scene.draws_stale = true;
    }
}
