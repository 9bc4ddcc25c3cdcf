//! Where each line of a list starts. Only lines that differ from the usual size take memory.

use std::ops::Range;

use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Lines {
    count: usize,
    /// Whether the lines repeat without end, so that the line `count` is the first again.
    loops: bool,
    /// The size of a line that has not been measured, with the gap after it.
    usual: f64,
    /// By line, how much its measured size differs from `usual`.
    excess: FxHashMap<usize, f64>,
    /// A Fenwick tree over `excess`, without its zeros.
    sums: FxHashMap<usize, f64>,
}

impl Lines {
    /// The Fenwick tree is always sized for this many lines, so appending lines needs no rebuild.
    pub(super) const MOST: usize = 1 << 30;

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn usual(&self) -> f64 {
        self.usual
    }

    /// Forgets every measured size.
    pub(super) fn reset(&mut self, usual: f64) {
        self.usual = usual;
        self.excess.clear();
        self.sums.clear();
    }

    pub(super) fn set_count(&mut self, count: usize, loops: bool) {
        if count < self.count {
            self.reset(self.usual);
        }
        self.count = count;
        self.loops = loops && count > 0;
    }

    fn in_first_lap(&self, line: usize) -> usize {
        if self.loops { line % self.count } else { line }
    }

    pub(super) fn size(&self, line: usize) -> f64 {
        self.usual + self.excess.get(&self.in_first_lap(line)).unwrap_or(&0.0)
    }

    /// Returns whether the size changed.
    pub(super) fn set_size(&mut self, line: usize, size: f64) -> bool {
        let line = self.in_first_lap(line);
        let change = size - self.size(line);
        if change.abs() < 1e-4 {
            return false;
        }
        *self.excess.entry(line).or_default() += change;
        let mut node = line + 1;
        while node <= Self::MOST {
            *self.sums.entry(node).or_default() += change;
            node += 1 << node.trailing_zeros();
        }
        true
    }

    pub(super) fn start(&self, line: usize) -> f64 {
        if self.loops && line > self.count {
            return (line / self.count) as f64 * self.start(self.count) + self.start(line % self.count);
        }
        let mut start = line as f64 * self.usual;
        let mut node = if self.sums.is_empty() { 0 } else { line };
        while node > 0 {
            start += self.sums.get(&node).unwrap_or(&0.0);
            node &= node - 1;
        }
        start
    }

    /// How many lines end at or before `offset`, counting on past the last.
    fn before(&self, mut offset: f64) -> usize {
        if self.sums.is_empty() {
            return (offset / self.usual) as usize;
        }
        let mut line = 0;
        for step in (0..=self.count.max(1).ilog2()).rev().map(|bit| 1 << bit) {
            let span = step as f64 * self.usual + self.sums.get(&(line + step)).unwrap_or(&0.0);
            if span <= offset {
                line += step;
                offset -= span;
            }
        }
        line
    }

    /// The lines that overlap `start..end`. The range is empty only if the list has no lines.
    pub(super) fn within(&self, start: f64, end: f64) -> Range<usize> {
        if self.loops {
            let lap = self.start(self.count);
            let line_at = |offset: f64| {
                let earlier = ((offset / lap) as usize).saturating_mul(self.count);
                earlier.saturating_add(self.before(offset.max(0.0) % lap).min(self.count - 1))
            };
            let first = line_at(start + 1e-3).min(self.count);
            return first..line_at(end - 1e-3).max(first).saturating_add(1);
        }
        let first = self.before(start + 1e-3).min(self.count.saturating_sub(1));
        first..self.before(end - 1e-3).max(first).saturating_add(1).min(self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_agree_with_a_plain_sum() {
        let mut lines = Lines::default();
        let mut sizes = [20.0; 300];
        lines.reset(20.0);
        lines.set_count(sizes.len(), false);
        for step in 0..500 {
            let line = step * 7919 % sizes.len();
            let size = (step * 31 % 90 + 1) as f64;
            lines.set_size(line, size);
            sizes[line] = size;
            let line = step * 13 % sizes.len();
            let start: f64 = sizes[..line].iter().sum();
            assert_eq!(lines.start(line), start);
            assert_eq!(lines.within(start, start + sizes[line]), line..line + 1);
        }
        assert_eq!(lines.within(1e9, 2e9), 299..300);
    }
}
