//! Finds the widget that is seen at a point, whether or not it takes the pointer.

use maodian_core::{Ui, Vec2, WidgetId, props};

/// A widget and its ancestors, without the root.
fn self_and_ancestors(ui: &Ui, widget: WidgetId) -> impl Iterator<Item = WidgetId> {
    std::iter::successors(Some(widget), |widget| ui.parent(*widget)).filter(|widget| *widget != ui.root())
}

/// Whether a widget or an ancestor clips `point` away. Clips outside a popup don't apply to it.
fn is_clipped(ui: &mut Ui, widget: WidgetId, point: Vec2) -> bool {
    let mut line: Vec<_> = self_and_ancestors(ui, widget).collect();
    line.truncate(line.iter().position(|widget| ui.get(*widget, props::POPUP)).map_or(usize::MAX, |at| at + 1));
    line.into_iter().any(|it| ui.get(it, props::CLIP) && ui.drawn_rect(it).is_some_and(|rect| !rect.contains(point)))
}

/// The smallest widget at a point, leaving out those behind the widget that takes the pointer. `at` is in device
/// pixels.
pub(super) fn pick(ui: &mut Ui, at: Vec2) -> Option<WidgetId> {
    let point = at / ui.scale();
    let hit = ui.widget_at(point);
    let shown = ui.descendants(ui.root()).filter(|it| ui.is_shown(*it)).collect::<Vec<_>>();
    let mut found = Vec::new();
    for (order, widget) in shown.into_iter().enumerate() {
        let rect = ui.drawn_rect(widget).unwrap_or_default();
        if rect.contains(point) && !is_clipped(ui, widget, point) {
            let layer = self_and_ancestors(ui, widget).last().map(|top| ui.get(top, props::LAYER) as usize);
            found.push(((layer, order), rect.size.x * rect.size.y, widget));
        }
    }
    let hit_depth = found.iter().find(|(.., widget)| Some(*widget) == hit).map(|(depth, ..)| *depth);
    let in_front = found.into_iter().rev().filter(|(depth, ..)| Some(*depth) >= hit_depth);
    in_front.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(.., widget)| widget).or(hit)
}
