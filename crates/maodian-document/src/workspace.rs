//! The open documents of a project, and their files.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use rustc_hash::FxHashMap;

use crate::encoding::Stored;
use crate::history::Link;
use crate::linked::{Gesture, Members};
use crate::recovery::{Recovery, checksum};
use crate::{Document, Error, Result, Vocabulary, write_atomically};

const FILE_LIMIT: u64 = 16 << 20;

/// Something that happened to a file, which the user should be told. Each holds the file's path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// Another program changed it, and the document followed, as a step that can be undone.
    Reloaded(String),
    /// Another program changed it while it had unsaved edits. Answer with [`Workspace::keep_mine`] or
    /// [`Workspace::take_theirs`].
    Conflict(String),
    /// Another program removed it. Saving brings it back.
    Removed(String),
    /// Edits that were never saved are back, as a step that can be undone.
    Recovered(String),
    /// It was saved as UTF-8, and had been in the encoding named second.
    Converted(String, String),
}

#[derive(Debug)]
pub(crate) struct Open {
    pub(crate) document: Document,
    /// What the file held when it was last looked at, or `None` if there was none.
    pub(crate) seen: Option<Vec<u8>>,
    pub(crate) has_conflict: bool,
    /// The revision whose unsaved state the recovery folder reflects.
    pub(crate) protected: Option<u64>,
}

impl Open {
    fn is_unsaved(&self) -> bool {
        self.document.is_modified() || self.seen.is_none()
    }

    /// Records the file's present contents as the saved state.
    pub(crate) fn accept_disk(&mut self) {
        self.document.stored = Stored::decode(&self.document.path, self.seen.clone().unwrap_or_default());
        self.has_conflict = false;
        self.protected = None;
    }

    pub(crate) fn reload(&mut self) {
        self.accept_disk();
        let text = self.document.stored.text.clone();
        self.document.begin("reload");
        self.document.replace_unchecked(0..self.document.text.len(), &text);
        self.document.commit();
    }
}

/// A project's folder and the documents that are open in it. Paths are from the folder, with `/`.
#[derive(Debug)]
pub struct Workspace {
    root: PathBuf,
    pub(crate) open: Vec<Open>,
    pub(crate) recovery: Recovery,
    vocabulary: Rc<Vocabulary>,
    notices: Vec<Notice>,
    pub(crate) last_link: u64,
    /// The gestures being made, which documents opened during them join.
    pub(crate) gestures: Vec<Gesture>,
    /// The finished gestures that changed several documents.
    pub(crate) links: FxHashMap<Link, Members>,
    /// The documents that undone gestures had made, which redoing them brings back.
    pub(crate) removed: Vec<(Link, Document)>,
}

impl Workspace {
    /// A workspace for the project at `root`, which keeps copies of unsaved work in the folder `recovery`, if any.
    /// Workspaces that exist at the same time can share that folder: none sees the copies of another.
    pub fn new(root: impl Into<PathBuf>, recovery: Option<PathBuf>, vocabulary: Vocabulary) -> Self {
        let recovery = recovery.as_deref().map(Recovery::in_folder).unwrap_or_default();
        let root = root.into();
        let vocabulary = Rc::new(vocabulary);
        Self {
            root,
            open: Vec::new(),
            recovery,
            vocabulary,
            notices: Vec::new(),
            last_link: 0,
            gestures: Vec::new(),
            links: FxHashMap::default(),
            removed: Vec::new(),
        }
    }

