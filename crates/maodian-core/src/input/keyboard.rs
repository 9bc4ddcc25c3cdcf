//! Keys, and what they and the gamepad do when no widget or handler uses them.

use maodian_value::WidgetId;

use super::Path;
use super::held::Held;
use crate::tree::{Ix, ROOT};
use crate::{Event, HostInput, Input, Key, KeyCode, Keystroke, Modifiers, MouseButton, PadAction, Ui};

/// A key that is down.
#[derive(Clone, Copy)]
pub(super) struct HeldKey {
    stroke: Keystroke,
    /// A tool took the press, so handlers don't hear the release either.
    is_tools: bool,
}

impl Ui {
    /// A key went down, or repeats. Give a [`Key`], or with its place, [`key.at(code)`](Key::at).
    ///
    /// The UI consumes it only if it uses it, or while editing or under a modal widget. Modifiers, lock keys, Print
    /// Screen and Pause are consumed only when a handler stops them.
    pub fn key_down(&mut self, key: impl Into<Keystroke>) -> bool {
        let stroke = key.into();
        let is_held = self.holds_keys() && !stroke.key.is_passive();
        self.press_key(stroke, is_held)
    }

    /// As [`key_down`](Self::key_down), but the UI consumes the key only if it uses it. It is for the shortcuts that a
    /// text field or a modal widget must not take from a browser or the system.
    pub fn offer_key(&mut self, key: impl Into<Keystroke>) -> bool {
        self.press_key(key.into(), false)
    }

    fn press_key(&mut self, stroke: Keystroke, is_held: bool) -> bool {
        // A modifier is as likely to be held for a click.
        if stroke.key.modifier().is_none() {
            self.note_keyboard_used();
        }
        let earlier = self.take_held_key(stroke);
        let target = earlier.map_or_else(|| self.key_target(), |held| held.target);
        let is_tools = !stroke.key.is_passive() && self.tool_takes(HostInput::Key(stroke.key));
        let is_consumed = is_tools || self.handle_input(|ui| ui.use_key(stroke, earlier.is_some())) || is_held;
        self.input.held_keys.push(Held { control: HeldKey { stroke, is_tools }, target, is_consumed });
        is_consumed
    }

    fn take_held_key(&mut self, stroke: Keystroke) -> Option<Held<HeldKey>> {
        self.input.held_keys.extract_if(.., |held| held.control.stroke.is_same_key(stroke)).last()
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
    pub fn key_up(&mut self, key: impl Into<Keystroke>) -> bool {
        let stroke = key.into();
        let held = self.take_held_key(stroke);
        if !held.is_some_and(|held| held.control.is_tools) {
            // It keeps the meaning that its press had, whatever the modifiers are by now.
            let stroke = held.map_or(stroke, |held| held.control.stroke);
            self.emit_key_up(stroke, held.map(|held| held.target), false);
        }
        held.is_some_and(|held| held.is_consumed)
    }

    /// Releases the keys that are down, since their real releases will go to another window.
    pub(super) fn cancel_keys(&mut self) {
        for held in std::mem::take(&mut self.input.held_keys) {
            if !held.control.is_tools {
                self.emit_key_up(held.control.stroke, Some(held.target), true);
            }
        }
    }

    fn emit_key_up(&mut self, stroke: Keystroke, pressed_on: Option<WidgetId>, is_cancelled: bool) {
        self.handle_input(|ui| {
            let event = Event::new("key-up", ui.release_target(pressed_on));
            ui.queue_event(describe_key(event, stroke).with("cancelled", is_cancelled));
        });
    }

    /// Whether the game should get no keys: a text field has the focus, or a modal widget is shown.
    pub fn holds_keys(&self) -> bool {
        !self.input.modals.is_empty()
            || self.is_editing()
            || self.tools.iter().any(|tool| tool.text_request().is_some())
    }

    pub(super) fn is_editing(&self) -> bool {
        self.input.focus.and_then(|widget| self.widget_type_of(widget)).is_some_and(|ty| ty.edits_text)
    }

    pub(super) fn send_to_focus(&mut self, input: &Input) -> bool {
        self.handle_input(|ui| ui.offer_to_focus(input))
    }

    pub(super) fn offer_to_focus(&mut self, input: &Input) -> bool {
        // These are for the dialog or the tabs around, which are still there when only the focused widget has gone.
        let is_for_ancestors = matches!(input, Input::Back | Input::Pad(PadAction::Previous | PadAction::Next));
        let ancestor =
            self.lost_item_with_keys().filter(|_| is_for_ancestors).and_then(|_| self.ancestors_of_lost_focus().next());
        let start = self.input.focus.or(ancestor.map(|ix| self.tree.id(ix)));
        start.is_some_and(|widget| self.offer(widget, input))
    }

    fn use_key(&mut self, stroke: Keystroke, is_repeat: bool) -> bool {
        let key = stroke.key;
        let modifiers = self.input.modifiers;
        if key == Key::Escape {
            self.dismiss_tooltip();
        } else if key.direction().is_some() && self.input.focus.is_some() && !self.is_editing() {
            self.set_navigating(true);
        }
        let input = Input::Key(key, modifiers);
        let is_for_widgets = !key.is_passive() && key != Key::Unknown;
        if key == Key::Escape && self.end_drag(true) || is_for_widgets && self.offer_to_focus(&input) {
            return true;
        }
        let event = describe_key(Event::new("key", self.key_target()), stroke).with("repeated", is_repeat);
        if self.ask_handlers(event) {
            return true;
        }
        // A press doesn't focus a view, so the one under the mouse takes the keys that scroll and zoom.
        let state_of_taker = match key {
            Key::PageUp | Key::PageDown | Key::Home | Key::End => Some("overflowing"),
            Key::Char('+' | '=' | '-') => Some("zoomable"),
            _ => None,
        };
        if let Some(state) = state_of_taker.filter(|_| self.input.focus.is_none()) {
            let views: Path = self.input.hovered.iter().copied().filter(|view| self.has_state(*view, state)).collect();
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

    pub(super) fn game_gets_arrow_keys(&self) -> bool {
        self.input.focus.is_none() && self.input.modals.is_empty() && self.lost_item_with_keys().is_none()
    }

    pub(super) fn act(&mut self, action: PadAction) -> bool {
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
        windows
            .into_iter()
            .any(|window| self.is_shown(window) && (self.offer_to(window, &Input::Back) || self.go_back_from(window)))
    }
}

fn describe_key(event: Event, stroke: Keystroke) -> Event {
    let code = stroke.code.or_else(|| KeyCode::of_key(stroke.key));
    event.with("key", stroke.key.to_string()).with("code", code.map(KeyCode::name))
}
