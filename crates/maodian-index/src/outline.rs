//! Finds the elements and attributes of a layout, however half-written it is.

use std::ops::Range;
use std::rc::Rc;

use maodian_markup::{Element, Source};

/// Where an attribute is written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OutlineAttribute {
    /// Its name.
    pub name: Range<usize>,
    /// Its value without the quotes, if it has one that is a string.
    pub value: Option<Range<usize>>,
    /// Whether its closing quote is there.
    pub is_finished: bool,
}

/// Where an element is written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OutlineNode {
    /// Its type's name.
    pub name: Range<usize>,
    /// In the order written.
    pub attributes: Vec<OutlineAttribute>,
    /// The number of the element that it is in.
    pub parent: Option<usize>,
    /// Where its start tag's `>` or `/>` is, or ought to be.
    pub tag_end: usize,
    /// From its start tag to its end tag.
    pub content: Range<usize>,
    /// The name in its end tag, if it has one.
    pub closing_name: Option<Range<usize>>,
}

/// The elements of an XML or JSON text, as ranges of its bytes. The [`Index`](crate::Index) numbers them the same.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outline {
    /// Parents come before their children.
    pub nodes: Vec<OutlineNode>,
    /// Comments, CDATA sections and processing instructions.
    pub comments: Vec<Range<usize>>,
    /// The name in each end tag, with the element that was open there.
    pub end_tags: Vec<(Range<usize>, Option<usize>)>,
}

/// Whether a character can be in the name of an element or attribute.
pub fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | ':')
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    open: Vec<usize>,
    outline: Outline,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, fits: impl Fn(char) -> bool) -> Range<usize> {
        let start = self.at;
        self.at += self.rest().find(|c| !fits(c)).unwrap_or(self.rest().len());
        start..self.at
    }

    fn eat(&mut self, piece: &str) -> bool {
        self.rest().starts_with(piece).then(|| self.at += piece.len()).is_some()
    }

    fn skip_past(&mut self, end: &str) {
        self.at = self.rest().find(end).map_or(self.text.len(), |found| self.at + found + end.len());
    }

    fn markup(&mut self) {
        let start = self.at;
        let skipped = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("<!", ">")];
        if let Some((_, end)) = skipped.into_iter().find(|(opening, _)| self.eat(opening)) {
            self.skip_past(end);
            self.outline.comments.push(start..self.at);
        } else if self.eat("</") {
            self.end_tag(start);
        } else {
            self.at += 1;
            self.start_tag();
        }
    }

    fn end_tag(&mut self, start: usize) {
        let name = self.take_while(is_name_char);
        self.outline.end_tags.push((name.clone(), self.open.last().copied()));
        let nodes = &mut self.outline.nodes;
        let is_it = |open: &usize| self.text[nodes[*open].name.clone()] == self.text[name.clone()];
        if let Some(depth) = self.open.iter().rposition(is_it) {
            nodes[self.open[depth]].closing_name = Some(name);
            for open in self.open.drain(depth..) {
                nodes[open].content.end = start;
            }
        }
    }

    fn start_tag(&mut self) {
        let mut node = OutlineNode {
            name: self.take_while(is_name_char),
            parent: self.open.last().copied(),
            ..OutlineNode::default()
        };
        let is_open = loop {
            self.take_while(|c| !is_name_char(c) && !matches!(c, '<' | '>' | '/'));
            node.tag_end = self.at;
            if self.rest().starts_with(is_name_char) {
                node.attributes.push(self.attribute());
            } else if self.eat("/>") {
                break false;
            } else if !self.eat("/") {
                // An unfinished tag most likely has no children yet, unless it is the root's.
                break self.eat(">") && !node.name.is_empty() || self.outline.nodes.is_empty();
            }
        };
        node.content = self.at..if is_open { self.text.len() } else { self.at };
        if is_open {
            self.open.push(self.outline.nodes.len());
            if &self.text[node.name.clone()] == "Script" {
                self.at = self.rest().find("</Script").map_or(self.text.len(), |found| self.at + found);
            }
        }
        self.outline.nodes.push(node);
    }

    fn attribute(&mut self) -> OutlineAttribute {
        let name = self.take_while(is_name_char);
        self.take_while(char::is_whitespace);
        let quote = self.eat("=").then(|| {
            self.take_while(char::is_whitespace);
            ["\"", "'"].into_iter().find(|quote| self.eat(quote))
        });
        let Some(quote) = quote.flatten() else { return OutlineAttribute { name, value: None, is_finished: false } };
        let (length, is_finished) = value_length(self.rest(), quote);
        let value = self.at..self.at + length;
        self.at = value.end + usize::from(is_finished);
        OutlineAttribute { name, value: Some(value), is_finished }
    }
}

/// How much of `rest` is a value, and whether its closing quote is there.
fn value_length(rest: &str, quote: &str) -> (usize, bool) {
    let (inside, after) = rest.split_once(quote).map_or((rest, None), |(inside, after)| (inside, Some(after)));
    let runs_into_a_tag = inside.lines().skip(1).any(|line| line.trim_start().starts_with('<'));
    let is_followed_well =
        |after: &str| after.chars().next().is_none_or(|c| c.is_whitespace() || matches!(c, '/' | '>'));
    let inside = match after {
        // The quote opens the next attribute's value.
        Some(after) if !runs_into_a_tag && inside.ends_with('=') && !is_followed_well(after) => {
            inside.rsplit_once(char::is_whitespace).map_or(inside, |(own, _)| own)
        }
        Some(_) if !runs_into_a_tag => return (inside.len(), true),
        _ => inside,
    };
    let line = inside.lines().next().unwrap_or_default();
    (["/>", ">", "<"].iter().filter_map(|end| line.find(end)).min().unwrap_or(line.len()), false)
}

impl Outline {
    /// Reads as much as can be made out, whatever the faults.
    pub fn of_xml(text: &str) -> Self {
        let mut scanner = Scanner { text, at: 0, open: Vec::new(), outline: Self::default() };
        while let Some(found) = scanner.rest().find('<') {
            scanner.at += found;
            scanner.markup();
        }
        scanner.outline
    }

    /// It is empty while the JSON is malformed. Only strings count as values.
    pub fn of_json(source: &Rc<Source>, max_depth: usize) -> Self {
        let root = maodian_markup::parse_json(source, max_depth).ok();
        let mut outline = Self::default();
        let mut pending: Vec<(&Element, _)> = root.iter().map(|root| (root, None)).collect();
        while let Some((element, parent)) = pending.pop() {
            let attributes = element.attributes.iter().map(|attribute| OutlineAttribute {
                name: attribute.name_span.range(),
                value: attribute.value.as_str().map(|_| attribute.value_span.range()),
                is_finished: true,
            });
            let name = element.span.range();
            let content = element.text.as_ref().map_or(0..0, |code| code.span.range());
            pending.extend(element.children.iter().rev().map(|child| (child, Some(outline.nodes.len()))));
            outline.nodes.push(OutlineNode {
                name,
                attributes: attributes.collect(),
                parent,
                content,
                ..OutlineNode::default()
            });
        }
        outline
    }

    /// A node, and then its ancestors.
    pub fn outwards(&self, node: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(node, |node| self.nodes[*node].parent)
    }
}
