use std::fmt::{self, Display};
use std::path::Path;

use maodian_markup::Diagnostic;
use maodian_vfs::FileError;

/// The result of something that can stop an import.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Why an import stopped, or why one file of its source can't be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    help: Option<String>,
    would_overwrite: bool,
}

impl Error {
    /// An error with a message.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, would_overwrite: false }
    }

    /// Adds how to mend it.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// How to mend it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// Whether the import stopped only because [`Options::overwrite`](crate::Options::overwrite) is off.
    pub fn would_overwrite(&self) -> bool {
        self.would_overwrite
    }

    pub(crate) fn overwriting(why: impl Display) -> Self {
        Self { would_overwrite: true, ..Self::new(format!("nothing was written, because {why}")) }
    }

    /// The same error, as the reason why a file was not imported.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self { message: format!("can't import `{}`: {self}", path.display()), ..self }
    }

    pub(crate) fn about_file(action: &str, path: &Path, cause: impl Display) -> Self {
        Self::new(format!("can't {action} `{}`: {cause}", path.display()))
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self { message: error.to_string(), help: error.help(), would_overwrite: false }
    }
}

impl From<&Diagnostic> for Error {
    fn from(fault: &Diagnostic) -> Self {
        let place = fault.place().map(|place| format!("{place}: ")).unwrap_or_default();
        Self { help: fault.helps().next().map(str::to_owned), ..Self::new(format!("{place}{}", fault.message())) }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
