//! The editor's error type, and its wording for the user.

use std::any::Any;
use std::fmt;

use maodian::Value;
use maodian_document::Error as DocumentError;

use super::problem_text::translate_problem;

/// What the editor's calls return.
pub type Result<T = (), E = Fault> = std::result::Result<T, E>;

/// Why the editor didn't do something. One that a command or handler returns is shown to the user.
#[derive(Debug)]
#[non_exhaustive]
pub enum Fault {
    /// An error from the runtime, with its own message.
    Ui(maodian::Error),
    /// The name of one of the editor's messages, and its `$name`.
    Refused(&'static str, String),
    /// A fault whose notice has a button that mends it. [`with_fix`](Self::with_fix) makes it.
    Fixable(Box<Fault>, Box<dyn Any>),
}

impl Fault {
    /// A refusal that the message of this name explains.
    pub fn refused(message: &'static str) -> Self {
        Self::Refused(message, String::new())
    }

    /// One line in the editor's language.
    pub(crate) fn explain(&self, chrome: &maodian::Ui) -> String {
        match self {
            Self::Refused(message @ ("refused" | "not-undone" | "not-redone" | "malformed"), why) => {
                translate(chrome, message, &Value::map([("name", translate_problem(chrome, why))]))
            }
            Self::Refused(message, name) => translate(chrome, message, &Value::map([("name", name)])),
            Self::Ui(error) => {
                translate_problem(chrome, &error.diagnostics().iter().next().map(one_line).unwrap_or_default())
            }
            Self::Fixable(fault, _) => fault.explain(chrome),
        }
    }
}

/// A diagnostic's message and help, without its source line.
pub(crate) fn one_line(diagnostic: &maodian::Diagnostic) -> String {
    let line = diagnostic.helps().fold(diagnostic.message().to_owned(), |line, help| format!("{line} — {help}"));
    let quoted = |(index, part): (usize, &str)| if index % 2 == 0 { part.to_owned() } else { format!("‘{part}’") };
    line.split('`').enumerate().map(quoted).collect()
}

impl From<maodian::Error> for Fault {
    fn from(error: maodian::Error) -> Self {
        Self::Ui(error)
    }
}

impl From<maodian::Diagnostic> for Fault {
    fn from(fault: maodian::Diagnostic) -> Self {
        Self::Ui(fault.into())
    }
}

impl From<DocumentError> for Fault {
    fn from(error: DocumentError) -> Self {
        match error {
            DocumentError::ReadOnly => Self::refused("read-only"),
            DocumentError::Misplaced => Self::refused("misplaced"),
            DocumentError::Malformed(why) => Self::Refused("malformed", why),
            DocumentError::BadId(id) => Self::Refused("bad-id", id),
            DocumentError::IdTaken(id) => Self::Refused("id-taken", id),
            DocumentError::Conflict(path) => Self::Refused("not-saved", path),
            DocumentError::LaterWork(path) => Self::Refused("later-work", path),
            DocumentError::Exists(path) => Self::Refused("file-exists", path),
            other => Self::Ui(maodian::Error::new(other.to_string())),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ui(error) => error.fmt(f),
            Self::Refused(message, name) => write!(f, "{message} {name}"),
            Self::Fixable(fault, _) => fault.fmt(f),
        }
    }
}

impl std::error::Error for Fault {}

/// One of the editor's messages in the chrome's language, or the message's name if there is none.
pub(crate) fn translate(chrome: &maodian::Ui, message: &str, variables: &Value) -> String {
    chrome.translate(message, variables).map_or_else(|_| message.to_owned(), |text| text.to_string())
}
