//! Evaluates a binding again without looking anything up, and without subscribing again.
//!
//! A *slot* holds the value of one path in an expression. While the same names lead to the same places, the store keeps
//! a reader's slots up to date: the write that wakes the reader also hands it the new value.

use std::cell::Cell;

use maodian_value::{Text, Value};

use super::{Reads, Store};
use crate::expression::Number;
use crate::{EvalError, Evaluation, Interpolation, Messages, Named, Names, Purpose};

/// Identifies a path in an expression, for as long as the expression lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PathSite(usize);

impl PathSite {
    /// By the address of the path's first name.
    #[inline]
    pub(crate) fn of(name: &Text) -> Self {
        Self(std::ptr::from_ref(name).addr())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub(super) site: PathSite,
    /// Which of the reader's reads gave the value. `None` if a name holds it, as `index` does.
    pub(super) read: Option<u32>,
    pub(super) value: Value,
}

/// Whether a slot that held another value may simply take this one. A table is read for its shape or as a whole, and
/// where there is no value, the key `"7"` may stand in for `7`.
#[inline]
pub(super) fn fits_slot(value: &Value) -> bool {
    !value.is_nil() && !value.is_table()
}

/// As `*slot = new.clone()`, with no call for a number.
#[inline(always)]
pub(super) fn assign(slot: &mut Value, new: &Value) {
    match (slot, new) {
        (Value::Int(slot), Value::Int(new)) => *slot = *new,
        (Value::Number(slot), Value::Number(new)) => *slot = *new,
        (slot, _) => *slot = new.clone(),
    }
}

/// A reader's slots, as far as they hold numbers.
pub(crate) struct NumberSlots<'a>(std::slice::Iter<'a, Slot>);

impl NumberSlots<'_> {
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.as_slice().is_empty()
    }

    /// Takes the next slot, if it is that of the path which starts with `name`.
    #[inline(always)]
    pub(crate) fn take(&mut self, name: &Text) -> Option<Number> {
        Number::exactly(&self.0.next().filter(|slot| slot.site == PathSite::of(name))?.value)
    }
}

/// Hands out slots in the order in which they were recorded.
struct Replay<'a> {
    waiting: Cell<&'a [Slot]>,
    /// The expression took another branch than before, and asked for something that has no slot.
    has_strayed: Cell<bool>,
}

impl Names for Replay<'_> {
    #[inline]
    fn slot(&self, site: PathSite) -> Option<&Value> {
        let (next, rest) = self.waiting.get().split_first().filter(|(next, _)| next.site == site)?;
        self.waiting.set(rest);
        Some(&next.value)
    }

    fn lookup(&self, _: &str, reads: &mut Reads) -> Option<Named> {
        Some(Named::Value(self.input_device(reads)))
    }

    fn input_device(&self, _: &mut Reads) -> Value {
        self.has_strayed.set(true);
        Value::Nil
    }
}

impl Store {
    /// As [`reevaluate`](Self::reevaluate), but quicker, and only for `source` that does no more than arithmetic on
    /// numbers and joining them to text. Its result is the same for any purpose.
    pub fn reevaluate_numbers(&self, reader: u32, source: &Interpolation) -> Option<Value> {
        source.join_numbers(NumberSlots(self.watchers.slots_of(reader)?.iter()))
    }

    /// Repeats the evaluation that `reader` [watches](Self::watch), from the [slots](Reads::keep_slots) that it kept.
    /// `evaluate` must evaluate the same expression, and not a copy that was parsed again.
    ///
    /// With a value, the reader's reads are still the right ones. With `None` it has to be evaluated as usual.
    #[inline]
    pub fn reevaluate(
        &self,
        reader: u32,
        messages: &Messages,
        purpose: Purpose,
        evaluate: impl FnOnce(&mut Evaluation) -> Result<Value, EvalError>,
    ) -> Option<Value> {
        let names = Replay { waiting: Cell::new(self.watchers.slots_of(reader)?), has_strayed: Cell::new(false) };
        let mut reads = Reads::default();
        let value = evaluate(&mut Evaluation { store: self, names: &names, messages, reads: &mut reads, purpose });
        let is_same_route = names.waiting.get().is_empty() && !names.has_strayed.get() && reads.is_empty();
        value.ok().filter(|_| is_same_route)
    }
}
