//! Cuts quads on the CPU, with their texture coordinates and colours, so that no back end needs a stencil.

use std::f32::consts::{FRAC_PI_2, TAU};

use maodian_draw::{Quad, Vertex};
use maodian_value::{Rect, Vec2};
use smallvec::SmallVec;

use super::mesh::Mesh;
use crate::assets::Tag;

crate::keywords! {
    /// Where a partial fill starts.
    pub enum FillFrom {
        /// It grows to the right.
        Left = "left",
        /// It grows to the left.
        Right = "right",
        /// It grows downwards.
        Top = "top",
        /// It grows upwards.
        Bottom = "bottom",
        /// It sweeps clockwise from twelve o'clock.
        Clockwise = "clockwise",
        /// It sweeps the other way from twelve o'clock.
        Counterclockwise = "counterclockwise",
    }
}

/// Convex.
type Polygon = SmallVec<[Vertex; 10]>;

/// Keeps the side that `inward` points to.
#[derive(Clone, Copy)]
struct HalfPlane {
    through: Vec2,
    inward: Vec2,
}

impl HalfPlane {
    fn new(through: Vec2, x: f32, y: f32) -> Self {
        Self { through, inward: Vec2::new(x, y) }
    }

    fn flipped(self) -> Self {
        Self { inward: -self.inward, ..self }
    }

    fn around(rect: Rect) -> [Self; 4] {
        let (start, end) = (rect.origin, rect.end());
        [Self::new(start, 1.0, 0.0), Self::new(start, 0.0, 1.0), Self::new(end, -1.0, 0.0), Self::new(end, 0.0, -1.0)]
    }

    fn cut(self, polygon: Polygon) -> Polygon {
        let depth = |vertex: &Vertex| (Vec2::from(vertex.position) - self.through).dot(self.inward);
        if polygon.iter().all(|vertex| depth(vertex) >= 0.0) {
            return polygon;
        }
        let mut kept = Polygon::new();
        for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (here, there) = (depth(from), depth(to));
            kept.extend((here >= 0.0).then_some(*from));
            if here * there < 0.0 {
                let mut crossing = between(from, to, here / (here - there));
                // An upright cut is exact, so that pieces on its two sides meet.
                if self.inward.y == 0.0 {
                    crossing.position[0] = self.through.x;
                } else if self.inward.x == 0.0 {
                    crossing.position[1] = self.through.y;
                }
                kept.push(crossing);
            }
        }
        kept
    }
}

fn cut_by(polygon: &[Vertex], planes: &[HalfPlane]) -> Polygon {
    planes.iter().fold(polygon.into(), |polygon, plane| plane.cut(polygon))
}

fn between(from: &Vertex, to: &Vertex, t: f32) -> Vertex {
    let mix = |from: [f32; 2], to: [f32; 2]| [0, 1].map(|at| from[at] + (to[at] - from[at]) * t);
    let channel = |at: usize| (f32::from(from.color[at]) * (1.0 - t) + f32::from(to.color[at]) * t + 0.5) as u8;
    Vertex { position: mix(from.position, to.position), uv: mix(from.uv, to.uv), color: std::array::from_fn(channel) }
}

#[inline]
fn bounds_of(corners: &[Vertex]) -> Rect {
    let points = corners.iter().map(|corner| Vec2::from(corner.position));
    let (start, end) =
        points.fold((Vec2::splat(f32::MAX), Vec2::splat(f32::MIN)), |(start, end), at| (start.min(at), end.max(at)));
    Rect::between(start, end)
}

/// The part `kept` of an upright quad of one colour, as most are.
#[inline]
fn cropped(quad: &Quad, kept: Rect) -> Option<Quad> {
    let [first, _, last, _] = quad.0;
    let (start, end) = (Vec2::from(first.position), Vec2::from(last.position));
    let upright = |start: Vec2, end: Vec2, from: Vec2, to: Vec2| {
        Quad::rect([start.x, start.y, end.x, end.y], [from.x, from.y, to.x, to.y], first.color)
    };
    let (from, to) = (Vec2::from(first.uv), Vec2::from(last.uv));
    let uv_at = |point: Vec2| from + (to - from) * ((point - start) / (end - start));
    (*quad == upright(start, end, from, to))
        .then(|| upright(kept.origin, kept.end(), uv_at(kept.origin), uv_at(kept.end())))
}

impl Mesh {
    fn push_polygon(&mut self, polygon: &[Vertex], tag: Tag) {
        for second in (1..polygon.len().saturating_sub(1)).step_by(2) {
            let last = polygon[(second + 2).min(polygon.len() - 1)];
            self.push(Quad([polygon[0], polygon[second], polygon[second + 1], last]), tag);
        }
    }

    /// Replaces each quad from `first` on with what `cut` pushes for it, unless none `is_affected`.
    #[inline]
    fn recut(&mut self, first: usize, is_affected: impl Fn(Rect) -> bool, cut: impl Fn(&mut Self, &Quad, Tag)) {
        let Some(skipped) = self.quads[first..].iter().position(|quad| is_affected(bounds_of(&quad.0))) else { return };
        let mut pending = std::mem::take(&mut self.spare);
        pending.extend(self.quads.drain(first + skipped..).zip(self.tags.drain(first + skipped..)));
        for (quad, tag) in pending.drain(..) {
            if is_affected(bounds_of(&quad.0)) { cut(self, &quad, tag) } else { self.push(quad, tag) }
        }
        self.spare = pending;
    }

