//! FairyGUI projects. A line `--` separates the files: components, and last a font, a clip and a string table.
#![no_main]

use std::sync::LazyLock;

use maodian_document::Document;
use maodian_import::{Options, Source, convert_fairygui};
use maodian_vfs::Memory;

static PNG: LazyLock<Vec<u8>> = LazyLock::new(maodian_fuzz::png);

/// The files after the components, with the kinds of resource that they are.
const OTHERS: [(&str, &str); 3] = [("font", "font.fnt"), ("movieclip", "fx.jta"), ("table", "en.xml")];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = maodian_fuzz::split_files(bytes);
    let mut files = Memory::new().with("assets/Kit/pic.png", &*PNG);
    let mut resources = String::from(r#"<image id="pic" name="pic.png" scale="9grid" scale9grid="1,1,2,2"/>"#);
    for (kind, name) in OTHERS.into_iter().rev() {
        let Some(bytes) = (parts.len() > 1).then(|| parts.pop()).flatten() else { break };
        if kind == "table" {
            files = files.with("en.xml", bytes);
        } else {
            files = files.with(&format!("assets/Kit/{name}"), bytes);
            resources += &format!(r#"<{kind} id="{}" name="{name}"/>"#, &name[..name.len() - 4]);
        }
    }
    for (name, bytes) in ('A'..='H').zip(parts) {
        files = files.with(&format!("assets/Kit/{name}.xml"), bytes);
        resources += &format!(r#"<component id="{name}" name="{name}.xml"/>"#);
    }
    let package =
        format!(r#"<packageDescription id="kit00000"><resources>{resources}</resources></packageDescription>"#);
    let source = Source::in_memory(files.with("assets/Kit/package.xml", package));
    let imported = convert_fairygui(&source, &Options::default()).expect("a fault in a package stops nothing");
    for path in imported.paths().filter(|path| path.ends_with(".xml")) {
        let layout = Document::new(path, imported.bytes(path).expect("layouts are made, not copied"));
        assert!(layout.faults().is_empty(), "{}", layout.faults());
    }
});
