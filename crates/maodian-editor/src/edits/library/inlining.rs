//! Writes an instance's arguments into the attributes of its component, in place of the parameters.

use std::collections::{BTreeMap, BTreeSet};

use super::globals::Globals;
use crate::model::attributes::binding::{Piece, pieces};
use crate::model::attributes::is_bound;
use crate::model::fault::{Fault, Result};

/// These keep the type of what they are given, or must be written in braces.
const TYPED_ATTRIBUTES: [&str; 4] = ["if", "play-while", "tag", "drag-data"];
/// A player's edit of these is written back, if they are bound to a plain path.
const EDITED_ATTRIBUTES: [&str; 2] = ["value", "checked"];
/// The names that a list gives each row.
const ROW_NAMES: [&str; 3] = ["item", "index", "source_index"];

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Splits an expression into strings, words, `..`, `==` and single characters, which together are all of its text.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let length = match first {
            '\'' | '"' => {
                let mut is_escaped = false;
                let is_end = |c: char| {
                    let was_escaped = is_escaped;
                    is_escaped = c == '\\' && !was_escaped;
                    c == first && !was_escaped
                };
                rest[1..].find(is_end).map_or(rest.len(), |at| at + 2)
            }
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ if rest.starts_with("..") || rest.starts_with("==") => 2,
            _ => first.len_utf8(),
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    })
}

/// Text as a string in an expression or in Lua.
fn quoted(text: &str) -> String {
    let escapes = [("\\", "\\\\"), ("'", "\\'"), ("\n", "\\n"), ("\r", "\\r")];
    format!("'{}'", escapes.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to)))
}

/// A whole attribute as one expression that can stand anywhere.
fn as_expression(value: &str) -> String {
    match &pieces(value).unwrap_or_default()[..] {
        [] => quoted(""),
        [Piece::Text(text)] => quoted(text),
        [Piece::Message(name)] => format!("msg('{name}')"),
        [Piece::Code(path)] if is_path(path.trim()) => path.trim().to_owned(),
        [Piece::Code(expression)] => format!("({})", expression.trim()),
        mixed => {
            let part = |piece: &Piece<'_>| match piece {
                Piece::Text(text) => quoted(text),
                Piece::Message(name) => format!("msg('{name}')"),
                Piece::Code(expression) => format!("(tostring({expression}) or '')"),
            };
            format!("({})", mixed.iter().map(part).collect::<Vec<_>>().join(" .. "))
        }
    }
}

fn is_path(expression: &str) -> bool {
    expression.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && !expression.contains("..")
        && expression.chars().all(|c| is_word(c) || ".[]".contains(c))
}

/// The variables that a message of a Fluent file reads, with its attributes and the messages that it refers to.
pub(super) fn message_variables(file: &str, message: &str) -> BTreeSet<String> {
    fn first_name(text: &str) -> &str {
        text.trim_start().split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).next().unwrap_or_default()
    }
    let starts_entry = |line: &str| line.starts_with(|c: char| c.is_ascii_alphabetic() || "-#".contains(c));
    let mut messages = vec![first_name(message)];
    let mut next = 0;
    let mut variables = BTreeSet::new();
    while let Some(message) = messages.get(next).copied() {
        next += 1;
        let mut lines = file.split(['\r', '\n']).skip_while(|line| !starts_entry(line) || first_name(line) != message);
        for line in lines.next().into_iter().chain(lines.take_while(|line| !starts_entry(line))) {
            variables.extend(line.split('$').skip(1).map(|rest| first_name(rest).to_owned()));
            for other in line.split('{').skip(1).map(first_name) {
                if !other.is_empty() && !messages.contains(&other) {
                    messages.push(other);
                }
            }
        }
    }
    variables
}

/// What a parameter stands for in one instance.
#[derive(Debug)]
pub(super) struct Argument {
    /// As the instance, or else the component, writes it.
    written: String,
    /// As an expression, with the default that takes the place of missing data.
    expression: String,
    /// What it shows in text, unless it is bound.
    constant: Option<String>,
    /// Whether a default is shown when the bound data is missing.
    has_fallback: bool,
}

