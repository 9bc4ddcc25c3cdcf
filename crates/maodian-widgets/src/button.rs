//! `Button`: something to click.

use maodian_core::props::{CHECKABLE, FOCUSABLE, WRAP};
use maodian_core::{Event, Kind, Painter, PropertyKey, Ui, Vec2, View, Widget, WidgetId, WidgetType};

use crate::caption::{CAPTION, Caption, OVERFLOW, TEXT, TEXT_ALIGN};
use crate::choice::{self, GROUP, GROUPED};

maodian_core::properties! {
    /// A button's properties, beside a caption's, `checked` and `group`.
    pub BUTTON;

    /// Whether a click switches `checked`. In a `group`, a click checks it anyway.
    TOGGLE: bool = "toggle", Kind::Bool, "false", [];
}

/// Most buttons in a bag or an action bar have no text, and keep no room for it.
#[derive(Default)]
struct Button(Option<Box<Caption>>);

pub(crate) fn widget_type() -> WidgetType {
    WidgetType::new("Button", "Something to click, with text, children or both.", Button::default)
        .properties(CAPTION)
        .properties(CHECKABLE)
        .properties(GROUPED)
        .properties(BUTTON)
        .default(FOCUSABLE, "true")
        .default(TEXT_ALIGN, "center")
        .default(WRAP, "false")
        .default(OVERFLOW, "ellipsis")
        .theme(include_str!("button.xml"))
}

impl Widget for Button {
    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        choice::keep_exclusive(ui, me);
    }

    fn measure(&mut self, view: &mut View, width: Option<f32>) -> Vec2 {
        if view.find(TEXT).is_none() { Vec2::ZERO } else { self.0.get_or_insert_default().measure(view, width) }
    }

    fn paint(&mut self, painter: &mut Painter) {
        if painter.find(TEXT).is_none() {
            return;
        }
        // A small button gives up its padding before its text.
        let (bounds, caption) = (painter.bounds(), self.0.get_or_insert_default());
        let mut padding = painter.padding();
        let lack = (caption.measure(painter, None) + padding.total() - bounds.size).max(Vec2::ZERO) * 0.5;
        let less = |side: f32, lack: f32| (side - lack.ceil()).max(0.0);
        (padding.left, padding.right) = (less(padding.left, lack.x), less(padding.right, lack.x));
        (padding.top, padding.bottom) = (less(padding.top, lack.y), less(padding.bottom, lack.y));
        caption.paint_in(painter, bounds.inset(padding), false);
    }

    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {
        if event.name == "click" && (ui.get(me, TOGGLE) || !ui.get(me, GROUP).is_empty()) {
            choice::toggle(ui, me);
        }
    }
}
