use std::io::{Error, ErrorKind};

use maodian_vfs::{Archive, Folder, Memory, Reader, Vfs};

use crate::{Files, folder, text, zip};

const FILES: &Files<'_> = &[
    ("main.xml", "main"),
    ("Art/Icons/Sword.png", "sword"),
    ("Art/Icons/shield.png", "shield"),
    ("Art/图 标/Cafe\u{301}.png", "cafe"),
    ("Art.txt", "notes"),
    (".git/config", "hidden"),
];

fn with_each_kind_of_mount(test: fn(&Vfs)) {
    let on_disk = folder(FILES);
    test(&Folder::new(on_disk.path()).into());
    test(&FILES.iter().fold(Memory::new(), |memory, (path, text)| memory.with(path, text)).into());
    test(&FILES.iter().fold(Memory::new(), |memory, (path, text)| memory.with_embedded(path, text.as_bytes())).into());
    test(&Archive::from_bytes("a.zip", zip(FILES)).expect("an archive").into());
    let read = |path: &str| Ok(FILES.iter().find(|file| file.0 == path).ok_or(ErrorKind::NotFound)?.1.into());
    test(&Reader::new(read).with_names(FILES.iter().map(|file| file.0)).into());
}

#[test]
fn another_letter_case_loads_and_says_so() {
    with_each_kind_of_mount(|vfs| {
        let file = vfs.read("art/icons/SWORD.PNG").unwrap();
        assert_eq!((&*file.bytes, file.path.as_str(), file.case_differs), (&b"sword"[..], "Art/Icons/Sword.png", true));
        assert!(!vfs.read(r"/Art\Icons/./Sword.png").unwrap().case_differs);
        assert!(vfs.exists("MAIN.xml") && !vfs.exists("Art") && !vfs.exists("") && !vfs.exists("main.xml/a"));
    });
}

#[test]
fn accents_match_however_they_are_composed() {
    with_each_kind_of_mount(|vfs| assert!(!vfs.read("Art/图 标/Caf\u{e9}.png").unwrap().case_differs));
}

#[test]
fn folders_list_alike() {
    with_each_kind_of_mount(|vfs| {
        assert_eq!(vfs.list(""), ["Art.txt", "main.xml"]);
        assert_eq!(vfs.list("art/icons/"), ["Art/Icons/Sword.png", "Art/Icons/shield.png"]);
        assert_eq!(vfs.folders("Art"), ["Art/Icons", "Art/图 标"]);
        assert!(vfs.list("nowhere").is_empty() && vfs.list("..").is_empty() && vfs.list("main.xml").is_empty());
        assert_eq!(vfs.walk().unwrap().len(), FILES.len() - 1);
    });
}

#[test]
fn a_missing_file_suggests_the_likely_one() {
    with_each_kind_of_mount(|vfs| {
        for (asked, meant) in [
            ("Art/Icons/sheild.png", Some("Art/Icons/shield.png")),
            ("Art/Icon/shield.png", Some("Art/Icons/shield.png")),
            ("Art/Icons/shield.jpg", Some("Art/Icons/shield.png")),
            ("Art/Icons/shield", Some("Art/Icons/shield.png")),
            ("Art/shield.png", Some("Art/Icons/shield.png")),
            ("Art/Icons/main.xml", Some("main.xml")),
            ("Art/Icons/bow.png", None),
        ] {
            let error = vfs.read(asked).unwrap_err();
            assert!(error.is_not_found());
            assert_eq!(error.help(), meant.map(|meant| format!("did you mean `{meant}`?")), "{asked}");
        }
    });
}

#[test]
fn a_file_past_the_limit_is_refused() {
    with_each_kind_of_mount(|vfs| {
        assert!(vfs.read_at_most("main.xml", 4).is_ok());
        let error = vfs.read_at_most("main.xml", 3).unwrap_err();
        assert_eq!(error.to_string(), "`main.xml` is larger than the file size limit of 3 bytes");
    });
}

#[test]
fn a_patch_overrides_the_base_but_not_an_earlier_clone() {
    let base = Vfs::from(Memory::new().with("a.xml", "base").with("b.xml", "base"));
    let patched = base.clone().with(Memory::new().with("A.xml", "patch"));
    assert_eq!([text(&patched, "a.xml"), text(&patched, "b.xml"), text(&base, "a.xml")], ["patch", "base", "base"]);
    assert_eq!(patched.list(""), ["A.xml", "b.xml"]);
    assert_eq!(std::thread::spawn(move || text(&patched, "a.xml")).join().unwrap(), "patch");
}

#[test]
fn an_exact_name_wins_within_a_mount() {
    let vfs = Vfs::from(Memory::new().with("A.png", "upper").with("a.png", "lower"));
    assert_eq!([text(&vfs, "a.png"), text(&vfs, "A.png")], ["lower", "upper"]);
}

#[test]
fn a_readers_failure_does_not_fall_through_to_stale_files() {
    let vfs = Vfs::from(Memory::new().with("a", "base").with("b", "base")).with(Reader::new(|path| match path {
        "a" => Err(Error::other("wrong key")),
        _ => Err(ErrorKind::NotFound.into()),
    }));
    assert_eq!(vfs.read("a").unwrap_err().to_string(), "can't read `a`: wrong key");
    assert_eq!(text(&vfs, "b"), "base");
}

#[test]
fn a_view_has_only_its_files() {
    let root = folder(FILES);
    let all = Vfs::from(Folder::new(root.path()));
    let view = all.only(["main.xml".into(), "Art/Icons/Sword.png".into()]);
    assert_eq!(view.walk().unwrap(), ["Art/Icons/Sword.png", "main.xml"]);
    assert!(view.read("art/icons/sword.png").unwrap().case_differs);
    assert!(!view.exists("Art.txt") && view.read("Art.txt").unwrap_err().is_not_found());
    assert_eq!(view.display_path("main.xml"), all.display_path("main.xml"));
}
