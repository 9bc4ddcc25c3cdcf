//! Moving the focus: in tab order, and by direction.

use maodian_value::{Axis, Rect, WidgetId};

use super::Path;
use crate::props::{AUTOFOCUS, NAV_DOWN, NAV_LEFT, NAV_RIGHT, NAV_UP, TAB_INDEX};
use crate::tree::{Flags, Ix, ROOT};
use crate::{Input, Layer, PadAction, Ui};

/// A widget that is off to the side counts as this many times further away.
const SIDEWAYS_COST: f32 = 3.0;

impl Ui {
    /// Moves the focus as an arrow key or the gamepad does, or gives it to a first widget. Returns whether it did, or
    /// scrolled instead.
    pub fn navigate(&mut self, direction: PadAction) -> bool {
        self.handle_input(|ui| ui.move_towards(direction))
    }

    /// The widgets that can take the focus now, in tab order.
    fn stops(&mut self) -> Vec<Ix> {
        let modal = self.top_modal();
        let mut stops: Vec<Ix> = self.focusables(modal.unwrap_or(ROOT)).collect();
        if let Some(opening) = modal.and_then(|modal| self.opening_of(modal)) {
            stops.splice(..0, self.focusables(opening));
        }
        stops.retain(|ix| self.tab_index(*ix) >= 0 || self.input.focus == Some(self.tree.id(*ix)));
        stops.sort_by_key(|ix| self.tab_index(*ix).max(0));
        stops
    }

    /// Tab never enters an add-on, whose field could otherwise come between the game's account and password.
    fn tab_stops(&mut self) -> Vec<Ix> {
        let mut stops = self.stops();
        let focused_add_on = self.focused_ix().and_then(|focus| self.tree[focus].scope.add_on());
        stops.retain(|stop| self.tree[*stop].scope.add_on().is_none_or(|add_on| Some(add_on) == focused_add_on));
        stops
    }

    pub(super) fn tab_index(&self, ix: Ix) -> i64 {
        self.tree[self.tree.owner(ix)].get(TAB_INDEX)
    }

    pub(super) fn focused_ix(&self) -> Option<Ix> {
        self.tree.index(self.input.focus?)
    }

    fn go_to(&mut self, stop: Option<Ix>) -> bool {
        stop.is_some_and(|ix| {
            self.set_navigating(true);
            self.focus(self.tree.id(ix))
        })
    }

    /// Where the focus starts: in the front window, on an `autofocus` widget, near where it was lost, or first.
    fn first_stop(&mut self) -> Option<Ix> {
        let mut stops = Some(self.tab_stops()).filter(|stops| !stops.is_empty()).unwrap_or_else(|| self.stops());
        let windows: Vec<Ix> = self.tree.draw_order(ROOT).collect(&self.tree);
        let is_window = |window: &Ix| self.tree.layer(*window) >= Layer::Window && self.input.modals.is_empty();
        let mut windows = windows.into_iter().rev().filter(is_window);
        if let Some(front) = windows.find(|window| stops.iter().any(|stop| self.tree.is_within(*stop, *window))) {
            stops.retain(|stop| self.tree.is_within(*stop, front));
        }
        if let Some(stop) = self.nearest_to_lost_focus(&stops) {
            return Some(stop);
        }
        stops.iter().find(|ix| self.tree[self.tree.owner(**ix)].get(AUTOFOCUS)).or(stops.first()).copied()
    }

    /// The stops in the innermost of the lost widget's ancestors that has any, each with its rectangle.
    fn stops_around_lost_focus(&mut self, stops: &[Ix]) -> Vec<(Ix, Rect)> {
        // Once a whole window is gone, its old position is no guide to where the focus should go.
        let counts = |holder: &Ix| *holder != ROOT || self.lost_item().is_some();
        let has_stops = |holder: &Ix| stops.iter().any(|stop| self.tree.is_within(*stop, *holder));
        let Some(holder) = self.ancestors_of_lost_focus().filter(counts).find(has_stops) else { return Vec::new() };
        stops.iter().filter_map(|stop| Some((*stop, self.rect_within(*stop, holder)?))).collect()
    }

