//! Pages: the values of a widget's `page`, or of a component's parameter, that other elements test for.

pub(crate) mod choice;
pub(crate) mod condition;
pub(crate) mod declaration;
pub(crate) mod imported;
pub(crate) mod mentions;
pub(crate) mod sets;
pub(crate) mod view;

use maodian_document::{Document, Node, NodeId};

use super::attributes::is_bound;
use super::code::spelling::quoted;
use super::preview::component_root;

/// What says which page is current: a widget's `page`, or a parameter of a component.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Switch {
    /// The widget, or the `Component`.
    pub(crate) holder: NodeId,
    /// The parameter's name, in snake case.
    pub(crate) parameter: Option<String>,
}

impl Switch {
    /// The `page` that an element inherits, or has itself.
    pub(crate) fn page_of(node: Node<'_>) -> Self {
        let sets_page = |node: Node<'_>| {
            let is_in_when = || node.children().any(|child| child.name() == "When" && child.get("page").is_some());
            !["When", "Component"].contains(&node.name()) && (node.get("page").is_some() || is_in_when())
        };
        let is_top = |node: Node<'_>| node.parent().is_none() || ["Component", "Style"].contains(&node.name());
        let holder = node.outwards().find(|outer| sets_page(*outer) || is_top(*outer)).unwrap_or(node);
        let holder = if holder.name() == "Component" { component_root(holder) } else { holder };
        Self { holder: holder.id(), parameter: None }
    }

    /// The parameter of this name, if the component around `node` has one.
    pub(crate) fn parameter_of(node: Node<'_>, name: &str) -> Option<Self> {
        let component = component_around(node)?;
        parameters(component).find(|(known, _)| snake_case(known) == name)?;
        Some(Self { holder: component.id(), parameter: Some(name.to_owned()) })
    }

    /// The name by which expressions and scripts know it.
    pub(crate) fn name(&self) -> &str {
        self.parameter.as_deref().unwrap_or("page")
    }

    /// The name and the value of the attribute that sets it on an element.
    pub(crate) fn attribute_of<'a>(&self, node: Node<'a>) -> Option<(&'a str, &'a str)> {
        node.attributes().find(|(name, _)| snake_case(name) == self.name())
    }

    /// The page that it starts on, unless that is bound or comes from outside.
    pub(crate) fn start<'a>(&self, document: &'a Document) -> Option<&'a str> {
        let (_, value) = self.attribute_of(document.node(self.holder)?)?;
        Some(value).filter(|value| !is_bound(value) && !value.is_empty())
    }

    /// Whether its pages are numbers, as those of a FairyGUI controller are unless they all have names.
    pub(crate) fn is_numbered(&self, document: &Document) -> bool {
        self.parameter.is_some() && self.start(document).is_some_and(|start| start.parse::<f64>().is_ok())
    }

    /// One of its pages as expressions and scripts write it.
    pub(crate) fn literal(&self, document: &Document, page: &str) -> String {
        if self.is_numbered(document) { page.to_owned() } else { quoted(page) }
    }
}

pub(crate) fn snake_case(name: &str) -> String {
    name.replace('-', "_")
}

pub(crate) fn component_around(node: Node<'_>) -> Option<Node<'_>> {
    node.outwards().find(|outer| outer.name() == "Component")
}

/// The name and the default of each of a component's parameters.
pub(crate) fn parameters(component: Node<'_>) -> impl Iterator<Item = (&str, &str)> {
    component.attributes().filter(|(name, _)| *name != "name")
}
