//! Sorts a crowded parent's children into cells, so that a point is tested against only those in its cell.

use maodian_value::{Rect, Vec2};
use smallvec::SmallVec;

use super::HitIndex;
use crate::tree::{Flags, Ix, Tree};

pub(super) struct Grid {
    area: Rect,
    /// How many cells lie along each side.
    side: usize,
    /// The children that reach into each cell, from back to front.
    cells: Vec<SmallVec<[Ix; 4]>>,
}

impl Grid {
    fn new(area: Rect, children: &[(Ix, Rect)]) -> Self {
        // Children that overlap a lot get a coarser grid, which keeps its size linear in their number.
        let shares = children.iter().map(|(_, rect)| rect.intersection(area).size / area.size);
        let cover: f32 = shares.map(|share| share.x * share.y).sum();
        let side = ((children.len() as f32 / cover.max(1.0)).sqrt() as usize).clamp(1, 256);
        let mut grid = Self { area, side, cells: vec![SmallVec::new(); side * side] };
        for (child, rect) in children {
            let [left, top] = grid.cell(rect.origin);
            let [right, bottom] = grid.cell(rect.end());
            for row in top..=bottom {
                for column in left..=right {
                    grid.cells[row * side + column].push(*child);
                }
            }
        }
        grid
    }

    fn cell(&self, point: Vec2) -> [usize; 2] {
        let at = (point - self.area.origin) / self.area.size * self.side as f32;
        [at.x, at.y].map(|at| (at as usize).min(self.side - 1))
    }
}

impl HitIndex {
    /// The children in the cell at `point`. The first query after a change gives `None` and builds no grid, since a
    /// parent whose children move in every frame would gain nothing from one.
    pub(super) fn grid_cell(&mut self, tree: &mut Tree, parent: Ix, point: Vec2) -> Option<&[Ix]> {
        let area = self.own_bounds(tree, parent);
        if !tree[parent].is(Flags::GRID_CURRENT) {
            tree[parent].flags |= Flags::GRID_CURRENT;
            self.grids.remove(&parent);
            return None;
        }
        if !self.grids.contains_key(&parent) {
            let children: Vec<Ix> = tree.draw_order(parent).collect(tree);
            let boxes: Vec<_> = children.into_iter().map(|child| (child, self.outer_bounds(tree, child))).collect();
            self.grids.insert(parent, Grid::new(area, &boxes));
        }
        let grid = self.grids.get(&parent)?;
        let [column, row] = grid.cell(point);
        Some(&grid.cells[row * grid.side + column])
    }
}
