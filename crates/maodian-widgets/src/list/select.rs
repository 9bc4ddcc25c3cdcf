//! The selection, and the cursor that keys move.

use std::collections::BTreeSet;

use maodian_core::{Event, Key, Modifiers, PadAction, Pointer, PropertyKey, Ui, Value, WidgetId};

use super::properties::{SELECT, SELECTED, SELECTION, Select};
use super::recycle::Row;
use super::{ItemKey, Rows, Source};
use crate::scroll::{SMOOTH_SCROLL, direction_of};

/// The most rows that one range selects, since `count` can be far larger than a list of keys could be.
const MOST_SELECTED: usize = 1_000_000;

/// A row by its key, and the index where that last was.
type RowRef = Option<(ItemKey, usize)>;

#[derive(Default)]
pub(super) struct Selection {
    keys: BTreeSet<ItemKey>,
    /// The value of the `selected` property.
    last: Option<ItemKey>,
    cursor: RowRef,
    /// Where a range that Shift selects starts.
    anchor: RowRef,
    /// Whether there were any items when they were last read.
    has_items: bool,
}

/// What choosing a row does to the selection.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SelectAction {
    Only,
    Toggle,
    Extend,
    /// Only the cursor moves.
    MoveCursor,
}

impl<S: Source> Rows<S> {
    pub(super) fn show_selection(&self, ui: &mut Ui, row: &Row) {
        let is_selected = self.selection.keys.contains(&row.key);
        _ = ui.set_state(row.holder, "selected", is_selected);
        _ = ui.set_state(row.holder, "current", self.selection.cursor.as_ref().is_some_and(|(key, _)| *key == row.key));
        self.source.show_selected(ui, row.root, is_selected);
    }

    fn show_selections(&self, ui: &mut Ui) {
        for row in &self.live {
            self.show_selection(ui, row);
        }
    }

    fn locate(&self, ui: &Ui, row_ref: &RowRef) -> Option<usize> {
        row_ref.as_ref().and_then(|(key, hint)| self.source.find(ui, key, *hint))
    }

    pub(crate) fn cursor(&self, ui: &Ui) -> Option<usize> {
        self.locate(ui, &self.selection.cursor)
    }

    /// Makes the keys start again from the first row in view. The selection stays.
    pub(crate) fn forget_cursor(&mut self) {
        self.selection.cursor = None;
    }

