//! `RichText`: formatted text, a chat log and a typewriter.

use maodian_core::text::{Caret, Motion};
use maodian_core::{
    AccessibleRole, Event, Input, Key, Modifiers, PadAction, PropertyKey, Result, Ui, Value, Vec2, View, Widget,
    WidgetId, WidgetType, props,
};
use maodian_data::{is_isolation_mark, without_isolation};
use unicode_segmentation::UnicodeSegmentation;

use super::keys::Command;
use super::properties::*;
use super::selection::Selection;
use super::surface::{Mode, Move, Surface};
use super::{limit, markup, range_arguments, text_argument};
use crate::label::{WITH_EMPTY_SIZE, empty_size};
use crate::writing_mode::{WITH_WRITING_MODE, WRITING_MODE};

pub(super) fn widget_type() -> WidgetType {
    let doc = "Text with formats, images and links. It scrolls when it needs more room than it has.";
    Surface::declare_rich(Surface::declare(
        WidgetType::new("RichText", doc, RichText::default).role(AccessibleRole::Label),
    ))
    .properties(READING)
    .properties(WITH_WRITING_MODE)
    .properties(WITH_EMPTY_SIZE)
    .method("reveal_all", "Shows at once what `reveal-speed` has not reached yet.")
    .event("revealed", "The last of the text has been revealed. It doesn't bubble.")
    .theme(include_str!("theme.xml"))
}

#[derive(Default)]
struct RichText {
    surface: Surface,
    /// Paragraphs were appended or dropped since `markup` was written.
    has_diverged: bool,
    /// When the typewriter last moved on.
    typed_at: f64,
}

impl RichText {
    fn set_mode(&mut self, ui: &mut Ui, me: WidgetId) {
        let is_selectable = ui.get(me, SELECTABLE);
        self.surface.mode = Mode { is_selectable, is_rich: true, ..Mode::default() };
        _ = ui.set_state(me, "can-select", is_selectable);
        if !is_selectable {
            self.select(ui, me, Selection::default());
        }
    }

    fn select(&mut self, ui: &mut Ui, me: WidgetId, selection: Selection) {
        self.surface.selection = selection;
        ui.request_laid_out(me);
    }

    fn read_markup(&mut self, ui: &mut Ui, me: WidgetId, is_from_layout: bool) {
        let text = markup::parse_property(ui, me, is_from_layout);
        self.has_diverged = false;
        let Some(kept) = self.surface.assign(ui, me, &text) else { return };
        self.surface.selection = Selection::default();
        self.surface.forget_gestures(ui, me);
        if kept == 0 && !ui.get(me, crate::scroll::KEEP_AT_END) {
            self.surface.scroll_to_start(ui, me);
        }
        self.surface.revealed = None;
        self.start_revealing(ui, me, 0);
        self.trim(ui, me);
    }

    fn trim(&mut self, ui: &mut Ui, me: WidgetId) {
        self.has_diverged |= limit(ui.get(me, MAX_PARAGRAPHS)).is_some_and(|most| self.surface.trim(ui, me, most));
    }

    fn start_revealing(&mut self, ui: &mut Ui, me: WidgetId, from: usize) {
        if ui.get(me, REVEAL_SPEED) > 0.0 && self.surface.revealed.is_none() && from < self.surface.len() {
            self.surface.revealed = Some(from);
            self.typed_at = ui.time();
            ui.request_tick(me, 0.0);
            ui.request_laid_out(me);
        }
    }

    fn reveal_more(&mut self, ui: &mut Ui, me: WidgetId) {
        let Some(mut offset) = self.surface.revealed else { return };
        let speed = ui.get(me, REVEAL_SPEED);
        if !ui.is_shown(me) {
            return;
        }
        let due = ((ui.time() - self.typed_at) * speed + 1e-3).floor();
        self.typed_at += due / speed;
        for _ in 0..due as usize {
            let Some((text, start)) = self.surface.paragraph_at(offset).filter(|_| offset < self.surface.len()) else {
                break;
            };
            let rest = text.get(offset - start..).unwrap_or_default();
            // Isolation marks take no time.
            let after_marks = rest.trim_start_matches(is_isolation_mark);
            offset += rest.len() - after_marks.len() + after_marks.graphemes(true).next().map_or(1, str::len);
        }
        if offset >= self.surface.len() {
            return self.reveal_all(ui, me);
        }
        if self.surface.revealed.replace(offset) != Some(offset) {
            self.surface.follow_typewriter(ui, me, Caret::upstream(offset));
        }
        ui.request_tick(me, self.typed_at + 1.0 / speed - ui.time());
    }

    fn reveal_all(&mut self, ui: &mut Ui, me: WidgetId) {
        if self.surface.revealed.take().is_some() {
            self.surface.follow_typewriter(ui, me, Caret::upstream(self.surface.len()));
            ui.emit(Event::new("revealed", me).without_bubbling());
        }
    }

    fn readable(&self, range: std::ops::Range<usize>) -> String {
        let text = self.surface.slice(range);
        text.readable(0..text.len()).into_owned()
    }

    fn run(&mut self, ui: &mut Ui, me: WidgetId, command: Command) -> bool {
        match command {
            Command::SelectAll => {
                self.surface.selection = Selection::of(0..self.surface.len());
                self.surface.selected_all(ui, me);
            }
            Command::Copy if !self.surface.selection.is_empty() => {
                let text = self.readable(self.surface.selection.range());
                ui.clipboard().write(&text);
            }
            _ => return false,
        }
        true
    }

