//! Rich text's brackets.
//!
//! `[` is the only escape character, in body text and in a tag's value alike: `[[` stands for `[`, and `[]` for `]`.
//! Doubling `]` would not do, because in `[link=a]]b` the second one could belong to either the value or the body.

use std::borrow::Cow;
use std::ops::Range;

use crate::isolation::{isolate_text, may_have_controls, without_isolation};

/// Makes a player's text safe both as rich text and as a tag's value, so that it affects only itself.
///
/// `[` becomes `[[` and `]` becomes `[]`, each line break becomes a space, and the whole is put between Unicode's
/// isolation marks, so that its direction stays inside it. The marks reach neither `text` nor a tag's value.
pub fn escape_markup(text: &str) -> Cow<'_, str> {
    escape_markup_lines(&on_one_line(text)).into_owned().into()
}

/// As [`escape_markup`], but line breaks are kept: for text that may have several lines, such as a letter.
pub fn escape_markup_lines(text: &str) -> Cow<'_, str> {
    isolate_text(&escape_brackets(text)).into_owned().into()
}

/// Spells `[` as `[[` and `]` as `[]`, and changes nothing else. A player's text needs [`escape_markup`].
pub fn escape_brackets(text: &str) -> Cow<'_, str> {
    if text.contains('[') || text.contains(']') {
        text.replace('[', "[[").replace(']', "[]").into()
    } else {
        text.into()
    }
}

/// Makes each line break a space.
pub(crate) fn on_one_line(text: &str) -> Cow<'_, str> {
    let is_break =
        |character| matches!(character, '\n'..='\r' | '\u{1C}'..='\u{1E}' | '\u{85}' | '\u{2028}' | '\u{2029}');
    if may_have_controls(text) && text.contains(is_break) {
        text.replace("\r\n", " ").replace(is_break, " ").into()
    } else {
        text.into()
    }
}

/// Undoes [`escape_markup_lines`], for a tag's value. Any other bracket stays.
pub fn unescape_markup(text: &str) -> Cow<'_, str> {
    let text = without_isolation(text);
    if !text.contains('[') {
        return text;
    }
    let mut chars = text.chars().peekable();
    std::iter::from_fn(|| {
        let next = chars.next()?;
        Some(chars.next_if(|after| next == '[' && matches!(after, '[' | ']')).unwrap_or(next))
    })
    .collect()
}

/// A part of rich text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkupPiece<'a> {
    /// Text to show as it is. An escaped bracket, or a `[` that nothing closes, is a piece of its own.
    Text(&'a str),
    /// What is between a tag's brackets, such as `/b` or `link=item:7`. Its value still needs [`unescape_markup`].
    Tag(&'a str),
}

/// Splits rich text into text and tags, each with the bytes that it came from, in linear time.
pub fn scan_markup(markup: &str) -> impl Iterator<Item = (Range<usize>, MarkupPiece<'_>)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end;
        let rest = &markup[end..];
        let (length, piece) = match rest.as_bytes() {
            [] => return None,
            [b'[', b'[' | b']', ..] => (2, MarkupPiece::Text(&rest[1..2])),
            [b'[', inside @ ..] => match tag_length(inside) {
                Some(length) => (length + 2, MarkupPiece::Tag(&rest[1..=length])),
                None => (1, MarkupPiece::Text("[")),
            },
            _ => {
                let length = rest.find('[').unwrap_or(rest.len());
                (length, MarkupPiece::Text(&rest[..length]))
            }
        };
        end += length;
        Some((start..end, piece))
    })
}

/// The bytes before the `]` that closes a tag, unless another tag opens first.
fn tag_length(inside: &[u8]) -> Option<usize> {
    let mut length = 0;
    loop {
        length += match inside[length..] {
            [b']', ..] => return Some(length),
            [b'[', b'[' | b']', ..] => 2,
            [] | [b'[', ..] => return None,
            _ => 1,
        };
    }
}
