//! Cutting one widget to the shape of another.

use maodian_document::{Node, NodeId};

use crate::context::Context;
use crate::context::command::Command;
use crate::context::picker::Choice;
use crate::model::display::icon_of;
use crate::model::fault::{Fault, Result};

pub(super) fn command() -> Command {
    Command::new("use-as-mask", use_as_mask).keys(&["ctrl+alt+m"]).when(Context::can_edit_selection)
}

fn mask(context: &mut Context, masked: &[NodeId], by: NodeId) -> Result {
    context.edit("cmd-use-as-mask", |context| {
        let id = context.id_for(by)?;
        masked.iter().try_for_each(|node| context.write(*node, "mask-by", Some(&id)))
    })
}

/// The front one of the selected widgets masks the others. One alone masks the widget that it is in.
fn use_as_mask(context: &mut Context) -> Result {
    let mut masked = context.selected_widgets();
    let by = masked.pop().ok_or(Fault::refused("nothing-to-mask"))?;
    if masked.is_empty() {
        let parent = context.document().node(by).and_then(Node::parent).filter(|parent| parent.parent().is_some());
        masked.push(parent.ok_or(Fault::refused("nothing-to-mask"))?.id());
    }
    mask(context, &masked, by)
}

/// Lists the widgets that can mask the selected ones, their own children first.
pub(super) fn pick(context: &mut Context) -> Result {
    let masked = context.tab.selection.clone();
    let selected: Vec<_> = masked.iter().filter_map(|node| context.document().node(*node)).collect();
    let can_mask = |node: &Node<'_>| {
        context.stage.model.widget(node.id()).is_some() && !selected.iter().any(|own| node.contains(*own))
    };
    let mut others: Vec<_> = context.document().nodes().filter(can_mask).collect();
    others.sort_by_key(|node| !selected.iter().any(|own| own.contains(*node)));
    let choice = |(index, node): (usize, &Node<'_>)| {
        let ty = context.type_term(node.name(), "").name;
        Choice::new(index.to_string(), node.get("id").unwrap_or(&ty)).detail(&ty).icon(icon_of(node.name()))
    };
    let choices = others.iter().enumerate().map(choice).collect();
    let others: Vec<_> = others.into_iter().map(Node::id).collect();
    context.pick("pick-mask", choices, move |context, index| {
        let by = index.parse().ok().and_then(|index: usize| others.get(index));
        by.map_or(Ok(()), |by| mask(context, &masked, *by))
    })
}
