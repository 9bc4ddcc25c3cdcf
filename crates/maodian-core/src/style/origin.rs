//! Says where a property's value comes from, for editors and inspectors.

use maodian_data::Reads;
use maodian_markup::Place;
use maodian_value::{Text, WidgetId};

use super::Setting;
use super::cascade::Layer;
use crate::data::overlaps;
use crate::props::{SIZE, WIDTH};
use crate::tree::{Ix, ROOT};
use crate::{PropertyKey, PropertyName, Storage, Ui};

/// Where a property's value comes from, weakest first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Origin {
    /// Nothing sets it.
    Default,
    /// This ancestor sets it.
    Inherited(WidgetId),
    /// The theme, or a `<Style for="…">`, at this place.
    Theme(Place),
    /// The style of this name, at this place. The name is empty for a `<Part>`.
    Style(Text, Place),
    /// The widget's attribute, or a write by a script or the game.
    Own,
    /// The widget's attribute, which is bound as this text spells.
    Binding(Text),
    /// One of the widget's own `When`s.
    When,
    /// An animation.
    Animation,
}

impl Ui {
    /// Where a property's value comes from now. `size` answers for the width.
    pub fn origin(&mut self, widget: WidgetId, property: impl PropertyName) -> Option<Origin> {
        self.refresh_bindings();
        let ix = self.tree.index(widget)?;
        let info = self.info_of(ix, property)?;
        let node = &self.tree[ix];
        let key = if info.key == SIZE { WIDTH.key() } else { info.key };
        let extra = node.extra.as_ref();
        Some(if extra.is_some_and(|extra| extra.animated.get(key).is_some()) {
            Origin::Animation
        } else if extra.is_some_and(|extra| extra.conditional.get(key).is_some()) {
            Origin::When
        } else if node.look.over.get(key).is_some() {
            self.styled_origin(ix, key, true)
        } else if let Some(formula) = self.formula_of(ix, key) {
            Origin::Binding(formula.text.clone())
        } else if node.locals.get(key).is_some() {
            Origin::Own
        } else if node.look.under.get(key).is_some() {
            self.styled_origin(ix, key, false)
        } else {
            let is_inherited = info.storage.contains(Storage::INHERITED);
            let source = self.tree.lineage(ix).find(|at| is_inherited && self.tree[*at].find(key).is_some());
            match source {
                Some(ROOT) if self.tree[ROOT].locals.get(key).is_none() => self.styled_origin(ROOT, key, false),
                found => found.map_or(Origin::Default, |ancestor| Origin::Inherited(self.tree.id(ancestor))),
            }
        })
    }

    fn styled_origin(&mut self, ix: Ix, key: PropertyKey, is_over: bool) -> Origin {
        let place_in = |settings: &[Setting]| {
            settings.iter().rfind(|setting| overlaps(setting.key, key)).map(|setting| setting.place.clone())
        };
        for Layer { rules, is_theme } in self.cascade_of(ix).layers.iter().rev() {
            let mut whens = rules.whens.iter().rev().filter(|_| is_over != *is_theme).filter(|when| {
                let passes = |test: &std::rc::Rc<_>| self.compute(test, None, &mut Reads::default()).is_truthy();
                when.test.as_ref().is_none_or(passes) && self.meets(ix, &when.condition)
            });
            if let Some(place) =
                whens.find_map(|when| place_in(&when.settings)).or_else(|| place_in(&rules.base).filter(|_| !is_over))
            {
                return if *is_theme { Origin::Theme(place) } else { Origin::Style(rules.name.clone(), place) };
            }
        }
        Origin::Default
    }
}
