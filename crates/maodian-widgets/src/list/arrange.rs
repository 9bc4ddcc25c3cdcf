//! Measures rows and places them.

use std::ops::Range;

use maodian_core::{Axis, Length, Property, Ui, WidgetId, props};

use super::properties::{COLUMN_WIDTH, ROW_HEIGHT};
use super::recycle::Row;
use super::{Rows, Source};

const SIZES: [Property<Option<Length>>; 2] = [props::WIDTH, props::HEIGHT];
/// Rows are placed from an origin that stays within this many pixels of the view, where an `f32` is exact enough.
const REBASE_PIXELS: f64 = 32_768.0;
/// No screen shows more. It bounds a list that is given an absurd size.
const MOST_ROWS: usize = 16_384;
/// The size of a line until one has been measured.
const FIRST_GUESS: f64 = 32.0;

/// All that decides where rows are, but for their own sizes. Arrays are along the lines' run, then across it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape {
    pub axis: Axis,
    pub columns: usize,
    view: [f64; 2],
    /// At the start, and at the end.
    padding: [[f64; 2]; 2],
    gap: [f64; 2],
    fixed: Option<f64>,
    scale: f64,
}

impl Default for Shape {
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

/// A row that has to be shown, while measuring may still move it.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub index: usize,
    /// Its place, from 0 at the view's start to 1 at the end; none for the nearest.
    pub place: Option<f64>,
    pub is_animated: bool,
}

impl<S: Source> Rows<S> {
    fn read_shape(&self, ui: &mut Ui, me: WidgetId) -> Shape {
        let ((axis, is_grid), scale) = (S::flow(ui, me), f64::from(ui.scale()));
        let whole = |units: f32| (f64::from(units) * scale).round() / scale;
        let turned = |both: maodian_core::Vec2| [whole(both[axis]), whole(both[axis.other()])];
        let (padding, gap, view) =
            (ui.get(me, props::PADDING), turned(ui.get(me, props::GAP)), turned(self.scroller.view_size(ui)));
        let padding = [turned(padding.start()), turned(padding.end())];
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
        Shape { axis, columns, view, padding, gap, fixed, scale }
    }

    fn offset(&self) -> f64 {
        self.scroller.offset()[self.shape.axis as usize]
    }

    /// Where a row's line starts in the content.
    fn start_of(&self, index: usize) -> f64 {
        self.shape.padding[0][0] + self.lines.start(index / self.shape.columns)
    }

    pub(super) fn extent(&self) -> f64 {
        let gap = if self.lines.count() > 0 { self.shape.gap[0] } else { 0.0 };
        self.shape.padding[0][0] + self.lines.start(self.lines.count()) - gap + self.shape.padding[1][0]
    }

    /// From one column's start to the next one's.
    fn pitch(&self) -> f64 {
        let Shape { columns, view, padding, gap, .. } = self.shape;
        let even_share = (view[1] - padding[0][1] - padding[1][1] + gap[1]) / columns as f64;
        if self.breadth.size > 0.0 { even_share.max(self.breadth.size + gap[1]) } else { even_share }
    }

    fn extent_across(&self) -> f64 {
        let Shape { columns, padding, gap, .. } = self.shape;
        padding[0][1] + self.pitch() * columns as f64 - gap[1] + padding[1][1]
    }

    pub(super) fn visible(&self) -> Range<usize> {
        let (start, columns) = (self.offset() - self.shape.padding[0][0], self.shape.columns);
        let lines = self.lines.within(start, start + self.shape.view[0]);
        lines.start * columns..(lines.end * columns).min(self.source.len())
    }

    fn wanted_range(&self) -> Range<usize> {
        let visible = self.visible();
        let (start, end) = match self.reach {
            // One row tells how large the others are likely to be.
            _ if self.samples == 0 && self.shape.fixed.is_none() => (visible.start, visible.start + self.shape.columns),
            Some(index) => (visible.start.min(index), visible.end.max(index + self.shape.columns)),
            None => (visible.start, visible.end + self.surplus * self.shape.columns),
        };
        let (wanted, live) = (start..end.min(start + MOST_ROWS).min(self.source.len()), self.live_range());
        // A line that has just left the view waits in place to become the next that comes.
        let is_covered = live.start <= wanted.start && wanted.end <= live.end && !self.is_stale;
        if is_covered && live.len() <= wanted.len() + self.shape.columns { live } else { wanted }
    }

