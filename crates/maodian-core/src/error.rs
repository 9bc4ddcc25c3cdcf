//! What a call returns when it fails.

use std::fmt;

use maodian_markup::{Diagnostic, Diagnostics, Place};

/// The result of a call that can fail.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why a call failed, for a program to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The widget has been removed.
    Removed,
    /// There is no such type, property, method, event or function.
    Unknown,
    /// A value doesn't fit.
    Value,
    /// A limit was reached.
    Limit,
    /// A file is missing or faulty.
    File,
    /// Anything else, such as a script's or a handler's own error.
    Other,
}

/// One or more faults, each with its place where it has one. It prints as a compiler's messages do.
#[derive(Clone)]
pub struct Error(Box<(ErrorKind, Diagnostics)>);

impl Error {
    /// An error of the caller's own.
    pub fn new(message: impl Into<String>) -> Self {
        Self::of(ErrorKind::Other, message, None)
    }

    /// An error of a certain kind, with an optional suggestion.
    #[cold]
    pub fn of(kind: ErrorKind, message: impl Into<String>, help: Option<String>) -> Self {
        Self(Box::new((kind, Diagnostic::error(message.into()).maybe_help(help).into())))
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }

    /// The faults, and any warnings that were found with them.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.0.1
    }

    /// Gives `place` to the faults that have none.
    #[must_use]
    pub fn at(self, place: &Place) -> Self {
        let (kind, faults) = *self.0;
        let mut placed = Diagnostics::new();
        placed.extend(
            faults.into_iter().map(|fault| if fault.place().is_some() { fault } else { fault.at(place.clone()) }),
        );
        Self(Box::new((kind, placed)))
    }

    /// As [`at`](Self::at), if there is a place.
    pub(crate) fn maybe_at(self, place: Option<&Place>) -> Self {
        match place {
            Some(place) => self.at(place),
            None => self,
        }
    }

    pub(crate) fn in_files(faults: Diagnostics) -> Self {
        Self(Box::new((ErrorKind::File, faults)))
    }
}

impl From<Diagnostic> for Error {
    fn from(fault: Diagnostic) -> Self {
        Diagnostics::from(fault).into()
    }
}

impl From<Diagnostics> for Error {
    fn from(faults: Diagnostics) -> Self {
        Self(Box::new((ErrorKind::Other, faults)))
    }
}

impl From<Error> for Diagnostics {
    fn from(error: Error) -> Self {
        error.0.1
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.1.fmt(f)
    }
}

/// As `Display`, so that an error returned from `main` is readable.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// "did you mean `x`?", if one of `candidates` is close to `typed`.
pub fn did_you_mean<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    maodian_value::closest(typed, candidates).map(|meant| format!("did you mean `{meant}`?"))
}
