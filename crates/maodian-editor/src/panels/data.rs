//! Sample data, which stands in for the game's while editing. It is kept in a folder that is never packed.

use maodian_document::Node;
use serde_json::{Value as Json, json};

use crate::context::Context;
use crate::context::areas::Area;
use crate::context::command::Command;
use crate::context::handles::{Handles, handles};
use crate::edits::file_field::FileField;
use crate::model::attributes::IMAGES;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::sample_data::{FILE, read, to_json};

const SAMPLE_ROWS: usize = 6;

handles! {
    struct Widgets {
        data_text,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    context.add_panel(Area::Bottom, "data", "data.xml")?;
    Widgets::install(context)?;
    let field = Widgets::of(context).data_text;
    context.on(field, "change", move |context, _| {
        context.workspace_mut().open_or_create(FILE, "")?;
        FileField { field, path: FILE }.write(context)
    })?;
    context.on_history_keys(field)?;
    context.watch(Changes::DOCUMENT | Changes::PANELS, |context, _| {
        if context.shows_panel("data") {
            FileField { field: Widgets::of(context).data_text, path: FILE }.show(context)?;
            context.show("data_fault", read(&context.files()).err())?;
        }
        Ok(())
    });
    let capture = |context: &mut Context| {
        let data = context.stage.game.as_ref().ok_or(Fault::refused("not-playing"))?.data("");
        store(context, &to_json(&data))
    };
    let commands = [
        Command::panel("show-data"),
        Command::new("invent-data", invent).when(Context::can_edit),
        Command::new("capture-data", capture).when(|context| context.stage.is_playing()),
    ];
    context.add_commands("", commands)
}

fn store(context: &mut Context, data: &Json) -> Result {
    context.edit("step-data", |context| {
        Ok(context.workspace_mut().open_or_create(FILE, "")?.set_text(&format!("{data:#}\n"))?)
    })?;
    context.show_panel("data")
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
        !["and", "or", "not", "nil", "true", "false", "index", "source_index", "palette"].contains(&first)
    })
}

/// Sets a dotted path to `value` unless it has one already, and returns the value at that path.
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
fn invent(context: &mut Context) -> Result {
    let mut data = read(&context.files()).map_err(|why| Fault::Refused("refused", why))?;
    let images = context.paths(&IMAGES);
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
    for node in context.document().nodes() {
        let component = node.outwards().find(|outer| outer.name() == "Component");
        let list = node.outwards().skip(1).find_map(|outer: Node<'_>| paths_in(outer.get("items")?).next());
        if let Some((list, field)) = list.zip(node.get("field").filter(|_| node.name() == "Column")) {
            let rows = ensure(&mut data, list, json!([])).and_then(Json::as_array_mut);
            for (row, item) in rows.into_iter().flatten().enumerate() {
                ensure(item, field, made_up("text", field, row));
            }
        }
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
    store(context, &data)
}
