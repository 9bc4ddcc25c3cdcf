//! The open project and its tabs.

use std::path::Path;

use maodian::files::{PROJECT_FILE, Vfs};
use maodian::markup::{ProjectFile, Source};
use maodian::{Axis, Kind, Ui};
use maodian_document::{Document, Format, NodeId, Vocabulary, Workspace, checksum, moved_path};
use rustc_hash::FxHashSet;

use crate::canvas::Camera;
use crate::checking::Checking;
use crate::index::LiveIndex;
use crate::library::thumbnails::{self, Thumbnails};
use crate::mounts::{Prefixed, Unsaved};
use crate::names::Subject;
use crate::names::renaming::Rename;
use crate::preview::Inside;
use crate::studio::modes::Condition;
use crate::studio::timeline::Moment;
use crate::{Changes, Device, Editor, Fault, Result, Stage};

pub(crate) const EMPTY_LAYOUT: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<Layout version=\"1\">\n</Layout>\n";
pub(crate) const MOCKUPS_FOLDER: &str = ".editor/mockups";
const MOST_RECENT: usize = 8;
const IN_CHROME: &str = "project/";

/// How the user is looking at one document. None of it is in the file.
#[derive(Debug, Default)]
pub struct Sheet {
    pub(crate) path: String,
    pub(crate) selection: Vec<NodeId>,
    /// What the user picked after the selection: a file, a message, a name in the source.
    pub(crate) subject: Option<Subject>,
    /// A revision of the document, and the byte in it that the source is to show next in place of the selection.
    pub(crate) revealed: Option<(u64, usize)>,
    pub(crate) hidden: FxHashSet<NodeId>,
    pub(crate) locked: FxHashSet<NodeId>,
    pub(crate) collapsed: FxHashSet<NodeId>,
    pub(crate) camera: Camera,
    /// Each is a line across this axis.
    pub(crate) guides: Vec<(Axis, f32)>,
    /// The component that is being edited in place.
    pub(crate) inside: Option<Inside>,
    /// The state or page that is being edited.
    pub(crate) condition: Option<Condition>,
    /// The timeline that was chosen last, and the moment of it that the canvas shows.
    pub(crate) timeline: Option<NodeId>,
    pub(crate) moment: Option<Moment>,
}

impl Sheet {
    /// The document's path from the project's root; empty if none is open.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The selected elements, in the order that they were picked.
    pub fn selection(&self) -> &[NodeId] {
        &self.selection
    }
}

pub(crate) struct Project {
    pub(crate) workspace: Workspace,
    pub(crate) tabs: Vec<String>,
    /// The sheets of the tabs that are not active.
    parked: Vec<Sheet>,
    pub(crate) journal: crate::undoing::Journal,
    pub(crate) renames: Vec<Rename>,
    /// Made when it is first needed.
    pub(crate) index: Option<LiveIndex>,
    pub(crate) checking: Checking,
    pub(crate) thumbnails: Thumbnails,
    unsaved: Option<Unsaved>,
    /// Stands in for the active document when there is none.
    blank: Document,
}

