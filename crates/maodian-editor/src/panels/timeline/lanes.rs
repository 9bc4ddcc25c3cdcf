//! The ruler, and a lane of keys for each track.

use maodian::{Color, Easing, Input, MouseButton, Rect, Vec2, Wheel};
use maodian_document::{Node, NodeId};

use super::keying;
use super::widgets::Widgets;
use crate::context::handles::Handles;
use crate::context::{Context, keys};
use crate::model::attributes::number;
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::sketch::Drawing;
use crate::model::tab::Moment;

const NAMES: f32 = 170.0;
const RULER: f32 = 22.0;
const LANE: f32 = 24.0;
const MARGIN: f32 = 14.0;
const PICK_DISTANCE: f32 = 7.0;
/// Times that the pointer picks are multiples of this.
const SNAP: f64 = 0.01;

#[derive(Clone, Copy)]
enum Held {
    Playhead,
    /// A lane's element, the index of one of its keys or cues, and the time that it has been dragged to.
    Mark(NodeId, usize, Option<f64>),
}

#[derive(Default)]
struct Lanes {
    scrolled: f32,
    held: Option<Held>,
    drawn: Vec2,
}

/// How times and lanes map to the sketch.
#[derive(Clone, Copy)]
struct Scale {
    size: Vec2,
    span: f64,
    scrolled: f32,
}

impl Scale {
    fn of(context: &mut Context) -> Result<Self> {
        let size = context.ui.rect(Widgets::of(context).lanes).unwrap_or_default().size;
        let span = (context.timeline().map_or(0.0, keys::duration) * 2.0 + 0.25).ceil().max(2.0) / 2.0;
        let most = (lanes(context).len() as f32 * LANE + RULER - size.y).max(0.0);
        let state = context.state::<Lanes>();
        state.scrolled = state.scrolled.clamp(0.0, most);
        Ok(Self { size, span, scrolled: state.scrolled })
    }

    fn width(self) -> f32 {
        (self.size.x - NAMES - MARGIN * 2.0).max(1.0)
    }

    fn x(self, time: f64) -> f32 {
        NAMES + MARGIN + (time / self.span) as f32 * self.width()
    }

    fn time(self, x: f32) -> f64 {
        (f64::from((x - NAMES - MARGIN) / self.width()).clamp(0.0, 1.0) * self.span / SNAP).round() * SNAP
    }

    fn middle(self, lane: usize) -> f32 {
        RULER + (lane as f32 + 0.5) * LANE - self.scrolled
    }
}

pub(super) fn install(context: &mut Context) -> Result {
    context.on_input(Widgets::of(context).lanes, input);
    context.watch(Changes::all(), |context, changes| {
        let size = if context.shows_panel("timeline") { Scale::of(context)?.size } else { Vec2::ZERO };
        let is_stale =
            std::mem::replace(&mut context.state::<Lanes>().drawn, size) != size || changes != Changes::FRAME;
        if is_stale && size != Vec2::ZERO { draw(context) } else { Ok(()) }
    });
    Ok(())
}

/// The timeline itself, for its cues, and then its tracks.
fn lanes(context: &Context) -> Vec<Node<'_>> {
    context
        .timeline()
        .into_iter()
        .flat_map(|it| [it].into_iter().chain(it.children().filter(|it| it.name() == "Track")))
        .collect()
}

/// Where a time is in the chrome: in a lane counted from 1, or with 0 on the ruler.
pub(crate) fn point(context: &mut Context, lane: usize, time: f64) -> Result<Vec2> {
    let scale = Scale::of(context)?;
    let corner = context.ui.rect(Widgets::of(context).lanes).unwrap_or_default().origin;
    Ok(corner + Vec2::new(scale.x(time), lane.checked_sub(1).map_or(RULER / 2.0, |lane| scale.middle(lane))))
}

