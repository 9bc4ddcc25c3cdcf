//! What each widget is to a screen reader.

use accesskit::Role;
use maodian_core::{Ui, WidgetId, props};

use crate::property;

/// `None` for what only arranges or decorates. A type from another crate is a button if it can be focused or clicked.
pub(crate) fn role_of(ui: &mut Ui, widget: WidgetId) -> Option<Role> {
    if let Some(part) = ui.part_name(widget) {
        return role_of_part(part, ui.type_name(ui.parent(widget)?)?).or_else(|| role_of_control(ui, widget));
    }
    role_of_control(ui, widget).or_else(|| {
        Some(match ui.type_name(widget)? {
            "Dialog" | "TutorialMask" => Role::Dialog,
            "Tooltip" => Role::Tooltip,
            "MenuBar" => Role::MenuBar,
            "Tab" => Role::TabPanel,
            "ScrollView" => Role::ScrollView,
            "List" => Role::ListBox,
            "Tree" => Role::Tree,
            "Splitter" => Role::Splitter,
            "ColorPicker" | "Joystick" => Role::Group,
            "Label" | "RichText" => Role::Label,
            "Tabs" | "ContextMenu" | "Repeat" => return None,
            _ if ui.get(widget, props::FOCUSABLE) || ui.has_handler(widget, "click") => Role::Button,
            _ if ui.get(widget, props::ALT).is_empty() => return None,
            "Image" | "Clip" | "Icon" => Role::Image,
            _ => Role::Group,
        })
    })
}

fn role_of_part(part: &str, owner: &str) -> Option<Role> {
    Some(match (owner, part) {
        ("Tabs", "strip") => Role::TabList,
        ("Tabs", "tab") => Role::Tab,
        ("Dropdown", "list") => Role::ListBox,
        ("Dropdown", "option") | ("List", "row") => Role::ListBoxOption,
        ("Tree", "row") => Role::TreeItem,
        ("Menu" | "ContextMenu", "list") => Role::Menu,
        ("Dialog", "close") => Role::Button,
        _ => return None,
    })
}

fn role_of_control(ui: &mut Ui, widget: WidgetId) -> Option<Role> {
    Some(match ui.type_name(widget)? {
        "Button" => Role::Button,
        "CheckBox" => Role::CheckBox,
        "Radio" => Role::RadioButton,
        "Slider" => Role::Slider,
        "Spinner" => Role::SpinButton,
        "Progress" => Role::ProgressIndicator,
        "Dropdown" => Role::ComboBox,
        "Menu" => Role::MenuItem,
        // A menu's title is the menu itself.
        "MenuItem" if ui.part_name(widget).is_some() => return None,
        "MenuItem" if !property(ui, widget, "group").to_string().is_empty() => Role::MenuItemRadio,
        "MenuItem" if property(ui, widget, "checkable").is_truthy() => Role::MenuItemCheckBox,
        "MenuItem" => Role::MenuItem,
        "Edit" if property(ui, widget, "password").is_truthy() => Role::PasswordInput,
        "Edit" | "RichEdit" if property(ui, widget, "multiline").is_truthy() => Role::MultilineTextInput,
        "Edit" | "RichEdit" => Role::TextInput,
        _ => return None,
    })
}

/// Whether the labels inside it make its name, and so are not read again.
pub(crate) fn is_named_by_content(role: Role) -> bool {
    use Role::*;
    matches!(role, Button | CheckBox | RadioButton | Tab | ListBoxOption | TreeItem | Tooltip) || is_menu_item(role)
}

pub(crate) fn is_menu_item(role: Role) -> bool {
    matches!(role, Role::MenuItem | Role::MenuItemCheckBox | Role::MenuItemRadio)
}

pub(crate) fn is_text_field(role: Role) -> bool {
    matches!(role, Role::TextInput | Role::MultilineTextInput | Role::PasswordInput)
}
