use std::fs;
use std::path::Path;

use maodian_vfs::{Archive, PackWriter, Vfs};

use crate::{Files, folder, replaced, text};

const FILES: &Files<'_> = &[("界面/main.xml", "<Layout/>"), ("maodian.toml", ""), ("a.png", "stored")];

fn write(out: &Path, files: &Files<'_>) -> Vec<u8> {
    let mut writer = PackWriter::create(out).expect("a writer");
    for (path, text) in files {
        writer.add(path, text.as_bytes()).expect("an entry");
    }
    let size = writer.finish().expect("a pack");
    let bytes = fs::read(out).expect("its bytes");
    assert_eq!(size, bytes.len() as u64);
    bytes
}

fn pack(files: &Files<'_>) -> Vec<u8> {
    write(&folder(&[]).path().join("ui.pack"), files)
}

#[test]
fn a_pack_is_reproducible_and_reads_back() {
    let bytes = pack(FILES);
    assert_eq!(bytes, pack(FILES));
    // The first entry's time and date, which would otherwise differ only between runs: midnight on 1980-01-01.
    assert_eq!(bytes[10..14], [0, 0, 0x21, 0]);
    assert_eq!(text(&Archive::from_bytes("ui.pack", bytes).unwrap().into(), "界面/main.xml"), "<Layout/>");
}

#[test]
fn a_packs_root_is_its_top_whatever_it_holds() {
    let vfs = Vfs::from(Archive::from_bytes("ui.pack", pack(&[("demo/maodian.toml", "")])).unwrap());
    assert_eq!(vfs.walk().unwrap(), ["demo/maodian.toml"]);
}

#[test]
fn an_unfinished_pack_leaves_the_old_one_and_nothing_else() {
    let root = folder(&[]);
    let out = root.path().join("ui.pack");
    let old = write(&out, FILES);
    let mut writer = PackWriter::create(&out).unwrap();
    writer.add("a", b"a").unwrap();
    assert!(writer.add("./a", b"b").unwrap_err().to_string().contains("added twice"));
    drop(writer);
    assert_eq!((fs::read(&out).unwrap(), fs::read_dir(root.path()).unwrap().count()), (old.clone(), 1));
    assert_ne!(write(&out, &[]), old);
}

#[test]
fn a_newer_format_is_refused_by_number() {
    let error =
        Archive::from_bytes("ui.pack", replaced(&pack(FILES), b"maodian-pack 1", b"maodian-pack 2")).unwrap_err();
    assert!(error.to_string().contains("is a pack of format 2"));
}

#[test]
fn no_damaged_byte_gives_wrong_contents_or_hides_a_file() {
    let bytes = pack(FILES);
    let mut noticed = 0;
    for (at, bits) in (0..bytes.len()).flat_map(|at| [(at, 0x01), (at, 0xff)]) {
        let mut damaged = bytes.clone();
        damaged[at] ^= bits;
        let Ok(vfs) = Archive::from_bytes("ui.pack", damaged).map(Vfs::from) else {
            noticed += 1;
            continue;
        };
        for (path, text) in FILES {
            match vfs.read(path) {
                Ok(file) => assert_eq!(&*file.bytes, text.as_bytes(), "byte {at}"),
                Err(error) => assert!(!error.is_not_found(), "byte {at} of {}", bytes.len()),
            }
        }
    }
    assert!(noticed > 0);
}

#[test]
fn a_draft_replaces_nothing_until_it_is_saved() {
    let root = folder(&[("ui.pack", "old")]);
    let draft = PackWriter::create(&root.path().join("ui.pack")).unwrap().into_draft().unwrap();
    assert!(Archive::open(draft.path()).unwrap().is_pack());
    drop(draft);
    assert_eq!(fs::read(root.path().join("ui.pack")).unwrap(), b"old");
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
}
