//! Pull to refresh.

use maodian_core::{Event, Length, Result, Ui, WidgetId, props};

use super::axis_state::Motion;
use super::{PULL_TO_REFRESH, REFRESHING, Scroller};

/// How far the content has to be pulled, and where it then waits.
const DISTANCE: f64 = 56.0;
const DEGREES_A_SECOND: f64 = 400.0;

impl Scroller {
    /// Starts a refresh if the content was let go far enough down.
    pub(super) fn refresh_if_pulled(&mut self, ui: &mut Ui, me: WidgetId) {
        if self.axis_states[1].offset <= -DISTANCE && ui.get(me, PULL_TO_REFRESH) && ui.edit(me, REFRESHING, true) {
            self.axis_states[1].start_margin = DISTANCE;
            ui.emit(Event::new("refresh", me).without_bubbling());
        }
    }

    pub(super) fn refreshing_changed(&mut self, ui: &mut Ui, me: WidgetId) {
        let axis_state = &mut self.axis_states[1];
        axis_state.start_margin = if ui.get(me, REFRESHING) { DISTANCE } else { 0.0 };
        if axis_state.offset <= 0.0 && self.drag.is_none() {
            axis_state.motion = Motion::Spring(-axis_state.start_margin);
        }
        self.keep_moving(ui, me);
    }

    pub(super) fn show_indicator(&mut self, ui: &mut Ui, me: WidgetId) {
        let pulled = -self.axis_states[1].offset;
        let is_refreshing = self.axis_states[1].start_margin > 0.0;
        let is_shown = pulled > 0.0 && (is_refreshing || ui.get(me, PULL_TO_REFRESH));
        if is_shown && self.indicator.is_none() {
            let made = make_indicator(ui, self.viewport());
            self.indicator = ui.report_failure(made);
        }
        let Some(indicator) = self.indicator else { return };
        ui.put(indicator, props::VISIBLE, is_shown);
        if is_shown {
            let turn = pulled * 4.0 + if is_refreshing { ui.time() * DEGREES_A_SECOND } else { 0.0 };
            ui.put(indicator, props::POS, [0.0, (pulled - DISTANCE / 2.0) as f32].map(Length::units));
            ui.put(indicator, props::ROTATE, turn % 360.0);
            ui.put(indicator, props::OPACITY, pulled / DISTANCE);
            for (state, is_on) in [("ready", pulled >= DISTANCE && !is_refreshing), ("refreshing", is_refreshing)] {
                let set = ui.set_state(indicator, state, is_on);
                ui.report_failure(set);
            }
            self.keep_moving(ui, me);
        }
    }
}

fn make_indicator(ui: &mut Ui, viewport: WidgetId) -> Result<WidgetId> {
    let indicator = ui.add_part(viewport, "Panel", "refresh")?;
    ui.add_part(indicator, "Panel", "refresh-dot")?;
    ui.set(indicator, props::SIDE, "top")?;
    ui.set(indicator, props::PIVOT, "center")?;
    Ok(indicator)
}
