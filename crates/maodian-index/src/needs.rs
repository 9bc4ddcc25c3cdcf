//! What a project needs to run: the files that each file may load, and the text that its fonts have to draw.

use std::collections::{BTreeMap, BTreeSet};

use crate::excerpt::HOLE;
use crate::facts::FileKind;
use crate::index::{FileId, Index};
use crate::paths::{LANGUAGES, file_name, fold, split_language};
use crate::resolve::reach;

impl Index {
    /// The files that one file may load: with their density and language variants, an atlas's pages, and all that a
    /// computed path fits. A string that may or may not be a path counts.
    pub fn files_used_by(&self, path: &str) -> BTreeSet<String> {
        self.paths_of(self.id_of(path).into_iter().flat_map(|file| self.files_used_in(file)))
    }

    /// As [`files_used_by`](Self::files_used_by), less computed paths and strings that may be no paths.
    pub fn files_named_by(&self, path: &str) -> BTreeSet<String> {
        let Some(uses) = self.id_of(path).map(|file| self.uses_in(file)) else { return BTreeSet::new() };
        let sure = uses.paths.iter().filter(|it| !it.is_doubtful && !it.is_computed());
        self.paths_of(sure.flat_map(|it| self.files_of(it)))
    }

    /// These files, those that they may load, and so on.
    pub fn reachable<'a>(&self, roots: impl IntoIterator<Item = &'a str>) -> BTreeSet<String> {
        let roots = roots.into_iter().filter_map(|path| self.id_of(path));
        self.paths_of(reach(roots, |file| self.files_used_in(file)))
    }

    fn paths_of(&self, files: impl IntoIterator<Item = FileId>) -> BTreeSet<String> {
        files.into_iter().map(|file| self.file(file).path.clone()).collect()
    }

    fn files_used_in(&self, file: FileId) -> Vec<FileId> {
        let mut used: Vec<_> = self.uses_in(file).paths.iter().flat_map(|it| self.files_of(it)).collect();
        if self.file(file).facts.kind == FileKind::Settings {
            // A project loads these without naming them.
            let is_loaded = |file: &FileId| match self.file(*file).facts.kind {
                FileKind::Font | FileKind::BitmapFont => {
                    fold(split_language(&self.file(*file).path).1).starts_with("fonts/")
                }
                kind => kind == FileKind::Messages,
            };
            used.extend(self.files_under(LANGUAGES).filter(is_loaded).chain(self.entry()));
        }
        used
    }

    /// By language, the literal text of all its messages and terms.
    pub fn message_texts(&self) -> BTreeMap<String, String> {
        let mut texts = BTreeMap::<_, String>::new();
        for (id, file) in self.existing().filter(|(_, file)| file.facts.kind == FileKind::Messages) {
            let tag = match split_language(&file.path).0.strip_suffix('/') {
                Some(folder) => file_name(folder),
                None => file_name(&file.path).split('.').next().unwrap_or_default(),
            };
            texts.entry(tag.to_owned()).or_default().extend(self.text_of(id));
        }
        texts
    }

    /// The strings of all layouts and scripts, any of which may be shown.
    pub fn layout_text(&self) -> String {
        let files = self.existing().filter(|(_, it)| matches!(it.facts.kind, FileKind::Layout | FileKind::Script));
        files.flat_map(|(file, _)| self.text_of(file)).collect()
    }

    fn text_of(&self, file: FileId) -> impl Iterator<Item = char> {
        let strings = self.file(file).facts.strings.iter().filter(|string| !string.is_name());
        strings.flat_map(|string| string.text.text().chars().chain(['\n'])).filter(|c| *c != HOLE)
    }
}
