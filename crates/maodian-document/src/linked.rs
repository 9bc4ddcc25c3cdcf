//! Steps that span several files. Each is undone in all of them or in none.

use std::fs;

use crate::history::{Link, Step};
use crate::workspace::{Open, Workspace, file_error};
use crate::{Document, Error, Result};

/// The documents that one gesture changed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Members {
    pub(crate) changed: Vec<String>,
    /// Those of them that it made, and that undoing it removes.
    pub(crate) created: Vec<String>,
}

/// A gesture that is being made.
#[derive(Debug)]
pub(crate) struct Gesture {
    pub(crate) label: String,
    created: Vec<String>,
}

/// Where `path` is once the file or folder `from` has become `to`; `None` if that doesn't move it.
pub fn moved_path(path: &str, from: &str, to: &str) -> Option<String> {
    let rest = path.strip_prefix(from).filter(|rest| rest.is_empty() || rest.starts_with('/'))?;
    Some(format!("{to}{rest}"))
}

impl Workspace {
    /// Starts a gesture over every document that is open, or is opened before it [ends](Self::end). Gestures nest.
    pub fn begin(&mut self, label: &str) {
        self.gestures.push(Gesture { label: label.to_owned(), created: Vec::new() });
        for open in &mut self.open {
            open.document.begin(label);
        }
    }

    /// Makes a document for a new file, as part of the open gesture. Taking the gesture back removes it again.
    ///
    /// # Errors
    /// When the file exists, or is outside the project.
    pub fn create(&mut self, path: &str, text: &str) -> Result<&mut Document> {
        if self.get(path).is_some() || self.root().join(path).exists() {
            return Err(Error::Exists(path.to_owned()));
        }
        let path = self.open_or_create(path, "")?.path().to_owned();
        if let Some(gesture) = self.gestures.last_mut() {
            gesture.created.push(path.clone());
        }
        let document = self.open(&path)?;
        document.set_text(text)?;
        Ok(document)
    }

    /// Ends a gesture, and keeps it or takes it back. [`undo`](Self::undo) in any document that it changed takes it
    /// back in all of them.
    pub fn end(&mut self, keep: bool) {
        let Some(Gesture { created, .. }) = self.gestures.pop() else { return };
        if !keep {
            for open in &mut self.open {
                open.document.cancel();
            }
            for path in &created {
                self.close(path);
            }
            return;
        }
        let link = self.new_link();
        let mut changed = Vec::new();
        for Open { document, .. } in &mut self.open {
            if document.commit() && self.gestures.is_empty() {
                document.link_last_step(link);
                changed.push(document.path.clone());
            }
        }
        if let Some(outer) = self.gestures.last_mut() {
            outer.created.extend(created);
        } else if changed.len() > 1 {
            self.links.insert(link, Members { changed, created });
        }
    }

    /// A link that no step has yet.
    pub fn new_link(&mut self) -> Link {
        self.last_link += 1;
        Link(self.last_link)
    }

    /// The documents that a gesture over several of them changed, and those among them that it made.
    pub fn members(&self, link: Link) -> (&[String], &[String]) {
        self.links.get(&link).map_or((&[], &[]), |members| (&members.changed, &members.created))
    }

    /// Whether a document shares a step with another, so that closing it would leave that step incomplete.
    pub fn is_linked(&self, path: &str) -> bool {
        self.links.values().any(|members| members.changed.iter().any(|member| member == path))
    }

    /// The new files that a document's steps made. It may need them, so they are to be saved with it.
    pub fn created_with(&self, path: &str) -> Vec<String> {
        let steps = self.get(path).into_iter().flat_map(|document| &document.history.done);
        let created = steps.filter_map(|step| step.link).flat_map(|link| self.members(link).1);
        created.filter(|path| self.is_unsaved(path) && !self.root().join(path).exists()).cloned().collect()
    }

    /// Undoes a document's last step in every document that it changed, and says whether there was one.
    ///
    /// If the step made a file that has been saved since, the others are saved and that file is deleted.
    ///
    /// # Errors
    /// When one of them has a later step, or can't be written. Nothing has changed then.
    pub fn undo(&mut self, path: &str) -> Result<bool> {
        let link = self.get(path).and_then(Document::undo_link);
        let Some((link, members)) = link.and_then(|link| Some((link, self.links.get(&link)?.clone()))) else {
            return Ok(self.index(path).is_ok_and(|index| self.open[index].document.undo()));
        };
        for member in &members.changed {
            let index = self.index(member)?;
            self.look(index)?;
            if self.open[index].document.undo_link() != Some(link) || self.open[index].has_conflict {
                return Err(Error::LaterWork(member.clone()));
            }
        }
        let kept: Vec<_> = members.changed.iter().filter(|path| !members.created.contains(path)).cloned().collect();
        self.for_each(&kept, Document::undo);
        if let Err(error) = self.delete_created_files(&members.created, &kept) {
            self.for_each(&kept, Document::redo);
            // Saving again restores those that were written before the failure.
            for path in &kept {
                _ = self.save(path);
            }
            return Err(error);
        }
        for path in &members.created {
            let open = self.open.remove(self.index(path)?);
            self.recovery.forget(path);
            self.removed.push((link, open.document));
        }
        Ok(true)
    }

