//! Bytes to text: UTF-8, unless the file itself says otherwise.

use std::ops::Range;
use std::rc::Rc;

#[cfg(feature = "encodings")]
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

#[cfg(not(feature = "encodings"))]
use crate::no_encodings::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use crate::{Diagnostic, Source};

/// An XML declaration is far shorter than this.
const DECLARATION_BYTES: usize = 256;

impl Source {
    /// Decodes a file: by its byte order mark, else by its XML declaration's `encoding`, else as UTF-8.
    ///
    /// # Errors
    /// When the encoding is unknown or the bytes don't follow it.
    pub fn decode(path: &str, bytes: &[u8]) -> Result<Rc<Self>, Diagnostic> {
        let (encoding, mark) = encoding_and_mark(path, bytes)?;
        let (text, malformed) = match str::from_utf8(&bytes[mark..]) {
            Ok(text) if encoding == UTF_8 => (text.to_owned(), false),
            _ => transcode(encoding, &bytes[mark..]),
        };
        let source = Self::new(path, text);
        let place_of = |c: char| source.text().find(c).map(|at| source.place(at..at + c.len_utf8()));
        if let Some(place) = place_of('\0') {
            return Err(Diagnostic::error("this file holds zero bytes, so it is not UTF-8 text")
                .at(place)
                .help("if it is UTF-16 without a byte order mark, or UTF-32, save it as UTF-8"));
        }
        if malformed {
            let help = if source.text().trim_start().starts_with('<') {
                r#"save it as UTF-8, or name its encoding on the first line: <?xml version="1.0" encoding="GBK"?>"#
            } else {
                "it may be in another encoding, such as GBK: save it as UTF-8"
            };
            return Err(Diagnostic::error(format!("this file is not valid {}", encoding.name()))
                .maybe_at(place_of(char::REPLACEMENT_CHARACTER))
                .help(help));
        }
        Ok(source)
    }

    /// The bytes of `text` in the encoding of the file `original`, with its byte order mark if it has one.
    ///
    /// `None` if that encoding is unknown or lacks a character of the text.
    pub fn encode_like(original: &[u8], text: &str) -> Option<Vec<u8>> {
        let (encoding, mark) = encoding_and_mark("", original).ok()?;
        let mut bytes = original[..mark].to_vec();
        // The library decodes UTF-16, but doesn't encode it.
        if encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            let (encoded, _, lacks_a_character) = encoding.encode(text);
            if lacks_a_character {
                return None;
            }
            bytes.extend_from_slice(&encoded);
        }
        Some(bytes)
    }
}

/// The text, and whether anything in it was malformed and has been replaced.
#[inline(never)] // A browser's program is cut here.
fn transcode(encoding: &'static Encoding, bytes: &[u8]) -> (String, bool) {
    let (text, malformed) = encoding.decode_without_bom_handling(bytes);
    (text.into_owned(), malformed)
}

/// A file's encoding, and the length of its byte order mark.
fn encoding_and_mark(path: &str, bytes: &[u8]) -> Result<(&'static Encoding, usize), Diagnostic> {
    match Encoding::for_bom(bytes) {
        Some(marked) => Ok(marked),
        None => Ok((declared_encoding(path, bytes)?, 0)),
    }
}

fn declared_encoding(path: &str, bytes: &[u8]) -> Result<&'static Encoding, Diagnostic> {
    // The XML standard lets the first two characters of a declaration identify UTF-16 without a byte order mark.
    match bytes {
        [b'<', 0, b'?', 0, ..] => return Ok(UTF_16LE),
        [0, b'<', 0, b'?', ..] => return Ok(UTF_16BE),
        _ => {}
    }
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(DECLARATION_BYTES)]);
    let Some(label) = encoding_label(&head) else { return Ok(UTF_8) };
    let name = &head[label.clone()];
    let fault = match Encoding::for_label_no_replacement(name.as_bytes()) {
        Some(encoding) if encoding != UTF_16LE && encoding != UTF_16BE => return Ok(encoding),
        Some(_) => Diagnostic::error(format!("this file declares `{name}`, but was not saved in it"))
            .help(r#"name the encoding that it was saved in, such as encoding="UTF-8""#),
        None if !cfg!(feature = "encodings") => {
            Diagnostic::error(format!("this build can't read the encoding `{name}`"))
                .help("build with the feature `encodings`, or save the file as UTF-8")
        }
        None => Diagnostic::error(format!("unknown encoding `{name}`"))
            .help("known encodings include UTF-8, UTF-16, GBK, GB18030, Big5, Shift_JIS and EUC-KR"),
    };
    Err(fault.at(Source::new(path, head.into_owned()).place(label)))
}

fn encoding_label(head: &str) -> Option<Range<usize>> {
    match xmlparser::Tokenizer::from(head).next()? {
        Ok(xmlparser::Token::Declaration { encoding, .. }) => Some(encoding?.range()),
        _ => None,
    }
}
