//! Adding keys and cues at the playhead.

use maodian::{Rect, Vec2};
use maodian_document::{Node, NodeId};

use crate::context::Context;
use crate::context::keys::{put_key, rounded, to_text};
use crate::edits::sounds;
use crate::model::attributes::number;
use crate::model::fault::{Fault, Result};

const NAME_FIELD: Vec2 = Vec2::new(140.0, 26.0);

fn add_at_playhead(context: &mut Context, attribute: &str, value: &str) -> Result {
    let timeline = context.timeline_id()?;
    let attributes = [("at", &*to_text(rounded(context.playhead()))), (attribute, value)];
    let cue = context.edit("step-timeline", |context| {
        Ok(context.document_mut()?.add(timeline, usize::MAX, "Cue", &attributes)?)
    })?;
    context.select(vec![cue]);
    context.show_panel("timeline")
}

pub(super) fn add_cue(context: &mut Context) -> Result {
    add_at_playhead(context, "name", "event")
}

fn pick_sound(context: &mut Context, answer: impl Fn(&mut Context, &str) -> Result + 'static) -> Result {
    context.pick_or_type("pick-action-sound", sounds::choices(context), move |context, sound| match sound.trim() {
        "" => Err(Fault::refused("action-needs-name")),
        sound => answer(context, &as_literal(sound)),
    })
}

/// Text as an attribute has to spell it, so that it is no binding or message.
fn as_literal(text: &str) -> String {
    let text = if text.contains('{') { text.replace('{', "{{").replace('}', "}}") } else { text.to_owned() };
    if text.starts_with('@') { format!("@{text}") } else { text }
}

pub(super) fn add_sound(context: &mut Context) -> Result {
    pick_sound(context, |context, sound| add_at_playhead(context, "sound", sound))
}

/// Picks another sound for a cue, or lets the user type an event's name at `point`. A key is left to the inspector.
pub(super) fn edit_cue(context: &mut Context, node: NodeId, point: Vec2) -> Result {
    let Some(cue) = context.document().node(node).filter(|node| node.name() == "Cue") else { return Ok(()) };
    let set = move |context: &mut Context, attribute: &str, value: &str| {
        let value = Some(value).filter(|value| !value.is_empty());
        context.edit("step-timeline", |context| Ok(context.document_mut()?.put(node, attribute, value)?))
    };
    if cue.get("sound").is_some() {
        return pick_sound(context, move |context, sound| set(context, "sound", sound));
    }
    let name = cue.get("name").unwrap_or_default().to_owned();
    let rect = Rect { origin: point + Vec2::new(8.0, -NAME_FIELD.y / 2.0), size: NAME_FIELD };
    context.type_in_place(rect, &name, move |context, name| set(context, "name", name.trim()))
}

/// Adds a key with the value that a track has at the playhead.
pub(super) fn add_key(context: &mut Context, track: NodeId) -> Result {
    if context.document().get(track, "shake").is_some() {
        return Err(Fault::refused("shake-has-no-keys"));
    }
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
