//! Measures rows and places them.

use std::ops::Range;

use maodian_core::{Axis, Length, Property, Ui, WidgetId, props};

use super::properties::{COLUMN_WIDTH, ROW_HEIGHT};
use super::recycle::Row;
use super::{Rows, Source};

const SIZES: [Property<Option<Length>>; 2] = [props::WIDTH, props::HEIGHT];
/// Rows are placed from an origin that stays within this many pixels of the view, where an `f32` is exact enough.
const REBASE_PIXELS: f64 = 32_768.0;
/// The most rows that exist at once. No screen shows more, so this only limits a list with an absurd size.
const MOST_ROWS: usize = 16_384;
/// The size of a line until one has been measured.
const FIRST_GUESS: f64 = 32.0;

/// Everything that decides where rows are, except their own sizes. In the arrays, index 0 is along `axis` and index 1
/// is across it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Metrics {
    pub axis: Axis,
    pub columns: usize,
    view: [f64; 2],
    /// The padding at the start, then at the end.
    padding: [[f64; 2]; 2],
    gap: [f64; 2],
    fixed: Option<f64>,
    scale: f64,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            axis: Axis::Y,
            columns: 1,
            view: [0.0; 2],
            padding: [[0.0; 2]; 2],
            gap: [0.0; 2],
            fixed: None,
            scale: 1.0,
        }
    }
}

/// A row to scroll to. The goal is kept until measuring no longer moves the row.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub index: usize,
    /// Where in the view the row goes, from 0 at the start to 1 at the end. `None` scrolls as little as possible.
    pub place: Option<f64>,
    pub is_animated: bool,
}

impl<S: Source> Rows<S> {
    fn read_metrics(&self, ui: &mut Ui, me: WidgetId) -> Metrics {
        let (axis, is_grid) = S::flow(ui, me);
        let scale = f64::from(ui.scale());
        let whole = |units: f32| (f64::from(units) * scale).round() / scale;
        let along_and_across = |both: maodian_core::Vec2| [whole(both[axis]), whole(both[axis.other()])];
        let padding = ui.get(me, props::PADDING);
        let gap = along_and_across(ui.get(me, props::GAP));
        let view = along_and_across(self.scroller.view_size(ui));
        let padding = [along_and_across(padding.start()), along_and_across(padding.end())];
        let columns = match ui.get(me, props::COLUMNS) {
            _ if !is_grid => 1,
            columns @ 1.. => columns.min(MOST_ROWS as i64) as usize,
            _ => {
                let own = self.live.front().and_then(|row| own_size(ui, row, Axis::X));
                let width = ui.get(me, COLUMN_WIDTH).or(own).unwrap_or(FIRST_GUESS * 2.0).max(1.0);
                (((view[1] - padding[0][1] - padding[1][1] + gap[1] + 0.01) / (width + gap[1])) as usize)
                    .clamp(1, MOST_ROWS)
            }
        };
        let fixed =
            ui.get(me, if axis == Axis::X { COLUMN_WIDTH } else { ROW_HEIGHT }).map(|size| size.clamp(1.0, 1e6));
        Metrics { axis, columns, view, padding, gap, fixed, scale }
    }

    fn offset(&self) -> f64 {
        self.scroller.offset()[self.metrics.axis as usize]
    }

    /// Where a row's line starts in the content.
    fn start_of(&self, index: usize) -> f64 {
        self.metrics.padding[0][0] + self.lines.start(index / self.metrics.columns)
    }

    pub(super) fn extent(&self) -> f64 {
        let gap = if self.lines.count() > 0 { self.metrics.gap[0] } else { 0.0 };
        self.metrics.padding[0][0] + self.lines.start(self.lines.count()) - gap + self.metrics.padding[1][0]
    }

    /// The distance from one column's start to the next one's.
    fn pitch(&self) -> f64 {
        let Metrics { columns, view, padding, gap, .. } = self.metrics;
        let even_share = (view[1] - padding[0][1] - padding[1][1] + gap[1]) / columns as f64;
        if self.cross_size.size > 0.0 { even_share.max(self.cross_size.size + gap[1]) } else { even_share }
    }

    fn extent_across(&self) -> f64 {
        let Metrics { columns, padding, gap, .. } = self.metrics;
        padding[0][1] + self.pitch() * columns as f64 - gap[1] + padding[1][1]
    }

    pub(super) fn visible(&self) -> Range<usize> {
        let start = self.offset() - self.metrics.padding[0][0];
        let columns = self.metrics.columns;
        let lines = self.lines.within(start, start + self.metrics.view[0]);
        lines.start * columns..(lines.end * columns).min(self.source.len())
    }

