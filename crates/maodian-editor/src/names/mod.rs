//! Renaming, moving and finding the uses of anything that has a name.
//!
//! A panel only says what the user [points at](Editor::point_at). The commands here do the rest.

mod mockups;
mod preview;
pub(crate) mod renaming;

use maodian_document::{Node, NodeId};
use maodian_index::{Symbol, SymbolKind};

use crate::index::Location;
use crate::{Changes, Choice, Command, Editor, Fault, Result};

/// What the user picked last, if that was not an element.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    /// Something by its name, as `maodian uses` takes it.
    Named(SymbolKind, String),
    /// Whatever is at this byte of the active document.
    Caret(usize),
}

pub(crate) fn install(editor: &mut Editor) -> Result {
    let has_subject =
        |editor: &Editor| !editor.stage.is_playing() && (editor.sheet.subject.is_some() || editor.can_edit_selection());
    let commands =
        [Command::new("rename", rename).keys(&["f2"]), Command::new("find-uses", find_uses).keys(&["shift+f12"])];
    editor.add_commands("edit", commands.map(|command| command.while_typing().when(has_subject)))
}

/// The attribute by which others name an element.
pub(crate) fn naming_attribute(node: Node<'_>) -> &'static str {
    if ["Component", "Style", "Timeline"].contains(&node.name()) { "name" } else { "id" }
}

fn rename(editor: &mut Editor) -> Result {
    let is_element = !matches!(editor.sheet.subject, Some(Subject::Named(..)));
    match editor.subject()? {
        // An id that nothing names has nothing to preview, and is typed in place.
        Some(symbol @ Symbol::Id { .. })
            if is_element && editor.can_edit_selection() && editor.index().uses(&symbol).is_empty() =>
        {
            editor.run("type-id")
        }
        Some(symbol) => editor.ask_to_rename(symbol, None),
        None => editor.run("type-id"),
    }
}

fn find_uses(editor: &mut Editor) -> Result {
    let symbol = editor.subject()?.ok_or(Fault::refused("no-name"))?;
    let places = editor.index().uses(&symbol);
    if places.is_empty() {
        return Ok(editor.tell("not-used", symbol.name()));
    }
    let locations: Vec<_> = places.iter().map(Location::of).collect();
    let choices = places.iter().enumerate().map(|(number, place)| {
        let line = preview::excerpt(place, place.text()).concat();
        Choice::new(number.to_string(), line).icon("corner-down-right").detail(preview::line_of(place))
    });
    editor.pick("pick-user", choices.collect(), move |editor, number| {
        let location = number.parse().ok().and_then(|number: usize| locations.get(number));
        location.map_or(Ok(()), |location| editor.go_to(location))
    })
}

impl Editor {
    /// Says what Rename and Find uses apply to, until the user selects an element or points at something else.
    pub(crate) fn point_at(&mut self, subject: Subject) {
        self.sheet.subject = Some(subject);
        self.changed(Changes::TABS);
    }

    /// What the user points at, or else the selected element's name.
    fn subject(&mut self) -> Result<Option<Symbol>> {
        self.index().refresh();
        let path = self.sheet.path.clone();
        let pointed_at = match self.sheet.subject.clone() {
            Some(Subject::Named(kind, name)) => Some(self.index().symbol(kind, &name)?),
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
            _ => self.edit("cmd-rename", |editor| {
                let document = editor.document_mut()?;
                match name {
                    "" => Ok(document.unset(node, attribute)?),
                    _ if attribute == "id" => Ok(document.rename(node, name)?),
                    _ => Ok(document.set(node, attribute, name)?),
                }
            }),
        }
    }
}
