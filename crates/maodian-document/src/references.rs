//! Attributes that name other widgets, and renaming with them.

use std::collections::BTreeSet;
use std::ops::Range;

use maodian_value::{RESERVED_IDS, Target, is_id};
use rustc_hash::FxHashMap;

use crate::{Document, Error, Node, NodeId, Result};

/// The attributes and elements that name widgets or files. An editor adds those of its registered widgets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Vocabulary {
    /// Attributes whose whole value names a widget, as `to` does.
    pub targets: BTreeSet<String>,
    /// Attributes that hold an edge anchor, such as `hint.bottom+8`.
    pub edges: BTreeSet<String>,
    /// Attributes that hold sizes, which may be another widget's, such as `title.width+16`.
    pub sizes: BTreeSet<String>,
    /// Attributes that may hold a file's path.
    pub paths: BTreeSet<String>,
    /// Elements whose descendants have ids of their own, as a list's rows do.
    pub scopes: BTreeSet<String>,
}

impl Default for Vocabulary {
    fn default() -> Self {
        let set = |names: &[&str]| names.iter().map(|name| (*name).to_owned()).collect();
        Self {
            targets: set(&["to", "for", "target"]),
            edges: set(&["left", "top", "right", "bottom"]),
            sizes: set(&["size", "width", "height"]),
            paths: set(&["src", "background", "font"]),
            scopes: set(&["Column", "Component", "List", "Repeat", "Tree"]),
        }
    }
}

/// One id in an attribute. `first/label` makes two.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// The element that has the attribute.
    pub node: NodeId,
    /// The attribute's name.
    pub attribute: String,
    /// The id's bytes within the attribute's value.
    pub range: Range<usize>,
    /// The element that it names, if that is in this document.
    pub target: Option<NodeId>,
    /// Whether it is the path's first step and names no other layout, so that this document ought to have it.
    pub is_local: bool,
}

/// The elements with ids, by their scope (`None` for the layout) and id.
type Ids<'a> = FxHashMap<(Option<NodeId>, &'a str), Node<'a>>;

impl Document {
    /// Every id that an attribute names.
    pub fn references(&self) -> Vec<Reference> {
        let ids = self.ids_by_scope();
        let mut found = Vec::new();
        for node in self.nodes() {
            let paths = node.attributes().flat_map(|(attribute, value)| {
                self.named_paths(node, attribute, value).into_iter().map(move |path| (attribute, value, path))
            });
            for (attribute, value, path) in paths {
                let (layout, steps) = value[path.clone()].rsplit_once(':').unwrap_or(("", &value[path.clone()]));
                let mut scopes: Vec<_> = match layout {
                    "" => self.scopes(node).map(Some).chain([None]).collect(),
                    _ if layout == self.layout_name() => vec![None],
                    _ => Vec::new(),
                };
                let mut start = path.end - steps.len();
                for step in steps.split('/') {
                    let target = scopes.iter().find_map(|scope| ids.get(&(*scope, step)));
                    found.push(Reference {
                        node: node.id(),
                        attribute: attribute.to_owned(),
                        range: start..start + step.len(),
                        target: target.map(|target| target.id()),
                        is_local: start == path.start,
                    });
                    scopes =
                        target.and_then(|instance| self.component(instance.name())).map(Some).into_iter().collect();
                    start += step.len() + 1;
                }
            }
        }
        found
    }

    /// Whether an element may be given this `id`.
    ///
    /// # Errors
    /// When the element is gone, or `id` is not an id or is taken.
    pub fn check_id(&self, node: NodeId, id: &str) -> Result {
        let element = self.node(node).ok_or(Error::Gone)?;
        if !is_id(id) || RESERVED_IDS.iter().any(|reserved| reserved.eq_ignore_ascii_case(id)) {
            return Err(Error::BadId(id.to_owned()));
        }
        match self.ids_by_scope().get(&(self.scopes(element).next(), id)) {
            Some(holder) if *holder != element => Err(Error::IdTaken(id.to_owned())),
            _ => Ok(()),
        }
    }

