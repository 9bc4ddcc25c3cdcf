//! Lists that loop.
//!
//! Rows lie in numbered *slots*. A slot's number is its row's index, except in a list that loops, whose slots go on
//! through lap after lap of the same rows. The view always starts in the first lap: when it passes that lap's end, the
//! offset and the slots of the rows that exist are both moved back by a lap.

use std::ops::Range;

use super::{Rows, Source};

impl<S: Source> Rows<S> {
    /// The index of the row in a slot. It is past the last row in the empty slots that fill up a lap's last line.
    #[inline]
    pub(super) fn index_at(&self, slot: usize) -> usize {
        self.metrics.lap.map_or(slot, |lap| slot % lap)
    }

    /// How many slots there are.
    #[inline]
    pub(super) fn slot_count(&self) -> usize {
        // More than can ever be in view, and small enough to add to.
        const ENDLESS: usize = usize::MAX / 2;
        if self.metrics.lap.is_some() { ENDLESS } else { self.source.len() }
    }

    /// The indices of the first and the last row in `slots`.
    pub(super) fn ends_of(&self, slots: Range<usize>) -> Option<[usize; 2]> {
        let last = self.source.len().checked_sub(1).filter(|_| !slots.is_empty())?;
        Some([slots.start, slots.end - 1].map(|slot| self.index_at(slot).min(last)))
    }

    /// Renumbers the slots for the laps that the scroller has taken off its offset. Returns whether there were any.
    #[inline]
    pub(super) fn follow_laps(&mut self) -> bool {
        let laps = self.scroller.take_laps(self.metrics.axis);
        let Some(lap) = self.metrics.lap.filter(|_| laps != 0) else { return false };
        let slot_count = self.slot_count();
        let renumbered = |slot: usize| {
            let slot = (slot as i128) - i128::from(laps) * lap as i128;
            usize::try_from(slot).ok().filter(|slot| *slot < slot_count)
        };
        self.focus_slot = self.focus_slot.and_then(renumbered);
        for mut row in std::mem::take(&mut self.live) {
            if let Some(slot) = renumbered(row.slot) {
                row.slot = slot;
                self.live.push_back(row);
            } else {
                self.spare.push(row);
            }
        }
        true
    }

    /// The length of the whole laps that bring `offset` nearest to the offset that the view is going to.
    pub(super) fn laps_towards_view(&self, offset: f64) -> f64 {
        if self.metrics.lap.is_none() {
            return 0.0;
        }
        let length = self.lines.start(self.lines.count());
        ((self.scroller.destination()[self.metrics.axis as usize] - offset) / length).round() * length
    }
}
