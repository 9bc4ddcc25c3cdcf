//! The size that a widget's content asks for.

use maodian_value::{Axis, Vec2};

use super::container::strip_of;
use super::placement::Hold;
use super::{padding_of, snap};
use crate::tree::{Flags, Ix, NONE};
use crate::{Dock, Ui, View};

/// Its unconstrained size, and its height at the last other width. NaN is unknown.
#[derive(Clone, Copy)]
pub(crate) struct Measured {
    natural: Vec2,
    width: f32,
    height: f32,
}

impl Measured {
    pub(crate) const STALE: Self = Self { natural: Vec2::splat(f32::NAN), width: f32::NAN, height: 0.0 };

    #[inline]
    pub(super) fn is_stale(&self) -> bool {
        self.natural.x.is_nan() && self.width.is_nan()
    }
}

impl Ui {
    /// With padding, given all the room that it likes.
    #[inline(always)]
    pub(super) fn natural_size(&mut self, ix: Ix) -> Vec2 {
        if self.tree[ix].measured.natural.x.is_nan() {
            let Some(size) = self.try_measure(ix, None) else { return Vec2::ZERO };
            self.tree[ix].measured.natural = size;
        }
        self.tree[ix].measured.natural
    }

    #[inline(always)]
    pub(super) fn height_at(&mut self, ix: Ix, width: f32) -> f32 {
        let node = &self.tree[ix];
        // Percentages count as `auto` in a flow's natural size, so its height may differ at that very width.
        if node.measured.natural.x == width && !node.is(Flags::FLOWS | Flags::HAS_PARTS) {
            return node.measured.natural.y;
        }
        if node.measured.width != width {
            let Some(Vec2 { y: height, .. }) = self.try_measure(ix, Some(width)) else { return 0.0 };
            (self.tree[ix].measured.width, self.tree[ix].measured.height) = (width, height);
        }
        self.tree[ix].measured.height
    }

    #[inline]
    pub(super) fn measure(&mut self, ix: Ix, width: Option<f32>) -> Vec2 {
        let padding = padding_of(&self.tree[ix], self.scale()).total();
        let mut view = View { tree: &mut self.tree, types: &self.types, assets: &mut self.assets, ix };
        let own = self.widgets[ix as usize].as_mut().map(|own| own.measure(&mut view, inside(width, padding)));
        let own = own.unwrap_or_default().max(Vec2::ZERO) + padding;
        let own = if self.tree[ix].flags.contains(Flags::HAS_PARTS | Flags::DOCKS) {
            own.max(self.measure_docked_parts(ix, width))
        } else {
            own
        };
        match self.tree[ix].content() {
            Some(content)
                if self.tree.lineage(content).take_while(|at| *at != ix).any(|at| self.tree[at].is(Flags::POPUP)) =>
            {
                own
            }
            Some(content) => own.max(self.measure_through(ix, content, width)),
            None if self.tree[ix].is(Flags::FLOWS) => {
                let frame = self.container_padding(ix).total() + self.docked_strips(ix, NONE, width);
                own.max(self.measure_flow(ix, inside(width, frame)) + frame)
            }
            None if self.tree[ix].is(Flags::CONTENT) => own.max(self.container_padding(ix).total()),
            None => own,
        }
    }

    /// The size that gives each docked part what it asks for.
    fn measure_docked_parts(&mut self, ix: Ix, width: Option<f32>) -> Vec2 {
        let (mut size, mut taken, mut child) = (Vec2::ZERO, self.container_padding(ix).total(), self.tree[ix].first);
        while child != NONE {
            let node = &self.tree[child];
            if node.flags & (Flags::PART | Flags::HIDDEN) == Flags::PART && node.placement.dock != Dock::None {
                let strip = strip_of(node.placement.dock).map(|(axis, _)| axis);
                let wanted = self.docked_size(child, inside(width, taken).filter(|_| strip != Some(Axis::X)));
                size = size.max(taken + wanted);
                strip.into_iter().for_each(|axis| taken[axis] += wanted[axis]);
            }
            child = self.tree[child].next;
        }
        size
    }

    fn docked_size(&mut self, ix: Ix, width: Option<f32>) -> Vec2 {
        let axes = self.tree[ix].placement.axes;
        let [x, y] = axes
            .map(|rule| (!rule.is_auto && rule.extent.fraction == 0.0).then(|| snap(rule.extent.units * self.scale())));
        let x = x.or(width).unwrap_or_else(|| self.natural_size(ix).x);
        Vec2::new(x, y.unwrap_or_else(|| self.height_at(ix, x)))
    }

    /// The size that gives `owner`'s content part what it asks for.
    fn measure_through(&mut self, owner: Ix, content: Ix, width: Option<f32>) -> Vec2 {
        let (mut frame, mut at) = (Vec2::ZERO, content);
        while at != owner {
            let (placement, parent) = (self.tree[at].placement, self.tree[at].parent);
            if placement.dock != Dock::None {
                frame += self.docked_strips(parent, at, width);
            }
            for axis in Axis::BOTH {
                let rule = placement.axes[axis as usize];
                if rule.hold == Hold::BothEdges {
                    frame[axis] += snap((rule.at.units - rule.extent.units).max(0.0) * self.scale());
                }
            }
            at = parent;
        }
        frame
            + inside(width, frame)
                .map(|x| Vec2::new(x, self.height_at(content, x)))
                .unwrap_or_else(|| self.natural_size(content))
    }

    /// The room that the docked children of `ix`, but for `except`, take from what is left.
    fn docked_strips(&mut self, ix: Ix, except: Ix, width: Option<f32>) -> Vec2 {
        let mut strips = Vec2::ZERO;
        let mut child = if self.tree[ix].is(Flags::DOCKS) { self.tree[ix].first } else { NONE };
        while child != NONE {
            let placement = self.tree[child].placement;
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
