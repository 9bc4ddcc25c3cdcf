//! What floats over the text: the handles that fingers select by, and the menu.

use maodian_core::text::Caret;
use maodian_core::{Rect, Ui, Vec2, WidgetId, props};

use super::Surface;
use super::menu::Menu;
use super::pool::new_part;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Handle {
    Start,
    End,
    Caret,
}

/// Each handle's part, and the point of it that hangs from the text.
const HANDLES: [(Handle, &str, &str); 3] = [
    (Handle::Start, "handle-start", "top-right"),
    (Handle::End, "handle-end", "top-left"),
    (Handle::Caret, "handle", "top"),
];

#[derive(Default)]
pub(super) struct Overlay {
    /// The parent of the handles and the menu. It is left-to-right, so that their positions are not mirrored.
    holder: Option<WidgetId>,
    handles: [Option<WidgetId>; 3],
    pub has_handles: bool,
    pub menu: Option<Menu>,
}

impl Overlay {
    pub(super) fn holder(&mut self, ui: &mut Ui, me: WidgetId) -> Option<WidgetId> {
        if self.holder.is_none() {
            let holder = *self.holder.insert(new_part(ui, me, "Panel", "overlay")?);
            ui.put(holder, props::SIZE, "100% 100%");
            ui.put(holder, props::DIRECTION, "ltr");
            ui.put(holder, props::CURSOR, "default");
        }
        self.holder
    }

    pub(super) fn handle_of(&self, part: WidgetId) -> Option<Handle> {
        self.handles.iter().position(|handle| *handle == Some(part)).map(|at| HANDLES[at].0)
    }

    /// Returns whether it was open.
    pub(super) fn close_menu(&mut self, ui: &mut Ui) -> bool {
        self.menu.as_mut().is_some_and(|menu| menu.close(ui))
    }

    pub(super) fn hide(&mut self, ui: &mut Ui, me: WidgetId) {
        self.close_menu(ui);
        if std::mem::take(&mut self.has_handles) {
            ui.request_laid_out(me);
        }
    }
}

impl Surface {
    pub(super) fn show_handles(&mut self, ui: &mut Ui, me: WidgetId) {
        let range = self.selection.range();
        let view = Rect::of_size(self.view_size() + Vec2::splat(1.0));
        for (at, (handle, name, pivot)) in HANDLES.into_iter().enumerate() {
            let caret = match handle {
                Handle::Start => Some(Caret::new(range.start)).filter(|_| !range.is_empty()),
                Handle::End => Some(Caret::upstream(range.end)).filter(|_| !range.is_empty()),
                Handle::Caret => Some(self.selection.head).filter(|_| range.is_empty() && self.mode.is_editable),
            };
            let rect = caret.filter(|_| self.overlay.has_handles).map(|caret| self.rect_of(ui, me, caret));
            let rect = rect.filter(|rect| view.contains(rect.center()));
            if rect.is_some() && self.overlay.handles[at].is_none() {
                let part = self.overlay.holder(ui, me).and_then(|holder| new_part(ui, holder, "Panel", name));
                if let Some(part) = part {
                    for (property, value) in [("popup", "true"), ("hit", "self"), ("pivot", pivot)] {
                        ui.put(part, property, value);
                    }
                }
                self.overlay.handles[at] = part;
            }
            if let Some(part) = self.overlay.handles[at] {
                ui.put(part, props::VISIBLE, rect.is_some());
                let point = rect.map(|rect| rect.end() / ui.scale());
                if let Some(point) = point {
                    ui.put(part, props::POS, [point.x, point.y]);
                }
            }
        }
    }
}
