//! Scrolling: the [`Scroller`] that every scrolling widget embeds, and `ScrollView` and `ScrollBar`.

mod axis_state;
pub(crate) mod bar;
mod bars;
mod input;
mod paging;
mod properties;
mod refresh;
mod snap;
mod touch;
pub(crate) mod view;

use maodian_core::{Axis, Event, Length, Result, Sides, Ui, Value, Vec2, WidgetId, props};

use self::axis_state::{AxisState, Motion};
use self::bars::Bars;
pub(crate) use self::input::direction_of;
pub(crate) use self::properties::*;
use self::snap::KnownLines;
pub(crate) use self::snap::snap_place;
use self::touch::Drag;
use crate::controls::is_mirrored;

/// Offsets, bars, wheel, keys, dragging and inertia for a widget, which forwards its calls here.
///
/// It moves a content part, under which the widget puts what scrolls. Everything is in logical units.
#[derive(Default)]
pub(crate) struct Scroller {
    /// The viewport and the content.
    parts: Option<[WidgetId; 2]>,
    axis_states: [AxisState; 2],
    /// The position in the whole content at which the content part starts.
    origin: [f64; 2],
    /// An offset that was set beyond the content. It is applied after the next layout, which may make room for it.
    wanted: [Option<f64>; 2],
    /// A page that was written before the view was laid out.
    wanted_page: Option<i64>,
    /// Whether the viewport has soft edges.
    is_fading: bool,
    /// What the scroller itself last wrote to the properties.
    last_written: [Option<f64>; 2],
    /// The position as of the last `scroll` event.
    announced: [f64; 2],
    /// When the position last changed.
    scrolled_at: f64,
    bars: Bars,
    drag: Option<Drag>,
    /// A press on moving content holds it still, so that the release lands where the press did.
    is_held: bool,
    /// When the motion was last advanced, while there is any.
    clock: Option<f64>,
    indicator: Option<WidgetId>,
    role: Role,
    /// If set, `keep-at-end` applies only on this axis. A list sets it to the axis that its rows are added along.
    pub growing_axis: Option<Axis>,
    /// The owner has mirrored the viewport, so the content starts at the right however the widget itself is laid out.
    pub starts_at_right: bool,
    /// The border's width. The viewport is inset by it and the content enlarged by it, so that clipping happens inside
    /// the border without changing the layout.
    margin: f32,
    /// The width and the height that the bars take from the viewport.
    taken: [f32; 2],
    /// How far what is drawn may reach out of the content, as the outlines of text do.
    overhang: f32,
    known_lines: KnownLines,
    header: Option<Header>,
}

/// A strip above the viewport that scrolls only sideways.
#[derive(Clone, Copy)]
pub(crate) struct Header {
    /// The part that moves.
    pub strip: WidgetId,
    pub height: f32,
}

/// What is scrolled.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Role {
    /// Child widgets, which are clipped if the view has `clip`.
    #[default]
    Widgets,
    /// Text, which is clipped only while it overflows, so that outlines and shadows can otherwise stick out.
    Text,
    /// A single line of text, which has no bars and clips itself.
    OneLine,
}

