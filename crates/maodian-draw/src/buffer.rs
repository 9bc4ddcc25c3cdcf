use std::ops::Range;

use crate::Quad;

/// Names a vertex buffer. Numbers are small and are used again after a buffer is destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BufferId(pub u32);

/// Uploading this many untouched quads costs less than another call into a driver.
const MERGE_GAP: u32 = 16;
/// The most writes to one buffer in one revision.
const MAX_WRITES: usize = 32;
/// Limits the list of pending writes, in case a buffer is written repeatedly and never published.
const MAX_PENDING: usize = 4096;
/// How many revisions' writes are kept: enough for a render thread's three spare frames.
const HISTORY: u64 = 4;

#[derive(Clone, Debug)]
pub(crate) struct Write {
    pub quads: Range<u32>,
    revision: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Buffer {
    pub quads: Vec<Quad>,
    /// No device gets it.
    pub is_withheld: bool,
    /// A copy from this revision or later is brought up to date by `writes` alone.
    writes_since: u64,
    /// Oldest first.
    writes: Vec<Write>,
    /// Written since the last revision.
    pending: Vec<Range<u32>>,
}

impl Buffer {
    pub(crate) fn replaced(&mut self, revision: u64) {
        self.writes_since = revision;
        self.writes.clear();
        self.pending.clear();
    }

    #[inline]
    pub(crate) fn written(&mut self, range: Range<u32>) {
        if !self.pending.last_mut().is_some_and(|last| absorb(last, &range, MERGE_GAP)) {
            if self.pending.len() == MAX_PENDING {
                self.merge_pending();
            }
            self.pending.push(range);
        }
    }

    /// Merges pending ranges across wider and wider gaps, until at most [`MAX_WRITES`] remain.
    fn merge_pending(&mut self) {
        self.pending.sort_unstable_by_key(|range| range.start);
        let mut gap = MERGE_GAP;
        loop {
            self.pending.dedup_by(|next, last| absorb(last, next, gap));
            if self.pending.len() <= MAX_WRITES {
                return;
            }
            gap = gap.saturating_mul(2);
        }
    }

    pub(crate) fn publish(&mut self, revision: u64) {
        if self.pending.is_empty() {
            return;
        }
        let expired = self.writes.partition_point(|write| write.revision + HISTORY <= revision);
        if let Some(newest) = self.writes.drain(..expired).next_back() {
            self.writes_since = newest.revision;
        }
        self.merge_pending();
        self.writes.extend(self.pending.drain(..).map(|quads| Write { quads, revision }));
    }

    /// Whether it has been written after the revision `seen`, published or not.
    pub(crate) fn changed_after(&self, seen: u64) -> bool {
        let last = self.writes.last().map_or(self.writes_since, |write| write.revision);
        last > seen || !self.pending.is_empty()
    }

    /// The writes that a copy made at `seen` lacks, or `None` when it needs the whole buffer.
    #[inline]
    pub(crate) fn writes_after(&self, seen: u64) -> Option<&[Write]> {
        if seen < self.writes_since {
            return None;
        }
        let missed = self.writes.iter().rev().take_while(|write| write.revision > seen).count();
        let writes = &self.writes[self.writes.len() - missed..];
        (quad_count(writes) <= self.quads.len()).then_some(writes)
    }

    /// How many quads a copy made at `seen` must be sent.
    pub(crate) fn quads_after(&self, seen: u64) -> usize {
        if self.is_withheld { 0 } else { self.writes_after(seen).map_or(self.quads.len(), quad_count) }
    }

    pub(crate) fn catch_up(&mut self, source: &Self, seen: u64) {
        match source.writes_after(seen).filter(|_| self.quads.len() == source.quads.len()) {
            Some(writes) => {
                for range in writes.iter().map(|write| write.quads.start as usize..write.quads.end as usize) {
                    self.quads[range.clone()].copy_from_slice(&source.quads[range]);
                }
            }
            None => self.quads.clone_from(&source.quads),
        }
        self.is_withheld = source.is_withheld;
        self.writes_since = source.writes_since;
        self.writes.clone_from(&source.writes);
        self.pending.clear();
    }
}

fn quad_count(writes: &[Write]) -> usize {
    writes.iter().map(|write| write.quads.len()).sum()
}

/// Extends `range` to cover `other` if at most `gap` quads lie between them. Returns whether it did.
#[inline]
fn absorb(range: &mut Range<u32>, other: &Range<u32>, gap: u32) -> bool {
    let near = other.start.saturating_sub(range.end) <= gap && range.start.saturating_sub(other.end) <= gap;
    if near {
        *range = range.start.min(other.start)..range.end.max(other.end);
    }
    near
}
