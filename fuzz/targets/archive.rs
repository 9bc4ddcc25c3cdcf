//! Zips, APKs and packs, and the same bytes as a project's file.
#![no_main]

use maodian_core::Ui;
use maodian_vfs::{Archive, Memory, Vfs};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = match Archive::from_bytes("game.zip", bytes.to_vec()) {
        Ok(archive) => Vfs::from(archive),
        Err(_) => Vfs::from(Memory::new().with("maodian.toml", bytes)),
    };
    for path in files.walk().unwrap_or_default().iter().take(16) {
        assert!(!path.split('/').any(|step| step == ".."), "{path}");
        _ = files.read_at_most(path, 1 << 20).map_err(|error| error.to_string());
    }
    _ = Ui::new().load_project(files).map_err(|error| error.to_string());
});
