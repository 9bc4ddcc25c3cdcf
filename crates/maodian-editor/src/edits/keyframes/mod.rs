//! Selecting, moving and copying many of a timeline's keys and cues at once.

pub(crate) mod clipboard;

use maodian_document::{Document, Node, NodeId};

use crate::context::{Context, keys};
use crate::model::changes::Changes;
use crate::model::fault::Result;

pub(crate) const STEP: &str = "step-timeline";

/// A key, a cue, or an end of a track that has `from` and `to` in place of keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    /// The `Key`, the `Cue`, or the `Track` that it is an end of.
    pub(crate) node: NodeId,
    /// Its number among the marks of its track or timeline.
    pub(crate) turn: usize,
    pub(crate) time: f64,
}

/// A selected `Track` stands for all its marks, unless it is only there for the ends that are listed here.
#[derive(Default)]
struct SelectedEnds {
    /// The selection that these belong to.
    selection: Vec<NodeId>,
    marks: Vec<Mark>,
}

pub(crate) fn marks_of(holder: Node<'_>) -> Vec<Mark> {
    keys::marks(holder)
        .into_iter()
        .enumerate()
        .map(|(turn, (time, node))| Mark { node: node.id(), turn, time })
        .collect()
}

pub(crate) fn tracks_of(timeline: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    timeline.children().filter(|node| node.name() == "Track")
}

/// The cues and keys of the timeline that is shown.
pub(crate) fn all_marks(context: &Context) -> Vec<Mark> {
    context.timeline().into_iter().flat_map(|it| [it].into_iter().chain(tracks_of(it))).flat_map(marks_of).collect()
}

pub(crate) fn selected_marks(context: &Context) -> Vec<Mark> {
    let selection = &context.tab.selection;
    let picked =
        context.peek::<SelectedEnds>().filter(|ends| ends.selection == *selection).map_or(&[][..], |it| &it.marks);
    let is_selected = |mark: &Mark| {
        let Some(node) = context.document().node(mark.node) else { return false };
        let mut of_same_element = picked.iter().filter(|other| other.node == mark.node).peekable();
        if node.name() == "Track" && of_same_element.peek().is_some() {
            return of_same_element.any(|other| other.turn == mark.turn);
        }
        selection.contains(&mark.node)
            || node.name() == "Key" && node.parent().is_some_and(|it| selection.contains(&it.id()))
    };
    all_marks(context).into_iter().filter(is_selected).collect()
}

pub(crate) fn select_marks(context: &mut Context, marks: &[Mark]) {
    let mut selection = Vec::new();
    for mark in marks {
        if !selection.contains(&mark.node) {
            selection.push(mark.node);
        }
    }
    *context.state() = SelectedEnds { selection: selection.clone(), marks: marks.to_vec() };
    context.select(selection);
    context.changed(Changes::OVERLAY);
}

/// Selects tracks with all their keys.
pub(crate) fn select_tracks(context: &mut Context, tracks: Vec<NodeId>) {
    *context.state() = SelectedEnds::default();
    context.select(tracks);
    context.changed(Changes::OVERLAY);
}

/// The first and the last time of some marks.
pub(crate) fn extent(marks: &[Mark]) -> Option<(f64, f64)> {
    let times = || marks.iter().map(|mark| mark.time);
    times().reduce(f64::min).zip(times().reduce(f64::max))
}

/// Gives marks the times that they have in `moved`, as one step. A key that lands on one that stays replaces it.
pub(crate) fn retime(context: &mut Context, moved: &[Mark]) -> Result {
    let timeline = context.timeline_id()?;
    context.edit(STEP, |context| {
        let document = context.document_mut()?;
        for mark in moved {
            if document.node(mark.node).is_some_and(|node| node.name() != "Track") {
                document.set(mark.node, "at", &keys::to_text(mark.time))?;
            }
        }
        let tracks: Vec<_> = document.node(timeline).into_iter().flat_map(tracks_of).map(Node::id).collect();
        for track in tracks {
            retime_ends(document, track, moved)?;
            put_in_order(document, track, moved)?;
        }
        Ok(())
    })
}

/// Rewrites a track's `delay` and `duration`, if one of its ends has moved. The ends can meet, but not pass.
fn retime_ends(document: &mut Document, track: NodeId, moved: &[Mark]) -> Result {
    let time_of = |turn: usize| moved.iter().find(|mark| mark.node == track && mark.turn == turn).map(|mark| mark.time);
    let before = document.node(track).map(marks_of).unwrap_or_default();
    let (start, end) = match (time_of(0), time_of(1), &before[..]) {
        (Some(start), Some(end), _) => (start, end.max(start)),
        (Some(start), None, [_, end, ..]) => (start.min(end.time), end.time),
        (None, Some(end), [start, ..]) => (start.time, end.max(start.time)),
        _ => return Ok(()),
    };
    set_ends(document, track, start, end)
}

fn set_ends(document: &mut Document, track: NodeId, start: f64, end: f64) -> Result {
    document.put(track, "delay", Some(keys::to_text(start)).filter(|delay| delay != "0s").as_deref())?;
    Ok(document.set(track, "duration", &keys::to_text(end - start))?)
}

/// Removes the keys that others have landed on, and sorts the rest by time.
fn put_in_order(document: &mut Document, track: NodeId, moved: &[Mark]) -> Result {
    let mut keys = document.node(track).map(marks_of).unwrap_or_default();
    keys.retain(|key| key.node != track);
    let has_moved = |key: &Mark| moved.iter().any(|mark| mark.node == key.node);
    let is_covered =
        |key: &Mark| !has_moved(key) && keys.iter().any(|it| has_moved(it) && keys::is_same_time(it.time, key.time));
    let (covered, mut kept): (Vec<Mark>, Vec<Mark>) = keys.iter().partition(|key| is_covered(key));
    document.remove(&covered.iter().map(|key| key.node).collect::<Vec<_>>())?;
    kept.sort_by(|a, b| a.time.total_cmp(&b.time));
    for (position, key) in kept.iter().enumerate() {
        document.move_to(&[key.node], track, position)?;
    }
    Ok(())
}
