//! `Column`: a title in a table's header, and the description of the cells under it.

use maodian_core::{AccessibleRole, Justify, Kind, PropertyKey, Result, Text, Ui, Widget, WidgetId, WidgetType, props};

use crate::caption::TextAlign;
use crate::controls::{is_mirrored, set_state};

maodian_core::properties! {
    pub(super) COLUMN;

    /// The text in the header.
    TITLE: Text = "title", Kind::Text, "", [NOTIFY] [SHOWN];
    /// The field of each item that it shows and sorts by, such as `price` or `seller.name`.
    FIELD: Text = "field", Kind::Text, "", [NOTIFY];
    /// What the table's `sort-by` becomes when the player sorts by this column. By default, its `field`.
    SORT_BY: Text = "sort-by", Kind::Text, "", [NOTIFY];
    /// Whether the first click on its title puts the greatest first.
    DESCENDING: bool = "descending", Kind::Bool, "false", [];
    /// Whether a click on its title sorts the table.
    SORTABLE: bool = "sortable", Kind::Bool, "true", [NOTIFY];
    /// Whether the player can change its `width`.
    RESIZABLE: bool = "resizable", Kind::Bool, "true", [NOTIFY];
    /// Whether the player can move it. If not, no other column can be moved past it either.
    REORDERABLE: bool = "reorderable", Kind::Bool, "true", [];
    /// Where its title and the content of its cells lie.
    TEXT_ALIGN: TextAlign = "text-align", TextAlign::KIND, "start", [NOTIFY];
}

pub(crate) fn widget_type() -> WidgetType {
    let doc = "A column of a `Table`. Its child, if any, is its cells' template. Without a `width` it shares the spare \
               room. It has the states `can-sort`, `sorted`, `descending` and `moving`.";
    WidgetType::new("Column", doc, || Column)
        .role(AccessibleRole::ColumnHeader)
        .properties(COLUMN)
        .default(props::FOCUSABLE, "true")
        .default(props::LAYOUT, "row")
        .takes_templates()
        .hears(props::WIDTH)
        .hears(props::GROW)
        .hears(props::MIN_SIZE)
        .hears(props::MAX_SIZE)
        .hears(props::VISIBLE)
        .part("label", "The `Label` with the title.")
        .part("arrow", "The `Mark` that shows how the table is sorted.")
        .part("grip", "The `Panel` over its far edge, which the player drags to resize it.")
        .part("line", "The `Panel` that is seen of the grip.")
        .theme(include_str!("column.xml"))
}

struct Column;

impl Widget for Column {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        ui.add_part(me, "Label", "label")?;
        ui.add_part(me, "Mark", "arrow")?;
        let grip = ui.add_part(me, "Panel", "grip")?;
        ui.add_part(grip, "Panel", "line")?;
        self.changed(ui, me, TITLE.key());
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        if let Some((label, grip)) = ui.part(me, "label").zip(ui.part(me, "grip")) {
            ui.put(label, "text", ui.shown_text(me, TITLE));
            ui.put(grip, props::VISIBLE, ui.get(me, RESIZABLE));
        }
        let can_sort = can_sort(ui, me);
        set_state(ui, me, "can-sort", can_sort);
        if let Some(table) = ui.parent(me) {
            ui.request_laid_out(table);
        }
    }
}

/// What a table that is sorted by this column has as its `sort-by`.
pub(super) fn sort_fields(ui: &Ui, column: WidgetId) -> Text {
    Some(ui.get(column, SORT_BY)).filter(|own| !own.is_empty()).unwrap_or_else(|| ui.get(column, FIELD))
}

pub(super) fn can_sort(ui: &Ui, column: WidgetId) -> bool {
    ui.get(column, SORTABLE) && !sort_fields(ui, column).is_empty()
}

/// Its `text-align`, in the order of reading.
pub(super) fn placement(ui: &mut Ui, column: WidgetId) -> Justify {
    match (ui.get(column, TEXT_ALIGN), is_mirrored(ui, column)) {
        (TextAlign::Center, _) => Justify::Center,
        (TextAlign::End, _) | (TextAlign::Right, false) | (TextAlign::Left, true) => Justify::End,
        _ => Justify::Start,
    }
}

/// Lines a title up with its cells. The arrow goes on the side that they are not lined up on.
pub(super) fn align_title(ui: &mut Ui, column: WidgetId, placement: Justify) {
    ui.put(column, props::JUSTIFY, placement);
    if let Some(arrow) = ui.part(column, "arrow") {
        _ = ui.insert(column, arrow, usize::from(placement != Justify::End));
    }
}
