//! The header is what the source generates, and is level with the Rust API.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod parity;

#[test]
fn the_header_is_current() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(folder.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut header);
    // Win32 code has `intptr_t` at hand for an `LRESULT`.
    let header = String::from_utf8(header).unwrap().replace("ptrdiff_t", "intptr_t");

    let path = folder.join("include/maodian.h");
    if std::env::var_os("MAODIAN_UPDATE").is_some() {
        std::fs::write(&path, &header).unwrap();
    }
    let saved = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(saved == header, "run `MAODIAN_UPDATE=1 cargo test -p maodian-c`");
}
