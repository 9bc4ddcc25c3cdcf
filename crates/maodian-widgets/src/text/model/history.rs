//! Undo and redo.

use std::collections::VecDeque;

use crate::text::selection::Selection;
use crate::text::styled::Styled;

const MOST_STEPS: usize = 1000;
const MOST_BYTES: usize = 16 << 20;

/// Edits of one kind in a row are undone together, except for `Other`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::text) enum Kind {
    Typing,
    Deleting,
    Other,
}

#[derive(Clone)]
pub(super) struct Step {
    pub at: usize,
    pub removed: Styled,
    pub inserted: Styled,
    pub before: Selection,
    pub kind: Kind,
}

impl Step {
    /// Merges the next step into this one if they are undone together. Returns whether it did.
    fn absorb(&mut self, next: &Self) -> bool {
        // Typing is undone a word at a time.
        let starts_word = self.inserted.text().ends_with(char::is_whitespace)
            && !next.inserted.text().starts_with(char::is_whitespace);
        match (self.kind, next.kind) {
            (Kind::Typing, Kind::Typing)
                if next.removed.is_empty() && next.at == self.at + self.inserted.len() && !starts_word =>
            {
                self.inserted.push_all(&next.inserted);
            }
            (Kind::Deleting, Kind::Deleting) if next.at == self.at => self.removed.push_all(&next.removed),
            (Kind::Deleting, Kind::Deleting) if next.at + next.removed.len() == self.at => {
                self.at = next.at;
                self.removed = self.removed.spliced(0..0, &next.removed);
            }
            _ => return false,
        }
        true
    }
}

#[derive(Default)]
pub(super) struct History {
    done: VecDeque<Step>,
    undone: Vec<Step>,
    /// The last step may still grow.
    is_open: bool,
}

impl History {
    pub(super) fn seal(&mut self) {
        self.is_open = false;
    }

    pub(super) fn record(&mut self, step: Step) {
        self.undone.clear();
        if std::mem::replace(&mut self.is_open, true) && self.done.back_mut().is_some_and(|last| last.absorb(&step)) {
            return;
        }
        self.done.push_back(step);
        let mut bytes = 0;
        let kept = self.done.iter().rev().take(MOST_STEPS).take_while(|step| {
            let has_room = bytes <= MOST_BYTES;
            bytes += step.removed.len() + step.inserted.len();
            has_room
        });
        let dropped = self.done.len() - kept.count();
        self.done.drain(..dropped);
    }

    pub(super) fn undo(&mut self) -> Option<Step> {
        self.seal();
        self.done.pop_back().inspect(|step| self.undone.push(step.clone()))
    }

    pub(super) fn redo(&mut self) -> Option<Step> {
        self.seal();
        self.undone.pop().inspect(|step| self.done.push_back(step.clone()))
    }
}
