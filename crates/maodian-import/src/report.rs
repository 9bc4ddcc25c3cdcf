//! What an import could not keep exactly.

use std::collections::HashSet;
use std::fmt::{self, Display};

/// The file in the project that holds the report.
pub const REPORT_FILE: &str = "import-report.md";

/// What became of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Loss {
    /// It is left out of the project.
    Dropped,
    /// It is in the project, but looks or behaves a little differently.
    Approximated,
}

/// One thing that was not kept exactly. It displays as `place: what`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    /// What became of it.
    pub loss: Loss,
    /// Where it is in the source: a file with a line and column, or a layer.
    pub place: String,
    /// What it is, and why it was not kept.
    pub what: String,
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.what)
    }
}

/// Each thing that was approximated or dropped, in the order found. A repeated note is kept once.
#[derive(Clone, Debug, Default)]
pub struct Report {
    notes: Vec<Note>,
    seen: HashSet<Note>,
}

impl Report {
    /// Notes something that the project has in a slightly different form.
    pub fn approximated(&mut self, place: impl Display, what: impl Display) {
        self.push(Loss::Approximated, &place, &what);
    }

    /// Notes something that the project lacks.
    pub fn dropped(&mut self, place: impl Display, what: impl Display) {
        self.push(Loss::Dropped, &place, &what);
    }

    /// All the notes.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The notes of one kind.
    pub fn of(&self, loss: Loss) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(move |note| note.loss == loss)
    }

    /// The text of [`REPORT_FILE`].
    pub fn to_markdown(&self) -> String {
        let mut text = String::from("# Import report\n");
        if self.notes.is_empty() {
            text.push_str("\nNothing was dropped or approximated.\n");
        }
        for (loss, title) in [(Loss::Dropped, "Dropped"), (Loss::Approximated, "Approximated")] {
            let lines: Vec<_> = self.of(loss).map(|note| format!("- `{}`: {}\n", note.place, note.what)).collect();
            if !lines.is_empty() {
                text.push_str(&format!("\n## {title} ({})\n\n{}", lines.len(), lines.concat()));
            }
        }
        text
    }

    fn push(&mut self, loss: Loss, place: &dyn Display, what: &dyn Display) {
        // Names come from the source, and a note is shown on one line of a file or a terminal.
        let one_line = |text: &dyn Display| text.to_string().replace(char::is_control, " ");
        let note = Note { loss, place: one_line(place), what: one_line(what) };
        if self.seen.insert(note.clone()) {
            self.notes.push(note);
        }
    }
}
