//! Stands in for encoding_rs in a build without the feature `encodings`. It knows UTF-8 and UTF-16.
#![cfg_attr(feature = "encodings", allow(dead_code, reason = "it is only here to be compared with the library"))]

use std::borrow::Cow;

#[derive(PartialEq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

pub(crate) const UTF_8: &Encoding = &Encoding::Utf8;
pub(crate) const UTF_16LE: &Encoding = &Encoding::Utf16Le;
pub(crate) const UTF_16BE: &Encoding = &Encoding::Utf16Be;

impl Encoding {
    /// The encoding that a byte order mark stands for, and the mark's length.
    pub(crate) fn for_bom(bytes: &[u8]) -> Option<(&'static Self, usize)> {
        match bytes {
            [0xEF, 0xBB, 0xBF, ..] => Some((UTF_8, 3)),
            [0xFF, 0xFE, ..] => Some((UTF_16LE, 2)),
            [0xFE, 0xFF, ..] => Some((UTF_16BE, 2)),
            _ => None,
        }
    }

    pub(crate) fn for_label_no_replacement(label: &[u8]) -> Option<&'static Self> {
        match &label.to_ascii_lowercase()[..] {
            b"utf-8" | b"utf8" => Some(UTF_8),
            b"utf-16" | b"utf-16le" => Some(UTF_16LE),
            b"utf-16be" => Some(UTF_16BE),
            _ => None,
        }
    }

    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Utf8 => "UTF-8",
            Self::Utf16Le => "UTF-16LE",
            Self::Utf16Be => "UTF-16BE",
        }
    }

    /// The text, and whether anything in it was malformed and has been replaced.
    pub(crate) fn decode_without_bom_handling<'a>(&self, bytes: &'a [u8]) -> (Cow<'a, str>, bool) {
        let unit = match self {
            Self::Utf8 => return (String::from_utf8_lossy(bytes), str::from_utf8(bytes).is_err()),
            Self::Utf16Le => u16::from_le_bytes,
            Self::Utf16Be => u16::from_be_bytes,
        };
        let (pairs, odd_byte) = bytes.as_chunks();
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        let mut text = String::from_utf16_lossy(&units);
        if !odd_byte.is_empty() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        (text.into(), !odd_byte.is_empty() || String::from_utf16(&units).is_err())
    }

    /// As in the library, the result is UTF-8 even for UTF-16, and no character is lacking.
    pub(crate) fn encode<'a>(&self, text: &'a str) -> (Cow<'a, [u8]>, &'static Self, bool) {
        (text.as_bytes().into(), UTF_8, false)
    }
}

#[cfg(all(test, feature = "encodings"))]
mod tests {
    use super::Encoding;

    #[test]
    fn it_decodes_as_the_library_does() {
        let files: [&[u8]; 7] = [
            b"\xEF\xBB\xBF\xE9\x94\x9A",
            b"\xEF\xBB\xBFa\xE9\x94",
            b"\xFF\xFEa\0\x1A\x95\x3D\xD8\x00\xDE",
            b"\xFE\xFF\0a\x95\x1A",
            b"\xFF\xFE\x3D\xD8a\0",
            b"\xFE\xFF\0a\0",
            b"\xFF\xFE",
        ];
        for file in files {
            let (ours, mark) = Encoding::for_bom(file).unwrap();
            let (theirs, their_mark) = encoding_rs::Encoding::for_bom(file).unwrap();
            assert_eq!((ours.name(), mark), (theirs.name(), their_mark));
            let body = &file[mark..];
            assert_eq!(ours.decode_without_bom_handling(body), theirs.decode_without_bom_handling(body));
        }
    }
}
