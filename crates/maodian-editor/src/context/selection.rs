//! The selected elements, and what else the user points at.

use maodian_document::{Node, NodeId};

use super::command::Command;
use super::state::Context;
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::field::Field;
use crate::model::preview::{component_root, is_definition, is_library};
use crate::model::revealing::{OpenPage, is_overlay};
use crate::model::tab::{EditedComponent, Subject};

pub(crate) fn selection_commands() -> [Command; 4] {
    let around = |find: fn(Node<'_>) -> Vec<NodeId>| {
        move |context: &mut Context| {
            let from = context.selected().or(context.top());
            let mut found = from.map(find).unwrap_or_default();
            found.retain(|node| context.stage.model.widget(*node).is_some() && !context.is_locked(*node));
            context.select(found);
            Ok(())
        }
    };
    let siblings = |node: Node<'_>| node.parent().unwrap_or(node).children().map(Node::id).collect();
    let parent = |node: Node<'_>| {
        let outer = node.outwards().skip(1).find(|outer| !is_overlay(*outer));
        outer.filter(|it| it.parent().is_some()).map(Node::id).into_iter().collect()
    };
    let children = |node: Node<'_>| node.children().map(Node::id).collect();
    [
        Command::new("select-all", around(siblings)).keys(&["ctrl+a"]).on_elements().when(Context::can_edit),
        Command::new("select-parent", around(parent))
            .keys(&["shift+enter"])
            .on_elements()
            .when(Context::can_edit_selection),
        Command::new("select-children", around(children))
            .keys(&["ctrl+enter"])
            .on_elements()
            .when(Context::can_edit_selection),
        Command::new("select-none", Context::escape).keys(&["escape"]),
    ]
}

impl Context {
    /// Selects these elements, and no others.
    pub fn select(&mut self, nodes: Vec<NodeId>) {
        if self.tab.subject.take().is_some() {
            self.changed(Changes::TABS);
        }
        if self.tab.selection != nodes {
            self.tab.selection = nodes;
            if self.tab.condition.is_some() {
                self.stage.invalidate();
            }
            self.follow_selection();
            // A state is edited for the widgets that were selected, and a page for the whole layout.
            self.tab.condition.take_if(|(attribute, _)| *attribute == "state");
            self.stage.is_reveal_stale = true;
            self.changed(Changes::SELECTION);
        }
    }

    /// Adds an element to the selection, or takes it out.
    pub fn toggle_selected(&mut self, node: NodeId) {
        let mut nodes = self.tab.selection.clone();
        if nodes.contains(&node) {
            nodes.retain(|other| *other != node);
        } else {
            nodes.push(node);
        }
        self.select(nodes);
    }

    /// The element that was selected last.
    pub fn selected(&self) -> Option<Node<'_>> {
        self.document().node(*self.tab.selection.last()?)
    }

    /// The selected widgets that are not locked or inside another of them, in the order of the text.
    pub fn selected_widgets(&self) -> Vec<NodeId> {
        let mut nodes = self.tab.selection.clone();
        nodes.retain(|node| self.stage.model.widget(*node).is_some() && !self.is_locked(*node));
        self.document().outermost(&nodes).unwrap_or_default().into_iter().map(Node::id).collect()
    }

    /// Whether the canvas ignores an element, because it or an ancestor is locked or hidden.
    pub(crate) fn is_locked(&self, node: NodeId) -> bool {
        let is_marked = |node: Node<'_>| self.tab.locked.contains(&node.id()) || self.tab.hidden.contains(&node.id());
        self.document().node(node).is_some_and(|node| node.outwards().any(is_marked))
    }

    fn escape(&mut self) -> Result {
        if self.cancel_gestures() {
            return Ok(());
        }
        if self.tab.selection.is_empty() {
            return self.leave_mode();
        }
        self.select(Vec::new());
        Ok(())
    }

    /// The element that widgets go into when nothing else is chosen: the layout, or the component that is being edited.
    pub(crate) fn top(&self) -> Option<Node<'_>> {
        let component = self.tab.edited_component.as_ref().and_then(|inside| self.document().node(inside.component));
        component.map(component_root).or(self.document().root())
    }

    /// Selecting part of a component's definition edits it in place, and selecting anything else ends that.
    fn follow_selection(&mut self) {
        let Some(document) = self.project.workspace.get(&self.tab.path) else { return };
        let Some(node) = self.tab.selection.last().and_then(|node| document.node(*node)) else { return };
        OpenPage::note_around(node, &mut self.tab.open_pages);
        let component = node.outwards().find(|outer| outer.name() == "Component");
        if component.is_none() {
            // A file of components has nothing else to show while one of its styles is edited.
            if is_library(document) {
                return;
            }
            self.tab.entered_from.clear();
        }
        if component.map(Node::id) != self.tab.edited_component.as_ref().map(|inside| inside.component) {
            let is_instance = |other: &Node<'_>| {
                Some(other.name()) == component.and_then(|it| it.get("name")) && !is_definition(*other)
            };
            let host = document.nodes().find(is_instance).map(|instance| (self.tab.path.clone(), instance.id()));
            self.tab.edited_component = component.map(|component| EditedComponent { component: component.id(), host });
            self.stage.invalidate();
        }
    }

    /// The attribute whose menu was last opened, while the selection can be edited.
    pub(crate) fn field(&self) -> Option<Field> {
        self.menu_field.clone().filter(|_| self.can_edit_selection())
    }

    /// Sets what Rename and Find uses apply to, until the user selects an element or points at something else.
    pub(crate) fn point_at(&mut self, subject: Subject) {
        self.tab.subject = Some(subject);
        self.changed(Changes::TABS);
    }

    pub(crate) fn hover(&mut self, node: Option<NodeId>) {
        if std::mem::replace(&mut self.hovered, node) != node {
            self.changed(Changes::OVERLAY);
        }
    }
}
