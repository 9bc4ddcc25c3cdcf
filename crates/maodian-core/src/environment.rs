//! What all that loads has in common: the files, the limits, and where faults go.

use maodian_markup::{Diagnostic, Diagnostics, Place};
use maodian_vfs::{File, Vfs};

use crate::Limits;

pub(crate) struct Environment {
    pub files: Vfs,
    pub limits: Limits,
    /// The faults that no call could return, until the game takes them.
    pub diagnostics: Diagnostics,
}

impl Environment {
    pub(crate) fn new() -> Self {
        Self { files: Vfs::new(), limits: Limits::default(), diagnostics: Diagnostics::new() }
    }

    /// Reads a layout, script or descriptor by its path from the root. `place` is where it is named.
    pub(crate) fn read(&mut self, path: &str, place: Option<&Place>) -> Result<File, Diagnostic> {
        self.read_at_most(path, self.limits.file_bytes as u64, place)
    }

    pub(crate) fn read_at_most(&mut self, path: &str, limit: u64, place: Option<&Place>) -> Result<File, Diagnostic> {
        let file = self.files.read_at_most(path, limit);
        let file = file
            .map_err(|error| Diagnostic::error(error.to_string()).maybe_help(error.help()).maybe_at(place.cloned()))?;
        if file.case_differs {
            let warning = Diagnostic::warning(format!("`{path}` is stored as `{}`, in another letter case", file.path));
            self.diagnostics.push(warning.maybe_at(place.cloned()));
        }
        Ok(file)
    }
}
