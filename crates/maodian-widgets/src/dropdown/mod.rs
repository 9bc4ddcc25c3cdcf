//! A button that shows the current choice and opens a list of the others.

mod choices;

use maodian_core::props::{CHECKED, ENABLED, FOCUSABLE, POPUP, VISIBLE};
use maodian_core::{
    AccessibleRole, Event, Input, Key, Kind, Pointer, PropertyKey, Result, Text, Ui, Value, Widget, WidgetId,
    WidgetType,
};

use self::choices::Choice;
pub(crate) use self::choices::option_type;
use crate::controls::{Command, LABEL, change, is_same_choice, is_usable, name_row, set_state, step_among, typed_like};
use crate::icon::{ICON, show_icon};

maodian_core::properties! {
    DROPDOWN;
    /// The value of the current choice.
    VALUE: Value = "value", Kind::Data, "", [NOTIFY];
    /// Choices after its `Option`s: a list of values or of `{value, text, icon, enabled}`, or comma-separated names.
    ITEMS: Value = "items", Kind::Data, "", [NOTIFY];
    /// The text that is shown while `value` matches no choice. The dropdown is then in the state `empty`.
    PLACEHOLDER: Text = "placeholder", Kind::Text, "", [NOTIFY] [SHOWN];
    /// The number of the current choice, from 1, or `nil`.
    INDEX: Value = "index", Kind::Integer, "", [] [READ_ONLY];
    /// The text of the current choice.
    TEXT: Value = "text", Kind::Text, "", [] [READ_ONLY];
}

const PAGE_ROWS: usize = 8;
/// Letters typed within this many seconds of each other are matched together against the choices' text.
const TYPING_SECONDS: f64 = 0.8;

pub(crate) fn widget_type() -> WidgetType {
    let doc = "Picks one of its `Option`s or `items` from a list that drops down. It is `open` while the list shows.";
    WidgetType::new("Dropdown", doc, Dropdown::default)
        .role(AccessibleRole::ComboBox)
        .part_role("list", AccessibleRole::ListBox)
        .part_role("option", AccessibleRole::ListBoxOption)
        .properties(DROPDOWN)
        .default(FOCUSABLE, "true")
        .method("open", "Opens the list.")
        .method("close", "Closes the list.")
        .part("icon", "The current choice's `Icon`.")
        .part("label", "The `Label` with the current choice.")
        .part("arrow", "The `Mark` at its end.")
        .part("list", "The `ScrollView` that drops down. It exists only while it is open.")
        .repeated_part(
            "option",
            "A `MenuItem` in the list: `checked` if it is current, `selected` if it is highlighted.",
        )
        .hears_children()
        .hears_showing()
        .theme(include_str!("theme.xml"))
}

#[derive(Default)]
struct Dropdown {
    /// The icon and the label.
    parts: Option<[WidgetId; 2]>,
    choices: Vec<Choice>,
    list: Option<OpenList>,
    /// The letters typed so far to find a choice by its name.
    typed: String,
    typed_at: f64,
}

struct OpenList {
    view: WidgetId,
    rows: Vec<WidgetId>,
    highlighted: Option<usize>,
    had_focus: bool,
}

impl Dropdown {
    fn current(&self, ui: &Ui, me: WidgetId) -> Option<usize> {
        let value = ui.get(me, VALUE);
        self.choices.iter().position(|choice| is_same_choice(&choice.value, &value))
    }

    fn refresh(&mut self, ui: &mut Ui, me: WidgetId) {
        let Some([icon, label]) = self.parts else { return };
        let choices = Choice::all(ui, me, &ui.get(me, ITEMS));
        let is_stale = choices != std::mem::replace(&mut self.choices, choices.clone());
        let current = self.current(ui, me);
        let choice = current.map(|index| &self.choices[index]);
        set_state(ui, me, "empty", choice.is_none());
        ui.put(label, "text", choice.map_or_else(|| ui.shown_text(me, PLACEHOLDER), |choice| choice.text.clone()));
        show_icon(ui, icon, choice.map(|choice| choice.icon.clone()).unwrap_or_default());
        if is_stale && self.list.is_some() {
            self.close(ui, me);
            self.open(ui, me);
        }
        for (index, row) in self.list.iter().flat_map(|list| &list.rows).enumerate() {
            ui.put(*row, CHECKED, Some(index) == current);
        }
    }

