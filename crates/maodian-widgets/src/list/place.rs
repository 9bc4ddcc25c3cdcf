//! Puts the rows that exist in their places.

use maodian_core::{Align, Axis, Length, Ui, Value, WidgetId, props};

use super::arrange::SIZES;
use super::metrics::Metrics;
use super::{Rows, Source};
use crate::scroll::snap_place;

/// Rows are placed from an origin that stays within this many pixels of the view, where an `f32` is exact enough.
const REBASE_PIXELS: f64 = 32_768.0;

/// What places a slot's cell in its line. In the arrays, index 0 is along the list and index 1 is across it.
struct Cells {
    /// Where the first line and the first column start.
    start: [f64; 2],
    /// The room that `justify` adds between two lines.
    spread: f64,
    /// The distance from one column's start to the next one's.
    pitch: f64,
}

impl<S: Source> Rows<S> {
    fn pitch(&self) -> f64 {
        let Metrics { columns, gap, packed_cell, .. } = self.metrics;
        let share = packed_cell.map_or((self.metrics.room(1) + gap[1]) / columns as f64, |cell| cell + gap[1]);
        let least = self.cross_size.size.max(self.source.least_cross_size());
        if least > 0.0 { share.max(least + gap[1]) } else { share }
    }

    pub(super) fn extent_across(&self) -> f64 {
        let Metrics { columns, padding, gap, page, .. } = self.metrics;
        match page {
            Some(page) => page.start[1] + (page.cell[1] + page.gap[1]) * page.counts[1] as f64 - page.gap[1],
            None => padding[0][1] + self.pitch() * columns as f64 - gap[1] + padding[1][1],
        }
    }

    fn cells(&self) -> Cells {
        let Metrics { columns, view, padding, gap, packed_cell, lap, .. } = self.metrics;
        let pitch = self.pitch();
        let spare = if lap.is_some() { 0.0 } else { view[0] - self.extent() };
        let [before, spread] = self.metrics.justified(spare, self.lines.count());
        let used = pitch * columns.min(self.source.len()) as f64 - gap[1];
        let spare_across = if packed_cell.is_some() { (self.metrics.room(1) - used).max(0.0) } else { 0.0 };
        let start = [padding[0][0] + before, padding[0][1] + spare_across * self.metrics.align_share()];
        Cells { start, spread, pitch }
    }

    /// Where a slot's cell starts, and its size.
    fn cell_of(&self, slot: usize, cells: &Cells) -> [[f64; 2]; 2] {
        let Metrics { columns, gap, page, .. } = self.metrics;
        let line = slot / columns;
        let column = slot % columns;
        let line_start = self.lines.start(line);
        if let Some(page) = page {
            let place = [column % page.counts[0], column / page.counts[0]];
            let [x, y] = [0, 1].map(|at| page.start[at] + place[at] as f64 * (page.cell[at] + page.gap[at]));
            return [[line_start + x, y], page.cell];
        }
        let along = cells.start[0] + line_start + line as f64 * cells.spread;
        [[along, cells.start[1] + column as f64 * cells.pitch], [self.lines.size(line) - gap[0], cells.pitch - gap[1]]]
    }

    /// Positions the rows. Edges are rounded in `f64` from the content's start, so that no gaps appear between rows and
    /// the last row is placed as exactly as the first.
    pub(super) fn place(&mut self, ui: &mut Ui, me: WidgetId) {
        let Metrics { axis, scale, align, .. } = self.metrics;
        let pixels = |units: f64| (units * scale).round();
        if ((self.offset() - self.origin) * scale).abs() > REBASE_PIXELS {
            self.origin = self.offset();
            self.scroller.set_origin(ui, axis, self.origin);
        }
        let cells = self.cells();
        for at in 0..self.live.len() {
            let [start, size] = self.cell_of(self.live[at].slot, &cells);
            let mut size = [0, 1].map(|at| (pixels(start[at] + size[at]) - pixels(start[at])).max(0.0) / scale);
            let mut start = [(pixels(start[0]) - pixels(self.origin)) / scale, pixels(start[1]) / scale];
            if axis == Axis::Y {
                start.reverse();
                size.reverse();
            }
            let row = &mut self.live[at];
            if std::mem::replace(&mut row.frame, [start, size]) != [start, size] {
                ui.put(row.holder, props::POS, start.map(|units| units as f32));
                for (side, units) in SIZES.into_iter().zip(size) {
                    ui.put(row.holder, side, Length::units(units as f32));
                }
            }
            if std::mem::replace(&mut row.align, align) != align {
                // Without a value of its own, the part keeps what its style gives it.
                ui.put(row.holder, props::ALIGN, if align == Align::Stretch { Value::Nil } else { align.into() });
            }
        }
        if snap_place(ui, me).is_some() {
            let slots = self.live_range().step_by(self.metrics.columns);
            let spans = slots.map(|slot| self.span_of(slot)).collect();
            self.scroller.set_known_lines(ui, me, spans, self.lines.usual());
        }
    }
}
