//! `Cooldown`: a sweep and a count that run down by themselves.

use maodian_core::{
    Error, ErrorKind, Event, Kind, PropertyKey, Result, Ui, Value, Widget, WidgetId, WidgetType, props,
};

use crate::controls::{set_state, size_of};

maodian_core::properties! {
    COOLDOWN;

    /// How long the whole wait is.
    DURATION: f64 = "duration", Kind::Time, "0", [NOTIFY];
    /// The `ui.time` at which the wait ends. Bound to data, it stays correct in a recycled row or a reopened window.
    ENDS: f64 = "ends", Kind::Number, "0", [NOTIFY];
    /// The seconds that are left.
    REMAINING: f64 = "remaining", Kind::Number, "0", [] [READ_ONLY];
}

/// In seconds. Rounding can make a tick arrive slightly before the time that was asked for.
const TOLERANCE: f64 = 1e-6;

pub(crate) fn widget_type() -> WidgetType {
    let doc = "Covers its parent with a sweep and a count that run down by themselves. It is in the state `running` \
               until `ends`, and then emits `finish`.";
    WidgetType::new("Cooldown", doc, Cooldown::default)
        .properties(COOLDOWN)
        .default(props::SIZE, "100% 100%")
        .default(props::SIDE, "center")
        .method("start", "`(duration, remaining)`: starts a wait, by default with all of it left. 0 ends it.")
        .part("sweep", "An `Image` whose `fill` is the share that is left.")
        .part("label", "The `Label` with the time that is left: `2h`, `5m`, `12`, and below a second `0.4`.")
        .hears(props::RADIUS)
        .hears_showing()
        .decoration()
        .theme(include_str!("cooldown.xml"))
}

#[derive(Default)]
struct Cooldown {
    parts: Option<[WidgetId; 2]>,
    /// The `ends` that it is counting down to.
    awaited: Option<f64>,
}

fn remaining(ui: &Ui, me: WidgetId) -> f64 {
    let left = ui.get(me, ENDS) - ui.time();
    if left > TOLERANCE { left } else { 0.0 }
}

/// The count, rounded up, and the seconds until it changes.
fn count(left: f64) -> (String, f64) {
    let units = [(3600.0, 3600.0, "h"), (60.0, 60.0, "m"), (0.9, 1.0, "")];
    let (floor, unit, suffix) =
        units.into_iter().find(|(floor, ..)| left - TOLERANCE > *floor).unwrap_or((0.0, 0.1, ""));
    let whole = ((left - TOLERANCE) / unit).ceil();
    let text = if unit < 1.0 { format!("0.{whole}") } else { format!("{whole}{suffix}") };
    (text, left - ((whole - 1.0) * unit).max(floor))
}

impl Cooldown {
    fn show(&mut self, ui: &mut Ui, me: WidgetId) {
        let Some([sweep, label]) = self.parts else { return };
        let left = remaining(ui, me);
        self.awaited = (left > 0.0).then(|| ui.get(me, ENDS));
        set_state(ui, me, "running", left > 0.0);
        let duration = ui.get(me, DURATION).max(left).max(TOLERANCE);
        let (text, mut wait) = count(left);
        ui.put(sweep, "fill", left / duration);
        ui.put(label, "text", if left > 0.0 { text.as_str() } else { "" });
        if left == 0.0 {
            return;
        }
        if ui.is_shown(sweep) {
            // A long wait wakes the host only as often as the sweep's end moves by half a pixel.
            let size = size_of(ui, sweep) * ui.scale();
            let way = f64::from(size.x + size.y) * 4.0;
            wait = wait.min(if way > 0.0 { duration / way } else { 0.0 });
        } else if !ui.is_shown(label) {
            wait = left;
        }
        ui.request_tick(me, wait);
    }
}

impl Widget for Cooldown {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        self.parts = Some([ui.add_part(me, "Image", "sweep")?, ui.add_part(me, "Label", "label")?]);
        self.changed(ui, me, props::RADIUS.key());
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        if let Some([sweep, _]) = self.parts.filter(|_| property == props::RADIUS) {
            ui.put(sweep, props::RADIUS, ui.get(me, props::RADIUS));
        }
        let ran_out = self.awaited == Some(ui.get(me, ENDS)) && remaining(ui, me) == 0.0;
        self.show(ui, me);
        if ran_out {
            ui.emit(Event::new("finish", me).without_bubbling());
        }
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        self.changed(ui, me, ENDS.key());
    }

    fn read(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) -> Value {
        remaining(ui, me).into()
    }

    fn call(&mut self, ui: &mut Ui, me: WidgetId, _: &str, arguments: &[Value]) -> Result<Value> {
        let seconds = |value: Option<&Value>| {
            let wrong = || Error::of(ErrorKind::Value, "`start` takes numbers of seconds, from 0", None);
            value.and_then(Value::as_number).filter(|seconds| (0.0..=1e9).contains(seconds)).ok_or_else(wrong)
        };
        let duration = seconds(arguments.first())?;
        let left = seconds(arguments.get(1).filter(|left| !left.is_nil()).or(arguments.first()))?;
        ui.edit(me, DURATION, duration);
        ui.edit(me, ENDS, ui.time() + left);
        Ok(Value::Nil)
    }
}
