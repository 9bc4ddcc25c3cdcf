//! Replaces an instance with its own copy of its component's widgets.

use std::collections::BTreeSet;

use maodian::{Kind, Rect, Value};
use maodian_document::{Document, Node, NodeId, free_name};
use maodian_index::is_handler;

use super::catalog::definitions;
use super::inlining::{Argument, Inliner, Site, message_variables};
use crate::context::Context;
use crate::model::attributes::is_bound;
use crate::model::fault::{Fault, Result};
use crate::model::preview::{component_root, is_definition};

/// The children of an instance that describe its widget, and don't go where `<Children/>` is.
const DETAILS: [&str; 5] = ["When", "Part", "Timeline", "Tooltip", "DragGhost"];
const LISTS: [&str; 5] = ["Column", "List", "Repeat", "Toasts", "Tree"];
const OVERLAYS: [&str; 2] = ["Tooltip", "DragGhost"];

/// The elements around `node`, as far as `top`.
fn around<'a>(node: Node<'a>, top: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    node.outwards().skip(1).take_while(move |outer| top.contains(*outer))
}

/// Whether an element under `top` is in a template, whose copies have ids of their own.
pub(super) fn is_in_template(node: Node<'_>, top: Node<'_>) -> bool {
    around(node, top).any(|outer| LISTS.contains(&outer.name()) || OVERLAYS.contains(&outer.name()))
}

pub(super) fn detach(context: &mut Context) -> Result {
    context.index().refresh();
    let instances = context.selected_instances();
    let before = appearance(context);
    context.edit("cmd-detach-instance", |context| {
        let errors = |context: &Context| context.stage.problems().iter().filter(|problem| problem.is_error()).count();
        let errors_before = errors(context);
        let copies = instances.into_iter().map(|instance| replace(context, instance)).collect::<Result<_>>()?;
        context.select(copies);
        let after = appearance(context);
        // If there is a new error, let `edit` report it, since its message is more useful.
        if after == before || errors(context) > errors_before {
            Ok(())
        } else {
            Err(Fault::Refused("would-differ", first_difference(&before, &after)))
        }
    })
}

/// Every widget's rectangle and properties, other than those that may spell ids.
type Appearance = Vec<(Option<Rect>, Vec<(String, Value)>)>;

fn appearance(context: &mut Context) -> Appearance {
    let ui = &mut context.model().ui;
    let widgets: Vec<_> = ui.descendants(ui.root()).collect();
    let describe = |widget| {
        let properties = ui.widget_type_of(widget).into_iter().flat_map(|ty| ty.all_properties());
        let properties: Vec<_> =
            properties.filter(|info| !matches!(info.kind, Kind::Id | Kind::Target | Kind::Edge(..))).cloned().collect();
        let values =
            properties.into_iter().map(|info| (info.name.into_owned(), ui.value(widget, info.key).unwrap_or_default()));
        // An empty text and no value show the same.
        let values = values.filter(|(_, value)| !value.is_nil() && value.as_str() != Some(""));
        let values = values.filter(|(name, _)| !["size", "width", "height"].contains(&name.as_str())).collect();
        (ui.rect(widget), values)
    };
    widgets.into_iter().map(describe).collect()
}

fn first_difference(before: &Appearance, after: &Appearance) -> String {
    let mut differing = before.iter().zip(after).filter_map(|((_, old), (_, new))| {
        old.iter().find(|value| !new.contains(value)).or_else(|| new.iter().find(|value| !old.contains(value)))
    });
    differing.next().map_or("size", |(name, _)| name).to_owned()
}

