//! XML to elements, in one pass over the tokens and with no recursion.

mod explain;
mod plain;
mod text;

use std::ops::Range;
use std::rc::Rc;

use xmlparser::{ElementEnd, StrSpan, Token, Tokenizer};

use self::text::{Breaks, is_blank, is_literal, push_lines, text_of, unescape};
use crate::element::{report_repeats, too_deep};
use crate::{Attribute, AttributeValue, Content, Diagnostic, Diagnostics, Element, Source, Span};

/// Reads an XML file's root element, which counts as depth 1.
///
/// Line breaks are kept in `on-*` attributes, which hold code; in others they become spaces, as XML has it.
/// Attributes that only tie the file to a schema (`xmlns`, `xsi:…`) are dropped.
///
/// # Errors
/// When the XML is malformed, declares entities, or nests deeper than `max_depth` below its root.
pub fn parse_xml(source: &Rc<Source>, max_depth: usize) -> Result<Element, Diagnostics> {
    let mut builder = Builder::new(source, max_depth);
    if let Some(root) = builder.read_quickly() {
        return builder.faults.or(root);
    }
    let mut builder = Builder::new(source, max_depth);
    match builder.read() {
        Ok(root) => builder.faults.or(root),
        Err(fatal) => {
            builder.faults.push(fatal);
            Err(builder.faults)
        }
    }
}

struct Builder<'a> {
    source: &'a Rc<Source>,
    max_depth: usize,
    /// The elements whose closing tags are still to come, outermost first.
    open: Vec<Element>,
    /// The attributes of the tag being read, gathered here so that each element allocates once.
    attributes: Vec<Attribute>,
    root: Option<Element>,
    /// The faults that do not stop the parsing.
    faults: Diagnostics,
}

impl<'a> Builder<'a> {
    fn new(source: &'a Rc<Source>, max_depth: usize) -> Self {
        Self { source, max_depth, open: Vec::new(), attributes: Vec::new(), root: None, faults: Diagnostics::new() }
    }

    fn read(&mut self) -> Result<Element, Diagnostic> {
        let mut read_up_to = 0;
        for token in Tokenizer::from(self.source.text()) {
            let token = token.map_err(|error| self.explain(error, read_up_to))?;
            read_up_to = token.span().end();
            self.take(token)?;
        }
        self.root.take().ok_or_else(|| self.unfinished())
    }

    fn take(&mut self, token: Token) -> Result<(), Diagnostic> {
        match token {
            Token::ElementStart { span, .. } => self.start(span.start() + 1..span.end())?,
            Token::Attribute { local, value, span, .. } => self.attribute(span.start()..local.end(), value),
            Token::ElementEnd { end: ElementEnd::Open, .. } => self.end_start_tag(),
            Token::ElementEnd { end: ElementEnd::Empty, .. } => {
                self.end_start_tag();
                self.close();
            }
            Token::ElementEnd { end: ElementEnd::Close(_, local), span } => {
                self.check_closing_tag(span.start() + 2..local.end())?;
                self.close();
            }
            Token::Text { text } => self.content(text, true),
            Token::Cdata { text, .. } => self.content(text, false),
            Token::Comment { span, .. } | Token::ProcessingInstruction { span, .. } => self.keep_lines(&span),
            Token::EntityDeclaration { name, .. } => {
                return Err(Diagnostic::error("entity declarations are not supported")
                    .at(self.source.place(name.range()))
                    .help("write the text in place, or share it through a Style or a Component"));
            }
            Token::Declaration { .. } | Token::DtdStart { .. } | Token::EmptyDtd { .. } | Token::DtdEnd { .. } => {}
        }
        Ok(())
    }

    fn start(&mut self, name: Range<usize>) -> Result<(), Diagnostic> {
        let span = Span::from(name.clone());
        if self.open.len() > self.max_depth {
            return Err(too_deep(self.source, span, self.max_depth));
        }
        self.open.push(Element { name: text_of(&self.source.text()[name]), span, ..Element::default() });
        Ok(())
    }

    fn attribute(&mut self, name_range: Range<usize>, value: StrSpan<'_>) {
        let name = &self.source.text()[name_range.clone()];
        if name.starts_with('x') && (name == "xmlns" || name.starts_with("xmlns:") || name.starts_with("xsi:")) {
            return;
        }
        let text = if is_literal(&value) {
            text_of(value.as_str())
        } else {
            let breaks = if name.starts_with("on-") { Breaks::Keep } else { Breaks::ToSpaces };
            let mut text = String::new();
            unescape(self.source, value.range(), breaks, &mut text, &mut self.faults);
            text.into()
        };
        self.attributes.push(Attribute {
            name: text_of(name),
            name_span: name_range.into(),
            value: AttributeValue::Written(text),
            value_span: value.range().into(),
        });
    }

    fn end_start_tag(&mut self) {
        report_repeats(self.source, &self.attributes, |item| (&item.name, item.name_span), &mut self.faults);
        if let Some(element) = self.open.last_mut() {
            element.attributes.reserve_exact(self.attributes.len());
            element.attributes.append(&mut self.attributes);
        }
    }

    fn close(&mut self) {
        let mut element = self.open.pop();
        if let Some(element) = &mut element {
            element.text.take_if(|content| is_blank(&content.text));
        }
        match self.open.last_mut() {
            Some(parent) => {
                // Most parents have one or two children, and a `Vec` would start with room for four.
                if parent.children.is_empty() {
                    parent.children.reserve_exact(2);
                }
                parent.children.extend(element);
            }
            None => self.root = element,
        }
    }

    fn content(&mut self, piece: StrSpan<'_>, has_escapes: bool) {
        let Some(element) = self.open.last_mut() else { return };
        if element.text.is_none() && is_blank(&piece) {
            return;
        }
        let span = Span::from(piece.range());
        let content = element.text.get_or_insert_with(|| Box::new(Content { text: String::new(), span }));
        content.span.end = span.end;
        if has_escapes {
            unescape(self.source, piece.range(), Breaks::Keep, &mut content.text, &mut self.faults);
        } else {
            push_lines(&piece, Breaks::Keep, &mut content.text);
        }
    }

    /// Keeps the line breaks of a comment inside a script, so that the code after it keeps its line numbers.
    fn keep_lines(&mut self, skipped: &str) {
        if let Some(content) = self.open.last_mut().and_then(|element| element.text.as_mut()) {
            let mut lines = String::new();
            push_lines(skipped, Breaks::Keep, &mut lines);
            content.text.extend(lines.matches('\n'));
        }
    }
}
