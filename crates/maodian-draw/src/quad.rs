use bytemuck::{Pod, Zeroable};

/// The most quads in one draw: what 16-bit indices reach, less the index that some APIs reserve for strip restarts.
pub const MAX_QUADS_PER_DRAW: u32 = 16_383;

/// The one vertex format, 20 bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    /// Device pixels, before the draw's transform. A pixel's centre is at a half.
    pub position: [f32; 2],
    /// Texture coordinates from 0 to 1; v = 0 is the texture's first row.
    pub uv: [f32; 2],
    /// Premultiplied red, green, blue and alpha. Colour above alpha adds light.
    pub color: [u8; 4],
}

/// Two triangles, `0 1 2` and `0 2 3`. A single triangle repeats its last vertex. An unused quad has no area.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Quad(pub [Vertex; 4]);

impl Quad {
    /// A white square from 0 to 1 that shows a whole texture, for a draw's transform to place.
    pub const UNIT: Self = Self::rect([0.0, 0.0, 1.0, 1.0], [0.0, 0.0, 1.0, 1.0], [255; 4]);

    /// An upright rectangle, clockwise from its top left. Both boxes are `left, top, right, bottom`.
    #[inline]
    pub const fn rect([x0, y0, x1, y1]: [f32; 4], [u0, v0, u1, v1]: [f32; 4], color: [u8; 4]) -> Self {
        Self([
            Vertex { position: [x0, y0], uv: [u0, v0], color },
            Vertex { position: [x1, y0], uv: [u1, v0], color },
            Vertex { position: [x1, y1], uv: [u1, v1], color },
            Vertex { position: [x0, y1], uv: [u0, v1], color },
        ])
    }

    /// Moves all four vertices.
    #[inline]
    pub fn translate(&mut self, [dx, dy]: [f32; 2]) {
        for vertex in &mut self.0 {
            vertex.position = [vertex.position[0] + dx, vertex.position[1] + dy];
        }
    }

    /// Whether this quad is only padding in a buffer: all its vertices are at one point.
    #[inline]
    pub fn is_unused(&self) -> bool {
        self.0.iter().all(|vertex| vertex.position == self.0[0].position)
    }

    /// The bytes to upload for `quads`.
    pub fn as_bytes(quads: &[Self]) -> &[u8] {
        bytemuck::cast_slice(quads)
    }
}

/// The index buffer that every draw shares. A draw uses its first `6 × quads` indices, counted from its first vertex.
pub fn quad_indices() -> Vec<u16> {
    (0..MAX_QUADS_PER_DRAW as u16).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner)).collect()
}
