//! The properties, methods, events and parts of every widget that scrolls.

use maodian_core::{
    Axis, Error, ErrorKind, Kind, Property, PropertyKey, Result, Ui, Value, Vec2, WidgetId, WidgetType, props,
};

use super::Scroller;

maodian_core::keywords! {
    /// The directions in which a view scrolls.
    pub(crate) enum ScrollAxes {
        /// Wherever the content is larger than the view.
        Both = "both",
        /// Left and right only.
        Horizontal = "horizontal",
        /// Up and down only.
        Vertical = "vertical",
        /// Not at all, unless a script scrolls it.
        None = "none",
    }

    /// When a view shows its own bars.
    pub(crate) enum ScrollBars {
        /// While there is something to scroll, and no other bar is `for` it.
        Auto = "auto",
        /// Also when the content fits.
        Always = "always",
        /// Never.
        Never = "never",
    }

    /// Where a view's own bars are.
    pub(crate) enum BarPlace {
        /// Over the content's edge.
        Over = "over",
        /// Beside the content, which gets less room.
        Beside = "beside",
    }

    /// Where in a view an item comes to rest.
    pub(crate) enum ScrollSnap {
        /// Anywhere.
        None = "none",
        /// At its start.
        Start = "start",
        /// In its middle.
        Center = "center",
        /// At its end.
        End = "end",
    }

    /// What can drag a view's content.
    pub(crate) enum ScrollDrag {
        /// A finger.
        Touch = "touch",
        /// A finger or the mouse.
        Always = "always",
        /// Nothing.
        Never = "never",
    }
}

maodian_core::properties! {
    /// What views and bars share.
    pub(crate) POSITION;

    /// How far the content is scrolled to the right. A written value is clamped to the content.
    SCROLL_X: f64 = "scroll-x", Kind::Number, "0", [NOTIFY] [COMPUTED];
    /// How far the content is scrolled down. A written value is clamped to the content.
    SCROLL_Y: f64 = "scroll-y", Kind::Number, "0", [NOTIFY] [COMPUTED];
}

maodian_core::properties! {
    /// What only views have.
    pub(crate) SCROLLING;

    /// The greatest `scroll-x`.
    SCROLL_MAX_X: f64 = "scroll-max-x", Kind::Number, "0", [] [READ_ONLY];
    /// The greatest `scroll-y`.
    SCROLL_MAX_Y: f64 = "scroll-max-y", Kind::Number, "0", [] [READ_ONLY];
    /// The directions in which the player can scroll it.
    SCROLL_AXES: ScrollAxes = "scroll-axes", ScrollAxes::KIND, "both", [NOTIFY];
    /// When it shows its own bars. With `auto`, while there is something to scroll and no `ScrollBar` is `for` it.
    SCROLL_BARS: ScrollBars = "scroll-bars", ScrollBars::KIND, "auto", [NOTIFY];
    /// Whether its bars lie over the content's edge or take room beside it.
    BAR_PLACE: BarPlace = "bar-place", BarPlace::KIND, "over", [NOTIFY];
    /// What can drag the content: a finger, also the mouse (`always`), or nothing.
    SCROLL_DRAG: ScrollDrag = "scroll-drag", ScrollDrag::KIND, "touch", [];
    /// Whether dragged content can be pulled past its ends, and springs back.
    BOUNCE: bool = "bounce", Kind::Bool, "true", [];
    /// Whether dragged content keeps moving after it is let go.
    INERTIA: bool = "inertia", Kind::Bool, "true", [];
    /// Where in the view an item lies when it comes to rest, however it was scrolled.
    SCROLL_SNAP: ScrollSnap = "scroll-snap", ScrollSnap::KIND, "none", [NOTIFY];
    /// Whether it comes to rest only on whole multiples of the view's size, however it was scrolled.
    PAGING: bool = "paging", Kind::Bool, "false", [NOTIFY];
    /// The page that it shows or is turning to, from 1, where a page is the view's size. Writing it turns to that page.
    SCROLL_PAGE: i64 = "scroll-page", Kind::Integer, "1", [NOTIFY] [COMPUTED];
    /// Fades the content out at the edges beyond which there is more of it: one distance, or horizontal and vertical.
    SCROLL_FADE: Vec2 = "scroll-fade", Kind::Pair, "0", [NOTIFY];
    /// How far a notch of the wheel scrolls.
    WHEEL_STEP: f64 = "wheel-step", Kind::Distance, "64", [];
    /// Whether the wheel, keys and the focus scroll gradually.
    SMOOTH_SCROLL: bool = "smooth-scroll", Kind::Bool, "false", [];
    /// Whether a view that is at its end stays there when the content grows, as a log does.
    KEEP_AT_END: bool = "keep-at-end", Kind::Bool, "false", [];
    /// Whether pulling the content down from its top sets `refreshing` and emits `refresh`.
    PULL_TO_REFRESH: bool = "pull-to-refresh", Kind::Bool, "false", [];
    /// While it is on, the content stays pulled down under a turning indicator. Turn it off when the data has come.
    REFRESHING: bool = "refreshing", Kind::Bool, "false", [NOTIFY];
}

/// The offset properties, by axis.
pub(crate) const OFFSETS: [Property<f64>; 2] = [SCROLL_X, SCROLL_Y];
pub(super) const MAXIMA: [Property<f64>; 2] = [SCROLL_MAX_X, SCROLL_MAX_Y];

