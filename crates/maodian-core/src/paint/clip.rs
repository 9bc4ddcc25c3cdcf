//! Cuts quads on the CPU, with their texture coordinates and colours, so that no back end needs a stencil.

use std::f32::consts::FRAC_PI_2;

use maodian_draw::Quad;
use maodian_value::{Affine, Rect, Vec2};

use super::mesh::Mesh;
use super::polygon::{HalfPlane, Polygon, bounds_of, cut_by};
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
        /// It sweeps clockwise, by default from twelve o'clock.
        Clockwise = "clockwise",
        /// It sweeps the other way.
        Counterclockwise = "counterclockwise",
    }
}

impl FillFrom {
    /// The `fraction` of `rect` that is filled, in whole pixels. `None` if that is a sector.
    #[inline]
    fn part_of(self, rect: Rect, fraction: f32) -> Option<Rect> {
        let part = (rect.size * fraction).map(crate::tree::snap);
        let end = rect.end();
        match self {
            Self::Left => Some(Rect { size: Vec2::new(part.x, rect.size.y), ..rect }),
            Self::Top => Some(Rect { size: Vec2::new(rect.size.x, part.y), ..rect }),
            Self::Right => Some(Rect::between(Vec2::new(end.x - part.x, rect.origin.y), end)),
            Self::Bottom => Some(Rect::between(Vec2::new(rect.origin.x, end.y - part.y), end)),
            Self::Clockwise | Self::Counterclockwise => None,
        }
    }
}

/// A rounded corner of a clip.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Corner {
    pub center: Vec2,
    /// On each axis, 1 or -1.
    pub outward: Vec2,
    pub radius: f32,
}

impl Corner {
    /// The corners of `rect` that are rounded. `radii` go clockwise from the top left.
    pub(super) fn all_of(rect: Rect, radii: [f32; 4]) -> impl Iterator<Item = Self> {
        let outwards = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| Vec2::new(x, y));
        (0..4).filter(move |at| radii[*at] >= 1.0).map(move |at| {
            let outward = outwards[at];
            let radius = radii[at];
            Self { center: rect.corners()[at] - outward * radius, outward, radius }
        })
    }

    /// The corner after a transform that keeps rectangles upright. An uneven scale gives it the smaller radius.
    pub(super) fn under(self, transform: Affine) -> Self {
        let tip = transform.apply(self.center + self.outward * self.radius);
        let reach = tip - transform.apply(self.center);
        let outward = reach.map(f32::signum);
        let radius = reach.x.abs().min(reach.y.abs());
        Self { center: tip - outward * radius, outward, radius }
    }

    /// Whether `bounds` reach to where the arc starts to fade.
    pub(super) fn cuts(self, bounds: Rect) -> bool {
        let beyond = ((bounds.origin - self.center) * self.outward).max((bounds.end() - self.center) * self.outward);
        beyond.x > 0.0 && beyond.y > 0.0 && beyond.length() > self.radius - 0.5
    }

    /// The two half planes that the corner's quarter lies in.
    fn quarter(self) -> [HalfPlane; 2] {
        [HalfPlane::new(self.center, self.outward.x, 0.0), HalfPlane::new(self.center, 0.0, self.outward.y)]
    }
}

/// An upright quad of one colour, as most are, by its first and third corners.
#[derive(Clone, Copy)]
pub(super) struct Upright {
    pub(super) corners: [Vec2; 2],
    pub(super) uv: [Vec2; 2],
}

impl Upright {
    #[inline]
    pub(super) fn of(quad: &Quad) -> Option<Self> {
        let [first, _, last, _] = quad.0;
        let upright =
            Self { corners: [first.position.into(), last.position.into()], uv: [first.uv.into(), last.uv.into()] };
        (*quad == upright.quad(first.color)).then_some(upright)
    }

    /// The part of it between two corners.
    #[inline]
    fn cropped(self, corners: [Vec2; 2]) -> Self {
        let [start, end] = self.corners;
        let [from, to] = self.uv;
        let uv_at = |point: Vec2| from + (to - from) * ((point - start) / (end - start));
        Self { corners, uv: [uv_at(corners[0]), uv_at(corners[1])] }
    }

