//! What the user reads: diagnostics on standard error, results on standard output.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;

use maodian::{Diagnostic, Diagnostics, Error, Result, Ui};

/// Prints diagnostics as they come, and counts them for the exit status.
#[derive(Default)]
pub(crate) struct Report {
    pub errors: usize,
    pub warnings: usize,
    /// The errors so far, while they are being collected.
    collected: Option<Vec<Diagnostic>>,
}

impl Report {
    pub(crate) fn all(&mut self, diagnostics: &Diagnostics) {
        for diagnostic in diagnostics.iter() {
            if diagnostic.is_error() {
                self.errors += 1;
                if let Some(collected) = &mut self.collected {
                    collected.push(diagnostic.clone());
                }
            } else {
                self.warnings += 1;
            }
            // If standard error is closed, there is nowhere to report that.
            let _ = writeln!(anstream::stderr(), "{}\n", diagnostic.colored().trim_end());
        }
    }

    /// Runs `work`, and also returns the errors that it reported.
    pub(crate) fn collecting_errors<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Vec<Diagnostic>) {
        self.collected = Some(Vec::new());
        let result = work(self);
        (result, self.collected.take().unwrap_or_default())
    }

    /// Prints the diagnostics that the UI has collected since they were last taken.
    pub(crate) fn take_from(&mut self, ui: &mut Ui) {
        self.all(&ui.take_diagnostics());
    }

    /// Prints a result's error, or returns its value.
    pub(crate) fn failure<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.all(error.diagnostics())).ok()
    }
}

/// Prints a line on standard output. A reader that has stopped reading, as `head` does, is not an error.
pub(crate) fn print_line(line: impl Display) -> Result {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::new(format!("can't print: {error}"))),
        _ => Ok(()),
    }
}

/// "1 error", "2 errors".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// An error about a file that the command line names.
pub(crate) fn file_error(action: &str, path: &Path, cause: impl Display) -> Error {
    Error::of(maodian::ErrorKind::File, format!("can't {action} `{}`: {cause}", path.display()), None)
}
