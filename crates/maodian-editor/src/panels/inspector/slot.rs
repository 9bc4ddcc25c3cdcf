//! Changing one piece of an attribute, such as a shadow's blur, in all the elements that the inspector shows.

use std::rc::Rc;

use maodian_document::NodeId;

use super::{Inspector, rows};
use crate::context::Context;
use crate::model::fault::Result;
use crate::model::field::Field;

type Read = dyn Fn(&str) -> String;

type Write = dyn Fn(&str, &str) -> String;

/// A piece of an attribute's value.
#[derive(Clone)]
pub(super) struct Slot {
    pub(super) field: Field,
    read: Rc<Read>,
    write: Rc<Write>,
}

impl Slot {
    /// `read` takes the piece out of a value, and `write` gives a value with another piece.
    pub(super) fn new(
        field: &Field,
        read: impl Fn(&str) -> String + 'static,
        write: impl Fn(&str, &str) -> String + 'static,
    ) -> Self {
        Self { field: field.clone(), read: Rc::new(read), write: Rc::new(write) }
    }

    pub(super) fn get(&self, context: &mut Context) -> String {
        (self.read)(&value(context, &self.field))
    }

    pub(super) fn draft(&self, context: &mut Context, piece: &str) -> Result {
        draft(context, &self.field, |value| (self.write)(value, piece))
    }
}

/// The element whose values the controls show.
pub(super) fn shown_node(context: &mut Context) -> Option<NodeId> {
    context.state::<Inspector>().nodes.last().copied()
}

/// The value that the controls show.
pub(super) fn value(context: &mut Context, field: &Field) -> String {
    shown_node(context).map(|node| rows::current(context, node, field)).unwrap_or_default()
}

/// Changes each element's value on the canvas, until the draft is committed.
pub(super) fn draft(context: &mut Context, field: &Field, change: impl Fn(&str) -> String) -> Result {
    for node in context.state::<Inspector>().nodes.clone() {
        let old = rows::current(context, node, field);
        let new = change(&old);
        if context.is_computed(&old) {
            // Only loading can show a value with bindings.
            context.edit_on("step-property", |context| context.write(node, &field.name, Some(&new)))?;
        } else {
            context.draft(node, &field.name, Some(new))?;
        }
    }
    Ok(())
}

/// Changes each element's value as one step. `none` is only written where it overrides something.
pub(super) fn set(context: &mut Context, field: &Field, change: impl Fn(&str) -> String) -> Result {
    context.edit("step-property", |context| {
        for node in context.state::<Inspector>().nodes.clone() {
            let new = change(&rows::current(context, node, field));
            if new == "none" {
                context.write(node, &field.name, None)?;
                let is_widget = context.model().widget(node).is_some();
                if is_widget && ["", "none"].contains(&context.look(node, &field.name).as_str()) {
                    continue;
                }
            }
            context.write(node, &field.name, Some(&new))?;
        }
        Ok(())
    })
}

pub(super) fn commit(context: &mut Context) -> Result {
    context.commit_draft("step-property")
}