impl ScrollAxes {
    pub(crate) fn has(self, axis: Axis) -> bool {
        self == Self::Both || self == if axis == Axis::X { Self::Horizontal } else { Self::Vertical }
    }
}

impl Scroller {
    /// Gives a type the properties, methods, events and parts of scrolling.
    pub(crate) fn declare(ty: WidgetType) -> WidgetType {
        ty.properties(POSITION)
            .properties(SCROLLING)
            .default(props::CLIP, "true")
            .hears_layout()
            .hears(props::BORDER)
            .hears(props::CLIP)
            .method("scroll_to", "`(x, y, animated)`: scrolls to an offset. `nil` leaves an axis as it is.")
            .method("scroll_by", "`(x, y, animated)`: scrolls further.")
            .method("fling", "`(x, y)`: throws the content at this many units a second, as a finger does.")
            .method("attach_bar", "`(bar)`: keeps a `ScrollBar` in step. A bar's `for` calls it.")
            .event("scroll", "It scrolled, for any reason: `event.x`, `event.y`, `event.page`. It doesn't bubble.")
            .event("refresh", "The player pulled it down to refresh. It doesn't bubble.")
            .part("viewport", "The area in which the content is seen, without the bars beside it.")
            .part("content", "The part that holds the content, and moves when the view scrolls.")
            .part("bar-x", "The horizontal `ScrollBar`.")
            .part("bar-y", "The vertical `ScrollBar`.")
            .part("refresh", "The indicator of pull to refresh. It turns, and has the states `ready` and `refreshing`.")
            .part("refresh-dot", "The dot that circles on the indicator.")
    }

    /// For [`Widget::read`](maodian_core::Widget::read); `Nil` for a property that is not its own.
    pub(crate) fn read(&self, property: PropertyKey) -> Value {
        if property == SCROLL_PAGE {
            return self.page().into();
        }
        let axis_states = self.axis_states.iter().enumerate();
        let values = axis_states.flat_map(|(at, axis_state)| {
            [(OFFSETS[at], self.wanted[at].unwrap_or(axis_state.position()).max(0.0)), (MAXIMA[at], axis_state.max())]
        });
        values.into_iter().find(|(ours, _)| property == *ours).map_or(Value::Nil, |(_, value)| plain(value))
    }

    /// For [`Widget::changed`](maodian_core::Widget::changed). Returns whether the property is its own.
    pub(crate) fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) -> bool {
        if let Some(axis) = Axis::BOTH.into_iter().find(|axis| property == OFFSETS[*axis as usize]) {
            let at = axis as usize;
            let written = ui.get(me, OFFSETS[axis as usize]);
            // A player's scrolling is written to the property too, and comes back here.
            if self.last_written[at] != Some(written) || written != self.axis_states[at].position() {
                self.set_offset(ui, me, axis, written);
            }
        } else if property == SCROLL_PAGE {
            self.turn_to_page(ui, me, ui.get(me, SCROLL_PAGE));
        } else if property == REFRESHING {
            self.refreshing_changed(ui, me);
        } else if property == props::BORDER || property == props::CLIP {
            // Both only matter to a header, and to how content that overflows is cut.
            if self.max() != [0.0; 2] || self.header.is_some() {
                ui.request_laid_out(me);
            }
        } else if SCROLLING.iter().any(|info| info.key == property) {
            ui.request_laid_out(me);
        } else {
            return false;
        }
        true
    }

    /// For [`Widget::call`](maodian_core::Widget::call).
    pub(crate) fn call(&mut self, ui: &mut Ui, me: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        if method == "attach_bar" {
            let bar = arguments.first().and_then(Value::as_widget);
            return Ok(bar.map_or(Value::Nil, |bar| self.bars.attach(ui, me, bar)));
        }
        let numbers = [number_argument(method, arguments, 0)?, number_argument(method, arguments, 1)?];
        if method == "fling" {
            self.release(ui, me, numbers.map(Option::unwrap_or_default));
            return Ok(Value::Nil);
        }
        for (axis, number) in Axis::BOTH.into_iter().zip(numbers) {
            let Some(number) = number else { continue };
            let from = self.axis_states[axis as usize].destination();
            let is_animated = arguments.get(2).is_some_and(Value::is_truthy);
            let offset = match method {
                "scroll_by" if is_animated => self.stop_after_step(ui, me, axis, from, number),
                "scroll_by" => from + number,
                _ => number,
            };
            self.scroll_to(ui, me, axis, offset, is_animated);
        }
        Ok(Value::Nil)
    }
}

/// A whole offset reads as an integer, so that it prints as one.
pub(super) fn plain(offset: f64) -> Value {
    if offset.fract() == 0.0 && offset.abs() < 9e15 { Value::Int(offset as i64) } else { Value::Number(offset) }
}

pub(crate) fn number_argument(method: &str, arguments: &[Value], at: usize) -> Result<Option<f64>> {
    let Some(value) = arguments.get(at).filter(|value| !value.is_nil()) else { return Ok(None) };
    let message = || format!("argument {} of `{method}` must be a finite number", at + 1);
    let number = value.as_number().filter(|number| number.is_finite());
    number.map(Some).ok_or_else(|| Error::of(ErrorKind::Value, message(), None))
}
