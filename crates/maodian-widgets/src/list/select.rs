//! The selection, and the cursor that keys move.

use std::collections::BTreeSet;

use maodian_core::{Event, Key, Modifiers, PadAction, Pointer, PropertyKey, Ui, Value, WidgetId};

use super::properties::{SELECT, SELECTED, SELECTION, Select};
use super::recycle::Row;
use super::{ItemKey, Rows, Source};
use crate::scroll::{SMOOTH_SCROLL, direction_of};

/// A `count` can be far larger than what a list of keys could hold.
const MOST_SELECTED: usize = 1_000_000;

/// A row by its key, and the index where that last was.
type Mark = Option<(ItemKey, usize)>;

#[derive(Default)]
pub(super) struct Selection {
    keys: BTreeSet<ItemKey>,
    /// What `selected` says.
    last: Option<ItemKey>,
    cursor: Mark,
    /// Where a range that Shift selects starts.
    anchor: Mark,
}

/// What choosing a row does to the selection.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Choice {
    Only,
    Toggle,
    Extend,
    /// Only the cursor moves.
    Pass,
}

impl<S: Source> Rows<S> {
    pub(super) fn show_selection(&self, ui: &mut Ui, row: &Row) {
        let is_selected = self.selection.keys.contains(&row.key);
        _ = ui.set_state(row.holder, "selected", is_selected);
        _ = ui.set_state(row.holder, "current", self.selection.cursor.as_ref().is_some_and(|(key, _)| *key == row.key));
        _ = ui.set_state(row.root, "selected", is_selected);
    }

    fn show_selections(&self, ui: &mut Ui) {
        self.live.iter().for_each(|row| self.show_selection(ui, row));
    }

    fn locate(&self, ui: &Ui, mark: &Mark) -> Option<usize> {
        mark.as_ref().and_then(|(key, hint)| self.source.find(ui, key, *hint))
    }

    pub(crate) fn cursor(&self, ui: &Ui) -> Option<usize> {
        self.locate(ui, &self.selection.cursor)
    }

