//! Reads a BMFont descriptor's two spellings as the same list of records.

use super::FontError;

/// A line of the text spelling, or an element of the XML one.
pub(super) struct Record<'a> {
    pub(super) tag: &'a str,
    fields: Vec<(&'a str, &'a str)>,
    /// The descriptor up to this record.
    before: &'a str,
}

impl Record<'_> {
    pub(super) fn error(&self, message: impl Into<String>) -> FontError {
        FontError::at(self.before.matches('\n').count() as u32 + 1, message)
    }

    pub(super) fn text(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| *value)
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
    descriptor: &str,
    read: impl FnOnce(&[Record<'_>]) -> Result<T, FontError>,
) -> Result<T, FontError> {
    let source = descriptor.trim_start_matches('\u{FEFF}');
    if source.starts_with("BMF") {
        return Err(FontError::new("binary BMFont descriptors are not supported; export this one as text or XML"));
    }
    if !source.trim_start().starts_with('<') {
        let mut start = 0;
        let records = source.split_inclusive('\n').map(|line| {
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
        fields: node.attributes().map(|attribute| (attribute.name(), attribute.value())).collect(),
        before: source.get(..node.range().start).unwrap_or(source),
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
        fields.push((key.split_whitespace().next_back().unwrap_or(""), value));
        rest = tail;
    }
    Record { tag, fields, before }
}
