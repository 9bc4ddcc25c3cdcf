//! What a rename would do.

use std::rc::Rc;

use maodian_markup::{Diagnostic, Source, Span};

use crate::Symbol;

/// A part of a text, and what takes its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replacement {
    /// The bytes of the old text.
    pub span: Span,
    /// The new text, escaped as its place needs.
    pub text: String,
}

/// The changes to one file's text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileEdit {
    /// The text as it is now.
    pub source: Rc<Source>,
    /// In order. No two overlap.
    pub replacements: Vec<Replacement>,
}

impl FileEdit {
    /// The file's path from the root, before any move.
    pub fn path(&self) -> &str {
        self.source.path()
    }

    /// The text with the replacements made.
    pub fn new_text(&self) -> String {
        let old = self.source.text();
        let mut new = String::new();
        let mut copied = 0;
        for Replacement { span, text } in &self.replacements {
            new.extend([&old[copied..span.range().start], text]);
            copied = span.range().end;
        }
        new + &old[copied..]
    }
}

/// A file's old path and its new one, both from the root.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Move {
    /// Where it is.
    pub from: String,
    /// Where it goes.
    pub to: String,
}

impl Move {
    pub(crate) fn reversed(&self) -> Self {
        Self { from: self.to.clone(), to: self.from.clone() }
    }
}

/// A rename that is planned, and has changed nothing yet. [`apply`](Self::apply) makes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// By path.
    pub edits: Vec<FileEdit>,
    /// Every file that moves: also variants, and each file of a folder.
    pub moves: Vec<Move>,
    /// A warning for each place that may use the old name, and can't be changed.
    pub unfollowed: Vec<Diagnostic>,
    /// What is renamed, and what it becomes.
    pub(crate) renames: Vec<(Symbol, Symbol)>,
    /// The moves as the disk makes them, where a folder goes in one step.
    pub(crate) steps: Vec<Move>,
    /// The edits that the caller makes.
    pub(crate) taken: Vec<FileEdit>,
}

impl Change {
    /// One line for each move and each replacement, such as `main.xml:3:15: coin.png → art/coin.png`.
    pub fn preview(&self) -> Vec<String> {
        let mut lines: Vec<_> = self.moves.iter().map(|it| format!("{} → {}", it.from, it.to)).collect();
        for edit in self.edits.iter().chain(&self.taken) {
            for Replacement { span, text } in &edit.replacements {
                let place = edit.source.place(*span);
                lines.push(match place.text() {
                    "" => format!("{place}: + {}", text.trim_end()),
                    old => format!("{place}: {old} → {text}"),
                });
            }
        }
        lines
    }

    /// The moves as they are made on disk, where a folder goes in one step.
    pub fn steps(&self) -> &[Move] {
        &self.steps
    }

    /// Takes out the edits of the documents that an editor has open, which it then makes itself.
    ///
    /// [`apply`](Self::apply) leaves those files as they are on disk, and gives the index their new texts as unsaved.
    pub fn take_edits(&mut self, is_open: impl Fn(&str) -> bool) -> Vec<FileEdit> {
        let taken: Vec<_> = self.edits.extract_if(.., |edit| is_open(edit.path())).collect();
        self.taken.extend(taken.iter().cloned());
        taken
    }
}
