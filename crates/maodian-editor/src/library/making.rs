//! Turns the selected widgets into a component, and leaves an instance in their place.

use maodian::Value;
use maodian_document::{Node, NodeId};

use super::detaching::is_in_template;
use crate::{Editor, Fault, Result};

/// These stay with the instance, since each has its own.
const PLACING: [&str; 13] =
    ["pos", "side", "to", "left", "top", "right", "bottom", "dock", "grow", "z", "layer", "pages", "if"];

pub(super) fn make(editor: &mut Editor, name: &str) -> Result {
    editor.index().refresh();
    if editor.is_built_in(name) || editor.component_file(name).is_ok() {
        return Err(Fault::Refused("component-exists", name.into()));
    }
    let (path, own) = (editor.sheet.path.clone(), editor.new_component_path(name));
    let notice = editor.edit("cmd-make-component", |editor| {
        if editor.selected_widgets().len() > 1 {
            editor.run("group")?;
        }
        let node = editor.selected_widgets().pop().ok_or(Fault::refused("misplaced"))?;
        let instance = define(editor, node, name)?;
        editor.select(vec![instance]);
        // A step of its own, which is taken back alone if the component can't leave this file.
        match editor.edit("cmd-make-component", |editor| editor.move_component(name, &path, &own)) {
            Ok(()) => Ok(editor.text_with("component-made", Value::map([("name", name), ("to", &own)]))),
            Err(Fault::Refused("shares-global", global)) => {
                Ok(editor.text_with("component-kept", Value::map([("name", global)])))
            }
            Err(fault) => Err(fault),
        }
    })?;
    Ok(editor.announce(&notice, false))
}

/// Defines the component in the active document, and gives the instance.
fn define(editor: &mut Editor, node: NodeId, name: &str) -> Result<NodeId> {
    let (path, document) = (editor.sheet.path.clone(), editor.document());
    let element = document.node(node).ok_or(Fault::refused("misplaced"))?;
    let id = element
        .get("id")
        .map_or_else(|| document.free_id(&name.to_lowercase().replace(['-', '.'], "_")), str::to_owned);
    let inner = element.subtree().skip(1).filter(|inner| !is_in_template(*inner, element));
    let (inner, range): (Vec<_>, _) = (inner.map(Node::id).collect(), element.range());
    let is_inside =
        |place: &maodian::markup::Place| place.source.path() == path && range.contains(&(place.span.start as usize));
    let is_named_inside = editor.uses_of_id(node)?.iter().any(is_inside);

    // What names a widget inside now reaches it through the instance.
    let mut changes = Vec::new();
    for widget in inner {
        for place in editor.uses_of_id(widget)?.iter().filter(|place| !is_inside(place)) {
            let start = place.span.start as usize;
            changes.push((place.source.path().to_owned(), start..start, format!("{id}/")));
        }
    }
    editor.replace_ranges(changes)?;

    let (position, document) = (editor.definitions_end(), editor.document_mut()?);
    let element = document.node(node).ok_or(Fault::refused("misplaced"))?;
    let (parent, root) = element.parent().zip(document.root()).ok_or(Fault::refused("misplaced"))?;
    let placing = element.attributes().filter(|(name, _)| PLACING.contains(name));
    let placing: Vec<_> = placing.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    let attributes: Vec<_> =
        [("id", id.as_str())].into_iter().chain(placing.iter().map(|(name, value)| (&**name, &**value))).collect();
    let (parent, root, at) = (parent.id(), root.id(), element.position());
    let instance = document.add(parent, at, name, &attributes)?;
    let component = document.add(root, position, "Component", &[("name", name)])?;
    document.move_to(&[node], component, 0)?;
    attributes.iter().skip(usize::from(is_named_inside)).try_for_each(|(name, _)| document.unset(node, name))?;
    Ok(instance)
}
