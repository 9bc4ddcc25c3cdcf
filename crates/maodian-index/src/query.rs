//! The questions that tools ask of an index.

use std::collections::BTreeSet;
use std::ops::Range;

use maodian_core::did_you_mean;
use maodian_markup::{Diagnostic, Place, Span};

use crate::excerpt::HOLE;
use crate::facts::{Definition, Form, Start, snake_case};
use crate::index::{FileId, Index};
use crate::paths::{fold, split_language, without_density};
use crate::read::region_name;
use crate::resolve::{At, PathUse, Site};
use crate::{Symbol, SymbolKind};

impl Index {
    /// The symbol with a name, which is spelt as follows.
    ///
    /// | Kind | Name |
    /// |---|---|
    /// | File | `art/coin.png`, or a folder |
    /// | Region | `sheet.xml#coin` |
    /// | Id, timeline | `main.xml:ok`; in a component, also `parts.xml:Slot/label` |
    /// | Component | `Slot`, or `parts.xml:Slot` |
    /// | Parameter | `Slot.count`, or `parts.xml:Slot.count` |
    /// | Style, message, palette entry | Its name |
    ///
    /// # Errors
    /// When the project has no such symbol, or several.
    pub fn symbol(&self, kind: SymbolKind, name: &str) -> Result<Symbol, Diagnostic> {
        if kind == SymbolKind::File {
            return self.file_symbol(name);
        }
        let (file, own) = match kind {
            SymbolKind::Style | SymbolKind::Message | SymbolKind::PaletteEntry => (None, name),
            SymbolKind::Region => {
                name.rsplit_once('#').map_or((None, name), |(file, own)| (Some(file), region_name(own)))
            }
            _ => name.split_once(':').map_or((None, name), |(file, own)| (Some(file), own)),
        };
        let files = match file.map(|file| self.file_symbol(file)).transpose()? {
            Some(file) if kind == SymbolKind::Region => self.variants_of(file.name()),
            Some(file) => self.id_of(file.name()).map(|file| self.closure(file)).unwrap_or_default(),
            None => self.existing().map(|(file, _)| file).collect(),
        };
        let found = self.symbols_called(kind, own, &files, file.is_some());
        match &found[..] {
            [only] => Ok(only.clone()),
            [] => {
                let known = self.defined_in(files, kind).map(|(_, definition)| definition.name.as_str());
                let holder = file.map_or("the project".into(), |file| format!("`{file}`"));
                Err(Diagnostic::error(format!("{holder} has no {kind} `{own}`")).maybe_help(did_you_mean(own, known)))
            }
            several => {
                let names: Vec<_> = several.iter().map(|symbol| self.full_name(symbol)).collect();
                let fault = Diagnostic::error(format!("more than one {kind} is named `{own}`"));
                Err(fault.help(format!("write one of `{}`", names.join("`, `"))))
            }
        }
    }

