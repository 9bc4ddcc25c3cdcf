//! Edits that add, remove and move elements.

use std::ops::Range;

use crate::attributes::check_name;
use crate::document::malformed;
use crate::outline::{children, scan};
use crate::spacing::reindent;
use crate::{Document, Error, Node, NodeId, Result};

/// Text to put in place of a range, with the ids for the elements in it. Those past the list get new ones.
struct Splice {
    range: Range<usize>,
    text: String,
    ids: Vec<NodeId>,
}

impl Splice {
    fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into(), ids: Vec::new() }
    }
}

impl Document {
    /// Adds the elements written in `xml` to `parent`, before its child at `position` or else last, and gives their
    /// ids. They take their neighbours' indentation and the file's line ends.
    ///
    /// # Errors
    /// When `parent` is gone or `xml` is malformed.
    pub fn insert(&mut self, parent: NodeId, position: usize, xml: &str) -> Result<Vec<NodeId>> {
        // Parse it by itself first, so that an extra closing tag can't close an element of the document.
        scan(&self.path, &format!("<Fragment>{xml}</Fragment>")).map_err(malformed)?;
        let newest = NodeId(self.last_id);
        self.insert_as(parent, position, xml.trim(), Vec::new())?;
        let children = self.node(parent).ok_or(Error::Gone)?.children();
        Ok(children.map(Node::id).filter(|id| *id > newest).collect())
    }

    /// Adds one element, before the child at `position` or else last.
    ///
    /// # Errors
    /// When `parent` is gone, or XML can't hold a name or a value.
    pub fn add(&mut self, parent: NodeId, position: usize, name: &str, attributes: &[(&str, &str)]) -> Result<NodeId> {
        check_name(name)?;
        self.transact("", |document| {
            let node = document.insert(parent, position, &format!("<{name}/>"))?.pop().ok_or(Error::Gone)?;
            for (name, value) in attributes {
                document.set(node, name, value)?;
            }
            Ok(node)
        })
    }

    /// Removes elements with all that is in them. Comments beside them stay.
    ///
    /// # Errors
    /// When one is gone, or is the root.
    pub fn remove(&mut self, nodes: &[NodeId]) -> Result {
        let nodes = self.outermost(nodes)?;
        let mut parents: Vec<_> = nodes.iter().filter_map(|node| node.parent()).map(Node::id).collect();
        parents.sort_unstable();
        parents.dedup();
        let mut done = 0;
        let splices = nodes.iter().map(|node| {
            let range = self.with_own_lines(node.range());
            Splice::new(range.start.max(std::mem::replace(&mut done, range.end))..range.end, "")
        });
        let splices = splices.collect();
        self.transact("", |document| {
            document.restructure(splices)?;
            document.close_empty(&parents)
        })
    }

    /// Removes an element with the comment on the lines just above it, if any, and gives their text unindented.
    ///
    /// # Errors
    /// When it is gone, or is the root.
    pub fn cut_with_comment(&mut self, node: NodeId) -> Result<String> {
        let element = self.outermost(&[node])?[0];
        let Range { start, end } = element.range();
        let parent = element.parent().ok_or(Error::Misplaced)?;
        let previous = parent.children().take_while(|sibling| *sibling != element).last();
        let gap_start = previous.map_or(parent.entry().inner.start, |sibling| sibling.range().end);
        let gap = &self.text[gap_start..start];
        let is_adjacent = gap.trim_end().ends_with("-->") && gap[gap.trim_end().len()..].matches('\n').count() <= 1;
        let comment = gap.rfind("<!--").filter(|_| is_adjacent).map(|at| gap_start + at);
        let start = comment.filter(|at| self.indent_before(*at).is_some()).unwrap_or(start);
        let xml = reindent(&self.text[start..end], self.line_indent(start), "", "\n");
        self.restructure(vec![Splice::new(self.with_own_lines(start..end), "")])?;
        Ok(xml)
    }

