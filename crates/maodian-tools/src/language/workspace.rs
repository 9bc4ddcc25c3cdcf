//! The files that the client has open, and the projects that they are in.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use maodian_core::Ui;
use maodian_markup::Source;
use maodian_vfs::{Folder, Memory, PROJECT_FILE, Vfs};
use serde_json::Value as Json;

use super::file::{offset_of, path_of, uri_of};

/// A lone layout may lie in a home folder.
const MOST_FOLDERS: usize = 2000;
const MOST_LOOSE_FOLDERS: usize = 40;

pub(super) struct Open {
    uri: String,
    pub text: String,
}

pub(super) struct Workspace<'a> {
    pub new_ui: &'a dyn Fn() -> Ui,
    pub open: BTreeMap<PathBuf, Open>,
}

/// The nearest folder above a file with a `maodian.toml`, else its own.
pub(super) fn root_of(file: &Path) -> &Path {
    let folder = file.parent().unwrap_or(file);
    folder.ancestors().find(|folder| folder.join(PROJECT_FILE).is_file()).unwrap_or(folder)
}

/// A file's path from its root.
pub(super) fn inner_path(file: &Path) -> String {
    file.strip_prefix(root_of(file)).unwrap_or(file).to_string_lossy().replace('\\', "/")
}

/// The project's files, nearest first.
pub(super) fn paths_in(files: &Vfs) -> Vec<String> {
    let is_ours = |path: &String| !path.rsplit('/').any(|name| name.starts_with('.') || name == "node_modules");
    let (mut folders, mut paths) = (VecDeque::from([String::new()]), Vec::new());
    for _ in 0..if files.exists(PROJECT_FILE) { MOST_FOLDERS } else { MOST_LOOSE_FOLDERS } {
        let Some(folder) = folders.pop_front() else { break };
        paths.extend(files.list(&folder).into_iter().filter(is_ours));
        folders.extend(files.folders(&folder).into_iter().filter(is_ours));
    }
    paths
}

impl Workspace<'_> {
    /// Follows `didOpen`, `didChange` and `didClose`.
    pub(super) fn follow(&mut self, method: &str, parameters: &Json) -> Option<()> {
        let document = &parameters["textDocument"];
        let uri = document["uri"].as_str()?;
        let path = path_of(uri)?;
        match method {
            "textDocument/didOpen" => {
                self.open.insert(path, Open { uri: uri.to_owned(), text: document["text"].as_str()?.to_owned() });
            }
            "textDocument/didChange" => {
                let text = &mut self.open.get_mut(&path)?.text;
                for change in parameters["contentChanges"].as_array()? {
                    let source = Source::new("", text.clone());
                    let [start, end] = ["start", "end"].map(|end| offset_of(&source, &change["range"][end]));
                    let mark = text.len() - source.text().len();
                    let span = start.zip(end).map_or(0..text.len(), |(start, end)| mark + start..mark + end.max(start));
                    text.replace_range(span, change["text"].as_str()?);
                }
            }
            "textDocument/didClose" => drop(self.open.remove(&path)),
            _ => {}
        }
        Some(())
    }

    /// An open file keeps the client's own spelling.
    pub(super) fn uri(&self, path: &Path) -> String {
        self.open.get(path).map_or_else(|| uri_of(path), |open| open.uri.clone())
    }

    /// The open files of a project, by their paths from its root.
    pub(super) fn sources_in(&self, root: &Path) -> Vec<Rc<Source>> {
        let inside = self.open.iter().filter(|(path, _)| root_of(path) == root);
        inside.map(|(path, open)| Source::new(&inner_path(path), open.text.clone())).collect()
    }
}

/// A folder with `texts` in place of its files.
pub(super) fn overlaid<'a>(root: &Path, texts: impl Iterator<Item = (&'a str, &'a str)>) -> Vfs {
    // The client has decoded them, and a byte order mark overrules what they declare.
    let unsaved = texts.fold(Memory::new(), |memory, (path, text)| memory.with(path, format!("\u{feff}{text}")));
    Vfs::from(Folder::new(root)).with(unsaved)
}
