//! Sample data, which stands in for the game's while editing. It is kept in a folder that is never packed.

mod inventing;
mod needs;

use maodian_document::Document;
use serde_json::Value as Json;

use crate::context::Context;
use crate::context::areas::Area;
use crate::context::command::Command;
use crate::context::handles::{Handles, handles};
use crate::edits::assets::plain;
use crate::edits::file_field::FileField;
use crate::edits::messages::catalog;
use crate::model::attributes::IMAGES;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::sample_data::{FILE, is_for_layout, read, to_json};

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
        let mut captured = to_json(&data);
        if let (Json::Object(fields), Ok(Json::Object(old))) = (&mut captured, read(&context.files())) {
            fields.extend(old.into_iter().filter(|(name, _)| is_for_layout(name)));
        }
        store(context, &captured)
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

/// The active document, the theme, and all that they import.
fn with_imports(context: &Context) -> Vec<Document> {
    let mut documents: Vec<Document> = Vec::new();
    let mut waiting: Vec<_> = context.project_file().theme.into_iter().chain([context.tab.path.clone()]).collect();
    while let Some(path) = waiting.pop() {
        let is_new = documents.iter().all(|known| known.path() != path);
        if let Some(document) = context.text_of(&path).filter(|_| is_new).map(|text| Document::new(&path, text)) {
            waiting.extend(needs::imports(&document));
            documents.push(document);
        }
    }
    documents
}

/// Adds a made-up value for each path that the active document reads and the data lacks.
fn invent(context: &mut Context) -> Result {
    let before = read(&context.files()).map_err(|why| Fault::Refused("refused", why))?;
    let mut images = plain(context.paths(&IMAGES));
    images.retain(|path| !path.starts_with('.'));
    let catalog = catalog(context).ok();
    let uses = needs::find(&with_imports(context), &context.stage.model.ui, catalog.as_ref(), &images);
    let mut data = before.clone();
    inventing::fill_in(&mut data, &uses);
    if data == before {
        context.tell("nothing-to-invent", "");
        return context.show_panel("data");
    }
    store(context, &data)
}
