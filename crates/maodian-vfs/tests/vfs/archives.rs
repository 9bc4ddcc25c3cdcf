use std::io::Cursor;

use maodian_vfs::{Archive, ArchiveOptions, Vfs};
use zip::write::SimpleFileOptions;
use zip::{System, ZipWriter};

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

/// A zip that `system` made, with these names and no flag for their encoding, and with `标记.png` flagged as UTF-8.
fn with_raw_names(system: System, names: &[&[u8]]) -> Vfs {
    let placeholders: Vec<_> = names.iter().zip('W'..).map(|(name, c)| c.to_string().repeat(name.len())).collect();
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for name in placeholders.iter().map(String::as_str).chain(["标记.png"]) {
        writer.start_file(name, SimpleFileOptions::default().system(system)).expect("an entry");
    }
    let mut bytes = writer.finish().expect("a zip").into_inner();
    for (placeholder, name) in placeholders.iter().zip(names) {
        bytes = replaced(&bytes, placeholder.as_bytes(), name);
    }
    Archive::from_bytes("a.zip", bytes).expect("an archive").into()
}

#[test]
fn names_in_gbk_are_read_and_other_unflagged_names_are_left_alone() {
    type RawNames = [&'static [u8]];
    let cases: [(System, &RawNames, &[&str]); 8] = [
        (System::Dos, &[b"\xb5\xc7\xc2\xbc.png"], &["登录.png"]),
        // The second byte of this hanzi is a backslash.
        (System::Dos, &[b"ui\\\xd5\x5c.png"], &["ui/誠.png"]),
        // These bytes are valid UTF-8 too.
        (System::Dos, &[b"\xcd\xbc\xc6\xac/a.png"], &["图片/a.png"]),
        (System::Unix, &[b"\xcd\xbc\xc6\xac/a.png", b"\xb5\xc7\xc2\xbc.png"], &["图片/a.png", "登录.png"]),
        (System::Unix, &["меню.png".as_bytes()], &["меню.png"]),
        (System::Dos, &["登录.png".as_bytes()], &["登录.png"]),
        (System::Dos, &["café.png".as_bytes()], &["café.png"]),
        (System::Dos, &[b"r\x82glages.png"], &["réglages.png"]),
    ];
    for (system, names, expected) in cases {
        let vfs = with_raw_names(system, names);
        let mut expected = [expected, &["标记.png"]].concat();
        expected.sort_unstable();
        assert_eq!(vfs.walk().unwrap(), expected);
        assert!(expected.iter().all(|path| vfs.read(path).is_ok()));
    }
}

#[test]
fn names_in_another_legacy_encoding_are_named_as_the_cause() {
    // The name is in Big5.
    let vfs = with_raw_names(System::Dos, &[b"\xb5\x6e\xbf\xfd.png"]);
    assert!(vfs.read("登錄.png").unwrap_err().help().unwrap().contains("aren't in UTF-8"));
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
