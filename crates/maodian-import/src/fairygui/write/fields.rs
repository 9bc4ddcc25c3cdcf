//! What only input fields have: prompts, limits and restrictions.

use super::text::{Key, Nothing};
use super::{Builder, markup};
use crate::Element;
use crate::fairygui::read::{Node, Object, parse_color};
use crate::spelling::{color, literal};

impl Builder<'_, '_> {
    pub(super) fn format_field(&mut self, object: &Object, edit: &mut Element) {
        let node = object.node;
        node.ignore(&["ubb"]);
        if node.is_on("password") {
            edit.set("password", true);
        } else if !node.is_on("singleLine") {
            edit.set("multiline", true);
        }
        if node.count("maxLength") > 0 {
            edit.set("max-length", node.count("maxLength"));
        }
        if let Some((name, characters)) = node.get("restrict").and_then(|pattern| self.restriction(node, pattern)) {
            edit.set(name, literal(&characters));
        }
        if let Some(prompt) = node.get("prompt") {
            edit.set("placeholder", self.prompt(prompt, Some((object, "-prompt"))));
            let tagged = prompt.split_once("[color=").and_then(|(_, rest)| parse_color(rest.split(']').next()?));
            let mut part = Element::new("Part").with("name", "placeholder");
            part.set("color", color(tagged.or(node.color("color")).unwrap_or([0, 0, 0, u8::MAX])));
            if prompt.contains("[i]") {
                part.set("italic", true);
            }
            edit.push(part);
        }
        edit.push(Element::new("Part").with("name", "caret").with("background", edit.get("color").unwrap_or("black")));
    }

    /// A field's prompt without its tags.
    pub(super) fn prompt(&mut self, prompt: &str, key: Key) -> String {
        self.translated(prompt, key, |_, prompt| {
            let markup = markup::translate(prompt, true, false, &mut Nothing).markup;
            let untagged =
                |piece: &str| piece.split('[').map(|it| it.split_once(']').map_or(it, |it| it.1)).collect::<String>();
            literal(&markup.split("[[").map(untagged).collect::<Vec<_>>().join("["))
        })
    }

    /// A regular expression that is one class of characters, as `allow` or `deny`.
    pub(super) fn restriction(&mut self, node: &Node, pattern: &str) -> Option<(&'static str, String)> {
        let single = pattern.trim_start_matches('^').trim_end_matches(['$', '+', '*']);
        let class = single.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let class = class.or(["\\d", "\\w"].contains(&single).then_some(single));
        let Some(class) = class.filter(|class| !class.contains("][")) else {
            self.dropped(node, format!("the restriction `{pattern}`, which is more than a class of characters"));
            return None;
        };
        let (name, class) = class.strip_prefix('^').map_or(("allow", class), |class| ("deny", class));
        Some((name, characters_of(class)))
    }
}

/// The inside of a regular expression's class, as ranges and characters with a literal hyphen last.
fn characters_of(class: &str) -> String {
    let mut tokens = Vec::new();
    let mut rest = class;
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        let Some(escaped) = rest.chars().next().filter(|_| first == '\\') else {
            tokens.push((first, first == '-'));
            continue;
        };
        rest = &rest[escaped.len_utf8()..];
        let code = rest.get(..4).and_then(|hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?));
        match (escaped, code) {
            ('u', Some(c)) => {
                tokens.push((c, false));
                rest = &rest[4..];
            }
            ('d', _) => tokens.extend("0-9".chars().map(|c| (c, c == '-'))),
            ('w', _) => tokens.extend("a-zA-Z0-9_".chars().map(|c| (c, c == '-'))),
            ('s', _) => tokens.push((' ', false)),
            _ => tokens.push((escaped, false)),
        }
    }
    let mut characters = String::new();
    let mut has_hyphen = false;
    let mut tokens = &tokens[..];
    loop {
        tokens = match tokens {
            [(first, _), (_, true), (last, _), rest @ ..] if first <= last && *first != '-' => {
                characters.extend([*first, '-', *last]);
                rest
            }
            [(single, _), rest @ ..] => {
                has_hyphen |= *single == '-';
                characters.extend((*single != '-').then_some(*single));
                rest
            }
            [] => return if has_hyphen { characters + "-" } else { characters },
        };
    }
}
