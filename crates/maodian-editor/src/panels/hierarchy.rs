//! The document's elements as a tree.

use maodian::props::ID;
use maodian::{Event, Modifiers, MouseButton, Rect, Sides, Value};
use maodian_document::{Node, NodeId};
use rustc_hash::FxHashSet;

use super::icon_of;
use crate::names::naming_attribute;
use crate::{Area, Cargo, Changes, Command, Editor, Fault, Phase, Result, Track};

const ROW_HEIGHT: f32 = 26.0;
const INDENT: f32 = 14.0;

#[derive(Default)]
struct Hierarchy {
    rows: Vec<NodeId>,
    hovered: Option<usize>,
}

pub(crate) fn install(editor: &mut Editor) -> Result {
    editor.add_panel(Area::Left, "hierarchy", "hierarchy.xml")?;
    let list = editor.find("outline")?;
    editor.on(editor.find("outline_search")?, "change", |editor, _| show(editor, Changes::empty()))?;
    editor.on(list, "press", press)?;
    editor.on(list, "click", click)?;
    editor.accept(list, receive);
    editor.watch(Changes::FRAME, |editor, _| point(editor));
    editor.watch(Changes::DOCUMENT | Changes::SELECTION, show);
    editor.add_commands("", [Command::new("type-id", type_id).when(Editor::can_edit_selection).unlisted()])?;
    let commands = [
        Command::new("hide", |editor| Ok(toggle(editor, &editor.sheet.selection.clone(), true)))
            .keys(&["ctrl+shift+h"]),
        Command::new("lock", |editor| Ok(toggle(editor, &editor.sheet.selection.clone(), false)))
            .keys(&["ctrl+shift+l"]),
    ];
    editor.add_commands("edit", commands.map(|command| command.when(Editor::can_edit_selection)))
}

/// What a row calls an element, and what it adds in fainter text.
fn captions(node: Node<'_>) -> (&str, &str) {
    let hint = ["text", "title", "state", "if-page", "if", "src", "for"].iter().find_map(|name| node.get(name));
    node.get("id").or(node.get("name")).map_or((node.name(), hint.unwrap_or_default()), |id| (id, node.name()))
}

/// Tracks and keys have a panel of their own.
fn is_leaf(node: Node<'_>) -> bool {
    node.name() == "Timeline" || node.children().next().is_none()
}

fn show(editor: &mut Editor, changes: Changes) -> Result {
    let search = editor.read(editor.find("outline_search")?, "text").trim().to_lowercase();
    if changes.contains(Changes::SELECTION) {
        let outer: Vec<_> =
            editor.selected().into_iter().flat_map(|node| node.outwards().skip(1)).map(Node::id).collect();
        editor.sheet.collapsed.retain(|node| !outer.contains(node));
    }
    let (document, sheet) = (editor.document(), &editor.sheet);
    let says = |text: &str| text.to_lowercase().contains(&search);
    let matches =
        |node: &Node<'_>| says(captions(*node).0) || says(captions(*node).1) || node.get("text").is_some_and(says);
    let found: FxHashSet<_> = document
        .nodes()
        .filter(|it| !search.is_empty() && matches(it))
        .flat_map(Node::outwards)
        .map(Node::id)
        .collect();
    let is_listed = |node: &Node<'_>| match search.is_empty() {
        true => !node.outwards().skip(1).any(|outer| sheet.collapsed.contains(&outer.id()) || is_leaf(outer)),
        false => found.contains(&node.id()),
    };
    let (nodes, selected): (Vec<_>, FxHashSet<_>) =
        (document.nodes().skip(1).filter(is_listed).collect(), sheet.selection.iter().collect());
    let rows = Value::list(nodes.iter().map(|node| {
        let (id, (name, detail)) = (node.id(), captions(*node));
        let arrow = if sheet.collapsed.contains(&id) && search.is_empty() { "right" } else { "down" };
        Value::map([
            ("name", Value::from(name)),
            ("detail", detail.into()),
            ("icon", icon_of(node.name()).into()),
            ("indent", ((node.outwards().count() - 2) as f32 * INDENT).into()),
            ("arrow", if is_leaf(*node) { "none" } else { arrow }.into()),
            ("widget", editor.stage.view.widget(id).is_some().into()),
            ("selected", selected.contains(&id).into()),
            ("hidden", sheet.hidden.contains(&id).into()),
            ("locked", sheet.locked.contains(&id).into()),
        ])
    }));
    let nodes: Vec<_> = nodes.into_iter().map(Node::id).collect();
    let current = sheet.selection.last().and_then(|last| nodes.iter().position(|node| node == last));
    editor.state::<Hierarchy>().rows = nodes;
    editor.show("outline", rows)?;
    current.filter(|_| changes.contains(Changes::SELECTION)).map_or(Ok(()), |row| editor.scroll_to_row("outline", row))
}

