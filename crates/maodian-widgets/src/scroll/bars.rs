//! A view's side of its bars: its own two, and those that are `for` it.

use std::cell::Cell;
use std::rc::Rc;

use maodian_core::{Axis, Length, Opaque, Result, Side, Ui, Value, WidgetId, props};

use super::bar::{Gauges, ORIENTATION, Orientation, ScrollBar};
use super::course::Course;
use super::{BAR_PLACE, BarPlace, SCROLL_AXES, SCROLL_BARS, ScrollAxes, ScrollBars};

pub(super) const SIZES: [maodian_core::Property<Option<Length>>; 2] = [props::WIDTH, props::HEIGHT];

#[derive(Default)]
pub(super) struct Bars {
    /// By axis. They are made when they are first needed.
    own: [Option<WidgetId>; 2],
    is_shown: [bool; 2],
    attached: Vec<WidgetId>,
    gauges: Gauges,
    /// The sizes at which a bar beside the content was last taken away, until that has proved right.
    trials: [Option<[f64; 3]>; 2],
    is_active: bool,
    pub is_forbidden: bool,
}

impl Bars {
    pub(super) fn attach(&mut self, ui: &mut Ui, me: WidgetId, bar: WidgetId) -> Value {
        if !self.attached.contains(&bar) {
            self.attached.push(bar);
        }
        ui.request_laid_out(me);
        Value::Opaque(Opaque(self.gauges.clone() as Rc<Cell<_>>))
    }

    /// Shows and hides the view's own bars. Returns the width and height that they take from the viewport.
    pub(super) fn arrange(&mut self, ui: &mut Ui, me: WidgetId, courses: &[Course; 2]) -> [f32; 2] {
        self.attached
            .retain(|bar| ui.is_alive(*bar) && ui.with(*bar, |bar: &mut ScrollBar, _| bar.is_for(me)).unwrap_or(true));
        let is_beside = ui.get(me, BAR_PLACE) == BarPlace::Beside;
        let mut thickness = [0.0; 2];
        for axis in Axis::BOTH {
            let at = axis as usize;
            let is_needed = self.is_needed(ui, me, axis, courses) || is_beside && self.is_in_doubt(at, courses);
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
            let rest = Length::new(1.0, -thickness[1 - at]);
            self.own[at].into_iter().for_each(|bar| ui.put(bar, SIZES[at], rest));
        }
        if is_beside { [thickness[1], thickness[0]] } else { [0.0; 2] }
    }

    fn is_needed(&self, ui: &mut Ui, me: WidgetId, axis: Axis, courses: &[Course; 2]) -> bool {
        let (axes, overflows) = (ui.get(me, SCROLL_AXES), courses[axis as usize].max() > 0.0);
        axes.has(axis)
            && !self.is_forbidden
            && match ui.get(me, SCROLL_BARS) {
                ScrollBars::Auto => overflows && !self.attached.iter().any(|bar| super::bar::axis_of(ui, *bar) == axis),
                ScrollBars::Always => overflows || axis == Axis::Y || axes == ScrollAxes::Horizontal,
                ScrollBars::Never => false,
            }
    }

    /// Whether a bar that seems needless has to stay: the content may fit only because the bar narrows it.
    fn is_in_doubt(&mut self, at: usize, courses: &[Course; 2]) -> bool {
        let sizes = [courses[at].extent, courses[at].view, courses[1 - at].view];
        if self.is_shown[at] {
            return self.trials[at].replace(sizes) == Some(sizes);
        }
        self.trials[at].take_if(|trial| trial[2] != sizes[2]);
        false
    }

    fn make(&self, ui: &mut Ui, me: WidgetId, axis: Axis) -> Result<WidgetId> {
        let (name, side, orientation) = match axis {
            Axis::X => ("bar-x", Side::BottomLeft, Orientation::Horizontal),
            Axis::Y => ("bar-y", Side::TopRight, Orientation::Vertical),
        };
        let bar = ui.add_part(me, "ScrollBar", name)?;
        ui.with(bar, |bar: &mut ScrollBar, _| bar.link(me, self.gauges.clone()));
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

    /// Moves the thumbs. A bar that is running moves its own when it is done.
    pub(super) fn show(&self, ui: &mut Ui, courses: &[Course; 2]) {
        if self.gauges.replace(*courses) != *courses {
            self.all().for_each(|id| _ = ui.with(id, |bar: &mut ScrollBar, ui| bar.place_thumb(ui, id)));
        }
    }

    pub(super) fn set_active(&mut self, ui: &mut Ui, is_active: bool) {
        if std::mem::replace(&mut self.is_active, is_active) != is_active {
            self.all().for_each(|bar| _ = ui.set_state(bar, "scrolling", is_active));
        }
    }
}
