use std::fs;

use maodian_sprites::{ImageLimits, PackReport, SpriteLoader, encode_png, pack_project};
use maodian_vfs::{Archive, Folder, Memory, Vfs};

use crate::{fault, load, load_at, picture, png};

pub(crate) fn pack(vfs: &Vfs) -> (Vec<u8>, PackReport) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (out, mut calls) = (folder.path().join("ui.pack"), Vec::new());
    let report = pack_project(vfs, &out, |progress| calls.push((progress.done, progress.total))).expect("a pack");
    assert!(calls.into_iter().eq((1..=report.files).map(|done| (done, report.files))));
    (fs::read(out).expect("its bytes"), report)
}

pub(crate) fn open(bytes: Vec<u8>) -> Archive {
    Archive::from_bytes("ui.pack", bytes).expect("a pack")
}

fn project() -> Vfs {
    let translucent: Vec<u8> = (0..=255).flat_map(|alpha| [alpha / 3, alpha / 2, alpha, alpha]).collect();
    Memory::new()
        .with("main.xml", "<Layout/>")
        .with(".git/config", "")
        .with("art/Icon.png", png("ab/c."))
        .with("art/Icon@2x.png", png("aabb/aabb/cc../cc.."))
        .with("art/glass.png", encode_png(16, 16, &translucent))
        .with("art/frame.9.png", png("..#../#abc./....."))
        .with("art/wide.png", png(&"w".repeat(300)))
        .with("art/broken.png", "not a PNG")
        .with("art/sheet.png", png("ab/cd"))
        .with("art/sheet.atlas", "sheet.png\nright\nbounds:1,0,1,2")
        .into()
}

#[test]
fn every_path_loads_from_the_pack_as_from_the_project() {
    let project = project();
    let (bytes, report) = pack(&project);
    assert_eq!((report.files, report.images, report.pages, report.warnings.len()), (9, 5, 1, 1));
    let packed = Vfs::from(open(bytes));
    assert_eq!(packed.walk(), project.walk());
    let others = ["art/icon.png", "art/sheet.atlas#right", "art/missing.png"].map(String::from);
    for path in project.walk().unwrap().into_iter().chain(others) {
        for scale in [1.0, 2.0] {
            let [from_pack, from_project] = [&packed, &project].map(|vfs| load_at(vfs, &path, scale).ok());
            assert_eq!(from_pack, from_project, "{path}");
        }
    }
    assert_eq!(&*packed.read("main.xml").unwrap().bytes, b"<Layout/>");
}

#[test]
fn packing_again_gives_the_same_bytes_even_from_the_pack() {
    let (bytes, _) = pack(&project());
    assert!(bytes == pack(&project()).0 && bytes == pack(&open(bytes.clone()).into()).0);
}

#[test]
fn images_spill_onto_more_pages_which_are_each_decoded_once() {
    let tall = |letter: char| vec![letter.to_string().repeat(256); 129].join("/");
    let images = ('A'..='Z').map(|letter| (format!("{letter}.png"), tall(letter))).collect::<Vec<_>>();
    let project = images.iter().fold(Memory::new(), |memory, (path, drawn)| memory.with(path, png(drawn)));
    let (bytes, report) = pack(&project.into());
    let (packed, mut loader) = (Vfs::from(open(bytes)), SpriteLoader::new());
    for (path, drawn) in &images {
        let limits = ImageLimits { max_side: 256, ..ImageLimits::default() };
        assert!(picture(&loader.load(&packed, path, 1.0, &limits).unwrap()) == *drawn);
    }
    assert_eq!((report.pages, loader.files_decoded()), (2, 2));
}

#[test]
fn packs_and_loose_files_override_each_other_in_mount_order() {
    let base = Memory::new().with("a.png", png("a")).with("b.png", png("b")).with("c.png", png("c"));
    let patch = Memory::new().with("b.png", png("p")).with("c.png", png("p"));
    let vfs = Vfs::from(open(pack(&base.into()).0)).with(open(pack(&patch.into()).0));
    let vfs = vfs.with(Memory::new().with("c.png", png("l")));
    assert_eq!(["a.png", "b.png", "c.png"].map(|path| picture(&load(&vfs, path))), ["a", "p", "l"]);
}

#[test]
fn a_pack_inside_its_project_does_not_pack_itself() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("main.xml"), "<Layout/>").unwrap();
    let vfs = Vfs::from(Folder::new(folder.path()));
    let files = || pack_project(&vfs, &folder.path().join("ui.pack"), |_| ()).unwrap().files;
    assert_eq!([files(), files()], [1, 1]);
    let refusal = pack_project(&vfs, &folder.path().join("main.xml"), |_| ()).unwrap_err();
    assert!(refusal.to_string().contains("one of the files to pack"));
}

/// Also pins format 1 of the entry, which packs already shipped rely on.
#[test]
fn an_entry_is_checked_against_its_page() {
    let with_entry = |entry| {
        let pages = Memory::new().with(".maodian/pages/p.png", png("ab/cd"));
        Vfs::from(pages.with(".maodian/pages/loop.png", "maodian-image loop 0 0 1 1").with("a.png", entry))
    };
    assert_eq!(picture(&load(&with_entry("maodian-image p 1 0 1 2\n"), "a.png")), "b/d");
    for entry in ["maodian-image p 2 0 1 1", "maodian-image p 4294967295 0 1 1", "maodian-image p 0"] {
        assert!(fault(&with_entry(entry), "a.png").contains("is corrupt"));
    }
    assert!(fault(&with_entry("maodian-image loop 0 0 1 1"), "a.png").starts_with("the packed image `a.png`"));
}
