//! Where each element's parts lie in the text.

use std::ops::Range;

use maodian_markup::{Diagnostics, Element, Source, parse_xml};
use maodian_value::Text;
use xmlparser::{ElementEnd, Token, Tokenizer};

use crate::NodeId;

const MAX_DEPTH: usize = 256;

/// An attribute. Its places count from its element's `<`, so an edit elsewhere leaves them alone.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: Text,
    pub(crate) value: Text,
    pub(crate) start: usize,
    /// Inside the quotes.
    pub(crate) written: Range<usize>,
}

/// An element, in a list that is in the order of the text.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) id: NodeId,
    pub(crate) name: Text,
    pub(crate) fields: Vec<Field>,
    pub(crate) content: Option<String>,
    pub(crate) parent: Option<usize>,
    /// The index after its last descendant's.
    pub(crate) after: usize,
    pub(crate) start: usize,
    /// Between its tags. For `<A/>` it is empty, and at `end`.
    pub(crate) inner: Range<usize>,
    pub(crate) end: usize,
}

impl Entry {
    pub(crate) fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub(crate) fn closes_itself(&self) -> bool {
        self.inner.end == self.end
    }

    /// Moves the places that lie after `at`, where the text grew by `growth` bytes.
    pub(crate) fn shift(&mut self, at: usize, growth: isize) {
        for place in [&mut self.start, &mut self.inner.start, &mut self.inner.end, &mut self.end] {
            if *place > at {
                *place = place.saturating_add_signed(growth);
            }
        }
    }
}

/// The indices of the children of `entries[parent]`.
pub(crate) fn children(entries: &[Entry], parent: usize) -> impl Iterator<Item = usize> {
    let inside = move |index: usize| Some(index).filter(|index| *index < entries[parent].after);
    std::iter::successors(inside(parent + 1), move |index| inside(entries[*index].after))
}

/// Reads every element of `text`. Their ids are still to be given.
pub(crate) fn scan(path: &str, text: &str) -> Result<Vec<Entry>, Diagnostics> {
    let root = parse_xml(&Source::new(path, text.to_owned()), MAX_DEPTH)?;
    let mut entries = Vec::new();
    flatten(root, None, &mut entries);
    find_ends(text, &mut entries);
    Ok(entries)
}

fn flatten(element: Element, parent: Option<usize>, entries: &mut Vec<Entry>) {
    let index = entries.len();
    let start = element.span.start as usize - 1;
    let fields = element.attributes.into_iter().map(|attribute| Field {
        value: attribute.value.as_str().unwrap_or_default().into(),
        name: attribute.name,
        start: attribute.name_span.start as usize - start,
        written: attribute.value_span.start as usize - start..attribute.value_span.end as usize - start,
    });
    entries.push(Entry {
        id: NodeId(0),
        name: element.name,
        fields: fields.collect(),
        content: element.text.map(|content| content.text),
        parent,
        after: 0,
        start,
        inner: 0..0,
        end: 0,
    });
    for child in element.children {
        flatten(child, Some(index), entries);
    }
    entries[index].after = entries.len();
}

fn find_ends(text: &str, entries: &mut [Entry]) {
    let mut open = Vec::new();
    let mut started = 0;
    for token in Tokenizer::from(text).map_while(Result::ok) {
        if let Token::ElementStart { .. } = token {
            open.push(started);
            started += 1;
        }
        let Token::ElementEnd { end, span } = token else { continue };
        let Some(entry) = open.last().and_then(|index| entries.get_mut(*index)) else { continue };
        entry.end = span.end();
        match end {
            ElementEnd::Open => entry.inner.start = span.end(),
            ElementEnd::Empty => entry.inner = span.end()..span.end(),
            ElementEnd::Close(..) => entry.inner.end = span.start(),
        }
        if end != ElementEnd::Open {
            open.pop();
        }
    }
}
