//! What is kept of a project from one message to the next.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use maodian_core::Ui;
use maodian_index::{Checker, FileKind, Index};
use maodian_vfs::Folder;

pub(super) struct Project {
    pub root: PathBuf,
    pub index: Index,
    pub checker: Checker,
    /// The malformed layouts that were made well-formed for the last check.
    pub repaired: BTreeSet<String>,
    /// The files whose texts have changed since the last check.
    pub edited: BTreeSet<String>,
    ui: OnceCell<Ui>,
}

impl Project {
    pub(super) fn open(root: &Path, new_ui: &dyn Fn() -> Ui) -> Self {
        Self {
            root: root.to_owned(),
            index: Index::around_layout(Folder::new(root).into(), new_ui),
            checker: Checker::new(),
            repaired: BTreeSet::new(),
            edited: BTreeSet::new(),
            ui: OnceCell::new(),
        }
    }

    /// A UI with the project's theme, and no layout open.
    pub(super) fn ui(&self, new_ui: &dyn Fn() -> Ui) -> &Ui {
        self.ui.get_or_init(|| {
            let mut ui = new_ui();
            // Errors are ignored here, as the diagnostics report them. Opening a layout loads the built-in theme.
            _ = ui.load_project(self.index.files().clone());
            _ = ui.open_text("empty.xml", "<Layout/>");
            ui
        })
    }

    /// Takes an open file's text, or with `None` goes back to what is saved.
    pub(super) fn set_text(&mut self, path: &str, text: Option<&str>) {
        let parsed = self.index.files_parsed();
        self.index.set_unsaved(path, text);
        if self.index.files_parsed() != parsed {
            self.edited.insert(path.to_owned());
            self.note_change(path);
        }
    }

    pub(super) fn reread(&mut self, path: &str) {
        self.index.reread(path);
        self.note_change(path);
    }

    pub(super) fn refresh(&mut self) {
        for path in self.index.refresh() {
            self.note_change(&path);
        }
    }

    fn note_change(&mut self, path: &str) {
        let is_theme = self.ui.get().is_some_and(|ui| ui.theme().eq_ignore_ascii_case(path));
        if is_theme || self.index.kind_of(path) == Some(FileKind::Settings) {
            self.ui.take();
        }
    }
}
