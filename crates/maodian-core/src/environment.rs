//! What all that loads has in common: the files, the limits, and where faults go.

use maodian_markup::{Diagnostic, Diagnostics, Place};
use maodian_value::Text;
use maodian_vfs::{File, Vfs};
use rustc_hash::FxHashMap;

use crate::Limits;

pub(crate) struct Environment {
    pub files: Vfs,
    pub limits: Limits,
    /// The faults that no call could return, until the game takes them.
    pub diagnostics: Diagnostics,
    /// The files other than images whose reader has answered "later", each with the limit on its size.
    pub late_files: FxHashMap<Text, u64>,
}

impl Environment {
    pub(crate) fn new() -> Self {
        Self {
            files: Vfs::new(),
            limits: Limits::default(),
            diagnostics: Diagnostics::new(),
            late_files: FxHashMap::default(),
        }
    }

    /// Asks for the late files again, and takes those whose reader has now answered.
    pub(crate) fn take_arrived_files(&mut self) -> Vec<Text> {
        let has_arrived =
            |path: &Text, limit: &mut u64| !self.files.read_at_most(path, *limit).is_err_and(|it| it.is_pending());
        self.late_files.extract_if(has_arrived).map(|(path, _)| path).collect()
    }

    /// Reads a layout, script or descriptor by its path from the root. `place` is where it is named.
    pub(crate) fn read(&mut self, path: &str, place: Option<&Place>) -> Result<File, Diagnostic> {
        self.read_at_most(path, self.limits.file_bytes as u64, place)
    }

    pub(crate) fn read_at_most(&mut self, path: &str, limit: u64, place: Option<&Place>) -> Result<File, Diagnostic> {
        let file = self.files.read_at_most(path, limit);
        if file.as_ref().is_err_and(|error| error.is_pending()) {
            self.late_files.insert(path.into(), limit);
        }
        let file = file
            .map_err(|error| Diagnostic::error(error.to_string()).maybe_help(error.help()).maybe_at(place.cloned()))?;
        if file.case_differs {
            let warning = Diagnostic::warning(format!("`{path}` is stored as `{}`, in another letter case", file.path));
            self.diagnostics.push(warning.maybe_at(place.cloned()));
        }
        Ok(file)
    }
}
