//! What the readers of every format give.

use maodian_markup::{Diagnostic, Place};

/// Where something is in an imported file.
#[derive(Clone)]
pub(crate) enum Origin {
    Line(Place),
    /// A workbook has no lines to show: `texts.xlsx, Sheet1!D7`.
    Cell(String),
}

impl Origin {
    pub(crate) fn error(&self, message: &str) -> Diagnostic {
        self.fault(Diagnostic::error, message)
    }

    pub(crate) fn warning(&self, message: &str) -> Diagnostic {
        self.fault(Diagnostic::warning, message)
    }

    fn fault(&self, new: fn(String) -> Diagnostic, message: &str) -> Diagnostic {
        match self {
            Self::Line(place) => new(message.to_owned()).at(place.clone()),
            Self::Cell(cell) => new(format!("{cell}: {message}")),
        }
    }
}

/// One sentence of one language.
pub(crate) struct Entry {
    pub(crate) key: String,
    pub(crate) language: String,
    pub(crate) text: String,
    /// False if the spreadsheet has made it a number, a date or an error.
    pub(crate) is_text: bool,
    pub(crate) origin: Origin,
}
