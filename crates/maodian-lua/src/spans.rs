//! Finds where a Lua layout writes an element and its attributes. Lua itself knows only the line of the call.

use std::ops::Range;
use std::rc::Rc;

use maodian_markup::{Source, Span};

use crate::chunk::line_place;

/// The most constructors of one type that are distinguished on one line.
const MAX_ON_A_LINE: usize = 16;

/// One `Type { … }` in the text.
#[derive(Default)]
pub(crate) struct ConstructorSpans {
    pub span: Span,
    /// Each attribute's name and value.
    pub attributes: Vec<(Span, Span)>,
}

impl ConstructorSpans {
    pub(crate) fn attribute(&self, source: &Source, name: &str) -> Option<(Span, Span)> {
        self.attributes.iter().copied().find(|(written, _)| source.slice(*written) == name)
    }
}

/// The constructors of this type that start on a line, or else just the line.
pub(crate) fn constructors(source: &Rc<Source>, line: u32, name: &str) -> Vec<ConstructorSpans> {
    let text = source.text();
    let line = line_place(source, line).span;
    let starts = source.slice(line).match_indices(name).map(|(at, _)| line.start as usize + at);
    let calls = starts.filter(|start| !text[..*start].ends_with(is_word)).filter_map(|start| {
        let end = start + name.len();
        let body = text[end..].trim_start_matches(|c: char| c.is_whitespace() || c == '(').strip_prefix('{')?;
        Some(ConstructorSpans { span: (start..end).into(), attributes: attributes(text, text.len() - body.len()) })
    });
    let found: Vec<ConstructorSpans> = calls.take(MAX_ON_A_LINE).collect();
    if found.is_empty() { vec![ConstructorSpans { span: line, ..ConstructorSpans::default() }] } else { found }
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The `name = value` pairs of the table whose first token is at `at`.
fn attributes(text: &str, at: usize) -> Vec<(Span, Span)> {
    let mut found = Vec::new();
    let mut field = Vec::<Range<usize>>::new();
    let mut depth = 0_usize;
    for token in (Tokens { text, at }) {
        match &text[token.clone()] {
            end @ ("," | ";" | "}") if depth == 0 => {
                if let [name, equals, first, ..] = &field[..]
                    && &text[equals.clone()] == "="
                {
                    found.push((name.clone().into(), value_span(text, first, &field)));
                }
                if end == "}" {
                    break;
                }
                field.clear();
                continue;
            }
            "{" | "(" | "[" | "function" | "if" | "do" | "repeat" => depth += 1,
            "}" | ")" | "]" | "end" | "until" => depth = depth.saturating_sub(1),
            _ => {}
        }
        field.push(token);
    }
    found
}

/// The inside of a lone string, also of one in `bind(…)`; else the value's first line.
fn value_span(text: &str, first: &Range<usize>, field: &[Range<usize>]) -> Span {
    let is_quoted = |token: &&Range<usize>| token.len() >= 2 && text[token.start..].starts_with(['"', '\'']);
    let is_marker = matches!(&text[first.clone()], "bind" | "msg");
    if let Some(string) = field[2..].iter().find(is_quoted).filter(|_| field.len() == 3 || is_marker) {
        return (string.start + 1..string.end - 1).into();
    }
    let value = &text[first.start..field.last().map_or(first.end, |last| last.end)];
    (first.start..first.start + value.lines().next().map_or(0, str::len)).into()
}

/// Words, strings and single marks, without comments.
struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl Iterator for Tokens<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        loop {
            let rest = self.text[self.at..].trim_start();
            let start = self.text.len() - rest.len();
            let first = rest.chars().next()?;
            if let Some(comment) = rest.strip_prefix("--") {
                self.at =
                    start + 2 + long_bracket(comment).or_else(|| comment.find(['\n', '\r'])).unwrap_or(comment.len());
                continue;
            }
            let length = match first {
                '"' | '\'' => quoted(rest, first),
                _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
                _ => long_bracket(rest).unwrap_or(first.len_utf8()),
            };
            self.at = start + length;
            return Some(start..self.at);
        }
    }
}

fn quoted(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let end = text.char_indices().skip(1).find(|&(_, c)| {
        let is_end = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_end
    });
    end.map_or(text.len(), |(at, _)| at + 1)
}

/// The length of the `[==[ … ]==]` that `text` starts with.
fn long_bracket(text: &str) -> Option<usize> {
    let after = text.strip_prefix('[')?;
    let level = after.len() - after.trim_start_matches('=').len();
    after[level..].strip_prefix('[')?;
    let close = format!("]{}]", "=".repeat(level));
    Some(text.find(&close).map_or(text.len(), |at| at + close.len()))
}
