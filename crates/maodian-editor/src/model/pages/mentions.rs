//! Finds where pages are named: in conditions, in instances, in timelines and in Lua.

use std::ops::Range;

use maodian_document::{Document, Node, NodeId};
use maodian_index::is_handler;

use super::{Switch, component_around, snake_case};
use crate::model::attributes::is_bound;
use crate::model::code::tokens::{Token, TokenKind, tokens};
use crate::model::code::written::written_range;
use crate::model::preview::component_root;

/// A page's name or number, where it is written.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub(crate) page: String,
    /// Its bytes in the document, without any quotes.
    pub(crate) range: Range<usize>,
    /// Whether it asks for the page, rather than goes to it.
    pub(crate) is_test: bool,
}

/// A mention whose range is still in the code or the value that holds the token.
fn of_literal(token: &Token<'_>, is_test: bool) -> Option<Mention> {
    let page = token.literal()?;
    let quote = match token.text.strip_prefix('[') {
        Some(long) => long.find('[')? + 2,
        None => usize::from(token.kind == TokenKind::String),
    };
    Some(Mention { page, range: token.start + quote..token.end() - quote, is_test })
}

fn is_comparison(token: &Token<'_>) -> bool {
    token.text == "==" || token.text == "~="
}

fn words(value: &str, is_test: bool) -> Vec<Mention> {
    let mut end = 0;
    let word = |word: &str| {
        let start = end + value[end..].find(word)?;
        end = start + word.len();
        Some(Mention { page: word.to_owned(), range: start..end, is_test })
    };
    value.split_whitespace().filter_map(word).collect()
}

/// The pages that an attribute can set: itself, or the literals that its expression chooses between.
fn set_by(value: &str) -> Vec<Mention> {
    if !is_bound(value) {
        return vec![Mention { page: value.to_owned(), range: 0..value.len(), is_test: false }];
    }
    let is_result = |before: &Token<'_>| ["{", ",", "or", "and"].contains(&before.text);
    tokens(value).windows(2).filter(|pair| is_result(&pair[0])).filter_map(|pair| of_literal(&pair[1], false)).collect()
}

/// The pages that an attribute's expressions compare a parameter with.
fn compared_in(value: &str, parameter: &str) -> Vec<Mention> {
    let Some(start) = value.find('{').filter(|_| value.contains(parameter)) else { return Vec::new() };
    let page = |run: &[Token<'_>]| {
        let is_ours = run[0].text != "." && run[1].text == parameter && is_comparison(&run[2]);
        of_literal(&run[3], true).filter(|_| is_ours)
    };
    shifted(tokens(&value[start..]).windows(4).filter_map(page).collect(), start)
}

fn shifted(mut mentions: Vec<Mention>, by: usize) -> Vec<Mention> {
    for mention in &mut mentions {
        mention.range = mention.range.start + by..mention.range.end + by;
    }
    mentions
}

/// The literals that Lua compares a field with or assigns to it, as in `= 'a'` or `= is_on and 'a' or 'b'`.
fn literals_after(rest: &[Token<'_>]) -> Vec<Mention> {
    match rest {
        [operator, literal, ..] if is_comparison(operator) => of_literal(literal, true).into_iter().collect(),
        [operator, ..] if operator.text == "=" => {
            let joins = |token: &Token<'_>| ["=", ".", "and", "or", "not"].contains(&token.text);
            let pairs = rest.windows(2).take_while(|pair| joins(&pair[0]) || joins(&pair[1]) && pair[1].text != "=");
            pairs.filter_map(|pair| of_literal(&pair[1], false)).collect()
        }
        _ => Vec::new(),
    }
}

/// The pages that Lua names with the field `name` of the widgets that `is_ours` accepts. That gets the id, if the
/// widget is found by one on the spot.
fn in_code(code: &str, name: &str, is_ours: impl Fn(Option<&str>) -> bool) -> Vec<Mention> {
    let tokens = if code.contains(name) { tokens(code) } else { Vec::new() };
    let mut found = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let (before, rest) = match (&tokens[..at], &tokens[at + 1..]) {
            ([before @ .., dot], rest) if dot.text == "." && token.text == name => (before, rest),
            ([before @ .., open], [_, rest @ ..]) if open.text == "[" && token.literal().as_deref() == Some(name) => {
                (before, rest)
            }
            // A handler sees the parameters of its component by their names.
            (before, rest) if token.text == name && rest.first().is_some_and(is_comparison) => (&before[..0], rest),
            _ => continue,
        };
        let id = match before {
            [.., find, _, id, close] if find.text == "find" && close.text == ")" => id.literal(),
            _ => None,
        };
        if is_ours(id.as_deref()) {
            found.extend(literals_after(rest));
        }
    }
    found
}

/// Gives mentions within an attribute's value their places in the document.
fn placed(document: &Document, node: Node<'_>, attribute: &str, mentions: Vec<Mention>) -> Vec<Mention> {
    let place = |mention: Mention| {
        Some(Mention { range: written_range(document, node.id(), attribute, mention.range.clone())?, ..mention })
    };
    mentions.into_iter().filter_map(place).collect()
}