fn draw(context: &mut Context) -> Result {
    let scale = Scale::of(context)?;
    let held = context.state::<Lanes>().held;
    let mut drawing = Drawing::default();
    let names = ["surface", "sunken", "border", "text_muted", "text", "link", "accent_soft", "warning", "danger"];
    let [surface, sunken, border, muted, text, link, soft, warning, danger] =
        names.map(|name| context.ui.palette_color(name));
    let end = scale.x(context.timeline().map_or(0.0, keys::duration));
    drawing.fill(Rect::between(Vec2::new(NAMES, 0.0), scale.size), sunken);
    drawing.fill(Rect::between(Vec2::new(scale.x(0.0), 0.0), Vec2::new(end, scale.size.y)), Color::WHITE.faded(0.03));
    for (index, lane) in lanes(context).into_iter().enumerate() {
        let y = scale.middle(index);
        let marks = keys::marks(lane);
        if context.selected().is_some_and(|node| node == lane || node.parent() == Some(lane) && node.name() != "Track")
        {
            drawing.fill(Rect::new(0.0, y - LANE / 2.0, scale.size.x, LANE), soft.faded(0.6));
        }
        drawing.line(Vec2::new(0.0, y + LANE / 2.0), Vec2::new(scale.size.x, y + LANE / 2.0), border);
        let course = ["path", "shake"].into_iter().find(|course| lane.get(course).is_some());
        let name = match (lane.get("target"), course.or(lane.get("property"))) {
            (Some(target), Some(property)) => format!("{target} · {property}"),
            (_, property) => property.map_or(context.text("lane-events"), str::to_owned),
        };
        drawing.text(
            Vec2::new(12.0, y - 8.0),
            name.chars().take(26).collect::<String>(),
            if index == 0 { muted } else { text },
        );
        let x = |turn: usize| match held {
            Some(Held::Mark(holder, which, Some(time))) if holder == lane.id() && which == turn => scale.x(time),
            _ => scale.x(marks[turn].0),
        };
        for turn in (1..marks.len()).filter(|_| index > 0) {
            let easing = easing_of(marks[turn].1);
            let from = x(turn - 1);
            let to = x(turn);
            let at = |step: u8| {
                Vec2::new(
                    from + (to - from) * f32::from(step) / 24.0,
                    y + 6.0 - 12.0 * easing.at(f64::from(step) / 24.0) as f32,
                )
            };
            drawing.fill(
                Rect::between(Vec2::new(from.min(to), y - 8.0), Vec2::new(from.max(to), y + 8.0)),
                link.faded(0.1),
            );
            for step in 0..24 {
                drawing.line(at(step), at(step + 1), link.faded(0.6));
            }
        }
        for (turn, (_, mark)) in marks.iter().enumerate() {
            let is_selected = context.tab.selection.contains(&mark.id());
            let color = if index == 0 { warning } else { link };
            drawing.dot(
                Vec2::new(x(turn), y),
                if is_selected { 6.0 } else { 5.0 },
                if is_selected { Color::WHITE } else { color },
                sunken,
            );
            if let Some(name) = ["name", "sound", "play"].iter().find_map(|name| mark.get(name)).filter(|_| index == 0)
            {
                drawing.text(Vec2::new(x(turn) + 9.0, y - 8.0), name, muted);
            }
        }
    }
    drawing.fill(Rect::new(0.0, 0.0, scale.size.x, RULER), surface);
    drawing.line(Vec2::new(0.0, RULER), Vec2::new(scale.size.x, RULER), border);
    let steps = [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0];
    let step = steps.into_iter().find(|step| scale.x(*step) - scale.x(0.0) >= 48.0).unwrap_or(scale.span / 4.0);
    for time in (0..=(scale.span / step + 1e-6) as u16).map(|count| f64::from(count) * step) {
        drawing.line(Vec2::new(scale.x(time), 8.0), Vec2::new(scale.x(time), RULER), muted.faded(0.4));
        drawing.text(Vec2::new(scale.x(time) + 4.0, 2.0), number(time as f32), muted);
    }
    if let Some(moment) = context.tab.moment {
        let x = scale.x(moment.time);
        let color = if moment.is_recording { danger } else { context.ui.palette_color("accent") };
        drawing.line(Vec2::new(x, RULER / 2.0), Vec2::new(x, scale.size.y), color);
        drawing.badge(Vec2::new(x, RULER / 2.0), format!("{:.2}", moment.time), color);
    }
    context.draw(Widgets::of(context).lanes, drawing);
    Ok(())
}