    #[inline]
    pub(super) fn quad(self, color: [u8; 4]) -> Quad {
        let edges = |[start, end]: [Vec2; 2]| [start.x, start.y, end.x, end.y];
        Quad::rect(edges(self.corners), edges(self.uv), color)
    }
}

impl Mesh {
    /// Cuts the quads from `first` on to `rect`, softly if the mesh is slanted.
    #[inline]
    pub(super) fn clip(&mut self, first: usize, rect: Rect) {
        if self.slant.is_some() {
            return self.clip_softly(first, rect);
        }
        self.recut(first, |bounds| !rect.encloses(bounds), |mesh, quad, tag| mesh.push_clipped(quad, tag, rect));
    }

    #[inline]
    fn push_clipped(&mut self, quad: &Quad, tag: Tag, rect: Rect) {
        match rect.intersection(bounds_of(&quad.0)) {
            kept if kept.is_empty() => {}
            kept if let Some(upright) = Upright::of(quad) => {
                self.push(upright.cropped([kept.origin, kept.end()]).quad(quad.0[0].color), tag);
            }
            _ => self.push_polygon(&cut_by(&quad.0, &HalfPlane::around(rect)), tag),
        }
    }

    #[cold]
    fn clip_softly(&mut self, first: usize, rect: Rect) {
        if rect.is_empty() {
            self.quads.truncate(first);
            self.tags.truncate(first);
        }
        for edge in HalfPlane::around(rect) {
            self.fade_across(first, edge, self.pixel_across(edge.inward));
        }
    }

    #[inline]
    pub(super) fn clip_rounded(&mut self, first: usize, rect: Rect, radii: [f32; 4]) {
        self.clip(first, rect);
        if radii == [0.0; 4] {
            return;
        }
        if self.slant.is_some() {
            // Once it is rotated, a vertex in the middle of a neighbour's edge leaves a crack. So if one quad is
            // divided along a line, all are.
            for corner in Corner::all_of(rect, radii) {
                if self.quads[first..].iter().any(|quad| corner.cuts(bounds_of(&quad.0))) {
                    for line in corner.quarter() {
                        self.divide(first, line);
                    }
                }
            }
        }
        for corner in Corner::all_of(rect, radii) {
            self.round(first, corner);
        }
    }

    /// Takes from the quads from `first` on what lies beyond a corner's arc, which fades out over a pixel.
    pub(super) fn round(&mut self, first: usize, corner: Corner) {
        self.recut(first, |bounds| corner.cuts(bounds), |mesh, quad, tag| mesh.push_rounded(quad, tag, corner));
    }

    fn push_rounded(&mut self, quad: &Quad, tag: Tag, corner: Corner) {
        let [beside, above] = corner.quarter();
        self.push_polygon(&cut_by(&quad.0, &[beside.flipped()]), tag);
        self.push_polygon(&cut_by(&quad.0, &[beside, above.flipped()]), tag);
        self.push_along_arc(cut_by(&quad.0, &[beside, above]), tag, corner, true);
    }

    /// Takes a rounded rectangle out of the quads from `first` on.
    pub(super) fn cut_out(&mut self, first: usize, rect: Rect, radii: [f32; 4]) {
        self.recut(
            first,
            |bounds| !rect.is_empty() && !rect.intersection(bounds).is_empty(),
            |mesh, quad, tag| {
                let mut inside: Polygon = quad.0[..].into();
                for edge in HalfPlane::around(rect) {
                    mesh.push_polygon(&cut_by(&inside, &[edge.flipped()]), tag);
                    inside = edge.cut(inside);
                }
                for corner in Corner::all_of(rect, radii).filter(|corner| corner.cuts(bounds_of(&quad.0))) {
                    mesh.push_along_arc(cut_by(&inside, &corner.quarter()), tag, corner, false);
                }
            },
        );
    }

