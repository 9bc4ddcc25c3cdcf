//! What the player does to a table's columns, by whichever device: sorting, resizing and moving.

use std::ops::RangeInclusive;

use maodian_core::{Axis, Event, ItemView, Length, Ui, Value, Widget, WidgetId, props};

use super::column::{self, DESCENDING, REORDERABLE};
use super::header::{all_columns, sorting_of};
use super::widths::Wish;
use super::{COLUMN_ORDER, Table};
use crate::controls::edit_size;

impl Table {
    /// A column's position among those that are shown.
    pub(super) fn position_of(&self, column: WidgetId) -> Option<usize> {
        self.rows.source.columns.iter().position(|content| content.column == column)
    }

    pub(super) fn width_at(&self, position: usize) -> f32 {
        self.rows.source.edges[position + 1] - self.rows.source.edges[position]
    }

    /// Sorts by a column, or the other way round if the table is sorted by it already, and shows the first rows.
    pub(super) fn sort_by(&mut self, ui: &mut Ui, me: WidgetId, column: WidgetId) {
        if !column::can_sort(ui, column) {
            return;
        }
        let fields = column::sort_fields(ui, column);
        let is_descending = sorting_of(ui, me, column).map_or(ui.get(column, DESCENDING), |was| !was);
        _ = self.rows.call(ui, me, "scroll_to", &[Value::Nil, 0.into()]);
        self.rows.forget_cursor();
        ui.edit(me, ItemView::SORT_BY, fields.clone());
        ui.edit(me, ItemView::DESCENDING, is_descending);
        ui.emit(
            Event::new("sort", me).with("column", column).with("sort-by", fields).with("descending", is_descending),
        );
    }

    pub(super) fn resize(&mut self, ui: &mut Ui, me: WidgetId, column: WidgetId, width: f32) {
        let Some(position) = self.position_of(column) else { return };
        let room = self.room(ui, me);
        let width = Wish::of(ui, column, room).within_limits(width.round());
        if width == self.width_at(position) && Wish::of(ui, column, room).grow > 0.0 {
            return;
        }
        // The columns before it stop sharing the spare room, or they would move the edge that is being dragged.
        for (at, earlier) in self.rows.source.columns[..position].iter().enumerate() {
            if Wish::of(ui, earlier.column, room).grow > 0.0 {
                fix_width(ui, earlier.column, self.width_at(at));
            }
        }
        if fix_width(ui, column, width) {
            ui.emit(Event::new("column-resize", me).with("column", column).with("width", width as i64));
        }
    }

    /// The positions that the column at `position` can be moved to.
    pub(super) fn reach_of(&self, ui: &Ui, position: usize) -> RangeInclusive<usize> {
        let columns = &self.rows.source.columns;
        let is_fixed = |at: &usize| !ui.get(columns[*at].column, REORDERABLE);
        if is_fixed(&position) {
            return position..=position;
        }
        let first = (0..position).rfind(is_fixed).map_or(0, |fixed| fixed + 1);
        let end = (position..columns.len()).find(is_fixed).unwrap_or(columns.len());
        first..=end - 1
    }

    /// Moves a column to a position among those that are shown, as far as it can go.
    pub(super) fn move_column(&mut self, ui: &mut Ui, me: WidgetId, column: WidgetId, to: usize) {
        let Some(from) = self.position_of(column) else { return };
        let reach = self.reach_of(ui, from);
        let to = to.clamp(*reach.start(), *reach.end());
        let displaced = self.rows.source.columns[to].column;
        let Some(place) = ui.children(me).position(|child| child == displaced).filter(|_| to != from) else { return };
        _ = ui.insert(me, column, place);
        let names: Vec<_> = all_columns(ui, me).into_iter().map(|column| self.name_of(ui, column)).collect();
        ui.edit(me, COLUMN_ORDER, names.join(" "));
        ui.emit(Event::new("column-move", me).with("column", column).with("from", from + 1).with("to", to + 1));
        self.arrange_columns(ui, me);
    }
}

/// Returns whether the column's `width` changed.
fn fix_width(ui: &mut Ui, column: WidgetId, width: f32) -> bool {
    if ui.get(column, props::GROW) > 0.0 {
        ui.edit(column, props::GROW, 0);
    }
    edit_size(ui, column, Axis::X, Length::units(width))
}
