//! Converts between places in the text and places on the screen.

use std::ops::Range;

use maodian_value::{Rect, Vec2};

use super::{Paragraph, Row};
use crate::font::LineMetrics;
use crate::key::nearest;
use crate::shape::Flags;

/// Which neighbouring character a caret is drawn beside, where the two are apart: at a wrap, or where the direction
/// changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Affinity {
    /// The character after it.
    #[default]
    Downstream,
    /// The character before it.
    Upstream,
}

/// A place between two graphemes. An offset inside a grapheme counts as its start, and one past the text as its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Caret {
    /// In bytes.
    pub offset: usize,
    /// The side that the caret is drawn on.
    pub affinity: Affinity,
}

impl Caret {
    /// A caret beside the character at `offset`.
    pub const fn new(offset: usize) -> Self {
        Self { offset, affinity: Affinity::Downstream }
    }

    /// A caret beside the character before `offset`.
    pub const fn upstream(offset: usize) -> Self {
        Self { offset, affinity: Affinity::Upstream }
    }
}

/// A grapheme or an inline box on the screen.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) item: usize,
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) left: f32,
    right: f32,
    rtl: bool,
}

impl Cell {
    /// The caret on its right or left edge.
    pub(super) fn edge(&self, right: bool) -> Caret {
        if right == self.rtl { Caret::new(self.start) } else { Caret::upstream(self.end) }
    }
}

impl Paragraph {
    /// The index of the line that a caret is on.
    pub fn line_at(&self, caret: Caret) -> usize {
        let offset = self.floor_grapheme(caret.offset);
        let rows = &self.rows().list;
        let line = rows.partition_point(|row| self.range_of(row).start <= offset).saturating_sub(1);
        let previous = line.checked_sub(1).map(|previous| &rows[previous]);
        let at_wrap = previous.is_some_and(|row| self.range_of(row).end == offset && !self.ends_in_newline(row));
        line - usize::from(at_wrap && caret.affinity == Affinity::Upstream)
    }

    /// Where to draw a caret: a rectangle of no width, as high as its line, on a whole pixel.
    pub fn caret_rect(&self, caret: Caret) -> Rect {
        let Some(row) = self.rows().list.get(self.line_at(caret)) else { return Rect::default() };
        let stops = self.stops(row);
        let edge = self.edge_of(&stops, row, caret);
        let x = stops.get(edge).map(|cell| cell.left).or(stops.last().map(|cell| cell.right));
        let mut x = nearest(x.unwrap_or(self.left_of(row))) as f32;
        if let Some(width) = self.flow.width.filter(|_| self.flow.wrap) {
            // Spaces hang past the edge of wrapped text, but the caret must stay in view.
            x = x.min(width.floor().max(row.width)).max(self.left_of(row).min(0.0));
        }
        Rect::new(x, row.top, 0.0, row.bottom - row.top)
    }

    /// The caret nearest to a point. A point beyond either end of a line stays on that line.
    pub fn hit_test(&self, point: Vec2) -> Caret {
        let rows = &self.rows().list;
        let row = rows.get(rows.partition_point(|row| row.bottom <= point.y)).or(rows.last());
        row.map_or(Caret::default(), |row| self.hit_row(row, point.x))
    }

    /// The byte range of the grapheme under a point, if there is one. Use it to find the link under the pointer.
    pub fn grapheme_at(&self, point: Vec2) -> Option<Range<usize>> {
        let rows = &self.rows().list;
        let row = rows.get(rows.partition_point(|row| row.bottom <= point.y)).filter(|row| row.top <= point.y)?;
        self.cells(row).find(|cell| (cell.left..cell.right).contains(&point.x)).map(|cell| cell.start..cell.end)
    }

    /// The rectangles that cover a range of bytes: one for each line, or more where directions mix. A selected line
    /// break shows as a narrow strip.
    pub fn selection_rects(&self, range: Range<usize>) -> Vec<Rect> {
        self.cover(range, true, |row, _| (row.top, row.bottom - row.top))
    }

    /// The rectangles that underline a range of bytes.
    pub fn underline_rects(&self, range: Range<usize>) -> Vec<Rect> {
        self.cover(range, false, |row, style| (row.baseline + f32::from(style.underline), style.thickness.into()))
    }

