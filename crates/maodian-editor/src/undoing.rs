//! Undo and redo, also of what a tab did to other files: a message, a setting, a move.

use maodian_document::NodeId;

use crate::studio::assets::moving;
use crate::{Command, Editor, Result};

/// Pieces of one gesture, such as a held key's repeats, come closer together than this.
const SAME_GESTURE_SECONDS: f64 = 0.6;

/// How many steps each open document can undo.
type Counts = Vec<(String, usize)>;
/// What made a step, the selection, and the counts after it.
type Mark = (String, Vec<NodeId>, Counts);

/// A step that is not in the history of the tab that made it, or that moved a file.
#[derive(Clone, Debug)]
struct Aside {
    tab: String,
    /// How many steps that tab had afterwards; once undone, before.
    steps: usize,
    /// The documents that it changed.
    paths: Vec<String>,
    moved: Option<(String, String)>,
}

#[derive(Default)]
pub(crate) struct Journal {
    done: Vec<Aside>,
    undone: Vec<Aside>,
    /// The last step that may be continued, and its time.
    ongoing: Option<(Mark, f64)>,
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
        let (tab, steps) = (self.sheet.path.clone(), self.document().steps());
        let is_move = self.workspace().get(&paths[0]).and_then(|document| document.undo_label()) == Some(moving::STEP);
        let journal = &mut self.project.journal;
        journal.undone.clear();
        if !paths.contains(&tab) && !is_move {
            journal.done.push(Aside { tab, steps, paths, moved: None });
        }
    }

    pub(crate) fn note_move(&mut self, from: &str, to: &str, paths: Vec<String>) {
        let (tab, steps) = (self.sheet.path.clone(), self.document().steps());
        self.project.journal.done.push(Aside { tab, steps, paths, moved: Some((from.into(), to.into())) });
    }

    /// The journal's entry that is next to undo or to redo here, if the document's own step isn't.
    fn aside(&self, is_back: bool) -> Option<usize> {
        let (journal, document) = (&self.project.journal, self.document());
        let (entries, label) =
            if is_back { (&journal.done, document.undo_label()) } else { (&journal.undone, document.redo_label()) };
        let own = entries
            .iter()
            .rposition(|aside| aside.tab == self.sheet.path)
            .filter(|at| entries[*at].steps == document.steps());
        // A move's changes of the text are never taken back without it.
        own.or_else(|| entries.iter().rposition(|aside| aside.moved.is_some()).filter(|_| label == Some(moving::STEP)))
    }

    fn travel(&mut self, is_back: bool) -> Result {
        self.cancel_gestures();
        self.stop_playing();
        let (at, journal) = (self.aside(is_back), &mut self.project.journal);
        journal.ongoing = None;
        let aside = at.map(|at| if is_back { journal.done.remove(at) } else { journal.undone.remove(at) });
        if let (Some(Aside { moved: Some((from, to)), .. }), false) = (&aside, is_back) {
            let later = std::mem::take(&mut journal.undone);
            let result = self.move_file(from, to);
            self.project.journal.undone = later;
            return result;
        }
        let path =
            aside.as_ref().map_or(Some(&self.sheet.path), |aside| aside.paths.first()).cloned().unwrap_or_default();
        _ = if is_back { self.project.workspace.undo(&path) } else { self.project.workspace.redo(&path) };
        let Some(aside) = aside else { return Ok(()) };
        if let Some((from, to)) = &aside.moved {
            self.save_files(&aside.paths)?;
            self.rename_on_disk(to, from)?;
        }
        let (aside, journal) = (
            Aside { tab: self.sheet.path.clone(), steps: self.document().steps(), ..aside },
            &mut self.project.journal,
        );
        (if is_back { &mut journal.undone } else { &mut journal.done }).push(aside);
        Ok(())
    }
}
