//! The dropdown that picks a state or page to edit, and the banner that names the current mode.

use maodian::Value;
use maodian_document::{Node, NodeId};

use crate::context::Context;
use crate::context::command::Command;
use crate::context::handles::{Handles, handles};
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::modes::when_of;
use crate::model::tab::Condition;

const STATES: [&str; 6] = ["hover", "pressed", "focused", "disabled", "checked", "selected"];

handles! {
    struct Widgets {
        state,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    Widgets::install(context)?;
    context.on(Widgets::of(context).state, "change", |context, event| {
        let picked = event.field("value").to_string();
        context.changed(Changes::SELECTION);
        context.ui.clear_focus();
        let attribute = if picked.starts_with("page") { "if-page" } else { "state" };
        match picked.split_once(':') {
            Some((_, "")) => context.prompt(&format!("name-{attribute}"), "", move |context, name| {
                context.set_condition(Some((attribute, name.to_owned())).filter(|_| !name.is_empty()));
                Ok(())
            }),
            named => {
                context.set_condition(named.map(|(_, name)| (attribute, name.to_owned())));
                Ok(())
            }
        }
    })?;
    context.watch(Changes::RELOADED | Changes::SELECTION | Changes::LANGUAGE, list_conditions);
    context.watch(Changes::DOCUMENT | Changes::MODE | Changes::LANGUAGE, show_banner);
    context.add_commands("", [Command::new("leave-mode", Context::leave_mode).unlisted()])
}

fn list_conditions(context: &mut Context, _: Changes) -> Result {
    let document = context.document();
    let whens = context.selected().into_iter().flat_map(Node::children).filter(|node| node.name() == "When");
    let mut all: Vec<Condition> =
        STATES.into_iter().chain(whens.filter_map(|when| when.get("state"))).map(|it| ("state", it.into())).collect();
    let pages = document
        .nodes()
        .flat_map(|node| ["page", "pages", "if-page"].into_iter().filter_map(move |name| node.get(name)));
    all.extend(
        pages.filter(|pages| !pages.contains('{')).flat_map(str::split_whitespace).map(|page| ("if-page", page.into())),
    );
    all.extend(context.tab.condition.clone());
    let key = |(attribute, name): &Condition| format!("{}:{name}", attribute.trim_start_matches("if-"));
    let mut items = vec![("normal".to_owned(), context.text("state-normal"))];
    for condition in &all {
        let mark = if context.selected().is_some_and(|node| when_of(node, condition).is_some()) { " •" } else { "" };
        let name = if condition.0 == "state" {
            context.state_name(&condition.1)
        } else {
            context.text_with("page-named", named(&condition.1))
        };
        if items.iter().all(|(known, _)| *known != key(condition)) {
            items.push((key(condition), name + mark));
        }
    }
    items.extend([("state:".into(), context.text("state-other")), ("page:".into(), context.text("page-new"))]);
    context.put(
        Widgets::of(context).state,
        "items",
        Value::list(items.into_iter().map(|(value, text)| Value::map([("value", value), ("text", text)]))),
    )?;
    context.put(Widgets::of(context).state, "value", context.tab.condition.as_ref().map_or("normal".into(), key))
}

fn named(name: &str) -> Value {
    Value::map([("name", name)])
}

fn show_banner(context: &mut Context, _: Changes) -> Result {
    let name_of = |node: NodeId| context.document().get(node, "name").unwrap_or_default();
    let component = context.tab.edited_component.as_ref().map(|inside| ("mode-component", name_of(inside.component)));
    let condition = context.tab.condition.as_ref().map(|(kind, name)| match *kind {
        "state" => ("mode-state", context.state_name(name)),
        _ => ("mode-page", name.clone()),
    });
    let condition = condition.as_ref().map(|(message, name)| (*message, name.as_str()));
    let moment = context
        .tab
        .moment
        .map(|it| (if it.is_recording { "mode-recording" } else { "mode-timeline" }, name_of(it.timeline)));
    let page_title = context.active_page_title().filter(|_| condition.is_none());
    let page = page_title
        .as_deref()
        .map(|title| (if context.tab.pages.edits_all { "mode-all-pages" } else { "mode-page" }, title));
    let parts: Vec<_> = [component, page, condition, moment]
        .into_iter()
        .flatten()
        .map(|(message, name)| context.text_with(message, named(name)))
        .collect();
    context.show("canvas.can_leave", context.can_leave_mode())?;
    context.show("canvas.recording", context.tab.moment.is_some_and(|moment| moment.is_recording))?;
    context.show("canvas.mode", Some(parts.join("  ›  ")).filter(|text| !text.is_empty()))
}
