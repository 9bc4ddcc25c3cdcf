//! Undo and redo: each step is the byte ranges that it replaced.

use std::ops::Range;

use crate::{Document, NodeId};

/// Names one gesture. Its steps in different documents all have the same link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link(pub(crate) u64);

#[derive(Debug)]
struct Change {
    at: usize,
    removed: String,
    inserted: String,
    /// Whether it lies among one element's attributes, so that only that tag has to be read again.
    is_in_tag: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Step {
    label: String,
    changes: Vec<Change>,
    /// The elements' ids to restore when this step is next undone or redone, if it adds, removes or moves any.
    ids: Option<Vec<NodeId>>,
    /// The workspace's gesture that made it, if one did.
    pub(crate) link: Option<Link>,
}

#[derive(Debug, Default)]
pub(crate) struct History {
    pub(crate) done: Vec<Step>,
    pub(crate) undone: Vec<Step>,
    /// The steps being made, outermost first.
    open: Vec<Step>,
}

impl Step {
    pub(crate) fn named(label: &str) -> Self {
        Self { label: label.to_owned(), ..Self::default() }
    }

    fn absorb(&mut self, later: Self) {
        self.changes.extend(later.changes);
        self.ids = self.ids.take().or(later.ids);
    }

    fn changes_only_attributes(&self) -> bool {
        self.ids.is_none() && self.changes.iter().all(|change| change.is_in_tag)
    }

    /// Whether its changes cancel out. `text` is what they led to, of which only the part that they span is copied.
    fn is_without_effect(&self, text: &str) -> bool {
        let start = self.changes.iter().map(|change| change.at).min().unwrap_or(0);
        let mut length = text.len();
        let mut untouched_end = length - start;
        for change in self.changes.iter().rev() {
            untouched_end = untouched_end.min(length - change.at - change.inserted.len());
            length = length + change.removed.len() - change.inserted.len();
        }
        let after = &text[start..text.len() - untouched_end];
        let mut before = after.to_owned();
        for change in self.changes.iter().rev() {
            let at = change.at - start;
            before.replace_range(at..at + change.inserted.len(), &change.removed);
        }
        before == after
    }

    fn revert(&self, text: &mut String) {
        for change in self.changes.iter().rev() {
            text.replace_range(change.at..change.at + change.inserted.len(), &change.removed);
        }
    }
}

impl Document {
    /// Starts a gesture: the edits up to [`commit`](Self::commit) become one step, named `label`. Gestures nest.
    pub fn begin(&mut self, label: &str) {
        self.history.open.push(Step::named(label));
    }

    /// Ends a gesture, and says whether it changed the text. One that didn't leaves no step.
    pub fn commit(&mut self) -> bool {
        let Some(step) = self.history.open.pop().filter(|step| !step.changes.is_empty()) else { return false };
        if let Some(outer) = self.history.open.last_mut() {
            outer.absorb(step);
            return true;
        }
        if step.is_without_effect(&self.text) && step.ids.as_ref().is_none_or(|ids| *ids == self.ids()) {
            return false;
        }
        self.history.done.push(step);
        self.history.undone.clear();
        true
    }

    /// Ends a gesture and takes back what it did.
    pub fn cancel(&mut self) {
        if let Some(mut step) = self.history.open.pop().filter(|step| !step.changes.is_empty()) {
            self.take_back(&mut step);
        }
    }

    /// Runs `edit` as one gesture, which is taken back if it fails.
    ///
    /// # Errors
    /// What `edit` returns.
    pub fn transact<T, E>(&mut self, label: &str, edit: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        self.begin(label);
        let result = edit(self);
        match result {
            Ok(_) => _ = self.commit(),
            Err(_) => self.cancel(),
        }
        result
    }

    /// Joins the last step to the one before it, for a gesture that arrives in pieces, such as a held key.
    pub fn join_last_steps(&mut self) {
        if let [.., earlier, later] = &mut self.history.done[..] {
            earlier.absorb(std::mem::take(later));
            self.history.done.pop();
        }
    }

    /// Takes back the last step, and says whether there was one. It does nothing during a gesture.
    pub fn undo(&mut self) -> bool {
        let Some(mut step) = self.history.done.pop_if(|_| self.history.open.is_empty()) else { return false };
        self.take_back(&mut step);
        self.history.undone.push(step);
        true
    }

    /// Makes the last undone step again, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        let Some(mut step) = self.history.undone.pop_if(|_| self.history.open.is_empty()) else { return false };
        if step.changes_only_attributes() {
            for change in &step.changes {
                self.replay_in_tag(change.at, &change.removed, &change.inserted);
            }
        } else {
            for change in &step.changes {
                self.text.replace_range(change.at..change.at + change.removed.len(), &change.inserted);
            }
            self.settle(&mut step);
        }
        self.history.done.push(step);
        true
    }

