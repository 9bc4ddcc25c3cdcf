use std::fmt;

use crate::PathError;

/// Why a file or an archive could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    message: String,
    help: Option<String>,
    is_not_found: bool,
    is_pending: bool,
}

impl FileError {
    /// There is no such file. When a mount returns this, the search continues in the earlier mounts.
    pub fn not_found(path: &str) -> Self {
        Self { is_not_found: true, ..Self::new(format!("there is no file `{path}`")) }
    }

    /// The file is on its way, as a download is. A UI asks for it again in its later updates.
    pub fn pending(path: &str) -> Self {
        Self { is_pending: true, ..Self::new(format!("`{path}` has not arrived yet")) }
    }

    /// The file is there, but `cause` kept it from being read.
    pub fn unreadable(path: &str, cause: impl fmt::Display) -> Self {
        Self::new(format!("can't read `{path}`: {cause}"))
    }

    /// The file has more than `limit` bytes.
    pub fn too_large(path: &str, limit: u64) -> Self {
        Self::new(format!("`{path}` is larger than the file size limit of {}", byte_count(limit)))
    }

    /// Whether the fault is only that the file isn't there.
    pub fn is_not_found(&self) -> bool {
        self.is_not_found
    }

    /// Whether the file is only [on its way](Self::pending).
    pub fn is_pending(&self) -> bool {
        self.is_pending
    }

    /// How to mend it, such as the name that was probably meant.
    pub fn help(&self) -> Option<String> {
        self.help.clone()
    }

    pub(crate) fn new(message: String) -> Self {
        Self { message, help: None, is_not_found: false, is_pending: false }
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn from_io(path: &str, error: &std::io::Error) -> Self {
        use std::io::ErrorKind::{InvalidFilename, NotADirectory, NotFound, WouldBlock};
        match error.kind() {
            NotFound | NotADirectory | InvalidFilename => Self::not_found(path),
            WouldBlock => Self::pending(path),
            _ => Self::unreadable(path, error),
        }
    }
}

pub(crate) fn byte_count(bytes: u64) -> String {
    const MIB: u64 = 1 << 20;
    if bytes > 0 && bytes.is_multiple_of(MIB) { format!("{} MiB", bytes / MIB) } else { format!("{bytes} bytes") }
}

impl From<PathError> for FileError {
    fn from(error: PathError) -> Self {
        Self { help: error.help(), ..Self::new(error.to_string()) }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for FileError {}