    fn wanted_range(&self) -> Range<usize> {
        let visible = self.visible();
        let (start, end) = match self.focus_row {
            // Build a single line first, and estimate the size of the others from it.
            _ if self.samples == 0 && self.metrics.fixed.is_none() => {
                (visible.start, visible.start + self.metrics.columns)
            }
            Some(index) => (visible.start.min(index), visible.end.max(index + self.metrics.columns)),
            None => (visible.start, visible.end + self.extra_lines * self.metrics.columns),
        };
        let wanted = start..end.min(start + MOST_ROWS).min(self.source.len());
        let live = self.live_range();
        // Keep one line that has left the view, to be recycled for the next line that enters.
        let is_covered = live.start <= wanted.start && wanted.end <= live.end && !self.is_stale;
        if is_covered && live.len() <= wanted.len() + self.metrics.columns { live } else { wanted }
    }

    /// Creates and recycles rows for the scroller's offset. It does nothing unless a row enters or leaves the view.
    #[inline]
    pub(super) fn follow(&mut self, ui: &mut Ui, me: WidgetId) {
        if !self.is_stale && self.lines.usual() > 0.0 && self.wanted_range() != self.live_range() {
            self.set_live_range(ui, me, self.wanted_range());
            self.place(ui);
        }
    }

    /// Brings everything up to date, after a layout.
    pub(super) fn arrange(&mut self, ui: &mut Ui, me: WidgetId) {
        if !ui.is_shown(me) {
            return;
        }
        let axis = self.metrics.axis;
        let extent = self.extent();
        let was_at_end = self.offset() > 0.0 && self.scroller.is_at_end(axis);
        let anchor = self
            .live
            .iter()
            .find(|row| row.is_measured && self.start_of(row.index + self.metrics.columns) > self.offset());
        let anchor = anchor.or(self.live.front()).map(|row| (row.index, row.key.clone(), self.start_of(row.index)));
        let mut anchor = anchor.filter(|_| self.offset() > 0.0);
        let is_resized = self.measure(ui);
        if is_resized && was_at_end {
            anchor = None;
            self.scroller.shift(axis, self.extent() - extent);
        }
        let has_new_metrics = self.update_metrics(ui, me);
        if let Some((before, key, start)) = anchor {
            let index = if self.is_stale { self.source.find(ui, &key, before) } else { Some(before) };
            if index != Some(before) {
                self.lines.reset(self.lines.usual());
            }
            self.scroller.shift(axis, self.start_of(index.unwrap_or(before.min(self.source.len()))) - start);
        }
        let across = self.metrics.axis.other();
        self.cross_size.measure(ui, me, across, &self.live);
        let mut both = [0.0; 2];
        both[across as usize] = self.extent_across();
        both[self.metrics.axis as usize] = self.extent();
        self.scroller.growing_axis = Some(self.metrics.axis);
        self.scroller.set_extent(ui, me, both);
        self.scroll_to_goal(ui, me, !is_resized && !has_new_metrics && !self.is_stale);
        // If rows are much smaller than estimated, build extra lines. Otherwise filling the view takes many layouts.
        let is_short = is_resized && self.samples > 1 && self.visible().end > self.live_range().end;
        self.extra_lines = if is_short { self.extra_lines * 2 + 1 } else { 0 };
        if self.is_stale {
            // The new items may be narrower, so measure the cross size again, unless the list is scrolled across.
            self.cross_size.starts_afresh = self.scroller.offset()[across as usize] <= 0.0;
            if self.extent_across() > self.metrics.view[1] + 0.01 {
                ui.request_laid_out(me);
            }
            self.refill(ui, me, self.wanted_range());
            self.is_stale = false;
        } else {
            self.set_live_range(ui, me, self.wanted_range());
        }
        self.place(ui);
        if self.extra_lines > 0 || is_resized || self.live.iter().any(|row| !row.is_measured) {
            ui.request_laid_out(me);
        }
        if self.extent() != extent {
            ui.request_measure(me);
        }
    }

    /// Reads the list's size, flow and number of rows. Returns whether any changed.
    fn update_metrics(&mut self, ui: &mut Ui, me: WidgetId) -> bool {
        let metrics = self.read_metrics(ui, me);
        let old = std::mem::replace(&mut self.metrics, metrics);
        if metrics.axis != old.axis {
            self.pool.extend(self.live.drain(..));
            self.empty_pool(ui);
            self.scroller.set_origin(ui, old.axis, 0.0);
            self.origin = f64::INFINITY;
            self.cross_size.starts_afresh = true;
        }
        let basis = |metrics: Metrics| (metrics.axis, metrics.columns, metrics.gap, metrics.fixed);
        if basis(metrics) != basis(old) || self.lines.usual() == 0.0 {
            let guess = if self.samples > 0 { self.lines.usual() - old.gap[0] } else { FIRST_GUESS };
            self.lines.reset(metrics.fixed.unwrap_or(guess) + metrics.gap[0]);
            self.samples = self.samples.min(1);
            for row in &mut self.live {
                row.is_measured = false;
            }
        }
        self.is_stale |= metrics.columns != old.columns;
        self.lines.set_count(self.source.len().div_ceil(metrics.columns));
        metrics != old
    }

