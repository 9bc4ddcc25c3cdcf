//! All files or none, and undo.

use std::fs;

use maodian_index::SymbolKind::{File, Id};

use crate::{Project, assert_fails};

const USER: &str = r#"<Layout><Image id="i" src="a.png"/></Layout>"#;

fn project() -> Project {
    Project::new(&[("a.png", "pixels"), ("main.xml", USER), ("z.xml", USER)])
}

#[test]
fn a_file_keeps_its_encoding() {
    let gbk = |path: &[u8]| {
        [b"<?xml version='1.0' encoding='GBK'?>\r\n<Layout><Image alt='\xb5\xc7' src='", path, b"'/></Layout>\r\n"]
            .concat()
    };
    let utf16 = |path: &str| {
        format!("\u{feff}{}", USER.replace("a.png", path)).encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()
    };
    let mut project = project();
    project.save("main.xml", gbk(b"a.png"));
    project.save("z.xml", utf16("a.png"));
    let before = project.snapshot();
    assert_fails(project.rename(File, "a.png", "😀.png"), "the encoding of `main.xml` lacks");
    assert_eq!(project.snapshot(), before);
    project.rename(File, "a.png", "录.png").unwrap();
    assert_eq!(
        (&project.snapshot()["main.xml"], &project.snapshot()["z.xml"]),
        (&gbk(b"\xc2\xbc.png"), &utf16("录.png"))
    );
}

#[test]
fn nothing_changes_if_any_part_cant() {
    let mut project = project();
    let before = project.snapshot();
    let last = project.folder.path().join("z.xml");
    let writable = fs::metadata(&last).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&last, read_only).unwrap();
    assert_fails(project.rename(File, "a.png", "art/b.png"), "`z.xml` has to change too, but is read-only");
    fs::set_permissions(&last, writable).unwrap();
    // The texts are written before it turns out that no folder can be made there.
    assert_fails(project.rename(File, "a.png", "z.xml/b.png"), "can't move `a.png`");
    assert_eq!(project.snapshot(), before);

    let change = project.plan(File, "a.png", "b.png").unwrap();
    fs::write(&last, "<Layout/>").unwrap();
    assert_fails(change.apply(&mut project.index, project.folder.path()), "`z.xml` has changed");
    assert_eq!(project.snapshot()["main.xml"], USER.as_bytes());
}

#[test]
fn undo_refuses_to_take_or_break_later_work() {
    let moved = USER.replace("a.png", "art/b.png");
    for (path, text, words) in [
        ("z.xml", moved.replace("<Image", "<Label/><Image"), "`z.xml` has been edited since"),
        ("new.xml", moved.clone(), "`new.xml` has come to depend on the new name"),
        ("new.lua", "ui.screen.background = 'art/b.png'".into(), "`new.lua` has come to depend"),
        ("a.png", "other pixels".into(), "`a.png` exists already"),
        ("art/b@2x.png", "sharper pixels".into(), "`art/b@2x.png` has been added since"),
    ] {
        let mut project = project();
        let applied = project.rename(File, "a.png", "art/b.png").unwrap();
        crate::write(project.folder.path(), path, text);
        let before = project.snapshot();
        assert_fails(project.undo(&applied), words);
        assert_eq!(project.snapshot(), before);
    }
    let mut project =
        Project::new(&[("main.xml", "<Layout><Import src='b.xml'/><Label id='a'/></Layout>"), ("b.xml", "<Layout/>")]);
    let applied = project.rename(Id, "main.xml:a", "c").unwrap();
    project.save("b.xml", "<Layout><Label id='a'/></Layout>");
    assert_fails(project.undo(&applied), "taken");
}

#[test]
fn undo_leaves_other_later_work_as_it_is() {
    let mut project = project();
    let applied = project.rename(File, "a.png", "art/b.png").unwrap();
    project.save("art/b.png", "repainted");
    project.save("new.xml", "<Layout/>");
    project.undo(&applied).unwrap();
    let files = project.snapshot();
    assert_eq!((&files["a.png"][..], &files["z.xml"][..], files.len()), (&b"repainted"[..], USER.as_bytes(), 4));
    assert!(!project.folder.path().join("art").exists());
}

#[test]
fn an_editor_makes_the_edits_of_its_open_documents() {
    let mut project = project();
    let unsaved = USER.replace("<Image", "<Label/><Image");
    project.index.set_unsaved("main.xml", Some(&unsaved));
    assert_fails(project.rename(File, "a.png", "b.png"), "`main.xml` has unsaved changes");
    let mut change = project.plan(File, "a.png", "b.png").unwrap();
    let taken = change.take_edits(|path| path == "main.xml");
    assert_eq!(taken[0].new_text(), unsaved.replace("a.png", "b.png"));
    assert_eq!(change.preview(), ["a.png → b.png", "z.xml:1:28: a.png → b.png", "main.xml:1:36: a.png → b.png"]);
    let applied = change.apply(&mut project.index, project.folder.path()).unwrap();
    assert_eq!(
        (applied.edited().collect::<Vec<_>>(), &project.snapshot()["main.xml"][..]),
        (vec!["z.xml"], USER.as_bytes())
    );
    project.undo(&applied).unwrap();
    assert_eq!(project.index.source("main.xml").unwrap().text(), unsaved);
}
