//! Finds the string that the caret is in, for completion and swatches. It takes code that is half written, which the
//! index's parser can't.

use maodian_core::Kind;

use super::file::{File, Span, Spelling, touches};
use super::vocabulary::{Role, common_role};

const FUNCTIONS_TAKING_IDS: [&str; 12] = [
    "ui.find",
    "self:find",
    "play.click",
    "play.double_click",
    "play.tap",
    "play.long_press",
    "play.move",
    "play.down",
    "play.up",
    "play.drag",
    "play.swipe",
    "play.pinch",
];

/// What a string in Lua names, going by the function or field that receives it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Like(Role),
    Message,
    Module,
    Type,
}

/// A string in quotes, and what it is given to.
pub(super) struct Literal {
    /// Without its quotes.
    pub span: Span,
    /// The function that it is the first argument of, such as `ui.find`, or the name that it is assigned to.
    pub receiver: Span,
    pub is_assigned: bool,
}

pub(super) fn is_path_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | ':')
}

/// The length of `[==[ … ]==]`, if `text` starts with one.
fn long_bracket(text: &str) -> Option<usize> {
    let level = text.strip_prefix('[')?.find(|c| c != '=').filter(|level| text[1 + level..].starts_with('['))?;
    let end = format!("]{}]", "=".repeat(level));
    Some(text.find(&end).map_or(text.len(), |at| at + end.len()))
}

/// The length of a string's content: up to the closing quote, or else the end of the line.
fn string_length(text: &str, quote: &str) -> usize {
    let mut is_escaped = false;
    let end = text.char_indices().find(|(at, c)| {
        let was_escaped = std::mem::replace(&mut is_escaped, *c == '\\');
        is_escaped &= !was_escaped;
        !was_escaped && (*c == '\n' || text[*at..].starts_with(quote))
    });
    end.map_or(text.len(), |(at, _)| at)
}

impl File {
    pub(super) fn is_lua_layout(&self) -> bool {
        self.spelling == Spelling::Lua && self.source.text().lines().any(|line| line.starts_with("return Layout"))
    }

    pub(super) fn use_of(&self, literal: &Literal) -> Option<Use> {
        let receiver = self.text(&literal.receiver);
        if literal.is_assigned {
            // In a plain script, `left = "a.b"` may be anything.
            let name = receiver.rsplit('.').next()?;
            let role = if name == "src" { Some(Role::Value(Kind::Image)) } else { common_role(name) };
            let is_unambiguous = matches!(role?, Role::Styles | Role::Value(Kind::Image | Kind::Fill));
            return role.filter(|_| is_unambiguous || self.is_lua_layout()).map(Use::Like);
        }
        Some(match receiver {
            "msg" | "ui.translate" => Use::Message,
            "require" => Use::Module,
            "ui.open" | "ui.open_later" | "ui.close" => Use::Like(Role::Layout),
            "ui.create" => Use::Type,
            _ if FUNCTIONS_TAKING_IDS.contains(&receiver) => Use::Like(Role::Value(Kind::Target)),
            _ => return None,
        })
    }

    /// Each script and handler, with its element.
    pub(super) fn code(&self) -> Vec<(Span, Option<usize>)> {
        let mut spans = Vec::new();
        if self.spelling == Spelling::Lua {
            spans.push((0..self.source.text().len(), None));
        }
        for (index, node) in self.outline.nodes.iter().enumerate() {
            let handlers = node.attributes.iter().filter(|attribute| self.text(&attribute.name).starts_with("on-"));
            let script = (self.name(index) == "Script" && self.spelling == Spelling::Xml).then(|| node.content.clone());
            let all = handlers.filter_map(|attribute| attribute.value.clone()).chain(script);
            spans.extend(all.filter(|span| !span.is_empty()).map(|span| (span, Some(index))));
        }
        spans
    }

    pub(super) fn code_at(&self, offset: usize) -> Option<(Span, Option<usize>)> {
        self.code().into_iter().find(|(span, _)| touches(span, offset))
    }

    pub(super) fn literals(&self, code: &Span) -> Vec<Literal> {
        let mut at = code.start;
        let mut literals = Vec::new();
        while let Some(found) = self.text(&(at..code.end)).find(['-', '[', '"', '\'', '&', '\\']) {
            at += found;
            let rest = self.text(&(at..code.end));
            let quote = ["\"", "'", "&quot;", "&apos;", "\\\""].into_iter().find(|quote| rest.starts_with(quote));
            at += match (rest.strip_prefix("--"), quote) {
                (Some(comment), _) => 2 + long_bracket(comment).or_else(|| comment.find('\n')).unwrap_or(comment.len()),
                (None, Some(quote)) => {
                    let start = at + quote.len();
                    let length = string_length(&rest[quote.len()..], quote);
                    literals.push(self.literal(code.start..at, start..start + length));
                    quote.len() + length + if rest[quote.len() + length..].starts_with(quote) { quote.len() } else { 0 }
                }
                (None, None) => long_bracket(rest).unwrap_or(1),
            };
        }
        literals
    }

    fn literal(&self, before: Span, span: Span) -> Literal {
        let text = self.text(&before).trim_end();
        let is_assigned = text.ends_with('=');
        let end = before.start + text.strip_suffix(['(', '=']).unwrap_or(text).trim_end().len();
        Literal { span, receiver: self.word_at(end, &(before.start..end), is_path_char), is_assigned }
    }
}
