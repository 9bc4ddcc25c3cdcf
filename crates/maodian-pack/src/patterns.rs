//! The patterns of `[pack] include` and `exclude`.

use std::cell::Cell;

use glob::MatchOptions;
use maodian_markup::{Diagnostic, Place};
use maodian_vfs::fold_path;

/// One list of patterns. A pattern that matches a folder matches what is in it.
pub(crate) struct Patterns {
    patterns: Vec<Pattern>,
    /// Whether a name that starts with `.` matches only where a pattern spells that dot.
    skips_hidden: bool,
}

struct Pattern {
    glob: glob::Pattern,
    /// As written.
    text: String,
    place: Place,
    has_matched: Cell<bool>,
}

impl Patterns {
    pub(crate) fn include(written: &[(String, Place)]) -> Result<Self, Diagnostic> {
        Ok(Self { skips_hidden: true, ..Self::exclude(written)? })
    }

    pub(crate) fn exclude(written: &[(String, Place)]) -> Result<Self, Diagnostic> {
        let patterns = written.iter().map(|(text, place)| Pattern::new(text, place));
        Ok(Self { patterns: patterns.collect::<Result<_, _>>()?, skips_hidden: false })
    }

    pub(crate) fn matches(&self, path: &str) -> bool {
        if self.patterns.is_empty() {
            return false;
        }
        let path = fold_path(path);
        let options = MatchOptions {
            case_sensitive: true,
            require_literal_separator: true,
            require_literal_leading_dot: self.skips_hidden,
        };
        let ends = path.match_indices('/').map(|(slash, _)| slash).chain([path.len()]);
        let ends: Vec<_> = ends.filter(|end| !(self.skips_hidden && path[*end..].contains("/."))).collect();
        let mut is_match = false;
        for pattern in &self.patterns {
            if ends.iter().any(|end| pattern.glob.matches_with(&path[..*end], options)) {
                pattern.has_matched.set(true);
                is_match = true;
            }
        }
        is_match
    }

    /// Whether any pattern spells the name of this hidden folder, and so may match something in it.
    pub(crate) fn names_hidden_folder(&self, name: &str) -> bool {
        let name = fold_path(name);
        let mut parts = self.patterns.iter().flat_map(|pattern| pattern.glob.as_str().split('/'));
        parts.any(|part| part.starts_with('.') && glob::Pattern::new(part).is_ok_and(|part| part.matches(&name)))
    }

    /// The patterns that have matched no path so far, as written.
    pub(crate) fn unmatched(&self) -> impl Iterator<Item = (&str, &Place)> {
        let unmatched = self.patterns.iter().filter(|pattern| !pattern.has_matched.get());
        unmatched.map(|pattern| (pattern.text.as_str(), &pattern.place))
    }
}

impl Pattern {
    fn new(text: &str, place: &Place) -> Result<Self, Diagnostic> {
        let fault =
            |cause: &str| Diagnostic::error(format!("`{text}` is not a usable pattern: {cause}")).at(place.clone());
        let path = fold_path(&text.replace('\\', "/"));
        let names: Vec<_> = path.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
        if names.contains(&"..") || path.contains(':') {
            return Err(fault("it leads outside the project"));
        }
        if path.starts_with('!') || path.contains('{') {
            return Err(
                fault("`!` and `{…}` have no meaning here").help("list each pattern under `include` or `exclude`")
            );
        }
        // As in a `.gitignore`, a name with no folder before it matches at any depth.
        let is_rooted = path.trim_end_matches('/').contains('/');
        let full = match names.join("/") {
            root if root.is_empty() => "*".into(),
            rooted if is_rooted => rooted,
            name => format!("**/{name}"),
        };
        let glob = glob::Pattern::new(&full).map_err(|error| fault(error.msg))?;
        Ok(Self { glob, text: text.into(), place: place.clone(), has_matched: Cell::new(false) })
    }
}
