//! The states that a widget is in: the built-in ones, and any that a script names.

use super::{Flags, Ix, NONE, Tree};
use crate::Hit;
use crate::props::HIT;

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

impl Tree {
    pub(crate) fn has_state(&self, ix: Ix, name: &str) -> bool {
        States::named(name).map_or_else(|| self.has_custom_state(ix, name), |state| self[ix].states.contains(state))
    }

    /// A part also has the custom states of the widget that owns it.
    pub(crate) fn has_custom_state(&self, ix: Ix, name: &str) -> bool {
        self.up_to_owner(ix)
            .filter_map(|at| self[at].extra.as_ref())
            .any(|extra| extra.custom_states.iter().any(|own| own == name))
    }

    /// The states that styles see. A part that takes no input of its own also shows those of what it is a part of.
    #[inline]
    pub(crate) fn shown_states(&self, mut ix: Ix) -> States {
        let mut states = self[ix].states;
        let takes_input =
            |ix: Ix| !self[ix].is(Flags::DECORATION) || matches!(self[ix].get(HIT), Hit::Own | Hit::Shape);
        while self[ix].is(Flags::PART) && self[ix].parent != NONE && !takes_input(ix) {
            ix = self[ix].parent;
            states |= self[ix].states;
        }
        states
    }

    /// `ix` and, if it is a part, its ancestors up to the widget that owns it.
    pub(crate) fn up_to_owner(&self, ix: Ix) -> impl Iterator<Item = Ix> + '_ {
        std::iter::successors(Some(ix), |at| {
            Some(self[*at].parent).filter(|parent| self[*at].is(Flags::PART) && *parent != NONE)
        })
    }
}
