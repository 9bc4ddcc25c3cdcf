//! Follows a string from variable to variable, to the places that take it.
//!
//! Fields and globals are told apart by their names alone, so a string may seem to reach more places than it does.
//! A string that reaches places of several kinds is therefore reported by a rename, and not changed.

use std::rc::Rc;

use maodian_value::{Kind, Text};
use rustc_hash::FxHashSet;

use super::{At, Site};
use crate::facts::{FileKind, Holder, Receiver, Role, Sink, Start};
use crate::index::{FileId, Index};
use crate::indexed::Key;
use crate::vocabulary::{is_built_in_element, role_of};

/// A place where a string ends up.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct End {
    pub role: Role,
    /// The file that a path starts at there. `None` is the root.
    pub base: Option<FileId>,
    /// Where a name is looked up from, if the role takes one.
    pub site: Option<Site>,
    /// As in [`Sink::at`].
    pub at: Option<usize>,
}

/// A holder of a file, with the file that a path in it starts at.
type State = (FileId, Holder, Option<FileId>);

struct Search<'a> {
    index: &'a Index,
    pending: Vec<State>,
    seen: FxHashSet<State>,
    ends: Vec<End>,
    seen_ends: FxHashSet<End>,
}

impl Index {
    /// Where a string that is put in `holder` ends up.
    pub(crate) fn ends_of(&self, file: FileId, holder: &Holder) -> Vec<End> {
        let is_in_attribute = matches!(holder, Holder::Sink(Sink { role: Role::AssetStart(_), .. }));
        Search::run(self, (file, holder.clone(), is_in_attribute.then_some(file)), false)
    }

    /// Many strings pass through one field, so what follows it is searched once.
    fn ends_of_shared(&self, file: FileId, holder: &Holder) -> Rc<[End]> {
        let key = (matches!(holder.origin(), Holder::Global(_)).then_some(file), holder.clone());
        if let Some(known) = self.caches.borrow().ends.get(&key) {
            return known.clone();
        }
        let ends: Rc<[End]> = Search::run(self, (file, holder.clone(), None), true).into();
        self.caches.borrow_mut().ends.insert(key, ends.clone());
        ends
    }

    /// The holders that get the value of this one, each with its file.
    fn readers_of(&self, file: FileId, holder: &Holder) -> Vec<(FileId, Holder)> {
        let key = || Key::Reads(holder.clone());
        let files = match holder.origin() {
            Holder::Global(_) => self.family(file).iter().copied().collect(),
            _ if holder.is_shared() => self.files_with(&key()).collect(),
            _ => vec![file],
        };
        let in_file = |file: FileId| self.file(file).flows_from(holder).map(move |reader| (file, reader.clone()));
        let mut readers: Vec<_> = files.into_iter().flat_map(in_file).collect();
        match holder {
            // Whoever gets a table gets its entries, and whoever gets a function gets what it returns.
            Holder::Entry(table) => {
                readers.extend(self.readers_of(file, table).into_iter().map(|(file, it)| (file, it.entry())))
            }
            Holder::Returned(function) => {
                readers.extend(self.readers_of(file, function).into_iter().map(|(file, it)| (file, it.returned())));
            }
            Holder::Attribute(node, name) => {
                let element = At { file, node: *node };
                let components = self.components_with_parameter(element, name).into_iter();
                readers.extend(components.map(|it| (it.file, Holder::Attribute(it.node, name.clone()))));
                let types = self.types_with_property(element, name);
                if types.is_some_and(|ty| self.vocabulary.properties(ty, name).iter().any(|it| it.kind == Kind::Data)) {
                    readers.push((file, Holder::Field(name.clone())));
                }
            }
            Holder::Member(receiver, name) => {
                let components = self.instances_behind(Site { file, node: None }, receiver).into_iter();
                let own = components.filter(|it| self.file(it.file).facts.has_parameter(it.node, name));
                readers.extend(own.map(|it| (it.file, Holder::Attribute(it.node, name.clone()))));
                readers.push((file, Holder::Field(name.clone())));
            }
            _ => {}
        }
        readers
    }

    fn components_with_parameter(&self, element: At, name: &str) -> Vec<At> {
        let mut components = self.components_of(element);
        components.retain(|component| self.file(component.file).facts.has_parameter(component.node, name));
        components
    }

    /// The widget type whose property an attribute sets: `Some(None)` for any, and `None` if it is a parameter.
    fn types_with_property(&self, element: At, name: &str) -> Option<Option<&str>> {
        match self.element_name(element) {
            "Component" => None,
            other if is_built_in_element(other) => Some(None),
            _ if !self.components_with_parameter(element, name).is_empty() => None,
            _ => Some(self.widget_type_of(element)),
        }
    }

