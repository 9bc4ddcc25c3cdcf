//! A thumb on a track.

use maodian_core::props::{FOCUSABLE, POS};
use maodian_core::{
    AccessibleRole, Axis, Input, Kind, Length, Pointer, PointerInput, PropertyKey, Result, Ui, Vec2, Widget, WidgetId,
    WidgetType,
};

use crate::controls::{Command, change, is_mirrored, primary_press, set_state, share_of};
use crate::range::{MOST_DECIMALS, RANGED, Range, VALUE, round_to};

maodian_core::properties! {
    SLIDER;
    /// The spacing of the values that the player can choose, counted from `min`. With 0, any value is allowed and a key
    /// moves by a twentieth of the range.
    STEP: f64 = "step", Kind::Distance, "0", [];
    /// Runs from the bottom up, in the state `vertical`.
    VERTICAL: bool = "vertical", Kind::Bool, "false", [NOTIFY];
}

pub(crate) fn widget_type() -> WidgetType {
    WidgetType::new("Slider", "Picks a number from a range by moving a thumb along a track.", Slider::default)
        .role(AccessibleRole::Slider)
        .properties(RANGED)
        .properties(SLIDER)
        .default(FOCUSABLE, "true")
        .part("track", "The `Panel` that the thumb's centre travels along.")
        .part("fill", "An `Image` as large as the track, cropped at the thumb.")
        .part("thumb", "The `Panel` that is dragged.")
        .theme(include_str!("slider.xml"))
}

#[derive(Default)]
struct Slider {
    parts: Option<Parts>,
    grab: Option<Grab>,
}

#[derive(Clone, Copy)]
struct Parts {
    track: WidgetId,
    fill: WidgetId,
    thumb: WidgetId,
}

#[derive(Clone, Copy)]
struct Grab {
    pointer: Pointer,
    /// How far from its centre the thumb is held, as a share of the track.
    offset: f32,
    /// A finger doesn't slide at once, since it may mean to scroll.
    is_sliding: bool,
}

fn axis_of(ui: &Ui, me: WidgetId) -> Axis {
    if ui.get(me, VERTICAL) { Axis::Y } else { Axis::X }
}

fn share_at(ui: &mut Ui, me: WidgetId, parts: Parts, position: Vec2) -> f32 {
    let axis = axis_of(ui, me);
    let share = share_of(ui, parts.track, position)[axis];
    if axis == Axis::Y || is_mirrored(ui, me) { 1.0 - share } else { share }
}

fn choose(ui: &mut Ui, me: WidgetId, value: f64) {
    change(ui, me, VALUE, Range::of(ui, me).snap(round_to(value, MOST_DECIMALS), ui.get(me, STEP)));
}

fn run_command(ui: &mut Ui, me: WidgetId, command: Command) -> bool {
    let range = Range::of(ui, me);
    let step = ui.get(me, STEP);
    let step = if step > 0.0 { step } else { range.span().abs() / 20.0 };
    let page = step.max(range.span().abs() / 5.0);
    let distance = match (command, axis_of(ui, me)) {
        (Command::Right, Axis::X) | (Command::Up, Axis::Y) => step,
        (Command::Left, Axis::X) | (Command::Down, Axis::Y) => -step,
        (Command::PageUp, _) => page,
        (Command::PageDown, _) => -page,
        (Command::First, _) => -range.span().abs(),
        (Command::Last, _) => range.span().abs(),
        _ => return false,
    };
    choose(ui, me, range.clamp(ui.get(me, VALUE)) + distance * range.span().signum());
    true
}

impl Slider {
    fn slide(&mut self, ui: &mut Ui, me: WidgetId, to: &PointerInput) {
        let Some((parts, grab)) = self.parts.zip(self.grab.as_mut()) else { return };
        grab.is_sliding = true;
        ui.capture(to.pointer, me);
        let range = Range::of(ui, me);
        let share = share_at(ui, me, parts, to.position) - grab.offset;
        if to.travel != Vec2::ZERO || grab.offset == 0.0 {
            // A pointer's position is not more precise than six decimals.
            choose(ui, me, range.start + range.span() * round_to(share.into(), 6));
        }
    }
}

impl Widget for Slider {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let track = ui.add_part(me, "Panel", "track")?;
        let fill = ui.add_part(track, "Image", "fill")?;
        let thumb = ui.add_part(track, "Panel", "thumb")?;
        self.parts = Some(Parts { track, fill, thumb });
        self.changed(ui, me, VERTICAL.key());
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        let Some(parts) = self.parts else { return };
        let is_vertical = ui.get(me, VERTICAL);
        if property == VERTICAL {
            set_state(ui, me, "vertical", is_vertical);
        }
        let share = Range::of(ui, me).share(ui.get(me, VALUE));
        let shares = if is_vertical { [0.0, -share] } else { [share, 0.0] };
        ui.put(parts.thumb, POS, shares.map(|share| Length::new(share, 0.0)));
        ui.put(parts.fill, "fill", share);
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        if let Some((press, parts)) = primary_press(input).zip(self.parts) {
            let thumb = Range::of(ui, me).share(ui.get(me, VALUE));
            let is_handle = ui.children(me).chain([parts.thumb]).any(|handle| ui.is_within(press.source, handle));
            let offset = if is_handle { share_at(ui, me, parts, press.position) - thumb } else { 0.0 };
            self.grab = Some(Grab { pointer: press.pointer, offset, is_sliding: false });
            if press.pointer == Pointer::Mouse {
                self.slide(ui, me, press);
            }
            return press.pointer == Pointer::Mouse;
        }
        match (input, self.grab) {
            (Input::Move(to), Some(grab)) if to.pointer == grab.pointer => {
                let axis = axis_of(ui, me);
                let travel = to.local - ui.to_local(me, to.position - to.travel);
                let slides = grab.is_sliding || to.is_drag && travel[axis].abs() >= travel[axis.other()].abs();
                if slides {
                    self.slide(ui, me, to);
                }
                slides
            }
            (Input::Up(at), Some(grab)) if at.pointer == grab.pointer => {
                if !grab.is_sliding && !at.is_drag {
                    self.slide(ui, me, at);
                }
                self.grab = None;
                grab.is_sliding
            }
            (Input::Cancel(pointer), Some(grab)) if *pointer == grab.pointer => self.grab.take().is_some(),
            _ => Command::in_reading_order(ui, me, input).is_some_and(|command| run_command(ui, me, command)),
        }
    }
}
