//! `Tree`: nested items, of which only the rows in view exist.

use std::collections::BTreeSet;

use maodian_core::{
    AccessibleRole, DataPath, Error, ErrorKind, Event, Items, Kind, Length, Named, PropertyKey, Reads, Result, Sides,
    Text, Ui, Value, WidgetId, WidgetType, props,
};
use rustc_hash::FxHashMap;

use crate::list::{self, ITEMS, ItemKey, KEY, Names, ROW_HEIGHT, Rows, SELECT, SelectAction, Source};

maodian_core::properties! {
    /// The tree's own properties.
    TREE;

    /// The field in which an item has the list of its children.
    BRANCH: Text = "branch", Kind::Text, "children", [NOTIFY];
    /// How many levels start expanded. An item's own `expanded` field overrides it.
    OPEN_DEPTH: i64 = "open-depth", Kind::Integer, "0", [NOTIFY];
    /// How far each level is indented.
    INDENT: f32 = "indent", Kind::Distance, "16", [NOTIFY];
}

pub(crate) fn widget_type() -> WidgetType {
    let doc = "Shows nested `items` as rows that expand. Its child is the rows' template, which sees `item`, `index`, \
               `depth` (from 1), `expanded` and `expandable`. Without `key`, an item's key is its path, such as `2.1`.";
    list::declare_with_templates(
        WidgetType::new("Tree", doc, Rows::<TreeSource>::default)
            .role(AccessibleRole::Tree)
            .part_role("row", AccessibleRole::TreeItem),
    )
    .properties(TREE)
    .default(SELECT, "single")
    .default(ROW_HEIGHT, "28")
    .method("expand", "`(key, deep)`: expands an item; with `deep`, its descendants too. `nil` means all.")
    .method("collapse", "`(key, deep)`: collapses an item; with `deep`, its descendants too. `nil` means all.")
    .method("is_expanded", "`(key)`: whether an item is expanded.")
    .method("reveal", "`(key, place, animated)`: expands an item's ancestors and scrolls to it. Gives its index.")
    .event("expand", "The player expanded `event.item`. One with `expandable = true` may get its children now.")
    .event("collapse", "The player collapsed `event.item`.")
    .repeated_part("arrow", "The `Mark` before an item that expands. It is `expanded` while the item is.")
    .theme(include_str!("tree.xml"))
}

struct Node {
    key: ItemKey,
    parent: Option<usize>,
    /// The item's position among its siblings.
    position: usize,
    /// The nesting depth, from 0.
    depth: usize,
    is_expandable: bool,
    is_expanded: bool,
}

#[derive(Default)]
struct TreeSource {
    items: Items,
    /// The items, unless they are in the data.
    held: Value,
    key: Text,
    branch: Text,
    open_depth: i64,
    /// The items whose ancestors are all expanded, in the order of their rows.
    nodes: Vec<Node>,
    /// The items that the player or a script expanded or collapsed, which overrides the defaults.
    chosen: FxHashMap<ItemKey, bool>,
}

impl TreeSource {
    /// Lists the items that have a row or, with `all`, every item.
    fn flatten(&self, ui: &Ui, all: bool) -> Vec<Node> {
        let top = self.items.path().map_or(&self.held, |path| ui.data_at(path)).items();
        let mut nodes = Vec::<Node>::new();
        let mut open = vec![(None::<usize>, top.iter().enumerate())];
        while let Some((parent, siblings)) = open.last_mut() {
            // Tables can be shared, so a small value may stand for an enormous tree.
            let Some((position, item)) = siblings.next().filter(|_| nodes.len() < ui.limits().widgets) else {
                open.pop();
                continue;
            };
            let parent = *parent;
            let depth = open.len() - 1;
            let key = ItemKey::of(item.field(&self.key)).unwrap_or_else(|| {
                ItemKey::text(match parent.map(|parent| &nodes[parent].key) {
                    Some(ItemKey::Text(path)) => format!("{path}.{}", position + 1).into(),
                    Some(ItemKey::Int(id, _)) => format!("{id}.{}", position + 1).into(),
                    _ => (position + 1).to_string().into(),
                })
            });
            let children = item.field(&self.branch).items();
            let is_expandable = !children.is_empty() || item.field("expandable").is_truthy();
            let default = match item.field("expanded") {
                Value::Nil => (depth as i64) < self.open_depth,
                own => own.is_truthy(),
            };
            let is_expanded = is_expandable && self.chosen.get(&key).copied().unwrap_or(default);
            if !children.is_empty() && (all || is_expanded) {
                open.push((Some(nodes.len()), children.iter().enumerate()));
            }
            nodes.push(Node { key, parent, position, depth, is_expandable, is_expanded });
        }
        nodes
    }

    fn toggle(rows: &mut Rows<Self>, ui: &mut Ui, me: WidgetId, index: usize) {
        let Some(node) = rows.source.nodes.get(index).filter(|node| node.is_expandable) else { return };
        let key = node.key.clone();
        let expands = !node.is_expanded;
        let inside = index + 1..index + 1 + descendants(&rows.source.nodes, index).len();
        if rows.cursor(ui).is_some_and(|cursor| inside.contains(&cursor)) {
            rows.choose(ui, me, index, SelectAction::MoveCursor);
        }
        ui.emit(rows.describe(ui, Event::new(if expands { "expand" } else { "collapse" }, me), index));
        rows.source.chosen.insert(key, expands);
        rows.reload(ui, me);
    }

