//! The user's settings, which last from run to run.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::str::FromStr;

use maodian_document::write_atomically;

/// Values by name that last from run to run, in a file of `name=value` lines.
#[derive(Debug, Default)]
pub struct Settings {
    file: Option<PathBuf>,
    values: BTreeMap<String, String>,
    /// The names that were set since the file was last written.
    changed: BTreeSet<String>,
}

impl Settings {
    /// Where the user's settings belong: `MAODIAN_STATE`, or else the system's folder for such things.
    pub fn user_folder() -> Option<PathBuf> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let at_home = variable("HOME").map(|home| home.join(".local/state"));
        let system = variable("XDG_STATE_HOME").or(variable("APPDATA")).or(at_home);
        variable("MAODIAN_STATE").or(system.map(|folder| folder.join("maodian")))
    }

    pub(crate) fn load(file: Option<PathBuf>) -> Self {
        let text = file.as_ref().and_then(|file| std::fs::read_to_string(file).ok()).unwrap_or_default();
        let pairs = text.lines().filter_map(|line| line.split_once('='));
        Self {
            file,
            values: pairs.map(|(name, value)| (name.into(), value.into())).collect(),
            changed: BTreeSet::new(),
        }
    }

    /// A value, if it is there and reads as a `T`.
    pub fn get<T: FromStr>(&self, name: &str) -> Option<T> {
        self.values.get(name)?.parse().ok()
    }

    /// The items of a value that [`set_list`](Self::set_list) wrote.
    pub fn list(&self, name: &str) -> Vec<String> {
        self.values.get(name).into_iter().flat_map(|all| all.split_terminator('\t')).map(str::to_owned).collect()
    }

    /// Sets a value, which is one line.
    pub fn set(&mut self, name: &str, value: impl ToString) {
        let value = value.to_string().replace(['\r', '\n'], " ");
        if self.values.insert(name.to_owned(), value.clone()) != Some(value) {
            self.changed.insert(name.to_owned());
        }
    }

    /// Sets a value to a list of texts without tabs.
    pub fn set_list(&mut self, name: &str, items: &[String]) {
        self.set(name, items.join("\t"));
    }

    /// Writes the file if anything changed. Settings that can't be kept are no reason to stop the user.
    pub(crate) fn store(&mut self) {
        let Some(file) = self.file.as_ref().filter(|_| !self.changed.is_empty()) else { return };
        // Another editor may have written its own changes meanwhile, and those stay.
        let mut merged = Self::load(Some(file.clone())).values;
        for name in std::mem::take(&mut self.changed) {
            merged.extend(self.values.get(&name).map(|value| (name, value.clone())));
        }
        let lines: String = merged.iter().map(|(name, value)| format!("{name}={value}\n")).collect();
        _ = write_atomically(file, lines.as_bytes());
    }
}
