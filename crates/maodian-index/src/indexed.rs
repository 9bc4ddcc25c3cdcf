//! One version of a file: its facts, and the ways to look them up.

use std::collections::BTreeSet;
use std::rc::Rc;

use maodian_markup::{Diagnostic, Source};
use maodian_value::Text;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::SymbolKind;
use crate::excerpt::HOLE;
use crate::facts::{About, Definition, Facts, FileKind, Holder, Role};
use crate::hidden::hidden_paths;
use crate::paths::{file_name, without_extension};

pub(crate) struct Indexed {
    pub path: String,
    pub exists: bool,
    /// Empty for a file that is no text, or whose text says nothing.
    pub source: Rc<Source>,
    pub facts: Facts,
    /// Why it can't be read. Its source is then what could be made out.
    pub fault: Option<Diagnostic>,
    /// Of the bytes that it was read from.
    pub checksum: u64,
    /// The extension that it was read by, if not its own.
    pub included_as: Option<&'static str>,
    /// The layouts and scripts that it names in folders that are not listed.
    pub hidden_paths: BTreeSet<String>,
    /// The positions of its definitions, by kind and name. Those that are computed are under a lone hole.
    by_name: FxHashMap<(SymbolKind, Text), Vec<usize>>,
    /// The positions of its flows, by where they start.
    by_holder: FxHashMap<Holder, Vec<usize>>,
}

/// Something that files are looked up by.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Defines(SymbolKind, Text),
    /// By the folded path.
    Includes(String),
    /// It puts the value of a shared holder somewhere.
    Reads(Holder),
    /// It has this word where it may name something.
    Word(Text),
    /// It is a layout that `name:id` reaches into.
    LayoutName(Text),
    /// It has [`Indexed::hidden_paths`].
    NamesHiddenFiles,
}

impl Indexed {
    /// A file that exists and could be read.
    pub(crate) fn new(source: Rc<Source>, facts: Facts) -> Self {
        Self {
            path: source.path().to_owned(),
            exists: true,
            fault: None,
            checksum: 0,
            included_as: None,
            hidden_paths: hidden_paths(source.path(), &facts),
            by_name: definitions_by_name(&facts),
            by_holder: flows_by_holder(&facts),
            source,
            facts,
        }
    }

    pub(crate) fn definitions(&self, kind: SymbolKind, name: &str) -> impl Iterator<Item = &Definition> + use<'_> {
        let positions = self.by_name.get(&(kind, name.into())).into_iter().flatten();
        positions.map(|position| &self.facts.definitions[*position])
    }

    /// What the value of a holder is put in.
    pub(crate) fn flows_from(&self, holder: &Holder) -> impl Iterator<Item = &Holder> + use<'_> {
        self.by_holder.get(holder).into_iter().flatten().map(|position| &self.facts.flows[*position].1)
    }

    pub(crate) fn keys(&self) -> FxHashSet<Key> {
        let facts = &self.facts;
        let mut keys: FxHashSet<_> =
            self.by_name.keys().map(|(kind, name)| Key::Defines(*kind, name.clone())).collect();
        keys.extend(facts.includes.iter().map(|include| Key::Includes(include.path.clone())));
        keys.extend(self.by_holder.keys().filter(|holder| holder.is_shared()).cloned().map(Key::Reads));
        if !self.hidden_paths.is_empty() {
            keys.insert(Key::NamesHiddenFiles);
        }
        if facts.kind == FileKind::Layout {
            let stem = without_extension(&self.path);
            keys.extend([stem, file_name(stem)].map(|name| Key::LayoutName(name.into())));
        }
        let named = facts.mentions.iter().filter(|it| matches!(it.about, About::Element | About::PaletteEntry));
        keys.extend(named.map(|mention| Key::Word(mention.name.clone())));
        for string in &facts.strings {
            if !matches!(&string.holder, Holder::Sink(sink) if matches!(sink.role, Role::Text | Role::Markup)) {
                keys.extend(words_of(string.text.text()).map(Key::Word));
            }
        }
        keys
    }
}

/// Splits a text as [`Key::Word`] does, so that any name in it is found by its first word.
pub(crate) fn words_of(text: &str) -> impl Iterator<Item = Text> {
    text.split(|c: char| c.is_whitespace() || ",./:+".contains(c)).filter(|word| !word.is_empty()).map(Text::from)
}

fn definitions_by_name(facts: &Facts) -> FxHashMap<(SymbolKind, Text), Vec<usize>> {
    let mut by_name = FxHashMap::<_, Vec<_>>::default();
    for (position, definition) in facts.definitions.iter().enumerate() {
        let name = match definition.kind {
            _ if definition.name.contains(HOLE) => HOLE.to_string().into(),
            SymbolKind::Region => definition.name.to_lowercase().into(),
            _ => definition.name.clone(),
        };
        by_name.entry((definition.kind, name)).or_default().push(position);
    }
    by_name
}

fn flows_by_holder(facts: &Facts) -> FxHashMap<Holder, Vec<usize>> {
    let mut by_holder = FxHashMap::<_, Vec<_>>::default();
    for (position, (from, _)) in facts.flows.iter().enumerate() {
        by_holder.entry(from.clone()).or_default().push(position);
    }
    by_holder
}
