//! A list with rows of one height, which scrolls smoothly and reuses the rows that leave the view.

use std::collections::BTreeMap;

use maodian::props::{CLIP, HEIGHT, POS, WIDTH};
use maodian::{AccessibleRole, Input, Kind, PropertyKey, Result, Ui, Value, Vec2, Wheel};
use maodian::{Widget, WidgetId, WidgetType};

maodian::properties! {
    PROPERTIES;
    /// The items. A row sees its own as `item`, and its number from 1 as `index`.
    ITEMS: Value = "items", Kind::Data, "", [NOTIFY] [ITEMS];
    /// The height of each row, at least 1.
    ROW_HEIGHT: f32 = "row-height", Kind::Distance, "24", [NOTIFY];
    /// How far it has scrolled down.
    SCROLL: f32 = "scroll", Kind::Distance, "0", [NOTIFY];
}

/// How far a notch of the wheel scrolls, in logical units.
const NOTCH: f32 = 40.0;
/// Rows are placed relative to the start of a block of this many, because very large positions are not exact.
const BLOCK: usize = 1000;

pub(crate) fn widget_type() -> WidgetType {
    WidgetType::new("VirtualList", "Builds its child once for each item in view.", VirtualList::default)
        .properties(PROPERTIES)
        .part("content", "Holds the rows, and moves as the list scrolls.")
        .default(CLIP, "true")
        .takes_templates()
        .hears_layout()
        .role(AccessibleRole::ListBox)
}

#[derive(Default)]
struct VirtualList {
    /// The rows in view, by the index of the item that each shows.
    rows: BTreeMap<usize, WidgetId>,
}

fn row_height(ui: &mut Ui, me: WidgetId) -> f32 {
    ui.get(me, ROW_HEIGHT).max(1.0)
}

fn view_height(ui: &mut Ui, me: WidgetId) -> f32 {
    ui.local_rect(me).map_or(0.0, |rect| rect.size.y)
}

fn max_scroll(ui: &mut Ui, me: WidgetId) -> f32 {
    let content_height = ui.items(me, ITEMS).len() as f32 * row_height(ui, me);
    (content_height - view_height(ui, me)).max(0.0)
}

impl VirtualList {
    fn update_rows(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let (Some(template), Some(content)) = (ui.templates(me).pop(), ui.part(me, "content")) else { return Ok(()) };
        let items = ui.items(me, ITEMS);
        let (row_height, max_scroll) = (row_height(ui, me), max_scroll(ui, me));
        let scroll = ui.get(me, SCROLL).min(max_scroll);
        let end = ((scroll + view_height(ui, me)) / row_height).ceil() as usize;
        let in_view = (scroll / row_height) as usize..end.min(items.len());

        let block_start = in_view.start / BLOCK * BLOCK;
        ui.put(content, POS, Vec2::new(0.0, block_start as f32 * row_height - scroll));
        ui.set_scrolling(content, max_scroll > 0.0);

        let mut spare: Vec<_> = self.rows.extract_if(.., |index, _| !in_view.contains(index)).collect();
        for index in in_view {
            let names = items.names(index);
            let row = if let Some(&row) = self.rows.get(&index) {
                ui.update_row(row, &names);
                row
            } else if let Some((_, row)) = spare.pop() {
                ui.recycle_row(row, &template, &names)?
            } else {
                let row = ui.create_row(&template, &names)?;
                ui.add(content, row)?;
                row
            };
            // `recycle_row` may have built a new widget, so a reused row is given its size too.
            ui.put(row, WIDTH, "100%");
            ui.put(row, HEIGHT, row_height);
            ui.put(row, POS, Vec2::new(0.0, (index - block_start) as f32 * row_height));
            self.rows.insert(index, row);
        }
        for (_, row) in spare {
            ui.remove(row)?;
        }
        Ok(())
    }
}

impl Widget for VirtualList {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let content = ui.add_part(me, "Panel", "content")?;
        ui.put(content, WIDTH, "100%");
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        ui.request_laid_out(me);
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        let result = self.update_rows(ui, me);
        ui.report_failure(result);
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let distance = match input {
            Input::Wheel(Wheel::Notches(turn), _) => turn.y * NOTCH,
            Input::Wheel(Wheel::Pixels(moved), _) => moved.y / ui.scale(),
            _ => return false,
        };
        let max_scroll = max_scroll(ui, me);
        let scroll = (ui.get(me, SCROLL).min(max_scroll) + distance).clamp(0.0, max_scroll);
        // At either end nothing changes, which leaves the wheel to whatever is around the list.
        ui.edit(me, SCROLL, scroll)
    }
}
