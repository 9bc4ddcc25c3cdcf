//! Divides polygons along rays from a centre.

use std::f32::consts::TAU;
use std::ops::Range;

use maodian_draw::Vertex;
use maodian_value::Vec2;

use crate::paint::polygon::{HalfPlane, Polygon};

/// Wedge `n` lies between the rays `n` and `n + 1`.
pub(super) struct Wedges {
    /// Each ray's angle. They rise from 0 to 1, and include every quarter.
    turns: Vec<f32>,
    /// For each ray, the side that lies clockwise of it.
    clockwise: Vec<HalfPlane>,
}

impl Wedges {
    /// Angles start `from` turns after twelve o'clock, in a space whose vertical distances count `squeeze` times.
    pub(super) fn new(center: Vec2, from: f32, squeeze: f32, turns: Vec<f32>) -> Self {
        let clockwise_of = |turn: &f32| {
            let (sin, cos) = ((from + turn) * TAU).sin_cos();
            let inward = Vec2::new(cos, sin * squeeze);
            HalfPlane { through: center, inward: inward / inward.length() }
        };
        Self { clockwise: turns.iter().map(clockwise_of).collect(), turns }
    }

    pub(super) fn turns_of(&self, wedge: usize) -> [f32; 2] {
        [self.turns[wedge], self.turns[wedge + 1]]
    }

    /// How far a point is across its wedge, from 0 to 1.
    pub(super) fn share_across(&self, wedge: usize, point: Vec2) -> f32 {
        let from_start = self.clockwise[wedge].depth(point).max(0.0);
        let to_end = (-self.clockwise[wedge + 1].depth(point)).max(0.0);
        if from_start + to_end > 0.0 { from_start / (from_start + to_end) } else { 0.5 }
    }

    /// Gives `take` each wedge's piece of a polygon.
    pub(super) fn divide(&self, polygon: &[Vertex], take: &mut impl FnMut(usize, Polygon)) {
        self.halve(polygon.into(), 0..self.turns.len() - 1, take);
    }

    /// Halving again and again gives both sides of each cut the same vertices, so that no crack opens between them.
    fn halve(&self, polygon: Polygon, wedges: Range<usize>, take: &mut impl FnMut(usize, Polygon)) {
        if polygon.is_empty() {
            return;
        }
        if wedges.len() == 1 {
            return take(wedges.start, polygon);
        }
        let halfway = (self.turns[wedges.start] + self.turns[wedges.end]) / 2.0;
        let ray = self.turns.partition_point(|turn| *turn < halfway).clamp(wedges.start + 1, wedges.end - 1);
        self.halve(self.clockwise[ray].flipped().cut(polygon.clone()), wedges.start..ray, take);
        self.halve(self.clockwise[ray].cut(polygon), ray..wedges.end, take);
    }
}
