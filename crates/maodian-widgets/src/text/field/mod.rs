//! `Edit` and `RichEdit`: a model and a surface, kept in step.

mod commands;
mod edit;
mod rich;
mod sync;

use maodian_core::text::Caret;
use maodian_core::{
    AccessibleRole, Event, Ime, Input, PropertyKey, Result, Text, Ui, Value, Vec2, View, Widget, WidgetId, WidgetType,
    props,
};

pub use self::edit::Edit;
use self::sync::Cause;
use super::keys::Command;
use super::model::{CharSet, Model, Rules};
use super::properties::*;
use super::selection::Selection;
use super::styled::Styled;
use super::surface::{Mode, Surface};
use super::{byte_offset, limit, markup, range_arguments, text_argument};

/// An `auto` width, in ems. It doesn't follow the text, which would move the neighbours at every key.
const WIDTH: f32 = 12.0;
/// The least height of one line, in ems, so that fields line up whatever the font.
const LINE: f32 = 1.375;

pub(super) fn edit_type() -> WidgetType {
    let doc = "A field for plain text, of one line or several.";
    declare(WidgetType::new("Edit", doc, Field::default).role(AccessibleRole::TextInput)).properties(PLAIN)
}

pub(super) fn rich_edit_type() -> WidgetType {
    let doc = "A field for text with formats, in which each link and image is edited as a whole.";
    Surface::declare_rich(declare(
        WidgetType::new("RichEdit", doc, || Field { is_rich: true, ..Field::default() })
            .role(AccessibleRole::TextInput),
    ))
    .method("insert_markup", "`(markup)`: puts markup, such as an item's link or an emote, in place of the selection.")
    .method("toggle", "`(tag)`: gives the selection a tag, such as `b` or `color=red`, or takes it away if it has it.")
}

fn declare(ty: WidgetType) -> WidgetType {
    Surface::declare(ty)
        .edits_text()
        .properties(FIELD)
        .default(props::FOCUSABLE, "true")
        .default(props::CURSOR, "text")
        .method("insert", "`(text)`: puts plain text in place of the selection, as pasting does.")
        .method("cut", "Moves the selected text to the clipboard.")
        .method("paste", "Puts the clipboard's text in place of the selection.")
        .method("undo", "Undoes the last edit.")
        .method("redo", "Redoes the last edit that was undone.")
        .event("select", "The player moved the caret or the selection. It doesn't bubble.")
        .part("caret", "The caret. A style sets its `width`.")
        .part("preedit", "The line under what the input method is composing.")
        .part("placeholder", "The `Label` that is shown while it is empty.")
        .part("handle", "The touch handle that drags the caret.")
}

#[derive(Default)]
struct Field {
    model: Model,
    surface: Surface,
    is_rich: bool,
    /// What the field last read from or wrote to its `text` or `markup`, and the model's revision then.
    published: (Text, u64),
    /// The last text that was copied from here, and its markup, which the system's clipboard doesn't hold.
    copied: Option<(String, String)>,
    /// The input method has not heard of the latest change.
    is_request_stale: bool,
}

impl Field {
    fn read_rules(&mut self, ui: &mut Ui, me: WidgetId) {
        let read_only = ui.get(me, READ_ONLY);
        let is_secret = !self.is_rich && ui.get(me, PASSWORD);
        let multiline = ui.get(me, MULTILINE) && !is_secret;
        if read_only && self.model.is_composing() {
            self.edit(ui, me, Model::end_composition);
        }
        self.model.rules = Rules {
            read_only,
            multiline,
            keeps_history: ui.get(me, UNDO),
            max_graphemes: limit(ui.get(me, MAX_LENGTH)),
            max_bytes: limit(ui.get(me, MAX_BYTES)),
            accept: ui.get(me, ACCEPT),
            allow: CharSet::parse(&ui.get(me, ALLOW)),
            deny: CharSet::parse(&ui.get(me, DENY)),
        };
        let is_one_line = !multiline;
        let is_editable = !read_only;
        let is_rich = self.is_rich;
        self.surface.mode = Mode { is_one_line, is_field: true, is_selectable: true, is_editable, is_secret, is_rich };
        _ = ui.set_state(me, "read-only", read_only);
    }

    /// Loads the `text` or `markup` that the game wrote. Ignores the field's own write of a player's edit.
    fn read_content(&mut self, ui: &mut Ui, me: WidgetId, is_from_layout: bool) {
        let written = ui.get(me, if self.is_rich { MARKUP } else { TEXT });
        if written != self.published.0 || is_from_layout {
            let content = if self.is_rich {
                self.editable(markup::parse_property(ui, me, is_from_layout))
            } else {
                Styled::plain(&written)
            };
            self.model.reset(content);
            self.published = (written, self.model.revision());
            self.surface.forget_gestures(ui, me);
            self.trim(ui, me);
            self.sync(ui, me, Cause::Game);
        }
    }

    fn select(&mut self, ui: &mut Ui, me: WidgetId, selection: Selection) {
        if self.model.is_composing() {
            self.edit(ui, me, Model::end_composition);
        }
        self.model.select(selection);
        self.surface.forget_gestures(ui, me);
        self.sync(ui, me, Cause::Game);
        self.surface.show_caret(ui, me);
    }

    fn read_caret(&mut self, ui: &mut Ui, me: WidgetId) {
        let offset = byte_offset(self.model.content().text(), ui.get(me, CARET));
        self.select(ui, me, Selection::at(Caret::new(offset)));
    }

