//! A project's messages and a translator's file. A line `--` separates the files: `en.ftl`, `de.ftl`, and then a CSV or
//! PO file, or a workbook's parts. Those are zipped here, since a changed zip would only fail its checksum.
#![no_main]

use std::io::{Cursor, Write};

use maodian_translation::{Catalog, Format};
use maodian_vfs::Memory;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const WORKBOOK_PARTS: [&str; 4] = ["xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/strings.xml", "xl/sheet.xml"];

fn workbook(parts: &[&[u8]]) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in WORKBOOK_PARTS.into_iter().zip(parts) {
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [english, german, theirs @ ..] = &maodian_fuzz::split_files(bytes)[..] else { return };
    let mut files = Memory::new().with("languages/en.ftl", english).with("languages/de.ftl", german);
    let Ok(catalog) = Catalog::read(&files.clone().into(), "en") else { return };
    let (name, file) = match theirs {
        [] => ("a.po", catalog.export(Format::Po, &["de".into()]).unwrap_or_default()),
        [file] if file.starts_with(b"msg") => ("a.po", file.to_vec()),
        [file] => ("a.csv", file.to_vec()),
        parts => ("a.xlsx", workbook(parts).expect("any bytes can be zipped")),
    };
    match catalog.import(name, &file, &[]) {
        Ok(import) => {
            assert!(!theirs.is_empty() || import.files.is_empty(), "an untouched export changes {:?}", import.files);
            for (path, text) in import.files {
                files = files.with(&path, text);
            }
            if let Err(fault) = Catalog::read(&files.into(), "en") {
                panic!("the import wrote a faulty file: {fault}");
            }
        }
        Err(fault) => drop(fault.to_string()),
    }
});
