//! What a list's properties and size say about where its rows go.

use maodian_core::{Align, Axis, Justify, Ui, Vec2, WidgetId, props};

use super::arrange::own_size;
use super::properties::{COLUMN_WIDTH, LOOP, ROW_COUNT, ROW_HEIGHT};
use super::{Rows, Source};

/// The most rows that exist at once. No screen shows more, so this only limits a list with an absurd size.
pub(super) const MOST_ROWS: usize = 16_384;
/// The size of a line until one has been measured.
pub(super) const FIRST_GUESS: f64 = 32.0;

/// How rows follow each other.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flow {
    /// One to a line, along this axis.
    Single(Axis),
    /// Several to a line. The lines follow each other along this axis.
    Grid(Axis),
    /// Grids of the view's size, side by side. Each page counts as one line.
    Pages,
}

/// Everything that decides where rows are, except their own sizes. In the arrays, index 0 is along `axis` and index 1
/// is across it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Metrics {
    pub axis: Axis,
    /// How many rows a line has.
    pub columns: usize,
    pub view: [f64; 2],
    /// The padding at the start, then at the end.
    pub padding: [[f64; 2]; 2],
    pub gap: [f64; 2],
    pub fixed: Option<f64>,
    pub scale: f64,
    /// In a list that loops, how many slots there are until the first item comes again.
    pub lap: Option<usize>,
    pub justify: Justify,
    pub align: Align,
    /// In a grid whose cells keep their own size across, instead of sharing the room, that size.
    pub packed_cell: Option<f64>,
    pub page: Option<Page>,
}

/// The grid on each page. The arrays hold x and y.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Page {
    pub counts: [usize; 2],
    /// Where the first cell starts.
    pub start: [f64; 2],
    pub cell: [f64; 2],
    pub gap: [f64; 2],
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
            lap: None,
            justify: Justify::Start,
            align: Align::Stretch,
            packed_cell: None,
            page: None,
        }
    }
}

impl Metrics {
    /// The view's size along (0) or across (1), without the padding.
    pub(super) fn room(&self, at: usize) -> f64 {
        self.view[at] - self.padding[0][at] - self.padding[1][at]
    }

    /// How much of the spare room across lies before the rows.
    pub(super) fn align_share(&self) -> f64 {
        match self.align {
            Align::Center => 0.5,
            Align::End => 1.0,
            _ => 0.0,
        }
    }

    /// How `justify` shares out `spare` room among `count` lines: what lies before the first, and between two.
    pub(super) fn justified(&self, spare: f64, count: usize) -> [f64; 2] {
        let spare = spare.max(0.0);
        let count = count.max(1) as f64;
        match self.justify {
            Justify::Center => [spare / 2.0, 0.0],
            Justify::End => [spare, 0.0],
            Justify::SpaceBetween => [0.0, spare / (count - 1.0).max(1.0)],
            Justify::SpaceAround => [spare / count / 2.0, spare / count],
            Justify::SpaceEvenly => [spare / (count + 1.0); 2],
            _ => [0.0; 2],
        }
    }
}

impl<S: Source> Rows<S> {
    pub(super) fn read_metrics(&mut self, ui: &mut Ui, me: WidgetId) -> Metrics {
        let flow = S::flow(ui, me);
        if !matches!(flow, Flow::Single(_)) {
            self.template_size = Axis::BOTH.map(|axis| self.read_template_size(ui, axis));
        }
        let axis = match flow {
            Flow::Single(axis) | Flow::Grid(axis) => axis,
            Flow::Pages => Axis::X,
        };
        let scale = f64::from(ui.scale());
        let whole = |units: f32| (f64::from(units) * scale).round() / scale;
        let along_and_across = |both: Vec2| [whole(both[axis]), whole(both[axis.other()])];
        let padding = ui.get(me, props::PADDING);
        let mut metrics = Metrics {
            axis,
            view: along_and_across(self.scroller.view_size(ui)),
            padding: [along_and_across(padding.start()), along_and_across(padding.end())],
            gap: along_and_across(ui.get(me, props::GAP)),
            fixed: given_size(ui, me, axis).map(|size| size.clamp(1.0, 1e6)),
            scale,
            justify: ui.get(me, props::JUSTIFY),
            align: ui.get(me, props::ALIGN),
            ..Metrics::default()
        };
        match flow {
            Flow::Single(_) => {}
            Flow::Grid(_) => {
                metrics.columns = self.cell_count(ui, me, &metrics, 1);
                metrics.packed_cell = self.cell_size(ui, me, axis.other()).filter(|_| metrics.align != Align::Stretch);
            }
            Flow::Pages => self.read_pages(ui, me, &mut metrics),
        }
        if ui.get(me, LOOP) && self.source.len() > 0 {
            metrics.lap = Some(self.source.len().next_multiple_of(metrics.columns));
            // Each lap follows the last directly, so there are no ends to pad.
            for side in &mut metrics.padding {
                side[0] = 0.0;
            }
        }
        metrics
    }