    /// The roles that a property takes a string in, on a widget of some type or of any.
    fn roles_of_property(&self, widget_type: Option<&str>, name: &str) -> Vec<Role> {
        let role = |info| match role_of(info)? {
            Role::Asset if widget_type == Some("Clip") && name == "src" => Some(Role::Frames),
            role => Some(role),
        };
        self.vocabulary.properties(widget_type, name).into_iter().filter_map(role).collect()
    }

    /// The roles that a holder itself takes a string in.
    fn roles_of(&self, file: FileId, holder: &Holder) -> Vec<Role> {
        match holder {
            Holder::Attribute(node, name) => {
                let element = At { file, node: *node };
                let types = self.types_with_property(element, name);
                let mut roles = types.map(|ty| self.roles_of_property(ty, name)).unwrap_or_default();
                // With `cells`, a clip's frames are all in one image.
                if self.file(file).facts.elements[*node].attributes.contains(&Text::new_static("cells")) {
                    for role in roles.iter_mut().filter(|role| **role == Role::Frames) {
                        *role = Role::Asset;
                    }
                }
                roles
            }
            Holder::Member(Receiver::Unknown, name) if name == "name" => Vec::new(),
            Holder::Member(receiver, name) => {
                let site = Site { file, node: None };
                let components = self.instances_behind(site, receiver);
                if components.iter().any(|it| self.file(it.file).facts.has_parameter(it.node, name)) {
                    return Vec::new();
                }
                let mut roles = self.roles_of_property(self.widget_type_behind(site, receiver), name);
                // `letter.to = "ok"` is likelier than an anchor.
                if *receiver == Receiver::Unknown && roles.contains(&Role::Id(Start::Element)) {
                    roles.push(Role::Other);
                }
                roles
            }
            // Any table may be given to `ui.create`, and few other tables have fields of these names.
            Holder::Field(name) if matches!(name.as_str(), "src" | "background" | "markup" | "style") => {
                self.roles_of_property(None, name)
            }
            _ => Vec::new(),
        }
    }

    /// The layout that a file's elements become part of.
    fn layout_around(&self, file: FileId) -> FileId {
        let is_layout = |file: &FileId| self.file(*file).facts.kind == FileKind::Layout;
        Some(file).filter(is_layout).or_else(|| self.includers_of(file).find(is_layout)).unwrap_or(file)
    }
}

impl<'a> Search<'a> {
    fn run(index: &'a Index, start: State, enters_shared: bool) -> Vec<End> {
        let mut search = Self {
            index,
            pending: vec![start],
            seen: FxHashSet::default(),
            ends: Vec::new(),
            seen_ends: FxHashSet::default(),
        };
        while let Some((file, holder, base)) = search.pending.pop() {
            match &holder {
                Holder::Sink(Sink { role, node, at }) => {
                    let base = if matches!(role, Role::NearFile | Role::Page) { Some(file) } else { base };
                    search.end(role.clone(), base, Site { file, node: *node }, *at);
                }
                Holder::Written(..) => search.visit((file, holder.as_read(), Some(index.layout_around(file)))),
                _ if holder.is_shared() && !enters_shared => {
                    for end in index.ends_of_shared(file, &holder).iter() {
                        search.add(end.clone());
                    }
                }
                _ => search.follow(file, &holder, base),
            }
        }
        search.ends
    }

    fn follow(&mut self, file: FileId, holder: &Holder, base: Option<FileId>) {
        let node = if let Holder::Attribute(node, _) = holder { Some(*node) } else { None };
        for role in self.index.roles_of(file, holder) {
            // What a script sets is looked up from the widget, which is most often in the script's own layout.
            let role = if node.is_none() && role == Role::Id(Start::Element) { Role::Id(Start::Script) } else { role };
            self.end(role, base, Site { file, node }, None);
        }
        for (file, reader) in self.index.readers_of(file, holder) {
            // Only parameters and rich text remember which file a path was written in.
            let keeps_base = match &reader {
                Holder::Attribute(..) => true,
                Holder::Sink(sink) => matches!(sink.role, Role::Asset | Role::AssetStart(_)),
                _ => false,
            };
            self.visit((file, reader, base.filter(|_| keeps_base)));
        }
    }

    fn visit(&mut self, state: State) {
        if self.seen.insert(state.clone()) {
            self.pending.push(state);
        }
    }

    fn end(&mut self, role: Role, base: Option<FileId>, site: Site, at: Option<usize>) {
        let base = base.filter(|_| role.takes_path() || role == Role::Markup);
        self.add(End { site: role.kind().map(|_| site), role, base, at });
    }

    fn add(&mut self, end: End) {
        if self.seen_ends.insert(end.clone()) {
            self.ends.push(end);
        }
    }
}
