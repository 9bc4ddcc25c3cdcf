//! Finds where the project's text names its files: in attributes, markup, scripts, atlases and settings.

use std::ops::Range;

use maodian::files::{PROJECT_FILE, extension, resolve, split_region};
use maodian_document::Document;
use rustc_hash::FxHashSet;

use crate::Editor;

const TEXTS: [&str; 7] = ["xml", "lua", "json", "toml", "atlas", "fnt", "ftl"];
/// The editor's own files, which follow a move but don't make a file used.
const OWN: [&str; 2] = [".editor/sample.json", super::slicing::FILE];

/// One place that names a file.
#[derive(Debug)]
pub(super) struct Use {
    pub(super) file: String,
    /// The path's bytes in the file's text, less any region.
    pub(super) range: Range<usize>,
    pub(super) line: usize,
    pub(super) context: String,
    /// From the project's root.
    pub(super) target: String,
    region: Option<String>,
    /// Whether the path starts at the root, rather than at the file.
    pub(super) is_rooted: bool,
    /// Whether it says so with a leading `/`.
    pub(super) is_absolute: bool,
}

impl Use {
    /// Whether it names this file, this region, or something in this folder.
    pub(super) fn names(&self, path: &str) -> bool {
        let (file, region) = split_region(path);
        (is_under(&self.target, file) || without_density(&self.target) == file)
            && region.is_none_or(|region| self.region.as_deref() == Some(region))
    }
}

pub(super) fn is_under(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// A file's plain name stands for its `@2x` variants too.
pub(super) fn without_density(path: &str) -> String {
    let density = |(stem, rest): (&str, &str)| {
        let (number, rest) = rest.split_once("x.")?;
        number.parse::<f32>().ok().map(|_| format!("{stem}.{rest}"))
    };
    path.rsplit_once('@').and_then(density).unwrap_or(path.to_owned())
}

pub(super) fn all(editor: &Editor) -> Vec<Use> {
    let (files, mut found) = (editor.files(), Vec::new());
    let paths = files.walk().unwrap_or_default();
    let known: FxHashSet<_> = paths.iter().flat_map(|path| [path.clone(), without_density(path)]).collect();
    for file in editor.paths(&TEXTS).into_iter().chain(OWN.map(str::to_owned)) {
        let Ok(bytes) = files.read(&file).map(|file| file.bytes) else { continue };
        let (document, mut at) = (Document::new(&file, bytes.to_vec()), 0);
        let starts_at_root = extension(&file) == "lua" || file.starts_with('.');
        for (line, text) in document.text().split_inclusive('\n').enumerate() {
            let mut start = at;
            for piece in text.split_inclusive(['"', '\'', '=', '[', ']', '<', '>']) {
                let written = piece.trim_end_matches(['"', '\'', '=', '[', ']', '<', '>']).trim_end();
                // In `[img=a.png frames=4x2]`, more follows the path.
                for candidate in [written, written.split(' ').next().unwrap_or(written)] {
                    let (path, region) = split_region(candidate);
                    let bases = if starts_at_root { ["", &file] } else { [&file, ""] };
                    let resolved = |base: &str| {
                        resolve(base, path).ok().filter(|target| known.contains(target)).map(|it| (it, base.is_empty()))
                    };
                    let Some((target, is_rooted)) = bases.into_iter().filter(|_| path.contains('.')).find_map(resolved)
                    else {
                        continue;
                    };
                    let (range, context, region) =
                        (start..start + path.len(), text.trim().to_owned(), region.map(str::to_owned));
                    found.push(Use {
                        file: file.clone(),
                        range,
                        line: line + 1,
                        context,
                        target,
                        region,
                        is_rooted,
                        is_absolute: path.starts_with('/'),
                    });
                    break;
                }
                start += piece.len();
            }
            at += text.len();
        }
    }
    found
}

/// The images, fonts and atlases that nothing names. A script that builds paths may still use some of them.
pub(super) fn unused(editor: &Editor) -> Vec<String> {
    let uses = all(editor);
    let is_named = |path: &str| {
        uses.iter().any(|it| !it.file.starts_with('.') && [path, &without_density(path)].contains(&it.target.as_str()))
    };
    let (layouts, mut paths) = (editor.layout_paths(), editor.files().walk().unwrap_or_default());
    let is_implied = |path: &str| {
        path == PROJECT_FILE
            || path.starts_with("languages/")
            || ["lua", "pack", "md"].contains(&extension(path).as_str())
    };
    paths.retain(|path| !is_implied(path) && !layouts.contains(path) && !is_named(path));
    paths
}
