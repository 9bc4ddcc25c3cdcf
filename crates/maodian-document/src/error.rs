use std::fmt;

/// What this crate's calls return.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why an edit or a save was refused. The document is then as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The element is no longer in the document.
    Gone,
    /// The file can't be changed: it is a preview, or its bytes don't decode.
    ReadOnly,
    /// The result would not be well-formed, for this reason.
    Malformed(String),
    /// The root can't be moved, copied or removed, and an element can't go inside itself.
    Misplaced,
    /// This is not an id: letters, digits and `_`, not starting with a digit and not reserved.
    BadId(String),
    /// Another element in the same scope has this id.
    IdTaken(String),
    /// This file changed on disk since it was read, so saving would lose that change.
    Conflict(String),
    /// This file has changed since the step that was to be undone or redone.
    LaterWork(String),
    /// This file was to be made, and exists.
    Exists(String),
    /// The file, and why it could not be read or written.
    File(String, String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gone => f.write_str("the element is no longer there"),
            Self::ReadOnly => f.write_str("this file can't be edited here"),
            Self::Malformed(why) => write!(f, "that would not be valid XML: {why}"),
            Self::Misplaced => f.write_str("the element can't go there"),
            Self::BadId(id) => write!(f, "`{id}` is not an id: use letters, digits and `_`, and no digit first"),
            Self::IdTaken(id) => write!(f, "another widget has the id `{id}`"),
            Self::Conflict(path) => write!(f, "{path} was changed by another program"),
            Self::LaterWork(path) => write!(f, "{path} has changed since that step"),
            Self::Exists(path) => write!(f, "{path} already exists"),
            Self::File(path, why) => write!(f, "{path}: {why}"),
        }
    }
}

impl std::error::Error for Error {}
