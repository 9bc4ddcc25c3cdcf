//! The properties, methods, events and parts of `List` and `Tree`.

use maodian_core::{Kind, Value, WidgetType};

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
}

maodian_core::properties! {
    /// What lists and trees share.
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
    /// The key of the row that was selected last. In a `List` without `key`, it is the row's index. Writing it selects
    /// that row alone.
    SELECTED: Value = "selected", Kind::Data, "", [NOTIFY];
    /// The keys of all selected rows.
    SELECTION: Value = "selection", Kind::Data, "", [NOTIFY];
    /// The index of the first row in view, or 0.
    FIRST_VISIBLE: i64 = "first-visible", Kind::Integer, "0", [] [READ_ONLY];
    /// The index of the last row in view, or 0.
    LAST_VISIBLE: i64 = "last-visible", Kind::Integer, "0", [] [READ_ONLY];
}

maodian_core::properties! {
    /// What only lists have.
    pub(super) LIST;

    /// The number of rows when there are no `items`. Reading it always gives the number of rows.
    COUNT: i64 = "count", Kind::Integer, "0", [NOTIFY] [COMPUTED];
    /// The width of every column with `layout="row"`, or the least with `layout="grid"` and no `columns`.
    COLUMN_WIDTH: Option<f64> = "column-width", Kind::Distance, "", [NOTIFY];
}

/// Gives a type what lists and trees share.
pub(crate) fn declare(ty: WidgetType) -> WidgetType {
    Scroller::declare(ty)
        .properties(ROWS)
        .takes_templates()
        .hears_showing()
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
        .part("row", "Holds each row. It has the states `hover`, `selected`, `current` and `even`.")
        .part("text", "Shows an item, or its `text` or `name`, when there is no template.")
}
