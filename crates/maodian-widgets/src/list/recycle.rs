//! Keeps a widget for each row in view, and for no other.

use std::ops::Range;

use maodian_core::{Align, Axis, Event, FlowLayout, Named, Reads, Result, Ui, Value, WidgetId, props};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::source::Names;
use super::{ItemKey, ROW_CONTENT, Rows, Source};

/// The most unused rows that are kept for each template.
const MOST_POOLED: usize = 32;

pub(crate) struct Row {
    /// Its row's index, unless the list [loops](super::laps).
    pub slot: usize,
    pub key: ItemKey,
    /// The `row` part.
    pub holder: WidgetId,
    pub root: WidgetId,
    /// None for the plain text of a list without templates, for a line of cells, and for an item that no template is for.
    template: Option<usize>,
    /// Whether its size has been taken since it came into view.
    pub is_measured: bool,
    /// Whether it has been made to fill its holder.
    pub is_stretched: bool,
    /// Where its holder was last placed, and how large.
    pub frame: [[f64; 2]; 2],
    /// The `align` that its holder was given.
    pub align: Align,
}

impl<S: Source> Rows<S> {
    pub(super) fn live_range(&self) -> Range<usize> {
        self.live.front().map_or(0..0, |row| row.slot..row.slot + self.live.len())
    }

    pub(super) fn row_in(&self, slot: usize) -> Option<&Row> {
        self.live.get(slot.checked_sub(self.live.front()?.slot)?)
    }

    /// The widget of the row at `index`, if it exists. A list that loops may have several, and gives the first in view.
    pub(crate) fn root_at(&self, index: usize) -> Option<WidgetId> {
        let mut slots = self.visible().take(self.live.len()).chain(self.live_range());
        let row = slots.find_map(|slot| self.row_in(slot).filter(|_| self.index_at(slot) == index));
        row.filter(|_| index < self.source.len()).map(|row| row.root)
    }

    pub(crate) fn row_around(&self, ui: &Ui, widget: WidgetId) -> Option<&Row> {
        self.live.iter().find(|row| ui.is_within(widget, row.holder))
    }

