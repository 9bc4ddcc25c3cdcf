//! The document's elements as a tree.

use maodian::props::ID;
use maodian::{Event, Modifiers, MouseButton, Rect, Sides, Value};
use maodian_document::{Node, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::Context;
use crate::context::areas::Area;
use crate::context::command::Command;
use crate::context::dragging::{DragEvent, DragPayload, Phase};
use crate::context::handles::{Handles, handles};
use crate::edits::names::naming_attribute;
use crate::model::changes::Changes;
use crate::model::display::icon_of;
use crate::model::fault::{Fault, Result};
use crate::model::tab::TabState;

const ROW_HEIGHT: f32 = 26.0;
const INDENT: f32 = 14.0;

#[derive(Default)]
struct Hierarchy {
    /// The root stands for the folder of styles.
    rows: Vec<NodeId>,
    row_numbers: FxHashMap<NodeId, usize>,
    hovered: Option<usize>,
}

handles! {
    struct Widgets {
        outline,
        outline_mark,
        outline_search,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    context.add_panel(Area::Left, "hierarchy", "hierarchy.xml")?;
    Widgets::install(context)?;
    let list = Widgets::of(context).outline;
    context.on(Widgets::of(context).outline_search, "change", |context, _| show(context, Changes::empty()))?;
    context.on(list, "press", press)?;
    context.on(list, "click", click)?;
    context.accept_drops(list, receive);
    context.watch(Changes::FRAME, |context, _| point(context));
    context.watch(Changes::DOCUMENT | Changes::SELECTION | Changes::LANGUAGE, show);
    context.add_commands("", [Command::new("type-id", type_id).when(Context::can_edit_selection).unlisted()])?;
    let commands = [
        Command::new("hide", |context| {
            toggle(context, &context.tab.selection.clone(), true);
            Ok(())
        })
        .keys(&["ctrl+shift+h"]),
        Command::new("lock", |context| {
            toggle(context, &context.tab.selection.clone(), false);
            Ok(())
        })
        .keys(&["ctrl+shift+l"]),
    ];
    context.add_commands("edit", commands.map(|command| command.when(Context::can_edit_selection)))
}

/// A row's label, and the detail that follows it in fainter text.
fn captions(node: Node<'_>) -> (&str, &str) {
    let hint = ["text", "title", "state", "if-page", "if", "src", "for"].iter().find_map(|name| node.get(name));
    node.get("id").or(node.get("name")).map_or((node.name(), hint.unwrap_or_default()), |id| (id, node.name()))
}

/// Whether an element is listed only on request: a style or a palette in its folder, or a widget's `When`.
fn is_rule(node: Node<'_>) -> bool {
    match node.name() {
        "Style" | "Palette" => node.outwards().count() == 2,
        "When" => node.outwards().all(|outer| outer.name() != "Style"),
        _ => false,
    }
}

/// An element's children that have rows while it is expanded. A timeline's tracks are in the timeline panel.
fn listed_children<'a>(node: Node<'a>, tab: &TabState) -> impl Iterator<Item = Node<'a>> + use<'a> {
    let shows_rules = node.parent().is_some() && tab.shows_rules.contains(&node.id());
    node.children().filter(move |child| node.name() != "Timeline" && (shows_rules || !is_rule(*child)))
}

fn add_rows<'a>(node: Node<'a>, tab: &TabState, rows: &mut Vec<Node<'a>>) {
    rows.push(node);
    if !tab.collapsed.contains(&node.id()) {
        for child in listed_children(node, tab) {
            add_rows(child, tab, rows);
        }
    }
}

/// What is on the screen comes first, and then the folder of styles.
fn all_rows<'a>(root: Node<'a>, tab: &TabState) -> Vec<Node<'a>> {
    let mut rows = Vec::new();
    for child in listed_children(root, tab) {
        add_rows(child, tab, &mut rows);
    }
    rows.extend(root.children().any(is_rule).then_some(root));
    for rule in root.children().filter(|child| tab.shows_rules.contains(&root.id()) && is_rule(*child)) {
        add_rows(rule, tab, &mut rows);
    }
    rows
}

