//! Reads a BMFont descriptor's three formats (text, XML and binary) as the same list of records.

use std::borrow::Cow;

use super::{FontError, binary_descriptor};

/// The contents of a BMFont's `.fnt` file.
#[derive(Clone, Copy, Debug)]
pub enum BitmapDescriptor<'a> {
    /// The text or the XML format.
    Text(&'a str),
    /// The binary format.
    Binary(&'a [u8]),
}

impl<'a> BitmapDescriptor<'a> {
    /// The file's bytes as a binary descriptor, if they are one. Any other is text, which the caller decodes.
    pub fn binary(bytes: &'a [u8]) -> Option<Self> {
        bytes.starts_with(binary_descriptor::SIGNATURE).then_some(Self::Binary(bytes))
    }

    /// The names of its pages' image files, as written.
    pub fn pages(self) -> Result<Vec<String>, FontError> {
        with_records(self, |records| {
            let pages = records.iter().filter(|record| record.tag.eq_ignore_ascii_case("page"));
            Ok(pages.filter_map(|page| page.text("file")).map(String::from).collect())
        })
    }
}

impl<'a, T: AsRef<str> + ?Sized> From<&'a T> for BitmapDescriptor<'a> {
    fn from(text: &'a T) -> Self {
        Self::Text(text.as_ref())
    }
}

/// A line of the text format, an element of the XML format, or an entry of the binary format.
pub(super) struct Record<'a> {
    pub(super) tag: &'a str,
    fields: Vec<(&'a str, Cow<'a, str>)>,
    /// The descriptor up to this record, unless it is binary.
    before: Option<&'a str>,
}

impl<'a> Record<'a> {
    pub(super) fn of_numbers(tag: &'a str, numbers: &[(&'a str, i32)]) -> Self {
        let fields = numbers.iter().map(|(name, number)| (*name, number.to_string().into())).collect();
        Self { tag, fields, before: None }
    }

    pub(super) fn with_text(mut self, name: &'a str, text: &'a [u8]) -> Self {
        self.fields.push((name, String::from_utf8_lossy(text)));
        self
    }

    pub(super) fn error(&self, message: impl Into<String>) -> FontError {
        let Some(before) = self.before else { return FontError::new(message) };
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        FontError::at(breaks as u32 + 1, message)
    }

    pub(super) fn text(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    pub(super) fn optional<T: TryFrom<i64>>(&self, name: &str) -> Result<Option<T>, FontError> {
        let Some(text) = self.text(name) else { return Ok(None) };
        // Some exporters write fractions.
        let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        let number = number.ok_or_else(|| self.error(format!("`{name}` must be a number, not `{text}`")))?;
        T::try_from(number.round() as i64).map(Some).map_err(|_| self.error(format!("`{name}={text}` is out of range")))
    }

    pub(super) fn number<T: TryFrom<i64>>(&self, name: &str) -> Result<T, FontError> {
        self.optional(name)?.ok_or_else(|| self.error(format!("`{}` has no `{name}`", self.tag)))
    }
}

/// Hands the records of `descriptor` to `read`.
pub(super) fn with_records<T>(
    descriptor: BitmapDescriptor<'_>,
    read: impl FnOnce(&[Record<'_>]) -> Result<T, FontError>,
) -> Result<T, FontError> {
    let source = match descriptor {
        BitmapDescriptor::Text(text) => text.trim_start_matches('\u{FEFF}'),
        BitmapDescriptor::Binary(bytes) => return read(&binary_descriptor::records(bytes)?),
    };
    if !source.trim_start().starts_with('<') {
        let mut start = 0;
        let records = source.split_inclusive(['\n', '\r']).map(|line| {
            let record = text_record(line.trim(), &source[..start]);
            start += line.len();
            record
        });
        return read(&records.collect::<Vec<_>>());
    }
    let document =
        roxmltree::Document::parse(source).map_err(|error| FontError::at(error.pos().row, error.to_string()))?;
    let records = document.descendants().filter(roxmltree::Node::is_element).map(|node| Record {
        tag: node.tag_name().name(),
        fields: node.attributes().map(|attribute| (attribute.name(), attribute.value().into())).collect(),
        before: source.get(..node.range().start),
    });
    read(&records.collect::<Vec<_>>())
}

fn text_record<'a>(line: &'a str, before: &'a str) -> Record<'a> {
    let word = |text: &'a str| text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let (tag, mut rest) = word(line);
    let mut fields = Vec::new();
    while let Some((key, after)) = rest.split_once('=') {
        let after = after.trim_start();
        let (value, tail) = match after.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => word(after),
        };
        // Taking the last word skips what an unescaped `letter="""` leaves behind.
        fields.push((key.split_whitespace().next_back().unwrap_or(""), value.into()));
        rest = tail;
    }
    Record { tag, fields, before: Some(before) }
}
