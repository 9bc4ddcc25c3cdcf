//! Opening and closing projects and documents.

use std::path::Path;

use maodian::files::{PROJECT_FILE, Vfs};
use maodian::markup::{ProjectFile, Source};
use maodian::{Kind, Ui};
use maodian_document::{Document, Format, Vocabulary, Workspace, moved_path};

use super::state::Context;
use crate::model::changes::Changes;
use crate::model::device::Device;
use crate::model::fault::{Fault, Result};
use crate::model::mounts::{Prefixed, Unsaved};
use crate::model::preview::{is_layout, is_library};
use crate::model::project::{EMPTY_LAYOUT, Project, key};
use crate::model::stage::Stage;
use crate::model::tab::{EditedComponent, TabState};
use crate::model::{chrome, thumbnails};

const MOST_RECENT: usize = 8;
const IN_CHROME: &str = "project/";

/// The attributes that name widgets or files, including those of the registered widget types.
fn vocabulary(ui: &Ui) -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    for info in ui.widget_types().flat_map(|ty| ty.all_properties()).filter(|info| info.name != "id") {
        match info.kind {
            Kind::Target | Kind::Id => vocabulary.targets.insert(info.name.as_ref().into()),
            Kind::Image | Kind::Font | Kind::Fill => vocabulary.paths.insert(info.name.as_ref().into()),
            _ => false,
        };
    }
    vocabulary
}

impl Context {
    /// Opens a project's folder or a layout in it, in place of the open project, whose unsaved edits are dropped.
    ///
    /// # Errors
    /// When there is nothing at `path`, or it is an archive.
    pub fn open(&mut self, path: &Path) -> Result {
        let found = maodian::find_project(path)?;
        let root = found.folder.and_then(|folder| folder.canonicalize().ok());
        let root = root.ok_or_else(|| maodian::Error::new("an archive can't be edited: open the project's folder"))?;
        self.close_project();
        let recovery = self.options.state_folder.as_ref().map(|folder| folder.join(key(&root, "unsaved")));
        self.project.workspace = Workspace::new(&root, recovery, vocabulary(&self.ui));
        self.project.unsaved = Some(Unsaved::new(&root));
        self.project.workspace.recover();
        *self.ui.files_mut() = chrome::files();
        self.mount_in_chrome(IN_CHROME, self.files());
        self.mount_in_chrome(thumbnails::IN_CHROME, Vfs::new().with(self.project.thumbnails.files.clone()));
        self.stage.set_device(Device::of_project(&self.project_file()));

        let mut recent = self.settings.list("recent");
        let shown = dunce::simplified(&root);
        recent.retain(|other| dunce::simplified(Path::new(other)) != shown);
        recent.insert(0, shown.display().to_string());
        self.settings.set_list("recent", &recent[..recent.len().min(MOST_RECENT)]);

        let mut tabs = self.settings.list(&self.project.key("tabs"));
        tabs.extend(self.project.workspace.documents().map(|document| document.path().to_owned()));
        let last = self.settings.get(&self.project.key("active")).filter(|path| tabs.contains(path));
        for tab in &tabs {
            _ = self.open_document(tab);
        }
        let entry = self.project_file().entry;
        let exists = |path: &String| self.files().exists(path);
        let first = found.layout.or(last.filter(exists)).or(Some(entry.clone()).filter(exists));
        match first.or_else(|| self.layout_paths().into_iter().next()) {
            Some(path) => self.open_document(&path),
            None => self.new_document(&entry),
        }?;
        self.files_changed();
        Ok(())
    }

    /// Goes back to the start page, and drops any unsaved edits.
    pub(crate) fn close_project(&mut self) {
        let paths: Vec<_> = self.workspace().documents().map(|document| document.path().to_owned()).collect();
        for path in &paths {
            self.project.workspace.close(path);
        }
        self.project = Project::none();
        self.tab = TabState::default();
        self.stage = Stage::new(&self.options);
        self.changed(Changes::all());
    }

    /// Shows a file of the project in a tab.
    ///
    /// # Errors
    /// When it can't be read.
    pub fn open_document(&mut self, path: &str) -> Result {
        let path = self.project.workspace.open(path)?.path().to_owned();
        if !self.project.tabs.contains(&path) {
            self.project.tabs.push(path.clone());
        }
        self.activate(path);
        Ok(())
    }

    /// Shows an empty layout in a tab. It has no file until it is saved.
    pub(crate) fn new_document(&mut self, path: &str) -> Result {
        self.project.workspace.open_or_create(path, EMPTY_LAYOUT)?;
        self.changed(Changes::PROJECT);
        self.open_document(path)
    }

    /// Closes a tab, and drops its unsaved edits.
    pub fn close_document(&mut self, path: &str) {
        self.drop_tab(path);
        // The history of a saved document is kept for the steps that it shares with others.
        if self.workspace().is_unsaved(path) || !self.workspace().is_linked(path) {
            self.project.workspace.close(path);
            // The file may have been saved since the index last read it.
            self.index().reread(path);
        }
    }

    pub(crate) fn drop_tab(&mut self, path: &str) {
        let at = self.project.tabs.iter().position(|tab| tab == path).unwrap_or(0);
        self.project.tabs.retain(|tab| tab != path);
        let tabs = &self.project.tabs;
        let neighbour = tabs.get(at).or(tabs.last()).cloned().unwrap_or_default();
        self.activate(if self.tab.path == path { neighbour } else { self.tab.path.clone() });
        self.project.inactive.retain(|tab| tab.path != path);
    }

