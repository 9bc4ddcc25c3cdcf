//! The Window menu and the status bar.

use maodian::Value;

use super::{docking, files, start, tabs};
use crate::context::command::Command;
use crate::context::handles::{Handles, handles};
use crate::context::notices::install_notices;
use crate::context::{Context, dialogs, picker};
use crate::model::attributes::number;
use crate::model::changes::Changes;
use crate::model::fault::Result;

const LANGUAGES: [(&str, &str); 2] = [("language-english", "en"), ("language-chinese", "zh-CN")];

handles! {
    struct Widgets {
        status_format,
        status_place,
        status_selection,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    Widgets::install(context)?;
    let default = if context.options.locale.starts_with("zh") { "zh-CN" } else { "en" }.to_owned();
    context.ui.set_language(&context.settings.get("language").unwrap_or(default));
    dialogs::file_dialog::install(context)?;
    dialogs::install(context)?;
    picker::install(context)?;
    files::install(context)?;
    tabs::install(context)?;
    start::install(context)?;

    let palette =
        Command::new("commands", Context::pick_command).keys(&["ctrl+shift+p", "ctrl+k"]).while_typing().unlisted();
    context.add_commands("window", [palette])?;
    docking::install(context)?;
    let languages = LANGUAGES.map(|(name, tag)| {
        let set_language = move |context: &mut Context| {
            context.ui.set_language(tag);
            context.settings.set("language", tag);
            context.changed(Changes::LANGUAGE);
            Ok(())
        };
        Command::new(name, set_language).checked(move |context| context.ui.language() == tag)
    });
    context.add_commands("window", languages)?;
    context.watch(Changes::all() - Changes::FRAME - Changes::OVERLAY, show_status);
    install_notices(context)
}

fn show_status(context: &mut Context, _: Changes) -> Result {
    let count = context.tab.selection.len();
    let trail = context.selected().map(|node| {
        let names: Vec<_> = node.outwards().map(|it| it.get("id").or(it.get("name")).unwrap_or(it.name())).collect();
        names.into_iter().rev().skip(1).collect::<Vec<_>>().join("  ›  ")
    });
    let selection = match count {
        0 | 1 => trail.unwrap_or_default(),
        _ => context.text_with("selected-count", Value::map([("count", count)])),
    };
    context.put(Widgets::of(context).status_selection, "text", selection)?;
    let place = context.selected().map(|node| node.id()).filter(|_| count == 1).and_then(|node| {
        let model = context.model();
        model.ui.local_rect(model.widget(node)?)
    });
    let numbers = place.map(|rect| [rect.origin.x, rect.origin.y, rect.size.x, rect.size.y].map(number));
    context.put(
        Widgets::of(context).status_place,
        "text",
        numbers.map(|[x, y, width, height]| format!("{x}, {y}    {width} × {height}")),
    )?;
    let document = context.document();
    let line_end = if document.line_end() == "\r\n" { "CRLF" } else { "LF" };
    let format = format!("{}    {line_end}", document.foreign_encoding().unwrap_or("UTF-8"));
    context.put(Widgets::of(context).status_format, "text", Some(format).filter(|_| !context.tab.path.is_empty()))?;
    let read_only_reason =
        context.read_only_reason().filter(|message| *message != "playing").map(|message| context.text(message));
    context.show("canvas.obstacle", read_only_reason)
}
