//! A project's messages, and where each is written.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::rc::Rc;

use fluent_syntax::ast::Entry;
use maodian_markup::{Diagnostic, Source};
use maodian_vfs::{Vfs, extension};

use crate::plurals::CATEGORIES;
use crate::text::{Text, variables};
use crate::{Result, fluent};

pub(crate) const FOLDER: &str = "languages";

/// A message's value, or one of its attributes.
pub(crate) struct Unit {
    /// `name`, `name.attribute` or `-term`.
    pub(crate) name: String,
    /// `None` for a message that has only attributes.
    pub(crate) text: Option<Text>,
    pub(crate) comment: String,
    /// Its position among the language's files.
    pub(crate) file: usize,
    /// The bytes from after its `=` to its end.
    pub(crate) value: Range<usize>,
    /// Where its message ends, after any attributes.
    pub(crate) message_end: usize,
}

#[derive(Default)]
pub(crate) struct Language {
    pub(crate) files: Vec<Rc<Source>>,
    /// In the order that they are written.
    pub(crate) units: Vec<Unit>,
    by_name: HashMap<String, usize>,
}

impl Language {
    pub(crate) fn unit(&self, name: &str) -> Option<&Unit> {
        self.units.get(*self.by_name.get(name)?)
    }

    pub(crate) fn text(&self, name: &str) -> Option<&Text> {
        self.unit(name)?.text.as_ref()
    }

    /// As in the runtime, the last of two with one name counts.
    fn add(&mut self, unit: Unit) {
        let position = *self.by_name.entry(unit.name.clone()).or_insert(self.units.len());
        match self.units.get_mut(position) {
            Some(known) => *known = unit,
            None => self.units.push(unit),
        }
    }

    fn add_file(&mut self, source: Rc<Source>) -> Result<()> {
        // The parser knows no lone CR. This leaves every offset as it is.
        let text = source.text().split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n");
        let fault = |at: usize, why: String| {
            let start = text.floor_char_boundary(at);
            Diagnostic::error(why).at(source.place(start..start)).help("mend it first: `maodian check` tells how")
        };
        if let Some(at) = fluent::too_deep_at(&text) {
            return Err(fault(at, format!("this nests deeper than the limit of {}", fluent::DEEPEST)));
        }
        let resource = fluent_syntax::parser::parse(text.as_str()).map_err(|(_, errors)| {
            errors.first().map_or(fault(0, String::new()), |error| fault(error.pos.start, error.kind.to_string()))
        })?;
        let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
        let line_start = |word: &str| text[..offset(word)].rfind('\n').map_or(0, |at| at + 1);
        let after_equals = |word: &str| offset(word) + text[offset(word)..].find('=').unwrap_or(0) + 1;
        let trimmed = |end: usize| text[..end].trim_end_matches([' ', '\r', '\n']).len();

        let messages = resource.body.iter().filter_map(|entry| match entry {
            Entry::Message(it) => Some(("", it.id.name, it.value.as_ref(), &it.attributes, &it.comment)),
            Entry::Term(it) => Some(("-", it.id.name, Some(&it.value), &it.attributes, &it.comment)),
            _ => None,
        });
        let mut messages = messages.peekable();
        while let Some((prefix, id, value, attributes, comment)) = messages.next() {
            let next = messages.peek().map_or(text.len(), |next| line_start(next.1));
            let message_end = trimmed(text[offset(id)..next].find("\n#").map_or(next, |at| offset(id) + at));
            let ends = attributes.iter().map(|it| trimmed(line_start(it.id.name))).chain([message_end]);
            let own = (format!("{prefix}{id}"), id, value);
            let others =
                attributes.iter().map(|it| (format!("{prefix}{id}.{}", it.id.name), it.id.name, Some(&it.value)));
            for ((name, word, pattern), end) in [own].into_iter().chain(others).zip(ends) {
                self.add(Unit {
                    name,
                    text: pattern.map(fluent::to_text),
                    comment: comment.iter().map(|it| it.content.join("\n").replace('\r', "")).collect(),
                    file: self.files.len(),
                    value: after_equals(word)..end,
                    message_end,
                });
            }
        }
        self.files.push(source.clone());
        Ok(())
    }
}

/// A `$variable` that a message reads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// Its name, without the dollar.
    pub name: String,
    /// Whether the message formats it as a number, or has plural forms for it.
    pub is_number: bool,
    /// The words that the message tells apart, if it selects by this variable.
    pub choices: Vec<String>,
}

