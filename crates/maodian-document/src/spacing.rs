//! The file's own formatting: line ends, indentation and quotes.

use std::ops::Range;

use xmlparser::{Token, Tokenizer};

use crate::Document;
use crate::outline::children;

pub(crate) const BLANKS: [char; 2] = [' ', '\t'];
const BREAKS: [char; 2] = ['\r', '\n'];

/// `value` as it is written between double quotes.
pub fn escape(value: &str) -> String {
    escape_for(value, '"')
}

pub(crate) fn escape_for(value: &str, quote: char) -> String {
    let mut written = String::with_capacity(value.len());
    for c in value.chars() {
        match c {
            '&' => written.push_str("&amp;"),
            '<' => written.push_str("&lt;"),
            '"' if quote == c => written.push_str("&quot;"),
            '\'' if quote == c => written.push_str("&apos;"),
            '\n' | '\r' | '\t' => written.push_str(&format!("&#{};", c as u32)),
            _ => written.push(c),
        }
    }
    written
}

impl Document {
    /// The line end that the file uses.
    pub fn line_end(&self) -> &'static str {
        match self.text.find(BREAKS).map(|at| &self.text[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        }
    }

    /// XML that is indented with tabs and has no `'`, with this file's indentation and quotes instead.
    pub fn in_own_style(&self, xml: &str) -> String {
        let quote = self.entries.len().checked_sub(1).map_or('"', |last| self.quote(last));
        xml.replace('\t', self.indent_unit()).replace('"', quote.encode_utf8(&mut [0; 4]))
    }

    /// The blanks before `at`, if nothing else stands before it on its line.
    pub(crate) fn indent_before(&self, at: usize) -> Option<&str> {
        let before = self.text[..at].trim_end_matches(BLANKS);
        (before.is_empty() || before.ends_with(BREAKS)).then(|| &self.text[before.len()..at])
    }

    /// The blanks that start the line of the byte at `at`.
    pub(crate) fn line_indent(&self, at: usize) -> &str {
        let line = &self.text[self.text[..at].rfind(BREAKS).map_or(0, |end| end + 1)..at];
        &line[..line.len() - line.trim_start_matches(BLANKS).len()]
    }

    /// What one level of nesting adds to the indentation.
    pub(crate) fn indent_unit(&self) -> &str {
        let units = self.entries.iter().filter_map(|entry| {
            let outer = self.indent_before(self.entries[entry.parent?].start)?;
            self.indent_before(entry.start)?.strip_prefix(outer)
        });
        units.into_iter().find(|unit| !unit.is_empty()).unwrap_or("  ")
    }

    /// The indentation for a new child of `parent`.
    pub(crate) fn child_indent(&self, parent: usize) -> String {
        let own = children(&self.entries, parent).find_map(|child| self.indent_before(self.entries[child].start));
        own.map_or_else(|| [self.line_indent(self.entries[parent].start), self.indent_unit()].concat(), str::to_owned)
    }

    /// Where the line ends, if only blanks and comments follow `at` on it.
    pub(crate) fn rest_of_line(&self, at: usize) -> Option<usize> {
        let mut rest = self.text[at..].trim_start_matches(BLANKS);
        while let Some((_, after)) = rest.strip_prefix("<!--").and_then(|comment| comment.split_once("-->")) {
            rest = after.trim_start_matches(BLANKS);
        }
        rest.starts_with(BREAKS).then_some(self.text.len() - rest.len())
    }

    /// The bytes to delete when the element at `range` is removed: its whole lines, if nothing else is on them.
    pub(crate) fn with_own_lines(&self, range: Range<usize>) -> Range<usize> {
        let after = self.text[range.end..].trim_start_matches(BLANKS);
        let end = self.text.len() - after.len();
        let before = self.text[..range.start].trim_end_matches(BLANKS);
        match before.strip_suffix("\r\n").or(before.strip_suffix(BREAKS)) {
            Some(earlier_lines) if after.starts_with(BREAKS) => earlier_lines.len()..end,
            Some(_) => range.start..end,
            None => before.len()..range.end,
        }
    }

    /// The quote that the element at `index` uses, or else the file.
    pub(crate) fn quote(&self, index: usize) -> char {
        let mut entries = self.entries[..=index].iter().rev().chain(&self.entries);
        let end = entries.find_map(|entry| Some(entry.start + entry.fields.last()?.written.end));
        end.and_then(|end| self.text[end..].chars().next()).unwrap_or('"')
    }
}

/// `xml` with `to` in place of the indentation `from` on each line after the first, and `line_end` between lines.
///
/// Lines that start inside a value or text keep their blanks, as those have meaning.
pub(crate) fn reindent(xml: &str, from: &str, to: &str, line_end: &str) -> String {
    let tokens = Tokenizer::from_fragment(xml, 0..xml.len()).map_while(Result::ok);
    let mut kept = tokens
        .filter_map(|token| match token {
            Token::Attribute { value, .. } => Some(value.range()),
            Token::Cdata { span, .. } => Some(span.range()),
            Token::Text { text } if !text.trim().is_empty() => Some(text.range()),
            _ => None,
        })
        .peekable();
    let mut out = String::with_capacity(xml.len());
    let mut at = 0;
    while let Some(length) = xml[at..].find(BREAKS) {
        let end = at + length;
        out.extend([&xml[at..end], line_end]);
        at = end + if xml[end..].starts_with("\r\n") { 2 } else { 1 };
        while kept.next_if(|range| range.end <= end).is_some() {}
        let is_kept = kept.peek().is_some_and(|range| range.contains(&end));
        if !is_kept && xml[at..].starts_with(from) && !xml[at..].starts_with(BREAKS) {
            out.push_str(to);
            at += from.len();
        }
    }
    out + &xml[at..]
}
