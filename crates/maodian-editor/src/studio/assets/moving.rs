//! Renames and moves files and folders, with every path that names them.

use maodian::files::{resolve, split_region};
use maodian_document::relative_path;

use super::Browser;
use super::uses::{self, is_under, without_density};
use crate::{Command, Editor, Fault, Result};

pub(crate) const STEP: &str = "step-move-file";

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
            .filter(|to| !to.starts_with('.') && !to.contains("/."))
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
            changes.extend((written != was_written).then_some((file, found.range, written, target)));
        }
        self.rename_on_disk(from, to)?;
        let result = self.edit(STEP, |editor| {
            for (file, range, written, target) in changes.iter().rev() {
                let document = editor.workspace_mut().open(file)?;
                let is_absolute = document.text()[range.clone()].starts_with('/');
                document.replace(range.clone(), &if is_absolute { format!("/{target}") } else { written.clone() })?;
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
