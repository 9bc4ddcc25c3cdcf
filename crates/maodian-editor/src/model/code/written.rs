//! Relates an attribute's value to the way that it is written, with its entities and line breaks.

use std::ops::Range;

use maodian_document::{Document, NodeId, Result, escape};

/// The bytes of the document in which a part of an attribute's value is written.
pub(crate) fn written_range(
    document: &Document,
    node: NodeId,
    attribute: &str,
    part: Range<usize>,
) -> Option<Range<usize>> {
    let node = document.node(node)?;
    let (value, written) = node.get(attribute).zip(node.value_range(attribute))?;
    let offset = |end: usize| {
        let mut rest = &document.text()[written.clone()];
        for c in value.get(..end)?.chars() {
            let length = match rest.chars().next()? {
                '&' => rest.find(';')? + 1,
                '\r' if c != '\r' && rest.starts_with("\r\n") => 2,
                other => other.len_utf8(),
            };
            rest = &rest[length..];
        }
        Some(written.end - rest.len())
    };
    Some(offset(part.start)?..offset(part.end)?)
}

/// Sets an attribute by rewriting only the part that differs, so that code keeps its lines and its spelling.
pub(crate) fn set_in_place(document: &mut Document, node: NodeId, attribute: &str, value: &str) -> Result {
    let old = document.get(node, attribute).unwrap_or_default();
    let length_shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(ours, theirs)| ours == theirs).map(|(c, _)| c.len_utf8()).sum()
    };
    let head = length_shared(&mut old.chars().zip(value.chars()));
    let tail = length_shared(&mut old[head..].chars().rev().zip(value[head..].chars().rev()));
    let written = document.node(node).and_then(|node| node.value_range(attribute));
    let (Some(whole), Some(part)) = (written, written_range(document, node, attribute, head..old.len() - tail)) else {
        return document.set(node, attribute, value);
    };
    let mut text = escape(&value[head..value.len() - tail]);
    if document.text()[whole.end..].starts_with('\'') {
        text = text.replace('\'', "&apos;").replace("&quot;", "\"");
    }
    document.replace(part, &text)
}
