//! Works out what a translator's file changes. Nothing is written here.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use maodian_markup::Diagnostic;

use crate::catalog::{Catalog, FOLDER, Language};
use crate::entry::Entry;
use crate::export::slots;
use crate::plurals::Plurals;
use crate::text::{Choice, Select, Text, parse_key, to_key, variables};
use crate::{Format, Result, delimited, fluent, po, sheet, xlsx};

/// What importing a file would do.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Import {
    /// The path and the new text of each file that changes or is new.
    pub files: Vec<(String, String)>,
    /// How many messages change, in each language that has any.
    pub changed: BTreeMap<String, usize>,
    /// How many messages the file has differently in the source language, when that is not imported.
    pub source_differences: usize,
    /// A message with an error is left as it was. The others are imported.
    pub faults: Vec<Diagnostic>,
}

/// The sentences that a file gives for one message of one language.
type Given<'a> = Vec<(Vec<Choice>, &'a Entry)>;

impl Catalog {
    /// Reads a translator's file, whose `name` gives its format. It takes these `languages`, or with none all but the
    /// source language, which may have changed since the export. An empty cell changes nothing.
    ///
    /// # Errors
    /// When the file as a whole can't be read.
    pub fn import(&self, name: &str, bytes: &[u8], languages: &[String]) -> Result<Import> {
        let wanted = languages.iter().map(|tag| self.check_language(tag)).collect::<Result<Vec<_>>>()?;
        let mut import = Import::default();
        let entries = self.entries(name, bytes, wanted.first(), &mut import.faults)?;
        if let Some(tag) = wanted.iter().find(|tag| entries.iter().all(|entry| entry.language != **tag)) {
            import.faults.push(Diagnostic::warning(format!("`{name}` has no text in `{tag}`")));
        }
        let none = Language::default();
        for (tag, mut messages) in self.by_message(&entries, &mut import.faults) {
            let language = self.languages.get(tag).unwrap_or(&none);
            if !(if wanted.is_empty() { tag != self.source_tag } else { wanted.iter().any(|it| it == tag) }) {
                if tag == self.source_tag {
                    self.compare_source(&messages, &mut import);
                }
                continue;
            }
            let plurals = Plurals::of(tag);
            let mut patterns = Vec::new();
            for unit in &self.source().units {
                let Some((given, source)) = messages.remove(unit.name.as_str()).zip(unit.text.as_ref()) else {
                    continue;
                };
                let message = Message { name: &unit.name, source, old: language.text(&unit.name), plurals: &plurals };
                match message.merge(&given, tag == self.source_tag, &mut import.faults) {
                    Ok(pattern) => patterns.extend(pattern.map(|pattern| (unit.name.as_str(), pattern))),
                    Err(fault) => import.faults.push(fault),
                }
            }
            import.changed.extend((!patterns.is_empty()).then(|| (tag.to_owned(), patterns.len())));
            import.files.extend(self.rewrite(tag, language, patterns));
        }
        Ok(import)
    }

