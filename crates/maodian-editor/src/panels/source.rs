//! The active document's text beside the canvas.

use maodian::widgets::Edit;
use maodian_document::{Node, NodeId};

use crate::context::Context;
use crate::context::areas::Area;
use crate::context::command::Command;
use crate::context::handles::{Handles, handles};
use crate::edits::file_field::{FileField, in_file};
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::tab::Subject;

/// The selection that the caret last caused. The caret is not moved to show that selection.
#[derive(Default)]
struct Picked(Vec<NodeId>);

handles! {
    struct Widgets {
        source,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    context.add_panel(Area::Beside, "source", "source.xml")?;
    Widgets::install(context)?;
    let field = Widgets::of(context).source;
    context.on(field, "change", move |context, _| {
        let path = context.tab.path.clone();
        FileField { field, path: &path }.write(context)
    })?;
    context.on(field, "select", move |context, _| {
        let caret = Edit::selection(&mut context.ui, field)?.start;
        let caret = in_file(context.document().text(), caret);
        // The field also reports selections that the editor gave it. Ignore those.
        if context.ui.focused() != Some(field) {
            return Ok(());
        }
        let nodes: Vec<_> = context
            .document()
            .node_at(caret)
            .filter(|node| node.parent().is_some())
            .map(Node::id)
            .into_iter()
            .collect();
        context.state::<Picked>().0.clone_from(&nodes);
        context.select(nodes);
        context.point_at(Subject::Caret(caret));
        Ok(())
    })?;
    context.on_history_keys(field)?;
    context.watch(Changes::DOCUMENT | Changes::SELECTION | Changes::PANELS | Changes::MODE, show);
    context.add_commands("window", [Command::panel("show-source").keys(&["ctrl+u"])])
}

fn show(context: &mut Context, _: Changes) -> Result {
    if !context.shows_panel("source") {
        return Ok(());
    }
    let field = Widgets::of(context).source;
    let path = context.tab.path.clone();
    let selection = context.tab.selection.clone();
    context.ui.set(field, "read-only", path.is_empty() || context.stage.is_playing())?;
    let is_new = FileField { field, path: &path }.show(context)?;
    let is_typing = context.ui.focused() == Some(field);
    if let Some((_, offset)) =
        context.tab.revealed.take().filter(|(revision, _)| *revision == context.document().revision())
    {
        let text = context.document().text();
        let length = text[offset..].find(|c: char| c.is_whitespace() || "\"'<>(),".contains(c)).unwrap_or(0);
        let start = offset - text[..offset].matches("\r\n").count();
        context.state::<Picked>().0 = selection;
        return Ok(Edit::select(&mut context.ui, field, start..start + length)?);
    }
    if (std::mem::replace(&mut context.state::<Picked>().0, selection.clone()) != selection || is_new) && !is_typing {
        let text = context.document().text();
        let Some(node) = context.selected() else { return Ok(()) };
        let [start, end] = [node.range().start, node.range().end].map(|at| at - text[..at].matches("\r\n").count());
        Edit::select(&mut context.ui, field, end..start)?;
    }
    Ok(())
}
