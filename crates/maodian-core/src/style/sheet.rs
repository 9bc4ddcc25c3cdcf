//! Which rules apply to a widget, and the values that they add up to.

use std::any::Any;
use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use maodian_markup::Diagnostic;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Condition, Rules, Setting, Spelt, StyleSet};
use crate::data::STYLES_READER;
use crate::property::TypeIx;
use crate::property::Values;
use crate::props::STYLE;
use crate::tree::{Ix, Look};
use crate::{Ui, did_you_mean};

/// Styles that build on each other many times over are cut off here.
const MOST_LAYERS: usize = 1024;
const DEEPEST_BASE: usize = 16;

#[derive(Clone)]
pub(super) struct Layer {
    pub rules: Rc<Rules>,
    /// The theme's `When`s are weaker than a widget's attributes; a style's are stronger.
    pub is_theme: bool,
}

impl PartialEq for Layer {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.rules, &other.rules) && self.is_theme == other.is_theme
    }
}

impl Eq for Layer {}

impl Hash for Layer {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Rc::as_ptr(&self.rules).hash(state);
    }
}

type Layers = SmallVec<[Layer; 4]>;
/// A bit for each `When` of a sheet.
type Matched = SmallVec<[u64; 1]>;

pub(super) struct Sheet {
    ty: TypeIx,
    /// Weakest first.
    pub layers: Layers,
    looks: RefCell<FxHashMap<Matched, Rc<Look>>>,
}

#[derive(Default)]
pub(super) struct Sheets {
    known: FxHashMap<(TypeIx, Layers), Rc<Sheet>>,
    after_sweep: usize,
}

impl Sheets {
    fn get(&mut self, ty: TypeIx, layers: Layers) -> Rc<Sheet> {
        if self.known.len() > 256 + 2 * self.after_sweep {
            self.sweep();
        }
        let make = |(_, layers): &(_, Layers)| Rc::new(Sheet { ty, layers: layers.clone(), looks: RefCell::default() });
        self.known.entry((ty, layers)).or_insert_with_key(make).clone()
    }

    /// Forgets the sheets that no widget wears.
    pub(super) fn sweep(&mut self) {
        self.known.retain(|_, sheet| sheet.looks.borrow().values().any(|look| Rc::strong_count(look) > 1));
        self.after_sweep = self.known.len();
    }
}

impl Ui {
    pub(super) fn sheet_of(&mut self, ix: Ix) -> Rc<Sheet> {
        let cached = self.tree[ix].look.source.as_ref().and_then(|source| source.upgrade()?.downcast().ok());
        cached.unwrap_or_else(|| self.find_sheet(ix))
    }

    pub(super) fn find_sheet(&mut self, ix: Ix) -> Rc<Sheet> {
        self.load_built_in_theme();
        let from_owners = self.part_layers(ix);
        let node = &self.tree[ix];
        let own = self.layout_of(&node.scope).map(|layout| layout.styles());
        let mut stack = Stack { ui: self, own, ty: node.ty, layers: Layers::new(), budget: MOST_LAYERS, unknown: None };
        for set in [&self.styles.built_in, &self.styles.theme].into_iter().chain(own) {
            for rules in set.by_type.get(&node.ty).into_iter().flatten() {
                stack.push(rules, true, 0);
            }
        }
        for layer in from_owners.iter().filter(|layer| layer.is_theme) {
            stack.push(&layer.rules, true, 0);
        }
        if let Some(names) = node.find(STYLE.key()).and_then(|names| names.as_str()) {
            stack.push_named(names, false, 0);
        }
        let inline = self.attachments.get(ix).and_then(|attached| attached.rules.as_ref());
        for rules in from_owners.iter().filter(|layer| !layer.is_theme).map(|layer| &layer.rules).chain(inline) {
            stack.push(rules, false, 0);
        }
        let Stack { ty, layers, unknown, .. } = stack;
        if let Some(name) = unknown.filter(|_| !self.library.is_building() && !self.library.reloading.is_running()) {
            let warning = Diagnostic::warning(format!("there is no style `{name}`")).maybe_at(node.place.clone());
            let known = self.style_sets(own).flat_map(|set| set.named.keys()).map(|name| name.as_str());
            let help = did_you_mean(&name, known);
            self.report(warning.maybe_help(help));
        }
        self.styles.sheets.get(ty, layers)
    }

    /// Where a style's name is looked for, first to last.
    pub(crate) fn style_sets<'a>(&'a self, own: Option<&'a StyleSet>) -> impl Iterator<Item = &'a StyleSet> {
        let open = self.layouts().map(|layout| layout.styles());
        own.into_iter().chain(open).chain([&self.styles.theme, &self.styles.built_in])
    }

