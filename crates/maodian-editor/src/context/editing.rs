//! Checked edits: each is one undo step, and is refused if it adds an error.

use maodian::Diagnostic;

use super::state::Context;
use crate::model::fault::{Fault, Result, one_line};
use crate::model::request::Request;

/// The label of an edit of the text itself, which is kept whatever errors it brings.
pub(crate) const TYPING: &str = "step-typing";

/// Explains an error that an edit would cause.
fn refusal(error: &Diagnostic) -> Fault {
    let line = one_line(error);
    match line.split_once(" form a cycle: ") {
        Some((_, widgets)) => Fault::Refused("follows-itself", widgets.to_owned()),
        None if error.message().ends_with(" holds one widget") => Fault::refused("holds-one"),
        None => Fault::Refused("refused", line),
    }
}

/// The first error that is new in `after`, provided that the total number of errors has grown.
fn new_error(before: &[Diagnostic], after: &[Diagnostic]) -> Option<Fault> {
    let count = |all: &[Diagnostic], like: Option<&str>| {
        all.iter().filter(|it| it.is_error() && like.is_none_or(|message| it.message() == message)).count()
    };
    let is_new = |fault: &&Diagnostic| count(after, Some(fault.message())) > count(before, Some(fault.message()));
    after.iter().find(is_new).filter(|_| count(after, None) > count(before, None)).map(refusal)
}

impl Context {
    /// Runs `change` as one step of undo, named by the message `label`, and writes any [draft](Self::draft) with it.
    ///
    /// # Errors
    /// When `change` fails, or gives the layout an error that it didn't have, such as a cycle of anchors. Every
    /// document is then as it was.
    pub fn edit<T>(&mut self, label: &str, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.model();
        let before = self.stage.problems.clone();
        let selection = self.tab.selection.clone();
        let condition = self.tab.condition.clone();
        let counts = self.step_counts();
        self.steps.push(label.to_owned());
        self.project.workspace.begin(label);
        let result = change(self).and_then(|value| {
            self.write_draft()?;
            self.model();
            new_error(&before, &self.stage.problems).filter(|_| label != TYPING).map_or(Ok(value), Err)
        });
        self.project.workspace.end(result.is_ok());
        self.steps.pop();
        if self.steps.is_empty() {
            self.note_step(&counts);
        }
        if result.is_err() {
            self.cancel_draft();
            self.select(selection);
            if self.tab.condition != condition {
                self.set_condition(condition);
            }
        }
        result
    }

    /// Sets an attribute of each selected element, or with `None` removes it.
    ///
    /// # Errors
    /// As [`edit`](Self::edit).
    pub fn set_attribute(&mut self, name: &str, value: Option<&str>) -> Result {
        let nodes = self.tab.selection.clone();
        self.edit("step-property", |context| nodes.iter().try_for_each(|node| context.write(*node, name, value)))
    }

    /// Whether the active document's elements can be changed.
    pub fn can_edit(&self) -> bool {
        self.read_only_reason().is_none()
    }

    /// Whether they can, and some are selected.
    pub fn can_edit_selection(&self) -> bool {
        self.can_edit() && !self.tab.selection.is_empty()
    }

    /// Takes back any drag in progress, and says whether there was one.
    pub(crate) fn cancel_gestures(&mut self) -> bool {
        let was_dragging = self.is_dragging;
        let cancelled = self.request(Request::CancelCanvasDrag);
        self.report(cancelled);
        self.cancel_tracking() || was_dragging
    }
}
