//! Renames and moves files and folders, with every path that names them.

use std::ops::Range;

use maodian::files::{resolve, split_region};
use maodian_document::{Document, relative_path};

use super::Browser;
use super::uses::{self, is_under, without_density};
use crate::{Command, Editor, Fault, Result};

pub(crate) const STEP: &str = "step-move-file";

/// These would end a path, or mean something else, where one is written.
const UNSPELLABLE: [char; 11] = ['"', '\'', '<', '>', '&', '=', '[', ']', '#', '{', '}'];

pub(super) fn install(editor: &mut Editor) -> Result {
    let ask = |editor: &mut Editor| {
        let from = editor.asset().unwrap_or_default();
        editor.prompt("name-asset", &from.clone(), move |editor, to| editor.request_move(from.clone(), to.to_owned()))
    };
    editor.add_commands(
        "",
        [Command::new("asset-move", ask).when(|editor| editor.asset().is_some_and(|it| split_region(&it).1.is_none()))],
    )
}

/// Where a path is once `from` has become `to`. An image takes its `@2x` variants along.
fn moved(path: &str, from: &str, to: &str) -> String {
    let density =
        path.rsplit_once('@').and_then(|(_, rest)| rest.split_once("x.")).filter(|_| without_density(path) == from);
    match density.zip(to.rsplit_once('.')) {
        Some(((density, _), (stem, ending))) => format!("{stem}@{density}x.{ending}"),
        None if is_under(path, from) => format!("{to}{}", &path[from.len()..]),
        None => path.to_owned(),
    }
}

impl Editor {
    /// Moves a file once the user has saved. The files that name it are saved with the move, so the project stays whole.
    pub(super) fn request_move(&mut self, from: String, to: String) -> Result {
        let to = resolve("", &to)
            .ok()
            .filter(|to| !to.starts_with('.') && !to.contains("/.") && !to.contains(UNSPELLABLE))
            .ok_or(Fault::Refused("bad-file-name", to))?;
        if to == from {
            return Ok(());
        }
        if self.workspace().root().join(&to).exists() || is_under(&to, &from) {
            return Err(Fault::Refused("file-exists", to));
        }
        if !self.has_unsaved() {
            return self.move_file(&from, &to);
        }
        self.ask(self.text("save-before-move"), &["answer-save", "answer-cancel"], move |editor, answer| match answer {
            "answer-save" => editor.save_files(&editor.unsaved_paths()).and_then(|()| editor.move_file(&from, &to)),
            _ => Ok(()),
        })
    }

    pub(crate) fn move_file(&mut self, from: &str, to: &str) -> Result {
        let mut changes = Vec::new();
        for found in uses::all(self) {
            let (file, target) = (moved(&found.file, from, to), moved(&found.target, from, to));
            let was_written =
                if found.is_rooted { found.target.clone() } else { relative_path(&found.file, &found.target) };
            let written = if found.is_rooted { target.clone() } else { relative_path(&file, &target) };
            let is_changed = if found.is_absolute { target != found.target } else { written != was_written };
            let written = if found.is_absolute { format!("/{target}") } else { written };
            changes.extend(is_changed.then_some((file, found.range, written)));
        }
        changes.extend(self.renamed_names(from, to));
        changes.sort_by_key(|(file, range, _)| (file.clone(), range.start));
        self.rename_on_disk(from, to)?;
        let result = self.edit(STEP, |editor| {
            for (file, range, written) in changes.iter().rev() {
                editor.workspace_mut().open(file)?.replace(range.clone(), written)?;
            }
            Ok(())
        });
        if result.is_err() {
            return self.rename_on_disk(to, from).and(result);
        }
        let mut changed: Vec<_> = changes.into_iter().map(|(file, ..)| file).collect();
        changed.dedup();
        self.note_move(from, to, changed.clone());
        self.save_files(&changed)
    }

    /// What names a file other than by its path: `bag:first` for a layout, and `require "game.bag"` for a script.
    fn renamed_names(&self, from: &str, to: &str) -> Vec<(String, Range<usize>, String)> {
        let read = |path: &str| self.files().read(path).ok().map(|file| Document::new(path, file.bytes.to_vec()));
        let (paths, mut names) = (self.paths(&["xml", "lua"]), Vec::new());
        for old in paths.iter().filter(|path| is_under(path, from)).filter_map(|path| read(path)) {
            let new = Document::new(&moved(old.path(), from, to), "");
            let module = |path: &str| path.strip_suffix(".lua").map(|stem| stem.replace('/', "."));
            names.extend(module(old.path()).zip(module(new.path())).map(|(old, new)| (old, new, true)));
            let ids = old.nodes().filter_map(|node| node.get("id"));
            names.extend(
                ids.map(|id| (format!("{}:{id}", old.layout_name()), format!("{}:{id}", new.layout_name()), false)),
            );
        }
        names.sort();
        names.dedup();
        names.retain(|(old, new, _)| old != new);
        let mut changes = Vec::new();
        for document in paths.iter().filter(|_| !names.is_empty()).filter_map(|path| read(path)) {
            let text = document.text();
            for (old, new, is_module) in &names {
                let is_whole = |at: &usize| {
                    let (before, after) = (text[..*at].strip_suffix(['"', '\'']), &text[at + old.len()..]);
                    let is_required = |before: &str| before.trim_end_matches([' ', '(']).ends_with("require");
                    match is_module {
                        true => before.is_some_and(is_required) && after.starts_with(['"', '\'']),
                        false => before.is_some() && after.starts_with(['"', '\'', '.', '/']),
                    }
                };
                let places = text.match_indices(old).map(|(at, _)| at).filter(is_whole);
                changes.extend(places.map(|at| (moved(document.path(), from, to), at..at + old.len(), new.clone())));
            }
        }
        changes
    }

    /// Moves a file, its `@2x` variants and its tabs, and nothing in any text.
    pub(crate) fn rename_on_disk(&mut self, from: &str, to: &str) -> Result {
        let (root, folder) = (self.workspace().root().to_owned(), super::folder_of(from));
        let mut sources = [self.files().list(folder), self.files().folders(folder)].concat();
        sources.retain(|path| path == from || without_density(path) == from);
        if let Some(taken) = sources.iter().map(|path| moved(path, from, to)).find(|path| root.join(path).exists()) {
            return Err(Fault::Refused("file-exists", taken));
        }
        for source in sources {
            let target = root.join(moved(&source, from, to));
            let done = target
                .parent()
                .map_or(Ok(()), std::fs::create_dir_all)
                .and_then(|()| std::fs::rename(root.join(&source), &target));
            done.map_err(|error| maodian::Error::new(format!("{from}: {error}")))?;
        }
        let (active, tabs) = (moved(&self.sheet.path, from, to), self.project.tabs.clone());
        let open: Vec<_> =
            self.workspace().documents().map(|it| it.path().to_owned()).filter(|path| is_under(path, from)).collect();
        for path in open {
            self.close_document(&path);
            if tabs.contains(&path) {
                self.open_document(&moved(&path, from, to))?;
            }
        }
        self.state::<Browser>().selection = vec![to.to_owned()];
        self.files_changed();
        if active.is_empty() { Ok(()) } else { self.open_document(&active) }
    }
}
