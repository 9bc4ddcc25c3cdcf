//! Finds the keys and the languages in a spreadsheet's rows.

use maodian_markup::Diagnostic;

use crate::Result;
use crate::catalog::Catalog;
use crate::entry::{Entry, Origin};

const KEY_HEADERS: [&str; 6] = ["key", "keys", "id", "message", "键", "文案"];
const NOTE_HEADERS: [&str; 8] = ["note", "notes", "comment", "comments", "context", "no", "备注", "注释"];

pub(crate) struct Cell {
    /// From 0.
    pub(crate) column: usize,
    pub(crate) text: String,
    pub(crate) is_text: bool,
    pub(crate) origin: Origin,
}

/// Each row's cells that are not empty.
pub(crate) type Sheet = Vec<Vec<Cell>>;

/// The number of the header's row, and the column of the keys. Titles may lie above that row.
pub(crate) fn find_header(sheet: &Sheet, catalog: &Catalog) -> Option<(usize, usize)> {
    sheet.iter().enumerate().find_map(|(number, row)| {
        let named = |name: &&str| row.iter().find(|cell| cell.text.trim().eq_ignore_ascii_case(name));
        let keys = KEY_HEADERS.iter().find_map(named)?.column;
        row.iter().any(|cell| cell.column != keys && language_of(cell, catalog).is_some()).then_some((number, keys))
    })
}

pub(crate) fn no_header(name: &str) -> Diagnostic {
    Diagnostic::error(format!("`{name}` has no header")).help("one row must have `key` and language tags, such as `de`")
}

/// A header is a tag, or ends with one in brackets: `German (de)`.
fn language_of(header: &Cell, catalog: &Catalog) -> Option<String> {
    let name = header.text.trim().trim_end_matches([')', '）', ']']).rsplit(['(', '（', '[']).next()?;
    let tag = catalog.language_named(name)?;
    // `No` heads a column of row numbers, unless the project has Norwegian.
    (catalog.languages.contains_key(&tag) || !NOTE_HEADERS.contains(&tag.as_str())).then_some(tag)
}

/// The sentences of a sheet; `None` if it has no header.
pub(crate) fn entries(sheet: Sheet, catalog: &Catalog, faults: &mut Vec<Diagnostic>) -> Result<Option<Vec<Entry>>> {
    let Some((header, keys)) = find_header(&sheet, catalog) else { return Ok(None) };
    let mut columns: Vec<(usize, String)> = Vec::new();
    for cell in sheet[header].iter().filter(|cell| cell.column != keys) {
        let name = cell.text.trim();
        match language_of(cell, catalog) {
            Some(tag) if columns.iter().any(|(_, known)| *known == tag) => {
                return Err(cell.origin.error(&format!("two columns are headed `{tag}`")));
            }
            Some(tag) => columns.push((cell.column, tag)),
            None if NOTE_HEADERS.contains(&name.to_lowercase().as_str()) => {}
            None => faults.push(
                (cell.origin.warning(&format!("the column `{name}` is left out")))
                    .help("head a language's column with its tag, such as `de`"),
            ),
        }
    }
    let last_headed = sheet[header].last().map_or(0, |cell| cell.column);
    let header_key = sheet[header].iter().find(|cell| cell.column == keys).map(|cell| cell.text.trim().to_owned());
    let mut entries = Vec::new();
    for row in sheet.into_iter().skip(header + 1) {
        let key = row.iter().find(|cell| cell.column == keys).map(|cell| cell.text.trim().to_owned());
        if key == header_key {
            continue;
        }
        // In a text file, a comma outside quotes pushes the rest of a sentence into the next column.
        if let Some(cell) = row.last().filter(|it| it.column > last_headed && matches!(it.origin, Origin::Line(_))) {
            let fault = cell.origin.error("this row has more cells than the header");
            faults.push(fault.help("put text that holds the separator in double quotes"));
            continue;
        }
        for Cell { column, text, is_text, origin } in row {
            let Some((_, language)) = columns.iter().find(|(own, _)| *own == column) else { continue };
            match &key {
                Some(key) => {
                    entries.push(Entry { key: key.clone(), language: language.clone(), text, is_text, origin })
                }
                None => faults.push(origin.warning("this text has no key, and is left out")),
            }
        }
    }
    Ok(Some(entries))
}