    /// Pushes the part of a polygon in a corner's quarter that is inside its arc, or else the part that is outside.
    fn push_along_arc(&mut self, mut rest: Polygon, tag: Tag, corner: Corner, keeps_inside: bool) {
        let Corner { center, outward, radius } = corner;
        // Enough that a chord stays within an eighth of a pixel of the arc.
        let wedges = (radius.sqrt() * 1.6).ceil().clamp(2.0, 64.0);
        let direction = |step: f32| {
            let (sin, cos) = (FRAC_PI_2 * step / wedges).sin_cos();
            Vec2::new(cos, sin)
        };
        // A slanted arc starts and ends with half a wedge, whose chord continues the soft straight edge.
        let (mut middle, last) = if self.slant.is_some() { (0.0, wedges) } else { (0.5, wedges - 0.5) };
        while middle <= last {
            let end = direction(middle + 0.5);
            let normal = direction(middle) * outward;
            let before_end = HalfPlane { through: center, inward: Vec2::new(end.y, -end.x) * outward };
            let chord =
                HalfPlane { through: center + normal * radius, inward: if keeps_inside { -normal } else { normal } };
            self.push_faded(&before_end.cut(rest.clone()), tag, chord, self.pixel_across(normal));
            rest = before_end.flipped().cut(rest);
            middle += 1.0;
        }
    }

    /// Keeps `fraction` of `rect`.
    pub(super) fn fill(&mut self, first: usize, rect: Rect, fraction: f32, from: FillFrom) {
        match from.part_of(rect, fraction) {
            Some(kept) => self.clip(first, kept),
            None if from == FillFrom::Clockwise => self.keep_sector(first, rect.center(), 0.0, 360.0 * fraction),
            None => self.keep_sector(first, rect.center(), 0.0, -360.0 * fraction),
        }
    }

    /// Adds what [`fill`](Self::fill) would keep of some quads, to a mesh that is not slanted.
    #[inline]
    pub(super) fn push_filled(&mut self, quads: &[Quad], tags: &[Tag], rect: Rect, fraction: f32, from: FillFrom) {
        let first = self.quads.len();
        let kept = from.part_of(rect, fraction);
        for (quad, tag) in quads.iter().zip(tags) {
            match kept.filter(|kept| !kept.encloses(bounds_of(&quad.0))) {
                Some(kept) => self.push_clipped(quad, *tag, kept),
                None => self.push(*quad, *tag),
            }
        }
        if kept.is_none() {
            self.fill(first, rect, fraction, from);
        }
    }

    /// A sector may not be convex, so each half is cut by its own straight edge, which fades out over a pixel.
    pub(super) fn keep_sector(&mut self, first: usize, center: Vec2, start: f32, sweep: f32) {
        let fraction = sweep.abs() / 360.0;
        if fraction >= 1.0 {
            return;
        }
        if fraction == 0.0 {
            self.quads.truncate(first);
            return self.tags.truncate(first);
        }
        let half_angle = sweep.abs().to_radians() / 2.0;
        let turn = sweep.signum();
        // The side of a clock's hand that it turns towards.
        let ahead_of = |angle: f32| {
            let (sin, cos) = ((start % 360.0).to_radians() + angle * turn).sin_cos();
            HalfPlane::new(center, cos * turn, sin * turn)
        };
        let middle = ahead_of(half_angle);
        let halves = [(middle.flipped(), ahead_of(0.0)), (middle, ahead_of(half_angle * 2.0).flipped())];
        // The edges of a narrow sector, or of a narrow gap, must not also fade on the far side of the centre.
        let facing = ahead_of(half_angle - FRAC_PI_2);
        self.recut(
            first,
            |_| true,
            |mesh, quad, tag| {
                for (half, edge) in halves {
                    let mut piece = cut_by(&quad.0, &[half]);
                    if fraction < 0.25 {
                        piece = facing.cut(piece);
                    } else if fraction > 0.75 {
                        mesh.push_polygon(&cut_by(&piece, &[facing]), tag);
                        piece = facing.flipped().cut(piece);
                    }
                    mesh.push_faded(&piece, tag, edge, mesh.pixel_across(edge.inward));
                }
            },
        );
    }
}
