//! The editor's layers stay in order, and its panels stay apart.

use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LAYERS: [&str; 5] = ["model", "context", "edits", "panels", "shell"];

struct SourceFile {
    /// Its module's path, such as `["panels", "canvas", "grips"]`.
    module: Vec<String>,
    /// Its text without comment lines.
    code: String,
}

impl SourceFile {
    /// The first two modules of each path that starts with `crate::` or `super::`.
    fn used_modules(&self) -> Vec<Vec<&str>> {
        let mut used = Vec::new();
        for path in self.code.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter)) {
            let names: Vec<_> = path.split("::").collect();
            let steps_up = names.iter().take_while(|name| **name == "super").count();
            let mut absolute: Vec<&str> = match names[0] {
                "crate" if names.len() > 1 => names[1..].to_vec(),
                "super" if names.len() > 1 => {
                    let parent = &self.module[..self.module.len() - steps_up];
                    parent.iter().map(String::as_str).chain(names[steps_up..].iter().copied()).collect()
                }
                _ => continue,
            };
            absolute.truncate(2);
            used.push(absolute);
        }
        used
    }

    /// The names of the methods that it adds to `Context`.
    fn context_methods(&self) -> Vec<&str> {
        let blocks = self.code.split("impl Context {").skip(1).filter_map(|rest| rest.split("\n}").next());
        let signatures = blocks.flat_map(|block| block.split(" fn ").skip(1));
        signatures.filter_map(|signature| signature.split(['(', '<']).next()).collect()
    }
}

fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().expect("a source folder").map(|entry| entry.expect("an entry").path());
    entries.flat_map(|path| if path.is_dir() { paths_in(&path) } else { vec![path] }).collect()
}

fn files_of(layer: &str) -> Vec<SourceFile> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).expect("a source file");
        let lines: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        let relative = path.strip_prefix(&source).expect("a path in the sources").with_extension("");
        let names = relative.iter().map(|name| name.to_string_lossy().into_owned());
        SourceFile { module: names.filter(|name| name != "mod").collect(), code: lines.join("\n") }
    };
    paths_in(&source.join(layer)).into_iter().map(read).collect()
}

#[test]
fn a_layer_imports_only_from_itself_and_those_below_it() {
    for (rank, layer) in LAYERS.into_iter().enumerate() {
        for file in files_of(layer) {
            // This also refuses the crate root's exports, such as `crate::Editor`, which would hide their layer.
            for used in file.used_modules() {
                assert!(LAYERS[..=rank].contains(&used[0]), "{:?} uses {used:?}", file.module);
            }
        }
    }
}

/// A method call needs no import, so the test above can't see it.
#[test]
fn a_layer_calls_no_method_that_a_higher_layer_adds_to_the_context() {
    let layers = LAYERS.map(files_of);
    for (rank, files) in layers.iter().enumerate().skip(1) {
        let higher: Vec<_> = layers[rank + 1..].iter().flatten().flat_map(SourceFile::context_methods).collect();
        for file in files {
            let code: String = file.code.split_whitespace().collect();
            for method in &higher {
                let calls = [format!("context.{method}("), format!("self.{method}("), format!("Context::{method})")];
                assert!(!calls.iter().any(|call| code.contains(call)), "{:?} calls `{method}`", file.module);
            }
        }
    }
}

#[test]
fn no_panel_uses_another_or_adds_methods_to_the_context() {
    for file in files_of("panels") {
        for used in file.used_modules().into_iter().filter(|used| used[0] == "panels") {
            assert!(used == file.module[..2], "{:?} uses {used:?}", file.module);
        }
        assert!(file.context_methods().is_empty(), "{:?} adds methods that other panels could call", file.module);
    }
}
