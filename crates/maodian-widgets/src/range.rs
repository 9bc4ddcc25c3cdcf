//! A number between two limits, as `Slider`, `Progress` and `Spinner` hold one.

use maodian_core::{Kind, Ui, WidgetId};

maodian_core::properties! {
    /// For controls that show a share of a range.
    pub(crate) RANGED;
    /// The number. A value outside the range is shown at the nearer end.
    VALUE: f64 = "value", Kind::Number, "0", [NOTIFY];
    /// The value at the start.
    MIN: f64 = "min", Kind::Number, "0", [NOTIFY];
    /// The value at the end.
    MAX: f64 = "max", Kind::Number, "100", [NOTIFY];
}

/// The limits of a value. `start` may be greater than `end`.
#[derive(Clone, Copy)]
pub(crate) struct Range {
    pub start: f64,
    pub end: f64,
}

impl Range {
    pub(crate) fn of(ui: &Ui, widget: WidgetId) -> Self {
        Self { start: ui.get(widget, MIN), end: ui.get(widget, MAX) }
    }

    pub(crate) fn span(self) -> f64 {
        self.end - self.start
    }

    pub(crate) fn clamp(self, value: f64) -> f64 {
        value.max(self.start.min(self.end)).min(self.start.max(self.end))
    }

    /// Where `value` lies in the range, from 0 to 1; an empty range gives 0.
    pub(crate) fn share(self, value: f64) -> f32 {
        if self.span() == 0.0 { 0.0 } else { ((value - self.start) / self.span()).clamp(0.0, 1.0) as f32 }
    }

    /// The nearest whole number of steps from the start, or the end if that is nearer.
    pub(crate) fn snap(self, value: f64, step: f64) -> f64 {
        let value = self.clamp(value);
        let steps = ((value - self.start) / step).round();
        if !steps.is_finite() {
            return value;
        }
        let snapped = round_to(self.start + steps * step, decimals_of(step).max(decimals_of(self.start)));
        if (self.end - value).abs() < (snapped - value).abs() { self.end } else { self.clamp(snapped) }
    }
}

/// Decimals beyond this many are treated as floating-point error.
pub(crate) const MOST_DECIMALS: usize = 9;

/// How many decimals it takes to write a number.
pub(crate) fn decimals_of(number: f64) -> usize {
    let is_enough = |decimals: &usize| round_to(number, *decimals) == round_to(number, MOST_DECIMALS);
    (0..MOST_DECIMALS).find(is_enough).unwrap_or(MOST_DECIMALS)
}

/// Rounds to a number of decimals. Adding 0.0 turns a negative zero into a positive one.
pub(crate) fn round_to(number: f64, decimals: usize) -> f64 {
    format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0
}
