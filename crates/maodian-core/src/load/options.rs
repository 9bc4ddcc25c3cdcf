//! How a layout is opened, and the same as a table, for scripts and C.

use std::time::Duration;

use maodian_value::{TableKey, Value};

use crate::{Error, ErrorKind, FromValue, Layer, Result, Sandbox, did_you_mean};

/// How [`Ui::open_with`](crate::Ui::open_with) opens a layout.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpenOptions {
    /// If the layout is open already, that one is shown, raised and given the arguments instead.
    pub single: bool,
    /// It goes on the navigation stack, and hides the layout that was on top until it closes.
    pub stack: bool,
    /// On the stack, whether Escape and the gamepad's back close it. They do by default.
    pub back: bool,
    /// It is an add-on, which is confined to what this allows.
    pub sandbox: Option<Sandbox>,
}

impl Default for OpenOptions {
    fn default() -> Self {
        Self { single: false, stack: false, back: true, sandbox: None }
    }
}

impl OpenOptions {
    /// Reads a table with the fields' names, or `Nil`. A sandbox's `time` is in seconds.
    ///
    /// An unknown name is an error, since a misspelt `sandbox` would otherwise leave an add-on unconfined.
    pub fn from_value(table: &Value) -> Result<Self> {
        let mut options = Self::default();
        for (name, value) in entries(table, "options")? {
            match name.as_str() {
                "single" => options.single = flag(&name, value)?,
                "stack" => options.stack = flag(&name, value)?,
                "back" => options.back = flag(&name, value)?,
                "sandbox" => options.sandbox = sandbox(value)?,
                _ => return Err(unknown("there is no option", &name, &["single", "stack", "back", "sandbox"])),
            }
        }
        Ok(options)
    }
}

fn sandbox(table: &Value) -> Result<Option<Sandbox>> {
    const NAMES: [&str; 9] = ["data", "host", "hear", "send", "files", "layer", "memory", "time", "widgets"];
    let mut sandbox = Sandbox::default();
    if let Value::Bool(is_confined) = table {
        return Ok(is_confined.then_some(sandbox));
    }
    for (name, value) in entries(table, "sandbox")? {
        match name.as_str() {
            "data" => sandbox.data = Some(value.as_str().ok_or_else(|| mismatch(&name, "a path", value))?.into()),
            "host" => sandbox.host = strings(&name, value)?,
            "hear" => sandbox.hear = strings(&name, value)?,
            "send" => sandbox.send = strings(&name, value)?,
            "files" => sandbox.files = strings(&name, value)?,
            "layer" => {
                let layer = Layer::KIND.coerce(value.clone());
                let invalid = |error| Error::of(ErrorKind::Value, format!("invalid `layer`: {error}"), None);
                sandbox.layer = Layer::from_value(&layer.map_err(invalid)?);
            }
            "memory" => sandbox.memory = count(&name, value)?,
            "widgets" => sandbox.widgets = count(&name, value)?,
            "time" => {
                let time = value.as_number().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
                sandbox.time = time.ok_or_else(|| mismatch(&name, "a number of seconds", value))?;
            }
            _ => return Err(unknown("a sandbox has no option", &name, &NAMES)),
        }
    }
    Ok(Some(sandbox))
}

/// The entries of a table that has only names as keys, or of `Nil`.
fn entries<'a>(table: &'a Value, what: &str) -> Result<Vec<(String, &'a Value)>> {
    let wrong = || mismatch(what, "a table of names", table);
    if !table.is_nil() && !table.is_table() {
        return Err(wrong());
    }
    let named =
        |(key, value)| if let TableKey::Text(name) = key { Ok((name.to_string(), value)) } else { Err(wrong()) };
    table.entries().map(named).collect()
}

fn flag(name: &str, value: &Value) -> Result<bool> {
    if let Value::Bool(flag) = value { Ok(*flag) } else { Err(mismatch(name, "`true` or `false`", value)) }
}

fn count(name: &str, value: &Value) -> Result<usize> {
    let count = value.as_int().and_then(|count| usize::try_from(count).ok()).filter(|count| *count > 0);
    count.ok_or_else(|| mismatch(name, "a whole number from 1", value))
}

fn strings(name: &str, list: &Value) -> Result<Vec<String>> {
    let is_list = list.is_table() && list.entry_count() == list.items().len();
    let strings: Option<Vec<String>> = list.items().iter().map(|item| item.as_str().map(String::from)).collect();
    strings.filter(|_| is_list).ok_or_else(|| mismatch(name, "a list of strings", list))
}

fn mismatch(name: &str, wanted: &str, found: &Value) -> Error {
    Error::of(ErrorKind::Value, format!("invalid `{name}`: expected {wanted}, found {}", found.describe()), None)
}

fn unknown(start: &str, name: &str, known: &[&str]) -> Error {
    Error::of(ErrorKind::Unknown, format!("{start} `{name}`"), did_you_mean(name, known.iter().copied()))
}