/// Shows the buttons of the row under the pointer, and outlines its widget on the canvas.
fn point(editor: &mut Editor) -> Result {
    let list = editor.find("outline")?;
    let is_hovered = |row: &_| editor.ui.has_state(*row, "hover");
    let row = Some(list).filter(is_hovered).and_then(|list| editor.ui.descendants(list).find(is_hovered));
    let row = row.and_then(|row| editor.row_of(row));
    if std::mem::replace(&mut editor.state::<Hierarchy>().hovered, row) != row {
        let node = row.and_then(|row| editor.state::<Hierarchy>().rows.get(row).copied());
        editor.hover(node);
        editor.show("outline_hover", row.map(|row| row + 1))?;
    }
    Ok(())
}

/// The row and element that an event happened on, and the id of the button in it, if any.
fn subject(editor: &mut Editor, event: &Event) -> Option<(usize, NodeId, maodian::Text)> {
    let row = editor.row_of(event.target)?;
    Some((row, *editor.state::<Hierarchy>().rows.get(row)?, editor.ui.get(event.target, ID)))
}

fn press(editor: &mut Editor, event: &Event) -> Result {
    let Some((_, node, _)) = subject(editor, event).filter(|(.., button)| button.is_empty()) else { return Ok(()) };
    let nodes = if editor.sheet.selection.contains(&node) { editor.sheet.selection.clone() } else { vec![node] };
    if event.button != MouseButton::Primary {
        return Ok(editor.select(nodes));
    }
    let label = editor.document().node(node).map(|node| captions(node).0.to_owned()).unwrap_or_default();
    let more = if nodes.len() > 1 { format!(" +{}", nodes.len() - 1) } else { String::new() };
    Ok(editor.carry(event.position, label + &more, Cargo::Nodes(nodes)))
}

fn click(editor: &mut Editor, event: &Event) -> Result {
    let Some((row, node, button)) = subject(editor, event) else { return Ok(()) };
    let (rows, first) = (editor.state::<Hierarchy>().rows.clone(), editor.sheet.selection.first());
    let from = first.and_then(|first| rows.iter().position(|node| node == first)).unwrap_or(row);
    match button.as_str() {
        "eye" | "padlock" => toggle(editor, &[node], button == "eye"),
        "arrow" => {
            _ = editor.sheet.collapsed.remove(&node) || editor.sheet.collapsed.insert(node);
            return show(editor, Changes::empty());
        }
        _ if event.modifiers.intersects(Modifiers::CTRL | Modifiers::META) => editor.toggle_selected(node),
        _ if event.modifiers.contains(Modifiers::SHIFT) && from <= row => editor.select(rows[from..=row].to_vec()),
        _ if event.modifiers.contains(Modifiers::SHIFT) => {
            editor.select(rows[row..=from].iter().rev().copied().collect())
        }
        _ if event.field("clicks").as_int() == Some(2) => return editor.run("rename"),
        _ => editor.select(vec![node]),
    }
    Ok(())
}

/// Hides or locks elements, or if they all are, shows or frees them.
fn toggle(editor: &mut Editor, nodes: &[NodeId], is_hiding: bool) {
    let marked = if is_hiding { &mut editor.sheet.hidden } else { &mut editor.sheet.locked };
    if nodes.iter().all(|node| marked.contains(node)) {
        marked.retain(|node| !nodes.contains(node));
        editor.stage.invalidate();
    } else {
        marked.extend(nodes);
    }
    editor.changed(Changes::SELECTION);
}

