//! The tree of data, and its changes.

mod by_number;
mod compare;
mod journal;
mod overwrite;
mod reads;
mod slots;
mod snapshot;
mod watchers;

use maodian_value::{Map, Value};

pub use self::compare::same;
use self::journal::Journals;
pub use self::journal::{Journal, ListEdit};
pub(crate) use self::reads::Interest;
pub use self::reads::{DistinctReads, Reads};
pub(crate) use self::slots::NumberSlots;
pub use self::slots::PathSite;
use self::snapshot::{Recordings, Undo};
pub use self::snapshot::{ShallowValue, Snapshot};
use self::watchers::Watchers;
use crate::footprint::stored_bytes;
use crate::{DataAccount, DataCharge, DataError, DataPath, Footprint, Step};

/// `ui.data`: a tree of values that knows who reads each of them.
///
/// The time of a write depends only on its path's length and its number of readers. Tables are copy-on-write, so a
/// write into a table copies it if a clone is still held. For a long list, keep its [`DataPath`] or a [`Snapshot`], not
/// its value.
#[derive(Debug)]
pub struct Store {
    /// Always a table. No map in it has a `Nil` entry.
    root: Value,
    /// The root's footprint.
    charge: DataCharge,
    removed: DataAccount,
    watchers: Watchers,
    recordings: Recordings,
    journals: Journals,
}

impl Default for Store {
    fn default() -> Self {
        let empty = Self::holding(Map::new().into(), &DataAccount::default());
        Self { removed: DataAccount::default(), ..empty }
    }
}

impl Store {
    /// How many steps from the root a value may lie.
    pub const DEEPEST: usize = 128;

    /// A store whose root is a table from another store. Its memory is counted in `account`, even past the limit.
    pub fn holding(root: Value, account: &DataAccount) -> Self {
        let charge = account.charge(stored_bytes(&root));
        let removed = account.clone();
        Self {
            root,
            charge,
            removed,
            watchers: Watchers::default(),
            recordings: Recordings::default(),
            journals: Journals::default(),
        }
    }

    /// The account that the store's memory is counted in.
    #[inline]
    pub fn account(&self) -> &DataAccount {
        self.charge.account()
    }

    /// The account for tables that were removed from the store but are still held by a [`Snapshot`] or a script.
    ///
    /// It is a separate account, so that a script's uncollected garbage never takes room from new data.
    pub fn removed_account(&self) -> &DataAccount {
        &self.removed
    }

    /// The value at `path`, unless it is missing or `Nil`.
    #[inline]
    pub fn get(&self, path: &DataPath) -> Option<&Value> {
        Some(self.at(path.steps())).filter(|value| !value.is_nil())
    }

    #[inline]
    pub(crate) fn at(&self, steps: &[Step]) -> &Value {
        Step::follow_all(steps, &self.root)
    }

    /// `path` with `7` replaced by `"7"`, or the reverse, wherever a table has only the other key. `None` if nothing
    /// changes.
    pub fn respelt(&self, path: &DataPath) -> Option<DataPath> {
        if self.get(path).is_some() {
            return None;
        }
        let mut steps = path.steps().to_vec();
        self.respell(&mut steps, 0, |_| {});
        (steps != path.steps()).then(|| steps.into_iter().collect())
    }

    /// Applies [`Self::respelt`] to the steps from `first` on. `decides` is called with each path whose presence
    /// affects the result.
    pub(crate) fn respell(&self, steps: &mut [Step], first: usize, mut decides: impl FnMut(&[Step])) {
        let mut table = self.at(&steps[..first]);
        for depth in first..steps.len() {
            if let Some(alternate) = steps[depth].alternate() {
                decides(&steps[..=depth]);
                if steps[depth].follow(table).is_nil() {
                    let written = std::mem::replace(&mut steps[depth], alternate);
                    decides(&steps[..=depth]);
                    if steps[depth].follow(table).is_nil() {
                        steps[depth] = written;
                    }
                }
            }
            table = steps[depth].follow(table);
        }
    }

