//! Lays out a table's header, and keeps the cells in step with its columns.

use maodian_core::{DerivedSize, Edge, ItemView, Length, Property, Result, Target, Text, Ui, Value, WidgetId, props};
use maodian_data::FieldPath;

use super::cells::ColumnContent;
use super::column::{self, FIELD};
use super::widths::{Wish, share};
use super::{COLUMN_ORDER, HEADER_HEIGHT, Table};
use crate::controls::{is_a, set_state};
use crate::scroll::Header;

#[derive(Clone, Copy)]
pub(super) struct HeaderParts {
    pub header: WidgetId,
    /// It holds the columns, and moves when the table scrolls sideways.
    pub titles: WidgetId,
}

impl HeaderParts {
    pub(super) fn make(ui: &mut Ui, table: WidgetId) -> Result<Self> {
        let header = ui.add_part(table, "Panel", "header")?;
        let titles = ui.add_part(header, "Panel", "titles")?;
        ui.set(header, props::CLIP, true)?;
        ui.set(titles, props::SIZE, "100% 100%")?;
        ui.set_content(table, titles)?;
        Ok(Self { header, titles })
    }
}

/// A table's columns, shown or not, in their order.
pub(super) fn all_columns(ui: &Ui, table: WidgetId) -> Vec<WidgetId> {
    ui.children(table).filter(|child| is_a(ui, *child, "Column")).collect()
}

/// The header lies inside the table's border.
pub(super) fn border_width(ui: &Ui, table: WidgetId) -> f32 {
    ui.get(table, props::BORDER).map_or(0.0, |border| border.width)
}

impl Table {
    /// Brings the header, and the cells of the rows that exist, up to date with the columns.
    pub(super) fn arrange_columns(&mut self, ui: &mut Ui, me: WidgetId) {
        if std::mem::take(&mut self.is_order_stale) {
            self.apply_order(ui, me);
        }
        let mut shown = all_columns(ui, me);
        shown.retain(|column| ui.get(*column, props::VISIBLE));
        let contents: Vec<ColumnContent> = shown.iter().map(|column| content_of(ui, *column)).collect();
        let edges = self.edges_of(ui, me, &shown);
        let frame = [ui.get(me, HEADER_HEIGHT), border_width(ui, me)];
        let has_new_contents = contents != self.rows.source.columns;
        let has_new_frame = self.header_frame.replace(frame) != Some(frame);
        if has_new_contents || has_new_frame || edges != self.rows.source.edges {
            self.rows.source.columns = contents;
            self.rows.source.edges = edges;
            self.place_header(ui, frame);
            for line in self.rows.roots() {
                self.rows.source.size_cells(ui, line);
            }
            ui.request_measure(me);
        }
        if has_new_contents {
            self.rows.request_refill(ui, me);
        }
        show_sorting(ui, me, &shown);
    }

    /// The width that the columns share. A table that fits its columns has none to give them.
    pub(super) fn room(&self, ui: &mut Ui, me: WidgetId) -> f32 {
        let width = ui.get(me, Property::<Value>::new(props::WIDTH.info()));
        if width == DerivedSize::Fit.into() {
            return 0.0;
        }
        (self.rows.scroller.view_size(ui).x - ui.get(me, props::PADDING).total().x).max(0.0)
    }

    fn edges_of(&mut self, ui: &mut Ui, me: WidgetId, columns: &[WidgetId]) -> Vec<f32> {
        let room = self.room(ui, me);
        let wishes: Vec<Wish> = columns.iter().map(|column| Wish::of(ui, *column, room)).collect();
        self.natural_width = columns.iter().map(|column| Wish::of(ui, *column, 0.0).base).sum();
        let whole = |units: f32| (units * ui.scale()).round() / ui.scale();
        let mut edge = whole(ui.get(me, props::PADDING).start().x);
        let mut edges = vec![edge];
        for width in share(&wishes, room) {
            edge += width;
            edges.push(whole(edge));
        }
        edges
    }

