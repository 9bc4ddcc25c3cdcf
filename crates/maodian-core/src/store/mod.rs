//! The store: a few values that outlast the program. The host saves and loads it as text.

mod json;
mod remember;

use std::collections::BTreeMap;

use maodian_data::{Footprint, same};
use maodian_value::{Map, Text, Value};
use serde_json::Value as Json;

use self::remember::RememberedData;
use crate::{AddOn, Error, ErrorKind, Result, Scope, Ui};

/// How much the game, and each add-on, may keep.
const MAX_BYTES: usize = 1 << 20;
/// About what an entry takes beside its key and its value.
const ENTRY_BYTES: usize = 64;
const VERSION: i64 = 1;

#[derive(Default)]
pub(crate) struct Stored {
    /// The game's entries, and each add-on's.
    sections: BTreeMap<Text, Map>,
    has_changed: bool,
    remembered: Vec<RememberedData>,
}

fn section_of(add_on: Option<&AddOn>) -> Text {
    add_on.map_or("game".into(), |add_on| format!("add-on:{}", add_on.path()).into())
}

fn entry_bytes(key: &str, value: &Value) -> usize {
    Footprint::of(value, 0).map_or(0, |footprint| footprint.bytes).saturating_add(key.len() + ENTRY_BYTES)
}

impl Stored {
    fn get(&self, section: &str, key: &str) -> Value {
        self.sections.get(section).and_then(|entries| entries.get(key)).cloned().unwrap_or_default()
    }

    fn set(&mut self, section: &Text, key: &str, value: Value) -> Result {
        if same(&self.get(section, key), &value) {
            return Ok(());
        }
        let entries = self.sections.entry(section.clone()).or_default();
        if value.is_nil() {
            entries.remove(key);
        } else {
            let others = entries.iter().filter(|(other, _)| *other != key);
            let others: usize = others.map(|(key, value)| entry_bytes(key, value)).sum();
            if others.saturating_add(entry_bytes(key, &value)) > MAX_BYTES {
                let message = format!("the store would hold more than its limit of {} MiB", MAX_BYTES >> 20);
                return Err(Error::of(ErrorKind::Limit, message, None));
            }
            json::check(&value, 0)?;
            entries.insert(key.into(), value);
        }
        self.has_changed = true;
        Ok(())
    }
}

impl Ui {
    /// Keeps a value in the store, as a script's `ui.store` does. `Nil` removes it.
    pub fn store(&mut self, key: &str, value: impl Into<Value>) -> Result {
        self.store_in(&self.host_scope.clone(), key, value)
    }

    /// As [`store`](Self::store), for a script in `scope`. An add-on has keys of its own.
    pub fn store_in(&mut self, scope: &Scope, key: &str, value: impl Into<Value>) -> Result {
        self.stored.set(&section_of(scope.add_on()), &format!("value:{key}"), value.into())
    }

    /// The value that was [stored](Self::store) under a key, or `Nil`.
    pub fn stored(&self, key: &str) -> Value {
        self.stored_in(&self.host_scope, key)
    }

    /// As [`stored`](Self::stored), for a script in `scope`.
    pub fn stored_in(&self, scope: &Scope, key: &str) -> Value {
        self.stored.get(&section_of(scope.add_on()), &format!("value:{key}"))
    }

    /// The whole store as text for the host to save, if it has changed since this was last called.
    pub fn take_store(&mut self) -> Option<String> {
        self.store_remembered_data();
        if !std::mem::take(&mut self.stored.has_changed) {
            return None;
        }
        let section = |entries: &Map| -> Json {
            entries.iter().map(|(key, value)| (key.as_str(), json::from_value(value))).collect()
        };
        let sections = self.stored.sections.iter().map(|(name, entries)| (name.as_str(), section(entries)));
        Some(format!("{:#}\n", sections.chain([("version", VERSION.into())]).collect::<Json>()))
    }

    /// Reads text that [`take_store`](Self::take_store) gave, and applies it to what is remembered. Call it before
    /// opening layouts, so that their scripts find it. Empty text is an empty store. After an error, nothing has changed.
    pub fn load_store(&mut self, text: &str) -> Result {
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.is_empty() {
            return Ok(());
        }
        let unreadable = |cause: &str| Error::of(ErrorKind::File, format!("the store can't be read: {cause}"), None);
        let whole: Json = serde_json::from_str(text).map_err(|error| unreadable(&error.to_string()))?;
        if whole.get("version").and_then(Json::as_i64) != Some(VERSION) {
            return Err(unreadable(&format!("its `version` is not {VERSION}")));
        }
        for (name, section) in whole.as_object().into_iter().flatten() {
            for (key, value) in section.as_object().into_iter().flatten() {
                let entries = self.stored.sections.entry(name.into()).or_default();
                entries.insert(key.into(), json::to_value(value));
            }
        }
        self.recall_all();
        Ok(())
    }
}
