//! Keeps from the Fluent library the input on which it would overflow the stack or panic.

use fluent_syntax::ast::{CallArguments, Expression, Identifier, InlineExpression, Pattern, PatternElement};
use smol_str::format_smolstr;

use crate::SyntaxError;

pub(super) const LARGEST_NUMBER: f64 = 1e15;
pub(super) const MOST_DECIMALS: usize = 15;

const DEEPEST: usize = 32;
/// The library's own limit, past which it can panic.
const MOST_PLACEABLES: usize = 100;
/// Over all variants, of which only some are shown.
const MOST_VISITS: usize = 100_000;

/// Refuses nesting that the recursive parser might not survive, and escapes that it would cut inside a character.
pub(super) fn check_source(source: &str) -> Result<(), SyntaxError> {
    // For each open brace or parenthesis, whether what it holds is code rather than a variant's text.
    let (mut open, mut start) = (Vec::new(), 0);
    for line in source.split_inclusive('\n') {
        if starts_entry(line) {
            open.clear();
        }
        let mut in_string = false;
        let is_comment = open.is_empty() && line.starts_with('#');
        let mut bytes = line.bytes().zip(start..).filter(|_| !is_comment);
        while let Some((byte, at)) = bytes.next() {
            let in_code = open.last() == Some(&true);
            match byte {
                b'\\' if in_string => {
                    let digits = match bytes.next() {
                        Some((b'u', _)) => 4,
                        Some((b'U', _)) => 6,
                        _ => continue,
                    };
                    let mut code = source.as_bytes().iter().skip(at + 2).take(digits);
                    if code.find(|digit| !digit.is_ascii_hexdigit()).is_some_and(|other| !other.is_ascii()) {
                        return Err(SyntaxError::new(format!("expected {digits} hexadecimal digits"), at..at + 2));
                    }
                }
                b'"' if in_code => in_string = !in_string,
                _ if in_string => {}
                b'{' => open.push(true),
                b'(' if in_code => open.push(true),
                b'}' => drop(open.pop()),
                b')' if in_code => drop(open.pop()),
                b'>' if in_code => open.last_mut().into_iter().for_each(|is_code| *is_code = false),
                _ => {}
            }
            if open.len() > DEEPEST {
                return Err(SyntaxError::new(format!("nested deeper than the limit of {DEEPEST}"), at..at + 1));
            }
        }
        start += line.len();
    }
    Ok(())
}

fn starts_entry(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_');
    rest.len() < line.len() && rest.trim_start_matches(' ').starts_with('=')
}

type Lookup<'l, 'a> = &'l dyn Fn(&str) -> Option<&'a Pattern<&'a str>>;

/// Finds a message's pattern, and the variables that it and all that it refers to use.
pub(super) fn survey<'a>(name: &str, lookup: Lookup<'_, 'a>) -> Result<(&'a Pattern<&'a str>, Vec<&'a str>), String> {
    let pattern = lookup(name).ok_or("it has no text")?;
    let mut survey = Survey { lookup, variables: Vec::new(), depth: 0, visits: 0 };
    if survey.pattern(pattern)? > MOST_PLACEABLES {
        return Err(format!("it has more `{{…}}` than the limit of {MOST_PLACEABLES}"));
    }
    survey.variables.sort_unstable();
    survey.variables.dedup();
    Ok((pattern, survey.variables))
}

struct Survey<'l, 'a> {
    lookup: Lookup<'l, 'a>,
    variables: Vec<&'a str>,
    depth: usize,
    visits: usize,
}

/// The most placeables that showing something can take.
type Placeables = Result<usize, String>;

impl<'a> Survey<'_, 'a> {
    fn pattern(&mut self, pattern: &'a Pattern<&'a str>) -> Placeables {
        let count = |element: &'a PatternElement<&'a str>| match element {
            PatternElement::Placeable { expression } => Ok(1 + self.expression(expression)?),
            PatternElement::TextElement { .. } => Ok(0),
        };
        pattern.elements.iter().map(count).sum()
    }

    fn expression(&mut self, expression: &'a Expression<&'a str>) -> Placeables {
        self.depth += 1;
        let count = match expression {
            Expression::Inline(inline) => self.inline(inline)?,
            Expression::Select { selector, variants } => {
                let selector = self.inline(selector)?;
                let most = |most: usize, variant| self.pattern(variant).map(|count| count.max(most));
                selector + variants.iter().map(|variant| &variant.value).try_fold(0, most)?
            }
        };
        self.depth -= 1;
        Ok(count)
    }

    fn inline(&mut self, inline: &'a InlineExpression<&'a str>) -> Placeables {
        self.visits += 1;
        if self.depth > DEEPEST {
            return Err(format!("it refers to itself, or is nested deeper than the limit of {DEEPEST}"));
        } else if self.visits > MOST_VISITS {
            return Err(format!("its variants have more `{{…}}` than the limit of {MOST_VISITS}"));
        }
        match inline {
            InlineExpression::NumberLiteral { value } if value.len() > MOST_DECIMALS => {
                Err(format!("a number has more digits than the limit of {MOST_DECIMALS}"))
            }
            InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => Ok(0),
            InlineExpression::VariableReference { id } => {
                self.variables.push(id.name);
                Ok(0)
            }
            InlineExpression::Placeable { expression } => self.expression(expression),
            InlineExpression::FunctionReference { arguments, .. } => self.arguments(arguments),
            InlineExpression::MessageReference { id, attribute } => self.reference("", id, attribute.as_ref()),
            InlineExpression::TermReference { id, attribute, arguments } => {
                let arguments = arguments.as_ref().map_or(Ok(0), |arguments| self.arguments(arguments))?;
                Ok(arguments + self.reference("-", id, attribute.as_ref())?)
            }
        }
    }

    fn arguments(&mut self, arguments: &'a CallArguments<&'a str>) -> Placeables {
        self.depth += 1;
        let named = arguments.named.iter().map(|argument| &argument.value);
        let count = arguments.positional.iter().chain(named).map(|argument| self.inline(argument)).sum();
        self.depth -= 1;
        count
    }

    fn reference(&mut self, prefix: &str, id: &Identifier<&str>, attribute: Option<&Identifier<&str>>) -> Placeables {
        let name = match attribute {
            Some(attribute) => format_smolstr!("{prefix}{}.{}", id.name, attribute.name),
            None => format_smolstr!("{prefix}{}", id.name),
        };
        match (self.lookup)(&name) {
            Some(pattern) => self.pattern(pattern),
            None => Err(format!("`{name}` is not defined in the same language")),
        }
    }
}
