//! Snapshots of a table's past contents, kept without copying the table.
//!
//! Holding a clone of a long list makes the next write into it copy the list. With a snapshot, the store records how to
//! undo each write instead, and the old table is rebuilt only if it is read.

use std::cell::{OnceCell, RefCell};
use std::rc::{Rc, Weak};

use maodian_value::Value;
use rustc_hash::FxHashSet;

use super::compare::same;
use super::{Store, follow_mut};
use crate::footprint::stored_bytes;
use crate::{DataAccount, DataCharge, DataPath, Footprint, Step};

/// A recording ends at either of these limits, so that an old snapshot doesn't keep every later write.
const MAX_UNDOS: usize = 4096;
const MAX_UNDO_BYTES: usize = 4 << 20;
/// Each read of an entry goes through the later writes. With more of them, rebuilding the table once is quicker.
const MAX_TRACED: usize = 64;

/// How to undo a write to one table.
#[derive(Clone, Debug)]
pub(super) enum Undo {
    Set(Step, Value),
    Insert(usize, Value),
    Remove(usize),
}

impl Undo {
    fn apply(&self, table: &mut Value) {
        match self {
            Self::Set(step, old) => {
                table.set_entry(step.key(), old.clone());
            }
            Self::Insert(index, item) => table.insert_item(*index, item.clone()),
            Self::Remove(index) => {
                table.remove_item(*index);
            }
        }
    }

    /// The entry that was written, or the first one that moved.
    fn step(&self) -> Step {
        match self {
            Self::Set(step, _) => step.clone(),
            Self::Insert(index, _) | Self::Remove(index) => Step::Index(*index),
        }
    }

    /// Whether the write replaced or moved the entry at `step`.
    fn displaces(&self, step: &Step) -> bool {
        match (self, step) {
            (Self::Set(written, _), _) => written == step,
            (Self::Insert(first, _) | Self::Remove(first), Step::Index(index)) => index >= first,
            _ => false,
        }
    }

    fn bytes(&self) -> usize {
        let kept = if let Self::Set(_, value) | Self::Insert(_, value) = self { stored_bytes(value) } else { 0 };
        size_of::<Write>() + kept
    }
}

#[derive(Debug)]
struct Write {
    /// The path from the recorded table to the one that was written.
    table: DataPath,
    items_before: usize,
    undo: Undo,
}

impl Write {
    /// Follows the entry at `step` through this write. If the write replaced or removed the entry, returns its old
    /// value. Otherwise updates `step` to the entry's new position.
    fn track(&self, step: &mut Step) -> Option<&Value> {
        match (&self.undo, step) {
            (Undo::Set(written, old), step) => return (written == step).then_some(old),
            (Undo::Insert(removed, item), Step::Index(index)) if index == removed => return Some(item),
            (Undo::Insert(removed, _), Step::Index(index)) if (*removed..self.items_before).contains(index) => {
                *index -= 1;
            }
            (Undo::Remove(_), Step::Index(index)) if *index == self.items_before => return Some(const { &Value::Nil }),
            (Undo::Remove(inserted), Step::Index(index)) if (*inserted..self.items_before).contains(index) => {
                *index += 1;
            }
            _ => {}
        }
        None
    }
}

/// The writes into the table at `path`, oldest first.
#[derive(Debug)]
struct Recording {
    path: DataPath,
    writes: RefCell<Vec<Write>>,
    /// The table after the last write, once the recording has ended. Until then, the store has it.
    end: OnceCell<Value>,
    charge: RefCell<DataCharge>,
}

impl Recording {
    fn add_to_charge(&self, bytes: usize) {
        let mut charge = self.charge.borrow_mut();
        let total = charge.bytes().saturating_add(bytes);
        charge.resize(total);
    }

    fn is_full(&self) -> bool {
        self.writes.borrow().len() >= MAX_UNDOS || self.charge.borrow().bytes() >= MAX_UNDO_BYTES
    }

    fn finish(&self, root: &Value) {
        let table = self.end.get_or_init(|| Step::follow_all(self.path.steps(), root).clone());
        self.add_to_charge(stored_bytes(table));
    }
}

/// The recordings that haven't ended.
#[derive(Debug, Default)]
pub(super) struct Recordings(Vec<Weak<Recording>>);

impl Recordings {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Call this before writing the table at `table`. `undo` is only called if a recording is running.
    #[inline]
    pub(super) fn note_write(&mut self, root: &Value, table: &[Step], undo: impl FnOnce() -> Undo) {
        if !self.0.is_empty() {
            self.record(root, table, &undo());
        }
    }

    fn record(&mut self, root: &Value, table: &[Step], undo: &Undo) {
        self.0.retain(|recording| {
            let Some(recording) = recording.upgrade() else { return false };
            let inside = table.strip_prefix(recording.path.steps());
            let ends = match recording.path.steps().strip_prefix(table) {
                Some([step, ..]) => undo.displaces(step),
                _ => inside.is_some() && recording.is_full(),
            };
            if ends {
                recording.finish(root);
            } else if let Some(inside) = inside {
                let items_before = Step::follow_all(table, root).items().len();
                let write = Write { table: inside.iter().cloned().collect(), items_before, undo: undo.clone() };
                recording.writes.borrow_mut().push(write);
                recording.add_to_charge(undo.bytes());
            }
            !ends
        });
    }

