//! A row of menus, whose items' shortcuts work while it is shown.

use maodian_core::props::{MODAL, VISIBLE};
use maodian_core::{AccessibleRole, Event, Key, ListenerId, Modifiers, PropertyKey, Ui, Widget, WidgetId, WidgetType};

use super::item::SHORTCUT;
use crate::controls::{ancestors, is_a, is_usable};

pub(crate) fn widget_type() -> WidgetType {
    let doc = "A row of `Menu`s. While it is shown, the `shortcut` of any item in them clicks that item.";
    WidgetType::new("MenuBar", doc, MenuBar::default).role(AccessibleRole::MenuBar).hears_showing()
}

#[derive(Default)]
struct MenuBar {
    listener: Option<ListenerId>,
}

fn item_for(ui: &Ui, bar: WidgetId, event: &Event) -> Option<WidgetId> {
    let key = Key::parse(event.field("key").as_str()?)?;
    let modal = std::iter::once(event.target).chain(ancestors(ui, event.target)).find(|above| ui.get(*above, MODAL));
    let is_typing = ui.holds_keys() && modal.is_none();
    let is_plain = (event.modifiers - Modifiers::SHIFT).is_empty() && !matches!(key, Key::Function(_));
    if modal.is_some_and(|modal| !ui.is_within(bar, modal)) || is_typing && is_plain {
        return None;
    }
    let is_offered = |item: WidgetId| {
        let mut lineage = std::iter::once(item).chain(ancestors(ui, item));
        !ui.has_state(item, "disabled") && lineage.all(|widget| ui.get(widget, VISIBLE))
    };
    let has_chord = |item| Key::parse_chord(&ui.get(item, SHORTCUT)) == Some((key, event.modifiers));
    ui.descendants(bar).find(|item| is_a(ui, *item, "MenuItem") && has_chord(*item) && is_offered(*item))
}

impl Widget for MenuBar {
    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        if self.listener.is_some() {
            return;
        }
        let listener = ui.on_for(me, ui.root(), "key", move |ui, event| {
            if let Some(item) = item_for(ui, me, event).filter(|_| is_usable(ui, me) && !event.is_stopped()) {
                event.stop();
                ui.emit(Event::new("click", item).with("clicks", 1));
            }
            Ok(())
        });
        self.listener = listener.ok();
    }
}
