//! Cuts a polygon at each knot of a ramp, and colours the pieces.

use maodian_draw::Vertex;
use smallvec::SmallVec;

use super::field::Field;
use super::ramp::Ramp;
use crate::assets::Tag;
use crate::paint::mesh::Mesh;
use crate::paint::polygon::{Polygon, between};

/// A vertex this near to a knot counts as lying on it, so that a gradient that ends at a box's edge makes no slivers.
const ON_THE_KNOT: f32 = 1.0 / 512.0;

/// A convex polygon, with each vertex's position along the gradient.
type Placed = SmallVec<[(Vertex, f32); 8]>;

#[inline]
pub(super) fn multiply(vertex: &mut Vertex, color: [f32; 4]) {
    vertex.color = std::array::from_fn(|at| (f32::from(vertex.color[at]) * color[at] / 255.0 + 0.5) as u8);
}

impl Mesh {
    /// Colours the quads from `first` on, whose positions lie within `range`, and cuts them where they need it.
    pub(super) fn color_bands(&mut self, first: usize, field: &Field, ramp: &Ramp, [least, greatest]: [f32; 2]) {
        let band = ramp.band_after(least + ON_THE_KNOT);
        if ramp.knots().get(band).is_some_and(|knot| knot.at < greatest - ON_THE_KNOT) {
            return self.recut(first, |_| true, |mesh, quad, tag| mesh.push_bands(&quad.0, tag, field, ramp));
        }
        for vertex in self.quads[first..].iter_mut().flat_map(|quad| &mut quad.0) {
            multiply(vertex, ramp.color_in(band, field.position(vertex.position.into())));
        }
    }

    pub(super) fn push_bands(&mut self, polygon: &[Vertex], tag: Tag, field: &Field, ramp: &Ramp) {
        let mut rest: Placed = polygon.iter().map(|vertex| (*vertex, field.position(vertex.position.into()))).collect();
        let least = rest.iter().map(|(_, at)| *at).fold(f32::MAX, f32::min);
        let greatest = rest.iter().map(|(_, at)| *at).fold(f32::MIN, f32::max);
        let mut band = ramp.band_after(least + ON_THE_KNOT);
        while let Some(knot) = ramp.knots().get(band).filter(|knot| knot.at < greatest - ON_THE_KNOT) {
            let [before, after] = split(&rest, knot.at);
            self.push_band(&before, tag, ramp, band);
            rest = after;
            band = ramp.band_after(knot.at + ON_THE_KNOT).max(band + 1);
        }
        self.push_band(&rest, tag, ramp, band);
    }

    fn push_band(&mut self, placed: &Placed, tag: Tag, ramp: &Ramp, band: usize) {
        let colored = |&(mut vertex, at): &(Vertex, f32)| {
            multiply(&mut vertex, ramp.color_in(band, at));
            vertex
        };
        self.push_polygon(&placed.iter().map(colored).collect::<Polygon>(), tag);
    }
}

/// The parts before and after `position`.
fn split(polygon: &Placed, position: f32) -> [Placed; 2] {
    let side = |at: f32| i8::from(at > position + ON_THE_KNOT) - i8::from(at < position - ON_THE_KNOT);
    let mut before = Placed::new();
    let mut after = Placed::new();
    for (here, next) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        if side(here.1) <= 0 {
            before.push(*here);
        }
        if side(here.1) >= 0 {
            after.push(*here);
        }
        if side(here.1) * side(next.1) < 0 {
            // Neighbours walk the edge that they share in opposite directions, and must get the very same point.
            let (low, high) = if here.1 < next.1 { (here, next) } else { (next, here) };
            let crossing = (between(&low.0, &high.0, (position - low.1) / (high.1 - low.1)), position);
            before.push(crossing);
            after.push(crossing);
        }
    }
    [before, after]
}
