//! Matches each use of a name with its definition.

use std::collections::BTreeMap;

use super::file::Spelling;
use super::mentions::{Mention, Sort, mentions};
use super::outline::touches;
use super::project::Project;
use super::vocabulary::At;
use crate::reference::snake_case;

pub(super) struct Index<'a> {
    pub project: &'a Project,
    pub mentions: Vec<Mention>,
    /// By name in snake case, since parameters and a palette's entries may be written in either case.
    definitions: BTreeMap<String, Vec<Mention>>,
}

impl<'a> Index<'a> {
    pub(super) fn new(project: &'a Project) -> Self {
        let mentions: Vec<_> = (0..project.files.len()).flat_map(|file| mentions(project, file)).collect();
        let mut definitions = BTreeMap::<_, Vec<_>>::new();
        for mention in mentions.iter().filter(|mention| mention.is_definition) {
            definitions
                .entry(snake_case(project.files[mention.file].text(&mention.span)))
                .or_default()
                .push(mention.clone());
        }
        Self { project, mentions, definitions }
    }

    pub(super) fn name(&self, mention: &Mention) -> &'a str {
        self.project.files[mention.file].text(&mention.span)
    }

    /// What the caret is on in the first file, if that is defined in the project.
    pub(super) fn at(&self, offset: usize) -> Option<&Mention> {
        self.mentions.iter().filter(|mention| mention.file == 0 && touches(&mention.span, offset)).find(|mention| {
            match &mention.sort {
                Sort::File(path) => self.project.ui.files().exists(path),
                _ => self.definition(mention).is_some(),
            }
        })
    }

    pub(super) fn definitions(&self, sort: &Sort) -> impl Iterator<Item = &Mention> {
        self.definitions.values().flatten().filter(move |mention| mention.sort == *sort)
    }

    /// The first definition of what a mention names.
    pub(super) fn definition(&self, mention: &Mention) -> Option<&Mention> {
        let name = self.name(mention);
        let mut all = self.definitions.get(&snake_case(name))?.iter().filter(|it| it.sort == mention.sort);
        let in_family = || {
            self.project
                .family(mention.file)
                .iter()
                .find_map(|file| all.clone().find(|it| it.file == *file && self.name(it) == name))
        };
        match &mention.sort {
            Sort::Id(lead) => self.id(mention.file, mention.node, &format!("{lead}{name}")),
            Sort::Style | Sort::Component => in_family().or_else(|| all.clone().find(|it| self.name(it) == name)),
            Sort::Message => all.find(|it| self.name(it) == name),
            _ => all.next(),
        }
    }

    /// The definitions and uses of what a mention names.
    pub(super) fn references(&self, mention: &Mention) -> Vec<&Mention> {
        let (place, name) =
            (|it: &Mention| self.definition(it).map(|it| (it.file, it.span.start)), snake_case(self.name(mention)));
        let wanted = place(mention);
        let is_same = |other: &&Mention| match &mention.sort {
            Sort::File(_) => other.sort == mention.sort,
            _ => snake_case(self.name(other)) == name && place(other) == wanted,
        };
        self.mentions.iter().filter(is_same).collect()
    }

    /// The widget that a path such as `bag:first/label` names for an element or a script.
    pub(super) fn id(&self, file: usize, node: Option<usize>, path: &str) -> Option<&Mention> {
        let (lead, name) = path.split_at(path.rfind(['/', ':']).map_or(0, |at| at + 1));
        let all = self.definitions.get(name)?.iter().filter(|it| matches!(it.sort, Sort::Id(_)));
        self.places(file, node, lead).into_iter().find_map(|place| all.clone().find(|it| self.home(it) == place))
    }

    /// The ids that can follow `lead`.
    pub(super) fn ids(&self, file: usize, node: Option<usize>, lead: &str) -> impl Iterator<Item = &Mention> {
        let places = self.places(file, node, lead);
        let all = self.definitions.values().flatten().filter(|it| matches!(it.sort, Sort::Id(_)));
        all.filter(move |it| places.contains(&self.home(it)))
    }

    /// An id's file, and the component or row that it is in.
    fn home(&self, id: &Mention) -> (usize, Option<usize>) {
        (id.file, self.project.scopes(id.file, id.node).next())
    }

    /// Where an id after `lead` is looked for, nearest first.
    fn places(&self, file: usize, node: Option<usize>, lead: &str) -> Vec<(usize, Option<usize>)> {
        let project = self.project;
        let layout = |file: usize| project.family(file).iter().map(|file| (*file, None));
        if let Some(name) = lead.strip_suffix(':') {
            return project.layout_named(name).into_iter().flat_map(layout).collect();
        }
        if let Some(path) = lead.strip_suffix('/') {
            let instance = self.id(file, node, path).and_then(|id| Some(At { file: id.file, node: id.node? }));
            return Vec::from_iter(instance.and_then(|at| project.component_of(at)).map(|at| (at.file, Some(at.node))));
        }
        // A play script belongs to no layout, and sees them all.
        let is_loose = project.files[file].spelling == Spelling::Lua
            && project
                .family(file)
                .iter()
                .all(|it| project.files[*it].spelling == Spelling::Lua && !project.files[*it].is_lua_layout());
        let others =
            project.entry.into_iter().chain(0..project.files.len()).filter(|_| is_loose).map(|file| (file, None));
        project.scopes(file, node).map(|scope| (file, Some(scope))).chain(layout(file)).chain(others).collect()
    }
}