    fn build_list(&self, ui: &mut Ui, me: WidgetId, view: WidgetId) -> Result<Vec<WidgetId>> {
        ui.put(view, POPUP, true);
        let holder = ui.part(view, "content").unwrap_or(view);
        let current = self.current(ui, me);
        let row = |(index, choice): (usize, &Choice)| {
            let row = ui.add_part(holder, "MenuItem", "option")?;
            name_row(ui, row, choice.item(), index);
            ui.put(row, LABEL, choice.text.clone());
            ui.put(row, ICON, choice.icon.clone());
            ui.put(row, ENABLED, choice.is_enabled);
            ui.put(row, CHECKED, Some(index) == current);
            Ok(row)
        };
        self.choices.iter().enumerate().map(row).collect()
    }

    fn open(&mut self, ui: &mut Ui, me: WidgetId) {
        if self.list.is_some() || self.choices.is_empty() || !is_usable(ui, me) {
            return;
        }
        let had_focus = ui.focused() == Some(me);
        ui.focus(me);
        let view = ui.add_part(me, "ScrollView", "list");
        let Some(view) = ui.report_failure(view) else { return };
        let rows = self.build_list(ui, me, view);
        self.list =
            Some(OpenList { view, rows: ui.report_failure(rows).unwrap_or_default(), highlighted: None, had_focus });
        set_state(ui, me, "open", true);
        self.highlight(ui, self.current(ui, me));
        // The highlighted row can be scrolled into view only after the rows are laid out.
        ui.request_laid_out(me);
    }

    fn close(&mut self, ui: &mut Ui, me: WidgetId) {
        let Some(list) = self.list.take() else { return };
        _ = ui.remove(list.view);
        set_state(ui, me, "open", false);
        if !list.had_focus && ui.focused() == Some(me) {
            ui.clear_focus();
        }
    }

    fn highlight(&mut self, ui: &mut Ui, index: Option<usize>) {
        let Some(list) = self.list.as_mut() else { return };
        let previous = std::mem::replace(&mut list.highlighted, index);
        for (index, on) in [(previous, false), (index, true)] {
            if let Some(row) = index.and_then(|index| list.rows.get(index)) {
                set_state(ui, *row, "selected", on);
            }
        }
    }

    fn reveal_highlight(&self, ui: &mut Ui) {
        let row = self.list.as_ref().and_then(|list| list.rows.get(list.highlighted?));
        if let Some(row) = row {
            ui.reveal(*row, None);
        }
    }

    fn pick(&mut self, ui: &mut Ui, me: WidgetId, index: Option<usize>) {
        self.close(ui, me);
        if let Some(choice) = index.and_then(|index| self.choices.get(index)).filter(|choice| choice.is_enabled) {
            change(ui, me, VALUE, typed_like(choice.value.clone(), &ui.get(me, VALUE)));
        }
    }

    /// Highlights a choice while the list is open, and else picks it.
    fn go_to(&mut self, ui: &mut Ui, me: WidgetId, index: Option<usize>) {
        if self.list.is_none() {
            self.pick(ui, me, index);
        } else if index.is_some() {
            self.highlight(ui, index);
            self.reveal_highlight(ui);
        }
    }

