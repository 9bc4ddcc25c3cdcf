//! Works out which switches a layout or a component has, and their pages.

use maodian_document::{Document, Node};

use super::declaration::{Declaration, Page};
use super::imported::ImportedPages;
use super::mentions::inner_mentions;
use super::{Switch, component_around, parameters, snake_case};
use crate::model::preview::component_root;

/// A switch and its pages, in the user's order.
#[derive(Clone, Debug)]
pub(crate) struct PageSet {
    pub(crate) switch: Switch,
    pub(crate) pages: Vec<Page>,
    pub(crate) declaration: Option<Declaration>,
}

impl PageSet {
    pub(crate) fn position(&self, value: &str) -> Option<usize> {
        self.pages.iter().position(|page| page.value == value)
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &str> {
        self.pages.iter().map(|page| page.value.as_str())
    }

    /// What the user calls it: the parameter, or the widget that has the `page`.
    pub(crate) fn title<'a>(&'a self, document: &'a Document) -> &'a str {
        let id = document.get(self.switch.holder, "id").filter(|_| self.switch.parameter.is_none());
        id.unwrap_or(self.switch.name())
    }
}

/// The sets of a `Component`, or with the root those of the layout itself.
pub(crate) fn sets_of(document: &Document, scope: Node<'_>, imported: &ImportedPages) -> Vec<PageSet> {
    let mut sets = if scope.name() == "Component" { of_parameters(document, scope, imported) } else { Vec::new() };
    let is_here = |node: &Node<'_>| {
        component_around(*node) == component_around(scope) && node.outwards().all(|outer| outer.name() != "Style")
    };
    let mut switches = Vec::new();
    for node in scope.subtree().filter(|node| node.name() != "Component") {
        let users = [node.get("page").map(|_| node), node.get("pages").or(node.get("if-page")).and(node.parent())];
        for switch in users.into_iter().flatten().filter(|_| is_here(&node)).map(Switch::page_of) {
            if !switches.contains(&switch) {
                switches.push(switch);
            }
        }
    }
    for switch in switches {
        let Some(holder) = document.node(switch.holder).filter(|holder| holder.name() != "Part") else { continue };
        let declaration = Declaration::all_in(document, holder.id()).into_iter().find(|it| it.parameter.is_none());
        let component = component_around(holder).filter(|component| component_root(*component) == holder);
        let listed = component.and_then(|component| imported.get(component.get("name")?, "page"));
        sets.push(gather(document, switch, declaration, listed));
    }
    sets.retain(|set| !set.pages.is_empty());
    sets
}

/// A parameter has pages if they are declared or were imported, or if it is compared with other values than its default.
fn of_parameters(document: &Document, component: Node<'_>, imported: &ImportedPages) -> Vec<PageSet> {
    let names: Vec<_> = parameters(component).map(|(name, _)| snake_case(name)).collect();
    let mut declarations = Declaration::all_in(document, component.id());
    declarations.retain(|declaration| declaration.parameter.is_some());
    let (own, mut orphans): (Vec<_>, Vec<_>) =
        declarations.into_iter().partition(|it| it.parameter.as_ref().is_some_and(|name| names.contains(name)));
    let mut sets = Vec::new();
    for name in &names {
        let switch = Switch { holder: component.id(), parameter: Some(name.clone()) };
        let Some(start) = switch.start(document).filter(|start| start.parse::<bool>().is_err()) else { continue };
        let listed = component.get("name").and_then(|component| imported.get(component, name));
        let mut declaration = own.iter().find(|it| it.parameter.as_ref() == Some(name)).cloned();
        if declaration.is_none() && listed.is_none() {
            // Renaming a parameter doesn't rewrite comments, so its list is found by the page that it starts on.
            let has_start =
                |orphan: &Declaration| orphan.pages(switch.is_numbered(document)).iter().any(|it| it.value == start);
            declaration = orphans.iter().position(has_start).map(|at| orphans.remove(at));
        }
        let is_known = declaration.is_some() || listed.is_some();
        sets.extend(Some(gather(document, switch, declaration, listed)).filter(|set| is_known || set.pages.len() > 1));
    }
    sets
}

/// The pages that are declared, or else those that were imported, and then any others that the holder names.
fn gather(
    document: &Document,
    switch: Switch,
    declaration: Option<Declaration>,
    imported: Option<&[String]>,
) -> PageSet {
    let is_numbered = switch.is_numbered(document);
    let mut pages = match &declaration {
        Some(declaration) => declaration.pages(is_numbered),
        None => imported.unwrap_or_default().iter().map(|value| Page::new(value)).collect(),
    };
    let listed = pages.len();
    for mention in inner_mentions(document, &switch) {
        if pages.iter().all(|page| page.value != mention.page) {
            pages.push(Page::new(&mention.page));
        }
    }
    if is_numbered {
        pages[listed..].sort_by_key(|page| page.value.parse::<i64>().ok());
        pages.retain(|page| page.value.parse::<f64>().is_ok());
    }
    PageSet { switch, pages, declaration }
}