    /// Updates the paths of documents and tabs after a file or folder has moved on disk.
    pub(crate) fn follow_move(&mut self, from: &str, to: &str) {
        let Project { workspace, tabs, inactive, journal, .. } = &mut self.project;
        workspace.follow_move(from, to);
        let tab_paths = inactive.iter_mut().chain([&mut self.tab]).flat_map(|tab| {
            let host = tab.edited_component.as_mut().and_then(|inside| inside.host.as_mut());
            host.into_iter().chain(&mut tab.entered_from).map(|(path, _)| path).chain([&mut tab.path])
        });
        for path in tabs.iter_mut().chain(tab_paths).chain(journal.paths_mut()) {
            if let Some(moved) = moved_path(path, from, to) {
                *path = moved;
            }
        }
        self.activate(self.tab.path.clone());
    }

    fn activate(&mut self, path: String) {
        self.settings.set_list(&self.project.key("tabs"), &self.project.tabs);
        self.settings.set(&self.project.key("active"), &path);
        self.changed(Changes::TABS);
        if self.tab.path != path {
            self.cancel_draft();
            self.stop_playing();
            let inactive = &mut self.project.inactive;
            let known = inactive.iter().position(|tab| tab.path == path).map(|at| inactive.swap_remove(at));
            // Definitions start folded, so that the hierarchy begins with what is on the screen.
            let nodes = self.project.workspace.get(&path).into_iter().flat_map(Document::nodes);
            let collapsed =
                nodes.filter(|node| ["Style", "Component"].contains(&node.name())).map(|node| node.id()).collect();
            inactive.push(std::mem::replace(
                &mut self.tab,
                known.unwrap_or(TabState { path, collapsed, ..TabState::default() }),
            ));
            self.show_main_component();
            self.stage.invalidate();
            self.changed(Changes::SELECTION | Changes::VIEW);
        }
    }

    /// A file that only defines components shows one, and not an empty screen: the first that is no part of another.
    fn show_main_component(&mut self) {
        let document = self.document();
        if self.tab.edited_component.is_none() && is_library(document) {
            let is_used = |name| document.nodes_of_type(name).next().is_some();
            let first = document.nodes_of_type("Component").min_by_key(|node| node.get("name").is_some_and(is_used));
            self.tab.edited_component = first.map(|node| EditedComponent { component: node.id(), host: None });
        }
    }

    /// The project's files, with unsaved edits.
    pub fn files(&self) -> Vfs {
        self.project.unsaved.iter().fold(Vfs::new(), |files, unsaved| files.with(unsaved.clone()))
    }

    /// A file's text, with unsaved edits.
    pub(crate) fn text_of(&self, path: &str) -> Option<String> {
        if let Some(document) = self.workspace().get(path) {
            return Some(document.text().to_owned());
        }
        let file = Vfs::new().with(Unsaved::new(self.workspace().root())).read(path).ok()?;
        Some(Source::decode(path, &file.bytes).ok()?.text().to_owned())
    }

    pub(crate) fn mount_in_chrome(&mut self, prefix: &'static str, files: Vfs) {
        self.ui.files_mut().mount(Prefixed(prefix, files));
        self.ui.reload_images();
    }

    /// The path by which the chrome shows one of the project's images.
    pub fn chrome_path(path: &str) -> String {
        format!("{IN_CHROME}{path}")
    }

    /// The project's files with one of these extensions.
    pub fn paths(&self, extensions: &[&str]) -> Vec<String> {
        let mut paths = self.files().walk().unwrap_or_default();
        paths.retain(|path| extensions.contains(&maodian::files::extension(path).as_str()));
        paths
    }

    /// The project's layouts, in any spelling. Atlases, scripts and data that share their extensions are left out.
    pub fn layout_paths(&self) -> Vec<String> {
        let files = self.files();
        let mut paths = self.paths(&["xml", "lua", "json"]);
        paths.retain(|path| {
            let source = files.read(path).ok().and_then(|file| Source::decode(path, &file.bytes).ok());
            source.is_none_or(|source| is_layout(source.text()))
        });
        paths
    }

    /// The project's settings.
    pub fn project_file(&self) -> ProjectFile {
        let source = self.files().read(PROJECT_FILE).ok().and_then(|file| Source::decode(&file.path, &file.bytes).ok());
        ProjectFile::parse(&source.unwrap_or_else(|| Source::new(PROJECT_FILE, String::new()))).0
    }

    /// The open documents.
    pub fn workspace(&self) -> &Workspace {
        &self.project.workspace
    }

    /// The open documents, to change within an [`edit`](Self::edit).
    pub fn workspace_mut(&mut self) -> &mut Workspace {
        &mut self.project.workspace
    }

    /// The active document, or an empty one.
    pub fn document(&self) -> &Document {
        self.project.workspace.get(&self.tab.path).unwrap_or(&self.project.blank)
    }

    /// The active document, to change its elements within an [`edit`](Self::edit).
    ///
    /// # Errors
    /// When it is being played, is not XML, or is malformed.
    pub fn document_mut(&mut self) -> Result<&mut Document> {
        match self.read_only_reason() {
            Some(message) => Err(Fault::refused(message)),
            None => Ok(self.project.workspace.open(&self.tab.path)?),
        }
    }

    /// The message that says why the active document can't be edited, if it can't.
    pub fn read_only_reason(&self) -> Option<&'static str> {
        match self.document().format() {
            _ if self.stage.is_playing() => Some("playing"),
            _ if self.tab.path.is_empty() => Some("no-document"),
            Format::Xml if self.document().root().is_none() => Some("broken"),
            _ if !is_layout(self.document().text()) => Some("not-a-layout"),
            Format::Lua => Some("preview-lua"),
            Format::Json => Some("preview-json"),
            Format::Xml => None,
            _ => Some("read-only"),
        }
    }

    /// Whether any open document has edits to save.
    pub fn has_unsaved(&self) -> bool {
        self.workspace().documents().any(|document| self.workspace().is_unsaved(document.path()))
    }
}
