//! Brings a view with `paging` or `scroll-snap` to rest on a stop, whatever left it between two.

use maodian_core::{Axis, Ui, WidgetId};

use super::axis_state::{AxisState, Motion};
use super::snap::{TOLERANCE, snap_place};
use super::{PAGING, Scroller};

/// A script or a touchpad that scrolls step by step is left alone until it has paused for this many seconds.
const PAUSE: f64 = 0.1;

impl AxisState {
    /// The offsets of the pages before and after `offset`. The last page may be less than a view further on.
    pub(super) fn pages_around(&self, offset: f64) -> [f64; 2] {
        let before = if self.view > 0.0 { (self.clamp(offset) / self.view).floor() * self.view } else { offset };
        [before, self.clamp(before + self.view)]
    }

    pub(super) fn nearest_page(&self, offset: f64) -> f64 {
        let [before, after] = self.pages_around(offset);
        if offset * 2.0 > before + after { after } else { before }
    }

    fn is_between_pages(&self) -> bool {
        (self.nearest_page(self.position()) - self.position()).abs() > 1e-6
    }

    /// The offset of a page, counted from 1.
    pub(super) fn start_of_page(&self, page: i64) -> f64 {
        self.clamp((page as f64 - 1.0) * self.view)
    }

    /// Stays on the same page after a resize: the one that `before` showed at the offset `shown`, or was turning to.
    pub(super) fn keep_page(&mut self, before: &Self, shown: f64) {
        let offset = if before.motion == Motion::Rest { shown } else { before.destination() };
        let page = (before.nearest_page(offset) / before.view - 1e-6).ceil();
        self.go(page * self.view, false);
    }
}

impl Scroller {
    /// Pages are counted downwards if the view scrolls that way, and else sideways.
    pub(super) fn page_axis(&self) -> Axis {
        if self.axis_states[1].max() > 0.0 { Axis::Y } else { Axis::X }
    }

    /// The page that the view is on or is turning to, from 1.
    pub(super) fn page(&self) -> i64 {
        let axis_state = &self.axis_states[self.page_axis() as usize];
        let offset = axis_state.nearest_page(axis_state.destination());
        self.wanted_page.unwrap_or((offset / axis_state.view.max(1.0) - 1e-6).ceil() as i64 + 1)
    }

    pub(super) fn turn_to_page(&mut self, ui: &mut Ui, me: WidgetId, page: i64) {
        let axis = self.page_axis();
        let axis_state = &self.axis_states[axis as usize];
        let offset = axis_state.start_of_page(page);
        if page == self.page() {
            return;
        }
        // The content may have grown in this frame, or the view may be hidden.
        if !ui.is_shown(me) || offset < (page as f64 - 1.0) * axis_state.view || axis_state.view <= 0.0 {
            self.wanted_page = Some(page.max(1));
            ui.request_laid_out(me);
        } else {
            self.wanted_page = None;
            self.scroll_to(ui, me, axis, offset, true);
        }
    }

    /// While paging, the offset of the page that shows this point of the content.
    pub(crate) fn page_showing(&self, ui: &Ui, me: WidgetId, axis: Axis, point: f64) -> Option<f64> {
        let axis_state = &self.axis_states[axis as usize];
        let is_paging = ui.get(me, PAGING) && axis_state.view > 0.0;
        is_paging.then(|| axis_state.clamp((point / axis_state.view).floor() * axis_state.view))
    }

    fn rests_between_stops(&self, ui: &mut Ui, me: WidgetId) -> bool {
        if self.is_moving() {
            return false;
        } else if snap_place(ui, me).is_none() {
            return ui.get(me, PAGING) && self.axis_states.iter().any(AxisState::is_between_pages);
        }
        Axis::BOTH.into_iter().any(|axis| {
            let position = self.axis_states[axis as usize].position();
            (self.snapped(ui, me, axis, position, 0.0) - position).abs() > TOLERANCE
        })
    }

    /// Asks for the tick that [`settle_on_stop`](Self::settle_on_stop) needs.
    pub(super) fn watch_stops(&self, ui: &mut Ui, me: WidgetId) {
        if self.rests_between_stops(ui, me) {
            ui.request_tick(me, PAUSE);
        }
    }

    /// Turns to the nearest page or item, once nothing holds or moves the content.
    pub(super) fn settle_on_stop(&mut self, ui: &mut Ui, me: WidgetId) {
        if !self.rests_between_stops(ui, me) {
            return;
        }
        let is_held = ui.has_state(me, "pressed") || self.bars.is_pressed(ui);
        if is_held || ui.time() + 1e-6 < self.scrolled_at + PAUSE {
            ui.request_tick(me, PAUSE);
        } else {
            self.release(ui, me, [0.0; 2]);
        }
    }
}