/// Brings an element's row into view, and says where it is in the chrome.
pub(crate) fn row_rect(editor: &mut Editor, node: NodeId) -> Option<Rect> {
    let outer: Vec<_> = editor.document().node(node)?.outwards().skip(1).map(Node::id).collect();
    editor.sheet.collapsed.retain(|node| !outer.contains(node));
    show(editor, Changes::empty()).ok()?;
    let row = editor.state::<Hierarchy>().rows.iter().position(|other| *other == node)?;
    editor.scroll_to_row("outline", row).ok()?;
    let list = editor.ui.find("outline")?;
    let (rect, scrolled) = (editor.ui.rect(list)?, editor.ui.value(list, "scroll-y").ok()?.as_number()? as f32);
    Some(Rect::new(rect.origin.x, rect.origin.y + row as f32 * ROW_HEIGHT - scrolled, rect.size.x, ROW_HEIGHT))
}

/// Lets the user type the selected element's id or name in its row.
fn type_id(editor: &mut Editor) -> Result {
    let Some(node) = editor.selected() else { return Ok(()) };
    let (indent, id) = (
        node.outwards().count() as f32 * INDENT + 6.0,
        node.get(naming_attribute(node)).unwrap_or_default().to_owned(),
    );
    let node = node.id();
    let answer = move |editor: &mut Editor, id: &str| editor.rename(node, id.trim());
    let is_in_view = editor.ui.is_shown(editor.find("outline")?);
    match row_rect(editor, node).filter(|_| is_in_view) {
        Some(rect) => {
            editor.type_in_place(rect.inset(Sides::new(indent.min(rect.size.x / 2.0), 0.0, 4.0, 0.0)), &id, answer)
        }
        None => editor.prompt("cmd-rename", &id, answer),
    }
}

/// A drop on a row's middle goes into its element, and one near its top or bottom goes beside it.
fn receive(editor: &mut Editor, cargo: &Cargo, track: Track) -> Result {
    editor.put("outline_mark", "visible", false)?;
    let (list, rows) = (editor.find("outline")?, editor.state::<Hierarchy>().rows.clone());
    let Some(area) = editor.ui.rect(list).filter(|_| track.phase != Phase::Cancelled) else { return Ok(()) };
    let scrolled = editor.ui.value(list, "scroll-y")?.as_number().unwrap_or_default() as f32;
    let along = (track.position.y - area.origin.y + scrolled) / ROW_HEIGHT;
    let (row, root) = (along as usize, editor.document().root().ok_or(Fault::refused("broken"))?);
    let (parent, position, line) = match rows.get(row).and_then(|node| editor.document().node(*node)) {
        None => (root, usize::MAX, Some(rows.len())),
        Some(node) => match along.fract() {
            ..0.28 => (node.parent().unwrap_or(root), node.position(), Some(row)),
            ..0.72 => (node, usize::MAX, None),
            _ if node.children().next().is_some_and(|first| rows.get(row + 1) == Some(&first.id())) => {
                (node, 0, Some(row + 1))
            }
            _ => (node.parent().unwrap_or(root), node.position() + 1, Some(row + 1)),
        },
    };
    let (indent, parent) = (parent.outwards().count() as f32 * INDENT + 4.0, parent.id());
    match (track.phase, cargo) {
        (Phase::Ended, Cargo::Nodes(nodes)) => {
            editor.reparent(nodes, parent, position).map(|()| editor.select(nodes.clone()))
        }
        (Phase::Ended, Cargo::Type(ty)) => editor.add_widget(ty, parent, position, None).map(drop),
        (Phase::Moved, Cargo::Nodes(_) | Cargo::Type(_)) => {
            let top = line.unwrap_or(row) as f32 * ROW_HEIGHT - scrolled;
            let (left, top, height) = if line.is_some() { (indent, top - 1.0, 2.0) } else { (4.0, top, ROW_HEIGHT) };
            editor.put("outline_mark", "pos", [left, top])?;
            editor.put("outline_mark", "size", format!("100%-{} {height}", left + 4.0))?;
            editor.put("outline_mark", "visible", true)?;
            // Near either end, the next row is brought into view.
            let is_low = track.position.y > area.center().y;
            editor.scroll_to_row("outline", if is_low { row + 1 } else { row.saturating_sub(1) })
        }
        _ => Ok(()),
    }
}
