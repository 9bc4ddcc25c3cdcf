//! Keeps each widget's look, and its own `When`s, in step with its states.

use std::rc::Rc;

use maodian_markup::Diagnostic;
use maodian_value::Value;

use super::cascade::Cascade;
use super::{Condition, Look, States};
use crate::property::Values;
use crate::props::CHECKED;
use crate::tree::{Flags, Ix};
use crate::{PropertyKey, Ui};

/// A `When` that is written in a widget, whose values and `if` can be bound in that widget's scope.
pub(crate) struct OwnWhen {
    pub condition: Rc<Condition>,
    /// Whether its `if` holds, or it has none.
    pub passes: bool,
    pub values: Values,
    /// Whether the widget's conditional values include these ones. `None` if that must be tested again.
    pub applied: Option<bool>,
}

impl Ui {
    /// Gives a widget its first look, before anything has read its properties.
    pub(crate) fn style_new_widget(&mut self, ix: Ix) {
        let cascade = self.first_cascade(ix);
        let is_checked = self.tree[ix].get(CHECKED);
        self.tree[ix].states.set(States::CHECKED, is_checked);
        let states = self.tree.shown_states(ix);
        self.set_first_look(ix, &cascade);
        // Its look may give a part `hit="self"`, and then it doesn't show its owner's states after all.
        if self.tree.shown_states(ix) != states {
            self.set_first_look(ix, &cascade);
        }
        if self.tree[ix].get(CHECKED) != is_checked {
            self.checked_changed(ix);
        }
    }

    fn set_first_look(&mut self, ix: Ix, cascade: &Rc<Cascade>) {
        let look = self.look_for(ix, cascade);
        let node = &mut self.tree[ix];
        node.mask |= look.mask;
        node.look = look;
    }

    /// Finds the styles of a widget and its parts again, and applies them.
    pub(crate) fn choose_styles(&mut self, ix: Ix) {
        self.styles.queue.push_back((ix, true));
        self.drain_restyles();
    }

    /// Tests the `When`s of a widget and its parts again, and applies those that hold.
    pub(crate) fn restyle(&mut self, ix: Ix) {
        self.styles.queue.push_back((ix, false));
        self.drain_restyles();
    }

    /// Restyles every widget, after a change of the theme, the palette, or data that styles read.
    pub(crate) fn restyle_all(&mut self) {
        self.styles.cascades = Default::default();
        self.styles.reads.clear();
        let owners = self.tree.live().into_iter().filter(|ix| !self.tree[*ix].is(Flags::PART));
        self.styles.queue.extend(owners.map(|ix| (ix, true)));
        self.drain_restyles();
    }

    /// Frees the styles of layouts that have been closed.
    pub(crate) fn forget_unused_styles(&mut self) {
        if self.styles.reads.is_empty() { self.styles.cascades.sweep() } else { self.restyle_all() }
    }

    fn drain_restyles(&mut self) {
        if std::mem::replace(&mut self.styles.is_restyling, true) {
            return;
        }
        let mut budget = 1024 + 16 * self.tree.len();
        while let Some((ix, choose)) = self.styles.queue.pop_front() {
            self.restyle_one(ix, choose);
            budget -= 1;
            if budget == 0 {
                self.styles.queue.clear();
                let fault = Diagnostic::error("a `When` keeps undoing its own condition");
                self.report(fault.maybe_at(self.tree[ix].place.clone()));
            }
        }
        self.styles.is_restyling = false;
    }

    fn restyle_one(&mut self, ix: Ix, choose: bool) {
        let cascade = if choose { self.find_cascade(ix) } else { self.cascade_of(ix) };
        let look = self.look_for(ix, &cascade);
        let conditional = self.own_whens(ix);
        if conditional.is_some() || !Rc::ptr_eq(&look, &self.tree[ix].look) {
            self.apply_look(ix, look, conditional);
        }
        if self.tree[ix].is(Flags::HAS_PARTS) {
            let parts = self.tree.children(ix).filter(|child| self.tree[*child].is(Flags::PART));
            self.styles.queue.extend(parts.map(|part| (part, choose)));
        }
    }

    /// The values of the widget's own `When`s, if they may have changed.
    fn own_whens(&mut self, ix: Ix) -> Option<Values> {
        let count = self.attachments.get(ix)?.whens.len();
        let mut changed = false;
        for at in 0..count {
            let when = &self.attachments.get(ix)?.whens[at];
            let holds = Some(when.passes && self.meets(ix, &when.condition));
            changed |= std::mem::replace(&mut self.attachments.get_or_add(ix).whens[at].applied, holds) != holds;
        }
        changed.then(|| {
            let mut values = Values::default();
            let applied = self.attachments.get_or_add(ix).whens.iter().filter(|when| when.applied == Some(true));
            for (key, value) in applied.flat_map(|when| &when.values.0) {
                values.set(*key, value.clone());
            }
            values
        })
    }

    fn apply_look(&mut self, ix: Ix, look: Rc<Look>, conditional: Option<Values>) {
        let node = &mut self.tree[ix];
        let old_look = std::mem::replace(&mut node.look, look.clone());
        node.mask |= look.mask | conditional.as_ref().map_or(0, Values::mask);
        let old_own = conditional.map(|new| std::mem::replace(&mut node.extra_mut().conditional, new));

        let none = Values::default();
        let own = node.extra.as_ref().map_or(&none, |extra| &extra.conditional);
        let old = [old_own.as_ref().unwrap_or(own), &old_look.over, &node.locals, &old_look.under];
        let new = [own, &look.over, &node.locals, &look.under];
        let mut changes = smallvec::SmallVec::<[(PropertyKey, Option<Value>); 8]>::new();
        for key in [old[0], old[1], old[3], new[0], new[1], new[3]].into_iter().flat_map(Values::keys) {
            let [before, after] = [old, new].map(|sources| sources.into_iter().find_map(|values| values.get(key)));
            if before != after && changes.iter().all(|(known, _)| *known != key) {
                changes.push((key, before.cloned()));
            }
        }
        for (key, before) in changes {
            self.restyled_value_changed(ix, key, before);
        }
    }
}
