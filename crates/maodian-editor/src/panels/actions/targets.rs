//! The widgets that a handler can reach, and the Lua that reaches each.

use maodian::WidgetId;
use maodian_document::{Node, NodeId};

use crate::context::Context;
use crate::edits::styles::type_of;
use crate::model::code::spelling::quoted;
use crate::model::code::tokens::{TokenKind, is_same_code, tokens};

/// The ways to name a widget without an id, and their messages.
const RELATIVES: [(&str, &str); 4] = [
    ("self", "this-widget"),
    ("self.instance", "this-component"),
    ("self.parent", "this-parent"),
    ("ui.screen", "this-screen"),
];

pub(super) struct Target<'a> {
    pub(super) node: Node<'a>,
    pub(super) code: String,
    /// The id that the widget has to be given for the code to find it.
    pub(super) new_id: Option<(NodeId, String)>,
}

/// The widget that is `self` in an element's handlers: the element, or the owner of its timeline.
fn own_widget(context: &Context, node: NodeId) -> Option<Node<'_>> {
    let mut outwards = context.document().node(node)?.outwards();
    let owner = outwards.find(|outer| !["Cue", "Timeline"].contains(&outer.name()))?;
    if owner.name() == "Component" { context.top() } else { Some(owner) }
}

/// The template that an element is in, whose rows each have ids of their own.
fn template_around<'a>(context: &Context, node: Node<'a>) -> Option<Node<'a>> {
    let has_templates = |holder: Node<'_>| type_of(context, holder).is_some_and(|ty| ty.has_templates());
    node.outwards().find(|outer| outer.parent().is_some_and(has_templates))
}

/// How the handlers of `from` reach `node`, if they can.
pub(super) fn reach<'a>(context: &'a Context, from: NodeId, node: Node<'a>) -> Option<Target<'a>> {
    let own = own_widget(context, from)?;
    let node = if node.name() == "Component" { context.top()? } else { node };
    let plain = |code: &str| Some(Target { node, code: code.to_owned(), new_id: None });
    match node.get("id") {
        _ if node.parent().is_none() => plain("ui.screen"),
        _ if node == own => plain("self"),
        _ if Some(node) == context.top() => plain("self.instance"),
        _ if template_around(context, node).is_some_and(|template| !template.contains(own)) => None,
        Some(id) => plain(&format!("ui.find({})", quoted(id))),
        None => {
            let id = context.document().free_id(&node.name().to_lowercase().replace(['-', '.'], "_"));
            Some(Target { node, code: format!("ui.find({})", quoted(&id)), new_id: Some((node.id(), id)) })
        }
    }
}

/// Every widget that the handlers of `from` can reach: first those around it, from the inside out.
pub(super) fn all(context: &Context, from: NodeId) -> Vec<Target<'_>> {
    let (Some(top), Some(own)) = (context.top(), own_widget(context, from)) else { return Vec::new() };
    let around = own.outwards().skip(1).filter(|outer| top.contains(*outer));
    let others = top.subtree().filter(|node| !node.contains(own));
    let is_widget = |node: &Node<'_>| node.parent().is_some() && context.stage.model.widget(node.id()).is_some();
    around.chain([own]).chain(others).filter(is_widget).filter_map(|node| reach(context, from, node)).collect()
}

fn id_in(code: &str) -> Option<String> {
    tokens(code).iter().find(|token| token.kind == TokenKind::String)?.literal()
}

/// What the user calls the widget that some Lua reaches.
pub(super) fn title(context: &Context, code: &str) -> String {
    let relative = RELATIVES.iter().find(|(known, _)| is_same_code(known, code));
    relative.map(|(_, message)| context.text(message)).or_else(|| id_in(code)).unwrap_or_default()
}

/// The widget on the canvas that some Lua in a handler of `from` reaches.
pub(super) fn widget(context: &Context, from: NodeId, code: &str) -> Option<WidgetId> {
    let model = &context.stage.model;
    let own = model.widget(own_widget(context, from)?.id())?;
    match id_in(code) {
        Some(id) => {
            let element = || model.widget(context.document().find(&id)?);
            model.ui.scope_of(own).and_then(|scope| model.ui.find_in(&scope, &id)).or_else(element)
        }
        None if is_same_code(code, "self.instance") => model.widget(context.top()?.id()),
        None if is_same_code(code, "self.parent") => model.ui.parent(own),
        None => Some(own),
    }
}

/// Whether the code looks for an id that this layout doesn't have. A component's may be in the layout that uses it.
pub(super) fn is_missing(context: &Context, from: NodeId, code: &str) -> bool {
    let is_local = id_in(code).is_some_and(|id| !id.contains(':'));
    is_local && context.tab.edited_component.is_none() && widget(context, from, code).is_none()
}
