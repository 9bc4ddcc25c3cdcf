//! Explains malformed XML in terms that a layout's author knows.

use std::ops::Range;

use xmlparser::{Error, Stream, StreamError, XmlCharExt};

use super::Builder;
use crate::lookalikes::{first_lookalike_help, lookalike_help};
use crate::{Diagnostic, Element, Place};

const USE_CDATA: &str = "wrap the code in <![CDATA[ … ]]>, or write `<` as `&lt;`";

impl Builder<'_> {
    /// Explains why no token could be read at `at`, the end of the last good one.
    #[cold]
    pub(super) fn explain(&self, error: Error, at: usize) -> Diagnostic {
        let at = self.after_spaces(at);
        let rest = &self.source.text()[at..];
        if let Some(fault) = self.control_character(error, at) {
            return fault;
        }
        let fault = |message: &str, length: usize| Diagnostic::error(message).at(self.source.place(at..at + length));
        match error {
            Error::InvalidAttribute(..) => self.in_tag(at),
            Error::InvalidComment(StreamError::InvalidCommentData | StreamError::InvalidCommentEnd, _) => {
                let dashes = at + rest.get(4..).and_then(|inside| inside.find("--")).map_or(0, |found| found + 4);
                Diagnostic::error("XML allows no `--` inside a comment")
                    .at(self.source.place(dashes..dashes + 2))
                    .help("put a space between the dashes; comments can't be nested")
            }
            Error::InvalidComment(..) => fault("this comment is never closed", 4).help("end it with `-->`"),
            Error::InvalidCdata(..) => fault("this CDATA section is never closed", 9).help("end it with `]]>`"),
            Error::InvalidCharData(..) => {
                let end = at + rest.find("]]>").unwrap_or(0);
                Diagnostic::error("this `]]>` closes no CDATA section")
                    .at(self.source.place(end..end + 3))
                    .help("in code such as `a[b[1]]>0`, put a space before the `>`")
            }
            Error::InvalidDeclaration(..) | Error::InvalidPI(..) => fault("this declaration is malformed", 2)
                .maybe_help(first_lookalike_help(rest))
                .help(r#"the usual one is <?xml version="1.0" encoding="UTF-8"?>"#),
            Error::InvalidDoctype(..) | Error::InvalidEntity(..) => {
                fault("this DOCTYPE is malformed", 2).help("none is needed: delete it")
            }
            _ if rest.starts_with("<?xml") => fault("the XML declaration must be the very first thing in the file", 5)
                .help("delete what is before it"),
            _ => self.between_tags(at),
        }
    }

    fn control_character(&self, error: Error, at: usize) -> Option<Diagnostic> {
        let (Error::InvalidAttribute(cause, _)
        | Error::InvalidComment(cause, _)
        | Error::InvalidCdata(cause, _)
        | Error::InvalidCharData(cause, _)) = error
        else {
            return None;
        };
        let StreamError::NonXmlChar(c, _) = cause else { return None };
        let found = at + self.source.text()[at..].find(c).unwrap_or(0);
        let message = format!("XML allows no control character U+{:04X}", c as u32);
        Some(Diagnostic::error(message).at(self.character(found)).help("delete it"))
    }

    fn between_tags(&self, at: usize) -> Diagnostic {
        let rest = &self.source.text()[at..];
        if let Some(root) = &self.root {
            return Diagnostic::error(format!("the file goes on after the end of `<{}>`", root.name))
                .at(self.character(at))
                .help("a file has one root element: move this inside it, or look above for a closing tag too many");
        }
        if rest.starts_with("</") && !self.open.is_empty() {
            let mut stream = Stream::from_substr(self.source.text(), at + 2..self.source.text().len());
            let expected = if stream.consume_name().is_ok() { "`>` to end the closing tag" } else { "a name" };
            return self.expected(expected, stream.pos());
        }
        match self.open.last() {
            None => self.expected("an element such as `<Layout>`", at),
            Some(element) if element.name == "Script" => self.less_than_in_script(at),
            Some(_) => Diagnostic::error("this `<` starts no tag")
                .at(self.character(at))
                .help("a tag's name follows its `<` directly; in text, write `&lt;`"),
        }
    }

    fn less_than_in_script(&self, at: usize) -> Diagnostic {
        Diagnostic::error("XML reads this `<` as the start of a tag").at(self.character(at)).help(USE_CDATA)
    }

    /// Reports a comparison such as `a<b` inside a script, if its `<` was read as the start of a tag.
    fn mistaken_tag(&self) -> Option<Diagnostic> {
        let script = self.open.iter().position(|element| element.name == "Script")?;
        Some(self.less_than_in_script(self.open.get(script + 1)?.span.start as usize - 1))
    }

    /// Parses the attribute at `at` again, to find which part of it is malformed.
    fn in_tag(&self, at: usize) -> Diagnostic {
        if let Some(fault) = self.mistaken_tag() {
            return fault;
        }
        let text = self.source.text();
        let name_length = text[at..].find(|c: char| !c.is_xml_name()).unwrap_or(text.len() - at);
        let name = &text[at..at + name_length];
        if name.is_empty() {
            let fault = self.expected("an attribute, `>` or `/>`", at);
            return self.after_open_quote(fault);
        }
        let equals = self.after_spaces(at + name_length);
        if !text[equals..].starts_with('=') {
            let fault = Diagnostic::error(format!("the attribute `{name}` has no `=` and value"))
                .at(self.source.place(at..at + name_length))
                .maybe_help(name.chars().chain(text[equals..].chars().next()).find_map(lookalike_help));
            return self.after_open_quote(fault);
        }
        let opening = self.after_spaces(equals + 1);
        let Some(quote) = text[opening..].chars().next().filter(|c| matches!(c, '"' | '\'')) else {
            return self.expected(&format!("the value of `{name}` in quotes"), opening);
        };
        self.in_value(name, at, opening, quote)
    }

    fn in_value(&self, name: &str, at: usize, opening: usize, quote: char) -> Diagnostic {
        let rest = &self.source.text()[opening + 1..];
        let value = rest.split(quote).next().unwrap_or(rest);
        let Some(less_than) = value.find('<').or((value.len() == rest.len()).then_some(rest.len())) else {
            let spaced = self.source.text()[..at].ends_with([' ', '\t', '\r', '\n']);
            let message = if spaced {
                format!("`{name}` is not a valid attribute name")
            } else {
                format!("a space is missing before `{name}`")
            };
            return Diagnostic::error(message).at(self.source.place(at..at + name.len()));
        };
        let before = &value[..less_than];
        if less_than == rest.len() || before.trim_end().ends_with('>') {
            return Diagnostic::error(format!("the value of `{name}` has no closing quote"))
                .at(self.character(opening))
                .maybe_help(curly_quote_help(before));
        }
        Diagnostic::error("XML allows no `<` in an attribute's value")
            .at(self.character(opening + 1 + less_than))
            .help("write it as `&lt;`, or turn the comparison round and use `>`")
    }

    /// Replaces `fault` if the previous attribute's value ends in `=`, which usually means that its closing quote is
    /// missing.
    fn after_open_quote(&self, fault: Diagnostic) -> Diagnostic {
        let Some(last) = self.attributes.last() else { return fault };
        let value = self.source.slice(last.value_span);
        if !value.trim_end().ends_with('=') {
            return fault;
        }
        Diagnostic::error(format!("the value of `{}` has no closing quote", last.name))
            .at(self.source.place(last.value_span))
            .maybe_help(curly_quote_help(value))
    }

    #[inline]
    pub(super) fn check_closing_tag(&self, name: Range<usize>) -> Result<(), Diagnostic> {
        match self.open.last() {
            Some(element) if element.name != self.source.text()[name.clone()] => Err(self.mismatch(element, name)),
            _ => Ok(()),
        }
    }

    #[cold]
    fn mismatch(&self, element: &Element, closing: Range<usize>) -> Diagnostic {
        if let Some(fault) = self.mistaken_tag() {
            return fault;
        }
        let open = &element.name;
        let found = &self.source.text()[closing.clone()];
        let help = if self.open.iter().any(|outer| outer.name == found) {
            format!("close `<{open}>` first, with `</{open}>` or by ending its tag with `/>`")
        } else {
            format!("did you mean `</{open}>`?")
        };
        Diagnostic::error(format!("expected `</{open}>`, found `</{found}>`"))
            .at(self.source.place(closing))
            .help(help)
            .note_at(self.source.place(element.span), format!("`<{open}>` is opened here"))
    }

    /// The error for text that ends before the root element is closed.
    pub(super) fn unfinished(&self) -> Diagnostic {
        match self.open.last() {
            Some(Element { name, span, .. }) => Diagnostic::error(format!("`<{name}>` is never closed"))
                .at(self.source.place(*span))
                .help(format!("add `</{name}>`, or end its tag with `/>`")),
            None => Diagnostic::error("this file has no element").at(self.source.place(0..0)),
        }
    }

    fn expected(&self, what: &str, at: usize) -> Diagnostic {
        let found = self.source.text()[at..].chars().next();
        let message = match found {
            Some(c) if c.is_whitespace() || c.is_control() => format!("expected {what}"),
            Some(c) => format!("expected {what}, found `{c}`"),
            None => format!("expected {what}, but the file ends"),
        };
        Diagnostic::error(message).at(self.character(at)).maybe_help(found.and_then(lookalike_help))
    }

    fn character(&self, at: usize) -> Place {
        self.source.place(at..at + self.source.text()[at..].chars().next().map_or(0, char::len_utf8))
    }

    fn after_spaces(&self, at: usize) -> usize {
        self.source.text().len() - self.source.text()[at..].trim_ascii_start().len()
    }
}

/// Help for a value with no closing quote, where a curly quote was probably meant to close it.
fn curly_quote_help(value: &str) -> Option<String> {
    value.chars().rfind(|c| matches!(c, '”' | '“' | '’' | '＂')).and_then(lookalike_help)
}
