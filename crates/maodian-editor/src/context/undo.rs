//! Undo and redo, also of what a tab did to other files: a message, a setting, a move.

use maodian_document::{Document, Link};
use maodian_index::Symbol;

use super::command::Command;
use super::editing::TYPING;
use super::state::Context;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::journal::{Counts, ExternalStep};

/// Edits that come closer together than this, such as a held key's repeats, are merged into one undo step.
const SAME_GESTURE_SECONDS: f64 = 0.6;

fn next_link(document: &Document, is_undo: bool) -> Option<Link> {
    if is_undo { document.undo_link() } else { document.redo_link() }
}

pub(crate) fn install(context: &mut Context) -> Result {
    let can_undo =
        |context: &Context| context.document().undo_label().is_some() || context.external_step(true).is_some();
    let can_redo =
        |context: &Context| context.document().redo_label().is_some() || context.external_step(false).is_some();
    let history = [
        Command::new("undo", |context| context.undo_or_redo(true)).keys(&["ctrl+z"]).when(can_undo),
        Command::new("redo", |context| context.undo_or_redo(false)).keys(&["ctrl+shift+z", "ctrl+y"]).when(can_redo),
    ];
    context.add_commands("edit", history)
}

impl Context {
    /// As [`edit`](Self::edit), but joins the step before if that was the same change a moment ago.
    ///
    /// # Errors
    /// As [`edit`](Self::edit).
    pub fn edit_on(&mut self, label: &str, change: impl FnOnce(&mut Self) -> Result) -> Result {
        let mark = |context: &Self| {
            let subject = if label == TYPING { Vec::new() } else { context.tab.selection.clone() };
            (label.to_owned(), subject, context.step_counts())
        };
        let before = mark(self);
        let now = self.ui.time();
        self.edit(label, change)?;
        let last = self.project.journal.ongoing.take();
        if let [path] = &self.changed_since(&before.2)[..] {
            if last.is_some_and(|(last, time)| last == before && now - time < SAME_GESTURE_SECONDS) {
                self.join_last_steps(path)?;
            }
            self.project.journal.ongoing = Some((mark(self), now));
        }
        Ok(())
    }

    /// Makes one step of a document's last two.
    pub(crate) fn join_last_steps(&mut self, path: &str) -> Result {
        let document = self.project.workspace.open(path)?;
        let later = document.undo_link();
        document.join_last_steps();
        self.project.journal.done.retain(|step| Some(step.link) != later);
        Ok(())
    }

    /// Undoes the active document's last step for good, when the gesture that made it is cancelled.
    pub(crate) fn take_back_step(&mut self) -> Result {
        self.undo_or_redo(true)?;
        self.project.journal.undone.clear();
        self.project.workspace.open(&self.tab.path)?.forget_undone();
        Ok(())
    }

    pub(crate) fn step_counts(&self) -> Counts {
        self.workspace().documents().map(|document| (document.path().to_owned(), document.steps())).collect()
    }

    fn changed_since(&self, before: &Counts) -> Vec<String> {
        self.step_counts()
            .into_iter()
            .filter(|count| count.1 > 0 && !before.contains(count))
            .map(|(path, _)| path)
            .collect()
    }

    /// Records a finished edit in the journal. `before` holds the step counts from before it.
    pub(crate) fn note_step(&mut self, before: &Counts) {
        let paths = self.changed_since(before);
        if paths.is_empty() {
            return;
        }
        let link = self.workspace().get(&paths[0]).and_then(Document::undo_link);
        self.note(link.filter(|_| !paths.contains(&self.tab.path)), Some(paths[0].clone()));
        // A component is edited in place, so the layouts that it was entered from can undo that too.
        for tab in self.origins().into_iter().filter(|tab| !paths.contains(tab)) {
            let steps = self.workspace().get(&tab).map_or(0, Document::steps);
            let path = Some(paths[0].clone());
            self.project.journal.done.extend(link.map(|link| ExternalStep { tab, steps, link, path }));
        }
    }

