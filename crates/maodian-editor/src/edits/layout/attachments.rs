//! Commands that lead to a widget's tooltip, drag ghost or context menu, which are out of sight until they are selected.

use maodian_document::Node;

use crate::context::Context;
use crate::context::command::Command;
use crate::model::fault::{Fault, Result};
use crate::model::revealing::is_overlay;

pub(super) fn commands() -> [Command; 3] {
    let has_owner = |context: &Context| context.can_edit() && context.selected_widgets().len() == 1;
    [("edit-tooltip", "Tooltip"), ("edit-drag-ghost", "DragGhost"), ("edit-context-menu", "ContextMenu")]
        .map(|(name, ty)| Command::new(name, move |context| go_into(context, ty)).when(has_owner))
}

/// Selects the selected widget's child of this type, or its content. If there is none, it adds one.
fn go_into(context: &mut Context, ty: &str) -> Result {
    let owner = context.selected_widgets().pop().ok_or(Fault::refused("misplaced"))?;
    let children = context.document().node(owner).into_iter().flat_map(Node::children);
    let known = children.filter(|child| child.name() == ty).map(Node::id).next();
    let holder = match known {
        Some(holder) => holder,
        None => context.edit("step-add", |context| {
            if ty == "DragGhost" && context.document().get(owner, "draggable").is_none() {
                context.document_mut()?.set(owner, "draggable", "true")?;
            }
            context.add_widget(ty, owner, usize::MAX, None)
        })?,
    };
    let content = context.document().node(holder).filter(|it| is_overlay(*it)).and_then(|it| it.children().next());
    context.select(vec![content.map_or(holder, Node::id)]);
    Ok(())
}
