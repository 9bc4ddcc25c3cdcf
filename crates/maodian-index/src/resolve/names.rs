//! What a name stands for.

use std::ops::Range;

use maodian_value::Text;

use super::{At, Site};
use crate::excerpt::{Excerpt, HOLE, fits};
use crate::facts::{Definition, Form, Receiver, Start};
use crate::index::{FileId, Index};
use crate::indexed::Key;
use crate::paths::{split_language, without_density};
use crate::{Symbol, SymbolKind};

/// A place that may name something other than a file.
pub(crate) struct NameUse {
    pub kind: SymbolKind,
    /// It has holes if it is computed.
    pub name: Text,
    pub span: Range<usize>,
    /// The string that it is in, which says how a new name is escaped.
    pub written: Option<Excerpt>,
    pub form: Form,
    pub site: Site,
    pub lookup: Lookup,
    /// Whether it may be no name at all, but a string that reads like one.
    pub is_doubtful: bool,
    /// As in [`Sink::at`](crate::facts::Sink::at).
    pub sink_at: Option<usize>,
}

/// Where a name is looked for.
#[derive(Clone)]
pub(crate) enum Lookup {
    Project,
    /// Among the components that the site sees.
    Component,
    /// Among the parameters of this `Component` of the site's file.
    Parameter(usize),
    /// Among the parameters of the component that the site's element is an instance of.
    Attribute,
    /// Among the parameters of a script's widget.
    Member(Receiver),
    /// In the atlas with this path.
    Region(String),
    /// With what leads to it, such as `bag:` or `first/`.
    Scoped(Start, Text),
}

/// The definitions that a use names.
#[derive(Default)]
pub(crate) struct Meaning<'a> {
    pub definitions: Vec<(FileId, &'a Definition)>,
    /// Whether it names each of them, in one layout or another. Otherwise it names one of them or none.
    pub is_certain: bool,
}

impl<'a> Meaning<'a> {
    pub(crate) fn all(definitions: Vec<(FileId, &'a Definition)>) -> Self {
        Self { definitions, is_certain: true }
    }

    /// It is certain only if there is no choice.
    pub(crate) fn one_of(index: &Index, definitions: Vec<(FileId, &'a Definition)>) -> Self {
        let mut homes = definitions.iter().map(|(file, definition)| (*file, index.scope_of(*file, definition)));
        let first = homes.next();
        Self { is_certain: homes.all(|home| Some(home) == first), definitions }
    }
}

impl NameUse {
    pub(crate) fn is_computed(&self) -> bool {
        self.name.contains(HOLE)
    }

    /// Whether it is spelt as the symbol is, or could be computed to be.
    pub(crate) fn may_spell(&self, symbol: &Symbol) -> bool {
        match symbol {
            _ if self.kind != symbol.kind() => false,
            Symbol::Region { name, .. } => fits(&self.name.to_lowercase(), &name.to_lowercase()),
            _ => fits(&self.name, symbol.name()),
        }
    }
}

impl Index {
    /// What a use would mean if it were spelt `name`.
    pub(crate) fn meaning(&self, it: &NameUse, name: &str) -> Meaning<'_> {
        let own = |node| At { file: it.site.file, node };
        let meaning = match &it.lookup {
            Lookup::Project => Meaning::all(self.definitions_anywhere(it.kind, name)),
            Lookup::Component => Meaning::all(self.owned_by(self.components_named(it.site, name), it.kind, name)),
            Lookup::Parameter(component) => Meaning::all(self.owned_by(vec![own(*component)], it.kind, name)),
            Lookup::Attribute => {
                let components = it.site.node.map(|node| self.components_of(own(node))).unwrap_or_default();
                Meaning::all(self.owned_by(components, it.kind, name))
            }
            Lookup::Member(receiver) => self.member(it.site, receiver, name),
            Lookup::Region(atlas) => {
                let files = self.variants_of(atlas).into_iter();
                let name = name.to_lowercase();
                let regions = |file| self.file(file).definitions(it.kind, &name).map(move |region| (file, region));
                Meaning::all(files.flat_map(regions).collect())
            }
            Lookup::Scoped(_, lead) if lead.contains(HOLE) => {
                Meaning { definitions: self.definitions_anywhere(it.kind, name), is_certain: false }
            }
            Lookup::Scoped(start, lead) => self.find_scoped(it.kind, it.site, start, &format!("{lead}{name}")),
        };
        Meaning { is_certain: meaning.is_certain && !it.is_doubtful, ..meaning }
    }

    pub(crate) fn definitions_anywhere(&self, kind: SymbolKind, name: &str) -> Vec<(FileId, &Definition)> {
        let in_file = |file| self.file(file).definitions(kind, name).map(move |definition| (file, definition));
        self.files_with(&Key::Defines(kind, name.into())).flat_map(in_file).collect()
    }

    /// The definitions that are written on these elements.
    fn owned_by(&self, elements: Vec<At>, kind: SymbolKind, name: &str) -> Vec<(FileId, &Definition)> {
        let own = |at: At| {
            let all = self.file(at.file).definitions(kind, name);
            all.filter(move |it| it.node == Some(at.node)).map(move |it| (at.file, it))
        };
        elements.into_iter().flat_map(own).collect()
    }

    fn member(&self, site: Site, receiver: &Receiver, name: &str) -> Meaning<'_> {
        let parameters = self.owned_by(self.instances_behind(site, receiver), SymbolKind::Parameter, name);
        if !parameters.is_empty() || self.widget_type_behind(site, receiver).is_some() {
            return Meaning::all(parameters);
        }
        let mut candidates = self.definitions_anywhere(SymbolKind::Parameter, name);
        if !candidates.is_empty() && !self.is_loose(site.file) {
            let family = self.family(site.file);
            candidates.retain(|(file, _)| family.contains(file));
        }
        // On a widget, a name that is no property can only be a parameter.
        let is_parameter = receiver.is_widget() && self.vocabulary.properties(None, name).is_empty();
        Meaning { is_certain: is_parameter && candidates.len() == 1, definitions: candidates }
    }

