//! The outline of a line along a path, with its caps, joins and dashes.

use std::hash::{Hash, Hasher};

use maodian_value::{Segment, Vec2, VectorPath};
use tiny_skia_path::{LineCap, LineJoin, Path, PathBuilder, PathSegment, Point, Stroke, StrokeDash};

/// A line that would have more dashes than this is drawn solid.
const MOST_DASHES: f32 = 20_000.0;
/// Asks the stroker for curves within a sixteenth of a unit.
const PRECISION: f32 = 4.0;

crate::keywords! {
    /// How an open line and its dashes end.
    pub enum StrokeCap {
        /// Square, at the end.
        Butt = "butt",
        /// With half a circle.
        Round = "round",
        /// Square, half the width beyond the end.
        Square = "square",
    }

    /// How a line turns a corner.
    pub enum StrokeJoin {
        /// In a point, unless that is past the miter limit.
        Miter = "miter",
        /// With an arc.
        Round = "round",
        /// With the point cut off.
        Bevel = "bevel",
    }
}

/// How a line follows a path, as in SVG. Its lengths are in the same units as the path.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StrokeStyle {
    /// The line's width, half of which lies on each side of the path.
    pub width: f32,
    /// How it ends.
    pub cap: StrokeCap,
    /// How it turns corners.
    pub join: StrokeJoin,
    /// The longest point of a corner, in widths. A sharper corner is bevelled.
    pub miter_limit: f32,
    /// The lengths of dashes and gaps in turn. Empty for a solid line.
    pub dash: Vec<f32>,
    /// How far into the dashes the path starts.
    pub dash_offset: f32,
    /// The fraction of the path's length at which the line starts.
    pub start: f32,
    /// The fraction at which it ends.
    pub end: f32,
}

impl StrokeStyle {
    /// A solid line along all of a path.
    pub fn new(width: f32) -> Self {
        Self {
            width,
            cap: StrokeCap::Butt,
            join: StrokeJoin::Miter,
            miter_limit: 4.0,
            dash: Vec::new(),
            dash_offset: 0.0,
            start: 0.0,
            end: 1.0,
        }
    }

    /// The same line for a path that is `factor` times as large.
    #[must_use]
    pub fn scaled(&self, factor: f32) -> Self {
        let dash = self.dash.iter().map(|length| length * factor).collect();
        Self { width: self.width * factor, dash, dash_offset: self.dash_offset * factor, ..*self }
    }

    /// The furthest that the line can reach from its path.
    pub fn reach(&self) -> f32 {
        let corner = if self.join == StrokeJoin::Miter { self.miter_limit } else { 1.0 };
        self.width / 2.0 * corner.max(std::f32::consts::SQRT_2)
    }

    /// The area that the line covers along `path`, as a path to fill by [`FillRule::NonZero`](crate::FillRule).
    pub fn outline_of(&self, path: &VectorPath) -> VectorPath {
        self.stroke(path).map_or_else(VectorPath::new, |outline| from_skia(&outline))
    }

    fn stroke(&self, path: &VectorPath) -> Option<Path> {
        if !(self.width > 0.0 && self.start < self.end) {
            return None;
        }
        let is_whole = self.start <= 0.0 && self.end >= 1.0;
        let mut line = if is_whole { to_skia(path) } else { to_skia(&path.between(self.start, self.end)) }?;
        if let Some(dashes) = self.dashes_along(path) {
            line = line.dash(&dashes, PRECISION)?;
        }
        let line_cap = match self.cap {
            StrokeCap::Butt => LineCap::Butt,
            StrokeCap::Round => LineCap::Round,
            StrokeCap::Square => LineCap::Square,
        };
        let line_join = match self.join {
            StrokeJoin::Miter => LineJoin::Miter,
            StrokeJoin::Round => LineJoin::Round,
            StrokeJoin::Bevel => LineJoin::Bevel,
        };
        let stroke = Stroke { width: self.width, miter_limit: self.miter_limit, line_cap, line_join, dash: None };
        line.stroke(&stroke, PRECISION)
    }

    /// `None` for a solid line. The dashes stay where they are when the line's start moves.
    fn dashes_along(&self, path: &VectorPath) -> Option<StrokeDash> {
        let mean = self.dash.iter().copied().reduce(|sum, length| sum + length)? / self.dash.len() as f32;
        let length = path.length();
        if length > MOST_DASHES * 2.0 * mean {
            return None;
        }
        let pairs = self.dash.repeat(1 + self.dash.len() % 2);
        StrokeDash::new(pairs, self.dash_offset + length * self.start.max(0.0))
    }

    pub(super) fn hash_into(&self, hasher: &mut impl Hasher) {
        (self.cap, self.join).hash(hasher);
        for number in [self.width, self.miter_limit, self.dash_offset, self.start, self.end].iter().chain(&self.dash) {
            hasher.write_u32(number.to_bits());
        }
    }
}

fn to_skia(path: &VectorPath) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for segment in path.segments() {
        match *segment {
            Segment::Move(to) => builder.move_to(to.x, to.y),
            Segment::Line(to) => builder.line_to(to.x, to.y),
            Segment::Cubic([a, b, to]) => builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            Segment::Close => builder.close(),
        }
    }
    builder.finish()
}

fn from_skia(path: &Path) -> VectorPath {
    let ours = |point: Point| Vec2::new(point.x, point.y);
    let mut converted = VectorPath::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => converted.move_to(ours(to)),
            PathSegment::LineTo(to) => converted.line_to(ours(to)),
            PathSegment::QuadTo(control, to) => converted.quadratic_to(ours(control), ours(to)),
            PathSegment::CubicTo(a, b, to) => converted.curve_to(ours(a), ours(b), ours(to)),
            PathSegment::Close => converted.close(),
        }
    }
    converted
}
