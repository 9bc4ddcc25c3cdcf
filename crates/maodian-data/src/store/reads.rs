use maodian_value::{Text, Value};
use rustc_hash::FxHashSet;

use super::slots::{PathSite, Slot};
use crate::{DataPath, Step};

/// An expression with more paths than this is always evaluated in full.
const MOST_SLOTS: usize = 16;

/// Which changes at a path wake a reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interest {
    /// Every change at or under the path.
    Value,
    /// A change of the value's type, a list's length or a map's keys.
    Shape,
    /// Every change at or under it, apart from writes to named entries.
    Outline,
}

/// One step towards something that can be read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Label {
    Step(Step),
    /// The entries of this name at any depth.
    Field(Text),
    Signal(u64),
}

/// The paths and signals that one evaluation depended on. Clear and reuse it to avoid allocating.
#[derive(Clone, Debug, Default)]
pub struct Reads {
    labels: Vec<Label>,
    /// For each read, where its labels end.
    ends: Vec<(usize, Interest)>,
    slots: Vec<Slot>,
    /// How many reads, from the first, the slots account for. `None` unless slots are kept.
    slotted_reads: Option<usize>,
}

/// How much had been recorded when the evaluation of a path began.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    reads: usize,
    slots: usize,
}

impl PartialEq for Reads {
    fn eq(&self, other: &Self) -> bool {
        self.labels == other.labels && self.ends == other.ends
    }
}

impl Eq for Reads {}

impl Reads {
    /// The signal that every message reads. Raise it after a change to [`Messages`](crate::Messages).
    pub const LANGUAGE: u64 = u64::MAX;

    /// Forgets every read.
    #[inline]
    pub fn clear(&mut self) {
        self.labels.clear();
        self.ends.clear();
        self.slots.clear();
        self.slotted_reads = None;
    }

    /// Has the next evaluation also keep the value of each path, for [`Store::reevaluate`](crate::Store::reevaluate).
    /// Call it after [`clear`](Self::clear).
    #[inline]
    pub fn keep_slots(&mut self) {
        self.slotted_reads = Some(0);
    }

    /// Whether nothing was read, so that the result can never change.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Depends on everything at or under `path`.
    pub fn value(&mut self, path: &DataPath) {
        self.record(path.steps(), Interest::Value);
    }

    /// Depends only on the kind of value at `path`, and on a list's length or a map's keys.
    pub fn shape(&mut self, path: &DataPath) {
        self.record(path.steps(), Interest::Shape);
    }

    /// Depends on the lists at or under `path`, on which items they have, and on the entries named in `fields` at any
    /// depth. A write to an entry of another name doesn't count.
    pub fn outline<'a>(&mut self, path: &DataPath, fields: impl IntoIterator<Item = &'a str>) {
        self.record(path.steps(), Interest::Outline);
        for field in fields {
            self.labels.extend(path.steps().iter().cloned().map(Label::Step));
            self.labels.push(Label::Field(field.into()));
            self.ends.push((self.labels.len(), Interest::Value));
        }
    }

    /// Depends on a cause outside the store, which [`Store::raise`](crate::Store::raise) reports.
    pub fn signal(&mut self, signal: u64) {
        self.labels.push(Label::Signal(signal));
        self.ends.push((self.labels.len(), Interest::Value));
    }

    #[inline]
    pub(crate) fn record(&mut self, steps: &[Step], interest: Interest) {
        self.labels.extend(steps.iter().cloned().map(Label::Step));
        self.ends.push((self.labels.len(), interest));
    }

    #[inline]
    pub(crate) fn progress(&self) -> Progress {
        Progress { reads: self.ends.len(), slots: self.slots.len() }
    }

    /// Keeps the value of the path whose evaluation began at `start`, if only signals decided where it leads. With
    /// `is_stored`, the last read is that of the value.
    #[inline]
    pub(crate) fn add_slot(&mut self, site: PathSite, start: Progress, value: &Value, is_stored: bool) {
        if self.slotted_reads.is_none_or(|slotted| slotted < start.reads) || start.slots == MOST_SLOTS {
            return;
        }
        let leading = self.ends.len() - usize::from(is_stored);
        if self.iter().take(leading).skip(start.reads).all(|(labels, _)| matches!(labels, [Label::Signal(_)])) {
            // The paths inside its brackets will not be evaluated again.
            self.slots.truncate(start.slots);
            self.slots.push(Slot { site, read: is_stored.then_some(leading as u32), value: value.clone() });
            self.slotted_reads = Some(self.ends.len());
        }
    }

    /// The slots, or none unless they account for every read.
    pub(super) fn slots(&self) -> &[Slot] {
        if self.slotted_reads == Some(self.ends.len()) { &self.slots } else { &[] }
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = (&[Label], Interest)> {
        let mut start = 0;
        self.ends.iter().map(move |&(end, interest)| (&self.labels[std::mem::replace(&mut start, end)..end], interest))
    }
}

/// The reads of many evaluations, each read only once.
#[derive(Debug, Default)]
pub struct DistinctReads {
    all: Reads,
    /// By [`Interest`], the reads that `all` has.
    known: [FxHashSet<Box<[Label]>>; 3],
}

impl DistinctReads {
    /// Adds those of `reads` that are new.
    pub fn add(&mut self, reads: &Reads) {
        for (labels, interest) in reads.iter() {
            let known = &mut self.known[interest as usize];
            if !known.contains(labels) {
                known.insert(labels.into());
                self.all.labels.extend_from_slice(labels);
                self.all.ends.push((self.all.labels.len(), interest));
            }
        }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.all.ends.len()
    }

    /// All of them, to watch.
    pub fn reads(&self) -> &Reads {
        &self.all
    }
}
