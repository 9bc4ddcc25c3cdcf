//! The ruler, and a lane of keys for each track.

use maodian::{Color, Easing, Input, MouseButton, Rect, Vec2, Wheel};
use maodian_document::{Node, NodeId};

use super::{Moment, keys};
use crate::layout::number;
use crate::{Changes, Drawing, Editor, Result};

const NAMES: f32 = 170.0;
const RULER: f32 = 22.0;
const LANE: f32 = 24.0;
const MARGIN: f32 = 14.0;
const REACH: f32 = 7.0;
/// Times that the pointer picks are multiples of this.
const SNAP: f64 = 0.01;

#[derive(Clone, Copy)]
enum Held {
    Playhead,
    /// A lane's element, the turn of one of its marks, and where that has been dragged to.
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
    fn of(editor: &mut Editor) -> Result<Self> {
        let size = editor.ui.rect(editor.find("lanes")?).unwrap_or_default().size;
        let span = (editor.timeline().map_or(0.0, keys::duration) * 2.0 + 0.25).ceil().max(2.0) / 2.0;
        let most = (lanes(editor).len() as f32 * LANE + RULER - size.y).max(0.0);
        let state = editor.state::<Lanes>();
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

pub(super) fn install(editor: &mut Editor) -> Result {
    editor.on_input(editor.find("lanes")?, input);
    editor.watch(Changes::all(), |editor, changes| {
        let size = if editor.shows_panel("timeline") { Scale::of(editor)?.size } else { Vec2::ZERO };
        let is_stale = std::mem::replace(&mut editor.state::<Lanes>().drawn, size) != size || changes != Changes::FRAME;
        if is_stale && size != Vec2::ZERO { draw(editor) } else { Ok(()) }
    });
    Ok(())
}

/// The timeline itself, for its cues, and then its tracks.
fn lanes(editor: &Editor) -> Vec<Node<'_>> {
    editor
        .timeline()
        .into_iter()
        .flat_map(|it| [it].into_iter().chain(it.children().filter(|it| it.name() == "Track")))
        .collect()
}

/// Where a time is in the chrome: in a lane counted from 1, or with 0 on the ruler.
pub(crate) fn point(editor: &mut Editor, lane: usize, time: f64) -> Result<Vec2> {
    let (scale, corner) = (Scale::of(editor)?, editor.ui.rect(editor.find("lanes")?).unwrap_or_default().origin);
    Ok(corner + Vec2::new(scale.x(time), lane.checked_sub(1).map_or(RULER / 2.0, |lane| scale.middle(lane))))
}

fn draw(editor: &mut Editor) -> Result {
    let (scale, held, mut drawing) = (Scale::of(editor)?, editor.state::<Lanes>().held, Drawing::default());
    let names = ["surface", "sunken", "border", "text_muted", "text", "link", "accent_soft", "warning", "danger"];
    let [surface, sunken, border, muted, text, link, soft, warning, danger] =
        names.map(|name| editor.ui.palette_color(name));
    let end = scale.x(editor.timeline().map_or(0.0, keys::duration));
    drawing.fill(Rect::between(Vec2::new(NAMES, 0.0), scale.size), sunken);
    drawing.fill(Rect::between(Vec2::new(scale.x(0.0), 0.0), Vec2::new(end, scale.size.y)), Color::WHITE.faded(0.03));
    for (index, lane) in lanes(editor).into_iter().enumerate() {
        let (y, marks) = (scale.middle(index), keys::marks(lane));
        if editor.selected().is_some_and(|node| node == lane || node.parent() == Some(lane) && node.name() != "Track") {
            drawing.fill(Rect::new(0.0, y - LANE / 2.0, scale.size.x, LANE), soft.faded(0.6));
        }
        drawing.line(Vec2::new(0.0, y + LANE / 2.0), Vec2::new(scale.size.x, y + LANE / 2.0), border);
        let name = match (lane.get("target"), lane.get("property")) {
            (Some(target), Some(property)) => format!("{target} · {property}"),
            (_, property) => property.map_or(editor.text("lane-events"), str::to_owned),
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
            let (easing, from, to) = (easing_of(marks[turn].1), x(turn - 1), x(turn));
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
            (0..24).for_each(|step| drawing.line(at(step), at(step + 1), link.faded(0.6)));
        }
        for (turn, (_, mark)) in marks.iter().enumerate() {
            let (is_selected, color) =
                (editor.sheet.selection.contains(&mark.id()), if index == 0 { warning } else { link });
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
    if let Some(moment) = editor.sheet.moment {
        let (x, color) =
            (scale.x(moment.time), if moment.is_recording { danger } else { editor.ui.palette_color("accent") });
        drawing.line(Vec2::new(x, RULER / 2.0), Vec2::new(x, scale.size.y), color);
        drawing.badge(Vec2::new(x, RULER / 2.0), format!("{:.2}", moment.time), color);
    }
    editor.draw(editor.find("lanes")?, drawing);
    Ok(())
}

/// The curve that leads to a key: its own, its track's or its timeline's.
pub(super) fn easing_of(key: Node<'_>) -> Easing {
    key.outwards().find_map(|node| Easing::parse(node.get("easing")?).ok()).unwrap_or_default()
}

fn scrub(editor: &mut Editor, time: f64) -> Result {
    editor.set_moment(Moment { time, is_playing: false, ..editor.moment()? });
    Ok(())
}

fn input(editor: &mut Editor, input: &Input) -> Result {
    let (scale, held) = (Scale::of(editor)?, editor.state::<Lanes>().held);
    match (input, held) {
        (Input::Down(at), _) if at.button == MouseButton::Primary && editor.timeline().is_some() => {
            editor.ui.clear_focus();
            press(editor, scale, at.local, at.clicks == 2)?;
        }
        (Input::Move(at), Some(Held::Playhead)) => scrub(editor, scale.time(at.local.x))?,
        (Input::Move(at), Some(Held::Mark(lane, turn, _))) if at.is_drag => {
            editor.state::<Lanes>().held = Some(Held::Mark(lane, turn, Some(scale.time(at.local.x))));
        }
        (Input::Up(_) | Input::Cancel(_), Some(held)) => {
            editor.state::<Lanes>().held = None;
            editor.changed(Changes::OVERLAY);
            if let (Input::Up(_), Held::Mark(lane, turn, Some(time))) = (input, held) {
                editor.edit("step-timeline", |editor| {
                    let document = editor.document_mut()?;
                    keys::spell_out(document, lane)?;
                    let mark = document.node(lane).and_then(|lane| Some(keys::marks(lane).get(turn)?.1.id()));
                    mark.map_or(Ok(()), |mark| keys::retime(document, mark, time))
                })?;
            }
        }
        (Input::Wheel(Wheel::Notches(turn), _), _) => editor.state::<Lanes>().scrolled += turn.y * LANE,
        (Input::Wheel(Wheel::Pixels(turn), _), _) => editor.state::<Lanes>().scrolled += turn.y,
        _ => return Ok(()),
    }
    editor.changed(Changes::OVERLAY);
    Ok(())
}

fn press(editor: &mut Editor, scale: Scale, at: Vec2, is_double: bool) -> Result {
    let index = Some(((at.y - RULER + scale.scrolled) / LANE) as usize).filter(|_| at.y > RULER);
    let lane = index.and_then(|index| lanes(editor).get(index).copied());
    let near = lane.and_then(|lane| {
        let distance = |time: f64| (scale.x(time) - at.x).abs();
        let marks = keys::marks(lane).into_iter().enumerate().filter(|(_, (time, _))| distance(*time) <= REACH);
        marks
            .min_by(|(_, a), (_, b)| distance(a.0).total_cmp(&distance(b.0)))
            .map(|(turn, (time, mark))| (turn, time, mark.id()))
    });
    match (lane.map(Node::id), near) {
        (Some(lane), Some((turn, time, mark))) => {
            editor.state::<Lanes>().held = Some(Held::Mark(lane, turn, None));
            editor.select(vec![mark]);
            scrub(editor, time)
        }
        (lane, _) if at.x < NAMES => {
            editor.select(lane.into_iter().collect());
            Ok(())
        }
        (Some(_), _) if is_double && index == Some(0) => keys::add_cue(editor, scale.time(at.x)),
        (Some(track), _) if is_double => keys::add_key(editor, track),
        _ => {
            editor.state::<Lanes>().held = Some(Held::Playhead);
            scrub(editor, scale.time(at.x))
        }
    }
}
