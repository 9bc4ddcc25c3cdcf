//! `ScrollBar`: shows where a view is scrolled to, and scrolls it.

use std::cell::Cell;
use std::rc::Rc;

use maodian_core::{
    Axis, Diagnostic, Dock, Input, Kind, Length, MouseButton, Opaque, Pointer, PointerInput, PropertyKey, Result,
    Target, Ui, Value, Vec2, View, Wheel, Widget, WidgetId, WidgetType, props,
};

use super::axis_state::AxisState;
use super::input::{LINE, PAGE_SHARE};
use super::{OFFSETS, PAGING, POSITION, WHEEL_STEP, plain};
use crate::controls::is_mirrored;

pub(super) const THICKNESS: f32 = 12.0;
/// For a held press on the track or an arrow: the delay before the first repeat, and between later ones.
const REPEAT_SECONDS: [f64; 2] = [0.35, 0.05];

maodian_core::keywords! {
    /// Which way a bar runs.
    pub(super) enum Orientation {
        /// Along its longer side.
        Auto = "auto",
        /// Top to bottom.
        Vertical = "vertical",
        /// Left to right.
        Horizontal = "horizontal",
    }
}

maodian_core::properties! {
    /// The bar's own properties.
    pub(super) SCROLL_BAR;

    /// The id of the widget that it scrolls, which then hides its own bar on that axis.
    FOR: Option<Target> = "for", Kind::Target, "", [NOTIFY];
    /// Which way it runs. With `auto`, along its longer side.
    ORIENTATION: Orientation = "orientation", Orientation::KIND, "auto", [NOTIFY];
    /// The least length of the thumb, whose share of the track otherwise equals the visible share of the content.
    MIN_THUMB: f32 = "min-thumb", Kind::Distance, "28", [NOTIFY];
    /// The greatest length of the thumb. Set both limits for art that must not stretch.
    MAX_THUMB: Option<f32> = "max-thumb", Kind::Distance, "", [NOTIFY];
    /// Whether it has a button at each end.
    ARROWS: bool = "arrows", Kind::Bool, "false", [NOTIFY];
}

pub(crate) fn widget_type() -> WidgetType {
    WidgetType::new("ScrollBar", "A bar that shows and changes how far a view is scrolled.", ScrollBar::default)
        .properties(POSITION)
        .properties(SCROLL_BAR)
        .part("track", "The groove that the thumb runs in.")
        .part("thumb", "The handle. It is `dragged` while it is held.")
        .part("back", "The button at the top or left, with `arrows`. It is `horizontal` on a horizontal bar.")
        .part("forward", "The button at the bottom or right, with `arrows`.")
        .theme(include_str!("bar.xml"))
        .hears_layout()
}

/// A copy of a view's axis states, shared with its bars. A widget can't be accessed while its own code runs, so the bar
/// can't ask the view.
pub(super) type SharedAxisStates = Rc<Cell<[AxisState; 2]>>;

#[derive(Clone, Copy)]
enum Grip {
    /// The thumb is held at this distance from its start.
    Thumb(f32),
    /// The track is held at this point. The view pages towards it, only in the direction of the sign.
    Track(f32, f64),
    Arrow(f64),
}

#[derive(Default)]
pub(crate) struct ScrollBar {
    view: Option<(WidgetId, SharedAxisStates)>,
    /// The track and the thumb.
    parts: Option<[WidgetId; 2]>,
    arrows: Option<[WidgetId; 2]>,
    is_horizontal: bool,
    track_length: f32,
    /// The thumb's start and length along the track.
    thumb: [f32; 2],
    grip: Option<(Pointer, Grip)>,
    has_warned: bool,
}

pub(super) fn axis_of(ui: &mut Ui, bar: WidgetId) -> Axis {
    let size = ui.local_rect(bar).unwrap_or_default().size;
    match ui.get(bar, ORIENTATION) {
        Orientation::Auto if size.x > size.y => Axis::X,
        Orientation::Horizontal => Axis::X,
        _ => Axis::Y,
    }
}

impl ScrollBar {
    pub(super) fn link(&mut self, view: WidgetId, shared_states: SharedAxisStates) {
        self.view = Some((view, shared_states));
    }

    pub(super) fn is_for(&self, view: WidgetId) -> bool {
        self.view.as_ref().is_some_and(|(ours, _)| *ours == view)
    }

    fn axis(&self) -> Axis {
        if self.is_horizontal { Axis::X } else { Axis::Y }
    }

    fn axis_state(&self) -> AxisState {
        self.view
            .as_ref()
            .map_or_else(AxisState::default, |(_, shared_states)| shared_states.get()[self.axis() as usize])
    }

