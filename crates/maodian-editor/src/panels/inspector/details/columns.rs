//! A table's columns, as a list to add to, reorder and resize.

use maodian::{Kind, WidgetId};
use maodian_document::NodeId;

use crate::context::Context;
use crate::model::attributes::number;
use crate::model::fault::Result;
use crate::model::looks::arithmetic::work_out;
use crate::panels::inspector::controls;

/// The attributes that each column has a field for, with that field's share of the width.
const ATTRIBUTES: [(&str, f32); 3] = [("title", 5.0), ("field", 4.0), ("width", 4.0)];

pub(super) fn build(context: &mut Context, root: WidgetId, table: NodeId, columns: &[NodeId]) -> Result {
    for (index, column) in columns.iter().copied().enumerate() {
        let line = controls::line(context, root)?;
        let id = |role: &str| format!("column_{}_{role}", index + 1);
        for (name, share) in ATTRIBUTES {
            let hint = context.text(&format!("column-{name}"));
            let properties = [
                controls::id_of(&id(name)),
                ("style", "input".into()),
                ("grow", share.into()),
                ("placeholder", hint.clone().into()),
                ("tooltip", hint.into()),
            ];
            let input = context.make(line, "Edit", &properties)?;
            let read = move |context: &mut Context| context.attribute(column, name).unwrap_or_default().to_owned();
            controls::bind_text(context, input, read, move |context, typed| set(context, column, name, typed))?;
        }
        let before = index.checked_sub(1).map(|index| columns[index]);
        let after = columns.get(index + 1).copied();
        for (role, icon, pair) in
            [("up", "arrow-up", before.zip(Some(column))), ("down", "arrow-down", Some(column).zip(after))]
        {
            let action =
                move |context: &mut Context| pair.map_or(Ok(()), |(first, second)| swap(context, first, second));
            let button = controls::button(context, line, &id(role), (icon, &format!("column-{role}")), action)?;
            context.put(button, "enabled", pair.is_some())?;
        }
        controls::button(context, line, &id("remove"), ("minus", "entry-remove"), move |context| {
            context.select(vec![column]);
            let removed = context.run("delete");
            context.select(vec![table]);
            removed
        })?;
    }
    let line = controls::line(context, root)?;
    let last = columns.last().copied();
    controls::wide_button(context, line, "column_add", ("plus", "column-add"), move |context| add(context, table, last))
}

fn set(context: &mut Context, column: NodeId, name: &str, typed: &str) -> Result {
    let width = number(context.model().rect(column).unwrap_or_default().size.x);
    let sum = work_out(typed, context.attribute(column, "width").unwrap_or(&width), Kind::Size);
    let value = sum.as_deref().filter(|_| name == "width").unwrap_or(typed);
    context.edit("step-property", |context| context.write(column, name, Some(value).filter(|it| !it.is_empty())))
}

/// Puts `second` before `first`.
fn swap(context: &mut Context, first: NodeId, second: NodeId) -> Result {
    let place = context.document().node(first).and_then(|node| Some((node.parent()?.id(), node.position())));
    let Some((table, position)) = place else { return Ok(()) };
    context.edit("step-columns", |context| Ok(context.document_mut()?.move_to(&[second], table, position)?))
}

fn add(context: &mut Context, table: NodeId, last: Option<NodeId>) -> Result {
    let position = last.and_then(|last| context.document().node(last)).map_or(0, |last| last.position() + 1);
    let title = context.text("column-new");
    context.edit("step-columns", |context| {
        context.document_mut()?.add(table, position, "Column", &[("title", &title)])?;
        Ok(())
    })
}
