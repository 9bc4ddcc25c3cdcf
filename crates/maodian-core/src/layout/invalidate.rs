//! Queues the least layout work for each kind of change.

use super::LayoutCtx;
use super::Measured;
use crate::Dock;
use crate::tree::{Deferred, Flags, Ix, NONE, ROOT};

impl LayoutCtx<'_> {
    /// Whether its parent docks or flows it.
    #[inline]
    pub(super) fn is_managed(&self, ix: Ix) -> bool {
        !self.tree[ix].is(Flags::HIDDEN) && self.would_be_managed(self.tree[ix].parent, ix)
    }

    #[inline]
    fn would_be_managed(&self, parent: Ix, child: Ix) -> bool {
        let placement = &self.solver.placements[child];
        parent != NONE && (placement.dock != Dock::None || !placement.is_anchored && self.tree[parent].is(Flags::FLOWS))
    }

    #[inline]
    fn enqueue(&mut self, ix: Ix, work: Flags) {
        let node = &mut self.tree[ix];
        node.flags |= work;
        if node.flags & (Flags::ATTACHED | Flags::QUEUED) == Flags::ATTACHED {
            node.flags |= Flags::QUEUED;
            self.solver.queue.push(ix);
        }
    }

    #[inline]
    pub(crate) fn request_solve(&mut self, ix: Ix) {
        if ix != ROOT {
            self.enqueue(ix, Flags::SOLVE);
        }
    }

    #[inline]
    pub(crate) fn request_arrange(&mut self, ix: Ix) {
        self.enqueue(ix, Flags::ARRANGE);
    }

    pub(crate) fn placement_changed(&mut self, ix: Ix) {
        let parent = self.tree[ix].parent;
        let pivot = self.tree[ix].pivot;
        let was_managed = self.would_be_managed(parent, ix);
        self.read_placement(ix);
        self.request_solve(ix);
        self.refit(parent);
        if was_managed || self.would_be_managed(parent, ix) {
            self.rearrange_for(parent, ix);
        }
        if self.tree[ix].is(Flags::PART) {
            self.invalidate_measure(self.tree.owner(ix));
        }
        if self.tree[ix].pivot != pivot {
            // NGUI's rounding starts at the parent's pivot.
            self.request_arrange(ix);
        }
    }

    /// A property of a widget's flow changed, or the part that holds its children.
    pub(crate) fn container_changed(&mut self, owner: Ix) {
        let mut next = Some(owner);
        while let Some(ix) = next {
            let flowed = self.tree[ix].is(Flags::FLOWS);
            self.read_container(ix);
            if flowed != self.tree[ix].is(Flags::FLOWS) {
                self.placement_changed(ix);
                let mut child = self.tree[ix].first;
                while child != NONE {
                    // `pos` may have been cleared on the quick path, which leaves a widget counted as anchored.
                    self.read_placement(child);
                    self.tree[child].flags |= Flags::SOLVE;
                    child = self.tree[child].next;
                }
            }
            self.request_arrange(ix);
            self.invalidate_measure(ix);
            self.notify_layout(ix);
            next = self.tree[ix].content();
        }
    }

    /// A child came, went, moved among its siblings, or was shown or hidden.
    #[inline]
    pub(crate) fn membership_changed(&mut self, parent: Ix, child: Ix) {
        if self.solver.placements[child].is_anchored && self.tree[parent].is(Flags::FLOWS) {
            self.read_placement(child);
        }
        if self.would_be_managed(parent, child) {
            self.tree[child].flags |= Flags::SOLVE;
            self.rearrange_for(parent, child);
        }
        self.notify_layout(parent);
    }

    fn rearrange_for(&mut self, parent: Ix, child: Ix) {
        if self.solver.placements[child].dock != Dock::None {
            self.tree[parent].flags |= Flags::DOCKS;
        }
        self.request_arrange(parent);
        self.relay_layout(parent);
        self.refit(parent);
        self.invalidate_measure(parent);
        if self.tree[parent].is(Flags::PART) {
            self.invalidate_measure(self.tree.owner(parent));
        }
    }

    /// Forgets a widget's content size, and all that was worked out from it.
    #[inline]
    pub(crate) fn invalidate_measure(&mut self, ix: Ix) {
        // If it hasn't been measured since the last change, no rectangle depends on its content size.
        if !self.solver.measured[ix].is_stale() {
            self.forget_measure(ix);
        }
    }

    fn forget_measure(&mut self, ix: Ix) {
        self.solver.measured[ix] = Measured::STALE;
        self.refit(ix);
        self.request_solve(ix);
        if self.is_managed(ix) {
            self.rearrange_for(self.tree[ix].parent, ix);
        }
        if self.tree[ix].is(Flags::CONTENT) {
            // The widget that is measured by this content may itself be a part, as a menu's list is.
            let holder = self.tree.lineage(ix).find(|at| self.tree[*at].content() == Some(ix));
            if let Some(holder) = holder {
                self.invalidate_measure(holder);
            }
            self.invalidate_measure(self.tree.owner(ix));
        }
    }

    #[inline]
    fn relay_layout(&mut self, ix: Ix) {
        if self.tree[ix].is(Flags::RELAYS_LAYOUT) {
            let hearer = self.tree.lineage(ix).find(|at| self.tree[*at].is(Flags::HEARS_LAYOUT));
            if let Some(hearer) = hearer {
                self.tree.defer(hearer, Deferred::LaidOut);
            }
        }
    }

    /// Tells a widget, and the one whose children it holds, that something of theirs was laid out.
    #[inline(always)]
    pub(crate) fn notify_layout(&mut self, ix: Ix) {
        if self.tree[ix].is(Flags::FOLLOWS_CHILDREN) {
            self.notify_hearers(ix);
        }
    }

    #[inline(never)]
    fn notify_hearers(&mut self, ix: Ix) {
        self.relay_layout(ix);
        self.refit(ix);
        if self.tree[ix].is(Flags::HEARS_LAYOUT | Flags::CONTENT) {
            for hearer in [ix, self.tree.held_for(ix)] {
                if self.tree[hearer].is(Flags::HEARS_LAYOUT) {
                    self.tree.defer(hearer, Deferred::LaidOut);
                }
            }
        }
    }
}
