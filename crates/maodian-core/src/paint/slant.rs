//! Antialiases edges that are slanted on the screen, by fading their vertices out over one pixel.

use maodian_draw::Quad;
use maodian_value::{Affine, Axis, Rect, Vec2};
use rustc_hash::FxHashSet;

use super::mesh::Mesh;
use super::polygon::{HalfPlane, fade};
use crate::assets::Tag;

/// How the screen's pixels lie in a space that is rotated against them.
#[derive(Clone, Copy)]
pub(super) struct Slant {
    from_screen: Affine,
}

impl Slant {
    /// For a space that `to_chunk` takes to a chunk's. `None` if that flattens it.
    pub(super) fn new(to_chunk: Affine, chunk: PixelSize) -> Option<Self> {
        Some(Self { from_screen: to_chunk.inverse()? * Affine::about(Vec2::ZERO, chunk.size, 0.0) })
    }

    /// The width of a pixel across an edge with this unit normal.
    pub(super) fn pixel_across(self, normal: Vec2) -> f32 {
        pixel_across(self.from_screen, normal)
    }
}

fn pixel_across(from_screen: Affine, normal: Vec2) -> f32 {
    Vec2::new(normal.dot(from_screen.x_axis), normal.dot(from_screen.y_axis)).length()
}

/// What a chunk's meshes need to know of the transform that its draws have.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PixelSize {
    /// A pixel of the screen, in the chunk's own.
    size: Vec2,
    pub is_slanted: bool,
}

impl PixelSize {
    pub(super) const PLAIN: Self = Self { size: Vec2::splat(1.0), is_slanted: false };

    /// Sizes go in steps of √2, so that a chunk that zooms is rarely painted again, and one that spins never.
    #[inline]
    pub(super) fn under(to_screen: Affine) -> Self {
        if to_screen.is_translation() {
            return Self::PLAIN;
        }
        let from_screen = to_screen.inverse().unwrap_or(Affine::IDENTITY);
        let [x, y] = [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)].map(|normal| pixel_across(from_screen, normal));
        let stepped = |size: f32| ((size.log2() * 2.0).round() / 2.0).exp2();
        Self { size: Vec2::new(x, y).map(stepped), is_slanted: !to_screen.is_upright() }
    }
}

impl Mesh {
    /// The width of a pixel across an edge. Upright meshes take their own pixels for the screen's.
    pub(super) fn pixel_across(&self, normal: Vec2) -> f32 {
        self.slant.map_or(1.0, |slant| slant.pixel_across(normal))
    }

    /// In a slanted mesh, softens the outline of the quads from `first` on, which fill `rect`. The edges between them
    /// stay hard, so that no seam shows.
    #[inline]
    pub(super) fn soften(&mut self, first: usize, rect: Rect) {
        if self.slant.is_some() {
            for axis in Axis::BOTH {
                self.soften_sides(first, rect, axis);
            }
        }
    }

    /// Stretches the outermost half pixel on each side to a whole one, which fades. Texture coordinates stay as they
    /// are, so nothing bleeds in from the atlas.
    #[cold]
    fn soften_sides(&mut self, first: usize, rect: Rect, axis: Axis) {
        let mut normal = Vec2::ZERO;
        normal[axis] = 1.0;
        let pixel = self.pixel_across(normal);
        let size = rect.size[axis];
        let inset = pixel.min(size) / 2.0;
        let start = HalfPlane { through: rect.origin, inward: normal }.inset(inset);
        let end = HalfPlane { through: rect.end(), inward: -normal }.inset(inset);
        self.divide(first, start);
        self.divide(first, end);
        // What is thinner than a pixel gets wider, and so has to get fainter.
        let peak = (2.0 * size / (size + pixel)).min(1.0);
        for vertex in self.quads[first..].iter_mut().flat_map(|quad| &mut quad.0) {
            let [before, after] = [start, end].map(|side| (-side.depth(vertex.position) / inset).max(0.0));
            vertex.position[axis as usize] += (after - before) * pixel / 2.0;
            fade(vertex, peak * (1.0 - before - after));
        }
    }

