//! The usual write, in which a number, flag or short string takes the place of another.

use std::rc::Rc;

use maodian_value::Value;

use super::compare::same_shape;
use super::slots::{assign, fits_slot};
use super::{Store, same};
use crate::{DataPath, Footprint, Step};

/// In a map up to this size, testing each name for equality is quicker than a search in their order.
const MOST_SCANNED: usize = 8;

impl Store {
    /// As [`set`](Self::set), if `value` and the one at `path` are both small and no table has to be copied. That takes
    /// one walk down the path, since no table changes its shape or size. Returns whether it could be done.
    #[inline]
    pub fn overwrite(&mut self, path: &DataPath, value: &Value) -> bool {
        is_small(value) && self.recordings.is_empty() && self.overwrite_small(path.steps(), value)
    }

    fn overwrite_small(&mut self, steps: &[Step], value: &Value) -> bool {
        let Some((last, holder)) = steps.split_last() else { return false };
        let Some(old) = steps.iter().try_fold(&mut self.root, unshared_entry).filter(|old| is_small(old)) else {
            return false;
        };
        if same(old, value) {
            return true;
        }
        let keeps_shape = matches!((&*old, value), (Value::Int(_), Value::Int(_))) || same_shape(old, value);
        assign(old, value);
        // A journal only looks at the lists, which are as they were.
        self.journals.note_set(&self.root, holder, last, value);
        self.watchers.wake_for_overwrite(steps, value, keeps_shape);
        true
    }
}

#[inline]
fn is_small(value: &Value) -> bool {
    matches!(value, Value::Int(_) | Value::Number(_)) || fits_slot(value) && Footprint::own_bytes(value) == 0
}

#[inline(always)]
fn unshared_entry<'a>(table: &'a mut Value, step: &Step) -> Option<&'a mut Value> {
    if matches!(table, Value::Table(inner) if Rc::strong_count(inner) == 1) {
        return table.entry_mut(&step.key());
    }
    match (table, step) {
        (Value::List(items), Step::Index(index)) => Rc::get_mut(items)?.get_mut(*index),
        (Value::Map(map), Step::Key(name)) => {
            let map = Rc::get_mut(map)?;
            if map.len() > MOST_SCANNED {
                return map.get_mut(name);
            }
            map.iter_mut().find(|(ours, _)| *ours == name).map(|(_, entry)| entry)
        }
        _ => None,
    }
}
