//! Explains the frame's draws. All is worked out when it is asked for.

use maodian_draw::{Draw, Frame, MAX_QUADS_PER_DRAW, Shading, TextureRef};
use maodian_value::{Rect, Vec2, WidgetId};

use super::Scene;
use crate::Layer;
use crate::tree::{NONE, ROOT, Tree};

/// Why a draw is not part of the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BatchBreak {
    /// It is the frame's first.
    First,
    /// It starts this layer.
    Layer(Layer),
    /// This widget has a buffer of its own, to be moved, scrolled or faded without painting.
    OwnBuffer(WidgetId),
    /// It goes on after the draws of another buffer.
    Resumed,
    /// It samples another texture.
    Texture,
    /// The draw before it has as many quads as 16-bit indices allow.
    Full,
    /// Unused room in the buffer lies between them.
    Gap,
    /// It belongs to an [embedded](crate::Ui::embed) frame.
    Embedded,
    /// It has the top and bottom of the scrolling content before it, cut to a rounded clip's corners.
    Corners,
    /// It shows a picture that was drawn apart, for a mask, an effect, a backdrop or a tilt.
    Picture,
    /// The game draws here, at a widget with `host-draw`.
    Host,
}

/// One of the frame's draws, explained.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Batch {
    /// Why it is a draw of its own.
    pub reason: BatchBreak,
    /// The widget or part that its first quad belongs to.
    pub first: Option<WidgetId>,
    /// How many quads it has.
    pub quads: usize,
    /// What they sample.
    pub texture: TextureRef,
    /// What they cover of the screen, in logical units.
    pub bounds: Rect,
}

impl Scene {
    pub(crate) fn explain_draws(&self, tree: &Tree, frame: &Frame) -> Vec<Batch> {
        let draws: Vec<Draw> = self.own_draws(frame).cloned().collect();
        let mut batches: Vec<_> =
            (0..draws.len()).map(|at| self.explain(tree, frame, &draws[at], &draws[..at])).collect();
        let reordered = || self.chunks.iter().filter_map(|chunk| chunk.reordered.as_ref());
        let first_quad = |draw: &Draw| {
            let copy = reordered().find(|copy| copy.buffer == draw.buffer);
            copy.and_then(|copy| copy.source_of(draw.quads.start)).unwrap_or(draw.quads.start)
        };
        let first_quads: Vec<u32> = draws.iter().map(first_quad).collect();
        for ix in tree.subtree(ROOT).filter(|ix| self.holds(*ix)) {
            let slot = self.slots[ix];
            let buffer = self.chunks[slot.chunk as usize].drawn_buffer();
            for ((draw, first_quad), batch) in draws.iter().zip(&first_quads).zip(&mut batches) {
                if draw.buffer == buffer && (slot.start..slot.own_end).contains(first_quad) {
                    batch.first = Some(tree.id(ix));
                }
            }
        }
        batches
    }

    fn shows_picture(&self, draw: &Draw) -> bool {
        let mut groups = self.chunks.iter().filter_map(|chunk| chunk.group.as_ref());
        self.unit_buffer == Some(draw.buffer) || groups.any(|group| group.meshes.contains(&draw.buffer))
    }

    fn explain(&self, tree: &Tree, frame: &Frame, draw: &Draw, earlier: &[Draw]) -> Batch {
        let chunk = self.chunks.iter().find(|chunk| chunk.root != NONE && chunk.drawn_buffer() == draw.buffer);
        let mut strips = self.chunks.iter().filter_map(|chunk| chunk.strips.as_ref());
        let reason =
            match (chunk, earlier.last()) {
                (_, None) => BatchBreak::First,
                _ if matches!(draw.shading, Shading::Host(_)) => BatchBreak::Host,
                (None, _) if self.shows_picture(draw) => BatchBreak::Picture,
                (None, _) if strips.any(|strips| strips.buffer == draw.buffer) => BatchBreak::Corners,
                (None, _) => BatchBreak::Embedded,
                (_, Some(before)) if before.buffer == draw.buffer && before.texture != draw.texture => {
                    BatchBreak::Texture
                }
                (_, Some(before)) if before.buffer == draw.buffer => {
                    if before.quads.len() == MAX_QUADS_PER_DRAW as usize { BatchBreak::Full } else { BatchBreak::Gap }
                }
                _ if earlier.iter().any(|other| other.buffer == draw.buffer) => BatchBreak::Resumed,
                (Some(chunk), _) if chunk.root == ROOT => BatchBreak::Layer(chunk.layer),
                (Some(chunk), _) => BatchBreak::OwnBuffer(tree.id(chunk.root)),
            };
        Batch {
            reason,
            first: None,
            quads: draw.quads.len(),
            texture: draw.texture,
            bounds: covered_by(frame, draw, tree.scale),
        }
    }
}

/// What a draw covers of the screen, in logical units.
fn covered_by(frame: &Frame, draw: &Draw, scale: f32) -> Rect {
    let drawn = frame.quads(draw).iter().filter(|quad| quad.0[0].position != quad.0[2].position);
    let corners = drawn.flat_map(|quad| &quad.0).map(|corner| Vec2::from(draw.place(corner.position)));
    let (low, high) = corners.fold(([f32::MAX; 2], [f32::MIN; 2]), |(low, high), at| {
        ([low[0].min(at.x), low[1].min(at.y)], [high[0].max(at.x), high[1].max(at.y)])
    });
    let [x, y, width, height] = draw.scissor.map(|edge| edge as f32);
    let (left, top) = (low[0].clamp(x, x + width), low[1].clamp(y, y + height));
    let (right, bottom) = (high[0].clamp(left, x + width), high[1].clamp(top, y + height));
    Rect::new(left / scale, top / scale, (right - left) / scale, (bottom - top) / scale)
}
