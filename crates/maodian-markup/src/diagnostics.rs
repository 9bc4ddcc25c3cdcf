use std::collections::HashSet;
use std::iter::Chain;
use std::{fmt, option, slice, vec};

use crate::Diagnostic;

/// Faults in the order they were found, without exact repeats.
///
/// Past [`Self::LIMIT`], the list ends with one "and N more" entry, and each new error replaces a warning.
#[derive(Clone, Default)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    more: Option<Diagnostic>,
    seen: HashSet<u64>,
}

impl Diagnostics {
    /// The most that a list keeps in full.
    pub const LIMIT: usize = 200;
    /// The most fingerprints kept for detecting repeats, so that a list's memory is bounded.
    const REMEMBERED: usize = 100_000;

    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one, unless the list has it already.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        if diagnostic.omitted() > 0 {
            self.omit(&diagnostic);
            return;
        }
        let fingerprint = diagnostic.fingerprint();
        if self.seen.contains(&fingerprint) {
            return;
        }
        if self.seen.len() < Self::REMEMBERED {
            self.seen.insert(fingerprint);
        }
        if self.kept.len() == Self::LIMIT {
            match self.kept.iter().rposition(|kept| diagnostic.is_error() && !kept.is_error()) {
                Some(index) => {
                    let warning = self.kept.remove(index);
                    self.omit(&warning);
                }
                None => {
                    self.omit(&diagnostic);
                    return;
                }
            }
        }
        self.kept.push(diagnostic);
    }

    fn omit(&mut self, diagnostic: &Diagnostic) {
        let (count, is_error) = self.more.as_ref().map_or((0, false), |more| (more.omitted(), more.is_error()));
        let count = count.saturating_add(diagnostic.omitted().max(1));
        self.more = Some(Diagnostic::summary(count, is_error || diagnostic.is_error()));
    }

    /// Each diagnostic, then any "and N more".
    pub fn iter(&self) -> Chain<slice::Iter<'_, Diagnostic>, option::Iter<'_, Diagnostic>> {
        self.kept.iter().chain(&self.more)
    }

    /// How many [`Self::iter`] gives.
    pub fn len(&self) -> usize {
        self.kept.len() + usize::from(self.more.is_some())
    }

    /// Whether there is no error and no warning.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether any is an error.
    pub fn has_errors(&self) -> bool {
        self.iter().any(Diagnostic::is_error)
    }

    /// The displayed text, with a terminal's colour codes.
    pub fn colored(&self) -> String {
        self.joined(Diagnostic::colored)
    }

    fn joined(&self, show: fn(&Diagnostic) -> String) -> String {
        self.iter().map(show).collect::<Vec<_>>().join("\n\n")
    }

    /// `value` if the list is empty, else the list.
    pub(crate) fn or<T>(self, value: T) -> Result<T, Self> {
        if self.is_empty() { Ok(value) } else { Err(self) }
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        for diagnostic in diagnostics {
            self.push(diagnostic);
        }
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Self {
        let mut list = Self::new();
        list.extend(diagnostics);
        list
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::from_iter([diagnostic])
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = Chain<vec::IntoIter<Diagnostic>, option::IntoIter<Diagnostic>>;

    fn into_iter(self) -> Self::IntoIter {
        self.kept.into_iter().chain(self.more)
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = Chain<slice::Iter<'a, Diagnostic>, option::Iter<'a, Diagnostic>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.joined(Diagnostic::to_string))
    }
}

impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostics {}
