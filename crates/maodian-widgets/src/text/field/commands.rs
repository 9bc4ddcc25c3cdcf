//! Keys, and the commands that they, the menu and methods share.

use maodian_core::text::{Caret, Motion};
use maodian_core::{Event, Key, Modifiers, Ui, WidgetId, props};

use super::Field;
use crate::text::keys::Command;
use crate::text::markup;
use crate::text::model::{Kind, Model};
use crate::text::properties::{INDENT, SHORTCUTS};
use crate::text::selection::Selection;
use crate::text::surface::Move;

impl Field {
    pub(super) fn key(&mut self, ui: &mut Ui, me: WidgetId, key: Key, modifiers: Modifiers) -> bool {
        // A Korean syllable stays in composition until the next key, and Korean input methods don't use Tab.
        if key == Key::Tab && self.model.has_preedit() && !self.model.has_unfinished_preedit() {
            self.edit(ui, me, Model::end_composition);
        }
        if self.model.is_composing() {
            return true;
        }
        let is_one_line = self.surface.mode.is_one_line;
        let extends = modifiers.contains(Modifiers::SHIFT);
        let is_chord = modifiers.intersects(Modifiers::CTRL | Modifiers::META);
        match (ui.get(me, SHORTCUTS).command(ui, key, modifiers), key) {
            // Leave these keys to an enclosing spinner, or to a chat's history handler.
            (Some(Command::Move(Move::Page { .. } | Move::Within(Motion::Up | Motion::Down))), _)
                if is_one_line && !extends =>
            {
                return false;
            }
            (Some(Command::Undo | Command::Redo), _) if !self.model.rules.keeps_history => return false,
            (Some(command), _) => self.run(ui, me, command, extends),
            (None, Key::Enter) if is_one_line || is_chord => self.submit(ui, me),
            (None, Key::Enter) => self.edit(ui, me, |model| model.type_text("\n", Kind::Typing)),
            (None, Key::Tab) => {
                let indent = ui.get(me, INDENT);
                if indent.is_empty() || !modifiers.is_empty() || !self.surface.mode.is_editable {
                    return false;
                }
                self.edit(ui, me, |model| model.type_text(&indent, Kind::Typing));
            }
            // The typed text arrives as separate input. Use the key anyway, so that it triggers no game shortcut.
            (None, Key::Char(_) | Key::Space) => {
                return !is_chord || modifiers.contains(Modifiers::CTRL | Modifiers::ALT);
            }
            (None, Key::Backspace | Key::Delete) => {}
            (None, _) => return false,
        }
        true
    }

    pub(super) fn submit(&mut self, ui: &mut Ui, me: WidgetId) {
        if self.model.is_composing() {
            self.edit(ui, me, Model::end_composition);
        }
        ui.emit(self.described(Event::new("submit", me)));
    }

    /// Clears the focus on Escape. Inside a modal window or a popup it returns false, so that Escape closes that.
    pub(super) fn leave(&mut self, ui: &mut Ui, me: WidgetId) -> bool {
        let mut lineage = std::iter::successors(Some(me), |widget| ui.parent(*widget));
        let leaves = !lineage.any(|widget| ui.get(widget, props::MODAL) || ui.get(widget, props::POPUP));
        if leaves {
            ui.clear_focus();
        }
        leaves
    }

    pub(super) fn run(&mut self, ui: &mut Ui, me: WidgetId, command: Command, extends: bool) {
        if self.model.is_composing() {
            self.edit(ui, me, Model::end_composition);
        }
        let caret = self.model.selection().head.offset;
        match command {
            Command::Move(step) => self.move_caret(ui, me, step, extends),
            Command::Erase { forwards: true } => {
                self.edit(ui, me, |model| model.delete_to(model.next(caret), Kind::Deleting))
            }
            Command::Erase { .. } => self.edit(ui, me, Model::delete_backwards),
            Command::EraseTo(step) => {
                let to = self.surface.moved(ui, me, self.surface.selection.head, self.password_safe(step));
                let to = self.to_content(to.offset);
                // At a line's end, erasing to its end joins the next line.
                let joins = to == caret && step == Move::Paragraph { forwards: true };
                self.edit(ui, me, |model| model.delete_to(if joins { model.next(caret) } else { to }, Kind::Other));
            }
            Command::SelectAll => {
                self.change_selection(ui, me, |surface, ui| {
                    surface.selection = Selection::of(0..surface.len());
                    surface.selected_all(ui, me);
                });
            }
            Command::Copy => _ = self.copy(ui),
            Command::Cut if self.copy(ui) => self.edit(ui, me, |model| model.delete_to(caret, Kind::Other)),
            Command::Cut => {}
            Command::Paste => match (ui.clipboard().read(), &self.copied) {
                (Some(text), Some((plain, markup))) if text == *plain => self.insert_markup(ui, me, &markup.clone()),
                (Some(text), _) => self.paste(ui, me, &text),
                (None, _) => {}
            },
            Command::Undo => self.edit(ui, me, Model::undo),
            Command::Redo => self.edit(ui, me, Model::redo),
        }
    }

    /// In a password, replaces a move by words with a move to the start or end, which doesn't reveal its spaces.
    fn password_safe(&self, step: Move) -> Move {
        match step {
            _ if !self.surface.mode.is_secret => step,
            Move::Word { forwards } => Move::Text { forwards },
            Move::Within(motion @ (Motion::WordLeft | Motion::WordRight)) => {
                Move::Text { forwards: motion == Motion::WordRight }
            }
            _ => step,
        }
    }

    fn move_caret(&mut self, ui: &mut Ui, me: WidgetId, step: Move, extends: bool) {
        let step = self.password_safe(step);
        let from = self.surface.selection.head.offset;
        let link_at = |model: &Model, offset| {
            model.content().link_at(offset).map(|(link, _)| link).filter(|link| link.start < offset)
        };
        let before = self.surface.selection;
        self.surface.move_selection(ui, me, step, extends);
        let mut moved = std::mem::replace(&mut self.surface.selection, before);
        // A caret that lands inside a link moves on to the link's other end.
        if let Some(link) = link_at(&self.model, moved.head.offset) {
            let head = if moved.head.offset > from { Caret::upstream(link.end) } else { Caret::new(link.start) };
            moved = if extends { Selection { head, ..moved } } else { Selection::at(head) };
        }
        self.change_selection(ui, me, |surface, _| surface.selection = moved);
        self.surface.show_caret(ui, me);
    }

    /// Returns whether there was anything that may be copied.
    fn copy(&mut self, ui: &mut Ui) -> bool {
        let content = self.model.content();
        let range = self.model.selection().range();
        if range.is_empty() || self.surface.mode.is_secret {
            return false;
        }
        let plain = content.readable(range.clone());
        ui.clipboard().write(&plain);
        self.copied = self.is_rich.then(|| (plain.into_owned(), markup::write(&content.slice(range))));
        true
    }

    pub(super) fn paste(&mut self, ui: &mut Ui, me: WidgetId, text: &str) {
        // A single-line field drops the line break that was copied with a line.
        let text = if self.surface.mode.is_one_line { text.trim_end_matches(['\r', '\n']) } else { text };
        self.edit(ui, me, |model| {
            model.end_composition();
            model.type_text(text, Kind::Other);
        });
    }
}
