//! Finds the faults in a message's calls of functions, while their places in the file are known.

use fluent_syntax::ast::{CallArguments, Expression, InlineExpression, Pattern, PatternElement};

use super::catalog::range_in;
use super::number::Options;
use crate::SyntaxError;

pub(super) struct CallChecker<'a> {
    pub(super) source: &'a str,
    pub(super) errors: &'a mut Vec<SyntaxError>,
}

impl CallChecker<'_> {
    pub(super) fn pattern(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.expression(expression);
            }
        }
    }

    fn expression(&mut self, expression: &Expression<&str>) {
        match expression {
            Expression::Inline(inline) => self.inline(inline),
            Expression::Select { selector, variants } => {
                self.inline(selector);
                for variant in variants {
                    self.pattern(&variant.value);
                }
            }
        }
    }

    fn inline(&mut self, inline: &InlineExpression<&str>) {
        match inline {
            InlineExpression::Placeable { expression } => self.expression(expression),
            InlineExpression::FunctionReference { id, arguments } if id.name == "NUMBER" => self.number(arguments),
            InlineExpression::FunctionReference { id, .. } => {
                self.report(format!("there is no function `{}`", id.name), id.name, "the only one is `NUMBER`");
            }
            _ => {}
        }
    }

    fn number(&mut self, arguments: &CallArguments<&str>) {
        for argument in &arguments.positional {
            self.inline(argument);
        }
        for argument in &arguments.named {
            if let Err(help) = Options::default().set(argument) {
                let name = argument.name.name;
                let written = match argument.value {
                    InlineExpression::StringLiteral { value } => format!("{name}: \"{value}\""),
                    InlineExpression::NumberLiteral { value } => format!("{name}: {value}"),
                    _ => name.to_owned(),
                };
                self.report(format!("`NUMBER` doesn't support `{written}`"), name, &help);
            }
        }
    }

    fn report(&mut self, message: String, word: &str, help: &str) {
        let fault = SyntaxError::new(message, range_in(self.source, word)).with_help(help);
        self.errors.push(SyntaxError { is_warning: true, ..fault });
    }
}