    /// The project's folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The open documents, in the order they were opened.
    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.open.iter().map(|open| &open.document)
    }

    /// An open document.
    pub fn get(&self, path: &str) -> Option<&Document> {
        self.documents().find(|document| document.path == path)
    }

    /// The document for a file, which is read if it is not open yet.
    ///
    /// # Errors
    /// When the file is missing, outside the project or can't be read.
    pub fn open(&mut self, path: &str) -> Result<&mut Document> {
        self.load(path, None)
    }

    /// As [`open`](Self::open), but a missing file gives a document holding `text`, which saving writes.
    ///
    /// # Errors
    /// When the file is outside the project or can't be read.
    pub fn open_or_create(&mut self, path: &str, text: &str) -> Result<&mut Document> {
        self.load(path, Some(text))
    }

    /// Closes a document, and drops any unsaved edits with what the same gestures did to other documents.
    pub fn close(&mut self, path: &str) {
        self.take_back_unsaved_links(path);
        self.open.retain(|open| open.document.path != path);
        for members in self.links.values_mut() {
            members.changed.retain(|member| member != path);
            members.created.retain(|member| member != path);
        }
        self.recovery.forget(path);
    }

    /// Whether an open document has edits to save, or no file.
    pub fn is_unsaved(&self, path: &str) -> bool {
        self.open.iter().any(|open| open.document.path == path && open.is_unsaved())
    }

    /// Saves a document atomically, and says whether there was anything to write.
    ///
    /// # Errors
    /// When the file can't be written, or another program changed it: see [`Notice::Conflict`].
    pub fn save(&mut self, path: &str) -> Result<bool> {
        let index = self.index(path)?;
        self.look(index)?;
        let open = &mut self.open[index];
        if open.has_conflict {
            return Err(Error::Conflict(path.to_owned()));
        }
        let is_unsaved = open.is_unsaved();
        if is_unsaved {
            let bytes = open.document.to_bytes();
            let encoding = open.document.stored.foreign_encoding.clone();
            write_atomically(&self.root.join(path), &bytes).map_err(|error| file_error(path, error))?;
            let encoding = encoding.filter(|_| open.document.is_modified());
            self.notices.extend(encoding.map(|from| Notice::Converted(path.to_owned(), from)));
            open.document.stored = Stored { text: open.document.text.clone(), ..Stored::decode(path, bytes.clone()) };
            open.seen = Some(bytes);
        }
        self.recovery.forget(path);
        Ok(is_unsaved)
    }

    /// Looks for changes that other programs made to the open files.
    pub fn poll(&mut self) {
        // A file that can't be read just now is looked at again next time, and before any save.
        for index in 0..self.open.len() {
            _ = self.look(index);
        }
    }

    /// What has happened since the last call.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// Settles a conflict in favour of the document: the next save overwrites the other program's change.
    pub fn keep_mine(&mut self, path: &str) {
        self.open.iter_mut().filter(|open| open.document.path == path).for_each(Open::accept_disk);
    }

    /// Settles a conflict in favour of the file. Undo brings the unsaved edits back.
    pub fn take_theirs(&mut self, path: &str) {
        self.open.iter_mut().filter(|open| open.document.path == path).for_each(Open::reload);
    }

    /// Copies the unsaved work that changed since the last call to the recovery folder.
    ///
    /// # Errors
    /// When a copy can't be written.
    pub fn protect(&mut self) -> Result {
        for open in self.open.iter_mut().filter(|open| open.protected != Some(open.document.revision)) {
            let Document { path, stored, text, revision, .. } = &open.document;
            open.protected = Some(*revision);
            if open.is_unsaved() {
                self.recovery.keep(path, &stored.bytes, text).map_err(|error| file_error(path, error))?;
            } else {
                self.recovery.forget(path);
            }
        }
        Ok(())
    }

    /// Opens each document that was left unsaved, with its edits. If its file has changed since, that is a conflict.
    pub fn recover(&mut self) {
        for draft in self.recovery.drafts() {
            let Ok(index) = self.load(&draft.path, Some("")).map(|_| ()).and_then(|()| self.index(&draft.path)) else {
                continue;
            };
            let open = &mut self.open[index];
            if open.document.text == draft.text {
                self.recovery.forget(&draft.path);
            } else if open.document.transact("recover", |document| document.set_text(&draft.text)).is_ok() {
                self.notices.push(Notice::Recovered(draft.path.clone()));
                open.has_conflict = open.seen.as_ref().is_some_and(|bytes| checksum(bytes) != draft.base);
                // The copy stays as it is, so that a second crash still finds the conflict.
                open.protected = Some(open.document.revision);
                self.notices.extend(open.has_conflict.then_some(Notice::Conflict(draft.path)));
            }
        }
    }

    pub(crate) fn index(&self, path: &str) -> Result<usize> {
        self.documents().position(|document| document.path == path).ok_or_else(|| file_error(path, "it is not open"))
    }

    fn load(&mut self, path: &str, new_text: Option<&str>) -> Result<&mut Document> {
        let path = maodian_vfs::resolve("", path).map_err(|error| file_error(path, error))?;
        if self.get(&path).is_none() {
            let seen = self.read(&path)?;
            let bytes = seen.clone().or(new_text.map(Vec::from)).ok_or_else(|| file_error(&path, "no such file"))?;
            let mut document = Document::new(&path, bytes);
            document.vocabulary = self.vocabulary.clone();
            for gesture in &self.gestures {
                document.begin(&gesture.label);
            }
            let protected = seen.is_some().then_some(document.revision);
            self.open.push(Open { document, seen, has_conflict: false, protected });
        }
        let index = self.index(&path)?;
        Ok(&mut self.open[index].document)
    }

    pub(crate) fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let file = self.root.join(path);
        if fs::metadata(&file).is_ok_and(|metadata| metadata.len() > FILE_LIMIT) {
            return Err(file_error(path, "it is larger than the limit of 16 MiB"));
        }
        match fs::read(file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            result => result.map(Some).map_err(|error| file_error(path, error)),
        }
    }

    /// Compares a file with what it held last time. Times of change can't be trusted to differ, so it is read.
    pub(crate) fn look(&mut self, index: usize) -> Result {
        let path = self.open[index].document.path.clone();
        let now = self.read(&path)?;
        let open = &mut self.open[index];
        if now == open.seen {
            return Ok(());
        }
        let was_unsaved = open.document.is_modified();
        open.seen = now;
        open.has_conflict = false;
        open.protected = None;
        match &open.seen {
            None => self.notices.push(Notice::Removed(path)),
            Some(bytes) if *bytes == open.document.stored.bytes => {}
            Some(bytes) if *bytes == open.document.to_bytes() => open.accept_disk(),
            Some(_) if was_unsaved => {
                open.has_conflict = true;
                self.notices.push(Notice::Conflict(path));
            }
            Some(_) => {
                open.reload();
                self.notices.push(Notice::Reloaded(path));
            }
        }
        Ok(())
    }
}

pub(crate) fn file_error(path: &str, why: impl ToString) -> Error {
    Error::File(path.to_owned(), why.to_string())
}
