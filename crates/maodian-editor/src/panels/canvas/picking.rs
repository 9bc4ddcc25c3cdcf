//! Which element a click means: the outer one, unless the selection is already inside that.

use maodian::{Modifiers, Rect, Value, Vec2};
use maodian_document::{Node, NodeId};

use super::camera::selection_bounds;
use crate::context::Context;

/// The elements at a point of the previewed screen that can be selected there, from the front to the back.
pub(super) fn pickable(context: &mut Context, point: Vec2) -> Vec<NodeId> {
    let mut under = context.stage.view.under(point);
    under.retain(|node| !context.is_locked(*node));
    // A full-screen panel with no background is invisible, so it comes last.
    under.sort_by_cached_key(|node| is_bare(context, *node) && is_backdrop(context, *node));
    under
}

fn is_bare(context: &Context, node: NodeId) -> bool {
    let ui = &context.stage.view.ui;
    context.stage.view.widget(node).is_some_and(|widget| {
        ui.type_name(widget) == Some("Panel")
            && matches!(ui.get(widget, maodian::props::BACKGROUND), Value::Nil | Value::Unset)
    })
}

/// Whether a widget covers the whole screen.
pub(super) fn is_backdrop(context: &mut Context, node: NodeId) -> bool {
    let screen = Rect::of_size(context.stage.screen());
    context.stage.model.rect(node).is_some_and(|rect| rect.encloses(screen))
}

/// Whether a click passes through a widget to those in it.
fn is_entered(context: &mut Context, id: NodeId) -> bool {
    let document = context.document();
    let Some(node) = document.node(id) else { return false };
    // A menu is open while it is selected.
    let is_open = |selected: Node<'_>| selected != node || matches!(node.name(), "Menu" | "ContextMenu");
    let mut selected = context.tab.selection.iter().filter_map(|selected| document.node(*selected));
    let holds_selection = selected.any(|selected| node.contains(selected) && is_open(selected));
    let is_top = context.top().is_some_and(|top| node.contains(top));
    holds_selection || is_top || node.name() == "Tab" || is_backdrop(context, id)
}

/// `front` and the widgets around it that have not been entered, outermost first. A click takes the first, and each
/// double click the next.
pub(super) fn way_to(context: &mut Context, front: NodeId) -> Vec<NodeId> {
    let around = context.document().node(front).into_iter().flat_map(|node| node.outwards().skip(1));
    let mut way: Vec<_> = around.map(Node::id).filter(|node| context.stage.view.widget(*node).is_some()).collect();
    way.retain(|node| !is_entered(context, *node));
    way.reverse();
    way.push(front);
    way
}

/// What a click at `point` selects, of the elements `under` it. Ctrl, and a tab's header, go straight to the innermost.
pub(super) fn target(context: &mut Context, under: &[NodeId], point: Vec2, held: Modifiers) -> Option<NodeId> {
    let front = *under.first()?;
    let is_header = is_tab(context, front) && !context.stage.view.drawn_rect(front)?.contains(point);
    if is_header || held.intersects(Modifiers::CTRL | Modifiers::META) {
        return Some(front);
    }
    way_to(context, front).first().copied()
}

pub(super) fn is_tab(context: &Context, node: NodeId) -> bool {
    context.document().node(node).is_some_and(|node| node.name() == "Tab")
}

/// Whether the front one of `under` lies beside the selection, rather than in it, around it or behind all of it.
pub(super) fn is_neighbour(context: &mut Context, under: &[NodeId]) -> bool {
    let document = context.document();
    let Some(front) = under.first().and_then(|node| document.node(*node)) else { return false };
    let mut selected = context.tab.selection.iter().filter_map(|node| document.node(*node));
    if selected.any(|selected| front.contains(selected) || selected.contains(front)) {
        return false;
    }
    let front = front.id();
    let rects = context.stage.view.drawn_rect(front).zip(selection_bounds(context));
    rects.is_some_and(|(rect, selection)| !rect.encloses(selection))
}

/// Whether a press on `under` takes hold of the selection. A selected backdrop is held only where nothing is on it.
pub(super) fn is_on_selection(context: &mut Context, under: &[NodeId]) -> bool {
    under.iter().any(|node| {
        context.tab.selection.contains(node) && (Some(node) == under.first() || !is_backdrop(context, *node))
    })
}
