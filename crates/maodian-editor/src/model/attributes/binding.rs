//! What an attribute's `{…}` and `@name` are made of.

use full_moon::LuaVersion;
use full_moon::ast::{Call, Expression, Field, FunctionArgs, Index, LastStmt, Prefix, Suffix, Var};
use full_moon::tokenizer::{TokenReference, TokenType};

/// Longer expressions are not looked into, because a chain of operators is as deep as it is long.
const LONGEST: usize = 1000;

/// A part of an attribute's value.
pub(crate) enum Piece<'a> {
    /// With its escapes undone.
    Text(String),
    /// An expression: all that is between its braces.
    Code(&'a str),
    Message(&'a str),
}

/// An attribute's pieces; `None` if the runtime can't read it. The runtime's parser says where each one ends.
pub(crate) fn pieces(value: &str) -> Option<Vec<Piece<'_>>> {
    let parsed = maodian_data::Interpolation::parse(value).ok()?;
    if maodian_data::is_literal(value) {
        return Some(vec![Piece::Text(value.to_owned())]);
    }
    let mut pieces = Vec::new();
    let mut rest = value.strip_prefix('@').unwrap_or(value);
    if value.starts_with('@') && !rest.starts_with('@') {
        let name;
        (name, rest) = rest.split_at(parsed.message_names().next()?.len());
        pieces.push(Piece::Message(name));
    }
    let mut text = String::new();
    while let Some(at) = rest.find(['{', '}']) {
        text += &rest[..at];
        let (brace, after) = rest[at..].split_at(1);
        if brace == "}" || after.starts_with('{') {
            text += brace;
            rest = after.strip_prefix(brace).unwrap_or(after);
            continue;
        }
        let mut ends = after.match_indices('}').map(|(end, _)| end);
        let end = ends.find(|end| maodian_data::Expression::parse(&after[..*end]).is_ok())?;
        pieces.extend([Piece::Text(std::mem::take(&mut text)), Piece::Code(&after[..end])]);
        rest = &after[end + 1..];
    }
    pieces.push(Piece::Text(text + rest));
    pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()));
    Some(pieces)
}

/// An expression, as far as it tells what data it reads.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Formula {
    /// A name, and steps into what it stands for.
    Path(String, Vec<Step>),
    Text(String),
    Number,
    /// A function or an operator, and its arguments.
    Call(String, Vec<Self>),
    /// A table's entries, with the names of those that have one.
    Table(Vec<(String, Self)>),
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    Name(String),
    /// Any item of a list.
    Row,
    Computed(Formula),
}

impl Formula {
    /// A whole attribute. Text with bindings in it is their concatenation.
    pub(crate) fn of_attribute(value: &str) -> Self {
        let formula = |piece: Piece<'_>| match piece {
            Piece::Text(text) => Self::Text(text),
            Piece::Code(code) => Self::parse(code),
            Piece::Message(name) => Self::Call("msg".into(), vec![Self::Text(name.into())]),
        };
        let mut parts: Vec<_> = pieces(value).into_iter().flatten().map(formula).collect();
        if parts.len() == 1 { parts.remove(0) } else { Self::Call("..".into(), parts) }
    }

    pub(crate) fn parse(code: &str) -> Self {
        if code.len() > LONGEST {
            return Self::Other;
        }
        let parsed = full_moon::parse_fallible(&format!("return {}", as_lua(code)), LuaVersion::lua54()).into_ast();
        match parsed.nodes().last_stmt() {
            Some(LastStmt::Return(statement)) => statement.returns().iter().next().map_or(Self::Other, convert),
            _ => Self::Other,
        }
    }
}

/// Spells as `_u4e2d_` what an expression allows in a name and Lua doesn't: other scripts, and the function `if`.
/// A backtick is spelt so too, since the parser panics at one outside a string.
fn as_lua(code: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii() && letter != '`';
    let escape = |letter: char| if is_plain(letter) { letter.into() } else { format!("_u{:x}_", u32::from(letter)) };
    code.replace("if", "_u69_f").chars().map(escape).collect()
}

fn from_lua(spelt: &str) -> String {
    let mut parts = spelt.split("_u");
    let first = parts.next().unwrap_or_default().to_owned();
    let unescape = |part: &str| {
        let (digits, rest) = part.split_once('_')?;
        let letter = char::from_u32(u32::from_str_radix(digits, 16).ok()?)
            .filter(|it| matches!(it, 'i' | '`') || !it.is_ascii())?;
        Some(format!("{letter}{rest}"))
    };
    parts.fold(first, |text, part| text + &unescape(part).unwrap_or_else(|| format!("_u{part}")))
}

fn word(token: &TokenReference) -> String {
    from_lua(&token.token().to_string())
}

fn convert(expression: &Expression) -> Formula {
    match expression {
        Expression::BinaryOperator { lhs, binop, rhs } => {
            let operator = word(binop.token());
            let operands = [convert(lhs), convert(rhs)].into_iter().flat_map(|operand| match operand {
                Formula::Call(inner, parts) if inner == ".." && operator == ".." => parts,
                other => vec![other],
            });
            Formula::Call(operator.clone(), operands.collect())
        }
        Expression::UnaryOperator { unop, expression } => Formula::Call(word(unop.token()), vec![convert(expression)]),
        Expression::Parentheses { expression, .. } => convert(expression),
        Expression::Number(_) => Formula::Number,
        Expression::String(token) => match token.token_type() {
            TokenType::StringLiteral { literal, .. } => Formula::Text(from_lua(literal)),
            _ => Formula::Other,
        },
        Expression::TableConstructor(table) => Formula::Table(table.fields().iter().filter_map(entry).collect()),
        Expression::Var(Var::Name(name)) => Formula::Path(word(name), Vec::new()),
        Expression::Var(Var::Expression(var)) => chain(var.prefix(), var.suffixes()),
        Expression::FunctionCall(call) => chain(call.prefix(), call.suffixes()),
        _ => Formula::Other,
    }
}

fn entry(field: &Field) -> Option<(String, Formula)> {
    match field {
        Field::NameKey { key, value, .. } => Some((word(key), convert(value))),
        Field::ExpressionKey { value, .. } => Some((String::new(), convert(value))),
        Field::NoKey(value) => Some((String::new(), convert(value))),
        _ => None,
    }
}

fn chain<'a>(prefix: &Prefix, suffixes: impl Iterator<Item = &'a Suffix>) -> Formula {
    let start = match prefix {
        Prefix::Name(name) => Formula::Path(word(name), Vec::new()),
        Prefix::Expression(inner) => convert(inner),
        _ => Formula::Other,
    };
    suffixes.fold(start, |so_far, suffix| match (so_far, suffix) {
        (Formula::Path(name, _), Suffix::Call(Call::AnonymousCall(arguments))) => match &**arguments {
            FunctionArgs::Parentheses { arguments, .. } => Formula::Call(name, arguments.iter().map(convert).collect()),
            _ => Formula::Other,
        },
        (Formula::Path(name, mut steps), Suffix::Index(index)) => {
            steps.push(match index {
                Index::Dot { name, .. } => Step::Name(word(name)),
                Index::Brackets { expression, .. } => match convert(expression) {
                    Formula::Text(name) => Step::Name(name),
                    computed @ Formula::Path(..) => Step::Computed(computed),
                    _ => Step::Row,
                },
                _ => Step::Row,
            });
            Formula::Path(name, steps)
        }
        _ => Formula::Other,
    })
}
