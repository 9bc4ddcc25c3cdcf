//! Applies what changed between two imports to the layout that the designer has edited since. Where both changed the
//! same thing, the designer's edit stays. Only the bytes that must change do, so comments and spacing stay too.

use std::collections::{HashMap, HashSet};

use maodian_document::{Document, Node, NodeId, Result};

use crate::photoshop::ENTRY;
use crate::{Element, Report};

/// Attributes that only make sense together, so they are all taken from one side.
const POSITION: [&str; 5] = ["side", "pos", "pivot", "to", "dock"];
const SIZE: [&str; 3] = ["size", "width", "height"];
const EDGES: [&str; 4] = ["left", "top", "right", "bottom"];

/// Names an element in every version of the layout.
fn key(node: Node<'_>) -> String {
    if let Some(id) = node.get("id") {
        let component = node.outwards().find(|outer| outer.name() == "Component").and_then(|it| it.get("name"));
        return format!("{}#{id}", component.unwrap_or_default());
    }
    let label = node.get("name").or(node.get("state")).unwrap_or_default();
    format!("{}/{} {label}", node.parent().map(key).unwrap_or_default(), node.name())
}

fn by_key(document: &Document) -> HashMap<String, Node<'_>> {
    // Reversed, so that the first of several with one key is kept.
    document.nodes().rev().map(|node| (key(node), node)).collect()
}

fn place(node: Node<'_>) -> String {
    format!("{ENTRY}: {}", node.get("id").or(node.get("name")).unwrap_or(node.name()))
}

struct Merger<'a> {
    base: HashMap<String, Node<'a>>,
    current: &'a mut Document,
    /// The element of `current` that each imported element is.
    found: HashMap<String, NodeId>,
    report: &'a mut Report,
}

pub(super) fn merge(base: &Document, new: &Document, current: &mut Document, report: &mut Report) -> Result {
    if current.text() == base.text() {
        return current.set_text(new.text());
    }
    let found = match_elements(base, current);
    let mut merger = Merger { base: by_key(base), current, found, report };
    for node in new.nodes() {
        merger.update(node)?;
    }
    for node in new.nodes() {
        merger.reorder_children(node)?;
    }
    let kept = by_key(new);
    for node in base.nodes().rev().filter(|node| !kept.contains_key(&key(*node))) {
        merger.remove(node)?;
    }
    Ok(())
}

/// Finds each imported element in the edited layout: by its key, or if the designer changed its id, by what it holds.
fn match_elements(base: &Document, current: &Document) -> HashMap<String, NodeId> {
    let (imported, edited) = (by_key(base), by_key(current));
    let mut strangers: Vec<_> = current.nodes().filter(|node| !imported.contains_key(&key(*node))).collect();
    let mut found = HashMap::new();
    for node in base.nodes() {
        let parent = node.parent().and_then(|parent| found.get(&key(parent)).copied());
        let is_same = |other: &Node<'_>| {
            let is_sibling = other.parent().map(Node::id) == parent;
            let shares = |name| node.get(name).is_some() && node.get(name) == other.get(name);
            let child_ids: Vec<_> = node.children().filter_map(|child| child.get("id")).collect();
            let shares_child = other.children().any(|child| child.get("id").is_some_and(|id| child_ids.contains(&id)));
            let is_equal = node.attributes().all(|(name, _)| name == "id" || shares(name));
            let shares_content = shares("src") || shares("text") || shares("markup");
            other.name() == node.name() && (shares_content || (is_sibling && (shares_child || is_equal)))
        };
        let same = edited.get(&key(node)).copied();
        let same = same.or_else(|| strangers.iter().position(is_same).map(|index| strangers.remove(index)));
        found.extend(same.map(|same| (key(node), same.id())));
    }
    found
}

