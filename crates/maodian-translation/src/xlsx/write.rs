//! Writes a workbook whose cells are all formatted as text, so that what is typed into them stays text too.

use std::fmt::Write as _;
use std::io::{Cursor, Write};

use maodian_markup::Diagnostic;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{column_name, escaped_character};
use crate::Result;
use crate::export::Table;

/// Excel refuses a longer cell. It counts UTF-16 units.
const LONGEST_CELL: usize = 32_767;
const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;
const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const TYPES: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml";

/// Positions in the `cellXfs` of [`styles`].
#[derive(Clone, Copy)]
enum Style {
    Text = 1,
    Header,
    Missing,
    NotNeeded,
}

pub(crate) fn write(table: &Table) -> Result<Vec<u8>> {
    let relation = |id: u8, kind: &str, target: &str| {
        format!(r#"<Relationship Id="rId{id}" Type="{RELATIONS}/{kind}" Target="{target}"/>"#)
    };
    let relations = |all: String| format!(r#"<Relationships xmlns="{PACKAGE}/relationships">{all}</Relationships>"#);
    let workbook = format!(
        r#"<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheets><sheet name="Messages" sheetId="1" r:id="rId1"/></sheets></workbook>"#
    );
    let parts = [
        ("[Content_Types].xml", content_types()),
        ("_rels/.rels", relations(relation(1, "officeDocument", "xl/workbook.xml"))),
        ("xl/workbook.xml", workbook),
        (
            "xl/_rels/workbook.xml.rels",
            relations(relation(1, "worksheet", "worksheets/sheet1.xml") + &relation(2, "styles", "styles.xml")),
        ),
        ("xl/styles.xml", styles()),
        ("xl/worksheets/sheet1.xml", worksheet(table)?),
    ];
    let zip = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, xml) in &parts {
            zip.start_file(name, SimpleFileOptions::default())?;
            write!(zip, "{DECLARATION}\n{xml}")?;
        }
        Ok(zip.finish()?.into_inner())
    };
    zip().map_err(|error| Diagnostic::error(error.to_string()))
}

fn content_types() -> String {
    let parts = [("workbook", "sheet.main"), ("worksheets/sheet1", "worksheet"), ("styles", "styles")]
        .map(|(part, kind)| format!(r#"<Override PartName="/xl/{part}.xml" ContentType="{TYPES}.{kind}+xml"/>"#));
    format!(
        r#"<Types xmlns="{PACKAGE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>{}</Types>"#,
        parts.concat()
    )
}

fn styles() -> String {
    // The first two fills are fixed by the format. Number format 49 is "Text".
    let fills = ["FFDDE6F5", "FFFFF4CC", "FFE4E4E4"].map(|color| {
        format!(r#"<fill><patternFill patternType="solid"><fgColor rgb="{color}"/></patternFill></fill>"#)
    });
    let formats = [(0, 0), (1, 2), (0, 3), (0, 4)].map(|(font, fill)| {
        format!(
            r#"<xf numFmtId="49" fontId="{font}" fillId="{fill}" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>"#
        )
    });
    format!(
        concat!(
            r#"<styleSheet xmlns="{}"><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>"#,
            r#"<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="5">"#,
            r#"<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>{}</fills>"#,
            r#"<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>"#,
            r#"<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>"#,
            r#"<cellXfs count="5"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>{}</cellXfs>"#,
            r#"<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>"#,
        ),
        MAIN,
        fills.concat(),
        formats.concat()
    )
}

fn worksheet(table: &Table) -> Result<String> {
    let mut rows = String::new();
    for (number, row) in (1..).zip(table.grid()) {
        _ = write!(rows, r#"<row r="{number}">"#);
        for (column, cell) in row.iter().enumerate() {
            let style = match cell {
                _ if number == 1 => Style::Header,
                None => Style::NotNeeded,
                Some("") if column > 2 => Style::Missing,
                Some(_) => Style::Text,
            };
            _ = write!(rows, r#"<c r="{}{number}" s="{}""#, column_name(column), style as u8);
            match cell.unwrap_or_default() {
                "" => rows.push_str("/>"),
                text if text.encode_utf16().count() > LONGEST_CELL => {
                    let key = row[0].unwrap_or_default();
                    let message = format!("`{key}` is longer than Excel's limit of {LONGEST_CELL} characters");
                    return Err(Diagnostic::error(message).help("export it as `.po`"));
                }
                text => _ = write!(rows, r#" t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>"#, escape(text)),
            }
        }
        rows.push_str("</row>");
    }
    // The columns for languages that a translator may add are text as well.
    Ok(format!(
        concat!(
            r#"<worksheet xmlns="{}"><sheetViews><sheetView workbookViewId="0">"#,
            r#"<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/></sheetView></sheetViews>"#,
            r#"<cols><col min="1" max="2" width="32" style="1" customWidth="1"/>"#,
            r#"<col min="3" max="{}" width="48" style="1" customWidth="1"/></cols><sheetData>{}</sheetData></worksheet>"#,
        ),
        MAIN,
        table.languages.len() + 40,
        rows
    ))
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for (at, letter) in text.char_indices() {
        let is_unwritable = (letter < ' ' && !"\n\t".contains(letter)) || "\u{fffe}\u{ffff}".contains(letter);
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            _ if is_unwritable || escaped_character(&text[at..]).is_some() => {
                _ = write!(escaped, "_x{:04X}_", u32::from(letter));
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}
