//! Draws a chunk's quads out of order where they don't overlap, so that those with the same texture share a draw.
//!
//! The chunk's own buffer stays in the tree's order and is patched as ever, but no device gets it. The draws use a copy,
//! which follows each patch. A chunk that seldom changes texture has no copy.

mod batching;

use std::ops::Range;

use maodian_draw::{BufferId, Frame, Quad};

use self::batching::{Bounds, Piece, assign_batches};
use super::PaintCtx;
use super::chunk::{Chunk, ChunkIx, Run};
use crate::tree::{Flags, NONE};

/// A chunk with fewer changes of texture is drawn in order.
const LEAST_BREAKS: usize = 4;
/// Each piece that leaves its bounds is compared with all others. For more than this, ordering anew is quicker.
const MOST_MOVED_PIECES: usize = 32;

/// A chunk's quads in the order that they are drawn.
pub(super) struct Reordered {
    pub buffer: BufferId,
    /// In the order of the chunk's own buffer.
    pieces: Vec<Piece>,
    /// How many times a piece has left its bounds since they were ordered.
    moves: usize,
}

impl Reordered {
    /// Where a quad of the copy is in the chunk's own buffer.
    pub(super) fn source_of(&self, place: u32) -> Option<u32> {
        let piece = self.pieces.iter().find(|piece| (piece.place..piece.place + piece.len()).contains(&place))?;
        Some(piece.quads.start + place - piece.place)
    }

    /// Copies the `patched` quads of `source`, and adds the pieces that have left their bounds to `moved`.
    fn follow(&mut self, frame: &mut Frame, source: BufferId, patched: &Range<u32>, moved: &mut Vec<usize>) {
        let first = self.pieces.partition_point(|piece| piece.quads.end <= patched.start);
        for (index, piece) in self.pieces.iter_mut().enumerate().skip(first) {
            if piece.quads.start >= patched.end {
                break;
            }
            frame.copy_quads(source, piece.quads.clone(), self.buffer, piece.place);
            let bounds = Bounds::around(&frame.buffer(source)[piece.quads.start as usize..piece.quads.end as usize]);
            if !piece.bounds.encloses(bounds) {
                piece.bounds = bounds;
                moved.push(index);
            }
        }
    }

    /// Whether the order is still right, and likely still good, now that these pieces have new bounds.
    fn survives(&mut self, moved: &[usize]) -> bool {
        self.moves += moved.len();
        let keeps_order = |moved: &Piece| {
            let mut overlapped = self.pieces.iter().filter(|other| other.bounds.overlaps(moved.bounds));
            overlapped.all(|other| (other.quads.start < moved.quads.start) == (other.place < moved.place))
        };
        moved.len() <= MOST_MOVED_PIECES
            && self.moves <= self.pieces.len() / 2
            && moved.iter().all(|index| keeps_order(&self.pieces[*index]))
    }
}

impl Chunk {
    /// The buffer that its runs are drawn from.
    #[inline]
    pub(super) fn drawn_buffer(&self) -> BufferId {
        self.reordered.as_ref().map_or(self.buffer, |reordered| reordered.buffer)
    }
}