impl Merger<'_> {
    fn edited(&self, node: Node<'_>) -> Option<Node<'_>> {
        self.current.node(*self.found.get(&key(node))?)
    }

    fn update(&mut self, new: Node<'_>) -> Result {
        let Some(old) = self.base.get(&key(new)).copied() else { return self.add(new) };
        // If it is not there, the designer has removed it.
        let Some(edited) = self.edited(new) else { return Ok(()) };
        let id = edited.id();
        let is_retyped = old.name() != new.name() && edited.name() == old.name();
        let parent_of = |node: Node<'_>| self.edited(node.parent()?).map(Node::id);
        let is_moved =
            old.parent().map(key) != new.parent().map(key) && edited.parent().map(Node::id) == parent_of(old);
        let target =
            parent_of(new).and_then(|parent| self.current.node(parent)).filter(|it| is_moved && !edited.contains(*it));
        // A place is relative to the parent, so it is of no use under a parent that the designer chose.
        let is_elsewhere = target.is_none() && edited.parent().map(Node::id) != parent_of(new);
        let target = target.map(Node::id);

        let mut changes = Vec::new();
        let mut conflicts = Vec::new();
        for names in attribute_groups([old, new, edited]) {
            let differs = |a: Node<'_>, b: Node<'_>| names.iter().any(|name| a.get(name) != b.get(name));
            if !differs(old, new) || !differs(edited, new) {
                continue;
            }
            let is_place = names.contains(&"pos");
            let is_foreign = edited.name() != old.name() && edited.name() != new.name();
            if differs(old, edited)
                || (is_place && is_elsewhere)
                || (is_foreign && !is_place && edited.get(names[0]).is_none())
            {
                conflicts.push(if is_place { "place".to_owned() } else { format!("`{}`", names[0]) });
            } else {
                changes.extend(names.iter().map(|name| ((*name).to_owned(), new.get(name))));
            }
        }
        for what in conflicts {
            self.report
                .dropped(place(new), format_args!("its new {what} from Photoshop, because that was edited here"));
        }
        for (name, value) in changes {
            self.current.put(id, &name, value)?;
        }
        if is_retyped {
            self.current.set_name(id, new.name())?;
        }
        target.map_or(Ok(()), |parent| self.current.move_to(&[id], parent, self.position_for(new, parent)))
    }

    /// Adds an element without its children, which get their own turn.
    fn add(&mut self, new: Node<'_>) -> Result {
        let Some(parent) = new.parent().and_then(|parent| self.edited(parent)).map(Node::id) else {
            self.report.dropped(place(new), "the new layer, because its group was removed from the layout");
            return Ok(());
        };
        let element =
            new.attributes().fold(Element::new(new.name()), |element, (name, value)| element.with(name, value));
        let added = self.current.insert(parent, self.position_for(new, parent), element.to_xml().trim_end())?;
        self.found.extend(added.first().map(|id| (key(new), *id)));
        Ok(())
    }

    /// Just after the nearest of its earlier siblings that is in `parent`.
    fn position_for(&self, new: Node<'_>, parent: NodeId) -> usize {
        let earlier: Vec<_> = new.parent().into_iter().flat_map(Node::children).take_while(|it| *it != new).collect();
        let mut present = earlier.into_iter().rev().filter_map(|sibling| self.edited(sibling));
        present
            .find(|sibling| sibling.parent().map(Node::id) == Some(parent))
            .map_or(0, |sibling| sibling.position() + 1)
    }

    /// Follows a new order of layers, unless the designer has changed their order too.
    fn reorder_children(&mut self, new: Node<'_>) -> Result {
        let (Some(old), Some(edited)) = (self.base.get(&key(new)).copied(), self.edited(new)) else { return Ok(()) };
        let parent = edited.id();
        let order =
            |node: Node<'_>| node.children().filter_map(|it| self.found.get(&key(it)).copied()).collect::<Vec<_>>();
        let [before, mut after, now] = [order(old), order(new), edited.children().map(Node::id).collect()];
        let [in_before, in_after, in_now] =
            [&before, &after, &now].map(|ids| ids.iter().copied().collect::<HashSet<_>>());
        let is_common = |id: &&NodeId| in_before.contains(*id) && in_after.contains(*id) && in_now.contains(*id);
        let [old_order, new_order, edited_order] =
            [&before, &after, &now].map(|ids| ids.iter().filter(is_common).collect::<Vec<_>>());
        if old_order == new_order || edited_order != old_order {
            return Ok(());
        }
        after.retain(|id| in_now.contains(id));
        for pair in after.windows(2) {
            let position = |id| self.current.node(id).map_or(0, Node::position);
            let (lower, upper) = (position(pair[0]), position(pair[1]));
            if upper < lower {
                self.current.move_to(&pair[1..], parent, lower + 1)?;
            }
        }
        Ok(())
    }

    /// Removes the element of a layer that is gone, unless the designer has built on it.
    fn remove(&mut self, old: Node<'_>) -> Result {
        let Some(edited) = self.edited(old) else { return Ok(()) };
        let id = edited.id();
        let is_untouched = edited.name() == old.name() && edited.attributes().eq(old.attributes());
        let is_bare = edited.children().next().is_none() && !edited.inner_source().contains("<!--");
        if is_untouched && is_bare && !self.is_used(edited) {
            return self.current.remove(&[id]);
        }
        self.report.approximated(
            place(old),
            "it is no longer in the Photoshop file, but stays because it was edited or is used",
        );
        Ok(())
    }

    /// Whether another element names this one, in an anchor, a style, a script or its type.
    fn is_used(&self, node: Node<'_>) -> bool {
        let Some(name) = node.get("id").or(node.get("name")) else { return false };
        let has_word = |text: &str| text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name);
        let is_reference = |attribute: &str| !["id", "src", "mask", "text", "markup"].contains(&attribute);
        self.current.nodes().filter(|other| *other != node).any(|other| {
            other.name() == name
                || other.content().is_some_and(has_word)
                || other.attributes().any(|(attribute, value)| is_reference(attribute) && has_word(value))
        })
    }
}

/// The attributes that an import has set, in the groups that change together.
fn attribute_groups<'a>(versions: [Node<'a>; 3]) -> Vec<Vec<&'a str>> {
    let has_edges = versions.iter().any(|node| EDGES.iter().any(|edge| node.get(edge).is_some()));
    let mut groups =
        if has_edges { vec![[&POSITION[..], &SIZE, &EDGES].concat()] } else { vec![POSITION.to_vec(), SIZE.to_vec()] };
    for (name, _) in versions[..2].iter().flat_map(|node| node.attributes()) {
        if !groups.iter().any(|group| group.contains(&name)) {
            groups.push(vec![name]);
        }
    }
    groups
}
