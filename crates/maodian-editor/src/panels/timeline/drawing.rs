//! Draws the ruler and the lanes.

use maodian::{Color, Rect, Vec2};
use maodian_document::Node;

use super::lanes::{Content, Lane, easing_of, lanes, stretch_frame};
use super::pointer::Gesture;
use super::scale::{LANE, NAMES, RULER, Scale};
use super::snapping::TICK_DISTANCE;
use super::widgets::Widgets;
use crate::context::handles::Handles;
use crate::context::{Context, keys};
use crate::edits::keyframes::{Mark, extent, selected_marks};
use crate::model::attributes::number;
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::sketch::Drawing;
use crate::model::tab::Moment;

/// The ruler's numbers are at least this far apart.
const NUMBER_DISTANCE: f32 = 40.0;
/// About the width of a Latin letter in the lanes' text.
const LETTER: f32 = 6.4;
/// Half the width of the playhead's badge.
const BADGE: f32 = 16.0;
const CURVE_STEPS: u8 = 24;

/// The size that the lanes were last drawn at.
#[derive(Default)]
struct Drawn(Vec2);

pub(super) fn follow(context: &mut Context, changes: Changes) -> Result {
    let is_shown = context.shows_panel("timeline");
    let size = context.ui.rect(Widgets::of(context).lanes).filter(|_| is_shown).unwrap_or_default().size;
    let is_stale = std::mem::replace(&mut context.state::<Drawn>().0, size) != size || changes != Changes::FRAME;
    if is_stale && size != Vec2::ZERO {
        let scale = Scale::of(context);
        let gesture = context.state::<Gesture>().clone();
        let drawing = Picture { context, scale, drawing: Drawing::default() }.draw(&gesture);
        context.draw(Widgets::of(context).lanes, drawing);
    }
    Ok(())
}

/// As much of a text as fits in `room`.
fn shortened(text: &str, room: f32) -> String {
    let mut used = 0.0;
    let fits = |c: &char| {
        used += if c.len_utf8() > 2 { LETTER * 2.0 } else { LETTER };
        used <= room
    };
    let mut kept: String = text.chars().take_while(fits).collect();
    if kept.len() < text.len() && kept.pop().is_some() {
        kept.push('…');
    }
    kept
}

struct Picture<'a> {
    context: &'a Context,
    scale: Scale,
    drawing: Drawing,
}

