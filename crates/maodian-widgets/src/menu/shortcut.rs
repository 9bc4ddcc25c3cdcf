//! Clicking a menu's item by its `shortcut`.

use maodian_core::props::{MODAL, VISIBLE};
use maodian_core::{Event, Key, Modifiers, Ui, WidgetId};

use super::item::SHORTCUT;
use crate::controls::{ancestors, is_a, is_usable};

/// The item in `menus`, a bar or a context menu, that a `key` event should click.
pub(super) fn item_for(ui: &Ui, menus: WidgetId, event: &Event) -> Option<WidgetId> {
    if event.is_stopped() || !is_usable(ui, menus) {
        return None;
    }
    let key = Key::parse(event.field("key").as_str()?)?;
    let modal = std::iter::once(event.target).chain(ancestors(ui, event.target)).find(|above| ui.get(*above, MODAL));
    let is_typing = ui.holds_keys() && modal.is_none();
    let is_plain = (event.modifiers - Modifiers::SHIFT).is_empty() && !matches!(key, Key::Function(_));
    if modal.is_some_and(|modal| !ui.is_within(menus, modal)) || is_typing && is_plain {
        return None;
    }
    let is_offered = |item: WidgetId| {
        let mut lineage = std::iter::once(item).chain(ancestors(ui, item));
        !ui.has_state(item, "disabled") && lineage.all(|widget| ui.get(widget, VISIBLE))
    };
    let has_chord = |item| Key::parse_chord(&ui.get(item, SHORTCUT)) == Some((key, event.modifiers));
    ui.descendants(menus).find(|item| is_a(ui, *item, "MenuItem") && has_chord(*item) && is_offered(*item))
}

/// Clicks `item` in answer to a `key` event, which then goes no further.
pub(super) fn click(ui: &mut Ui, item: WidgetId, key_event: &mut Event) {
    key_event.stop();
    ui.emit(Event::new("click", item).with("clicks", 1));
}
