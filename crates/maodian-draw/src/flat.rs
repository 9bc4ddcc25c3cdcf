use std::ops::Range;

use crate::{Frame, MAX_QUADS_PER_DRAW, Quad, TextureRef, Vertex};

/// A frame as one list of finished vertices, for a host that has no persistent buffers, transforms or tints.
///
/// Filling it costs time in proportion to the whole picture. Textures still come from a [`Tracker`](crate::Tracker).
#[derive(Clone, Debug, Default)]
pub struct FlatList {
    quads: Vec<Quad>,
    draws: Vec<FlatDraw>,
}

/// One draw call of a [`FlatList`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlatDraw {
    /// Which of the list's quads, at most [`MAX_QUADS_PER_DRAW`].
    pub quads: Range<u32>,
    /// The texture that the quads sample.
    pub texture: TextureRef,
    /// `x, y, width, height` in device pixels from the top left.
    pub scissor: [u32; 4],
}

impl FlatList {
    /// Replaces the list with `frame`'s picture, keeping its memory.
    pub fn fill(&mut self, frame: &Frame) {
        self.quads.clear();
        self.draws.clear();
        for draw in frame.valid_draws() {
            let finish = |vertex: Vertex| Vertex {
                position: draw.place(vertex.position),
                uv: vertex.uv,
                color: std::array::from_fn(|i| {
                    ((u32::from(vertex.color[i]) * u32::from(draw.tint[i]) + 127) / 255) as u8
                }),
            };
            let start = self.quads.len() as u32;
            self.quads.extend(
                frame.quads(&draw).iter().filter(|quad| !quad.is_unused()).map(|quad| Quad(quad.0.map(finish))),
            );
            let end = self.quads.len() as u32;
            match self.draws.last_mut() {
                _ if start == end => {}
                Some(last)
                    if (last.texture, last.scissor) == (draw.texture, draw.scissor)
                        && end - last.quads.start <= MAX_QUADS_PER_DRAW =>
                {
                    last.quads.end = end;
                }
                _ => self.draws.push(FlatDraw { quads: start..end, texture: draw.texture, scissor: draw.scissor }),
            }
        }
    }

    /// The vertices, in device pixels from the top left.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    /// The draws, back to front.
    pub fn draws(&self) -> &[FlatDraw] {
        &self.draws
    }
}
