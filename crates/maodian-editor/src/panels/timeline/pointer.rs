//! Scrubbing, selecting, moving and stretching with the pointer.

use maodian::{Input, Modifiers, MouseButton, PointerInput, Rect, Vec2, Wheel};

use super::keying;
use super::lanes::{Content, Lane, lanes, stretch_frame};
use super::scale::{BAR, LANE, NAMES, Scale};
use super::snapping::Snapper;
use super::widgets::Widgets;
use crate::context::Context;
use crate::context::dragging::Phase;
use crate::context::handles::Handles;
use crate::edits::keyframes::clipboard::Excerpt;
use crate::edits::keyframes::{Mark, extent, retime, select_marks, select_tracks, selected_marks};
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::tab::Moment;

const PICK_DISTANCE: f32 = 7.0;
const HANDLE_DISTANCE: f32 = 5.0;
const ZOOM_PER_NOTCH: f64 = 1.25;
/// A stretch leaves the first and the last key at least this many seconds apart.
const SHORTEST_STRETCH: f64 = 0.02;

/// What a drag shows until it ends.
#[derive(Clone, Default)]
pub(super) struct Gesture {
    /// The selected marks at their new times.
    pub(super) moved: Vec<Mark>,
    /// The time of the key or the playhead that the drag has snapped to.
    pub(super) magnet: Option<f64>,
    pub(super) marquee: Option<Rect>,
}

/// What a press does if it is released without becoming a drag.
#[derive(Default)]
struct Click(Option<Hit>);

#[derive(Clone, Copy)]
enum Hit {
    Ruler,
    ScrollBar,
    Name(Option<usize>),
    Mark(Mark),
    /// A side of the stretch frame: `true` for the later one.
    Handle(bool),
    Empty(Option<Content>),
}

pub(super) fn input(context: &mut Context, input: &Input) -> Result {
    if context.timeline().is_none() {
        return Ok(());
    }
    let scale = Scale::of(context);
    match input {
        Input::Down(at) if at.button == MouseButton::Primary => press(context, scale, at),
        Input::Down(at) if at.button == MouseButton::Secondary => open_menu(context, scale, at),
        Input::Up(at) => context.state::<Click>().0.take().map_or(Ok(()), |hit| click(context, scale, hit, at)),
        Input::Move(at) if !at.is_down => {
            let cursor = matches!(hit(context, scale, at.local), Hit::Handle(_)).then_some("resize-ew");
            context.put(Widgets::of(context).lanes, "cursor", cursor)
        }
        Input::Wheel(wheel, at) => {
            turn_wheel(context, scale, *wheel, at);
            Ok(())
        }
        _ => Ok(()),
    }
}

fn turn_wheel(context: &mut Context, scale: Scale, wheel: Wheel, at: &PointerInput) {
    let distance = match wheel {
        Wheel::Notches(turn) => turn * LANE,
        Wheel::Pixels(turn) => turn * (1.0 / context.ui.scale()),
        _ => return,
    };
    if at.modifiers.intersects(Modifiers::CTRL | Modifiers::META) {
        scale.zoom(context, ZOOM_PER_NOTCH.powf(f64::from(-distance.y / LANE)), scale.time(at.local.x));
    } else if at.modifiers.contains(Modifiers::SHIFT) {
        scale.scroll(context, Vec2::new((distance.x + distance.y) * 2.0, 0.0));
    } else {
        scale.scroll(context, distance);
    }
}

fn hit(context: &Context, scale: Scale, at: Vec2) -> Hit {
    let Some(number) = scale.lane_at(at.y) else { return Hit::Ruler };
    let lanes = lanes(context);
    let lane = lanes.get(number);
    if at.x < NAMES {
        return Hit::Name(lane.map(|_| number));
    }
    if scale.thumb().is_some() && at.y > scale.size.y - BAR {
        return Hit::ScrollBar;
    }
    let distance = |mark: &Mark| (scale.x(mark.time) - at.x).abs();
    let near = lane.into_iter().flat_map(|lane| &lane.marks).filter(|mark| distance(mark) <= PICK_DISTANCE);
    if let Some(mark) = near.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
        return Hit::Mark(*mark);
    }
    let frame = stretch_frame(scale, &lanes, &selected_marks(context));
    let is_beside = |frame: &Rect| (frame.origin.y..=frame.origin.y + frame.size.y).contains(&at.y);
    match frame.filter(is_beside).map(|frame| [frame.origin.x, frame.origin.x + frame.size.x]) {
        Some([left, _]) if (left - at.x).abs() <= HANDLE_DISTANCE => Hit::Handle(false),
        Some([_, right]) if (right - at.x).abs() <= HANDLE_DISTANCE => Hit::Handle(true),
        _ => Hit::Empty(lane.map(|lane| lane.content)),
    }
}

