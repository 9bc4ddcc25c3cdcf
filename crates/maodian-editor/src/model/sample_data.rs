//! Reads the sample data, which replaces the game's while editing.

use maodian::files::Vfs;
use maodian::{Diagnostic, Ui, Value};
use serde_json::{Value as Json, json};

use super::fault::Result;

pub(crate) const FILE: &str = ".editor/sample.json";

pub(crate) fn read(files: &Vfs) -> Result<Json, String> {
    let bytes = files.read(FILE).map(|file| file.bytes).unwrap_or_default();
    match String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim_end() {
        "" => Ok(json!({})),
        text => {
            serde_json::from_str::<serde_json::Map<_, _>>(text).map(Json::Object).map_err(|error| error.to_string())
        }
    }
}

/// Whether an entry of the file is named after a layout, and holds what differs while that is shown.
pub(crate) fn is_for_layout(name: &str) -> bool {
    name.ends_with(".xml")
}

fn merge(data: &mut Json, changes: Json) {
    match (data, changes) {
        (Json::Object(fields), Json::Object(changes)) => {
            for (name, change) in changes {
                merge(fields.entry(name).or_insert(Json::Null), change);
            }
        }
        (data, change) => *data = change,
    }
}

/// Gives a runtime the sample data for the layout at `path`. A fault in it is reported there.
pub(crate) fn sample(ui: &mut Ui, path: &str) {
    match read(ui.files()) {
        Ok(mut data) => {
            let own = data.get(path).filter(|own| own.is_object()).cloned().unwrap_or(json!({}));
            if let Json::Object(fields) = &mut data {
                fields.retain(|name, _| !is_for_layout(name));
            }
            merge(&mut data, own);
            let given = ui.set_data("", from_json(&data));
            ui.report_failure(given);
        }
        Err(why) => ui.report(Diagnostic::warning(format!("{FILE}: {why}"))),
    }
}

fn from_json(json: &Json) -> Value {
    match json {
        Json::Null => Value::Nil,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map_or(number.as_f64().into(), Value::from),
        Json::String(text) => text.into(),
        Json::Array(items) => Value::list(items.iter().map(from_json)),
        Json::Object(fields) => Value::from_fields(fields.iter().map(|(name, value)| (name, from_json(value)))),
    }
}

pub(crate) fn to_json(value: &Value) -> Json {
    match value {
        Value::Bool(flag) => json!(flag),
        Value::Int(number) => json!(number),
        Value::Number(number) => json!(number),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Map(_) | Value::Table(_) => {
            value.fields().map(|(name, value)| (name.to_string(), to_json(value))).collect()
        }
        Value::Nil | Value::Widget(_) | Value::Opaque(_) => Json::Null,
        other => json!(other.to_string()),
    }
}
