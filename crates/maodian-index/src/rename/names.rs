//! Renames anything but a file.

use std::collections::BTreeSet;
use std::ops::Range;

use maodian_markup::Diagnostic;
use rustc_hash::FxHashSet;

use super::Plan;
use super::conflicts::spelt_as;
use crate::excerpt::HOLE;
use crate::facts::{About, Holder, Role};
use crate::index::{FileId, Index};
use crate::indexed::Key;
use crate::resolve::{At, NameUse};
use crate::{Symbol, SymbolKind};

impl Index {
    /// A symbol with those that share a use with it, and so must keep one name with it; and all their uses, each as
    /// its file and its position among that file's names.
    ///
    /// A script that two layouts run may find a widget of each by one id.
    pub(super) fn linked(&self, symbol: &Symbol) -> (BTreeSet<Symbol>, Vec<(FileId, usize)>) {
        let mut pending = Vec::new();
        for (file, _) in self.existing() {
            let uses = self.uses_in(file);
            for (position, it) in uses.names.iter().enumerate().filter(|(_, it)| it.may_spell(symbol) && it.is_plain())
            {
                let meaning = self.meaning(it, symbol.name());
                let symbols = meaning.definitions.iter().map(|(home, definition)| self.symbol_of(*home, definition));
                if meaning.is_certain {
                    pending.push((file, position, it.span.start, symbols.collect::<Vec<_>>()));
                }
            }
        }
        let mut symbols = BTreeSet::from([symbol.clone()]);
        let mut uses = Vec::new();
        // One string may be looked up in several places.
        let mut changed = FxHashSet::default();
        loop {
            let is_linked = |(file, _, start, meant): &mut (FileId, usize, usize, Vec<Symbol>)| {
                changed.contains(&(*file, *start)) || meant.iter().any(|it| symbols.contains(it))
            };
            let found: Vec<_> = pending.extract_if(.., is_linked).collect();
            if found.is_empty() {
                return (symbols, uses);
            }
            for (file, position, start, meant) in found {
                changed.insert((file, start));
                uses.push((file, position));
                symbols.extend(meant);
            }
        }
    }

    /// Where the messages that a component shows read a `$variable`, which its parameter of that name gives them.
    pub(super) fn message_variables(&self, component: At, name: &str) -> Vec<(FileId, Range<usize>)> {
        let facts = &self.file(component.file).facts;
        let inside = facts.descendants(component.node);
        let shown = facts.strings.iter().filter(|string| {
            let is_message = matches!(&string.holder, Holder::Sink(sink) if sink.role == Role::Message);
            is_message && string.node.is_some_and(|node| inside.contains(&node))
        });
        let mut found = Vec::new();
        for message in shown.filter_map(|string| string.text.text().split('.').next()) {
            let about = About::MessageVariable(message.into());
            for file in self.files_with(&Key::Defines(SymbolKind::Message, message.into())) {
                let variables = self.file(file).facts.mentions.iter().filter(|it| it.about == about && it.name == name);
                found.extend(variables.map(|variable| (file, variable.span.clone())));
            }
        }
        found
    }
}

impl NameUse {
    /// Whether it is written out in one piece.
    fn is_plain(&self) -> bool {
        self.written.as_ref().is_none_or(|written| written.is_replaceable(0..written.text().len()))
    }
}

impl Plan<'_> {
    pub(super) fn follow_names(&mut self, symbol: &Symbol, new: &str) -> Result<(), Diagnostic> {
        let index = self.index;
        let kind = symbol.kind();
        let old = symbol.name();
        if index.definitions_of(symbol).is_empty() {
            return Err(Diagnostic::error(format!("the project has no {kind} `{symbol}`")));
        }
        let (symbols, uses) = index.linked(symbol);
        let unwritable = || format!("`{new}` can't be written here");
        for (file, definition) in symbols.iter().flat_map(|symbol| index.definitions_of(symbol)) {
            let span = definition.span.clone();
            if span.is_empty() {
                return Err(self.refusal(file, span, format!("the name of this {kind} is not written in one piece")));
            }
            // Only a region's name can hold what needs an escape, and each format of atlas has its own.
            let is_safe = kind != SymbolKind::Region || !new.contains(['"', '\'', '&', '<', ':']);
            let text = spelt_as(definition.form, kind, new).filter(|_| is_safe);
            self.replace(file, span.clone(), text.ok_or_else(|| self.refusal(file, span, unwritable()))?);
            if let Some(node) = definition.node.filter(|_| kind == SymbolKind::Parameter) {
                for (file, span) in index.message_variables(At { file, node }, old) {
                    self.warn(file, span, format!("this message may get `${old}` from the parameter"));
                }
            }
        }
        let mut followed = FxHashSet::default();
        for (file, position) in uses {
            let it = &index.uses_in(file).names[position];
            let text = match &it.written {
                Some(written) => written.escape(new),
                None => spelt_as(it.form, kind, new),
            };
            self.replace(file, it.span.clone(), text.ok_or_else(|| self.refusal(file, it.span.clone(), unwritable()))?);
            followed.insert((file, position));
        }
        if symbol.renamed(new) != *symbol {
            self.report_others(symbol, &symbols, &followed);
        }
        Ok(())
    }

    /// Warns of the uses that may name one of `symbols`, and are not `followed`.
    fn report_others(&mut self, symbol: &Symbol, symbols: &BTreeSet<Symbol>, followed: &FxHashSet<(FileId, usize)>) {
        let index = self.index;
        let kind = symbol.kind();
        let old = symbol.name();
        let reached = index.existing().flat_map(|(file, _)| index.uses_in(file).reached_sinks.clone());
        let reached: FxHashSet<_> = reached.collect();
        for (file, _) in index.existing() {
            for (position, it) in index.uses_in(file).names.iter().enumerate().filter(|(_, it)| it.may_spell(symbol)) {
                // Of a name that is all computed, the strings that are known to get there are followed or reported.
                let is_unknown = it.name.chars().all(|c| c == HOLE) && kind != SymbolKind::Region;
                let is_traced = is_unknown && it.sink_at.is_none_or(|at| reached.contains(&(file, at)));
                if is_traced || followed.contains(&(file, position)) {
                    continue;
                }
                let definitions = index.meaning(it, old).definitions;
                if definitions.iter().any(|(home, definition)| symbols.contains(&index.symbol_of(*home, definition))) {
                    let message = match it.is_computed() || !it.is_plain() {
                        true => format!("this name is computed, and may be that of the {kind} `{old}`"),
                        false => format!("this may or may not mean the {kind} `{old}`"),
                    };
                    self.warn(file, it.span.clone(), message);
                }
            }
        }
        if kind == SymbolKind::Style && index.vocabulary.built_in_styles.contains(old) {
            for (file, definition) in index.definitions_of(symbol) {
                let message = format!("the built-in theme has a style `{old}` too, which these widgets lose");
                self.warn(file, definition.span.clone(), message);
            }
        }
    }
}