fn scrub(context: &mut Context, time: f64) -> Result {
    context.set_moment(Moment { time, is_playing: false, ..context.moment()? });
    Ok(())
}

fn scrub_near(context: &mut Context, scale: Scale, x: f32) -> Result {
    let (time, _) =
        Snapper::new(context, scale, &[], None).snap(context, scale.time(x.clamp(NAMES, scale.size.x.max(NAMES))));
    scrub(context, time)
}

fn press(context: &mut Context, scale: Scale, at: &PointerInput) -> Result {
    context.ui.clear_focus();
    let adds = at.modifiers.contains(Modifiers::SHIFT);
    let mut selected = selected_marks(context);
    let hit = hit(context, scale, at.local);
    let start = at.local;
    context.state::<Click>().0 = Some(hit);
    match hit {
        Hit::Ruler => {
            context.track_drag(at.position, move |context, drag| scrub_near(context, scale, start.x + drag.travel.x));
            return scrub_near(context, scale, start.x);
        }
        Hit::ScrollBar => context.track_drag(at.position, move |context, drag| {
            scale.drag_thumb(context, drag.travel.x);
            Ok(())
        }),
        Hit::Name(lane) => select_lane(context, lane, adds),
        Hit::Mark(mark) if adds => {
            match selected.iter().position(|other| *other == mark) {
                Some(known) => _ = selected.remove(known),
                None => selected.push(mark),
            }
            select_marks(context, &selected);
        }
        Hit::Mark(mark) => {
            if !selected.contains(&mark) {
                select_marks(context, &[mark]);
            }
            start_moving(context, scale, at, mark.time);
        }
        Hit::Handle(is_later) => start_stretching(context, scale, at, is_later),
        Hit::Empty(_) => start_boxing(context, scale, at, if adds { selected } else { Vec::new() }),
    }
    Ok(())
}

fn click(context: &mut Context, scale: Scale, hit: Hit, at: &PointerInput) -> Result {
    if at.is_drag || at.modifiers.contains(Modifiers::SHIFT) {
        return Ok(());
    }
    match hit {
        Hit::Mark(mark) if at.clicks == 2 => keying::edit_cue(context, mark.node, at.position),
        Hit::Mark(mark) => {
            select_marks(context, &[mark]);
            scrub(context, mark.time)
        }
        Hit::Empty(Some(Content::Events)) if at.clicks == 2 => keying::add_cue(context),
        Hit::Empty(Some(Content::Sounds)) if at.clicks == 2 => keying::add_sound(context),
        Hit::Empty(Some(Content::Track(track))) if at.clicks == 2 => keying::add_key(context, track),
        Hit::Empty(_) => {
            // Selected widgets stay so, since they are what is recorded and pasted onto.
            if !selected_marks(context).is_empty() {
                select_marks(context, &[]);
            }
            scrub_near(context, scale, at.local.x)
        }
        _ => Ok(()),
    }
}

fn select_lane(context: &mut Context, lane: Option<usize>, adds: bool) {
    let mut selection = if adds { context.tab.selection.clone() } else { Vec::new() };
    match lane.and_then(|lane| lanes(context).into_iter().nth(lane)) {
        Some(Lane { content: Content::Track(track), .. }) => selection.push(track),
        Some(Lane { marks, .. }) => selection.extend(marks.iter().map(|cue| cue.node)),
        None => {}
    }
    selection.sort();
    selection.dedup();
    select_tracks(context, selection);
}

