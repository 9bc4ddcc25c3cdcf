//! Keeps what is in view still while the rows before it come, go or change their size.

use maodian_core::{ItemView, Ui, WidgetId};

use super::properties::KEEP_PLACE;
use super::recycle::Row;
use super::{ItemKey, Rows, Source};

/// How many rows from the start of the view are tried as the anchor of a sorted or filtered list.
const MOST_CANDIDATES: usize = 4;

/// The rows at the start of the view, as they lay before a change. There is at least one.
pub(super) struct Anchor(smallvec::SmallVec<[Mark; MOST_CANDIDATES]>);

struct Mark {
    slot: usize,
    /// The row's index.
    index: usize,
    key: ItemKey,
    start: f64,
}

impl<S: Source> Rows<S> {
    /// A list at its very start has no anchor, so that it shows what comes in there, unless it has `keep-place`.
    pub(super) fn anchor(&self, ui: &Ui, me: WidgetId) -> Option<Anchor> {
        let holds_at_start = self.is_stale && (self.metrics.lap.is_some() || ui.get(me, KEEP_PLACE));
        if self.live.is_empty() || self.offset() <= 0.0 && !holds_at_start {
            return None;
        }
        let is_in_view = |row: &Row| row.is_measured && self.start_of(row.slot + self.metrics.columns) > self.offset();
        let first = self.live.iter().position(is_in_view).unwrap_or(0);
        let count =
            if self.is_stale && self.source.view().is_some_and(ItemView::is_arranged) { MOST_CANDIDATES } else { 1 };
        let marks = self.live.iter().skip(first).take(count).map(|row| Mark {
            slot: row.slot,
            index: self.index_at(row.slot),
            key: row.key.clone(),
            start: self.start_of(row.slot),
        });
        Some(Anchor(marks.collect()))
    }

    /// Scrolls by as much as the anchor has moved.
    pub(super) fn keep_in_place(&mut self, ui: &Ui, anchor: &Anchor) {
        let first = &anchor.0[0];
        let found = if self.is_stale { self.find_anchor(ui, anchor) } else { Some((first, first.slot)) };
        if found.is_none_or(|(mark, slot)| slot != mark.slot) {
            self.lines.reset(self.lines.usual());
        }
        let (mark, slot) = found.unwrap_or((first, first.slot.min(self.slot_count())));
        let mut distance = self.start_of(slot) - mark.start;
        if self.offset() <= 0.0 && self.metrics.lap.is_none() {
            // At the start only new rows are scrolled past, and no further than the content reaches.
            let most = if slot > mark.slot { (self.extent() - self.metrics.view[0]).max(0.0) } else { 0.0 };
            distance = distance.min(most).max(0.0);
        }
        self.scroller.shift(self.metrics.axis, distance);
    }

    /// The row to follow now that the items have changed, and its slot.
    fn find_anchor<'a>(&self, ui: &Ui, Anchor(marks): &'a Anchor) -> Option<(&'a Mark, usize)> {
        let find = |mark: &Mark| self.source.find(ui, &mark.key, mark.index);
        if self.times_sorted != self.source.view().map_or(0, ItemView::times_sorted) {
            return None;
        } else if let [only] = &marks[..] {
            return Some((only, find(only)?));
        }
        // An edit may have sorted one item to somewhere far away. A row that kept its neighbour is not that one.
        marks.windows(2).find_map(|pair| {
            let index = find(&pair[0])?;
            (index + 1 < self.source.len() && self.source.key(ui, index + 1) == pair[1].key)
                .then_some((&pair[0], index))
        })
    }
}
