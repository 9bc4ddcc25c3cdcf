//! One axis of a rectangle: from what holds it and its size to rounded edges.

use super::placement::Anchoring;
use crate::Snap;
use crate::tree::snap;

/// What is known of one axis before the size is, in device pixels from the parent's corner.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub anchoring: Anchoring,
    pub at: f32,
    /// The second of two edges.
    pub end: f32,
    /// `None` takes the content's.
    pub size: Option<f32>,
    pub pivot: f32,
}

/// How one axis is rounded.
#[derive(Clone, Copy)]
pub(super) struct Rounding {
    pub mode: Snap,
    pub scale: f32,
    /// The parent's pivot, which NGUI measures from.
    pub origin: f32,
}

impl Rounding {
    #[inline(always)]
    pub(super) fn size_between(self, start: f32, end: f32) -> f32 {
        let size = (end - start).max(0.0);
        if self.mode == Snap::Ngui { (size / self.scale + 0.5).floor() * self.scale } else { size }
    }

    pub(super) fn size_from_aspect(self, size: f32) -> f32 {
        if self.mode == Snap::Ngui { (size / self.scale).round_ties_even() * self.scale } else { size }
    }
}

impl Span {
    #[inline(always)]
    pub(super) fn between(at: f32, end: f32, pivot: f32, rounding: Rounding) -> Self {
        Self { anchoring: Anchoring::BothEdges, at, end, size: Some(rounding.size_between(at, end)), pivot }
    }

    /// The start and the size, once `size` is settled.
    #[inline(always)]
    pub(super) fn place(self, size: f32, rounding: Rounding) -> [f32; 2] {
        let size = if (rounding.mode, self.anchoring) == (Snap::Pixel, Anchoring::Point) { snap(size) } else { size };
        let (start, end) = match self.anchoring {
            Anchoring::Start => (self.at, self.at + size),
            Anchoring::End => (self.at - size, self.at),
            Anchoring::BothEdges if size == self.end - self.at => (self.at, self.end),
            Anchoring::BothEdges | Anchoring::Point => {
                let start = self.pivot_position(size) - size * self.pivot;
                (start, start + size)
            }
        };
        match rounding.mode {
            Snap::Pixel if self.anchoring == Anchoring::Point => [snap(start), size],
            Snap::Pixel => [snap(start), snap(end) - snap(start)],
            Snap::Ngui => {
                let units = ((self.pivot_position(size) - rounding.origin) / rounding.scale).round_ties_even();
                [rounding.origin + units * rounding.scale - size * self.pivot, size]
            }
            Snap::None => [start, size],
        }
    }

    #[inline(always)]
    fn pivot_position(self, size: f32) -> f32 {
        match self.anchoring {
            Anchoring::Point => self.at,
            Anchoring::Start => self.at + size * self.pivot,
            Anchoring::End => self.at - size * (1.0 - self.pivot),
            Anchoring::BothEdges => self.at + (self.end - self.at) * self.pivot,
        }
    }
}
