//! Counts what an SVG file expands to when its references are followed, before the library builds all of that.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node, NodeId};

use super::{MOST_DEPTH, MOST_FILE_BYTES};

const MOST_ELEMENTS: usize = 200_000;
/// The most style rules times elements.
const MOST_MATCHES: usize = 20_000_000;
/// Matching a selector backtracks, so its time grows as a power of this.
const MOST_SELECTOR_PARTS: usize = 5;

/// A style rule that refers to another element.
struct Rule<'a> {
    /// The classes and ids in the last part of its selector. An element that lacks one can't match.
    names: Vec<&'a str>,
    declarations: &'a str,
}

struct Walk<'a> {
    by_id: HashMap<&'a str, Vec<Node<'a, 'a>>>,
    rules: Vec<Rule<'a>>,
    rule_count: usize,
    /// The elements that are being expanded, outermost first.
    open: Vec<NodeId>,
    elements: usize,
    bytes: usize,
}

/// The fault, in words that follow the file's name.
pub(super) fn check<'a>(document: &'a Document<'a>) -> Result<(), String> {
    let mut walk =
        Walk { by_id: HashMap::new(), rules: Vec::new(), rule_count: 0, open: Vec::new(), elements: 0, bytes: 0 };
    for node in document.descendants() {
        if let Some(id) = node.attribute("id") {
            walk.by_id.entry(id).or_default().push(node);
        }
        if node.tag_name().name() == "style" {
            for sheet in node.children().filter_map(|child| child.text()) {
                walk.add_rules(sheet)?;
            }
        }
    }
    walk.expand(document.root_element(), &[])
}

/// The id in each `url(#id)`.
fn urls_in(text: &str) -> impl Iterator<Item = &str> {
    text.split("url(").skip(1).filter_map(|rest| {
        let id = rest.split(')').next()?.trim().trim_matches(['"', '\'']).trim();
        id.strip_prefix('#')
    })
}

/// At least as many as the markers that an element may have.
fn corners_of(node: Node<'_, '_>) -> usize {
    node.attribute("d").or(node.attribute("points")).map_or(8, |data| data.len() + 2)
}

impl<'a> Walk<'a> {
    fn add_rules(&mut self, sheet: &'a str) -> Result<(), String> {
        for (selectors, declarations) in sheet.split('}').filter_map(|rule| rule.split_once('{')) {
            let outside_comments = selectors.split("/*").map(|piece| piece.split_once("*/").map_or(piece, |it| it.1));
            let has_comment = selectors.contains("/*");
            let is_separator = |letter: char| letter.is_whitespace() || ">+".contains(letter);
            for selector in outside_comments.flat_map(|piece| piece.split(',')).filter(|it| !it.trim().is_empty()) {
                self.rule_count += 1;
                let parts: Vec<&str> = selector.split(is_separator).filter(|part| !part.is_empty()).collect();
                if parts.len() > MOST_SELECTOR_PARTS && !selector.trim_start().starts_with('@') {
                    return Err(format!("has a style selector past the SVG limit of {MOST_SELECTOR_PARTS} parts"));
                }
                if declarations.contains("url(") {
                    let last = parts.last().filter(|last| !has_comment && !last.contains(['[', ']', ':']));
                    let names = last.into_iter().flat_map(|last| last.split(['.', '#']).skip(1)).collect();
                    self.rules.push(Rule { names, declarations });
                }
            }
        }
        Ok(())
    }

    /// The elements that `node` may refer to, by an attribute or a style.
    fn referents(&self, node: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
        let is_named = |name: &&str| {
            node.attribute("id") == Some(*name)
                || node.attribute("class").is_some_and(|classes| classes.split_whitespace().any(|it| it == *name))
        };
        let styles = self.rules.iter().filter(|rule| rule.names.iter().all(is_named)).map(|rule| rule.declarations);
        let links =
            node.attributes().filter(|it| it.name() == "href").filter_map(|it| it.value().trim().strip_prefix('#'));
        let ids = node.attributes().map(|attribute| attribute.value()).chain(styles).flat_map(urls_in).chain(links);
        let found = ids.filter_map(|id| self.by_id.get(id)).flatten().copied();
        found.take(MOST_ELEMENTS + 1).collect()
    }

    /// `inherited` are the markers and patterns that its ancestors name, and that each shape in them gets.
    fn expand(&mut self, node: Node<'a, 'a>, inherited: &[Node<'a, 'a>]) -> Result<(), String> {
        self.count(node)?;
        // The library ignores a reference that leads back to where it is.
        if self.open.contains(&node.id()) {
            return Ok(());
        }
        self.open.push(node.id());
        let mut inherited = inherited.to_vec();
        let mut others = Vec::new();
        for referent in self.referents(node) {
            match referent.tag_name().name() {
                "marker" | "pattern" if !matches!(node.tag_name().name(), "use" | "pattern") => {
                    inherited.push(referent)
                }
                // Gradients are built once, and hold nothing that is drawn.
                "linearGradient" | "radialGradient" => self.count(referent)?,
                _ => others.push(referent),
            }
        }
        self.elements += inherited.len();
        if matches!(node.tag_name().name(), "path" | "line" | "polyline" | "polygon" | "rect" | "circle" | "ellipse") {
            for paint in &inherited {
                let times = if paint.has_tag_name("marker") { corners_of(node) } else { 1 };
                for _ in 0..times {
                    self.expand_definition(*paint)?;
                }
            }
        }
        for other in others {
            if node.has_tag_name("use") { self.expand(other, &inherited)? } else { self.expand_definition(other)? }
        }
        for child in node.children().filter(Node::is_element) {
            self.expand(child, &inherited)?;
        }
        self.open.pop();
        Ok(())
    }

    /// The content of a marker, mask or the like inherits from where it is written, not from where it is used.
    fn expand_definition(&mut self, node: Node<'a, 'a>) -> Result<(), String> {
        let above = node.ancestors().skip(1).filter(Node::is_element).flat_map(|ancestor| self.referents(ancestor));
        let inherited: Vec<_> = above.filter(|it| matches!(it.tag_name().name(), "marker" | "pattern")).collect();
        self.bytes += node.ancestors().flat_map(|it| it.attributes()).map(|it| it.value().len() / 16).sum::<usize>();
        self.expand(node, &inherited)
    }

    fn count(&mut self, node: Node<'a, 'a>) -> Result<(), String> {
        self.elements += 1;
        self.bytes += node.attributes().map(|attribute| attribute.value().len()).sum::<usize>();
        if self.open.len() > MOST_DEPTH {
            Err(format!("is past the SVG nesting limit of {MOST_DEPTH} elements, once its references are followed"))
        } else if self.elements > MOST_ELEMENTS || self.bytes > 2 * MOST_FILE_BYTES {
            Err(format!(
                "is past the SVG limit of {MOST_ELEMENTS} elements and {} MiB, once `use` and other references are followed",
                MOST_FILE_BYTES >> 19
            ))
        } else if self.elements.saturating_mul(self.rule_count) > MOST_MATCHES {
            Err(format!("is past the SVG limit of {MOST_MATCHES} style rules times elements"))
        } else {
            Ok(())
        }
    }
}