/// The messages of a project, in all its languages.
pub struct Catalog {
    pub(crate) source_tag: String,
    pub(crate) languages: BTreeMap<String, Language>,
}

impl Catalog {
    /// Reads the project's `languages` folder. `source` is the language that is translated from.
    ///
    /// # Errors
    /// When a file can't be read, or has a syntax error.
    pub fn read(files: &Vfs, source: &str) -> Result<Self> {
        let mut paths = files.walk().map_err(|error| Diagnostic::error(error.to_string()))?;
        paths.retain(|path| extension(path) == "ftl" && !path.contains("/."));
        let mut catalog = Self { source_tag: source.to_owned(), languages: BTreeMap::new() };
        for path in paths {
            let inner = path.strip_prefix(FOLDER).and_then(|rest| rest.strip_prefix('/'));
            let Some(tag) = inner.and_then(|inner| inner.split(['/', '.']).next()) else { continue };
            let file = files.read(&path).map_err(|error| Diagnostic::error(error.to_string()))?;
            let tag = catalog.own_spelling(tag);
            catalog.languages.entry(tag).or_default().add_file(Source::decode(&path, &file.bytes)?)?;
        }
        catalog.source_tag = catalog.own_spelling(source);
        catalog.languages.entry(catalog.source_tag.clone()).or_default();
        Ok(catalog)
    }

    /// The language that is translated from.
    pub fn source_language(&self) -> &str {
        &self.source_tag
    }

    /// The other languages that have files.
    pub fn translations(&self) -> Vec<String> {
        self.languages.keys().filter(|tag| **tag != self.source_tag).cloned().collect()
    }

    /// The variables that a message reads in the source language.
    pub fn variables(&self, message: &str) -> Vec<Variable> {
        let mut found = Vec::new();
        for text in self.source().text(message).into_iter().flat_map(Text::all) {
            let (written, names) = match text {
                Text::Plain(sentence) => (sentence, Vec::new()),
                Text::Select(select) => (&select.selector, select.variants.iter().map(|it| it.0.clone()).collect()),
            };
            let is_numeric = |name: &String| CATEGORIES.contains(&name.as_str()) || name.parse::<f64>().is_ok();
            let has_plurals = !names.is_empty() && names.iter().all(is_numeric);
            found.extend(variables(written).map(|name| Variable {
                name: name.to_owned(),
                is_number: has_plurals || written.contains(&format!("NUMBER(${name}")),
                choices: names.iter().filter(|name| !is_numeric(name)).cloned().collect(),
            }));
        }
        found
    }

    pub(crate) fn source(&self) -> &Language {
        &self.languages[&self.source_tag]
    }

    /// A language's tag as the project spells it: Poedit's `zh_CN` is its `zh-CN`.
    pub(crate) fn own_spelling(&self, tag: &str) -> String {
        let plain = |tag: &str| tag.trim().replace('_', "-");
        let known = self.languages.keys().find(|known| plain(known).eq_ignore_ascii_case(&plain(tag)));
        let conventional = |(index, part): (usize, &str)| match part.len() {
            _ if index == 0 => part.to_ascii_lowercase(),
            2 => part.to_ascii_uppercase(),
            _ => part.to_owned(),
        };
        known
            .cloned()
            .unwrap_or_else(|| plain(tag).split('-').enumerate().map(conventional).collect::<Vec<_>>().join("-"))
    }

    /// The project's spelling of a tag, if it is one of its languages or has the shape of a tag.
    pub(crate) fn language_named(&self, name: &str) -> Option<String> {
        let tag = self.own_spelling(name);
        let mut parts = tag.split('-');
        let starts_well =
            parts.next().is_some_and(|it| (2..=3).contains(&it.len()) && it.bytes().all(|it| it.is_ascii_alphabetic()));
        let goes_on_well =
            parts.all(|it| (2..=8).contains(&it.len()) && it.bytes().all(|it| it.is_ascii_alphanumeric()));
        (self.languages.contains_key(&tag) || (starts_well && goes_on_well)).then_some(tag)
    }

    pub(crate) fn check_language(&self, name: &str) -> Result<String> {
        self.language_named(name).ok_or_else(|| {
            Diagnostic::error(format!("`{name}` is not a language tag")).help("write one such as `de` or `zh-CN`")
        })
    }
}
