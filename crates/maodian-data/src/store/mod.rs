//! The tree of data, and its changes.

mod compare;
mod reads;
mod watchers;

use std::rc::Rc;

use maodian_value::{Map, Value};

use self::compare::same;
pub(crate) use self::reads::Interest;
pub use self::reads::Reads;
use self::watchers::Watchers;
use crate::{DataError, DataPath, Step};

/// `ui.data`: a tree of values that knows who reads each of them.
///
/// A write costs its path and its readers. Tables are shared until written, so the first write into a table of which
/// a clone is still held copies that table: keep a long list's [`DataPath`], not its value.
#[derive(Debug)]
#[doc(hidden)]
pub struct Store {
    /// Always a map. No map in it has a `Nil` entry.
    root: Value,
    watchers: Watchers,
}

impl Default for Store {
    fn default() -> Self {
        Self { root: Map::new().into(), watchers: Watchers::default() }
    }
}

impl Store {
    /// How many steps from the root a value may lie.
    pub const DEEPEST: usize = 128;

    /// The value at `path`, unless it is missing or `Nil`.
    #[inline]
    pub fn get(&self, path: &DataPath) -> Option<&Value> {
        Some(self.at(path.steps())).filter(|value| !value.is_nil())
    }

    #[inline]
    pub(crate) fn at(&self, steps: &[Step]) -> &Value {
        steps.iter().fold(&self.root, |table, step| step.follow(table))
    }

    /// Writes a value, and wakes the readers of whatever differs.
    ///
    /// Missing tables are made: a list for the first index, else a map. An empty table becomes whichever is needed,
    /// since Lua's `{}` is both. The index just past a list's end appends. `Nil` removes a map's entry or a list's last
    /// item; as in Lua, it empties any other item and moves none (see [`remove`](Self::remove)).
    pub fn set(&mut self, path: &DataPath, mut value: Value) -> Result<(), DataError> {
        let steps = path.steps();
        admit(&mut value, steps.len())?;
        let Some(first) = steps.first() else { return self.set_root(value) };

        // Finds the deepest table that can take the next step as it is.
        let (mut depth, mut old) = (1, first.follow(&self.root));
        while let Some(step) = steps.get(depth).filter(|step| takes(old, step)) {
            (depth, old) = (depth + 1, step.follow(old));
        }
        let (existing, missing) = steps.split_at(depth);
        if let Some(step) = missing.first() {
            if value.is_nil() {
                return Ok(());
            } else if !is_vacant(old) {
                return Err(refusal(path, existing, old, step));
            }
            value = missing.iter().rev().fold(value, |inner, step| match step {
                Step::Index(0) => vec![inner].into(),
                _ => Value::map([(step.key(), inner)]),
            });
        } else if same(old, &value) && !(value.is_nil() && self.is_last_item(steps)) {
            return Ok(());
        }
        self.replace(existing, value);
        Ok(())
    }

    fn is_last_item(&self, steps: &[Step]) -> bool {
        let Some((Step::Index(index), list)) = steps.split_last() else { return false };
        self.at(list).as_list().is_some_and(|items| items.len().checked_sub(1) == Some(*index))
    }

    fn set_root(&mut self, value: Value) -> Result<(), DataError> {
        let new = match value {
            Value::Map(_) => value,
            _ if is_vacant(&value) => Map::new().into(),
            _ => return Err(DataError::new(format!("the data must be a table of names, not {}", value.describe()))),
        };
        self.watchers.wake_root(&self.root, &new);
        self.root = new;
        Ok(())
    }

    /// Puts a different value into a table that exists and takes the last step.
    fn replace(&mut self, steps: &[Step], value: Value) {
        let Some((last, holder)) = steps.split_last() else { return };
        let Some(table) = reach(&mut self.root, holder) else { return };
        let watched = self.watchers.wake_along(holder);
        if let Some(place) = watched.and_then(|holder| self.watchers.child(holder, last)) {
            self.watchers.wake_differences(place, last.follow(table), &value);
        }
        let resized = match (table, last) {
            (Value::List(items), &Step::Index(index)) => {
                let items = Rc::make_mut(items);
                let length = items.len();
                match items.get_mut(index) {
                    Some(_) if value.is_nil() && index + 1 == length => items.truncate(index),
                    Some(item) => *item = value,
                    None => items.push(value),
                }
                items.len() != length
            }
            (Value::Map(map), _) if value.is_nil() => Rc::make_mut(map).remove(&last.key()).is_some(),
            (Value::Map(map), _) => Rc::make_mut(map).insert(last.key(), value).is_none(),
            _ => false,
        };
        if let Some(holder) = watched.filter(|_| resized) {
            self.watchers.wake(holder, Interest::Shape);
        }
    }

