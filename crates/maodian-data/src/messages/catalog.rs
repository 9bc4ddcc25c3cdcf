//! One language's messages.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::{Bound, Range};
use std::rc::Rc;

use fluent_syntax::ast::{Entry, Pattern, Resource};
use fluent_syntax::parser::{ParserError, parse_runtime};
use maodian_value::Text;
use rustc_hash::FxHashSet;
use smol_str::format_smolstr;

use super::calls::CallChecker;
use super::number::{Plurals, Symbols};
use super::resolver::{Resolver, full_name};
use super::{Variables, limits, pseudo};
use crate::output::Output;
use crate::{EvalError, Locale, SyntaxError};

type Entries<'source> = Resource<&'source str>;

self_cell::self_cell!(
    /// A file's text, and its entries, which borrow from it.
    struct File {
        owner: String,
        #[covariant]
        dependent: Entries,
    }
);

/// A pattern's file, its entry there, and which of the entry's attributes it is.
type Location = (Rc<File>, usize, Option<usize>);

pub(super) struct Catalog {
    /// By `message`, `message.attribute`, `-term` and `-term.attribute`.
    patterns: BTreeMap<Text, Location>,
    /// The names, sorted from their last byte to their first. Only suggestions need them.
    by_ending: OnceCell<Vec<Text>>,
    pub(super) plurals: Plurals,
    pub(super) symbols: &'static Symbols,
    pub(super) is_pseudo: bool,
}

impl Catalog {
    pub(super) fn new(locale: &Locale) -> Self {
        Self {
            patterns: BTreeMap::new(),
            by_ending: OnceCell::new(),
            plurals: Plurals::of(locale),
            symbols: Symbols::of(locale),
            is_pseudo: false,
        }
    }

    pub(super) fn add(&mut self, file: &str) -> Vec<SyntaxError> {
        self.by_ending.take();
        let source = with_line_feeds(file.trim_start_matches('\u{feff}'));
        let mut errors = match limits::check_source(&source) {
            Ok(()) => self.add_entries(&source),
            Err(error) => vec![error],
        };
        let skipped = file.len() - source.len();
        for SyntaxError { range, .. } in &mut errors {
            *range = file.floor_char_boundary(range.start + skipped)..file.ceil_char_boundary(range.end + skipped);
        }
        errors.sort_by_key(|error| error.range.start);
        errors
    }

    fn add_entries(&mut self, source: &str) -> Vec<SyntaxError> {
        let mut errors = Vec::new();
        let file = Rc::new(File::new(source.to_owned(), |source| {
            parse_runtime(source.as_str()).unwrap_or_else(|(valid, faults)| {
                errors.extend(faults.into_iter().map(|fault| explain(source, fault)));
                valid
            })
        }));
        let source = file.borrow_owner();
        let mut seen = FxHashSet::default();
        for (index, entry) in file.borrow_dependent().body.iter().enumerate() {
            let (prefix, id, value, attributes) = match entry {
                Entry::Message(message) => ("", &message.id, message.value.as_ref(), &message.attributes),
                Entry::Term(term) => ("-", &term.id, Some(&term.value), &term.attributes),
                _ => continue,
            };
            let name = full_name(prefix, id, None);
            if !seen.insert(name.clone()) {
                let error = SyntaxError::new(format!("`{name}` is defined twice"), range_in(source, id.name));
                errors.push(error.with_help("each message and term needs a name of its own; the last one is used"));
            }
            for pattern in value.into_iter().chain(attributes.iter().map(|attribute| &attribute.value)) {
                CallChecker { source, errors: &mut errors }.pattern(pattern);
            }
            self.forget(&name);
            if value.is_some() {
                self.patterns.insert(name, (file.clone(), index, None));
            }
            for (position, attribute) in attributes.iter().enumerate().rev() {
                self.patterns.insert(full_name(prefix, id, Some(&attribute.id)), (file.clone(), index, Some(position)));
            }
        }
        errors
    }

    /// Drops a message or a term, with its attributes.
    fn forget(&mut self, name: &str) {
        self.patterns.remove(name);
        // `/` is the character after `.`, so this range holds just the names that start with `name.`.
        let attributes = format_smolstr!("{name}.")..format_smolstr!("{name}/");
        self.patterns.extract_if(attributes, |_, _| true).for_each(drop);
    }