    fn focus_changed(&mut self, ui: &mut Ui, me: WidgetId, has_focus: bool) {
        let is_one_line = self.surface.mode.is_one_line;
        if !has_focus {
            if is_one_line {
                self.model.select(Selection::at(self.model.selection().head));
                self.surface.scroll_to_start(ui, me);
            }
        } else if is_one_line && ui.has_state(me, "focus-visible") {
            self.model.select(Selection::of(0..self.model.content().len()));
        }
        self.sync(ui, me, Cause::Game);
        // Don't scroll during a press: a finger places the caret on release, in the text that the player saw.
        if has_focus && is_one_line && !ui.has_state(me, "pressed") {
            self.surface.show_caret(ui, me);
        }
    }
}

impl Widget for Field {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        self.surface.created(ui, me)?;
        self.read_rules(ui, me);
        self.read_content(ui, me, true);
        if ui.view(me).is_some_and(|view| view.find(CARET).is_some()) {
            self.read_caret(ui, me);
        }
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        match property {
            key if key == TEXT || key == MARKUP => self.read_content(ui, me, false),
            key if key == CARET => self.read_caret(ui, me),
            key if key == props::VISIBLE => ui.request_laid_out(me),
            key if key == PASSWORD || key == MAX_PARAGRAPHS || FIELD.iter().any(|info| info.key == key) => {
                self.read_rules(ui, me);
                self.trim(ui, me);
                self.sync(ui, me, Cause::Game);
            }
            _ => self.surface.changed(ui, me, property),
        }
    }

    fn measure(&mut self, view: &mut View, width: Option<f32>) -> Vec2 {
        let line = self.surface.line_size(view);
        let width = width.unwrap_or((line.x * WIDTH).round());
        let least = if self.surface.mode.is_one_line { 1 } else { view.get(MIN_LINES).clamp(1, 1000) };
        let least = (line.y * least as f32).max((line.x * LINE).round());
        let has_own_height = self.is_rich || !self.surface.mode.is_one_line;
        Vec2::new(width, if has_own_height { self.surface.measure(view, Some(width)).y.max(least) } else { least })
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        let caret = self.surface.caret_rect;
        self.surface.arrange(ui, me);
        if std::mem::take(&mut self.is_request_stale) || self.surface.caret_rect != caret {
            self.request_text(ui, me);
        }
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let is_focused = ui.has_state(me, "focused");
        match input {
            Input::Text(text) if is_focused => self.edit(ui, me, |model| model.commit(text)),
            Input::Ime(Ime::Finish) if self.model.is_composing() => self.edit(ui, me, Model::end_composition),
            Input::Ime(Ime::Finish) => {}
            Input::Ime(ime) if is_focused => self.edit(ui, me, |model| model.ime(ime)),
            Input::Key(key, modifiers) if is_focused => return self.key(ui, me, *key, *modifiers),
            Input::Pad(maodian_core::PadAction::Accept) if is_focused => self.submit(ui, me),
            Input::Back if is_focused => return self.surface.input(ui, me, input) || self.leave(ui, me),
            // A stray click must not lose pinyin that is still to be converted.
            Input::Down(_) | Input::Up(_) | Input::LongPress(_) if self.model.has_unfinished_preedit() => {}
            _ => {
                if matches!(input, Input::Down(_)) && self.model.is_composing() {
                    self.edit(ui, me, Model::end_composition);
                }
                return self.change_selection(ui, me, |surface, ui| surface.input(ui, me, input));
            }
        }
        true
    }

    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {
        if let Some(command) = self.surface.event(ui, me, event) {
            self.run(ui, me, command, false);
        } else if event.source == me && (event.name == "focus" || event.name == "blur") {
            self.focus_changed(ui, me, event.name == "focus");
        }
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        self.change_selection(ui, me, |surface, ui| surface.tick(ui, me));
    }

    fn read(&mut self, _: &mut Ui, _: WidgetId, property: PropertyKey) -> Value {
        let content = self.model.content();
        let selection = self.model.selection();
        match property {
            key if key == CARET => Value::Int(content.text()[..selection.head.offset].chars().count() as i64),
            key if key == PREEDIT => self.model.preedit().into(),
            key if key == SELECTED_TEXT => (&*content.readable(selection.range())).into(),
            key if key == READABLE => (&*content.readable(0..content.len())).into(),
            key if key == MARKUP => self.published.0.clone().into(),
            _ => self.surface.scroller.read(property),
        }
    }

    fn call(&mut self, ui: &mut Ui, me: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        let command = match method {
            "select_all" => Command::SelectAll,
            "cut" => Command::Cut,
            "copy" => Command::Copy,
            "paste" => Command::Paste,
            "undo" => Command::Undo,
            "redo" => Command::Redo,
            "select" | "insert" | "insert_markup" | "append" | "toggle" => {
                match method {
                    "select" => {
                        self.select(ui, me, Selection::of(range_arguments(self.model.content().text(), arguments)?))
                    }
                    "insert" => self.paste(ui, me, &text_argument(method, arguments)?),
                    "insert_markup" => self.insert_markup(ui, me, &text_argument(method, arguments)?),
                    "append" => self.append(ui, me, &text_argument(method, arguments)?),
                    _ => self.toggle(ui, me, &text_argument(method, arguments)?)?,
                }
                return Ok(Value::Nil);
            }
            _ => return self.surface.call(ui, me, method, arguments),
        };
        self.run(ui, me, command, false);
        Ok(Value::Nil)
    }
}
