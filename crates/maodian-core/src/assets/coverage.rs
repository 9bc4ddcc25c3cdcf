//! Works out how much of each texel a path covers, in tiles, so that the cost follows its edges and not its area.

use maodian_value::{Rect, Vec2, VectorPath};

crate::keywords! {
    /// Which parts of a path that crosses itself are inside.
    pub enum FillRule {
        /// All that it goes round more often one way than the other.
        NonZero = "nonzero",
        /// All that it goes round an odd number of times.
        EvenOdd = "evenodd",
    }
}

impl FillRule {
    /// Whether a point is inside a path, with each contour closed.
    pub fn is_inside(self, path: &VectorPath, point: Vec2) -> bool {
        self.coverage(path.winding_around(point) as f32) > 0
    }

    fn coverage(self, winding: f32) -> u8 {
        let share = match self {
            Self::NonZero => winding.abs().min(1.0),
            Self::EvenOdd => 1.0 - (winding.abs() % 2.0 - 1.0).abs(),
        };
        (share * 255.0 + 0.5) as u8
    }
}

/// How far the polygons may stray from the curves, in texels.
const TOLERANCE: f32 = 0.03;
const TILE_SIDE: usize = 16;
/// A path up to this size is one tile.
const LARGEST_SINGLE_TILE: usize = 64;
/// As many as a texture of 2,048 texels a side holds.
const MOST_PARTIAL_TILES: usize = 12_000;
/// These two bound the time that one path takes, in texels.
const LONGEST_SIDE: f32 = 32_768.0;
const LONGEST_EDGES: f32 = 4e6;

/// Tiles in a row that a path covers.
#[derive(Clone, Copy)]
pub(crate) struct Tile {
    pub column: usize,
    pub row: usize,
    pub covered: Covered,
}

#[derive(Clone, Copy)]
pub(crate) enum Covered {
    /// All of this many tiles.
    Fully(usize),
    /// Some of one tile, which has this number among the partial ones.
    Partly(usize),
}

#[derive(Default)]
pub(crate) struct Coverage {
    /// The corner of the first tile.
    pub origin: Vec2,
    /// The path's own box, as far as it is covered.
    pub bounds: Rect,
    pub tile_size: [usize; 2],
    pub tiles: Vec<Tile>,
    /// The rows of each partial tile, with one more texel all round, for filtering to find.
    texels: Vec<u8>,
}

/// An edge in the texels of the tile grid with its border, from its upper end to its lower.
#[derive(Clone, Copy)]
struct Edge {
    top: Vec2,
    bottom: Vec2,
    /// 1 if the path runs down it, and -1 if it runs up.
    sign: f32,
}

impl Edge {
    fn x_at(&self, y: f32) -> f32 {
        self.top.x + (self.bottom.x - self.top.x) * ((y - self.top.y) / (self.bottom.y - self.top.y)).clamp(0.0, 1.0)
    }
}

impl Coverage {
    /// Covers the part of `path` within `window`. It is `None` if that is too much work at this size.
    pub(super) fn of(path: &VectorPath, rule: FillRule, window: Rect) -> Option<Self> {
        let mut ends = Vec::new();
        let mut length = 0.0;
        let mut low = Vec2::splat(f32::MAX);
        let mut high = Vec2::splat(f32::MIN);
        path.for_each_edge(TOLERANCE, |from, to| {
            let within = (to - from).map(f32::abs).min(window.size);
            length += within.x + within.y;
            low = low.min(from);
            high = high.max(from);
            ends.push([from, to]);
        });
        let bounds = Rect::between(low, high).intersection(window);
        if bounds.is_empty() {
            return Some(Self::default());
        }
        if length > LONGEST_EDGES || bounds.size.x.max(bounds.size.y) > LONGEST_SIDE {
            return None;
        }
        // A clear texel all round lets filtering soften the edges when the tiles are drawn rotated.
        let origin = bounds.origin.map(f32::floor) - Vec2::splat(1.0);
        let size = <[f32; 2]>::from(bounds.end().map(f32::ceil) - origin).map(|side| side as usize + 1);
        let tile_size = if size[0].max(size[1]) <= LARGEST_SINGLE_TILE { size } else { [TILE_SIDE; 2] };
        let mut coverage = Self { origin, bounds, tile_size, ..Self::default() };
        let mut band = Band::new(size[0].div_ceil(tile_size[0]), tile_size);
        for (row, edges) in coverage.edges_by_row(&ends, size[1].div_ceil(tile_size[1])).iter().enumerate() {
            for edge in edges {
                band.add(edge, (row * tile_size[1]) as f32);
            }
            coverage.add_row(row, &mut band, rule);
            if coverage.partial_count() > MOST_PARTIAL_TILES {
                return None;
            }
        }
        Some(coverage)
    }

    fn edges_by_row(&self, ends: &[[Vec2; 2]], rows: usize) -> Vec<Vec<Edge>> {
        let mut by_row = vec![Vec::new(); rows];
        let height = self.tile_size[1] as f32;
        for ends in ends {
            let [from, to] = ends.map(|end| end - self.origin + Vec2::splat(1.0));
            let edge = if from.y <= to.y {
                Edge { top: from, bottom: to, sign: 1.0 }
            } else {
                Edge { top: to, bottom: from, sign: -1.0 }
            };
            let first = ((edge.top.y - 2.0) / height) as usize;
            let last = (edge.bottom.y / height) as usize;
            for row in by_row.iter_mut().take(last.saturating_add(1)).skip(first) {
                row.push(edge);
            }
        }
        by_row
    }

