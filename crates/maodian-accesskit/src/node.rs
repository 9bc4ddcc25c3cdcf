//! One widget's name, value, states and actions.

use accesskit::{Action, HasPopup, Node, Rect, Role, SortDirection, Toggled};
use maodian_core::{AccessibleRole, Ui, Value, WidgetId, props};

use crate::name::{name_of, text};
use crate::property;
use crate::role::{declared_role, is_menu_item, is_named_by_content, is_text_field};

/// `None` for a label with nothing to say.
pub(crate) fn describe(ui: &mut Ui, widget: WidgetId, role: Role) -> Option<Node> {
    let (mut node, name) = (Node::new(role), name_of(ui, widget, role));
    let tooltip = ui.get(widget, props::TOOLTIP);
    if !tooltip.is_empty() && name.as_deref() != Some(&tooltip) {
        node.set_description(tooltip.as_str());
    }
    match name {
        _ if role == Role::Label => node.set_value(name?),
        Some(name) => node.set_label(name),
        None => {}
    }
    if let Some(rect) = ui.drawn_rect(widget) {
        let [x0, y0, x1, y1] = rect.edges().map(|edge| f64::from(edge * ui.scale()));
        node.set_bounds(Rect { x0, y0, x1, y1 });
    }
    add_value(ui, widget, &mut node);
    add_states(ui, widget, &mut node);
    add_table_facts(ui, widget, &mut node);
    if ui.has_state(widget, "disabled") {
        node.set_disabled();
    } else {
        add_actions(ui, widget, &mut node);
    }
    Some(node)
}

fn add_value(ui: &mut Ui, widget: WidgetId, node: &mut Node) {
    match node.role() {
        Role::ProgressIndicator if property(ui, widget, "indeterminate").is_truthy() => {}
        Role::Slider | Role::SpinButton | Role::ProgressIndicator => {
            let setters: [fn(&mut Node, f64); 3] =
                [Node::set_numeric_value, Node::set_min_numeric_value, Node::set_max_numeric_value];
            for (name, set) in ["value", "min", "max"].into_iter().zip(setters) {
                if let Some(number) = property(ui, widget, name).as_number() {
                    set(node, number);
                }
            }
        }
        Role::PasswordInput => node.set_value("•".repeat(text(ui, widget, "text").chars().count())),
        Role::TextInput | Role::MultilineTextInput | Role::ComboBox => node.set_value(text(ui, widget, "text")),
        _ => {}
    }
    let placeholder = text(ui, widget, "placeholder");
    if !placeholder.is_empty() {
        node.set_placeholder(placeholder);
    }
}

fn add_states(ui: &mut Ui, widget: WidgetId, node: &mut Node) {
    let (role, is_checked) = (node.role(), ui.has_state(widget, "checked"));
    let toggles = match role {
        Role::CheckBox | Role::RadioButton | Role::MenuItemCheckBox | Role::MenuItemRadio => true,
        Role::Button => is_checked || property(ui, widget, "toggle").is_truthy(),
        _ => false,
    };
    if toggles {
        node.set_toggled(if ui.has_state(widget, "mixed") { Toggled::Mixed } else { is_checked.into() });
    }
    if matches!(role, Role::Tab | Role::ListBoxOption | Role::TreeItem) {
        node.set_selected(ui.has_state(widget, "selected"));
    }
    if role == Role::ComboBox || declared_role(ui, widget) == Some(AccessibleRole::MenuOpener) {
        node.set_has_popup(if role == Role::ComboBox { HasPopup::Listbox } else { HasPopup::Menu });
        node.set_expanded(ui.has_state(widget, "open"));
    }
    if ui.has_state(widget, "read-only") {
        node.set_read_only();
    }
    if ui.get(widget, props::MODAL) {
        node.set_modal();
    }
}

/// Only the rows in view exist, so a reader is told how many there are, and which each one is. The header is row 0.
fn add_table_facts(ui: &mut Ui, widget: WidgetId, node: &mut Node) {
    let whole = |value: Value| value.as_int().and_then(|number| usize::try_from(number).ok()).unwrap_or(0);
    match (node.role(), ui.parent(widget)) {
        (Role::Table | Role::Grid, _) => {
            node.set_row_count(whole(property(ui, widget, "count")) + 1);
            node.set_column_count(ui.children(widget).filter(|column| ui.get(*column, props::VISIBLE)).count());
        }
        (Role::Row, Some(table)) => {
            let index = whole(ui.call(table, "index_of", &[widget.into()]).unwrap_or_default());
            node.set_row_index(index);
            if index > 0 && ui.has_state(table, "can-select") {
                node.set_selected(ui.has_state(widget, "selected"));
            }
        }
        (Role::ColumnHeader, _) if ui.has_state(widget, "sorted") => {
            let is_descending = ui.has_state(widget, "descending");
            node.set_sort_direction(if is_descending { SortDirection::Descending } else { SortDirection::Ascending });
        }
        _ => {}
    }
}

fn add_actions(ui: &Ui, widget: WidgetId, node: &mut Node) {
    let role = node.role();
    let is_range = matches!(role, Role::Slider | Role::SpinButton);
    let offers = [
        (Action::Focus, ui.get(widget, props::FOCUSABLE) || is_range || is_menu_item(role)),
        (Action::Click, role == Role::ComboBox || role != Role::Tooltip && is_named_by_content(role)),
        (Action::Increment, is_range),
        (Action::Decrement, is_range),
        (Action::SetValue, is_range || is_text_field(role) && !node.is_read_only()),
        (Action::ScrollIntoView, true),
    ];
    for (action, is_offered) in offers {
        if is_offered {
            node.add_action(action);
        }
    }
}
