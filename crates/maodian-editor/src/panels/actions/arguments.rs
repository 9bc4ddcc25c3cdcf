//! Between an action's Lua and what the user sees and types for its arguments.

use maodian::Value;
use maodian_document::NodeId;

use super::offers::Offer;
use super::targets;
use crate::context::Context;
use crate::model::code::action::{Action, Argument, CLOSE, CLOSE_LAYOUT, Slot};
use crate::model::code::spelling::{field, quoted, unquoted};
use crate::model::code::tokens::{TokenKind, tokens};
use crate::model::fault::{Fault, Result};

/// Names the messages `argument-NAME`, its caption, and `pick-NAME`, its picker's hint.
pub(super) fn name(argument: Argument) -> String {
    format!("action-{argument:?}").to_lowercase()
}

/// Whether it can be any text, rather than one of the things that the project has.
pub(super) fn is_typed(argument: Argument) -> bool {
    use Argument::{Data, Message, Payload, Property, Sound, Value};
    matches!(argument, Sound | Data | Property | Value | Message | Payload)
}

/// The Lua for a value as it is typed: a number, `true`, `false` or `nil`; a `{name}`; or else text, quoted or not.
fn value_from_typed(typed: &str) -> String {
    let between = |open: char, close: char| typed.strip_prefix(open)?.strip_suffix(close);
    let is_number = typed.parse::<f64>().is_ok_and(f64::is_finite) && Slot::Value.takes(typed);
    match (between('"', '"'), between('{', '}').filter(|name| Slot::Value.takes(name))) {
        _ if is_number || ["true", "false", "nil"].contains(&typed) => typed.to_owned(),
        (_, Some(name)) => name.trim().to_owned(),
        (text, None) => quoted(text.unwrap_or(typed)),
    }
}

fn value_to_typed(lua: &str) -> String {
    match unquoted(lua) {
        Some(text) if !text.is_empty() && value_from_typed(&text) == quoted(&text) => text,
        Some(text) => format!("\"{text}\""),
        None if value_from_typed(lua) == lua => lua.to_owned(),
        None => format!("{{{lua}}}"),
    }
}

/// Lua's fields for a path as an expression writes it, such as `bag[1].金币`.
pub(super) fn fields_from_path(path: &str) -> Option<String> {
    let tokens = tokens(path);
    let mut rest = &tokens[..];
    let mut fields = String::new();
    while !rest.is_empty() {
        let (next, after) = match rest {
            [name, after @ ..] if name.kind == TokenKind::Name && fields.is_empty() => (field(name.text), after),
            [dot, name, after @ ..] if dot.text == "." && name.kind == TokenKind::Name => (field(name.text), after),
            [open, key, close, after @ ..] if open.text == "[" && close.text == "]" => match key.kind {
                TokenKind::Number => (format!("[{}]", key.text), after),
                _ => (field(&key.literal()?), after),
            },
            _ => return None,
        };
        fields.push_str(&next);
        rest = after;
    }
    Some(fields).filter(|fields| !fields.is_empty())
}

/// The reverse of [`fields_from_path`].
fn path_from_fields(fields: &str) -> String {
    let tokens = tokens(fields);
    let mut path = String::new();
    let mut rest = &tokens[..];
    while let [first, others @ ..] = rest {
        let key = others
            .first()
            .filter(|key| first.text == "[" && key.kind == TokenKind::String)
            .and_then(|key| key.literal());
        match key.filter(|key| fields_from_path(key) == Some(field(key))) {
            Some(name) => {
                path = format!("{path}.{name}");
                rest = others.get(2..).unwrap_or_default();
            }
            None => {
                path.push_str(first.text);
                rest = others;
            }
        }
    }
    path.trim_start_matches('.').to_owned()
}

/// The slot and the Lua for what the user has typed.
pub(super) fn from_typed(argument: Argument, typed: &str) -> Result<(Slot, String)> {
    let name = typed.trim();
    let fields = |path: &str| fields_from_path(path).ok_or_else(|| Fault::Refused("bad-data-path", typed.to_owned()));
    match argument {
        Argument::Value => Ok((Slot::Value, value_from_typed(typed))),
        Argument::Payload if name.is_empty() => Ok((Slot::Payload, String::new())),
        Argument::Payload => Ok((Slot::Payload, format!(", {}", value_from_typed(typed)))),
        _ if name.is_empty() => Err(Fault::refused("action-needs-name")),
        Argument::Data => {
            Ok((Slot::Data, format!("ui.data{}", fields(name.strip_prefix("ui.data.").unwrap_or(name))?)))
        }
        Argument::Property => Ok((Slot::Property, field(&name.replace('-', "_")))),
        _ => Ok((Slot::Name, quoted(name))),
    }
}

/// An argument as the user would type it.
pub(super) fn to_typed(action: &Action, argument: Argument) -> String {
    match argument {
        Argument::Value | Argument::Page => value_to_typed(action.get(Slot::Value)),
        Argument::Payload => {
            action.get(Slot::Payload).strip_prefix(',').map(|lua| value_to_typed(lua.trim())).unwrap_or_default()
        }
        Argument::Data => path_from_fields(action.get(Slot::Data).split_once("data").map_or("", |(_, fields)| fields)),
        Argument::Property => path_from_fields(action.get(Slot::Property)).replace('_', "-"),
        _ => unquoted(action.get(Slot::Name)).unwrap_or_default(),
    }
}

/// An argument's row in the panel. `pages` are those that the element can go to.
pub(super) fn describe(context: &Context, node: NodeId, action: &Action, argument: Argument, pages: &[Offer]) -> Value {
    let typed = to_typed(action, argument);
    let widget = |code: &str| (targets::title(context, code), targets::is_missing(context, node, code));
    let file = || (typed.clone(), maodian::files::resolve("", &typed).is_ok_and(|path| !context.files().exists(&path)));
    let (text, is_missing) = match argument {
        Argument::Closed if *action.form == CLOSE => (context.text("this-layout"), false),
        Argument::Closed if *action.form == CLOSE_LAYOUT => file(),
        Argument::Layout => file(),
        Argument::Closed | Argument::Widget => widget(action.get(Slot::Widget)),
        Argument::Page => match pages.iter().find(|page| page.is_in(action)) {
            Some(page) => (format!("{}  ›  {}", page.detail, page.text), false),
            None => (typed.clone(), !typed.starts_with('{')),
        },
        Argument::Timeline => match action.get(Slot::Scope).strip_suffix(':').map(widget) {
            Some((owner, is_missing)) => (format!("{owner}  ›  {typed}"), is_missing),
            None => (typed.clone(), false),
        },
        _ if typed.is_empty() => (context.text("no-value"), false),
        _ => (typed.replace('\n', " "), false),
    };
    Value::map([
        ("caption", Value::from(context.text(&format!("argument-{}", name(argument))))),
        ("text", text.into()),
        ("is_typed", is_typed(argument).into()),
        ("is_empty", (is_typed(argument) && typed.is_empty()).into()),
        ("is_missing", is_missing.into()),
    ])
}
