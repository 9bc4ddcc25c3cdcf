//! The manual's virtual list, which uses nothing but the public API.

use maodian_core::{
    AccessibleRole, Input, Kind, Pointer, PropertyKey, Result, Ui, Value, Vec2, Wheel, Widget, WidgetId, WidgetType,
    props,
};

maodian_core::properties! {
    PROPERTIES;
    /// The items.
    ITEMS: Value = "items", Kind::Data, "", [NOTIFY] [ITEMS];
    /// The index of the first item in view, from 0.
    FIRST: i64 = "first", Kind::Integer, "0", [NOTIFY];
}

const ROW_HEIGHT: f32 = 20.0;

fn widget_type() -> WidgetType {
    WidgetType::new("Log", "Builds only the rows that are in view.", Log::default)
        .properties(PROPERTIES)
        .default(props::CLIP, "true")
        .takes_templates()
        .hears_layout()
        .role(AccessibleRole::ListBox)
}

#[derive(Default)]
struct Log {
    /// The rows from the top down, each with the index of the item that it shows.
    rows: Vec<(usize, WidgetId)>,
}

impl Log {
    fn update_rows(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let (Some(template), Some(rect)) = (ui.templates(me).pop(), ui.local_rect(me)) else { return Ok(()) };
        let items = ui.items(me, ITEMS);
        let first = usize::try_from(ui.get(me, FIRST)).unwrap_or(0).min(items.len());
        let in_view = first..items.len().min(first + (rect.size.y / ROW_HEIGHT).ceil() as usize);

        let (kept, mut spare): (Vec<_>, Vec<_>) = self.rows.drain(..).partition(|(index, _)| in_view.contains(index));
        for index in in_view {
            let names = items.names(index);
            let row = if let Some(&(_, row)) = kept.iter().find(|(shown, _)| *shown == index) {
                ui.update_row(row, &names);
                row
            } else if let Some((_, row)) = spare.pop() {
                ui.recycle_row(row, &template, &names)?
            } else {
                let row = ui.create_row(&template, &names)?;
                ui.add(me, row)?;
                row
            };
            ui.put(row, props::POS, Vec2::new(0.0, (index - first) as f32 * ROW_HEIGHT));
            self.rows.push((index, row));
        }
        for (_, row) in spare {
            ui.remove(row)?;
        }
        Ok(())
    }
}

impl Widget for Log {
    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        ui.request_laid_out(me);
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        let result = self.update_rows(ui, me);
        ui.report_failure(result);
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let Input::Wheel(Wheel::Notches(turn), _) = input else { return false };
        let last = ui.items(me, ITEMS).len().saturating_sub(1) as i64;
        let first = ui.get(me, FIRST).saturating_add(turn.y as i64).clamp(0, last);
        ui.edit(me, FIRST, first)
    }
}

#[test]
fn the_manual_shows_this_code() {
    let (_, rest) = include_str!("../../../../docs/writing-widgets.md").rsplit_once("```rust").unwrap();
    let (code, _) = rest.split_once("```").unwrap();
    let (_imports, code) = code.split_once("\n\n").unwrap();
    let code = code.replace("maodian::", "maodian_core::");
    assert!(code.contains("impl Widget for Log") && include_str!("virtual_list.rs").contains(&code));
}

/// The `tag` of each row, from the top down.
fn shown(ui: &mut Ui, log: WidgetId) -> Vec<i64> {
    ui.update(0.0);
    let mut rows: Vec<_> = ui.children(log).collect();
    rows.sort_by_key(|row| ui.rect(*row).unwrap().origin.y as i64);
    rows.into_iter().map(|row| ui.value(row, "tag").unwrap().as_int().unwrap()).collect()
}

#[test]
fn it_builds_the_rows_in_view_and_follows_the_wheel_and_the_data() {
    let mut ui = Ui::new();
    ui.register(WidgetType::new("Box", "", || ())).unwrap();
    ui.register(widget_type()).unwrap();
    ui.set_data("lines", Value::list(0..10_000)).unwrap();
    let layout = r#"<Layout><Log size="100 50" items="{lines}"><Box size="100 20" tag="{item}"/></Log></Layout>"#;
    let log = ui.open_text("main.xml", layout).unwrap();
    assert_eq!(shown(&mut ui, log), [0, 1, 2]);

    ui.pointer_move(Pointer::Mouse, Vec2::new(10.0, 10.0));
    ui.wheel(Wheel::Notches(Vec2::new(0.0, 2.0)));
    assert_eq!(shown(&mut ui, log), [2, 3, 4]);

    ui.set_data("lines", Value::list([7, 8, 9])).unwrap();
    assert_eq!(shown(&mut ui, log), [9]);
    assert!(ui.take_diagnostics().is_empty());
}
