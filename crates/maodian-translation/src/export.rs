//! The table of sentences that every format is written from.

use maodian_markup::Diagnostic;

use crate::catalog::{Catalog, Unit};
use crate::plurals::{CATEGORIES, Plurals};
use crate::text::{Choice, Text, to_key};
use crate::{Format, Result, delimited, po, xlsx};

/// One sentence in every language.
pub(crate) struct Row {
    pub(crate) key: String,
    /// The message's comment, and the numbers that a plural form is for.
    pub(crate) note: String,
    pub(crate) source: String,
    /// Each language's sentence: empty if it is missing, and `None` if the language has no such form.
    pub(crate) cells: Vec<Option<String>>,
}

pub(crate) struct Table {
    pub(crate) source: String,
    pub(crate) languages: Vec<String>,
    pub(crate) rows: Vec<Row>,
}

impl Table {
    /// The header and the rows of a spreadsheet.
    pub(crate) fn grid(&self) -> Vec<Vec<Option<&str>>> {
        let header = ["key", "note", &self.source].into_iter().chain(self.languages.iter().map(String::as_str));
        let rows = self.rows.iter().map(|row| {
            let first = [&row.key, &row.note, &row.source].map(|text| Some(text.as_str()));
            first.into_iter().chain(row.cells.iter().map(Option::as_deref)).collect()
        });
        [header.map(Some).collect()].into_iter().chain(rows).collect()
    }
}

/// A form that a language needs, and its sentence if it has one.
pub(crate) type Slot = (Vec<Choice>, Option<String>);

/// The forms that a language needs for a message: the source's, with its own plurals, and any that it has added.
pub(crate) fn slots(source: &Text, own: Option<&Text>, plurals: &Plurals) -> Vec<Slot> {
    let under = |choice: Choice, inner: Vec<Slot>| {
        inner.into_iter().map(move |(form, text)| ([vec![choice.clone()], form].concat(), text))
    };
    let own_select = own.and_then(Text::as_select);
    if let Some(select) = own_select.filter(|own| source.as_select().is_none_or(|it| it.selector != own.selector)) {
        let variants = select.variants.iter();
        return variants
            .flat_map(|(name, text)| under(select.choice(name), slots(source, Some(text), plurals)))
            .collect();
    }
    let Text::Select(select) = source else {
        return vec![(Vec::new(), own.and_then(|own| own.resolve(&[])).map(str::to_owned))];
    };
    let mut names: Vec<&str> = select.variants.iter().map(|(name, _)| name.as_str()).collect();
    if let Some(forms) = plurals.for_select(select) {
        names.retain(|name| !CATEGORIES.contains(name) || *name == select.default);
        names.extend(forms.iter().map(|(name, _)| name));
    }
    names.extend(own_select.into_iter().flat_map(|own| &own.variants).map(|(name, _)| name.as_str()));
    let mut found = Vec::new();
    for (_, name) in names.iter().enumerate().filter(|(at, name)| !names[..*at].contains(name)) {
        // A translation with no selector is the default variant's.
        let text = own_select.map_or(own.filter(|_| *name == select.default), |own| own.variant(name));
        let inner = select.variant_or_default(name).map(|source| slots(source, text, plurals));
        found.extend(under(select.choice(name), inner.unwrap_or_default()));
    }
    found
}

impl Catalog {
    /// A file with the source language's messages, and what `languages` have of them. With no languages, it has all
    /// of the project's.
    ///
    /// # Errors
    /// When there are no messages, a language is not a tag, or a PO file would need other than one.
    pub fn export(&self, format: Format, languages: &[String]) -> Result<Vec<u8>> {
        let mut tags = Vec::new();
        for language in if languages.is_empty() { self.translations() } else { languages.to_vec() } {
            let tag = self.check_language(&language)?;
            tags.extend((tag != self.source_tag && !tags.contains(&tag)).then_some(tag));
        }
        if self.source().units.is_empty() {
            return Err(Diagnostic::error(format!("the project has no messages in `{}`", self.source_tag)));
        }
        if format == Format::Po && tags.len() != 1 {
            return Err(Diagnostic::error("a PO file holds one translation").help("name its language"));
        }
        let plurals: Vec<_> = tags.iter().map(|tag| Plurals::of(tag)).collect();
        let source_plurals = Plurals::of(&self.source_tag);
        let rows =
            self.source().units.iter().flat_map(|unit| self.rows(unit, &tags, &plurals, &source_plurals)).collect();
        let table = Table { source: self.source_tag.clone(), languages: tags, rows };
        match format {
            Format::Xlsx => xlsx::write(&table),
            Format::Csv => delimited::write(&table),
            Format::Po => Ok(po::write(&table).into_bytes()),
        }
    }

    fn rows(&self, unit: &Unit, tags: &[String], plurals: &[Plurals], source_plurals: &Plurals) -> Vec<Row> {
        let Some(source) = &unit.text else { return Vec::new() };
        let own = |tag: &String| self.languages.get(tag).and_then(|language| language.text(&unit.name));
        let columns: Vec<_> = tags.iter().zip(plurals).map(|(tag, plurals)| slots(source, own(tag), plurals)).collect();
        let mut forms: Vec<Vec<Choice>> = Vec::new();
        for (form, _) in slots(source, Some(source), source_plurals).iter().chain(columns.iter().flatten()) {
            forms.extend((!forms.contains(form)).then(|| form.clone()));
        }
        // Plural forms go from the least to `other`, and other variants stay as they are written.
        let seen = forms.concat();
        let rank = |choice: &Choice| {
            (CATEGORIES.iter().position(|name| *name == choice.variant), seen.iter().position(|it| it == choice))
        };
        forms.sort_by_cached_key(|form| form.iter().map(rank).collect::<Vec<_>>());

        let row = |form: &Vec<Choice>| {
            let cell = |slots: &Vec<Slot>| {
                slots.iter().find(|(own, _)| own == form).map(|it| it.1.clone().unwrap_or_default())
            };
            let mut notes: Vec<_> = [unit.comment.clone()].into_iter().filter(|it| !it.is_empty()).collect();
            for choice in form.iter().filter(|choice| is_plural(source, choice, source_plurals)) {
                for (tag, plurals) in tags.iter().zip(plurals) {
                    let examples = plurals.for_selector(&choice.selector).iter().find(|it| it.0 == choice.variant);
                    notes.extend(
                        examples.map(|(_, numbers)| format!("{tag}: {} = {}", choice.selector, numbers.join(", "))),
                    );
                }
            }
            Row {
                key: to_key(&unit.name, form),
                note: notes.join("\n"),
                source: source.resolve(form).unwrap_or_default().to_owned(),
                cells: columns.iter().map(cell).collect(),
            }
        };
        forms.iter().map(row).collect()
    }
}

fn is_plural(source: &Text, choice: &Choice, plurals: &Plurals) -> bool {
    let mut selects = source.all().into_iter().filter_map(Text::as_select);
    selects.any(|select| select.selector == choice.selector && plurals.for_select(select).is_some())
}
