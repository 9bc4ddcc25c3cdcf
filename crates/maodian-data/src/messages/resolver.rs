//! Puts a message's text together.
//!
//! The `fluent-bundle` crate would do this, but it can't format numbers for a language, and it can't select on a
//! value's plain text while it shows the isolated one.

use std::fmt::Display;

use fluent_syntax::ast::{
    CallArguments, Expression, Identifier, InlineExpression, NamedArgument, Pattern, PatternElement, Variant,
    VariantKey,
};
use fluent_syntax::unicode::unescape_unicode_to_string;
use maodian_value::{Text, Value};
use smallvec::SmallVec;
use smol_str::format_smolstr;

use super::catalog::Catalog;
use super::limits::{MAX_DEPTH, MAX_PLACEABLES};
use super::number::Number;
use super::{Variables, pseudo};
use crate::output::Output;
use crate::{EvalError, without_isolation};

/// What a `{…}` gives.
#[derive(Clone)]
enum Operand {
    Text(Text),
    Number(Number),
}

/// The arguments of the term that is being resolved, which hide the message's variables.
type TermArguments<'a> = Option<&'a [NamedArgument<&'a str>]>;

pub(super) struct Resolver<'a, 'v> {
    catalog: &'a Catalog,
    name: &'a str,
    variables: Variables<'v>,
    /// The variables that have been read, so that each is evaluated once.
    known: SmallVec<[(&'a str, Operand); 2]>,
    depth: usize,
    placeables: usize,
}

impl<'a, 'v> Resolver<'a, 'v> {
    /// The text of the message `name`.
    pub(super) fn resolve(catalog: &'a Catalog, name: &'a str, variables: Variables<'v>) -> Result<Text, EvalError> {
        Self { catalog, name, variables, known: SmallVec::new(), depth: 0, placeables: 0 }.named(name, None)
    }

    fn fault(&self, what: impl Display) -> EvalError {
        EvalError::new(format!("in the message `{}`: {what}", self.name))
    }

    fn named(&mut self, name: &str, term: TermArguments<'a>) -> Result<Text, EvalError> {
        match self.catalog.pattern(name) {
            Some(pattern) => self.pattern(pattern, term),
            None => Err(self.fault(format_args!("`{name}` is not defined in the same language"))),
        }
    }

    fn pattern(&mut self, pattern: &'a Pattern<&'a str>, term: TermArguments<'a>) -> Result<Text, EvalError> {
        let mut output = Output::default();
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } if self.catalog.is_pseudo => {
                    output.push(pseudo::transform(value))?;
                }
                PatternElement::TextElement { value } => output.push_text(value)?,
                PatternElement::Placeable { expression } => {
                    self.placeables += 1;
                    if self.placeables > MAX_PLACEABLES {
                        return Err(self.fault(format_args!("it has more `{{…}}` than the limit of {MAX_PLACEABLES}")));
                    }
                    match self.expression(expression, term)? {
                        Operand::Text(text) => output.push(text)?,
                        Operand::Number(number) => output.push(number.spell(self.catalog.symbols))?,
                    }
                }
            }
        }
        Ok(output.finish())
    }

    fn expression(&mut self, expression: &'a Expression<&str>, term: TermArguments<'a>) -> Result<Operand, EvalError> {
        self.nested(|resolver| match expression {
            Expression::Inline(inline) => resolver.inline(inline, term),
            Expression::Select { selector, variants } => {
                let selector = resolver.inline(selector, term)?;
                let chosen = variants.iter().find(|variant| resolver.selects(&selector, variant));
                match chosen.or_else(|| variants.iter().find(|variant| variant.default)) {
                    Some(variant) => resolver.pattern(&variant.value, term).map(Operand::Text),
                    None => Err(resolver.fault("no variant is marked with `*`")),
                }
            }
        })
    }

    fn nested(&mut self, resolve: impl FnOnce(&mut Self) -> Result<Operand, EvalError>) -> Result<Operand, EvalError> {
        if self.depth >= MAX_DEPTH {
            return Err(
                self.fault(format_args!("it refers to itself, or is nested deeper than the limit of {MAX_DEPTH}"))
            );
        }
        self.depth += 1;
        let operand = resolve(self);
        self.depth -= 1;
        operand
    }

    fn selects(&self, selector: &Operand, variant: &Variant<&str>) -> bool {
        match (selector, &variant.key) {
            (Operand::Text(text), VariantKey::Identifier { name }) => without_isolation(text) == *name,
            (Operand::Text(_), VariantKey::NumberLiteral { .. }) => false,
            (Operand::Number(number), VariantKey::Identifier { name }) => {
                number.category(&self.catalog.plurals) == *name
            }
            (Operand::Number(number), VariantKey::NumberLiteral { value }) => number.is(value),
        }
    }

    fn inline(&mut self, inline: &'a InlineExpression<&str>, term: TermArguments<'a>) -> Result<Operand, EvalError> {
        match inline {
            InlineExpression::StringLiteral { value } => Ok(Operand::Text(unescape_unicode_to_string(value).into())),
            InlineExpression::NumberLiteral { value } => Ok(number_or_text((*value).into())),
            InlineExpression::Placeable { expression } => self.expression(expression, term),
            InlineExpression::VariableReference { id } => match term {
                Some(arguments) => self.term_argument(id.name, arguments),
                None => self.variable(id.name),
            },
            InlineExpression::MessageReference { id, attribute } => {
                self.named(&full_name("", id, attribute.as_ref()), term).map(Operand::Text)
            }
            InlineExpression::TermReference { id, attribute, arguments } => {
                let arguments = arguments.as_ref().map_or(&[][..], |arguments| &arguments.named);
                self.named(&full_name("-", id, attribute.as_ref()), Some(arguments)).map(Operand::Text)
            }
            InlineExpression::FunctionReference { id, arguments } if id.name == "NUMBER" => {
                self.nested(|resolver| resolver.number(arguments, term))
            }
            InlineExpression::FunctionReference { id, .. } => {
                Err(self.fault(format_args!("there is no function `{}`", id.name)))
            }
        }
    }

    fn variable(&mut self, name: &'a str) -> Result<Operand, EvalError> {
        if let Some((_, operand)) = self.known.iter().find(|(known, _)| *known == name) {
            return Ok(operand.clone());
        }
        let operand = match (self.variables)(name)? {
            Value::Text(text) => Operand::Text(text),
            number @ (Value::Int(_) | Value::Number(_)) => number_or_text(Output::of(number)?),
            other => Operand::Text(Output::of(other)?),
        };
        self.known.push((name, operand.clone()));
        Ok(operand)
    }

    /// A term's arguments are optional. A missing one selects the default variant, and shows as its name.
    fn term_argument(&mut self, name: &str, arguments: &'a [NamedArgument<&str>]) -> Result<Operand, EvalError> {
        match arguments.iter().find(|argument| argument.name.name == name) {
            Some(argument) => self.nested(|resolver| resolver.inline(&argument.value, None)),
            None => Ok(Operand::Text(format_smolstr!("{{${name}}}"))),
        }
    }

    /// Evaluates `NUMBER(…)`. Text that is not a number, such as missing data, is returned unchanged.
    fn number(&mut self, arguments: &'a CallArguments<&str>, term: TermArguments<'a>) -> Result<Operand, EvalError> {
        let first = arguments.positional.first().ok_or_else(|| self.fault("`NUMBER` needs a number"))?;
        let mut number = match self.inline(first, term)? {
            Operand::Number(number) => number,
            Operand::Text(text) => match Number::parse(&without_isolation(&text)) {
                Some(number) => number,
                None => return Ok(Operand::Text(text)),
            },
        };
        let options = number.options.get_or_insert_default();
        for argument in &arguments.named {
            // An option that isn't supported was reported, with its place, when its file was read.
            let _ = options.set(argument);
        }
        Ok(Operand::Number(number))
    }
}

/// Parses a number. Infinity and NaN have no digits, so they stay text.
fn number_or_text(text: Text) -> Operand {
    Number::parse(&text).map_or(Operand::Text(text), Operand::Number)
}

/// The name that a catalog keeps a pattern under, such as `-brand.gender`.
pub(super) fn full_name(prefix: &str, id: &Identifier<&str>, attribute: Option<&Identifier<&str>>) -> Text {
    match attribute {
        Some(attribute) => format_smolstr!("{prefix}{}.{}", id.name, attribute.name),
        None => format_smolstr!("{prefix}{}", id.name),
    }
}