    /// Drops the steps that were undone, so that they can't be redone.
    pub fn forget_undone(&mut self) {
        self.history.undone.clear();
    }

    fn take_back(&mut self, step: &mut Step) {
        if step.changes_only_attributes() {
            for change in step.changes.iter().rev() {
                self.replay_in_tag(change.at, &change.inserted, &change.removed);
            }
        } else {
            step.revert(&mut self.text);
            self.settle(step);
        }
    }

    /// Makes a change in a start tag again, or its reverse.
    fn replay_in_tag(&mut self, at: usize, old: &str, new: &str) {
        let range = at..at + old.len();
        let index = self.node_at(at).map(|node| node.index);
        if index.is_none_or(|index| self.replace_in_tag(index, range.clone(), new).is_err()) {
            self.text.replace_range(range, new);
            self.revision += 1;
            self.rescan();
        }
    }

    /// Adds a change that has just been made in a start tag to the history.
    pub(crate) fn record_in_tag(&mut self, at: usize, removed: String, inserted: String) {
        self.begin("");
        if let Some(step) = self.history.open.last_mut() {
            step.changes.push(Change { at, removed, inserted, is_in_tag: true });
        }
        self.commit();
    }

    /// The label of the step that [`undo`](Self::undo) would take back.
    pub fn undo_label(&self) -> Option<&str> {
        self.history.done.last().map(|step| step.label.as_str())
    }

    /// The label of the step that [`redo`](Self::redo) would make.
    pub fn redo_label(&self) -> Option<&str> {
        self.history.undone.last().map(|step| step.label.as_str())
    }

    /// The link of the step that [`undo`](Self::undo) would take back.
    pub fn undo_link(&self) -> Option<Link> {
        self.history.done.last()?.link
    }

    /// The link of the step that [`redo`](Self::redo) would make.
    pub fn redo_link(&self) -> Option<Link> {
        self.history.undone.last()?.link
    }

    /// The links of the steps that were made since the text was last saved, newest first.
    pub(crate) fn unsaved_links(&self) -> Vec<Link> {
        let mut text = self.text.clone();
        let mut links = Vec::new();
        for step in self.history.done.iter().rev() {
            if text == self.stored.text {
                break;
            }
            step.revert(&mut text);
            links.extend(step.link);
        }
        // The saved text may also lie among the undone steps.
        if text == self.stored.text { links } else { Vec::new() }
    }

    pub(crate) fn link_last_step(&mut self, link: Link) {
        if let Some(step) = self.history.done.last_mut() {
            step.link = Some(link);
        }
    }

    /// How many steps can be undone.
    pub fn steps(&self) -> usize {
        self.history.done.len()
    }

    /// Replaces `range` within the open gesture, recording only the part that differs. The elements are not read again.
    pub(crate) fn splice(&mut self, range: Range<usize>, new: &str) {
        let old = &self.text[range.clone()];
        let same = |(a, b): &(char, char)| a == b;
        let head: usize = old.chars().zip(new.chars()).take_while(same).map(|(c, _)| c.len_utf8()).sum();
        let ends = old[head..].chars().rev().zip(new[head..].chars().rev());
        let tail: usize = ends.take_while(same).map(|(c, _)| c.len_utf8()).sum();
        let removed = old[head..old.len() - tail].to_owned();
        let inserted = new[head..new.len() - tail].to_owned();
        let at = range.start + head;
        self.text.replace_range(at..at + removed.len(), &inserted);
        self.revision += u64::from(removed != inserted);
        if let Some(step) = self.history.open.last_mut() {
            step.changes.push(Change { at, removed, inserted, is_in_tag: false });
        }
    }

    /// Notes the elements' ids before the open gesture first changes which there are.
    pub(crate) fn remember_ids(&mut self) {
        let ids = self.ids();
        if let Some(step) = self.history.open.last_mut() {
            step.ids.get_or_insert(ids);
        }
    }

    fn ids(&self) -> Vec<NodeId> {
        self.entries.iter().map(|entry| entry.id).collect()
    }

    /// Reads the elements again after `step` was undone or redone, and stores in it the ids for the reverse.
    fn settle(&mut self, step: &mut Step) {
        let current = self.ids();
        let ids = match &mut step.ids {
            Some(ids) => std::mem::replace(ids, current),
            None => current,
        };
        self.revision += 1;
        self.rescan();
        if ids.len() == self.entries.len() {
            let mut entries = std::mem::take(&mut self.entries);
            for (entry, id) in entries.iter_mut().zip(ids) {
                entry.id = id;
            }
            self.adopt(entries);
        }
    }
}
