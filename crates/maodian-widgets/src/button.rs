//! `Button`: something to click.

use maodian_core::props::{CHECKABLE, FOCUSABLE, WRAP};
use maodian_core::{AccessibleRole, Event, Kind, Painter, PropertyKey, Ui, Vec2, View, Widget, WidgetId, WidgetType};

use crate::caption::{CAPTION, Caption, OVERFLOW, TEXT, TEXT_ALIGN};
use crate::choice::{self, GROUP, GROUPED};
use crate::writing_mode::WITH_WRITING_MODE;

maodian_core::properties! {
    /// A button's properties, beside a caption's, `checked` and `group`.
    pub BUTTON;

    /// Whether a click switches `checked`. A button in a `group` is checked by a click even without it.
    TOGGLE: bool = "toggle", Kind::Bool, "false", [];
}

/// The caption is allocated on first use, because most buttons in a bag or an action bar have no text.
#[derive(Default)]
struct Button(Option<Box<Caption>>);

pub(crate) fn widget_type() -> WidgetType {
    WidgetType::new("Button", "Something to click, with text, children or both.", Button::default)
        .role(AccessibleRole::Button)
        .properties(CAPTION)
        .properties(WITH_WRITING_MODE)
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
        // In a small button, the padding shrinks before the text is cut.
        let bounds = painter.bounds();
        let caption = self.0.get_or_insert_default();
        let mut padding = painter.padding();
        let lack = (caption.measure(painter, None) + padding.total() - bounds.size).max(Vec2::ZERO) * 0.5;
        let less = |side: f32, lack: f32| (side - lack.ceil()).max(0.0);
        padding.left = less(padding.left, lack.x);
        padding.right = less(padding.right, lack.x);
        padding.top = less(padding.top, lack.y);
        padding.bottom = less(padding.bottom, lack.y);
        caption.paint_in(painter, bounds.inset(padding), false);
    }

    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {
        if event.name == "click" && (ui.get(me, TOGGLE) || !ui.get(me, GROUP).is_empty()) {
            choice::toggle(ui, me);
        }
    }
}
