//! XML's escapes and line breaks.

use std::ops::Range;
use std::rc::Rc;

use maodian_value::Text;
use xmlparser::{Reference, Stream};

use crate::{Diagnostic, Diagnostics, Source};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Breaks {
    Keep,
    ToSpaces,
}

/// Like `Text::new`, but faster for the thousands of short names and values in a layout.
#[inline]
pub(super) fn text_of(text: &str) -> Text {
    const INLINE_BYTES: usize = 23;
    if text.len() <= INLINE_BYTES { Text::new_inline(text) } else { Text::new(text) }
}

#[inline]
pub(super) fn is_blank(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_whitespace())
}

/// Whether the text has no references, tabs or line breaks to resolve.
#[inline]
pub(super) fn is_literal(text: &str) -> bool {
    text.bytes().all(|byte| byte >= b' ' && byte != b'&')
}

/// Appends `text`, with one character for each line break however it is spelled.
pub(super) fn push_lines(text: &str, breaks: Breaks, out: &mut String) {
    let mut after_return = false;
    for c in text.chars() {
        match (c, breaks) {
            ('\n', _) if after_return => {}
            ('\r' | '\n' | '\t', Breaks::ToSpaces) => out.push(' '),
            ('\r', Breaks::Keep) => out.push('\n'),
            _ => out.push(c),
        }
        after_return = c == '\r';
    }
}

/// Appends the text at `range` with its references resolved.
pub(super) fn unescape(
    source: &Rc<Source>,
    range: Range<usize>,
    breaks: Breaks,
    out: &mut String,
    faults: &mut Diagnostics,
) {
    let text = &source.text()[..range.end];
    let mut at = range.start;
    while let Some(distance) = text[at..].find('&') {
        let ampersand = at + distance;
        push_lines(&text[at..ampersand], breaks, out);
        at = ampersand + 1;
        // Give the stream only this reference, because building its error takes time in proportion to its input.
        let name = text[at..].bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count();
        let end = text.floor_char_boundary(at + name + 1);
        match Stream::from(&text[ampersand..end]).consume_reference() {
            Ok(Reference::Char(c)) => {
                out.push(c);
                at = end;
            }
            Ok(Reference::Entity(name)) => faults.push(unknown_entity(name).at(source.place(ampersand..end))),
            Err(_) => faults.push(bare_ampersand().at(source.place(ampersand..at))),
        }
    }
    push_lines(&text[at..], breaks, out);
}

fn unknown_entity(name: &str) -> Diagnostic {
    Diagnostic::error(format!("XML has no entity `&{name};`"))
        .help("it has &lt; &gt; &amp; &quot; and &apos;. Type any other character itself, or by number, as in &#160;")
}

fn bare_ampersand() -> Diagnostic {
    Diagnostic::error("this `&` starts no valid escape")
        .help("write an ampersand as `&amp;`, or wrap a script in <![CDATA[ … ]]>")
}
