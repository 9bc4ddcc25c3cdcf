//! Measures rows, and decides which of them exist.

use std::ops::Range;

use maodian_core::{Axis, ItemView, Length, Property, Ui, WidgetId, props};

use super::metrics::{FIRST_GUESS, MOST_ROWS, Metrics};
use super::recycle::Row;
use super::{Rows, Source};
use crate::scroll::{OFFSETS, snap_place};

pub(super) const SIZES: [Property<Option<Length>>; 2] = [props::WIDTH, props::HEIGHT];

/// A row to scroll to. The goal is kept until measuring no longer moves the row.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub index: usize,
    /// Where in the view the row goes, from 0 at the start to 1 at the end. `None` scrolls as little as possible.
    pub place: Option<f64>,
    pub is_animated: bool,
}

impl<S: Source> Rows<S> {
    pub(super) fn offset(&self) -> f64 {
        self.scroller.offset()[self.metrics.axis as usize]
    }

    /// Where a slot's line starts in the content.
    pub(super) fn start_of(&self, slot: usize) -> f64 {
        self.metrics.padding[0][0] + self.lines.start(slot / self.metrics.columns)
    }

    /// Where a slot's line starts and ends, with the list's padding around it.
    pub(super) fn span_of(&self, slot: usize) -> [f64; 2] {
        let Metrics { columns, padding, gap, .. } = self.metrics;
        let start = self.lines.start(slot / columns);
        [start, start + self.lines.size(slot / columns) - gap[0] + padding[0][0] + padding[1][0]]
    }

    /// The length of all the lines, with the padding.
    pub(super) fn extent(&self) -> f64 {
        let gap = if self.lines.count() > 0 { self.metrics.gap[0] } else { 0.0 };
        self.metrics.padding[0][0] + self.lines.start(self.lines.count()) - gap + self.metrics.padding[1][0]
    }

    /// The slots in view.
    pub(super) fn visible(&self) -> Range<usize> {
        let start = self.offset() - self.metrics.padding[0][0];
        let columns = self.metrics.columns;
        let lines = self.lines.within(start, start + self.metrics.view[0]);
        lines.start * columns..lines.end.saturating_mul(columns).min(self.slot_count())
    }

    fn wanted_range(&self) -> Range<usize> {
        let visible = self.visible();
        let (start, end) = match self.focus_slot {
            // Build a single line first, and estimate the size of the others from it.
            _ if self.samples == 0 && self.metrics.fixed.is_none() => {
                (visible.start, visible.start + self.metrics.columns)
            }
            Some(slot) => (visible.start.min(slot), visible.end.max(slot + self.metrics.columns)),
            None => (visible.start, visible.end + self.extra_lines * self.metrics.columns),
        };
        let wanted = start..end.min(start + MOST_ROWS).min(self.slot_count());
        let live = self.live_range();
        // Keep one line that has left the view, to be recycled for the next line that enters.
        let is_covered = live.start <= wanted.start && wanted.end <= live.end && !self.is_stale;
        if is_covered && live.len() <= wanted.len() + self.metrics.columns { live } else { wanted }
    }

    /// Creates and recycles rows for the scroller's offset. It does nothing unless a row enters or leaves the view.
    #[inline]
    pub(super) fn follow(&mut self, ui: &mut Ui, me: WidgetId) {
        if self.is_stale || self.lines.usual() <= 0.0 {
            return;
        }
        if self.follow_laps() || self.wanted_range() != self.live_range() {
            self.set_live_range(ui, me, self.wanted_range());
            self.place(ui, me);
        }
    }

    /// Brings everything up to date, after a layout.
    pub(super) fn arrange(&mut self, ui: &mut Ui, me: WidgetId) {
        if !ui.is_shown(me) {
            return;
        }
        self.follow_laps();
        let axis = self.metrics.axis;
        let extent = self.extent();
        let was_at_end = self.offset() > 0.0 && self.scroller.is_at_end(axis);
        let mut anchor = self.anchor(ui, me);
        let is_resized = self.measure(ui);
        if is_resized && was_at_end {
            anchor = None;
            self.scroller.shift(axis, self.extent() - extent);
        }
        let has_new_metrics = self.update_metrics(ui, me);
        if let Some(anchor) = anchor {
            self.keep_in_place(ui, &anchor);
        }
        self.times_sorted = self.source.view().map_or(0, ItemView::times_sorted);
        self.tell_extent(ui, me);
        self.scroll_to_goal(ui, me, !is_resized && !has_new_metrics && !self.is_stale);
        self.follow_laps();
        // If rows are much smaller than estimated, build extra lines. Otherwise filling the view takes many layouts.
        let is_short = is_resized && self.samples > 1 && self.visible().end > self.live_range().end;
        self.extra_lines = if is_short { self.extra_lines * 2 + 1 } else { 0 };
        if self.is_stale {
            // The new items may be narrower, so measure the cross size again, unless the list is scrolled across.
            self.cross_size.starts_afresh = self.scroller.offset()[self.metrics.axis.other() as usize] <= 0.0;
            if self.extent_across() > self.metrics.view[1] + 0.01 {
                ui.request_laid_out(me);
            }
            self.refill(ui, me, self.wanted_range());
            self.is_stale = false;
        } else {
            self.set_live_range(ui, me, self.wanted_range());
        }
        self.place(ui, me);
        if self.extra_lines > 0 || is_resized || self.live.iter().any(|row| !row.is_measured) {
            ui.request_laid_out(me);
        }
        if self.extent() != extent {
            ui.request_measure(me);
        }
    }

