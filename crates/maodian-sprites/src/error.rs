use std::fmt;

use maodian_markup::{Diagnostic, Diagnostics};
use maodian_vfs::{FileError, PathError};

/// Why an image could not be loaded, or a project packed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpriteError {
    message: String,
    help: Option<String>,
    is_not_found: bool,
    is_pending: bool,
}

impl SpriteError {
    /// How to mend it, such as the name that was probably meant.
    pub fn help(&self) -> Option<String> {
        self.help.clone()
    }

    /// Whether the fault is only that a file or a region isn't there.
    pub fn is_not_found(&self) -> bool {
        self.is_not_found
    }

    /// Whether a file that it needs is only [on its way](FileError::pending).
    pub fn is_pending(&self) -> bool {
        self.is_pending
    }

    pub(crate) fn new(message: String) -> Self {
        Self { message, help: None, is_not_found: false, is_pending: false }
    }

    pub(crate) fn not_found(message: String) -> Self {
        Self { is_not_found: true, ..Self::new(message) }
    }

    pub(crate) fn with_help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub(crate) fn within(self, context: fmt::Arguments<'_>) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }
}

impl From<FileError> for SpriteError {
    fn from(error: FileError) -> Self {
        let (is_not_found, is_pending) = (error.is_not_found(), error.is_pending());
        Self { message: error.to_string(), help: error.help(), is_not_found, is_pending }
    }
}

impl From<PathError> for SpriteError {
    fn from(error: PathError) -> Self {
        FileError::from(error).into()
    }
}

impl From<Diagnostic> for SpriteError {
    fn from(fault: Diagnostic) -> Self {
        let place = fault.place().map(|place| format!("{place}: ")).unwrap_or_default();
        Self::new(place + fault.message()).with_help(fault.helps().next().map(String::from))
    }
}

impl From<Diagnostics> for SpriteError {
    fn from(faults: Diagnostics) -> Self {
        faults.into_iter().next().map_or_else(|| Self::new("the file is malformed".into()), Self::from)
    }
}

impl fmt::Display for SpriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for SpriteError {}
