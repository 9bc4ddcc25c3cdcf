//! Message files.

use fluent_syntax::ast::{Attribute, Entry, Expression, InlineExpression, Pattern, PatternElement};

use super::interpolation::part_of;
use super::{Reader, fingerprint};
use crate::SymbolKind;
use crate::excerpt::{Excerpt, Quoting, range_in};
use crate::facts::{About, FileKind, Form, Holder, Role};

/// Well past what a message may nest to.
const DEEPEST: usize = 200;

impl Reader<'_> {
    pub(super) fn messages(&mut self) -> FileKind {
        let text = super::lua::with_line_feeds(self.text);
        if is_too_deep(&text) {
            self.facts.unparsed.push(0..text.len());
            return FileKind::Messages;
        }
        let resource = fluent_syntax::parser::parse(&*text).unwrap_or_else(|(resource, _)| resource);
        for entry in &resource.body {
            let mut message = MessageReader { reader: self, text: &text, name: "", structure: String::new(), end: 0 };
            match entry {
                Entry::Message(it) => message.define(it.id.name, it.value.as_ref(), &it.attributes),
                Entry::Term(term) => message.patterns(Some(&term.value), &term.attributes),
                Entry::Junk { content } => self.facts.unparsed.push(range_in(&text, content)),
                _ => {}
            }
        }
        FileKind::Messages
    }
}

struct MessageReader<'r, 'a> {
    reader: &'r mut Reader<'a>,
    /// The text that was parsed, which the tree's strings are slices of.
    text: &'r str,
    name: &'r str,
    /// Its attributes, tags and references. A change to its other words makes no layout faulty.
    structure: String,
    /// Where the last piece that was read ends.
    end: usize,
}

impl<'r> MessageReader<'r, '_> {
    fn define(&mut self, name: &'r str, value: Option<&Pattern<&str>>, attributes: &[Attribute<&str>]) {
        self.name = name;
        self.structure.extend(attributes.iter().flat_map(|attribute| [".", attribute.id.name]));
        let span = self.excerpt(name).span();
        self.patterns(value, attributes);
        self.reader.define(SymbolKind::Message, name.into(), span, None).fingerprint = fingerprint(&self.structure);
    }

    fn excerpt(&mut self, part: &str) -> Excerpt {
        let span = range_in(self.text, part);
        self.end = self.end.max(span.end);
        self.reader.excerpt(span)
    }

    fn patterns(&mut self, value: Option<&Pattern<&str>>, attributes: &[Attribute<&str>]) {
        for pattern in value.into_iter().chain(attributes.iter().map(|attribute| &attribute.value)) {
            self.pattern(pattern);
        }
    }

    fn pattern(&mut self, pattern: &Pattern<&str>) {
        let mut whole = Excerpt::default();
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => {
                    self.structure.extend(value.split('[').skip(1).filter_map(|tag| tag.split(']').next()));
                    whole.append(&self.excerpt(value));
                }
                PatternElement::Placeable { expression } => {
                    let start = self.end;
                    self.expression(expression, &part_of(&whole, &Holder::sink(Role::Text, None)));
                    whole.push_hole(start..self.end);
                }
            }
        }
        self.reader.literal(whole.quoted(Quoting::Fluent), &Holder::sink(Role::Markup, None), None);
    }

    fn expression(&mut self, expression: &Expression<&str>, into: &Holder) {
        match expression {
            Expression::Inline(inline) => self.inline(inline, into),
            Expression::Select { selector, variants } => {
                self.inline(selector, &Holder::Ignored);
                for variant in variants.iter() {
                    self.pattern(&variant.value);
                }
            }
        }
    }

    fn inline(&mut self, expression: &InlineExpression<&str>, into: &Holder) {
        if !matches!(expression, InlineExpression::Placeable { .. }) {
            self.structure += &format!("{expression:?}");
        }
        match expression {
            InlineExpression::MessageReference { id, .. } => {
                let name = self.excerpt(id.name);
                self.reader.literal(name, &Holder::sink(Role::Message, None), None);
            }
            InlineExpression::VariableReference { id } => {
                let span = self.excerpt(id.name).span();
                let about = About::MessageVariable(self.name.into());
                self.reader.mention(about, id.name.into(), span.clone(), None, Form::Free);
                self.reader.flow(&Holder::Field(id.name.into()), into, span, None);
            }
            InlineExpression::StringLiteral { value } => {
                let text = self.excerpt(value).unescaped(Quoting::Backslash('"'));
                self.reader.literal(text, into, None);
            }
            InlineExpression::FunctionReference { arguments, .. } => {
                for argument in arguments.positional.iter() {
                    self.inline(argument, &Holder::Ignored);
                }
            }
            InlineExpression::TermReference { arguments: Some(arguments), .. } => {
                for argument in &arguments.named {
                    self.inline(&argument.value, &Holder::Field(argument.name.name.into()));
                }
            }
            InlineExpression::Placeable { expression } => self.expression(expression, into),
            InlineExpression::TermReference { .. } | InlineExpression::NumberLiteral { .. } => {}
        }
    }
}

/// Whether braces, and the brackets of calls within them, nest so deep that parsing could exhaust the stack.
fn is_too_deep(text: &str) -> bool {
    let mut depth = 0_usize;
    let mut is_in_string = false;
    let mut bytes = text.bytes().peekable();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\n' if bytes.peek().is_some_and(|next| *next == b'#') => depth = 0,
            b'\n' => is_in_string = false,
            b'\\' if is_in_string => _ = bytes.next(),
            b'"' if depth > 0 => is_in_string = !is_in_string,
            b'{' => depth += 1,
            b'(' if depth > 0 => depth += 1,
            b'}' | b')' if !is_in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > DEEPEST {
            return true;
        }
    }
    false
}