    /// Tells the scroller how large the content is.
    fn tell_extent(&mut self, ui: &mut Ui, me: WidgetId) {
        let Metrics { axis, view, lap, .. } = self.metrics;
        self.cross_size.measure(ui, me, axis.other(), &self.live);
        let mut both = [0.0; 2];
        both[axis.other() as usize] = self.extent_across();
        both[axis as usize] =
            if lap.is_some() { self.lines.start(self.lines.count()) + view[0] } else { self.extent() };
        self.scroller.growing_axis = Some(axis);
        self.scroller.set_loop(lap.map(|_| axis));
        let is_bar_needless = self.fits_without_bar(ui, me);
        self.scroller.set_needless_bar(is_bar_needless.then_some(axis));
        self.scroller.set_extent(ui, me, both);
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
        // A loop has no start to rest at, so one that snaps begins on its selected row, or else on its first.
        let is_new_loop = metrics.lap.is_some() && old.lap.is_none();
        if is_new_loop && self.goal.is_none() && ui.get(me, OFFSETS[metrics.axis as usize]) == 0.0 {
            let index = self.cursor(ui).unwrap_or(0);
            self.goal = snap_place(ui, me).map(|place| Goal { index, place: Some(place), is_animated: false });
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
        self.is_stale |= metrics.columns != old.columns || metrics.lap != old.lap;
        self.lines.set_count(self.source.len().div_ceil(metrics.columns), metrics.lap.is_some());
        metrics != old
    }

    /// Measures the rows that exist. Returns whether any line's size changed.
    fn measure(&mut self, ui: &mut Ui) -> bool {
        let Metrics { axis, columns, gap, fixed, scale, page, .. } = self.metrics;
        let mut sizes = std::mem::take(&mut self.measured);
        for row in &mut self.live {
            row.is_measured = true;
            let own = own_size(ui, row, axis);
            // A size that is not a whole number of pixels is kept exact, so the rows' rounded sizes differ by a pixel.
            let is_odd = own.is_some_and(|size| (size * scale - (size * scale).round()).abs() > 0.01);
            let fills_line = if page.is_some() { own.is_none() } else { fixed.is_some() || is_odd };
            if std::mem::replace(&mut row.is_stretched, fills_line) != fills_line {
                ui.put(row.root, props::GROW, f32::from(row.is_stretched));
            }
            if fixed.is_none() {
                let padding = f64::from(ui.get(row.holder, props::PADDING).total()[axis]);
                let extent = (f64::from(ui.content_extent(row.holder)[axis]) * scale).round() / scale;
                let size = own.filter(|_| is_odd).map_or(extent, |size| size + padding).max(1.0) + gap[0];
                match sizes.last_mut() {
                    Some((line, largest)) if *line == row.slot / columns => *largest = size.max(*largest),
                    _ => sizes.push((row.slot / columns, size)),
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
        let Metrics { axis, view, lap, .. } = self.metrics;
        let span = self.span_of(index.min(self.source.len().saturating_sub(1)));
        let laps = self.laps_towards_view((span[0] + span[1] - view[0]) / 2.0);
        let [start, end] = span.map(|edge| edge + laps);
        let now = self.offset();
        let nearest = now.max(end - view[0]).min(start);
        // Where rows rest in the middle, that is the only place in which one is shown as it is meant to be.
        let offset = match place.or(snap_place(ui, me).filter(|place| *place == 0.5)) {
            Some(place) => self.scroller.snapped(ui, me, axis, start + (end - start - view[0]) * place, 0.0),
            None if nearest == now => now,
            None => self.scroller.snapped(ui, me, axis, nearest, nearest - now),
        };
        let offset = self.scroller.page_showing(ui, me, axis, (start + end) / 2.0).unwrap_or(offset);
        let offset = match lap {
            Some(_) => offset + self.laps_towards_view(offset),
            None => offset.min(self.scroller.max()[axis as usize]).max(0.0),
        };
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
