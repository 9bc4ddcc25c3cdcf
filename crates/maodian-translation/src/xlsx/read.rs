//! Reads the cells of every sheet that is not hidden.

use std::io::{Cursor, Read};

use maodian_markup::{Diagnostic, Source};
use roxmltree::{Document, Node};
use zip::ZipArchive;

use super::{column_name, escaped_character};
use crate::Result;
use crate::entry::Origin;
use crate::sheet::{Cell, Sheet};

/// The most that a workbook's XML, and the text of its cells, may each unpack to.
const MOST_BYTES: usize = 256 << 20;
/// How both an `.xls` file and a workbook with a password start.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

struct Workbook<'a> {
    name: &'a str,
    zip: ZipArchive<Cursor<&'a [u8]>>,
    xml_bytes: usize,
    text_bytes: usize,
}

pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<Vec<Sheet>> {
    if bytes.starts_with(COMPOUND_FILE) {
        let fault = Diagnostic::error(format!("`{name}` has a password, or is in Excel's old format"));
        return Err(fault.help("save it as `.xlsx`, without a password"));
    }
    let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(name, &error))?;
    let mut workbook = Workbook { name, zip, xml_bytes: 0, text_bytes: 0 };
    let relations = workbook.part("xl/_rels/workbook.xml.rels")?;
    let relations = parse(name, &relations)?;
    let target = |attribute: &str, is_it: &dyn Fn(&str) -> bool| {
        let relation = relations.descendants().find(|node| node.attribute(attribute).is_some_and(is_it))?;
        let path = relation.attribute("Target")?;
        Some(path.strip_prefix('/').map_or(format!("xl/{path}"), str::to_owned))
    };
    let mut shared = Vec::new();
    if let Some(path) = target("Type", &|kind| kind.ends_with("/sharedStrings")) {
        let xml = workbook.part(&path)?;
        shared.extend(children(parse(name, &xml)?.root_element(), "si").map(text_of));
    }
    let listing = workbook.part("xl/workbook.xml")?;
    let mut sheets = Vec::new();
    for sheet in parse(name, &listing)?.descendants().filter(|node| node.tag_name().name() == "sheet") {
        let id = sheet.attributes().find(|attribute| attribute.name() == "id").map(|attribute| attribute.value());
        let is_shown = sheet.attribute("state").is_none_or(|state| state == "visible");
        if let Some(path) = target("Id", &|own| Some(own) == id).filter(|_| is_shown) {
            sheets.push(workbook.sheet(&path, sheet.attribute("name").unwrap_or_default(), &shared)?);
        }
    }
    Ok(sheets)
}

impl Workbook<'_> {
    fn part(&mut self, path: &str) -> Result<String> {
        let mut bytes = Vec::new();
        let file = self.zip.by_name(path).map_err(|error| damaged(self.name, &format!("{path}: {error}")))?;
        let room = (MOST_BYTES - self.xml_bytes) as u64;
        let is_too_large = file.size() > room;
        if !is_too_large {
            file.take(room).read_to_end(&mut bytes).map_err(|error| damaged(self.name, &error))?;
        }
        self.xml_bytes += bytes.len();
        if is_too_large { Err(too_large(self.name)) } else { Ok(Source::decode(path, &bytes)?.text().to_owned()) }
    }

    fn sheet(&mut self, path: &str, title: &str, shared: &[String]) -> Result<Sheet> {
        let xml = self.part(path)?;
        let document = parse(self.name, &xml)?;
        let mut sheet = Vec::new();
        let mut number = 0_usize;
        for row in children(document.root_element(), "sheetData").flat_map(|data| children(data, "row")) {
            // A row or a cell that doesn't give its place follows the one before.
            number = row.attribute("r").and_then(|given| given.parse().ok()).unwrap_or(number.saturating_add(1));
            let mut next_column = 0;
            let mut cells = Vec::new();
            for cell in children(row, "c") {
                let column = cell.attribute("r").and_then(column_number).unwrap_or(next_column);
                next_column = column + 1;
                let (text, is_text) = content(cell, shared);
                self.text_bytes += text.len();
                if self.text_bytes > MOST_BYTES {
                    return Err(too_large(self.name));
                }
                if !text.trim().is_empty() {
                    let origin = Origin::Cell(format!("{}, {title}!{}{number}", self.name, column_name(column)));
                    cells.push(Cell { column, text, is_text, origin });
                }
            }
            sheet.push(cells);
        }
        Ok(sheet)
    }
}

/// A cell's value, and whether that is text. A formula counts as its last result.
fn content(cell: Node<'_, '_>, shared: &[String]) -> (String, bool) {
    let inner = |name| children(cell, name).next().and_then(|node| node.text()).unwrap_or_default();
    match (cell.attribute("t"), inner("v")) {
        (Some("inlineStr"), _) => (children(cell, "is").map(text_of).collect(), true),
        (Some("s"), index) => {
            let text = index.trim().parse().ok().and_then(|index: usize| shared.get(index));
            (text.cloned().unwrap_or(index.to_owned()), text.is_some())
        }
        (Some("str"), text) => (unescape(text), true),
        (_, "") if !inner("f").is_empty() => (format!("={}", inner("f")), false),
        (_, value) => (value.to_owned(), false),
    }
}

/// Text in one piece or in runs of formatting, without the readings that Japanese Excel keeps beside it.
fn text_of(holder: Node<'_, '_>) -> String {
    let pieces = children(holder, "t").chain(children(holder, "r").flat_map(|run| children(run, "t")));
    unescape(&pieces.filter_map(|piece| piece.text()).collect::<String>())
}

fn unescape(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some(first) = text.chars().next() {
        let (letter, length) = escaped_character(text).map_or((first, first.len_utf8()), |it| (it, "_x0000_".len()));
        plain.push(letter);
        text = &text[length..];
    }
    plain
}

fn column_number(cell: &str) -> Option<usize> {
    let letters = cell.bytes().take_while(u8::is_ascii_uppercase).take(3);
    letters.fold(0_usize, |number, letter| number * 26 + usize::from(letter - b'A') + 1).checked_sub(1)
}

fn children<'a, 'input>(parent: Node<'a, 'input>, name: &'static str) -> impl Iterator<Item = Node<'a, 'input>> {
    parent.children().filter(move |node| node.tag_name().name() == name)
}

fn parse<'a>(name: &str, xml: &'a str) -> Result<Document<'a>> {
    Document::parse(xml).map_err(|error| damaged(name, &error))
}

fn damaged(name: &str, cause: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("`{name}` is not an Excel workbook, or is damaged: {cause}"))
        .help("save it again as `.xlsx`")
}

fn too_large(name: &str) -> Diagnostic {
    Diagnostic::error(format!("`{name}` unpacks to more than the limit of {} MiB", MOST_BYTES >> 20))
}