/// The elements that match a lower-case search, and those around them.
fn found_rows<'a>(root: Node<'a>, search: &str) -> Vec<Node<'a>> {
    let says = |text: &str| text.to_lowercase().contains(search);
    let matches =
        |node: &Node<'_>| says(captions(*node).0) || says(captions(*node).1) || node.get("text").is_some_and(says);
    let found: FxHashSet<_> = root.subtree().filter(matches).flat_map(Node::outwards).map(Node::id).collect();
    root.subtree().skip(1).filter(|node| found.contains(&node.id())).collect()
}

fn indent_of(node: Node<'_>, is_searching: bool) -> f32 {
    let is_in_folder = !is_searching && node.outwards().any(|outer| outer.name() != "When" && is_rule(outer));
    (node.outwards().count().saturating_sub(2) + usize::from(is_in_folder)) as f32 * INDENT
}

/// What the list's template binds to.
fn describe(context: &Context, node: Node<'_>, is_selected: bool, is_searching: bool) -> Value {
    let tab = &context.tab;
    let id = node.id();
    let rules = node.children().filter(|child| is_rule(*child)).count();
    let shows_rules = tab.shows_rules.contains(&id);
    let arrow = |is_open| if is_open { "down" } else { "right" };
    if node.parent().is_none() {
        return Value::map([
            ("name", Value::from(context.text("outline-styles"))),
            ("detail", rules.to_string().into()),
            ("icon", "swatch-book".into()),
            ("indent", 0.into()),
            ("arrow", arrow(shows_rules).into()),
            ("widget", false.into()),
        ]);
    }
    let (name, detail) = captions(node);
    let is_leaf = listed_children(node, tab).next().is_none();
    Value::map([
        ("name", Value::from(name)),
        ("detail", detail.into()),
        ("icon", icon_of(node.name()).into()),
        ("indent", indent_of(node, is_searching).into()),
        ("arrow", if is_leaf { "none" } else { arrow(is_searching || !tab.collapsed.contains(&id)) }.into()),
        ("widget", context.stage.view.widget(id).is_some().into()),
        ("selected", is_selected.into()),
        ("hidden", tab.hidden.contains(&id).into()),
        ("locked", tab.locked.contains(&id).into()),
        ("rules", Some(rules).filter(|rules| *rules > 0).into()),
        ("shows_rules", shows_rules.into()),
    ])
}

/// Expands whatever keeps an element from having a row.
fn unfold_to(context: &mut Context, node: NodeId) {
    let inner = context.document().node(node).into_iter().flat_map(Node::outwards);
    let steps: Vec<_> = inner.filter_map(|inner| Some((inner.parent()?.id(), is_rule(inner)))).collect();
    for (outer, holds_rule) in steps {
        context.tab.collapsed.remove(&outer);
        if holds_rule {
            context.tab.shows_rules.insert(outer);
        }
    }
}

/// Updates the rows of the elements that an edit has patched.
fn show_patched(context: &mut Context) -> Result {
    for node in context.stage.patched.clone() {
        let row = context.state::<Hierarchy>().row_numbers.get(&node).copied();
        let Some((row, node)) = row.zip(context.document().node(node)) else { continue };
        let detail = captions(node).1.to_owned();
        context.show(&format!("outline[{}].detail", row + 1), detail)?;
    }
    Ok(())
}

fn show(context: &mut Context, changes: Changes) -> Result {
    let search = context.read(Widgets::of(context).outline_search, "text").trim().to_lowercase();
    let is_searching = !search.is_empty();
    let changes_rows = changes.intersects(Changes::RELOADED | Changes::SELECTION | Changes::LANGUAGE);
    if changes.contains(Changes::DOCUMENT) && !changes_rows && !is_searching {
        return show_patched(context);
    }
    let current = context.tab.selection.last().copied().filter(|_| changes.contains(Changes::SELECTION));
    if let Some(node) = current {
        unfold_to(context, node);
    }
    let nodes = match context.document().root() {
        Some(root) if is_searching => found_rows(root, &search),
        Some(root) => all_rows(root, &context.tab),
        None => Vec::new(),
    };
    let selected: FxHashSet<_> = context.tab.selection.iter().collect();
    let rows = nodes.iter().map(|node| describe(context, *node, selected.contains(&node.id()), is_searching));
    let rows = Value::list(rows);
    let nodes: Vec<_> = nodes.into_iter().map(Node::id).collect();
    let hierarchy = context.state::<Hierarchy>();
    hierarchy.row_numbers = nodes.iter().copied().zip(0..).collect();
    hierarchy.rows = nodes;
    let current = current.and_then(|node| hierarchy.row_numbers.get(&node).copied());
    context.show("outline", rows)?;
    current.map_or(Ok(()), |row| context.scroll_to_row(Widgets::of(context).outline, row))
}