/// The pages that the holder and the elements in it start on or test for.
pub(crate) fn inner_mentions(document: &Document, switch: &Switch) -> Vec<Mention> {
    let Some(holder) = document.node(switch.holder) else { return Vec::new() };
    let mut found = Vec::new();
    for node in holder.subtree() {
        for (name, value) in node.attributes().filter(|(name, _)| !is_handler(name)) {
            let is_under = |node: Option<Node<'_>>| node.is_some_and(|node| Switch::page_of(node) == *switch);
            let mentions = match (&switch.parameter, name) {
                (Some(parameter), _) if node == holder && snake_case(name) == *parameter => set_by(value),
                (Some(parameter), _) => compared_in(value, parameter),
                (None, "pages" | "if-page") if !is_bound(value) && is_under(node.parent()) => words(value, true),
                (None, "page") if is_under(Some(node)) => set_by(value),
                (None, _) => continue,
            };
            found.extend(placed(document, node, name, mentions));
        }
    }
    found.retain(|mention| !mention.page.is_empty());
    found
}

/// A switch as the rest of the project knows it.
pub(crate) struct Outside {
    switch: Switch,
    /// The file that has it.
    path: String,
    /// The component whose instances have it.
    component: Option<String>,
    holder_id: Option<String>,
    /// The widget that has it within its own file.
    widget: NodeId,
}

impl Outside {
    pub(crate) fn of(document: &Document, switch: &Switch) -> Option<Self> {
        let holder = document.node(switch.holder)?;
        let widget = if holder.name() == "Component" { component_root(holder) } else { holder };
        let component = component_around(holder).filter(|component| component_root(*component) == widget);
        Some(Self {
            switch: switch.clone(),
            path: document.path().to_owned(),
            component: component.and_then(|component| component.get("name")).map(str::to_owned),
            holder_id: widget.get("id").map(str::to_owned),
            widget: widget.id(),
        })
    }

    pub(crate) fn component(&self) -> Option<&str> {
        self.component.as_deref()
    }

    fn is_instance(&self, node: Node<'_>) -> bool {
        self.component.as_deref() == Some(node.name())
    }

    fn has_it(&self, document: &Document, node: Node<'_>) -> bool {
        self.is_instance(node) || document.path() == self.path && node.id() == self.widget
    }

    /// Whether an id, such as `shop` or `bag:frame/tabs`, may name a widget that has the switch.
    fn is_named_by(&self, document: &Document, id: &str) -> bool {
        let id = id.rsplit(['/', ':']).next().unwrap_or(id);
        let mut named = document.nodes().filter(|node| node.get("id") == Some(id)).peekable();
        match named.peek() {
            Some(_) => named.any(|node| self.has_it(document, node)),
            None => self.switch.parameter.is_some() || self.holder_id.as_deref() == Some(id),
        }
    }

    /// The pages that a layout's instances, tracks and Lua name, or a script's.
    pub(crate) fn mentions_in(&self, document: &Document) -> Vec<Mention> {
        let name = self.switch.name();
        let in_script = |code: &str| in_code(code, name, |id| id.is_none_or(|id| self.is_named_by(document, id)));
        if document.root().is_none() {
            return in_script(document.text());
        }
        let mut found = Vec::new();
        for node in document.nodes() {
            if node.name() == "Script" {
                let start = node.source().find(node.inner_source()).unwrap_or_default();
                found.extend(shifted(in_script(node.inner_source()), node.range().start + start));
            }
            for (attribute, value) in node.attributes() {
                found.extend(placed(document, node, attribute, self.in_attribute(document, node, attribute, value)));
            }
        }
        found
    }

    fn in_attribute(&self, document: &Document, node: Node<'_>, attribute: &str, value: &str) -> Vec<Mention> {
        let name = self.switch.name();
        if is_handler(attribute) {
            // `self` and `self.instance` in another component are that component's own.
            let is_elsewhere = component_around(node).is_some_and(|component| {
                !self.has_it(document, node)
                    && !component.subtree().any(|it| document.path() == self.path && it.id() == self.widget)
            });
            return in_code(value, name, |id| id.map_or(!is_elsewhere, |id| self.is_named_by(document, id)));
        }
        let is_animated = || {
            let Some(track) = node.outwards().take(2).find(|outer| outer.name() == "Track") else { return false };
            let owner = track
                .parent()
                .and_then(Node::parent)
                .map(|it| if it.name() == "Component" { component_root(it) } else { it });
            track.get("property").is_some_and(|property| snake_case(property) == name)
                && match track.get("target") {
                    Some(id) => self.is_named_by(document, id),
                    None => owner.is_some_and(|owner| self.has_it(document, owner)),
                }
        };
        let is_in_style = || document.path() == self.path && node.outwards().any(|outer| outer.name() == "Style");
        match attribute {
            _ if self.is_instance(node) && snake_case(attribute) == name => set_by(value),
            "value" | "from" | "to" if is_animated() => set_by(value),
            "if-page" if self.switch.parameter.is_none() && is_in_style() => words(value, true),
            _ => Vec::new(),
        }
    }
}
