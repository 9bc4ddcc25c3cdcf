use maodian_markup::{Diagnostics, ProjectFile, Source, parse_json, parse_xml};

const PIECES: [&str; 24] = [
    "",
    "<",
    ">",
    "/",
    "&",
    "\"",
    "'",
    "=",
    "“",
    "字",
    "\r",
    "\u{1}",
    "]]>",
    "<!--",
    "--",
    "<?",
    ":",
    "{",
    "]",
    ",",
    "\\",
    "\\ud800",
    "<!DOCTYPE",
    " ",
];

/// Puts each piece in place of each character, and cuts the text there. Every fault must have a place, and render.
fn mutate(sample: &str, read: fn(&std::rc::Rc<Source>) -> Diagnostics) {
    assert!(read(&Source::new("a", sample.into())).is_empty());
    let mut rejected = 0;
    for (at, c) in sample.char_indices() {
        let (before, after) = (&sample[..at], &sample[at + c.len_utf8()..]);
        for text in PIECES.iter().map(|piece| format!("{before}{piece}{after}")).chain([before.into()]) {
            for fault in read(&Source::new("a", text.clone())) {
                assert!(
                    fault.to_string().contains(&format!("--> {}\n", fault.place().expect("a place"))),
                    "{text}\n{fault}"
                );
                rejected += 1;
            }
        }
    }
    assert!(rejected > sample.len());
}

#[test]
fn damaged_xml_gets_a_located_error() {
    let xml = "<?xml version='1.0'?><A t=\"字&lt;\" u='1'><!-- c --><Script>a<![CDATA[b]]></Script><B/></A>";
    mutate(xml, |source| parse_xml(source, 8).err().unwrap_or_default());
}

#[test]
fn damaged_json_gets_a_located_error() {
    let json = r#"{"type":"A","t":"字\u0041","n":[-1.5e3,true],/*c*/"children":[{"type":"Script","code":["a"]}]}"#;
    mutate(json, |source| parse_json(source, 8).err().unwrap_or_default());
}

#[test]
fn a_damaged_project_file_gets_a_located_error() {
    mutate("format = 1\nentry = \"字.xml\"\n[screen]\ndesign = [4, 3]\nfit = 'cover'", |source| {
        ProjectFile::parse(source).1
    });
}
