//! Edits within one start tag, which read only that tag again.

use std::ops::Range;

use crate::document::malformed;
use crate::outline::scan;
use crate::spacing::escape_for;
use crate::{Document, Error, NodeId, Result};

pub(crate) fn check_name(name: &str) -> Result {
    let is_part = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    if name.starts_with(|c: char| c.is_alphabetic() || c == '_') && name.chars().all(is_part) && name != "xmlns" {
        return Ok(());
    }
    Err(Error::Malformed(format!("`{name}` is not a name")))
}

impl Document {
    /// Sets an attribute. A new one goes last, except that `id` goes first.
    ///
    /// # Errors
    /// When the element is gone, or XML can't hold the name or the value.
    pub fn set(&mut self, node: NodeId, name: &str, value: &str) -> Result {
        let index = self.index(node)?;
        let entry = &self.entries[index];
        if let Some(field) = entry.field(name) {
            if field.value == value {
                return Ok(());
            }
            let quote = self.text[entry.start + field.written.end..].chars().next().unwrap_or('"');
            return self.edit_tag(index, field.written.clone(), &escape_for(value, quote));
        }
        check_name(name)?;
        let quote = self.quote(index);
        let written = format!("{name}={quote}{}{quote}", escape_for(value, quote));
        // In a tag that gives each attribute a line, so does the new one.
        let indents: Option<Vec<_>> =
            entry.fields.iter().skip(1).map(|field| self.indent_before(entry.start + field.start)).collect();
        let gap = indents.and_then(|mut all| all.pop()).map_or(" ".into(), |indent| [self.line_end(), indent].concat());
        let (at, text) = match (entry.fields.first(), entry.fields.last()) {
            (Some(first), _) if name == "id" => (first.start, written + &gap),
            (_, Some(last)) => (last.written.end + 1, gap + &written),
            _ => (1 + entry.name.len(), gap + &written),
        };
        self.edit_tag(index, at..at, &text)
    }

    /// Removes an attribute, if the element has it.
    ///
    /// # Errors
    /// When the element is gone.
    pub fn unset(&mut self, node: NodeId, name: &str) -> Result {
        let index = self.index(node)?;
        let entry = &self.entries[index];
        let Some(field) = entry.field(name) else { return Ok(()) };
        let tag = &self.text[entry.start..entry.inner.start];
        let (before, after) = (tag[..field.start].trim_end(), tag[field.written.end + 1..].trim_start());
        // If the attribute starts its line, the next attribute takes its place there.
        let starts_line = self.indent_before(entry.start + field.start).is_some();
        let is_first = entry.fields[0].start == field.start;
        let range = if (starts_line || is_first) && !after.starts_with(['/', '>']) {
            field.start..tag.len() - after.len()
        } else {
            before.len()..field.written.end + 1
        };
        self.edit_tag(index, range, "")
    }

    /// Sets an attribute, or with `None` removes it.
    ///
    /// # Errors
    /// As [`set`](Self::set).
    pub fn put(&mut self, node: NodeId, name: &str, value: Option<&str>) -> Result {
        match value {
            Some(value) => self.set(node, name, value),
            None => self.unset(node, name),
        }
    }

    /// Replaces `range`, which counts from the element's `<`, as a step of the history.
    fn edit_tag(&mut self, index: usize, range: Range<usize>, text: &str) -> Result {
        let entry = &self.entries[index];
        let at = entry.start + range.start;
        let removed = self.text[at..at + range.len()].to_owned();
        if removed != text {
            self.replace_in_tag(index, at..at + range.len(), text)?;
            self.record_in_tag(at, removed, text.to_owned());
        }
        Ok(())
    }

    /// Replaces a range of the text that lies in an element's start tag, unless the tag would be malformed.
    pub(crate) fn replace_in_tag(&mut self, index: usize, range: Range<usize>, text: &str) -> Result {
        let entry = &self.entries[index];
        let start = entry.start;
        let mut tag = self.text[start..entry.inner.start].to_owned();
        tag.replace_range(range.start - start..range.end - start, text);
        if !entry.closes_itself() {
            tag.insert(tag.len() - 1, '/');
        }
        let fields = scan(&self.path, &tag).map_err(malformed)?.swap_remove(0).fields;
        self.revision += 1;
        self.log.note(self.revision, entry.id, &entry.fields, &fields);
        self.entries[index].fields = fields;
        let growth = text.len() as isize - range.len() as isize;
        self.text.replace_range(range, text);
        if growth != 0 {
            for entry in &mut self.entries {
                entry.shift(start, growth);
            }
        }
        Ok(())
    }
}
