//! `maodian.toml`, and the editor's own files.

use std::ops::Range;

use maodian_markup::{Json, Source};
use toml::de::DeTable;

use super::Reader;
use crate::excerpt::{Excerpt, Quoting};
use crate::facts::{FileKind, Holder, Role};

/// The settings that name files: each with its table, and what it takes.
const PATHS: [(&str, &str, Role); 5] = [
    ("", "entry", Role::RootFile),
    ("text", "fonts", Role::RootFile),
    ("look", "theme", Role::Asset),
    ("pack", "include", Role::Other),
    ("pack", "exclude", Role::Other),
];

impl<'a> Reader<'a> {
    pub(super) fn settings(&mut self) -> FileKind {
        let Some(root) = self.toml() else { return FileKind::Settings };
        for (table, key, role) in PATHS {
            let item = match table {
                "" => root.get(key),
                _ => root.get(table).and_then(|table| table.get_ref().get(key)),
            };
            let Some(item) = item else { continue };
            for item in item.get_ref().as_array().map_or(std::slice::from_ref(item), |items| &items[..]) {
                if item.get_ref().as_str().is_some() {
                    self.literal(self.toml_string(item.span()), &Holder::sink(role.clone(), None), None);
                }
            }
        }
        let widgets = root.get("widgets").and_then(|widgets| widgets.get_ref().as_table());
        for script in widgets.into_iter().flat_map(|table| table.values()).filter_map(|it| it.get_ref().get("script")) {
            if script.get_ref().as_str().is_some() {
                self.literal(self.toml_string(script.span()), &Holder::sink(Role::RootFile, None), None);
            }
        }
        FileKind::Settings
    }

    /// The slices that the editor remembers, by image.
    pub(super) fn slices(&mut self) -> FileKind {
        for key in self.toml().iter().flat_map(|root| root.keys()) {
            self.literal(self.toml_string(key.span()), &Holder::sink(Role::Asset, None), None);
        }
        FileKind::SampleData
    }

    pub(super) fn sample_data(&mut self) -> FileKind {
        match Json::parse(&Source::new(self.path, self.text.to_owned()), self.vocabulary.nesting) {
            Ok(data) => self.json_data(&data, &Holder::Unknown, None),
            Err(_) => self.facts.unparsed.push(0..self.text.len()),
        }
        FileKind::SampleData
    }

    fn toml(&mut self) -> Option<DeTable<'a>> {
        let root = DeTable::parse(self.text).ok();
        if root.is_none() {
            self.facts.unparsed.push(0..self.text.len());
        }
        Some(root?.into_inner())
    }

    /// A string or a key, given with any quotes.
    fn toml_string(&self, span: Range<usize>) -> Excerpt {
        let written = self.excerpt(span);
        match written.text().chars().next() {
            Some('"') => written.part(written.text().trim_matches('"')).unescaped(Quoting::Backslash('"')),
            _ => written.part(written.text().trim_matches('\'')).quoted(Quoting::Raw('\'')),
        }
    }
}
