//! Layouts and scripts in folders that the index doesn't list, such as `.shared` and `node_modules`.
//!
//! Such folders mostly hold other tools' files, so a file in one is indexed only while the project names it.

use std::collections::BTreeSet;

use maodian_vfs::{Vfs, extension, resolve};

use crate::excerpt::{HOLE, fits};
use crate::facts::{Facts, FileKind, Holder, Literal, Role};
use crate::index::is_listed;
use crate::paths::{fold, folder_of};

/// The hidden layouts and scripts that the file at `path` may load. A computed path has holes.
pub(crate) fn hidden_paths(path: &str, facts: &Facts) -> BTreeSet<String> {
    let mut paths: BTreeSet<_> = facts.includes.iter().map(|include| include.path.clone()).collect();
    for string in facts.strings.iter().filter(|string| may_load_code(facts.kind, string)) {
        let text = string.text.text().trim();
        // A script may join a folder's path with a file's name elsewhere.
        let written = if text.ends_with('/') { format!("{text}{HOLE}") } else { text.to_owned() };
        if is_code(&written) || written.ends_with(HOLE) && written.contains('/') {
            // A path starts at the root or at its own file, depending on what it is passed to.
            paths.extend(resolve("", &written).ok());
            paths.extend(resolve(path, &written).ok());
        }
    }
    // Only the part before a hole is known to be hidden: a lone `.xml` is the end of a name.
    paths.retain(|path| match path.split_once(HOLE) {
        Some((start, _)) => !is_listed(folder_of(start)),
        None => !is_listed(path),
    });
    paths
}

/// The files that one of [`hidden_paths`] stands for, in the letter case that they are stored in.
pub(crate) fn stored_files(vfs: &Vfs, path: &str) -> Vec<String> {
    let pattern = fold(path);
    let Some((start, _)) = path.split_once(HOLE) else {
        let mut files = vfs.list(folder_of(path).trim_end_matches('/'));
        files.retain(|file| fold(file) == pattern);
        return files;
    };
    let mut files = Vec::new();
    let mut folders = vec![(folder_of(start).trim_end_matches('/').to_owned(), 0)];
    while let Some((folder, depth)) = folders.pop() {
        files.extend(vfs.list(&folder).into_iter().filter(|file| is_code(file) && fits(&pattern, &fold(file))));
        if depth < MAX_FOLDER_DEPTH {
            folders.extend(vfs.folders(&folder).into_iter().map(|inner| (inner, depth + 1)));
        }
    }
    files
}

/// How far below its known folder a computed path is looked for. The limit also ends a loop of links.
const MAX_FOLDER_DEPTH: usize = 4;

fn is_code(path: &str) -> bool {
    matches!(extension(path).as_str(), "xml" | "json" | "lua")
}

fn may_load_code(file: FileKind, string: &Literal) -> bool {
    let role = match &string.holder {
        Holder::Sink(sink) => Some(&sink.role),
        _ => None,
    };
    match file {
        // The entry and the theme, but not the patterns under `[pack]`.
        FileKind::Settings => matches!(role, Some(Role::RootFile | Role::Asset)),
        FileKind::Layout | FileKind::Script | FileKind::Test => !matches!(role, Some(Role::Text | Role::Markup)),
        _ => false,
    }
}
