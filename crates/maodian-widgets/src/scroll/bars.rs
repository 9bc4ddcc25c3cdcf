//! Manages a view's scroll bars: its own two, and those whose `for` names it.

use std::cell::Cell;
use std::rc::Rc;

use maodian_core::{Axis, Length, Opaque, Result, Side, Ui, Value, WidgetId, props};

use super::axis_state::AxisState;
use super::bar::{ORIENTATION, Orientation, ScrollBar, SharedAxisStates};
use super::{BAR_PLACE, BarPlace, SCROLL_AXES, SCROLL_BARS, ScrollAxes, ScrollBars};

pub(super) const SIZES: [maodian_core::Property<Option<Length>>; 2] = [props::WIDTH, props::HEIGHT];

#[derive(Default)]
pub(super) struct Bars {
    /// The view's own bars by axis, created when they are first needed.
    own: [Option<WidgetId>; 2],
    is_shown: [bool; 2],
    attached: Vec<WidgetId>,
    shared_states: SharedAxisStates,
    /// By axis, the content and view sizes at which a bar beside the content was last removed.
    removed_at_sizes: [Option<[f64; 3]>; 2],
    is_active: bool,
    pub are_disabled: bool,
    /// The axis along which the content would fit if the bar beside it went.
    pub needless: Option<Axis>,
    /// The room at the top that the vertical bar leaves to a header.
    pub top: Option<f32>,
}

impl Bars {
    pub(super) fn attach(&mut self, ui: &mut Ui, me: WidgetId, bar: WidgetId) -> Value {
        if !self.attached.contains(&bar) {
            self.attached.push(bar);
        }
        ui.request_laid_out(me);
        Value::Opaque(Opaque(self.shared_states.clone() as Rc<Cell<_>>))
    }

    /// Shows and hides the view's own bars. Returns the width and height that they take from the viewport.
    pub(super) fn arrange(&mut self, ui: &mut Ui, me: WidgetId, axis_states: &[AxisState; 2]) -> [f32; 2] {
        self.attached
            .retain(|bar| ui.is_alive(*bar) && ui.with(*bar, |bar: &mut ScrollBar, _| bar.is_for(me)).unwrap_or(true));
        let is_beside = ui.get(me, BAR_PLACE) == BarPlace::Beside;
        let mut thickness = [0.0; 2];
        for axis in Axis::BOTH {
            let at = axis as usize;
            let is_needed =
                self.is_needed(ui, me, axis, axis_states) || is_beside && self.may_still_be_needed(at, axis_states);
            if std::mem::replace(&mut self.is_shown[at], is_needed) != is_needed && is_beside {
                ui.request_laid_out(me);
            }
            if is_needed && self.own[at].is_none() {
                let made = self.make(ui, me, axis);
                self.own[at] = ui.report_failure(made);
            }
            if let Some(bar) = self.own[at] {
                ui.put(bar, props::VISIBLE, is_needed);
                let across = ui.get(bar, SIZES[1 - at]).map_or(super::bar::THICKNESS, |length| length.units);
                thickness[at] = if is_needed { across } else { 0.0 };
            }
        }
        for at in 0..2 {
            let top = if at == 1 { self.top.unwrap_or(0.0) } else { 0.0 };
            let rest = Length::new(1.0, -thickness[1 - at] - top);
            if let Some(bar) = self.own[at] {
                ui.put(bar, SIZES[at], rest);
                if at == 1 && self.top.is_some() {
                    ui.put(bar, props::POS, [0.0, top]);
                }
            }
        }
        if is_beside { [thickness[1], thickness[0]] } else { [0.0; 2] }
    }

    fn is_needed(&self, ui: &mut Ui, me: WidgetId, axis: Axis, axis_states: &[AxisState; 2]) -> bool {
        let axes = ui.get(me, SCROLL_AXES);
        // Content that loops has no ends for a bar to show.
        let state = &axis_states[axis as usize];
        let overflows = state.max() > 0.0 && !state.loops && self.needless != Some(axis);
        axes.has(axis)
            && !self.are_disabled
            && match ui.get(me, SCROLL_BARS) {
                ScrollBars::Auto => overflows && !self.attached.iter().any(|bar| super::bar::axis_of(ui, *bar) == axis),
                ScrollBars::Always => overflows || axis == Axis::Y || axes == ScrollAxes::Horizontal,
                ScrollBars::Never => false,
            }
    }

    /// Whether to keep a bar although the content fits. The content may fit only because the bar narrows it, which
    /// shows when removing the bar at the same sizes has already brought it back.
    fn may_still_be_needed(&mut self, at: usize, axis_states: &[AxisState; 2]) -> bool {
        let sizes = [axis_states[at].extent, axis_states[at].view, axis_states[1 - at].view];
        if self.is_shown[at] {
            return self.removed_at_sizes[at].replace(sizes) == Some(sizes);
        }
        self.removed_at_sizes[at].take_if(|removed_at| removed_at[2] != sizes[2]);
        false
    }

    fn make(&self, ui: &mut Ui, me: WidgetId, axis: Axis) -> Result<WidgetId> {
        let (name, side, orientation) = match axis {
            Axis::X => ("bar-x", Side::BottomLeft, Orientation::Horizontal),
            Axis::Y => ("bar-y", Side::TopRight, Orientation::Vertical),
        };
        let bar = ui.add_part(me, "ScrollBar", name)?;
        ui.with(bar, |bar: &mut ScrollBar, _| bar.link(me, self.shared_states.clone()));
        ui.set(bar, props::SIDE, side)?;
        ui.set(bar, ORIENTATION, orientation)?;
        Ok(bar)
    }

    fn all(&self) -> impl Iterator<Item = WidgetId> + '_ {
        let own = self.own.iter().zip(self.is_shown).filter_map(|(bar, is_shown)| bar.filter(|_| is_shown));
        own.chain(self.attached.iter().copied())
    }

    pub(super) fn is_pressed(&self, ui: &Ui) -> bool {
        self.all().any(|bar| ui.has_state(bar, "pressed"))
    }

    /// Moves the thumbs. A bar whose own code is running is skipped, and moves its thumb afterwards.
    pub(super) fn show(&self, ui: &mut Ui, axis_states: &[AxisState; 2]) {
        if self.shared_states.replace(*axis_states) != *axis_states {
            for id in self.all() {
                _ = ui.with(id, |bar: &mut ScrollBar, ui| bar.place_thumb(ui, id));
            }
        }
    }

    pub(super) fn set_active(&mut self, ui: &mut Ui, is_active: bool) {
        if std::mem::replace(&mut self.is_active, is_active) != is_active {
            for bar in self.all() {
                _ = ui.set_state(bar, "scrolling", is_active);
            }
        }
    }
}
