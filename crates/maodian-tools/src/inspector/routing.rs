//! Decides whether input is the inspector's or the game's.

use maodian_core::{Clipboard, HostInput, Key, Modifiers, MouseButton, Pointer, Ui, Vec2};

use super::panel::{Panel, Press};
use super::pick::pick;

fn copy(from: &mut dyn Clipboard, to: &mut dyn Clipboard) {
    if let Some(text) = from.read() {
        to.write(&text);
    }
}

impl Panel {
    /// Returns whether the inspector takes the input, so that the game doesn't get it.
    pub(super) fn input(&mut self, game: &mut Ui, input: &HostInput) -> bool {
        self.ui.set_modifiers(game.modifiers());
        let is_ours = match *input {
            HostInput::Move(pointer, at) => self.moved(game, pointer, at),
            HostInput::Down(pointer, at, button) => self.pressed(game, pointer, at, button),
            HostInput::Up(pointer, at, button) => {
                let is_on_panel = self.ui.pointer_up(pointer, at, button);
                let press = self.press.take();
                is_on_panel || press == Some(Press::Inspector)
            }
            HostInput::Wheel(wheel) => self.ui.wheel(wheel),
            HostInput::Key(key) => self.key(game, key),
            HostInput::Text(text) => self.ui.type_text(text),
            HostInput::Ime(ime) => self.ui.ime(ime.clone()),
            _ => false,
        };
        if is_ours && !matches!(input, HostInput::Move(..)) {
            self.until_refresh = 0.0;
        }
        is_ours
    }

    fn moved(&mut self, game: &mut Ui, pointer: Pointer, at: Vec2) -> bool {
        if self.press == Some(Press::Game) {
            return false;
        }
        let is_over_panel = self.ui.pointer_move(pointer, at);
        self.hovered = if self.is_picking() && !is_over_panel { pick(game, at) } else { None };
        let is_ours = is_over_panel || self.is_picking();
        if is_ours && game.hovered().is_some() {
            game.pointer_leave();
        }
        is_ours
    }

    fn pressed(&mut self, game: &mut Ui, pointer: Pointer, at: Vec2, button: MouseButton) -> bool {
        let picks = self.is_picking() || game.modifiers() == Modifiers::CTRL | Modifiers::SHIFT;
        let is_on_panel = self.ui.pointer_down(pointer, at, button);
        if picks && !is_on_panel {
            let picked = pick(game, at);
            self.choose(game, picked);
            self.stop_picking();
            let shown = self.ui.set_data("tab", "widgets");
            self.ui.report_failure(shown);
        } else if !is_on_panel {
            self.ui.clear_focus();
        }
        self.press = Some(if picks || is_on_panel { Press::Inspector } else { Press::Game });
        self.press == Some(Press::Inspector)
    }

    fn key(&mut self, game: &mut Ui, key: Key) -> bool {
        if key == Key::Escape && self.is_picking() {
            self.stop_picking();
            return true;
        }
        if self.ui.focused().is_none() {
            return false;
        }
        let is_chord = game.modifiers().intersects(Modifiers::CTRL | Modifiers::META);
        if is_chord && key == Key::Char('v') {
            copy(game.clipboard(), self.ui.clipboard());
        }
        let is_used = self.recall(key) || self.ui.key_down(key);
        self.ui.key_up(key);
        if is_chord && matches!(key, Key::Char('c' | 'x')) {
            copy(self.ui.clipboard(), game.clipboard());
        }
        is_used
    }
}