    /// Softens the slanted edges of the quads that a widget gave by their corners, but for those that two share.
    #[inline]
    pub(super) fn soften_free_quads(&mut self) {
        if let Some(first) = self.free_quads.first().copied() {
            self.soften_free_quads_from(first);
        }
    }

    #[cold]
    fn soften_free_quads_from(&mut self, first: usize) {
        let free = std::mem::take(&mut self.free_quads);
        let mut unshared = FxHashSet::default();
        for edge in free.iter().flat_map(|at| edges_of(&self.quads[*at])).map(edge_key) {
            if !unshared.remove(&edge) {
                unshared.insert(edge);
            }
        }
        let rest: Vec<(Quad, Tag)> = self.quads.drain(first..).zip(self.tags.drain(first..)).collect();
        for (at, (quad, tag)) in (first..).zip(rest) {
            if free.binary_search(&at).is_ok() {
                self.push_softened(quad, tag, |edge| unshared.contains(&edge_key(edge)));
            } else {
                self.push(quad, tag);
            }
        }
    }

    fn push_softened(&mut self, mut quad: Quad, tag: Tag, is_outline: impl Fn([Vec2; 2]) -> bool) {
        let turn = edges_of(&quad).map(|[from, to]| cross(from, to)).sum::<f32>().signum();
        // Each edge with its start, and the width that it fades over.
        let sides: Vec<(HalfPlane, f32)> = edges_of(&quad)
            .map(|[from, to]| {
                let along = (to - from) / (to - from).length();
                let inward = Vec2::new(-along.y, along.x) * turn;
                let is_slanted = self.slant.is_some() || along.x * along.y != 0.0;
                let width = if is_slanted && is_outline([from, to]) { self.pixel_across(inward) } else { 0.0 };
                (HalfPlane { through: from, inward }, width)
            })
            .collect();
        for vertex in &mut quad.0 {
            if let Some(at) = sides.iter().position(|(side, _)| side.through == vertex.position.into()) {
                let before = sides[(at + sides.len() - 1) % sides.len()];
                vertex.position = (sides[at].0.through + mitre(before, sides[at])).into();
            }
        }
        let first = self.quads.len();
        self.push(quad, tag);
        for (side, width) in sides.into_iter().filter(|(_, width)| *width > 0.0) {
            self.fade_across(first, side, width);
        }
    }
}

/// A quad's edges that have a length.
fn edges_of(quad: &Quad) -> impl Iterator<Item = [Vec2; 2]> + use<> {
    let corners = quad.0.map(|vertex| Vec2::from(vertex.position));
    (0..4).map(move |at| [corners[at], corners[(at + 1) % 4]]).filter(|[from, to]| from != to)
}

/// The same for both directions of an edge.
fn edge_key(ends: [Vec2; 2]) -> [[u32; 2]; 2] {
    let [a, b] = ends.map(|end| [end.x, end.y].map(|at| (at + 0.0).to_bits()));
    [a.min(b), a.max(b)]
}

fn cross(a: Vec2, b: Vec2) -> f32 {
    a.x * b.y - a.y * b.x
}

/// How far a corner moves when its two sides each move out by half their width.
fn mitre((a, a_width): (HalfPlane, f32), (b, b_width): (HalfPlane, f32)) -> Vec2 {
    /// The sine of the sharpest corner that is mitred in full.
    const SHARPEST: f32 = 0.01;
    let sine = cross(a.inward, b.inward);
    if sine.abs() < SHARPEST {
        return -(a.inward * a_width + b.inward * b_width) / 4.0;
    }
    let along = |side: HalfPlane| Vec2::new(side.inward.y, -side.inward.x);
    (along(a) * b_width - along(b) * a_width) / (2.0 * sine)
}
