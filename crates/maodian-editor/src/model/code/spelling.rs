//! How Lua spells strings and fields.

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local", "nil",
    "not", "or", "repeat", "return", "then", "true", "until", "while",
];

/// The letters that can follow a backslash, and the bytes that they stand for.
const ESCAPES: [(char, u8); 11] = [
    ('a', 7),
    ('b', 8),
    ('f', 12),
    ('n', b'\n'),
    ('r', b'\r'),
    ('t', b'\t'),
    ('v', 11),
    ('\\', b'\\'),
    ('\'', b'\''),
    ('"', b'"'),
    ('\n', b'\n'),
];

/// Whether Lua can write `text` as a name.
pub(crate) fn is_lua_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !KEYWORDS.contains(&text)
}

/// What follows a table to reach one of its fields: `.name`, or `['name']` where that won't do.
pub(crate) fn field(name: &str) -> String {
    if is_lua_name(name) { format!(".{name}") } else { format!("[{}]", quoted(name)) }
}

/// A string of Lua or of an expression. It is one line, and holds nothing that XML can't.
pub(crate) fn quoted(text: &str) -> String {
    let mut quoted = String::from("'");
    for c in text.chars() {
        match c {
            '\\' | '\'' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => quoted.extend(c.escape_unicode()),
            _ => quoted.push(c),
        }
    }
    quoted + "'"
}

/// The text of a string as Lua reads it, or `None` if it is malformed or its bytes are not UTF-8.
pub(crate) fn unquoted(string: &str) -> Option<String> {
    if let Some(long) = string.strip_prefix('[') {
        let level = long.find('[')?;
        let body = long[level + 1..].strip_suffix(&format!("]{}]", &long[..level]))?.replace("\r\n", "\n");
        return Some(body.strip_prefix('\n').unwrap_or(&body).to_owned());
    }
    let quote = string.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let mut rest = string[1..].strip_suffix(quote)?;
    let mut bytes = Vec::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.as_bytes());
        rest = read_escape(escape, &mut bytes)?;
    }
    bytes.extend(rest.as_bytes());
    String::from_utf8(bytes).ok()
}

/// Adds what the escape after a backslash stands for, and gives the text after it.
fn read_escape<'a>(escape: &'a str, bytes: &mut Vec<u8>) -> Option<&'a str> {
    let letter = escape.chars().next()?;
    let after = &escape[letter.len_utf8()..];
    match letter {
        'z' => Some(after.trim_start_matches(|c: char| c.is_ascii_whitespace())),
        'x' => {
            let (digits, after) = after.split_at_checked(2)?;
            bytes.push(u8::from_str_radix(digits, 16).ok()?);
            Some(after)
        }
        'u' => {
            let (digits, after) = after.strip_prefix('{')?.split_once('}')?;
            bytes.extend(char::from_u32(u32::from_str_radix(digits, 16).ok()?)?.to_string().as_bytes());
            Some(after)
        }
        '0'..='9' => {
            let (digits, after) = escape.split_at(escape.bytes().take(3).take_while(u8::is_ascii_digit).count());
            bytes.push(digits.parse().ok()?);
            Some(after)
        }
        _ => {
            bytes.push(ESCAPES.iter().find(|(known, _)| *known == letter)?.1);
            Some(after)
        }
    }
}
