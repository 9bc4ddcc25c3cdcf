//! `checked` and `group`, for the widgets that can be switched on.

use maodian_core::props::CHECKED;
use maodian_core::{Event, Kind, Text, Ui, WidgetId};

maodian_core::properties! {
    /// The properties of a widget that can be one of several.
    pub GROUPED;

    /// Of the widgets in one layout that share this name, only one is checked.
    GROUP: Text = "group", Kind::Text, "", [NOTIFY];
}

/// The other checked widgets of `me`'s group.
fn others_checked(ui: &Ui, me: WidgetId) -> Vec<WidgetId> {
    let group = ui.get(me, GROUP);
    if group.is_empty() {
        return Vec::new();
    }
    let layout_of = |widget| ui.scope_of(widget).map(|scope| scope.layout().clone());
    let top = std::iter::successors(Some(me), |widget| ui.parent(*widget)).last().unwrap_or(me);
    let is_other_checked = |other: &WidgetId| *other != me && ui.get(*other, CHECKED) && ui.get(*other, GROUP) == group;
    ui.descendants(top).filter(is_other_checked).filter(|other| layout_of(*other) == layout_of(me)).collect()
}

/// Switches off the rest of the group if `me` is checked. Call it when `checked` or `group` changes.
pub(crate) fn keep_exclusive(ui: &mut Ui, me: WidgetId) {
    if ui.get(me, CHECKED) {
        for other in others_checked(ui, me) {
            _ = ui.edit(other, CHECKED, false);
        }
    }
}

/// Switches off the siblings of `me`'s type that, like it, have no group, if `me` is checked.
pub(crate) fn keep_alone_among_siblings(ui: &mut Ui, me: WidgetId) {
    let counts = |widget| ui.get(widget, CHECKED) && ui.get(widget, GROUP).is_empty();
    let Some(parent) = ui.parent(me).filter(|_| counts(me)) else { return };
    let is_other_checked =
        |other: &WidgetId| *other != me && ui.type_name(*other) == ui.type_name(me) && counts(*other);
    let others_checked: Vec<WidgetId> = ui.children(parent).filter(is_other_checked).collect();
    for other in others_checked {
        _ = ui.edit(other, CHECKED, false);
    }
}

/// Toggles `me` for a player's click. The checked widget of a group stays checked.
pub(crate) fn toggle(ui: &mut Ui, me: WidgetId) {
    let checked = !ui.get(me, CHECKED) || !ui.get(me, GROUP).is_empty();
    if ui.edit(me, CHECKED, checked) {
        keep_exclusive(ui, me);
        ui.emit(Event::new("change", me).with("value", checked));
    }
}
