//! Renames, and the edits that follow files which the client moves.

use std::io::Write;
use std::path::{Path, PathBuf};

use maodian_core::Diagnostic;
use maodian_index::{Change, FileEdit, Move, Symbol, SymbolKind};
use maodian_vfs::PROJECT_FILE;
use serde_json::{Value as Json, json};

use super::file::{path_of, range_of, uri_of};
use super::workspace::{path_from, root_of};
use super::{Request, Server};

const NO_SYMBOL: &str = "this is no name that the project defines";
/// The protocol's number for a warning.
const WARNING: u8 = 2;
const MOST_PLACES_SHOWN: usize = 8;

impl Request<'_> {
    /// A file's name is its path from the root, however it is written here.
    pub(super) fn prepare_rename(&self) -> Result<Json, String> {
        let (symbol, span) = self.symbol().ok_or(NO_SYMBOL)?;
        let range = range_of(&self.file.source, &span);
        Ok(if let Symbol::File(path) = symbol { json!({ "range": range, "placeholder": path }) } else { range })
    }

    fn plan_rename(&self) -> Result<(PathBuf, Change), String> {
        let (symbol, _) = self.symbol().ok_or(NO_SYMBOL)?;
        let change = self.index.rename(&symbol, self.parameters["newName"].as_str().unwrap_or_default());
        Ok((self.project.root.clone(), change.map_err(|fault| in_words(&fault))?))
    }
}

impl<W: Write> Server<'_, W> {
    pub(super) fn rename(&mut self, parameters: &Json) -> Result<Json, String> {
        let Some((root, change)) = self.ask(parameters, |request| request.plan_rename()).transpose()? else {
            return Ok(Json::Null);
        };
        if !change.moves.is_empty() && !self.can_move_files {
            return Err("this editor can't move files for a rename: use `maodian rename`".into());
        }
        self.warn_of_unfollowed(&change);
        Ok(self.workspace_edit(&root, &change.edits, change.steps()))
    }

    /// The edits to make before the client moves some files, and the moves of the variants that go along with them.
    pub(super) fn will_move(&mut self, parameters: &Json) -> Json {
        let pair = |file: &Json| Some((path_of(file["oldUri"].as_str()?)?, path_of(file["newUri"].as_str()?)?));
        let pairs: Vec<_> = parameters["files"].as_array().into_iter().flatten().filter_map(pair).collect();
        let is_in_a_project = |(old, _): &&(PathBuf, PathBuf)| root_of(old).join(PROJECT_FILE).is_file();
        let Some((first, _)) = pairs.iter().find(is_in_a_project) else { return Json::Null };
        self.workspace.prepare(Some(first));
        let Some(project) = self.workspace.project_of(first) else { return Json::Null };
        let (root, index) = (project.root.clone(), &project.index);
        let inside = pairs.iter().filter_map(|(old, new)| path_from(&root, old).zip(path_from(&root, new)));
        let inside: Vec<_> = inside.filter(|(old, _)| index.symbol(SymbolKind::File, old).is_ok()).collect();
        let moves: Vec<_> = inside.iter().map(|(old, new)| (old.as_str(), new.as_str())).collect();
        let change = match index.move_files(&moves) {
            Ok(change) => change,
            Err(fault) => {
                self.warn(&format!("Maodian leaves the uses as they are: {}", in_words(&fault)));
                return Json::Null;
            }
        };
        self.warn_of_unfollowed(&change);
        let mut along = change.steps().to_vec();
        along.retain(|step| moves.iter().all(|(old, _)| !old.eq_ignore_ascii_case(&step.from)));
        if !along.is_empty() && !self.can_move_files {
            let moves: Vec<_> = along.drain(..).map(|step| format!("{} → {}", step.from, step.to)).collect();
            self.warn(&format!("These have to be moved too:\n{}", moves.join("\n")));
        }
        self.workspace_edit(&root, &change.edits, &along)
    }

    /// The edits are made before the moves.
    fn workspace_edit(&self, root: &Path, edits: &[FileEdit], moves: &[Move]) -> Json {
        let text_edits = |edit: &FileEdit| {
            let all = edit.replacements.iter();
            let all = all.map(|it| json!({ "range": range_of(&edit.source, &it.span.range()), "newText": it.text }));
            (self.workspace.uri(&root.join(edit.path())), all.collect::<Json>())
        };
        let by_uri = edits.iter().map(text_edits);
        if moves.is_empty() {
            return json!({ "changes": by_uri.collect::<Json>() });
        }
        let edits =
            by_uri.map(|(uri, edits)| json!({ "textDocument": { "uri": uri, "version": null }, "edits": edits }));
        let moves = moves.iter().map(|step| {
            let (old, new) = (self.workspace.uri(&root.join(&step.from)), uri_of(&root.join(&step.to)));
            json!({ "kind": "rename", "oldUri": old, "newUri": new })
        });
        json!({ "documentChanges": edits.chain(moves).collect::<Json>() })
    }

    fn warn_of_unfollowed(&mut self, change: &Change) {
        let mut lines: Vec<_> = change.unfollowed.iter().take(MOST_PLACES_SHOWN).map(in_words).collect();
        if let Some(more @ 1..) = change.unfollowed.len().checked_sub(MOST_PLACES_SHOWN) {
            lines.push(format!("and {more} more"));
        }
        if !lines.is_empty() {
            self.warn(&format!("The rename can't follow everything:\n{}", lines.join("\n")));
        }
    }

    fn warn(&mut self, message: &str) {
        // If this can't be written, neither can the response, which ends the server.
        _ = self.notify("window/showMessage", json!({ "type": WARNING, "message": message }));
    }
}

/// A diagnostic on one line.
fn in_words(fault: &Diagnostic) -> String {
    let text =
        fault.place().map_or_else(|| fault.message().to_owned(), |place| format!("{place}: {}", fault.message()));
    fault.helps().fold(text, |text, help| format!("{text}; {help}"))
}
