//! Makes a change on disk, in all its files or in none, and takes it back.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;
use std::{fs, io};

use maodian_document::write_atomically;
use maodian_markup::{Diagnostic, Source};

use crate::paths::fold;
use crate::{Change, Index, Move, Symbol};

/// A file's content before a step and after it, with its path before.
#[derive(Clone, Debug)]
struct Rewrite<T> {
    path: String,
    before: T,
    after: T,
}

/// All that a step does.
#[derive(Clone, Debug)]
struct Step {
    files: Vec<Rewrite<Rc<[u8]>>>,
    /// The documents that an editor has open.
    documents: Vec<Rewrite<Rc<str>>>,
    moves: Vec<Move>,
    /// The moves as the disk makes them.
    disk_moves: Vec<Move>,
    /// What is renamed, and what it becomes.
    renames: Vec<(Symbol, Symbol)>,
}

/// What renaming back would touch. Once that has grown, there is later work that an undo would break.
#[derive(Clone, Debug, Default)]
struct Reach {
    /// How many replacements each file would get.
    edits: BTreeMap<String, usize>,
    moves: Vec<Move>,
    refusal: Option<Diagnostic>,
}

/// A change that has been made, and can be undone.
#[derive(Clone, Debug)]
pub struct Applied {
    step: Step,
    way_back: Reach,
}

impl Change {
    /// Makes the change in the project's folder `root`, and updates the index. Each file keeps its encoding, its byte
    /// order mark and its line ends.
    ///
    /// # Errors
    /// When a file has changed since the change was planned, or can't be written or moved. Nothing has changed then.
    pub fn apply(self, index: &mut Index, root: &Path) -> Result<Applied, Diagnostic> {
        let mut files = Vec::new();
        for edit in &self.edits {
            let path = edit.path();
            let before = fs::read(root.join(path)).map_err(|error| failure("read", path, &error))?;
            if Source::decode(path, &before).ok().is_none_or(|source| source.text() != edit.source.text()) {
                return Err(match index.unsaved_text(path) {
                    Some(_) => Diagnostic::error(format!("`{path}` has unsaved changes")).help("save it first"),
                    None => Diagnostic::error(format!("`{path}` has changed since it was read")).help("try again"),
                });
            }
            let after = Source::encode_like(&before, &edit.new_text()).ok_or_else(|| {
                let fault = Diagnostic::error(format!("the encoding of `{path}` lacks a character of the new name"));
                fault.help("save the file as UTF-8")
            })?;
            files.push(Rewrite { path: path.to_owned(), before: before.into(), after: after.into() });
        }
        let documents = self.taken.iter().map(|edit| Rewrite {
            path: edit.path().to_owned(),
            before: edit.source.text().into(),
            after: edit.new_text().into(),
        });
        let documents = documents.collect();
        Step { files, documents, moves: self.moves, disk_moves: self.steps, renames: self.renames }.make(index, root)
    }
}

impl Applied {
    /// The files that were moved.
    pub fn moves(&self) -> &[Move] {
        &self.step.moves
    }

    /// The files that were written, by the paths that they have now.
    pub fn edited(&self) -> impl Iterator<Item = &str> {
        self.step.files.iter().map(|file| self.step.path_after(&file.path))
    }

    /// Puts back exactly the bytes and paths that the change replaced. Undoing the result makes the change again.
    ///
    /// An editor that [took edits](Change::take_edits) calls this first, and then undoes them in its documents.
    ///
    /// # Errors
    /// When that would lose or break later work: a file that the change wrote has been edited, another has come to use
    /// the new name, or the old name is in use again. Nothing has changed then.
    pub fn undo(&self, index: &mut Index, root: &Path) -> Result<Self, Diagnostic> {
        index.refresh();
        let back = self.step.reversed();
        let refusal = |why: String| {
            let names: Vec<_> = self.step.renames.iter().map(|(old, _)| old.name()).collect();
            Diagnostic::error(format!("renaming `{}` can't be undone: {why}", names.join("`, `")))
        };
        let edited = |path: &str| refusal(format!("`{path}` has been edited since")).help("rename it back instead");
        for Rewrite { path, before, .. } in &back.files {
            let is_unsaved = |text: &str| Source::decode(path, before).is_ok_and(|saved| saved.text() != text);
            let is_as_left = fs::read(root.join(path)).is_ok_and(|bytes| *bytes == **before);
            if !is_as_left || index.unsaved_text(path).is_some_and(is_unsaved) {
                return Err(edited(path));
            }
        }
        for Rewrite { path, before, .. } in &back.documents {
            if index.source(path).is_none_or(|source| source.text() != &**before) {
                return Err(edited(path));
            }
        }
        let now = back.reach(index);
        let then = &self.way_back;
        if let Some(fault) =
            now.refusal.filter(|it| then.refusal.as_ref().is_none_or(|old| old.message() != it.message()))
        {
            return Err(refusal(fault.message().to_owned()).maybe_at(fault.place().cloned()));
        }
        if let Some((path, _)) =
            now.edits.iter().find(|(path, count)| then.edits.get(*path).is_none_or(|old| old < count))
        {
            return Err(refusal(format!("`{path}` has come to depend on the new name")).help("rename it back instead"));
        }
        if let Some(added) = now.moves.iter().find(|it| !then.moves.contains(it)) {
            return Err(refusal(format!("`{}` has been added since", added.from)).help("rename it back instead"));
        }
        back.make(index, root)
    }
}

