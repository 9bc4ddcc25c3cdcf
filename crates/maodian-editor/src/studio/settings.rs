//! The project's settings, as a form over `maodian.toml`.

use maodian::files::PROJECT_FILE;
use toml_edit::{DocumentMut, Item, Value as Toml};

use crate::{Area, Changes, Device, Editor, Fault, Result};

/// Each control's id, and the setting that it edits.
const FIELDS: [(&str, &[&str]); 6] = [
    ("setting_entry", &["entry"]),
    ("setting_design", &["screen", "design"]),
    ("setting_fit", &["screen", "fit"]),
    ("setting_fonts", &["text", "fonts"]),
    ("setting_language", &["text", "language"]),
    ("setting_theme", &["look", "theme"]),
];

pub(super) fn install(editor: &mut Editor) -> Result {
    editor.add_panel(Area::Beside, "project", "project.xml")?;
    for (id, keys) in FIELDS {
        let control = editor.find(id)?;
        let is_typed = editor.ui.type_name(control) == Some("Edit");
        editor.on(control, "submit", |editor, _| {
            editor.ui.clear_focus();
            Ok(())
        })?;
        editor.on(control, if is_typed { "blur" } else { "change" }, move |editor, _| {
            let typed = editor.read(control, if is_typed { "text" } else { "value" });
            editor.changed(Changes::PANELS);
            if typed == spelt(editor, keys) {
                return Ok(());
            }
            let was_designed = editor.stage.device() == Device::of_project(&editor.project_file());
            editor.edit("step-setting", |editor| set(editor, keys, parse(keys, typed.trim())))?;
            if was_designed {
                editor.set_device(Device::of_project(&editor.project_file()));
            }
            Ok(())
        })?;
    }
    editor.watch(Changes::DOCUMENT | Changes::PANELS, |editor, _| {
        for (id, keys) in FIELDS.into_iter().take(if editor.shows_panel("project") { FIELDS.len() } else { 0 }) {
            editor.put(id, if id == "setting_fit" { "value" } else { "text" }, spelt(editor, keys))?;
        }
        Ok(())
    });
    Ok(())
}

fn parse(keys: &[&str], typed: &str) -> Option<Toml> {
    let words = |separators: &'static [char]| typed.split(separators).map(str::trim).filter(|word| !word.is_empty());
    match keys {
        _ if typed.is_empty() => None,
        [_, "design"] => {
            Some(words(&[' ', ',', 'x', '×']).map(|word| word.parse::<i64>().map_or(word.into(), Toml::from)).collect())
        }
        [_, "fonts"] => Some(words(&[',']).collect()),
        _ => Some(typed.into()),
    }
}

/// A TOML file of the project, with its unsaved edits. A missing or faulty one is empty.
pub(super) fn read(editor: &Editor, path: &str) -> DocumentMut {
    let bytes = editor.files().read(path).map(|file| file.bytes).unwrap_or_default();
    String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').parse().unwrap_or_default()
}

fn spelt(editor: &Editor, keys: &[&str]) -> String {
    let word = |value: &Toml| value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), str::to_owned);
    let file = read(editor, PROJECT_FILE);
    match keys.iter().try_fold(file.as_item(), |item, key| item.get(key)).and_then(Item::as_value) {
        Some(Toml::Array(items)) => {
            items.iter().map(word).collect::<Vec<_>>().join(if keys[1] == "design" { " × " } else { ", " })
        }
        value => value.map(word).unwrap_or_default(),
    }
}

/// Sets or removes one of the project's settings, within an [`edit`](Editor::edit).
pub(super) fn set(editor: &mut Editor, keys: &[&str], value: Option<Toml>) -> Result {
    editor.workspace_mut().open_or_create(PROJECT_FILE, "format = 1\n")?;
    set_in(editor, PROJECT_FILE, keys, value)
}

/// Sets or removes a value of a TOML file, and keeps its comments and the rest of the file.
pub(super) fn set_in(editor: &mut Editor, path: &str, keys: &[&str], value: Option<Toml>) -> Result {
    let document = editor.workspace_mut().open_or_create(path, "")?;
    let faulty = |why: String| Fault::Refused("refused", format!("{path}: {why}"));
    let mut file: DocumentMut =
        document.text().parse().map_err(|error: toml_edit::TomlError| faulty(error.message().into()))?;
    let (Some((key, outer)), mut table) = (keys.split_last(), file.as_table_mut() as &mut dyn toml_edit::TableLike)
    else {
        return Ok(());
    };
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
