//! The open project: its documents, tabs and caches.

use std::path::Path;

use maodian_document::{Document, Vocabulary, Workspace, checksum};

use super::checking::Checking;
use super::index::LiveIndex;
use super::journal::{Journal, Rename};
use super::mounts::Unsaved;
use super::tab::TabState;
use super::thumbnails::Thumbnails;

pub(crate) const EMPTY_LAYOUT: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<Layout version=\"1\">\n</Layout>\n";
pub(crate) const MOCKUPS_FOLDER: &str = ".editor/mockups";

pub(crate) struct Project {
    pub(crate) workspace: Workspace,
    pub(crate) tabs: Vec<String>,
    /// The state of the tabs that are not active.
    pub(crate) inactive: Vec<TabState>,
    pub(crate) journal: Journal,
    pub(crate) renames: Vec<Rename>,
    /// Made when it is first needed.
    pub(crate) index: Option<LiveIndex>,
    pub(crate) checking: Checking,
    pub(crate) thumbnails: Thumbnails,
    pub(crate) unsaved: Option<Unsaved>,
    /// Stands in for the active document when there is none.
    pub(crate) blank: Document,
}

impl Project {
    pub(crate) fn none() -> Self {
        let workspace = Workspace::new("", None, Vocabulary::default());
        Self {
            workspace,
            tabs: Vec::new(),
            inactive: Vec::new(),
            journal: Default::default(),
            renames: Vec::new(),
            index: None,
            checking: Checking::default(),
            thumbnails: Thumbnails::default(),
            unsaved: None,
            blank: Document::new("", ""),
        }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.unsaved.is_some()
    }

    pub(crate) fn name(&self) -> String {
        self.workspace.root().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The key under which the user's settings keep a value for this project.
    pub(crate) fn key(&self, what: &str) -> String {
        key(self.workspace.root(), what)
    }

    /// Lets the canvas see the documents as they are now, and gives the paths of those that changed, came or went.
    pub(crate) fn share_unsaved_texts(&self) -> Vec<String> {
        let Some(mut texts) = self.unsaved.as_ref().map(Unsaved::texts) else { return Vec::new() };
        let closed = texts.extract_if(|path, _| self.workspace.get(path).is_none());
        let mut changed: Vec<_> = closed.map(|(path, _)| path).collect();
        for document in self.workspace.documents() {
            if texts.get(document.path()).is_none_or(|(revision, _)| *revision != document.revision()) {
                texts.insert(document.path().to_owned(), (document.revision(), document.to_bytes().into()));
                changed.push(document.path().to_owned());
            }
        }
        changed
    }
}

pub(crate) fn key(root: &Path, what: &str) -> String {
    format!("{:016x}.{}", checksum(root.as_os_str().as_encoded_bytes()), what.replace('=', "_"))
}
