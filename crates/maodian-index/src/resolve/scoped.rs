//! Finds ids and timelines, which belong to a row, a component or a layout.

use rustc_hash::FxHashSet;

use super::{At, Meaning, Site};
use crate::SymbolKind;
use crate::facts::{Definition, Receiver, Start};
use crate::index::{FileId, Index};
use crate::indexed::Key;

/// A search for one name.
struct Search<'a, 'n> {
    index: &'a Index,
    kind: SymbolKind,
    name: &'n str,
}

type Found<'a> = Vec<(FileId, &'a Definition)>;

impl Index {
    /// What a timeline's name, or a path to a widget such as `bag:first/label`, means at a site.
    pub(crate) fn find_scoped(&self, kind: SymbolKind, site: Site, start: &Start, path: &str) -> Meaning<'_> {
        let search = |name| Search { index: self, kind, name };
        if kind == SymbolKind::Timeline {
            return search(path).first_step(site, start);
        }
        let (layout, steps) = path.split_once(':').map_or((None, path), |(layout, steps)| (Some(layout), steps));
        let mut steps = steps.split('/');
        let first = search(steps.next().unwrap_or_default());
        let mut meaning = match layout {
            Some(name) => Meaning::all(first.at_top_of(self.layouts_named(name).flat_map(|it| self.closure(it)))),
            None => first.first_step(site, start),
        };
        for step in steps {
            let outer = self.elements_of(&meaning);
            meaning.definitions = match start {
                Start::Widget(_) => search(step).below(outer),
                _ => search(step).in_instances(&outer),
            };
        }
        meaning
    }

    /// The elements that have these ids. One that a script gives has none.
    pub(crate) fn elements_of(&self, meaning: &Meaning) -> Vec<At> {
        let element = |(file, definition): &(FileId, &Definition)| {
            let node = definition.node?;
            let has_id = self.file(*file).facts.elements[node].attributes.iter().any(|name| name == "id");
            has_id.then_some(At { file: *file, node })
        };
        meaning.definitions.iter().filter_map(element).collect()
    }

    /// The elements that a script's widget may have been made from. None if that is unknown.
    pub(crate) fn elements_behind(&self, file: FileId, receiver: &Receiver) -> Vec<At> {
        let (node, start, path) = match receiver {
            Receiver::Element(node) => return vec![At { file, node: *node }],
            Receiver::Found(path, node) => (*node, Start::Script, path),
            Receiver::Below(outer, path) => (None, Start::Widget(Receiver::clone(outer)), path),
            _ => return Vec::new(),
        };
        let meaning = self.find_scoped(SymbolKind::Id, Site { file, node }, &start, path);
        if meaning.is_certain { self.elements_of(&meaning) } else { Vec::new() }
    }

    /// The component or template that a definition belongs to, if any.
    pub(crate) fn scope_of(&self, file: FileId, definition: &Definition) -> Option<usize> {
        self.file(file).facts.scopes(definition.node).next()
    }
}

