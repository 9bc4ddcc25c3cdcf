//! Reads the plain tags that make up nearly all of a layout, several times as fast as the tokenizer does.
//!
//! A plain tag has ASCII names, and values with nothing to unescape. All else is left to the tokenizer, piece by piece.

use xmlparser::{Token, Tokenizer};

use super::Builder;
use super::text::text_of;
use crate::{Attribute, AttributeValue, Element};

const SPACE: u8 = 1;
const NAME_START: u8 = 2;
const NAME: u8 = 4;
const VALUE: u8 = 8;

/// What each byte may be a part of.
const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0_u8;
    while byte < u8::MAX {
        classes[byte as usize] = match byte {
            b'\t' | b'\n' | b'\r' => SPACE,
            b' ' => SPACE | VALUE,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => NAME_START | NAME | VALUE,
            b'0'..=b'9' | b'-' | b'.' => NAME | VALUE,
            // 0xEF starts U+FFFE and U+FFFF, which XML forbids.
            ..b' ' | b'"' | b'&' | b'<' | 0xEF => 0,
            _ => VALUE,
        };
        byte += 1;
    }
    classes
};

/// The end of the bytes of `class` that start at `at`.
#[inline]
fn skip(bytes: &[u8], mut at: usize, class: u8) -> usize {
    while bytes.get(at).is_some_and(|byte| CLASSES[usize::from(*byte)] & class != 0) {
        at += 1;
    }
    at
}

#[inline]
fn name_end(bytes: &[u8], at: usize) -> Option<usize> {
    (CLASSES[usize::from(*bytes.get(at)?)] & NAME_START != 0).then(|| skip(bytes, at + 1, NAME))
}

impl Builder<'_> {
    /// Gives `None` if the file is malformed or goes on after its root. Only the tokenizer can then say why.
    pub(super) fn read_quickly(&mut self) -> Option<Element> {
        let text = self.source.text();
        let mut at = self.read_piece(Tokenizer::from(text))?;
        while self.root.is_none() {
            let plain = self.read_plain_tag(at);
            at = plain.or_else(|| self.read_piece(Tokenizer::from_fragment(text, at..text.len())))?;
        }
        self.root.take().filter(|_| skip(text.as_bytes(), at, SPACE) == text.len())
    }

    /// Reads up to the end of the next tag, text or comment in the root, and returns where that is.
    fn read_piece(&mut self, tokens: Tokenizer) -> Option<usize> {
        self.attributes.clear();
        for token in tokens {
            let token = token.ok()?;
            self.take(token).ok()?;
            let is_in_tag = matches!(token, Token::ElementStart { .. } | Token::Attribute { .. });
            if !is_in_tag && (!self.open.is_empty() || self.root.is_some()) {
                return Some(token.span().end());
            }
        }
        None
    }

    /// Reads a tag with the white space before it, and returns its end. With `None`, the tree is as it was.
    fn read_plain_tag(&mut self, at: usize) -> Option<usize> {
        let text = self.source.text();
        let bytes = text.as_bytes();
        let parent = self.open.last()?;
        // After text, white space is part of that.
        let at = if parent.text.is_none() { skip(bytes, at, SPACE) } else { at };
        let rest = bytes[at..].strip_prefix(b"<")?;
        if let Some(closing) = rest.strip_prefix(b"/") {
            let after = closing.strip_prefix(parent.name.as_bytes())?.strip_prefix(b">")?;
            self.close();
            return Some(bytes.len() - after.len());
        }
        let name = at + 1..name_end(bytes, at + 1)?;
        let end = self.read_plain_attributes(name.end)?;
        let is_empty = bytes[end..].starts_with(b"/>");
        if !is_empty && !bytes[end..].starts_with(b">") {
            return None;
        }
        self.start(name).ok()?;
        self.end_start_tag();
        if is_empty {
            self.close();
        }
        Some(end + if is_empty { 2 } else { 1 })
    }

    /// Returns where the first thing that is no attribute starts.
    fn read_plain_attributes(&mut self, mut at: usize) -> Option<usize> {
        let text = self.source.text();
        let bytes = text.as_bytes();
        loop {
            let start = skip(bytes, at, SPACE);
            let Some(end) = name_end(bytes, start).filter(|_| start > at) else { return Some(start) };
            let name = start..end;
            if !bytes[end..].starts_with(b"=\"") || &bytes[name.clone()] == b"xmlns" {
                return None;
            }
            let value = end + 2..skip(bytes, end + 2, VALUE);
            if bytes.get(value.end) != Some(&b'"') {
                return None;
            }
            at = value.end + 1;
            self.attributes.push(Attribute {
                name: text_of(&text[name.clone()]),
                name_span: name.into(),
                value: AttributeValue::Written(text_of(&text[value.clone()])),
                value_span: value.into(),
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Builder;
    use crate::Source;

    const SAMPLE: &str = "<?xml version='1.0'?><A t=\"1\">\n <B-1 u=\"字 >\" xmlns=\"x\" v=\"\"/>\t<!-- c --><C a=\"1\"\r\nb=\"2\" \
        >a <D/> <![CDATA[b]]> </C><E><E><F></F></E></E ></A>\n";
    const PIECES: [&str; 18] =
        ["", "<", ">", "/", "&", "&lt;", "\"", "'", "=", "é", "\n", "\u{1}", "\u{c}", "\u{ffff}", ":", " ", "a", "1"];

    #[test]
    fn what_is_read_quickly_is_what_the_tokenizer_reads() {
        let mut accepted = 0;
        for (at, c) in SAMPLE.char_indices() {
            for piece in PIECES {
                let text = format!("{}{piece}{}", &SAMPLE[..at], &SAMPLE[at + c.len_utf8()..]);
                let source = Source::new("a.xml", text.clone());
                let [mut quick, mut slow] = [(); 2].map(|()| Builder::new(&source, 3));
                let root = quick.read_quickly();
                assert_eq!(root, slow.read().ok(), "{text:?}");
                if root.is_some() {
                    assert_eq!(quick.faults.to_string(), slow.faults.to_string(), "{text:?}");
                    accepted += 1;
                }
            }
        }
        assert!(accepted > 200, "{accepted}");
    }
}
