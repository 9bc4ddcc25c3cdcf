//! Colours quads with a gradient.
//!
//! Between two stops a colour is a linear function of the position, and so vertex colours give it exactly. Quads are
//! therefore cut at each stop, and for a radial or conic gradient first into wedges. That needs no texture, so it works
//! on glyphs and baked corners too, and an animated gradient uploads no pixels.

mod bands;
mod field;
mod ramp;
mod wedges;

use std::f32::consts::{PI, TAU};

use maodian_value::{Gradient, Rect, Vec2};

use self::field::{Field, Geometry};
use self::ramp::Ramp;
use self::wedges::Wedges;
use super::mesh::Mesh;
use super::polygon::bounds_of;
use super::stretch::StretchRange;

/// Repeats that would cut a linear gradient more often than this are drawn in their average colour.
const MOST_LINEAR_CUTS: usize = 16_384;
/// The same for a radial or conic gradient.
const MOST_ROUND_CUTS: usize = 2048;
/// A radial gradient with many rings gets fewer wedges, to stay near this many pieces.
const MOST_PIECES: usize = 65_536;

impl Mesh {
    /// Multiplies the colours of the quads from `first` on by a gradient that is laid over `area`.
    pub(super) fn shade(&mut self, first: usize, area: Rect, gradient: &Gradient, scale: f32) {
        self.stretch_range = StretchRange::NONE;
        let Some(bounds) = self.quads[first..].iter().map(|quad| bounds_of(&quad.0)).reduce(Rect::union) else {
            return;
        };
        let field = Field::new(gradient, area, scale);
        match field.geometry {
            Geometry::Linear { along, .. } => self.shade_linear(first, &field, bounds, along),
            Geometry::Radial { center, squeeze } => self.shade_radial(first, &field, bounds, center, squeeze),
            Geometry::Conic { center, from } => self.shade_conic(first, &field, bounds, center, from),
        }
    }

    fn shade_linear(&mut self, first: usize, field: &Field, bounds: Rect, along: Vec2) {
        let range = field.range_over(bounds);
        let mut ramp = field.ramp(range, 1.0, MOST_LINEAR_CUTS);
        if self.slant.is_some() || (along.x * along.y).abs() > 1e-4 {
            ramp.soften_steps(self.pixel_across(along), |_| true);
        }
        self.color_bands(first, field, &ramp, range);
    }

    fn shade_radial(&mut self, first: usize, field: &Field, bounds: Rect, center: Vec2, squeeze: f32) {
        let range = field.range_over(bounds);
        let mut ramp = field.ramp(range, 1.0, MOST_ROUND_CUTS);
        ramp.soften_steps(self.pixel_across(Vec2::new(1.0, 0.0)), |_| true);
        // A ring is a polygon, which may miss the circle by an eighth of a pixel, or by half a level of colour.
        let tolerance = (0.5 / ramp.steepest_slope()).max(0.125);
        let radius = range[1].min(ramp.end()).max(0.0) / squeeze.min(1.0);
        let needed = (PI * (radius / (2.0 * tolerance)).sqrt()) as usize;
        let count = needed.min(MOST_PIECES / ramp.knots().len()).clamp(16, 256).next_multiple_of(4);
        let turns = (0..=count).map(|step| step as f32 / count as f32).collect();
        let wedges = Wedges::new(center, 0.0, squeeze, turns);
        self.recut(
            first,
            |_| true,
            |mesh, quad, tag| wedges.divide(&quad.0, &mut |_, piece| mesh.push_bands(&piece, tag, field, &ramp)),
        );
    }

    fn shade_conic(&mut self, first: usize, field: &Field, bounds: Rect, center: Vec2, from: f32) {
        // A pixel as a share of a turn, near the rim of a circle that fits the bounds.
        let farthest = bounds.corners().map(|corner| (corner - center).length()).into_iter().fold(1.0, f32::max);
        let pixel = (self.pixel_across(Vec2::new(1.0, 0.0)) / (TAU * 0.6 * farthest)).min(0.05);
        let is_slanted = self.slant.is_some();
        let needs_softening = |turn: f32| {
            let quarters = (from + turn) * 4.0;
            is_slanted || (quarters - quarters.round()).abs() > 1e-4
        };
        let mut ramp = field.ramp([0.0, 1.0], pixel, MOST_ROUND_CUTS);
        ramp.close_circle();
        ramp.soften_steps(pixel, needs_softening);
        let wedges = Wedges::new(center, from, 1.0, conic_turns(&ramp, pixel));
        self.recut(
            first,
            |_| true,
            |mesh, quad, tag| {
                wedges.divide(&quad.0, &mut |wedge, mut piece| {
                    let [start, end] = wedges.turns_of(wedge);
                    let band = ramp.band_after(start);
                    for vertex in &mut piece {
                        let turn = start + (end - start) * wedges.share_across(wedge, vertex.position.into());
                        bands::multiply(vertex, ramp.color_in(band, turn));
                    }
                    mesh.push_polygon(&piece, tag);
                });
            },
        );
    }
}

/// Where a conic gradient's wedges meet: at each stop and quarter turn, and often enough in between that the one colour
/// at a wedge's tip is close to those of both its sides.
fn conic_turns(ramp: &Ramp, pixel: f32) -> Vec<f32> {
    const LEVELS_IN_A_WEDGE: f32 = 4.0;
    let mut turns = vec![0.0, 0.25, 0.5, 0.75, 1.0];
    for [from, to] in ramp.knots().array_windows() {
        let width = to.at - from.at;
        let steps = (from.levels_to(to) / LEVELS_IN_A_WEDGE).min(width / pixel.max(1.0 / 2048.0)).max(1.0) as usize;
        turns.extend((0..steps).map(|step| from.at + width * step as f32 / steps as f32));
    }
    turns.retain(|turn| (0.0..=1.0).contains(turn));
    turns.sort_by(f32::total_cmp);
    turns.dedup();
    turns
}
