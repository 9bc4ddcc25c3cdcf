//! Turns a widget's states on and off.

use maodian_value::WidgetId;

use crate::data::Holder;
use crate::props::{CHECKED, ENABLED, STYLE};
use crate::tree::{Flags, Ix, States};
use crate::widget::Notice;
use crate::{PropertyKey, Result, Ui};

/// The states that every widget can be in.
pub const STATES: &[&str] = &States::NAMES;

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
            Some(at) if !on => {
                self.tree[ix].extra_mut().custom_states.swap_remove(at);
            }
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
        if !self.tree[ix].is(Flags::DECORATION) {
            self.scene.repaint_node(&mut self.tree, ix);
        }
        if self.types[self.tree[ix].ty].hears_states {
            self.notify(ix, Notice::Changed(STYLE.key()));
        }
        self.restyle(ix);
    }
}
