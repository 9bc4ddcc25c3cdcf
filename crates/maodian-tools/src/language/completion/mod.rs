//! Offers what can be written at the caret.

mod code;
mod values;

use std::collections::BTreeSet;

use maodian_core::{ELEMENTS, ElementInfo, MemberInfo, Place, Takes};
use maodian_index::{Symbol, SymbolKind, is_name_char};
use serde_json::{Value as Json, json};

use super::Request;
use super::file::{Span, range_of, touches};
use super::hover::{definition_doc, markdown, property_doc};
use super::vocabulary::element_info;
use crate::reference::{is_writable, kind_name, types};

/// The protocol's numbers for the icons.
#[derive(Clone, Copy)]
enum Icon {
    Function = 3,
    Field = 5,
    Variable = 6,
    Class = 7,
    Property = 10,
    Value = 12,
    Keyword = 14,
    Color = 16,
    File = 17,
    Reference = 18,
    Event = 23,
}

struct Item {
    label: String,
    icon: Icon,
    detail: String,
    doc: String,
    /// An attribute, which comes with `=""`.
    takes_value: bool,
}

fn item(label: impl Into<String>, icon: Icon, doc: impl Into<String>) -> Item {
    Item { label: label.into(), icon, detail: String::new(), doc: doc.into(), takes_value: false }
}

/// An item for each definition, spelt as it is there.
fn defined(definitions: Vec<(Symbol, Place)>, icon: Icon) -> Vec<Item> {
    let as_item = |(symbol, place): (Symbol, Place)| {
        let label = if symbol.kind() == SymbolKind::Parameter { place.text() } else { symbol.name() };
        item(label, icon, definition_doc(&symbol, &place))
    };
    definitions.into_iter().map(as_item).collect()
}

/// What to replace, and with what, best first.
type Offer = (Span, Vec<Item>);

impl Request<'_> {
    pub(super) fn completion(&self, has_snippets: bool) -> Option<Json> {
        let (span, mut items) = self.offer()?;
        let mut seen = BTreeSet::new();
        items.retain(|item| seen.insert(item.label.clone()));
        let range = range_of(&self.file.source, &span);
        let describe = |(rank, item): (usize, Item)| {
            let is_snippet = item.takes_value && has_snippets;
            let text = if is_snippet { format!("{}=\"$1\"", item.label) } else { item.label.clone() };
            json!({
                "label": item.label,
                "kind": item.icon as u8,
                "detail": item.detail,
                "documentation": markdown(&item.doc),
                "sortText": format!("{rank:05}"),
                "insertTextFormat": if is_snippet { 2 } else { 1 },
                "textEdit": { "range": range, "newText": text },
            })
        };
        Some(json!({ "isIncomplete": false, "items": items.into_iter().enumerate().map(describe).collect::<Vec<_>>() }))
    }

    fn offer(&self) -> Option<Offer> {
        let (file, outline, offset) = (self.file, &self.file.outline, self.offset);
        if let Some((span, open)) = outline.end_tags.iter().find(|(span, _)| touches(span, offset)) {
            return Some((span.clone(), vec![item(file.name((*open)?), Icon::Class, "")]));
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
                let is_free = file.text(&(0..offset)).ends_with(char::is_whitespace);
                return is_free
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
        let holds_widgets =
            outer.map_or(name.is_some(), |outer| outer.takes == Takes::Widgets || outer.name == "Component");
        let mut items = if holds_widgets { self.types() } else { Vec::new() };
        items.extend(ELEMENTS.iter().filter(fits).map(|info| item(info.name, Icon::Keyword, info.doc)));
        items
    }

    /// Components, then widget types.
    fn types(&self) -> Vec<Item> {
        let mut items = defined(self.index.symbols(SymbolKind::Component), Icon::Class);
        items.extend(types(self.ui()).into_iter().map(|ty| item(ty.name(), Icon::Class, ty.doc())));
        items
    }

    fn attributes(&self, node: usize, takes_value: bool) -> Vec<Item> {
        let (ty, mut items) = (self.type_of(node), Vec::new());
        if self.file.name(node) != "Component" {
            items = defined(self.index.parameters_at(self.file.path(), node), Icon::Field);
        }
        items.extend(self.properties_at(node).filter(|info| is_writable(info)).map(|info| Item {
            detail: kind_name(info.kind).replace('`', ""),
            ..item(&*info.name, Icon::Property, property_doc(info, ty))
        }));
        items.extend(self.events_at(node).map(|event| item(format!("on-{}", event.name), Icon::Event, &*event.doc)));
        let others = self.file.outline.nodes[node].attributes.iter().filter(|it| !touches(&it.name, self.offset));
        items.retain(|item| others.clone().all(|other| self.file.text(&other.name) != item.label));
        items.into_iter().map(|item| Item { takes_value, ..item }).collect()
    }

    pub(super) fn events_at(&self, node: usize) -> impl Iterator<Item = &MemberInfo> {
        let is_widget = element_info(self.file.name(node)).is_none();
        self.type_of(node).filter(|_| is_widget).into_iter().flat_map(|ty| ty.all_events())
    }

    /// Those that a `Part` element can name.
    pub(super) fn parts_at(&self, node: usize) -> impl Iterator<Item = &MemberInfo> {
        let node = self.file.outline.nodes[node].parent.unwrap_or(node);
        self.types_at(node).into_iter().flat_map(|ty| ty.parts())
    }
}