    /// The size that the list's properties or its template give a cell of a grid.
    fn cell_size(&self, ui: &Ui, me: WidgetId, axis: Axis) -> Option<f64> {
        given_size(ui, me, axis).or(self.template_size[axis as usize])
    }

    /// The size that the rows' templates set. If they differ, it is the largest so far. Otherwise it would depend on
    /// which rows are in view, which in turn depends on how many fit in a line.
    fn read_template_size(&self, ui: &Ui, axis: Axis) -> Option<f64> {
        let mut sizes = self.live.iter().filter_map(|row| own_size(ui, row, axis));
        let first = sizes.next()?;
        let largest_other = sizes.filter(|size| *size != first).reduce(f64::max);
        Some(
            largest_other.map_or(first, |other| other.max(first).max(self.template_size[axis as usize].unwrap_or(0.0))),
        )
    }

    /// How many cells a grid has along (0) or across (1): as many as are asked for, or else as fit.
    fn cell_count(&self, ui: &Ui, me: WidgetId, metrics: &Metrics, at: usize) -> usize {
        let axis = if at == 0 { metrics.axis } else { metrics.axis.other() };
        let count = match ui.get(me, if axis == Axis::X { props::COLUMNS } else { ROW_COUNT }) {
            count @ 1.. => count.min(MOST_ROWS as i64) as usize,
            _ => {
                let guess = if axis == Axis::X { FIRST_GUESS * 2.0 } else { FIRST_GUESS };
                let size = self.cell_size(ui, me, axis).unwrap_or(guess).max(1.0);
                ((metrics.room(at) + metrics.gap[at] + 0.01) / (size + metrics.gap[at])) as usize
            }
        };
        count.clamp(1, MOST_ROWS)
    }

    /// Whether a grid would fit in the view if the bar beside it went, and so left room for more cells in a line.
    pub(super) fn fits_without_bar(&self, ui: &Ui, me: WidgetId) -> bool {
        let Metrics { axis, view, padding, gap, .. } = self.metrics;
        let bar = f64::from(self.scroller.room_of_bar(axis));
        if bar == 0.0 || !matches!(S::flow(ui, me), Flow::Grid(_)) {
            return false;
        }
        let columns = self.cell_count(ui, me, &Metrics { view: [view[0], view[1] + bar], ..self.metrics }, 1);
        let lines = self.source.len().div_ceil(columns) as f64;
        let length = lines * self.lines.usual() - gap[0] + padding[0][0] + padding[1][0];
        columns > self.metrics.columns && length <= view[0] + 0.01
    }

    /// Makes each line a page. The gaps and the padding then lie inside the pages.
    fn read_pages(&self, ui: &Ui, me: WidgetId, metrics: &mut Metrics) {
        let columns = self.cell_count(ui, me, metrics, 0);
        let counts = [columns, self.cell_count(ui, me, metrics, 1).min(MOST_ROWS / columns)];
        let mut page = Page { counts, start: metrics.padding[0], cell: [0.0; 2], gap: metrics.gap };
        let is_packed = metrics.align != Align::Stretch || metrics.justify != Justify::Start;
        for axis in Axis::BOTH {
            let at = axis as usize;
            let count = counts[at] as f64;
            let room = metrics.room(at) - metrics.gap[at] * (count - 1.0);
            page.cell[at] = self.cell_size(ui, me, axis).filter(|_| is_packed).unwrap_or(room / count).max(0.0);
            let spare = (room - page.cell[at] * count).max(0.0);
            let [before, between] =
                if axis == Axis::X { metrics.justified(spare, columns) } else { [spare * metrics.align_share(), 0.0] };
            page.start[at] += before;
            page.gap[at] += between;
        }
        metrics.columns = counts[0] * counts[1];
        metrics.fixed = Some(metrics.view[0].max(1.0));
        metrics.padding = [[0.0; 2]; 2];
        metrics.gap = [0.0; 2];
        metrics.page = Some(page);
    }
}

fn given_size(ui: &Ui, me: WidgetId, axis: Axis) -> Option<f64> {
    ui.get(me, if axis == Axis::X { COLUMN_WIDTH } else { ROW_HEIGHT })
}
