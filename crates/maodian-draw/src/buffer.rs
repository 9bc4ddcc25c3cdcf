use std::ops::Range;

use crate::Quad;

/// Names a vertex buffer. Numbers are small and are used again after a buffer is destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BufferId(pub u32);

/// Uploading this many untouched quads costs less than another call into a driver.
const MERGE_GAP: u32 = 16;
const MAX_WRITES: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Buffer {
    pub quads: Vec<Quad>,
    /// The revision that last changed anything.
    pub changed: u64,
    /// A copy from this revision or later is brought up to date by `writes` alone.
    pub writes_since: u64,
    pub writes: Vec<Range<u32>>,
}

impl Buffer {
    pub(crate) fn replaced(&mut self, revision: u64) {
        self.changed = revision;
        self.writes_since = revision;
        self.writes.clear();
    }

    #[inline]
    pub(crate) fn written(&mut self, range: Range<u32>, revision: u64) {
        if self.changed != revision {
            self.writes_since = self.changed;
            self.changed = revision;
            self.writes.clear();
        }
        match self.writes.last_mut() {
            Some(last) if range.start <= last.end + MERGE_GAP && last.start <= range.end + MERGE_GAP => {
                *last = last.start.min(range.start)..last.end.max(range.end);
            }
            _ => self.push_write(range),
        }
    }

    fn push_write(&mut self, mut range: Range<u32>) {
        if self.writes.len() == MAX_WRITES {
            range = self.writes.drain(..).fold(range, |all, one| all.start.min(one.start)..all.end.max(one.end));
        }
        self.writes.push(range);
    }

    /// The ranges that a copy made at `seen` lacks, or `None` when it needs the whole buffer.
    pub(crate) fn writes_after(&self, seen: u64) -> Option<&[Range<u32>]> {
        if self.changed <= seen { Some(&[]) } else { (self.writes_since <= seen).then_some(&self.writes) }
    }

    pub(crate) fn catch_up(&mut self, source: &Self, seen: u64) {
        match source.writes_after(seen) {
            Some(writes) => {
                for range in writes.iter().map(|range| range.start as usize..range.end as usize) {
                    self.quads[range.clone()].copy_from_slice(&source.quads[range]);
                }
            }
            None => self.quads.clone_from(&source.quads),
        }
        self.changed = source.changed;
        self.writes_since = source.writes_since;
        self.writes.clone_from(&source.writes);
    }
}
