//! Which times and lanes are in view, and where each is drawn.

use maodian::{Rect, Vec2};
use maodian_document::NodeId;

use super::lanes::lanes;
use super::widgets::Widgets;
use crate::context::handles::Handles;
use crate::context::{Context, keys};
use crate::model::changes::Changes;

pub(super) const NAMES: f32 = 150.0;
pub(super) const RULER: f32 = 22.0;
pub(super) const LANE: f32 = 24.0;
/// The height of the scroll bar that a zoomed timeline has.
pub(super) const BAR: f32 = 10.0;
const MARGIN: f32 = 20.0;
/// The seconds that can be in view at once.
const SPANS: (f64, f64) = (0.1, 3600.0);
const STEPS: [f64; 12] = [0.01, 0.05, 0.1, 0.2, 0.5, 1.0, 5.0, 10.0, 30.0, 60.0, 300.0, 600.0];

#[derive(Default)]
struct Viewport {
    scrolled: f32,
    /// Once the user has zoomed a timeline: which one, the first time in view, and how many seconds are.
    zoomed: Option<(NodeId, f64, f64)>,
}

#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub(super) size: Vec2,
    pub(super) start: f64,
    pub(super) span: f64,
    /// The time up to which one can scroll.
    end: f64,
    scrolled: f32,
}

impl Scale {
    pub(super) fn of(context: &mut Context) -> Self {
        let size = context.ui.rect(Widgets::of(context).lanes).unwrap_or_default().size;
        let timeline = context.timeline();
        // The whole timeline, with room to add to it, in half seconds.
        let whole = (timeline.map_or(0.0, keys::duration) * 2.0 + 0.25).ceil().max(2.0) / 2.0;
        let timeline = timeline.map(|timeline| timeline.id());
        let most = (lanes(context).len() as f32 * LANE + RULER + BAR - size.y).max(0.0);
        let view = context.state::<Viewport>();
        view.scrolled = view.scrolled.clamp(0.0, most);
        view.zoomed.take_if(|(zoomed, ..)| Some(*zoomed) != timeline);
        let (start, span) = view.zoomed.map_or((0.0, whole), |(_, start, span)| (start, span));
        Self { size, start: start.min(whole - span).max(0.0), span, end: whole.max(span), scrolled: view.scrolled }
    }

    fn width(self) -> f32 {
        (self.size.x - NAMES - MARGIN * 2.0).max(1.0)
    }

    /// The seconds that a distance stands for.
    pub(super) fn seconds(self, distance: f32) -> f64 {
        f64::from(distance / self.width()) * self.span
    }

    pub(super) fn x(self, time: f64) -> f32 {
        NAMES + MARGIN + ((time - self.start) / self.span) as f32 * self.width()
    }

    pub(super) fn time(self, x: f32) -> f64 {
        (self.start + self.seconds(x - NAMES - MARGIN)).max(0.0)
    }

    pub(super) fn middle(self, lane: usize) -> f32 {
        RULER + (lane as f32 + 0.5) * LANE - self.scrolled
    }

    /// The number that a lane at this height would have.
    pub(super) fn lane_at(self, y: f32) -> Option<usize> {
        (y > RULER).then(|| ((y - RULER + self.scrolled) / LANE) as usize)
    }

    /// The shortest round time that is at least `distance` long.
    pub(super) fn step(self, distance: f32) -> f64 {
        STEPS.into_iter().find(|step| *step >= self.seconds(distance)).unwrap_or(self.span / 4.0)
    }

    /// The scroll bar's thumb, unless everything is in view.
    pub(super) fn thumb(self) -> Option<Rect> {
        let along = |time: f64| NAMES + MARGIN + (time / self.end) as f32 * self.width();
        let (left, right) = (along(self.start), along(self.start + self.span));
        (self.span < self.end).then(|| Rect::new(left, self.size.y - BAR + 2.0, (right - left).max(BAR), BAR - 4.0))
    }

    /// Scrolls as far as the thumb is dragged from where it is in this scale.
    pub(super) fn drag_thumb(self, context: &mut Context, distance: f32) {
        self.show(context, self.start + self.seconds(distance) * self.end / self.span, self.span);
    }

    fn show(self, context: &mut Context, start: f64, span: f64) {
        let timeline = context.timeline().map(|timeline| timeline.id());
        context.state::<Viewport>().zoomed = timeline.map(|timeline| (timeline, start.max(0.0), span));
        context.changed(Changes::OVERLAY);
    }

    /// Enlarges by `factor`, and keeps the time `fixed` where it is.
    pub(super) fn zoom(self, context: &mut Context, factor: f64, fixed: f64) {
        let span = (self.span / factor).clamp(SPANS.0, SPANS.1);
        let fixed = fixed.clamp(self.start, self.start + self.span);
        self.show(context, fixed - (fixed - self.start) * span / self.span, span);
    }

    pub(super) fn scroll(self, context: &mut Context, distance: Vec2) {
        context.state::<Viewport>().scrolled += distance.y;
        context.changed(Changes::OVERLAY);
        if distance.x != 0.0 && self.span < self.end {
            self.show(context, self.start + self.seconds(distance.x), self.span);
        }
    }
}

/// Shows the whole timeline, however long it becomes.
pub(super) fn fit(context: &mut Context) {
    context.state::<Viewport>().zoomed = None;
    context.changed(Changes::OVERLAY);
}
