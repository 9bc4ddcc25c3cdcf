//! `ScrollView`: shows a part of children that need more room than it has.

use maodian_core::{AccessibleRole, Input, PropertyKey, Result, Ui, Value, Widget, WidgetId, WidgetType, props};

use super::Scroller;

pub(crate) fn widget_type() -> WidgetType {
    let doc = "Shows a part of its children, and scrolls to the rest. It is `overflowing` while they don't fit.";
    Scroller::declare(WidgetType::new("ScrollView", doc, ScrollView::default).role(AccessibleRole::ScrollView))
        .hears_children()
        .hears_showing()
        .theme(include_str!("view.xml"))
}

#[derive(Default)]
struct ScrollView(Scroller);

impl Widget for ScrollView {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        self.0.created(ui, me)?;
        ui.set_content(me, self.0.content())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        // An offset that was given while it was hidden is still waiting.
        if property == props::VISIBLE {
            ui.request_laid_out(me);
        }
        self.0.changed(ui, me, property);
    }

    fn children_changed(&mut self, ui: &mut Ui, me: WidgetId) {
        ui.request_laid_out(me);
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        let extent = ui.content_extent(self.0.content());
        self.0.set_extent(ui, me, [extent.x.into(), extent.y.into()]);
        self.0.show_overflow(ui, me);
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        // The widget to reveal may just have grown, so update the extent first.
        if matches!(input, Input::Reveal(_)) {
            self.laid_out(ui, me);
        }
        self.0.input(ui, me, input)
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        self.0.tick(ui, me);
    }

    fn read(&mut self, _: &mut Ui, _: WidgetId, property: PropertyKey) -> Value {
        self.0.read(property)
    }

    fn call(&mut self, ui: &mut Ui, me: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        self.0.call(ui, me, method, arguments)
    }
}
