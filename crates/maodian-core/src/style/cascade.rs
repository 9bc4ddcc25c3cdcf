//! Which rules apply to a widget, and the values that they add up to.

use std::any::Any;
use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use maodian_markup::Diagnostic;
use maodian_value::Text;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Condition, Rules, Setting, SettingValue, StyleSet};
use crate::data::STYLES_READER;
use crate::property::TypeIx;
use crate::property::Values;
use crate::props::STYLE;
use crate::tree::{Flags, Ix, Look};
use crate::{AddOn, Ui, did_you_mean};

/// Limits a cascade, since styles that build on each other can multiply its layers.
const MAX_LAYERS: usize = 1024;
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
/// A bit for each `When` of a cascade.
type Matched = SmallVec<[u64; 1]>;

pub(super) struct Cascade {
    ty: TypeIx,
    /// Weakest first.
    pub layers: Layers,
    looks: RefCell<FxHashMap<Matched, Rc<Look>>>,
}

#[derive(Default)]
pub(super) struct Cascades {
    known: FxHashMap<(TypeIx, Layers), Rc<Cascade>>,
    after_sweep: usize,
    /// The last few that the present build has found. No style can come or go while it runs.
    recent: SmallVec<[(Choice, Rc<Cascade>); 8]>,
}

/// All that decides the cascade of a widget that is no part and has no `Part` of its own.
#[derive(PartialEq)]
struct Choice {
    ty: TypeIx,
    layout: u64,
    style: Text,
}

impl Cascades {
    fn get(&mut self, ty: TypeIx, layers: Layers) -> Rc<Cascade> {
        if self.known.len() > 256 + 2 * self.after_sweep {
            self.sweep();
        }
        let make =
            |(_, layers): &(_, Layers)| Rc::new(Cascade { ty, layers: layers.clone(), looks: RefCell::default() });
        self.known.entry((ty, layers)).or_insert_with_key(make).clone()
    }

    pub(super) fn forget_recent(&mut self) {
        self.recent.clear();
    }

    /// Drops the cascades whose looks no widget uses.
    pub(super) fn sweep(&mut self) {
        self.known.retain(|_, cascade| cascade.looks.borrow().values().any(|look| Rc::strong_count(look) > 1));
        self.after_sweep = self.known.len();
    }
}

impl Ui {
    pub(super) fn cascade_of(&mut self, ix: Ix) -> Rc<Cascade> {
        let cached = self.tree[ix].look.source.as_ref().and_then(|source| source.upgrade()?.downcast().ok());
        cached.unwrap_or_else(|| self.find_cascade(ix))
    }

    /// As [`find_cascade`](Self::find_cascade). A layout has few kinds of widget, so most have just been seen.
    pub(super) fn first_cascade(&mut self, ix: Ix) -> Rc<Cascade> {
        let node = &self.tree[ix];
        let has_rules = self.attachments.get(ix).is_some_and(|attached| attached.rules.is_some());
        if !self.library.is_building() || node.is(Flags::PART) || has_rules {
            return self.find_cascade(ix);
        }
        let choice = Choice { ty: node.ty, layout: node.scope.layout().0.serial, style: node.get(STYLE) };
        if let Some((_, cascade)) = self.styles.cascades.recent.iter().find(|(known, _)| *known == choice) {
            return cascade.clone();
        }
        let cascade = self.find_cascade(ix);
        let recent = &mut self.styles.cascades.recent;
        recent.truncate(recent.inline_size() - 1);
        recent.insert(0, (choice, cascade.clone()));
        cascade
    }

    pub(super) fn find_cascade(&mut self, ix: Ix) -> Rc<Cascade> {
        self.load_built_in_theme_of(self.tree[ix].ty);
        let from_owners = self.part_layers(ix);
        let node = &self.tree[ix];
        let own = self.library.styles_of(&node.scope);
        let add_on = node.scope.add_on();
        let mut builder = CascadeBuilder {
            ui: self,
            own,
            add_on,
            ty: node.ty,
            layers: Layers::new(),
            budget: MAX_LAYERS,
            unknown: None,
        };
        for set in [&self.styles.built_in.styles, &self.styles.theme].into_iter().chain(own) {
            for rules in set.by_type.get(&node.ty).into_iter().flatten() {
                builder.push(rules, true, 0);
            }
        }
        for layer in from_owners.iter().filter(|layer| layer.is_theme) {
            builder.push(&layer.rules, true, 0);
        }
        if let Some(names) = node.find(STYLE.key()).and_then(|names| names.as_str()) {
            builder.push_named(names, false, 0);
        }
        let inline = self.attachments.get(ix).and_then(|attached| attached.rules.as_ref());
        for rules in from_owners.iter().filter(|layer| !layer.is_theme).map(|layer| &layer.rules).chain(inline) {
            builder.push(rules, false, 0);
        }
        let CascadeBuilder { ty, layers, unknown, .. } = builder;
        if let Some(name) = unknown.filter(|_| !self.library.is_building() && !self.library.reloading.is_running()) {
            let warning = Diagnostic::warning(format!("there is no style `{name}`")).maybe_at(node.place.clone());
            let known = self.style_sets(own, add_on).flat_map(|set| set.named.keys()).map(|name| name.as_str());
            let help = did_you_mean(&name, known);
            self.report(warning.maybe_help(help));
        }
        self.styles.cascades.get(ty, layers)
    }

