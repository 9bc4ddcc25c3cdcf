//! Checked edits, the selection, and undo.

use maodian::Diagnostic;
use maodian_document::{Node, NodeId};

use crate::fault::one_line;
use crate::preview::{Inside, is_definition};
use crate::{Changes, Command, Editor, Fault, Result};

/// The label of an edit of the text itself, which is kept whatever errors it brings.
pub(crate) const TYPING: &str = "step-typing";

pub(crate) fn selection_commands() -> [Command; 4] {
    let around = |find: fn(Node<'_>) -> Vec<NodeId>| {
        move |editor: &mut Editor| {
            let from = editor.selected().or(editor.top());
            let mut found = from.map(find).unwrap_or_default();
            found.retain(|node| editor.stage.model.widget(*node).is_some() && !editor.is_locked(*node));
            Ok(editor.select(found))
        }
    };
    let siblings = |node: Node<'_>| node.parent().unwrap_or(node).children().map(Node::id).collect();
    let parent = |node: Node<'_>| node.parent().filter(|it| it.parent().is_some()).map(Node::id).into_iter().collect();
    let children = |node: Node<'_>| node.children().map(Node::id).collect();
    [
        Command::new("select-all", around(siblings)).keys(&["ctrl+a"]).when(Editor::can_edit),
        Command::new("select-parent", around(parent)).keys(&["shift+enter"]).when(Editor::can_edit_selection),
        Command::new("select-children", around(children)).keys(&["ctrl+enter"]).when(Editor::can_edit_selection),
        Command::new("select-none", Editor::escape).keys(&["escape"]),
    ]
}

impl Editor {
    /// Runs `change` as one step of undo, named by the message `label`, and writes any [draft](Self::draft) with it.
    ///
    /// # Errors
    /// When `change` fails, or gives the layout an error that it didn't have, such as a cycle of anchors. Every
    /// document is then as it was.
    pub fn edit<T>(&mut self, label: &str, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.model();
        let (before, selection) = (self.stage.problems.clone(), self.sheet.selection.clone());
        let counts = self.step_counts();
        self.steps.push(label.to_owned());
        self.project.workspace.begin(label);
        let result = change(self).and_then(|value| {
            self.write_draft()?;
            self.model();
            new_error(&before, &self.stage.problems)
                .filter(|_| label != TYPING)
                .map_or(Ok(value), |why| Err(Fault::Refused("refused", why)))
        });
        self.project.workspace.end(result.is_ok());
        self.steps.pop();
        if self.steps.is_empty() {
            self.note_step(&counts);
        }
        if result.is_err() {
            self.cancel_draft();
            self.select(selection);
        }
        result
    }

    /// Sets an attribute of each selected element, or with `None` removes it.
    ///
    /// # Errors
    /// As [`edit`](Self::edit).
    pub fn set_attribute(&mut self, name: &str, value: Option<&str>) -> Result {
        let nodes = self.sheet.selection.clone();
        self.edit("step-property", |editor| nodes.iter().try_for_each(|node| editor.write(*node, name, value)))
    }

    /// Selects these elements, and no others.
    pub fn select(&mut self, nodes: Vec<NodeId>) {
        if self.sheet.subject.take().is_some() {
            self.changed(Changes::TABS);
        }
        if self.sheet.selection != nodes {
            self.sheet.selection = nodes;
            self.follow_selection();
            if self.sheet.condition.is_some() {
                self.stage.invalidate();
            }
            self.changed(Changes::SELECTION);
        }
    }

    /// Adds an element to the selection, or takes it out.
    pub fn toggle_selected(&mut self, node: NodeId) {
        let (held, mut others): (Vec<_>, Vec<_>) = self.sheet.selection.iter().partition(|other| **other == node);
        others.extend(held.is_empty().then_some(node));
        self.select(others);
    }

    /// The element that was selected last.
    pub fn selected(&self) -> Option<Node<'_>> {
        self.document().node(*self.sheet.selection.last()?)
    }

    /// The selected widgets that are not locked or inside another of them, in the order of the text.
    pub fn selected_widgets(&self) -> Vec<NodeId> {
        let mut nodes = self.sheet.selection.clone();
        nodes.retain(|node| self.stage.model.widget(*node).is_some() && !self.is_locked(*node));
        self.document().outermost(&nodes).unwrap_or_default().into_iter().map(Node::id).collect()
    }

    /// Whether the active document's elements can be changed.
    pub fn can_edit(&self) -> bool {
        self.obstacle().is_none()
    }

    /// Whether they can, and some are selected.
    pub fn can_edit_selection(&self) -> bool {
        self.can_edit() && !self.sheet.selection.is_empty()
    }

    /// Whether the canvas leaves an element alone, because it or one around it is locked or hidden.
    pub(crate) fn is_locked(&self, node: NodeId) -> bool {
        let is_marked =
            |node: Node<'_>| self.sheet.locked.contains(&node.id()) || self.sheet.hidden.contains(&node.id());
        self.document().node(node).is_some_and(|node| node.outwards().any(is_marked))
    }

    fn escape(&mut self) -> Result {
        match self.cancel_gestures() {
            true => {}
            false if self.sheet.selection.is_empty() => self.leave_mode()?,
            false => self.select(Vec::new()),
        }
        Ok(())
    }

    /// The element that widgets go into when nothing else is chosen: the layout, or the component that is being edited.
    pub(crate) fn top(&self) -> Option<Node<'_>> {
        let component = self.sheet.inside.as_ref().and_then(|inside| self.document().node(inside.component));
        component.map(crate::preview::component_root).or(self.document().root())
    }

    /// Selecting part of a component's definition edits it in place, and selecting anything else ends that.
    fn follow_selection(&mut self) {
        let Some(node) = self.selected() else { return };
        let component = node.outwards().find(|outer| outer.name() == "Component");
        if component.map(Node::id) != self.sheet.inside.as_ref().map(|inside| inside.component) {
            let is_instance = |other: &Node<'_>| {
                Some(other.name()) == component.and_then(|it| it.get("name")) && !is_definition(*other)
            };
            let host =
                self.document().nodes().find(is_instance).map(|instance| (self.sheet.path.clone(), instance.id()));
            self.sheet.inside = component.map(|component| Inside { component: component.id(), host });
            self.stage.invalidate();
        }
    }

    /// Takes back any drag in progress, and says whether there was one.
    pub(crate) fn cancel_gestures(&mut self) -> bool {
        crate::canvas::cancel(self) | self.cancel_tracking()
    }
}

/// The first error that `after` has and `before` hasn't, if there are more than there were.
fn new_error(before: &[Diagnostic], after: &[Diagnostic]) -> Option<String> {
    let count = |all: &[Diagnostic], like: Option<&str>| {
        all.iter().filter(|it| it.is_error() && like.is_none_or(|message| it.message() == message)).count()
    };
    let is_new = |fault: &&Diagnostic| count(after, Some(fault.message())) > count(before, Some(fault.message()));
    after.iter().find(is_new).filter(|_| count(after, None) > count(before, None)).map(one_line)
}
