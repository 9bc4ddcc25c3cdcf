//! Turns anchors, docks and flows into rectangles, in device pixels from each parent's corner.

mod anchors;
mod components;
mod container;
mod cycles;
mod dependencies;
mod derived;
mod flow;
mod invalidate;
mod known_needs;
mod links;
mod measure;
mod on_screen;
mod placement;
mod plain;
mod points;
mod room;
mod size_order;
mod span;
mod stages;
mod targets;

use maodian_value::{Rect, Vec2};

use self::known_needs::KnownNeeds;
use self::links::Links;
use self::measure::Measured;
use self::placement::{Constraints, Placement};
use self::room::RoomWatchers;
use crate::View;
use crate::assets::AssetsCtx;
use crate::hit::HitIndex;
use crate::paint::Scene;
use crate::property::PropertyTables;
use crate::screen::Screen;
use crate::tree::{Flags, Ix, NONE, OpenLayouts, PerWidget, Tree};

/// Sorting a longer queue costs more than the repeated work that it saves.
const MOST_SORTED: usize = 64;
/// A width that follows from a height takes a second pass. In a flow that wraps, the two may go on changing each other.
const MOST_PASSES: usize = 4;

/// All that layout keeps between frames, apart from the rectangles, which are in the tree.
#[derive(Default)]
pub(crate) struct Solver {
    placements: PerWidget<Placement>,
    /// These only count while the widget's placement `has_constraints`.
    constraints: PerWidget<Option<Box<Constraints>>>,
    measured: PerWidget<Measured>,
    pub links: Links,
    known_needs: KnownNeeds,
    pub room_watchers: RoomWatchers,
    /// The widgets that have become `LOST` or have stopped being so. The caller hides or shows them.
    pub lost_or_found: Vec<Ix>,
    /// The widgets that are `MEASURED_BY_HEIGHT`, and whose height has changed in this pass.
    with_new_height: Vec<Ix>,
    /// The widgets with a `resize` handler whose size may have changed. The caller tells them.
    pub resized: Vec<Ix>,
    queue: Vec<Ix>,
    /// An empty queue, kept for its capacity.
    spare: Vec<Ix>,
    stages: stages::Stages,
    /// How many rectangles were solved since the last frame.
    pub solved: usize,
}

impl Solver {
    /// For a widget that was just made or removed.
    #[inline]
    pub(crate) fn reset(&mut self, ix: Ix) {
        self.placements.reset(ix);
        self.constraints.reset(ix);
        self.measured.reset(ix);
        self.links.reset(ix);
    }

    pub(crate) fn reserve(&mut self, places: usize) {
        self.placements.reserve(places);
        self.constraints.reserve(places);
        self.measured.reserve(places);
        self.links.reserve(places);
    }

    #[inline]
    pub(crate) fn has_work(&self) -> bool {
        !self.queue.is_empty() || self.links.has_work()
    }

    /// Whether the widget has an edge or a point anchor, and so stays out of a flow.
    pub(crate) fn is_anchored(&self, ix: Ix) -> bool {
        self.placements[ix].is_anchored
    }

    #[inline]
    fn constraints_of(&self, ix: Ix) -> Option<&Constraints> {
        if self.placements[ix].has_constraints { self.constraints.get(ix) } else { None }
    }
}

/// The widgets' own code, as far as layout may run it.
pub(crate) trait MeasureContent {
    /// The size of the view's widget's content, without padding, when it has `width` to fill.
    fn measure(&mut self, view: &mut View, width: Option<f32>) -> Vec2;
}

/// What layout borrows.
pub(crate) struct LayoutCtx<'a> {
    pub solver: &'a mut Solver,
    pub tree: &'a mut Tree,
    pub properties: &'a PropertyTables,
    pub assets: AssetsCtx<'a>,
    pub widgets: &'a mut dyn MeasureContent,
    /// For the ids that anchors name.
    pub layouts: &'a dyn OpenLayouts,
    pub screen: &'a Screen,
    /// Where a pointer last was, in device pixels.
    pub pointer: &'a Vec2,
    /// These two are told of each rectangle that changes.
    pub scene: &'a mut Scene,
    pub hits: &'a mut HitIndex,
}

