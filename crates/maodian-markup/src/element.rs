//! The element tree that XML, JSON and Lua layouts are all parsed to.

use std::collections::HashMap;
use std::rc::Rc;

use maodian_value::{Text, Value};

use crate::{Diagnostic, Diagnostics, Source, Span};

/// A widget, or a definition such as `Style`, as written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Element {
    /// The element's type, such as `Label`.
    pub name: Text,
    /// Where the type is written.
    pub span: Span,
    /// The attributes in the order written. Their names are unique.
    pub attributes: Vec<Attribute>,
    /// The child elements in the order written.
    pub children: Vec<Element>,
    /// The text between its tags, unless that is all white space.
    pub text: Option<Box<Content>>,
}

impl Element {
    /// The attribute of that name.
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }
}

/// The text of an element, such as a script's code.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Content {
    /// The text, with `\n` for each line break. Its lines match the file's lines from the start of `span`, unless a
    /// line break is written as an escape or a child element interrupts the text.
    pub text: String,
    /// Covers the text from the start of its first piece to the end of its last.
    pub span: Span,
}

/// A name and a value on an element.
#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    /// The name, in kebab-case.
    pub name: Text,
    /// Where the name is written.
    pub name_span: Span,
    /// The value, with escapes resolved.
    pub value: AttributeValue,
    /// Where the value is written, inside any quotes.
    pub value_span: Span,
}

/// An attribute's value, and how it is to be read.
#[derive(Clone, Debug, PartialEq)]
pub enum AttributeValue {
    /// Text written in XML or JSON, which may hold `{…}` or start with `@`.
    Written(Text),
    /// Taken as it is: JSON's numbers, arrays and booleans, and everything from a Lua layout.
    Plain(Value),
    /// An expression to bind to.
    Bind(Text),
    /// The name of a message to translate.
    Message(Text),
}

impl AttributeValue {
    /// The text, if it is written or plain text.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Written(text) => Some(text),
            Self::Plain(value) => value.as_str(),
            Self::Bind(_) | Self::Message(_) => None,
        }
    }
}

pub(crate) fn too_deep(source: &Rc<Source>, span: Span, max_depth: usize) -> Diagnostic {
    Diagnostic::error(format!("this is nested deeper than the nesting limit of {max_depth}")).at(source.place(span))
}

/// Reports each of `items` that has the name of an earlier one.
#[inline]
pub(crate) fn report_repeats<T>(
    source: &Rc<Source>,
    items: &[T],
    name_of: impl Fn(&T) -> (&str, Span),
    faults: &mut Diagnostics,
) {
    const FEW: usize = 24;
    let repeats = |(index, item): (usize, &T)| items[..index].iter().any(|other| name_of(other).0 == name_of(item).0);
    if items.len() <= FEW && !items.iter().enumerate().any(repeats) {
        return;
    }
    let mut firsts = HashMap::new();
    for (name, span) in items.iter().map(&name_of) {
        let first = *firsts.entry(name).or_insert(span);
        if first != span {
            let fault = Diagnostic::error(format!("`{name}` is given twice")).at(source.place(span));
            faults.push(fault.note_at(source.place(first), "first given here"));
        }
    }
}