    fn nearest_to_lost_focus(&mut self, stops: &[Ix]) -> Option<Ix> {
        let lost = self.rect_of_lost_focus()?;
        let distance = |(_, rect): &(Ix, Rect)| (rect.center() - lost.center()).length();
        let nearest =
            self.stops_around_lost_focus(stops).into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map(|(stop, _)| stop)
    }

    /// The stop that has moved up into the place of a lost item, if a step in this direction would have reached it.
    fn successor_of_lost_item(&mut self, axis: Axis, sign: f32) -> Option<Ix> {
        let widget = self.lost_item()?.widget;
        let is_mirrored = self.tree[self.ancestors_of_lost_focus().next()?].inherited.mirrored;
        let forwards = if axis == Axis::X && is_mirrored { -1.0 } else { 1.0 };
        if sign != forwards || self.is_shown(widget) {
            return None;
        }
        let lost = self.rect_of_lost_focus()?;
        let stops = self.stops();
        // A stop has taken the place only if it covers the first half of it.
        let mut start = lost.center();
        start[axis] -= sign * lost.size[axis] / 4.0;
        let first_half = Rect::between(start - lost.size / 4.0, start + lost.size / 4.0);
        let mut around = self.stops_around_lost_focus(&stops).into_iter();
        around.find(|(_, rect)| !rect.intersection(first_half).is_empty()).map(|(stop, _)| stop)
    }

    /// While the player navigates, a modal widget that opens takes the focus.
    #[inline]
    pub(crate) fn focus_new_modal(&mut self) {
        if std::mem::take(&mut self.input.modal_is_new) && self.input.focus.is_none() && !self.input.modals.is_empty() {
            let first = self
                .first_stop()
                .filter(|ix| self.input.is_navigating || self.tree[self.tree.owner(*ix)].get(AUTOFOCUS));
            if let Some(ix) = first {
                _ = self.focus(self.tree.id(ix));
            }
        }
    }

    pub(super) fn tab(&mut self, backwards: bool) -> bool {
        if self.input.focus.is_none() && !backwards && !self.has_lost_place_in_order() {
            let first = self.first_stop();
            return self.go_to(first);
        }
        let mut next = self.next_stop(backwards);
        // A virtual list may have more rows than exist.
        for container in self.containers() {
            let is_inside = |(ix, wraps): (Ix, bool)| !wraps && self.is_within(self.tree.id(ix), container);
            let way = if backwards { PadAction::Previous } else { PadAction::Next };
            if !next.is_some_and(is_inside) && self.seek_in(container, way) {
                self.settle();
                next = self.next_stop(backwards);
            }
        }
        self.go_to(next.map(|(ix, _)| ix))
    }

    fn has_lost_place_in_order(&mut self) -> bool {
        let stops = self.stops();
        self.stops_before_lost_item(&stops).is_some()
    }

    /// The stop after the focus, or after where it was, and whether the order wrapped around to reach it.
    fn next_stop(&mut self, backwards: bool) -> Option<(Ix, bool)> {
        let stops = self.tab_stops();
        let (before, after) = match stops.iter().position(|ix| Some(*ix) == self.focused_ix()) {
            Some(at) => (&stops[..at], &stops[at + 1..]),
            None => self.stops_before_lost_item(&stops).map(|count| stops.split_at(count)).unwrap_or_default(),
        };
        let (next, round_the_end) =
            if backwards { (before.last(), stops.last()) } else { (after.first(), stops.first()) };
        next.map(|ix| (*ix, false)).or(round_the_end.map(|ix| (*ix, true)))
    }

    /// The ancestors of the focus that clip or float, innermost first, and then the screen.
    fn containers(&self) -> Path {
        let ancestors = self.focused_ix().into_iter().flat_map(|ix| self.tree.lineage(ix).skip(1));
        ancestors
            .chain(self.ancestors_of_lost_focus())
            .filter(|ix| *ix == ROOT || self.tree[*ix].is(Flags::CLIPS | Flags::POPUP))
            .map(|ix| self.tree.id(ix))
            .collect()
    }

