//! CSV, and its kin with semicolons or tabs.

use std::rc::Rc;

use maodian_markup::{Diagnostic, Source};

use crate::Result;
use crate::catalog::Catalog;
use crate::entry::Origin;
use crate::export::Table;
use crate::sheet::{Cell, Sheet, find_header, no_header};

/// Without it, Excel reads the file in the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Put before a text that a spreadsheet would take for a formula, a number or a date.
const GUARD: char = '\'';
/// The words that a number, a date or a time may hold, apart from the names of months.
const VALUE_WORDS: [&str; 12] = ["e", "a", "p", "am", "pm", "t", "z", "年", "月", "日", "时", "分"];
const MONTHS: &str = "january february march april may june july august september october november december";

/// Whether a spreadsheet would change this text as it opens the file.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches([GUARD, ' ']).trim().to_lowercase();
    let is_month = |word: &str| word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    let mut words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let is_value = text.contains(char::is_numeric) && words.all(|word| VALUE_WORDS.contains(&word) || is_month(word));
    is_value || text.starts_with(['=', '+', '-', '@', '#', '＝', '＋', '－', '＠']) || text == "true" || text == "false"
}

pub(crate) fn write(table: &Table) -> Result<Vec<u8>> {
    let failed = |error: &dyn std::fmt::Display| Diagnostic::error(error.to_string());
    let start = BYTE_ORDER_MARK.as_bytes().to_vec();
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(start);
    for row in table.grid() {
        let guarded = |text: &str| if needs_guard(text) { format!("{GUARD}{text}") } else { text.to_owned() };
        writer
            .write_record(row.iter().map(|cell| guarded(cell.unwrap_or_default())))
            .map_err(|error| failed(&error))?;
    }
    writer.into_inner().map_err(|error| failed(&error))
}

/// The separator is the one that gives a header: Excel's depends on the country.
pub(crate) fn read(name: &str, bytes: &[u8], catalog: &Catalog) -> Result<Sheet> {
    let source =
        Source::decode(name, bytes).map_err(|fault| fault.help("in Excel, choose `CSV UTF-8`, or save as `.xlsx`"))?;
    let mut sheets = [b',', b';', b'\t', b'|'].into_iter().map(|separator| split(&source, separator));
    let (sheet, fault) =
        sheets.find(|(sheet, _)| find_header(sheet, catalog).is_some()).ok_or_else(|| no_header(name))?;
    fault.map_or(Ok(sheet), Err)
}

/// The rows, and the first quote that is not closed, which would swallow the rows after it.
fn split(source: &Rc<Source>, separator: u8) -> (Sheet, Option<Diagnostic>) {
    let text = source.text();
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let mut sheet = Vec::new();
    let mut fault = None;
    while reader.read_record(&mut record).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let written = text[record.position().map_or(0, |at| at.byte() as usize)..end].trim_start_matches(['\r', '\n']);
        let start = end - written.len();
        let origin = Origin::Line(source.place(start..start + written.find(['\r', '\n']).unwrap_or(written.len())));
        let as_written = |cell: &str| format!("\"{}\"", cell.replace('"', "\"\""));
        if fault.is_none()
            && record.iter().any(|cell| cell.contains(['\r', '\n']) && !written.contains(&as_written(cell)))
        {
            fault = Some(
                origin.error("a double quote in this row is not closed").help("inside quotes, write a quote twice"),
            );
        }
        let cell = |(column, text): (usize, &str)| {
            let plain =
                text.trim_start_matches(' ').strip_prefix(GUARD).filter(|rest| needs_guard(rest)).unwrap_or(text);
            // What Excel leaves of a sentence that it took for a formula.
            let is_text = !["#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#N/A", "#ERROR!"].contains(&text);
            Cell { column, text: plain.to_owned(), is_text, origin: origin.clone() }
        };
        sheet.push(record.iter().enumerate().filter(|(_, text)| !text.trim().is_empty()).map(cell).collect());
    }
    (sheet, fault)
}
