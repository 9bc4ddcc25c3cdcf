//! The project's messages as a table, and the language of the preview.

pub(crate) mod exchange;
mod extracting;
mod overflow;

use maodian::Value;
use maodian_document::Node;
use maodian_index::SymbolKind;

use crate::context::Context;
use crate::context::areas::Area;
use crate::context::command::Command;
use crate::context::handles::{Handles, handles};
use crate::edits::messages::{FOLDER, default_language, languages, messages, set};
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::fluent;
use crate::model::tab::Subject;

handles! {
    struct Widgets {
        language,
        messages,
        messages_search,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    context.add_panel(Area::Bottom, "languages", "languages.xml")?;
    Widgets::install(context)?;
    context.on(Widgets::of(context).language, "change", |context, event| {
        context.stage.language = Some(event.field("value").to_string());
        if let Some(game) = &mut context.stage.game {
            game.set_language(&event.field("value").to_string());
        }
        context.stage.invalidate();
        context.ui.clear_focus();
        Ok(())
    })?;
    let table = Widgets::of(context).messages;
    context.on(table, "press", |context, event| {
        let name = context.tags(event.target).find_map(|tag| Some(tag.field("name").as_str()?.to_owned()));
        let Some(name) = name else { return Ok(()) };
        context.point_at(Subject::Named(SymbolKind::Message, name));
        Ok(())
    })?;
    context.watch(Changes::TABS, |context, _| match &context.tab.subject {
        Some(Subject::Named(SymbolKind::Message, name)) => context.show("chosen_message", name.clone()),
        _ => context.show("chosen_message", Value::Nil),
    });
    context.on(table, "click", |context, event| {
        let tag = context.tags(event.target).find(|tag| !tag.field("language").is_nil()).unwrap_or_default();
        let [name, language] = ["name", "language"].map(|field| tag.field(field).to_string());
        let rect = context.ui.rect(event.target).filter(|_| !name.is_empty());
        rect.map_or(Ok(()), |rect| context.type_message(rect, name, language))
    })?;
    context.on(Widgets::of(context).messages_search, "change", |context, _| show(context, Changes::empty()))?;
    context.watch(Changes::DOCUMENT | Changes::PANELS | Changes::LANGUAGE, show);
    let is_open = |context: &Context| context.project.is_open();
    let commands = [
        Command::panel("show-languages"),
        Command::new("add-language", add_language).when(is_open),
        Command::new("add-message", add_message).when(is_open),
    ];
    context.add_commands("project", commands)?;
    extracting::install(context)?;
    exchange::install(context)
}

fn show(context: &mut Context, _: Changes) -> Result {
    let spoken: Vec<_> = context.stage.view.ui.languages().map(str::to_owned).collect();
    let choices = spoken
        .iter()
        .map(|language| (language.clone(), language.clone()))
        .chain([("pseudo".into(), context.text("pseudo"))]);
    context.put(
        Widgets::of(context).language,
        "items",
        Value::list(choices.map(|(value, text)| Value::map([("value", value), ("text", text)]))),
    )?;
    context.put(Widgets::of(context).language, "value", context.stage.view.ui.language().to_owned())?;
    context.put(Widgets::of(context).language, "visible", !spoken.is_empty())?;
    if !context.shows_panel("languages") {
        return Ok(());
    }
    let search = context.read(Widgets::of(context).messages_search, "text").to_lowercase();
    let languages = languages(context);
    let mut all = messages(context);
    let used = context.document().nodes().flat_map(Node::attributes).filter_map(|(_, value)| value.strip_prefix('@'));
    for name in used.filter(|name| fluent::is_name(name)) {
        _ = all.entry(name.into()).or_default();
    }
    let overflows = overflow::find(context, &languages);
    let missing: usize = all.values().map(|values| languages.len() - values.len()).sum();
    all.retain(|name, values| {
        name.contains(&search) || values.values().any(|(_, value)| value.to_lowercase().contains(&search))
    });
    let rows = all.iter().map(|(name, values)| {
        let cell = |language: &String| {
            let text = values.get(language).map(|(_, value)| value);
            let is_long = overflows.contains(&(language.clone(), name.clone()));
            Value::map([
                ("name", Value::from(name)),
                ("language", language.into()),
                ("text", text.into()),
                ("long", is_long.into()),
            ])
        };
        Value::map([("name", Value::from(name)), ("cells", Value::list(languages.iter().map(cell)))])
    });
    let counts = [("missing", missing.into()), ("long", overflows.len().into())];
    context.show(
        "messages",
        Value::map(counts.into_iter().chain([("rows", Value::list(rows)), ("languages", Value::list(&languages))])),
    )
}

fn add_language(context: &mut Context) -> Result {
    context.prompt("name-language", if languages(context).is_empty() { "en" } else { "" }, |context, tag| {
        if !fluent::is_name(tag) || languages(context).iter().any(|known| known == tag) {
            return Err(Fault::Refused("bad-language", tag.into()));
        }
        context.workspace_mut().open_or_create(&format!("{FOLDER}/{tag}.ftl"), "")?;
        context.changed(Changes::PROJECT);
        context.show_panel("languages")
    })
}

/// Adds a message in the default language.
fn add(context: &mut Context, name: &str, value: &str) -> Result {
    let default = default_language(context);
    match messages(context).get(name).and_then(|values| values.get(&default)) {
        _ if !fluent::is_name(name) => Err(Fault::Refused("bad-message", name.into())),
        Some((_, known)) if known != value => Err(Fault::Refused("message-exists", name.into())),
        _ => set(context, name, &default, value),
    }
}

fn add_message(context: &mut Context) -> Result {
    context.prompt("name-message", "", |context, name| {
        context.edit("step-message", |context| add(context, name, name))?;
        context.show_panel("languages")
    })
}