    /// Moves elements into `parent`, before what is now its child at `position` or else last.
    ///
    /// # Errors
    /// When one is gone, is the root, or would end up inside itself.
    pub fn move_to(&mut self, nodes: &[NodeId], parent: NodeId, position: usize) -> Result {
        let moved = self.outermost(nodes)?;
        let target = self.node(parent).ok_or(Error::Gone)?;
        if moved.iter().any(|node| node.contains(target)) {
            return Err(Error::Misplaced);
        }
        let position = target.children().take(position).filter(|child| !moved.contains(child)).count();
        if target.children().skip(position).take(moved.len()).eq(moved.iter().copied()) {
            return Ok(());
        }
        let xml = self.unindented(&moved);
        let ids = subtree_ids(&moved);
        self.transact("", |document| {
            document.remove(nodes)?;
            document.insert_as(parent, position, &xml, ids)
        })
    }

    /// Puts a new element where the last of `nodes` is, and moves them all into it.
    ///
    /// # Errors
    /// When there are none, one is gone or is the root, or XML can't hold a name or a value.
    pub fn wrap(&mut self, nodes: &[NodeId], name: &str, attributes: &[(&str, &str)]) -> Result<NodeId> {
        let last = self.outermost(nodes)?.pop().ok_or(Error::Gone)?;
        let parent = last.parent().ok_or(Error::Misplaced)?.id();
        let position = last.position();
        self.transact("", |document| {
            let wrapper = document.add(parent, position + 1, name, attributes)?;
            document.move_to(nodes, wrapper, 0)?;
            Ok(wrapper)
        })
    }

    /// Replaces an element with what is between its tags, comments included, and gives its former children.
    ///
    /// # Errors
    /// When it is gone, or is the root.
    pub fn unwrap(&mut self, node: NodeId) -> Result<Vec<NodeId>> {
        let wrapper = self.outermost(&[node])?[0];
        let inside: Vec<_> = wrapper.children().collect();
        let freed = inside.iter().map(|child| child.id()).collect();
        let entry = wrapper.entry();
        let from = self.child_indent(wrapper.index);
        let text = self.text[entry.inner.clone()].trim();
        if text.is_empty() {
            return self.remove(&[node]).map(|()| freed);
        }
        let text = reindent(text, &from, self.line_indent(entry.start), self.line_end());
        self.restructure(vec![Splice { range: wrapper.range(), text, ids: subtree_ids(&inside) }])?;
        Ok(freed)
    }

    /// Changes an element's type.
    ///
    /// # Errors
    /// When it is gone, or `name` is not a name.
    pub fn set_name(&mut self, node: NodeId, name: &str) -> Result {
        check_name(name)?;
        let entry = &self.entries[self.index(node)?];
        let starts = [entry.start + 1, entry.inner.end + 2].into_iter().take(if entry.closes_itself() { 1 } else { 2 });
        self.restructure(starts.map(|start| Splice::new(start..start + entry.name.len(), name)).collect())
    }

    /// Replaces all that is between an element's tags with `text`, such as a script's code, as CDATA.
    ///
    /// # Errors
    /// When it is gone, or XML can't hold the text.
    pub fn set_content(&mut self, node: NodeId, text: &str) -> Result {
        let index = self.index(node)?;
        let text = text.replace("]]>", "]]]]><![CDATA[>").replace("\r\n", "\n").replace('\n', self.line_end());
        self.restructure(vec![self.filling(index, &format!("<![CDATA[{text}]]>"))])
    }

