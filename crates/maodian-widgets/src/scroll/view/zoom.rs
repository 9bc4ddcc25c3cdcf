//! Zooming a `ScrollView`. The content part is scaled, and the offsets count the units of the zoomed content.

use maodian_core::{
    Axis, Event, Input, Key, Kind, Length, ListenerId, Modifiers, PadButton, PropertyKey, Result, Ui, Value, Vec2,
    WidgetId, props,
};

use super::ScrollView;
use crate::controls::is_mirrored;
use crate::scroll::{OFFSETS, number_argument};

/// What a notch of the wheel, a key or a trigger multiplies the zoom by.
const STEP: f64 = 1.2;
/// No zoom goes beyond this, or below its inverse.
const MAX_FACTOR: f64 = 1000.0;

maodian_core::properties! {
    /// What a `ScrollView` has to zoom.
    pub(super) ZOOMING;

    /// How many times larger the content is drawn. It stays within `min-zoom` and `max-zoom`, if either is set.
    ZOOM: f64 = "zoom", Kind::Number, "1", [NOTIFY] [COMPUTED];
    /// How far the player can zoom out.
    MIN_ZOOM: f64 = "min-zoom", Kind::Number, "1", [NOTIFY];
    /// How far the player can zoom in.
    MAX_ZOOM: f64 = "max-zoom", Kind::Number, "1", [NOTIFY];
}

#[derive(Default)]
pub(super) struct Zoom {
    /// What the content is scaled by, once it has been laid out.
    applied: Option<f64>,
    /// The view's own `pinch` handler, while the player can zoom.
    pinch_listener: Option<ListenerId>,
    /// When a script last wrote the zoom, and each offset. An offset that is written with the zoom is meant for it.
    zoom_written_at: Option<f64>,
    offsets_written_at: [Option<f64>; 2],
}

impl Zoom {
    pub(super) fn factor(&self) -> f64 {
        self.applied.unwrap_or(1.0)
    }

    pub(super) fn is_open_to_player(&self) -> bool {
        self.pinch_listener.is_some()
    }
}

/// The least and the greatest zoom that the player can reach.
fn range(ui: &Ui, me: WidgetId) -> [f64; 2] {
    let [min, max] = [MIN_ZOOM, MAX_ZOOM].map(|end| sane(ui.get(me, end)));
    [min, max.max(min)]
}

fn sane(zoom: f64) -> f64 {
    if zoom.is_nan() { 1.0 } else { zoom.clamp(1.0 / MAX_FACTOR, MAX_FACTOR) }
}

/// A view with no range takes any zoom from a script.
fn within_range(ui: &Ui, me: WidgetId, zoom: f64) -> f64 {
    match range(ui, me) {
        [1.0, 1.0] => sane(zoom),
        [min, max] => sane(zoom).clamp(min, max),
    }
}

pub(super) fn current(ui: &Ui, me: WidgetId) -> f64 {
    within_range(ui, me, ui.get(me, ZOOM))
}

impl ScrollView {
    /// For [`Widget::changed`](maodian_core::Widget::changed), before the scroller hears it.
    pub(super) fn note_write(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        if let Some(at) = OFFSETS.iter().position(|offset| property == *offset) {
            if Some(ui.get(me, OFFSETS[at])) != self.scroller.read(property).as_number() {
                self.zoom.offsets_written_at[at] = Some(ui.time());
            }
        } else if ZOOMING.iter().any(|info| info.key == property) {
            self.zoom.zoom_written_at = Some(ui.time());
            ui.request_laid_out(me);
        }
    }

    /// Brings the content up to date with the properties, after a layout.
    pub(super) fn follow_zoom(&mut self, ui: &mut Ui, me: WidgetId) {
        self.listen_for_pinches(ui, me);
        self.apply_written_zoom(ui, me);
        self.scale_content(ui, me, current(ui, me));
    }

    /// A written zoom keeps the middle of the view still.
    pub(super) fn apply_written_zoom(&mut self, ui: &mut Ui, me: WidgetId) {
        let zoom = current(ui, me);
        if self.zoom.applied.is_some_and(|applied| applied != zoom) {
            let keeps_offset = self.zoom.offsets_written_at.map(|at| at.is_some() && at == self.zoom.zoom_written_at);
            let middle = self.scroller.view_size(ui) / 2.0;
            self.apply_zoom(ui, me, zoom, [middle; 2], keeps_offset);
        }
    }

    fn listen_for_pinches(&mut self, ui: &mut Ui, me: WidgetId) {
        let [min, max] = range(ui, me);
        let is_zoomable = min < max;
        if is_zoomable == self.zoom.is_open_to_player() {
            return;
        }
        _ = ui.set_state(me, "zoomable", is_zoomable);
        if let Some(listener) = self.zoom.pinch_listener.take() {
            ui.off(me, listener);
            _ = ui.set_state(me, "zoom-needs-focus", false);
            return;
        }
        let listener = ui.on(me, "pinch", move |ui, event| {
            // A pinch that bubbles up belongs to a widget inside.
            if event.target == me {
                ui.with(me, |view: &mut Self, ui| view.pinched(ui, me, event));
            }
            Ok(())
        });
        self.zoom.pinch_listener = ui.report_failure(listener);
    }