    /// Asks a container for more stops. A viewport, which is a part that lies directly in its owner, leaves that to it.
    fn seek_in(&mut self, container: WidgetId, way: PadAction) -> bool {
        let viewport = self.tree.index(container).filter(|ix| self.tree.owner(*ix) == self.tree[*ix].parent);
        let owner = viewport.map(|ix| self.tree.id(self.tree[ix].parent));
        [Some(container), owner].into_iter().flatten().any(|widget| self.offer_to(widget, &Input::Seek(way)))
    }

    pub(super) fn move_towards(&mut self, direction: PadAction) -> bool {
        let (axis, sign, named) = match direction {
            PadAction::Up => (Axis::Y, -1.0, NAV_UP),
            PadAction::Down => (Axis::Y, 1.0, NAV_DOWN),
            PadAction::Left => (Axis::X, -1.0, NAV_LEFT),
            PadAction::Right => (Axis::X, 1.0, NAV_RIGHT),
            _ => return false,
        };
        let Some(from) = self.input.focus.or(self.lost_item().map(|place| place.widget)) else {
            let first = self.first_stop();
            return self.go_to(first);
        };
        self.set_navigating(true);
        let owner = self.tree.index(from).map_or(from, |ix| self.tree.id(self.tree.owner(ix)));
        let chosen = self.get(owner, named).and_then(|target| self.find_target(owner, &target));
        if chosen.is_some_and(|widget| self.focus(widget)) {
            return true;
        }
        if let Some(successor) = self.successor_of_lost_item(axis, sign) {
            return self.go_to(Some(successor));
        }
        for container in self.containers() {
            let mut found = self.nearest(container, axis, sign);
            if found.is_none() && self.seek_in(container, direction) {
                self.settle();
                found = self.nearest(container, axis, sign);
                self.go_to(found);
                return true;
            }
            if found.is_some() {
                return self.go_to(found);
            }
        }
        // If there is no stop in that direction, a lost focus returns to the nearest one.
        let stops = if self.input.focus.is_none() { self.stops() } else { Vec::new() };
        let nearby = self.nearest_to_lost_focus(&stops);
        self.go_to(nearby)
    }

    /// What shows of a widget inside `container`, if it is in it. The container's own clip doesn't count.
    fn rect_within(&mut self, ix: Ix, container: Ix) -> Option<Rect> {
        let lineage: Vec<Ix> = self.tree.lineage(ix).take_while(|at| *at != container).collect();
        let mut rect = self.drawn_rect(self.tree.id(ix)).filter(|_| self.tree.is_within(ix, container))?;
        for pair in lineage.windows(2) {
            if self.tree[pair[0]].is(Flags::POPUP) {
                break;
            }
            if self.tree[pair[1]].is(Flags::CLIPS) {
                rect = rect.intersection(self.drawn_rect(self.tree.id(pair[1]))?);
            }
        }
        Some(rect).filter(|rect| !rect.is_empty())
    }

    fn nearest(&mut self, container: WidgetId, axis: Axis, sign: f32) -> Option<Ix> {
        let container = self.tree.index(container)?;
        let focus = self.focused_ix();
        let from = match focus {
            Some(focus) => self.rect_within(focus, container).or_else(|| self.drawn_rect(self.tree.id(focus)))?,
            None => self.rect_of_lost_focus()?,
        };
        let scored = self
            .stops()
            .into_iter()
            .filter(|stop| Some(*stop) != focus)
            .filter_map(|stop| Some((cost(from, self.rect_within(stop, container)?, axis, sign)?, stop)));
        scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, stop)| stop)
    }
}

/// How far `to` seems from `from`, unless it doesn't lie in that direction.
fn cost(from: Rect, to: Rect, axis: Axis, sign: f32) -> Option<f32> {
    let gap = |axis: Axis| (to.origin[axis] - from.end()[axis]).max(from.origin[axis] - to.end()[axis]);
    let offset = to.center() - from.center();
    let across = axis.other();
    let overlap_allowed = from.size[axis].min(to.size[axis]) / 2.0;
    // One that merely touches a corner is not in line with it.
    let sideways = if gap(across) > -0.5 { gap(across).max(0.0) + from.size[across] / 2.0 } else { 0.0 };
    let cost = gap(axis).max(0.0) + sideways * SIDEWAYS_COST + offset[across].abs() * 0.001;
    (offset[axis] * sign > 0.0 && gap(axis) >= -overlap_allowed).then_some(cost)
}
