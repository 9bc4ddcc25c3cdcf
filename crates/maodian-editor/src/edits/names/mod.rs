//! Renaming, moving and finding the uses of anything that has a name.
//!
//! A panel only says what the user [points at](Context::point_at). The commands here do the rest.

mod preview;

use maodian_document::{Node, NodeId};
use maodian_index::Symbol;

use crate::context::Context;
use crate::context::command::Command;
use crate::context::picker::Choice;
use crate::model::fault::{Fault, Result};
use crate::model::index::Location;
use crate::model::tab::Subject;

pub(crate) fn install(context: &mut Context) -> Result {
    let has_subject = |context: &Context| {
        !context.stage.is_playing() && (context.tab.subject.is_some() || context.can_edit_selection())
    };
    let commands =
        [Command::new("rename", rename).keys(&["f2"]), Command::new("find-uses", find_uses).keys(&["shift+f12"])];
    context.add_commands("edit", commands.map(|command| command.while_typing().when(has_subject)))
}

/// The attribute by which others name an element.
pub(crate) fn naming_attribute(node: Node<'_>) -> &'static str {
    if ["Component", "Style", "Timeline"].contains(&node.name()) { "name" } else { "id" }
}

fn rename(context: &mut Context) -> Result {
    let is_element = !matches!(context.tab.subject, Some(Subject::Named(..)));
    match context.subject()? {
        // An unused id needs no preview of its uses, so it is typed in place.
        Some(symbol @ Symbol::Id { .. })
            if is_element && context.can_edit_selection() && context.index().uses(&symbol).is_empty() =>
        {
            context.run("type-id")
        }
        Some(symbol) => context.ask_to_rename(symbol, None),
        None => context.run("type-id"),
    }
}

fn find_uses(context: &mut Context) -> Result {
    let symbol = context.subject()?.ok_or(Fault::refused("no-name"))?;
    let places = context.index().uses(&symbol);
    if places.is_empty() {
        context.tell("not-used", symbol.name());
        return Ok(());
    }
    let locations: Vec<_> = places.iter().map(Location::of).collect();
    let choices = places.iter().enumerate().map(|(number, place)| {
        let line = preview::excerpt(place, place.text()).concat();
        Choice::new(number.to_string(), line).icon("corner-down-right").detail(preview::line_of(place))
    });
    context.pick("pick-user", choices.collect(), move |context, number| {
        let location = number.parse().ok().and_then(|number: usize| locations.get(number));
        location.map_or(Ok(()), |location| context.go_to(location))
    })
}

impl Context {
    /// What the user points at, or else the selected element's name.
    fn subject(&mut self) -> Result<Option<Symbol>> {
        self.index().refresh();
        let path = self.tab.path.clone();
        let pointed_at = match self.tab.subject.clone() {
            Some(Subject::Named(kind, name)) => Some(self.symbol_named(kind, &name)?),
            Some(Subject::Caret(offset)) => self.index().symbol_at(&path, offset).map(|(symbol, _)| symbol),
            None => None,
        };
        let selected = self.selected().map(|node| (node.id(), naming_attribute(node)));
        Ok(pointed_at.or_else(|| selected.and_then(|(node, attribute)| self.symbol_of(node, attribute))))
    }

    /// Changes the id of a widget, or the name of a component, style or timeline, with every use in the project. If
    /// some uses can't be followed, it shows them and asks first. An empty name removes the attribute.
    ///
    /// # Errors
    /// When the name is not valid or is taken, or is empty while the layout needs it.
    pub fn rename(&mut self, node: NodeId, name: &str) -> Result {
        let attribute = self.document_mut()?.node(node).map_or("id", naming_attribute);
        self.index().refresh();
        match self.symbol_of(node, attribute) {
            Some(symbol) if name.is_empty() && !self.index().uses(&symbol).is_empty() => {
                Err(Fault::Refused("in-use", symbol.name().to_owned()))
            }
            Some(symbol) if !name.is_empty() => match self.plan_rename(&symbol, name)? {
                Some(change) if !change.unfollowed.is_empty() => self.ask_to_rename(symbol, Some(name)),
                _ => self.rename_symbol(&symbol, name),
            },
            _ => self.edit("cmd-rename", |context| {
                let document = context.document_mut()?;
                match name {
                    "" => Ok(document.unset(node, attribute)?),
                    _ if attribute == "id" => Ok(document.rename(node, name)?),
                    _ => Ok(document.set(node, attribute, name)?),
                }
            }),
        }
    }
}
