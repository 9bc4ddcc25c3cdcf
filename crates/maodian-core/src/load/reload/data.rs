//! Keeps `ui.data` through a reload, although the scripts that gave it its first values run again.

use maodian_value::{Map, Value};

use super::Reloading;
use crate::Ui;

/// The data while scripts run again.
pub(super) struct Rerun {
    kept: Value,
    /// That, with all that they have written so far.
    written: Value,
    /// What they were last shown.
    merged: Value,
}

impl Rerun {
    pub(super) fn new(kept: &Value) -> Self {
        Self { kept: kept.clone(), written: kept.clone(), merged: kept.clone() }
    }
}

fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Map(a), Value::Map(b)) if std::rc::Rc::ptr_eq(a, b) => true,
        (Value::List(a), Value::List(b)) if std::rc::Rc::ptr_eq(a, b) => true,
        _ => a == b,
    }
}

/// `known`, with whatever differs from `before` to `after`.
fn with_changes(known: &Value, before: &Value, after: &Value) -> Value {
    match (before, after) {
        _ if same(before, after) => known.clone(),
        (Value::Map(_), Value::Map(entries)) => {
            let changed = entries
                .iter()
                .map(|(key, value)| (key.clone(), with_changes(known.field(key), before.field(key), value)));
            changed.filter(|(_, value)| !value.is_nil()).collect::<Map>().into()
        }
        _ => after.clone(),
    }
}

/// What the scripts wrote wins only where it differs from what they wrote last time.
fn merged(starting: &Value, kept: &Value, written: &Value) -> Value {
    match (kept, written) {
        _ if same(kept, written) || same(starting, written) => kept.clone(),
        (Value::Map(old), Value::Map(new)) => {
            let entry = |key: &maodian_value::Text| {
                (key.clone(), merged(starting.field(key), kept.field(key), written.field(key)))
            };
            old.keys().chain(new.keys()).map(entry).collect::<Map>().into()
        }
        _ => written.clone(),
    }
}

impl Ui {
    /// Notes what a layout's scripts have written since the data was `before`.
    pub(super) fn note_starting_data(&mut self, before: &Value) {
        if !self.library.reloading.is_running() {
            self.library.reloading.starting_data =
                with_changes(&self.library.reloading.starting_data, before, &self.data(""));
        }
    }

    /// During a reload, undoes the first values that scripts have written again, so that the next layout sees the
    /// game as it is.
    pub(in crate::load) fn merge_data(&mut self) {
        let now = self.data("");
        let Reloading { rerun: Some(rerun), starting_data, .. } = &mut self.library.reloading else { return };
        rerun.written = with_changes(&rerun.written, &rerun.merged, &now);
        rerun.merged = merged(starting_data, &rerun.kept, &rerun.written);
        let data = rerun.merged.clone();
        let result = self.set_data("", data);
        self.report_failure(result);
    }

    pub(super) fn finish_merging_data(&mut self) {
        self.merge_data();
        let Reloading { rerun, starting_data, .. } = &mut self.library.reloading;
        if let Some(rerun) = rerun.take() {
            *starting_data = with_changes(starting_data, &rerun.kept, &rerun.written);
        }
    }
}
