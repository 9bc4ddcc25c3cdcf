//! The selected elements' attributes, with a control for each that its kind picks.

mod choices;
mod colors;
mod controls;
mod details;
mod fields;
mod fonts;
mod input;
mod masks;
mod numbers;
mod pairs;
mod rows;
mod slot;
mod typing;
mod widgets;

use maodian::{Value, WidgetId};
use maodian_document::{Node, NodeId};

use self::fields::Line;
use self::rows::Row;
use self::widgets::Widgets;
use crate::context::Context;
use crate::context::areas::Area;
use crate::context::handles::Handles;
use crate::model::changes::Changes;
use crate::model::display::icon_of;
use crate::model::fault::Result;

#[derive(Default)]
pub(crate) struct Inspector {
    rows: Vec<Row>,
    /// The elements that the rows show. A field that is left after the selection has changed still writes to these.
    nodes: Vec<NodeId>,
    /// Attributes that have a row although nothing is written in them yet.
    added: Vec<String>,
    /// Attributes whose four corners or sides the user has shown, or hidden.
    toggled: Vec<String>,
    /// The language that the rows were built in.
    language: String,
}

pub(crate) fn install(context: &mut Context) -> Result {
    context.add_panel(Area::Right, "inspector", "inspector.xml")?;
    Widgets::install(context)?;
    context.on(Widgets::of(context).inspector_search, "change", |context, _| show(context))?;
    input::install(context)?;
    typing::install(context)?;
    colors::install(context)?;
    context
        .watch(Changes::DOCUMENT | Changes::SELECTION | Changes::LANGUAGE | Changes::MODE, |context, _| show(context));
    context.watch(Changes::DRAFT, |context, _| {
        let names: Vec<_> = context.draft.values().flatten().map(|(name, _)| name.clone()).collect();
        rows::refresh(context, |field| field.name == "size" || names.contains(&field.name))
    });
    Ok(())
}

fn show(context: &mut Context) -> Result {
    let nodes = context.tab.selection.clone();
    if std::mem::replace(&mut context.state::<Inspector>().nodes, nodes.clone()) != nodes {
        context.state::<Inspector>().added.clear();
        context.state::<Inspector>().toggled.clear();
    }
    let language = context.ui.language().to_string();
    let is_translated = std::mem::replace(&mut context.state::<Inspector>().language, language.clone()) == language;
    show_header(context)?;
    let list = Widgets::of(context).inspector;
    let presets = Widgets::of(context).presets;
    let lines = fields::lines(context)?;
    context.ui.set(presets, "visible", lines.contains(&Line::Presets))?;
    context.ui.set(list, "enabled", context.can_edit())?;
    // Rows that stay are kept, with their focus.
    let (mut old, gone): (Vec<_>, Vec<_>) = std::mem::take(&mut context.state::<Inspector>().rows)
        .into_iter()
        .partition(|row| is_translated && lines.contains(&row.line));
    gone.iter().filter(|row| row.root != presets).try_for_each(|row| context.ui.remove(row.root))?;
    let mut previous: Option<WidgetId> = None;
    for (index, line) in lines.into_iter().enumerate() {
        let row = match old.iter().position(|row| row.line == line) {
            Some(at) => old.remove(at),
            None => Row::build(context, list, line)?,
        };
        if context.ui.parent(row.root) != Some(list) || context.ui.previous_sibling(row.root) != previous {
            context.ui.insert(list, row.root, index)?;
        }
        previous = Some(row.root);
        context.state::<Inspector>().rows.push(row);
    }
    rows::refresh(context, |_| true)
}

fn show_header(context: &mut Context) -> Result {
    let count = context.tab.selection.len();
    let node = context.selected();
    let title = match count {
        0 | 1 => node.map(|node| context.type_term(node.name(), "").name),
        _ => Some(context.text_with("selected-count", Value::map([("count", count)]))),
    };
    let has_id = count == 1 && node.is_some_and(|node| fields::element_info(node).is_none());
    let icon = icon_of(node.map_or("", Node::name));
    let id = node.and_then(|node| node.get("id")).map(str::to_owned);
    context.show(
        "inspector",
        Value::map([("type", Value::from(title)), ("icon", icon.into()), ("has_id", has_id.into())]),
    )?;
    context.put(Widgets::of(context).inspector_id, "text", id)
}
