//! A bar that resizes its neighbour.

use maodian_core::props::{DOCK, FOCUSABLE, GROW, HEIGHT, LAYOUT, MAX_SIZE, MIN_SIZE, VISIBLE, WIDTH};
use maodian_core::{
    AccessibleRole, Axis, Dock, Event, FlowLayout, Input, Kind, Length, Pointer, Property, PropertyKey, Result, Ui,
    Value, Vec2, Widget, WidgetId, WidgetType,
};

use crate::controls::{Command, edit_size, is_mirrored, primary_press, set_state, size_of};

maodian_core::properties! {
    SPLITTER;
    /// The least size that it leaves to either side when that side has no `min-size`.
    MIN_PANE: f32 = "min-pane", Kind::Distance, "32", [];
    /// How far a key or the gamepad moves it.
    STEP: f32 = "step", Kind::Distance, "16", [];
}

pub(crate) fn widget_type() -> WidgetType {
    let doc = "A bar between docked or flowed siblings that the player drags to resize the one before it. Its `change` \
               event has the new size as `event.value`.";
    WidgetType::new("Splitter", doc, Splitter::default)
        .role(AccessibleRole::Splitter)
        .properties(SPLITTER)
        .default(FOCUSABLE, "true")
        .part("line", "The `Panel` that is seen.")
        .part("handle", "The `Panel` that takes the pointer, which may reach over the neighbours.")
        .hears_showing()
        .hears(DOCK)
        .theme(include_str!("splitter.xml"))
}

#[derive(Default)]
struct Splitter {
    drag: Option<(Pointer, Vec2, Pane)>,
}

/// The sibling that is resized, as it was when the gesture began.
#[derive(Clone, Copy)]
struct Pane {
    widget: WidgetId,
    axis: Axis,
    /// 1 if moving the bar right or down enlarges it, else -1.
    sign: f32,
    size: f32,
    least: f32,
    most: f32,
    whole: f32,
}

/// A widget's `min-size` or `max-size` on one axis.
pub(crate) fn size_limit(ui: &Ui, widget: WidgetId, limit: Property<Value>, axis: Axis, whole: f32) -> Option<f32> {
    match ui.get(widget, limit).as_list()?.get(axis as usize)? {
        Value::Length(length) => Some(length.of(whole)),
        _ => None,
    }
}

fn axis_of(ui: &Ui, me: WidgetId) -> Axis {
    match ui.get(me, DOCK) {
        Dock::Left | Dock::Right => Axis::X,
        Dock::Top | Dock::Bottom => Axis::Y,
        _ if ui.parent(me).is_some_and(|parent| ui.get(parent, LAYOUT) == FlowLayout::Column) => Axis::Y,
        _ => Axis::X,
    }
}

impl Pane {
    fn beside(ui: &mut Ui, me: WidgetId) -> Option<Self> {
        let parent = ui.parent(me)?;
        let axis = axis_of(ui, me);
        let dock = ui.get(me, DOCK);
        let shown: Vec<WidgetId> = ui.children(parent).filter(|child| ui.is_shown(*child)).collect();
        let (before, after) = shown.split_at(shown.iter().position(|child| *child == me)?);
        let mut widget = *before.last()?;
        let after = &after[1..];
        let stretches = |widget: &WidgetId| ui.get(*widget, GROW) > 0.0 || ui.get(*widget, DOCK) == Dock::Fill;
        let mut sign = if matches!(dock, Dock::Right | Dock::Bottom) { -1.0 } else { 1.0 };
        let mut flexible_pane = after.iter().chain(before).copied().find(stretches);
        // A pane that fills the remaining space has no size of its own, so resize the pane on the bar's other side.
        if let Some(next) = after.first().filter(|next| stretches(&widget) && !stretches(next)) {
            flexible_pane = Some(widget);
            widget = *next;
            sign = -sign;
        }
        if axis == Axis::X && is_mirrored(ui, parent) {
            sign = -sign;
        }
        let whole = size_of(ui, parent)[axis];
        let size = size_of(ui, widget)[axis];
        let least_of = |ui: &Ui, pane| size_limit(ui, pane, MIN_SIZE, axis, whole).unwrap_or(ui.get(me, MIN_PANE));
        let spare = match flexible_pane.filter(|flexible_pane| *flexible_pane != widget) {
            Some(flexible_pane) => size_of(ui, flexible_pane)[axis] - least_of(ui, flexible_pane),
            None => {
                let bar = ui.local_rect(me)?;
                (if sign > 0.0 { whole - bar.end()[axis] } else { bar.origin[axis] }) - ui.get(me, MIN_PANE)
            }
        };
        let most = size_limit(ui, widget, MAX_SIZE, axis, whole).unwrap_or(f32::MAX).min(size + spare.max(0.0));
        Some(Self { widget, axis, sign, size, least: least_of(ui, widget).min(size), most, whole })
    }

    fn resize(self, ui: &mut Ui, me: WidgetId, moved: f32) {
        let size = (self.size + moved * self.sign).round().min(self.most).max(self.least);
        let property = if self.axis == Axis::X { WIDTH } else { HEIGHT };
        // A size in percent is written back in percent, so that it keeps following the parent.
        let is_share = self.whole > 0.0 && ui.get(self.widget, property).is_some_and(|length| length.fraction != 0.0);
        let length = if is_share { Length::new(size / self.whole, 0.0) } else { Length::units(size) };
        ui.edit(self.widget, GROW, 0);
        if edit_size(ui, self.widget, self.axis, length) {
            ui.emit(Event::new("change", me).with("value", size));
        }
    }
}

impl Widget for Splitter {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        ui.add_part(me, "Panel", "line")?;
        ui.add_part(me, "Panel", "handle")?;
        self.changed(ui, me, VISIBLE.key());
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        let lies_flat = axis_of(ui, me) == Axis::Y;
        set_state(ui, me, "horizontal", lies_flat);
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let Some(parent) = ui.parent(me) else { return false };
        if let Some(press) = primary_press(input) {
            self.drag = Pane::beside(ui, me).map(|pane| (press.pointer, ui.to_local(parent, press.position), pane));
            ui.capture(press.pointer, me);
            return true;
        }
        match (input, self.drag) {
            (Input::Move(to), Some((pointer, start, pane))) if to.pointer == pointer && to.is_down => {
                let moved = ui.to_local(parent, to.position) - start;
                pane.resize(ui, me, moved[pane.axis]);
                true
            }
            (Input::Up(maodian_core::PointerInput { pointer, .. }) | Input::Cancel(pointer), _) => {
                self.drag.take_if(|drag| drag.0 == *pointer).is_some()
            }
            _ => {
                let along = Command::of(input).and_then(Command::direction).map(|step| step[axis_of(ui, me)]);
                let Some(along) = along.filter(|along| *along != 0.0) else { return false };
                let Some(pane) = Pane::beside(ui, me) else { return false };
                pane.resize(ui, me, along * ui.get(me, STEP));
                true
            }
        }
    }
}
