//! The reference in Markdown.

use std::collections::BTreeMap;

use maodian_core::{COMMON_EVENTS, ELEMENTS, Kind, MemberInfo, PropertyInfo, Storage, Ui, WidgetType, props};
use maodian_lua::{API, Entry, EntryKind, Library, LibraryKind};

use super::{is_writable, one_line, types};

fn page(title: &str, introduction: &str) -> String {
    format!("<!-- Generated: cargo run -p maodian-tools --example manual -->\n# {title}\n\n{introduction}\n")
}

/// A Markdown table, or an empty string if there are no rows.
fn table<const N: usize>(heads: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let line =
        |cells: [String; N]| format!("| {} |\n", cells.map(|cell| one_line(&cell).replace('|', "\\|")).join(" | "));
    let rows: String = rows.into_iter().map(line).collect();
    if rows.is_empty() { rows } else { format!("\n| {} |\n|{}\n{rows}", heads.join(" | "), "---|".repeat(N)) }
}

fn code(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("`{text}`") }
}

fn links<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(|name| format!("[{name}](#{})", name.to_lowercase())).collect::<Vec<_>>().join(" · ")
}

/// A word or two for a kind, or its keywords.
pub(crate) fn kind_name(kind: Kind) -> String {
    match kind {
        Kind::Keyword(words) => format!("`{}`", words.join("`, `")),
        Kind::Keywords(_) => kind.expects(),
        Kind::Edge(..) => "anchor".to_owned(),
        Kind::Bool => "boolean".to_owned(),
        _ => format!("{kind:?}").to_lowercase(),
    }
}

fn properties<'a>(head: &str, infos: impl IntoIterator<Item = &'a PropertyInfo>) -> String {
    let row = |info: &PropertyInfo| {
        let note = if !is_writable(info) {
            " Read-only."
        } else if info.storage.contains(Storage::INHERITED) {
            " Inherited."
        } else {
            ""
        };
        [code(&info.name), kind_name(info.kind), code(&info.default), format!("{}{note}", info.doc)]
    };
    table([head, "Takes", "Default", "Meaning"], infos.into_iter().map(row))
}

fn members(head: &str, members: &[MemberInfo]) -> String {
    table([head, "Meaning"], members.iter().map(|member| [code(&member.name), member.doc.to_string()]))
}

pub(super) fn common() -> String {
    page(
        "Common properties and events",
        "Every [widget](widgets.md) has these. Lua spells a property in snake case, as `font_size`, and a layout handles\n\
         an event with `on-NAME`.",
    ) + "\n## Properties\n"
        + &properties("Property", props::COMMON.iter().copied())
        + "\n## Events\n"
        + &members("Event", COMMON_EVENTS)
}

fn widget(ty: &WidgetType) -> String {
    let defaults: BTreeMap<_, _> = ty.changed_defaults().iter().map(|(info, value)| (&info.name, value)).collect();
    let defaults: Vec<_> = defaults.iter().map(|(name, value)| format!("`{name}=\"{value}\"`")).collect();
    let defaults =
        if defaults.is_empty() { String::new() } else { format!("\nIt starts with {}.\n", defaults.join(", ")) };
    format!("\n## {}\n\n{}\n{defaults}", ty.name(), one_line(ty.doc()))
        + &properties("Property", ty.own_properties())
        + &members("Event", ty.own_events())
        + &members("Method", ty.methods())
        + &members("Part", ty.parts())
}

pub(super) fn widgets(ui: &Ui) -> String {
    let types = types(ui);
    let used =
        props::COMMON.iter().copied().chain(types.iter().flat_map(|ty| ty.own_properties())).map(|info| info.kind);
    let mut kinds: Vec<_> = used
        .filter(|kind| !matches!(kind, Kind::Keyword(_) | Kind::Keywords(_)))
        .map(|kind| [kind_name(kind), kind.expects()])
        .collect();
    kinds.sort();
    kinds.dedup_by(|a, b| a[0] == b[0]);
    let contents = links(types.iter().map(|ty| ty.name()));
    let introduction = format!(
        "Each also has the [common properties and events](properties.md). The [kinds of values](#values) are at the end.\n\n{contents}"
    );
    page("Widgets", &introduction)
        + &types.into_iter().map(widget).collect::<String>()
        + "\n## Values\n"
        + &table(["Kind", "Is written as"], kinds)
}

pub(super) fn elements() -> String {
    let contents = links(ELEMENTS.iter().map(|element| element.name));
    let mut text = page("Other elements", &format!("What a layout holds beside [widgets](widgets.md).\n\n{contents}"));
    for element in ELEMENTS {
        let name = |parent: &&str| if *parent == "*" { "any widget".to_owned() } else { code(parent) };
        let parents = element.parents.iter().map(name).collect::<Vec<_>>().join(", ");
        let parents = if parents.is_empty() { parents } else { format!(" It is written in {parents}.") };
        text += &format!("\n## {}\n\n{}{parents}\n", element.name, element.doc);
        text += &properties("Attribute", element.attributes);
    }
    text
}

fn entry_row(library: &Library, entry: &Entry) -> [String; 2] {
    let is_function = entry.kind == EntryKind::Function;
    let prefix = match library.kind {
        LibraryKind::Table => format!("{}.", library.name),
        LibraryKind::Class if is_function => ":".to_owned(),
        LibraryKind::Class => ".".to_owned(),
        _ => String::new(),
    };
    let colon = if is_function { "" } else { ": " };
    let forms: Vec<_> =
        entry.signature.lines().map(|form| code(&format!("{prefix}{}{colon}{form}", entry.name))).collect();
    let note = if entry.kind == EntryKind::WritableField { " It can be assigned." } else { "" };
    [forms.join("<br>"), format!("{}{note}", entry.doc)]
}

pub(super) fn lua() -> String {
    let contents = links(API.iter().map(|library| library.name));
    let introduction = format!(
        "All that Maodian adds to Lua 5.4. A widget also has its type's [properties and methods](widgets.md).\n\n{contents}"
    );
    let section = |library: &&Library| {
        let rows = library.entries.iter().map(|entry| entry_row(library, entry));
        format!("\n## {}\n\n{}\n{}", library.name, library.doc, table(["Name", "Meaning"], rows))
    };
    page("Lua API", &introduction) + &API.iter().map(section).collect::<String>()
}
