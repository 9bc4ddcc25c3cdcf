//! Elements and attributes, however the layout is spelt.

use std::ops::Range;

use maodian_value::Text;

use super::Reader;
use crate::SymbolKind;
use crate::facts::{About, Element, Form, Holder, Receiver, Role, Start, snake_case};
use crate::vocabulary::{is_built_in_element, role_of};

/// An attribute's name, and its value if that is one plain string.
pub(super) struct Head<'t> {
    pub name: &'t str,
    pub span: Range<usize>,
    pub value: Option<(&'t str, Range<usize>)>,
    pub form: Form,
}

/// Whether an attribute's name is that of an event's handler, such as `on-click`.
pub fn is_handler(attribute: &str) -> bool {
    attribute.starts_with("on-") || attribute.starts_with("on_")
}

impl Reader<'_> {
    /// Notes an element and its attributes' names. Returns its number, and what each attribute's value is put in.
    pub(super) fn element(
        &mut self,
        name: Range<usize>,
        form: Form,
        parent: Option<usize>,
        attributes: &[Head],
    ) -> (usize, Vec<Holder>) {
        let node = self.facts.elements.len();
        let span = name.clone();
        let name = &self.text[name];
        let outer = parent.map(|parent| (parent, &self.facts.elements[parent]));
        let is_widget = !is_built_in_element(name);
        let is_repeated_in = |owner: &str| {
            let part = attributes.iter().find(|attribute| attribute.name == "name").and_then(|it| it.value.as_ref());
            part.is_some_and(|(part, _)| self.vocabulary.repeats_part(owner, part.trim()))
        };
        let (scope, component) = match outer {
            Some((parent, outer)) if name == "Part" && outer.name == "Style" => (Some(parent), None),
            Some((_, outer)) if name == "Part" && is_repeated_in(&outer.name) => (Some(node), outer.component),
            Some((parent, outer)) if outer.name == "Component" => (Some(parent), Some(parent)),
            Some((_, outer)) if is_widget && self.vocabulary.holds_templates(&outer.name) => {
                (Some(node), outer.component)
            }
            Some((_, outer)) => (outer.scope, outer.component),
            None => (None, None),
        };
        let names = attributes.iter().map(|attribute| snake_case(attribute.name)).collect();
        self.facts.elements.push(Element { name: name.into(), parent, attributes: names, scope, component });
        if is_widget {
            self.mention(About::Element, name.into(), span, Some(node), form);
        }
        if name == "Track" {
            self.track(node, attributes);
        }
        let holder = |attribute| match is_widget {
            true => self.widget_attribute(node, name, attribute),
            false => self.own_attribute(node, name, attribute),
        };
        (node, attributes.iter().map(holder).collect())
    }

    fn widget_attribute(&mut self, node: usize, element: &str, attribute: &Head) -> Holder {
        let name = snake_case(attribute.name);
        if name == "id" {
            return Holder::Defines(SymbolKind::Id, Some(node));
        }
        self.mention(About::Attribute, name.clone(), attribute.span.clone(), Some(node), attribute.form);
        // Most values are numbers, colours and plain text, which are settled here and so cost nothing later.
        match self.vocabulary.property(element, &name).and_then(role_of) {
            Some(Role::Other) => Holder::Ignored,
            Some(Role::Edges) if attribute.value.as_ref().is_some_and(|(value, _)| !value.contains(['.', '{'])) => {
                Holder::Ignored
            }
            Some(Role::Text) => Holder::sink(Role::Text, None),
            _ => Holder::Written(node, name),
        }
    }

    /// An attribute of an element that is no widget.
    fn own_attribute(&mut self, node: usize, element: &str, attribute: &Head) -> Holder {
        let name = snake_case(attribute.name);
        let sink = |role| Holder::sink(role, Some(node));
        match (element, name.as_str()) {
            ("Import" | "Script", "src") => sink(Role::NearFile),
            ("Component", "name") => Holder::Defines(SymbolKind::Component, Some(node)),
            ("Style", "name") => Holder::Defines(SymbolKind::Style, Some(node)),
            ("Timeline", "name") => Holder::Defines(SymbolKind::Timeline, Some(node)),
            ("Timeline", "next") | ("Cue", "play") => sink(Role::Timeline(Start::Widget(self.owner_of_timeline(node)))),
            ("Track", "target") => sink(Role::Id(Start::Element)),
            ("Track", "from" | "to") | ("Key", "value") => self.animated_property(node),
            ("Palette", "name" | "base") | ("Style", "for") | ("Part", "name") => Holder::Ignored,
            ("When", "state" | "if" | "if_page") => Holder::Ignored,
            ("Component", _) => {
                self.define(SymbolKind::Parameter, name.clone(), attribute.span.clone(), Some(node)).form =
                    attribute.form;
                Holder::Written(node, name)
            }
            ("Palette", _) => {
                self.define(SymbolKind::PaletteEntry, name.clone(), attribute.span.clone(), Some(node)).form =
                    attribute.form;
                Holder::Field(name)
            }
            ("Style" | "When" | "Part", _) => Holder::Written(node, name),
            _ => Holder::Ignored,
        }
    }

    /// A track may animate a parameter of a component's instance.
    fn track(&mut self, node: usize, attributes: &[Head]) {
        let value_of = |name| attributes.iter().find(|attribute| attribute.name == name)?.value.clone();
        let Some((property, span)) = value_of("property") else { return };
        let receiver = match value_of("target") {
            Some((target, _)) => Receiver::Found(target.trim().into(), Some(node)),
            None => self.owner_of_timeline(node),
        };
        self.mention(About::Member(receiver), snake_case(property.trim()), span, Some(node), Form::Free);
    }

    /// What the values of a `Track`, or of a `Key` in one, are put in.
    fn animated_property(&self, node: usize) -> Holder {
        let track = self.enclosing(node, "Track");
        let latest = self.facts.mentions.iter().rev().take_while(|mention| mention.node >= track);
        let property = latest.filter(|mention| mention.node == track).find(|it| matches!(it.about, About::Member(_)));
        property.map_or(Holder::Unknown, |property| Holder::Written(node, Text::clone(&property.name)))
    }

    /// The widget that the timeline around an element is written in.
    pub(super) fn owner_of_timeline(&self, node: usize) -> Receiver {
        let owner = self.enclosing(node, "Timeline").and_then(|timeline| self.facts.elements[timeline].parent);
        owner.map_or(Receiver::AnyWidget, Receiver::Element)
    }

    /// The element itself, or else its parent or grandparent, if it has this name.
    fn enclosing(&self, node: usize, name: &str) -> Option<usize> {
        let elements = &self.facts.elements;
        let outwards = std::iter::successors(Some(node), |node| elements[*node].parent);
        outwards.take(3).find(|node| elements[*node].name == name)
    }
}
