//! Sorts pieces into few batches of one texture each, such that any two that overlap keep their order.

use std::ops::Range;

use maodian_draw::Quad;

use crate::assets::TextureKey;

/// With more batches than this, or more steps for each piece, there is little to gain and the search is given up.
const MOST_BATCHES: usize = 2048;
const MOST_STEPS_PER_PIECE: usize = 256;

/// The least and the greatest x and y of some quads.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    low: [f32; 2],
    high: [f32; 2],
}

impl Bounds {
    const EMPTY: Self = Self { low: [f32::MAX; 2], high: [f32::MIN; 2] };

    pub(super) fn around(quads: &[Quad]) -> Self {
        let drawn = quads.iter().filter(|quad| !quad.is_unused());
        drawn.flat_map(|quad| &quad.0).map(|corner| corner.position).fold(Self::EMPTY, Self::including)
    }

    fn including(self, [x, y]: [f32; 2]) -> Self {
        Self { low: [self.low[0].min(x), self.low[1].min(y)], high: [self.high[0].max(x), self.high[1].max(y)] }
    }

    fn is_empty(self) -> bool {
        self.low[0] > self.high[0]
    }

    /// Those that only touch share no pixel.
    pub(super) fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| self.low[axis] < other.high[axis] && other.low[axis] < self.high[axis])
    }

    pub(super) fn encloses(self, other: Self) -> bool {
        (0..2).all(|axis| self.low[axis] <= other.low[axis] && other.high[axis] <= self.high[axis])
    }
}

/// Neighbouring quads of one widget with one texture.
pub(super) struct Piece {
    /// In the chunk's own buffer.
    pub quads: Range<u32>,
    pub texture: TextureKey,
    /// Its quads stay within these, or else the order is checked.
    pub bounds: Bounds,
    /// Where its first quad is in the copy.
    pub place: u32,
}

impl Piece {
    pub(super) fn len(&self) -> u32 {
        self.quads.end - self.quads.start
    }
}

/// For each piece, the number of its batch in drawing order. There are never more batches than in the pieces' own order.
pub(super) fn assign_batches(pieces: &[Piece]) -> Vec<usize> {
    let runs = || pieces.chunk_by(|a, b| a.texture == b.texture);
    let in_order = || runs().enumerate().flat_map(|(batch, run)| std::iter::repeat_n(batch, run.len())).collect();
    search(pieces, (runs().count() - 1).min(MOST_BATCHES)).unwrap_or_else(in_order)
}

/// Puts each piece in the first batch of its texture that is no earlier than those of the pieces under it.
fn search(pieces: &[Piece], most_batches: usize) -> Option<Vec<usize>> {
    if most_batches < 2 {
        return None;
    }
    let mut grid = Grid::over(pieces);
    let mut steps_left = pieces.len() * MOST_STEPS_PER_PIECE;
    // A batch's id is its number in order of creation, and its rank is its place in the drawing order.
    let mut by_rank: Vec<(usize, TextureKey)> = Vec::new();
    let mut ranks: Vec<usize> = Vec::new();
    let mut batch_ids: Vec<usize> = Vec::with_capacity(pieces.len());
    for (index, piece) in pieces.iter().enumerate() {
        let mut last_under = None;
        let steps = grid.insert(index, piece.bounds, |other| {
            if pieces[other].bounds.overlaps(piece.bounds) {
                last_under = last_under.max(Some(ranks[batch_ids[other]]));
            }
        });
        steps_left = steps_left.checked_sub(steps)?;
        if let Some((id, _)) = by_rank[last_under.unwrap_or(0)..].iter().find(|batch| batch.1 == piece.texture) {
            batch_ids.push(*id);
            continue;
        }
        if ranks.len() == most_batches {
            return None;
        }
        // Right after what is under it, so that what lies over it can join a later batch that is already there.
        let rank = last_under.map_or(by_rank.len(), |rank| rank + 1);
        for (id, _) in &by_rank[rank..] {
            ranks[*id] += 1;
        }
        by_rank.insert(rank, (ranks.len(), piece.texture));
        batch_ids.push(ranks.len());
        ranks.push(rank);
    }
    Some(batch_ids.into_iter().map(|id| ranks[id]).collect())
}

/// Finds the pieces near a place. It has about one cell for each piece, and its outer cells reach without end.
struct Grid {
    area: Bounds,
    side: usize,
    /// For each cell, its newest link.
    heads: Vec<Option<u32>>,
    /// A piece, and the link before it in the same cell.
    links: Vec<(u32, Option<u32>)>,
}

impl Grid {
    fn over(pieces: &[Piece]) -> Self {
        // Their middles, or one piece as large as a modal's scrim would leave all others in a single cell.
        let drawn = pieces.iter().map(|piece| piece.bounds).filter(|bounds| !bounds.is_empty());
        let middles = drawn.map(|bounds| [0, 1].map(|axis| bounds.low[axis].midpoint(bounds.high[axis])));
        let side = pieces.len().isqrt().max(1);
        let area = middles.fold(Bounds::EMPTY, Bounds::including);
        Self { area, side, heads: vec![None; side * side], links: Vec::new() }
    }

    /// The columns or rows that `bounds` reach into.
    fn span(&self, bounds: Bounds, axis: usize) -> Range<usize> {
        let length = self.area.high[axis] - self.area.low[axis];
        let cells_per_pixel = if length > 0.0 { self.side as f32 / length } else { 0.0 };
        let cell = |at: f32| (((at - self.area.low[axis]) * cells_per_pixel) as usize).min(self.side - 1);
        cell(bounds.low[axis])..cell(bounds.high[axis]) + 1
    }

    /// Adds a piece, and calls `visit` with each earlier one that shares a cell with it. Returns the steps taken.
    fn insert(&mut self, piece: usize, bounds: Bounds, mut visit: impl FnMut(usize)) -> usize {
        if bounds.is_empty() {
            return 0;
        }
        let mut steps = 0;
        let columns = self.span(bounds, 0);
        for row in self.span(bounds, 1) {
            for head in &mut self.heads[row * self.side..][columns.clone()] {
                for link in std::iter::successors(*head, |link| self.links[*link as usize].1) {
                    visit(self.links[link as usize].0 as usize);
                    steps += 1;
                }
                let before = head.replace(self.links.len() as u32);
                self.links.push((piece as u32, before));
                steps += 1;
            }
        }
        steps
    }
}
