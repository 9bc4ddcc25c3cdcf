//! Saving documents, and noticing that other files have changed.

mod trash;

use std::hash::{DefaultHasher, Hash, Hasher};

use super::state::Context;
use crate::model::changes::Changes;
use crate::model::fault::Result;

/// A hash of the project's file names, and one of the sizes and times of those that are not open.
#[derive(Default, PartialEq)]
pub(crate) struct FilesDigest(u64, u64);

pub(crate) fn files_digest(context: &Context) -> FilesDigest {
    let mut names = DefaultHasher::new();
    let mut contents = DefaultHasher::new();
    for path in context.files().walk().unwrap_or_default() {
        path.hash(&mut names);
        if context.workspace().get(&path).is_none() {
            context
                .workspace()
                .root()
                .join(&path)
                .metadata()
                .ok()
                .map(|it| (it.len(), it.modified().ok()))
                .hash(&mut contents);
        }
    }
    FilesDigest(names.finish(), contents.finish())
}

impl Context {
    /// Says that files which are not open documents came, went or changed.
    pub fn files_changed(&mut self) {
        self.project.share_unsaved_texts();
        *self.state() = files_digest(self);
        self.stage.view.ui.reload_images();
        self.stage.model.ui.reload_images();
        self.ui.reload_images();
        self.stage.invalidate();
        self.index().refresh();
        self.project.thumbnails.generation += 1;
        self.changed(Changes::PROJECT);
    }

    pub(crate) fn save_files(&mut self, paths: &[String]) -> Result {
        self.changed(Changes::TABS);
        // Save new imported files first, so that no file on disk ever imports a missing one.
        let created: Vec<_> = paths.iter().flat_map(|path| self.workspace().created_with(path)).collect();
        created.iter().chain(paths).try_for_each(|path| Ok(self.project.workspace.save(path).map(drop)?))
    }

    pub(crate) fn unsaved_paths(&self) -> Vec<String> {
        let paths = self.workspace().documents().map(|document| document.path());
        paths.filter(|path| self.workspace().is_unsaved(path)).map(str::to_owned).collect()
    }
}
