//! Outlines made of straight lines and Bézier curves.

mod measure;
mod parse;

use self::measure::Curve;
pub(crate) use self::parse::{FARTHEST, MOST_SEGMENTS};
use crate::{Affine, Rect, Vec2};

/// How far a quarter circle's control points lie towards its corner, as a share of the radius.
const QUARTER_CIRCLE: f32 = 0.552_284_8;

/// One step of a [`VectorPath`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    /// Starts a new contour at a point.
    Move(Vec2),
    /// A straight line to a point.
    Line(Vec2),
    /// A cubic Bézier curve: two control points, and then its end.
    Cubic([Vec2; 3]),
    /// A straight line back to where the contour started.
    Close,
}

/// Any number of contours, as SVG's path data describes them.
///
/// ```
/// use maodian_value::{Vec2, VectorPath};
///
/// let corner = VectorPath::parse("M0 0 h30 v10")?;
/// assert_eq!(corner.length(), 40.0);
/// assert_eq!(corner.point_at(0.5), Vec2::new(20.0, 0.0));
/// # Ok::<(), maodian_value::ValueError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct VectorPath {
    segments: Vec<Segment>,
}

impl VectorPath {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// Straight lines through `points`, which go back to the first if `is_closed`.
    pub fn through(points: impl IntoIterator<Item = Vec2>, is_closed: bool) -> Self {
        let mut path = Self::new();
        for point in points {
            path.line_to(point);
        }
        if is_closed {
            path.close();
        }
        path
    }

    /// The ellipse that fills `rect`, clockwise from twelve o'clock.
    pub fn ellipse(rect: Rect) -> Self {
        let [left, top, right, bottom] = rect.edges();
        let center = rect.center();
        let mut path = Self::new();
        path.move_to(Vec2::new(center.x, top));
        path.round_corner(Vec2::new(center.x, top), Vec2::new(right, top), Vec2::new(right, center.y));
        path.round_corner(Vec2::new(right, center.y), Vec2::new(right, bottom), Vec2::new(center.x, bottom));
        path.round_corner(Vec2::new(center.x, bottom), Vec2::new(left, bottom), Vec2::new(left, center.y));
        path.round_corner(Vec2::new(left, center.y), Vec2::new(left, top), Vec2::new(center.x, top));
        path.close();
        path
    }

