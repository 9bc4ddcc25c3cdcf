//! What can be written in Lua and in a binding. The Lua language server doesn't look into layouts.

use maodian_core::{Color, Value};
use maodian_lua::{API, EntryKind, LibraryKind};

use super::{Icon, Item, Offer, item};
use crate::language::Request;
use crate::language::hover::{entry_doc, library_after, property_doc};
use crate::language::index::Index;
use crate::language::lua::is_path_char;
use crate::language::mentions::{Sort, Use, is_word_char, use_of};
use crate::language::outline::{Span, touches};
use crate::language::vocabulary::At;
use crate::reference::snake_case;

impl Request<'_> {
    pub(super) fn in_code(&self, index: &Index, code: &Span, node: Option<usize>) -> Option<Offer> {
        if let Some(offer) = self.in_string(index, code, node) {
            return Some(offer);
        }
        let (word, lead) = self.word_and_lead(code);
        let library = library_after(lead)?;
        let is_class = library.kind == LibraryKind::Class;
        let entries =
            library.entries.iter().filter(|it| !is_class || (it.kind == EntryKind::Function) == lead.ends_with(':'));
        let icon = |kind| if kind == EntryKind::Function { Icon::Function } else { Icon::Field };
        let mut items: Vec<_> = entries.map(|entry| item(entry.name, icon(entry.kind), entry_doc(entry))).collect();
        for ty in self.types_after(lead, node).into_iter().filter(|_| library.name == "Widget") {
            if lead.ends_with(':') {
                items.extend(ty.methods().iter().map(|method| item(method.name, Icon::Function, method.doc)));
            } else {
                items.extend(
                    ty.all_properties().map(|it| item(snake_case(it.name), Icon::Property, property_doc(it, None))),
                );
            }
        }
        if lead.is_empty() {
            let tables = API.iter().filter(|library| library.kind == LibraryKind::Table);
            items.extend(tables.map(|library| item(library.name, Icon::Variable, library.doc)));
            if let Some(node) = node.filter(|node| self.file.name(*node) != "Script") {
                items.extend(["self", "event"].map(|name| item(name, Icon::Variable, "")));
                items.extend(self.names_in_scope(index, node));
            }
        }
        Some((word, items))
    }

    pub(super) fn in_expression(&self, index: &Index, expression: &Span, node: usize) -> Option<Offer> {
        if let Some(offer) = self.in_string(index, expression, Some(node)) {
            return Some(offer);
        }
        match self.word_and_lead(expression) {
            (word, "palette.") => Some((word, self.palette())),
            (word, "") => {
                let functions = maodian_data::function_names().map(|name| item(name, Icon::Function, ""));
                let names = self.names_in_scope(index, node).into_iter().chain([item("palette", Icon::Variable, "")]);
                Some((word, names.chain(functions).collect()))
            }
            _ => None,
        }
    }

    /// The word at the caret, and what it is a member of, such as `ui.`.
    fn word_and_lead(&self, code: &Span) -> (Span, &str) {
        let word = self.file.word_at(self.offset, code, is_word_char);
        let lead = self.file.text(&self.file.word_at(word.start, &(code.start..word.start), is_path_char));
        (word, lead.rsplit("..").next().unwrap_or(lead))
    }

    /// `None` outside a string.
    fn in_string(&self, index: &Index, code: &Span, node: Option<usize>) -> Option<Offer> {
        let literal = self.file.literals(code).into_iter().find(|literal| touches(&literal.span, self.offset))?;
        let items = match use_of(self.file, &literal) {
            Some(Use::Like(role)) => match self.for_role(index, role, &literal.span, node, "") {
                Some(offer) => return Some(offer),
                None => Vec::new(),
            },
            Some(Use::Message) => self.messages(index),
            Some(Use::Type) => self.types(index),
            Some(Use::Module) => {
                let modules = self.project.paths.iter().filter_map(|path| path.strip_suffix(".lua"));
                modules.map(|name| item(name.replace('/', "."), Icon::File, "")).collect()
            }
            None => Vec::new(),
        };
        Some((literal.span, items))
    }

    /// The component's parameters, and the row's `item` and `index`.
    fn names_in_scope(&self, index: &Index, node: usize) -> Vec<Item> {
        let names = |scope: usize| match self.file.name(scope) {
            "Component" => self.defined(index, &Sort::Parameter(At { file: 0, node: scope }), Icon::Variable),
            "Tooltip" | "DragGhost" => Vec::new(),
            _ => vec![
                item("item", Icon::Variable, "The row's item."),
                item("index", Icon::Variable, "The row's number, from 1."),
            ],
        };
        self.project
            .scopes(0, Some(node))
            .flat_map(names)
            .map(|it| Item { label: snake_case(&it.label), ..it })
            .collect()
    }

    /// The theme's entries, and those of the project's layouts.
    pub(super) fn palette(&self) -> Vec<Item> {
        let entry = |name: &str, value: String| {
            let icon = if Color::parse(&value).is_some() { Icon::Color } else { Icon::Value };
            Item { detail: value.clone(), ..item(snake_case(name), icon, value) }
        };
        let mut items = Vec::new();
        if let Value::Map(entries) = self.project.ui.palette() {
            items.extend(entries.iter().map(|(name, value)| entry(name, value.to_string())));
        }
        for file in &self.project.files {
            let palettes = file.outline.nodes.iter().filter(|node| file.text(&node.name) == "Palette");
            let own = palettes.flat_map(|node| &node.attributes).filter(|it| file.text(&it.name) != "name");
            items.extend(
                own.filter_map(|it| Some(entry(file.text(&it.name), file.text(it.value.as_ref()?).to_owned()))),
            );
        }
        items
    }
}