impl<'a> Search<'a, '_> {
    fn anywhere_in(&self, files: impl IntoIterator<Item = FileId>) -> Found<'a> {
        let index = self.index;
        let mut seen = FxHashSet::default();
        let in_file = |file: FileId| index.file(file).definitions(self.kind, self.name).map(move |it| (file, it));
        files.into_iter().filter(|file| seen.insert(*file)).flat_map(in_file).collect()
    }

    fn in_scope(&self, file: FileId, scope: Option<usize>) -> Found<'a> {
        let mut found = self.anywhere_in([file]);
        found.retain(|(_, definition)| self.index.scope_of(file, definition) == scope);
        found
    }

    fn at_top_of(&self, files: impl IntoIterator<Item = FileId>) -> Found<'a> {
        let mut found = self.anywhere_in(files);
        found.retain(|(file, definition)| self.index.scope_of(*file, definition).is_none());
        found
    }

    fn all_files(&self) -> impl Iterator<Item = FileId> {
        self.index.files_with(&Key::Defines(self.kind, self.name.into()))
    }

    fn first_step(&self, site: Site, start: &Start) -> Meaning<'a> {
        match start {
            Start::Widget(receiver) => self.on_widget(site, receiver),
            _ => self.outwards(site, *start == Start::Script),
        }
    }

    /// In the row or component, and then in the layout.
    fn outwards(&self, site: Site, is_script: bool) -> Meaning<'a> {
        let index = self.index;
        let facts = &self.index.file(site.file).facts;
        let scopes = facts.scopes(site.node).map(Some).chain([None]);
        if let Some(found) = scopes.map(|scope| self.in_scope(site.file, scope)).find(|found| !found.is_empty()) {
            return Meaning::all(found);
        }
        let family = index.family(site.file);
        let found = self.at_top_of(family.iter().copied());
        if !found.is_empty() {
            return Meaning::all(found);
        }
        if index.is_loose(site.file) {
            let opened = self.at_top_of(index.layouts_opened_by(site.file).flat_map(|layout| index.closure(layout)));
            let found = if opened.is_empty() { self.at_top_of(self.all_files()) } else { opened };
            return Meaning::one_of(index, if found.is_empty() { self.anywhere_in(self.all_files()) } else { found });
        }
        // A function looks from the handler that calls it, and a component from where its instance is.
        let is_in_scope = facts.scopes(site.node).next().is_some();
        let found = if is_script || is_in_scope { self.anywhere_in(family.iter().copied()) } else { Vec::new() };
        if found.is_empty() && site.node.is_some_and(|node| facts.elements[node].component.is_some()) {
            return Meaning { is_certain: false, ..Meaning::all(self.at_top_of(self.all_files())) };
        }
        Meaning::one_of(index, found)
    }

    fn on_widget(&self, site: Site, receiver: &Receiver) -> Meaning<'a> {
        let index = self.index;
        let found = match (self.kind, receiver) {
            (_, Receiver::Opened(path)) => {
                let layout = maodian_vfs::resolve("", path).ok().and_then(|path| index.id_of(&path));
                self.anywhere_in(layout.into_iter().flat_map(|layout| index.closure(layout)))
            }
            (_, Receiver::Inside(outer)) => self.below(index.elements_behind(site.file, outer)),
            (SymbolKind::Id, Receiver::Created(name)) => self.below(index.components_named(site, name)),
            (SymbolKind::Id, _) => self.below(index.elements_behind(site.file, receiver)),
            (_, Receiver::Created(name)) => self.in_instances(&index.components_named(site, name)),
            _ => index.elements_behind(site.file, receiver).into_iter().flat_map(|at| self.timeline_of(at)).collect(),
        };
        if !found.is_empty() {
            return Meaning::all(found);
        }
        // A script may have put any widget of the layout there, and one of another layout too.
        let mut found = self.anywhere_in(index.family(site.file).iter().copied());
        let is_near = !found.is_empty() || index.is_loose(site.file);
        if found.is_empty() {
            found = self.anywhere_in(self.all_files());
        }
        let meaning = Meaning::one_of(index, found);
        Meaning { is_certain: meaning.is_certain && is_near && receiver.is_widget(), ..meaning }
    }

    /// The widget's own, or else its component's, or else what its scope has.
    fn timeline_of(&self, widget: At) -> Found<'a> {
        let elements = &self.index.file(widget.file).facts.elements;
        let mut found = self.anywhere_in([widget.file]);
        found.retain(|(_, timeline)| timeline.node.is_some_and(|node| elements[node].parent == Some(widget.node)));
        if found.is_empty() {
            found = self.in_instances(&[widget]);
        }
        if found.is_empty() {
            found =
                Some(self.outwards(widget.into(), false)).filter(|it| it.is_certain).unwrap_or_default().definitions;
        }
        found
    }

    /// In the components that these widgets are instances of.
    fn in_instances(&self, widgets: &[At]) -> Found<'a> {
        let in_first = |widget: &At| {
            let components = self.index.instances_at(*widget).into_iter();
            components.map(|it| self.in_scope(it.file, Some(it.node))).find(|found| !found.is_empty())
        };
        widgets.iter().filter_map(in_first).flatten().collect()
    }

    /// Among the descendants of these elements, also inside instances of components.
    fn below(&self, mut pending: Vec<At>) -> Found<'a> {
        let index = self.index;
        let mut found = Vec::new();
        let mut seen: FxHashSet<_> = pending.iter().copied().collect();
        while let Some(At { file, node }) = pending.pop() {
            let descendants = index.file(file).facts.descendants(node);
            let inside = self.anywhere_in([file]).into_iter();
            found.extend(inside.filter(|(_, it)| it.node.is_some_and(|node| descendants.contains(&node))));
            let components = (node..descendants.end).flat_map(|node| index.components_of(At { file, node }));
            pending.extend(components.filter(|component| seen.insert(*component)));
        }
        found
    }
}
