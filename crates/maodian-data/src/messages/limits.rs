//! Limits on messages, and the input that Fluent's parser must not be given.

use crate::SyntaxError;

pub(super) const MAX_DEPTH: usize = 32;
/// Without a limit, messages that each refer to the next one twice would grow exponentially.
pub(super) const MAX_PLACEABLES: usize = 100;

/// Rejects input that could crash Fluent's parser: deep nesting, and escapes that it would slice inside a character.
pub(super) fn check_source(source: &str) -> Result<(), SyntaxError> {
    // For each open brace or parenthesis, whether what it holds is code rather than a variant's text.
    let mut open = Vec::new();
    let mut start = 0;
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
                b'}' => {
                    open.pop();
                }
                b')' if in_code => {
                    open.pop();
                }
                b'>' if in_code => {
                    if let Some(is_code) = open.last_mut() {
                        *is_code = false;
                    }
                }
                _ => {}
            }
            if open.len() > MAX_DEPTH {
                return Err(SyntaxError::new(format!("nested deeper than the limit of {MAX_DEPTH}"), at..at + 1));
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
