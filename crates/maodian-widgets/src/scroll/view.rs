//! `ScrollView`: shows a part of children that need more room than it has.

mod zoom;

use maodian_core::{AccessibleRole, Input, PropertyKey, Result, Ui, Value, Widget, WidgetId, WidgetType, props};

use self::zoom::{ZOOM, ZOOMING, Zoom};
use super::Scroller;

pub(crate) fn widget_type() -> WidgetType {
    let doc = "Shows a part of its children, and scrolls to the rest. It is `overflowing` while they don't fit, and \
               `zoomable` while `min-zoom` is below `max-zoom`.";
    Scroller::declare(WidgetType::new("ScrollView", doc, ScrollView::default).role(AccessibleRole::ScrollView))
        .properties(ZOOMING)
        .method("zoom_to", "`(zoom, x, y)`: zooms about a point of the screen, by default the view's middle.")
        .event("zoom", "Its zoom changed, for any reason: `event.zoom`. It doesn't bubble.")
        .hears_children()
        .hears_showing()
        .theme(include_str!("view.xml"))
}

#[derive(Default)]
struct ScrollView {
    scroller: Scroller,
    zoom: Zoom,
}

impl ScrollView {
    /// Tells the scroller how far the zoomed content reaches.
    fn fit_extent(&mut self, ui: &mut Ui, me: WidgetId) {
        let extent = ui.content_extent(self.scroller.content());
        self.scroller.set_extent(ui, me, [extent.x, extent.y].map(|length| f64::from(length) * self.zoom.factor()));
        self.scroller.show_overflow(ui, me);
        if self.zoom.is_open_to_player() {
            _ = ui.set_state(me, "zoom-needs-focus", !ui.has_focusable(self.scroller.content()));
        }
    }
}

impl Widget for ScrollView {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        self.scroller.created(ui, me)?;
        ui.set_content(me, self.scroller.content())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        // An offset that was given while it was hidden is still waiting.
        if property == props::VISIBLE {
            ui.request_laid_out(me);
        }
        self.note_write(ui, me, property);
        self.scroller.changed(ui, me, property);
    }

    fn children_changed(&mut self, ui: &mut Ui, me: WidgetId) {
        ui.request_laid_out(me);
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        self.follow_zoom(ui, me);
        self.fit_extent(ui, me);
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        // The widget to reveal may just have grown, so update the extent first.
        if matches!(input, Input::Reveal(_)) {
            self.laid_out(ui, me);
        }
        self.zoom.is_open_to_player() && self.zoom_by_input(ui, me, input) || self.scroller.input(ui, me, input)
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        self.scroller.tick(ui, me);
    }

    fn read(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) -> Value {
        if property == ZOOM { zoom::current(ui, me).into() } else { self.scroller.read(property) }
    }

    fn call(&mut self, ui: &mut Ui, me: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        // A zoom that was written just before decides what the offsets mean.
        self.apply_written_zoom(ui, me);
        if method == "zoom_to" {
            return self.zoom_to(ui, me, arguments).map(|()| Value::Nil);
        }
        self.scroller.call(ui, me, method, arguments)
    }
}
