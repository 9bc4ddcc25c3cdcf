//! `scroll-snap`: the offsets at which an item lies at the view's start, middle or end.

use maodian_core::{Axis, Rect, Ui, Vec2, WidgetId, props};

use super::{PAGING, Role, SCROLL_SNAP, ScrollSnap, Scroller};
use crate::controls::{is_a, is_mirrored};

/// An offset this near to a stop is on it.
pub(super) const TOLERANCE: f64 = 1e-3;

/// Where an item starts and ends in the content, with the view's padding around it.
pub(crate) type Span = [f64; 2];

/// The lines of a virtual list that exist. The others are taken to follow at even steps.
#[derive(Default)]
pub(super) struct KnownLines {
    spans: Vec<Span>,
    step: f64,
}

/// Where in the view items come to rest, from 0 at its start to 1 at its end. Pages take precedence.
#[inline]
pub(crate) fn snap_place(ui: &Ui, me: WidgetId) -> Option<f64> {
    let place = match ui.get(me, SCROLL_SNAP) {
        ScrollSnap::None => return None,
        ScrollSnap::Start => 0.0,
        ScrollSnap::Center => 0.5,
        ScrollSnap::End => 1.0,
    };
    (!ui.get(me, PAGING)).then_some(place)
}

impl Scroller {
    /// For a list that snaps: tells where its lines are, and how far apart the others usually lie.
    pub(crate) fn set_known_lines(&mut self, ui: &mut Ui, me: WidgetId, spans: Vec<Span>, step: f64) {
        self.known_lines = KnownLines { spans, step };
        self.watch_stops(ui, me);
    }

    /// The stop at or before `offset` if `way` is negative, at or after it if it is positive, and else the nearest.
    /// A view that doesn't snap can stop anywhere.
    pub(crate) fn snapped(&self, ui: &mut Ui, me: WidgetId, axis: Axis, offset: f64, way: f64) -> f64 {
        let Some(place) = snap_place(ui, me) else { return offset };
        let axis_state = &self.axis_states[axis as usize];
        let offset = axis_state.clamp(offset);
        let [before, after] = self.stops_around(ui, me, axis, offset, place).map(|stop| axis_state.clamp(stop));
        let nearest = if offset * 2.0 > before + after { after } else { before };
        if way == 0.0 || (nearest - offset).abs() < TOLERANCE {
            nearest
        } else if way < 0.0 {
            before
        } else {
            after
        }
    }

    /// The stop nearest to `delta` further on from `from`, but at least the next one.
    pub(super) fn stop_after_step(&self, ui: &mut Ui, me: WidgetId, axis: Axis, from: f64, delta: f64) -> f64 {
        let nearest = self.snapped(ui, me, axis, from + delta, 0.0);
        let has_moved = (nearest - from) * delta.signum() > TOLERANCE;
        if has_moved { nearest } else { self.snapped(ui, me, axis, from + delta, delta) }
    }

    fn stops_around(&self, ui: &mut Ui, me: WidgetId, axis: Axis, offset: f64, place: f64) -> [f64; 2] {
        let view = self.axis_states[axis as usize].view;
        let spans = match self.growing_axis {
            Some(along) if along == axis => self.known_lines.spans.clone(),
            None if self.role == Role::Widgets => self.child_spans(ui, me, axis),
            _ => Vec::new(),
        };
        // All of an item that is larger than the view must be reachable, so the view may rest anywhere inside it.
        if spans.is_empty() || spans.iter().any(|[start, end]| (*start..=end - view).contains(&offset)) {
            return [offset; 2];
        }
        let stops = spans.iter().flat_map(|[start, end]| {
            let spare = view - (end - start);
            if spare < 0.0 { [*start, end - view] } else { [start - spare * place; 2] }
        });
        let before = stops.clone().filter(|stop| *stop <= offset).reduce(f64::max);
        let after = stops.filter(|stop| *stop > offset).reduce(f64::min);
        let step = self.known_lines.step;
        match (before, after) {
            (Some(known), None) | (None, Some(known)) if step > 0.0 => {
                let before = known + ((offset - known) / step).floor() * step;
                [before, before + step]
            }
            _ => [before.unwrap_or(0.0), after.unwrap_or(f64::INFINITY)],
        }
    }

    /// The items of a `ScrollView` are its children, and the rows of a `Repeat` among them.
    fn child_spans(&self, ui: &mut Ui, me: WidgetId, axis: Axis) -> Vec<Span> {
        let mut rects = Vec::new();
        let mut holders = vec![(me, Vec2::ZERO)];
        while let Some((holder, corner)) = holders.pop() {
            for child in ui.children(holder).filter(|child| ui.is_shown(*child)).collect::<Vec<_>>() {
                let rect = ui.local_rect(child).unwrap_or_default().offset(corner);
                if is_a(ui, child, "Repeat") { holders.push((child, rect.origin)) } else { rects.push(rect) }
            }
        }
        let mirror_width = (axis == Axis::X && is_mirrored(ui, me)).then(|| self.view_size(ui).x);
        let padding = ui.get(me, props::PADDING);
        let zoom = ui.get(self.content(), props::SCALE)[axis];
        let span = |rect: Rect| {
            let start = mirror_width.map_or(rect.origin[axis], |width| width - rect.end().x);
            [start - padding.start()[axis], start + rect.size[axis] + padding.end()[axis]]
        };
        rects.into_iter().map(|rect| span(rect).map(|edge| f64::from(edge * zoom))).collect()
    }
}
