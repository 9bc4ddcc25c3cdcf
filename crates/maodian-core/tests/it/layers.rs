//! The modules below `Ui` stay below it, and in order.

use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LOWER: [&str; 11] =
    ["limits", "error", "environment", "screen", "property", "tree", "assets", "view", "hit", "paint", "layout"];
const UPPER: [&str; 8] = ["ui", "widget", "load", "input", "data", "style", "animation", "event"];

fn files_in(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn a_pass_sees_neither_the_ui_nor_a_module_above_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (rank, module) in LOWER.into_iter().enumerate() {
        for file in files_in(&source.join(module)) {
            let text = std::fs::read_to_string(&file).unwrap();
            for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
                let mut forbidden = LOWER[rank + 1..].iter().chain(&UPPER);
                let uses_module = forbidden.any(|above| line.contains(&format!("crate::{above}::")));
                let names_ui = line.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == "Ui");
                assert!(!uses_module && !names_ui, "{} reaches upwards: {line}", file.display());
            }
        }
    }
}