/// The curve that leads to a key: its own, its track's or its timeline's.
pub(super) fn easing_of(key: Node<'_>) -> Easing {
    key.outwards().find_map(|node| Easing::parse(node.get("easing")?).ok()).unwrap_or_default()
}

fn scrub(context: &mut Context, time: f64) -> Result {
    context.set_moment(Moment { time, is_playing: false, ..context.moment()? });
    Ok(())
}

fn input(context: &mut Context, input: &Input) -> Result {
    let scale = Scale::of(context)?;
    let held = context.state::<Lanes>().held;
    match (input, held) {
        (Input::Down(at), _) if at.button == MouseButton::Primary && context.timeline().is_some() => {
            context.ui.clear_focus();
            press(context, scale, at.local, at.clicks == 2)?;
        }
        (Input::Move(at), Some(Held::Playhead)) => scrub(context, scale.time(at.local.x))?,
        (Input::Move(at), Some(Held::Mark(lane, turn, _))) if at.is_drag => {
            context.state::<Lanes>().held = Some(Held::Mark(lane, turn, Some(scale.time(at.local.x))));
        }
        (Input::Up(_) | Input::Cancel(_), Some(held)) => {
            context.state::<Lanes>().held = None;
            context.changed(Changes::OVERLAY);
            if let (Input::Up(_), Held::Mark(lane, turn, Some(time))) = (input, held) {
                context.edit("step-timeline", |context| {
                    let document = context.document_mut()?;
                    keys::expand_to_keys(document, lane)?;
                    let mark = document.node(lane).and_then(|lane| Some(keys::marks(lane).get(turn)?.1.id()));
                    mark.map_or(Ok(()), |mark| keys::retime(document, mark, time))
                })?;
            }
        }
        (Input::Wheel(Wheel::Notches(turn), _), _) => context.state::<Lanes>().scrolled += turn.y * LANE,
        (Input::Wheel(Wheel::Pixels(turn), _), _) => context.state::<Lanes>().scrolled += turn.y,
        _ => return Ok(()),
    }
    context.changed(Changes::OVERLAY);
    Ok(())
}

fn press(context: &mut Context, scale: Scale, at: Vec2, is_double: bool) -> Result {
    let index = Some(((at.y - RULER + scale.scrolled) / LANE) as usize).filter(|_| at.y > RULER);
    let lane = index.and_then(|index| lanes(context).get(index).copied());
    let near = lane.and_then(|lane| {
        let distance = |time: f64| (scale.x(time) - at.x).abs();
        let marks = keys::marks(lane).into_iter().enumerate().filter(|(_, (time, _))| distance(*time) <= PICK_DISTANCE);
        marks
            .min_by(|(_, a), (_, b)| distance(a.0).total_cmp(&distance(b.0)))
            .map(|(turn, (time, mark))| (turn, time, mark.id()))
    });
    match (lane.map(Node::id), near) {
        (Some(lane), Some((turn, time, mark))) => {
            context.state::<Lanes>().held = Some(Held::Mark(lane, turn, None));
            context.select(vec![mark]);
            scrub(context, time)
        }
        (lane, _) if at.x < NAMES => {
            context.select(lane.into_iter().collect());
            Ok(())
        }
        (Some(_), _) if is_double && index == Some(0) => keying::add_cue(context, scale.time(at.x)),
        (Some(track), _) if is_double => keying::add_key(context, track),
        _ => {
            context.state::<Lanes>().held = Some(Held::Playhead);
            scrub(context, scale.time(at.x))
        }
    }
}