    /// Follows the scroller. While no row comes or goes, this does nothing.
    #[inline]
    pub(super) fn follow(&mut self, ui: &mut Ui, me: WidgetId) {
        if !self.is_stale && self.lines.usual() > 0.0 && self.wanted_range() != self.live_range() {
            self.cover(ui, me, self.wanted_range());
            self.place(ui);
        }
    }

    /// Brings everything up to date, after a layout.
    pub(super) fn arrange(&mut self, ui: &mut Ui, me: WidgetId) {
        if !ui.is_shown(me) {
            return;
        }
        let (axis, extent) = (self.shape.axis, self.extent());
        let was_at_end = self.offset() > 0.0 && self.scroller.is_at_end(axis);
        let anchor = self
            .live
            .iter()
            .find(|row| row.is_measured && self.start_of(row.index + self.shape.columns) > self.offset());
        let anchor = anchor.or(self.live.front()).map(|row| (row.index, row.key.clone(), self.start_of(row.index)));
        let mut anchor = anchor.filter(|_| self.offset() > 0.0);
        let is_resized = self.measure(ui);
        if is_resized && was_at_end {
            anchor = None;
            self.scroller.shift(axis, self.extent() - extent);
        }
        let is_reshaped = self.reshape(ui, me);
        if let Some((before, key, start)) = anchor {
            let index = if self.is_stale { self.source.find(ui, &key, before) } else { Some(before) };
            if index != Some(before) {
                self.lines.reset(self.lines.usual());
            }
            self.scroller.shift(axis, self.start_of(index.unwrap_or(before.min(self.source.len()))) - start);
        }
        let across = self.shape.axis.other();
        self.breadth.measure(ui, me, across, &self.live);
        let mut both = [0.0; 2];
        both[across as usize] = self.extent_across();
        both[self.shape.axis as usize] = self.extent();
        self.scroller.growing_axis = Some(self.shape.axis);
        self.scroller.set_extent(ui, me, both);
        self.pursue_goal(ui, me, !is_resized && !is_reshaped && !self.is_stale);
        // Rows far smaller than the guess would otherwise take a layout each to fill the view.
        let is_short = is_resized && self.samples > 1 && self.visible().end > self.live_range().end;
        self.surplus = if is_short { self.surplus * 2 + 1 } else { 0 };
        if self.is_stale {
            // Other items may need less room, unless the player is looking at the far side.
            self.breadth.starts_afresh = self.scroller.offset()[across as usize] <= 0.0;
            if self.extent_across() > self.shape.view[1] + 0.01 {
                ui.request_laid_out(me);
            }
            self.refill(ui, me, self.wanted_range());
            self.is_stale = false;
        } else {
            self.cover(ui, me, self.wanted_range());
        }
        self.place(ui);
        if self.surplus > 0 || is_resized || self.live.iter().any(|row| !row.is_measured) {
            ui.request_laid_out(me);
        }
        if self.extent() != extent {
            ui.request_measure(me);
        }
    }

    /// Takes in the list's size, flow and number of rows. Returns whether any changed.
    fn reshape(&mut self, ui: &mut Ui, me: WidgetId) -> bool {
        let shape = self.read_shape(ui, me);
        let old = std::mem::replace(&mut self.shape, shape);
        if shape.axis != old.axis {
            self.pool.extend(self.live.drain(..));
            self.empty_pool(ui);
            self.scroller.set_origin(ui, old.axis, 0.0);
            self.origin = f64::INFINITY;
            self.breadth.starts_afresh = true;
        }
        let basis = |shape: Shape| (shape.axis, shape.columns, shape.gap, shape.fixed);
        if basis(shape) != basis(old) || self.lines.usual() == 0.0 {
            let guess = if self.samples > 0 { self.lines.usual() - old.gap[0] } else { FIRST_GUESS };
            self.lines.reset(shape.fixed.unwrap_or(guess) + shape.gap[0]);
            self.samples = self.samples.min(1);
            self.live.iter_mut().for_each(|row| row.is_measured = false);
        }
        self.is_stale |= shape.columns != old.columns;
        self.lines.set_count(self.source.len().div_ceil(shape.columns));
        shape != old
    }