    /// The sets that are searched for a named style, in order. An add-on and the game share only the theme.
    pub(crate) fn style_sets<'a>(
        &'a self,
        own: Option<&'a StyleSet>,
        add_on: Option<&'a AddOn>,
    ) -> impl Iterator<Item = &'a StyleSet> {
        let open = self.layouts_of(add_on).map(|layout| layout.styles());
        own.into_iter().chain(open).chain([&self.styles.theme, &self.styles.built_in.styles])
    }

    /// The `<Part>` rules for a part, from the parts around it up to the widget whose type declares it. It also has
    /// the part get the children that they hold.
    fn part_layers(&mut self, ix: Ix) -> Layers {
        let mut layers = Layers::new();
        let Some(name) = self.tree[ix].extra.as_ref().and_then(|extra| extra.part.clone()) else { return layers };
        let owner = self.declaring_owner(ix);
        let mut above = ix;
        while above != owner {
            above = self.tree[above].parent;
            self.add_part_layers(above, &name, &mut layers);
        }
        let owners_layers = layers.len();
        if let Some(other) = self.skinning_widget(ix) {
            self.add_part_layers(other, &name, &mut layers);
        }
        // The strongest `Part` with children gives them. Those of a widget that skins the part come on top.
        let strongest = |layers: &[Layer]| layers.iter().rev().find_map(|layer| layer.rules.content.clone());
        let contents: SmallVec<[_; 2]> =
            [&layers[..owners_layers], &layers[owners_layers..]].into_iter().filter_map(strongest).collect();
        self.want_part_contents(ix, &contents);
        layers
    }

    fn add_part_layers(&mut self, from: Ix, name: &str, layers: &mut Layers) {
        for layer in &self.cascade_of(from).layers {
            let matching = layer.rules.parts.iter().filter(|(part, _)| part == name);
            layers.extend(matching.map(|(_, rules)| Layer { rules: rules.clone(), is_theme: layer.is_theme }));
        }
    }

    /// The widget or part whose type declares the part `ix`, or else its owner.
    fn declaring_owner(&self, ix: Ix) -> Ix {
        let name = self.tree[ix].extra.as_ref().and_then(|extra| extra.part.as_deref());
        let declares =
            |above: &Ix| self.types[self.tree[*above].ty].parts().iter().any(|part| Some(&*part.name) == name);
        self.tree.up_to_owner(ix).skip(1).find(declares).unwrap_or_else(|| self.tree.owner(ix))
    }

    #[inline]
    pub(super) fn meets(&self, ix: Ix, condition: &Condition) -> bool {
        let ix = if condition.is_of_owner { self.declaring_owner(ix) } else { ix };
        condition.holds(&self.tree, ix, self.tree.shown_states(ix))
    }

    pub(super) fn look_for(&mut self, ix: Ix, cascade: &Rc<Cascade>) -> Rc<Look> {
        let mut matched = Matched::new();
        for (at, when) in cascade.layers.iter().flat_map(|layer| &layer.rules.whens).enumerate() {
            if self.meets(ix, &when.condition) {
                matched.resize(at / 64 + 1, 0);
                matched[at / 64] |= 1 << (at % 64);
            }
        }
        if let Some(look) = cascade.looks.borrow().get(&matched) {
            return look.clone();
        }
        let look = Rc::new(self.compute_look(cascade, &matched));
        cascade.looks.borrow_mut().insert(matched, look.clone());
        look
    }

    fn compute_look(&mut self, cascade: &Rc<Cascade>, matched: &[u64]) -> Look {
        let mut under = self.types[cascade.ty].defaults.clone();
        let mut over = Values::default();
        let mut reads = std::mem::take(&mut self.styles.reads);
        let mut bits = (0..).map(|at: usize| matched.get(at / 64).is_some_and(|word| word >> (at % 64) & 1 == 1));
        for layer in &cascade.layers {
            self.apply_settings(cascade.ty, &layer.rules.base, &mut under, &mut reads);
            for (when, holds) in layer.rules.whens.iter().zip(&mut bits) {
                if holds && when.test.as_ref().is_none_or(|test| self.compute(test, None, &mut reads).is_truthy()) {
                    let values = if layer.is_theme { &mut under } else { &mut over };
                    self.apply_settings(cascade.ty, &when.settings, values, &mut reads);
                }
            }
        }
        self.data.store.watch(STYLES_READER, &reads);
        self.styles.reads = reads;
        let source: Rc<dyn Any> = cascade.clone();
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
                SettingValue::Fixed(_) => setting.fixed(info.kind).cloned().unwrap_or_default(),
                SettingValue::Bound(formula) => self.compute_property(formula, None, &info, reads),
            };
            if !value.is_nil() {
                values.set_expanded(info.key, value);
            }
        }
    }
}

/// Gathers a cascade's layers, each after the named styles that it builds on.
struct CascadeBuilder<'a> {
    ui: &'a Ui,
    own: Option<&'a StyleSet>,
    add_on: Option<&'a AddOn>,
    ty: TypeIx,
    layers: Layers,
    budget: usize,
    unknown: Option<String>,
}

impl CascadeBuilder<'_> {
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
            match self.ui.style_sets(self.own, self.add_on).find_map(|set| set.named.get(name)) {
                Some(found) => {
                    for rules in found {
                        self.push(rules, is_theme, depth);
                    }
                }
                None => self.unknown = Some(name.into()),
            }
        }
    }
}
