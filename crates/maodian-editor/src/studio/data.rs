//! Sample data, which stands in for the game's while editing. It is kept in a folder that is never packed.

use maodian::files::Vfs;
use maodian::{Diagnostic, Ui, Value};
use maodian_document::Node;
use serde_json::{Value as Json, json};

use super::source::Mirror;
use crate::{Area, Changes, Command, Editor, Fault, Result};

const FILE: &str = ".editor/sample.json";
const SAMPLE_ROWS: usize = 6;

pub(super) fn install(editor: &mut Editor) -> Result {
    editor.add_panel(Area::Bottom, "data", "data.xml")?;
    let field = editor.find("data_text")?;
    editor.on(field, "change", move |editor, _| {
        editor.workspace_mut().open_or_create(FILE, "")?;
        Mirror { field, path: FILE }.write(editor)
    })?;
    editor.on_history_keys(field)?;
    editor.watch(Changes::DOCUMENT | Changes::PANELS, |editor, _| {
        if editor.shows_panel("data") {
            Mirror { field: editor.find("data_text")?, path: FILE }.show(editor)?;
            editor.show("data_fault", read(&editor.files()).err())?;
        }
        Ok(())
    });
    let capture = |editor: &mut Editor| {
        let data = editor.stage.game.as_ref().ok_or(Fault::refused("not-playing"))?.data("");
        store(editor, &to_json(&data))
    };
    let commands = [
        Command::panel("show-data"),
        Command::new("invent-data", invent).when(Editor::can_edit),
        Command::new("capture-data", capture).when(|editor| editor.stage.is_playing()),
    ];
    editor.add_commands("", commands)
}

fn read(files: &Vfs) -> Result<Json, String> {
    let bytes = files.read(FILE).map(|file| file.bytes).unwrap_or_default();
    match String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim_end() {
        "" => Ok(json!({})),
        text => {
            serde_json::from_str::<serde_json::Map<_, _>>(text).map(Json::Object).map_err(|error| error.to_string())
        }
    }
}

/// Gives a runtime the sample data. A fault in it is reported there.
pub(crate) fn sample(ui: &mut Ui) {
    match read(ui.files()) {
        Ok(data) => {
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

fn to_json(value: &Value) -> Json {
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

fn store(editor: &mut Editor, data: &Json) -> Result {
    editor.edit("step-data", |editor| {
        Ok(editor.workspace_mut().open_or_create(FILE, "")?.set_text(&format!("{data:#}\n"))?)
    })?;
    editor.show_panel("data")
}

/// The plain paths that an attribute's expressions read, such as `bag.gold`.
fn paths_in(value: &str) -> impl Iterator<Item = &str> {
    let expressions = value.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let code = expressions.flat_map(|expression| expression.split(['\'', '"']).step_by(2));
    let words = code.flat_map(|code| code.split_inclusive(|it: char| !(it.is_alphanumeric() || "_.".contains(it))));
    let names = words
        .filter(|word| !word.ends_with('('))
        .map(|word| word.trim_end_matches(|it: char| !it.is_alphanumeric() && it != '_'));
    names.filter(|name| name.starts_with(char::is_alphabetic) && !name.contains("..")).filter(|name| {
        let first = name.split('.').next().unwrap_or_default();
        !["and", "or", "not", "nil", "true", "false", "index", "palette"].contains(&first)
    })
}

/// Puts `value` at a dotted path unless something is there, and gives what is there then.
fn ensure<'a>(data: &'a mut Json, path: &str, value: Json) -> Option<&'a mut Json> {
    let place = path
        .split('.')
        .try_fold(data, |outer, name| (outer.is_null() || outer.is_object()).then(|| &mut outer[name]))?;
    if place.is_null() {
        *place = value;
    }
    Some(place)
}

/// Adds a made-up value for each path that the active document reads and the data lacks.
fn invent(editor: &mut Editor) -> Result {
    let mut data = read(&editor.files()).map_err(|why| Fault::Refused("refused", why))?;
    let images = editor.paths(&crate::inspector::IMAGES);
    let made_up = |attribute: &str, path: &str, row: usize| {
        let name = path.rsplit('.').next().unwrap_or(path);
        let says = |words: &[&str]| words.iter().any(|word| name.contains(word));
        match attribute {
            "visible" | "enabled" | "checked" => json!(true),
            "fill" | "opacity" => json!(0.6),
            "src" | "icon" => json!(images.get(row % images.len().max(1))),
            _ if says(&["count", "price", "gold", "level", "amount", "cost"]) => json!(10 * (row + 1)),
            "value" | "min" | "max" | "count" | "width" | "height" => json!(50),
            _ => json!(format!("{name} {}", row + 1)),
        }
    };
    for node in editor.document().nodes() {
        let component = node.outwards().find(|outer| outer.name() == "Component");
        let list = node.outwards().skip(1).find_map(|outer: Node<'_>| paths_in(outer.get("items")?).next());
        for (attribute, path) in node
            .attributes()
            .filter(|(name, _)| !name.starts_with("on-"))
            .flat_map(|(name, value)| paths_in(value).map(move |path| (name, path)))
        {
            let first = path.split('.').next().unwrap_or(path);
            match (path.strip_prefix("item."), list) {
                _ if component.is_some_and(|it| it.attributes().any(|(name, _)| name.replace('-', "_") == first)) => {}
                (Some(field), Some(list)) => {
                    let rows = ensure(&mut data, list, json!([])).and_then(Json::as_array_mut);
                    for (row, item) in rows.into_iter().flatten().enumerate() {
                        ensure(item, field, made_up(attribute, field, row));
                    }
                }
                _ if first == "item" => {}
                _ if attribute == "items" => _ = ensure(&mut data, path, json!(vec![json!({}); SAMPLE_ROWS])),
                _ => _ = ensure(&mut data, path, made_up(attribute, path, 0)),
            }
        }
    }
    store(editor, &data)
}
