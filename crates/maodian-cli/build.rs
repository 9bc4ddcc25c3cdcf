//! Embeds the showcase and the starter project, so that the program is one file.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for folder in ["showcase", "starter"] {
        println!("cargo::rerun-if-changed={folder}");
        let mut table = String::new();
        list(&Path::new(&env::var("CARGO_MANIFEST_DIR")?).join(folder), "", &mut table)?;
        fs::write(PathBuf::from(env::var("OUT_DIR")?).join(format!("{folder}.rs")), format!("&[{table}]"))?;
    }

    // Windows gives the main thread 1 MiB, which the UI may need for itself.
    if env::var("CARGO_CFG_TARGET_OS")? == "windows" {
        let flag = if env::var("CARGO_CFG_TARGET_ENV")? == "msvc" { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{}", 8 << 20);
    }
    Ok(())
}

fn list(folder: &Path, prefix: &str, table: &mut String) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
        if path.is_dir() {
            list(&path, &format!("{name}/"), table)?;
        } else {
            writeln!(table, "({name:?}, include_bytes!({path:?})),").map_err(io::Error::other)?;
        }
    }
    Ok(())
}