/// Gives the element that takes the instance's place.
fn replace(context: &mut Context, instance: NodeId) -> Result<NodeId> {
    let path = context.tab.path.clone();
    let name = context.document().node(instance).ok_or(Fault::refused("misplaced"))?.name().to_owned();
    let file = context.component_file(&name)?;
    let source = context.snapshot(&file).ok_or(Fault::refused("broken"))?;
    let component = definitions(&source, "Component", &name).next();
    let component = component.ok_or_else(|| Fault::Refused("component-not-xml", file.clone()))?;
    if let Some(global) = context.shared_global(&source, component).filter(|_| file != path) {
        return Err(Fault::Refused("shares-global", format!("{global} ({file})")));
    }
    let ids = new_ids(context, instance, component);
    shorten_paths(context, instance, component, &ids)?;
    let changed: Vec<_> = ids.into_iter().filter(|(old, new)| old != new).collect();
    let mut copy = context.rewrite_for_file(&source.copy(&[component.id()])?.xml, &file, &path, &changed)?;
    let root = fill_in(context, instance, &mut copy)?;
    let xml = copy.copy(&[root])?.xml;

    let document = context.document_mut()?;
    let element = document.node(instance).ok_or(Fault::refused("misplaced"))?;
    let (details, widgets): (Vec<_>, Vec<_>) = element.children().partition(|child| DETAILS.contains(&child.name()));
    let [details, widgets] = [details, widgets].map(|nodes| nodes.into_iter().map(Node::id).collect::<Vec<_>>());
    let parent = element.parent().ok_or(Fault::refused("misplaced"))?.id();
    let position = element.position();
    let root = document.insert(parent, position, &xml)?.pop().ok_or(Fault::refused("misplaced"))?;
    let slot = document.node(root).into_iter().flat_map(Node::subtree).find(|node| node.name() == "Children");
    let (holder, at) = slot.and_then(|slot| Some((slot.parent()?.id(), slot.position()))).unwrap_or((root, usize::MAX));
    let leaving: Vec<_> = slot.map(Node::id).into_iter().chain([instance]).collect();
    document.move_to(&widgets, holder, at)?;
    document.move_to(&details, root, usize::MAX)?;
    document.remove(&leaving)?;
    Ok(root)
}

/// Each id in the component, and the id that replaces it in the layout. The root takes the instance's id. It comes
/// last, so that an inner widget with that id has been renamed by then.
fn new_ids(context: &Context, instance: NodeId, component: Node<'_>) -> Vec<(String, String)> {
    // A layout shares its ids with what it imports, and with the entry if that imports it.
    let path = &context.tab.path;
    let whole = context.imported_by(&context.project_file().entry);
    let files = if whole.contains(path) { whole } else { context.imported_by(path) };
    let documents: Vec<_> = files.iter().filter_map(|path| context.snapshot(path)).collect();
    let own_component =
        context.document().node(instance).and_then(|it| it.outwards().find(|it| it.name() == "Component"));
    let nodes = documents.iter().flat_map(Document::nodes).filter(|node| !is_definition(*node));
    let nodes = nodes.chain(own_component.into_iter().flat_map(Node::subtree));
    let taken: BTreeSet<_> = nodes.filter_map(|node| node.get("id")).collect();

    let root = component_root(component);
    let mut used: BTreeSet<_> = component.subtree().filter_map(|node| node.get("id")).map(str::to_owned).collect();
    let mut ids = Vec::new();
    for node in root.subtree().rev().filter(|node| !is_in_template(*node, root)) {
        let Some(old) = node.get("id").filter(|id| !is_bound(id)) else { continue };
        let new = match context.document().get(instance, "id").filter(|_| node == root) {
            Some(own) => own.to_owned(),
            None if taken.contains(old) => free_name(old, |id| taken.contains(id) || used.contains(id)),
            None => old.to_owned(),
        };
        used.insert(new.clone());
        ids.push((old.to_owned(), new));
    }
    ids
}

