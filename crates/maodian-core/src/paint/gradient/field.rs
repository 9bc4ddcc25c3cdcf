//! Lays a gradient over a rectangle, by CSS's rules.

use std::f32::consts::{SQRT_2, TAU};

use maodian_value::{ColorStop, Gradient, GradientShape, Length, RadialSize, Rect, Vec2};
use smallvec::SmallVec;

use super::ramp::{Knot, Ramp};
use crate::tree::pixels;

/// How a point gets its position along a gradient.
#[derive(Clone, Copy)]
pub(super) enum Geometry {
    /// Positions are pixels from `start`, in the direction of the unit vector `along`.
    Linear { start: Vec2, along: Vec2 },
    /// Positions are pixels from `center`. Vertical distances count `squeeze` times.
    Radial { center: Vec2, squeeze: f32 },
    /// Positions are turns clockwise. They start `from` turns after twelve o'clock.
    Conic { center: Vec2, from: f32 },
}

/// A gradient in device pixels, which gives each point a colour.
pub(super) struct Field {
    pub geometry: Geometry,
    stops: Ramp,
    repeats: bool,
}

impl Field {
    pub(super) fn new(gradient: &Gradient, area: Rect, scale: f32) -> Self {
        let point = |[x, y]: [Length; 2]| Vec2::new(pixels(x, area.size.x, scale), pixels(y, area.size.y, scale));
        let line = |along: Vec2| {
            let length = area.size.dot(along.map(f32::abs));
            (Geometry::Linear { start: area.center() - along * (length * 0.5), along }, length)
        };
        let (geometry, length) = match gradient.shape() {
            GradientShape::Linear { angle } => {
                let (sin, cos) = angle.to_radians().sin_cos();
                line(Vec2::new(sin, -cos))
            }
            GradientShape::ToCorner { is_right, is_bottom } => {
                let sign = |is_positive: bool| if is_positive { 1.0 } else { -1.0 };
                let across_diagonal = Vec2::new(area.size.y * sign(is_right), area.size.x * sign(is_bottom));
                line(across_diagonal / across_diagonal.length().max(f32::EPSILON))
            }
            GradientShape::Radial { size, center } => {
                let center = point(center);
                let radii = match size {
                    RadialSize::Circle(radius) => Vec2::splat(radius * scale),
                    RadialSize::Ellipse(radii) => point(radii),
                    RadialSize::Reaching { is_circle, is_farthest, is_corner } => {
                        let sides = [center.map(f32::abs), (area.size - center).map(f32::abs)];
                        reaching_radii(sides, is_circle, is_farthest, is_corner)
                    }
                };
                let radii = radii.max(Vec2::splat(0.01));
                (Geometry::Radial { center: area.origin + center, squeeze: radii.x / radii.y }, radii.x)
            }
            GradientShape::Conic { from, center } => {
                (Geometry::Conic { center: area.origin + point(center), from: (from / 360.0).rem_euclid(1.0) }, 1.0)
            }
            _ => line(Vec2::new(0.0, 1.0)),
        };
        let unit = if matches!(geometry, Geometry::Conic { .. }) { 1.0 / 360.0 } else { scale };
        let stops = place_stops(gradient.stops(), |position| pixels(position, length, unit), length);
        Self { geometry, stops, repeats: gradient.repeats() }
    }

    #[inline]
    pub(super) fn position(&self, point: Vec2) -> f32 {
        match self.geometry {
            Geometry::Linear { start, along } => (point - start).dot(along),
            Geometry::Radial { center, squeeze } => ((point - center) * Vec2::new(1.0, squeeze)).length(),
            Geometry::Conic { center, from } => {
                ((point.x - center.x).atan2(center.y - point.y) / TAU - from).rem_euclid(1.0)
            }
        }
    }

    /// The least and the greatest position within `bounds`, for a linear or radial gradient.
    pub(super) fn range_over(&self, bounds: Rect) -> [f32; 2] {
        let corners = bounds.corners().map(|corner| self.position(corner));
        let least = match self.geometry {
            Geometry::Radial { center, .. } => self.position(center.max(bounds.origin).min(bounds.end())),
            _ => corners.into_iter().fold(f32::MAX, f32::min),
        };
        [least, corners.into_iter().fold(f32::MIN, f32::max)]
    }

    /// The colours within `range`. Repeats that are shorter than a `pixel`, or need more than `most_knots`, are averaged.
    pub(super) fn ramp(&self, range: [f32; 2], pixel: f32, most_knots: usize) -> Ramp {
        if self.repeats { self.stops.repeated(range, pixel, most_knots) } else { self.stops.clone() }
    }
}

/// `sides` holds the distances from the centre to the left and top, then to the right and bottom.
fn reaching_radii(sides: [Vec2; 2], is_circle: bool, is_farthest: bool, is_corner: bool) -> Vec2 {
    let reach = if is_farthest { sides[0].max(sides[1]) } else { sides[0].min(sides[1]) };
    match (is_circle, is_corner) {
        (true, true) => Vec2::splat(reach.length()),
        (true, false) => Vec2::splat(if is_farthest { reach.x.max(reach.y) } else { reach.x.min(reach.y) }),
        (false, true) => reach * SQRT_2,
        (false, false) => reach,
    }
}

/// No stop lies before an earlier one, and those without a position are spread between their neighbours.
fn place_stops(stops: &[ColorStop], resolve: impl Fn(Length) -> f32, length: f32) -> Ramp {
    let mut positions: SmallVec<[f32; 8]> = SmallVec::new();
    positions.push(stops[0].position.map_or(0.0, &resolve));
    for (index, stop) in stops.iter().enumerate().skip(1) {
        let Some(written) = stop.position.map(&resolve).or((index + 1 == stops.len()).then_some(length)) else {
            continue;
        };
        let before = positions[positions.len() - 1];
        let position = written.max(before);
        let steps = index + 1 - positions.len();
        positions.extend((1..steps).map(|step| before + (position - before) * step as f32 / steps as f32));
        positions.push(position);
    }
    let mut ramp = Ramp::default();
    for (stop, at) in stops.iter().zip(positions) {
        ramp.push(Knot { at, color: stop.color.premultiplied().map(f32::from) }, stop.hint.map(&resolve));
    }
    ramp
}