    /// `selected` or `selection` was written.
    pub(super) fn selection_changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        if property == SELECTED {
            let key = ItemKey::of(&ui.get(me, SELECTED));
            if key == self.selection.last {
                return;
            }
            self.selection.keys = key.iter().cloned().collect();
            self.selection.last = key;
        } else {
            let written = ui.get(me, SELECTION);
            let keys: Vec<ItemKey> = written.items().iter().filter_map(ItemKey::of).collect();
            if keys.len() == self.selection.keys.len() && keys.iter().all(|key| self.selection.keys.contains(key)) {
                return;
            }
            self.selection.last = keys.last().cloned();
            self.selection.keys = keys.into_iter().collect();
        }
        self.selection.cursor = self.selection.last.clone().map(|key| (key, 0));
        self.selection.anchor = self.selection.cursor.clone();
        self.publish_selection(ui, me);
    }

    fn publish_selection(&mut self, ui: &mut Ui, me: WidgetId) -> bool {
        let Selection { keys, last, .. } = &mut self.selection;
        *last = last.take().filter(|last| keys.contains(last)).or_else(|| keys.last().cloned());
        let last = last.as_ref().map_or(Value::Nil, ItemKey::to_value);
        let all = Value::list(keys.iter().map(ItemKey::to_value));
        self.show_selections(ui);
        ui.edit(me, SELECTED, last) | ui.edit(me, SELECTION, all)
    }

    /// Deselects items that no longer exist. A selection made before any items have arrived is kept.
    pub(super) fn prune_selection(&mut self, ui: &mut Ui, me: WidgetId) {
        // Items count even if `where` leaves none of them a row.
        let has_items = self.source.view().map_or(self.source.len(), |view| view.items().len()) > 0;
        let had_items = std::mem::replace(&mut self.selection.has_items, has_items);
        let before = self.selection.keys.len();
        if before > 0 && (had_items || has_items) {
            self.source.keep_known(ui, &mut self.selection.keys);
            if self.selection.keys.len() != before {
                self.publish_selection(ui, me);
            }
        }
    }

    fn keys_between(&self, ui: &Ui, from: usize, to: usize) -> BTreeSet<ItemKey> {
        (from.min(to)..=from.max(to)).take(MOST_SELECTED).map(|index| self.source.key(ui, index)).collect()
    }

    /// Moves the cursor to a row that the player chose, and updates the selection.
    pub(crate) fn choose(&mut self, ui: &mut Ui, me: WidgetId, index: usize, action: SelectAction) {
        let key = self.source.key(ui, index);
        let mode = ui.get(me, SELECT);
        self.selection.cursor = Some((key.clone(), index));
        match action {
            _ if mode == Select::None || action == SelectAction::MoveCursor => return self.show_selections(ui),
            SelectAction::Extend if mode == Select::Multiple => {
                self.selection.keys =
                    self.keys_between(ui, self.locate(ui, &self.selection.anchor).unwrap_or(index), index);
            }
            SelectAction::Toggle if mode == Select::Multiple => {
                if !self.selection.keys.remove(&key) {
                    self.selection.keys.insert(key.clone());
                }
            }
            _ => self.selection.keys = [key.clone()].into(),
        }
        if action != SelectAction::Extend || self.selection.anchor.is_none() {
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

    pub(crate) fn move_cursor(&mut self, ui: &mut Ui, me: WidgetId, index: usize, action: SelectAction) {
        self.choose(ui, me, index, action);
        self.scroll_to_row(ui, me, index, None, ui.get(me, SMOOTH_SCROLL));
    }

    fn activate(&mut self, ui: &mut Ui, me: WidgetId, index: usize) {
        ui.emit(self.describe(ui, Event::new("activate", me), index));
        S::activated(self, ui, me, index);
    }

    /// Handles an event from inside a row.
    pub(super) fn row_event(&mut self, ui: &mut Ui, me: WidgetId, index: usize, event: &mut Event) {
        if event.name == "context" && !self.selection.keys.contains(&self.source.key(ui, index)) {
            self.choose(ui, me, index, SelectAction::Only);
        }
        if event.name != "click" || S::clicked(self, ui, me, index, event) {
            return;
        }
        let action = match event.modifiers {
            modifiers if modifiers.contains(Modifiers::SHIFT) => SelectAction::Extend,
            modifiers if modifiers.intersects(Modifiers::CTRL | Modifiers::META) || event.pointer != Pointer::Mouse => {
                SelectAction::Toggle
            }
            _ => SelectAction::Only,
        };
        self.choose(ui, me, index, action);
        if event.field("clicks").as_int() == Some(2) {
            self.activate(ui, me, index);
        }
    }

    /// Makes the cursor visible when the list gets the focus by key or gamepad.
    pub(super) fn place_cursor(&mut self, ui: &mut Ui, me: WidgetId) {
        let cursor = self.cursor(ui);
        let is_in_view = self.visible().take(self.live.len()).any(|slot| Some(self.index_at(slot)) == cursor);
        if !self.visible().is_empty() && !is_in_view {
            self.move_cursor(ui, me, cursor.unwrap_or(self.first_in_view()), SelectAction::MoveCursor);
        }
    }

    fn first_in_view(&self) -> usize {
        self.index_at(self.visible().start).min(self.source.len().saturating_sub(1))
    }

    /// Handles a key while the list itself has the focus.
    pub(super) fn key(&mut self, ui: &mut Ui, me: WidgetId, key: Key, modifiers: Modifiers) -> bool {
        let last = self.source.len() - 1;
        let cursor = self.cursor(ui);
        let has_control = modifiers.intersects(Modifiers::CTRL | Modifiers::META);
        let is_multiple = ui.get(me, SELECT) == Select::Multiple;
        let action = match modifiers {
            _ if modifiers.contains(Modifiers::ALT) => return false,
            _ if modifiers.contains(Modifiers::SHIFT) => SelectAction::Extend,
            _ if has_control && is_multiple => SelectAction::MoveCursor,
            _ => SelectAction::Only,
        };
        let from = cursor.unwrap_or(self.first_in_view());
        let page = self.lines_in_page() * self.metrics.columns;
        match key {
            Key::Home => self.move_cursor(ui, me, 0, action),
            Key::End => self.move_cursor(ui, me, last, action),
            Key::PageUp => self.move_cursor(ui, me, from.saturating_sub(page), action),
            Key::PageDown => self.move_cursor(ui, me, (from + page).min(last), action),
            Key::Space => self.move_cursor(ui, me, from, SelectAction::Toggle),
            Key::Enter if cursor.is_some() => self.accept(ui, me, from),
            Key::Char('a') if has_control && is_multiple => {
                self.selection.keys = self.keys_between(ui, 0, last);
                self.announce_selection(ui, me, from);
            }
            _ => return key.direction().is_some_and(|direction| self.step(ui, me, direction, action)),
        }
        true
    }

    /// Handles the gamepad while the list itself has the focus.
    pub(super) fn pad(&mut self, ui: &mut Ui, me: WidgetId, action: PadAction) -> bool {
        let is_multiple = ui.get(me, SELECT) == Select::Multiple;
        match (action, self.cursor(ui)) {
            (PadAction::Accept, Some(index)) if is_multiple => self.choose(ui, me, index, SelectAction::Toggle),
            (PadAction::Accept, Some(index)) => self.accept(ui, me, index),
            _ => {
                let select_action = if is_multiple { SelectAction::MoveCursor } else { SelectAction::Only };
                return self.step(ui, me, action, select_action);
            }
        }
        true
    }

    fn accept(&mut self, ui: &mut Ui, me: WidgetId, index: usize) {
        if !self.selection.keys.contains(&self.source.key(ui, index)) {
            self.choose(ui, me, index, SelectAction::Only);
        }
        self.activate(ui, me, index);
    }

    /// Moves the cursor one step. Returns false at an edge, so that the focus can leave the list.
    fn step(&mut self, ui: &mut Ui, me: WidgetId, direction: PadAction, action: SelectAction) -> bool {
        let Some((axis, way)) = direction_of(ui, me, direction) else { return false };
        let columns = self.metrics.columns;
        let is_along = axis == self.metrics.axis;
        let to = match self.cursor(ui) {
            None => Some(self.first_in_view()).filter(|_| is_along || columns > 1),
            Some(from) if is_along => self.neighbour_along(from, way),
            Some(from) if columns == 1 => return S::step_across(self, ui, me, from, way),
            Some(from) => {
                let to = from.checked_add_signed(way * self.cells_along_line() as isize);
                to.filter(|to| to / columns == from / columns && *to < self.source.len())
            }
        };
        let Some(to) = to else { return false };
        self.move_cursor(ui, me, to, action);
        true
    }

    /// How many cells of one line follow each other along the list. Only a page has more than one.
    fn cells_along_line(&self) -> usize {
        self.metrics.page.map_or(1, |page| page.counts[0])
    }

    /// The row next to `from` along the list, or the last row where the last line has none in that place.
    fn neighbour_along(&self, from: usize, way: isize) -> Option<usize> {
        let columns = self.metrics.columns;
        let cells = self.cells_along_line();
        let last = self.source.len() - 1;
        let place = from % cells;
        if place.checked_add_signed(way).is_some_and(|place| place < cells) && (way < 0 || from < last) {
            return from.checked_add_signed(way);
        }
        let lines = last / columns + 1;
        let line = match self.metrics.lap {
            Some(_) => (from / columns + lines).checked_add_signed(way)? % lines,
            None => (from / columns).checked_add_signed(way).filter(|line| *line < lines)?,
        };
        let entered_place = if way < 0 { cells - 1 } else { 0 };
        Some((line * columns + from % columns - place + entered_place).min(last))
    }
}
