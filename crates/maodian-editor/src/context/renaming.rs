//! Carrying out a rename or a move, and taking it back.
//!
//! One that changes only the active document is an ordinary edit. Any other is written to disk at once, in all of its
//! files or none, so that saving or discarding one tab can't leave half of it behind.

use maodian::Value;
use maodian::files::resolve;
use maodian_document::{Link, moved_path};
use maodian_index::{Applied, Change, Symbol, SymbolKind};

use super::mockups;
use super::state::Context;
use crate::model::fault::{Fault, Result, one_line};
use crate::model::journal::Rename;

const STEP: &str = "cmd-rename";

fn after(path: &str, moves: &[(String, String)]) -> String {
    moves.iter().find_map(|(from, to)| moved_path(path, from, to)).unwrap_or_else(|| path.to_owned())
}

/// The open documents that are among `edited`, or that `moves` move.
fn documents_in(context: &Context, edited: &[String], moves: &[(String, String)]) -> Vec<String> {
    let paths = context.workspace().documents().map(|document| document.path().to_owned());
    paths.filter(|path| edited.contains(path) || after(path, moves) != *path).collect()
}

fn paths_of(change: &Change) -> (Vec<String>, Vec<(String, String)>) {
    let edited = change.edits.iter().map(|edit| edit.path().to_owned()).collect();
    (edited, change.moves.iter().map(|moved| (moved.from.clone(), moved.to.clone())).collect())
}

/// The open documents that a change edits or moves.
pub(crate) fn touched_paths(context: &Context, change: &Change) -> Vec<String> {
    let (edited, moves) = paths_of(change);
    documents_in(context, &edited, &moves)
}

impl Context {
    /// The thing of this kind that has this name.
    pub(crate) fn symbol_named(&mut self, kind: SymbolKind, name: &str) -> Result<Symbol> {
        self.index().refresh();
        if kind == SymbolKind::File && self.is_empty_folder(name) {
            return Ok(Symbol::File(name.to_owned()));
        }
        Ok(self.index().symbol(kind, name)?)
    }

    /// The index knows a folder only by the files in it.
    fn is_empty_folder(&mut self, path: &str) -> bool {
        self.workspace().root().join(path).is_dir() && self.index().symbol(SymbolKind::File, path).is_err()
    }

    /// Refuses a folder's path from the root that some system doesn't allow, or that is taken.
    pub(crate) fn check_new_folder(&self, path: &str) -> Result {
        let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.ends_with(['.', ' ']);
        let has_forbidden = path.contains(['<', '>', ':', '"', '|', '?', '*', '#']);
        if has_forbidden || !path.split('/').all(is_plain) || resolve("", path).ok().is_none_or(|it| it != path) {
            Err(Fault::Refused("bad-file-name", path.to_owned()))
        } else if self.workspace().root().join(path).exists() {
            Err(Fault::Refused("file-exists", path.to_owned()))
        } else {
            Ok(())
        }
    }

    /// The move that renames an empty folder, which nothing can refer to. `None` for anything else.
    fn empty_folder_move(&mut self, symbol: &Symbol, name: &str) -> Result<Option<(String, String)>> {
        let Symbol::File(from) = symbol else { return Ok(None) };
        if name == from || !self.is_empty_folder(from) {
            return Ok(None);
        }
        let to = name.trim().trim_matches('/');
        if to.starts_with(&format!("{from}/")) {
            return Err(Fault::Refused("bad-file-name", to.to_owned()));
        }
        self.check_new_folder(to)?;
        Ok(Some((from.clone(), to.to_owned())))
    }

    /// What a new name would change in the project's files; `None` if it is the present one, or an empty folder's.
    pub(crate) fn plan_rename(&mut self, symbol: &Symbol, name: &str) -> Result<Option<Change>> {
        if name == symbol.name() || self.empty_folder_move(symbol, name)?.is_some() {
            return Ok(None);
        }
        // The usual mistakes with an id are explained in the editor's language.
        if let Symbol::Id { .. } = symbol {
            for place in self.index().definitions(symbol) {
                if let Some((document, node)) = self.workspace().get(place.source.path()).zip(self.node_at(&place)) {
                    document.check_id(node.id(), name)?;
                }
            }
        }
        Ok(Some(self.index().rename(symbol, name)?))
    }

    pub(crate) fn is_written_at_once(&self, change: &Change) -> bool {
        !change.moves.is_empty() || change.edits.iter().any(|edit| edit.path() != self.tab.path)
    }