    /// Writes a value as [`Value::set_entry`] does, making missing tables, and wakes the readers of whatever differs.
    pub fn set(&mut self, path: &DataPath, mut value: Value) -> Result<(), DataError> {
        if self.overwrite(path, &value) {
            return Ok(());
        }
        let steps = path.steps();
        let mut depth = 0;
        let mut old = &self.root;
        while let Some(step) = steps.get(depth).filter(|_| old.is_table()) {
            depth += 1;
            old = step.follow(old);
        }
        let (existing, missing) = steps.split_at(depth);
        if !missing.is_empty() {
            if value.is_nil() {
                return Ok(());
            } else if !old.is_nil() {
                let holder: DataPath = existing.iter().cloned().collect();
                return Err(DataError::new(format!("can't set `{path}`: `{holder}` is {}", old.describe())));
            } else if steps.len() > Self::DEEPEST {
                return Err(too_deep());
            }
            for step in missing.iter().rev() {
                let inner = std::mem::take(&mut value);
                value.set_entry(step.key(), inner);
            }
        }
        let bytes = self.check_and_normalize(&mut value, depth)?;
        if same(old, &value) && !(value.is_nil() && self.is_last_item(steps)) {
            return Ok(());
        }
        match existing.split_last() {
            Some((last, holder)) => self.replace(holder, last, value, bytes),
            None => self.set_root(value, bytes),
        }
    }

    fn is_last_item(&self, steps: &[Step]) -> bool {
        let Some((Step::Index(index), list)) = steps.split_last() else { return false };
        self.at(list).items().len().checked_sub(1) == Some(*index)
    }

    /// Checks a value against the limits, removes its maps' `Nil` entries, and returns its size in bytes.
    #[inline]
    fn check_and_normalize(&self, value: &mut Value, depth: usize) -> Result<usize, DataError> {
        let footprint = Footprint::of(value, depth)?;
        if footprint.bytes > self.account().limit() {
            return Err(self.account().refusal());
        } else if !footprint.has_nil_entries {
            return Ok(footprint.bytes);
        }
        drop_nil_entries(value);
        Ok(stored_bytes(value))
    }

    fn set_root(&mut self, value: Value, bytes: usize) -> Result<(), DataError> {
        if value.is_nil() || value.as_list().is_some_and(<[Value]>::is_empty) {
            return self.set(&DataPath::default(), Map::new().into());
        } else if !value.is_table() {
            return Err(DataError::new(format!("the data must be a table of names, not {}", value.describe())));
        }
        self.charge.try_resize(bytes)?;
        self.recordings.finish_all(&self.root);
        self.journals.note_new_root(&self.root, &value);
        self.watchers.wake_root(&self.root, &value);
        self.root = value;
        Ok(())
    }

    /// Replaces the entry `last` of the existing table at `holder` with a different `value`, whose size is `bytes`.
    fn replace(&mut self, holder: &[Step], last: &Step, value: Value, bytes: usize) -> Result<(), DataError> {
        let old = last.follow(self.at(holder));
        let key = last.key();
        let with_key = |value: &Value, bytes| if value.is_nil() { 0 } else { bytes + Footprint::key_bytes(&key) };
        let freed = with_key(old, stored_bytes(old));
        let added = with_key(&value, bytes);
        if added > freed || old.is_nil() && !value.is_nil() {
            self.account().check_room(added.saturating_sub(freed) + size_of::<Value>())?;
        }
        let table = Step::follow_all(holder, &self.root);
        let old = last.follow(table);
        let closes_gap = *last == Step::Index(table.items().len()) && has_gap_of_one(table);
        // Writing the old value back would not undo these.
        if closes_gap || old.is_nil() && value.is_nil() {
            self.recordings.finish_all(&self.root);
        }
        self.recordings.note_write(&self.root, holder, || Undo::Set(last.clone(), old.clone()));
        self.journals.note_set(&self.root, holder, last, &value);
        let watched = self.watchers.wake_for_entry(holder, last, old, &value);
        let is_reshaped = self.edit(holder, added, freed, |table| {
            let shape = |table: &Value| (table.items().len(), table.entry_count());
            let before = shape(table);
            table.set_entry(key, value);
            shape(table) != before
        });
        if let Some(holder) = watched.filter(|_| is_reshaped) {
            self.watchers.wake(holder, Interest::Shape);
        }
        Ok(())
    }

    /// Edits a table and updates the store's size. `added` and `freed` are the bytes of the added and the removed
    /// entries.
    fn edit<R: Default>(&mut self, at: &[Step], added: usize, freed: usize, edit: impl FnOnce(&mut Value) -> R) -> R {
        let Some(table) = follow_mut(&mut self.root, at) else { return R::default() };
        let freed = freed + Footprint::own_bytes(table);
        let result = edit(table);
        let total = self.charge.bytes().saturating_add(added + Footprint::own_bytes(table));
        self.charge.resize(total.saturating_sub(freed));
        result
    }

