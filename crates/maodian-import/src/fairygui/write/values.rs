//! Spells values as attributes and as expressions.

use std::fmt::Write as _;

use crate::Element;
use crate::fairygui::read::Controller;
use crate::spelling::number;

const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat return then \
    true until while";

/// What needs no writing, on a widget of a built-in type.
const DEFAULTS: [(&str, &str); 12] = [
    ("pos", "0 0"),
    ("opacity", "1"),
    ("rotate", "0"),
    ("scale", "1"),
    ("skew", "0 0"),
    ("grey", "false"),
    ("enabled", "true"),
    ("hit", "auto"),
    ("tint", "#ffffff"),
    ("playing", "true"),
    ("frame", "1"),
    ("src", ""),
];

/// Removes the attributes that say what would hold without them.
pub(super) fn drop_defaults(element: &mut Element) {
    let is_text = element.get("style").is_some_and(|style| style == "text" || style == "field");
    let of_text = [("color", "#000000"), ("font-size", "12"), ("text", ""), ("markup", "")];
    element.attributes.retain(|(name, value)| {
        let pair = (name.as_str(), value.as_str());
        !(DEFAULTS.contains(&pair) || is_text && of_text.contains(&pair))
    });
    for (near, far) in [("left", "right"), ("top", "bottom")] {
        if element.get(near) == Some("0") && element.get(far).is_none() && element.get("pivot").is_none() {
            element.remove(near);
        }
    }
}

/// Writes `width` and `height` as one `size` throughout a tree.
pub(super) fn merge_sizes(element: &mut Element) {
    let is_plain = |name: &str| element.get(name).is_some_and(|value| !value.contains('{'));
    if is_plain("width") && is_plain("height") {
        let height = element.remove("height").unwrap_or_default();
        for (name, value) in element.attributes.iter_mut().filter(|(name, _)| name == "width") {
            *name = "size".into();
            _ = write!(value, " {height}");
        }
    }
    for child in &mut element.children {
        merge_sizes(child);
    }
}

/// The path of `target` as `file` names it: from its own folder if it lies under that, and else from the root.
pub(in crate::fairygui) fn path_from(file: &str, target: &str) -> String {
    let folder = &file[..file.rfind('/').map_or(0, |slash| slash + 1)];
    target.strip_prefix(folder).map_or_else(|| format!("/{target}"), str::to_owned)
}

pub(in crate::fairygui) enum Piece {
    Text(String),
    Expression(String),
}

/// Splits an attribute's value that is literal text with names in braces.
pub(in crate::fairygui) fn pieces(value: &str) -> Vec<Piece> {
    let mut rest = value.strip_prefix('@').unwrap_or(value);
    let mut pieces = Vec::new();
    let mut text = String::new();
    while let Some(at) = rest.find(['{', '}']) {
        text.push_str(&rest[..at]);
        let (brace, after) = rest[at..].split_at(1);
        if let Some(after) = after.strip_prefix(brace) {
            text.push_str(brace);
            rest = after;
        } else {
            let (expression, after) = after.split_once('}').unwrap_or((after, ""));
            pieces.extend((!text.is_empty()).then(|| Piece::Text(std::mem::take(&mut text))));
            pieces.push(Piece::Expression(expression.into()));
            rest = after;
        }
    }
    text.push_str(rest);
    pieces.extend((!text.is_empty()).then_some(Piece::Text(text)));
    pieces
}

/// The name of the message that an attribute's value shows, if it does.
pub(super) fn message_name(value: &str) -> Option<&str> {
    value.strip_prefix('@').filter(|name| !name.starts_with('@'))
}

/// The expression that has the same value as an attribute.
pub(super) fn expression(value: &str) -> String {
    if let Some(name) = message_name(value) {
        return format!("msg('{name}')");
    }
    // An expression of the importer's own may have braces in its strings, so it is not split.
    if let Some(inner) = value.strip_prefix('{').and_then(|inner| inner.strip_suffix('}'))
        && (inner.starts_with("if(") || inner.starts_with('\''))
    {
        return inner.into();
    }
    let spell = |piece| match piece {
        Piece::Text(text) => quoted(&text),
        Piece::Expression(inner) => inner,
    };
    let parts: Vec<_> = pieces(value).into_iter().map(spell).collect();
    if parts.is_empty() { quoted("") } else { parts.join(" .. ") }
}

/// As [`expression`], for the value of a controller's page, which may be a number.
pub(super) fn page_expression(value: &str) -> String {
    if value.parse::<u32>().is_ok() { value.into() } else { expression(value) }
}

/// A string of an expression or of Lua.
pub(super) fn quoted(text: &str) -> String {
    let mut quoted = String::from("'");
    for c in text.chars() {
        match c {
            '\\' | '\'' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            _ if c.is_control() => _ = write!(quoted, "\\u{{{:x}}}", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    quoted + "'"
}

/// Reads a field, in an expression or in Lua.
pub(super) fn field(name: &str) -> String {
    let is_plain = name.is_ascii() && !KEYWORDS.split(' ').any(|word| word == name);
    if is_plain { format!(".{name}") } else { format!("[{}]", quoted(name)) }
}

/// A default that makes a parameter take any text. One that reads as a number or a boolean would give it that type.
pub(super) fn text_default(value: &str) -> String {
    let has_other_type = value.trim().parse::<f64>().is_ok() || value.trim().to_lowercase().parse::<bool>().is_ok();
    if has_other_type { format!("{{{}}}", quoted(value)) } else { value.into() }
}

pub(super) fn seconds(time: f32) -> String {
    let time = number(time.max(0.0));
    if time == "0" { time } else { time + "s" }
}

/// One number if both are the same, and else two.
pub(super) fn pair([x, y]: [f32; 2]) -> String {
    if x == y { number(x) } else { crate::spelling::numbers(&[x, y]) }
}

/// Left, top, right and bottom, in as few numbers as say them.
pub(super) fn sides(sides: [f32; 4]) -> String {
    let sides = sides.map(|side| side.max(0.0));
    if sides[..2] == sides[2..] { pair([sides[0], sides[1]]) } else { crate::spelling::numbers(&sides) }
}

impl Controller<'_> {
    /// A page's value, in an expression or in Lua.
    pub(super) fn literal(&self, page: usize) -> String {
        page_expression(&self.pages[page].value)
    }

    pub(super) fn other_pages(&self, pages: &[usize]) -> Vec<usize> {
        (0..self.pages.len()).filter(|page| !pages.contains(page)).collect()
    }

    /// The expression that holds on some of its pages.
    pub(super) fn test(&self, pages: &[usize]) -> String {
        let name = self.parameter.as_deref().unwrap_or_default();
        match (pages, &self.other_pages(pages)[..]) {
            ([], _) => "false".into(),
            ([_, _, ..], [other]) => format!("{name} ~= {}", self.literal(*other)),
            _ => pages.iter().map(|page| format!("{name} == {}", self.literal(*page))).collect::<Vec<_>>().join(" or "),
        }
    }

    /// Some of a button's pages, as `pages` and `if-page` take them.
    pub(super) fn names(&self, pages: &[usize]) -> String {
        pages.iter().map(|page| self.pages[*page].value.as_str()).collect::<Vec<_>>().join(" ")
    }

    /// Lua that gives its parameter a value on a widget.
    pub(super) fn assignment(&self, widget: &str, value: &str) -> String {
        format!("{widget}{} = {value}", field(self.parameter.as_deref().unwrap_or("page")))
    }
}

impl Piece {
    pub(super) fn into_text(self) -> String {
        let (Self::Text(text) | Self::Expression(text)) = self;
        text
    }
}