    fn symbols_called(&self, kind: SymbolKind, name: &str, files: &[FileId], prefers_first: bool) -> Vec<Symbol> {
        let (owner, own) = match kind {
            SymbolKind::Parameter => name.rsplit_once('.').unwrap_or(("", name)),
            SymbolKind::Id | SymbolKind::Timeline => name.rsplit_once('/').unwrap_or(("", name)),
            _ => ("", name),
        };
        let own = match kind {
            SymbolKind::Parameter | SymbolKind::PaletteEntry => snake_case(own),
            SymbolKind::Region => own.to_lowercase().into(),
            _ => own.into(),
        };
        let in_file =
            |file: &FileId| self.file(*file).definitions(kind, &own).map(|it| (*file, it)).collect::<Vec<_>>();
        let mut found: Vec<_> = files.iter().flat_map(in_file).collect();
        if !owner.is_empty() {
            found.retain(|(file, definition)| self.owner_name(*file, definition).as_deref() == Some(owner));
            if let Some(file) = files.first().filter(|_| found.is_empty() && kind == SymbolKind::Id) {
                found = self.find_scoped(kind, Site { file: *file, node: None }, &Start::Element, name).definitions;
            }
        } else if found.iter().any(|(file, definition)| self.scope_of(*file, definition).is_none()) {
            found.retain(|(file, definition)| self.scope_of(*file, definition).is_none());
        }
        if let Some(first) = found.first().map(|(file, _)| *file).filter(|_| prefers_first) {
            found.retain(|(file, _)| *file == first);
        }
        let symbols = found.into_iter().map(|(file, definition)| self.symbol_of(file, definition));
        symbols.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The name of the component that a definition belongs to. A template goes by its element's name and number.
    fn owner_name(&self, file: FileId, definition: &Definition) -> Option<String> {
        let node =
            if definition.kind == SymbolKind::Parameter { definition.node } else { self.scope_of(file, definition) };
        let at = At { file, node: node? };
        Some(self.component_name(at).map_or_else(|| format!("{}#{}", self.element_name(at), at.node), String::from))
    }

    /// A name that [`symbol`](Self::symbol) takes for this symbol and no other.
    fn full_name(&self, symbol: &Symbol) -> String {
        let owner = self.definitions_of(symbol).first().and_then(|(file, it)| self.owner_name(*file, it));
        match (symbol, owner) {
            (Symbol::Id { file, name, .. } | Symbol::Timeline { file, name, .. }, Some(owner)) => {
                format!("{file}:{owner}/{name}")
            }
            _ => symbol.to_string(),
        }
    }

    fn file_symbol(&self, written: &str) -> Result<Symbol, Diagnostic> {
        let path = maodian_vfs::resolve("", written)
            .map_err(|error| Diagnostic::error(error.to_string()).maybe_help(error.help()))?;
        let found = self.stored_name(&path).or_else(|| self.stored_folder(&path));
        found.map(Symbol::File).ok_or_else(|| {
            let help = did_you_mean(&path, self.paths()).unwrap_or("a path starts at the project's root".into());
            Diagnostic::error(format!("the project has no file `{path}`")).help(help)
        })
    }

    /// The path of a file as it is stored; for an image that has only variants, as they spell it.
    pub(crate) fn stored_name(&self, path: &str) -> Option<String> {
        if let Some(file) = self.id_of(path) {
            return Some(self.file(file).path.clone());
        }
        let variant = without_density(&self.file(*self.variants_of(path).first()?).path);
        Some(if fold(&variant) == fold(path) { variant } else { split_language(&variant).1.to_owned() })
    }

    /// The path of a folder that holds files, as it is stored.
    pub(crate) fn stored_folder(&self, path: &str) -> Option<String> {
        let prefix = fold(path) + "/";
        let inside = &self.file(self.files_under(&prefix).next()?).path;
        Some(inside.split('/').take(prefix.matches('/').count()).collect::<Vec<_>>().join("/"))
    }

    /// What is defined or named at an offset of a file, and where its name is there.
    pub fn symbol_at(&self, path: &str, offset: usize) -> Option<(Symbol, Span)> {
        let file = self.id_of(path)?;
        let touches = |span: &Range<usize>| !span.is_empty() && (span.start..=span.end).contains(&offset);
        if let Some(definition) = self.file(file).facts.definitions.iter().find(|it| touches(&it.span)) {
            return Some((self.symbol_of(file, definition), definition.span.clone().into()));
        }
        let uses = self.uses_at(file, offset);
        let mut names = uses.names.iter().filter(|it| touches(&it.span));
        let name = names.find_map(|it| {
            let (home, definition) = *self.meaning(it, &it.name).definitions.first()?;
            Some((self.symbol_of(home, definition), it.span.clone().into()))
        });
        let mut paths = uses.paths.iter().filter(|it| touches(&it.written.span()));
        name.or_else(|| {
            paths.find_map(|it| Some((Symbol::File(self.stored_name(&it.target)?), it.written.span().into())))
        })
    }

    /// Where a symbol is defined: a message once in each language, and a file at the start of each of its variants.
    pub fn definitions(&self, symbol: &Symbol) -> Vec<Place> {
        match symbol {
            Symbol::File(path) => self.variants_of(path).into_iter().map(|file| self.place(file, 0..0)).collect(),
            _ => self.definitions_of(symbol).into_iter().map(|(file, it)| self.place(file, it.span.clone())).collect(),
        }
    }

    /// Where a symbol is used, in order. That includes computed paths and names that it fits, such as
    /// `icons/{item.kind}.png`.
    pub fn uses(&self, symbol: &Symbol) -> Vec<Place> {
        let files = match symbol {
            Symbol::File(path) => self.files_at(path),
            _ => BTreeSet::new(),
        };
        let names_file = |it: &&PathUse| !it.is_doubtful && self.files_of(it).iter().any(|file| files.contains(file));
        let mut places = Vec::new();
        for (file, _) in self.existing() {
            let uses = self.uses_in(file);
            let paths = uses.paths.iter().filter(|_| !files.is_empty()).filter(names_file).map(|it| it.written.span());
            let names = uses.names.iter().filter(|it| {
                let is_written = it.form != Form::EndTag && !it.is_doubtful && it.name.chars().any(|c| c != HOLE);
                let means_it =
                    |(home, definition): &(FileId, &Definition)| self.symbol_of(*home, definition) == *symbol;
                is_written && it.may_spell(symbol) && {
                    let meaning = self.meaning(it, symbol.name());
                    meaning.is_certain && meaning.definitions.iter().any(means_it)
                }
            });
            let mut spans: Vec<_> = paths.chain(names.map(|it| it.span.clone())).collect();
            spans.sort_by_key(|span| (span.start, span.end));
            spans.dedup_by_key(|span| span.start);
            places.extend(spans.into_iter().map(|span| self.place(file, span)));
        }
        if let Some(settings) =
            self.settings_with_default_entry().filter(|_| self.entry().is_some_and(|it| files.contains(&it)))
        {
            places.push(self.place(settings, 0..0));
        }
        places
    }

    /// `maodian.toml`, if it names no entry and so stands for `main.xml`.
    pub(crate) fn settings_with_default_entry(&self) -> Option<FileId> {
        self.id_of(maodian_vfs::PROJECT_FILE).filter(|_| self.settings.entry_place.is_none())
    }

    /// A file with its variants, or all that is in a folder.
    fn files_at(&self, path: &str) -> BTreeSet<FileId> {
        let prefix = fold(path) + "/";
        self.variants_of(path).into_iter().chain(self.files_under(&prefix)).collect()
    }

    pub(crate) fn place(&self, file: FileId, span: Range<usize>) -> Place {
        self.file(file).source.place(span)
    }

    fn defined_in(
        &self,
        files: impl IntoIterator<Item = FileId>,
        kind: SymbolKind,
    ) -> impl Iterator<Item = (FileId, &Definition)> {
        let in_file = |file| self.file(file).facts.definitions.iter().map(move |definition| (file, definition));
        files.into_iter().flat_map(in_file).filter(move |(_, it)| it.kind == kind && !it.name.contains(HOLE))
    }

    fn with_place(&self, (file, definition): (FileId, &Definition)) -> (Symbol, Place) {
        (self.symbol_of(file, definition), self.place(file, definition.span.clone()))
    }

    /// Every definition of a kind other than [`SymbolKind::File`], by file.
    pub fn symbols(&self, kind: SymbolKind) -> Vec<(Symbol, Place)> {
        self.defined_in(self.existing().map(|(file, _)| file), kind).map(|it| self.with_place(it)).collect()
    }

    /// The name and the file of each component.
    pub fn components(&self) -> Vec<(String, String)> {
        let all = self.defined_in(self.existing().map(|(file, _)| file), SymbolKind::Component);
        all.map(|(file, it)| (it.name.to_string(), self.file(file).path.clone())).collect()
    }

    fn element(&self, path: &str, node: usize) -> Option<At> {
        self.id_of(path).filter(|file| node < self.file(*file).facts.elements.len()).map(|file| At { file, node })
    }

    /// The type of the widget that an element makes. Elements are numbered as an [`Outline`](crate::Outline) does.
    pub fn widget_type_at(&self, path: &str, node: usize) -> Option<&str> {
        self.widget_type_of(self.element(path, node)?)
    }

    /// The parameters of a `Component` element, or of the component that an element is an instance of.
    pub fn parameters_at(&self, path: &str, node: usize) -> Vec<(Symbol, Place)> {
        let component = match self.element(path, node) {
            Some(element) if self.element_name(element) == "Component" => Some(element),
            element => element.and_then(|element| self.components_of(element).first().copied()),
        };
        let all = self.defined_in(component.map(|component| component.file), SymbolKind::Parameter);
        all.filter(|(_, it)| it.node == component.map(|it| it.node)).map(|it| self.with_place(it)).collect()
    }

    /// The ids that can follow `lead`, such as `bag:` or `first/` or nothing, in an element or else in a script.
    pub fn ids_at(&self, path: &str, node: Option<usize>, lead: &str) -> Vec<(Symbol, Place)> {
        let Some(file) = self.id_of(path) else { return Vec::new() };
        let site = Site { file, node: node.and_then(|node| self.element(path, node)).map(|at| at.node) };
        let scopes: Vec<_> = self.file(file).facts.scopes(site.node).map(|scope| (file, Some(scope))).collect();
        let at_top = |files: Vec<FileId>| files.into_iter().map(|file| (file, None));
        let homes: Vec<_> = match (lead.strip_suffix(':'), lead.strip_suffix('/')) {
            (Some(name), _) => self.layouts_named(name).flat_map(|layout| at_top(self.closure(layout))).collect(),
            (_, Some(outer)) => {
                let instances = self.elements_of(&self.find_scoped(SymbolKind::Id, site, &Start::Element, outer));
                instances.into_iter().flat_map(|it| self.instances_at(it)).map(|it| (it.file, Some(it.node))).collect()
            }
            _ if self.is_loose(file) => at_top(self.existing().map(|(file, _)| file).collect()).collect(),
            _ => scopes.into_iter().chain(at_top(self.family(file).iter().copied().collect())).collect(),
        };
        let in_home = |(file, scope): (FileId, Option<usize>)| {
            self.defined_in([file], SymbolKind::Id).filter(move |(file, id)| self.scope_of(*file, id) == scope)
        };
        homes.into_iter().flat_map(in_home).map(|it| self.with_place(it)).collect()
    }
}
