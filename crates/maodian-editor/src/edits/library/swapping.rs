//! Makes the selected instances those of another component.

use maodian_document::{Node, NodeId};
use maodian_index::is_handler;

use crate::context::Context;
use crate::context::picker::Choice;
use crate::model::fault::Result;

pub(super) fn ask(context: &mut Context) -> Result {
    let present = context.selected().map(|node| node.name().to_owned());
    let others = context.components().into_iter().filter(|(name, _)| Some(name) != present.as_ref());
    let choices = others.map(|(name, path)| Choice::new(&name, &name).detail(path).icon("component"));
    context.pick("pick-component", choices.collect(), swap)
}

/// An instance keeps its id, place, children and handlers, and each value that the new component takes.
fn swap(context: &mut Context, component: &str) -> Result {
    let instances: Vec<NodeId> = context.selected_instances();
    let mut dropped = context.edit("cmd-swap-component", |context| {
        for node in &instances {
            context.document_mut()?.set_name(*node, component)?;
        }
        context.import_components(&instances)?;
        context.model();
        let model = &context.stage.model;
        let mut unknown = Vec::new();
        for (node, widget) in instances.iter().filter_map(|node| Some((*node, model.widget(*node)?))) {
            let names = context.document().node(node).into_iter().flat_map(Node::attributes).map(|(name, _)| name);
            let is_taken = |name: &str| name == "if" || is_handler(name) || model.ui.has_property(widget, name);
            unknown.extend(names.filter(|name| !is_taken(name)).map(|name| (node, name.to_owned())));
        }
        for (node, name) in &unknown {
            context.document_mut()?.unset(*node, name)?;
        }
        Ok(unknown.into_iter().map(|(_, name)| name).collect::<Vec<_>>())
    })?;
    dropped.sort();
    dropped.dedup();
    if !dropped.is_empty() {
        context.tell("values-dropped", &dropped.join(", "));
    }
    Ok(())
}
