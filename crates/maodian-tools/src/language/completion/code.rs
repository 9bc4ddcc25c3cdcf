//! What can be written in Lua and in a binding. The Lua language server doesn't look into layouts.

use maodian_core::{Color, Value};
use maodian_index::SymbolKind;
use maodian_lua::{API, EntryKind, LibraryKind};

use super::{Completions, Item, ItemKind, defined, item};
use crate::language::Request;
use crate::language::file::{Span, is_word_char, touches};
use crate::language::hover::{entry_doc, library_after, property_doc};
use crate::language::lua::{Use, is_path_char};
use crate::reference::snake_case;

impl Request<'_> {
    pub(super) fn in_code(&self, code: &Span, node: Option<usize>) -> Option<Completions> {
        if let Some(completions) = self.in_string(code, node) {
            return Some(completions);
        }
        let (word, lead) = self.word_and_lead(code);
        let library = library_after(lead)?;
        let is_class = library.kind == LibraryKind::Class;
        let entries =
            library.entries.iter().filter(|it| !is_class || (it.kind == EntryKind::Function) == lead.ends_with(':'));
        let item_kind = |kind| if kind == EntryKind::Function { ItemKind::Function } else { ItemKind::Field };
        let mut items: Vec<_> =
            entries.map(|entry| item(entry.name, item_kind(entry.kind), entry_doc(entry))).collect();
        for ty in self.types_after(lead, node).into_iter().filter(|_| library.name == "Widget") {
            if lead.ends_with(':') {
                items.extend(ty.methods().iter().map(|method| item(&*method.name, ItemKind::Function, &*method.doc)));
            } else {
                items.extend(
                    ty.all_properties()
                        .map(|it| item(snake_case(&it.name), ItemKind::Property, property_doc(it, None))),
                );
            }
        }
        if lead.is_empty() {
            let tables = API.iter().filter(|library| library.kind == LibraryKind::Table);
            items.extend(tables.map(|library| item(library.name, ItemKind::Variable, library.doc)));
            if let Some(node) = node.filter(|node| self.file.name(*node) != "Script") {
                items.extend(["self", "event"].map(|name| item(name, ItemKind::Variable, "")));
                items.extend(self.names_in_scope(node));
            }
        }
        Some((word, items))
    }

    pub(super) fn in_expression(&self, expression: &Span, node: usize) -> Option<Completions> {
        if let Some(completions) = self.in_string(expression, Some(node)) {
            return Some(completions);
        }
        match self.word_and_lead(expression) {
            (word, "palette.") => Some((word, self.palette())),
            (word, "") => {
                let functions = maodian_data::function_names().map(|name| item(name, ItemKind::Function, ""));
                let names = self.names_in_scope(node).into_iter().chain([item("palette", ItemKind::Variable, "")]);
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
    fn in_string(&self, code: &Span, node: Option<usize>) -> Option<Completions> {
        let literal = self.file.literals(code).into_iter().find(|literal| touches(&literal.span, self.offset))?;
        let items = match self.file.use_of(&literal) {
            Some(Use::Like(role)) => match self.for_role(role, &literal.span, node, "") {
                Some(completions) => return Some(completions),
                None => Vec::new(),
            },
            Some(Use::Message) => self.messages(),
            Some(Use::Type) => self.types(),
            Some(Use::Module) => {
                let modules = self.index.paths().filter_map(|path| path.strip_suffix(".lua"));
                modules.map(|name| item(name.replace('/', "."), ItemKind::File, "")).collect()
            }
            None => Vec::new(),
        };
        Some((literal.span, items))
    }

    /// The component's parameters, and the row's `item` and `index`.
    fn names_in_scope(&self, node: usize) -> Vec<Item> {
        let names = |scope: usize| match self.file.name(scope) {
            "Component" => defined(self.index.parameters_at(self.file.path(), scope), ItemKind::Variable),
            "Tooltip" | "DragGhost" => Vec::new(),
            _ => vec![
                item("item", ItemKind::Variable, "The row's item."),
                item("index", ItemKind::Variable, "The row's number, from 1."),
                item("source_index", ItemKind::Variable, "The item's number in `items`, however the rows are sorted."),
            ],
        };
        self.scopes(node).flat_map(names).map(|it| Item { label: snake_case(&it.label), ..it }).collect()
    }

    /// The theme's entries, and those of the project's layouts.
    pub(super) fn palette(&self) -> Vec<Item> {
        let entry = |name: &str, value: String| {
            let item_kind = if Color::parse(&value).is_some() { ItemKind::Color } else { ItemKind::Value };
            Item { detail: value.clone(), ..item(snake_case(name), item_kind, value) }
        };
        let mut items = Vec::new();
        if let Value::Map(entries) = self.ui().palette() {
            items.extend(entries.iter().map(|(name, value)| entry(name, value.to_string())));
        }
        for (symbol, place) in self.index.symbols(SymbolKind::PaletteEntry) {
            let value = place.source.text()[place.span.range().end..].split(['"', '\'']).nth(1);
            items.push(entry(symbol.name(), value.unwrap_or_default().to_owned()));
        }
        items
    }
}
