//! Parts that are plain rectangles, made as they are needed.

use maodian_core::{Length, Rect, Ui, WidgetId, props};

#[derive(Default)]
pub(super) struct Pool {
    parts: Vec<WidgetId>,
    shown: usize,
}

impl Pool {
    /// Shows a part named `name` on each of `rects`, which are in device pixels, and hides the rest.
    pub(super) fn show(&mut self, ui: &mut Ui, parent: WidgetId, name: &'static str, z: f32, rects: &[Rect]) {
        while self.parts.len() < rects.len() {
            let Some(part) = new_part(ui, parent, "Panel", name) else { break };
            ui.put(part, props::Z, z);
            self.parts.push(part);
        }
        for (at, part) in self.parts.iter().enumerate().take(self.shown.max(rects.len())) {
            ui.put(*part, props::VISIBLE, at < rects.len());
            if let Some(rect) = rects.get(at) {
                place(ui, *part, *rect);
            }
        }
        self.shown = rects.len();
    }
}

pub(in crate::text) fn new_part(
    ui: &mut Ui,
    parent: WidgetId,
    type_name: &str,
    name: &'static str,
) -> Option<WidgetId> {
    let made = ui.add_part(parent, type_name, name);
    ui.report_failure(made)
}

/// Puts a part on a rectangle in device pixels.
pub(super) fn place(ui: &mut Ui, part: WidgetId, rect: Rect) {
    let scale = ui.scale();
    ui.put(part, props::POS, [rect.origin.x / scale, rect.origin.y / scale]);
    ui.put(part, props::WIDTH, Length::units(rect.size.x / scale));
    ui.put(part, props::HEIGHT, Length::units(rect.size.y / scale));
}
