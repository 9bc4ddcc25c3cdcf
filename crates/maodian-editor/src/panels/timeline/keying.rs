//! Adding keys and cues at the playhead.

use maodian_document::{Node, NodeId};

use crate::context::Context;
use crate::context::keys::{put_key, rounded, to_text};
use crate::model::attributes::number;
use crate::model::fault::Result;

pub(super) fn add_cue(context: &mut Context, time: f64) -> Result {
    let timeline = context.timeline_id()?;
    let attributes = [("at", &*to_text(rounded(time))), ("name", "event")];
    let cue = context.edit("step-timeline", |context| {
        Ok(context.document_mut()?.add(timeline, usize::MAX, "Cue", &attributes)?)
    })?;
    context.select(vec![cue]);
    Ok(())
}

/// Adds a key with the value that a track has at the playhead.
pub(super) fn add_key(context: &mut Context, track: NodeId) -> Result {
    let time = context.playhead();
    let property = context.document().get(track, "property").unwrap_or_default().to_owned();
    let node = context.document().node(track).and_then(|track| track.parent()?.parent()).map(Node::id);
    let model = &context.stage.model;
    let owner = node.and_then(|node| model.widget(node));
    let target = context
        .document()
        .get(track, "target")
        .map_or(owner, |id| model.ui.find_in(&model.ui.scope_of(model.ui.children(owner?).next().or(owner)?)?, id));
    // The keys of a path are fractions of the way, which the widget doesn't know.
    let value = target
        .filter(|_| context.document().get(track, "path").is_none())
        .and_then(|widget| context.stage.model.ui.value(widget, property.as_str()).ok())
        .map(|value| short(&value));
    let key =
        context.edit("step-timeline", |context| put_key(context.document_mut()?, track, time, value.as_deref()))?;
    context.select(vec![key]);
    Ok(())
}

/// A value between two keys, without a long tail of decimals.
fn short(value: &maodian::Value) -> String {
    let word = |word: &str| word.parse().map_or(word.to_owned(), number);
    value.to_string().split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// Keys a property of the selected widgets, with the value that it has at the playhead.
pub(super) fn key_selection(context: &mut Context, property: &str) -> Result {
    context.edit("step-timeline", |context| {
        context.selected_widgets().into_iter().try_for_each(|node| {
            let model = context.model();
            let value = model.widget(node).and_then(|widget| model.ui.value(widget, property).ok()).unwrap_or_default();
            context.record(node, property, Some(&short(&value)))
        })
    })?;
    context.show_panel("timeline")
}