impl LayoutCtx<'_> {
    /// Solves all that is queued. The anchors must have been [linked](Self::relink).
    pub(crate) fn solve(&mut self) {
        if !self.solver.known_needs.is_empty() {
            self.find_sizes_with_new_needs();
        }
        for pass in 1..=MOST_PASSES {
            self.solve_rectangles();
            if self.solver.links.find_stale_sizes(self.tree.scale) {
                self.solve_derived_sizes();
            }
            let measured_by_height = std::mem::take(&mut self.solver.with_new_height);
            if measured_by_height.is_empty() || pass == MOST_PASSES {
                return;
            }
            for ix in measured_by_height {
                self.invalidate_measure(ix);
            }
        }
    }

    fn solve_rectangles(&mut self) {
        // Cycles of anchors are broken beforehand. The bound ends any loop that goes through flows or measuring.
        for _ in 0..self.tree.len() * 16 + 64 {
            while !self.solver.queue.is_empty() {
                self.drain_queue();
            }
            let Some(ix) = self.solver.links.next_waiting(self.tree) else { return };
            // A widget that only takes its size from another may be docked or flowed.
            if !self.is_managed(ix) {
                self.solve_anchored(ix);
                self.arrange_if_due(ix);
            }
        }
    }

    fn drain_queue(&mut self) {
        let mut queue = std::mem::replace(&mut self.solver.queue, std::mem::take(&mut self.solver.spare));
        // Ancestors go first, and a leaf is nobody's.
        if (2..=MOST_SORTED).contains(&queue.len()) && queue.iter().any(|ix| self.tree[*ix].first != NONE) {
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

    /// Solves a widget that its parent doesn't dock or flow. A follower is scheduled, to come after its targets.
    #[inline(always)]
    fn solve_free(&mut self, ix: Ix) {
        if self.tree[ix].is(Flags::FOLLOWER) {
            self.solver.links.schedule(ix);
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
            self.resized(ix, before.size);
        } else if before.origin == rect.origin {
            return;
        }
        self.moved_in_parent(ix, before.size != rect.size);
    }

    #[inline(always)]
    fn resized(&mut self, ix: Ix, before: Vec2) {
        let node = &mut self.tree[ix];
        node.flags |= Flags::ARRANGE | Flags::BOUNDS_STALE;
        node.flags -= Flags::GRID_CURRENT;
        if node.is(Flags::CLIPS | Flags::SIZE_WATCHED | Flags::MEASURED_BY_HEIGHT | Flags::HEARS_RESIZE) {
            self.tell_size_watchers(ix, before);
        }
        self.scene.mesh_resized(self.tree, ix);
        self.notify_layout(ix);
    }

    #[inline(never)]
    fn tell_size_watchers(&mut self, ix: Ix, before: Vec2) {
        if self.tree[ix].is(Flags::MEASURED_BY_HEIGHT) && self.tree[ix].rect.size.y != before.y {
            self.solver.with_new_height.push(ix);
        }
        if self.tree[ix].is(Flags::CLIPS) {
            self.solver.room_watchers.tell(self.tree, Some(ix));
        }
        if self.tree[ix].is(Flags::HEARS_RESIZE) {
            self.solver.resized.push(ix);
        }
        if self.tree[ix].is(Flags::SIZE_WATCHED) {
            self.solver.links.size_changed(ix);
        }
    }

    #[inline(always)]
    fn moved_in_parent(&mut self, ix: Ix, is_resized: bool) {
        self.scene.mesh_moved(self.tree, ix);
        self.hits.touch_bounds(self.tree, ix);
        self.solver.links.wake_watchers(self.tree, ix);
        // A scrolled part is moved by its owner, which needn't be told of that.
        if is_resized || !self.tree[ix].is(Flags::CULLS) {
            self.notify_layout(self.tree[ix].parent);
        }
    }
}
