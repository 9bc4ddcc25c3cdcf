use std::io::Cursor;

use maodian_vfs::{Archive, ArchiveOptions, Vfs};

use crate::{Files, replaced, text, zip};

fn open(files: &Files<'_>) -> Vfs {
    Archive::from_bytes("a.zip", zip(files)).expect("an archive").into()
}

#[test]
fn the_root_is_where_the_project_is() {
    for files in [
        &[("maodian.toml", ""), ("ui/a.xml", "a"), ("demo/maodian.toml", "")][..],
        &[("game/maodian.toml", ""), ("game/ui/a.xml", "a"), ("__MACOSX/game/._maodian.toml", ""), ("README", "")],
        &[(r"game\maodian.toml", ""), (r"game\ui\a.xml", "a")],
        &[("./maodian.toml", ""), ("./ui/a.xml", "a")],
        &[("AndroidManifest.xml", ""), ("assets/ui/a.xml", "a")],
        &[("AndroidManifest.xml", ""), ("assets/hud/maodian.toml", ""), ("assets/hud/ui/a.xml", "a")],
        // A patch's only folder is not a wrapper.
        &[("ui/a.xml", "a")],
    ] {
        assert_eq!(text(&open(files), "ui/a.xml"), "a");
    }
}

#[test]
fn two_projects_need_a_choice() {
    let bytes = zip(&[("a/maodian.toml", "a"), ("b/maodian.toml", "b")]);
    assert!(Archive::from_bytes("x.zip", bytes.clone()).unwrap_err().to_string().contains("more than one project"));
    let mut options = ArchiveOptions::default();
    options.root = Some("b".into());
    let vfs = Vfs::from(Archive::from_reader("x.zip", Cursor::new(bytes), &options).unwrap());
    assert_eq!([text(&vfs, "maodian.toml"), vfs.display_path("maodian.toml")], ["b", "x.zip/b/maodian.toml"]);
}

#[test]
fn names_that_lead_outside_are_ignored() {
    assert_eq!(open(&[("../a.xml", ""), ("C:/b.xml", ""), ("c.xml", "")]).walk().unwrap(), ["c.xml"]);
}

#[test]
fn names_in_a_legacy_encoding_are_named_as_the_cause() {
    let bytes = replaced(&zip(&[("XXXX.png", "")]), b"XXXX", b"\xb5\xc7\xc2\xbc");
    let vfs = Vfs::from(Archive::from_bytes("a.zip", bytes).unwrap());
    assert!(vfs.read("登录.png").unwrap_err().help().unwrap().contains("aren't in UTF-8"));
}

#[test]
fn an_entry_past_the_limit_is_refused_whatever_size_it_claims() {
    let bytes = zip(&[("big", &"0".repeat(0x01_2345))]);
    let mut options = ArchiveOptions::default();
    options.max_entry_bytes = 1000;
    let error = |bytes| {
        let vfs = Vfs::from(Archive::from_reader("a.zip", Cursor::new(bytes), &options).unwrap());
        vfs.read("big").unwrap_err().to_string()
    };
    assert!(error(replaced(&bytes, &[0x45, 0x23, 0x01, 0], &[9, 0, 0, 0])).contains("corrupt"));
    assert_eq!(error(bytes), "`a.zip/big` unpacks to more than the archive entry limit of 1000 bytes");
}

#[test]
fn every_truncation_is_a_clear_error() {
    let bytes = zip(&[("a.xml", "first"), ("b.xml", "second")]);
    for length in 0..bytes.len() {
        let error = Archive::from_bytes("a.zip", bytes[..length].to_vec()).unwrap_err().to_string();
        assert!(error.contains("truncated or corrupt"), "{length}: {error}");
    }
}

#[test]
fn what_macos_adds_is_in_no_listing() {
    let notes = "\0\x05\x16\x07";
    let files = [
        ("a/en.ftl", ""),
        ("a/._en.ftl", notes),
        ("a/.DS_Store", ""),
        ("a/__MACOSX/b.xml", ""),
        ("__MACOSX/a/._en.ftl", notes),
    ];
    let on_disk = crate::folder(&files);
    let from_folder = Vfs::from(maodian_vfs::Folder::new(on_disk.path()));
    for vfs in [&from_folder, &Archive::from_bytes("a.zip", zip(&files)).unwrap().into()] {
        assert_eq!([vfs.list("a"), vfs.walk().unwrap()], [["a/en.ftl"]; 2]);
        assert_eq!([vfs.folders(""), vfs.folders("a")].concat(), ["a"]);
    }
    assert!(from_folder.read("a/._en.ftl").unwrap_err().to_string().contains("macOS's notes"));
}