/// Rewrites paths into the instance, such as `slot/label`, to the widget's new id.
fn shorten_paths(context: &mut Context, instance: NodeId, component: Node<'_>, ids: &[(String, String)]) -> Result {
    let first_word =
        |text: &str| text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default().to_owned();
    let mut changes = Vec::new();
    for place in context.uses_of_id(instance)? {
        let span = place.span.range();
        let path = place.source.path().to_owned();
        let rest = &place.source.text()[span.end..];
        if let Some(inner) = rest.strip_prefix('/').map(first_word)
            && let Some((_, new)) = ids.iter().find(|(old, _)| *old == inner)
        {
            changes.push((path, span.start..span.end + 1 + inner.len(), new.clone()));
        } else if let Some(field) =
            rest.strip_prefix(['"', '\'']).and_then(|rest| rest.strip_prefix(").")).map(first_word)
            && field != "name"
            && component.attributes().any(|(name, _)| name.replace('-', "_") == field)
        {
            // A script uses a parameter, as in `ui.find("slot").count`.
            return Err(Fault::Refused("not-detachable", field));
        }
    }
    context.replace_ranges(changes)
}

/// Writes the instance's arguments and attributes into a copy of the component, and returns its root.
fn fill_in(context: &mut Context, instance: NodeId, copy: &mut Document) -> Result<NodeId> {
    let model = context.model();
    let scope = model.widget(instance).and_then(|widget| model.ui.scope_of(widget));
    let outer_names = scope.iter().flat_map(|scope| model.ui.names(scope)).map(|name| name.to_string()).collect();
    let messages: Vec<_> = context.paths(&["ftl"]).iter().filter_map(|path| context.text_of(path)).collect();
    let variables = |name: &str| messages.iter().flat_map(|text| message_variables(text, name)).collect();

    let element = context.document().node(instance).ok_or(Fault::refused("misplaced"))?;
    let component = copy.nodes().nth(1).ok_or(Fault::refused("broken"))?;
    let root = component_root(component);
    let in_expression = |name: &str| name.replace('-', "_");
    let argument = |(name, default): (&str, &str)| {
        let given = element.attributes().find(|(other, _)| in_expression(other) == in_expression(name));
        (in_expression(name), Argument::new(default, given.map(|(_, value)| value)))
    };
    let arguments = component.attributes().filter(|(name, _)| *name != "name").map(argument).collect();
    let inliner = Inliner { arguments, outer_names, variables: &variables };

    let mut changes = Vec::new();
    for node in component.subtree().skip(1) {
        let is_in_row = around(node, component).any(|outer| LISTS.contains(&outer.name()));
        for (attribute, value) in node.attributes() {
            let site =
                Site { attribute, element: Some(node.name()).filter(|name| context.is_built_in(name)), is_in_row };
            let new = if is_handler(attribute) {
                Some(inliner.handler(value, &site)?)
            } else {
                inliner.value(value, &site)?
            };
            changes.push((node.id(), attribute.to_owned(), new));
        }
    }
    // Several widgets are held by a plain container, as they are in an instance.
    let is_wrapped = root == component;
    if is_wrapped {
        changes.extend(component.attributes().map(|(name, _)| (root.id(), name.to_owned(), None)));
    }
    let root = root.id();
    for (node, name, value) in &changes {
        copy.put(*node, name, value.as_deref())?;
    }
    if is_wrapped {
        copy.set_name(root, "Panel")?;
    }
    let own = element.attributes().filter(|(name, _)| !inliner.arguments.contains_key(&in_expression(name)));
    for (name, value) in own {
        override_attribute(copy, root, name, value)?;
    }
    Ok(root)
}

/// Gives the root an attribute that the instance has.
fn override_attribute(copy: &mut Document, root: NodeId, name: &str, value: &str) -> Result {
    let hidden: &[&str] = match name {
        "size" => &["width", "height"],
        "width" | "height" if copy.get(root, "size").is_some_and(is_bound) => &["size", name],
        // A side overrides `size` only if it is written after it.
        "width" | "height" => &[name],
        _ => &[],
    };
    for name in hidden {
        copy.unset(root, name)?;
    }
    // The component's handler runs, and then the instance's.
    let both =
        copy.get(root, name).filter(|_| is_handler(name)).map(|own| format!("(function() {own}\nend)() {value}"));
    Ok(copy.set(root, name, both.as_deref().unwrap_or(value))?)
}