    /// The widgets of the rows that exist.
    pub(crate) fn roots(&self) -> impl Iterator<Item = WidgetId> + '_ {
        self.live.iter().map(|row| row.root)
    }

    /// Has the rows filled again with the next layout.
    pub(crate) fn request_refill(&mut self, ui: &mut Ui, me: WidgetId) {
        self.is_stale = true;
        self.has_failed = false;
        ui.request_laid_out(me);
    }

    /// Makes exactly these rows exist. Those that stay are not touched.
    pub(super) fn set_live_range(&mut self, ui: &mut Ui, me: WidgetId, range: Range<usize>) {
        while let Some(row) = self.live.pop_front_if(|row| !range.contains(&row.slot)) {
            self.spare.push(row);
        }
        while let Some(row) = self.live.pop_back_if(|row| !range.contains(&row.slot)) {
            self.spare.push(row);
        }
        let kept = if self.live.is_empty() { range.start..range.start } else { self.live_range() };
        for slot in (range.start..kept.start).rev() {
            let Some(row) = self.obtain(ui, me, slot, 0) else { break };
            self.live.push_front(row);
        }
        for slot in kept.end..range.end {
            let Some(row) = self.obtain(ui, me, slot, usize::MAX) else { break };
            self.live.push_back(row);
        }
        self.retire_spare(ui);
        if self.has_conditions || S::HAS_CELLS {
            self.watch(ui, me);
        }
    }

    /// Watches the data that the templates' conditions read, and the items of rows that are filled without bindings.
    fn watch(&mut self, ui: &mut Ui, me: WidgetId) {
        let mut reads = Reads::default();
        if self.has_conditions || S::HAS_CELLS {
            for index in self.live_range().filter_map(|slot| self.filled_index(slot)) {
                let names = self.names(ui, index);
                ui.choose_template(&self.templates, &names, &mut reads);
                self.source.add_cell_reads(ui, &names, &mut reads);
            }
        }
        let is_filled_by_hand =
            !S::HAS_CELLS && self.live.iter().any(|row| row.template.is_none() || ui.has_handler(row.root, "row"));
        if let Some(path) = self.source.path().filter(|_| is_filled_by_hand || ui.has_handler(me, "row")) {
            reads.value(path);
        }
        ui.watch(me, ROW_CONTENT, &reads);
    }

    /// Rebuilds the rows after the items changed. A row is kept if its key is still in `range` with the same template.
    pub(super) fn refill(&mut self, ui: &mut Ui, me: WidgetId, range: Range<usize>) {
        let is_same = |row: &Row, slot| row.slot == slot && row.key == self.key_in(ui, slot);
        let is_in_order =
            self.live.len() == range.len() && self.live.iter().zip(range.clone()).all(|(row, at)| is_same(row, at));
        // Several rows have one key if the items do, or if a short list loops.
        let mut old: FxHashMap<ItemKey, SmallVec<[Row; 1]>> = FxHashMap::default();
        for row in self.live.drain(..).rev() {
            old.entry(row.key.clone()).or_default().push(row);
        }
        let mut kept = Vec::with_capacity(range.len());
        for slot in range.clone() {
            let template = self.template_for(ui, slot);
            match old.get_mut(&self.key_in(ui, slot)).and_then(SmallVec::pop) {
                Some(row) if row.template == template && ui.is_alive(row.root) => kept.push(Some(row)),
                Some(row) => {
                    self.spare.push(row);
                    kept.push(None);
                }
                None => kept.push(None),
            }
        }
        let is_in_order = is_in_order && kept.iter().all(Option::is_some);
        self.spare.extend(old.into_values().flatten());
        for (slot, row) in range.zip(kept) {
            let row = match row {
                Some(mut row) => {
                    if !is_in_order {
                        _ = ui.add(self.scroller.content(), row.holder);
                    }
                    if row.template.is_some() {
                        ui.update_row(row.root, &self.names(ui, self.index_at(slot)));
                    }
                    self.bind(ui, me, &mut row, slot, false);
                    Some(row)
                }
                None => self.obtain(ui, me, slot, usize::MAX),
            };
            // `live` must have consecutive slots, so drop the rows after one that failed to build.
            match row {
                Some(row) if self.live.back().is_none_or(|last| last.slot + 1 == slot) => self.live.push_back(row),
                Some(row) => self.spare.push(row),
                None => {}
            }
        }
        self.retire_spare(ui);
        self.watch(ui, me);
    }

    /// Removes the unused rows, which are still bound to items that may no longer exist.
    pub(super) fn empty_pool(&mut self, ui: &mut Ui) {
        for row in self.pool.drain(..) {
            row.remove(ui);
        }
    }

    fn retire_spare(&mut self, ui: &mut Ui) {
        while let Some(row) = self.spare.pop() {
            let has_room = self.pool.iter().filter(|other| other.template == row.template).count() < MOST_POOLED;
            if has_room && !self.is_stale && row.template.is_some() && ui.detach(row.root).is_ok() {
                ui.put(row.holder, props::VISIBLE, false);
                self.pool.push(row);
            } else {
                row.remove(ui);
            }
        }
    }

    /// A row for `slot`, whose holder is put at `position` among the others.
    fn obtain(&mut self, ui: &mut Ui, me: WidgetId, slot: usize, position: usize) -> Option<Row> {
        let index = self.index_at(slot);
        let template = self.template_for(ui, slot);
        let reused = [&mut self.spare, &mut self.pool].into_iter().find_map(|rows| {
            let at = rows.iter().rposition(|row| row.template == template && ui.is_alive(row.root))?;
            Some(rows.swap_remove(at))
        });
        let row = match reused {
            Some(row) => self.reuse(ui, row, index),
            None if self.has_failed => return None,
            None => self.build(ui, index, template),
        };
        self.has_failed |= row.is_err();
        let mut row = ui.report_failure(row)?;
        _ = ui.insert(self.scroller.content(), row.holder, position);
        self.bind(ui, me, &mut row, slot, true);
        Some(row)
    }

    fn reuse(&self, ui: &mut Ui, mut row: Row, index: usize) -> Result<Row> {
        if let Some(template) = row.template.and_then(|at| self.templates.get(at)) {
            let root = ui.recycle_row(row.root, template, &self.names(ui, index)).inspect_err(|_| row.remove(ui))?;
            row.is_stretched &= std::mem::replace(&mut row.root, root) == root;
            if ui.parent(root).is_none() {
                ui.add(row.holder, root)?;
                ui.put(row.holder, props::VISIBLE, Value::Nil);
            }
        }
        Ok(Row { is_measured: false, ..row })
    }

    fn build(&self, ui: &mut Ui, index: usize, template: Option<usize>) -> Result<Row> {
        let holder = ui.add_part(self.scroller.content(), "Panel", "row")?;
        ui.put(holder, props::LAYOUT, if self.metrics.axis == Axis::X { FlowLayout::Row } else { FlowLayout::Column });
        ui.hear_layout_of(holder);
        let root = match template.and_then(|at| self.templates.get(at)) {
            Some(template) => ui
                .create_row(template, &self.names(ui, index))
                .and_then(|root| ui.add(holder, root).inspect_err(|_| _ = ui.remove(root)).map(|()| root)),
            None if S::HAS_CELLS => ui.add_part(holder, "Panel", "cells"),
            None => ui.add_part(holder, "Label", "text"),
        };
        let root = root.inspect_err(|_| _ = ui.remove(holder))?;
        Ok(Row {
            slot: 0,
            key: ItemKey::number(0),
            holder,
            root,
            template,
            is_measured: false,
            is_stretched: false,
            frame: [[-1.0; 2]; 2],
            align: Align::Stretch,
        })
    }

    /// The index of the row in a slot, unless the slot is empty.
    fn filled_index(&self, slot: usize) -> Option<usize> {
        Some(self.index_at(slot)).filter(|index| *index < self.source.len())
    }

    fn key_in(&self, ui: &Ui, slot: usize) -> ItemKey {
        // No widget's handle is 0, so no item has the key of an empty slot.
        self.filled_index(slot).map_or(ItemKey::Widget(0), |index| self.source.key(ui, index))
    }

    fn names(&self, ui: &Ui, index: usize) -> Names {
        let mut names = Names::new();
        names.extend([("item", self.source.item(ui, index)), ("index", Named::Value((index + 1).into()))]);
        self.source.add_names(index, &mut names);
        names
    }

    pub(super) fn item_value(&self, ui: &Ui, index: usize) -> Value {
        ui.named_value(&self.source.item(ui, index)).clone()
    }

    /// Gives an event a row's `index`, `item`, `key` and `source_index`.
    pub(crate) fn describe(&self, ui: &Ui, event: Event, index: usize) -> Event {
        let event = event.with("index", index + 1).with("item", self.item_value(ui, index));
        let source_index = self.source.view().map(|view| view.source_index(index) + 1);
        event.with("key", self.source.key(ui, index).to_value()).with("source_index", source_index)
    }

    fn bind(&mut self, ui: &mut Ui, me: WidgetId, row: &mut Row, slot: usize, is_recycled: bool) {
        row.slot = slot;
        row.key = self.key_in(ui, slot);
        let index = self.filled_index(slot);
        if row.template.is_none() {
            ui.put(row.holder, props::VISIBLE, index.is_none().then_some(false));
        }
        let Some(index) = index else { return };
        if S::HAS_CELLS {
            let names = self.names(ui, index);
            let filled = self.source.fill_cells(ui, row.root, &names, is_recycled);
            ui.report_failure(filled);
        } else if row.template.is_none() {
            ui.put(row.root, props::VISIBLE, self.templates.is_empty());
            let item = self.item_value(ui, index);
            let shown =
                [item.field("text"), item.field("name"), &item].into_iter().find(|it| ItemKey::of(it).is_some());
            ui.put(row.root, "text", shown.cloned().unwrap_or((index + 1).into()));
        }
        let per_line = self.metrics.page.map_or(self.metrics.columns, |page| page.counts[0]);
        _ = ui.set_state(row.holder, "even", index / per_line % 2 == 1);
        self.show_selection(ui, row);
        let updated = self.source.update_holder(ui, me, row.holder, index);
        ui.report_failure(updated);
        for widget in [row.root, me] {
            if ui.has_handler(widget, "row") {
                ui.emit(self.describe(ui, Event::new("row", widget).with("row", row.root).without_bubbling(), index));
            }
        }
    }

    fn template_for(&mut self, ui: &mut Ui, slot: usize) -> Option<usize> {
        let index = self.filled_index(slot)?;
        let mut reads = Reads::default();
        let template = ui.choose_template(&self.templates, &self.names(ui, index), &mut reads);
        self.has_conditions |= !reads.is_empty();
        template
    }
}

impl Row {
    fn remove(&self, ui: &mut Ui) {
        // A pooled row's root is detached from its holder, so each is removed separately.
        for widget in [self.root, self.holder] {
            _ = ui.remove(widget);
        }
    }
}
