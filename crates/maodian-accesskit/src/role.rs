//! What each widget is to a screen reader.

use accesskit::Role;
use maodian_core::{AccessibleRole, Ui, WidgetId, props};

use crate::name::text;
use crate::property;

/// The role that a widget's type declares.
pub(crate) fn declared_role(ui: &Ui, widget: WidgetId) -> Option<AccessibleRole> {
    Some(ui.widget_type_of(widget)?.accessible_role())
}

/// The role that a part's owner declares for it.
fn declared_role_as_part(ui: &Ui, widget: WidgetId) -> Option<AccessibleRole> {
    let part = ui.part_name(widget)?;
    ui.widget_type_of(ui.parent(widget)?)?.accessible_role_of_part(part)
}

/// `None` for what only arranges or decorates. A part is described only if it is a control or its owner gives it a role.
pub(crate) fn role_of(ui: &mut Ui, widget: WidgetId) -> Option<Role> {
    let is_part = ui.part_name(widget).is_some();
    let declared = match declared_role_as_part(ui, widget) {
        Some(role) => role,
        None => declared_role(ui, widget).filter(|role| !is_part || is_described_as_part(*role))?,
    };
    Some(match declared {
        AccessibleRole::Group => Role::Group,
        AccessibleRole::Label => Role::Label,
        AccessibleRole::Button => Role::Button,
        AccessibleRole::CheckBox => Role::CheckBox,
        AccessibleRole::RadioButton => Role::RadioButton,
        AccessibleRole::Slider => Role::Slider,
        AccessibleRole::SpinButton => Role::SpinButton,
        AccessibleRole::ProgressIndicator => Role::ProgressIndicator,
        AccessibleRole::ComboBox => Role::ComboBox,
        AccessibleRole::MenuBar => Role::MenuBar,
        AccessibleRole::Menu => Role::Menu,
        AccessibleRole::Dialog => Role::Dialog,
        AccessibleRole::Tooltip => Role::Tooltip,
        AccessibleRole::TabList => Role::TabList,
        AccessibleRole::Tab => Role::Tab,
        AccessibleRole::TabPanel => Role::TabPanel,
        AccessibleRole::ScrollView => Role::ScrollView,
        AccessibleRole::ListBox => Role::ListBox,
        AccessibleRole::ListBoxOption => Role::ListBoxOption,
        AccessibleRole::Tree => Role::Tree,
        AccessibleRole::TreeItem => Role::TreeItem,
        AccessibleRole::Table if ui.has_state(widget, "can-select") => Role::Grid,
        AccessibleRole::Table => Role::Table,
        AccessibleRole::Row => Role::Row,
        AccessibleRole::Cell if ui.parent(widget).is_some_and(|table| ui.has_state(table, "can-select")) => {
            Role::GridCell
        }
        AccessibleRole::Cell => Role::Cell,
        AccessibleRole::ColumnHeader => Role::ColumnHeader,
        AccessibleRole::Splitter => Role::Splitter,
        AccessibleRole::MenuItem if !text(ui, widget, "group").is_empty() => Role::MenuItemRadio,
        AccessibleRole::MenuItem if property(ui, widget, "checkable").is_truthy() => Role::MenuItemCheckBox,
        AccessibleRole::MenuItem | AccessibleRole::MenuOpener => Role::MenuItem,
        AccessibleRole::TextInput if property(ui, widget, "password").is_truthy() => Role::PasswordInput,
        AccessibleRole::TextInput if property(ui, widget, "multiline").is_truthy() => Role::MultilineTextInput,
        AccessibleRole::TextInput => Role::TextInput,
        AccessibleRole::Hidden => return None,
        _ if ui.get(widget, props::FOCUSABLE) || ui.has_handler(widget, "click") => Role::Button,
        _ if ui.get(widget, props::ALT).is_empty() => return None,
        AccessibleRole::Image => Role::Image,
        _ => Role::Group,
    })
}

/// A menu item is missing here because, as a part, it is a menu's title, and the menu itself is described.
fn is_described_as_part(role: AccessibleRole) -> bool {
    use AccessibleRole::*;
    matches!(
        role,
        Button | CheckBox | RadioButton | Slider | SpinButton | ProgressIndicator | ComboBox | MenuOpener | TextInput
    )
}

/// Whether the labels inside it make its name, and so are not read again.
pub(crate) fn is_named_by_content(role: Role) -> bool {
    use Role::*;
    matches!(role, Button | CheckBox | RadioButton | Tab | ListBoxOption | TreeItem | Tooltip)
        || matches!(role, Row | Cell | GridCell | ColumnHeader)
        || is_menu_item(role)
}

pub(crate) fn is_menu_item(role: Role) -> bool {
    matches!(role, Role::MenuItem | Role::MenuItemCheckBox | Role::MenuItemRadio)
}

pub(crate) fn is_text_field(role: Role) -> bool {
    matches!(role, Role::TextInput | Role::MultilineTextInput | Role::PasswordInput)
}
