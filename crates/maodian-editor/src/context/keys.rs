//! Reading and writing a timeline's tracks, keys and cues.

use maodian::Kind;
use maodian_document::{Document, Node, NodeId};

use super::state::Context;
use crate::model::fault::{Fault, Result};

/// Keys are this far apart at least.
const TICK: f64 = 0.01;

pub(crate) fn rounded(time: f64) -> f64 {
    (time.max(0.0) / TICK).round() * TICK
}

pub(crate) fn to_text(time: f64) -> String {
    format!("{}s", (time.max(0.0) * 1000.0).round() / 1000.0)
}

pub(crate) fn is_same_time(first: f64, second: f64) -> bool {
    (first - second).abs() < TICK / 2.0
}

fn seconds(node: Node<'_>, attribute: &str) -> Option<f64> {
    Kind::Time.parse(node.get(attribute)?).ok()?.as_number()
}

/// The times of a track's keys or a timeline's cues, each with its element. For `from` and `to`, that is the track.
pub(crate) fn marks(holder: Node<'_>) -> Vec<(f64, Node<'_>)> {
    let start = seconds(holder, "delay").unwrap_or(0.0);
    let has_course = holder.get("path").or(holder.get("shake")).is_some();
    let has_ends =
        holder.get("from").or(holder.get("to")).is_some() || has_course && holder.children().next().is_none();
    let ends = [start, start + seconds(holder, "duration").unwrap_or(0.0)]
        .into_iter()
        .filter(|_| has_ends)
        .map(|time| (time, holder));
    let inner = holder.children().filter(|node| node.name() != "Track");
    ends.chain(inner.map(|node| (seconds(node, "at").unwrap_or(0.0), node))).collect()
}

pub(crate) fn duration(timeline: Node<'_>) -> f64 {
    let all = timeline.children().filter(|node| node.name() == "Track").chain([timeline]).flat_map(marks);
    seconds(timeline, "duration").unwrap_or_else(|| all.map(|(time, _)| time).fold(0.0, f64::max))
}

/// Rewrites a track's `from` and `to` as keys, so that each can be changed by itself.
pub(crate) fn expand_to_keys(document: &mut Document, track: NodeId) -> Result {
    let Some(node) = document.node(track) else { return Ok(()) };
    let ends = marks(node).into_iter().filter(|(_, mark)| *mark == node).zip([("from", "0"), ("to", "1")]);
    // The ends of a path are by default its start and its end.
    let value = |name, share| node.get(name).or(node.get("path").map(|_| share)).map(str::to_owned);
    let ends: Vec<_> = ends.map(|((time, _), (name, share))| (to_text(time), value(name, share))).collect();
    for (position, (at, value)) in ends.iter().enumerate() {
        let key = document.add(track, position, "Key", &[("at", at)])?;
        document.put(key, "value", value.as_deref())?;
    }
    if !ends.is_empty() {
        for name in ["from", "to", "delay", "duration"] {
            document.unset(track, name)?;
        }
    }
    Ok(())
}

/// Changes the time of a key or a cue. A key's element also moves, to keep the keys in order of time.
fn retime(document: &mut Document, mark: NodeId, time: f64) -> Result {
    document.set(mark, "at", &to_text(time))?;
    let Some((key, track)) =
        document.node(mark).filter(|node| node.name() == "Key").and_then(|it| Some((it, it.parent()?)))
    else {
        return Ok(());
    };
    let next =
        marks(track).into_iter().find(|(at, other)| *other != key && *at > time).map(|(_, other)| other.position());
    let position = next.unwrap_or(track.children().count());
    if position != key.position() + 1 {
        document.move_to(&[mark], track.id(), position)?;
    }
    Ok(())
}

fn key_at(track: Node<'_>, time: f64) -> Option<Node<'_>> {
    marks(track).into_iter().find(|(at, _)| is_same_time(*at, time)).map(|(_, key)| key)
}

/// Gives a track a key, or changes the one that is there.
pub(crate) fn put_key(document: &mut Document, track: NodeId, time: f64, value: Option<&str>) -> Result<NodeId> {
    expand_to_keys(document, track)?;
    let known = document.node(track).and_then(|track| key_at(track, time)).map(Node::id);
    let key = known.map_or_else(|| document.add(track, usize::MAX, "Key", &[("at", &to_text(time))]), Ok)?;
    document.put(key, "value", value)?;
    if known.is_none() {
        retime(document, key, time)?;
    }
    Ok(key)
}

/// What a track of `timeline` names a widget by: nothing for the timeline's own, and else its id, which it may be given.
pub(crate) fn target_for(document: &mut Document, timeline: NodeId, widget: NodeId) -> Result<Option<String>> {
    let (timeline, node) = document.node(timeline).zip(document.node(widget)).ok_or(Fault::refused("misplaced"))?;
    if timeline.parent() == Some(node) {
        return Ok(None);
    }
    let id = node.get("id").map_or_else(|| document.free_id(&node.name().to_lowercase()), str::to_owned);
    document.set(widget, "id", &id)?;
    Ok(Some(id))
}

fn track_of<'a>(timeline: Node<'a>, node: Node<'a>, property: &str) -> Option<Node<'a>> {
    let is_its =
        |track: &Node<'_>| track.get("target").map_or(timeline.parent() == Some(node), |id| node.get("id") == Some(id));
    timeline.children().find(|track| {
        track.name() == "Track"
            && track.get("property") == Some(property)
            && track.get("path").or(track.get("shake")).is_none()
            && is_its(track)
    })
}

impl Context {
    /// The value of a widget's key at the playhead.
    pub(crate) fn key_value(&self, node: NodeId, property: &str) -> Option<&str> {
        key_at(track_of(self.timeline()?, self.document().node(node)?, property)?, self.playhead())?.get("value")
    }

    /// Sets a widget's key at the playhead, or with `None` removes it. A new track starts from the widget's own value.
    pub(crate) fn record(&mut self, node: NodeId, property: &str, value: Option<&str>) -> Result {
        let timeline = self.timeline_id()?;
        let time = rounded(self.playhead());
        let document = self.document_mut()?;
        let (holder, widget) = document.node(timeline).zip(document.node(node)).ok_or(Fault::refused("misplaced"))?;
        let track = match (track_of(holder, widget, property), value) {
            (Some(track), Some(_)) => track.id(),
            (track, None) => {
                let key =
                    track.and_then(|track| Some(if marks(track).len() > 1 { key_at(track, time)? } else { track }));
                return Ok(document.remove(&key.map(Node::id).into_iter().collect::<Vec<_>>())?);
            }
            (None, _) => {
                let id = target_for(document, timeline, node)?;
                let attributes: Vec<_> =
                    id.iter().map(|id| ("target", id.as_str())).chain([("property", property)]).collect();
                let track = document.add(timeline, usize::MAX, "Track", &attributes)?;
                put_key(document, track, 0.0, None)?;
                track
            }
        };
        put_key(document, track, time, value).map(drop)
    }
}