    /// The reverse of [`undo`](Self::undo).
    ///
    /// # Errors
    /// When one of the documents has changed since, or a file that the step made exists again.
    pub fn redo(&mut self, path: &str) -> Result<bool> {
        let link = self.get(path).and_then(Document::redo_link);
        let Some((link, members)) = link.and_then(|link| Some((link, self.links.get(&link)?.clone()))) else {
            return Ok(self.index(path).is_ok_and(|index| self.open[index].document.redo()));
        };
        let (created, kept): (Vec<_>, Vec<_>) =
            members.changed.iter().cloned().partition(|path| members.created.contains(path));
        if let Some(path) = kept.iter().find(|path| self.get(path).and_then(Document::redo_link) != Some(link)) {
            return Err(Error::LaterWork(path.clone()));
        }
        if let Some(path) = created.iter().find(|path| self.get(path).is_some() || self.root().join(path).exists()) {
            return Err(Error::Exists(path.clone()));
        }
        self.for_each(&kept, Document::redo);
        let back = self.removed.extract_if(.., |(other, _)| *other == link);
        self.open.extend(back.map(|(_, document)| Open { document, seen: None, has_conflict: false, protected: None }));
        Ok(true)
    }

    /// Before a document's unsaved steps are dropped, undoes them in the other documents that they changed, where they
    /// are still the last step and unsaved.
    pub(crate) fn take_back_unsaved_links(&mut self, path: &str) {
        for link in self.get(path).map(Document::unsaved_links).unwrap_or_default() {
            // Don't undo a step that created a file: the other documents are valid without this one, and the file may
            // be in use.
            let Some(members) = self.links.get(&link).filter(|members| members.created.is_empty()) else { continue };
            let others = self.open.iter_mut().map(|open| &mut open.document).filter(|other| other.path != path);
            for other in others.filter(|other| members.changed.contains(&other.path)) {
                if other.undo_link() == Some(link) && other.unsaved_links().contains(&link) {
                    other.undo();
                    other.history.undone.clear();
                }
            }
        }
    }

    fn for_each(&mut self, paths: &[String], travel: fn(&mut Document) -> bool) {
        for open in self.open.iter_mut().filter(|open| paths.contains(&open.document.path)) {
            travel(&mut open.document);
        }
    }

    /// `users` are saved first, so that no file on disk names one that is gone.
    fn delete_created_files(&mut self, created: &[String], users: &[String]) -> Result {
        let on_disk: Vec<_> = created.iter().filter(|path| self.root().join(path).exists()).collect();
        if !on_disk.is_empty() {
            for path in users {
                self.save(path).map(drop)?;
            }
        }
        for path in on_disk {
            fs::remove_file(self.root().join(path)).map_err(|error| file_error(path, error))?;
            // Its folder goes too, if that was made for it and so is empty now.
            if let Some((folder, _)) = path.rsplit_once('/') {
                _ = fs::remove_dir(self.root().join(folder));
            }
        }
        Ok(())
    }

    /// Follows a file or folder that was moved on disk. Its documents keep their histories.
    pub fn follow_move(&mut self, from: &str, to: &str) {
        for open in &mut self.open {
            if let Some(path) = moved_path(&open.document.path, from, to) {
                self.recovery.forget(&open.document.path);
                open.document.path = path;
                open.document.revision += 1;
            }
        }
        let linked = self.links.values_mut().flat_map(|members| members.changed.iter_mut().chain(&mut members.created));
        for path in linked {
            if let Some(moved) = moved_path(path, from, to) {
                *path = moved;
            }
        }
    }

    /// Follows a change that the caller made, or made again, to a saved document's file. It becomes a step with this
    /// link, even if only the file's place changed, so that no earlier step can be undone before it.
    ///
    /// # Errors
    /// When the document is not open, or its file can't be read.
    pub fn follow_change(&mut self, path: &str, label: &str, link: Link) -> Result {
        let open = self.take_from_disk(path)?;
        if open.document.redo_link() == Some(link) {
            open.document.redo();
            return Ok(());
        }
        let document = &mut open.document;
        let text = document.stored.text.clone();
        document.begin(label);
        document.replace_unchecked(0..document.text.len(), &text);
        if !document.commit() {
            document.history.done.push(Step::named(label));
            document.history.undone.clear();
        }
        document.link_last_step(link);
        Ok(())
    }

    /// Updates a document after a change that was given to [`follow_change`](Self::follow_change) has been undone on
    /// disk.
    ///
    /// # Errors
    /// When the document is not open, or its file can't be read.
    pub fn follow_undo(&mut self, path: &str, link: Link) -> Result {
        let open = self.take_from_disk(path)?;
        if open.document.undo_link() == Some(link) {
            open.document.undo();
        } else {
            // It was opened after the change, so its history knows only the text that is gone now.
            open.reload();
            open.document.history = Default::default();
        }
        Ok(())
    }

    /// Whether a document has work that came after the change with this link, saved or not.
    pub fn has_work_after(&self, path: &str, link: Link) -> bool {
        let steps = self.get(path).map_or(&[][..], |document| &document.history.done);
        steps.iter().rev().skip(1).any(|step| step.link == Some(link))
    }

    fn take_from_disk(&mut self, path: &str) -> Result<&mut Open> {
        let index = self.index(path)?;
        let seen = self.read(path)?;
        let open = &mut self.open[index];
        open.seen = seen;
        open.accept_disk();
        Ok(open)
    }
}
