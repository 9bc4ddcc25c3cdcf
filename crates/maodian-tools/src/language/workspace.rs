//! The files that the client has open, and the projects that they are in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gen_lsp_types::{FileChangeType, FileEvent, TextDocumentContentChangeEvent as ContentChange, Uri};
use maodian_core::{Limits, Ui};
use maodian_markup::Source;
use maodian_vfs::{Folder, PROJECT_FILE, Vfs};

use super::file::{File, offset_of, path_of, uri_of};
use super::project::Project;

pub(super) struct OpenDocument {
    uri: String,
    text: String,
}

pub(super) struct Workspace<'a> {
    pub new_ui: &'a dyn Fn() -> Ui,
    pub open: BTreeMap<PathBuf, OpenDocument>,
    /// By root.
    pub projects: BTreeMap<PathBuf, Project>,
    /// Whether the client has reported a change on disk, and so can be trusted to report all of them.
    is_watched: bool,
}

/// The nearest folder above a file with a `maodian.toml`, else its own.
pub(super) fn root_of(file: &Path) -> &Path {
    let folder = file.parent().unwrap_or(file);
    folder.ancestors().find(|folder| folder.join(PROJECT_FILE).is_file()).unwrap_or(folder)
}

/// A file's path from a root, if it is under it.
pub(super) fn path_from(root: &Path, file: &Path) -> Option<String> {
    Some(file.strip_prefix(root).ok()?.to_string_lossy().replace('\\', "/"))
}

impl<'a> Workspace<'a> {
    pub(super) fn new(new_ui: &'a dyn Fn() -> Ui) -> Self {
        Self { new_ui, open: BTreeMap::new(), projects: BTreeMap::new(), is_watched: false }
    }

    pub(super) fn open_document(&mut self, uri: &Uri, text: String) {
        self.rescan_unless_watched();
        if let Some(path) = path_of(uri) {
            self.open.insert(path, OpenDocument { uri: uri.to_string(), text });
        }
    }

    pub(super) fn change_document(&mut self, uri: &Uri, changes: Vec<ContentChange>) {
        let Some(OpenDocument { text, .. }) = path_of(uri).and_then(|path| self.open.get_mut(&path)) else { return };
        for change in changes {
            match change {
                ContentChange::TextDocumentContentChangeWholeDocument(change) => *text = change.text,
                ContentChange::TextDocumentContentChangePartial(change) => {
                    // A `Source` drops the byte order mark, which `text` keeps.
                    let source = Source::new("", text.clone());
                    let mark_length = text.len() - source.text().len();
                    let start = mark_length + offset_of(&source, change.range.start);
                    let end = mark_length + offset_of(&source, change.range.end);
                    text.replace_range(start..end.max(start), &change.text);
                }
            }
        }
    }

    pub(super) fn close_document(&mut self, uri: &Uri) {
        let Some(path) = path_of(uri) else { return };
        self.open.remove(&path);
        let root = root_of(&path);
        if let Some(project) = self.projects.get_mut(root)
            && let Some(path) = path_from(root, &path)
        {
            project.set_text(&path, None);
        }
    }

    pub(super) fn apply_file_events(&mut self, events: &[FileEvent]) {
        self.is_watched = true;
        // Each path, and whether its file has changed, rather than been created or deleted.
        let changes =
            events.iter().filter_map(|event| Some((path_of(&event.uri)?, event.kind == FileChangeType::Changed)));
        let changes: Vec<_> = changes.collect();
        if changes.iter().any(|(path, is_changed)| !is_changed && path.ends_with(PROJECT_FILE)) {
            // Files may belong to other roots now.
            self.projects.clear();
        }
        for (root, project) in &mut self.projects {
            let own = || changes.iter().filter_map(|(path, is_changed)| Some((path_from(root, path)?, *is_changed)));
            // The client reports a created or deleted folder as one event, and not the files in it.
            if own().any(|(path, is_changed)| !is_changed && !path.starts_with(".git/")) {
                project.refresh();
            }
            for (path, _) in own() {
                project.reread(&path);
            }
        }
    }

    /// Looks for changes on disk.
    pub(super) fn rescan(&mut self) {
        for project in self.projects.values_mut() {
            project.refresh();
        }
    }

    pub(super) fn rescan_unless_watched(&mut self) {
        if !self.is_watched {
            self.rescan();
        }
    }

    /// Gives each open file's text to its project. A project with no open file is dropped, unless it holds `also`.
    pub(super) fn sync_projects(&mut self, also: Option<&Path>) {
        let mut roots = Vec::from_iter(also.map(root_of));
        for (path, open) in &self.open {
            let root = root_of(path);
            let is_ours = || root.join(PROJECT_FILE).is_file() || self.source(path).and_then(File::new).is_some();
            if !self.projects.contains_key(root) && !roots.contains(&root) && !is_ours() {
                continue;
            }
            let project = self.projects.entry(root.to_owned()).or_insert_with(|| Project::open(root, self.new_ui));
            project.set_text(&path_from(root, path).unwrap_or_default(), Some(&open.text));
            roots.push(root);
        }
        if let Some(root) = also.map(root_of) {
            self.projects.entry(root.to_owned()).or_insert_with(|| Project::open(root, self.new_ui));
        }
        self.projects.retain(|root, _| roots.contains(&root.as_path()));
    }

    pub(super) fn project_of(&self, file: &Path) -> Option<&Project> {
        self.projects.get(root_of(file))
    }

    /// A file's URI. For an open file, it is written exactly as the client wrote it.
    pub(super) fn uri(&self, path: &Path) -> String {
        self.open.get(path).map_or_else(|| uri_of(path), |open| open.uri.clone())
    }

    /// A file's text, unsaved if it is open. The source's path starts at the project's root.
    pub(super) fn source(&self, file: &Path) -> Option<Rc<Source>> {
        let root = root_of(file);
        let path = path_from(root, file)?;
        if let Some(open) = self.open.get(file) {
            return Some(Source::new(&path, open.text.clone()));
        }
        let stored = Vfs::from(Folder::new(root)).read_at_most(&path, Limits::default().file_bytes as u64).ok()?;
        Source::decode(&path, &stored.bytes).ok()
    }

    /// The open layouts, scripts and messages of a project.
    pub(super) fn open_files_in(&self, root: &Path) -> Vec<File> {
        self.open.keys().filter(|path| root_of(path) == root).filter_map(|path| File::new(self.source(path)?)).collect()
    }
}
