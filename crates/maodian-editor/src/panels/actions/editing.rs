//! Adding, changing, moving and removing actions. Each is one step of undo, and rewrites only its own statement.

use maodian::Rect;
use maodian_document::NodeId;

use super::arguments;
use super::offers::{self, Offer};
use crate::context::Context;
use crate::context::picker::Choice;
use crate::model::code::action::{Action, Argument, CLOSE_DIALOG, CLOSE_LAYOUT, FORMS};
use crate::model::code::handler::Handler;
use crate::model::code::written::set_in_place;
use crate::model::fault::{Fault, Result};

/// A handler, and where it is written.
#[derive(Clone)]
pub(super) struct Place {
    path: String,
    pub(super) node: NodeId,
    pub(super) attribute: String,
    pub(super) handler: Handler,
}

impl Place {
    pub(super) fn read(context: &Context, node: NodeId, attribute: &str) -> Self {
        let handler = Handler::read(context.document().get(node, attribute).unwrap_or_default());
        Self { path: context.tab.path.clone(), node, attribute: attribute.to_owned(), handler }
    }

    /// Writes the handler's new code, with the ids that it has given to widgets.
    fn write(&self, context: &mut Context, code: &str, new_ids: &[(NodeId, String)]) -> Result {
        // The file may have been reloaded while a picker was open.
        let now = context.document().get(self.node, &self.attribute).unwrap_or_default();
        if context.tab.path != self.path || now != self.handler.code {
            return Err(Fault::refused("actions-changed"));
        }
        context.edit("step-actions", |context| {
            let document = context.document_mut()?;
            for (widget, id) in new_ids {
                document.set(*widget, "id", id)?;
            }
            match code.trim() {
                "" => Ok(document.unset(self.node, &self.attribute)?),
                _ => Ok(set_in_place(document, self.node, &self.attribute, code)?),
            }
        })
    }
}

/// An action whose arguments are being chosen.
#[derive(Clone)]
struct Pending {
    place: Place,
    /// The statement that it replaces. With `None`, it is added.
    position: Option<usize>,
    action: Action,
    /// The arguments that are still to be asked for.
    questions: Vec<Argument>,
    new_ids: Vec<(NodeId, String)>,
}

impl Pending {
    fn replacing(place: Place, position: usize, questions: Vec<Argument>) -> Result<Self> {
        let action = place.handler.statements.get(position).and_then(|statement| statement.action.clone());
        let action = action.ok_or(Fault::refused("actions-changed"))?;
        Ok(Self { place, position: Some(position), action, questions, new_ids: Vec::new() })
    }

    fn with_offer(mut self, offer: &Offer) -> Self {
        self.action.form = offer.form.unwrap_or(self.action.form);
        for (slot, code) in &offer.slots {
            self.action.set(*slot, code);
        }
        self.new_ids.extend(offer.new_id.clone());
        self
    }

    fn with_typed(mut self, argument: Argument, typed: &str) -> Result<Self> {
        let (slot, code) = arguments::from_typed(argument, typed)?;
        self.action.set(slot, &code);
        Ok(self)
    }

    /// Asks the next question, or writes the action if none is left.
    fn proceed(mut self, context: &mut Context) -> Result {
        if self.questions.is_empty() {
            let lua = self.action.to_lua();
            let handler = &self.place.handler;
            let code =
                self.position.map_or_else(|| Some(handler.with_added(&lua)), |at| handler.with_replaced(at, &lua));
            return self.place.write(context, &code.ok_or(Fault::refused("actions-changed"))?, &self.new_ids);
        }
        let argument = self.questions.remove(0);
        let hint = format!("pick-{}", arguments::name(argument));
        if arguments::is_typed(argument) {
            let choices = offers::suggestions(context, self.place.node, &self.action, argument);
            return context.pick_or_type(&hint, choices, move |context, typed| {
                self.clone().with_typed(argument, typed)?.proceed(context)
            });
        }
        let offers = offers::of(context, self.place.node, argument)?;
        let choices = offers.iter().enumerate().map(|(number, offer)| offer.to_choice(number)).collect();
        context.pick(&hint, choices, move |context, picked| {
            let offer = offers.iter().enumerate().find(|(number, _)| Offer::key(*number) == picked);
            offer.map_or(Ok(()), |(_, offer)| self.clone().with_offer(offer).proceed(context))
        })
    }
}

/// Asks for a kind of action and for its arguments, and adds it.
pub(super) fn add(context: &mut Context, place: Place) -> Result {
    let forms = FORMS.iter().filter(|form| **form != CLOSE_DIALOG && **form != CLOSE_LAYOUT);
    let choices = forms.map(|form| {
        let title = context.text(&format!("action-{}", form.name));
        Choice::new(form.name, title).icon(form.icon)
    });
    context.pick("pick-action", choices.collect(), move |context, name| {
        let Some(form) = FORMS.iter().find(|form| form.name == name) else { return Ok(()) };
        let questions = form.arguments.iter().copied().filter(|argument| *argument != Argument::Payload).collect();
        Pending { place: place.clone(), position: None, action: Action::new(form), questions, new_ids: Vec::new() }
            .proceed(context)
    })
}

pub(super) fn pick_argument(context: &mut Context, place: Place, position: usize, argument: Argument) -> Result {
    Pending::replacing(place, position, vec![argument])?.proceed(context)
}

/// Lets the user type an argument over its field, which is at `rect`.
pub(super) fn type_argument(
    context: &mut Context,
    place: Place,
    position: usize,
    argument: Argument,
    rect: Rect,
) -> Result {
    let pending = Pending::replacing(place, position, Vec::new())?;
    let start = arguments::to_typed(&pending.action, argument);
    context.type_in_place(rect, &start.clone(), move |context, typed| {
        if typed == start { Ok(()) } else { pending.clone().with_typed(argument, typed)?.proceed(context) }
    })
}

pub(super) fn remove(context: &mut Context, place: &Place, position: usize) -> Result {
    place.handler.without(position).map_or(Ok(()), |code| place.write(context, &code, &[]))
}

/// Exchanges a statement with the next.
pub(super) fn swap(context: &mut Context, place: &Place, position: usize) -> Result {
    place.write(context, &place.handler.with_swapped(position).ok_or(Fault::refused("actions-fixed-order"))?, &[])
}
