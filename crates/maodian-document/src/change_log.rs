//! Which attributes have changed lately, so that a view of the document can follow without reading all of it again.

use maodian_value::Text;

use crate::outline::Field;
use crate::{Document, NodeId};

/// A longer log is started afresh, and whoever lags behind it reads the whole document.
const MOST_CHANGES: usize = 16_384;

/// An attribute that was set or removed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AttributeChange {
    /// The element that has it.
    pub node: NodeId,
    /// Its name.
    pub name: Text,
    /// Its value before the change, unless it was absent.
    pub before: Option<Text>,
    revision: u64,
}

/// Every change between two revisions, between which nothing but attributes changed.
#[derive(Debug, Default)]
pub(crate) struct ChangeLog {
    from: u64,
    to: u64,
    changes: Vec<AttributeChange>,
}

impl ChangeLog {
    /// Notes that an element's attributes went from `old` to `new`, and that this made `revision`.
    pub(crate) fn note(&mut self, revision: u64, node: NodeId, old: &[Field], new: &[Field]) {
        if self.to + 1 != revision || self.changes.len() > MOST_CHANGES {
            self.changes.clear();
            self.from = revision - 1;
        }
        self.to = revision;
        let value_in = |fields: &[Field], name: &Text| {
            fields.iter().find(|field| field.name == *name).map(|field| field.value.clone())
        };
        let added = new.iter().filter(|field| value_in(old, &field.name).is_none());
        for Field { name, .. } in old.iter().chain(added) {
            let before = value_in(old, name);
            if before != value_in(new, name) {
                self.changes.push(AttributeChange { node, name: name.clone(), before, revision });
            }
        }
    }
}

impl Document {
    /// The attributes that were changed after a [revision](Self::revision), oldest first. `None` if anything else may
    /// have changed too.
    pub fn changes_since(&self, revision: u64) -> Option<&[AttributeChange]> {
        let ChangeLog { from, to, changes } = &self.log;
        if revision == self.revision {
            return Some(&[]);
        }
        let is_covered = *to == self.revision && (*from..*to).contains(&revision);
        is_covered.then(|| &changes[changes.partition_point(|change| change.revision <= revision)..])
    }
}