    /// `selected` or `selection` was written.
    pub(super) fn selection_changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        if property == SELECTED {
            let key = ItemKey::of(&ui.get(me, SELECTED));
            if key == self.selection.last {
                return;
            }
            (self.selection.keys, self.selection.last) = (key.iter().cloned().collect(), key);
        } else {
            let written = ui.get(me, SELECTION);
            let keys: Vec<ItemKey> = written.items().iter().filter_map(ItemKey::of).collect();
            if keys.len() == self.selection.keys.len() && keys.iter().all(|key| self.selection.keys.contains(key)) {
                return;
            }
            (self.selection.last, self.selection.keys) = (keys.last().cloned(), keys.into_iter().collect());
        }
        self.selection.cursor = self.selection.last.clone().map(|key| (key, 0));
        self.selection.anchor = self.selection.cursor.clone();
        self.publish_selection(ui, me);
    }

    fn publish_selection(&mut self, ui: &mut Ui, me: WidgetId) -> bool {
        let Selection { keys, last, .. } = &mut self.selection;
        *last = last.take().filter(|last| keys.contains(last)).or_else(|| keys.last().cloned());
        let (last, all) =
            (last.as_ref().map_or(Value::Nil, ItemKey::to_value), Value::list(keys.iter().map(ItemKey::to_value)));
        self.show_selections(ui);
        ui.edit(me, SELECTED, last) | ui.edit(me, SELECTION, all)
    }

    /// Items that are gone leave the selection. With none at all it is kept, for items that are still to come.
    pub(super) fn prune_selection(&mut self, ui: &mut Ui, me: WidgetId, had_rows: bool) {
        let before = self.selection.keys.len();
        if before > 0 && (had_rows || self.source.len() > 0) {
            self.source.keep_known(ui, &mut self.selection.keys);
            if self.selection.keys.len() != before {
                self.publish_selection(ui, me);
            }
        }
    }

    fn keys_between(&self, ui: &Ui, from: usize, to: usize) -> BTreeSet<ItemKey> {
        (from.min(to)..=from.max(to)).take(MOST_SELECTED).map(|index| self.source.key(ui, index)).collect()
    }

    /// The player chose a row.
    pub(crate) fn choose(&mut self, ui: &mut Ui, me: WidgetId, index: usize, choice: Choice) {
        let (key, mode) = (self.source.key(ui, index), ui.get(me, SELECT));
        self.selection.cursor = Some((key.clone(), index));
        match choice {
            _ if mode == Select::None || choice == Choice::Pass => return self.show_selections(ui),
            Choice::Extend if mode == Select::Multiple => {
                self.selection.keys =
                    self.keys_between(ui, self.locate(ui, &self.selection.anchor).unwrap_or(index), index);
            }
            Choice::Toggle if mode == Select::Multiple => {
                _ = self.selection.keys.remove(&key) || self.selection.keys.insert(key.clone())
            }
            _ => self.selection.keys = [key.clone()].into(),
        }
        if choice != Choice::Extend || self.selection.anchor.is_none() {
            self.selection.anchor = self.selection.cursor.clone();
        }
        self.selection.last = Some(key);
        self.announce_selection(ui, me, index);
    }

    fn announce_selection(&mut self, ui: &mut Ui, me: WidgetId, index: usize) {
        if self.publish_selection(ui, me) {
            ui.emit(self.describe(ui, Event::new("change", me).with("value", ui.get(me, SELECTED)), index));
        }
    }

    pub(crate) fn move_cursor(&mut self, ui: &mut Ui, me: WidgetId, index: usize, choice: Choice) {
        self.choose(ui, me, index, choice);
        self.scroll_to_row(ui, me, index, None, ui.get(me, SMOOTH_SCROLL));
    }

    fn activate(&mut self, ui: &mut Ui, me: WidgetId, index: usize) {
        ui.emit(self.describe(ui, Event::new("activate", me), index));
        S::activated(self, ui, me, index);
    }

    /// An event from inside a row.
    pub(super) fn row_event(&mut self, ui: &mut Ui, me: WidgetId, index: usize, event: &mut Event) {
        if event.name == "context" && !self.selection.keys.contains(&self.source.key(ui, index)) {
            self.choose(ui, me, index, Choice::Only);
        }
        if event.name != "click" || S::clicked(self, ui, me, index, event) {
            return;
        }
        let choice = match event.modifiers {
            modifiers if modifiers.contains(Modifiers::SHIFT) => Choice::Extend,
            modifiers if modifiers.intersects(Modifiers::CTRL | Modifiers::META) || event.pointer != Pointer::Mouse => {
                Choice::Toggle
            }
            _ => Choice::Only,
        };
        self.choose(ui, me, index, choice);
        if event.field("clicks").as_int() == Some(2) {
            self.activate(ui, me, index);
        }
    }

    /// The focus came by key or gamepad, so the player has to see where it is.
    pub(super) fn place_cursor(&mut self, ui: &mut Ui, me: WidgetId) {
        let visible = self.visible();
        if !visible.is_empty() && !self.cursor(ui).is_some_and(|index| visible.contains(&index)) {
            self.move_cursor(ui, me, self.cursor(ui).unwrap_or(visible.start), Choice::Pass);
        }
    }

    /// A key, while the list itself has the focus.
    pub(super) fn key(&mut self, ui: &mut Ui, me: WidgetId, key: Key, modifiers: Modifiers) -> bool {
        let (last, cursor) = (self.source.len() - 1, self.cursor(ui));
        let (has_control, is_multiple) =
            (modifiers.intersects(Modifiers::CTRL | Modifiers::META), ui.get(me, SELECT) == Select::Multiple);
        let choice = match modifiers {
            _ if modifiers.contains(Modifiers::ALT) => return false,
            _ if modifiers.contains(Modifiers::SHIFT) => Choice::Extend,
            _ if has_control && is_multiple => Choice::Pass,
            _ => Choice::Only,
        };
        let (from, page) =
            (cursor.unwrap_or(self.visible().start.min(last)), self.lines_in_page() * self.shape.columns);
        match key {
            Key::Home => self.move_cursor(ui, me, 0, choice),
            Key::End => self.move_cursor(ui, me, last, choice),
            Key::PageUp => self.move_cursor(ui, me, from.saturating_sub(page), choice),
            Key::PageDown => self.move_cursor(ui, me, (from + page).min(last), choice),
            Key::Space => self.move_cursor(ui, me, from, Choice::Toggle),
            Key::Enter if cursor.is_some() => self.accept(ui, me, from),
            Key::Char('a') if has_control && is_multiple => {
                self.selection.keys = self.keys_between(ui, 0, last);
                self.announce_selection(ui, me, from);
            }
            _ => return key.direction().is_some_and(|direction| self.step(ui, me, direction, choice)),
        }
        true
    }

    /// The gamepad, while the list itself has the focus.
    pub(super) fn pad(&mut self, ui: &mut Ui, me: WidgetId, action: PadAction) -> bool {
        let is_multiple = ui.get(me, SELECT) == Select::Multiple;
        match (action, self.cursor(ui)) {
            (PadAction::Accept, Some(index)) if is_multiple => self.choose(ui, me, index, Choice::Toggle),
            (PadAction::Accept, Some(index)) => self.accept(ui, me, index),
            _ => return self.step(ui, me, action, if is_multiple { Choice::Pass } else { Choice::Only }),
        }
        true
    }

    fn accept(&mut self, ui: &mut Ui, me: WidgetId, index: usize) {
        if !self.selection.keys.contains(&self.source.key(ui, index)) {
            self.choose(ui, me, index, Choice::Only);
        }
        self.activate(ui, me, index);
    }

    /// At an edge it is not used, so that the focus can leave the list.
    fn step(&mut self, ui: &mut Ui, me: WidgetId, direction: PadAction, choice: Choice) -> bool {
        let Some((axis, way)) = direction_of(ui, me, direction) else { return false };
        let (columns, last, is_along) = (self.shape.columns, self.source.len() - 1, axis == self.shape.axis);
        let to = match self.cursor(ui) {
            None => Some(self.visible().start.min(last)).filter(|_| is_along || columns > 1),
            Some(from) if is_along => {
                let to = from.checked_add_signed(way * columns as isize);
                to.filter(|to| to / columns <= last / columns).map(|to| to.min(last))
            }
            Some(from) if columns == 1 => return S::step_across(self, ui, me, from, way),
            Some(from) => from.checked_add_signed(way).filter(|to| to / columns == from / columns && *to <= last),
        };
        to.inspect(|to| self.move_cursor(ui, me, *to, choice)).is_some()
    }
}
