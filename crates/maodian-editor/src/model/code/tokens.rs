//! Splits Lua, or an expression, into tokens.
//!
//! The Lua parser's own lexer won't do for expressions, whose names may be in any script.

use std::ops::Range;

use super::spelling::unquoted;

const PAIRS: [&str; 9] = ["==", "~=", "<=", ">=", "..", "//", "::", "<<", ">>"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// Keywords too.
    Name,
    Number,
    String,
    Comment,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) kind: TokenKind,
    pub(crate) text: &'a str,
    pub(crate) start: usize,
}

impl Token<'_> {
    pub(crate) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// A string's text, or a number as it is written.
    pub(crate) fn literal(&self) -> Option<String> {
        match self.kind {
            TokenKind::String => unquoted(self.text),
            TokenKind::Number => Some(self.text.to_owned()),
            _ => None,
        }
    }

    /// Whether two tokens mean the same, whichever quotes they have.
    pub(crate) fn means(&self, other: &Token<'_>) -> bool {
        let is_same_string = || self.literal().is_some_and(|text| Some(text) == other.literal());
        self.kind == other.kind && (self.text == other.text || is_same_string())
    }
}

/// Every token, comments included. What can't be one, such as a string with no end, runs to the end of the code.
pub(crate) fn tokens(code: &str) -> Vec<Token<'_>> {
    let mut all = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let (kind, length) = next_token(rest, first);
        all.push(Token { kind, text: &rest[..length], start: code.len() - rest.len() });
        rest = rest[length..].trim_start();
    }
    all
}

/// The bytes from the first of some tokens to the last.
pub(crate) fn span(tokens: &[Token<'_>]) -> Option<Range<usize>> {
    Some(tokens.first()?.start..tokens.last()?.end())
}

/// Whether `tokens` begin with these names and symbols.
pub(crate) fn begins_with(tokens: &[Token<'_>], texts: &[&str]) -> bool {
    tokens.len() >= texts.len() && tokens.iter().zip(texts).all(|(token, text)| token.text == *text)
}

/// Whether two pieces of code differ only in spacing and quotes.
pub(crate) fn is_same_code(first: &str, second: &str) -> bool {
    let (first, second) = (tokens(first), tokens(second));
    first.len() == second.len() && first.iter().zip(&second).all(|(ours, theirs)| ours.means(theirs))
}

/// The runs of tokens between each `separator` that is outside all brackets.
pub(crate) fn split_outside_brackets<'t, 'a>(tokens: &'t [Token<'a>], separator: &str) -> Vec<&'t [Token<'a>]> {
    let mut depth = 0_usize;
    let is_separator = |token: &Token<'_>| {
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && token.text == separator
    };
    tokens.split(is_separator).collect()
}

/// The tokens inside a pair of brackets, if the first token is `open` and the last is the one that closes it.
pub(crate) fn inside<'t, 'a>(tokens: &'t [Token<'a>], open: &str, close: &str) -> Option<&'t [Token<'a>]> {
    let [first, inner @ .., last] = tokens else { return None };
    let mut depth = 0_usize;
    for token in inner {
        if token.text == open {
            depth += 1;
        } else if token.text == close {
            depth = depth.checked_sub(1)?;
        }
    }
    (first.text == open && last.text == close).then_some(inner)
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn next_token(rest: &str, first: char) -> (TokenKind, usize) {
    if let Some(comment) = rest.strip_prefix("--") {
        let line = || comment.find(['\n', '\r']).unwrap_or(comment.len());
        (TokenKind::Comment, 2 + long_bracket_length(comment).unwrap_or_else(line))
    } else if let Some(length) = long_bracket_length(rest) {
        (TokenKind::String, length)
    } else if first == '"' || first == '\'' {
        (TokenKind::String, quoted_length(rest, first))
    } else if matches!(rest.as_bytes(), [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]) {
        (TokenKind::Number, number_length(rest))
    } else if is_in_name(first) {
        (TokenKind::Name, rest.find(|c| !is_in_name(c)).unwrap_or(rest.len()))
    } else {
        (TokenKind::Symbol, if PAIRS.iter().any(|pair| rest.starts_with(pair)) { 2 } else { first.len_utf8() })
    }
}

/// The length of `[[…]]` or `[==[…]==]`, if `text` starts with one.
fn long_bracket_length(text: &str) -> Option<usize> {
    let after_bracket = text.strip_prefix('[')?;
    let level = after_bracket.find(|c| c != '=')?;
    let body = after_bracket[level..].strip_prefix('[')?;
    let close = format!("]{}]", "=".repeat(level));
    Some(body.find(&close).map_or(text.len(), |length| length + 2 * close.len()))
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let is_end = |c: char| {
        let was_escaped = std::mem::take(&mut is_escaped);
        is_escaped = c == '\\' && !was_escaped;
        c == quote && !was_escaped
    };
    text[1..].find(is_end).map_or(text.len(), |length| length + 2)
}

fn number_length(text: &str) -> usize {
    let exponents = if text.starts_with("0x") || text.starts_with("0X") { ['p', 'P'] } else { ['e', 'E'] };
    let mut before = ' ';
    let is_end = |c: char| {
        let is_sign = exponents.contains(&std::mem::replace(&mut before, c)) && matches!(c, '+' | '-');
        !(c.is_ascii_alphanumeric() || c == '.' || is_sign)
    };
    text.find(is_end).unwrap_or(text.len())
}