impl Step {
    fn path_after<'a>(&'a self, path: &'a str) -> &'a str {
        self.moves.binary_search_by(|it| it.from.as_str().cmp(path)).map_or(path, |found| &self.moves[found].to)
    }

    fn reversed(&self) -> Self {
        fn swap<T: Clone>(step: &Step, rewrites: &[Rewrite<T>]) -> Vec<Rewrite<T>> {
            let swapped = |it: &Rewrite<T>| Rewrite {
                path: step.path_after(&it.path).to_owned(),
                before: it.after.clone(),
                after: it.before.clone(),
            };
            rewrites.iter().map(swapped).collect()
        }
        let mut moves: Vec<_> = self.moves.iter().map(Move::reversed).collect();
        moves.sort();
        Self {
            files: swap(self, &self.files),
            documents: swap(self, &self.documents),
            moves,
            disk_moves: self.disk_moves.iter().rev().map(Move::reversed).collect(),
            renames: self.renames.iter().map(|(old, new)| (new.clone(), old.clone())).collect(),
        }
    }

    /// What this step's rename would touch if it were planned now.
    fn reach(&self, index: &Index) -> Reach {
        let renames: Vec<_> = self.renames.iter().map(|(old, new)| (old, new.name())).collect();
        let is_free = renames.iter().try_for_each(|(old, new)| index.check_free(old, new));
        match index.plan(&renames) {
            Ok(change) => Reach {
                refusal: is_free.and(index.check_parsed(&change)).err(),
                edits: change.edits.iter().map(|edit| (edit.path().to_owned(), edit.replacements.len())).collect(),
                moves: change.moves,
            },
            Err(refusal) => Reach { refusal: Some(refusal), ..Reach::default() },
        }
    }

    fn make(self, index: &mut Index, root: &Path) -> Result<Applied, Diagnostic> {
        self.check(root)?;
        self.write_and_move(root)?;
        for Rewrite { path, .. } in &self.files {
            index.replace_unsaved(path, None);
        }
        for Rewrite { path, after, .. } in &self.documents {
            index.replace_unsaved(path, Some(after.clone()));
        }
        for Move { from, to } in &self.moves {
            let text = index.replace_unsaved(from, None);
            index.replace_unsaved(to, text);
        }
        index.refresh();
        Ok(Applied { way_back: self.reversed().reach(index), step: self })
    }

    /// Finds what can be known to fail, so that nothing has to be taken back for it.
    fn check(&self, root: &Path) -> Result<(), Diagnostic> {
        let is_read_only = |path: &str| fs::metadata(root.join(path)).is_ok_and(|it| it.permissions().readonly());
        if let Some(Rewrite { path, .. }) = self.files.iter().find(|file| is_read_only(&file.path)) {
            return Err(Diagnostic::error(format!("`{path}` has to change too, but is read-only")));
        }
        for Move { from, to } in &self.disk_moves {
            let source = root.join(from);
            let target = root.join(to);
            let metadata = fs::symlink_metadata(&source).map_err(|error| failure("move", from, &error))?;
            // A file system that ignores letter case finds the file itself under a name that differs only in that.
            let is_itself = fold(from) == fold(to) && fs::canonicalize(&source).ok() == fs::canonicalize(&target).ok();
            let is_empty_folder = metadata.is_dir() && fs::read_dir(&target).is_ok_and(|mut it| it.next().is_none());
            if fs::symlink_metadata(&target).is_ok() && !is_itself && !is_empty_folder {
                return Err(Diagnostic::error(format!("`{to}` exists already")));
            }
            let is_relative_link = fs::read_link(&source).is_ok_and(|link| link.is_relative());
            if is_relative_link && source.parent() != target.parent() {
                return Err(Diagnostic::error(format!(
                    "`{from}` is a link, which would lead nowhere from another folder"
                )));
            }
        }
        Ok(())
    }

    fn write_and_move(&self, root: &Path) -> Result<(), Diagnostic> {
        let mut written = 0;
        let mut moved = 0;
        let mut attempt = || {
            for Rewrite { path, after, .. } in &self.files {
                write_atomically(&root.join(path), after).map_err(|error| failure("write", path, &error))?;
                written += 1;
            }
            for step in &self.disk_moves {
                move_on_disk(root, step).map_err(|error| failure("move", &step.from, &error))?;
                moved += 1;
            }
            Ok(())
        };
        let Err(mut fault): Result<(), Diagnostic> = attempt() else { return Ok(()) };
        for step in self.disk_moves[..moved].iter().rev() {
            if let Err(error) = move_on_disk(root, &step.reversed()) {
                fault = fault.help(format!("`{}` could not be moved back to `{}`: {error}", step.to, step.from));
            }
        }
        for Rewrite { path, before, .. } in &self.files[..written] {
            if let Err(error) = write_atomically(&root.join(path), before) {
                fault = fault.help(format!("`{path}` could not be put back as it was: {error}"));
            }
        }
        Err(fault)
    }
}

/// Makes the folders that the new path needs, and removes those that are left empty.
fn move_on_disk(root: &Path, Move { from, to }: &Move) -> io::Result<()> {
    let target = root.join(to);
    let result = target.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(root.join(from), &target));
    let emptied = if result.is_ok() { from } else { to };
    for (end, _) in emptied.rmatch_indices('/') {
        if fs::remove_dir(root.join(&emptied[..end])).is_err() {
            break;
        }
    }
    result
}

fn failure(action: &str, path: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("can't {action} `{path}`: {error}"))
}