    /// Puts `value` before the item at `index` (from 0), or at the end if that is the length. Makes a missing list.
    pub fn insert(&mut self, list: &DataPath, index: usize, mut value: Value) -> Result<(), DataError> {
        admit(&mut value, list.steps().len() + 1)?;
        let found = self.at(list.steps());
        if index == 0 && is_vacant(found) {
            return self.set(list, vec![value].into());
        }
        let items = items_mut(&mut self.root, list, index, 1)?;
        items.insert(index, value);
        if let Some(place) = self.watchers.wake_along(list.steps()) {
            self.watchers.wake(place, Interest::Shape);
            self.watchers.wake_items(place, index..items.len(), |at| (item(items, at + 1), item(items, at)));
        }
        Ok(())
    }

    /// Takes out the item at `index` (from 0), and moves the later ones up.
    pub fn remove(&mut self, list: &DataPath, index: usize) -> Result<Value, DataError> {
        let items = items_mut(&mut self.root, list, index, 0)?;
        let removed = items.remove(index);
        if let Some(place) = self.watchers.wake_along(list.steps()) {
            self.watchers.wake(place, Interest::Shape);
            let old = |at| if at == index { &removed } else { item(items, at - 1) };
            self.watchers.wake_items(place, index..items.len() + 1, |at| (old(at), item(items, at)));
        }
        Ok(removed)
    }

    /// Wakes `reader` whenever something in `reads` changes, in place of what it read before.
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

/// Whether any kind of table can take its place with nothing lost.
fn is_vacant(value: &Value) -> bool {
    match value {
        Value::List(items) => items.is_empty(),
        Value::Map(map) => map.is_empty(),
        _ => value.is_nil(),
    }
}

fn takes(table: &Value, step: &Step) -> bool {
    match (table, step) {
        (Value::List(items), Step::Index(index)) => *index <= items.len(),
        (Value::Map(map), Step::Index(0)) => !map.is_empty(),
        _ => matches!(table, Value::Map(_)),
    }
}

#[cold]
fn refusal(path: &DataPath, holder: &[Step], found: &Value, step: &Step) -> DataError {
    let holder: DataPath = holder.iter().cloned().collect();
    DataError::new(match (found, step) {
        (Value::List(items), Step::Index(_)) => {
            format!("can't set `{path}`: `{holder}` is a list of {}, which can only grow at its end", items.len())
        }
        _ => format!("can't set `{path}`: `{holder}` is {}", found.describe()),
    })
}

fn reach<'a>(root: &'a mut Value, steps: &[Step]) -> Option<&'a mut Value> {
    steps.iter().try_fold(root, |table, step| match (table, step) {
        (Value::List(items), Step::Index(index)) => Rc::make_mut(items).get_mut(*index),
        (Value::Map(map), Step::Key(key)) => Rc::make_mut(map).get_mut(key.as_str()),
        (Value::Map(map), Step::Index(_)) => Rc::make_mut(map).get_mut(&step.key()),
        _ => None,
    })
}

/// The list at `path`, if `index` is less than `spare` past its last item.
fn items_mut<'a>(
    root: &'a mut Value,
    path: &DataPath,
    index: usize,
    spare: usize,
) -> Result<&'a mut Vec<Value>, DataError> {
    Err(DataError::new(match reach(root, path.steps()) {
        Some(Value::List(items)) => {
            if index < items.len() + spare {
                return Ok(Rc::make_mut(items));
            }
            format!("`{}` is past the end of a list of {}", path.child(Step::Index(index)), items.len())
        }
        found => format!("`{path}` is {}, not a list", found.map_or("nil", |found| found.describe())),
    }))
}

/// Refuses a value that would lie too deep, and drops its maps' `Nil` entries.
#[inline]
fn admit(value: &mut Value, depth: usize) -> Result<(), DataError> {
    if has_nil_entries(value, depth)? {
        drop_nil_entries(value);
    }
    Ok(())
}

fn has_nil_entries(value: &Value, depth: usize) -> Result<bool, DataError> {
    if depth > Store::DEEPEST {
        return Err(too_deep());
    }
    let inside = |child| has_nil_entries(child, depth + 1);
    match value {
        Value::List(items) => items.iter().try_fold(false, |found, item| Ok(inside(item)? || found)),
        Value::Map(map) => map.values().try_fold(false, |found, entry| Ok(inside(entry)? || found || entry.is_nil())),
        _ => Ok(false),
    }
}

pub(crate) fn too_deep() -> DataError {
    DataError::new(format!("the data is nested deeper than the limit of {}", Store::DEEPEST))
}

fn drop_nil_entries(value: &mut Value) {
    match value {
        Value::List(items) => Rc::make_mut(items).iter_mut().for_each(drop_nil_entries),
        Value::Map(map) => Rc::make_mut(map).retain(|_, entry| {
            drop_nil_entries(entry);
            !entry.is_nil()
        }),
        _ => {}
    }
}