    fn run(rows: &mut Rows<Self>, ui: &mut Ui, me: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        let all = rows.source.flatten(ui, true);
        let key = arguments.first().and_then(ItemKey::of);
        let found = key.as_ref().and_then(|key| all.iter().position(|node| node.key == *key));
        let changed: Vec<&Node> = match (method, found) {
            ("is_expanded", _) => return Ok(found.is_some_and(|at| all[at].is_expanded).into()),
            ("reveal", None) => return Ok(Value::Nil),
            ("reveal", Some(at)) => {
                std::iter::successors(all[at].parent, |at| all[*at].parent).map(|at| &all[at]).collect()
            }
            (_, Some(at)) if arguments.get(1).is_some_and(Value::is_truthy) => {
                descendants(&all, at).iter().chain([&all[at]]).collect()
            }
            (_, Some(at)) => vec![&all[at]],
            _ if key.is_none() => all.iter().collect(),
            _ => return Err(Error::of(ErrorKind::Unknown, format!("`{method}` found no item with that key"), None)),
        };
        let branches = changed.into_iter().filter(|node| node.is_expandable);
        rows.source.chosen.extend(branches.map(|node| (node.key.clone(), method != "collapse")));
        rows.reload(ui, me);
        let index = key.filter(|_| method == "reveal").and_then(|key| rows.source.find(ui, &key, 0));
        let Some(index) = index else { return Ok(Value::Nil) };
        rows.scroll_as_asked(ui, me, index, arguments)?;
        Ok((index + 1).into())
    }
}

fn descendants(nodes: &[Node], at: usize) -> &[Node] {
    let after = &nodes[at + 1..];
    &after[..after.iter().take_while(|node| node.depth > nodes[at].depth).count()]
}

impl Source for TreeSource {
    fn reload(&mut self, ui: &mut Ui, me: WidgetId) {
        self.items = ui.items(me, ITEMS);
        self.held = ui.get(me, ITEMS);
        self.key = ui.get(me, KEY);
        self.branch = ui.get(me, BRANCH);
        self.open_depth = ui.get(me, OPEN_DEPTH);
        self.nodes = self.flatten(ui, false);
    }

    fn len(&self) -> usize {
        self.nodes.len()
    }

    fn item(&self, ui: &Ui, index: usize) -> Named {
        let node = &self.nodes[index];
        node.parent
            .map_or_else(|| self.items.clone(), |parent| ui.items_in(&self.item(ui, parent), &self.branch))
            .item(node.position)
    }

    fn path(&self) -> Option<&DataPath> {
        self.items.path()
    }

    fn add_reads(&self, reads: &mut Reads) {
        if let Some(path) = self.path() {
            reads.outline(path, [&*self.key, &*self.branch, "expanded", "expandable"]);
        }
    }

    fn key(&self, _: &Ui, index: usize) -> ItemKey {
        self.nodes[index].key.clone()
    }

    fn keep_known(&self, ui: &Ui, keys: &mut BTreeSet<ItemKey>) {
        *keys = self.flatten(ui, true).into_iter().map(|node| node.key).filter(|key| keys.contains(key)).collect();
    }

    fn add_names(&self, index: usize, names: &mut Names) {
        let node = &self.nodes[index];
        let values = [
            ("depth", (node.depth + 1).into()),
            ("expanded", node.is_expanded.into()),
            ("expandable", node.is_expandable.into()),
        ];
        names.extend(values.map(|(name, value)| (name, Named::Value(value))));
    }

    fn update_holder(&self, ui: &mut Ui, me: WidgetId, holder: WidgetId, index: usize) -> Result {
        let node = &self.nodes[index];
        let arrow = ui.part(holder, "arrow").map_or_else(|| ui.add_part(holder, "Mark", "arrow"), Ok)?;
        let inset = node.depth as f32 * ui.get(me, INDENT);
        let width = ui.get(arrow, props::WIDTH).unwrap_or_default().units;
        ui.put(holder, props::PADDING, Sides::new(inset + width, 0.0, 0.0, 0.0));
        ui.put(arrow, props::POS, [inset, 0.0].map(Length::units));
        ui.put(arrow, props::VISIBLE, node.is_expandable);
        ui.set_state(arrow, "expanded", node.is_expanded)
    }

    fn step_across(rows: &mut Rows<Self>, ui: &mut Ui, me: WidgetId, index: usize, way: isize) -> bool {
        let node = &rows.source.nodes[index];
        if node.is_expandable && node.is_expanded == (way < 0) {
            Self::toggle(rows, ui, me, index);
            return true;
        }
        let first_child =
            Some(index + 1).filter(|next| rows.source.nodes.get(*next).is_some_and(|next| next.parent == Some(index)));
        let to = if way < 0 { node.parent } else { first_child };
        let Some(to) = to else { return false };
        rows.move_cursor(ui, me, to, SelectAction::Only);
        true
    }

    fn clicked(rows: &mut Rows<Self>, ui: &mut Ui, me: WidgetId, index: usize, event: &mut Event) -> bool {
        let arrow = rows.row_around(ui, event.source).and_then(|row| ui.part(row.holder, "arrow"));
        let is_arrow = arrow.is_some_and(|arrow| ui.is_within(event.source, arrow));
        if is_arrow {
            event.stop();
            Self::toggle(rows, ui, me, index);
        }
        is_arrow
    }

    fn activated(rows: &mut Rows<Self>, ui: &mut Ui, me: WidgetId, index: usize) {
        Self::toggle(rows, ui, me, index);
    }

    fn call(
        rows: &mut Rows<Self>,
        ui: &mut Ui,
        me: WidgetId,
        method: &str,
        arguments: &[Value],
    ) -> Option<Result<Value>> {
        ["expand", "collapse", "is_expanded", "reveal"]
            .contains(&method)
            .then(|| Self::run(rows, ui, me, method, arguments))
    }

    fn reads(property: PropertyKey) -> bool {
        property == ITEMS || property == KEY || TREE.iter().any(|info| info.key == property)
    }
}