    #[inline]
    pub(super) fn clip(&mut self, first: usize, rect: Rect) {
        self.recut(
            first,
            |bounds| !rect.encloses(bounds),
            |mesh, quad, tag| match rect.intersection(bounds_of(&quad.0)) {
                kept if kept.is_empty() => {}
                kept if let Some(quad) = cropped(quad, kept) => mesh.push(quad, tag),
                _ => mesh.push_polygon(&cut_by(&quad.0, &HalfPlane::around(rect)), tag),
            },
        );
    }

    #[inline]
    pub(super) fn clip_rounded(&mut self, first: usize, rect: Rect, radii: [f32; 4]) {
        self.clip(first, rect);
        if radii == [0.0; 4] {
            return;
        }
        let outwards = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| Vec2::new(x, y));
        for ((corner, outward), radius) in
            rect.corners().into_iter().zip(outwards).zip(radii).filter(|(_, radius)| *radius >= 1.0)
        {
            let center = corner - outward * radius;
            let reaches = |bounds: Rect| {
                let beyond = ((bounds.origin - center) * outward).max((bounds.end() - center) * outward);
                beyond.x > 0.0 && beyond.y > 0.0 && beyond.length() > radius - 0.5
            };
            self.recut(first, reaches, |mesh, quad, tag| mesh.push_rounded(quad, tag, center, outward, radius));
        }
    }

    /// Pushes a quad less what lies beyond one corner's arc, which fades out over a pixel.
    fn push_rounded(&mut self, quad: &Quad, tag: Tag, center: Vec2, outward: Vec2, radius: f32) {
        let (beside, above) = (HalfPlane::new(center, outward.x, 0.0), HalfPlane::new(center, 0.0, outward.y));
        self.push_polygon(&cut_by(&quad.0, &[beside.flipped()]), tag);
        self.push_polygon(&cut_by(&quad.0, &[beside, above.flipped()]), tag);
        let mut rest = cut_by(&quad.0, &[beside, above]);
        // Enough that a chord stays within an eighth of a pixel of the arc.
        let wedges = (radius.sqrt() * 1.6).ceil().clamp(2.0, 64.0);
        let direction = |step: f32| {
            let (sin, cos) = (FRAC_PI_2 * step / wedges).sin_cos();
            Vec2::new(cos, sin)
        };
        for step in (0..wedges as u32).map(|step| step as f32) {
            let (end, normal) = (direction(step + 1.0), direction(step + 0.5) * outward);
            let before_end = HalfPlane { through: center, inward: Vec2::new(end.y, -end.x) * outward };
            let wedge = before_end.cut(rest.clone());
            rest = before_end.flipped().cut(rest);
            let within = |reach: f32| HalfPlane { through: center + normal * reach, inward: -normal };
            self.push_polygon(&cut_by(&wedge, &[within(radius - 0.5)]), tag);
            let mut rim = cut_by(&wedge, &[within(radius - 0.5).flipped(), within(radius + 0.5)]);
            for vertex in &mut rim {
                let cover = (radius + 0.5 - (Vec2::from(vertex.position) - center).dot(normal)).clamp(0.0, 1.0);
                vertex.color = vertex.color.map(|channel| (f32::from(channel) * cover + 0.5) as u8);
            }
            self.push_polygon(&rim, tag);
        }
    }

    /// Keeps `fraction` of `rect`.
    pub(super) fn fill(&mut self, first: usize, rect: Rect, fraction: f32, from: FillFrom) {
        let (part, end) = ((rect.size * fraction).map(crate::layout::snap), rect.end());
        let kept = match from {
            FillFrom::Left => Rect { size: Vec2::new(part.x, rect.size.y), ..rect },
            FillFrom::Top => Rect { size: Vec2::new(rect.size.x, part.y), ..rect },
            FillFrom::Right => Rect::between(Vec2::new(end.x - part.x, rect.origin.y), end),
            FillFrom::Bottom => Rect::between(Vec2::new(rect.origin.x, end.y - part.y), end),
            FillFrom::Clockwise => return self.sweep(first, rect.center(), fraction, 1.0),
            FillFrom::Counterclockwise => return self.sweep(first, rect.center(), fraction, -1.0),
        };
        self.clip(first, kept);
    }

    /// A sweep of more than a half turn is not convex, so each half is cut on its own.
    fn sweep(&mut self, first: usize, center: Vec2, fraction: f32, turn: f32) {
        let (sin, cos) = (fraction * TAU).sin_cos();
        let (first_half, before_hand) = (HalfPlane::new(center, turn, 0.0), HalfPlane::new(center, -cos * turn, -sin));
        self.recut(
            first,
            |_| true,
            |mesh, quad, tag| {
                if fraction > 0.5 {
                    mesh.push_polygon(&cut_by(&quad.0, &[first_half]), tag);
                }
                let half = if fraction > 0.5 { first_half.flipped() } else { first_half };
                mesh.push_polygon(&cut_by(&quad.0, &[half, before_hand]), tag);
            },
        );
    }
}
