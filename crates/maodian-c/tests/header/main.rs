//! The header is what the source generates, and is level with the Rust API.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod parity;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The header as the source generates it now.
static HEADER: LazyLock<String> = LazyLock::new(|| {
    let config = cbindgen::Config::from_file(from_crate("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(from_crate("src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    // Win32 code has `intptr_t` at hand for an `LRESULT`.
    String::from_utf8(header).unwrap().replace("ptrdiff_t", "intptr_t")
});

fn from_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(path: &str) -> String {
    std::fs::read_to_string(from_crate(path)).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_header_is_current() {
    const PATH: &str = "include/maodian.h";
    if std::env::var_os("MAODIAN_UPDATE").is_some() {
        std::fs::write(from_crate(PATH), &*HEADER).unwrap();
    }
    assert!(read(PATH) == *HEADER, "run `MAODIAN_UPDATE=1 cargo test -p maodian-c`");
}
