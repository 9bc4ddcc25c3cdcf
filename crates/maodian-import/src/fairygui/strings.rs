//! String tables, which become Fluent files.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write as _;

use maodian_vfs::Entry;

use super::read::Node;
use crate::{Imported, Report, Source};

/// What people call languages in the names of files and branches.
const LANGUAGES: [(&str, &str); 14] = [
    ("en", "english eng 英文 英语"),
    ("zh-CN", "chinese cn chs sc zhcn schinese 中文 简体 简体中文"),
    ("zh-TW", "tw cht tc zhtw tchinese 繁体 繁體 繁体中文 繁體中文"),
    ("ja", "japanese jp 日文 日语"),
    ("ko", "korean kr 韩文 韩语"),
    ("de", "german 德语"),
    ("fr", "french 法语"),
    ("es", "spanish 西班牙语"),
    ("pt", "portuguese 葡萄牙语"),
    ("ru", "russian 俄语"),
    ("th", "thai 泰语"),
    ("vi", "vietnamese vn 越南语"),
    ("ar", "arabic 阿拉伯语"),
    ("it", "italian 意大利语"),
];

pub(super) struct Strings {
    tables: Vec<Table>,
    /// By name: the original, and then the text of each table, as Fluent patterns.
    messages: BTreeMap<String, Vec<String>>,
    used_keys: HashSet<String>,
}

struct Table {
    tag: String,
    path: String,
    texts: BTreeMap<String, String>,
}

impl Strings {
    /// Reads the tables, which are XML files anywhere outside the packages.
    pub(super) fn read(source: &Source, report: &mut Report) -> Self {
        let is_outside =
            |path: &str| !path.starts_with("assets") && !path.starts_with('.') && !path.starts_with("plugins");
        let mut paths =
            source.files().walk_where(|(Entry::File(path) | Entry::Folder(path))| is_outside(path)).unwrap_or_default();
        paths.retain(|path| maodian_vfs::extension(path) == "xml");
        let mut tables: Vec<Table> = Vec::new();
        for path in paths {
            let root = match Node::read(source, &path) {
                Ok(root) if root.name == "resources" => root,
                Ok(_) => continue,
                Err(error) => {
                    report.dropped(&path, format!("this may be a string table, but can't be read: {error}"));
                    continue;
                }
            };
            let entry = |node: &Node| Some((node.get("name")?.to_owned(), node.content.clone()));
            let texts: BTreeMap<_, _> = root.children("string").filter_map(entry).collect();
            let stem = &path[..path.len() - ".xml".len()];
            let tag = stem.rsplit('/').find_map(language_tag).unwrap_or_else(|| {
                // The tags from `qaa` are set aside for private use.
                let tag = format!("qa{}", char::from(b'a' + (tables.len() % 26) as u8));
                report.approximated(&path, format!("its name tells no language, so it is `{tag}`; rename that file"));
                tag
            });
            match tables.iter_mut().find(|table| table.tag == tag) {
                Some(table) => table.texts.extend(texts),
                None => tables.push(Table { tag, path, texts }),
            }
        }
        Self { tables, messages: BTreeMap::new(), used_keys: HashSet::new() }
    }

    /// The translations of a key, if any table has one. A table that lacks it gives `original`.
    pub(super) fn translations(&self, key: &str, original: &str) -> Option<Vec<String>> {
        let text_in = |table: &Table| table.texts.get(key).map_or(original, String::as_str).to_owned();
        let is_translated = self.tables.iter().any(|table| table.texts.contains_key(key));
        is_translated.then(|| self.tables.iter().map(text_in).collect())
    }

    /// Adds a message, and returns its name. `values` are the original and its translations, as attributes take them.
    pub(super) fn add(&mut self, key: &str, wanted_name: &str, values: &[String]) -> String {
        self.used_keys.insert(key.into());
        let words = wanted_name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        let mut base = words.collect::<Vec<_>>().join("-");
        if !base.starts_with(|c: char| c.is_ascii_alphabetic()) {
            base.insert_str(0, "text-");
        }
        let patterns: Vec<_> = values.iter().map(|value| pattern(value)).collect();
        let mut name = base.clone();
        let mut number = 1;
        while self.messages.get(&name).is_some_and(|known| *known != patterns) {
            number += 1;
            name = format!("{base}-{number}");
        }
        self.messages.insert(name.clone(), patterns);
        name
    }

    /// Adds the Fluent files, and returns the tag of the language that the project is written in.
    pub(super) fn write(&self, imported: &mut Imported) -> Option<String> {
        for table in &self.tables {
            for key in table.texts.keys().filter(|key| !self.used_keys.contains(*key)) {
                imported.report.dropped(&table.path, format!("the string `{key}`, which no text uses"));
            }
        }
        if self.messages.is_empty() {
            return None;
        }
        // The source doesn't say what its own language is.
        let is_chinese =
            self.messages.values().any(|texts| texts[0].contains(|c| ('\u{4e00}'..='\u{9fff}').contains(&c)));
        let guess = if is_chinese { "zh-CN" } else { "en" };
        let is_copy = |at: usize| self.messages.values().all(|texts| texts[0] == texts[at + 1]);
        let is_taken = self.tables.iter().position(|table| table.tag == guess).is_some_and(|at| !is_copy(at));
        let original = if is_taken { "qzz" } else { guess };
        for (at, tag) in std::iter::once(original).chain(self.tables.iter().map(|table| table.tag.as_str())).enumerate()
        {
            let mut file = String::new();
            for (name, texts) in &self.messages {
                _ = writeln!(file, "{name} = {}", texts[at]);
            }
            imported.add(format!("languages/{tag}.ftl"), file);
        }
        Some(original.into())
    }
}

/// The language that a name such as `en`, `lang_zh-TW` or `Japanese` stands for.
pub(super) fn language_tag(name: &str) -> Option<String> {
    let name = name.to_lowercase();
    let words: Vec<_> = name.split(['_', '-', '.', ' ']).collect();
    let is_code = |word: &str| word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_lowercase()) && word != "ui";
    let known = |word: &str| LANGUAGES.iter().find(|(_, names)| names.split(' ').any(|name| name == word));
    match words[..] {
        [.., language, region] if is_code(language) && is_code(region) => {
            Some(format!("{language}-{}", region.to_uppercase()))
        }
        [.., "zh", script @ ("hans" | "hant")] => Some(format!("zh-H{}", &script[1..])),
        _ => words.iter().rev().find_map(|word| {
            known(word).map(|(tag, _)| (*tag).to_owned()).or_else(|| is_code(word).then(|| (*word).to_owned()))
        }),
    }
}

/// An attribute's value as a Fluent pattern on one line. Its expressions are the names of parameters.
fn pattern(value: &str) -> String {
    let mut pattern = String::new();
    for piece in super::write::pieces(value) {
        match piece {
            super::write::Piece::Expression(name) => _ = write!(pattern, "{{ ${name} }}"),
            super::write::Piece::Text(text) => {
                for c in text.chars() {
                    match c {
                        '{' | '}' => _ = write!(pattern, "{{\"{c}\"}}"),
                        _ if c.is_control() => _ = write!(pattern, "{{\"\\u{:04X}\"}}", u32::from(c)),
                        _ => pattern.push(c),
                    }
                }
            }
        }
    }
    // Fluent trims a pattern, and refuses an empty one.
    let start = if pattern.is_empty() || pattern.starts_with(' ') { "{\"\"}" } else { "" };
    let end = if pattern.ends_with(' ') { "{\"\"}" } else { "" };
    format!("{start}{pattern}{end}")
}
