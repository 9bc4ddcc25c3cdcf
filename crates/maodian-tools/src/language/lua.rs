//! As much of Lua as it takes to find the strings that name something.

use super::file::{File, Spelling};
use super::outline::{Span, touches};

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

/// Up to the closing quote, or the line's end.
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

    /// Each script and handler, with its element.
    pub(super) fn code(&self) -> Vec<(Span, Option<usize>)> {
        let mut spans = Vec::from_iter((self.spelling == Spelling::Lua).then(|| (0..self.source.text().len(), None)));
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
        let (mut at, mut literals) = (code.start, Vec::new());
        while let Some(found) = self.text(&(at..code.end)).find(['-', '[', '"', '\'', '&', '\\']) {
            at += found;
            let rest = self.text(&(at..code.end));
            let quote = ["\"", "'", "&quot;", "&apos;", "\\\""].into_iter().find(|quote| rest.starts_with(quote));
            at += match (rest.strip_prefix("--"), quote) {
                (Some(comment), _) => 2 + long_bracket(comment).or_else(|| comment.find('\n')).unwrap_or(comment.len()),
                (None, Some(quote)) => {
                    let (start, length) = (at + quote.len(), string_length(&rest[quote.len()..], quote));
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
