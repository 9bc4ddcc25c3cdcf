//! Splits an expression into tokens, and explains operators from other languages and full-width characters.

use std::ops::Range;

use maodian_value::{Value, is_id};

use crate::SyntaxError;
use crate::error::excerpt;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    Literal(Value),
    /// Punctuation, `and`, `or` or `not`.
    Symbol(&'static str),
    End,
}

/// Longer symbols come first, so that the longest one matches.
const SYMBOLS: [&str; 30] = [
    "==", "~=", "<=", ">=", "//", "..", "<<", ">>", "+", "-", "*", "/", "%", "^", "#", "&", "|", "~", "<", ">", "=",
    "(", ")", "[", "]", "{", "}", ",", ";", ".",
];

/// Operators from other languages, each with the help to show. Longer ones come first.
const FOREIGN_OPERATORS: [(&str, &str); 11] = [
    ("!==", "did you mean `~=`?"),
    ("===", "did you mean `==`?"),
    ("!=", "did you mean `~=`?"),
    ("<>", "did you mean `~=`?"),
    ("&&", "did you mean `and`?"),
    ("||", "did you mean `or`?"),
    ("**", "did you mean `^`?"),
    ("??", "did you mean `or`?"),
    ("!", "did you mean `not`?"),
    ("?", "to choose between two values, write `if(condition, a, b)`"),
    ("@", "inside an expression, a message is `msg('name')`"),
];

fn keyword(word: &str) -> Option<Token<'static>> {
    Some(match word {
        "and" => Token::Symbol("and"),
        "or" => Token::Symbol("or"),
        "not" => Token::Symbol("not"),
        "nil" => Token::Literal(Value::Nil),
        "true" => Token::Literal(true.into()),
        "false" => Token::Literal(false.into()),
        _ => return None,
    })
}

/// Whether an expression can write `text` as a name.
pub(crate) fn is_name(text: &str) -> bool {
    is_id(text) && keyword(text).is_none()
}

fn continues_name(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_alphanumeric() || c == '_'
    } else {
        c.is_numeric() || is_id(c.encode_utf8(&mut [0; 4]))
    }
}

/// The token that comes next after byte `from`.
pub(super) fn next(source: &str, from: usize) -> Result<(Token<'_>, Range<usize>), SyntaxError> {
    let rest = source[from..].trim_start();
    let start = source.len() - rest.len();
    let span = |length: usize| start..start + length;
    let Some(first) = rest.chars().next() else { return Ok((Token::End, span(0))) };
    if matches!(rest.as_bytes(), [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]) {
        let text = &rest[..numeral_length(rest)];
        let number = parse_number(text).ok_or_else(|| {
            let error = SyntaxError::new(format!("`{}` is not a number", excerpt(text)), span(text.len()));
            error.with_help("a unit or other text goes after the closing brace, and `..` needs a space before it")
        })?;
        return Ok((Token::Literal(number), span(text.len())));
    }
    if matches!(first, '"' | '\'') {
        return string(source, start, first);
    }
    if continues_name(first) && !first.is_numeric() {
        let word = &rest[..rest.find(|c| !continues_name(c)).unwrap_or(rest.len())];
        return Ok((keyword(word).unwrap_or(Token::Name(word)), span(word.len())));
    }
    if let Some((habit, help)) = FOREIGN_OPERATORS.iter().find(|(habit, _)| rest.starts_with(habit)) {
        return Err(SyntaxError::new(format!("`{habit}` is not an operator"), span(habit.len())).with_help(*help));
    }
    if let Some(symbol) = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
        return Ok((Token::Symbol(symbol), span(symbol.len())));
    }
    let error = SyntaxError::new(format!("unexpected `{}`", first.escape_debug()), span(first.len_utf8()));
    Err(match (first, ascii_form(first)) {
        ('$', _) => error.with_help("a name needs no `$`"),
        (':', _) => error.with_help("a table's entry is `name = value`, and a function is called as `upper(name)`"),
        (_, Some(ascii)) => error.with_help(format!("it is a full-width or curly character; did you mean `{ascii}`?")),
        _ => error,
    })
}

/// The ASCII character that an input method or a word processor replaced with `c`.
fn ascii_form(c: char) -> Option<char> {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!')),
        _ => {
            "。、“”‘’【】《》−–—×÷".chars().zip(".,\"\"''[]<>---*/".chars()).find(|pair| pair.0 == c).map(|pair| pair.1)
        }
    }
}

/// The length of the numeral that starts `text`. As in Lua, letters after the digits are included, so `12px` is one bad
/// number.
fn numeral_length(text: &str) -> usize {
    let is_hex = matches!(text.as_bytes(), [b'0', b'x' | b'X', ..]);
    let mut before = ' ';
    let ends = |c: char| {
        let is_exponent = matches!(std::mem::replace(&mut before, c), 'e' | 'E') && !is_hex;
        !(continues_name(c) || c == '.' || (is_exponent && matches!(c, '+' | '-')))
    };
    text.find(ends).unwrap_or(text.len())
}

/// Like Lua's `tonumber`, but without hexadecimal fractions.
pub(super) fn parse_number(text: &str) -> Option<Value> {
    let text = text.trim();
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    match unsigned.as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] if !digits.is_empty() => {
            let add = |sum: i64, digit: &u8| Some(sum << 4 | i64::from(char::from(*digit).to_digit(16)?));
            let whole = digits.iter().try_fold(0, add)?;
            Some(Value::Int(if text.starts_with('-') { whole.wrapping_neg() } else { whole }))
        }
        [b'0'..=b'9' | b'.', ..] => text.parse().map(Value::Int).or_else(|_| text.parse().map(Value::Number)).ok(),
        _ => None,
    }
}

fn string(source: &str, start: usize, quote: char) -> Result<(Token<'_>, Range<usize>), SyntaxError> {
    let mut text = String::new();
    let mut at = start + 1;
    while let Some(length) = source[at..].find([quote, '\\']) {
        text.push_str(&source[at..at + length]);
        at += length + 1;
        if source[..at].ends_with(quote) {
            return Ok((Token::Literal(text.into()), start..at));
        }
        let (meant, length) = escape(&source[at..]).ok_or_else(|| {
            SyntaxError::new("unknown escape", at - 1..source.ceil_char_boundary(at + 1))
                .with_help(r#"the escapes are `\\`, `\'`, `\"`, `\n`, `\r`, `\t` and `\u{4e2d}`"#)
        })?;
        text.push(meant);
        at += length;
    }
    Err(SyntaxError::new("this string is never closed", start..source.len())
        .with_help(format!("end it with `{quote}`")))
}

/// Parses the text after a backslash. Returns the character, and the length of the escape in bytes.
fn escape(rest: &str) -> Option<(char, usize)> {
    Some(match rest.chars().next()? {
        'n' => ('\n', 1),
        'r' => ('\r', 1),
        't' => ('\t', 1),
        same @ ('\\' | '\'' | '"') => (same, 1),
        _ => {
            let (digits, _) = rest.strip_prefix("u{")?.split_once('}')?;
            (char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, digits.len() + 3)
        }
    })
}