    fn entries(
        &self,
        name: &str,
        bytes: &[u8],
        wanted: Option<&String>,
        faults: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Entry>> {
        let sheets = match Format::of(name)? {
            Format::Po => return po::read(name, bytes, self, wanted, faults),
            Format::Csv => vec![delimited::read(name, bytes, self)?],
            Format::Xlsx => xlsx::read(name, bytes)?,
        };
        let mut tables = Vec::new();
        for own in sheets {
            tables.extend(sheet::entries(own, self, faults)?);
        }
        if tables.is_empty() { Err(sheet::no_header(name)) } else { Ok(tables.into_iter().flatten().collect()) }
    }

    fn by_message<'a>(
        &self,
        entries: &'a [Entry],
        faults: &mut Vec<Diagnostic>,
    ) -> BTreeMap<&'a str, BTreeMap<&'a str, Given<'a>>> {
        let mut all: BTreeMap<_, BTreeMap<_, Given<'_>>> = BTreeMap::new();
        let mut unknown = BTreeSet::new();
        for entry in entries {
            match parse_key(&entry.key).filter(|(name, _)| self.source().text(name).is_some()) {
                Some((name, form)) => {
                    all.entry(entry.language.as_str()).or_default().entry(name).or_default().push((form, entry))
                }
                None if unknown.insert(&entry.key) => {
                    faults.push(
                        entry.origin.warning(&format!("there is no message `{}`, so this is left out", entry.key)),
                    );
                }
                None => {}
            }
        }
        all
    }

    /// Warns of the sentences that were translated from other words than the project has now.
    fn compare_source(&self, messages: &BTreeMap<&str, Given<'_>>, import: &mut Import) {
        for (name, given) in messages {
            let now =
                |form: &[Choice]| self.source().text(name).and_then(|text| text.resolve(form)).unwrap_or_default();
            if let Some((_, entry)) = given.iter().find(|(form, entry)| tidy(&entry.text, now(form)) != now(form)) {
                import.source_differences += 1;
                let message = format!("the project has another text for `{}` in `{}`", entry.key, entry.language);
                import.faults.push(entry.origin.warning(&message).help("check that its translations still fit"));
            }
        }
    }

    /// The language's files with these patterns in them, and every other byte as it was.
    fn rewrite(&self, tag: &str, language: &Language, mut patterns: Vec<(&str, String)>) -> Vec<(String, String)> {
        let mut edits: BTreeMap<String, Vec<(Range<usize>, String)>> = BTreeMap::new();
        let text_of =
            |path: &str| language.files.iter().find(|file| file.path() == path).map_or("", |file| file.text());
        let mut last_added = "";
        // At a file's end, a new attribute of its last message must come before the new messages.
        patterns.sort_by_key(|(name, _)| name.split('.').next().and_then(|message| language.unit(message)).is_none());
        for (name, pattern) in patterns {
            let (message, attribute) =
                name.split_once('.').map_or((name, None), |(message, rest)| (message, Some(rest)));
            // An attribute's lines are indented once more than its message's.
            let pattern = if attribute.is_some() { pattern.replace('\n', "\n    ") } else { pattern };
            let line = attribute.map_or(pattern.clone(), |attribute| format!("\n    .{attribute} ={pattern}"));
            let path_of = |file: usize| language.files[file].path().to_owned();
            let (path, range, text) = match (language.unit(name), language.unit(message)) {
                (Some(unit), _) => (path_of(unit.file), unit.value.clone(), pattern),
                (None, Some(unit)) => (path_of(unit.file), unit.message_end..unit.message_end, line),
                (None, None) => {
                    let path = self.file_for(tag, language, name);
                    let end = text_of(&path).trim_end().len();
                    let is_started = std::mem::replace(&mut last_added, message) == message;
                    (path, end..end, if is_started { line } else { format!("\n{message} ={line}") })
                }
            };
            edits.entry(path).or_default().push((range, text));
        }
        let apply = |(path, mut edits): (String, Vec<(Range<usize>, String)>)| {
            let old = text_of(&path);
            let line_end = if old.contains("\r\n") { "\r\n" } else { "\n" };
            edits.sort_by_key(|(range, _)| range.start);
            let mut new = String::new();
            let mut copied = 0;
            for (range, text) in edits {
                new += &old[copied.min(range.start)..range.start];
                new += &(if new.is_empty() { text.trim_start() } else { &text }).replace('\n', line_end);
                copied = range.end;
            }
            new += if copied < old.len() { &old[copied..] } else { line_end };
            (path, new)
        };
        edits.into_iter().map(apply).collect()
    }

    /// A new message goes to the file that is named as the source's, or else to the language's first.
    fn file_for(&self, tag: &str, language: &Language, name: &str) -> String {
        let source = self.source().unit(name).map_or("", |unit| self.source().files[unit.file].path());
        let inner = source.splitn(3, '/').nth(2);
        let mirror = inner.map_or(format!("{FOLDER}/{tag}.ftl"), |inner| format!("{FOLDER}/{tag}/{inner}"));
        let mut own = language.files.iter().map(|file| file.path());
        let has_folder = inner.is_some() && own.clone().any(|path| path.starts_with(&format!("{FOLDER}/{tag}/")));
        if has_folder || own.clone().any(|path| path == mirror) {
            mirror
        } else {
            own.next().map_or(mirror, str::to_owned)
        }
    }
}

/// A cell's sentence. Stray spaces at its ends go, unless the text that it stands for has such spaces.
fn tidy(cell: &str, like: &str) -> String {
    let text = cell.replace("\r\n", "\n").replace('\r', "\n");
    if like == like.trim() { text.trim().to_owned() } else { text }
}

/// Whether `new` is `old` as a file in another encoding keeps it, with a `?` for each character that it lacks.
fn has_lost_characters(old: &str, new: &str) -> bool {
    let is_lost = |(old, new): (char, char)| old == new || (new == '?' && !old.is_ascii() && old != '？');
    old != new && old.chars().count() == new.chars().count() && old.chars().zip(new.chars()).all(is_lost)
}

