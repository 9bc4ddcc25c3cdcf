//! Writes attributes into the state, page or timeline that is being edited.

use maodian_document::{Node, NodeId};

use super::state::Context;
use crate::model::fault::Result;
use crate::model::modes::when_of;
use crate::model::pages::view::PageView;
use crate::model::preview::is_library;
use crate::model::tab::{Condition, EditedComponent};

/// The steps whose values go into the state or the timeline. Others, such as adding a widget, change the layout itself.
const VARIANT_STEPS: [&str; 4] = ["step-move", "step-resize", "step-rotate", "step-property"];

/// Whether an attribute is the same in every state.
fn is_fixed(name: &str) -> bool {
    ["id", "name", "for", "style", "transition", "page", "pages"].contains(&name) || name.starts_with("on-")
}

impl Context {
    pub(crate) fn set_condition(&mut self, condition: Option<Condition>) {
        self.tab.condition = condition;
        self.tab.moment = None;
        self.stage.invalidate();
    }

    /// Whether there is a mode to end. A file of components has nothing to show outside them.
    pub(crate) fn can_leave_mode(&self) -> bool {
        let tab = &self.tab;
        let has_way_out = |inside: &EditedComponent| {
            inside.host.is_some() || !tab.entered_from.is_empty() || !is_library(self.document())
        };
        tab.condition.is_some()
            || tab.moment.is_some()
            || tab.pages.active().is_some()
            || tab.edited_component.as_ref().is_some_and(has_way_out)
    }

    /// Ends the innermost mode.
    pub(crate) fn leave_mode(&mut self) -> Result {
        if !self.can_leave_mode() {
            return Ok(());
        }
        if self.tab.condition.is_some() || self.tab.moment.is_some() {
            self.set_condition(None);
        } else if self.tab.pages.active().is_some() {
            self.set_page_view(PageView::default());
        } else if let Some(inside) = self.tab.edited_component.take() {
            self.stage.invalidate();
            self.select(Vec::new());
            if let Some((path, instance)) = self.tab.entered_from.pop().or(inside.host) {
                self.open_document(&path)?;
                self.select(vec![instance]);
            }
        }
        Ok(())
    }

    /// Whether the values of an element go into a `When` or a timeline.
    pub(crate) fn edits_variant(&self, node: NodeId) -> bool {
        let is_style = || self.document().node(node).is_some_and(|node| ["Style", "Part"].contains(&node.name()));
        let is_widget = self.stage.model.widget(node).is_some();
        self.steps.first().is_none_or(|step| VARIANT_STEPS.contains(&step.as_str()))
            && (self.tab.condition.is_some() && (is_widget || is_style())
                || is_widget && (self.is_recording() || self.is_paged(node)))
    }

    fn is_recording(&self) -> bool {
        self.tab.moment.is_some_and(|moment| moment.is_recording)
    }

    /// An attribute as the state or the key in view has it, or outside those modes as the element does.
    pub(crate) fn variant_attribute(&self, node: NodeId, name: &str) -> Option<&str> {
        match &self.tab.condition {
            _ if !self.edits_variant(node) || is_fixed(name) => self.document().get(node, name),
            Some(condition) => when_of(self.document().node(node)?, condition)?.get(name),
            None if self.is_recording() => self.key_value(node, name),
            None => self.page_attribute(node, name),
        }
    }

    /// Sets or removes an attribute within an [`edit`](Self::edit): in the state or at the moment in view, if any.
    pub(crate) fn write(&mut self, node: NodeId, name: &str, value: Option<&str>) -> Result {
        if !self.edits_variant(node) || is_fixed(name) {
            return Ok(self.document_mut()?.put(node, name, value)?);
        }
        let Some(condition) = self.tab.condition.clone() else {
            return if self.is_recording() {
                self.record(node, name, value)
            } else {
                self.write_on_page(node, name, value)
            };
        };
        let document = self.document_mut()?;
        let when = match document.node(node).and_then(|node| when_of(node, &condition)).map(Node::id) {
            Some(when) => when,
            None => document.add(node, usize::MAX, "When", &[(condition.0, &condition.1)])?,
        };
        document.put(when, name, value)?;
        if document.node(when).is_some_and(|when| when.attributes().count() == 1 && when.children().next().is_none()) {
            document.remove(&[when])?;
        }
        Ok(())
    }
}
