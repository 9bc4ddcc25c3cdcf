//! The facts of every file, kept up to date one file at a time.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use maodian_core::Ui;
use maodian_markup::{Diagnostic, ProjectFile, Source};
use maodian_vfs::{Entry, Memory, PROJECT_FILE, Vfs};
use rustc_hash::FxHashMap;

use crate::facts::{Facts, FileKind};
use crate::hidden;
use crate::indexed::{Indexed, Key};
use crate::paths::fold;
use crate::read::{self, EDITOR_FILES};
use crate::resolve::Caches;
use crate::vocabulary::Vocabulary;

/// A lone layout may lie in a home folder, of which only so many folders are read.
const MAX_LOOSE_FOLDERS: usize = 40;

/// Stays with a path, even while no file is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FileId(pub usize);

/// What a project's files define and use.
///
/// Paths are from the project's root, and match in any letter case. Offsets count the bytes of a file's decoded text,
/// without its byte order mark.
pub struct Index {
    stored: Vfs,
    unsaved: BTreeMap<String, Rc<str>>,
    /// The stored files with the unsaved texts over them.
    vfs: Vfs,
    reads_whole_tree: bool,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) settings: ProjectFile,
    /// Why some folders couldn't be listed.
    pub(crate) listing_fault: Option<Diagnostic>,
    pub(crate) files: Vec<Rc<Indexed>>,
    ids: BTreeMap<String, FileId>,
    /// The files that exist, by folded path.
    pub(crate) by_folded: BTreeMap<String, FileId>,
    by_key: FxHashMap<Key, BTreeSet<FileId>>,
    /// The files that are not listed, but are indexed because the project names them.
    hidden: BTreeSet<String>,
    /// Tells this index from any other.
    pub(crate) serial: u64,
    pub(crate) revision: u64,
    /// Each file, by the revision at which it last changed.
    pub(crate) changes: BTreeMap<u64, FileId>,
    revisions: Vec<u64>,
    files_parsed: u64,
    pub(crate) caches: RefCell<Caches>,
}

/// A file as it has just been read.
struct Fresh {
    path: String,
    exists: bool,
    checksum: u64,
    content: Content,
}

enum Content {
    Text(Rc<Source>),
    Known(Box<Facts>),
    Unreadable(Diagnostic, String),
}

impl Index {
    /// Reads a project. `new_ui` gives a UI with the game's widget types.
    pub fn new(files: Vfs, new_ui: &dyn Fn() -> Ui) -> Self {
        Self::open(files, new_ui, true)
    }

    /// As [`new`](Self::new), for the sake of one layout: if the files are no project, only the nearest folders count.
    pub fn around_layout(files: Vfs, new_ui: &dyn Fn() -> Ui) -> Self {
        Self::open(files, new_ui, false)
    }

    fn open(files: Vfs, new_ui: &dyn Fn() -> Ui, reads_whole_tree: bool) -> Self {
        static SERIALS: AtomicU64 = AtomicU64::new(1);
        let mut index = Self {
            vfs: files.clone(),
            stored: files,
            unsaved: BTreeMap::new(),
            reads_whole_tree,
            vocabulary: Vocabulary::of(new_ui()),
            settings: ProjectFile::default(),
            listing_fault: None,
            files: Vec::new(),
            ids: BTreeMap::new(),
            by_folded: BTreeMap::new(),
            by_key: FxHashMap::default(),
            hidden: BTreeSet::new(),
            serial: SERIALS.fetch_add(1, Ordering::Relaxed),
            revision: 0,
            changes: BTreeMap::new(),
            revisions: Vec::new(),
            files_parsed: 0,
            caches: RefCell::default(),
        };
        index.refresh();
        index
    }

    /// Looks at all files again, and parses those whose bytes differ. Returns the paths that changed, came or went.
    ///
    /// Images and fonts are only listed, so tell of new pixels with [`reread`](Self::reread).
    pub fn refresh(&mut self) -> Vec<String> {
        let mut present = self.list();
        present.extend(EDITOR_FILES.into_iter().filter(|path| self.vfs.exists(path)).map(String::from));
        let gone = self.existing().map(|(_, file)| &file.path).filter(|path| !present.contains(*path));
        let gone = gone.filter(|path| !self.hidden.contains(*path));
        let mut fresh: Vec<_> = gone.map(|path| Fresh::gone(path)).collect();
        fresh.extend(present.iter().filter_map(|path| self.read_if_changed(path)));
        let mut changed: Vec<_> = fresh.iter().map(|file| file.path.clone()).collect();
        self.store(fresh);
        changed.extend(self.refresh_hidden());
        changed
    }