    /// The other tabs through which the user came into the component that is being edited.
    fn origins(&self) -> Vec<String> {
        let mut origins: Vec<String> = Vec::new();
        let mut tab = Some(&self.tab);
        while let Some((path, _)) = tab.and_then(|tab| tab.entered_from.first()) {
            if *path == self.tab.path || origins.contains(path) {
                break;
            }
            origins.push(path.clone());
            tab = self.project.inactive.iter().find(|tab| tab.path == *path);
        }
        origins
    }

    /// Notes a rename on disk. If it touches the active document, that document's history has it too.
    pub(crate) fn note_rename(&mut self, link: Link, touches_active: bool) {
        self.project.journal.ongoing = None;
        self.note(Some(link).filter(|_| !touches_active), None);
    }

    fn note(&mut self, external_step: Option<Link>, path: Option<String>) {
        let tab = self.tab.path.clone();
        let steps = self.document().steps();
        let journal = &mut self.project.journal;
        journal.undone.clear();
        journal.done.extend(external_step.map(|link| ExternalStep { tab, steps, link, path }));
    }

    /// The journal's entry to undo or redo next in this tab; `None` if the document's own step comes first.
    fn external_step(&self, is_undo: bool) -> Option<&ExternalStep> {
        let journal = &self.project.journal;
        let entries = if is_undo { &journal.done } else { &journal.undone };
        entries
            .iter()
            .rfind(|external_step| external_step.tab == self.tab.path)
            .filter(|external_step| external_step.steps == self.document().steps())
    }

    fn undo_or_redo(&mut self, is_undo: bool) -> Result {
        self.cancel_gestures();
        self.stop_playing();
        self.project.journal.ongoing = None;
        self.tab.subject = None;
        let (link, path) = match self.external_step(is_undo) {
            Some(external_step) => (Some(external_step.link), external_step.path.clone().unwrap_or_default()),
            None => (next_link(self.document(), is_undo), self.tab.path.clone()),
        };
        match self.project.renames.iter().position(|rename| Some(rename.link) == link) {
            Some(position) => self.undo_or_redo_rename(position, is_undo)?,
            None => self.undo_or_redo_documents(&path, link, is_undo)?,
        }
        // The step may have been made in another tab than this one.
        let journal = &mut self.project.journal;
        let workspace = &self.project.workspace;
        let (from, to) =
            if is_undo { (&mut journal.done, &mut journal.undone) } else { (&mut journal.undone, &mut journal.done) };
        for external_step in from.extract_if(.., |external_step| Some(external_step.link) == link) {
            to.push(ExternalStep {
                steps: workspace.get(&external_step.tab).map_or(0, Document::steps),
                ..external_step
            });
        }
        Ok(())
    }

    /// Undoes or redoes the step with this link, in every document that it changed.
    fn undo_or_redo_documents(&mut self, path: &str, link: Option<Link>, is_undo: bool) -> Result {
        // Closing a document discards its history, so there may be nothing to undo.
        let Some(document) = self.workspace().get(path).filter(|it| it.steps() > 0 || it.redo_label().is_some()) else {
            return Ok(());
        };
        if next_link(document, is_undo) != link {
            return Err(Fault::Refused("later-work", path.to_owned()));
        }
        let (changed, created) = link.map(|link| self.workspace().members(link)).unwrap_or_default();
        let changed = changed.to_vec();
        let created = created.to_vec();
        if !created.is_empty() {
            self.index().refresh();
            self.changed(Changes::PROJECT);
        }
        if !is_undo {
            return Ok(self.project.workspace.redo(path).map(drop)?);
        }
        for file in &created {
            let uses = self.index().uses(&Symbol::File(file.clone()));
            if let Some(later) =
                uses.iter().map(|place| place.source.path()).find(|user| changed.iter().all(|it| it != user))
            {
                return Err(Fault::Refused("later-work", later.to_owned()));
            }
        }
        self.project.workspace.undo(path)?;
        for file in created.iter().filter(|file| self.project.tabs.contains(file)).collect::<Vec<_>>() {
            self.drop_tab(file);
        }
        for file in &created {
            self.index().reread(file);
        }
        Ok(())
    }
}