    fn pinched(&mut self, ui: &mut Ui, me: WidgetId, event: &Event) {
        let [factor, dx, dy] = ["factor", "dx", "dy"].map(|name| event.field(name).as_number());
        let shift = Vec2::new(dx.unwrap_or(0.0) as f32, dy.unwrap_or(0.0) as f32);
        self.zoom_between(ui, me, self.zoom.factor() * factor.unwrap_or(1.0), [event.position - shift, event.position]);
    }

    /// Zooms for the wheel, a key or a trigger. Returns whether the input is one that zooms, even if the view is at
    /// the end of its range, so that it doesn't suddenly scroll there.
    pub(super) fn zoom_by_input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let (steps, point) = match input {
            Input::Wheel(wheel, pointer) if !pointer.modifiers.contains(Modifiers::SHIFT) => {
                let turn = wheel.notches(ui.scale());
                if turn.x.abs() >= turn.y.abs() {
                    return false;
                }
                (-f64::from(turn.y), Some(pointer.position))
            }
            // A text field inside passes its keys on, and types their characters.
            Input::Key(..) if ui.text_request().is_some() => return false,
            Input::Key(Key::Char('+' | '='), _) | Input::PadButton(PadButton::RightTrigger) => (1.0, None),
            Input::Key(Key::Char('-'), _) | Input::PadButton(PadButton::LeftTrigger) => (-1.0, None),
            _ => return false,
        };
        let point = point.or_else(|| focus_in_view(ui, me)).unwrap_or_else(|| self.middle_on_screen(ui, me));
        self.zoom_between(ui, me, current(ui, me) * STEP.powf(steps), [point; 2]);
        true
    }

    /// The method `zoom_to`.
    pub(super) fn zoom_to(&mut self, ui: &mut Ui, me: WidgetId, arguments: &[Value]) -> Result {
        let [zoom, x, y] = [0, 1, 2].map(|at| number_argument("zoom_to", arguments, at));
        let middle = self.middle_on_screen(ui, me);
        let point = Vec2::new(x?.map_or(middle.x, |x| x as f32), y?.map_or(middle.y, |y| y as f32));
        let zoom = zoom?.unwrap_or(current(ui, me));
        self.zoom_between(ui, me, zoom, [point; 2]);
        Ok(())
    }

    fn middle_on_screen(&self, ui: &mut Ui, me: WidgetId) -> Vec2 {
        let size = ui.local_rect(me).unwrap_or_default().size;
        ui.to_screen(me, size / 2.0)
    }

    /// Zooms so that what lies at the first of two points of the screen comes to lie at the second.
    fn zoom_between(&mut self, ui: &mut Ui, me: WidgetId, zoom: f64, points: [Vec2; 2]) {
        let zoom = within_range(ui, me, zoom);
        let width = ui.local_rect(me).unwrap_or_default().size.x;
        let is_mirrored = is_mirrored(ui, me);
        let points = points.map(|point| ui.to_local(me, point));
        let points = points.map(|point| if is_mirrored { Vec2::new(width - point.x, point.y) } else { point });
        ui.edit(me, ZOOM, zoom);
        // Before the first layout there is nothing to keep still.
        if self.zoom.applied.is_some() {
            self.apply_zoom(ui, me, zoom, points, [false; 2]);
        }
    }

    /// `from` and `to` are measured from the corner at which the content starts.
    fn apply_zoom(&mut self, ui: &mut Ui, me: WidgetId, zoom: f64, [from, to]: [Vec2; 2], keeps_offset: [bool; 2]) {
        let before = self.zoom.factor();
        let offsets = self.scroller.offset();
        self.scale_content(ui, me, zoom);
        self.fit_extent(ui, me);
        for axis in Axis::BOTH.into_iter().filter(|axis| !keeps_offset[*axis as usize]) {
            let offset = (offsets[axis as usize] + f64::from(from[axis])) * zoom / before - f64::from(to[axis]);
            let offset = offset.min(self.scroller.max()[axis as usize]).max(0.0);
            self.scroller.scroll_to(ui, me, axis, offset, false);
        }
        if zoom != before {
            ui.emit(Event::new("zoom", me).with("zoom", zoom).without_bubbling());
        }
    }

    fn scale_content(&mut self, ui: &mut Ui, me: WidgetId, zoom: f64) {
        // A view that has never been zoomed leaves its content's transform to the skin.
        if self.zoom.applied.replace(zoom).unwrap_or(1.0) == 1.0 && zoom == 1.0 {
            return;
        }
        let content = self.scroller.content();
        ui.put(content, props::SCALE, Vec2::splat(zoom as f32));
        // It grows from its left edge, but mirrored content starts at the right one.
        let shift = if is_mirrored(ui, me) { 1.0 - zoom as f32 } else { 0.0 };
        ui.put(content, props::TRANSLATE, Value::Lengths([Length::new(shift, 0.0), Length::default()]));
    }
}

/// The middle of the focused widget on the screen, if that is a descendant that is in view.
fn focus_in_view(ui: &mut Ui, me: WidgetId) -> Option<Vec2> {
    let focus = ui.focused().filter(|focus| *focus != me)?;
    let view = ui.drawn_rect(me)?;
    Some(ui.drawn_rect(focus)?.center()).filter(|middle| view.contains(*middle))
}
