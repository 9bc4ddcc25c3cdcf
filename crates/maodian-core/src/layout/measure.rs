//! The size that a widget's content asks for.

use maodian_value::{Axis, Vec2};

use super::LayoutCtx;
use super::container::strip_of;
use super::placement::Anchoring;
use crate::tree::{Flags, Ix, NONE, padding_of, snap};
use crate::{Dock, View};

/// A widget's cached content size: with no limit on its width, and at the last width asked for. NaN is unknown.
#[derive(Clone, Copy)]
pub(super) struct Measured {
    natural: Vec2,
    width: f32,
    height: f32,
}

impl Default for Measured {
    fn default() -> Self {
        Self::STALE
    }
}

impl Measured {
    pub(super) const STALE: Self = Self { natural: Vec2::splat(f32::NAN), width: f32::NAN, height: 0.0 };

    #[inline]
    pub(super) fn is_stale(&self) -> bool {
        self.natural.x.is_nan() && self.width.is_nan()
    }
}

impl LayoutCtx<'_> {
    /// The size that a widget's content and padding take when nothing limits its width.
    #[inline(always)]
    pub(super) fn natural_size(&mut self, ix: Ix) -> Vec2 {
        if self.solver.measured[ix].natural.x.is_nan() {
            let Some(size) = self.try_measure(ix, None) else { return Vec2::ZERO };
            self.solver.measured[ix].natural = size;
        }
        self.solver.measured[ix].natural
    }

    #[inline(always)]
    pub(super) fn height_at(&mut self, ix: Ix, width: f32) -> f32 {
        let measured = self.solver.measured[ix];
        // Percentages count as `auto` in a flow's natural size, so its height may differ at that very width.
        if measured.natural.x == width && !self.tree[ix].is(Flags::FLOWS | Flags::HAS_PARTS) {
            return measured.natural.y;
        }
        if measured.width != width {
            let Some(Vec2 { y: height, .. }) = self.try_measure(ix, Some(width)) else { return 0.0 };
            self.solver.measured[ix].width = width;
            self.solver.measured[ix].height = height;
        }
        self.solver.measured[ix].height
    }

    #[inline]
    pub(super) fn measure(&mut self, ix: Ix, width: Option<f32>) -> Vec2 {
        let padding = padding_of(&self.tree[ix], self.tree.scale).total();
        let mut view = View::new(self.tree, self.properties, self.assets.reborrow(), ix);
        let own = self.widgets.measure(&mut view, inside(width, padding)).max(Vec2::ZERO) + padding;
        let own = if self.tree[ix].flags.contains(Flags::HAS_PARTS | Flags::DOCKS) {
            own.max(self.measure_docked_parts(ix, width))
        } else {
            own
        };
        match self.tree[ix].content() {
            Some(content) if self.is_in_popup_of(content, ix) => own,
            Some(content) => own.max(self.measure_through(ix, content, width)),
            None if self.tree[ix].is(Flags::FLOWS) => {
                let frame = self.container_padding(ix).total() + self.docked_strips(ix, NONE, width);
                own.max(self.measure_flow(ix, inside(width, frame)) + frame)
            }
            None if self.tree[ix].is(Flags::CONTENT) => own.max(self.container_padding(ix).total()),
            None => own,
        }
    }

    /// Whether a part of `owner` lies in a popup, and so takes none of the owner's room.
    pub(super) fn is_in_popup_of(&self, part: Ix, owner: Ix) -> bool {
        self.tree.lineage(part).take_while(|at| *at != owner).any(|at| self.tree[at].is(Flags::POPUP))
    }

    /// The size that gives each docked part what it asks for.
    fn measure_docked_parts(&mut self, ix: Ix, width: Option<f32>) -> Vec2 {
        let mut size = Vec2::ZERO;
        let mut taken = self.container_padding(ix).total();
        let mut child = self.tree[ix].first;
        while child != NONE {
            let dock = self.solver.placements[child].dock;
            if self.tree[child].flags & (Flags::PART | Flags::HIDDEN) == Flags::PART && dock != Dock::None {
                let strip = strip_of(dock).map(|(axis, _)| axis);
                let wanted = self.docked_size(child, inside(width, taken).filter(|_| strip != Some(Axis::X)));
                size = size.max(taken + wanted);
                if let Some(axis) = strip {
                    taken[axis] += wanted[axis];
                }
            }
            child = self.tree[child].next;
        }
        size
    }

    fn docked_size(&mut self, ix: Ix, width: Option<f32>) -> Vec2 {
        let axes = self.solver.placements[ix].axes;
        let [x, y] = axes.map(|rule| {
            let is_fixed = !rule.is_auto && !rule.follows_parent && rule.extent.fraction == 0.0;
            is_fixed.then(|| snap(rule.extent.units * self.tree.scale))
        });
        let x = x.or(width).unwrap_or_else(|| self.natural_size(ix).x);
        Vec2::new(x, y.unwrap_or_else(|| self.height_at(ix, x)))
    }

    /// The size that gives `owner`'s content part what it asks for.
    fn measure_through(&mut self, owner: Ix, content: Ix, width: Option<f32>) -> Vec2 {
        let frame = self.frame_around(owner, content, width);
        frame
            + inside(width, frame)
                .map(|x| Vec2::new(x, self.height_at(content, x)))
                .unwrap_or_else(|| self.natural_size(content))
    }

    /// How much larger `owner` is than its content part.
    pub(super) fn frame_around(&mut self, owner: Ix, content: Ix, width: Option<f32>) -> Vec2 {
        let mut frame = Vec2::ZERO;
        let mut at = content;
        while at != owner {
            let placement = self.solver.placements[at];
            let parent = self.tree[at].parent;
            if placement.dock != Dock::None {
                frame += self.docked_strips(parent, at, width);
            }
            for axis in Axis::BOTH {
                let rule = placement.axes[axis as usize];
                if rule.anchoring == Anchoring::BothEdges {
                    frame[axis] += snap((rule.at.units - rule.extent.units).max(0.0) * self.tree.scale);
                }
            }
            at = parent;
        }
        frame
    }

    /// The room that the docked children of `ix`, but for `except`, take from what is left.
    pub(super) fn docked_strips(&mut self, ix: Ix, except: Ix, width: Option<f32>) -> Vec2 {
        let mut strips = Vec2::ZERO;
        let mut child = if self.tree[ix].is(Flags::DOCKS) { self.tree[ix].first } else { NONE };
        while child != NONE {
            let placement = self.solver.placements[child];
            let axis = strip_of(placement.dock).map(|(axis, _)| axis);
            if let Some(axis) = axis.filter(|_| child != except && !self.tree[child].is(Flags::HIDDEN)) {
                strips[axis] += self.docked_size(child, inside(width, strips).filter(|_| axis == Axis::Y))[axis];
            }
            child = self.tree[child].next;
        }
        strips
    }
}

fn inside(width: Option<f32>, frame: Vec2) -> Option<f32> {
    width.map(|width| (width - frame.x).max(0.0))
}
