//! The events that an element can have actions on.

use maodian::Value;
use maodian_document::{Node, NodeId};
use maodian_index::is_handler;

use super::editing::{self, Place};
use crate::context::Context;
use crate::context::picker::Choice;
use crate::edits::styles::type_of;
use crate::model::display::plain;
use crate::model::fault::{Fault, Result};

/// These are offered first, and have titles of their own in the messages `when-NAME`.
const COMMON: [&str; 16] = [
    "click", "change", "submit", "close", "show", "hide", "enter", "leave", "press", "release", "context", "focus",
    "blur", "drop", "finish", "cue",
];

/// The selected element, if it is the only one and can have handlers.
pub(super) fn subject(context: &Context) -> Option<NodeId> {
    let node = context.selected().filter(|_| context.tab.selection.len() == 1)?;
    let is_widget =
        node.parent().is_some() && node.name() != "Component" && context.stage.model.widget(node.id()).is_some();
    (is_widget || ["Timeline", "Cue"].contains(&node.name())).then_some(node.id())
}

fn event_of(attribute: &str) -> String {
    attribute.get("on-".len()..).unwrap_or_default().replace('_', "-")
}

/// The attribute for an event, as the element spells it if it has one.
fn attribute_for(node: Node<'_>, event: &str) -> String {
    let written = node.attributes().find(|(name, _)| is_handler(name) && event_of(name) == event);
    written.map_or(format!("on-{event}"), |(name, _)| name.to_owned())
}

/// The attribute of the event that an element is most often given actions on.
pub(super) fn usual(context: &Context, node: NodeId) -> String {
    let Some(node) = context.document().node(node) else { return String::new() };
    let event = match type_of(context, node).map_or(node.name(), |ty| ty.name()) {
        "Timeline" | "Clip" | "Cooldown" => "finish",
        "Cue" => "cue",
        "Dialog" => "close",
        "Edit" | "RichEdit" => "submit",
        "CheckBox" | "Radio" | "Slider" | "Spinner" | "Dropdown" | "Tabs" | "ColorPicker" | "Joystick" => "change",
        _ => "click",
    };
    attribute_for(node, event)
}

/// The attributes to show: the usual one, and each other handler.
pub(super) fn shown(context: &Context, node: NodeId) -> Vec<String> {
    let usual = usual(context, node);
    let attributes = context.document().node(node).into_iter().flat_map(Node::attributes);
    let others = attributes.map(|(name, _)| name.to_owned()).filter(|name| is_handler(name) && *name != usual);
    [usual.clone()].into_iter().chain(others).collect()
}

/// The title and the help of a handler's event.
pub(super) fn describe(context: &Context, node: NodeId, attribute: &str) -> (String, String) {
    let event = event_of(attribute);
    let ty = context.document().node(node).and_then(|node| type_of(context, node));
    let doc = ty.and_then(|ty| ty.all_events().find(|info| info.name == event)).map(|info| plain(&info.doc));
    let term = context.event_term(&event, &doc.unwrap_or_default());
    if COMMON.contains(&event.as_str()) {
        return (context.text(&format!("when-{event}")), term.help);
    }
    (context.text_with("when-other", Value::map([("name", term.name)])), term.help)
}

/// Asks for an event, and then for its first action. An instance can also hear any event that its component emits.
pub(super) fn pick(context: &mut Context) -> Result {
    let Some(node) = subject(context) else { return Ok(()) };
    let ty = context.document().node(node).and_then(|node| type_of(context, node));
    let mut events: Vec<_> = ty.into_iter().flat_map(|ty| ty.all_events()).map(|info| info.name.to_string()).collect();
    events.push(event_of(&usual(context, node)));
    events
        .sort_by_key(|event| (COMMON.iter().position(|common| common == event).unwrap_or(COMMON.len()), event.clone()));
    events.dedup();
    let choice = |event: &String| {
        Choice::new(event, describe(context, node, &format!("on-{event}")).0).detail(event).icon("zap")
    };
    let choices = events.iter().map(choice).collect();
    let answer = move |context: &mut Context, event: &str| {
        let element = context.document().node(node).ok_or(Fault::refused("misplaced"))?;
        let place = Place::read(context, node, &attribute_for(element, event.trim()));
        editing::add(context, place)
    };
    context.show_panel("actions")?;
    if context.has_instance_selected() {
        context.pick_or_type("pick-action-event", choices, answer)
    } else {
        context.pick("pick-action-event", choices, answer)
    }
}
