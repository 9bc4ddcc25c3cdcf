use maodian_value::Text;
use rustc_hash::FxHashSet;

use crate::{DataPath, Step};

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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reads {
    labels: Vec<Label>,
    /// For each read, where its labels end.
    ends: Vec<(usize, Interest)>,
}

impl Reads {
    /// The signal that every message reads. Raise it after a change to [`Messages`](crate::Messages).
    pub const LANGUAGE: u64 = u64::MAX;

    /// Forgets every read.
    #[inline]
    pub fn clear(&mut self) {
        self.labels.clear();
        self.ends.clear();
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
