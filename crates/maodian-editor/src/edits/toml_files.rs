//! Reading and changing the project's TOML files.

use maodian::files::PROJECT_FILE;
use toml_edit::{DocumentMut, Item, Value as Toml};

use crate::context::Context;
use crate::model::fault::{Fault, Result};

/// A TOML file of the project, with its unsaved edits. A missing or faulty one is empty.
pub(crate) fn read(context: &Context, path: &str) -> DocumentMut {
    let bytes = context.files().read(path).map(|file| file.bytes).unwrap_or_default();
    String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').parse().unwrap_or_default()
}

/// Sets or removes one of the project's settings, within an [`edit`](Context::edit).
pub(crate) fn set(context: &mut Context, keys: &[&str], value: Option<Toml>) -> Result {
    context.workspace_mut().open_or_create(PROJECT_FILE, "format = 1\n")?;
    set_in(context, PROJECT_FILE, keys, value)
}

/// Sets or removes a value of a TOML file, and keeps its comments and the rest of the file.
pub(crate) fn set_in(context: &mut Context, path: &str, keys: &[&str], value: Option<Toml>) -> Result {
    let document = context.workspace_mut().open_or_create(path, "")?;
    let faulty = |why: String| Fault::Refused("refused", format!("{path}: {why}"));
    let mut file: DocumentMut =
        document.text().parse().map_err(|error: toml_edit::TomlError| faulty(error.message().into()))?;
    let Some((key, outer)) = keys.split_last() else {
        return Ok(());
    };
    let mut table = file.as_table_mut() as &mut dyn toml_edit::TableLike;
    for name in outer {
        table = table
            .entry(name)
            .or_insert(toml_edit::table())
            .as_table_like_mut()
            .ok_or_else(|| faulty(format!("`{name}` is no table")))?;
    }
    match (value, table.get_mut(key).and_then(Item::as_value_mut)) {
        (Some(mut value), Some(old)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        (Some(value), None) => _ = table.insert(key, Item::Value(value)),
        (None, _) => _ = table.remove(key),
    }
    let text = file.to_string().replace("\r\n", "\n").replace('\n', document.line_end());
    Ok(document.set_text(&text)?)
}
