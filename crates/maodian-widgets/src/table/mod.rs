//! `Table`: virtual rows of cells, under a header of `Column`s.

mod actions;
mod cells;
pub(crate) mod column;
mod header;
mod input;
mod widths;

use maodian_core::{
    AccessibleRole, Error, ErrorKind, Event, Input, ItemView, Kind, PadAction, PropertyKey, Rect, Result, Text, Ui,
    Value, Vec2, View, Widget, WidgetId, WidgetType, props,
};

use self::cells::TableSource;
use self::header::{HeaderParts, all_columns};
use self::input::Gesture;
use crate::list::{self, COUNTED, Rows};

maodian_core::properties! {
    TABLE;

    /// The height of the header. With 0 there is none.
    HEADER_HEIGHT: f32 = "header-height", Kind::Distance, "32", [NOTIFY];
    /// The order of the columns, each by its `field` or else its number in the layout. The player's moves are written
    /// to it, so bind it to keep them.
    COLUMN_ORDER: Text = "column-order", Kind::Text, "", [NOTIFY];
}

pub(crate) fn widget_type() -> WidgetType {
    let doc = "Shows a row for each of its `items`, with a cell for each `Column` in it. Only the rows in view exist. \
               Events from its cells carry `index`, `item`, `key` and `column`.";
    list::declare(
        WidgetType::new("Table", doc, Table::default)
            .role(AccessibleRole::Table)
            .part_role("header", AccessibleRole::Row)
            .part_role("row", AccessibleRole::Row)
            .part_role("cell", AccessibleRole::Cell),
    )
    .properties(COUNTED)
    .properties(ItemView::PROPERTIES)
    .properties(TABLE)
    .hears_children()
    .hears(props::DIRECTION)
    .hears(props::WIDTH)
    .method(
        "cell",
        "`(index, column)`: the widget in a cell that exists now, or `nil`. `column` is a `Column` or its field.",
    )
    .event("sort", "The player sorted a table by `event.column`: `event.sort_by`, `event.descending`.")
    .event("column-resize", "The player gave `event.column` the width `event.width`.")
    .event("column-move", "The player moved `event.column` from the position `event.from` to `event.to`.")
    .part("header", "The strip at the top, which stays while the rows scroll.")
    .part("titles", "Holds the columns in the header, and moves when the table scrolls sideways.")
    .part("marker", "The line that shows where a column that is being moved will land.")
    .repeated_part("cells", "Holds the cells of a row.")
    .repeated_part("cell", "Holds each cell.")
    .repeated_part("text", "Shows a column's `field` in a cell that has no template.")
    .theme(include_str!("theme.xml"))
}

#[derive(Default)]
struct Table {
    rows: Rows<TableSource>,
    parts: Option<HeaderParts>,
    /// The columns in the order in which they came.
    declared: Vec<WidgetId>,
    is_order_stale: bool,
    /// The header's height and the border's width, as the header was last placed.
    header_frame: Option<[f32; 2]>,
    /// The columns' widths without any spare room.
    natural_width: f32,
    gesture: Option<Gesture>,
}

impl Table {
    /// The method `cell`.
    fn cell(&self, ui: &Ui, me: WidgetId, arguments: &[Value]) -> Result<Value> {
        let index = Rows::<TableSource>::index_argument("cell", arguments)?;
        let wanted = arguments.get(1).unwrap_or(&Value::Nil);
        let is_wanted = |column: &WidgetId| {
            wanted.as_widget() == Some(*column) || wanted.as_str() == Some(&ui.get(*column, column::FIELD))
        };
        let Some(column) = all_columns(ui, me).into_iter().find(is_wanted) else {
            return Err(Error::of(ErrorKind::Unknown, format!("`cell` found no column `{wanted}`"), None));
        };
        Ok(self.rows.root_at(index).and_then(|line| self.rows.source.content_of(line, column)).into())
    }

    /// A title is always in view vertically, so revealing one scrolls only sideways.
    fn rect_to_reveal(&self, ui: &Ui, mut rect: Rect) -> Rect {
        let height = self.rows.scroller.header_height();
        if ui.focused().is_some_and(|focused| self.position_of(focused).is_some()) && rect.origin.y < height {
            rect.origin.y = height;
            rect.size.y = 0.0;
        }
        rect
    }
}

impl Widget for Table {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        // The header is made first, so that Tab and screen readers come to it before the rows.
        self.parts = Some(HeaderParts::make(ui, me)?);
        self.is_order_stale = true;
        self.rows.created(ui, me)
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        self.is_order_stale |= property == COLUMN_ORDER;
        self.rows.changed(ui, me, property);
    }

    fn children_changed(&mut self, ui: &mut Ui, me: WidgetId) {
        self.is_order_stale = true;
        ui.request_laid_out(me);
    }

    fn measure(&mut self, view: &mut View, width: Option<f32>) -> Vec2 {
        let own = Vec2::new(self.natural_width, self.rows.scroller.header_height());
        self.rows.measure(view, width) + own * view.scale()
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        self.arrange_columns(ui, me);
        self.rows.laid_out(ui, me);
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        if let Input::Reveal(rect) = input {
            let rect = self.rect_to_reveal(ui, *rect);
            return self.rows.input(ui, me, &Input::Reveal(rect));
        } else if let Some(is_used) = self.header_input(ui, me, input) {
            return is_used;
        }
        let is_up = match input {
            Input::Key(key, modifiers) => key.direction() == Some(PadAction::Up) && modifiers.is_empty(),
            _ => matches!(input, Input::Pad(PadAction::Up)),
        };
        self.rows.input(ui, me, input) || is_up && ui.focused() == Some(me) && self.focus_titles(ui, me)
    }

    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {
        if event.name == "click" && self.position_of(event.target).is_some() {
            return self.sort_by(ui, me, event.target);
        }
        if event.field("column").is_nil()
            && let Some(column) = self.rows.source.column_around(ui, event.source)
        {
            *event = event.clone().with("column", column);
        }
        self.rows.event(ui, me, event);
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        self.rows.tick(ui, me);
    }

    fn read(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) -> Value {
        self.rows.read(ui, me, property)
    }

    fn call(&mut self, ui: &mut Ui, me: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        if method == "cell" { self.cell(ui, me, arguments) } else { self.rows.call(ui, me, method, arguments) }
    }
}
