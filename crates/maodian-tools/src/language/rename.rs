//! Renames, and the edits that follow files which the client moves.

use std::io::Write;
use std::path::{Path, PathBuf};

use gen_lsp_types::{
    DocumentChange, Edit, FileRename, MessageType, OptionalVersionedTextDocumentIdentifier, PrepareRenamePlaceholder,
    PrepareRenameResult, RenameFile, RenameFilesParams, RenameParams, ShowMessageNotification, ShowMessageParams,
    TextDocumentEdit, TextDocumentIdentifier, TextEdit, Uri, WorkspaceEdit,
};
use maodian_core::Diagnostic;
use maodian_index::{Change, FileEdit, Move, Symbol, SymbolKind};
use maodian_vfs::PROJECT_FILE;

use super::file::{path_of, range_of, uri_of};
use super::workspace::{path_from, root_of};
use super::{Request, Server};

const NO_SYMBOL: &str = "this is no name that the project defines";

const MAX_PLACES_SHOWN: usize = 8;

impl Request<'_> {
    /// For a file, the name to edit is its path from the root, however it is written here.
    pub(super) fn prepare_rename(&self) -> Result<PrepareRenameResult, String> {
        let (symbol, span) = self.symbol().ok_or(NO_SYMBOL)?;
        let range = range_of(&self.file.source, &span);
        Ok(match symbol {
            Symbol::File(path) => PrepareRenamePlaceholder { range, placeholder: path }.into(),
            _ => range.into(),
        })
    }

    fn plan_rename(&self, new_name: &str) -> Result<(PathBuf, Change), String> {
        let (symbol, _) = self.symbol().ok_or(NO_SYMBOL)?;
        let change = self.index.rename(&symbol, new_name);
        Ok((self.project.root.clone(), change.map_err(|fault| one_line(&fault))?))
    }
}

impl<W: Write> Server<'_, W> {
    pub(super) fn rename(&mut self, parameters: &RenameParams) -> Result<Option<WorkspaceEdit>, String> {
        let at = &parameters.text_document_position_params;
        let Some(plan) = self.at_position(at, |request| request.plan_rename(&parameters.new_name)) else {
            return Ok(None);
        };
        let (root, change) = plan?;
        if !change.moves.is_empty() && !self.client.can_move_files {
            return Err("this editor can't move files for a rename: use `maodian rename`".into());
        }
        self.warn_of_unfollowed(&change);
        Ok(Some(self.workspace_edit(&root, &change.edits, change.steps())))
    }

    /// The edits to make before the client moves some files, and the moves of the variants that go along with them.
    pub(super) fn will_rename_files(&mut self, parameters: &RenameFilesParams) -> Option<WorkspaceEdit> {
        let pair = |file: &FileRename| Some((path_of(&file.old_uri)?, path_of(&file.new_uri)?));
        let pairs: Vec<_> = parameters.files.iter().filter_map(pair).collect();
        let is_in_a_project = |(old, _): &&(PathBuf, PathBuf)| root_of(old).join(PROJECT_FILE).is_file();
        let (first, _) = pairs.iter().find(is_in_a_project)?;
        self.workspace.sync_projects(Some(first));
        let project = self.workspace.project_of(first)?;
        let root = project.root.clone();
        let index = &project.index;
        let inside = pairs.iter().filter_map(|(old, new)| path_from(&root, old).zip(path_from(&root, new)));
        let inside: Vec<_> = inside.filter(|(old, _)| index.symbol(SymbolKind::File, old).is_ok()).collect();
        let moves: Vec<_> = inside.iter().map(|(old, new)| (old.as_str(), new.as_str())).collect();
        let change = match index.move_files(&moves) {
            Ok(change) => change,
            Err(fault) => {
                self.warn(&format!("Maodian leaves the uses as they are: {}", one_line(&fault)));
                return None;
            }
        };
        self.warn_of_unfollowed(&change);
        let mut along = change.steps().to_vec();
        along.retain(|step| moves.iter().all(|(old, _)| !old.eq_ignore_ascii_case(&step.from)));
        if !along.is_empty() && !self.client.can_move_files {
            let moves: Vec<_> = along.drain(..).map(|step| format!("{} → {}", step.from, step.to)).collect();
            self.warn(&format!("These have to be moved too:\n{}", moves.join("\n")));
        }
        Some(self.workspace_edit(&root, &change.edits, &along))
    }

    /// The edits are made before the moves.
    fn workspace_edit(&self, root: &Path, edits: &[FileEdit], moves: &[Move]) -> WorkspaceEdit {
        let edits_by_uri =
            edits.iter().map(|edit| (Uri(self.workspace.uri(&root.join(edit.path()))), text_edits(edit)));
        if moves.is_empty() {
            return WorkspaceEdit { changes: Some(edits_by_uri.collect()), ..Default::default() };
        }
        let mut changes = Vec::new();
        for (uri, edits) in edits_by_uri {
            let text_document = OptionalVersionedTextDocumentIdentifier {
                text_document_identifier: TextDocumentIdentifier { uri },
                version: None,
            };
            let edits = edits.into_iter().map(Edit::TextEdit).collect();
            changes.push(DocumentChange::TextDocumentEdit(TextDocumentEdit { text_document, edits }));
        }
        for step in moves {
            changes.push(DocumentChange::RenameFile(RenameFile {
                old_uri: self.workspace.uri(&root.join(&step.from)).into(),
                new_uri: uri_of(&root.join(&step.to)).into(),
                options: None,
                annotation_id: None,
            }));
        }
        WorkspaceEdit { document_changes: Some(changes), ..Default::default() }
    }

    fn warn_of_unfollowed(&mut self, change: &Change) {
        let mut lines: Vec<_> = change.unfollowed.iter().take(MAX_PLACES_SHOWN).map(one_line).collect();
        if let Some(more @ 1..) = change.unfollowed.len().checked_sub(MAX_PLACES_SHOWN) {
            lines.push(format!("and {more} more"));
        }
        if !lines.is_empty() {
            self.warn(&format!("The rename can't follow everything:\n{}", lines.join("\n")));
        }
    }

    fn warn(&mut self, message: &str) {
        // If this can't be written, neither can the response, which ends the server.
        _ = self.notify::<ShowMessageNotification>(ShowMessageParams {
            kind: MessageType::Warning,
            message: message.into(),
        });
    }
}

fn text_edits(edit: &FileEdit) -> Vec<TextEdit> {
    let replacements = edit.replacements.iter();
    replacements
        .map(|it| TextEdit { range: range_of(&edit.source, &it.span.range()), new_text: it.text.clone() })
        .collect()
}

/// A diagnostic on one line.
fn one_line(fault: &Diagnostic) -> String {
    let text =
        fault.place().map_or_else(|| fault.message().to_owned(), |place| format!("{place}: {}", fault.message()));
    fault.helps().fold(text, |text, help| format!("{text}; {help}"))
}