    /// Turns a band's changes of winding into tiles, and leaves the band empty.
    fn add_row(&mut self, row: usize, band: &mut Band, rule: FillRule) {
        let width = self.tile_size[0];
        let mut windings = vec![0.0; band.rows];
        for column in 0..band.is_touched.len() {
            if !std::mem::take(&mut band.is_touched[column]) {
                if rule.coverage(windings[0]) > 127 {
                    self.add_full_tile(column, row);
                }
                continue;
            }
            let number = self.partial_count();
            let start = self.texels.len();
            for (changes, winding) in band.changes.chunks_exact(band.stride).zip(&mut windings) {
                let mut sum = *winding;
                for (x, change) in changes[column * width..][..width + 2].iter().enumerate() {
                    sum += change;
                    self.texels.push(rule.coverage(sum));
                    if x + 1 == width {
                        *winding = sum;
                    }
                }
            }
            for changes in band.changes.chunks_exact_mut(band.stride) {
                changes[column * width..][..width].fill(0.0);
            }
            let first = self.texels[start];
            if matches!(first, 0 | 255) && self.texels[start..].iter().all(|texel| *texel == first) {
                self.texels.truncate(start);
                if first == 255 {
                    self.add_full_tile(column, row);
                }
            } else {
                self.tiles.push(Tile { column, row, covered: Covered::Partly(number) });
            }
        }
        for changes in band.changes.chunks_exact_mut(band.stride) {
            changes[band.is_touched.len() * width..].fill(0.0);
        }
    }

    fn add_full_tile(&mut self, column: usize, row: usize) {
        match self.tiles.last_mut() {
            Some(Tile { column: start, row: last_row, covered: Covered::Fully(count) })
                if *last_row == row && *start + *count == column =>
            {
                *count += 1;
            }
            _ => self.tiles.push(Tile { column, row, covered: Covered::Fully(1) }),
        }
    }

    /// A tile's size with its border.
    pub(crate) fn padded_size(&self) -> [usize; 2] {
        self.tile_size.map(|side| side + 2)
    }

    pub(super) fn partial_count(&self) -> usize {
        let [width, height] = self.padded_size();
        self.texels.len() / (width * height)
    }

    /// The rows of a partial tile, with its border.
    pub(crate) fn rows_of(&self, number: usize) -> impl Iterator<Item = &[u8]> {
        let [width, height] = self.padded_size();
        self.texels[number * width * height..].chunks_exact(width).take(height)
    }
}

/// One row of tiles with its border. Each texel holds how much the winding number changes from the one on its left.
struct Band {
    changes: Vec<f32>,
    stride: usize,
    rows: usize,
    tile_width: usize,
    /// By column, whether an edge passes through the tile or its border.
    is_touched: Vec<bool>,
}

impl Band {
    fn new(columns: usize, [tile_width, tile_height]: [usize; 2]) -> Self {
        let stride = columns * tile_width + 4;
        let rows = tile_height + 2;
        Self { changes: vec![0.0; stride * rows], stride, rows, tile_width, is_touched: vec![false; columns] }
    }

    /// Adds the part of an edge that lies in the band, which starts at `band_top`.
    fn add(&mut self, edge: &Edge, band_top: f32) {
        if edge.top.y == edge.bottom.y {
            // It changes no winding, but the rows above and below it differ.
            self.touch(self.span(edge.top.x, edge.bottom.x));
            return;
        }
        let first_row = (edge.top.y - band_top) as usize;
        let end_row = ((edge.bottom.y - band_top).ceil() as usize).min(self.rows);
        for row in first_row..end_row {
            let top = edge.top.y.max(band_top + row as f32);
            let bottom = edge.bottom.y.min(band_top + row as f32 + 1.0);
            let [left, right] = self.span(edge.x_at(top), edge.x_at(bottom));
            self.touch([left, right]);
            let changes = &mut self.changes[row * self.stride..][..self.stride];
            for x in left as usize..=right as usize {
                let from = left.max(x as f32);
                let to = right.min(x as f32 + 1.0);
                let share = if right > left { (to - from) / (right - left) } else { 1.0 };
                let change = (bottom - top) * edge.sign * share;
                // The texel gets the area to the right of the edge, and its neighbour the rest.
                let middle = (from + to) / 2.0 - x as f32;
                changes[x] += change * (1.0 - middle);
                changes[x + 1] += change * middle;
            }
        }
    }

    /// Two places in order, and within the band. What lies further left counts as lying on its left side.
    fn span(&self, a: f32, b: f32) -> [f32; 2] {
        [a.min(b), a.max(b)].map(|x| x.min((self.stride - 2) as f32).max(0.0))
    }

    fn touch(&mut self, [left, right]: [f32; 2]) {
        let first = (left as usize).saturating_sub(2) / self.tile_width;
        let last = (right as usize + 1) / self.tile_width;
        for is_touched in self.is_touched.iter_mut().take(last + 1).skip(first) {
            *is_touched = true;
        }
    }
}
