//! Keys and the gamepad.

use maodian_value::WidgetId;

use super::Path;
use crate::tree::{Ix, ROOT};
use crate::{Event, Input, Key, Modifiers, MouseButton, PadAction, Ui};

impl Ui {
    /// A key went down, or repeats. The UI consumes it only if it uses it, or while editing or under a modal widget.
    pub fn key_down(&mut self, key: Key) -> bool {
        let is_held = self.holds_keys();
        let is_consumed = self.handle_input(|ui| ui.use_key(key)) || is_held;
        self.input.consumed_keys.retain(|other| *other != key);
        self.input.consumed_keys.extend(is_consumed.then_some(key));
        is_consumed
    }

    /// A key came up. The UI consumes it if it consumed the press.
    pub fn key_up(&mut self, key: Key) -> bool {
        let at = self.input.consumed_keys.iter().position(|other| *other == key);
        at.map(|at| self.input.consumed_keys.swap_remove(at)).is_some()
    }

    /// A gamepad's button went down, or repeats. Returns whether the UI consumed it.
    pub fn pad(&mut self, action: PadAction) -> bool {
        let is_held = !self.input.modals.is_empty();
        self.handle_input(|ui| {
            ui.set_navigating(true);
            ui.offer_to_focus(&Input::Pad(action)) || ui.act(action)
        }) || is_held
    }

    /// Whether the game should get no keys: a text field has the focus, or a modal widget is shown.
    pub fn holds_keys(&self) -> bool {
        let focused = self.input.focus.and_then(|widget| self.widget_type_of(widget));
        !self.input.modals.is_empty() || focused.is_some_and(|ty| ty.edits_text)
    }

    pub(super) fn send_to_focus(&mut self, input: &Input) -> bool {
        self.handle_input(|ui| ui.offer_to_focus(input))
    }

    fn offer_to_focus(&mut self, input: &Input) -> bool {
        self.input.focus.is_some_and(|widget| self.offer(widget, input))
    }

    fn use_key(&mut self, key: Key) -> bool {
        let modifiers = self.input.modifiers;
        if self.offer_to_focus(&Input::Key(key, modifiers)) || self.ask_handlers(key) {
            return true;
        }
        if modifiers.intersects(Modifiers::CTRL | Modifiers::ALT | Modifiers::META) {
            return false;
        }
        match key {
            Key::Tab => self.tab(modifiers.contains(Modifiers::SHIFT)),
            Key::Enter | Key::Space => self.act(PadAction::Accept),
            Key::Escape => self.act(PadAction::Back),
            _ => false,
        }
    }

    fn ask_handlers(&mut self, key: Key) -> bool {
        let start = self.top_modal().unwrap_or(ROOT);
        let mut event = Event::new("key", self.input.focus.unwrap_or(self.tree.id(start))).with("key", key.to_string());
        self.input.describe(&mut event, self.assets.scale);
        self.dispatch(&mut event);
        event.is_stopped()
    }

    fn act(&mut self, action: PadAction) -> bool {
        match action {
            PadAction::Accept => self.accept(),
            PadAction::Back => self.back(),
            PadAction::Up | PadAction::Left => self.tab(true),
            PadAction::Down | PadAction::Right => self.tab(false),
            PadAction::Previous | PadAction::Next => false,
        }
    }

    fn accept(&mut self) -> bool {
        let is_field = |widget: &WidgetId| self.widget_type_of(*widget).is_some_and(|ty| ty.edits_text);
        let Some(widget) = self.input.focus.filter(|widget| !is_field(widget)) else { return false };
        self.input.button = MouseButton::Primary;
        self.queue_event(Event::new("click", widget).with("clicks", 1));
        true
    }

    fn back(&mut self) -> bool {
        if self.offer_to_focus(&Input::Back) {
            return true;
        }
        let modal = self.top_modal();
        let mut fronts: Vec<Ix> = self.tree.popups.clone();
        self.tree.sort_by_drawing(&mut fronts);
        let popups: Path = fronts.into_iter().rev().map(|ix| self.tree.id(ix)).collect();
        if popups.into_iter().any(|popup| self.offer(popup, &Input::Back)) {
            return true;
        }
        let windows: Vec<Ix> =
            modal.map_or_else(|| self.tree.draw_order(ROOT).collect(&self.tree), |modal| vec![modal]);
        let windows: Vec<WidgetId> = windows.into_iter().rev().map(|ix| self.tree.id(ix)).collect();
        windows.into_iter().any(|window| self.is_shown(window) && self.offer_to(window, &Input::Back))
    }

    fn tab(&mut self, backwards: bool) -> bool {
        let trap = self.top_modal().unwrap_or(ROOT);
        let mut stops = self.focusable_within(trap);
        if backwards {
            stops.reverse();
        }
        let at = stops.iter().position(|ix| Some(self.tree.id(*ix)) == self.input.focus);
        let Some(next) = stops.get(at.map_or(0, |at| (at + 1) % stops.len())) else { return false };
        self.set_navigating(true);
        self.focus(self.tree.id(*next))
    }
}
