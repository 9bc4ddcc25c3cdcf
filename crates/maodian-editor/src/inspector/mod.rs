//! The selected elements' attributes, with a control for each that its kind picks.

mod answers;
mod choices;
mod colors;
mod fields;
mod numbers;
mod rows;

use maodian::{Value, WidgetId};
use maodian_document::{Node, NodeId};

pub(crate) use self::choices::{IMAGES, is_image};
use self::fields::Line;
pub(crate) use self::fields::{Field, type_of};
use self::rows::Row;
use crate::panels::icon_of;
use crate::{Area, Changes, Editor, Result};

#[derive(Default)]
pub(crate) struct Inspector {
    rows: Vec<Row>,
    /// The elements that the rows show. A field that is left after the selection has changed still writes to these.
    nodes: Vec<NodeId>,
    /// Attributes that have a row although nothing is written in them yet.
    added: Vec<String>,
    /// The field whose menu was last opened.
    pub(crate) subject: Option<Field>,
}

pub(crate) fn install(editor: &mut Editor) -> Result {
    editor.add_panel(Area::Right, "inspector", "inspector.xml")?;
    editor.on(editor.find("inspector_search")?, "change", |editor, _| show(editor))?;
    answers::install(editor)?;
    colors::install(editor)?;
    editor.watch(Changes::DOCUMENT | Changes::SELECTION | Changes::LANGUAGE | Changes::MODE, |editor, _| show(editor));
    editor.watch(Changes::DRAFT, |editor, _| {
        let names: Vec<_> = editor.draft.values().flatten().map(|(name, _)| name.clone()).collect();
        rows::refresh(editor, |field| field.name == "size" || names.contains(&field.name))
    });
    Ok(())
}

/// Documentation without its Markdown, on one line.
pub(crate) fn plain(doc: &str) -> String {
    doc.replace('`', "").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn show(editor: &mut Editor) -> Result {
    let nodes = editor.sheet.selection.clone();
    if std::mem::replace(&mut editor.state::<Inspector>().nodes, nodes.clone()) != nodes {
        editor.state::<Inspector>().added.clear();
    }
    show_header(editor)?;
    let (list, presets, lines) = (editor.find("inspector")?, editor.find("presets")?, fields::lines(editor)?);
    editor.ui.set(presets, "visible", lines.contains(&Line::Presets))?;
    editor.ui.set(list, "enabled", editor.can_edit())?;
    // Rows that stay are kept, with their focus.
    let (mut old, gone): (Vec<_>, Vec<_>) =
        std::mem::take(&mut editor.state::<Inspector>().rows).into_iter().partition(|row| lines.contains(&row.line));
    gone.iter().filter(|row| row.root != presets).try_for_each(|row| editor.ui.remove(row.root))?;
    let mut previous: Option<WidgetId> = None;
    for (index, line) in lines.into_iter().enumerate() {
        let row = match old.iter().position(|row| row.line == line) {
            Some(at) => old.remove(at),
            None => Row::build(editor, list, line)?,
        };
        if editor.ui.parent(row.root) != Some(list) || editor.ui.previous_sibling(row.root) != previous {
            editor.ui.insert(list, row.root, index)?;
        }
        previous = Some(row.root);
        editor.state::<Inspector>().rows.push(row);
    }
    rows::refresh(editor, |_| true)
}

fn show_header(editor: &mut Editor) -> Result {
    let (count, node) = (editor.sheet.selection.len(), editor.selected());
    let title = match count {
        0 | 1 => node.map(|node| node.name().to_owned()),
        _ => Some(editor.text_with("selected-count", Value::map([("count", count)]))),
    };
    let has_id = count == 1 && node.is_some_and(|node| fields::element_info(node).is_none());
    let (icon, id) = (icon_of(node.map_or("", Node::name)), node.and_then(|node| node.get("id")).map(str::to_owned));
    editor.show(
        "inspector",
        Value::map([("type", Value::from(title)), ("icon", icon.into()), ("has_id", has_id.into())]),
    )?;
    editor.put("inspector_id", "text", id)
}
