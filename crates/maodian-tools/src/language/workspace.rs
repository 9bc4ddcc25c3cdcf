//! The files that the client has open, and the projects that they are in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use maodian_core::{Limits, Ui};
use maodian_markup::Source;
use maodian_vfs::{Folder, PROJECT_FILE, Vfs};
use serde_json::Value as Json;

use super::file::{File, offset_of, path_of, uri_of};
use super::project::Project;

/// The protocol's number for a file that has changed, rather than come or gone.
const CHANGED: u64 = 2;

pub(super) struct Open {
    uri: String,
    text: String,
}

pub(super) struct Workspace<'a> {
    pub new_ui: &'a dyn Fn() -> Ui,
    pub open: BTreeMap<PathBuf, Open>,
    /// By root.
    pub projects: BTreeMap<PathBuf, Project>,
    /// Whether the client has told of a change on disk, and so can be trusted to tell of all.
    hears_of_changes: bool,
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
        Self { new_ui, open: BTreeMap::new(), projects: BTreeMap::new(), hears_of_changes: false }
    }

    /// Follows what the client says of its documents and of the disk.
    pub(super) fn follow(&mut self, method: &str, parameters: &Json) -> Option<()> {
        match method {
            "workspace/didChangeWatchedFiles" => self.follow_disk(parameters["changes"].as_array()?),
            "workspace/didRenameFiles" => self.look_at_disk(),
            "textDocument/didOpen" | "textDocument/didSave" if !self.hears_of_changes => self.look_at_disk(),
            _ => {}
        }
        let document = &parameters["textDocument"];
        let uri = document["uri"].as_str()?;
        let path = path_of(uri)?;
        match method {
            "textDocument/didOpen" => {
                self.open.insert(path, Open { uri: uri.to_owned(), text: document["text"].as_str()?.to_owned() });
            }
            "textDocument/didChange" => {
                let text = &mut self.open.get_mut(&path)?.text;
                for change in parameters["contentChanges"].as_array()? {
                    let source = Source::new("", text.clone());
                    let [start, end] = ["start", "end"].map(|end| offset_of(&source, &change["range"][end]));
                    let mark = text.len() - source.text().len();
                    let span = start.zip(end).map_or(0..text.len(), |(start, end)| mark + start..mark + end.max(start));
                    text.replace_range(span, change["text"].as_str()?);
                }
            }
            "textDocument/didClose" => {
                self.open.remove(&path);
                let root = root_of(&path);
                self.projects.get_mut(root)?.set_text(&path_from(root, &path)?, None);
            }
            _ => {}
        }
        Some(())
    }

    fn follow_disk(&mut self, changes: &[Json]) {
        self.hears_of_changes = true;
        let changes = changes.iter().filter_map(|it| Some((path_of(it["uri"].as_str()?)?, it["type"] == CHANGED)));
        let changes: Vec<_> = changes.collect();
        if changes.iter().any(|(path, is_changed)| !is_changed && path.ends_with(PROJECT_FILE)) {
            // Files may belong to other roots now.
            self.projects.clear();
        }
        for (root, project) in &mut self.projects {
            let own = || changes.iter().filter_map(|(path, is_changed)| Some((path_from(root, path)?, *is_changed)));
            // A folder that comes or goes is told of as one file.
            if own().any(|(path, is_changed)| !is_changed && !path.starts_with(".git/")) {
                project.refresh();
            }
            own().for_each(|(path, _)| project.reread(&path));
        }
    }

    pub(super) fn look_at_disk(&mut self) {
        self.projects.values_mut().for_each(Project::refresh);
    }

    /// Gives each open file's text to its project, and forgets the projects that have none and don't hold `also`.
    pub(super) fn prepare(&mut self, also: Option<&Path>) {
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

    /// An open file keeps the client's own spelling.
    pub(super) fn uri(&self, path: &Path) -> String {
        self.open.get(path).map_or_else(|| uri_of(path), |open| open.uri.clone())
    }

    /// A file's text, by its path from its root.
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