    /// A rectangle, clockwise from the start of its top side. `radii` go clockwise from the top left.
    pub fn rounded_rect(rect: Rect, radii: [f32; 4]) -> Self {
        let sides = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].map(|(x, y)| Vec2::new(x, y));
        let radii = radii.map(|radius| radius.min(rect.size.x.min(rect.size.y) / 2.0).max(0.0));
        let corners = rect.corners();
        let mut path = Self::new();
        path.move_to(corners[0] + sides[0] * radii[0]);
        for (before, at) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            let arc_start = corners[at] - sides[before] * radii[at];
            path.line_to(arc_start);
            if radii[at] > 0.0 {
                path.round_corner(arc_start, corners[at], corners[at] + sides[at] * radii[at]);
            }
        }
        path.close();
        path
    }

    /// A quarter of an ellipse, from the path's present end `from`.
    fn round_corner(&mut self, from: Vec2, corner: Vec2, to: Vec2) {
        self.curve_to(from + (corner - from) * QUARTER_CIRCLE, to + (corner - to) * QUARTER_CIRCLE, to);
    }

    /// Starts a new contour.
    pub fn move_to(&mut self, point: Vec2) {
        self.segments.push(Segment::Move(point));
    }

    /// Adds a straight line. An empty path starts at the point instead.
    pub fn line_to(&mut self, point: Vec2) {
        self.segments.push(if self.segments.is_empty() { Segment::Move(point) } else { Segment::Line(point) });
    }

    /// Adds a cubic Bézier curve with two control points. An empty path starts at the first of them.
    pub fn curve_to(&mut self, first: Vec2, second: Vec2, end: Vec2) {
        if self.segments.is_empty() {
            self.move_to(first);
        }
        self.segments.push(Segment::Cubic([first, second, end]));
    }

    /// Adds a quadratic Bézier curve. An empty path starts at its control point.
    pub fn quadratic_to(&mut self, control: Vec2, end: Vec2) {
        let start = self.current_point().unwrap_or(control);
        self.curve_to(start + (control - start) * (2.0 / 3.0), end + (control - end) * (2.0 / 3.0), end);
    }

    /// Closes the present contour.
    pub fn close(&mut self) {
        if !self.segments.is_empty() {
            self.segments.push(Segment::Close);
        }
    }

    fn current_point(&self) -> Option<Vec2> {
        match *self.segments.last()? {
            Segment::Move(end) | Segment::Line(end) | Segment::Cubic([.., end]) => Some(end),
            Segment::Close => self.segments.iter().rev().find_map(|segment| match segment {
                Segment::Move(start) => Some(*start),
                _ => None,
            }),
        }
    }

    /// Its steps. The first, if any, is a move.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// The path with every point transformed.
    #[must_use]
    pub fn transformed(&self, transform: Affine) -> Self {
        let moved = |segment: &Segment| match *segment {
            Segment::Move(point) => Segment::Move(transform.apply(point)),
            Segment::Line(point) => Segment::Line(transform.apply(point)),
            Segment::Cubic(points) => Segment::Cubic(points.map(|point| transform.apply(point))),
            Segment::Close => Segment::Close,
        };
        Self { segments: self.segments.iter().map(moved).collect() }
    }

    /// The path with every coordinate multiplied by `factor`.
    #[must_use]
    pub fn scaled(&self, factor: f32) -> Self {
        self.transformed(Affine::about(Vec2::ZERO, Vec2::splat(factor), 0.0))
    }

    /// The smallest upright rectangle around it.
    pub fn bounds(&self) -> Rect {
        let mut extent: Option<(Vec2, Vec2)> = None;
        self.for_each_edge(0.01, |from, to| {
            let (low, high) = extent.unwrap_or((from, from));
            extent = Some((low.min(from).min(to), high.max(from).max(to)));
        });
        extent.map_or_else(Rect::default, |(low, high)| Rect::between(low, high))
    }

    /// How many times it goes round `point`, with each contour closed. The sign tells which way.
    pub fn winding_around(&self, point: Vec2) -> i32 {
        let mut winding = 0;
        self.for_each_edge(0.05, |from, to| {
            let crosses_row = (from.y <= point.y) != (to.y <= point.y);
            if crosses_row && from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y) > point.x {
                winding += if to.y > from.y { 1 } else { -1 };
            }
        });
        winding
    }

    /// Gives the two ends of each edge of the polygons that stay within `tolerance` of its contours, which are closed.
    pub fn for_each_edge(&self, tolerance: f32, mut edge: impl FnMut(Vec2, Vec2)) {
        let mut start = Vec2::ZERO;
        let mut end = Vec2::ZERO;
        for curve in self.curves() {
            if curve.starts_contour {
                if end != start {
                    edge(end, start);
                }
                start = curve.at(0.0);
                end = start;
            }
            let steps = curve.steps_for(tolerance);
            for step in 1..=steps {
                let next = curve.at(step as f32 / steps as f32);
                edge(end, next);
                end = next;
            }
        }
        if end != start {
            edge(end, start);
        }
    }

    /// Each segment that draws, with the point where it starts.
    fn curves(&self) -> impl Iterator<Item = Curve> + '_ {
        let mut start = Vec2::ZERO;
        let mut at = Vec2::ZERO;
        let mut starts_contour = true;
        self.segments.iter().filter_map(move |segment| {
            let (controls, end) = match *segment {
                Segment::Move(point) => {
                    start = point;
                    at = point;
                    starts_contour = true;
                    return None;
                }
                Segment::Line(end) => (None, end),
                Segment::Cubic([first, second, end]) => (Some([first, second]), end),
                Segment::Close => (None, start),
            };
            let curve = Curve { start: at, controls, end, starts_contour };
            at = end;
            starts_contour = *segment == Segment::Close;
            Some(curve)
        })
    }
}
