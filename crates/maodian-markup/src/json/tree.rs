//! JSON with a span on every value, read with no recursion.

use std::rc::Rc;

use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use maodian_value::{Text, Value};

use crate::element::too_deep;
use crate::lookalikes::lookalike_help;
use crate::{Diagnostic, Source, Span};

/// A JSON value and where it is written.
#[derive(Clone, Debug, PartialEq)]
pub struct Json {
    /// The value.
    pub value: JsonValue,
    /// Where the value is written. For a string, this is inside the quotes.
    pub span: Span,
}

/// The kinds of JSON value.
#[derive(Clone, Debug, PartialEq)]
pub enum JsonValue {
    /// `null`, a boolean, a number or a string.
    Scalar(Value),
    /// An array.
    Array(Vec<Json>),
    /// An object's fields, in the order written.
    Object(Vec<JsonField>),
}

/// One field of an object.
#[derive(Clone, Debug, PartialEq)]
pub struct JsonField {
    /// Its name.
    pub name: Text,
    /// Where the name is written, inside the quotes.
    pub name_span: Span,
    /// Its value.
    pub json: Json,
}

impl Json {
    /// Reads a file of JSON, which may have comments and trailing commas.
    ///
    /// # Errors
    /// When the JSON is malformed, or nests too deeply. Each of the `max_depth` levels below the root allows one object
    /// and one array.
    pub fn parse(source: &Rc<Source>, max_depth: usize) -> Result<Self, Diagnostic> {
        const STRICT: ScannerOptions = ScannerOptions {
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        Parser { source, scanner: Scanner::new(source.text(), &STRICT), token: None }.document(max_depth)
    }

    /// An object's first field of that name.
    pub fn get(&self, name: &str) -> Option<&Self> {
        self.as_object()?.iter().find(|field| field.name == name).map(|field| &field.json)
    }

    /// The value, unless it is an array or an object.
    pub fn as_scalar(&self) -> Option<&Value> {
        if let JsonValue::Scalar(value) = &self.value { Some(value) } else { None }
    }

    /// The string, if it is one.
    pub fn as_str(&self) -> Option<&str> {
        self.as_scalar()?.as_str()
    }

    /// The items, if it is an array.
    pub fn as_array(&self) -> Option<&[Self]> {
        if let JsonValue::Array(items) = &self.value { Some(items) } else { None }
    }

    /// The fields, if it is an object.
    pub fn as_object(&self) -> Option<&[JsonField]> {
        if let JsonValue::Object(fields) = &self.value { Some(fields) } else { None }
    }

    /// The same data without the spans.
    pub fn to_value(&self) -> Value {
        match &self.value {
            JsonValue::Scalar(value) => value.clone(),
            JsonValue::Array(items) => {
                let mut list = Vec::with_capacity(items.len());
                // Plain loops, as iterator adapters multiply the stack that each level takes in a debug build.
                for item in items {
                    list.push(item.to_value());
                }
                list.into()
            }
            JsonValue::Object(fields) => {
                let mut map = maodian_value::Map::new();
                for field in fields {
                    map.insert(field.name.clone(), field.json.to_value());
                }
                map.into()
            }
        }
    }

    pub(super) fn describe(&self) -> &'static str {
        match &self.value {
            JsonValue::Scalar(Value::Nil) => "null",
            JsonValue::Scalar(value) => value.describe(),
            JsonValue::Array(_) => "an array",
            JsonValue::Object(_) => "an object",
        }
    }
}

struct Parser<'a> {
    source: &'a Rc<Source>,
    scanner: Scanner<'a>,
    /// The next token to use; `None` at the end of the text.
    token: Option<Token<'a>>,
}

/// An array or object that is still being read, and the name of the field whose value comes next.
struct OpenContainer {
    json: Json,
    name: (Text, Span),
}

impl OpenContainer {
    fn closer(&self) -> Token<'static> {
        if self.json.as_array().is_some() { Token::CloseBracket } else { Token::CloseBrace }
    }

    fn add(&mut self, json: Json) {
        let (name, name_span) = std::mem::take(&mut self.name);
        match &mut self.json.value {
            JsonValue::Array(items) => items.push(json),
            JsonValue::Object(fields) => fields.push(JsonField { name, name_span, json }),
            JsonValue::Scalar(_) => {}
        }
    }
}

