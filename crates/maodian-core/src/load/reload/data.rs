//! Keeps `ui.data` through a reload, although the scripts that gave it its first values run again.

use maodian_data::same;
use maodian_value::Value;

use super::Reloading;
use crate::Ui;

/// The data while scripts run again.
pub(super) struct Rerun {
    kept: Value,
    /// `kept`, with all that the scripts have written so far.
    written: Value,
    /// The merged data that the scripts last saw.
    merged: Value,
}

impl Rerun {
    pub(super) fn new(kept: &Value) -> Self {
        Self { kept: kept.clone(), written: kept.clone(), merged: kept.clone() }
    }
}

/// Whether its entries are merged one by one. A list is taken whole, since its items move.
fn has_keys(value: &Value) -> bool {
    matches!(value, Value::Map(_) | Value::Table(_))
}

/// Applies the changes between `before` and `after` to `known`.
fn with_changes(known: &Value, before: &Value, after: &Value) -> Value {
    if same(before, after) {
        known.clone()
    } else if has_keys(before) && has_keys(after) {
        Value::table(after.entries().map(|(key, value)| {
            let entry = with_changes(known.entry(&key), before.entry(&key), value);
            (key, entry)
        }))
    } else {
        after.clone()
    }
}

/// What the scripts wrote wins only where it differs from what they wrote last time.
fn merged(starting: &Value, kept: &Value, written: &Value) -> Value {
    if same(kept, written) || same(starting, written) {
        kept.clone()
    } else if has_keys(kept) && has_keys(written) {
        let added = written.entries().filter(|(key, _)| kept.entry(key).is_nil());
        Value::table(kept.entries().chain(added).map(|(key, _)| {
            let entry = merged(starting.entry(&key), kept.entry(&key), written.entry(&key));
            (key, entry)
        }))
    } else {
        written.clone()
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
