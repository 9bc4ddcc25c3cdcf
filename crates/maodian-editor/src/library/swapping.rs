//! Makes the selected instances those of another component.

use maodian_document::{Node, NodeId};

use super::globals::is_handler;
use crate::{Choice, Editor, Fault, Result};

pub(super) fn ask(editor: &mut Editor) -> Result {
    let present = editor.selected().map(|node| node.name().to_owned());
    let others = editor.components().into_iter().filter(|(name, _)| Some(name) != present.as_ref());
    let choices = others.map(|(name, path)| Choice::new(&name, &name).detail(path).icon("component"));
    editor.pick("pick-component", choices.collect(), swap)
}

/// An instance keeps its id, place, children and handlers, and each value that the new component takes.
fn swap(editor: &mut Editor, component: &str) -> Result {
    let instances: Vec<NodeId> = editor.selected_instances();
    let mut dropped = editor.edit("cmd-swap-component", |editor| {
        instances.iter().try_for_each(|node| Ok::<_, Fault>(editor.document_mut()?.set_name(*node, component)?))?;
        editor.import_components(&instances)?;
        editor.model();
        let (model, mut unknown) = (&editor.stage.model, Vec::new());
        for (node, widget) in instances.iter().filter_map(|node| Some((*node, model.widget(*node)?))) {
            let names = editor.document().node(node).into_iter().flat_map(Node::attributes).map(|(name, _)| name);
            let is_taken = |name: &str| name == "if" || is_handler(name) || model.ui.has_property(widget, name);
            unknown.extend(names.filter(|name| !is_taken(name)).map(|name| (node, name.to_owned())));
        }
        unknown.iter().try_for_each(|(node, name)| Ok::<_, Fault>(editor.document_mut()?.unset(*node, name)?))?;
        Ok(unknown.into_iter().map(|(_, name)| name).collect::<Vec<_>>())
    })?;
    dropped.sort();
    dropped.dedup();
    if !dropped.is_empty() {
        editor.tell("values-dropped", &dropped.join(", "));
    }
    Ok(())
}
