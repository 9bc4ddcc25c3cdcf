//! How elements, values and documentation are shown to the user.

use maodian::Value;

/// The Lucide icon for an element's type.
pub(crate) fn icon_of(ty: &str) -> &'static str {
    match ty {
        "Panel" => "square-dashed",
        "Image" => "image",
        "Label" => "type",
        "Button" => "rectangle-horizontal",
        "CheckBox" => "square-check",
        "Radio" => "circle-dot",
        "Dialog" => "app-window",
        "Edit" => "text-cursor-input",
        "RichText" => "pilcrow",
        "RichEdit" => "square-pen",
        "ScrollView" => "scroll-text",
        "ScrollBar" => "move-vertical",
        "List" => "list",
        "Tree" => "list-tree",
        "Table" => "table",
        "Column" => "columns-3",
        "Repeat" => "repeat",
        "Slider" => "sliders-horizontal",
        "Progress" => "battery-medium",
        "Spinner" => "chevrons-up-down",
        "Dropdown" => "square-chevron-down",
        "Option" | "MenuItem" => "minus",
        "Tabs" | "Tab" => "panels-top-left",
        "MenuBar" => "panel-top",
        "Menu" | "ContextMenu" => "square-menu",
        "Separator" => "separator-horizontal",
        "Splitter" => "separator-vertical",
        "Joystick" => "joystick",
        "ColorPicker" => "pipette",
        "Clip" => "film",
        "Shape" => "pentagon",
        "Line" => "spline",
        "Particles" => "sparkles",
        "Canvas" => "brush",
        "Cooldown" => "timer",
        "TutorialMask" => "focus",
        "Toasts" => "bell",
        "DragGhost" => "ghost",
        "Icon" => "star",
        "Mark" => "check",
        "Script" => "code",
        "Import" => "import",
        "Style" | "Palette" | "Part" => "palette",
        "When" => "zap",
        "Timeline" | "Track" | "Key" | "Cue" => "clapperboard",
        "Tooltip" => "message-square",
        _ => "component",
    }
}

/// Documentation without its Markdown, on one line.
pub(crate) fn plain(doc: &str) -> String {
    doc.replace('`', "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A value as Lua would spell it.
pub(crate) fn describe(value: &Value) -> String {
    let table = |items: Vec<String>| format!("{{ {} }}", items.join(", "));
    match value {
        Value::Text(text) => format!("{text:?}"),
        Value::List(items) => table(items.iter().map(describe).collect()),
        Value::Map(_) | Value::Table(_) => {
            table(value.entries().map(|(key, entry)| format!("{key} = {}", describe(entry))).collect())
        }
        other => other.to_string(),
    }
}
