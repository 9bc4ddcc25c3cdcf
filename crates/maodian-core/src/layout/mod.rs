//! Turns anchors, docks and flows into rectangles, in device pixels from each parent's corner.

mod anchors;
mod container;
mod cycles;
mod flow;
mod geometry;
mod invalidate;
mod links;
mod measure;
mod on_screen;
mod placement;
mod span;
mod stages;
mod targets;

use maodian_value::{Rect, Sides};

pub(crate) use self::links::Links;
pub(crate) use self::measure::Measured;
pub(crate) use self::placement::{Constraints, Placement};
use crate::Ui;
use crate::props::PADDING;
use crate::tree::{Flags, Ix, NONE, Node};

/// Sorting a longer queue costs more than the repeated work that it saves.
const MOST_SORTED: usize = 64;

#[derive(Default)]
pub(crate) struct Solver {
    queue: Vec<Ix>,
    spare: Vec<Ix>,
    stages: stages::Stages,
    /// How many rectangles were solved since the last frame.
    pub solved: usize,
}

/// The nearest whole pixel. Halves go up, also those that rounding errors leave just short.
#[inline]
pub(crate) fn snap(pixels: f32) -> f32 {
    // Adding 1.5 × 2²³ pushes the fraction out of an `f32`, without the call that `round` is on baseline x86-64.
    const SHIFT: f32 = 12_582_912.0;
    (pixels + 1.0 / 512.0 + SHIFT) - SHIFT
}

#[inline]
pub(crate) fn padding_of(node: &Node, scale: f32) -> Sides {
    node.get(PADDING).map(|side| snap(side * scale))
}

impl Ui {
    #[inline]
    pub(crate) fn has_layout_work(&self) -> bool {
        !self.solver.queue.is_empty() || self.links.has_work()
    }

    #[inline]
    pub(crate) fn solve_layout(&mut self) {
        if self.has_layout_work() {
            self.solve_pending();
        }
    }

    fn solve_pending(&mut self) {
        self.relink();
        self.report_link_faults();
        // Cycles are broken beforehand. This bounds whatever the graph doesn't see.
        for _ in 0..self.tree.len() * 16 + 64 {
            while !self.solver.queue.is_empty() {
                self.drain_queue();
            }
            let Some(ix) = self.links.next_waiting(&mut self.tree) else { return };
            self.solve_anchored(ix);
            self.arrange_if_due(ix);
        }
    }

    fn drain_queue(&mut self) {
        let mut queue = std::mem::replace(&mut self.solver.queue, std::mem::take(&mut self.solver.spare));
        if (2..=MOST_SORTED).contains(&queue.len()) {
            queue.sort_unstable_by_key(|ix| self.tree.lineage(*ix).count());
        }
        for ix in queue.drain(..) {
            let flags = self.tree[ix].flags;
            self.tree[ix].flags -= Flags::QUEUED;
            if !flags.contains(Flags::QUEUED | Flags::ATTACHED) {
                continue;
            }
            if !flags.contains(Flags::SOLVE) {
                self.arrange_if_due(ix);
            } else if self.is_managed(ix) {
                self.request_arrange(self.tree[ix].parent);
            } else {
                self.solve_free(ix);
            }
        }
        self.solver.spare = queue;
    }

    /// Solves a widget that its parent doesn't dock or flow. One with other targets waits for its turn.
    #[inline(always)]
    fn solve_free(&mut self, ix: Ix) {
        if self.tree[ix].placement.is_linked {
            self.links.schedule(&mut self.tree, ix);
        } else {
            self.solve_anchored(ix);
            self.arrange_if_due(ix);
        }
    }

    #[inline(always)]
    fn arrange_if_due(&mut self, ix: Ix) {
        let node = &mut self.tree[ix];
        if node.is(Flags::ARRANGE) {
            node.flags -= Flags::ARRANGE;
            if node.first != NONE {
                self.arrange_nested(ix);
            }
        }
    }

    #[inline(always)]
    fn commit(&mut self, ix: Ix, rect: Rect) {
        self.solver.solved += 1;
        let node = &mut self.tree[ix];
        node.flags -= Flags::SOLVE;
        let before = std::mem::replace(&mut node.rect, rect);
        if before.size != rect.size {
            self.resized(ix);
        } else if before.origin == rect.origin {
            return;
        }
        self.moved_in_parent(ix, before.size != rect.size);
    }

    #[inline(always)]
    fn resized(&mut self, ix: Ix) {
        let node = &mut self.tree[ix];
        node.flags |= Flags::ARRANGE | Flags::BOUNDS_STALE;
        if node.is(Flags::CROWDED) {
            node.forget_grid();
        }
        if node.is(Flags::CLIPS) {
            self.tell_room_watchers(Some(ix));
        }
        self.mesh_resized(ix);
        self.notify_layout(ix);
    }

    #[inline(always)]
    fn moved_in_parent(&mut self, ix: Ix, is_resized: bool) {
        self.mesh_moved(ix);
        self.touch_bounds(ix);
        self.links.wake_watchers(&mut self.tree, ix);
        // A widget that scrolls a part knows that it did.
        if is_resized || !self.tree[ix].is(Flags::CULLS) {
            self.notify_layout(self.tree[ix].parent);
        }
    }
}
