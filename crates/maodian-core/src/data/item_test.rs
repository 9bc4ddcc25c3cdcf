//! A binding that is evaluated for each item of a list, such as `where`.

use std::cell::Cell;
use std::rc::Rc;

use maodian_data::{DistinctReads, Evaluation, Named, Names, Purpose, Reads};
use maodian_markup::Diagnostic;
use maodian_value::{Opaque, Value};

use super::{Data, Formula};
use crate::Scope;

/// What a bound [`Storage::PER_ITEM`](crate::Storage::PER_ITEM) property holds in place of a result.
pub(super) struct ItemTest {
    formula: Formula,
    scope: Option<Scope>,
}

impl ItemTest {
    pub(super) fn value(formula: &Formula, scope: Option<&Scope>) -> Value {
        Value::Opaque(Opaque(Rc::new(Self { formula: formula.clone(), scope: scope.cloned() })))
    }

    pub(super) fn of(value: &Value) -> Option<&Self> {
        if let Value::Opaque(Opaque(any)) = value { any.downcast_ref() } else { None }
    }
}

/// What the items' tests have depended on, apart from the items themselves.
#[derive(Default)]
pub(super) struct TestReads {
    pub data: DistinctReads,
    pub has_index: bool,
}

/// Runs a property's test on items.
pub(super) struct Tester<'a> {
    data: &'a Data,
    /// An [`ItemTest`], or a constant that holds for every item.
    condition: &'a Value,
    reads: &'a mut TestReads,
    latest_reads: Reads,
    /// How many items it has evaluated the test for.
    pub count: usize,
    /// The first fault. An item whose test fails with one is left out.
    pub fault: Option<Diagnostic>,
}

impl<'a> Tester<'a> {
    pub(super) fn new(data: &'a Data, condition: &'a Value, reads: &'a mut TestReads) -> Self {
        Self { data, condition, reads, latest_reads: Reads::default(), count: 0, fault: None }
    }

    pub(super) fn passes(&mut self, index: usize, item: &Value) -> bool {
        let Some(test) = ItemTest::of(self.condition) else { return *self.condition != Value::Bool(false) };
        self.count += 1;
        self.latest_reads.clear();
        let has_read_index = Cell::new(false);
        let result =
            self.data.evaluating(&test.formula, test.scope.as_ref(), Purpose::Data, &mut self.latest_reads, |outer| {
                let names = ItemNames { outer: outer.names, item, index, has_read_index: &has_read_index };
                test.formula.expression.evaluate(&mut Evaluation { names: &names, reads: &mut *outer.reads, ..*outer })
            });
        self.reads.data.add(&self.latest_reads);
        self.reads.has_index |= has_read_index.get();
        match result {
            Ok(value) => value.is_truthy(),
            Err(error) => {
                self.fault.get_or_insert_with(|| {
                    Diagnostic::error(format!("{error}, for item {}", index + 1)).maybe_at(test.formula.place.clone())
                });
                false
            }
        }
    }
}

/// The item is given by value, so reading it is not recorded. The list's journal tells when it changes.
struct ItemNames<'a> {
    outer: &'a dyn Names,
    item: &'a Value,
    index: usize,
    has_read_index: &'a Cell<bool>,
}

impl Names for ItemNames<'_> {
    fn lookup(&self, name: &str, reads: &mut Reads) -> Option<Named> {
        match name {
            "item" => Some(Named::Value(self.item.clone())),
            "index" | "source_index" => {
                self.has_read_index.set(true);
                Some(Named::Value((self.index + 1).into()))
            }
            _ => self.outer.lookup(name, reads),
        }
    }

    fn input_device(&self, reads: &mut Reads) -> Value {
        self.outer.input_device(reads)
    }
}
