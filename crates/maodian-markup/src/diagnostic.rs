use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::Place;
use crate::render::{Coloring, render};

/// An error or a warning. It displays as rustc's do: message, place, source line, and any help.
#[derive(Clone)]
pub struct Diagnostic(Box<Parts>);

/// Boxed, to keep every `Result` that carries a diagnostic small.
#[derive(Clone, Default)]
struct Parts {
    is_error: bool,
    message: String,
    place: Option<Place>,
    help: Vec<String>,
    notes: Vec<(Place, String)>,
    /// For the "and N more" entry at the end of a full list, N. Otherwise zero.
    omitted: usize,
}

impl Diagnostic {
    /// A fault that stops something from working.
    pub fn error(message: impl Into<String>) -> Self {
        Self(Box::new(Parts { is_error: true, message: message.into(), ..Parts::default() }))
    }

    /// A fault that was worked around.
    pub fn warning(message: impl Into<String>) -> Self {
        Self(Box::new(Parts { message: message.into(), ..Parts::default() }))
    }

    /// Says where the fault is.
    #[must_use]
    pub fn at(self, place: Place) -> Self {
        self.maybe_at(Some(place))
    }

    /// Says where the fault is, if that is known.
    #[must_use]
    pub fn maybe_at(mut self, place: Option<Place>) -> Self {
        self.0.place = place.or(self.0.place);
        self
    }

    /// Adds a line that says how to mend the fault.
    #[must_use]
    pub fn help(self, text: impl Into<String>) -> Self {
        self.maybe_help(Some(text.into()))
    }

    /// Adds a line of help, if there is one.
    #[must_use]
    pub fn maybe_help(mut self, text: Option<String>) -> Self {
        self.0.help.extend(text);
        self
    }

    /// Adds a note that points at another place involved in the fault.
    #[must_use]
    pub fn note_at(mut self, place: Place, text: impl Into<String>) -> Self {
        self.0.notes.push((place, text.into()));
        self
    }

    /// Whether it is an error, not a warning.
    pub fn is_error(&self) -> bool {
        self.0.is_error
    }

    /// What is wrong, without place or help.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where the fault is.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// Each line of help.
    pub fn helps(&self) -> impl Iterator<Item = &str> {
        self.0.help.iter().map(String::as_str)
    }

    /// Each other place, with its text.
    pub fn notes(&self) -> impl Iterator<Item = (&Place, &str)> {
        self.0.notes.iter().map(|(place, text)| (place, text.as_str()))
    }

    /// The displayed text, with a terminal's colour codes.
    pub fn colored(&self) -> String {
        render(self, Coloring::Colored)
    }

    pub(crate) fn summary(omitted: usize, is_error: bool) -> Self {
        Self(Box::new(Parts { is_error, message: format!("and {omitted} more"), omitted, ..Parts::default() }))
    }

    pub(crate) fn omitted(&self) -> usize {
        self.0.omitted
    }

    /// Equal for two diagnostics that would display alike.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.0.is_error, &self.0.message, &self.0.help).hash(&mut hasher);
        for (place, text) in self.place().map(|place| (place, "")).into_iter().chain(self.notes()) {
            (place.source.path(), place.span, text).hash(&mut hasher);
        }
        hasher.finish()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render(self, Coloring::Plain))
    }
}

/// As it displays, so that an error returned from `main` is readable.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}
