//! The properties, methods, events and parts of `List`, `Tree` and `Table`.

use maodian_core::{Kind, Value, WidgetType, props};

use crate::scroll::Scroller;

maodian_core::keywords! {
    /// How many rows the player can select.
    pub(crate) enum Select {
        /// None.
        None = "none",
        /// One.
        Single = "single",
        /// Any number.
        Multiple = "multiple",
    }

    /// The order in which a grid is filled.
    pub(crate) enum GridFlow {
        /// Row by row. It scrolls down.
        Rows = "rows",
        /// Column by column. It scrolls sideways.
        Columns = "columns",
        /// Row by row, on pages of the view's size that lie side by side.
        Pages = "pages",
    }
}

maodian_core::properties! {
    /// What lists, trees and tables share.
    pub(crate) ROWS;

    /// The list to show. A row's template sees its entry as `item`, and its number from 1 as `index`.
    ITEMS: Value = "items", Kind::Data, "", [NOTIFY] [ITEMS];
    /// The field that identifies an item, such as `id`. Rows, the selection and the view then follow items that move.
    KEY: maodian_core::Text = "key", Kind::Text, "", [NOTIFY];
    /// The height of every row, which its template then fills. Without it, each row is measured.
    ROW_HEIGHT: Option<f64> = "row-height", Kind::Distance, "", [NOTIFY];
    /// How many rows the player can select. With `multiple`, Ctrl toggles a row and Shift selects a range; a tap or the
    /// gamepad toggles.
    SELECT: Select = "select", Select::KIND, "none", [NOTIFY];
    /// The key of the row that was selected last. In a `List` without `key`, it is the item's number in `items`.
    /// Writing it selects that row alone.
    SELECTED: Value = "selected", Kind::Data, "", [NOTIFY];
    /// The keys of all selected rows.
    SELECTION: Value = "selection", Kind::Data, "", [NOTIFY];
    /// Whether rows that come in before the first one leave the view where it is, also when it is at the very start. It
    /// needs `key`.
    KEEP_PLACE: bool = "keep-place", Kind::Bool, "false", [];
    /// The index of the first row in view, or 0.
    FIRST_VISIBLE: i64 = "first-visible", Kind::Integer, "0", [] [READ_ONLY];
    /// The index of the last row in view, or 0.
    LAST_VISIBLE: i64 = "last-visible", Kind::Integer, "0", [] [READ_ONLY];
}

maodian_core::properties! {
    /// What lists and tables share.
    pub(crate) COUNTED;

    /// The number of rows when there are no `items`. Reading it always gives the number of rows.
    COUNT: i64 = "count", Kind::Integer, "0", [NOTIFY] [DERIVED];
}

maodian_core::properties! {
    /// What only lists have.
    pub(super) LIST;

    /// Whether the first item follows the last, so that it scrolls without end.
    LOOP: bool = "loop", Kind::Bool, "false", [NOTIFY];
    /// With `layout="grid"`, whether it is filled by `rows`, by `columns`, or in `pages` that lie side by side.
    GRID_FLOW: GridFlow = "grid-flow", GridFlow::KIND, "rows", [NOTIFY];
    /// How many rows a grid has that is filled by columns or in pages. With 0, as many as fit.
    ROW_COUNT: i64 = "rows", Kind::Integer, "0", [NOTIFY];
    /// The width of every column with `layout="row"`, or the least with `layout="grid"` and no `columns`.
    COLUMN_WIDTH: Option<f64> = "column-width", Kind::Distance, "", [NOTIFY];
}

/// Gives a type what lists, trees and tables share.
pub(crate) fn declare(ty: WidgetType) -> WidgetType {
    Scroller::declare(ty)
        .properties(ROWS)
        .hears_showing()
        .hears(props::JUSTIFY)
        .hears(props::ALIGN)
        .fills_parent()
        .method(
            "scroll_to_index",
            "`(index, place, animated)`: shows a row at the `start`, `center` or `end`, or by default the `nearest`.",
        )
        .method("row", "`(index)`: the widget of a row that exists now, or `nil`.")
        .method("index_of", "`(widget)`: the index of the row that a widget is in, or `nil`.")
        .method("refresh", "Emits `row` again for every row.")
        .event(
            "row",
            "`event.row` now shows `event.index` and `event.item`: fill it in. It is sent to the row and the list.",
        )
        .event("activate", "A row was double-clicked, or accepted by key or gamepad: `event.index`, `event.item`.")
        .event("recount", "It has another number of rows: `event.count`. It doesn't bubble.")
        .repeated_part("row", "Holds each row. It has the states `hover`, `selected`, `current` and `even`.")
}

/// As [`declare`], for a type whose children are its rows' templates.
pub(crate) fn declare_with_templates(ty: WidgetType) -> WidgetType {
    declare(ty)
        .takes_templates()
        .repeated_part("text", "Shows an item, or its `text` or `name`, when there is no template.")
}