    fn run_command(&mut self, ui: &mut Ui, me: WidgetId, command: Command) -> bool {
        let from = self.list.as_ref().map_or_else(|| self.current(ui, me), |list| list.highlighted);
        let step = |from, forwards| step_among(self.choices.len(), from, forwards, |at| self.choices[at].is_enabled);
        let page = |forwards| {
            std::iter::successors(step(from, forwards), |at| step(Some(*at), forwards)).take(PAGE_ROWS).last()
        };
        let to = match (command, self.list.is_some()) {
            (Command::Accept, true) => {
                self.pick(ui, me, from);
                return true;
            }
            (Command::Down, true) | (Command::Right, false) => step(from, true),
            (Command::Up, true) | (Command::Left, false) => step(from, false),
            (Command::First, _) => step(None, true),
            (Command::Last, _) => step(None, false),
            (Command::PageDown, true) => page(true),
            (Command::PageUp, true) => page(false),
            (_, is_open) => return is_open,
        };
        self.go_to(ui, me, to);
        true
    }

    fn type_ahead(&mut self, ui: &mut Ui, me: WidgetId, letter: char) {
        if ui.time() - self.typed_at > TYPING_SECONDS {
            self.typed.clear();
        }
        self.typed.push(letter);
        self.typed_at = ui.time();
        let matches =
            |choice: &Choice| choice.is_enabled && choice.plain_text().to_lowercase().starts_with(&self.typed);
        self.go_to(ui, me, self.choices.iter().position(matches));
    }

    fn row_at(&self, ui: &Ui, source: WidgetId) -> Option<usize> {
        self.list.as_ref()?.rows.iter().position(|row| ui.is_within(source, *row))
    }

    fn is_in_list(&self, ui: &Ui, source: WidgetId) -> bool {
        self.list.as_ref().is_some_and(|list| ui.is_within(source, list.view))
    }
}

impl Widget for Dropdown {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        self.parts = Some([ui.add_part(me, "Icon", "icon")?, ui.add_part(me, "Label", "label")?]);
        ui.add_part(me, "Mark", "arrow")?;
        self.refresh(ui, me);
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        if property != VISIBLE {
            self.refresh(ui, me);
        } else if !ui.is_shown(me) {
            self.close(ui, me);
        }
    }

    fn children_changed(&mut self, ui: &mut Ui, me: WidgetId) {
        self.refresh(ui, me);
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        self.refresh(ui, me);
        self.reveal_highlight(ui);
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let is_open = self.list.is_some();
        match input {
            Input::Outside(press) if ui.is_within(press.source, me) => return false,
            Input::Outside(_) | Input::Back if is_open => self.close(ui, me),
            Input::Move(to) if self.is_in_list(ui, to.source) => {
                let row = self.row_at(ui, to.source).filter(|row| self.choices[*row].is_enabled);
                if row.is_some() && to.pointer == Pointer::Mouse {
                    self.highlight(ui, row);
                }
            }
            Input::Down(at) | Input::Up(at) | Input::Wheel(_, at) => return self.is_in_list(ui, at.source),
            Input::Key(Key::Char(letter), modifiers) if is_open && modifiers.is_empty() => {
                self.type_ahead(ui, me, *letter)
            }
            _ => {
                return Command::in_reading_order(ui, me, input)
                    .is_some_and(|command| self.run_command(ui, me, command));
            }
        }
        true
    }

    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {
        match event.name.as_str() {
            "click" if self.is_in_list(ui, event.source) => {
                event.stop();
                if let Some(row) = self.row_at(ui, event.source).filter(|row| self.choices[*row].is_enabled) {
                    self.pick(ui, me, Some(row));
                }
            }
            "click" if self.list.is_none() => self.open(ui, me),
            "click" | "blur" => self.close(ui, me),
            _ => {}
        }
    }

    fn read(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) -> Value {
        let current = self.current(ui, me);
        if property == INDEX {
            current.map(|index| index + 1).into()
        } else {
            current.map(|index| self.choices[index].plain_text()).unwrap_or_default().into()
        }
    }

    fn call(&mut self, ui: &mut Ui, me: WidgetId, method: &str, _: &[Value]) -> Result<Value> {
        self.refresh(ui, me);
        if method == "open" {
            self.open(ui, me)
        } else {
            self.close(ui, me)
        }
        Ok(Value::Nil)
    }
}