impl Project {
    pub(crate) fn none() -> Self {
        let workspace = Workspace::new("", None, Vocabulary::default());
        Self {
            workspace,
            tabs: Vec::new(),
            parked: Vec::new(),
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

    /// A name for something of this project's in the user's settings.
    pub(crate) fn key(&self, what: &str) -> String {
        key(self.workspace.root(), what)
    }

    /// Lets the canvas see the documents as they are now, and says whether any changed.
    pub(crate) fn publish(&self) -> bool {
        let Some(mut texts) = self.unsaved.as_ref().map(Unsaved::texts) else { return false };
        let before = texts.len();
        texts.retain(|path, _| self.workspace.get(path).is_some());
        let mut is_changed = texts.len() != before;
        for document in self.workspace.documents() {
            if texts.get(document.path()).is_none_or(|(revision, _)| *revision != document.revision()) {
                texts.insert(document.path().to_owned(), (document.revision(), document.to_bytes().into()));
                is_changed = true;
            }
        }
        is_changed
    }
}

/// Whether a text is a layout in any spelling, rather than a script, an atlas or data.
pub(crate) fn is_layout(text: &str) -> bool {
    ["<Layout", "return Layout", "\"Layout\""].iter().any(|mark| text.contains(mark))
}

fn key(root: &Path, what: &str) -> String {
    format!("{:016x}.{}", checksum(root.as_os_str().as_encoded_bytes()), what.replace('=', "_"))
}

/// What the registered widgets' properties add to the attributes that name widgets and files.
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

impl Editor {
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
        *self.ui.files_mut() = crate::chrome::files();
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
        tabs.iter().for_each(|tab| _ = self.open_document(tab));
        let entry = self.project_file().entry;
        let exists = |path: &String| self.files().exists(path);
        let first = found.layout.or(last.filter(exists)).or(Some(entry.clone()).filter(exists));
        match first.or_else(|| self.layout_paths().into_iter().next()) {
            Some(path) => self.open_document(&path),
            None => self.new_document(&entry),
        }?;
        Ok(self.files_changed())
    }

    /// Goes back to the start page, and drops any unsaved edits.
    pub(crate) fn close_project(&mut self) {
        let paths: Vec<_> = self.workspace().documents().map(|document| document.path().to_owned()).collect();
        paths.iter().for_each(|path| self.project.workspace.close(path));
        (self.project, self.sheet, self.stage) = (Project::none(), Sheet::default(), Stage::new(&self.options));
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
        self.activate(if self.sheet.path == path { neighbour } else { self.sheet.path.clone() });
        self.project.parked.retain(|sheet| sheet.path != path);
    }

    /// Takes the documents and tabs of a file or folder along, once it has moved on disk.
    pub(crate) fn follow_move(&mut self, from: &str, to: &str) {
        let Project { workspace, tabs, parked, journal, .. } = &mut self.project;
        workspace.follow_move(from, to);
        let sheets = parked.iter_mut().chain([&mut self.sheet]).flat_map(|sheet| {
            let host = sheet.inside.as_mut().and_then(|inside| inside.host.as_mut());
            host.map(|(path, _)| path).into_iter().chain([&mut sheet.path])
        });
        for path in tabs.iter_mut().chain(sheets).chain(journal.paths_mut()) {
            if let Some(moved) = moved_path(path, from, to) {
                *path = moved;
            }
        }
        self.activate(self.sheet.path.clone());
    }

    fn activate(&mut self, path: String) {
        self.settings.set_list(&self.project.key("tabs"), &self.project.tabs);
        self.settings.set(&self.project.key("active"), &path);
        self.changed(Changes::TABS);
        if self.sheet.path != path {
            self.cancel_draft();
            self.stop_playing();
            let parked = &mut self.project.parked;
            let known = parked.iter().position(|sheet| sheet.path == path).map(|at| parked.swap_remove(at));
            // Definitions start folded, so that the hierarchy begins with what is on the screen.
            let nodes = self.project.workspace.get(&path).into_iter().flat_map(Document::nodes);
            let collapsed =
                nodes.filter(|node| ["Style", "Component"].contains(&node.name())).map(|node| node.id()).collect();
            parked.push(std::mem::replace(
                &mut self.sheet,
                known.unwrap_or(Sheet { path, collapsed, ..Sheet::default() }),
            ));
            self.stage.invalidate();
            self.changed(Changes::SELECTION | Changes::VIEW);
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
        let (files, mut paths) = (self.files(), self.paths(&["xml", "lua", "json"]));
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
        self.project.workspace.get(&self.sheet.path).unwrap_or(&self.project.blank)
    }

    /// The active document, to change its elements within an [`edit`](Self::edit).
    ///
    /// # Errors
    /// When it is being played, is not XML, or is malformed.
    pub fn document_mut(&mut self) -> Result<&mut Document> {
        match self.obstacle() {
            Some(message) => Err(Fault::refused(message)),
            None => Ok(self.project.workspace.open(&self.sheet.path)?),
        }
    }

    /// The message that says why the active document can't be edited, if it can't.
    pub fn obstacle(&self) -> Option<&'static str> {
        match self.document().format() {
            _ if self.stage.is_playing() => Some("playing"),
            _ if self.sheet.path.is_empty() => Some("no-document"),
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