/// One message of one language.
struct Message<'a> {
    name: &'a str,
    source: &'a Text,
    old: Option<&'a Text>,
    plurals: &'a Plurals,
}

impl Message<'_> {
    /// Its new pattern, or `None` if the file says what it says already.
    fn merge(&self, given: &Given<'_>, is_source: bool, faults: &mut Vec<Diagnostic>) -> Result<Option<String>> {
        let mut sentences = Vec::new();
        let mut seen = HashMap::new();
        for (form, entry) in given {
            let sentence = self.sentence(form, entry)?;
            if seen.insert(form, sentence.clone()).is_some_and(|earlier| earlier != sentence) {
                return Err(entry
                    .origin
                    .error(&format!("`{}` has two different texts in `{}`", entry.key, entry.language)));
            }
            let is_new = self.old.and_then(|old| old.resolve(form)) != Some(&sentence);
            sentences.push((form, *entry, sentence, is_new));
        }
        let Some((_, first, ..)) = sentences.iter().find(|(.., is_new)| *is_new) else { return Ok(None) };
        let mut text = self.old.cloned();
        // The source's column repeats its default beside the forms that only other languages have.
        for (form, entry, sentence, is_new) in sentences.iter().filter(|(.., is_new)| *is_new || !is_source) {
            let conflict = || entry.origin.error(&format!("`{}` has other forms in `{}`", self.name, entry.language));
            text = Some(Text::with(text, form, sentence, self.source).ok_or_else(conflict)?);
            let unknown = variables(sentence).find(|name| *is_new && !is_source && !self.source_reads(name));
            if let Some(name) = unknown.filter(|_| sentence.contains('{')) {
                faults.push(entry.origin.warning(&format!("`{}` has no variable `${name}` in the source", entry.key)));
            }
        }
        let Some(text) = text else { return Ok(None) };
        if let Some(select) =
            text.all().into_iter().filter_map(Text::as_select).find(|it| it.variant(&it.default).is_none())
        {
            let key = to_key(self.name, &[select.choice(&select.default)]);
            return Err(first.origin.error(&format!(
                "`{key}` needs a text in `{}`, since the other forms fall back to it",
                first.language
            )));
        }
        let pattern = fluent::write(&text, 1);
        fluent::parse(&pattern).map_err(|why| first.origin.error(&format!("`{}`: {}", first.key, why.message())))?;
        if let Some((form, _)) = slots(self.source, Some(&text), self.plurals).into_iter().find(|it| it.1.is_none()) {
            let key = to_key(self.name, &form);
            faults.push(
                first
                    .origin
                    .warning(&format!("`{key}` has no text in `{}`, and will show the default form", first.language)),
            );
        }
        Ok(Some(pattern))
    }

    /// An entry's sentence, spelt as the project's own are, so that the two can be compared.
    fn sentence(&self, form: &[Choice], entry: &Entry) -> Result<String> {
        let old = self.old.and_then(|old| old.resolve(form));
        let source = self.source.resolve(form).unwrap_or_default();
        let text = tidy(&entry.text, old.filter(|old| *old != old.trim()).unwrap_or(source));
        if Some(text.as_str()) == old {
            return Ok(text);
        }
        if !entry.is_text && text != source {
            let fault =
                entry.origin.error(&format!("the spreadsheet has made `{}` a number, a date or a formula", entry.key));
            return Err(fault.help("format the cell as text, and type it again"));
        }
        if old.is_some_and(|old| has_lost_characters(old, &text)) {
            let fault = entry.origin.error(&format!("characters of `{}` have become question marks", entry.key));
            return Err(fault.help("in Excel, choose `CSV UTF-8`, or save as `.xlsx`"));
        }
        let parsed = fluent::parse(&fluent::write(&Text::Plain(text.clone()), 1)).map_err(|why| {
            let fault = entry.origin.error(&format!("`{}`: {}", entry.key, why.message()));
            fault.maybe_help(why.helps().next().map(str::to_owned))
        })?;
        Ok(if let Text::Plain(respelt) = parsed { respelt } else { text })
    }

    fn source_reads(&self, variable: &str) -> bool {
        self.source.all().into_iter().any(|text| match text {
            Text::Plain(written) | Text::Select(Select { selector: written, .. }) => {
                variables(written).any(|name| name == variable)
            }
        })
    }
}
