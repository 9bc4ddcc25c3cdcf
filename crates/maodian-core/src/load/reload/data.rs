//! Keeps `ui.data` through a reload, although the scripts that gave it its first values run again.

use maodian_value::{Map, Value};

use crate::Ui;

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

    pub(super) fn merge_data(&mut self, kept: &Value) {
        let (written, starting) = (self.data(""), &mut self.library.reloading.starting_data);
        let data = merged(starting, kept, &written);
        *starting = with_changes(starting, kept, &written);
        let result = self.set_data("", data);
        self.report_failure(result);
    }
}