impl Scroller {
    /// Makes the parts.
    pub(crate) fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let viewport = ui.add_part(me, "Panel", "viewport")?;
        let content = ui.add_part(viewport, "Panel", "content")?;
        for part in [viewport, content] {
            ui.set(part, props::SIZE, "100% 100%")?;
        }
        self.parts = Some([viewport, content]);
        self.wanted = OFFSETS.map(|property| Some(ui.get(me, property)).filter(|offset| *offset > 0.0));
        self.wanted_page = Some(ui.get(me, SCROLL_PAGE)).filter(|page| *page > 1);
        if ui.get(me, REFRESHING) {
            self.refreshing_changed(ui, me);
        }
        Ok(())
    }

    /// The room that the bars leave.
    pub(crate) fn viewport(&self) -> WidgetId {
        self.part(0)
    }

    /// The part that moves. It is as large as the viewport; its children may overflow it.
    pub(crate) fn content(&self) -> WidgetId {
        self.part(1)
    }

    fn part(&self, at: usize) -> WidgetId {
        // Before `created` there are no parts, and this handle names nothing.
        self.parts.map_or(WidgetId::from_parts(u32::MAX, std::num::NonZeroU32::MIN), |parts| parts[at])
    }

    /// The room that the bars leave, as last laid out.
    pub(crate) fn view_size(&self, ui: &mut Ui) -> Vec2 {
        ui.local_rect(self.content()).unwrap_or_default().size
    }

    /// The offset, which lies outside the range while the content is pulled past its end.
    pub(crate) fn offset(&self) -> [f64; 2] {
        self.axis_states.map(|axis_state| axis_state.offset)
    }

    /// Where the offset will be once an animation has ended.
    pub(crate) fn destination(&self) -> [f64; 2] {
        self.axis_states.map(|axis_state| axis_state.destination())
    }

    /// Sets the states `overflowing` and, if keys could reach the rest in no other way, `needs-focus`.
    pub(crate) fn show_overflow(&self, ui: &mut Ui, me: WidgetId) {
        let overflows = self.max() != [0.0; 2];
        _ = ui.set_state(me, "overflowing", overflows);
        _ = ui.set_state(me, "needs-focus", overflows && !ui.has_focusable(self.content()));
    }

    /// Whether the horizontal offset grows towards the left.
    fn runs_leftwards(&self, ui: &mut Ui, me: WidgetId) -> bool {
        self.starts_at_right || is_mirrored(ui, me)
    }

    pub(crate) fn set_role(&mut self, role: Role) {
        self.role = role;
        self.bars.are_disabled = role == Role::OneLine;
    }

    pub(crate) fn max(&self) -> [f64; 2] {
        self.axis_states.map(|axis_state| axis_state.max())
    }

    pub(crate) fn is_at_end(&self, axis: Axis) -> bool {
        let axis_state = &self.axis_states[axis as usize];
        axis_state.offset > axis_state.max() - 0.5 && !axis_state.loops
    }

    /// Makes the content repeat along an axis, or on none. Its extent there is one lap and one view.
    pub(crate) fn set_loop(&mut self, along: Option<Axis>) {
        for axis in Axis::BOTH {
            self.axis_states[axis as usize].loops = along == Some(axis);
        }
    }

    /// How many laps of content that loops have been taken off the offset since the last call.
    #[inline]
    pub(crate) fn take_laps(&mut self, axis: Axis) -> i64 {
        std::mem::take(&mut self.axis_states[axis as usize].laps)
    }

    /// How much room the bar that scrolls along `axis` takes from the viewport.
    pub(crate) fn room_of_bar(&self, axis: Axis) -> f32 {
        self.taken[axis.other() as usize]
    }

    /// Says along which axis, if any, the content overflows only because the bar narrows it. It takes effect with the
    /// next [`set_extent`](Self::set_extent).
    pub(crate) fn set_needless_bar(&mut self, along: Option<Axis>) {
        self.bars.needless = along;
    }

    /// Keeps room for a header. It takes effect with the next [`set_extent`](Self::set_extent).
    pub(crate) fn set_header(&mut self, header: Header) {
        self.header = Some(header);
        self.bars.top = Some(header.height);
    }

    pub(crate) fn header_height(&self) -> f32 {
        self.header.map_or(0.0, |header| header.height)
    }

    /// Sets the content's size after a layout, clamps the offset to it, and shows or hides the bars.
    pub(crate) fn set_extent(&mut self, ui: &mut Ui, me: WidgetId, extent: [f64; 2]) {
        let view = self.view_size(ui);
        let scale = f64::from(ui.scale());
        let is_shown = ui.is_shown(me);
        let keeps_end = ui.get(me, KEEP_AT_END) && self.drag.is_none();
        let keeps_page = ui.get(me, PAGING) && self.drag.is_none();
        for axis in Axis::BOTH {
            let at = axis as usize;
            let follows_end = keeps_end && self.growing_axis.is_none_or(|it| it == axis) && self.is_at_end(axis);
            let axis_state = &mut self.axis_states[at];
            let before = *axis_state;
            let old_max = axis_state.max();
            let view = (f64::from(view[axis]) * scale).round() / scale;
            // Ignore overflow of up to half a pixel, which comes from rounding.
            axis_state.extent =
                if (extent[at] - view) * scale > 0.5 { extent[at] } else { extent[at].max(0.0).min(view) };
            axis_state.view = view;
            if let Some(wanted) = self.wanted[at] {
                axis_state.go(wanted, false);
                // The content of a hidden view may not be complete yet.
                self.wanted[at] = (!is_shown).then_some(wanted);
            } else if keeps_page && !follows_end && before.view > 0.0 && before.view != view {
                axis_state.keep_page(&before, self.announced[at]);
            } else if axis_state.max() != old_max
                && !axis_state.loops
                && (follows_end || axis_state.offset > axis_state.max())
            {
                axis_state.offset = axis_state.max() + (axis_state.offset - old_max).max(0.0);
            }
        }
        if let Some(page) = self.wanted_page.take_if(|_| is_shown) {
            let axis_state = &mut self.axis_states[self.page_axis() as usize];
            axis_state.go(axis_state.start_of_page(page), false);
        }
        let taken = self.bars.arrange(ui, me, &self.axis_states);
        self.fit_viewport(ui, me, taken);
        self.show(ui, me);
    }

    fn fit_viewport(&mut self, ui: &mut Ui, me: WidgetId, taken: [f32; 2]) {
        let viewport = self.viewport();
        let content = self.content();
        let scrolls = self.max() != [0.0; 2] && self.role != Role::OneLine;
        ui.set_scrolling(content, scrolls);
        let cuts = scrolls && (self.role == Role::Text || ui.get(me, props::CLIP));
        let border = ui.get(me, props::BORDER).filter(|border| cuts && border.width > 0.0);
        self.margin = border.map_or(0.0, |border| {
            // A border that fills the view must not make the content larger than it.
            let room = (ui.local_rect(me).unwrap_or_default().size - Vec2::new(taken[0], taken[1])) * ui.scale();
            (border.width * ui.scale()).round().max(1.0).min((room.x.min(room.y) * 0.5).floor().max(0.0)) / ui.scale()
        });
        let is_inset = self.margin > 0.0 || taken != [0.0; 2] || self.header.is_some();
        let has_own_clip = cuts && (self.role == Role::Text || is_inset);
        ui.put(viewport, props::CLIP, has_own_clip);
        self.taken = taken;
        self.place_viewport(ui, me);
    }

    /// Whether some content is out of view to the left, above, to the right and below.
    pub(crate) fn cut_sides(&self) -> [bool; 4] {
        let [x, y] = self.offset();
        let [max_x, max_y] = self.max();
        [x > 0.0, y > 0.0, x < max_x, y < max_y]
    }

    /// Lets what is drawn reach this far out of the view, on the sides where no content is out of view.
    pub(crate) fn set_overhang(&mut self, ui: &mut Ui, me: WidgetId, overhang: f32) {
        if std::mem::replace(&mut self.overhang, overhang) != overhang {
            self.place_viewport(ui, me);
            self.place_content(ui);
        }
    }

    /// How far the viewport's left, top, right and bottom edges lie inside the room that the bars leave.
    fn insets(&self) -> [f32; 4] {
        let has_overhang = self.overhang > 0.0 && self.max() != [0.0; 2];
        let mut insets =
            self.cut_sides().map(|is_cut| if is_cut || !has_overhang { self.margin } else { -self.overhang });
        // A header keeps the content off the border above it.
        if self.header_height() > 0.0 {
            insets[1] = 0.0;
        }
        insets
    }

    fn place_viewport(&self, ui: &mut Ui, me: WidgetId) {
        let [left, top, right, bottom] = self.insets();
        let header = [0.0, self.header_height()];
        let is_mirrored = left != right && is_mirrored(ui, me) != self.starts_at_right;
        ui.put(self.viewport(), props::POS, Vec2::new(if is_mirrored { right } else { left }, top + header[1]));
        for (at, inset) in [left + right, top + bottom].into_iter().enumerate() {
            ui.put(self.viewport(), bars::SIZES[at], Length::new(1.0, -self.taken[at] - header[at] - inset));
            ui.put(self.content(), bars::SIZES[at], Length::new(1.0, inset));
        }
    }

    /// Scrolls as a script or the player asked, at once or gradually.
    pub(crate) fn scroll_to(&mut self, ui: &mut Ui, me: WidgetId, axis: Axis, offset: f64, animated: bool) {
        if animated && self.axis_states[axis as usize].view > 0.0 {
            self.is_held = false;
            self.wanted[axis as usize] = None;
            let offset = self.snapped(ui, me, axis, offset, 0.0);
            let axis_state = &mut self.axis_states[axis as usize];
            axis_state.go(if ui.get(me, PAGING) { axis_state.nearest_page(offset) } else { offset }, true);
            self.keep_moving(ui, me);
        } else {
            self.set_offset(ui, me, axis, offset);
            self.publish(ui, me);
        }
    }

    fn set_offset(&mut self, ui: &mut Ui, me: WidgetId, axis: Axis, offset: f64) {
        let axis_state = &mut self.axis_states[axis as usize];
        axis_state.go(offset, false);
        self.last_written[axis as usize] = None;
        let is_beyond = offset > axis_state.max() && !axis_state.loops;
        self.wanted[axis as usize] = is_beyond.then_some(offset);
        if is_beyond {
            ui.request_laid_out(me);
        }
        self.show(ui, me);
    }

    /// Scrolls no further than it takes to show a stretch of the content, or its start if it doesn't fit.
    pub(crate) fn reveal(&mut self, ui: &mut Ui, me: WidgetId, axis: Axis, start: f64, end: f64) {
        let axis_state = &self.axis_states[axis as usize];
        let now = axis_state.destination();
        let offset = now.max(end - axis_state.view).min(start);
        if (offset - now).abs() > 0.01 {
            let offset = self.snapped(ui, me, axis, offset, offset - now);
            self.scroll_to(ui, me, axis, offset, ui.get(me, SMOOTH_SCROLL));
        }
    }

    /// Keeps the view on the same content when what lies before it grew by `delta`. [`set_extent`](Self::set_extent)
    /// has to follow.
    pub(crate) fn shift(&mut self, axis: Axis, delta: f64) {
        let axis_state = &mut self.axis_states[axis as usize];
        let least = if axis_state.loops { f64::NEG_INFINITY } else { axis_state.offset.min(0.0) };
        axis_state.offset = (axis_state.offset + delta).max(least);
        axis_state.extent += delta;
        if let Motion::Spring(target) = &mut axis_state.motion {
            *target += delta;
        }
    }

    /// Sets where in the whole content the content part starts, which keeps its children's `f32` positions small.
    pub(crate) fn set_origin(&mut self, ui: &mut Ui, axis: Axis, origin: f64) {
        self.origin[axis as usize] = origin;
        self.place_content(ui);
    }

    /// For [`Widget::tick`](maodian_core::Widget::tick). It may be called at any time.
    pub(crate) fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        if let Some(last) = self.clock.take() {
            self.advance(ui, me, ui.time() - last);
        }
        self.settle_on_stop(ui, me);
    }

    fn advance(&mut self, ui: &mut Ui, me: WidgetId, seconds: f64) {
        // A child may have used the release, in which case the scroller never heard of it.
        self.is_held &= ui.has_state(me, "pressed");
        if !self.is_held {
            for axis in Axis::BOTH {
                if self.axis_states[axis as usize].advance(seconds) {
                    self.fling_reached_end(ui, me, axis);
                }
            }
        }
        self.moved(ui, me);
    }

    fn is_moving(&self) -> bool {
        self.axis_states.iter().any(|axis_state| axis_state.motion != Motion::Rest)
    }

    fn keep_moving(&mut self, ui: &mut Ui, me: WidgetId) {
        if self.is_moving() || self.axis_states[1].start_margin > 0.0 && ui.is_shown(me) {
            self.clock.get_or_insert(ui.time());
            ui.request_tick(me, 0.0);
        }
        self.bars.set_active(ui, self.is_moving() || self.drag.is_some());
    }

    /// Updates the parts and properties after the player or an animation changed the offset.
    fn moved(&mut self, ui: &mut Ui, me: WidgetId) {
        self.show(ui, me);
        self.publish(ui, me);
        self.keep_moving(ui, me);
    }

    /// Writes the position to the properties, and so to data that they are bound to.
    fn publish(&mut self, ui: &mut Ui, me: WidgetId) {
        for (at, property) in OFFSETS.into_iter().enumerate() {
            let position = self.axis_states[at].position();
            if self.wanted[at].is_none() && position != ui.get(me, property) {
                self.last_written[at] = Some(position);
                ui.edit(me, property, position);
            }
        }
        if ui.is_set(me, SCROLL_PAGE) && self.page() != ui.get(me, SCROLL_PAGE) {
            ui.edit(me, SCROLL_PAGE, self.page());
        }
    }

    fn show(&mut self, ui: &mut Ui, me: WidgetId) {
        for axis_state in &mut self.axis_states {
            axis_state.wrap();
        }
        if self.overhang > 0.0 {
            self.place_viewport(ui, me);
        }
        self.place_content(ui);
        self.fade_edges(ui, me);
        self.bars.show(ui, &self.axis_states);
        self.show_indicator(ui, me);
        let position = self.axis_states.map(|axis_state| axis_state.position());
        self.watch_stops(ui, me);
        if std::mem::replace(&mut self.announced, position) == position {
            return;
        }
        self.scrolled_at = ui.time();
        if ui.has_handler(me, "scroll") {
            let axis_state = &self.axis_states[self.page_axis() as usize];
            let page = Value::Int((axis_state.position() / axis_state.view.max(1.0)).round() as i64 + 1);
            let event = Event::new("scroll", me).with("x", plain(position[0])).with("y", plain(position[1]));
            ui.emit(event.with("page", page).without_bubbling());
        }
    }

    fn fade_edges(&mut self, ui: &mut Ui, me: WidgetId) {
        let fade = ui.get(me, SCROLL_FADE);
        if !std::mem::replace(&mut self.is_fading, fade != Vec2::ZERO) && !self.is_fading {
            return;
        }
        let [[left, right], [top, bottom]] = Axis::BOTH.map(|axis| {
            let state = &self.axis_states[axis as usize];
            let hidden = if state.loops { [f64::MAX; 2] } else { [state.position(), state.max() - state.position()] };
            hidden.map(|hidden| hidden.min(fade[axis].into()).max(0.0) as f32)
        });
        let [left, right] = if is_mirrored(ui, me) != self.starts_at_right { [right, left] } else { [left, right] };
        ui.put(self.viewport(), props::CLIP_SOFTNESS, Sides::new(left, top, right, bottom));
    }

    fn place_content(&self, ui: &mut Ui) {
        let scale = f64::from(ui.scale());
        let pixels = |at: usize| (self.origin[at] * scale).round() - (self.axis_states[at].offset * scale).round();
        let insets = self.insets();
        ui.put(self.content(), props::POS, [0, 1].map(|at| (pixels(at) / scale) as f32 - insets[at]));
        if let Some(header) = self.header {
            ui.put(header.strip, props::POS, [(pixels(0) / scale) as f32, 0.0]);
        }
    }
}