    /// Gives something a new name, or a file a new path, with every use that can be followed.
    pub(crate) fn rename_symbol(&mut self, symbol: &Symbol, name: &str) -> Result {
        self.stop_playing();
        self.project.workspace.poll();
        self.index().refresh();
        if let Some(moved) = self.empty_folder_move(symbol, name)? {
            self.tab.subject = None;
            return self.move_unreferenced(vec![moved]);
        }
        let Some(change) = self.plan_rename(symbol, name)? else { return Ok(()) };
        self.tab.subject = None;
        if !self.is_written_at_once(&change) {
            let replacements = change.edits.iter().flat_map(|edit| &edit.replacements);
            let path = self.tab.path.clone();
            let changes = replacements.map(|it| (path.clone(), it.span.range(), it.text.clone())).collect();
            return self.edit(STEP, |context| context.replace_ranges(changes));
        }
        self.save_files(&touched_paths(self, &change))?;
        let root = self.workspace().root().to_owned();
        let index = self.index_of_files();
        let change = index.rename(symbol, name)?;
        let (edited, moves) = paths_of(&change);
        let applied = change.apply(index, &root)?;
        let text = self.text_with("renamed", Value::map([("name", Value::from(name)), ("files", edited.len().into())]));
        self.announce(&text, false);
        self.record_rename(Some(applied), edited, moves)
    }

    /// Moves files as one step of undo, and changes no text: to the mock-ups, and to or from the trash.
    pub(crate) fn move_unreferenced(&mut self, moves: Vec<(String, String)>) -> Result {
        mockups::move_files(self.workspace().root(), &moves)?;
        self.record_rename(None, Vec::new(), moves)
    }

    fn record_rename(&mut self, applied: Option<Applied>, edited: Vec<String>, moves: Vec<(String, String)>) -> Result {
        let touched = documents_in(self, &edited, &moves);
        let link = self.project.workspace.new_link();
        self.note_rename(link, touched.contains(&self.tab.path));
        self.project.renames.push(Rename { link, applied, edited, moves: moves.clone() });
        self.follow_disk(link, &touched, &moves, false)
    }

    /// Undoes the rename at this position of the project's, or redoes it.
    pub(crate) fn undo_or_redo_rename(&mut self, position: usize, is_undo: bool) -> Result {
        self.project.workspace.poll();
        let rename = &self.project.renames[position];
        let link = rename.link;
        let moves = rename.moves(is_undo);
        let now = |path: &String| if is_undo { after(path, &rename.moves) } else { path.clone() };
        let touched = documents_in(self, &rename.edited.iter().map(now).collect::<Vec<_>>(), &moves);
        if let Some(path) = touched.iter().find(|path| self.workspace().has_work_after(path, link)) {
            return Err(Fault::Refused("later-work", path.clone()));
        }
        if let Some(path) = touched.iter().find(|path| self.workspace().is_unsaved(path)) {
            return Err(Fault::Refused("save-before-undo", path.clone()));
        }
        let root = self.workspace().root().to_owned();
        match self.project.renames[position].applied.clone() {
            Some(applied) => {
                let refusal = if is_undo { "not-undone" } else { "not-redone" };
                let reversed = applied.undo(self.index_of_files(), &root);
                let reversed = reversed.map_err(|why| Fault::Refused(refusal, one_line(&why)))?;
                self.project.renames[position].applied = Some(reversed);
            }
            None => mockups::move_files(&root, &moves)?,
        }
        let messages = match self.project.renames[position].applied {
            Some(_) => ["rename-redone", "rename-undone"],
            None => ["files-redone", "files-undone"],
        };
        self.tell(messages[usize::from(is_undo)], "");
        self.follow_disk(link, &touched, &moves, is_undo)
    }

    /// Brings the documents, the tabs and the mock-ups in line with what was just written.
    fn follow_disk(&mut self, link: Link, touched: &[String], moves: &[(String, String)], is_undo: bool) -> Result {
        for (from, to) in moves {
            self.follow_move(from, to);
        }
        for path in touched.iter().map(|path| after(path, moves)) {
            if is_undo {
                self.project.workspace.follow_undo(&path, link)?;
            } else {
                self.project.workspace.follow_change(&path, STEP, link)?;
            }
        }
        self.close_trashed();
        self.files_changed();
        // The rename is kept even if a mock-up can't be moved.
        let followed = mockups::follow(self, moves);
        self.report(followed);
        Ok(())
    }
}
