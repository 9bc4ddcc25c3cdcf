//! A bar that shows how full something is.

use maodian_core::props::VISIBLE;
use maodian_core::{
    AccessibleRole, FillFrom, Kind, Length, PropertyKey, Result, Ui, Widget, WidgetId, WidgetType, props,
};

use crate::controls::{LABEL, LABELLED, set_state, show_text};
use crate::image::FILL;
use crate::range::{RANGED, Range, VALUE};

maodian_core::properties! {
    PROGRESS;
    /// Shows a block that sweeps to and fro instead of the value, in the state `indeterminate`.
    INDETERMINATE: bool = "indeterminate", Kind::Bool, "false", [NOTIFY];
    /// Where the bar starts, and so which way it grows. Left and right swap in a mirrored layout.
    FILL_FROM: FillFrom = "fill-from", FillFrom::KIND, "left", [NOTIFY];
}

const SWEEP_SECONDS: f64 = 1.6;
/// The sweeping block's share of the width.
const BLOCK: f32 = 0.3;

pub(crate) fn widget_type() -> WidgetType {
    WidgetType::new("Progress", "Shows a share of a range, such as health or loading, as a bar.", Progress::default)
        .role(AccessibleRole::ProgressIndicator)
        .properties(RANGED)
        .properties(PROGRESS)
        .properties(LABELLED)
        .part("fill", "An `Image` as large as the full bar, cropped to the value.")
        .part("label", "The `Label` over the bar.")
        .hears_showing()
        .theme(include_str!("progress.xml"))
}

#[derive(Default)]
struct Progress {
    fill: Option<WidgetId>,
    label: Option<WidgetId>,
    is_sweeping: bool,
}

impl Progress {
    fn show_text(&mut self, ui: &mut Ui, me: WidgetId) {
        let text = ui.shown_text(me, LABEL);
        if self.label.is_none() && !text.is_empty() {
            let label = ui.add_part(me, "Label", "label");
            self.label = ui.report_failure(label);
        }
        if let Some(label) = self.label {
            set_state(ui, me, "labelled", !text.is_empty());
            show_text(ui, label, text);
        }
    }
}

impl Widget for Progress {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        self.fill = Some(ui.add_part(me, "Image", "fill")?);
        self.show_text(ui, me);
        self.changed(ui, me, FILL_FROM.key());
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        let Some(fill) = self.fill else { return };
        if property == LABEL {
            return self.show_text(ui, me);
        }
        if property == FILL_FROM {
            ui.put(fill, "fill-from", ui.get(me, FILL_FROM));
        }
        let sweeps = ui.get(me, INDETERMINATE);
        let is_new = std::mem::replace(&mut self.is_sweeping, sweeps) != sweeps;
        if is_new {
            set_state(ui, me, "indeterminate", sweeps);
            ui.put(fill, props::WIDTH, sweeps.then_some(Length::new(BLOCK, 0.0)));
            ui.put(fill, props::TRANSLATE, ());
        }
        ui.put(fill, FILL, if sweeps { 1.0 } else { Range::of(ui, me).share(ui.get(me, VALUE)) });
        if is_new || property == VISIBLE {
            self.tick(ui, me);
        }
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        let Some(fill) = self.fill.filter(|_| self.is_sweeping && ui.is_shown(me)) else { return };
        let swing = -(ui.time() / SWEEP_SECONDS * std::f64::consts::TAU).cos() as f32;
        let own_widths = swing * (1.0 - BLOCK) / 2.0 / BLOCK;
        ui.put(fill, props::TRANSLATE, [Length::new(own_widths, 0.0), Length::units(0.0)]);
        ui.request_tick(me, 0.0);
    }
}