impl Argument {
    /// A parameter has the type of its default.
    pub(super) fn new(default: &str, given: Option<&str>) -> Self {
        let is_number = default.trim().parse::<f64>().is_ok_and(f64::is_finite);
        let is_boolean = default.trim().to_ascii_lowercase().parse::<bool>().is_ok();
        let literal = |text: &str| match text.trim().parse::<f64>() {
            Ok(number) if is_number => {
                (if number < 0.0 { format!("({number})") } else { number.to_string() }, number.to_string())
            }
            _ if is_boolean => (text.trim().to_ascii_lowercase(), text.trim().to_ascii_lowercase()),
            _ => match pieces(text).unwrap_or_default().pop() {
                Some(Piece::Text(text)) => (quoted(&text), text),
                _ => (quoted(""), String::new()),
            },
        };
        let written = given.unwrap_or(default).to_owned();
        if !is_bound(&written) {
            let (expression, text) = literal(&written);
            return Self { written, expression, constant: Some(text), has_fallback: false };
        }
        let bare = as_expression(&written);
        let may_be_missing = matches!(pieces(&written).as_deref(), Some([Piece::Code(_)])) && !is_bound(default);
        let expression = match literal(default).0 {
            _ if !may_be_missing => bare,
            fallback if fallback == "true" => format!("({bare} ~= false)"),
            fallback => format!("({bare} or {fallback})"),
        };
        Self { written, expression, constant: None, has_fallback: may_be_missing && !default.is_empty() }
    }

    fn is_text(&self) -> bool {
        self.expression.starts_with('\'')
    }
}

/// Where an attribute is written.
pub(super) struct Site<'a> {
    pub(super) attribute: &'a str,
    /// The element's type, or `None` if it is an instance of another component.
    pub(super) element: Option<&'a str>,
    /// Whether it is in the template of a list that the component has.
    pub(super) is_in_row: bool,
}

/// One instance's arguments.
pub(super) struct Inliner<'a> {
    /// By the parameter's name as expressions spell it.
    pub(super) arguments: BTreeMap<String, Argument>,
    /// The names that the instance sees, other than the entries of `ui.data`.
    pub(super) outer_names: Vec<String>,
    /// Gives the variables of a message. A message reads those that it is not given from the parameters.
    pub(super) variables: &'a dyn Fn(&str) -> BTreeSet<String>,
}

