//! What the converters share.

use std::fs;

use maodian_import::spelling::{Ids, file_name, literal, number, type_name};
use maodian_import::{Element, Imported, Report, Source};
use maodian_markup::parse_xml;

#[test]
fn elements_print_tidily_and_read_back() {
    let long = "x".repeat(100);
    let label = Element::new("Label").with("text", "a \"b\" <c>\n\u{1}").with("id", &long);
    let script = Element::new("Script").with_text("if a[b[1]]>1 then\n  go()\nend");
    let layout = Element::layout().with_child(Element::comment("a --- b")).with_child(label).with_child(script);
    let xml = layout.to_xml();
    assert!(
        xml.contains(&format!("  <Label text=\"a &quot;b&quot; &lt;c>&#10;\"\n         id=\"{long}\"/>\n")),
        "{xml}"
    );
    let read = parse_xml(&maodian_markup::Source::new("a.xml", xml), 8).unwrap();
    assert!(read.children[1].text.as_ref().unwrap().text.contains("a[b[1]]>1"));
}

#[test]
fn names_become_valid_and_unique() {
    let mut ids = Ids::default();
    let taken = ["ok button", "ok-button", "1st", "Parent", "👽", "背包"].map(|name| ids.take(name));
    assert_eq!(taken, ["ok_button", "ok_button_2", "_1st", "Parent_", "item", "背包"]);
    assert_eq!(["../a:b", "nul.png", ".."].map(file_name), ["_a_b", "_nul.png", "_"]);
    assert_eq!(["bag slot", "9"].map(type_name), ["BagSlot", "C9"]);
    assert_eq!(literal("@{a}"), "@@{{a}}");
    assert_eq!([-0.0001, 0.1, f32::NAN].map(number), ["0", "0.1", "0"]);

    let mut imported = Imported::default();
    imported.add("art/A.png", "");
    assert_eq!(imported.free_path("art", "a", "png"), "art/a_2.png");
    assert_eq!(imported.free_path("../x", "a", "png"), "_/x/a.png");
}

#[test]
fn a_report_has_each_note_once() {
    let mut report = Report::default();
    report.dropped("a.xml:1:2", "a\nsound");
    report.dropped("a.xml:1:2", "a\nsound");
    assert_eq!(report.to_markdown(), "# Import report\n\n## Dropped (1)\n\n- `a.xml:1:2`: a sound\n");
}

#[test]
fn reading_stays_inside_the_source() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("source");
    fs::create_dir_all(root.join("assets")).unwrap();
    fs::write(root.join("assets/A.txt"), "inside").unwrap();
    fs::write(folder.path().join("other.txt"), "outside").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("../other.txt", root.join("link.txt")).unwrap();

    let source = Source::open(&root).unwrap();
    assert_eq!(&*source.read("assets/a.txt").unwrap(), b"inside");
    for path in ["../other.txt", "assets/../../other.txt", "link.txt"] {
        assert!(source.read(path).is_err(), "{path}");
        assert!(Imported::default().copy("a.txt", &source, path).is_err(), "{path}");
    }
    assert!(Source::open(folder.path()).unwrap_err().to_string().contains("is not a FairyGUI project"));
}
