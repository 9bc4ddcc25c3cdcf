//! A whole attribute value: text, `{…}` and a leading `@name`.

use std::rc::Rc;

use maodian_value::{Text, Value};

use crate::expression::{Node, Number, Sanitizer, parse_braced};
use crate::output::Output;
use crate::store::NumberSlots;
use crate::{DataPath, EvalError, Evaluation, Expression, SyntaxError};

/// Whether an attribute's text has no `{…}` and no leading `@`, so that it needs no [`Interpolation`].
#[inline]
pub fn is_literal(text: &str) -> bool {
    !text.starts_with('@') && !text.as_bytes().contains(&b'{')
}

#[derive(Debug, PartialEq)]
enum Part {
    Text(Text),
    Bound(Node),
}

/// A parsed attribute value, such as `{count}`, `Level {player.level}` or `@gold-caption`. It is cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Interpolation(Rc<[Part]>);

impl Interpolation {
    /// Reads an attribute's text. `{{` and `}}` are braces, and a leading `@@` is an at sign.
    ///
    /// Text that [`is_literal`] is kept exactly.
    pub fn parse(source: &str) -> Result<Self, SyntaxError> {
        if is_literal(source) {
            return Ok(Self([Part::Text(source.into())].into()));
        }
        let mut parts = Vec::new();
        let mut text = String::new();
        let mut at = 0;
        if source.starts_with("@@") {
            at = 1;
        } else if let Some(rest) = source.strip_prefix('@') {
            let name = message_name(rest).ok_or_else(|| {
                SyntaxError::new("expected a message's name after `@`", 0..source.ceil_char_boundary(2))
                    .with_help("a name is ASCII letters, digits, `-` and `_`; to show an at sign, write `@@`")
            })?;
            parts.push(Part::Bound(Node::Message(name.into(), Node::NIL.into())));
            at = 1 + name.len();
        }
        while let Some(length) = source[at..].find(['{', '}']) {
            text.push_str(&source[at..at + length]);
            at += length;
            let rest = &source[at..];
            let is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
            if is_doubled || rest.starts_with('}') {
                text.push_str(&rest[..1]);
                at += 1 + usize::from(is_doubled);
            } else {
                let (node, end) = parse_braced(source, at)?;
                if !text.is_empty() {
                    parts.push(Part::Text(std::mem::take(&mut text).into()));
                }
                parts.push(Part::Bound(node));
                at = end;
            }
        }
        text.push_str(&source[at..]);
        if !text.is_empty() {
            parts.push(Part::Text(text.into()));
        }
        Ok(Self(parts.into()))
    }

    /// A binding to one expression, written without braces.
    pub fn from_expression(source: &str) -> Result<Self, SyntaxError> {
        Expression::parse(source).map(Self::from)
    }

    /// A binding to a message, as `@name` is.
    pub fn message(name: &str) -> Self {
        Expression(Node::Message(name.into(), Node::NIL.into())).into()
    }

    /// The text with its escapes undone, if nothing in it is bound.
    pub fn as_literal(&self) -> Option<&str> {
        if let [Part::Text(text)] = &*self.0 { Some(text) } else { None }
    }

    /// Every message that it can show, from `@name` and `msg('name')`.
    pub fn message_names(&self) -> impl Iterator<Item = &str> {
        let mut names = Vec::new();
        for part in self.0.iter() {
            if let Part::Bound(node) = part {
                node.message_names(&mut names);
            }
        }
        names.into_iter()
    }

    /// The first name of a plain path: `bag` for `{bag.slots[index]}`.
    pub fn leading_name(&self) -> Option<&str> {
        if let [Part::Bound(Node::Path(name, _))] = &*self.0 { Some(name) } else { None }
    }

    /// Evaluates the attribute. What it reads is added to the evaluation's reads, even if it fails.
    ///
    /// A lone `{…}` keeps its value's type. Anything else gives text, in which `nil` is empty.
    pub fn evaluate(&self, evaluation: &mut Evaluation) -> Result<Value, EvalError> {
        evaluation.with_sanitizer(|evaluation, sanitizer| self.join(evaluation, sanitizer, true))
    }

    /// Like [`evaluate`](Self::evaluate), for values such as paths and sizes, which are useless with a piece missing. A
    /// `nil` in mixed text makes the whole result `nil`, unless it comes from an `if`.
    pub fn evaluate_whole(&self, evaluation: &mut Evaluation) -> Result<Value, EvalError> {
        evaluation.with_sanitizer(|evaluation, sanitizer| self.join(evaluation, sanitizer, false))
    }

    #[inline]
    fn join(&self, evaluation: &mut Evaluation, sanitizer: Sanitizer, allows_gaps: bool) -> Result<Value, EvalError> {
        match &*self.0 {
            [Part::Bound(node)] => evaluation.sanitized(node, sanitizer),
            [Part::Text(text)] => Ok(text.clone().into()),
            parts => {
                let mut output = Output::default();
                for part in parts {
                    match part {
                        Part::Text(text) => output.push_text(text)?,
                        Part::Bound(node) => match evaluation.sanitized(node, sanitizer.for_pieces())? {
                            Value::Nil if !allows_gaps && !matches!(node, Node::If(_)) => return Ok(Value::Nil),
                            value => output.push_value(&value)?,
                        },
                    }
                }
                Ok(output.finish().into())
            }
        }
    }

    /// As [`evaluate`](Self::evaluate), if every part is text or a [number](Node::number), and they take all the
    /// `slots`. Numbers need no escaping.
    #[inline]
    pub(crate) fn join_numbers(&self, mut slots: NumberSlots) -> Option<Value> {
        if let [Part::Bound(node)] = &*self.0 {
            let number = node.number(&mut slots)?;
            return slots.is_empty().then(|| number.into());
        }
        let mut output = Output::default();
        for part in self.0.iter() {
            match part {
                Part::Text(text) => output.push_text(text).ok()?,
                Part::Bound(node) => match node.number(&mut slots)? {
                    Number::Int(whole) => output.push_text(itoa::Buffer::new().format(whole)).ok()?,
                    number => output.push(Value::from(number)).ok()?,
                },
            }
        }
        slots.is_empty().then(|| output.finish().into())
    }

    /// The store path that a plain path refers to, following aliases. Only the names and indices are recorded as reads,
    /// not the value at the path.
    ///
    /// `None` if this is not a plain path, starts at a name that holds a value, or has an index that is `nil` or fails.
    pub fn data_path(&self, evaluation: &mut Evaluation) -> Option<DataPath> {
        let [Part::Bound(Node::Path(name, segments))] = &*self.0 else { return None };
        evaluation.locate(name, segments)
    }
}

impl From<Expression> for Interpolation {
    fn from(expression: Expression) -> Self {
        Self([Part::Bound(expression.0)].into())
    }
}

/// The `name` or `name.attribute` that `text` starts with.
fn message_name(text: &str) -> Option<&str> {
    let identifier = |text: &str| {
        let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_').unwrap_or(text.len());
        text.starts_with(|c: char| c.is_ascii_alphabetic()).then_some(end)
    };
    let end = identifier(text)?;
    let attribute = text[end..].strip_prefix('.').and_then(identifier);
    Some(&text[..attribute.map_or(end, |length| end + 1 + length)])
}
