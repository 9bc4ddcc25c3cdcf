//! Keys and the gamepad.

use maodian_value::WidgetId;

use super::Path;
use crate::tree::{Ix, ROOT};
use crate::{Event, HostInput, Input, Key, Modifiers, MouseButton, PadAction, Ui};

impl Ui {
    /// A key went down, or repeats. The UI consumes it only if it uses it, or while editing or under a modal widget.
    pub fn key_down(&mut self, key: Key) -> bool {
        let is_held = self.holds_keys();
        self.press_key(key, is_held)
    }

    /// As [`key_down`](Self::key_down), but the UI consumes the key only if it uses it. It is for the shortcuts that a
    /// text field or a modal widget must not take from a browser or the system.
    pub fn offer_key(&mut self, key: Key) -> bool {
        self.press_key(key, false)
    }

    fn press_key(&mut self, key: Key, is_held: bool) -> bool {
        let is_consumed = self.tool_takes(HostInput::Key(key)) || self.handle_input(|ui| ui.use_key(key)) || is_held;
        self.input.consumed_keys.retain(|other| *other != key);
        if is_consumed {
            self.input.consumed_keys.push(key);
        }
        is_consumed
    }

    /// Says whether the keyboard is a Mac's, for a host that only learns it as it runs, such as a web page.
    pub fn set_mac_keyboard(&mut self, is_mac: bool) {
        self.input.has_mac_keyboard = Some(is_mac);
    }

    /// Whether text follows a Mac's shortcuts. Until the host says, that holds in builds for Apple's systems.
    pub fn has_mac_keyboard(&self) -> bool {
        self.input.has_mac_keyboard.unwrap_or(cfg!(target_vendor = "apple"))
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
        !self.input.modals.is_empty()
            || self.is_editing()
            || self.tools.iter().any(|tool| tool.text_request().is_some())
    }

    fn is_editing(&self) -> bool {
        self.input.focus.and_then(|widget| self.widget_type_of(widget)).is_some_and(|ty| ty.edits_text)
    }

    pub(super) fn send_to_focus(&mut self, input: &Input) -> bool {
        self.handle_input(|ui| ui.offer_to_focus(input))
    }

    fn offer_to_focus(&mut self, input: &Input) -> bool {
        // These are for the dialog or the tabs around, which are still there when only the focused widget has gone.
        let is_for_ancestors = matches!(input, Input::Back | Input::Pad(PadAction::Previous | PadAction::Next));
        let ancestor =
            self.lost_item_with_keys().filter(|_| is_for_ancestors).and_then(|_| self.ancestors_of_lost_focus().next());
        let start = self.input.focus.or(ancestor.map(|ix| self.tree.id(ix)));
        start.is_some_and(|widget| self.offer(widget, input))
    }

    fn use_key(&mut self, key: Key) -> bool {
        let modifiers = self.input.modifiers;
        if key == Key::Escape {
            self.dismiss_tooltip();
        } else if key.direction().is_some() && self.input.focus.is_some() && !self.is_editing() {
            self.set_navigating(true);
        }
        let input = Input::Key(key, modifiers);
        if key == Key::Escape && self.end_drag(true) || self.offer_to_focus(&input) || self.ask_handlers(key) {
            return true;
        }
        // A press doesn't focus a view, so the one under the mouse takes the page keys.
        if matches!(key, Key::PageUp | Key::PageDown | Key::Home | Key::End) && self.input.focus.is_none() {
            let scrolls = |widget: &WidgetId| self.has_state(*widget, "overflowing");
            let views: Path = self.input.hovered.iter().copied().filter(scrolls).collect();
            return views.into_iter().any(|view| self.offer_to(view, &input));
        }
        if modifiers.intersects(Modifiers::CTRL | Modifiers::ALT | Modifiers::META) {
            return false;
        }
        match key {
            Key::Tab => self.tab(modifiers.contains(Modifiers::SHIFT)),
            Key::Enter | Key::Space => self.act(PadAction::Accept),
            Key::Escape => self.act(PadAction::Back),
            Key::Menu => self.input.focus.inspect(|focus| self.open_context(*focus)).is_some(),
            _ if self.is_editing() || self.game_gets_arrow_keys() => false,
            _ => key.direction().is_some_and(|direction| self.move_towards(direction)),
        }
    }

    fn game_gets_arrow_keys(&self) -> bool {
        self.input.focus.is_none() && self.input.modals.is_empty() && self.lost_item_with_keys().is_none()
    }

    fn ask_handlers(&mut self, key: Key) -> bool {
        let start = self.top_modal().unwrap_or(ROOT);
        let mut event = Event::new("key", self.input.focus.unwrap_or(self.tree.id(start))).with("key", key.to_string());
        self.input.describe(&mut event, self.tree.scale);
        self.dispatch(&mut event);
        event.is_stopped()
    }

    fn act(&mut self, action: PadAction) -> bool {
        match action {
            PadAction::Accept => self.accept(),
            PadAction::Back => self.end_drag(true) || self.back(),
            _ => self.move_towards(action),
        }
    }

    fn open_context(&mut self, widget: WidgetId) {
        self.input.position = self.drawn_rect(widget).unwrap_or_default().center() * self.scale();
        self.queue_event(Event::new("context", widget));
    }

    fn accept(&mut self) -> bool {
        let Some(widget) = self.input.focus.filter(|_| !self.is_editing()) else { return false };
        self.input.button = MouseButton::Primary;
        self.input.has_pressed = false;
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
}
