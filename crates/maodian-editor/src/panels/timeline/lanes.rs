//! The timeline's rows: its events, its sounds, and one for each track.

use maodian::{Easing, Rect, Vec2};
use maodian_document::{Node, NodeId};

use super::scale::{RULER, Scale};
use super::widgets::Widgets;
use crate::context::Context;
use crate::context::handles::Handles;
use crate::edits::keyframes::{Mark, extent, marks_of, tracks_of};
use crate::model::fault::Result;

/// How far the frame around the selected marks is from the outermost ones.
const FRAME_MARGIN: Vec2 = Vec2::new(12.0, 10.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Content {
    Events,
    Sounds,
    Track(NodeId),
}

pub(super) struct Lane {
    pub(super) content: Content,
    pub(super) marks: Vec<Mark>,
}

pub(super) fn lanes(context: &Context) -> Vec<Lane> {
    let Some(timeline) = context.timeline() else { return Vec::new() };
    let (sounds, events) =
        marks_of(timeline).into_iter().partition(|cue| context.document().get(cue.node, "sound").is_some());
    let cues = [Lane { content: Content::Events, marks: events }, Lane { content: Content::Sounds, marks: sounds }];
    let tracks = tracks_of(timeline).map(|track| Lane { content: Content::Track(track.id()), marks: marks_of(track) });
    cues.into_iter().chain(tracks).collect()
}

/// The frame whose sides stretch the selected marks, if those are at more than one time.
pub(super) fn stretch_frame(scale: Scale, lanes: &[Lane], selected: &[Mark]) -> Option<Rect> {
    let (first, last) = extent(selected).filter(|(first, last)| first < last)?;
    let has_some = |lane: &Lane| lane.marks.iter().any(|mark| selected.contains(mark));
    let (top, bottom) = lanes.iter().position(has_some).zip(lanes.iter().rposition(has_some))?;
    let corners = [Vec2::new(scale.x(first), scale.middle(top)), Vec2::new(scale.x(last), scale.middle(bottom))];
    Some(Rect::between(corners[0] - FRAME_MARGIN, corners[1] + FRAME_MARGIN))
}

/// Where a time is in the chrome: in a lane counted from 1, or with 0 on the ruler.
pub(crate) fn point(context: &mut Context, lane: usize, time: f64) -> Result<Vec2> {
    let scale = Scale::of(context);
    let corner = context.ui.rect(Widgets::of(context).lanes).unwrap_or_default().origin;
    Ok(corner + Vec2::new(scale.x(time), lane.checked_sub(1).map_or(RULER / 2.0, |lane| scale.middle(lane))))
}

/// The curve that leads to a key: its own, its track's or its timeline's.
pub(super) fn easing_of(key: Node<'_>) -> Easing {
    key.outwards().find_map(|node| Easing::parse(node.get("easing")?).ok()).unwrap_or_default()
}
