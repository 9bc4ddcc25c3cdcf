//! Makes every loop in a script call a function now and then, so that the [hook](crate::hook) needs to see only calls.
//!
//! The added code takes no line of its own, so errors and breakpoints keep their lines.

/// The local that tells a loop when to make its next call. The debugger doesn't show it.
pub(crate) const COUNTER: &str = "maodian_turn";

/// A loop makes a call in its first turn, so that short loops inside each other are seen, and then once in this many.
const TURNS: u32 = 64;

/// It needs no global, so it works whatever the script has done to its `_ENV`.
const CALL: &str = " ;(''):len(); ";

/// What a later keyword or bracket will close.
#[derive(Clone, Copy, PartialEq)]
enum Open<'a> {
    /// A numeric `for` with this variable, up to its first comma.
    Start(&'a str),
    /// The same after that comma. If its `do` comes next, the variable goes up by one in each turn.
    Limit(&'a str),
    /// A `while`, or a numeric `for` with a step, up to its `do`.
    Head,
    /// The body of any of those.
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
    let mut guarded = String::new();
    let mut copied = 0;
    let mut add = |at: usize, addition: &str| {
        guarded.extend([&code[copied..at], addition]);
        copied = at;
    };
    let mut open = Vec::new();
    for (number, (start, token)) in tokens.iter().copied().enumerate() {
        // A guard goes on the line of the first statement, or else a debugger would stop twice at the loop's head.
        let body = tokens.get(number + 1).map_or(code.len(), |(start, _)| *start);
        let declaration = || format!("do local {COUNTER} = -1 / 0 ");
        match (token, open.as_mut_slice()) {
            (b"for", _) if let [(_, variable), (_, b"="), ..] = tokens[number + 1..] => {
                add(start, &declaration());
                open.push(Open::Start(str::from_utf8(variable).ok()?));
            }
            (b"while", _) => {
                add(start, &declaration());
                open.push(Open::Head);
            }
            (b",", [.., head]) if let Open::Start(variable) = *head => *head = Open::Limit(variable),
            (b",", [.., head @ Open::Limit(_)]) => *head = Open::Head,
            (b"do", [.., head]) if let Some(guard) = guard_after(*head) => {
                add(body, &guard);
                *head = Open::Loop;
            }
            (b"repeat", _) => {
                add(body, CALL);
                open.push(Open::Other);
            }
            (b"goto", _) => add(start, CALL),
            (b"do" | b"if" | b"function" | b"(" | b"{" | b"[", _) => open.push(Open::Other),
            (b"end" | b"until" | b")" | b"}" | b"]", _) => {
                let closed = open.pop();
                if closed == Some(Open::Loop) {
                    add(start + token.len(), " end ");
                }
            }
            _ => {}
        }
    }
    Some(guarded + &code[copied..])
}

/// The first statements of a loop's body. In most turns the first kind costs one instruction, and the second two.
fn guard_after(head: Open) -> Option<String> {
    match head {
        Open::Limit(turn) => {
            // A float that is far from 0 may stop going up, and would never reach a later turn.
            let next_call = format!("-1e15 < {turn} and {turn} < 1e15 and {turn} + {TURNS} or {turn}");
            Some(format!(" if {turn} >= {COUNTER} then {COUNTER} = {next_call}{CALL}end "))
        }
        Open::Head => Some(format!(" {COUNTER} = {COUNTER} - 1 if {COUNTER} <= 0 then {COUNTER} = {TURNS}{CALL}end ")),
        Open::Start(_) | Open::Loop | Open::Other => None,
    }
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
