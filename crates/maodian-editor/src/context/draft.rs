//! Attributes that a gesture has changed on the live widgets, and not yet in the text.

use maodian::{Kind, Value};
use maodian_document::NodeId;

use super::state::Context;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::preview::Preview;

fn show_value(preview: &mut Preview, node: NodeId, name: &str, value: Option<&str>, edits_variant: bool) -> Result {
    for widget in preview.copies(node) {
        // Use the animated value, which overrides what the state or the timeline has already set.
        if edits_variant {
            preview.ui.set_animated(widget, name, Value::from(value))?;
        } else {
            preview.ui.set(widget, name, Value::from(value))?;
        }
    }
    Ok(())
}

impl Context {
    /// An element's attribute as written, or as the gesture in progress is going to write it.
    pub fn attribute(&self, node: NodeId, name: &str) -> Option<&str> {
        self.written(node, name).or_else(|| self.document().get(node, name).filter(|_| self.edits_variant(node)))
    }

    /// Like [`attribute`](Self::attribute), but while a state or a key is edited, it doesn't fall back to the element's
    /// own value.
    pub(crate) fn written(&self, node: NodeId, name: &str) -> Option<&str> {
        match self.draft.get(&node).and_then(|changes| changes.iter().find(|(known, _)| known == name)) {
            Some((_, value)) => value.as_deref(),
            None => self.variant_attribute(node, name),
        }
    }

    /// Changes an attribute on the canvas at once, and in the text with [`commit_draft`](Self::commit_draft). It is
    /// cheap enough for every frame of a drag.
    ///
    /// # Errors
    /// When the document can't be edited, the attribute is bound, or the value doesn't fit.
    pub fn draft(&mut self, node: NodeId, name: &str, value: Option<String>) -> Result {
        if self.attribute(node, name) == value.as_deref() {
            return Ok(());
        }
        self.document_mut()?;
        if self.variant_attribute(node, name).is_some_and(|written| self.is_computed(written)) {
            let name = name.to_owned();
            let fault = Fault::Refused("is-bound", name.clone());
            return Err(fault.with_fix("fix-unbind", move |context| context.unbind(node, &name)));
        }
        self.model();
        let edits_variant = self.edits_variant(node);
        let shown = value.as_deref().map(|value| self.resolved(value));
        for preview in [&mut self.stage.model, &mut self.stage.view] {
            show_value(preview, node, name, shown.as_deref(), edits_variant)?;
        }
        let changes = self.draft.entry(node).or_default();
        match changes.iter_mut().find(|(known, _)| known == name) {
            Some((_, known)) => *known = value,
            None => changes.push((name.to_owned(), value)),
        }
        self.changed(Changes::DRAFT);
        Ok(())
    }

    /// Writes the draft as one step, named by the message `label`.
    ///
    /// # Errors
    /// As [`edit`](Self::edit).
    pub fn commit_draft(&mut self, label: &str) -> Result {
        self.edit(label, |_| Ok(()))
    }

    /// Discards the draft, so that the canvas shows the document's text again.
    pub fn cancel_draft(&mut self) {
        for (node, changes) in std::mem::take(&mut self.draft) {
            for (name, _) in changes {
                self.stage.model.note_drafted(node, &name);
                self.stage.view.note_drafted(node, &name);
            }
        }
    }

    /// Gives a view that was loaded in the middle of a gesture the values that were drafted so far.
    pub(crate) fn show_draft_in_view(&mut self) {
        for (node, changes) in self.draft.clone() {
            let edits_variant = self.edits_variant(node);
            for (name, value) in changes {
                let shown = value.map(|value| self.resolved(&value));
                _ = show_value(&mut self.stage.view, node, &name, shown.as_deref(), edits_variant);
            }
        }
    }

    /// Replaces a binding with the value that it has now.
    fn unbind(&mut self, node: NodeId, name: &str) -> Result {
        let model = self.model();
        let value = model.widget(node).and_then(|widget| model.ui.value(widget, name).ok());
        let text = value.map(|value| value.to_string()).filter(|text| !text.is_empty());
        self.edit("step-property", |context| context.write(node, name, text.as_deref()))
    }

    /// Writes the draft within the open gesture. Values that only changed their spelling are left alone.
    pub(crate) fn write_draft(&mut self) -> Result {
        let draft = self.draft.clone();
        self.cancel_draft();
        for (node, mut changes) in draft {
            let model = &self.stage.model;
            let ty = model.widget(node).and_then(|widget| model.ui.widget_type_of(widget));
            let kind =
                |name: &str| ty.and_then(|ty| ty.all_properties().find(|info| info.name == name)).map(|it| it.kind);
            changes.retain(|(name, new)| {
                let kind = kind(name).unwrap_or(Kind::Text);
                let old = self.variant_attribute(node, name);
                // A value that names the palette can only be compared as text.
                let read = |text: &str| kind.parse(text).map_err(|_| text.to_owned());
                old.map(read) != new.as_deref().map(read)
            });
            let is_new = |name: &str| {
                let is_absent = self.document().get(node, name).is_none();
                changes.iter().find(|(known, _)| known == name && is_absent).and_then(|(_, value)| value.clone())
            };
            if let (Some(width), Some(height)) = (is_new("width"), is_new("height")) {
                changes.retain(|(name, _)| !["width", "height", "size"].contains(&name.as_str()));
                changes.push(("size".into(), Some(format!("{width} {height}"))));
            }
            for (name, value) in changes {
                self.write(node, &name, value.as_deref())?;
            }
        }
        Ok(())
    }
}
