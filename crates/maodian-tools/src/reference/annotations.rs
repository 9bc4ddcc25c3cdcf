//! The Lua API in the notation of the Lua language server, LuaLS.

use std::collections::BTreeMap;

use maodian_core::{ELEMENTS, Kind, MemberInfo, PropertyInfo, Ui, WidgetType, props};
use maodian_lua::{API, Entry, EntryKind, Library, LibraryKind};

use super::{one_line, snake_case, types};

const KEYWORDS: [&str; 7] = ["end", "for", "function", "if", "in", "repeat", "until"];

fn lua_type(kind: Kind) -> String {
    match kind {
        Kind::Keyword(words) => return format!("\"{}\"", words.join("\"|\"")),
        Kind::Bool => "boolean",
        Kind::Integer => "integer",
        Kind::Number | Kind::Distance | Kind::Angle => "number",
        Kind::Fraction | Kind::Time | Kind::Ratio | Kind::Size | Kind::Text => "number|string",
        Kind::Markup | Kind::Id | Kind::Image | Kind::Icon | Kind::Font | Kind::Easing => "string",
        Kind::Target => "string|Widget",
        Kind::Data => "any",
        _ => "number|string|table",
    }
    .to_owned()
}

fn field(name: &str, lua_type: &str, doc: &str) -> String {
    let name = if KEYWORDS.contains(&name) { format!("[\"{name}\"]") } else { snake_case(name) };
    format!("---@field {name} {lua_type} # {}\n", one_line(doc))
}

fn property(info: &PropertyInfo) -> String {
    field(&info.name, &format!("{}|nil", lua_type(info.kind)), &info.doc)
}

fn method(member: &MemberInfo) -> String {
    field(&member.name, "fun(self: Widget, ...: any): any", &member.doc)
}

/// The parameters of `(a: x, b: fun(c: y, d: z)): r`, and what follows them.
fn split_signature(signature: &str) -> (Vec<&str>, &str) {
    let mut depth = 0;
    let mut start = 1;
    let mut parameters = Vec::new();
    for (at, byte) in signature.bytes().enumerate() {
        depth += i32::from(b"({<".contains(&byte)) - i32::from(b")}>".contains(&byte));
        if depth == 0 || depth == 1 && byte == b',' {
            parameters.extend(signature.get(start..at).map(str::trim).filter(|parameter| !parameter.is_empty()));
            start = at + 1;
        }
        if depth == 0 {
            break;
        }
    }
    (parameters, signature.get(start..).unwrap_or_default().trim_start_matches([':', ' ']))
}

fn function(library: &Library, entry: &Entry) -> String {
    let mut forms = entry.signature.lines();
    let (parameters, result) = split_signature(forms.next().unwrap_or_default());
    let mut text = format!("\n---{}\n", one_line(entry.doc));
    let mut names = Vec::new();
    for (name, lua_type) in parameters.iter().filter_map(|parameter| parameter.split_once(": ")) {
        text += &format!("---@param {name} {lua_type}\n");
        names.push(name.trim_end_matches('?'));
    }
    if !result.is_empty() {
        text += &format!("---@return {result}\n");
    }
    let (owner, receiver) = match library.kind {
        LibraryKind::Class => (format!("{}:", library.name), format!("(self: {}, ", library.name)),
        LibraryKind::Table => (format!("{}.", library.name), "(".to_owned()),
        _ => (String::new(), "(".to_owned()),
    };
    text.extend(
        forms.map(|form| format!("---@overload fun{}\n", form.replacen('(', &receiver, 1).replace(", )", ")"))),
    );
    text + &format!("function {owner}{}({}) end\n", entry.name, names.join(", "))
}

/// `ui.find` can't know a widget's type, so `Widget` also has what any type has.
fn widget_fields(types: &[&WidgetType]) -> String {
    let mut by_name = BTreeMap::<&str, Vec<(&str, &str)>>::new();
    for ty in types {
        let properties = ty.own_properties().iter().map(|info| (&*info.name, &*info.doc));
        for (name, doc) in properties.chain(ty.methods().iter().map(|member| (&*member.name, &*member.doc))) {
            by_name.entry(name).or_default().push((ty.name(), doc));
        }
    }
    let shared = by_name.iter().map(|(name, owners)| {
        let alike: Vec<_> = owners.iter().filter(|(_, doc)| *doc == owners[0].1).map(|(owner, _)| *owner).collect();
        field(name, "any", &format!("{}: {}", alike.join(", "), owners[0].1))
    });
    props::COMMON.iter().map(|info| property(info)).chain(shared).collect()
}

fn library(library: &Library, types: &[&WidgetType]) -> String {
    let name = library.name;
    let doc = one_line(library.doc);
    let (functions, fields): (Vec<_>, Vec<_>) =
        library.entries.iter().partition(|entry| entry.kind == EntryKind::Function);
    let declared: String = fields.iter().map(|entry| field(entry.name, entry.signature, entry.doc)).collect();
    let more = match name {
        "Widget" => widget_fields(types) + "---@field [string] any # A component's parameters.\n",
        "Event" => "---@field [string] any\n".to_owned(),
        _ => String::new(),
    };
    let head = match library.kind {
        LibraryKind::Class => format!("\n---{doc}\n---@class {name}\n{declared}{more}local {name} = {{}}\n"),
        LibraryKind::Table => format!("\n---{doc}\n---@class maodian.{name}\n{declared}{name} = {{}}\n"),
        _ => {
            fields.iter().map(|it| format!("\n---{}\n---@type {}\n{} = nil\n", it.doc, it.signature, it.name)).collect()
        }
    };
    head + &functions.into_iter().map(|entry| function(library, entry)).collect::<String>()
}

fn constructor(name: &str, doc: &str) -> String {
    format!(
        "\n---In a Lua layout: {}\n---@param attributes table\n---@return table\nfunction {name}(attributes) end\n",
        one_line(doc)
    )
}

pub(super) fn annotations(ui: &Ui) -> String {
    let types = types(ui);
    let mut text = "---@meta\n-- Generated by Maodian.\n".to_owned();
    text.extend(API.iter().map(|each| library(each, &types)));
    for ty in &types {
        text += &format!("\n---{}\n---@class {}: Widget\n", one_line(ty.doc()), ty.name());
        text.extend(ty.own_properties().iter().map(property).chain(ty.methods().iter().map(method)));
        text += &constructor(ty.name(), ty.doc());
    }
    text.extend(ELEMENTS.iter().map(|element| constructor(element.name, element.doc)));
    text
}
