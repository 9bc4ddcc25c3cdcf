//! Plans a rename: what changes, and what can't be followed.

mod conflicts;
mod names;
mod paths;
mod relocation;

use std::collections::BTreeMap;
use std::ops::Range;

use maodian_markup::Diagnostic;

use crate::facts::FileKind;
use crate::index::{FileId, Index};
use crate::paths::{file_name, without_density};
use crate::{Change, FileEdit, Move, Replacement, Symbol, SymbolKind};

impl Index {
    /// Plans giving a symbol a new name, or a file or folder a new path. It changes nothing.
    ///
    /// A file takes its density and language variants along. A new name such as `coin@2x.png` makes the file that
    /// variant, and its uses then say `coin.png`.
    ///
    /// # Errors
    /// When the name is not one for its kind or is taken, or a file that may use the old one can't be parsed.
    pub fn rename(&self, symbol: &Symbol, new: &str) -> Result<Change, Diagnostic> {
        let new = new.trim();
        if symbol.renamed(new) != *symbol {
            conflicts::check_spelling(symbol, new)?;
            self.check_free(symbol, new)?;
        }
        let change = self.plan(&[(symbol, new)])?;
        self.check_parsed(&change)?;
        Ok(change)
    }

    /// Plans moving several files and folders at once, each given as its path and its new one.
    ///
    /// # Errors
    /// As [`rename`](Self::rename).
    pub fn move_files(&self, moves: &[(&str, &str)]) -> Result<Change, Diagnostic> {
        let change = Plan::new(self).moves(moves)?;
        self.check_parsed(&change)?;
        Ok(change)
    }

    /// Plans renaming one symbol, or any number of files, whether or not the names are good ones.
    pub(crate) fn plan(&self, renames: &[(&Symbol, &str)]) -> Result<Change, Diagnostic> {
        let mut plan = Plan::new(self);
        match renames {
            [(symbol, new)] if symbol.kind() != SymbolKind::File => {
                plan.follow_names(symbol, new)?;
                plan.finish(vec![(Symbol::clone(symbol), symbol.renamed(new))], Vec::new(), Vec::new())
            }
            _ => plan.moves(&renames.iter().map(|(file, new)| (file.name(), *new)).collect::<Vec<_>>()),
        }
    }

    /// A use can hide in text that can't be parsed, so a rename waits until such text is mended.
    pub(crate) fn check_parsed(&self, change: &Change) -> Result<(), Diagnostic> {
        if let Some(fault) = &self.listing_fault {
            return Err(fault.clone());
        }
        let mut renamed = change.renames.iter().filter(|(old, new)| old != new);
        renamed.try_for_each(|(old, _)| self.check_parsed_for(old, &change.moves))
    }

    fn check_parsed_for(&self, symbol: &Symbol, moves: &[Move]) -> Result<(), Diagnostic> {
        let old = symbol.name();
        let word = match symbol {
            Symbol::File(path) => without_density(file_name(path)).trim_end_matches(".lua").to_lowercase(),
            _ => old.to_lowercase(),
        };
        for (id, file) in self.existing().filter(|(_, it)| it.fault.is_some() || !it.facts.unparsed.is_empty()) {
            let text = file.source.text();
            let moves_itself = file.facts.kind == FileKind::Layout && moves.iter().any(|it| it.from == file.path);
            let may_use_it = |span: &&Range<usize>| moves_itself || has_word(&text[(*span).clone()], &word);
            let is_ours = file.facts.kind != FileKind::Other || text.contains("Layout");
            let help = "mend it first: `maodian check` tells how";
            if let Some(fault) = file.fault.as_ref().filter(|_| is_ours && (text.is_empty() || has_word(text, &word))) {
                let message = format!("`{}` may use `{old}`, but can't be read: {}", file.path, fault.message());
                return Err(Diagnostic::error(message).maybe_at(fault.place().cloned()).help(help));
            }
            if let Some(span) = file.facts.unparsed.iter().find(may_use_it) {
                let message = format!("this has a syntax error, so what it does with `{old}` can't be told");
                return Err(Diagnostic::error(message).at(self.place(id, span.clone())).help(help));
            }
        }
        Ok(())
    }
}

/// Whether `word`, which is in lower case, is in a text other than as a part of a longer word.
fn has_word(text: &str, word: &str) -> bool {
    let text = text.to_lowercase().replace('-', "_");
    let word = word.replace('-', "_");
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(&word)
        .any(|(at, _)| !text[..at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter))
}

struct Plan<'a> {
    index: &'a Index,
    edits: BTreeMap<FileId, Vec<Replacement>>,
    unfollowed: Vec<Diagnostic>,
}

impl<'a> Plan<'a> {
    fn new(index: &'a Index) -> Self {
        Self { index, edits: BTreeMap::new(), unfollowed: Vec::new() }
    }

    fn moves(mut self, moves: &[(&str, &str)]) -> Result<Change, Diagnostic> {
        let relocation = relocation::Relocation::new(self.index, moves)?;
        self.follow_paths(&relocation)?;
        let renames = relocation.asked.iter().map(|it| (Symbol::File(it.from.clone()), Symbol::File(it.to.clone())));
        self.finish(renames.collect(), relocation.moves(), relocation.steps())
    }

    fn replace(&mut self, file: FileId, span: Range<usize>, text: String) {
        if self.index.file(file).source.text()[span.clone()] != text {
            self.edits.entry(file).or_default().push(Replacement { span: span.into(), text });
        }
    }

    fn warn(&mut self, file: FileId, span: Range<usize>, message: String) {
        self.unfollowed.push(Diagnostic::warning(message).at(self.index.place(file, span)));
    }

    fn refusal(&self, file: FileId, span: Range<usize>, message: String) -> Diagnostic {
        Diagnostic::error(message).at(self.index.place(file, span))
    }

    fn finish(
        mut self,
        renames: Vec<(Symbol, Symbol)>,
        moves: Vec<Move>,
        steps: Vec<Move>,
    ) -> Result<Change, Diagnostic> {
        let mut edits = Vec::new();
        for (file, mut replacements) in std::mem::take(&mut self.edits) {
            replacements.sort_by_key(|it| (it.span.start, it.span.end));
            replacements.dedup();
            let overlaps =
                |pair: &&[Replacement]| pair[1].span.start < pair[0].span.end || pair[0].span == pair[1].span;
            if let Some(pair) = replacements.windows(2).find(overlaps) {
                let message = format!("this would have to become both `{}` and `{}`", pair[0].text, pair[1].text);
                let refusal = self.refusal(file, pair[0].span.range(), message);
                return Err(refusal.help("it is used in two ways: start it with `/`, or write it out for each"));
            }
            edits.push(FileEdit { source: self.index.file(file).source.clone(), replacements });
        }
        edits.sort_by(|a, b| a.path().cmp(b.path()));
        let key = |warning: &Diagnostic| warning.place().map(|it| (it.source.path().to_owned(), it.span.start));
        self.unfollowed.sort_by_cached_key(key);
        self.unfollowed.dedup_by(|a, b| a.place().is_some() && key(a) == key(b));
        Ok(Change { edits, moves, unfollowed: self.unfollowed, renames, steps, taken: Vec::new() })
    }
}
