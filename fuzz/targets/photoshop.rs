//! Photoshop files.
#![no_main]

use maodian_document::Document;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match maodian_import::convert_photoshop(bytes, "a.psd") {
        Ok(imported) => {
            let layout = Document::new("main.xml", imported.bytes("main.xml").expect("an entry"));
            assert!(layout.faults().is_empty(), "{}", layout.faults());
        }
        Err(error) => drop(error.to_string()),
    }
});
