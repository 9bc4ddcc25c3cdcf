//! Keeps data, and what players change in widgets, in the store without any script.

use std::collections::BTreeSet;

use maodian_data::{DataPath, same};
use maodian_value::{Text, Value, WidgetId};

use super::section_of;
use crate::props::{REMEMBER, VISIBLE};
use crate::tree::Ix;
use crate::widget::Notice;
use crate::{AddOn, Error, ErrorKind, PropertyInfo, PropertyKey, Result, Scope, ToDataPath, Ui};

/// Each is compared in every frame.
const MAX_PATHS: usize = 256;

/// A place in the data that is kept in the store.
pub(super) struct RememberedData {
    add_on: Option<AddOn>,
    key: String,
    path: DataPath,
    /// Its value when it was last compared.
    last: Value,
    /// Its value before anything was recalled.
    defaults: Value,
}

/// The key under which the store notes the [`cleared_entries`] of the data that it keeps under `key`.
fn cleared_key(key: &str) -> String {
    format!("cleared-{key}")
}

/// The entries of `defaults` that have been set to `nil` in `value`, as nested tables that end in `true`. Those that
/// were cleared `before` count too, since a script that runs again may not set its defaults again.
fn cleared_entries(value: &Value, defaults: &Value, before: &Value) -> Value {
    if value.is_nil() {
        return true.into();
    }
    if !matches!(value, Value::Map(_)) {
        return Value::Nil;
    }
    let keys: BTreeSet<_> = defaults.entries().chain(before.entries()).map(|(key, _)| key).collect();
    let cleared = Value::table(keys.into_iter().map(|key| {
        let inner = cleared_entries(value.entry(&key), defaults.entry(&key), before.entry(&key));
        (key, inner)
    }));
    if cleared.entries().next().is_some() { cleared } else { Value::Nil }
}

/// `saved`, with the entries that only `defaults` has, which a newer version of the game may have added. The
/// `cleared` ones stay out.
fn with_defaults(saved: &Value, defaults: &Value, cleared: &Value) -> Value {
    match (saved, defaults) {
        (Value::Nil, _) if matches!(cleared, Value::Bool(true)) => Value::Nil,
        (Value::Nil, _) => defaults.clone(),
        (Value::Map(_), Value::Map(_)) => {
            let keys = saved.entries().chain(defaults.entries()).map(|(key, _)| key);
            Value::table(keys.map(|key| {
                let merged = with_defaults(saved.entry(&key), defaults.entry(&key), cleared.entry(&key));
                (key, merged)
            }))
        }
        _ => saved.clone(),
    }
}

impl Ui {
    /// Keeps the data at a path, such as `settings`, in the [store](Self::store) from now on. What was kept there
    /// before is written over the data, so set the defaults first.
    pub fn remember(&mut self, path: impl ToDataPath) -> Result {
        self.remember_in(&self.host_scope.clone(), path)
    }

    /// As [`remember`](Self::remember), for a script in `scope`. An add-on's path starts at its branch.
    pub fn remember_in(&mut self, scope: &Scope, path: impl ToDataPath) -> Result {
        let add_on = scope.add_on().cloned();
        let path = path.to_data_path()?;
        let key = format!("data:{path}");
        let branch = add_on.iter().flat_map(|add_on| add_on.data_path().steps());
        let path: DataPath = branch.chain(path.steps()).cloned().collect();
        let defaults = self.data_at(&path).clone();
        let remembered = &mut self.stored.remembered;
        remembered.retain(|other| other.add_on != add_on || other.key != key);
        if remembered.iter().filter(|other| other.add_on == add_on).count() >= MAX_PATHS {
            let message = format!("the limit of {MAX_PATHS} remembered paths is reached");
            return Err(Error::of(ErrorKind::Limit, message, None));
        }
        let at = remembered.len();
        remembered.push(RememberedData { add_on, key, path, last: Value::Nil, defaults });
        self.recall_data(at)
    }

    fn recall_data(&mut self, at: usize) -> Result {
        let RememberedData { add_on, key, path, .. } = &self.stored.remembered[at];
        let section = section_of(add_on.as_ref());
        let cleared = self.stored.get(&section, &cleared_key(key));
        let value = with_defaults(&self.stored.get(&section, key), self.data_at(path), &cleared);
        let path = path.clone();
        self.set_data(&path, value)?;
        // Defaults aren't stored until something changes, so that a later version's defaults still apply.
        self.stored.remembered[at].last = self.data_at(&path).clone();
        Ok(())
    }

    /// Copies the remembered data that has changed into the store. Data that is missing for now keeps its entry.
    #[inline]
    pub(crate) fn store_remembered_data(&mut self) {
        for at in 0..self.stored.remembered.len() {
            let remembered = &self.stored.remembered[at];
            let value = self.data_at(&remembered.path);
            if value.is_nil() || same(value, &remembered.last) {
                continue;
            }
            let value = value.clone();
            let section = section_of(remembered.add_on.as_ref());
            let key = remembered.key.clone();
            let cleared_key = cleared_key(&key);
            let cleared = cleared_entries(&value, &remembered.defaults, &self.stored.get(&section, &cleared_key));
            self.stored.remembered[at].last = value.clone();
            let stored =
                self.stored.set(&section, &key, value).and_then(|()| self.stored.set(&section, &cleared_key, cleared));
            self.report_failure(stored);
        }
    }

    pub(crate) fn forget_remembered_of(&mut self, add_on: &AddOn) {
        self.store_remembered_data();
        self.stored.remembered.retain(|remembered| remembered.add_on.as_ref() != Some(add_on));
    }

    /// Applies a store that was loaded late to the data and widgets that exist already.
    pub(super) fn recall_all(&mut self) {
        for at in 0..self.stored.remembered.len() {
            let recalled = self.recall_data(at);
            self.report_failure(recalled);
        }
        for ix in self.tree.live() {
            self.recall_soon(ix);
        }
        self.deliver_notices();
    }

    /// The section and the key of a widget that has a `remember`.
    #[inline]
    fn entry_of(&self, ix: Ix) -> Option<(Text, String)> {
        let name = self.tree[ix].find(REMEMBER.key())?.as_str().filter(|name| !name.is_empty())?;
        Some((section_of(self.tree[ix].scope.add_on()), format!("widget:{name}")))
    }

    /// Stores a player's edit, if the widget has a `remember`.
    pub(crate) fn remember_edit(&mut self, ix: Ix, info: &PropertyInfo, value: &Value) {
        let Some((section, key)) = self.entry_of(ix) else { return };
        let is_secret = self.tree[ix].find(PropertyKey::of("password")).is_some_and(Value::is_truthy);
        if info.key == VISIBLE || is_secret {
            return;
        }
        let mut edits = self.stored.get(&section, &key);
        edits.set_entry((&*info.name).into(), value.to_plain());
        let stored = self.stored.set(&section, &key, edits);
        self.report_failure(stored);
    }

    /// Has a widget's stored edits applied once the present walk is over.
    #[inline]
    pub(crate) fn recall_soon(&mut self, ix: Ix) {
        if self.tree[ix].find(REMEMBER.key()).is_some() {
            self.notify(ix, Notice::Recall);
        }
    }

    /// An edit that no longer fits the widget is skipped.
    pub(crate) fn recall_edits(&mut self, widget: WidgetId) {
        let Some((section, key)) = self.tree.index(widget).and_then(|ix| self.entry_of(ix)) else { return };
        for (property, value) in self.stored.get(&section, &key).fields() {
            self.edit(widget, property.as_str(), value.clone());
        }
    }
}
