//! The comment that lists a switch's pages: `<!-- pages: buy, sell -->` or `<!-- pages of c1: 0 Shut, 1 Open -->`.
//!
//! The runtime has no use for the order of pages, for those that nothing tests, or for the labels of numbered ones. A
//! comment inside the holder keeps them, and goes wherever that is moved or copied.

use std::ops::Range;

use maodian_document::{Document, Node, NodeId};

const OPENING: &str = "<!-- pages";
const CLOSING: &str = "-->";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Page {
    /// What the switch is set to.
    pub(crate) value: String,
    /// What the user calls a numbered page. It may be empty.
    pub(crate) label: String,
}

impl Page {
    pub(crate) fn new(value: &str) -> Self {
        Self { value: value.to_owned(), label: String::new() }
    }

    pub(crate) fn title(&self) -> &str {
        if self.label.is_empty() { &self.value } else { &self.label }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    pub(crate) parameter: Option<String>,
    entries: Vec<String>,
    /// The comment's bytes in the document.
    pub(crate) range: Range<usize>,
}

impl Declaration {
    /// Those that are directly in an element.
    pub(crate) fn all_in(document: &Document, holder: NodeId) -> Vec<Self> {
        let Some(holder) = document.node(holder) else { return Vec::new() };
        let starts = holder.source().match_indices(OPENING).map(|(at, _)| holder.range().start + at);
        let is_direct = |start: &usize| document.node_at(*start).map(Node::id) == Some(holder.id());
        starts.filter(is_direct).filter_map(|start| Self::read(document.text(), start)).collect()
    }

    fn read(text: &str, start: usize) -> Option<Self> {
        let (body, _) = text[start + OPENING.len()..].split_once(CLOSING)?;
        let (subject, list) = body.split_once(':')?;
        let parameter = if subject.is_empty() { None } else { Some(subject.strip_prefix(" of ")?.trim().to_owned()) };
        let entries = list.split(',').map(str::trim).filter(|entry| !entry.is_empty()).map(str::to_owned).collect();
        Some(Self { parameter, entries, range: start..start + OPENING.len() + body.len() + CLOSING.len() })
    }

    pub(crate) fn pages(&self, is_numbered: bool) -> Vec<Page> {
        let page = |entry: &String| match entry.split_once(' ').filter(|_| is_numbered) {
            Some((number, label)) => Page { value: number.to_owned(), label: label.trim().to_owned() },
            None => Page::new(entry),
        };
        self.entries.iter().map(page).filter(|page| !is_numbered || page.value.parse::<f64>().is_ok()).collect()
    }

    /// The comment for these pages. It leaves out any whose name a comment can't hold.
    pub(crate) fn comment(parameter: Option<&str>, pages: &[Page]) -> String {
        let subject = parameter.map(|name| format!(" of {name}")).unwrap_or_default();
        let entries = pages.iter().map(|page| format!("{} {}", page.value, page.label).trim_end().to_owned());
        let entries: Vec<_> = entries.filter(|entry| !entry.contains("--") && !entry.contains(',')).collect();
        format!("{OPENING}{subject}: {} {CLOSING}", entries.join(", "))
    }
}
