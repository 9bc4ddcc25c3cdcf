//! Gettext's PO files. A sentence's key is its `msgctxt`, so each form of a message is an entry of its own.

use std::fmt::Write;
use std::path::Path;

use maodian_markup::{Diagnostic, Source};

use crate::Result;
use crate::catalog::Catalog;
use crate::entry::{Entry, Origin};
use crate::export::Table;

const ESCAPES: [(char, char); 9] = [
    ('\\', '\\'),
    ('"', '"'),
    ('\n', 'n'),
    ('\t', 't'),
    ('\r', 'r'),
    ('\x07', 'a'),
    ('\x08', 'b'),
    ('\x0b', 'v'),
    ('\x0c', 'f'),
];

pub(crate) fn write(table: &Table) -> String {
    let tag = |tag: &str| tag.replace('-', "_");
    let header = format!(
        "Project-Id-Version: \nPO-Revision-Date: \nLast-Translator: \nLanguage-Team: \nLanguage: {}\nMIME-Version: 1.0\n\
         Content-Type: text/plain; charset=UTF-8\nContent-Transfer-Encoding: 8bit\nX-Source-Language: {}\n",
        tag(&table.languages.concat()),
        tag(&table.source)
    );
    let mut file = format!("msgid \"\"\nmsgstr {}\n", quote(&header));
    for row in &table.rows {
        let Some(Some(translation)) = row.cells.first() else { continue };
        file.push('\n');
        for line in row.note.lines() {
            _ = writeln!(file, "#. {line}");
        }
        _ = writeln!(file, "msgctxt {}\nmsgid {}\nmsgstr {}", quote(&row.key), quote(&row.source), quote(translation));
    }
    file
}

fn quote(text: &str) -> String {
    let escape =
        |letter: char| ESCAPES.iter().find(|it| it.0 == letter).map_or(letter.into(), |it| format!("\\{}", it.1));
    let lines: Vec<_> = text
        .split_inclusive('\n')
        .map(|line| format!("\"{}\"", line.chars().map(escape).collect::<String>()))
        .collect();
    match &lines[..] {
        [only] => only.clone(),
        _ => ["\"\"".to_owned()].into_iter().chain(lines).collect::<Vec<_>>().join("\n"),
    }
}

/// The text of a string in quotes, which may be followed by a comment.
fn unquote(written: &str) -> Option<String> {
    let mut letters = written.strip_prefix('"')?.chars();
    let mut text = String::new();
    loop {
        match letters.next()? {
            '"' => break,
            '\\' => {
                let escape = letters.next()?;
                text.push(ESCAPES.iter().find(|it| it.1 == escape)?.0);
            }
            letter => text.push(letter),
        }
    }
    let rest = letters.as_str().trim();
    (rest.is_empty() || rest.starts_with('#')).then_some(text)
}

/// An entry as it is written: each keyword with its text and its line.
#[derive(Default)]
struct Record {
    is_fuzzy: bool,
    fields: Vec<(String, String, Origin)>,
}

impl Record {
    fn field(&self, keyword: &str) -> Option<(&str, &Origin)> {
        self.fields.iter().find(|(own, ..)| own == keyword).map(|(_, text, origin)| (text.as_str(), origin))
    }
}

fn records(name: &str, bytes: &[u8]) -> Result<Vec<Record>> {
    let source = Source::decode(name, bytes)?;
    let mut records = vec![];
    let mut record = Record::default();
    let mut end = 0;
    for written in source.text().split_inclusive(['\r', '\n']) {
        let origin = Origin::Line(source.place(end..end + written.trim_end().len()));
        end += written.len();
        let line = written.trim();
        let (keyword, string) = line.split_at(line.find('"').unwrap_or(line.len()));
        let keyword = keyword.trim_end();
        let starts_entry = line.starts_with('#') || ["msgctxt", "msgid"].contains(&keyword);
        if starts_entry && record.fields.last().is_some_and(|(last, ..)| last.starts_with("msgstr")) {
            records.push(std::mem::take(&mut record));
        }
        if line.is_empty() || line.starts_with('#') {
            // The flag of an obsolete entry ends with that entry.
            record.is_fuzzy &= !line.starts_with("#~");
            record.is_fuzzy |=
                line.strip_prefix("#,").is_some_and(|flags| flags.split(',').any(|it| it.trim() == "fuzzy"));
            continue;
        }
        let is_known =
            ["", "msgctxt", "msgid", "msgid_plural", "msgstr"].contains(&keyword) || keyword.starts_with("msgstr[");
        let text = unquote(string).filter(|_| is_known && record.field(keyword).is_none());
        match (text, keyword, record.fields.last_mut()) {
            (Some(text), "", Some((_, so_far, _))) => so_far.push_str(&text),
            (Some(text), keyword, _) if !keyword.is_empty() => record.fields.push((keyword.into(), text, origin)),
            _ => {
                let help = "write text in double quotes, with `\\\"` for a quote and `\\\\` for a backslash";
                return Err(origin.error("this line is not valid in a PO file").help(help));
            }
        }
    }
    records.push(record);
    Ok(records)
}

/// The language is the header's, or else `wanted`, or else the file's name.
pub(crate) fn read(
    name: &str,
    bytes: &[u8],
    catalog: &Catalog,
    wanted: Option<&String>,
    faults: &mut Vec<Diagnostic>,
) -> Result<Vec<Entry>> {
    let mut records = records(name, bytes)?;
    let is_header = |record: &mut Record| {
        record.field("msgctxt").is_none() && record.field("msgid").is_some_and(|it| it.0.is_empty())
    };
    let header = records.extract_if(.., is_header).last().unwrap_or_default();
    let mut lines = header.field("msgstr").map_or("", |it| it.0).lines();
    let declared = lines.find_map(|line| line.strip_prefix("Language:"));
    let stem = Path::new(name).file_stem().and_then(|stem| stem.to_str());
    let language =
        [declared, wanted.map(String::as_str), stem].into_iter().flatten().find_map(|it| catalog.language_named(it));
    let language = language.ok_or_else(|| {
        Diagnostic::error(format!("`{name}` doesn't name its language")).help("set it in the translation's properties")
    })?;

    let mut entries = Vec::new();
    for record in records {
        let Some((_, _, start)) = record.fields.first() else { continue };
        let (Some((key, _)), Some((source, source_origin)), Some((text, origin))) =
            (record.field("msgctxt"), record.field("msgid"), record.field("msgstr"))
        else {
            let fault = start.error("this entry needs a `msgctxt` with its key, a `msgid` and one `msgstr`");
            faults.push(fault.help("start from an exported file, which has an entry for each plural form"));
            continue;
        };
        let entry = |language: &str, text: &str, origin: &Origin| Entry {
            key: key.trim().into(),
            language: language.into(),
            text: text.into(),
            is_text: true,
            origin: origin.clone(),
        };
        if record.is_fuzzy && !text.is_empty() {
            faults.push(origin.warning(&format!("`{key}` is marked as needing work, and is left out")));
        } else if !text.trim().is_empty() {
            entries.extend((language != catalog.source_tag).then(|| entry(&catalog.source_tag, source, source_origin)));
            entries.push(entry(&language, text, origin));
        }
    }
    Ok(entries)
}