    pub(crate) fn symbol_of(&self, file: FileId, definition: &Definition) -> Symbol {
        let path = self.file(file).path.clone();
        let name = definition.name.to_string();
        let scope = self.scope_of(file, definition);
        match definition.kind {
            SymbolKind::File => Symbol::File(path),
            SymbolKind::Region => Symbol::Region { atlas: without_density(split_language(&path).1), name },
            SymbolKind::Id => Symbol::Id { file: path, scope, name },
            SymbolKind::Timeline => Symbol::Timeline { file: path, scope, name },
            SymbolKind::Component => Symbol::Component { file: path, name },
            SymbolKind::Parameter => {
                let component = definition.node.and_then(|node| self.component_name(At { file, node }));
                Symbol::Parameter { file: path, component: component.unwrap_or_default().to_owned(), name }
            }
            SymbolKind::Style => Symbol::Style(name),
            SymbolKind::Message => Symbol::Message(name),
            SymbolKind::PaletteEntry => Symbol::PaletteEntry(name),
        }
    }

    /// The name of a `Component` element.
    pub(crate) fn component_name(&self, component: At) -> Option<&str> {
        let mut definitions = self.file(component.file).facts.definitions.iter();
        let is_it = |it: &&Definition| it.kind == SymbolKind::Component && it.node == Some(component.node);
        Some(&definitions.find(is_it)?.name)
    }

    /// Where a symbol other than a file is defined.
    pub(crate) fn definitions_of(&self, symbol: &Symbol) -> Vec<(FileId, &Definition)> {
        let name = if symbol.kind() == SymbolKind::Region { &symbol.name().to_lowercase() } else { symbol.name() };
        let mut found = self.definitions_anywhere(symbol.kind(), name);
        found.retain(|(file, definition)| self.symbol_of(*file, definition) == *symbol);
        found.sort_by_key(|(file, _)| &self.file(*file).path);
        found
    }
}