    fn find_view(&mut self, ui: &mut Ui, me: WidgetId) {
        let Some(target) = ui.get(me, FOR) else { return };
        if self.view.as_ref().is_some_and(|(view, _)| ui.is_alive(*view)) {
            return;
        }
        let view = ui.find_target(me, &target);
        let shared_states = view.and_then(|view| match ui.call(view, "attach_bar", &[me.into()]) {
            Ok(Value::Opaque(Opaque(shared_states))) => shared_states.downcast().ok(),
            _ => None,
        });
        self.view = view.zip(shared_states);
        if self.view.is_none() && !std::mem::replace(&mut self.has_warned, true) {
            let warning =
                Diagnostic::warning(format!("`for` names `{}`, which is no widget that scrolls", target.name()));
            ui.report(warning.maybe_at(ui.place_of(me).cloned()));
        }
    }

    fn arrange_arrows(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let has_arrows = ui.get(me, ARROWS);
        if has_arrows && self.arrows.is_none() {
            self.arrows = Some([ui.add_part(me, "Mark", "back")?, ui.add_part(me, "Mark", "forward")?]);
        }
        let docks = if self.is_horizontal { [Dock::Left, Dock::Right] } else { [Dock::Top, Dock::Bottom] };
        for (arrow, dock) in self.arrows.into_iter().flatten().zip(docks) {
            ui.put(arrow, props::DOCK, dock);
            ui.put(arrow, props::VISIBLE, has_arrows);
            ui.set_state(arrow, "horizontal", self.is_horizontal)?;
        }
        Ok(())
    }

    pub(super) fn place_thumb(&mut self, ui: &mut Ui, me: WidgetId) {
        let Some([_, thumb]) = self.parts else { return };
        let axis_state = self.axis_state();
        let axis = self.axis();
        let track = f64::from(self.track_length);
        let share = axis_state.view / (axis_state.extent + axis_state.overshoot().abs() * 2.0).max(1.0);
        let longest = ui.get(me, MAX_THUMB).map_or(track, f64::from);
        let length = (track * share).min(longest).max(ui.get(me, MIN_THUMB).into()).min(track).round() as f32;
        let start = (self.track_length - length) * (axis_state.position() / axis_state.max().max(1e-9)) as f32;
        let sizes = if axis == Axis::X { [props::WIDTH, props::HEIGHT] } else { [props::HEIGHT, props::WIDTH] };
        let length = if axis_state.max() > 0.0 { length } else { 0.0 };
        if self.thumb[1] != length {
            ui.put(thumb, props::VISIBLE, length > 0.0);
            ui.put(thumb, sizes[0], Length::units(length));
            ui.put(thumb, sizes[1], Length::new(1.0, 0.0));
        }
        // Round to pixels, so that in a long list the thumb's position seldom changes.
        let mut position = Vec2::ZERO;
        position[axis] = (start * ui.scale()).round() / ui.scale();
        ui.put(thumb, props::POS, position);
        self.thumb = [start, length];
    }

    fn drive(&mut self, ui: &mut Ui, me: WidgetId, method: &str, amount: f64) {
        let Some((view, _)) = self.view else { return };
        let [x, y] = Axis::BOTH.map(|axis| if axis == self.axis() { amount.into() } else { Value::Nil });
        // An animated step goes at least to the next item, so a view that snaps doesn't spring back from it.
        let is_animated = method == "scroll_by" && super::snap_place(ui, view).is_some();
        _ = ui.call(view, method, &[x, y, is_animated.into()]);
        self.place_thumb(ui, me);
    }

    fn is_paging(&self, ui: &Ui) -> bool {
        self.view.as_ref().is_some_and(|(view, _)| ui.get(*view, PAGING))
    }

    /// How far an arrow or a notch of the wheel scrolls. With `paging` it is a whole page, since the view would spring
    /// back from less.
    fn step_length(&self, ui: &Ui, usual: f64) -> f64 {
        if self.is_paging(ui) { self.axis_state().view } else { usual }
    }

    /// Where a pointer is along the track.
    fn along(&self, ui: &mut Ui, me: WidgetId, pointer: &PointerInput) -> f32 {
        let at = self.parts.map_or(0.0, |[track, _]| ui.to_local(track, pointer.position)[self.axis()]);
        if self.is_horizontal && is_mirrored(ui, me) { self.track_length - at } else { at }
    }

    fn press(&mut self, ui: &mut Ui, me: WidgetId, pointer: &PointerInput) -> bool {
        let at = self.along(ui, me, pointer);
        let [start, length] = self.thumb;
        let arrow = self.arrows.into_iter().flatten().position(|arrow| ui.is_within(pointer.source, arrow));
        let grip = match arrow {
            Some(end) => Grip::Arrow(self.step_length(ui, LINE) * if end == 0 { -1.0 } else { 1.0 }),
            None if (start..=start + length).contains(&at) => Grip::Thumb(at - start),
            // A finger on the track of a view's own bar is probably aimed at the content under it.
            None if pointer.pointer != Pointer::Mouse && ui.get(me, FOR).is_none() => return false,
            None if pointer.modifiers.contains(maodian_core::Modifiers::SHIFT) => Grip::Thumb(length / 2.0),
            None => Grip::Track(at, if at < start { -1.0 } else { 1.0 }),
        };
        self.grip = Some((pointer.pointer, grip));
        if matches!(grip, Grip::Arrow(_)) {
            ui.cancel_click(pointer.pointer);
        } else {
            ui.capture(pointer.pointer, me);
        }
        self.show_state(ui, "dragged", matches!(grip, Grip::Thumb(_)));
        if !(start..=start + length).contains(&at) {
            self.follow(ui, me, at);
        }
        self.repeat(ui, me, REPEAT_SECONDS[0]);
        true
    }

