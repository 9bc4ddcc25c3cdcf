//! A row of menus, whose items' shortcuts work while it is shown.

use maodian_core::{AccessibleRole, ListenerId, PropertyKey, Ui, Widget, WidgetId, WidgetType};

use super::shortcut;

pub(crate) fn widget_type() -> WidgetType {
    let doc = "A row of `Menu`s. While it is shown, the `shortcut` of any item in them clicks that item.";
    WidgetType::new("MenuBar", doc, MenuBar::default).role(AccessibleRole::MenuBar).hears_showing()
}

#[derive(Default)]
struct MenuBar {
    listener: Option<ListenerId>,
}

impl Widget for MenuBar {
    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        if self.listener.is_some() {
            return;
        }
        let listener = ui.on_for(me, ui.root(), "key", move |ui, event| {
            if let Some(item) = shortcut::item_for(ui, me, event) {
                shortcut::click(ui, item, event);
            }
            Ok(())
        });
        self.listener = listener.ok();
    }
}
