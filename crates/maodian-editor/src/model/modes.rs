//! Puts a preview into the state, page or timeline moment that is being edited.

use maodian::AnimationId;
use maodian_document::{Document, Node, NodeId};

use super::preview::Preview;
use super::tab::{Condition, TabState};

pub(crate) fn when_of<'a>(node: Node<'a>, (attribute, name): &Condition) -> Option<Node<'a>> {
    let conditions = |when: &Node<'_>| ["state", "if", "if-page"].iter().filter(|it| when.get(it).is_some()).count();
    node.children().find(|when| when.name() == "When" && when.get(attribute) == Some(name) && conditions(when) == 1)
}

/// Applies the state, page and timeline moment that a tab is editing to a newly loaded preview.
pub(crate) fn apply_mode(preview: &mut Preview, tab: &TabState, document: &maodian_document::Document) {
    tab.pages.apply(preview);
    match &tab.condition {
        Some(("state", states)) => {
            for widget in tab.selection.iter().filter_map(|node| preview.widget(*node)).collect::<Vec<_>>() {
                preview.ui.put(widget, "transition", "none");
                for state in states.split_whitespace() {
                    _ = preview.ui.set_state(widget, state.trim_start_matches('!'), !state.starts_with('!'));
                }
            }
        }
        Some((_, page)) => {
            let names = |node: Node<'_>| {
                ["pages", "if-page"].iter().filter_map(|it| node.get(it)).any(|it| it.split(' ').any(|it| it == page))
            };
            let is_ours = |node: Node<'_>| names(node) || tab.selection.contains(&node.id());
            let owners = document.nodes().filter(|node| node.get("page").is_some() && node.subtree().any(is_ours));
            for widget in
                owners.filter_map(|node| preview.widget(node.id())).chain([preview.ui.root()]).collect::<Vec<_>>()
            {
                _ = preview.ui.set_animated(widget, "page", page);
            }
        }
        None => {}
    }
    seek(preview, tab, document);
}

/// A timeline's animation in a preview. Timelines of one name in one element are told apart by their order.
pub(crate) fn animation(preview: &Preview, document: &Document, timeline: NodeId) -> Option<AnimationId> {
    let (node, owner) = document.node(timeline).and_then(|node| Some((node, node.parent()?)))?;
    let all = preview.ui.timelines(preview.widget(owner.id())?);
    let has_same_name = |id: &AnimationId| {
        preview.ui.animation(*id).is_some_and(|info| info.name == node.get("name").unwrap_or_default())
    };
    let turn = owner
        .children()
        .take_while(|other| *other != node)
        .filter(|it| it.name() == "Timeline" && it.get("name") == node.get("name"));
    all.into_iter().filter(has_same_name).nth(turn.count())
}

pub(crate) fn seek(preview: &mut Preview, tab: &TabState, document: &Document) {
    let Some(moment) = tab.moment else { return };
    if let Some(animation) = animation(preview, document, moment.timeline) {
        let started = if moment.is_playing { preview.ui.play(animation) } else { Ok(()) };
        _ = started.and_then(|()| preview.ui.seek(animation, moment.time));
    }
}
