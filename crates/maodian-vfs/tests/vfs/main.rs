//! The virtual file system, through its public API.

mod archives;
mod folders;
mod mounts;
mod packs;
mod paths;
mod real_tools;

use std::io::{Cursor, Write};

use maodian_vfs::Vfs;
use tempfile::TempDir;

type Files<'a> = [(&'a str, &'a str)];

fn folder(files: &Files<'_>) -> TempDir {
    let root = tempfile::Builder::new().prefix("我的 界面").tempdir().expect("a temporary folder");
    for (path, text) in files {
        let path = root.path().join(path);
        std::fs::create_dir_all(path.parent().expect("a parent")).expect("a folder");
        std::fs::write(path, text).expect("a file");
    }
    root
}

fn zip(files: &Files<'_>) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        writer.start_file(path, zip::write::SimpleFileOptions::default()).expect("an entry");
        writer.write_all(text.as_bytes()).expect("its bytes");
    }
    writer.finish().expect("a zip").into_inner()
}

#[track_caller]
fn text(vfs: &Vfs, path: &str) -> String {
    String::from_utf8_lossy(&vfs.read(path).expect("a file").bytes).into_owned()
}

fn replaced(bytes: &[u8], from: &[u8], to: &[u8]) -> Vec<u8> {
    let mut changed = bytes.to_vec();
    for at in (0..bytes.len()).filter(|at| bytes[*at..].starts_with(from)) {
        changed[at..at + from.len()].copy_from_slice(to);
    }
    assert_ne!(changed, bytes);
    changed
}