fn is_folder(context: &Context, node: NodeId) -> bool {
    context.document().root().is_some_and(|root| root.id() == node)
}

/// Shows the buttons of the row under the pointer, and outlines its widget on the canvas.
fn point(context: &mut Context) -> Result {
    let list = Widgets::of(context).outline;
    let is_hovered = |row: &_| context.ui.has_state(*row, "hover");
    let row = Some(list).filter(is_hovered).and_then(|list| context.ui.descendants(list).find(is_hovered));
    let row = row.and_then(|row| context.row_of(row));
    if std::mem::replace(&mut context.state::<Hierarchy>().hovered, row) != row {
        let node = row.and_then(|row| context.state::<Hierarchy>().rows.get(row).copied());
        context.hover(node.filter(|node| !is_folder(context, *node)));
        context.show("outline_hover", row.map(|row| row + 1))?;
    }
    Ok(())
}

/// The row and element that an event happened on, and the id of the button in it, if any.
fn subject(context: &mut Context, event: &Event) -> Option<(usize, NodeId, maodian::Text)> {
    let row = context.row_of(event.target)?;
    Some((row, *context.state::<Hierarchy>().rows.get(row)?, context.ui.get(event.target, ID)))
}

fn press(context: &mut Context, event: &Event) -> Result {
    let Some((_, node, _)) = subject(context, event).filter(|(.., button)| button.is_empty()) else { return Ok(()) };
    if is_folder(context, node) {
        return Ok(());
    }
    let nodes = if context.tab.selection.contains(&node) { context.tab.selection.clone() } else { vec![node] };
    if event.button != MouseButton::Primary {
        context.select(nodes);
        return Ok(());
    }
    let label = context.document().node(node).map(|node| captions(node).0.to_owned()).unwrap_or_default();
    let more = if nodes.len() > 1 { format!(" +{}", nodes.len() - 1) } else { String::new() };
    context.start_drag(event.position, label + &more, DragPayload::Nodes(nodes));
    Ok(())
}

fn click(context: &mut Context, event: &Event) -> Result {
    let Some((row, node, button)) = subject(context, event) else { return Ok(()) };
    let rows = context.state::<Hierarchy>().rows.clone();
    let first = context.tab.selection.first();
    let from = first.and_then(|first| rows.iter().position(|node| node == first)).unwrap_or(row);
    let between = |context: &Context| {
        let mut nodes = rows[from.min(row)..=from.max(row)].to_vec();
        nodes.retain(|node| !is_folder(context, *node));
        if from > row {
            nodes.reverse();
        }
        nodes
    };
    match button.as_str() {
        _ if button == "rules" || is_folder(context, node) => {
            if !context.tab.shows_rules.remove(&node) {
                context.tab.shows_rules.insert(node);
                context.tab.collapsed.remove(&node);
            }
            return show(context, Changes::empty());
        }
        "eye" | "padlock" => toggle(context, &[node], button == "eye"),
        "arrow" => {
            if !context.tab.collapsed.remove(&node) {
                context.tab.collapsed.insert(node);
            }
            return show(context, Changes::empty());
        }
        _ if event.modifiers.intersects(Modifiers::CTRL | Modifiers::META) => context.toggle_selected(node),
        _ if event.modifiers.contains(Modifiers::SHIFT) => context.select(between(context)),
        _ if event.field("clicks").as_int() == Some(2) => return context.run("rename"),
        _ => context.select(vec![node]),
    }
    Ok(())
}

/// Hides or locks elements. If they all are already, it shows or unlocks them.
fn toggle(context: &mut Context, nodes: &[NodeId], is_hiding: bool) {
    let marked = if is_hiding { &mut context.tab.hidden } else { &mut context.tab.locked };
    if nodes.iter().all(|node| marked.contains(node)) {
        marked.retain(|node| !nodes.contains(node));
        context.stage.invalidate();
    } else {
        marked.extend(nodes);
    }
    context.changed(Changes::SELECTION);
}

