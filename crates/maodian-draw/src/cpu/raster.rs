//! Finds the pixels of each shape.
//!
//! Snapped coordinates and their products are exact in `f64` far beyond any screen, so ties fall as they do in a GPU's
//! integers, and huge coordinates need no clipping.

use std::array;
use std::ops::Range;

use super::Canvas;
use super::effects::Effect;
use super::sample::Sampler;
use super::shade::{self, Varyings};
use crate::{Draw, Quad, Vertex};

const SUBPIXELS: f64 = 256.0;

#[derive(Clone, Copy)]
struct Corner {
    x: f64,
    y: f64,
    varyings: Varyings,
}

/// The varyings of a triangle at every point.
struct Plane {
    origin: Corner,
    per_x: Varyings,
    per_y: Varyings,
}

impl Plane {
    /// `None` for a triangle with no area.
    fn through([a, b, c]: [Corner; 3]) -> Option<Self> {
        let [bx, by, cx, cy] = [b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y];
        let area = bx * cy - cx * by;
        let slope = |of_b: f64, of_c: f64| {
            array::from_fn(|i| ((b.varyings[i] - a.varyings[i]) * of_b + (c.varyings[i] - a.varyings[i]) * of_c) / area)
        };
        (area != 0.0 && area.is_finite()).then(|| Self { origin: a, per_x: slope(cy, -by), per_y: slope(-cx, bx) })
    }

    fn at_pixel(&self, x: u32, y: u32) -> Varyings {
        let [dx, dy] = [f64::from(x) + 0.5 - self.origin.x, f64::from(y) + 0.5 - self.origin.y];
        array::from_fn(|i| self.origin.varyings[i] + self.per_x[i] * dx + self.per_y[i] * dy)
    }
}

/// Draws the quads of one draw.
pub(super) struct Rasterizer<'a> {
    canvas: &'a mut Canvas,
    sampler: Sampler<'a>,
    draw: &'a Draw,
    effect: Option<Effect<'a>>,
    columns: Range<u32>,
    rows: Range<u32>,
}

impl<'a> Rasterizer<'a> {
    /// `None` when the draw can't touch the canvas.
    pub(super) fn new(
        canvas: &'a mut Canvas,
        sampler: Sampler<'a>,
        draw: &'a Draw,
        effect: Option<Effect<'a>>,
    ) -> Option<Self> {
        let [x, y, width, height] = draw.scissor;
        let (columns, rows) = (x..canvas.width.min(x + width), y..canvas.height.min(y + height));
        let touches = canvas.is_whole() && !columns.is_empty() && !rows.is_empty();
        touches.then_some(Self { canvas, sampler, draw, effect, columns, rows })
    }

    pub(super) fn quad(&mut self, quad: &Quad) {
        if quad.is_unused() {
            return;
        }
        let [a, b, c, d] = quad.0.map(|vertex| self.corner(vertex));
        let upright = (a.y, b.x, c.y, d.x) == (b.y, c.x, d.y, a.x) || (a.x, b.y, c.x, d.y) == (b.x, c.y, d.x, a.y);
        if upright && (0..6).all(|i| a.varyings[i] - b.varyings[i] == d.varyings[i] - c.varyings[i]) {
            self.rectangle([a, b, c]);
        } else {
            self.triangle([a, b, c]);
            self.triangle([a, c, d]);
        }
    }

    fn corner(&self, vertex: Vertex) -> Corner {
        let [x, y] = self.draw.place(vertex.position).map(|v| (f64::from(v) * SUBPIXELS).round_ties_even() / SUBPIXELS);
        let [r, g, b, a] = array::from_fn(|i| f64::from(vertex.color[i]) * f64::from(self.draw.tint[i]) / 65_025.0);
        let u = f64::from(vertex.uv[0]) * f64::from(self.sampler.width);
        let v = f64::from(vertex.uv[1]) * f64::from(self.sampler.height);
        Corner { x, y, varyings: [u, v, r, g, b, a] }
    }

    /// An upright quad whose two triangles share one plane, given by three of its corners in order.
    fn rectangle(&mut self, corners @ [a, _, c]: [Corner; 3]) {
        let Some(plane) = Plane::through(corners) else { return };
        let columns = centres_between(a.x, c.x, &self.columns);
        for y in centres_between(a.y, c.y, &self.rows) {
            self.span(&plane, columns.clone(), y);
        }
    }

    fn triangle(&mut self, mut corners: [Corner; 3]) {
        let Some(plane) = Plane::through(corners) else { return };
        corners.sort_unstable_by(|a, b| a.y.total_cmp(&b.y));
        let [top, middle, bottom] = &corners;
        for (from, to) in [(top, middle), (middle, bottom)] {
            for y in centres_between(from.y, to.y, &self.rows) {
                // Every edge is followed downwards, so two triangles that share one agree on it.
                let cross = |a: &Corner, b: &Corner| a.x + (f64::from(y) + 0.5 - a.y) * (b.x - a.x) / (b.y - a.y);
                self.span(&plane, centres_between(cross(from, to), cross(top, bottom), &self.columns), y);
            }
        }
    }

    fn span(&mut self, plane: &Plane, columns: Range<u32>, y: u32) {
        if !columns.is_empty() {
            let first = y as usize * self.canvas.width as usize + columns.start as usize;
            let pixels = &mut self.canvas.pixels.as_chunks_mut().0[first..][..columns.len()];
            let start = plane.at_pixel(columns.start, y);
            match &self.effect {
                Some(effect) => effect.span(pixels, self.sampler, start, plane.per_x),
                None => shade::span(pixels, self.sampler, start, plane.per_x),
            }
        }
    }
}

/// The pixels of `limit` whose centres lie between two edges, or on the lesser one.
fn centres_between(a: f64, b: f64, limit: &Range<u32>) -> Range<u32> {
    let first_from = |edge: f64| ((edge - 0.5).ceil() as u32).clamp(limit.start, limit.end);
    first_from(a.min(b))..first_from(a.max(b))
}
