//! Finds a project's faults, and after a change looks again only at what depends on it.

mod scripts;
mod stale;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::rc::Rc;

use maodian_core::{Layout, Ui};
use maodian_markup::{Diagnostic, Diagnostics};
use maodian_vfs::{Vfs, extension};

use self::stale::Stale;
use crate::facts::FileKind;
use crate::index::{FileId, Index};
use crate::indexed::Indexed;
use crate::paths::fold;
use crate::resolve::reach;

/// Checks a project as `maodian check` does, and keeps the results for the next time. It runs no script or handler.
#[derive(Default)]
pub struct Checker {
    /// The index that was last checked, and its revision then.
    checked: (u64, u64),
    /// Each file as it was then.
    files: Vec<Rc<Indexed>>,
    /// It has the project's theme and messages, and its entry open.
    ui: Option<Ui>,
    entry: Option<Layout>,
    settings_faults: Diagnostics,
    message_faults: Diagnostics,
    entry_faults: Diagnostics,
    /// What loading a file finds. Only faulty files have an entry, here and below.
    load_faults: BTreeMap<FileId, Diagnostics>,
    /// The warnings about layouts, modules and ids that a file's scripts name, and that don't exist.
    script_faults: BTreeMap<FileId, Vec<Diagnostic>>,
    /// The files whose scripts look for ids in other layouts than their own.
    far_sighted: BTreeSet<FileId>,
    files_checked: u64,
}

impl Checker {
    /// A checker that has seen no project.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every fault in the project, by file. `new_ui` gives a UI with the game's widget types and a script host.
    pub fn check(&mut self, index: &Index, new_ui: &dyn Fn() -> Ui) -> Diagnostics {
        self.check_with_files(index, index.files(), new_ui)
    }

    /// As [`check`](Self::check), loading layouts from `files`. They may differ from the index's only for files that
    /// have changed in it, as when a half-written layout is made well-formed.
    pub fn check_with_files(&mut self, index: &Index, files: &Vfs, new_ui: &dyn Fn() -> Ui) -> Diagnostics {
        let stale = self.take_changes(index);
        let mut ui = match self.ui.take().filter(|_| !stale.everything) {
            Some(mut ui) => {
                *ui.files_mut() = files.clone();
                ui
            }
            None => self.start(files, new_ui),
        };
        if stale.messages {
            self.message_faults = ui.check_messages();
        }
        let entry = index.entry();
        let loaded = reach(stale.layouts, |file| index.includers_of(file));
        if stale.everything || entry.is_some_and(|entry| loaded.contains(&entry)) {
            self.entry.take().inspect(|entry| ui.close(entry));
            (self.entry, self.entry_faults) = ui.check_entry();
            self.files_checked += 1;
        }
        for file in loaded.into_iter().filter(|file| Some(*file) != entry) {
            let faults = self.load(index, &mut ui, file);
            set_or_remove(&mut self.load_faults, file, Some(faults).filter(|faults| !faults.is_empty()));
        }
        for file in stale.scripts {
            let found = scripts::check(index, file);
            set_or_remove(&mut self.script_faults, file, Some(found.faults).filter(|faults| !faults.is_empty()));
            if found.looks_far {
                self.far_sighted.insert(file);
            } else {
                self.far_sighted.remove(&file);
            }
        }
        self.ui = Some(ui);
        let lists = [&self.settings_faults, &self.message_faults, &self.entry_faults].into_iter();
        let loading = lists.chain(self.load_faults.values()).flatten();
        in_file_order(loading.chain(self.script_faults.values().flatten()).chain(&index.listing_fault).cloned())
    }

    /// The faults of one layout, with all that it imports and runs. It keeps nothing for the next time.
    pub fn check_layout(index: &Index, files: &Vfs, new_ui: &dyn Fn() -> Ui, path: &str) -> Diagnostics {
        let mut ui = new_ui();
        let mut faults = load_project(&mut ui, files);
        faults.extend(ui.check(path));
        let own = index.id_of(path).into_iter().flat_map(|layout| index.closure(layout));
        in_file_order(faults.into_iter().chain(own.flat_map(|file| scripts::check(index, file).faults)))
    }

