//! Turns the selected widgets into a component, and leaves an instance in their place.

use maodian::Value;
use maodian_document::{Node, NodeId};

use super::detaching::is_in_template;
use crate::context::Context;
use crate::model::fault::{Fault, Result};

/// The attributes that place a widget. They stay on the instance, since each instance has its own place.
const PLACING: [&str; 13] =
    ["pos", "side", "to", "left", "top", "right", "bottom", "dock", "grow", "z", "layer", "pages", "if"];

pub(super) fn make(context: &mut Context, name: &str) -> Result {
    context.index().refresh();
    if context.is_built_in(name) || context.component_file(name).is_ok() {
        return Err(Fault::Refused("component-exists", name.into()));
    }
    let path = context.tab.path.clone();
    let own = context.new_component_path(name);
    let notice = context.edit("cmd-make-component", |context| {
        if context.selected_widgets().len() > 1 {
            context.run("group")?;
        }
        let node = context.selected_widgets().pop().ok_or(Fault::refused("misplaced"))?;
        let instance = define(context, node, name)?;
        context.select(vec![instance]);
        // A step of its own, which is taken back alone if the component can't leave this file.
        match context.edit("cmd-make-component", |context| context.move_component(name, &path, &own)) {
            Ok(()) => Ok(context.text_with("component-made", Value::map([("name", name), ("to", &own)]))),
            Err(Fault::Refused("shares-global", global)) => {
                Ok(context.text_with("component-kept", Value::map([("name", global)])))
            }
            Err(fault) => Err(fault),
        }
    })?;
    context.announce(&notice, false);
    Ok(())
}

/// Defines the component in the active document, and gives the instance.
fn define(context: &mut Context, node: NodeId, name: &str) -> Result<NodeId> {
    let path = context.tab.path.clone();
    let document = context.document();
    let element = document.node(node).ok_or(Fault::refused("misplaced"))?;
    let id = element
        .get("id")
        .map_or_else(|| document.free_id(&name.to_lowercase().replace(['-', '.'], "_")), str::to_owned);
    let inner = element.subtree().skip(1).filter(|inner| !is_in_template(*inner, element));
    let inner: Vec<_> = inner.map(Node::id).collect();
    let range = element.range();
    let is_inside =
        |place: &maodian::markup::Place| place.source.path() == path && range.contains(&(place.span.start as usize));
    let is_named_inside = context.uses_of_id(node)?.iter().any(is_inside);

    // References to an inner widget must now go through the instance, as `instance/widget`.
    let mut changes = Vec::new();
    for widget in inner {
        for place in context.uses_of_id(widget)?.iter().filter(|place| !is_inside(place)) {
            let start = place.span.start as usize;
            changes.push((place.source.path().to_owned(), start..start, format!("{id}/")));
        }
    }
    context.replace_ranges(changes)?;

    let position = context.definitions_end();
    let document = context.document_mut()?;
    let element = document.node(node).ok_or(Fault::refused("misplaced"))?;
    let (parent, root) = element.parent().zip(document.root()).ok_or(Fault::refused("misplaced"))?;
    let placing = element.attributes().filter(|(name, _)| PLACING.contains(name));
    let placing: Vec<_> = placing.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    let attributes: Vec<_> =
        [("id", id.as_str())].into_iter().chain(placing.iter().map(|(name, value)| (&**name, &**value))).collect();
    let parent = parent.id();
    let root = root.id();
    let at = element.position();
    let instance = document.add(parent, at, name, &attributes)?;
    let component = document.add(root, position, "Component", &[("name", name)])?;
    document.move_to(&[node], component, 0)?;
    attributes.iter().skip(usize::from(is_named_inside)).try_for_each(|(name, _)| document.unset(node, name))?;
    Ok(instance)
}