impl Picture<'_> {
    fn color(&self, name: &str) -> Color {
        self.context.ui.palette_color(name)
    }

    fn draw(mut self, gesture: &Gesture) -> Drawing {
        let Scale { size, .. } = self.scale;
        let mut lanes = lanes(self.context);
        let mut selected = selected_marks(self.context);
        for mark in lanes.iter_mut().flat_map(|lane| &mut lane.marks).chain(&mut selected) {
            *mark =
                *gesture.moved.iter().find(|moved| (moved.node, moved.turn) == (mark.node, mark.turn)).unwrap_or(mark);
        }
        let end = self.scale.x(self.context.timeline().map_or(0.0, keys::duration)).clamp(NAMES, size.x.max(NAMES));
        let start = self.scale.x(0.0).max(NAMES);
        self.drawing.fill(Rect::between(Vec2::new(NAMES, 0.0), size), self.color("sunken"));
        self.drawing
            .fill(Rect::between(Vec2::new(start, 0.0), Vec2::new(end.max(start), size.y)), Color::WHITE.faded(0.03));
        let scale = self.scale;
        let in_view =
            || lanes.iter().enumerate().filter(|(number, _)| (0.0..size.y + LANE).contains(&scale.middle(*number)));
        for (number, lane) in in_view() {
            self.draw_lane(lane, scale.middle(number), &selected);
        }
        if let Some(frame) = stretch_frame(scale, &lanes, &selected).filter(|_| gesture.marquee.is_none()) {
            self.draw_frame(frame);
        }
        self.draw_gesture(gesture);
        self.draw_ruler(gesture);
        // The names cover whatever is scrolled under them.
        self.drawing.fill(Rect::new(0.0, 0.0, NAMES, size.y), self.color("surface"));
        for (number, lane) in in_view() {
            self.draw_name(lane, scale.middle(number), &selected);
        }
        self.drawing.fill(Rect::new(0.0, 0.0, NAMES, RULER), self.color("surface"));
        self.drawing.line(Vec2::new(0.0, RULER), Vec2::new(NAMES, RULER), self.color("border"));
        if let Some(thumb) = scale.thumb() {
            self.drawing.rounded(thumb, 3.0, self.color("border_strong"), Color::TRANSPARENT);
        }
        self.drawing
    }

    fn draw_name(&mut self, lane: &Lane, y: f32, selected: &[Mark]) {
        if lane.marks.iter().any(|mark| selected.contains(mark)) {
            self.drawing.fill(Rect::new(0.0, y - LANE / 2.0, NAMES, LANE), self.color("accent_soft").faded(0.6));
        }
        let (name, color) = match lane.content {
            Content::Events => (self.context.text("lane-events"), "text_muted"),
            Content::Sounds => (self.context.text("lane-sounds"), "text_muted"),
            Content::Track(track) => {
                let get = |name| self.context.document().get(track, name);
                let course = ["path", "shake"].into_iter().find(|course| get(course).is_some());
                let property = course.or(get("property")).unwrap_or_default();
                let room = NAMES - 32.0 - property.len() as f32 * LETTER;
                let target = get("target").map(|target| format!("{} · ", shortened(target, room.max(LETTER * 4.0))));
                (format!("{}{property}", target.unwrap_or_default()), "text")
            }
        };
        self.drawing.text(Vec2::new(12.0, y - 8.0), shortened(&name, NAMES - 8.0), self.color(color));
        self.drawing.line(Vec2::new(0.0, y + LANE / 2.0), Vec2::new(NAMES, y + LANE / 2.0), self.color("border"));
    }

    fn draw_lane(&mut self, lane: &Lane, y: f32, selected: &[Mark]) {
        let width = self.scale.size.x;
        self.drawing.line(Vec2::new(NAMES, y + LANE / 2.0), Vec2::new(width, y + LANE / 2.0), self.color("border"));
        let mut marks = lane.marks.clone();
        marks.sort_by(|a, b| a.time.total_cmp(&b.time));
        let color = self.color(match lane.content {
            Content::Events => "warning",
            Content::Sounds => "success",
            Content::Track(_) => "link",
        });
        let document = self.context.document();
        for (at, mark) in marks.iter().enumerate() {
            let x = self.scale.x(mark.time);
            let next = marks.get(at + 1).map(|next| (self.scale.x(next.time), document.node(next.node)));
            match (lane.content, next) {
                (Content::Track(_), Some((end, Some(key)))) if end > NAMES && x < width => {
                    self.draw_curve(key, x, end, y)
                }
                (Content::Track(_), _) => {}
                _ => {
                    let name = ["sound", "name", "play"]
                        .iter()
                        .find_map(|name| document.get(mark.node, name))
                        .unwrap_or_default();
                    let room = next.map_or(width, |(end, _)| end) - x - 24.0;
                    let name = shortened(name.rsplit('/').next().unwrap_or(name), room);
                    self.drawing.text(Vec2::new(x + 16.0, y - 8.0), name, self.color("text_muted"));
                }
            }
        }
        for mark in marks
            .iter()
            .filter(|mark| (NAMES - LANE..width + LANE).contains(&self.scale.x(mark.time)))
            .collect::<Vec<_>>()
        {
            let (radius, fill) = if selected.contains(mark) { (6.0, Color::WHITE) } else { (5.0, color) };
            self.drawing.dot(Vec2::new(self.scale.x(mark.time), y), radius, fill, self.color("sunken"));
        }
    }

    /// The easing that leads to `key`, between two places of a lane.
    fn draw_curve(&mut self, key: Node<'_>, from: f32, to: f32, y: f32) {
        let easing = easing_of(key);
        let link = self.color("link");
        let at = |step: u8| {
            let share = f32::from(step) / f32::from(CURVE_STEPS);
            Vec2::new(from + (to - from) * share, y + 6.0 - 12.0 * easing.at(share.into()) as f32)
        };
        self.drawing.fill(Rect::between(Vec2::new(from, y - 8.0), Vec2::new(to, y + 8.0)), link.faded(0.1));
        for step in 0..CURVE_STEPS {
            self.drawing.line(at(step), at(step + 1), link.faded(0.6));
        }
    }

    fn draw_frame(&mut self, frame: Rect) {
        let accent = self.color("accent");
        self.drawing.rounded(frame, 3.0, accent.faded(0.08), accent);
        for x in [frame.origin.x, frame.origin.x + frame.size.x] {
            self.drawing.rounded(Rect::new(x - 2.5, frame.center().y - 7.0, 5.0, 14.0), 2.0, Color::WHITE, accent);
        }
    }

    fn draw_gesture(&mut self, gesture: &Gesture) {
        if let Some(marquee) = gesture.marquee {
            self.drawing.rounded(marquee, 0.0, self.color("accent").faded(0.12), self.color("accent"));
        }
        if let Some(x) = gesture.magnet.map(|time| self.scale.x(time)) {
            self.drawing.dashes(Vec2::new(x, RULER), Vec2::new(x, self.scale.size.y), self.color("warning"));
        }
    }

    fn draw_ruler(&mut self, gesture: &Gesture) {
        let scale = self.scale;
        let muted = self.color("text_muted");
        self.drawing.fill(Rect::new(0.0, 0.0, scale.size.x, RULER), self.color("surface"));
        self.drawing.line(Vec2::new(0.0, RULER), Vec2::new(scale.size.x, RULER), self.color("border"));
        let times = |step: f64| {
            let counts = (scale.time(NAMES) / step).ceil() as u64..=(scale.time(scale.size.x) / step) as u64;
            counts.map(move |count| count as f64 * step)
        };
        for x in times(scale.step(TICK_DISTANCE)).map(|time| scale.x(time)) {
            self.drawing.line(Vec2::new(x, RULER - 3.0), Vec2::new(x, RULER), muted.faded(0.4));
        }
        for time in times(scale.step(NUMBER_DISTANCE)) {
            self.drawing.line(Vec2::new(scale.x(time), 8.0), Vec2::new(scale.x(time), RULER), muted.faded(0.4));
            let is_under_playhead =
                |moment: Moment| (-BADGE..BADGE * 2.0).contains(&(scale.x(moment.time) - scale.x(time)));
            if !self.context.tab.moment.is_some_and(is_under_playhead) {
                self.drawing.text(Vec2::new(scale.x(time) + 4.0, 2.0), number(time as f32), muted);
            }
        }
        if let Some(moment) = self.context.tab.moment {
            let x = scale.x(moment.time);
            let color = self.color(if moment.is_recording { "danger" } else { "accent" });
            self.drawing.line(Vec2::new(x, RULER / 2.0), Vec2::new(x, scale.size.y), color);
            self.drawing.badge(Vec2::new(x, RULER / 2.0), format!("{:.2}", moment.time), color);
        }
        for time in extent(&gesture.moved).into_iter().flat_map(|(first, last)| [first, last]) {
            self.drawing.badge(
                Vec2::new(scale.x(time), RULER / 2.0),
                format!("{time:.2}"),
                self.color("border_strong"),
            );
        }
    }
}