    /// Looks at one file again, which may have changed, come or gone.
    pub fn reread(&mut self, path: &str) {
        let path = self.id_of(path).map_or(path, |id| &self.file(id).path).to_owned();
        let fresh = match self.vfs.exists(&path) {
            _ if !is_listed(&path) && !EDITOR_FILES.contains(&path.as_str()) => None,
            true => self.kind_by_name(&path).map(|kind| Fresh::of_kind(&path, kind)).or(self.read_if_changed(&path)),
            false => self.id_of(&path).map(|_| Fresh::gone(&path)),
        };
        self.store(fresh.into_iter().collect());
        self.refresh_hidden();
    }

    /// Reads the hidden files that the listed ones lead to, and forgets the others. Returns the paths that changed.
    fn refresh_hidden(&mut self) -> Vec<String> {
        let mut changed = Vec::new();
        let mut reached = BTreeSet::new();
        let mut pending: Vec<_> = self.files_with(&Key::NamesHiddenFiles).collect();
        pending.retain(|file| is_listed(&self.file(*file).path));
        let mut looked_up = BTreeSet::new();
        while let Some(user) = pending.pop() {
            for named in self.file(user).hidden_paths.clone() {
                if !looked_up.insert(named.clone()) {
                    continue;
                }
                for path in hidden::stored_files(&self.vfs, &named) {
                    if EDITOR_FILES.contains(&path.as_str()) || !reached.insert(path.clone()) {
                        continue;
                    }
                    if let Some(fresh) = self.read_if_changed(&path) {
                        self.store(vec![fresh]);
                        changed.push(path.clone());
                    }
                    pending.extend(self.id_of(&path));
                }
            }
        }
        let gone: Vec<_> = self.hidden.difference(&reached).cloned().collect();
        self.store(gone.iter().map(|path| Fresh::gone(path)).collect());
        changed.extend(gone);
        self.hidden = reached;
        changed
    }

    /// Lets an editor's unsaved text stand in for a file, or with `None` goes back to the file.
    pub fn set_unsaved(&mut self, path: &str, text: Option<&str>) {
        let path = self.id_of(path).map_or(path, |id| &self.file(id).path).to_owned();
        if self.unsaved_text(&path) != text {
            self.replace_unsaved(&path, text.map(Rc::from));
            self.reread(&path);
        }
    }

    pub(crate) fn unsaved_text(&self, path: &str) -> Option<&str> {
        self.unsaved.get(path).map(|text| &**text)
    }

    /// The file must be read again after this. Returns the text that it had.
    pub(crate) fn replace_unsaved(&mut self, path: &str, text: Option<Rc<str>>) -> Option<Rc<str>> {
        let before = match text {
            Some(text) => self.unsaved.insert(path.to_owned(), text),
            None => Some(self.unsaved.remove(path)?),
        };
        // The texts are decoded already, and a byte order mark overrules the encoding that they declare.
        let marked = |text: &str| format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
        let texts = self.unsaved.iter().fold(Memory::new(), |texts, (path, text)| texts.with(path, marked(text)));
        self.vfs = if self.unsaved.is_empty() { self.stored.clone() } else { self.stored.clone().with(texts) };
        before
    }

    /// The project's files, with the unsaved texts in place of theirs.
    pub fn files(&self) -> &Vfs {
        &self.vfs
    }

