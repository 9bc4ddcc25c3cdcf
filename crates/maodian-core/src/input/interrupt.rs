//! Ends the presses of a widget that stops taking input: it is disabled, hidden, removed or put behind a modal widget.
//!
//! The press itself lasts until the pointer comes up, so that the game doesn't get its second half, and a finger can
//! still scroll the views around.

use maodian_value::WidgetId;

use super::Path;
use crate::tree::States;
use crate::tree::{Flags, Ix, NONE, ROOT};
use crate::widget::Notice;
use crate::{Event, Input, Pointer, Ui};

impl Ui {
    /// Whether it is shown and enabled, and is not leaving.
    #[inline]
    pub(super) fn takes_input(&self, ix: Ix) -> bool {
        self.tree[ix].is(Flags::SHOWN) && !self.tree[ix].states.contains(States::DISABLED) && !self.leaves(ix)
    }

    /// A widget may have been hidden or disabled. This runs no widget's code, so it is safe in the middle of a walk.
    #[inline]
    pub(crate) fn end_input_if_inactive(&mut self, ix: Ix) {
        if self.takes_input(ix) {
            return;
        }
        if self.input.focus == Some(self.tree.id(ix)) {
            self.lose_focus(ix);
        }
        if !self.input.presses.is_empty() {
            self.leave_presses(ix);
        }
    }

    /// Ends the presses in a subtree before it is removed, so that its widgets and handlers are still there to be told.
    pub(crate) fn end_presses_before_removal(&mut self, root: Ix) {
        let widget = self.tree.id(root);
        let parent = self.tree[root].parent;
        if parent == NONE || !self.input.presses.iter().any(|press| press.path.contains(&widget)) {
            return;
        }
        let parent = self.tree.id(parent);
        let earlier_events = self.events.queue.len();
        self.events.holds += 1;
        for (pressed, pointer) in self.leave_presses(root) {
            if self.is_within(pressed, widget) {
                self.offer_to(pressed, &Input::Cancel(pointer));
            }
        }
        self.events.holds -= 1;
        let mut events = Vec::from(self.events.queue.split_off(earlier_events.min(self.events.queue.len())));
        // As when the pointer comes up, a widget's last `change` comes before `release`.
        events.sort_by_key(|event| event.name == "release");
        for mut event in events {
            if !self.is_busy() {
                self.dispatch(&mut event);
                continue;
            }
            // Handlers can't run now. The ancestors that heard `press` will still hear `release`.
            if event.name == "release" && self.is_within(event.source, widget) {
                event.source = parent;
            }
            self.events.queue.push_back(event);
        }
    }

    /// Ends the presses and popups behind a modal widget that has just been shown, or has moved its opening.
    #[inline]
    pub(crate) fn end_input_behind_modal(&mut self) {
        if std::mem::take(&mut self.input.modal_covers_more)
            && let Some(modal) = self.top_modal()
        {
            self.end_presses_behind(modal);
            self.close_popups_behind(modal);
            self.deliver_notices();
        }
    }

    fn end_presses_behind(&mut self, modal: Ix) {
        let pinched = self.input.pinch.as_ref().and_then(|pinch| self.tree.index(pinch.widget));
        if pinched.is_some_and(|ix| !self.is_reachable(ix, modal)) {
            self.end_pinch();
        }
        for at in 0..self.input.presses.len() {
            // The screen holds the press of a drag or a pinch.
            let pressed = self.receiver(&self.input.presses[at]).and_then(|widget| self.tree.index(widget));
            if pressed.is_some_and(|ix| ix != ROOT && !self.is_reachable(ix, modal)) {
                self.leave_press(at, ROOT);
            }
        }
    }

    /// A popup is drawn in front of the modal widget, but belongs to its owner.
    fn close_popups_behind(&mut self, modal: Ix) {
        let mut popups = self.tree.popups.clone();
        popups
            .retain(|popup| !self.tree.is_within(modal, *popup) && !self.is_reachable(self.tree[*popup].parent, modal));
        let popups: Path = popups.into_iter().map(|popup| self.tree.id(popup)).collect();
        let outside = self.pointer_input(self.input.pointer, self.input.position, None, self.root());
        for popup in popups {
            self.offer(popup, &Input::Outside(outside));
        }
    }

    /// Takes a subtree out of every press. Returns the widgets that will get [`Input::Cancel`].
    fn leave_presses(&mut self, root: Ix) -> Vec<(WidgetId, Pointer)> {
        let widget = self.tree.id(root);
        if self.input.pinch.as_ref().is_some_and(|pinch| pinch.widget == widget) {
            self.end_pinch();
        }
        let mut cancelled = Vec::new();
        for at in 0..self.input.presses.len() {
            if self.input.presses[at].path.contains(&widget) {
                let pointer = self.input.presses[at].pointer;
                cancelled.extend(self.leave_press(at, root).into_iter().map(|widget| (widget, pointer)));
            }
        }
        cancelled
    }

    /// Returns the widgets that are no longer pressed.
    fn leave_press(&mut self, at: usize, root: Ix) -> Path {
        let press = &self.input.presses[at];
        let root = self.tree.id(root);
        let pointer = press.pointer;
        let button = press.button;
        // The views around a widget that had the capture must not take over the press.
        let ends_all = press.capture.is_some_and(|holder| self.is_within(holder, root));
        let leaves = |widget: &WidgetId| ends_all || self.is_within(*widget, root);
        let (left, kept): (Path, Path) = press.path.iter().copied().partition(leaves);
        let keeps_click = !kept.is_empty() && left.iter().all(|widget| self.passes_press_to_parent(*widget));
        // A composite widget is still pressed when only a part of it goes.
        let origin = press.origin.filter(leaves).and_then(|origin| self.tree.index(origin));
        let owner = origin.map(|origin| self.tree.id(self.tree.owner(origin))).filter(|owner| !leaves(owner));

        if ends_all {
            self.end_pan(at, true);
        }
        let press = &mut self.input.presses[at];
        press.path = kept;
        press.may_click &= keeps_click;
        if origin.is_some() {
            press.origin = owner;
        }
        if let Some(origin) = origin.filter(|_| owner.is_none()) {
            let mut event = Event::new("release", self.tree.id(origin)).with("cancelled", true);
            self.input.describe(&mut event, self.tree.scale);
            event.pointer = pointer;
            event.button = button;
            self.events.queue.push_back(event);
        }
        for widget in &left {
            if let Some(ix) = self.tree.index(*widget) {
                self.notify(ix, Notice::Cancel(pointer));
            }
        }
        self.refresh_pressed(&left);
        left
    }

    /// Whether a press on it counts as a press on the control around it, as for a button's icon.
    fn passes_press_to_parent(&self, widget: WidgetId) -> bool {
        self.tree.index(widget).is_none_or(|ix| {
            let node = &self.tree[ix];
            self.types[node.ty].is_decoration()
                && !self.listeners(ix).iter().any(crate::event::Listener::may_need_pointer)
                && !node.states.contains(States::DISABLED)
        })
    }
}