impl Inliner<'_> {
    fn argument(&self, name: &str, site: &Site<'_>) -> Result<Option<&Argument>> {
        let argument = self.arguments.get(name).filter(|_| !site.is_in_row || !ROW_NAMES.contains(&name));
        // In a row of the component's own list, `item` would come to mean that row's.
        match argument {
            Some(argument) if site.is_in_row && tokens(&argument.expression).any(|word| ROW_NAMES.contains(&word)) => {
                Err(Fault::Refused("not-detachable", name.to_owned()))
            }
            _ => Ok(argument),
        }
    }

    /// An attribute's value without parameters, or `None` if it comes to nothing and is to be left out.
    pub(super) fn value(&self, value: &str, site: &Site<'_>) -> Result<Option<String>> {
        let Some(pieces) = pieces(value).filter(|_| is_bound(value)) else { return Ok(Some(value.to_owned())) };
        // A value in `markup` is escaped, and text that is written there is not.
        let needs_braces = site.attribute == "markup" || ["if", "play-while"].contains(&site.attribute);
        if let [Piece::Code(name)] = pieces[..]
            && let Some(argument) = self.argument(name.trim(), site)?.filter(|_| !needs_braces)
        {
            let keeps_type = site.element.is_none() || TYPED_ATTRIBUTES.contains(&site.attribute);
            let is_edited = EDITED_ATTRIBUTES.contains(&site.attribute) || site.element == Some("Edit");
            match &argument.constant {
                _ if argument.expression == "nil" => return Ok(None),
                Some(_) if argument.is_text() => return Ok(Some(argument.written.clone())),
                Some(text) if !keeps_type => return Ok(Some(text.clone())),
                None if !argument.has_fallback || is_edited => return Ok(Some(argument.written.clone())),
                _ => {}
            }
        }
        let is_mixed = pieces.len() > 1;
        let mut out = String::new();
        for piece in &pieces {
            let constant = match piece {
                Piece::Text(text) => Some(text),
                Piece::Code(name) if is_mixed && !needs_braces => {
                    self.argument(name.trim(), site)?.and_then(|argument| argument.constant.as_ref())
                }
                _ => None,
            };
            match (piece, constant) {
                (_, Some(text)) => {
                    out += if out.is_empty() && text.starts_with('@') { "@" } else { "" };
                    out += &text.replace('{', "{{").replace('}', "}}");
                }
                (Piece::Message(name), _) => match self.entries(name, &[], site)?.as_str() {
                    "" => out += &format!("@{name}"),
                    entries => out += &format!("{{msg('{name}', {{{entries}}})}}"),
                },
                (Piece::Code(expression), _) => out += &format!("{{{}}}", self.expression(expression, site)?),
                (Piece::Text(_), _) => {}
            }
        }
        // Doubled braces are undone only in a value that has an opening one.
        Ok(Some(if out.contains('{') || out.starts_with('@') { out } else { out.replace("}}", "}") }))
    }

    /// The entries that give a message the parameters that it reads, less those in `given`.
    fn entries(&self, message: &str, given: &[&str], site: &Site<'_>) -> Result<String> {
        let mut entries = Vec::new();
        for name in (self.variables)(message).iter().filter(|name| !given.contains(&name.as_str())) {
            entries.extend(self.argument(name, site)?.map(|argument| format!("{name} = {}", argument.expression)));
        }
        Ok(entries.join(", "))
    }

    fn expression(&self, source: &str, site: &Site<'_>) -> Result<String> {
        let all: Vec<_> = tokens(source).collect();
        let mut out: Vec<String> = all.iter().map(|token| (*token).to_owned()).collect();
        let (positions, words): (Vec<_>, Vec<_>) =
            all.iter().enumerate().filter(|(_, it)| !it.trim().is_empty()).map(|(at, it)| (at, *it)).unzip();
        for (at, word) in words.iter().enumerate() {
            let (before, after) = (at.checked_sub(1).map(|at| words[at]), words.get(at + 1).copied());
            if let ["msg", "(", name, next, rest @ ..] = &words[at..] {
                let name = name.trim_matches(['\'', '"']);
                let keys: Vec<_> = rest.windows(2).filter(|pair| pair[1] == "=").map(|pair| pair[0]).collect();
                match (self.entries(name, if *next == ")" { &[] } else { &keys }, site)?.as_str(), *next, rest.first())
                {
                    ("", ..) => {}
                    (entries, ")", _) => out[positions[at + 2]] += &format!(", {{{entries}}}"),
                    (entries, _, Some(&"{")) => out[positions[at + 4]] += &format!("{entries}, "),
                    // Which variables a table from elsewhere has is known only when it runs.
                    _ => return Err(Fault::Refused("not-detachable", name.to_owned())),
                }
            }
            if before == Some(".") || matches!(after, Some("(" | "=")) {
                continue;
            }
            if let Some(Argument { expression, .. }) = self.argument(word, site)? {
                let is_whole = expression.starts_with('(')
                    || is_path(expression) && !["nil", "true", "false"].contains(&&**expression);
                let is_joined = matches!(after, Some("." | "[" | "..")) || before == Some("..");
                out[positions[at]] =
                    if is_joined && !is_whole { format!("({expression})") } else { expression.clone() };
            }
        }
        Ok(out.concat())
    }

    /// A handler's code, which now declares the parameters that it reads.
    pub(super) fn handler(&self, code: &str, site: &Site<'_>) -> Result<String> {
        let globals = Globals::of(code);
        let mut declarations = String::new();
        for name in &globals.used {
            let Some(argument) = self.argument(name, site)? else { continue };
            let value = self.in_lua(argument).filter(|_| !globals.assigned.contains(name));
            let value = value.ok_or_else(|| Fault::Refused("not-detachable", name.clone()))?;
            declarations += &format!("local {name} = {value}; ");
        }
        Ok(declarations + code)
    }

    /// An argument as a Lua expression. Only a constant or a plain path, with its default, can be converted.
    fn in_lua(&self, argument: &Argument) -> Option<String> {
        let path = as_expression(&argument.written);
        if argument.constant.is_some() || path == "nil" {
            return Some(argument.expression.clone());
        }
        let first = tokens(&path).next().filter(|_| is_path(&path) && !path.contains('['))?;
        let prefix = if self.outer_names.iter().any(|name| name == first) { "" } else { "ui.data." };
        Some(argument.expression.replacen(&path, &format!("{prefix}{path}"), 1))
    }
}
