//! Makes every loop in a script call a function now and then, so that the [hook](crate::hook) needs to see only calls.
//!
//! The added code takes no line of its own, so errors and breakpoints keep their lines.

/// The local that counts the turns of a function's loops. The debugger doesn't show it.
pub(crate) const COUNTER: &str = "maodian_turns";

const DECLARATION: &str = "do local maodian_turns = 32 ";
const COUNTED_CALL: &str =
    " maodian_turns = maodian_turns - 1 if maodian_turns == 0 then maodian_turns = 32; (''):len() end ;";
/// It needs no global, so it works whatever the script has done to its `_ENV`.
const CALL: &str = " ;(''):len(); ";

/// What a later keyword will close.
#[derive(Clone, Copy, PartialEq)]
enum Open {
    Function,
    /// A `while` or a numeric `for`, up to its `do`.
    LoopHead,
    /// The body of such a loop.
    Loop,
    Other,
}

/// `code` with its loops guarded, or `None` if it uses the counter's name.
///
/// A generic `for` calls its iterator anyway. `repeat` and `goto` make a call each time: without a parser, there is
/// no telling where the scope of a counter for them should end.
pub(crate) fn guard_loops(code: &str) -> Option<String> {
    if code.contains(COUNTER) {
        return None;
    }
    let tokens = tokens(code.as_bytes());
    let mut additions = Vec::new();
    let mut open = Vec::new();
    for (number, (start, token)) in tokens.iter().copied().enumerate() {
        // A guard goes on the line of the first statement, or else a debugger would stop twice at the loop's head.
        let body = tokens.get(number + 1).map_or(code.len(), |(start, _)| *start);
        let is_numeric_for = token == b"for" && matches!(tokens.get(number + 2), Some((_, b"=")));
        match token {
            _ if token == b"while" || is_numeric_for => {
                if !has_counter(&open) {
                    additions.push((start, DECLARATION));
                }
                open.push(Open::LoopHead);
            }
            b"do" if open.pop_if(|innermost| *innermost == Open::LoopHead).is_some() => {
                additions.push((body, COUNTED_CALL));
                open.push(Open::Loop);
            }
            b"repeat" => {
                additions.push((body, CALL));
                open.push(Open::Other);
            }
            b"goto" => additions.push((start, CALL)),
            b"function" => open.push(Open::Function),
            b"do" | b"if" => open.push(Open::Other),
            b"end" | b"until" => {
                let closed = open.pop();
                if closed == Some(Open::Loop) && !has_counter(&open) {
                    additions.push((start + token.len(), " end "));
                }
            }
            _ => {}
        }
    }
    let mut guarded = String::new();
    let mut copied = 0;
    for (at, addition) in additions {
        guarded.extend([code.get(copied..at)?, addition]);
        copied = at;
    }
    Some(guarded + code.get(copied..)?)
}

/// Whether a loop around this place, in the same function, has declared the counter. Inner loops share it, since
/// each might be too short to use up one of its own.
fn has_counter(open: &[Open]) -> bool {
    open.iter().rev().take_while(|block| **block != Open::Function).any(|block| *block == Open::Loop)
}

/// The words, strings and single marks of `code`, each with its offset.
fn tokens(code: &[u8]) -> Vec<(usize, &[u8])> {
    let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    let mut tokens = Vec::new();
    let mut start = 0;
    while let rest @ [first, ..] = &code[start..] {
        let length = match rest {
            [b'-', b'-', comment @ ..] => 2 + long_string(comment).unwrap_or_else(|| line(comment)),
            [b'[', ..] => long_string(rest).unwrap_or(1),
            [b'"' | b'\'', ..] => quoted_string(rest),
            _ => rest.iter().take_while(is_in_word).count().max(1),
        };
        let is_space = matches!(first, b' ' | b'\t'..=b'\r');
        if !is_space && !rest.starts_with(b"--") {
            tokens.push((start, &rest[..length]));
        }
        start += length;
    }
    tokens
}

/// The length up to the first line break.
fn line(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

/// The length of the string such as `[==[…]==]` that `text` starts with, if it does.
fn long_string(text: &[u8]) -> Option<usize> {
    let level = text.strip_prefix(b"[")?.iter().take_while(|byte| **byte == b'=').count();
    let content = text[level + 1..].strip_prefix(b"[")?;
    let closer = format!("]{}]", "=".repeat(level));
    Some(memchr::memmem::find(content, closer.as_bytes()).map_or(text.len(), |length| length + 2 * closer.len()))
}

/// The length of the string that `text` starts with.
fn quoted_string(text: &[u8]) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + 1)
}
