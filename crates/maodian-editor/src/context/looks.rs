//! Reading looks for the controls and handles that edit them.

use maodian::{Color, Value, Vec2};
use maodian_document::NodeId;

use super::state::Context;
use crate::model::attributes::is_bound;
use crate::model::fault::{Fault, Result};
use crate::model::looks::gradient::GradientText;
use crate::model::looks::words::with_palette_colors;

/// The box that a style's gradient is edited in, since a style has no size.
const SAMPLE_SIZE: Vec2 = Vec2::splat(100.0);

impl Context {
    /// A value with the colours of the project's palette written out.
    pub(crate) fn resolved(&self, text: &str) -> String {
        with_palette_colors(text, self.stage.model.ui.palette())
    }

    /// Whether a value has a binding other than a colour of the palette. Controls and handles can't take it apart.
    pub(crate) fn is_computed(&self, text: &str) -> bool {
        is_bound(text) && is_bound(&self.resolved(text))
    }

    /// The colour that a word of a value stands for.
    pub(crate) fn color_of(&self, word: &str) -> Option<Color> {
        Color::parse(&self.resolved(word))
    }

    /// An attribute as it is written or drafted, or else as its widget has it. It is empty if there is neither.
    pub(crate) fn look(&mut self, node: NodeId, name: &str) -> String {
        if let Some(written) = self.written(node, name) {
            return written.to_owned();
        }
        let model = &mut self.stage.model;
        match model.widget(node).and_then(|widget| model.ui.value(widget, name).ok()) {
            Some(Value::Nil | Value::Unset) | None => self.attribute(node, name).unwrap_or_default().to_owned(),
            Some(value) => value.to_string(),
        }
    }

    /// An element's id. One that has none is given one, within an [`edit`](Self::edit).
    pub(crate) fn id_for(&mut self, node: NodeId) -> Result<String> {
        let document = self.document_mut()?;
        let element = document.node(node).ok_or(Fault::refused("misplaced"))?;
        let id = element.get("id").map_or_else(|| document.free_id(&element.name().to_lowercase()), str::to_owned);
        document.set(node, "id", &id)?;
        Ok(id)
    }

    /// The size of the box that an element's fills are laid over.
    pub(crate) fn fill_size(&mut self, node: NodeId) -> Vec2 {
        self.stage.model.rect(node).map_or(SAMPLE_SIZE, |rect| rect.size)
    }

    /// An element's fill, if it is a gradient that can be edited.
    pub(crate) fn gradient(&mut self, node: NodeId, name: &str) -> Option<GradientText> {
        let text = Some(self.look(node, name)).filter(|text| !self.is_computed(text))?;
        GradientText::parse(&text, self.fill_size(node))
    }
}
