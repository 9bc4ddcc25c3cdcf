//! Does what a screen reader asks, within what a player could do.

use accesskit::{Action, ActionData, ActionRequest};
use maodian_core::{AccessibleRole, Event, Ime, Key, TextState, Ui, Value, WidgetId};

use crate::node::describe;
use crate::property;
use crate::role::{declared_role, role_of};

/// Carries out a request. Returns `false` if its widget is gone, out of the player's reach, or doesn't offer it.
pub fn act(ui: &mut Ui, request: &ActionRequest) -> bool {
    let widget = WidgetId::from_bits(request.target_node.0);
    let Some(widget) = widget.filter(|widget| ui.is_shown(*widget) && !ui.is_behind_modal(*widget)) else {
        return false;
    };
    let node = role_of(ui, widget).and_then(|role| describe(ui, widget, role));
    let Some(node) = node.filter(|node| node.supports_action(request.action)) else { return false };
    match (request.action, &request.data, node.numeric_value()) {
        (Action::Focus, ..) => return ui.focus(widget),
        (Action::Click, ..) => ui.emit(Event::new("click", widget).with("clicks", 1)),
        (Action::ScrollIntoView, ..) => ui.reveal(widget, None),
        (Action::Increment | Action::Decrement, ..) => return step(ui, widget, request.action == Action::Increment),
        (Action::SetValue, Some(ActionData::NumericValue(number)), Some(_)) if number.is_finite() => {
            let low = node.min_numeric_value().unwrap_or(f64::MIN);
            set_number(ui, widget, number.min(node.max_numeric_value().unwrap_or(f64::MAX)).max(low));
        }
        // As an input method's text, it goes through the field's limits and its history.
        (Action::SetValue, Some(ActionData::Value(text)), None) => {
            return ui.focus(widget)
                && ui.ime(Ime::Replace(TextState::new(text.to_string(), text.len()..text.len(), None)));
        }
        _ => return false,
    }
    true
}

fn step(ui: &mut Ui, widget: WidgetId, is_up: bool) -> bool {
    let is_upright =
        declared_role(ui, widget) == Some(AccessibleRole::SpinButton) || property(ui, widget, "vertical").is_truthy();
    let is_mirrored = ui.view(widget).is_some_and(|view| view.is_mirrored());
    let key = match is_upright {
        true => [Key::Down, Key::Up][usize::from(is_up)],
        false => [Key::Left, Key::Right][usize::from(is_up != is_mirrored)],
    };
    ui.focus(widget) && ui.key_down(key) | ui.key_up(key)
}

fn set_number(ui: &mut Ui, widget: WidgetId, number: f64) {
    if ui.edit(widget, "value", number) {
        let number = Value::from(number);
        ui.emit(Event::new("change", widget).with("value", number.as_int().map_or(number, Value::Int)));
    }
}