    fn follow(&mut self, ui: &mut Ui, me: WidgetId, at: f32) {
        match &mut self.grip {
            Some((_, Grip::Thumb(grip))) => {
                let share = f64::from(at - *grip) / f64::from(self.track_length - self.thumb[1]).max(1.0);
                self.drive(ui, me, "scroll_to", share.clamp(0.0, 1.0) * self.axis_state().max());
            }
            Some((_, Grip::Track(goal, _))) => *goal = at,
            _ => {}
        }
    }

    fn repeat(&mut self, ui: &mut Ui, me: WidgetId, seconds: f64) {
        let [start, length] = self.thumb;
        match self.grip {
            Some((_, Grip::Arrow(step))) => self.drive(ui, me, "scroll_by", step),
            Some((_, Grip::Track(goal, way))) if way < 0.0 && goal < start || way > 0.0 && goal > start + length => {
                self.drive(ui, me, "scroll_by", way * self.axis_state().view * PAGE_SHARE);
            }
            Some((_, Grip::Track(..))) => {}
            _ => return,
        }
        ui.request_tick(me, seconds);
    }

    fn release(&mut self, ui: &mut Ui, me: WidgetId, pointer: Pointer) -> bool {
        let was_held = self.grip.take_if(|(ours, _)| *ours == pointer).is_some();
        if was_held {
            self.show_state(ui, "dragged", false);
            if self.is_paging(ui) {
                self.drive(ui, me, "fling", 0.0);
            }
        }
        was_held
    }

    fn show_state(&self, ui: &mut Ui, state: &str, is_on: bool) {
        if let Some([_, thumb]) = self.parts {
            _ = ui.set_state(thumb, state, is_on);
        }
    }
}

impl Widget for ScrollBar {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        self.arrange_arrows(ui, me)?;
        let track = ui.add_part(me, "Panel", "track")?;
        self.parts = Some([track, ui.add_part(track, "Panel", "thumb")?]);
        ui.set(track, props::DOCK, Dock::Fill)
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        if let Some(offset) = OFFSETS.into_iter().find(|offset| property == *offset) {
            self.find_view(ui, me);
            if let Some((view, _)) = &self.view {
                _ = ui.edit(*view, offset, ui.get(me, offset));
            }
        } else if property == FOR
            && let Some((view, _)) = self.view.take()
        {
            ui.request_laid_out(view);
        }
        ui.request_laid_out(me);
    }

    fn measure(&mut self, view: &mut View, _: Option<f32>) -> Vec2 {
        Vec2::splat(THICKNESS * view.scale()) - view.padding().total()
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        self.find_view(ui, me);
        self.is_horizontal = axis_of(ui, me) == Axis::X;
        let arranged = ui.set_state(me, "horizontal", self.is_horizontal).and_then(|()| self.arrange_arrows(ui, me));
        ui.report_failure(arranged);
        let track = self.parts.and_then(|[track, _]| ui.local_rect(track)).unwrap_or_default();
        self.track_length = track.size[self.axis()];
        self.thumb[1] = -1.0;
        self.place_thumb(ui, me);
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        match input {
            Input::Down(pointer) if pointer.button == MouseButton::Primary && self.grip.is_none() => {
                self.find_view(ui, me);
                self.axis_state().max() > 0.0 && self.press(ui, me, pointer)
            }
            Input::Move(pointer) if self.grip.is_some_and(|(ours, _)| ours == pointer.pointer) => {
                let at = self.along(ui, me, pointer);
                self.follow(ui, me, at);
                true
            }
            Input::Up(PointerInput { pointer, .. }) | Input::Cancel(pointer) => self.release(ui, me, *pointer),
            Input::Wheel(Wheel::Notches(turn) | Wheel::Pixels(turn), _) => {
                let is_notched = matches!(input, Input::Wheel(Wheel::Notches(_), _));
                let step = self.view.as_ref().map_or(0.0, |(view, _)| self.step_length(ui, ui.get(*view, WHEEL_STEP)));
                let delta = f64::from(turn.x + turn.y) * if is_notched { step } else { 1.0 / f64::from(ui.scale()) };
                let can_move = ui.get(me, FOR).is_some() && self.axis_state().can_move(delta);
                if can_move {
                    self.drive(ui, me, "scroll_by", delta);
                }
                can_move
            }
            _ => false,
        }
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        self.repeat(ui, me, REPEAT_SECONDS[1]);
    }

    fn read(&mut self, _: &mut Ui, _: WidgetId, property: PropertyKey) -> Value {
        let at = usize::from(property == OFFSETS[1]);
        plain(self.view.as_ref().map_or(0.0, |(_, shared_states)| shared_states.get()[at].position()))
    }
}