    fn key(&mut self, ui: &mut Ui, me: WidgetId, key: Key, modifiers: Modifiers) -> bool {
        let is_selectable = self.surface.mode.is_selectable;
        let key = if self.surface.is_vertical() { in_columns(key) } else { key };
        match ui.get(me, SHORTCUTS).command(ui, key, modifiers) {
            Some(Command::Move(step)) if is_selectable && modifiers.contains(Modifiers::SHIFT) => {
                self.surface.move_selection(ui, me, step, true);
                true
            }
            Some(Command::Move(Move::Within(Motion::Left | Motion::Right))) if ui.get(me, props::FOCUSABLE) => {
                self.surface.choose_link(ui, me, key == Key::Right)
            }
            Some(command) => is_selectable && self.run(ui, me, command),
            None => false,
        }
    }

    /// Takes the focus only if text is selected: copying needs the keyboard, but a plain click must leave it to the
    /// game.
    fn focus_if_selected(&self, ui: &mut Ui, me: WidgetId) {
        if !self.surface.selection.is_empty() && ui.focused() != Some(me) {
            ui.focus(me);
        }
    }
}

impl Widget for RichText {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        self.surface.created(ui, me)?;
        self.set_mode(ui, me);
        self.surface.set_writing_mode(ui, me, ui.get(me, WRITING_MODE));
        self.read_markup(ui, me, true);
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        match property {
            key if key == MARKUP => self.read_markup(ui, me, false),
            key if key == MAX_PARAGRAPHS => self.trim(ui, me),
            key if key == WRITING_MODE => self.surface.set_writing_mode(ui, me, ui.get(me, WRITING_MODE)),
            key if key == SELECTABLE => self.set_mode(ui, me),
            key if key == REVEAL_SPEED && ui.get(me, REVEAL_SPEED) <= 0.0 => self.reveal_all(ui, me),
            // The typewriter waits while it is hidden.
            key if key == REVEAL_SPEED || key == props::VISIBLE => {
                self.typed_at = ui.time();
                self.reveal_more(ui, me);
                ui.request_laid_out(me);
            }
            _ => self.surface.changed(ui, me, property),
        }
    }

    fn measure(&mut self, view: &mut View, width: Option<f32>) -> Vec2 {
        let size = self.surface.measure(view, width);
        let is_empty = !self.has_diverged && view.find(MARKUP).and_then(Value::as_str).is_none_or(str::is_empty);
        if is_empty { empty_size(view).unwrap_or(size) } else { size }
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        self.surface.arrange(ui, me);
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let before = self.surface.selection;
        let is_focused = ui.focused() == Some(me);
        let is_used = match input {
            Input::Key(key, modifiers) if is_focused => self.key(ui, me, *key, *modifiers),
            Input::Pad(action @ (PadAction::Left | PadAction::Right)) if is_focused => {
                self.surface.choose_link(ui, me, *action == PadAction::Right)
            }
            _ => false,
        };
        // If the widget has the focus only for copying, it leaves the arrow keys to the game.
        let is_games = matches!(input, Input::Key(..)) && !ui.get(me, props::FOCUSABLE);
        let is_used = is_used || !is_games && self.surface.input(ui, me, input);
        if self.surface.selection != before {
            self.focus_if_selected(ui, me);
        }
        is_used
    }

    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {
        if let Some(command) = self.surface.event(ui, me, event) {
            self.run(ui, me, command);
            self.focus_if_selected(ui, me);
        } else if event.name == "blur" && event.source == me {
            self.select(ui, me, Selection::default());
        }
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        self.surface.tick(ui, me);
        self.reveal_more(ui, me);
    }

    fn read(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) -> Value {
        match property {
            key if key == MARKUP && !self.has_diverged => ui.get(me, MARKUP).into(),
            key if key == MARKUP => markup::write(&self.surface.slice(0..self.surface.len())).into(),
            key if key == READABLE => self.readable(0..self.surface.len()).into(),
            key if key == SELECTED_TEXT => self.readable(self.surface.selection.range()).into(),
            key if key == REVEALING => self.surface.revealed.is_some().into(),
            _ => self.surface.scroller.read(property),
        }
    }

    fn call(&mut self, ui: &mut Ui, me: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        match method {
            "append" => {
                let text = markup::parse(ui, me, &text_argument(method, arguments)?, "");
                let end = self.surface.len();
                self.surface.push(ui, me, text);
                self.has_diverged = true;
                self.start_revealing(ui, me, end);
                self.trim(ui, me);
            }
            "select" => {
                let whole = self.surface.slice(0..self.surface.len());
                let plain = range_arguments(&without_isolation(whole.text()), arguments)?;
                let range = with_marks(whole.text(), plain.start)..with_marks(whole.text(), plain.end);
                self.select(ui, me, Selection::of(range));
                self.surface.show_caret(ui, me);
            }
            "select_all" => _ = self.run(ui, me, Command::SelectAll),
            "copy" => _ = self.run(ui, me, Command::Copy),
            "reveal_all" => self.reveal_all(ui, me),
            _ => return self.surface.call(ui, me, method, arguments),
        }
        Ok(Value::Nil)
    }
}

/// The byte offset in `text` of an offset that was counted without its isolation marks.
fn with_marks(text: &str, plain_offset: usize) -> usize {
    let mut offset = plain_offset;
    for (at, mark) in text.match_indices(is_isolation_mark) {
        if at >= offset {
            break;
        }
        offset += mark.len();
    }
    offset
}

/// The key that does in lines what an arrow key should do in columns.
fn in_columns(key: Key) -> Key {
    match key {
        Key::Down => Key::Right,
        Key::Up => Key::Left,
        Key::Left => Key::Down,
        Key::Right => Key::Up,
        other => other,
    }
}
