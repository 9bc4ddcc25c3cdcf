//! Keeps events and the focus from crossing between an add-on and the rest of the UI.

use maodian_value::WidgetId;
use smallvec::SmallVec;

use crate::tree::Ix;
use crate::{AddOn, Event, Modifiers, Ui};

/// The player's keys and buttons go on to the game when an add-on has the focus, so that shortcuts keep working.
const PASSED_TO_THE_GAME: [&str; 5] = ["key", "key-up", "pad", "pad-up", "stick"];

impl Ui {
    /// Leaves in an event's path only the widgets that may hear it. Returns the add-on that it starts in.
    #[inline]
    pub(crate) fn confine_event(&self, event: &mut Event, path: &mut SmallVec<[WidgetId; 16]>) -> Option<AddOn> {
        let origin = self.add_on_of(event.source);
        if origin.is_none() && self.add_ons.open.is_empty() {
            return None;
        }
        let is_for_game = !event.is_from_script() && PASSED_TO_THE_GAME.contains(&event.name.as_str());
        path.retain(|widget| {
            let owner = self.add_on_of(*widget);
            owner == origin || owner.is_none() && is_for_game
        });
        if let Some(add_on) = origin {
            if add_on.is_closed() {
                path.clear();
            }
            // An add-on can cause events in every frame, and would see Shift go down while a password is typed.
            if self.focused().is_some_and(|focused| !add_on.owns(focused)) {
                event.modifiers = Modifiers::empty();
            }
        }
        origin.cloned()
    }

    /// Notes that the player has pressed a widget, or that it has got the focus.
    pub(crate) fn note_widget_in_use(&mut self, ix: Option<Ix>) {
        self.add_ons.in_use = ix.and_then(|ix| self.tree[ix].scope.add_on().cloned());
    }

    /// An add-on can give its widgets the focus only while the player is using it. The player and the game always can.
    pub(crate) fn may_take_focus(&self, ix: Ix) -> bool {
        let Some(add_on) = self.tree[ix].scope.add_on() else { return true };
        let may_be_its_doing = add_on.0.activity.get() > 0 || self.calls.depth > 0;
        !may_be_its_doing || self.add_ons.in_use.as_ref() == Some(add_on)
    }

    /// Whether code that runs for the widget `from` may use `to`: an add-on's widgets reach only each other.
    pub(crate) fn may_reach(&self, from: WidgetId, to: WidgetId) -> bool {
        self.add_on_of(from).is_none_or(|add_on| add_on.owns(to))
    }
}