    /// Called before all the data is replaced.
    pub(super) fn finish_all(&mut self, root: &Value) {
        for recording in self.0.drain(..).filter_map(|recording| recording.upgrade()) {
            recording.finish(root);
        }
    }
}

/// The table that was at a path of a [`Store`] when [`Store::snapshot`] was called.
///
/// Its methods must be given the store that made it.
#[derive(Debug)]
pub struct Snapshot {
    recording: Rc<Recording>,
    /// How many of the recording's writes came before it.
    position: usize,
    account: DataAccount,
    rebuilt: OnceCell<(Value, DataCharge)>,
}

impl Store {
    /// Keeps the table at `path` as it is now. Neither this nor a later write copies it.
    pub fn snapshot(&mut self, path: &DataPath) -> Snapshot {
        let running = &mut self.recordings.0;
        let known = running.iter().filter_map(Weak::upgrade).find(|recording| recording.path == *path);
        let recording = known.unwrap_or_else(|| {
            let charge = RefCell::new(self.removed.charge(0));
            let new =
                Rc::new(Recording { path: path.clone(), writes: RefCell::default(), end: OnceCell::new(), charge });
            running.push(Rc::downgrade(&new));
            new
        });
        let position = recording.writes.borrow().len();
        Snapshot { recording, position, account: self.removed.clone(), rebuilt: OnceCell::new() }
    }
}

/// The value at a path in a [`Snapshot`], as far as it is known without rebuilding a table.
#[derive(Debug)]
pub struct ShallowValue {
    /// The value. If it is a table, it may include writes made after the snapshot.
    pub value: Value,
    /// How many items the value had when the snapshot was taken.
    pub item_count: usize,
    has_later_writes: bool,
}

impl ShallowValue {
    /// Wraps a value that includes no later writes.
    pub fn of(value: &Value) -> Self {
        Self { value: value.clone(), item_count: value.items().len(), has_later_writes: false }
    }
}

impl Snapshot {
    /// The account that it counts in, which is its store's [`removed_account`](Store::removed_account).
    pub fn account(&self) -> &DataAccount {
        &self.account
    }

    fn latest<'a>(&'a self, store: &'a Store) -> &'a Value {
        self.recording.end.get().unwrap_or_else(|| store.at(self.recording.path.steps()))
    }

    /// The value at `steps` from the table; the table itself for none.
    ///
    /// If that has been written since, the first call copies the tables that the writes went through.
    pub fn value(&self, store: &Store, steps: &[Step]) -> Value {
        let shallow_value = self.shallow_value(store, steps);
        if shallow_value.has_later_writes {
            Step::follow_all(steps, self.rebuild(store)).clone()
        } else {
            shallow_value.value
        }
    }

    /// Finds the value at `steps` by following it through the later writes, which avoids copying any table.
    pub fn shallow_value(&self, store: &Store, steps: &[Step]) -> ShallowValue {
        let writes = self.recording.writes.borrow();
        let later = &writes[self.position..];
        if self.rebuilt.get().is_some() || later.len() > MAX_TRACED {
            return ShallowValue::of(Step::follow_all(steps, self.rebuild(store)));
        }
        let mut steps = steps.to_vec();
        let mut found = self.latest(store);
        let mut has_later_writes = false;
        let mut item_count = None;
        for write in later {
            let table = write.table.steps();
            if table.starts_with(&steps) {
                has_later_writes = true;
                item_count = item_count.or((table.len() == steps.len()).then_some(write.items_before));
            } else if steps.starts_with(table)
                && let Some(displaced) = write.track(&mut steps[table.len()])
            {
                found = displaced;
                steps.drain(..=table.len());
                break;
            }
        }
        let value = Step::follow_all(&steps, found).clone();
        ShallowValue { item_count: item_count.unwrap_or(value.items().len()), value, has_later_writes }
    }

    fn rebuild(&self, store: &Store) -> &Value {
        let undo_later_writes = || {
            let writes = self.recording.writes.borrow();
            let mut value = self.latest(store).clone();
            let mut copied_tables = FxHashSet::default();
            let mut copied_bytes = 0;
            for write in writes[self.position..].iter().rev() {
                let steps = write.table.steps();
                for depth in 0..=steps.len() {
                    if copied_tables.insert(&steps[..depth]) {
                        copied_bytes += Footprint::own_bytes(Step::follow_all(&steps[..depth], &value));
                    }
                }
                if let Some(table) = follow_mut(&mut value, steps) {
                    write.undo.apply(table);
                }
            }
            (value, self.account.charge(copied_bytes))
        };
        &self.rebuilt.get_or_init(undo_later_writes).0
    }

    /// Whether the data at `path` differs from the snapshot. Checking the first later write usually decides this
    /// quickly.
    pub fn differs_from(&self, store: &Store, path: &DataPath) -> bool {
        let now = store.at(path.steps());
        let first = self.recording.writes.borrow().get(self.position).map(|write| {
            let entry = write.table.child(write.undo.step());
            (write.table.clone(), write.items_before, entry)
        });
        if let Some((table, items_before, entry)) = first {
            let old = self.shallow_value(store, entry.steps());
            if Step::follow_all(table.steps(), now).items().len() != items_before
                || !old.has_later_writes && !same(&old.value, Step::follow_all(entry.steps(), now))
            {
                return true;
            }
        }
        !same(&self.value(store, &[]), now)
    }
}