    /// Takes the sizes of the rows that exist. Returns whether any line's changed.
    fn measure(&mut self, ui: &mut Ui) -> bool {
        let Shape { axis, columns, gap, fixed, scale, .. } = self.shape;
        let mut sizes = std::mem::take(&mut self.measured);
        for row in &mut self.live {
            row.is_measured = true;
            let own = own_size(ui, row, axis);
            // A size that is no whole number of pixels is kept exact, and rows take turns at the odd pixel.
            let is_odd = own.is_some_and(|size| (size * scale - (size * scale).round()).abs() > 0.01);
            if std::mem::replace(&mut row.is_stretched, fixed.is_some() || is_odd) != row.is_stretched {
                ui.put(row.root, props::GROW, f32::from(row.is_stretched));
            }
            if fixed.is_none() {
                let padding = f64::from(ui.get(row.holder, props::PADDING).total()[axis]);
                let reach = (f64::from(ui.content_extent(row.holder)[axis]) * scale).round() / scale;
                let size = own.filter(|_| is_odd).map_or(reach, |size| size + padding).max(1.0) + gap[0];
                match sizes.last_mut() {
                    Some((line, largest)) if *line == row.index / columns => *largest = size.max(*largest),
                    _ => sizes.push((row.index / columns, size)),
                }
            }
        }
        // The first line, and then the first view, stand for all that have not been seen.
        let is_sample = self.samples < 2 && !sizes.is_empty();
        if is_sample {
            let mean = sizes.iter().map(|(_, size)| size).sum::<f64>() / sizes.len() as f64;
            let is_even = sizes.iter().all(|(_, size)| *size == sizes[0].1);
            self.lines.reset(if is_even { sizes[0].1 } else { mean.round() });
            self.samples += 1;
        }
        let is_resized = sizes.drain(..).fold(is_sample, |any, (line, size)| self.lines.set_size(line, size) || any);
        self.measured = sizes;
        is_resized
    }

    /// Edges are rounded in `f64` from the content's start, so rows never gap and the last is as exact as the first.
    fn place(&mut self, ui: &mut Ui) {
        let Shape { axis, columns, padding, gap, scale, .. } = self.shape;
        let pixels = |units: f64| (units * scale).round();
        if ((self.offset() - self.origin) * scale).abs() > REBASE_PIXELS {
            self.origin = self.offset();
            self.scroller.set_origin(ui, axis, self.origin);
        }
        let pitch = self.pitch();
        for row in &mut self.live {
            let (line, column) = (row.index / columns, (row.index % columns) as f64);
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
                SIZES
                    .into_iter()
                    .zip(size)
                    .for_each(|(side, units)| ui.put(row.holder, side, Length::units(units as f32)));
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
            self.pursue_goal(ui, me, false);
            self.follow(ui, me);
        }
        ui.request_laid_out(me);
    }

    fn pursue_goal(&mut self, ui: &mut Ui, me: WidgetId, is_steady: bool) {
        let Some(Goal { index, place, is_animated }) = self.goal else { return };
        let Shape { axis, columns, view, padding, gap, .. } = self.shape;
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
        (self.visible().len() / self.shape.columns).saturating_sub(1).max(1)
    }
}

/// The size that a row's template spells out in units.
pub(super) fn own_size(ui: &Ui, row: &Row, axis: Axis) -> Option<f64> {
    ui.get(row.root, SIZES[axis as usize]).filter(|length| length.fraction == 0.0).map(|length| length.units.into())
}