impl Parser<'_> {
    fn document(&mut self, max_depth: usize) -> Result<Json, Diagnostic> {
        let mut open: Vec<OpenContainer> = Vec::new();
        self.advance()?;
        loop {
            let json = match open.pop_if(|inner| self.token == Some(inner.closer())) {
                Some(OpenContainer { json, .. }) => Json { span: Span::new(json.span.start, self.span().end), ..json },
                None => {
                    if let Some(object) = open.last_mut().filter(|inner| inner.json.as_object().is_some()) {
                        object.name = self.field_name()?;
                    }
                    let json = self.value_start()?;
                    if json.as_scalar().is_none() {
                        if open.len() / 2 > max_depth {
                            return Err(too_deep(self.source, json.span, max_depth));
                        }
                        open.push(OpenContainer { json, name: Default::default() });
                        self.advance()?;
                        continue;
                    }
                    json
                }
            };
            self.advance()?;
            let Some(parent) = open.last_mut() else {
                return if self.token.is_none() { Ok(json) } else { Err(self.expected("the end of the file")) };
            };
            parent.add(json);
            if self.token == Some(Token::Comma) {
                self.advance()?;
            } else if self.token != Some(parent.closer()) {
                let fault = self.expected(&format!("`,` or `{}`", parent.closer().as_str()));
                return Err(fault.note_at(self.source.place(parent.json.span), "opened here"));
            }
        }
    }

    fn field_name(&mut self) -> Result<(Text, Span), Diagnostic> {
        let Some(Token::String(name)) = &self.token else { return Err(self.expected("a name in double quotes")) };
        let name = (Text::new(name), self.span_inside_quotes());
        self.advance()?;
        if self.token != Some(Token::Colon) {
            return Err(self.expected("`:`"));
        }
        self.advance()?;
        Ok(name)
    }

    /// A whole scalar, or an array or object that is still empty.
    fn value_start(&self) -> Result<Json, Diagnostic> {
        let value = match &self.token {
            Some(Token::String(text)) => {
                return Ok(Json { value: JsonValue::Scalar(Text::new(text).into()), span: self.span_inside_quotes() });
            }
            Some(Token::OpenBracket) => JsonValue::Array(Vec::new()),
            Some(Token::OpenBrace) => JsonValue::Object(Vec::new()),
            Some(Token::Null) => JsonValue::Scalar(Value::Nil),
            Some(Token::Boolean(flag)) => JsonValue::Scalar((*flag).into()),
            Some(Token::Number(digits)) => JsonValue::Scalar(match (digits.parse::<i64>(), digits.parse::<f64>()) {
                (Ok(whole), _) => whole.into(),
                (_, Ok(number)) if number.is_finite() => number.into(),
                _ => return Err(Diagnostic::error("this number is too large").at(self.source.place(self.span()))),
            }),
            _ => return Err(self.expected("a value")),
        };
        Ok(Json { value, span: self.span() })
    }

    fn advance(&mut self) -> Result<(), Diagnostic> {
        loop {
            self.token = self.scanner.scan().map_err(|error| {
                let span = Span::from(error.range().start..error.range().end);
                match error.kind() {
                    ParseErrorKind::UnexpectedToken | ParseErrorKind::NonFiniteNumbersNotAllowed => {
                        self.unexpected_text(span)
                    }
                    kind => self.fault(kind.to_string().to_lowercase(), span),
                }
            })?;
            if !matches!(self.token, Some(Token::CommentLine(_) | Token::CommentBlock(_))) {
                return Ok(());
            }
        }
    }

    fn span(&self) -> Span {
        (self.scanner.token_start()..self.scanner.token_end()).into()
    }

    fn span_inside_quotes(&self) -> Span {
        (self.scanner.token_start() + 1..self.scanner.token_end() - 1).into()
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let message = match self.token {
            Some(Token::String(_)) => format!("expected {what}, found a string"),
            Some(_) => format!("expected {what}, found `{}`", self.source.slice(self.span())),
            None => format!("expected {what}, but the file ends"),
        };
        self.fault(message, self.span())
    }

    fn unexpected_text(&self, span: Span) -> Diagnostic {
        let found = self.source.slice(span);
        let help =
            found.chars().find_map(lookalike_help).unwrap_or_else(|| "if it is text, put it in double quotes".into());
        Diagnostic::error(format!("JSON has no `{found}`")).at(self.source.place(span)).help(help)
    }

    fn fault(&self, message: String, span: Span) -> Diagnostic {
        let with_next = self.source.slice(Span::new(span.start, span.end.saturating_add(1)));
        let backslash = message.contains("escape").then(|| r"write a backslash as `\\`; in a path, `/` will do".into());
        let help = backslash.or_else(|| with_next.chars().find_map(lookalike_help));
        Diagnostic::error(message).at(self.source.place(span)).maybe_help(help)
    }
}