    /// Puts `value` before the item at `index` (from 0), or at the end if that is the length. Makes a missing list.
    pub fn insert(&mut self, list: &DataPath, index: usize, mut value: Value) -> Result<(), DataError> {
        let steps = list.steps();
        if index == 0 && self.at(steps).is_nil() {
            return self.set(list, vec![value].into());
        }
        let bytes = self.check_and_normalize(&mut value, steps.len() + 1)?;
        let length = self.length_for(list, index, 1)?;
        self.account().check_room(bytes.saturating_add(size_of::<Value>()))?;
        if index == length && !value.is_nil() {
            return self.replace(steps, &Step::Index(index), value, bytes);
        }
        // The new item may close a gap, and removing it again would then move what lay beyond the gap.
        if has_gap_of_one(self.at(steps)) {
            self.recordings.finish_all(&self.root);
        }
        self.recordings.note_write(&self.root, steps, || Undo::Remove(index));
        self.journals.note_shift(&self.root, steps, ListEdit::Inserted(index));
        self.edit(steps, bytes, 0, |table| table.insert_item(index, value));
        if let Some(place) = self.watchers.wake_along(steps, None) {
            let items = &Step::follow_all(steps, &self.root).items()[..=length];
            self.watchers.wake(place, Interest::Shape);
            self.watchers.wake_items(place, index..items.len(), |at| (item(items, at + 1), item(items, at)));
        }
        Ok(())
    }

    /// Removes the item at the zero-based `index`, and moves the later items forward.
    pub fn remove(&mut self, list: &DataPath, index: usize) -> Result<Value, DataError> {
        let steps = list.steps();
        let length = self.length_for(list, index, 0)?;
        let removed = item(self.at(steps).items(), index).clone();
        self.recordings.note_write(&self.root, steps, || Undo::Insert(index, removed.clone()));
        self.journals.note_shift(&self.root, steps, ListEdit::Removed(index));
        self.edit(steps, 0, stored_bytes(&removed), |table| table.remove_item(index));
        if let Some(place) = self.watchers.wake_along(steps, None) {
            let items = Step::follow_all(steps, &self.root).items();
            let old = |at| if at == index { &removed } else { item(items, at - 1) };
            self.watchers.wake(place, Interest::Shape);
            self.watchers.wake_items(place, index..length, |at| (old(at), item(items, at)));
        }
        Ok(removed)
    }

    /// The length of the list at `path`, if `index` is less than `spare` past its last item.
    fn length_for(&self, path: &DataPath, index: usize, spare: usize) -> Result<usize, DataError> {
        let list = self.at(path.steps());
        let length = list.items().len();
        if !list.is_table() {
            Err(DataError::new(format!("`{path}` is {}, not a list", list.describe())))
        } else if index >= length + spare {
            Err(DataError::new(format!("`{}` is past the end of a list of {length}", path.child(Step::Index(index)))))
        } else {
            Ok(length)
        }
    }

    /// Wakes `reader` whenever something in `reads` changes. This replaces its earlier reads.
    #[inline]
    pub fn watch(&mut self, reader: u32, reads: &Reads) {
        self.watchers.watch(reader, reads);
    }

    /// Forgets `reader`, even if it has been woken.
    pub fn unwatch(&mut self, reader: u32) {
        self.watchers.unwatch(reader);
    }

    /// Wakes the readers of `signal`.
    pub fn raise(&mut self, signal: u64) {
        self.watchers.raise(signal);
    }

    /// Whether [`take_changed`](Self::take_changed) would give any reader.
    #[inline]
    pub fn has_changes(&self) -> bool {
        self.watchers.has_woken()
    }

    /// Appends each reader woken since the last call, once, in the order of waking. They go on watching.
    pub fn take_changed(&mut self, readers: &mut Vec<u32>) {
        self.watchers.take_woken(readers);
    }
}

fn item(items: &[Value], index: usize) -> &Value {
    items.get(index).unwrap_or(const { &Value::Nil })
}

/// Whether one more item would join a table's items to the entries beyond them.
fn has_gap_of_one(table: &Value) -> bool {
    matches!(table, Value::Table(_)) && !Step::Index(table.items().len() + 1).follow(table).is_nil()
}

fn follow_mut<'a>(root: &'a mut Value, steps: &[Step]) -> Option<&'a mut Value> {
    steps.iter().try_fold(root, |table, step| table.entry_mut(&step.key()))
}

pub(crate) fn too_deep() -> DataError {
    DataError::past_limit(format!("the data is nested deeper than the limit of {}", Store::DEEPEST))
}

fn drop_nil_entries(value: &mut Value) {
    if let Value::Map(map) = value {
        std::rc::Rc::make_mut(map).retain(|_, entry| !entry.is_nil());
    }
    let tables: Vec<_> = value.entries().filter(|(_, entry)| entry.is_table()).map(|(key, _)| key).collect();
    for key in tables {
        if let Some(table) = value.entry_mut(&key) {
            drop_nil_entries(table);
        }
    }
}
