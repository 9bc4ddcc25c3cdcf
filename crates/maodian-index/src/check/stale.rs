//! What has to be checked again after some files have changed.

use std::collections::BTreeSet;

use maodian_markup::{Diagnostic, Diagnostics, Place};
use maodian_value::Text;
use rustc_hash::FxHashSet;

use super::Checker;
use crate::SymbolKind;
use crate::excerpt::HOLE;
use crate::facts::FileKind;
use crate::index::{FileId, Index};
use crate::indexed::{Indexed, Key, words_of};

#[derive(Default)]
pub(super) struct Stale {
    /// Whether the settings and the theme are stale, and so everything else too.
    pub everything: bool,
    pub messages: bool,
    /// To be loaded again, with all that include them.
    pub layouts: BTreeSet<FileId>,
    /// Whose scripts' names are to be looked up again.
    pub scripts: BTreeSet<FileId>,
}

impl Stale {
    pub(super) fn everything(index: &Index) -> Self {
        let all: BTreeSet<_> = index.existing().map(|(file, _)| file).collect();
        Self { everything: true, messages: false, layouts: all.clone(), scripts: all }
    }

    /// `None` if everything is stale: a file has come or gone, or the settings, the theme or a picture has changed.
    pub(super) fn after(checker: &Checker, index: &Index, changed: impl Iterator<Item = FileId>) -> Option<Self> {
        let theme =
            index.settings.theme.as_deref().and_then(|theme| index.id_of(&maodian_vfs::resolve("", theme).ok()?));
        let mut stale = Self::default();
        for id in changed {
            let (old, new) = (checker.files.get(id.0)?, index.file(id));
            let kind = Some(new.facts.kind).filter(|kind| old.facts.kind == *kind && old.exists == new.exists)?;
            match kind {
                FileKind::Messages => stale.add_messages(checker, index, old, new),
                FileKind::Layout | FileKind::Script | FileKind::Test => {
                    let hosts = index.hosts(id);
                    let is_in = |layout: Option<FileId>| layout.is_some_and(|layout| hosts.contains(&layout));
                    let is_in_entry = is_in(index.entry());
                    if is_in(theme) || is_in_entry && old.facts.includes != new.facts.includes {
                        return None;
                    }
                    stale.add_code(checker, index, id, old);
                    if is_in_entry {
                        stale.add_users_of_entry(checker, index, old, new);
                    }
                }
                FileKind::SampleData => {}
                FileKind::Other => _ = stale.layouts.insert(id),
                _ => return None,
            }
        }
        Some(stale)
    }

    fn add_messages(&mut self, checker: &Checker, index: &Index, old: &Indexed, new: &Indexed) {
        let changed = changed_definitions(old, new);
        let is_here = |place: &Place| place.source.path().replace('\\', "/").ends_with(&old.path);
        let had_faults = checker.message_faults.iter().filter_map(Diagnostic::place).any(is_here);
        let has_faults = had_faults || !new.facts.unparsed.is_empty() || new.fault.is_some();
        let count =
            |file: &Indexed| (file.facts.definitions.len(), file.facts.mentions.len(), file.facts.strings.len());
        // A new wording, which is most of what is typed, changes nothing for a check.
        self.messages |= has_faults || !changed.is_empty() || count(old) != count(new);
        for (_, name) in changed {
            self.layouts.extend(users_of(index, &name));
        }
    }

    fn add_code(&mut self, checker: &Checker, index: &Index, id: FileId, old: &Indexed) {
        let new = index.file(id);
        self.layouts.insert(id);
        self.scripts.insert(id);
        let ids = changed_definitions(old, new).into_iter().filter(|(kind, _)| *kind == SymbolKind::Id);
        let ids: Vec<_> = ids.map(|(_, name)| name).collect();
        if old.facts.includes != new.facts.includes {
            // A layout is checked by itself for as long as none imports it.
            let before = &old.facts.includes;
            let now = &new.facts.includes;
            let differing = before.iter().chain(now).filter(|it| before.contains(it) != now.contains(it));
            let differing: Vec<_> = differing.filter_map(|it| index.by_folded.get(&it.path).copied()).collect();
            let joined = differing.iter().flat_map(|file| index.closure(*file));
            self.scripts
                .extend(joined.chain(index.family(id).iter().copied()).chain(checker.far_sighted.iter().copied()));
            for file in differing.into_iter().filter(|file| index.includers_of(*file).all(|other| other == id)) {
                self.layouts.insert(file);
            }
        } else if ids.iter().any(|name| name.contains(HOLE)) {
            self.scripts.extend(index.family(id).iter().chain(&checker.far_sighted));
        } else if !ids.is_empty() {
            let family = index.family(id);
            let users = ids.iter().flat_map(|name| users_of(index, name));
            self.scripts.extend(users.filter(|user| family.contains(user) || checker.far_sighted.contains(user)));
        }
    }

    /// Other layouts are opened over the entry, and may use what it defines.
    fn add_users_of_entry(&mut self, checker: &Checker, index: &Index, old: &Indexed, new: &Indexed) {
        let mut names = changed_definitions(old, new);
        if names.iter().any(|(kind, _)| *kind == SymbolKind::Component) {
            // One component may hold another.
            let files = index.entry().into_iter().flat_map(|entry| index.closure(entry));
            let definitions = files.flat_map(|file| &index.file(file).facts.definitions);
            names
                .extend(definitions.filter(|it| it.kind == SymbolKind::Component).map(|it| (it.kind, it.name.clone())));
        }
        for (_, name) in names.iter().filter(|(kind, _)| *kind != SymbolKind::Parameter) {
            self.layouts.extend(users_of(index, name));
        }
        // A fault that is shown in this file has to be found again at its new place.
        let is_here =
            |faults: &Diagnostics| faults.iter().filter_map(|it| it.place()).any(|it| it.source.file() == old.path);
        self.layouts.extend(checker.load_faults.iter().filter(|(_, faults)| is_here(faults)).map(|(file, _)| *file));
    }
}

fn users_of<'a>(index: &'a Index, name: &Text) -> impl Iterator<Item = FileId> + use<'a> {
    let words = [name.clone()].into_iter().chain(words_of(name).take(1));
    words.flat_map(|word| index.files_with(&Key::Word(word))).collect::<Vec<_>>().into_iter()
}

/// What is defined in only one of two versions of a file, or differently in each.
fn changed_definitions(old: &Indexed, new: &Indexed) -> Vec<(SymbolKind, Text)> {
    let all = |file: &Indexed| -> FxHashSet<_> {
        let is_at_top = |node| file.facts.scopes(node).next().is_none();
        file.facts.definitions.iter().map(|it| (it.kind, it.name.clone(), it.fingerprint, is_at_top(it.node))).collect()
    };
    all(old).symmetric_difference(&all(new)).map(|(kind, name, ..)| (*kind, name.clone())).collect()
}