    /// Gives an element a new `id`, and changes each attribute of this document that named it by the old one.
    ///
    /// # Errors
    /// As [`check_id`](Self::check_id).
    pub fn rename(&mut self, node: NodeId, id: &str) -> Result {
        self.check_id(node, id)?;
        let users: Vec<_> = self.references().into_iter().filter(|user| user.target == Some(node)).collect();
        self.transact("", |document| {
            for user in users.iter().rev() {
                document.respell(user, id)?;
            }
            document.set(node, "id", id)?;
            // A row's own widget of that name would take over the references from within the row.
            let still = document.references().into_iter().filter(|user| user.target == Some(node)).count();
            if still < users.len() { Err(Error::IdTaken(id.to_owned())) } else { Ok(()) }
        })
    }

    /// An id that no element has: `wanted`, or that with a number at its end.
    pub fn free_id(&self, wanted: &str) -> String {
        let taken: BTreeSet<_> = self.nodes().filter_map(|node| node.get("id")).chain(RESERVED_IDS).collect();
        free_name(wanted, |name| taken.contains(name))
    }

    /// What other layouts call this one: `bag` for `windows/bag.xml`.
    pub fn layout_name(&self) -> &str {
        let file = self.path.rsplit('/').next().unwrap_or_default();
        file.rsplit_once('.').map_or(file, |(stem, _)| stem)
    }

    pub(crate) fn respell(&mut self, reference: &Reference, id: &str) -> Result {
        let mut value = self.get(reference.node, &reference.attribute).ok_or(Error::Gone)?.to_owned();
        value.replace_range(reference.range.clone(), id);
        self.set(reference.node, &reference.attribute, &value)
    }

    fn component(&self, name: &str) -> Option<NodeId> {
        self.root()?.children().find(|node| node.name() == "Component" && node.get("name") == Some(name)).map(Node::id)
    }

    /// The scopes around an element, from the innermost.
    fn scopes(&self, node: Node<'_>) -> impl Iterator<Item = NodeId> {
        node.outwards().skip(1).filter(|outer| self.vocabulary.scopes.contains(outer.name())).map(Node::id)
    }

    fn ids_by_scope(&self) -> Ids<'_> {
        let named = self.nodes().rev().filter_map(|node| Some(((self.scopes(node).next(), node.get("id")?), node)));
        named.collect()
    }

    /// Where in `value` widgets are named.
    fn named_paths(&self, node: Node<'_>, attribute: &str, value: &str) -> Vec<Range<usize>> {
        // A style's `for` names a type, and a component's attributes declare parameters.
        if matches!((node.name(), attribute), ("Style", "for") | ("Component", _)) {
            return Vec::new();
        }
        if self.vocabulary.sizes.contains(attribute) {
            let mut start = 0;
            let in_word = |word: &str| {
                let offset = start;
                start += word.len();
                widget_path(word.split_once('.')?.0).map(|path| offset + path.start..offset + path.end)
            };
            return value.split_inclusive(|c: char| c.is_whitespace() || c == ',').filter_map(in_word).collect();
        }
        let path = if self.vocabulary.edges.contains(attribute) {
            value.split_once('.').map(|(path, _)| path)
        } else {
            self.vocabulary.targets.contains(attribute).then_some(value)
        };
        path.and_then(widget_path).into_iter().collect()
    }
}

/// `text` without the spaces around it, if that names a widget. What comes before the point of `right-1.5` doesn't.
fn widget_path(text: &str) -> Option<Range<usize>> {
    let is_widget = matches!(Target::parse(text.trim())?, Target::Widget(_));
    is_widget.then(|| text.len() - text.trim_start().len()..text.trim_end().len())
}

/// `wanted`, or the first of `wanted2`, `wanted3`, … that is not taken. A number at its end counts on.
pub fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = wanted.trim_end_matches(|c: char| c.is_ascii_digit());
    let next = wanted[stem.len()..].parse::<u32>().map_or(2, |number| u64::from(number) + 1);
    let mut names = std::iter::once(wanted.to_owned()).chain((next..).map(|number| format!("{stem}{number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
