//! Rounded boxes, borders, drop shadows and lines.

use std::f32::consts::FRAC_PI_2;

use maodian_draw::{Quad, Vertex};
use maodian_value::{Axis, Color, Rect, Sides, Vec2};

use super::Painter;
use super::stretch::StretchRange;
use crate::assets::{Entry, Shape};
use crate::tree::{fitted, radii_of, snap};

/// Wider corners are made of triangles: baked, they would fill the atlas or look stepped.
const WIDEST_BAKED: f32 = 128.0;

/// A shape's three bands on one axis: each one's start and end, on the device and in the texture.
pub(super) fn bands(rect: Rect, entry: &Entry, margin: f32, axis: Axis) -> [[f32; 4]; 3] {
    let start = rect.origin[axis];
    let end = rect.end()[axis];
    let margin = margin.min(rect.size[axis] * 0.5);
    let (from, to) = (entry.uv[axis as usize], entry.uv[axis as usize + 2]);
    let middle = (from + to) * 0.5;
    let half_texel = (to - from) / entry.size[axis] * 0.5;
    [
        [start, start + margin, from, middle - half_texel],
        [start + margin, end - margin, middle, middle],
        [end - margin, end, middle + half_texel, to],
    ]
}

impl Painter<'_> {
    /// The widget's `radius` in whole pixels, clockwise from the top left.
    #[inline]
    pub fn radii(&self) -> [f32; 4] {
        self.size_was_read.set(true);
        radii_of(self.node(), self.scale())
    }

    /// A rectangle with rounded corners.
    #[inline]
    pub fn rounded(&mut self, rect: Rect, radii: [f32; 4], color: Color) {
        if radii == [0.0; 4] {
            self.fill(rect, color)
        } else {
            self.shape(rect, Shape::Box, fitted(radii, rect.size), color)
        }
    }

    /// A line just inside a rounded rectangle's edge.
    pub fn border(&mut self, rect: Rect, radii: [f32; 4], width: f32, color: Color) {
        self.mesh.stretch_range.keep_corners(Vec2::splat(width));
        if width * 2.0 >= rect.size.x.min(rect.size.y) {
            self.rounded(rect, radii, color);
        } else if width > 0.0 {
            self.shape(
                rect,
                Shape::Border { width, is_slanted: self.mesh.slant.is_some() },
                fitted(radii, rect.size),
                color,
            );
        }
    }

    /// A rounded rectangle whose edge fades over `blur` pixels on either side.
    pub fn shadow(&mut self, rect: Rect, radii: [f32; 4], blur: f32, color: Color) {
        self.mesh.stretch_range = StretchRange::NONE;
        let blur = snap(blur);
        if blur < 1.0 {
            self.rounded(rect, radii, color);
        } else if !rect.is_empty() {
            self.shape(rect.inset(Sides::all(-blur)), Shape::Shadow { blur }, fitted(radii, rect.size), color);
        }
    }

    /// A smooth line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let length = (to - from).length();
        if !(width > 0.0 && length.is_finite() && color.a > 0) {
            return;
        }
        let (entry, margin) = self.assets.shape(Shape::Dot { diameter: width.min(1e4) }, [0.0; 4]);
        let along = if length > 0.0 { (to - from) / length } else { Vec2::new(1.0, 0.0) };
        let first = self.mesh.quads.len();
        let across = Vec2::new(-along.y, along.x);
        self.slices(Rect::new(-margin, -margin, length + 2.0 * margin, 2.0 * margin), &entry, margin, color, false);
        for Vertex { position, .. } in self.mesh.quads[first..].iter_mut().flat_map(|quad| &mut quad.0) {
            *position = (from + along * position[0] + across * position[1]).into();
        }
    }

    fn shape(&mut self, rect: Rect, shape: Shape, radii: [f32; 4], color: Color) {
        if color.a == 0 || rect.is_empty() {
            return;
        }
        let is_wide = radii.iter().any(|radius| *radius > WIDEST_BAKED);
        match shape {
            Shape::Box if is_wide => {
                self.mesh.stretch_range = StretchRange::NONE;
                let first = self.mesh.quads.len();
                self.fill(rect, color);
                self.mesh.clip_rounded(first, rect, radii);
            }
            Shape::Border { width, .. } if is_wide => self.wide_border(rect, radii, width, color),
            _ => {
                let (entry, margin) = self.baked(shape, radii);
                let first = self.mesh.quads.len();
                self.slices(rect, &entry, margin, color, matches!(shape, Shape::Border { .. }));
                // A shadow has faded out before its edge.
                if !matches!(shape, Shape::Shadow { .. }) {
                    self.mesh.soften(first, rect);
                }
            }
        }
    }

    /// A shape's entry and margin. In an enlarged widget it has several texels to a pixel.
    #[inline]
    fn baked(&mut self, shape: Shape, radii: [f32; 4]) -> (Entry, f32) {
        let times = if matches!(shape, Shape::Shadow { .. }) { 1.0 } else { snap(self.rest_scale()).clamp(1.0, 4.0) };
        let shape = match shape {
            Shape::Border { width, is_slanted } => Shape::Border { width: width * times, is_slanted },
            _ => shape,
        };
        let (entry, margin) = self.assets.shape(shape, radii.map(|radius| radius * times));
        (entry, margin / times)
    }

    /// Three strips around the edge: one fades in, one is solid and one fades out.
    fn wide_border(&mut self, rect: Rect, radii: [f32; 4], width: f32, color: Color) {
        const STEPS: usize = 48;
        self.mesh.stretch_range = StretchRange::NONE;
        let corners = rect.corners();
        let clear = Color { a: 0, ..color };
        let point = |step: usize, inset: f32| {
            let corner = step / (STEPS + 1) % 4;
            let step = step % (STEPS + 1);
            let (sin, cos) = (FRAC_PI_2 * (corner as f32 + step as f32 / STEPS as f32)).sin_cos();
            let inward = (rect.center() - corners[corner]).map(f32::signum);
            corners[corner] + inward * radii[corner].max(inset) - Vec2::new(cos, sin) * (radii[corner] - inset).max(0.0)
        };
        let lines = [(-0.5, clear), (0.5, color), (width.max(1.0) - 0.5, color), (width + 0.5, clear)];
        for step in 0..4 * (STEPS + 1) {
            for &[(outer, from), (inner, to)] in lines.array_windows() {
                let corners = [point(step, outer), point(step + 1, outer), point(step + 1, inner), point(step, inner)];
                self.hard_quad(corners, [from, from, to, to]);
            }
        }
    }

    fn slices(&mut self, rect: Rect, entry: &Entry, margin: f32, color: Color, is_hollow: bool) {
        self.mesh.stretch_range.keep_corners(Vec2::splat(margin));
        let columns = bands(rect, entry, margin, Axis::X);
        let color = color.premultiplied();
        for (row, [top, bottom, v0, v1]) in bands(rect, entry, margin, Axis::Y).into_iter().enumerate() {
            for (column, [left, right, u0, u1]) in columns.into_iter().enumerate() {
                if left < right && top < bottom && !(is_hollow && (row, column) == (1, 1)) {
                    self.mesh.push(Quad::rect([left, top, right, bottom], [u0, v0, u1, v1], color), entry.tag);
                }
            }
        }
    }
}
