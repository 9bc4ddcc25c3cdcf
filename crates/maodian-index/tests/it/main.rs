//! The index, through its public calls, on projects on disk.

mod check;
mod files;
mod hidden;
mod moves;
mod names;
mod transactions;
mod widget_types;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use maodian_core::Ui;
use maodian_index::{Applied, Change, Index, SymbolKind};
use maodian_markup::Diagnostic;
use maodian_vfs::Folder;
use tempfile::TempDir;

type Files<'a> = &'a [(&'a str, &'a str)];

fn new_ui() -> Ui {
    let mut ui = Ui::new();
    maodian_widgets::register_all(&mut ui).expect("the standard widgets register");
    maodian_lua::install(&mut ui);
    ui
}

/// One side of a text in which `«old|new»` marks each difference. A `⚠` marks where a warning is expected.
fn side(text: &str, is_new: bool) -> String {
    let mut pieces = text.split('«');
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (both, rest) = piece.split_once('»').expect("a closing mark");
        let (old, new) = both.split_once('|').expect("two sides");
        result.extend([if is_new { new } else { old }, rest]);
    }
    result
}

struct Project {
    folder: TempDir,
    index: Index,
}

impl Project {
    /// The old side of these files.
    fn new(files: Files) -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        for (path, text) in files {
            write(folder.path(), &side(path, false), side(text, false).replace('⚠', ""));
        }
        let index = Index::new(Folder::new(folder.path()).into(), &new_ui);
        Self { folder, index }
    }

    fn save(&mut self, path: &str, bytes: impl AsRef<[u8]>) {
        write(self.folder.path(), path, bytes);
        self.index.reread(path);
    }

    /// The bytes of every file.
    fn snapshot(&self) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::new();
        let mut pending = vec![self.folder.path().to_owned()];
        while let Some(path) = pending.pop() {
            let inner =
                path.strip_prefix(self.folder.path()).expect("a path inside").to_string_lossy().replace('\\', "/");
            match fs::read_dir(&path) {
                Ok(entries) => pending.extend(entries.map(|entry| entry.expect("an entry").path())),
                Err(_) => _ = files.insert(inner, fs::read(&path).expect("a file")),
            }
        }
        files
    }

    fn plan(&self, kind: SymbolKind, old: &str, new: &str) -> Result<Change, Diagnostic> {
        self.index.rename(&self.index.symbol(kind, old)?, new)
    }

    fn rename(&mut self, kind: SymbolKind, old: &str, new: &str) -> Result<Applied, Diagnostic> {
        self.plan(kind, old, new)?.apply(&mut self.index, self.folder.path())
    }

    fn undo(&mut self, applied: &Applied) -> Result<Applied, Diagnostic> {
        applied.undo(&mut self.index, self.folder.path())
    }
}

fn write(root: &Path, path: &str, bytes: impl AsRef<[u8]>) {
    let path = root.join(path);
    fs::create_dir_all(path.parent().expect("a folder")).expect("a folder is made");
    fs::write(path, bytes).expect("a file is written");
}

/// The path and the offset of each `⚠` in the old side of these files.
fn marks(files: Files) -> Vec<String> {
    let mut marks = Vec::new();
    for (path, text) in files {
        let path = side(path, false);
        let text = side(text, false);
        let offsets = text.match_indices('⚠').enumerate().map(|(count, (at, mark))| at - count * mark.len());
        marks.extend(offsets.map(|offset| format!("{path}@{offset}")));
    }
    marks.sort();
    marks
}

/// As [`marks`], for those that have a place.
fn places<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<String> {
    let places = diagnostics.into_iter().filter_map(Diagnostic::place);
    let mut places: Vec<_> = places.map(|place| format!("{}@{}", place.source.file(), place.span.start)).collect();
    places.sort();
    places
}

/// Asserts that a rename turns the old side of the files into the new, warns at each `⚠`, and is undone exactly.
#[track_caller]
fn assert_renames(kind: SymbolKind, old: &str, new: &str, files: Files) {
    let mut project = Project::new(files);
    let before = project.snapshot();
    let change = project.plan(kind, old, new).unwrap_or_else(|fault| panic!("{fault}"));
    let warnings = change.unfollowed.clone();
    let applied = change.apply(&mut project.index, project.folder.path()).unwrap_or_else(|fault| panic!("{fault}"));
    let after = project.snapshot();
    for (path, text) in files {
        let found = after.get(&side(path, true)).map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        assert_eq!(found, Some(side(text, true).replace('⚠', "")), "{path}");
    }
    assert_eq!(after.len(), files.len());
    let shown: Vec<_> = warnings.iter().map(ToString::to_string).collect();
    assert_eq!(places(&warnings), marks(files), "{}", shown.join("\n"));
    let undone = project.undo(&applied).unwrap_or_else(|fault| panic!("{fault}"));
    assert!(project.snapshot() == before, "the undo left a difference");
    project.undo(&undone).unwrap_or_else(|fault| panic!("{fault}"));
    assert!(project.snapshot() == after, "the redo left a difference");
}

#[track_caller]
fn assert_fails<T>(result: Result<T, Diagnostic>, words: &str) {
    let message = result.err().map(|fault| fault.to_string()).unwrap_or_default();
    assert!(message.contains(words), "expected `{words}` in: {message}");
}
