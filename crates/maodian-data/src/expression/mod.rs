//! The language between `{` and `}`: Lua's expressions over data, with no side effects.

mod case;
mod evaluate;
mod format;
mod functions;
mod lexer;
mod operators;
mod parser;
mod sanitizer;
mod tree;

use maodian_value::Value;

pub use self::evaluate::{Evaluation, Named, Names};
pub use self::functions::function_names;
pub(crate) use self::lexer::is_name;
pub(crate) use self::operators::Number;
pub(crate) use self::parser::{parse_braced, parse_path};
pub(crate) use self::sanitizer::Sanitizer;
pub use self::sanitizer::{Purpose, TextDirection};
pub(crate) use self::tree::Node;
use crate::{EvalError, SyntaxError};

/// A parsed expression, such as `bag.slots[index].count > 1`.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression(pub(crate) Node);

impl Expression {
    /// Reads an expression, written without the braces around it.
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        parser::parse_whole(text).map(Self)
    }

    /// Evaluates the expression. What it reads is added to the evaluation's reads, even if it fails.
    pub fn evaluate(&self, evaluation: &mut Evaluation) -> Result<Value, EvalError> {
        evaluation.with_sanitizer(|evaluation, sanitizer| evaluation.sanitized(&self.0, sanitizer))
    }
}