/// Brings an element's row into view, and says where it is in the chrome.
pub(crate) fn row_rect(context: &mut Context, node: NodeId) -> Option<Rect> {
    unfold_to(context, node);
    show(context, Changes::empty()).ok()?;
    let row = context.state::<Hierarchy>().rows.iter().position(|other| *other == node)?;
    context.scroll_to_row(Widgets::of(context).outline, row).ok()?;
    let list = Widgets::of(context).outline;
    let rect = context.ui.rect(list)?;
    let scrolled = context.ui.value(list, "scroll-y").ok()?.as_number()? as f32;
    Some(Rect::new(rect.origin.x, rect.origin.y + row as f32 * ROW_HEIGHT - scrolled, rect.size.x, ROW_HEIGHT))
}

/// Lets the user type the selected element's id or name in its row.
fn type_id(context: &mut Context) -> Result {
    let Some(node) = context.selected() else { return Ok(()) };
    let indent = indent_of(node, false) + 2.0 * INDENT + 6.0;
    let id = node.get(naming_attribute(node)).unwrap_or_default().to_owned();
    let node = node.id();
    let answer = move |context: &mut Context, id: &str| context.rename(node, id.trim());
    let is_in_view = context.ui.is_shown(Widgets::of(context).outline);
    match row_rect(context, node).filter(|_| is_in_view) {
        Some(rect) => {
            context.type_in_place(rect.inset(Sides::new(indent.min(rect.size.x / 2.0), 0.0, 4.0, 0.0)), &id, answer)
        }
        None => context.prompt("cmd-rename", &id, answer),
    }
}

/// A drop on a row's middle goes into its element, and one near its top or bottom goes beside it.
fn receive(context: &mut Context, payload: &DragPayload, drag: DragEvent) -> Result {
    context.put(Widgets::of(context).outline_mark, "visible", false)?;
    let list = Widgets::of(context).outline;
    let rows = context.state::<Hierarchy>().rows.clone();
    let Some(area) = context.ui.rect(list).filter(|_| drag.phase != Phase::Cancelled) else { return Ok(()) };
    let scrolled = context.ui.value(list, "scroll-y")?.as_number().unwrap_or_default() as f32;
    let along = (drag.position.y - area.origin.y + scrolled) / ROW_HEIGHT;
    let row = along as usize;
    let root = context.document().root().ok_or(Fault::refused("broken"))?;
    let (parent, position, line) = match rows.get(row).and_then(|node| context.document().node(*node)) {
        None => (root, usize::MAX, Some(rows.len())),
        Some(node) if node == root => (root, usize::MAX, Some(row)),
        Some(node) => match along.fract() {
            ..0.28 => (node.parent().unwrap_or(root), node.position(), Some(row)),
            ..0.72 => (node, usize::MAX, None),
            _ if node.children().next().is_some_and(|first| rows.get(row + 1) == Some(&first.id())) => {
                (node, 0, Some(row + 1))
            }
            _ => (node.parent().unwrap_or(root), node.position() + 1, Some(row + 1)),
        },
    };
    let indent = parent.outwards().count() as f32 * INDENT + 4.0;
    let parent = parent.id();
    match (drag.phase, payload) {
        (Phase::Ended, DragPayload::Nodes(nodes)) => {
            context.reparent(nodes, parent, position).map(|()| context.select(nodes.clone()))
        }
        (Phase::Ended, DragPayload::Type(ty)) => context.add_widget(ty, parent, position, None).map(drop),
        (Phase::Moved, DragPayload::Nodes(_) | DragPayload::Type(_)) => {
            let top = line.unwrap_or(row) as f32 * ROW_HEIGHT - scrolled;
            let (left, top, height) = if line.is_some() { (indent, top - 1.0, 2.0) } else { (4.0, top, ROW_HEIGHT) };
            context.put(Widgets::of(context).outline_mark, "pos", [left, top])?;
            context.put(Widgets::of(context).outline_mark, "size", format!("100%-{} {height}", left + 4.0))?;
            context.put(Widgets::of(context).outline_mark, "visible", true)?;
            // Near either end, the next row is brought into view.
            let is_low = drag.position.y > area.center().y;
            context.scroll_to_row(Widgets::of(context).outline, if is_low { row + 1 } else { row.saturating_sub(1) })
        }
        _ => Ok(()),
    }
}