    /// Those of `nodes` that are not inside another of them, in the order of the text.
    ///
    /// # Errors
    /// When one is gone, or is the root.
    pub fn outermost(&self, nodes: &[NodeId]) -> Result<Vec<Node<'_>>> {
        let mut found = nodes.iter().map(|id| self.node(*id).ok_or(Error::Gone)).collect::<Result<Vec<_>>>()?;
        found.sort_unstable_by_key(|node| node.index);
        found.dedup_by(|later, earlier| earlier.contains(*later));
        if found.first().is_some_and(|node| node.index == 0) { Err(Error::Misplaced) } else { Ok(found) }
    }

    /// The text of `nodes`, a line or more each, as if they stood at the left margin.
    pub(crate) fn unindented(&self, nodes: &[Node<'_>]) -> String {
        let text = |node: &Node<'_>| reindent(node.source(), self.line_indent(node.range().start), "", "\n");
        nodes.iter().map(text).collect::<Vec<_>>().join("\n")
    }

    fn insert_as(&mut self, parent: NodeId, position: usize, xml: &str, ids: Vec<NodeId>) -> Result {
        let index = self.index(parent)?;
        if xml.is_empty() {
            return Ok(());
        }
        let entry = &self.entries[index];
        let line_end = self.line_end();
        let indent = self.child_indent(index);
        let xml = reindent(xml, "", &indent, line_end);
        let after = children(&self.entries, index).take(position).last();
        let at = after.map_or(entry.inner.start, |sibling| self.entries[sibling].end);
        let splice = match self.rest_of_line(at).filter(|_| !entry.closes_itself()) {
            Some(end) => Splice::new(end..end, [line_end, &indent, &xml].concat()),
            None if self.text[entry.inner.clone()].trim().is_empty() => {
                self.filling(index, &[line_end, &indent, &xml, line_end, self.line_indent(entry.start)].concat())
            }
            None => Splice::new(at..at, xml),
        };
        self.restructure(vec![Splice { ids, ..splice }])
    }

    /// The splice that puts `text` between an element's tags, and adds a closing tag if it has none.
    fn filling(&self, index: usize, text: &str) -> Splice {
        let entry = &self.entries[index];
        if !entry.closes_itself() {
            return Splice::new(entry.inner.clone(), text);
        }
        let tag_end = self.text[..entry.end - 2].trim_end().len();
        Splice::new(tag_end..entry.end, format!(">{text}</{}>", entry.name))
    }

    /// Writes those of `nodes` that hold nothing as `<A/>`. The root keeps its shape.
    fn close_empty(&mut self, nodes: &[NodeId]) -> Result {
        let entries = self.entries.iter().skip(1).filter(|entry| nodes.binary_search(&entry.id).is_ok());
        let empty = entries.filter(|entry| self.text[entry.inner.clone()].trim().is_empty());
        self.restructure(empty.map(|entry| Splice::new(entry.inner.start - 1..entry.end, "/>")).collect())
    }

    /// Applies `splices`, which are in order and apart, if the result is well-formed.
    fn restructure(&mut self, splices: Vec<Splice>) -> Result {
        if splices.is_empty() {
            return Ok(());
        }
        let mut text = String::with_capacity(self.text.len());
        let mut copied = 0;
        let mut placed = Vec::new();
        for splice in &splices {
            text.push_str(&self.text[copied..splice.range.start]);
            placed.push((text.len()..text.len() + splice.text.len(), splice.ids.iter()));
            text.push_str(&splice.text);
            copied = splice.range.end;
        }
        text.push_str(&self.text[copied..]);
        let mut entries = scan(&self.path, &text).map_err(malformed)?;

        let is_replaced = |at: usize| {
            let next = splices.partition_point(|splice| splice.range.end <= at);
            splices.get(next).is_some_and(|splice| splice.range.contains(&at))
        };
        let mut survivors = self.entries.iter().filter(|entry| !is_replaced(entry.start)).map(|entry| &entry.id);
        for entry in &mut entries {
            let next = placed.partition_point(|(range, _)| range.end <= entry.start);
            let id = match placed.get_mut(next).filter(|(range, _)| range.contains(&entry.start)) {
                Some((_, ids)) => ids.next(),
                None => survivors.next(),
            };
            entry.id = id.copied().unwrap_or(NodeId(0));
        }

        self.begin("");
        self.remember_ids();
        for splice in splices.into_iter().rev() {
            self.splice(splice.range, &splice.text);
        }
        self.adopt(entries);
        self.commit();
        Ok(())
    }
}

fn subtree_ids(nodes: &[Node<'_>]) -> Vec<NodeId> {
    nodes.iter().flat_map(|node| node.subtree()).map(Node::id).collect()
}
