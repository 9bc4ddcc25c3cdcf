//! What is generated from the property table and the Lua API's: the manual's reference, and files for text editors.
//!
//! Each function describes the widget types of the UI that it is given, so a game's own are included.

mod annotations;
mod pages;
mod schema;

use maodian_core::{Kind, PropertyInfo, Storage, Ui, WidgetType};

pub(crate) use self::pages::kind_name;

const LUA_SETTINGS: &str = r#"{
  "runtime.version": "Lua 5.4",
  "runtime.builtin": { "debug": "disable", "io": "disable", "package": "disable" },
  "workspace.library": [".maodian"],
  "type.weakNilCheck": true,
  "type.weakUnionCheck": true,
  "diagnostics.disable": ["lowercase-global", "need-check-nil"]
}
"#;

/// The files, by their paths in a project, that teach XML editors and the Lua language server about Maodian.
pub fn editor_files(ui: &Ui) -> Vec<(&'static str, String)> {
    vec![
        (".maodian/layout.xsd", schema::schema(ui)),
        (".maodian/maodian.lua", annotations::annotations(ui)),
        (".luarc.json", LUA_SETTINGS.to_owned()),
    ]
}

/// The reference's pages in Markdown, by their file names.
pub fn pages(ui: &Ui) -> Vec<(&'static str, String)> {
    vec![
        ("properties.md", pages::common()),
        ("widgets.md", pages::widgets(ui)),
        ("elements.md", pages::elements()),
        ("lua.md", pages::lua()),
    ]
}

/// The widget types sorted by name, without those that stand for an element such as `Tooltip`.
pub(crate) fn types(ui: &Ui) -> Vec<&WidgetType> {
    let is_element = |ty: &&WidgetType| maodian_core::ELEMENTS.iter().any(|element| element.name == ty.name());
    let mut types: Vec<_> = ui.widget_types().filter(|ty| !is_element(ty)).collect();
    types.sort_by_key(|ty| ty.name());
    types
}

pub(crate) fn is_writable(info: &PropertyInfo) -> bool {
    !info.storage.contains(Storage::READ_ONLY)
}

/// The keywords that a kind takes, if it takes nothing else.
pub(crate) fn words_of(kind: Kind) -> Option<&'static [&'static str]> {
    match kind {
        Kind::Bool => Some(&["true", "false"]),
        Kind::Keyword(words) | Kind::Keywords(words) => Some(words),
        _ => None,
    }
}

pub(crate) fn snake_case(name: &str) -> String {
    name.replace('-', "_")
}

fn one_line(doc: &str) -> String {
    doc.split_whitespace().collect::<Vec<_>>().join(" ")
}
