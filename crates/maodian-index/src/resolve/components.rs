//! Which component an element is an instance of.

use super::{At, Site};
use crate::SymbolKind;
use crate::facts::Receiver;
use crate::index::{FileId, Index};
use crate::indexed::Key;

/// Components are roots of components only so deep, unless they form a cycle.
const DEEPEST_COMPONENT: usize = 16;

impl Index {
    fn component_in(&self, file: FileId, name: &str) -> Option<At> {
        Some(At { file, node: self.file(file).definitions(SymbolKind::Component, name).next()?.node? })
    }

    /// The components that a name may mean. There are several if the file is part of layouts that each have their own.
    pub(crate) fn components_named(&self, site: Site, name: &str) -> Vec<At> {
        let key = Key::Defines(SymbolKind::Component, name.into());
        if self.files_with(&key).next().is_none() {
            return Vec::new();
        }
        // Inside a component, its own name means what it would without it.
        let around = site.node.and_then(|node| self.file(site.file).facts.elements.get(node)?.component);
        let around = around.map(|node| At { file: site.file, node });
        let find = |file: FileId| self.component_in(file, name).filter(|found| Some(*found) != around);
        if let Some(own) = find(site.file) {
            return vec![own];
        }
        // Most names have one definition, which any search would end at.
        if self.files_with(&key).nth(1).is_none() && self.vocabulary.widget_type(name).is_none() {
            return self.files_with(&key).filter_map(find).collect();
        }
        let hosts = self.hosts(site.file).into_iter();
        let mut found: Vec<_> = hosts.filter_map(|host| self.closure(host).into_iter().find_map(find)).collect();
        // Failing those, it is taken from any open layout, of which the entry is the first.
        if found.is_empty() && self.vocabulary.widget_type(name).is_none() {
            let in_entry = self.entry().and_then(|entry| self.closure(entry).into_iter().find_map(find));
            found = in_entry.map_or_else(|| self.files_with(&key).filter_map(find).collect(), |at| vec![at]);
        }
        found.sort();
        found.dedup();
        found
    }

    pub(crate) fn components_of(&self, element: At) -> Vec<At> {
        self.components_named(element.into(), self.element_name(element))
    }

    pub(crate) fn element_name(&self, element: At) -> &str {
        &self.file(element.file).facts.elements[element.node].name
    }

    fn root_of(&self, component: At) -> Option<At> {
        Some(At { node: self.file(component.file).facts.root_of(component.node)?, ..component })
    }

    /// `components`, then those that their roots are instances of, and so on.
    pub(crate) fn with_inner_components(&self, mut components: Vec<At>) -> Vec<At> {
        let mut next = 0;
        while let Some(component) = components.get(next).copied() {
            let inner = self.root_of(component).map(|root| self.components_of(root)).unwrap_or_default();
            for inner in inner {
                if !components.contains(&inner) {
                    components.push(inner);
                }
            }
            next += 1;
        }
        components
    }

    /// Every component that an element's widget is an instance of, and so has the parameters and the inner ids of.
    pub(crate) fn instances_at(&self, element: At) -> Vec<At> {
        let facts = &self.file(element.file).facts;
        if self.element_name(element) == "Component" {
            return self.with_inner_components(vec![element]);
        }
        let mut components = self.components_of(element);
        let around = facts.elements[element.node].component.filter(|it| facts.root_of(*it) == Some(element.node));
        components.extend(around.map(|node| At { node, ..element }));
        self.with_inner_components(components)
    }

    /// Likewise for a widget that a script has.
    pub(crate) fn instances_behind(&self, site: Site, receiver: &Receiver) -> Vec<At> {
        match receiver {
            Receiver::Created(name) => self.with_inner_components(self.components_named(site, name)),
            _ => self.elements_behind(site.file, receiver).into_iter().flat_map(|at| self.instances_at(at)).collect(),
        }
    }

    /// The type of the widget that an element makes.
    pub(crate) fn widget_type_of(&self, mut element: At) -> Option<&str> {
        for _ in 0..DEEPEST_COMPONENT {
            let component = match self.element_name(element) {
                "Component" => Some(element),
                _ => self.components_of(element).first().copied(),
            };
            let Some(component) = component else { return self.vocabulary.widget_type(self.element_name(element)) };
            match self.root_of(component) {
                Some(root) => element = root,
                None => break,
            }
        }
        self.vocabulary.widget_type("Panel")
    }

    /// The type of a widget that a script has, if that is known.
    pub(crate) fn widget_type_behind(&self, site: Site, receiver: &Receiver) -> Option<&str> {
        let elements = match receiver {
            Receiver::Created(name) => match self.components_named(site, name) {
                components if components.is_empty() => return self.vocabulary.widget_type(name),
                components => components,
            },
            _ => self.elements_behind(site.file, receiver),
        };
        let mut types = elements.into_iter().map(|element| self.widget_type_of(element));
        let first = types.next()??;
        types.all(|other| other == Some(first)).then_some(first)
    }
}
