//! Textured triangles and sprites, which a widget gives in bulk.

use maodian_draw::{Quad, Vertex};
use maodian_value::{Color, Vec2};

use super::Painter;
use super::stretch::StretchRange;
use crate::Image;
use crate::assets::{Entry, Tag};

/// A corner of the triangles in a [`TriangleMesh`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshVertex {
    /// Where it is.
    pub position: Vec2,
    /// Its place in the image, in fractions from the top left. The image doesn't repeat: it is held between 0 and 1.
    pub uv: Vec2,
    /// Multiplies the image's colours.
    pub color: Color,
}

impl MeshVertex {
    /// A white vertex, which shows the image as it is.
    pub const fn new(position: Vec2, uv: Vec2) -> Self {
        Self { position, uv, color: Color::WHITE }
    }
}

/// Triangles for [`Painter::triangles`]. They are drawn in order, whichever way they face.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TriangleMesh {
    /// The corners.
    pub vertices: Vec<MeshVertex>,
    /// Three positions in `vertices` for each triangle, from 0.
    pub indices: Vec<u32>,
    /// Whether it adds light to what is behind it, instead of covering that.
    pub is_additive: bool,
}

impl TriangleMesh {
    /// A mesh that covers what is behind it.
    pub fn new(vertices: Vec<MeshVertex>, indices: Vec<u32>) -> Self {
        Self { vertices, indices, is_additive: false }
    }
}

/// One copy of an image for [`Painter::sprites`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpriteQuad {
    /// Its middle.
    pub center: Vec2,
    /// From its middle to the middle of its right side, which gives its size and rotation.
    pub half_width: Vec2,
    /// Multiplies the image's colours. It is [premultiplied](Color::premultiplied).
    pub color: [u8; 4],
}

impl Painter<'_> {
    /// Triangles with an image on them, or with only their colours. Their positions are multiplied by `scale`. One
    /// with an index past the vertices is left out. Their edges are not antialiased, so let the art end in clear texels.
    pub fn triangles(&mut self, mesh: &TriangleMesh, image: Option<Image>, scale: f32) {
        self.mesh.stretch_range = StretchRange::NONE;
        let corners_of = |indices: &[u32; 3]| {
            let [a, b, c] = indices.map(|index| mesh.vertices.get(index as usize));
            Some([a?, b?, c?])
        };
        if image.is_some_and(|image| !self.use_image(image)) {
            return;
        }
        let triangles = || mesh.indices.as_chunks().0.iter().filter_map(corners_of);
        let entry = match image {
            Some(image) => {
                let area = |[a, b, c]: [Vec2; 3]| ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)).abs();
                let drawn: f32 = triangles().map(|corners| area(corners.map(|corner| corner.position))).sum();
                let used: f32 = triangles().map(|corners| area(corners.map(|corner| corner.uv))).sum();
                let size = self.assets.cache.images[image].size;
                self.entry_at_zoom(image, (drawn / (used * size.x * size.y)).sqrt() * scale)
            }
            None => Entry::EMPTY,
        };
        let tag = if image.is_some() { entry.tag } else { Tag::SOLID };
        if tag.is_unused() {
            return;
        }
        let [left, top, right, bottom] = entry.uv;
        let vertex = |corner: &MeshVertex| {
            let uv = corner.uv.max(Vec2::ZERO).min(Vec2::splat(1.0));
            let mut color = corner.color.premultiplied();
            if mesh.is_additive {
                color[3] = 0;
            }
            let uv = [left + (right - left) * uv.x, top + (bottom - top) * uv.y];
            Vertex { position: (corner.position * scale).into(), uv, color }
        };
        for corners in triangles().filter(|corners| corners.iter().all(|it| it.position.length() * scale < 1e9)) {
            let [a, b, c] = corners.map(vertex);
            self.mesh.push(Quad([a, b, c, c]), tag);
        }
    }

    /// Many copies of an image, each with the image's proportions, or else of a soft dot. `usual_width` is the width
    /// that the image is made ready for.
    #[inline]
    pub fn sprites(&mut self, image: Option<Image>, usual_width: f32, sprites: impl Iterator<Item = SpriteQuad>) {
        self.mesh.stretch_range = StretchRange::NONE;
        if image.is_some_and(|image| !self.use_image(image)) {
            return;
        }
        let (entry, size) = match image {
            Some(image) => {
                let size = self.assets.cache.images[image].size;
                (self.entry_at_zoom(image, usual_width / size.x), size)
            }
            None => (self.assets.soft_dot(), Vec2::splat(1.0)),
        };
        if entry.tag.is_unused() {
            return;
        }
        let tallness = size.y / size.x;
        let [left, top, right, bottom] = entry.uv;
        self.mesh.quads.extend(sprites.map(move |SpriteQuad { center, half_width, color }| {
            let half_height = Vec2::new(-half_width.y, half_width.x) * tallness;
            let falling = half_width + half_height;
            let rising = half_width - half_height;
            Quad([
                Vertex { position: (center - falling).into(), uv: [left, top], color },
                Vertex { position: (center + rising).into(), uv: [right, top], color },
                Vertex { position: (center + falling).into(), uv: [right, bottom], color },
                Vertex { position: (center - rising).into(), uv: [left, bottom], color },
            ])
        }));
        self.mesh.tags.resize(self.mesh.quads.len(), entry.tag);
    }

    /// An image's entry for drawing it at about `zoom` pixels to each of its units.
    fn entry_at_zoom(&mut self, image: Image, zoom: f32) -> Entry {
        if self.assets.image_to_draw(image) != Some(image) {
            return Entry::EMPTY;
        }
        let mut zoom = if zoom.is_finite() && zoom > 0.0 { zoom } else { self.scale() };
        if self.assets.cache.images[image].is_vector() {
            // In steps of √2, or an SVG on a mesh that bends would be drawn anew in every frame.
            zoom = (((zoom * self.rest_scale()).log2() * 2.0 - 0.01).ceil() / 2.0).exp2();
        }
        let data = &self.assets.cache.images[image];
        let zoom = if data.is_vector() { zoom / data.density } else { self.zoom_at_rest(zoom / data.density) };
        let inherited = &self.node().inherited;
        let variant = self.assets.variant(image, zoom, inherited.filter, inherited.grey);
        self.assets.image_entry(image, variant)
    }
}