    /// The rectangles that strike through a range of bytes.
    pub fn strike_rects(&self, range: Range<usize>) -> Vec<Rect> {
        self.cover(range, false, |row, style| (row.baseline + f32::from(style.strike), style.thickness.into()))
    }

    /// Joins the graphemes in `range` into rectangles, whose top and height `band` gives.
    fn cover(&self, range: Range<usize>, line_ends: bool, band: impl Fn(&Row, LineMetrics) -> (f32, f32)) -> Vec<Rect> {
        let rows = &self.rows().list;
        let first = rows.partition_point(|row| self.range_of(row).end < range.start);
        let mut rects: Vec<Rect> = Vec::new();
        for row in rows[first..].iter().take_while(|row| self.range_of(row).start < range.end) {
            let line_left = self.left_of(row);
            for cell in self.cells(row).filter(|cell| range.contains(&cell.start)) {
                let item = &self.shaped.items[cell.item];
                let run = self.shaped.run_of(item);
                let (mut left, mut right) = (nearest(cell.left) as f32, nearest(cell.right) as f32);
                if !line_ends {
                    left = left.max(line_left);
                    right = right.min(line_left + row.width);
                } else if item.flags.has(Flags::NEWLINE) {
                    let strip = (run.key.size() / 4.0).ceil();
                    if row.rtl {
                        left -= strip;
                    } else {
                        right += strip;
                    }
                }
                let (top, height) = band(row, run.metrics);
                match rects.last_mut() {
                    _ if right <= left => {}
                    Some(last) if (last.end().x, last.origin.y, last.size.y) == (left, top, height) => {
                        last.size.x = right - last.origin.x;
                    }
                    _ => rects.push(Rect::new(left, top, right - left, height)),
                }
            }
        }
        rects
    }

    pub(super) fn hit_row(&self, row: &Row, x: f32) -> Caret {
        let stops = self.stops(row);
        match stops.iter().find(|cell| x < cell.right).or(stops.last()) {
            Some(cell) => cell.edge(x >= (cell.left + cell.right) / 2.0),
            None => Caret::new(self.range_of(row).start),
        }
    }

    pub(super) fn ends_in_newline(&self, row: &Row) -> bool {
        let items = &self.shaped.items[row.first as usize..row.end as usize];
        items.last().is_some_and(|item| item.flags.has(Flags::NEWLINE))
    }

    /// A row's graphemes and boxes from left to right.
    pub(super) fn cells<'a>(&'a self, row: &Row) -> impl Iterator<Item = Cell> + use<'a> {
        let shaped = &*self.shaped;
        let rows = self.rows();
        let mut pen = self.left_of(row) + row.indent;
        (row.first..row.end).filter_map(move |position| {
            let index = rows.item_at(position);
            let item = shaped.items.get(index).filter(|item| !item.flags.has(Flags::ATTACHED))?;
            let attached = shaped.items[index + 1..].iter().take_while(|item| item.flags.has(Flags::ATTACHED)).count();
            let left = pen;
            pen += item.advance;
            let (start, end) = (item.offset as usize, shaped.offset_of(index + 1 + attached));
            Some(Cell { item: index, start, end, left, right: pen, rtl: shaped.run_of(item).level % 2 == 1 })
        })
    }

    /// The cells that a caret can stand on either side of.
    pub(super) fn stops(&self, row: &Row) -> Vec<Cell> {
        let is_stop = |cell: &Cell| cell.start < cell.end && !self.shaped.items[cell.item].flags.has(Flags::NEWLINE);
        self.cells(row).filter(is_stop).collect()
    }

    /// How many of a row's `stops` lie to the left of a caret.
    pub(super) fn edge_of(&self, stops: &[Cell], row: &Row, caret: Caret) -> usize {
        let offset = self.floor_grapheme(caret.offset);
        let after = stops.iter().position(|cell| cell.start == offset).map(|i| i + usize::from(stops[i].rtl));
        let before = stops.iter().position(|cell| cell.end == offset).map(|i| i + usize::from(!stops[i].rtl));
        let edge = if caret.affinity == Affinity::Upstream { before.or(after) } else { after.or(before) };
        // Text that was cut off counts as the line's end.
        edge.unwrap_or(if row.rtl { 0 } else { stops.len() })
    }
}