    /// How many times it has loaded a layout or compiled a script.
    pub fn files_checked(&self) -> u64 {
        self.files_checked
    }

    fn start(&mut self, files: &Vfs, new_ui: &dyn Fn() -> Ui) -> Ui {
        let mut ui = new_ui();
        self.entry = None;
        let mut faults = load_project(&mut ui, files);
        faults.extend(ui.check_settings());
        let is_in_messages = |fault: &Diagnostic| fault.place().is_some_and(|it| extension(it.source.path()) == "ftl");
        (self.message_faults, self.settings_faults) = Default::default();
        for fault in faults {
            if is_in_messages(&fault) { &mut self.message_faults } else { &mut self.settings_faults }.push(fault);
        }
        ui
    }

    /// What loading a file finds. A layout that another imports is checked there, where it has all that it may use.
    fn load(&mut self, index: &Index, ui: &mut Ui, id: FileId) -> Diagnostics {
        let file = index.file(id);
        match (file.facts.kind, &file.fault) {
            (FileKind::Layout, _) if !is_imported(index, id) => {
                self.files_checked += 1;
                ui.check_over_open(&file.path)
            }
            (FileKind::Script | FileKind::Test, _) => {
                self.files_checked += 1;
                ui.check_script(&file.path).into_iter().collect()
            }
            (FileKind::Other, Some(fault)) if matches!(extension(&file.path).as_str(), "xml" | "json") => {
                fault.clone().into()
            }
            _ => Diagnostics::new(),
        }
    }

    fn take_changes(&mut self, index: &Index) -> Stale {
        let (serial, revision) = std::mem::replace(&mut self.checked, (index.serial, index.revision));
        let changed = index.changes.range(revision + 1..).map(|(_, file)| *file);
        let stale = Stale::after(self, index, changed.clone()).filter(|_| serial == index.serial);
        let Some(stale) = stale else {
            self.files = index.files.clone();
            self.load_faults.clear();
            self.script_faults.clear();
            self.far_sighted.clear();
            return Stale::everything(index);
        };
        for file in changed {
            self.files[file.0] = index.file(file).clone();
        }
        stale
    }
}

impl fmt::Debug for Checker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker").field("files_checked", &self.files_checked).finish_non_exhaustive()
    }
}

fn load_project(ui: &mut Ui, files: &Vfs) -> Diagnostics {
    let mut faults = ui.load_project(files.clone()).err().map(Diagnostics::from).unwrap_or_default();
    faults.extend(ui.take_diagnostics());
    faults
}

/// Whether a layout is checked as a part of another. Of layouts that import each other, the first stands for all.
fn is_imported(index: &Index, layout: FileId) -> bool {
    let importers = |file: FileId| {
        let path = fold(&index.file(file).path);
        let imports =
            move |it: &FileId| index.file(*it).facts.includes.iter().any(|it| it.is_import && it.path == path);
        index.includers_of(file).filter(imports)
    };
    let Some(nearest) = importers(layout).find(|importer| *importer != layout) else { return false };
    let own = index.closure(layout);
    let comes_first =
        |other: &FileId| Some(*other) == index.entry() || index.file(*other).path < index.file(layout).path;
    !own.contains(&nearest) || reach([layout], importers).iter().any(|other| !own.contains(other) || comes_first(other))
}

fn set_or_remove<T>(map: &mut BTreeMap<FileId, T>, file: FileId, value: Option<T>) {
    match value {
        Some(value) => map.insert(file, value),
        None => map.remove(&file),
    };
}

fn in_file_order(faults: impl Iterator<Item = Diagnostic>) -> Diagnostics {
    let mut faults: Vec<_> = faults.collect();
    let place = |fault: &Diagnostic| fault.place().map(|place| (place.source.path().to_owned(), place.span.start));
    faults.sort_by_cached_key(|fault| (fault.place().is_none(), place(fault)));
    faults.into_iter().collect()
}
