//! Convex polygons, and the straight cuts that all clipping is made of.

use maodian_draw::{Quad, Vertex};
use maodian_value::{Rect, Vec2};
use smallvec::SmallVec;

use super::mesh::Mesh;
use crate::assets::Tag;

/// A convex polygon.
pub(super) type Polygon = SmallVec<[Vertex; 10]>;

/// A vertex this near to a cut counts as lying on it, so that repeating a cut makes no slivers.
const ON_THE_LINE: f32 = 1.0 / 2048.0;

/// Keeps the side that the unit vector `inward` points to.
#[derive(Clone, Copy)]
pub(super) struct HalfPlane {
    pub through: Vec2,
    pub inward: Vec2,
}

impl HalfPlane {
    pub(super) fn new(through: Vec2, x: f32, y: f32) -> Self {
        Self { through, inward: Vec2::new(x, y) }
    }

    pub(super) fn flipped(self) -> Self {
        Self { inward: -self.inward, ..self }
    }

    /// The half plane that starts `distance` further in.
    pub(super) fn inset(self, distance: f32) -> Self {
        Self { through: self.through + self.inward * distance, ..self }
    }

    pub(super) fn around(rect: Rect) -> [Self; 4] {
        let (start, end) = (rect.origin, rect.end());
        [Self::new(start, 1.0, 0.0), Self::new(start, 0.0, 1.0), Self::new(end, -1.0, 0.0), Self::new(end, 0.0, -1.0)]
    }

    /// How far a point is inside; negative outside.
    pub(super) fn depth(self, point: impl Into<Vec2>) -> f32 {
        let depth = (point.into() - self.through).dot(self.inward);
        if depth.abs() < ON_THE_LINE { 0.0 } else { depth }
    }

    /// Whether some of a rectangle lies outside.
    pub(super) fn excludes_some_of(self, rect: Rect) -> bool {
        rect.corners().into_iter().any(|corner| self.depth(corner) < 0.0)
    }

    pub(super) fn cut(self, polygon: Polygon) -> Polygon {
        let mut kept = Polygon::new();
        if polygon.iter().all(|vertex| self.depth(vertex.position) <= 0.0) {
            return kept;
        }
        if polygon.iter().all(|vertex| self.depth(vertex.position) >= 0.0) {
            return polygon;
        }
        for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (here, there) = (self.depth(from.position), self.depth(to.position));
            if here >= 0.0 {
                kept.push(*from);
            }
            if here * there < 0.0 {
                kept.push(self.crossing(from, to));
            }
        }
        kept
    }

    /// Neighbours walk the edge that they share in opposite directions, and must get the very same point.
    fn crossing(self, a: &Vertex, b: &Vertex) -> Vertex {
        let (from, to) = if a.position < b.position { (a, b) } else { (b, a) };
        let (here, there) = (self.depth(from.position), self.depth(to.position));
        let mut crossing = between(from, to, here / (here - there));
        // An upright cut is exact, so that pieces on its two sides meet.
        if self.inward.y == 0.0 {
            crossing.position[0] = self.through.x;
        } else if self.inward.x == 0.0 {
            crossing.position[1] = self.through.y;
        }
        crossing
    }
}

pub(super) fn cut_by(polygon: &[Vertex], planes: &[HalfPlane]) -> Polygon {
    planes.iter().fold(polygon.into(), |polygon, plane| plane.cut(polygon))
}

pub(super) fn between(from: &Vertex, to: &Vertex, t: f32) -> Vertex {
    let mix = |from: [f32; 2], to: [f32; 2]| [0, 1].map(|at| from[at] + (to[at] - from[at]) * t);
    let channel = |at: usize| (f32::from(from.color[at]) * (1.0 - t) + f32::from(to.color[at]) * t + 0.5) as u8;
    Vertex { position: mix(from.position, to.position), uv: mix(from.uv, to.uv), color: std::array::from_fn(channel) }
}

#[inline]
pub(super) fn bounds_of(corners: &[Vertex]) -> Rect {
    let points = corners.iter().map(|corner| Vec2::from(corner.position));
    let (start, end) =
        points.fold((Vec2::splat(f32::MAX), Vec2::splat(f32::MIN)), |(start, end), at| (start.min(at), end.max(at)));
    Rect::between(start, end)
}

/// Keeps the share `cover` of a vertex's colour.
pub(super) fn fade(vertex: &mut Vertex, cover: f32) {
    vertex.color = vertex.color.map(|channel| (f32::from(channel) * cover.clamp(0.0, 1.0) + 0.5) as u8);
}

impl Mesh {
    pub(super) fn push_polygon(&mut self, polygon: &[Vertex], tag: Tag) {
        for second in (1..polygon.len().saturating_sub(1)).step_by(2) {
            let last = polygon[(second + 2).min(polygon.len() - 1)];
            self.push(Quad([polygon[0], polygon[second], polygon[second + 1], last]), tag);
        }
    }

    /// Pushes what `edge` keeps of a polygon, fading out over `width` across the cut.
    pub(super) fn push_faded(&mut self, polygon: &[Vertex], tag: Tag, edge: HalfPlane, width: f32) {
        let (inner, outer) = (edge.inset(width / 2.0), edge.inset(-width / 2.0));
        self.push_polygon(&cut_by(polygon, &[inner]), tag);
        let mut rim = cut_by(polygon, &[inner.flipped(), outer]);
        for vertex in &mut rim {
            fade(vertex, outer.depth(vertex.position) / width);
        }
        self.push_polygon(&rim, tag);
    }

    /// Replaces each quad from `first` on whose bounds are affected with what `cut` pushes for it.
    #[inline]
    pub(super) fn recut(
        &mut self,
        first: usize,
        is_affected: impl Fn(Rect) -> bool,
        cut: impl Fn(&mut Self, &Quad, Tag),
    ) {
        let Some(skipped) = self.quads[first..].iter().position(|quad| is_affected(bounds_of(&quad.0))) else { return };
        let mut pending = std::mem::take(&mut self.spare);
        pending.extend(self.quads.drain(first + skipped..).zip(self.tags.drain(first + skipped..)));
        for (quad, tag) in pending.drain(..) {
            if is_affected(bounds_of(&quad.0)) { cut(self, &quad, tag) } else { self.push(quad, tag) }
        }
        self.spare = pending;
    }

    /// Cuts the quads from `first` on by `edge`, fading out over `width` across it.
    pub(super) fn fade_across(&mut self, first: usize, edge: HalfPlane, width: f32) {
        let inner = edge.inset(width / 2.0);
        self.recut(
            first,
            |bounds| inner.excludes_some_of(bounds),
            |mesh, quad, tag| mesh.push_faded(&quad.0, tag, edge, width),
        );
    }

    /// Divides the quads from `first` on along a line, and keeps both sides.
    pub(super) fn divide(&mut self, first: usize, line: HalfPlane) {
        let sides = [line, line.flipped()];
        self.recut(
            first,
            |bounds| sides.iter().all(|side| side.excludes_some_of(bounds)),
            |mesh, quad, tag| {
                for side in sides {
                    mesh.push_polygon(&cut_by(&quad.0, &[side]), tag);
                }
            },
        );
    }
}