impl PaintCtx<'_> {
    /// Replaces the runs that were just found with fewer, if they often change texture.
    pub(super) fn reorder_runs(&mut self, index: ChunkIx) {
        let chunk = &mut self.scene.chunks[index as usize];
        let breaks = chunk.runs.windows(2).filter(|pair| matches!(pair, [Run::Quads(..), Run::Quads(..)])).count();
        if breaks >= LEAST_BREAKS {
            self.reorder(index);
        } else if let Some(reordered) = chunk.reordered.take() {
            self.assets.frame.remove_buffer(reordered.buffer);
            self.assets.frame.withhold_buffer(chunk.buffer, false);
        }
    }

    #[inline(never)]
    fn reorder(&mut self, index: ChunkIx) {
        let starts_mesh = self.mesh_starts(index);
        let chunk = &mut self.scene.chunks[index as usize];
        let frame = &mut *self.assets.frame;
        // A group draws its root's own quads apart from the others, and finds them by their place.
        let own_end = self.tree[chunk.root].is(Flags::GROUP).then(|| self.scene.slots[chunk.root].own_end);
        let source = frame.buffer(chunk.buffer);
        let mut order = Order { source, quads: Vec::new(), pieces: Vec::new(), placed: 0, runs: Vec::new() };
        for run in &chunk.runs {
            let Run::Quads(quads, texture) = run else {
                order.place_pieces();
                order.runs.push(run.clone());
                continue;
            };
            let mut start = quads.start;
            for end in (quads.start + 1..=quads.end).filter(|at| *at == quads.end || starts_mesh[*at as usize]) {
                if own_end.is_some_and(|own_end| start >= own_end && order.is_waiting_before(own_end)) {
                    order.place_pieces();
                }
                let bounds = Bounds::around(&source[start as usize..end as usize]);
                order.pieces.push(Piece { quads: start..end, texture: *texture, bounds, place: 0 });
                start = end;
            }
        }
        order.place_pieces();
        let Order { mut quads, pieces, runs, .. } = order;
        let buffer = chunk.reordered.as_ref().map_or_else(|| frame.add_buffer(), |reordered| reordered.buffer);
        write_differences(frame, buffer, &mut quads);
        frame.withhold_buffer(chunk.buffer, true);
        chunk.runs = runs;
        chunk.reordered = Some(Box::new(Reordered { buffer, pieces, moves: 0 }));
    }

    /// For each of a chunk's quads, whether it is the first of a widget.
    fn mesh_starts(&self, index: ChunkIx) -> Vec<bool> {
        let chunk = &self.scene.chunks[index as usize];
        let mut starts = vec![false; self.assets.frame.buffer(chunk.buffer).len() + 1];
        let mut at = chunk.root;
        while at != NONE {
            let slot = &self.scene.slots[at];
            let is_inside = slot.stamp == chunk.stamp;
            if is_inside {
                starts[slot.start as usize] = true;
            }
            at = self.tree.following(at, chunk.root, is_inside || at == chunk.root);
        }
        starts
    }

    /// Carries this frame's patches over to the copies, and has a chunk ordered anew where they spoil its order.
    #[inline(never)]
    pub(super) fn patch_reordered(&mut self) {
        let mut patches = std::mem::take(&mut self.scene.reordered_patches);
        let mut moved = std::mem::take(&mut self.scene.spare_pieces);
        patches.sort_unstable_by_key(|(chunk, quads)| (*chunk, quads.start));
        for of_one_chunk in patches.chunk_by(|a, b| a.0 == b.0) {
            let chunk = &mut self.scene.chunks[of_one_chunk[0].0 as usize];
            let is_current = !chunk.is_stale && !chunk.has_stale_runs;
            let Some(reordered) = chunk.reordered.as_mut().filter(|_| is_current) else { continue };
            moved.clear();
            for (_, quads) in of_one_chunk {
                reordered.follow(self.assets.frame, chunk.buffer, quads, &mut moved);
            }
            if !reordered.survives(&moved) {
                chunk.has_stale_runs = true;
                self.scene.draws_stale = true;
            }
        }
        patches.clear();
        self.scene.reordered_patches = patches;
        self.scene.spare_pieces = moved;
    }
}

/// A copy that is being made.
struct Order<'a> {
    source: &'a [Quad],
    quads: Vec<Quad>,
    pieces: Vec<Piece>,
    /// How many of the pieces are in `quads`.
    placed: usize,
    runs: Vec<Run>,
}

impl Order<'_> {
    fn is_waiting_before(&self, quad: u32) -> bool {
        self.pieces.get(self.placed).is_some_and(|piece| piece.quads.start < quad)
    }

    /// Orders the pieces that wait, which no later piece can then pass.
    fn place_pieces(&mut self) {
        let first = std::mem::replace(&mut self.placed, self.pieces.len());
        let pieces = &mut self.pieces[first..];
        let Some(first) = pieces.first() else { return };
        self.quads.resize(first.quads.start as usize, Quad::default());
        let batches = assign_batches(pieces);
        let mut sorted: Vec<usize> = (0..pieces.len()).collect();
        sorted.sort_by_key(|index| batches[*index]);
        for batch in sorted.chunk_by(|a, b| batches[*a] == batches[*b]) {
            let start = self.quads.len() as u32;
            for index in batch {
                let piece = &mut pieces[*index];
                piece.place = self.quads.len() as u32;
                self.quads.extend_from_slice(&self.source[piece.quads.start as usize..piece.quads.end as usize]);
            }
            self.runs.push(Run::Quads(start..self.quads.len() as u32, pieces[batch[0]].texture));
        }
    }
}

/// Gives a buffer new content, of which a device has to upload only what differs.
fn write_differences(frame: &mut Frame, buffer: BufferId, quads: &mut Vec<Quad>) {
    if frame.buffer(buffer).len() != quads.len() {
        return frame.swap_quads(buffer, quads);
    }
    for (at, quad) in (0..).zip(quads.iter()) {
        if frame.buffer(buffer)[at as usize] != *quad {
            frame.quads_mut(buffer, at..at + 1).fill(*quad);
        }
    }
}