    fn place_header(&mut self, ui: &mut Ui, [height, border]: [f32; 2]) {
        let Some(HeaderParts { header, titles }) = self.parts else { return };
        self.rows.scroller.set_header(Header { strip: titles, height });
        ui.put(header, props::VISIBLE, height > 0.0);
        ui.put(header, props::POS, [border; 2]);
        ui.put(header, props::WIDTH, Length::new(1.0, -2.0 * border));
        ui.put(header, props::HEIGHT, Length::units((height - border).max(0.0)));
        let anchor = |place| Edge { target: Target::Parent, place };
        let source = &self.rows.source;
        for (position, (content, edges)) in source.columns.iter().zip(source.edges.windows(2)).enumerate() {
            let column = content.column;
            ui.put(column, props::LEFT, anchor(Length::units(edges[0] - border)));
            ui.put(column, props::RIGHT, anchor(Length::units(edges[1] - border)));
            ui.put(column, props::TOP, anchor(Length::units(0.0)));
            ui.put(column, props::BOTTOM, anchor(Length::new(1.0, 0.0)));
            // A grip reaches over the next column, so each column is in front of the next.
            ui.put(column, props::Z, -(position as f32));
            column::align_title(ui, column, content.placement);
        }
    }

    /// What `column-order` calls a column: its field, or else its number as the layout has it.
    pub(super) fn name_of(&self, ui: &Ui, column: WidgetId) -> Text {
        let position = self.declared.iter().position(|other| *other == column).unwrap_or(self.declared.len());
        let field = ui.get(column, FIELD);
        let is_field_taken = self.declared[..position].iter().any(|earlier| ui.get(*earlier, FIELD) == field);
        if field.is_empty() || is_field_taken { (position + 1).to_string().into() } else { field }
    }

    /// Puts the columns that `column-order` names in that order. The others keep their places.
    fn apply_order(&mut self, ui: &mut Ui, me: WidgetId) {
        let mut columns = all_columns(ui, me);
        self.declared.retain(|column| columns.contains(column));
        for column in &columns {
            if !self.declared.contains(column) {
                self.declared.push(*column);
            }
        }
        let order = ui.get(me, COLUMN_ORDER);
        let rank = |column: WidgetId| {
            let name = self.name_of(ui, column);
            order.split([' ', ',']).position(|listed| name == listed)
        };
        let places: Vec<usize> = (0..columns.len()).filter(|at| rank(columns[*at]).is_some()).collect();
        let mut named: Vec<WidgetId> = places.iter().map(|at| columns[*at]).collect();
        named.sort_by_cached_key(|column| rank(*column));
        for (at, column) in places.into_iter().zip(named) {
            columns[at] = column;
        }
        if columns != all_columns(ui, me) {
            for column in columns {
                _ = ui.add(me, column);
            }
        }
    }
}

fn content_of(ui: &mut Ui, column: WidgetId) -> ColumnContent {
    let field = Some(ui.get(column, FIELD)).filter(|field| !field.is_empty()).map(|field| FieldPath::parse(&field));
    ColumnContent { column, field, templates: ui.templates(column), placement: column::placement(ui, column) }
}

/// Whether a table is sorted by a column, and if so whether that is from the greatest down.
pub(super) fn sorting_of(ui: &Ui, table: WidgetId, column: WidgetId) -> Option<bool> {
    let sort_by = ui.get(table, ItemView::SORT_BY);
    let own = column::sort_fields(ui, column);
    let first = sort_by.split([' ', ',']).find(|field| !field.is_empty())?;
    let is_descending = ui.get(table, ItemView::DESCENDING);
    if own == sort_by {
        return Some(is_descending);
    }
    (own == first.strip_prefix('-').unwrap_or(first)).then_some(is_descending != first.starts_with('-'))
}

fn show_sorting(ui: &mut Ui, table: WidgetId, columns: &[WidgetId]) {
    for column in columns {
        let sorting = sorting_of(ui, table, *column);
        set_state(ui, *column, "sorted", sorting.is_some());
        set_state(ui, *column, "descending", sorting == Some(true));
    }
}
