//! The keys or gamepad buttons that are down, so that each release can follow its press.

use maodian_value::WidgetId;

use crate::{Event, Ui};

/// What became of a key's or a button's press.
#[derive(Clone, Copy)]
pub(super) struct Held<T> {
    pub control: T,
    /// The widget that had the keys when it went down.
    pub target: WidgetId,
    pub is_consumed: bool,
}

impl Ui {
    /// Where the events of keys and the gamepad start: at the focus, else the top modal widget, else the screen.
    pub(super) fn key_target(&mut self) -> WidgetId {
        let modal = self.top_modal().map(|modal| self.tree.id(modal));
        self.input.focus.or(modal).unwrap_or(self.root())
    }

    /// A release is heard where its press was, even if the focus has moved on, so that what the press began can end.
    /// If that widget is gone, only the screen hears it, since the new focus has no claim to what was typed elsewhere.
    pub(super) fn release_target(&mut self, pressed_on: Option<WidgetId>) -> WidgetId {
        let Some(widget) = pressed_on else { return self.key_target() };
        if self.is_alive(widget) { widget } else { self.root() }
    }

    /// Runs an event's handlers now, before the input has its usual effect. Returns whether one stopped it.
    pub(super) fn ask_handlers(&mut self, mut event: Event) -> bool {
        self.input.describe(&mut event, self.tree.scale);
        self.dispatch(&mut event);
        event.is_stopped()
    }
}
