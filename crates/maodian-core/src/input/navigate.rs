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

    /// What keys can reach now, in tab order.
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

    fn tab_index(&self, ix: Ix) -> i64 {
        self.tree[self.tree.owner(ix)].get(TAB_INDEX)
    }

    fn focused_ix(&self) -> Option<Ix> {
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
        let mut stops = self.stops();
        let windows: Vec<Ix> = self.tree.draw_order(ROOT).collect(&self.tree);
        let is_window = |window: &Ix| self.tree.layer(*window) >= Layer::Window && self.input.modals.is_empty();
        let mut windows = windows.into_iter().rev().filter(is_window);
        if let Some(front) = windows.find(|window| stops.iter().any(|stop| self.tree.is_within(*stop, *window))) {
            stops.retain(|stop| self.tree.is_within(*stop, front));
        }
        let lost = self.input.lost_focus.take().and_then(|(path, rect)| {
            let near = path.iter().filter_map(|widget| self.tree.index(*widget)).filter(|ix| *ix != ROOT);
            let holder =
                near.into_iter().find(|holder| stops.iter().any(|stop| self.tree.is_within(*stop, *holder)))?;
            Some((holder, rect))
        });
        if let Some((holder, rect)) = lost {
            let placed: Vec<_> =
                stops.iter().filter_map(|stop| Some((*stop, self.rect_within(*stop, holder)?))).collect();
            let distance = |(_, other): &(Ix, Rect)| (other.center() - rect.center()).length();
            if let Some((stop, _)) = placed.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))) {
                return Some(stop);
            }
        }
        stops.iter().find(|ix| self.tree[self.tree.owner(**ix)].get(AUTOFOCUS)).or(stops.first()).copied()
    }

    /// While the player navigates, a modal widget that opens takes the focus.
    #[inline]
    pub(crate) fn focus_new_modal(&mut self) {
        if std::mem::take(&mut self.input.modal_is_new) && self.input.focus.is_none() && !self.input.modals.is_empty() {
            self.input.lost_focus = None;
            let first = self
                .first_stop()
                .filter(|ix| self.input.is_navigating || self.tree[self.tree.owner(*ix)].get(AUTOFOCUS));
            first.into_iter().for_each(|ix| _ = self.focus(self.tree.id(ix)));
        }
    }

    pub(super) fn tab(&mut self, backwards: bool) -> bool {
        if self.input.focus.is_none() && !backwards {
            let first = self.first_stop();
            return self.go_to(first);
        }
        let mut next = self.next_stop(backwards);
        // A virtual list may have more rows than exist.
        for container in self.containers() {
            let is_inside = |(ix, wraps): (Ix, bool)| !wraps && self.is_within(self.tree.id(ix), container);
            let way = if backwards { PadAction::Previous } else { PadAction::Next };
            if !next.is_some_and(is_inside) && self.offer_to(container, &Input::Seek(way)) {
                self.settle();
                next = self.next_stop(backwards);
            }
        }
        self.go_to(next.map(|(ix, _)| ix))
    }

    /// The stop after the focus, and whether it is round the end.
    fn next_stop(&mut self, backwards: bool) -> Option<(Ix, bool)> {
        let mut stops = self.stops();
        if backwards {
            stops.reverse();
        }
        let after = stops.iter().position(|ix| Some(*ix) == self.focused_ix()).and_then(|at| stops.get(at + 1));
        after.map(|ix| (*ix, false)).or(stops.first().map(|ix| (*ix, true)))
    }

    /// The ancestors of the focus that clip or float, innermost first, and then the screen.
    fn containers(&self) -> Path {
        let ancestors = self.focused_ix().into_iter().flat_map(|ix| self.tree.lineage(ix).skip(1));
        ancestors
            .filter(|ix| *ix == ROOT || self.tree[*ix].is(Flags::CLIPS | Flags::POPUP))
            .map(|ix| self.tree.id(ix))
            .collect()
    }

    pub(super) fn move_towards(&mut self, direction: PadAction) -> bool {
        let (axis, sign, named) = match direction {
            PadAction::Up => (Axis::Y, -1.0, NAV_UP),
            PadAction::Down => (Axis::Y, 1.0, NAV_DOWN),
            PadAction::Left => (Axis::X, -1.0, NAV_LEFT),
            PadAction::Right => (Axis::X, 1.0, NAV_RIGHT),
            _ => return false,
        };
        let Some(focus) = self.focused_ix() else {
            let first = self.first_stop();
            return self.go_to(first);
        };
        self.set_navigating(true);
        let owner = self.tree.id(self.tree.owner(focus));
        let chosen = self.get(owner, named).and_then(|target| self.find_target(owner, &target));
        if chosen.is_some_and(|widget| self.focus(widget)) {
            return true;
        }
        for container in self.containers() {
            let mut found = self.nearest(container, axis, sign);
            if found.is_none() && self.offer_to(container, &Input::Seek(direction)) {
                self.settle();
                found = self.nearest(container, axis, sign);
                self.go_to(found);
                return true;
            }
            if found.is_some() {
                return self.go_to(found);
            }
        }
        false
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
        let (container, focus) = (self.tree.index(container)?, self.focused_ix()?);
        let from = self.rect_within(focus, container).or_else(|| self.drawn_rect(self.tree.id(focus)))?;
        let scored = self
            .stops()
            .into_iter()
            .filter(|stop| *stop != focus)
            .filter_map(|stop| Some((cost(from, self.rect_within(stop, container)?, axis, sign)?, stop)));
        scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, stop)| stop)
    }
}

/// How far `to` seems from `from`, unless it doesn't lie in that direction.
fn cost(from: Rect, to: Rect, axis: Axis, sign: f32) -> Option<f32> {
    let gap = |axis: Axis| (to.origin[axis] - from.end()[axis]).max(from.origin[axis] - to.end()[axis]);
    let (offset, across) = (to.center() - from.center(), axis.other());
    let overlap_allowed = from.size[axis].min(to.size[axis]) / 2.0;
    // One that merely touches a corner is not in line with it.
    let sideways = if gap(across) > -0.5 { gap(across).max(0.0) + from.size[across] / 2.0 } else { 0.0 };
    let cost = gap(axis).max(0.0) + sideways * SIDEWAYS_COST + offset[across].abs() * 0.001;
    (offset[axis] * sign > 0.0 && gap(axis) >= -overlap_allowed).then_some(cost)
}
