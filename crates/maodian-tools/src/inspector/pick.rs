//! Finds the widget that is seen at a point, whether or not it takes the pointer.

use maodian_core::{Ui, Vec2, WidgetId, props};

fn lineage(ui: &Ui, widget: WidgetId) -> impl Iterator<Item = WidgetId> {
    std::iter::successors(Some(widget), |widget| ui.parent(*widget)).filter(|widget| *widget != ui.root())
}

fn is_cut_off(ui: &mut Ui, widget: WidgetId, point: Vec2) -> bool {
    let mut line: Vec<_> = lineage(ui, widget).collect();
    line.truncate(line.iter().position(|widget| ui.get(*widget, props::POPUP)).map_or(usize::MAX, |at| at + 1));
    line.into_iter().any(|it| ui.get(it, props::CLIP) && ui.drawn_rect(it).is_some_and(|rect| !rect.contains(point)))
}

/// The smallest there that doesn't lie behind the one that takes the pointer. `at` is in device pixels.
pub(super) fn pick(ui: &mut Ui, at: Vec2) -> Option<WidgetId> {
    let point = at / ui.scale();
    let (hit, shown) =
        (ui.widget_at(point), ui.descendants(ui.root()).filter(|it| ui.is_shown(*it)).collect::<Vec<_>>());
    let mut found = Vec::new();
    for (order, widget) in shown.into_iter().enumerate() {
        let rect = ui.drawn_rect(widget).unwrap_or_default();
        if rect.contains(point) && !is_cut_off(ui, widget, point) {
            let layer = lineage(ui, widget).last().map(|top| ui.get(top, props::LAYER) as usize);
            found.push(((layer, order), rect.size.x * rect.size.y, widget));
        }
    }
    let floor = found.iter().find(|(.., widget)| Some(*widget) == hit).map(|(depth, ..)| *depth);
    let in_front = found.into_iter().rev().filter(|(depth, ..)| Some(*depth) >= floor);
    in_front.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(.., widget)| widget).or(hit)
}
