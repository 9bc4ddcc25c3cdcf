//! A file's bytes, and the text that they stand for.

use maodian_markup::{Diagnostic, Source};
use xmlparser::{Token, Tokenizer};

const MARKS: [(&[u8], &str); 3] = [(b"\xef\xbb\xbf", "UTF-8"), (b"\xff\xfe", "UTF-16"), (b"\xfe\xff", "UTF-16")];

/// A file as it was last read or written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stored {
    pub(crate) bytes: Vec<u8>,
    /// Any declaration in it already names UTF-8, which is what an edited text is saved as.
    pub(crate) text: String,
    pub(crate) has_mark: bool,
    pub(crate) foreign_encoding: Option<String>,
    /// Why the bytes don't decode.
    pub(crate) fault: Option<Diagnostic>,
}

impl Stored {
    pub(crate) fn decode(path: &str, bytes: Vec<u8>) -> Self {
        let marked = MARKS.iter().find(|(mark, _)| bytes.starts_with(mark)).map(|(_, name)| *name);
        let (mut text, fault) = match Source::decode(path, &bytes) {
            Ok(source) => (source.text().to_owned(), None),
            Err(fault) => (String::from_utf8_lossy(&bytes).into_owned(), Some(fault)),
        };
        let mut foreign_encoding = (fault.is_none() && bytes.contains(&0)).then(|| "UTF-16".to_owned());
        if let Some(Ok(Token::Declaration { encoding: Some(label), .. })) = Tokenizer::from(text.as_str()).next()
            && !["utf-8", "utf8"].contains(&label.to_ascii_lowercase().as_str())
            && marked != Some("UTF-8")
            && fault.is_none()
        {
            foreign_encoding.get_or_insert(label.to_string());
            text.replace_range(label.range(), "UTF-8");
        }
        Self { bytes, text, has_mark: marked.is_some(), foreign_encoding, fault }
    }

    /// What a file that holds `text` is to contain.
    pub(crate) fn encode(&self, text: &str) -> Vec<u8> {
        if text == self.text {
            return self.bytes.clone();
        }
        [if self.has_mark { MARKS[0].0 } else { b"" }, text.as_bytes()].concat()
    }
}
