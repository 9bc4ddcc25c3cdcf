//! `<Style>`, `<When>` and `<Part>`, compiled.

use std::rc::Rc;

use maodian_markup::Place;
use maodian_value::{Kind, Text, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Palette, States};
use crate::PropertyKey;
use crate::data::Formula;
use crate::load::PartContent;
use crate::property::TypeIx;
use crate::tree::{Ix, Tree};

#[derive(Clone)]
pub(crate) enum SettingValue {
    /// Parsed for each kind that a property of this name has: a style can be used on any type.
    Fixed(SmallVec<[(Kind, Value); 1]>),
    Bound(Rc<Formula>),
}

#[derive(Clone)]
pub(crate) struct Setting {
    pub key: PropertyKey,
    pub value: SettingValue,
    pub place: Place,
}

impl Setting {
    pub(crate) fn fixed(&self, kind: Kind) -> Option<&Value> {
        let SettingValue::Fixed(parsed) = &self.value else { return None };
        parsed.iter().find(|(ours, _)| *ours == kind).map(|(_, value)| value)
    }
}

/// The states and pages that a `When` asks for.
#[derive(Clone, Default)]
pub(crate) struct Condition {
    /// Whether it tests the widget that a part belongs to, rather than the part.
    pub is_of_owner: bool,
    pub all: States,
    pub none: States,
    pub custom: Vec<(Text, bool)>,
    pub pages: Text,
}

impl Condition {
    #[inline]
    pub(super) fn holds(&self, tree: &Tree, ix: Ix, states: States) -> bool {
        states.contains(self.all)
            && !states.intersects(self.none)
            && self.custom.iter().all(|(name, on)| tree.has_custom_state(ix, name) == *on)
            && (self.pages.is_empty() || self.pages.split(' ').any(|page| page == tree[ix].inherited.page))
    }
}

#[derive(Clone)]
pub(crate) struct When {
    pub condition: Rc<Condition>,
    /// Its `if`.
    pub test: Option<Rc<Formula>>,
    pub settings: Vec<Setting>,
}

#[derive(Clone, Default)]
pub(crate) struct Rules {
    /// Empty unless it is a named style.
    pub name: Text,
    /// The types that it is for; any, if there are none.
    pub types: Vec<TypeIx>,
    /// The named styles that it builds on.
    pub builds_on: Text,
    pub base: Vec<Setting>,
    pub whens: Vec<When>,
    pub parts: Vec<(Text, Rc<Rules>)>,
    /// The widgets that it holds, if it is a `Part`.
    pub content: Option<Rc<PartContent>>,
}

impl Rules {
    /// Adds its own content, and those of the `Part`s inside it.
    pub(crate) fn collect_contents(&self, out: &mut Vec<Rc<PartContent>>) {
        out.extend(self.content.clone());
        for (_, part) in &self.parts {
            part.collect_contents(out);
        }
    }
}

/// The styles and palettes of one or more files, weakest first.
#[derive(Default)]
pub(crate) struct StyleSet {
    pub by_type: FxHashMap<TypeIx, Vec<Rc<Rules>>>,
    pub named: FxHashMap<Text, Vec<Rc<Rules>>>,
    pub palettes: Vec<Rc<Palette>>,
}

impl StyleSet {
    pub(crate) fn add(&mut self, name: Option<Text>, rules: Rules) {
        let rules = Rc::new(Rules { name: name.clone().unwrap_or_default(), ..rules });
        match name {
            Some(name) => self.named.entry(name).or_default().push(rules),
            None => {
                for ty in &rules.types {
                    self.by_type.entry(*ty).or_default().push(rules.clone());
                }
            }
        }
    }

    /// Adds `later`'s styles. A named style replaces any earlier one of that name.
    pub(crate) fn merge(&mut self, later: &Self) {
        self.named.extend(later.named.iter().map(|(name, rules)| (name.clone(), rules.clone())));
        self.merge_unnamed(later);
    }

    /// As `merge`, but named styles are combined, so that each widget type can say what `primary` means for it.
    pub(super) fn accumulate(&mut self, later: &Self) {
        for (name, rules) in &later.named {
            self.named.entry(name.clone()).or_default().extend_from_slice(rules);
        }
        self.merge_unnamed(later);
    }

    fn merge_unnamed(&mut self, later: &Self) {
        for (ty, rules) in &later.by_type {
            self.by_type.entry(*ty).or_default().extend_from_slice(rules);
        }
        self.palettes.extend_from_slice(&later.palettes);
    }
}