    /// Every file's path, sorted, less those in which a name starts with `.`.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.existing().map(|(_, file)| file.path.as_str()).filter(|path| is_listed(path))
    }

    /// What a file is, or `None` if there is none.
    pub fn kind_of(&self, path: &str) -> Option<FileKind> {
        Some(self.file(self.id_of(path)?).facts.kind)
    }

    /// The text of a layout, script, message file or descriptor.
    pub fn source(&self, path: &str) -> Option<&Rc<Source>> {
        Some(&self.file(self.id_of(path)?).source)
    }

    /// How many times it has parsed a file.
    pub fn files_parsed(&self) -> u64 {
        self.files_parsed
    }

    pub(crate) fn file(&self, id: FileId) -> &Rc<Indexed> {
        &self.files[id.0]
    }

    pub(crate) fn id_of(&self, path: &str) -> Option<FileId> {
        let exact = self.ids.get(path).filter(|id| self.file(**id).exists);
        exact.or_else(|| self.by_folded.get(&fold(path))).copied()
    }

    /// Sorted by path.
    pub(crate) fn existing(&self) -> impl Iterator<Item = (FileId, &Indexed)> {
        self.ids.values().map(|id| (*id, &**self.file(*id))).filter(|(_, file)| file.exists)
    }

    /// The files whose folded paths start with `prefix`, which is folded too.
    pub(crate) fn files_under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = FileId> {
        let later = self.by_folded.range(prefix.to_owned()..);
        later.take_while(move |(path, _)| path.starts_with(prefix)).map(|(_, id)| *id)
    }

    pub(crate) fn files_with(&self, key: &Key) -> impl Iterator<Item = FileId> + use<'_> {
        self.by_key.get(key).into_iter().flatten().copied()
    }

    pub(crate) fn entry(&self) -> Option<FileId> {
        self.id_of(&maodian_vfs::resolve("", &self.settings.entry).ok()?)
    }

    fn list(&mut self) -> BTreeSet<String> {
        self.listing_fault = None;
        if self.reads_whole_tree || self.vfs.exists(PROJECT_FILE) {
            match self.vfs.walk_where(|(Entry::File(path) | Entry::Folder(path))| is_listed(path)) {
                Ok(paths) => return paths.into_iter().collect(),
                Err(error) => self.listing_fault = Some(Diagnostic::error(error.to_string()).maybe_help(error.help())),
            }
        }
        let mut paths: BTreeSet<_> = self.unsaved.keys().cloned().collect();
        let mut folders = VecDeque::from([String::new()]);
        for _ in 0..MAX_LOOSE_FOLDERS {
            let Some(folder) = folders.pop_front() else { break };
            paths.extend(self.vfs.list(&folder).into_iter().filter(|path| is_listed(path)));
            folders.extend(self.vfs.folders(&folder).into_iter().filter(|path| is_listed(path)));
        }
        paths
    }

    /// What a file is, or `None` if its text has to be read.
    fn kind_by_name(&self, path: &str) -> Option<FileKind> {
        read::kind_by_name(path).filter(|_| self.included_as(path).is_none())
    }

    /// The usual extension of a file that has another, and that a layout imports or runs all the same: `bag.lua.txt`.
    fn included_as(&self, path: &str) -> Option<&'static str> {
        if matches!(maodian_vfs::extension(path).as_str(), "xml" | "json" | "lua") {
            return None;
        }
        let folded = fold(path);
        let host = self.file(self.files_with(&Key::Includes(folded.clone())).next()?);
        Some(if host.facts.includes.iter().any(|it| it.is_import && it.path == folded) { "xml" } else { "lua" })
    }

    /// `None` if it is as the index has it.
    fn read_if_changed(&self, path: &str) -> Option<Fresh> {
        let known = self.ids.get(path).map(|id| self.file(*id)).filter(|file| file.exists);
        if let Some(kind) = self.kind_by_name(path) {
            return known.is_none().then(|| Fresh::of_kind(path, kind));
        }
        let bytes = self.vfs.read_at_most(path, self.vocabulary.file_bytes as u64).map(|file| file.bytes);
        let checksum = bytes.as_ref().map_or(0, |bytes| maodian_document::checksum(bytes));
        let known = known.filter(|known| known.included_as == self.included_as(path));
        if known.is_some_and(|known| known.checksum == checksum) {
            return None;
        }
        let content = match bytes {
            Ok(bytes) if let Some(facts) = read::binary_font_facts(&bytes) => Content::Known(facts.into()),
            Ok(bytes) => match Source::decode(&self.vfs.display_path(path), &bytes) {
                Ok(source) => Content::Text(Source::new(path, source.text().to_owned())),
                Err(fault) => Content::Unreadable(fault, String::from_utf8_lossy(&bytes).replace('\0', "")),
            },
            Err(error) => {
                Content::Unreadable(Diagnostic::error(error.to_string()).maybe_help(error.help()), String::new())
            }
        };
        // Opening or saving a file in an editor changes its bytes here, and not its text.
        let is_same = matches!((&content, known), (Content::Text(source), Some(known))
            if known.fault.is_none() && !source.text().is_empty() && known.source.text() == source.text());
        (!is_same).then(|| Fresh { path: path.to_owned(), exists: true, checksum, content })
    }

    /// Learns the project's widget types from fresh settings. If they have changed, all layouts and scripts become
    /// fresh, since the type of a widget tells what its values mean.
    fn follow_widget_types(&mut self, fresh: &mut Vec<Fresh>) {
        let Some(settings) = fresh.iter().find(|file| fold(&file.path) == PROJECT_FILE) else { return };
        let widgets = match &settings.content {
            Content::Text(source) => ProjectFile::parse(source).0.widgets,
            _ => Vec::new(),
        };
        if !self.vocabulary.describe(&widgets) {
            return;
        }
        let listed: BTreeSet<_> = fresh.iter().map(|file| file.path.clone()).collect();
        for (_, file) in self.existing() {
            let is_code = matches!(file.facts.kind, FileKind::Layout | FileKind::Script | FileKind::Test);
            if is_code && file.fault.is_none() && !listed.contains(&file.path) {
                let content = Content::Text(file.source.clone());
                fresh.push(Fresh { path: file.path.clone(), exists: true, checksum: file.checksum, content });
            }
        }
    }

    fn store(&mut self, mut fresh: Vec<Fresh>) {
        if fresh.is_empty() {
            return;
        }
        self.follow_widget_types(&mut fresh);
        *self.caches.get_mut() = Caches::default();
        let texts = fresh.iter().filter_map(|file| match &file.content {
            Content::Text(source) => Some((file.path.as_str(), source.text(), self.included_as(&file.path))),
            _ => None,
        });
        let texts: Vec<_> = texts.collect();
        self.files_parsed += texts.len() as u64;
        let mut parsed = read::read_all(&texts, &self.vocabulary).into_iter();
        let readings: Vec<_> = fresh.iter().map(|file| self.included_as(&file.path)).collect();
        let mut included = BTreeSet::new();
        for (Fresh { path, exists, checksum, content }, included_as) in fresh.into_iter().zip(readings) {
            let (source, facts, fault) = match content {
                Content::Text(source) => match parsed.next().unwrap_or_default() {
                    facts if facts.kind == FileKind::Other => (Source::new(&path, String::new()), facts, None),
                    facts => (source, facts, None),
                },
                Content::Known(facts) => (Source::new(&path, String::new()), *facts, None),
                Content::Unreadable(fault, text) => {
                    let facts = Facts { kind: read::kind_of_unreadable(&path, &text), ..Facts::default() };
                    (Source::new(&path, text), facts, Some(fault))
                }
            };
            included.extend(facts.includes.iter().map(|include| include.path.clone()));
            let mut file = Indexed::new(source, facts);
            file.exists = exists;
            file.fault = fault;
            file.checksum = checksum;
            file.included_as = included_as;
            self.insert(file);
        }
        let included = included.iter().filter_map(|path| Some(self.file(*self.by_folded.get(path)?)));
        let misread = included.filter(|file| file.included_as != self.included_as(&file.path));
        let fresh = misread.filter_map(|file| self.read_if_changed(&file.path)).collect();
        self.store(fresh);
    }

    fn insert(&mut self, file: Indexed) {
        let file = Rc::new(file);
        let id = *self.ids.entry(file.path.clone()).or_insert(FileId(self.files.len()));
        self.revision += 1;
        if id.0 == self.files.len() {
            self.files.push(file.clone());
            self.revisions.push(self.revision);
        } else {
            for key in std::mem::replace(&mut self.files[id.0], file.clone()).keys() {
                if self.by_key.get_mut(&key).is_some_and(|files| files.remove(&id) && files.is_empty()) {
                    self.by_key.remove(&key);
                }
            }
            self.changes.remove(&std::mem::replace(&mut self.revisions[id.0], self.revision));
        }
        self.changes.insert(self.revision, id);
        for key in file.keys() {
            self.by_key.entry(key).or_default().insert(id);
        }
        let folded = fold(&file.path);
        if folded == PROJECT_FILE {
            self.settings = ProjectFile::parse(&file.source).0;
        }
        if file.exists {
            self.by_folded.insert(folded, id);
        } else if self.by_folded.get(&folded) == Some(&id) {
            self.by_folded.remove(&folded);
        }
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Index({} files)", self.by_folded.len())
    }
}

impl Fresh {
    fn of_kind(path: &str, kind: FileKind) -> Self {
        let facts = Facts { kind, ..Facts::default() };
        Self { path: path.to_owned(), exists: true, checksum: 0, content: Content::Known(facts.into()) }
    }

    fn gone(path: &str) -> Self {
        Self { exists: false, ..Self::of_kind(path, FileKind::Other) }
    }
}

/// Whether a file or folder belongs to the project, rather than to some tool.
pub(crate) fn is_listed(path: &str) -> bool {
    !path.split('/').any(|name| name.starts_with('.') || name == "node_modules")
}
