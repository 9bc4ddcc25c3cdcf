//! Functions that are told when an expression's value has changed. Unlike bindings, they never run inside layout.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use maodian_data::{DataCharge, Reads, Snapshot, same};
use maodian_markup::Diagnostic;
use maodian_value::{Opaque, Value};

use super::{Binding, Formula};
use crate::{Function, Result, Scope, Ui};

/// A handle to an observer that [`Ui::observe`] started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObserverId(u64);

struct Observer {
    reader: u32,
    formula: Rc<Formula>,
    scope: Scope,
    function: Function,
    /// The value that its function was last called with, which may be a snapshot.
    last: Option<Value>,
    /// Counts its expression and that value against the data limit.
    charge: DataCharge,
}

#[derive(Default)]
pub(crate) struct Observers {
    all: BTreeMap<ObserverId, Observer>,
    last_id: u64,
    /// The observers whose expressions must be evaluated again.
    pub woken: BTreeSet<ObserverId>,
}

impl Ui {
    /// Calls `function` in the next update with the value of `expression`, which is written without braces. After
    /// that, it is called with the new and the former value in each update that finds a change, until `scope`'s layout
    /// is closed.
    pub fn observe(&mut self, scope: &Scope, expression: &str, function: Function) -> Result<ObserverId> {
        let with_tables = Function::new(move |ui, arguments| {
            let values: Vec<Value> = arguments.iter().map(|argument| ui.without_snapshot(argument)).collect();
            function.call(ui, &values)
        });
        self.observe_snapshots(scope, expression, with_tables)
    }

    /// As [`observe`](Self::observe), for a script language. A table that is at a plain path comes as an [`Opaque`]
    /// [`Snapshot`], so that a change to one entry of a long list doesn't copy the list.
    pub fn observe_snapshots(&mut self, scope: &Scope, expression: &str, function: Function) -> Result<ObserverId> {
        let formula = Rc::new(Formula::parse(expression)?);
        let charge = self.data_account_of(scope).reserve(own_bytes(&formula))?;
        self.data.observers.last_id += 1;
        let id = ObserverId(self.data.observers.last_id);
        let reader = self.data.add_reader(Binding::Observer(id));
        self.data
            .observers
            .all
            .insert(id, Observer { reader, formula, scope: scope.clone(), function, last: None, charge });
        self.data.observers.woken.insert(id);
        Ok(id)
    }

    /// Stops what [`observe`](Self::observe) started.
    pub fn stop_observing(&mut self, id: ObserverId) {
        self.data.observers.woken.remove(&id);
        if let Some(observer) = self.data.observers.all.remove(&id) {
            self.drop_binding(observer.reader);
        }
    }

    pub(crate) fn end_observers_in(&mut self, layout: &Scope) {
        let ours = self.data.observers.all.iter().filter(|(_, observer)| observer.scope.layout() == layout);
        for id in ours.map(|(id, _)| *id).collect::<Vec<_>>() {
            self.stop_observing(id);
        }
    }

    /// Changes that observers make are seen in the next update, so that they can't loop for ever in this one.
    #[inline]
    pub(crate) fn call_observers(&mut self) {
        if !self.data.observers.all.is_empty() {
            self.refresh_bindings();
            for id in std::mem::take(&mut self.data.observers.woken) {
                self.call_observer(id);
            }
        }
    }

    fn call_observer(&mut self, id: ObserverId) {
        let Some(observer) = self.data.observers.all.get_mut(&id) else { return };
        let formula = observer.formula.clone();
        let scope = observer.scope.clone();
        let function = observer.function.clone();
        let before = observer.last.take();
        let mut reads = Reads::default();
        let table = self.data.locate(&formula, &scope, &mut reads).filter(|path| self.data_at(path).is_table());
        let (value, is_changed) = match table {
            Some(path) => {
                reads.value(&path);
                let is_changed = before.as_ref().is_none_or(|before| match snapshot_in(before) {
                    Some(snapshot) => snapshot.differs_from(&self.data.store, &path),
                    None => !same(before, self.data_at(&path)),
                });
                (Value::Opaque(Opaque(Rc::new(self.data_store_mut().snapshot(&path)))), is_changed)
            }
            None => {
                reads.clear();
                let value = self.compute(&formula, Some(&scope), &mut reads);
                let is_changed = before.as_ref().is_none_or(|before| {
                    let is_table_gone = snapshot_in(before).is_some() && !value.is_table();
                    is_table_gone || !same(&self.without_snapshot(before), &value)
                });
                (value, is_changed)
            }
        };
        let bytes = self.data_account().check_size(&value);
        let Some(observer) = self.data.observers.all.get_mut(&id) else { return };
        self.data.store.watch(observer.reader, &reads);
        if let Err(error) = bytes.and_then(|bytes| observer.charge.try_resize(own_bytes(&formula) + bytes)) {
            observer.last = before;
            self.report(Diagnostic::error(format!("can't keep a watched value: {error}")));
            return;
        }
        observer.last = Some(value.clone());
        if is_changed {
            let called = function.call(self, &[value, before.unwrap_or_default()]);
            self.report_failure(called);
        }
    }

    fn without_snapshot(&self, value: &Value) -> Value {
        snapshot_in(value).map_or_else(|| value.clone(), |snapshot| snapshot.value(&self.data.store, &[]))
    }
}

/// The bytes that an observer uses, without its value.
fn own_bytes(formula: &Formula) -> usize {
    size_of::<Observer>() + size_of::<Formula>() + 2 * formula.text.len()
}

fn snapshot_in(value: &Value) -> Option<&Snapshot> {
    if let Value::Opaque(Opaque(any)) = value { any.downcast_ref() } else { None }
}