    /// Sets the locale that numbers are formatted for, and whether text is converted to the pseudo-language.
    pub(super) fn set_locale(&mut self, locale: &Locale, is_pseudo: bool) {
        self.symbols = Symbols::of(locale);
        self.is_pseudo = is_pseudo;
    }

    /// Whether there is a message `name`. Terms don't count, because only messages can refer to them.
    pub(super) fn has(&self, name: &str) -> bool {
        !name.starts_with('-') && self.patterns.contains_key(name)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.patterns.keys().map(Text::as_str).filter(|name| !name.starts_with('-'))
    }

    /// The names that `typed` may be a misspelling of. Among many, those are its neighbours in alphabetical order and
    /// in the order of their endings, so that a suggestion costs the same in any project.
    pub(super) fn names_near(&self, typed: &str) -> Vec<&str> {
        const FEW_NAMES: usize = 500;
        const NEIGHBOURS: usize = 50;
        if self.patterns.len() <= FEW_NAMES {
            return self.names().collect();
        }
        let before = self.patterns.range::<str, _>((Bound::Unbounded, Bound::Excluded(typed))).rev().take(NEIGHBOURS);
        let after = self.patterns.range::<str, _>((Bound::Included(typed), Bound::Unbounded)).take(NEIGHBOURS);
        let by_ending = self.by_ending.get_or_init(|| {
            let mut names: Vec<Text> = self.patterns.keys().cloned().collect();
            names.sort_unstable_by(|a, b| a.bytes().rev().cmp(b.bytes().rev()));
            names
        });
        let place = by_ending.partition_point(|name| name.bytes().rev().lt(typed.bytes().rev()));
        let ending_alike = by_ending[place.saturating_sub(NEIGHBOURS)..].iter().take(2 * NEIGHBOURS);
        let near = before.chain(after).map(|(name, _)| name).chain(ending_alike);
        near.map(Text::as_str).filter(|name| !name.starts_with('-')).collect()
    }

    pub(super) fn pattern(&self, name: &str) -> Option<&Pattern<&str>> {
        let (file, index, attribute) = self.patterns.get(name)?;
        let (value, attributes) = match file.borrow_dependent().body.get(*index)? {
            Entry::Message(message) => (message.value.as_ref(), &message.attributes),
            Entry::Term(term) => (Some(&term.value), &term.attributes),
            _ => return None,
        };
        attribute.map_or(value, |position| Some(&attributes.get(position)?.value))
    }

    pub(super) fn format(&self, name: &str, variables: Variables) -> Result<Text, EvalError> {
        let text = Resolver::resolve(self, name, variables)?;
        let (open, close) = pseudo::MARKS;
        if self.is_pseudo { Output::of(format_args!("{open}{text}{close}")) } else { Ok(text) }
    }
}

/// Fluent's parser knows LF and CRLF. A lone CR becomes LF, which leaves every offset as it is.
fn with_line_feeds(source: &str) -> Cow<'_, str> {
    if !source.contains('\r') {
        return source.into();
    }
    let pieces: Vec<String> = source.split("\r\n").map(|piece| piece.replace('\r', "\n")).collect();
    pieces.join("\r\n").into()
}

/// Where `word`, which is a slice of `source`, lies in it.
pub(super) fn range_in(source: &str, word: &str) -> Range<usize> {
    let start = word.as_ptr().addr() - source.as_ptr().addr();
    start..start + word.len()
}

fn explain(source: &str, fault: ParserError) -> SyntaxError {
    let mut message = fault.kind.to_string();
    if let Some(initial) = message.get_mut(..1) {
        initial.make_ascii_lowercase();
    }
    let found = source[source.floor_char_boundary(fault.pos.start)..].chars().next();
    let help = found.filter(|found| !found.is_ascii()).map(|found| {
        format!("found `{found}`; names and punctuation such as `=`, `{{` and `$` must be ASCII, unlike the text")
    });
    SyntaxError { message, range: fault.pos, help, is_warning: false }
}
