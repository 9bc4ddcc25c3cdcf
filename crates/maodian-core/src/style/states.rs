//! What a widget is going through: the built-in states, and any that a script names.

use maodian_value::WidgetId;

use crate::data::Holder;
use crate::props::{CHECKED, ENABLED, HIT};
use crate::tree::{Flags, Ix, NONE, Tree};
use crate::widget::Registry;
use crate::{PropertyKey, Result, Ui};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct States: u8 {
        const HOVER = 1;
        const PRESSED = 1 << 1;
        const FOCUSED = 1 << 2;
        /// Focused by key or gamepad.
        const FOCUS_VISIBLE = 1 << 3;
        const DISABLED = 1 << 4;
        const CHECKED = 1 << 5;
        const SELECTED = 1 << 6;
    }
}

impl States {
    /// In the order of their bits.
    pub(crate) const NAMES: [&str; 7] =
        ["hover", "pressed", "focused", "focus-visible", "disabled", "checked", "selected"];

    pub(crate) fn named(name: &str) -> Option<Self> {
        let name = if name == "focus_visible" { "focus-visible" } else { name };
        Self::NAMES
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
            .map(|bit| Self::from_bits_retain(1 << bit))
    }
}

/// The states that every widget can be in.
#[doc(hidden)]
pub const STATES: &[&str] = &States::NAMES;

impl Tree {
    pub(crate) fn has_state(&self, ix: Ix, name: &str) -> bool {
        States::named(name).map_or_else(|| self.has_custom_state(ix, name), |state| self[ix].states.contains(state))
    }

    /// A part also has its owner's.
    pub(super) fn has_custom_state(&self, ix: Ix, name: &str) -> bool {
        self.up_to_owner(ix)
            .filter_map(|at| self[at].extra.as_ref())
            .any(|extra| extra.custom_states.iter().any(|own| own == name))
    }

    /// The states that styles see. A part that takes no input of its own also shows those of what it is a part of.
    #[inline]
    pub(super) fn shown_states(&self, types: &Registry, mut ix: Ix) -> States {
        let mut states = self[ix].states;
        let takes_input = |ix: Ix| {
            !types[self[ix].ty].is_decoration || self[ix].find(HIT.key()).and_then(|hit| hit.as_str()) == Some("self")
        };
        while self[ix].is(Flags::PART) && self[ix].parent != NONE && !takes_input(ix) {
            ix = self[ix].parent;
            states |= self[ix].states;
        }
        states
    }

    /// From `ix` itself up to the widget that it is, or is a part of.
    pub(super) fn up_to_owner(&self, ix: Ix) -> impl Iterator<Item = Ix> + '_ {
        std::iter::successors(Some(ix), |at| {
            Some(self[*at].parent).filter(|parent| self[*at].is(Flags::PART) && *parent != NONE)
        })
    }
}

impl Ui {
    /// Whether the widget is in a built-in state, such as `hover`, or one that [`set_state`](Self::set_state) set.
    pub fn has_state(&self, widget: WidgetId, state: &str) -> bool {
        self.tree.index(widget).is_some_and(|ix| self.tree.has_state(ix, state))
    }

    /// Turns a state on or off, for `<When state="…">`. Any name will do. `disabled` and `checked` write the
    /// properties behind them.
    pub fn set_state(&mut self, widget: WidgetId, state: &str, on: bool) -> Result {
        let ix = self.index(widget)?;
        self.note_outside_change(ix);
        self.note_state(ix, state);
        match States::named(state) {
            Some(States::DISABLED) => return self.set(widget, ENABLED, !on),
            Some(States::CHECKED) if self.info_of(ix, CHECKED).is_some() => return self.set(widget, CHECKED, on),
            Some(state) => self.set_states(ix, state, on),
            None => {
                self.count_held(ix, Holder::State(PropertyKey::of(state)), &on.then_some(state).into())?;
                self.set_custom_state(ix, state, on);
            }
        }
        self.deliver_notices();
        Ok(())
    }

    fn set_custom_state(&mut self, ix: Ix, state: &str, on: bool) {
        let known =
            self.tree[ix].extra.as_ref().and_then(|extra| extra.custom_states.iter().position(|own| own == state));
        match known {
            None if on => self.tree[ix].extra_mut().custom_states.push(state.into()),
            Some(at) if !on => drop(self.tree[ix].extra_mut().custom_states.swap_remove(at)),
            _ => return,
        }
        self.states_changed(ix);
    }

    /// Runs no widget's or script's code.
    pub(crate) fn set_states(&mut self, ix: Ix, states: States, on: bool) {
        let before = self.tree[ix].states;
        self.tree[ix].states.set(states, on);
        if self.tree[ix].states != before {
            self.states_changed(ix);
        }
    }

    pub(crate) fn checked_changed(&mut self, ix: Ix) {
        if self.info_of(ix, CHECKED).is_some() {
            self.set_states(ix, States::CHECKED, self.tree[ix].get(CHECKED));
        }
    }

    fn states_changed(&mut self, ix: Ix) {
        // A widget may ask for its states while it paints.
        if !self.types[self.tree[ix].ty].is_decoration {
            self.repaint_node(ix);
        }
        self.restyle(ix);
    }
}