    /// The `<Part>` rules for a part, from the parts around it up to the widget whose type declares it.
    fn part_layers(&mut self, ix: Ix) -> Layers {
        let mut layers = Layers::new();
        let Some(name) = self.tree[ix].extra.as_ref().and_then(|extra| extra.part.clone()) else { return layers };
        let owner = self.declarer(ix);
        let mut above = ix;
        while above != owner {
            above = self.tree[above].parent;
            for layer in &self.sheet_of(above).layers {
                let matching = layer.rules.parts.iter().filter(|(part, _)| part.as_str() == name);
                layers.extend(matching.map(|(_, rules)| Layer { rules: rules.clone(), is_theme: layer.is_theme }));
            }
        }
        layers
    }

    /// The widget or part whose type declares the part `ix`, or else its owner.
    fn declarer(&self, ix: Ix) -> Ix {
        let name = self.tree[ix].extra.as_ref().and_then(|extra| extra.part.as_deref());
        let declares = |above: &Ix| self.types[self.tree[*above].ty].parts().iter().any(|part| Some(&*part.name) == name);
        self.tree.up_to_owner(ix).skip(1).find(declares).unwrap_or_else(|| self.tree.owner(ix))
    }

    #[inline]
    pub(super) fn meets(&self, ix: Ix, condition: &Condition) -> bool {
        let ix = if condition.is_of_owner { self.declarer(ix) } else { ix };
        condition.holds(&self.tree, ix, self.tree.shown_states(ix))
    }

    pub(super) fn look_for(&mut self, ix: Ix, sheet: &Rc<Sheet>) -> Rc<Look> {
        let mut matched = Matched::new();
        for (at, when) in sheet.layers.iter().flat_map(|layer| &layer.rules.whens).enumerate() {
            if self.meets(ix, &when.condition) {
                matched.resize(at / 64 + 1, 0);
                matched[at / 64] |= 1 << (at % 64);
            }
        }
        if let Some(look) = sheet.looks.borrow().get(&matched) {
            return look.clone();
        }
        let look = Rc::new(self.compose(sheet, &matched));
        sheet.looks.borrow_mut().insert(matched, look.clone());
        look
    }

    fn compose(&mut self, sheet: &Rc<Sheet>, matched: &[u64]) -> Look {
        let mut under = self.types[sheet.ty].defaults.clone();
        let mut over = Values::default();
        let mut reads = std::mem::take(&mut self.styles.reads);
        let mut bits = (0..).map(|at: usize| matched.get(at / 64).is_some_and(|word| word >> (at % 64) & 1 == 1));
        for layer in &sheet.layers {
            self.apply_settings(sheet.ty, &layer.rules.base, &mut under, &mut reads);
            for (when, holds) in layer.rules.whens.iter().zip(&mut bits) {
                if holds && when.test.as_ref().is_none_or(|test| self.compute(test, None, &mut reads).is_truthy()) {
                    let values = if layer.is_theme { &mut under } else { &mut over };
                    self.apply_settings(sheet.ty, &when.settings, values, &mut reads);
                }
            }
        }
        self.data.store.watch(STYLES_READER, &reads);
        self.styles.reads = reads;
        let source: Rc<dyn Any> = sheet.clone();
        Look { mask: under.mask() | over.mask(), over, under, source: Some(Rc::downgrade(&source)) }
    }

    fn apply_settings(
        &mut self,
        ty: TypeIx,
        settings: &[Setting],
        values: &mut Values,
        reads: &mut maodian_data::Reads,
    ) {
        for setting in settings {
            let Some(info) = self.types.declared(ty, setting.key).map(|found| found.info.clone()) else { continue };
            let value = match &setting.value {
                Spelt::Fixed(_) => setting.fixed(info.kind).cloned().unwrap_or_default(),
                Spelt::Bound(formula) => self.compute_property(formula, None, &info, reads),
            };
            if !value.is_nil() {
                values.set_expanded(info.key, value);
            }
        }
    }
}

/// Gathers a sheet's layers, each after the named styles that it builds on.
struct Stack<'a> {
    ui: &'a Ui,
    own: Option<&'a StyleSet>,
    ty: TypeIx,
    layers: Layers,
    budget: usize,
    unknown: Option<String>,
}

impl Stack<'_> {
    fn push(&mut self, rules: &Rc<Rules>, is_theme: bool, depth: usize) {
        if self.budget == 0 || !rules.types.is_empty() && !rules.types.contains(&self.ty) {
            return;
        }
        self.budget -= 1;
        if !rules.builds_on.is_empty() && depth < DEEPEST_BASE {
            self.push_named(&rules.builds_on, is_theme, depth + 1);
        }
        self.layers.push(Layer { rules: rules.clone(), is_theme });
    }

    fn push_named(&mut self, names: &str, is_theme: bool, depth: usize) {
        for name in names.split_whitespace() {
            match self.ui.style_sets(self.own).find_map(|set| set.named.get(name)) {
                Some(found) => found.iter().for_each(|rules| self.push(rules, is_theme, depth)),
                None => self.unknown = Some(name.into()),
            }
        }
    }
}
