//! Offers what can be written at the caret.

mod code;
mod values;

use std::collections::BTreeSet;

use gen_lsp_types::{CompletionItem, CompletionItemKind as ItemKind, CompletionList, InsertTextFormat, TextEdit};
use maodian_core::{ELEMENTS, ElementInfo, MemberInfo, Place, Takes};
use maodian_index::{Symbol, SymbolKind, is_name_char};

use super::Request;
use super::file::{Span, range_of, touches};
use super::hover::{definition_doc, markdown, property_doc};
use super::vocabulary::element_info;
use crate::reference::{is_writable, kind_name, types};

struct Item {
    label: String,
    kind: ItemKind,
    detail: String,
    doc: String,
    /// Whether it is an attribute, which is inserted with `=""`.
    takes_value: bool,
}

fn item(label: impl Into<String>, kind: ItemKind, doc: impl Into<String>) -> Item {
    Item { label: label.into(), kind, detail: String::new(), doc: doc.into(), takes_value: false }
}

/// An item for each definition, spelt as it is there.
fn defined(definitions: Vec<(Symbol, Place)>, kind: ItemKind) -> Vec<Item> {
    let as_item = |(symbol, place): (Symbol, Place)| {
        let label = if symbol.kind() == SymbolKind::Parameter { place.text() } else { symbol.name() };
        item(label, kind, definition_doc(&symbol, &place))
    };
    definitions.into_iter().map(as_item).collect()
}

/// The span to replace, and the items that could replace it, best first.
type Completions = (Span, Vec<Item>);

impl Request<'_> {
    pub(super) fn completion(&self, has_snippets: bool) -> Option<CompletionList> {
        let (span, mut items) = self.completions()?;
        let mut seen = BTreeSet::new();
        items.retain(|item| seen.insert(item.label.clone()));
        let range = range_of(&self.file.source, &span);
        let describe = |(rank, item): (usize, Item)| {
            let is_snippet = item.takes_value && has_snippets;
            let text = if is_snippet { format!("{}=\"$1\"", item.label) } else { item.label.clone() };
            CompletionItem {
                label: item.label,
                kind: Some(item.kind),
                detail: Some(item.detail),
                documentation: Some(markdown(item.doc).into()),
                sort_text: Some(format!("{rank:05}")),
                insert_text_format: Some(if is_snippet {
                    InsertTextFormat::Snippet
                } else {
                    InsertTextFormat::PlainText
                }),
                text_edit: Some(TextEdit { range, new_text: text }.into()),
                ..Default::default()
            }
        };
        Some(CompletionList { items: items.into_iter().enumerate().map(describe).collect(), ..Default::default() })
    }

    fn completions(&self) -> Option<Completions> {
        let file = self.file;
        let outline = &self.file.outline;
        let offset = self.offset;
        if let Some((span, open)) = outline.end_tags.iter().find(|(span, _)| touches(span, offset)) {
            return Some((span.clone(), vec![item(file.name((*open)?), ItemKind::Class, "")]));
        }
        if let Some((code, node)) = file.code_at(offset) {
            return self.in_code(&code, node);
        }
        if outline.comments.iter().any(|comment| comment.start < offset && offset < comment.end) {
            return None;
        }
        for (number, node) in outline.nodes.iter().enumerate() {
            if touches(&node.name, offset) {
                return Some((node.name.clone(), self.elements(node.parent)));
            }
            for attribute in &node.attributes {
                match &attribute.value {
                    Some(value) if touches(value, offset) => {
                        return self.in_value(number, file.text(&attribute.name), value);
                    }
                    value if touches(&attribute.name, offset) => {
                        return Some((attribute.name.clone(), self.attributes(number, value.is_none())));
                    }
                    _ => {}
                }
            }
            if touches(&(node.name.end..node.tag_end), offset) {
                let is_after_space = file.text(&(0..offset)).ends_with(char::is_whitespace);
                return is_after_space
                    .then(|| (file.word_at(offset, &(offset..offset), is_name_char), self.attributes(number, true)));
            }
        }
        None
    }

    fn elements(&self, parent: Option<usize>) -> Vec<Item> {
        let name = parent.map(|parent| self.file.name(parent));
        let outer = name.and_then(element_info);
        let fits = |info: &&ElementInfo| match name {
            Some(name) => info.parents.contains(&if outer.is_some() { name } else { "*" }),
            None => info.parents.is_empty(),
        };
        let holds_widgets = outer.map_or(name.is_some(), |outer| {
            outer.takes == Takes::Widgets || matches!(outer.name, "Component" | "Part")
        });
        let mut items = if holds_widgets { self.types() } else { Vec::new() };
        items.extend(ELEMENTS.iter().filter(fits).map(|info| item(info.name, ItemKind::Keyword, info.doc)));
        items
    }

    /// Components, then widget types.
    fn types(&self) -> Vec<Item> {
        let mut items = defined(self.index.symbols(SymbolKind::Component), ItemKind::Class);
        items.extend(types(self.ui()).into_iter().map(|ty| item(ty.name(), ItemKind::Class, ty.doc())));
        items
    }

    fn attributes(&self, node: usize, takes_value: bool) -> Vec<Item> {
        let ty = self.type_of(node);
        let mut items = Vec::new();
        if self.file.name(node) != "Component" {
            items = defined(self.index.parameters_at(self.file.path(), node), ItemKind::Field);
        }
        items.extend(self.properties_at(node).filter(|info| is_writable(info)).map(|info| Item {
            detail: kind_name(info.kind).replace('`', ""),
            ..item(&*info.name, ItemKind::Property, property_doc(info, ty))
        }));
        items
            .extend(self.events_at(node).map(|event| item(format!("on-{}", event.name), ItemKind::Event, &*event.doc)));
        let others = self.file.outline.nodes[node].attributes.iter().filter(|it| !touches(&it.name, self.offset));
        items.retain(|item| others.clone().all(|other| self.file.text(&other.name) != item.label));
        items.into_iter().map(|item| Item { takes_value, ..item }).collect()
    }

    pub(super) fn events_at(&self, node: usize) -> impl Iterator<Item = &MemberInfo> {
        let is_widget = element_info(self.file.name(node)).is_none();
        self.type_of(node).filter(|_| is_widget).into_iter().flat_map(|ty| ty.all_events())
    }

    /// The parts that a `Part` element can name.
    pub(super) fn parts_at(&self, node: usize) -> impl Iterator<Item = &MemberInfo> {
        let node = self.file.outline.nodes[node].parent.unwrap_or(node);
        self.types_at(node).into_iter().flat_map(|ty| ty.parts())
    }
}
