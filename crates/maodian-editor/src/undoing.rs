//! Undo and redo, also of what a tab did to other files: a message, a setting, a move.

use maodian_document::{Document, Link, NodeId};
use maodian_index::Symbol;

use crate::{Changes, Command, Editor, Fault, Result};

/// Pieces of one gesture, such as a held key's repeats, come closer together than this.
const SAME_GESTURE_SECONDS: f64 = 0.6;

/// How many steps each open document can undo.
type Counts = Vec<(String, usize)>;
/// What made a step, the selection, and the counts after it.
type Mark = (String, Vec<NodeId>, Counts);

/// A step that is not in the history of the tab that made it.
#[derive(Clone, Debug)]
struct Aside {
    tab: String,
    /// How many steps that tab had when this was made, or last undone or redone.
    steps: usize,
    link: Link,
    /// One of the documents that it changed, unless it is a rename on disk.
    path: Option<String>,
}

#[derive(Default)]
pub(crate) struct Journal {
    done: Vec<Aside>,
    undone: Vec<Aside>,
    /// The last step that may be continued, and its time.
    ongoing: Option<(Mark, f64)>,
}

impl Journal {
    /// Every path that it holds, to follow a move.
    pub(crate) fn paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.done.iter_mut().chain(&mut self.undone).flat_map(|aside| aside.path.iter_mut().chain([&mut aside.tab]))
    }
}

fn next_link(document: &Document, is_back: bool) -> Option<Link> {
    if is_back { document.undo_link() } else { document.redo_link() }
}

pub(crate) fn install(editor: &mut Editor) -> Result {
    let can_undo = |editor: &Editor| editor.document().undo_label().is_some() || editor.aside(true).is_some();
    let can_redo = |editor: &Editor| editor.document().redo_label().is_some() || editor.aside(false).is_some();
    let history = [
        Command::new("undo", |editor| editor.travel(true)).keys(&["ctrl+z"]).when(can_undo),
        Command::new("redo", |editor| editor.travel(false)).keys(&["ctrl+shift+z", "ctrl+y"]).when(can_redo),
    ];
    editor.add_commands("edit", history)
}

impl Editor {
    /// As [`edit`](Self::edit), but joins the step before if that was the same change a moment ago.
    ///
    /// # Errors
    /// As [`edit`](Self::edit).
    pub fn edit_on(&mut self, label: &str, change: impl FnOnce(&mut Self) -> Result) -> Result {
        let mark = |editor: &Self| {
            let subject = if label == crate::editing::TYPING { Vec::new() } else { editor.sheet.selection.clone() };
            (label.to_owned(), subject, editor.step_counts())
        };
        let (before, now) = (mark(self), self.ui.time());
        self.edit(label, change)?;
        let last = self.project.journal.ongoing.take();
        if let [path] = &self.changed_since(&before.2)[..] {
            if last.is_some_and(|(last, time)| last == before && now - time < SAME_GESTURE_SECONDS) {
                self.project.workspace.open(path)?.join_last_steps();
                self.project.journal.done.pop_if(|_| *path != self.sheet.path);
            }
            self.project.journal.ongoing = Some((mark(self), now));
        }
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

    /// Notes a finished edit, given the counts before it.
    pub(crate) fn note_step(&mut self, before: &Counts) {
        let paths = self.changed_since(before);
        if paths.is_empty() {
            return;
        }
        let link = self.workspace().get(&paths[0]).and_then(Document::undo_link);
        self.note(link.filter(|_| !paths.contains(&self.sheet.path)), Some(paths[0].clone()));
    }

    /// Notes a rename on disk. If it touches the active document, that document's history has it too.
    pub(crate) fn note_rename(&mut self, link: Link, touches_active: bool) {
        self.project.journal.ongoing = None;
        self.note(Some(link).filter(|_| !touches_active), None);
    }

    fn note(&mut self, aside: Option<Link>, path: Option<String>) {
        let (tab, steps) = (self.sheet.path.clone(), self.document().steps());
        let journal = &mut self.project.journal;
        journal.undone.clear();
        journal.done.extend(aside.map(|link| Aside { tab, steps, link, path }));
    }

    /// The journal's entry that is next to undo or to redo here, if the document's own step isn't.
    fn aside(&self, is_back: bool) -> Option<&Aside> {
        let journal = &self.project.journal;
        let entries = if is_back { &journal.done } else { &journal.undone };
        entries
            .iter()
            .rfind(|aside| aside.tab == self.sheet.path)
            .filter(|aside| aside.steps == self.document().steps())
    }

    fn travel(&mut self, is_back: bool) -> Result {
        self.cancel_gestures();
        self.stop_playing();
        self.project.journal.ongoing = None;
        self.sheet.subject = None;
        let (link, path) = match self.aside(is_back) {
            Some(aside) => (Some(aside.link), aside.path.clone().unwrap_or_default()),
            None => (next_link(self.document(), is_back), self.sheet.path.clone()),
        };
        match self.project.renames.iter().position(|rename| Some(rename.link) == link) {
            Some(position) => self.travel_rename(position, is_back)?,
            None => self.travel_documents(&path, link, is_back)?,
        }
        // The step may have been made in another tab than this one.
        let (journal, workspace) = (&mut self.project.journal, &self.project.workspace);
        let (from, to) =
            if is_back { (&mut journal.done, &mut journal.undone) } else { (&mut journal.undone, &mut journal.done) };
        for aside in from.extract_if(.., |aside| Some(aside.link) == link) {
            to.push(Aside { steps: workspace.get(&aside.tab).map_or(0, Document::steps), ..aside });
        }
        Ok(())
    }

    /// Crosses the step of a document that has this link, in every document that it changed.
    fn travel_documents(&mut self, path: &str, link: Option<Link>, is_back: bool) -> Result {
        // A document that has been closed took its steps along.
        let Some(document) = self.workspace().get(path).filter(|it| it.steps() > 0 || it.redo_label().is_some()) else {
            return Ok(());
        };
        if next_link(document, is_back) != link {
            return Err(Fault::Refused("later-work", path.to_owned()));
        }
        let (changed, created) = link.map(|link| self.workspace().members(link)).unwrap_or_default();
        let (changed, created) = (changed.to_vec(), created.to_vec());
        if !created.is_empty() {
            self.index().refresh();
            self.changed(Changes::PROJECT);
        }
        if !is_back {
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
        Ok(created.iter().for_each(|file| self.index().reread(file)))
    }
}