    /// Measures the rows that exist. Returns whether any line's size changed.
    fn measure(&mut self, ui: &mut Ui) -> bool {
        let Metrics { axis, columns, gap, fixed, scale, .. } = self.metrics;
        let mut sizes = std::mem::take(&mut self.measured);
        for row in &mut self.live {
            row.is_measured = true;
            let own = own_size(ui, row, axis);
            // A size that is not a whole number of pixels is kept exact, so the rows' rounded sizes differ by a pixel.
            let is_odd = own.is_some_and(|size| (size * scale - (size * scale).round()).abs() > 0.01);
            if std::mem::replace(&mut row.is_stretched, fixed.is_some() || is_odd) != row.is_stretched {
                ui.put(row.root, props::GROW, f32::from(row.is_stretched));
            }
            if fixed.is_none() {
                let padding = f64::from(ui.get(row.holder, props::PADDING).total()[axis]);
                let extent = (f64::from(ui.content_extent(row.holder)[axis]) * scale).round() / scale;
                let size = own.filter(|_| is_odd).map_or(extent, |size| size + padding).max(1.0) + gap[0];
                match sizes.last_mut() {
                    Some((line, largest)) if *line == row.index / columns => *largest = size.max(*largest),
                    _ => sizes.push((row.index / columns, size)),
                }
            }
        }
        // Estimate the size of unmeasured lines from the first line, and once more from the first full view.
        let is_sample = self.samples < 2 && !sizes.is_empty();
        if is_sample {
            let mean = sizes.iter().map(|(_, size)| size).sum::<f64>() / sizes.len() as f64;
            let is_even = sizes.iter().all(|(_, size)| *size == sizes[0].1);
            self.lines.reset(if is_even { sizes[0].1 } else { mean.round() });
            self.samples += 1;
        }
        let mut is_resized = is_sample;
        for (line, size) in sizes.drain(..) {
            is_resized |= self.lines.set_size(line, size);
        }
        self.measured = sizes;
        is_resized
    }

    /// Positions the rows. Edges are rounded in `f64` from the content's start, so that no gaps appear between rows and
    /// the last row is placed as exactly as the first.
    fn place(&mut self, ui: &mut Ui) {
        let Metrics { axis, columns, padding, gap, scale, .. } = self.metrics;
        let pixels = |units: f64| (units * scale).round();
        if ((self.offset() - self.origin) * scale).abs() > REBASE_PIXELS {
            self.origin = self.offset();
            self.scroller.set_origin(ui, axis, self.origin);
        }
        let pitch = self.pitch();
        for row in &mut self.live {
            let line = row.index / columns;
            let column = (row.index % columns) as f64;
            let start = [padding[0][0] + self.lines.start(line), padding[0][1] + column * pitch];
            let size = [self.lines.size(line) - gap[0], pitch - gap[1]];
            let mut size = [0, 1].map(|at| (pixels(start[at] + size[at]) - pixels(start[at])).max(0.0) / scale);
            let mut start = [(pixels(start[0]) - pixels(self.origin)) / scale, pixels(start[1]) / scale];
            if axis == Axis::Y {
                start.reverse();
                size.reverse();
            }
            if std::mem::replace(&mut row.frame, [start, size]) != [start, size] {
                ui.put(row.holder, props::POS, start.map(|units| units as f32));
                for (side, units) in SIZES.into_iter().zip(size) {
                    ui.put(row.holder, side, Length::units(units as f32));
                }
            }
        }
    }

    pub(crate) fn scroll_to_row(
        &mut self,
        ui: &mut Ui,
        me: WidgetId,
        index: usize,
        place: Option<f64>,
        is_animated: bool,
    ) {
        self.goal = Some(Goal { index, place, is_animated });
        if !self.is_stale {
            self.scroll_to_goal(ui, me, false);
            self.follow(ui, me);
        }
        ui.request_laid_out(me);
    }

    fn scroll_to_goal(&mut self, ui: &mut Ui, me: WidgetId, is_steady: bool) {
        let Some(Goal { index, place, is_animated }) = self.goal else { return };
        let Metrics { axis, columns, view, padding, gap, .. } = self.metrics;
        let index = index.min(self.source.len().saturating_sub(1));
        let start = self.start_of(index) - padding[0][0];
        let end = start + self.lines.size(index / columns) - gap[0] + padding[0][0] + padding[1][0];
        let nearest = self.offset().max(end - view[0]).min(start);
        let offset = place.map_or(nearest, |place| start + (end - start - view[0]) * place);
        let offset = self.scroller.page_showing(ui, me, axis, (start + end) / 2.0).unwrap_or(offset);
        let offset = offset.min(self.scroller.max()[axis as usize]).max(0.0);
        if (offset - self.offset()).abs() > 1e-3 {
            self.scroller.scroll_to(ui, me, axis, offset, is_animated);
        } else if is_steady {
            self.goal = None;
        }
    }

    /// How many lines a page key moves.
    pub(super) fn lines_in_page(&self) -> usize {
        (self.visible().len() / self.metrics.columns).saturating_sub(1).max(1)
    }
}

/// The size that a row's template sets in logical units.
pub(super) fn own_size(ui: &Ui, row: &Row, axis: Axis) -> Option<f64> {
    ui.get(row.root, SIZES[axis as usize]).filter(|length| length.fraction == 0.0).map(|length| length.units.into())
}