fn open_menu(context: &mut Context, scale: Scale, at: &PointerInput) -> Result {
    match hit(context, scale, at.local) {
        Hit::Mark(mark) if !selected_marks(context).contains(&mark) => select_marks(context, &[mark]),
        Hit::Name(lane) => select_lane(context, lane, false),
        Hit::Empty(_) | Hit::Ruler => scrub_near(context, scale, at.local.x)?,
        _ => {}
    }
    context.ui.call(Widgets::of(context).keys_menu, "open", &[at.position.x.into(), at.position.y.into()])?;
    Ok(())
}

/// Shows a gesture while it goes on. A press that has become one is no click.
fn show_gesture(context: &mut Context, phase: Phase, gesture: Gesture) {
    context.state::<Click>().0 = None;
    *context.state() = if phase == Phase::Moved { gesture } else { Gesture::default() };
    context.changed(Changes::OVERLAY);
}

/// Drags the selected marks by the one at `held`. With Alt, it drags copies.
fn start_moving(context: &mut Context, scale: Scale, at: &PointerInput, held: f64) {
    let marks = selected_marks(context);
    let (first, _) = extent(&marks).unwrap_or_default();
    let snapper = Snapper::new(context, scale, &marks, context.tab.moment.map(|moment| moment.time));
    context.track_drag(at.position, move |context, drag| {
        let (time, is_magnet) = snapper.snap(context, held + scale.seconds(drag.travel.x));
        let shift = (time - held).max(-first);
        let moved: Vec<_> = marks.iter().map(|mark| Mark { time: mark.time + shift, ..*mark }).collect();
        show_gesture(
            context,
            drag.phase,
            Gesture { moved: moved.clone(), magnet: is_magnet.then_some(time), marquee: None },
        );
        if drag.phase != Phase::Ended || shift.abs() < 1e-6 {
            Ok(())
        } else if context.ui.modifiers().contains(Modifiers::ALT) {
            Excerpt::of_selection(context)?.paste(context, first + shift)
        } else {
            retime(context, &moved)
        }
    });
}

/// Drags the first or the last of the selected marks, while the other stays and those between keep their shares.
fn start_stretching(context: &mut Context, scale: Scale, at: &PointerInput, is_later: bool) {
    let marks = selected_marks(context);
    let (first, last) = extent(&marks).unwrap_or_default();
    let (fixed, held) = if is_later { (first, last) } else { (last, first) };
    let snapper = Snapper::new(context, scale, &marks, context.tab.moment.map(|moment| moment.time));
    context.track_drag(at.position, move |context, drag| {
        let (snapped, is_magnet) = snapper.snap(context, held + scale.seconds(drag.travel.x));
        let time = if is_later {
            snapped.max(fixed + SHORTEST_STRETCH)
        } else {
            snapped.min(fixed - SHORTEST_STRETCH).max(0.0)
        };
        let factor = (time - fixed) / (held - fixed);
        let moved: Vec<_> =
            marks.iter().map(|mark| Mark { time: fixed + (mark.time - fixed) * factor, ..*mark }).collect();
        show_gesture(
            context,
            drag.phase,
            Gesture { moved: moved.clone(), magnet: is_magnet.then_some(time), marquee: None },
        );
        if drag.phase == Phase::Ended && (time - held).abs() > 1e-6 { retime(context, &moved) } else { Ok(()) }
    });
}

/// Selects the marks in a box, and those that are `kept`.
fn start_boxing(context: &mut Context, scale: Scale, at: &PointerInput, kept: Vec<Mark>) {
    let start = at.local;
    let before = context.tab.selection.clone();
    context.track_drag(at.position, move |context, drag| {
        let end = start + drag.travel;
        let marquee = Rect::between(start.min(end), start.max(end));
        show_gesture(context, drag.phase, Gesture { marquee: Some(marquee), ..Gesture::default() });
        let reach =
            Rect::between(start.min(end) - Vec2::splat(HANDLE_DISTANCE), start.max(end) + Vec2::splat(HANDLE_DISTANCE));
        let mut marks = kept.clone();
        for (number, lane) in lanes(context).into_iter().enumerate() {
            let is_inside = |mark: &Mark| reach.contains(Vec2::new(scale.x(mark.time), scale.middle(number)));
            marks.extend(lane.marks.into_iter().filter(|mark| is_inside(mark) && !kept.contains(mark)));
        }
        if drag.phase == Phase::Cancelled {
            context.select(before.clone());
        } else {
            select_marks(context, &marks);
        }
        Ok(())
    });
}
