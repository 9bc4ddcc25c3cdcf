//! The pointer, keys and the gamepad in a table's header.

use maodian_core::{
    Axis, Input, Length, Modifiers, PadAction, PadButton, Pointer, PointerInput, Ui, Value, Widget, WidgetId, props,
};

use super::Table;
use super::column::RESIZABLE;
use super::header::border_width;
use crate::controls::{is_mirrored, is_usable, primary_press, set_state, size_of};
use crate::scroll::direction_of;

/// How near to a column's edge a press resizes it, for the mouse and for a finger.
const GRIP_REACH: [f32; 2] = [4.5, 12.0];
/// How much a key or a trigger resizes a column.
const RESIZE_STEP: f32 = 16.0;
/// A column that is dragged this near to an edge of the table scrolls it, by this much for each move.
const SCROLL_MARGIN: f32 = 24.0;

/// A press on the header.
#[derive(Clone, Copy)]
pub(super) struct Gesture {
    pointer: Pointer,
    column: WidgetId,
    /// Where it began, in the content.
    start: f32,
    kind: GestureKind,
}

#[derive(Clone, Copy)]
enum GestureKind {
    /// It may become a click or a move.
    Pressed,
    /// With the column's width at the start.
    Resizing(f32),
    /// With the position that the column would be dropped at.
    Moving(usize),
}

impl Table {
    /// Handles input that is for the header. `None` leaves it to the rows.
    pub(super) fn header_input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> Option<bool> {
        if let Some(press) = primary_press(input) {
            return self.press(ui, me, press).then_some(true);
        }
        let is_used = match input {
            Input::Move(pointer) => self.drag(ui, me, pointer),
            Input::Up(pointer) => self.end_gesture(ui, me, pointer.pointer, true),
            Input::Cancel(pointer) => self.end_gesture(ui, me, *pointer, false),
            _ => {
                let column = ui.focused().filter(|focused| self.position_of(*focused).is_some())?;
                return self.title_input(ui, me, column, input);
            }
        };
        is_used.then_some(true)
    }

    /// How far a pointer is from the edge at which the table starts.
    fn distance_in_view(ui: &mut Ui, me: WidgetId, pointer: &PointerInput) -> f32 {
        if is_mirrored(ui, me) { size_of(ui, me).x - pointer.local.x } else { pointer.local.x }
    }

    fn distance_in_content(&self, ui: &mut Ui, me: WidgetId, pointer: &PointerInput) -> f32 {
        Self::distance_in_view(ui, me, pointer) + self.rows.scroller.offset()[0] as f32
    }

    /// Returns whether the press began a resize.
    fn press(&mut self, ui: &mut Ui, me: WidgetId, press: &PointerInput) -> bool {
        let is_in_header = self.parts.is_some_and(|parts| ui.is_within(press.source, parts.header));
        if !is_in_header || self.gesture.is_some_and(|gesture| !matches!(gesture.kind, GestureKind::Pressed)) {
            return false;
        }
        let start = self.distance_in_content(ui, me, press);
        let source = &self.rows.source;
        let reach = GRIP_REACH[usize::from(press.pointer != Pointer::Mouse)];
        let columns = || source.columns.iter().map(|content| content.column).enumerate();
        let gripped = columns().find(|(position, column)| {
            (source.edges[position + 1] - start).abs() <= reach && ui.get(*column, RESIZABLE) && is_usable(ui, *column)
        });
        let pressed = columns().find(|(_, column)| ui.is_within(press.source, *column) && is_usable(ui, *column));
        let kind = gripped.map_or(GestureKind::Pressed, |(position, _)| GestureKind::Resizing(self.width_at(position)));
        self.gesture = gripped.or(pressed).map(|(_, column)| Gesture { pointer: press.pointer, column, start, kind });
        let Some((_, column)) = gripped else { return false };
        ui.capture(press.pointer, ui.part(column, "grip").unwrap_or(column));
        true
    }

    fn drag(&mut self, ui: &mut Ui, me: WidgetId, pointer: &PointerInput) -> bool {
        let Some(gesture) = self.gesture.filter(|gesture| gesture.pointer == pointer.pointer) else { return false };
        let Some(position) = self.position_of(gesture.column).filter(|_| pointer.is_down) else {
            self.end_gesture(ui, me, pointer.pointer, false);
            return false;
        };
        let reach = self.reach_of(ui, position);
        match gesture.kind {
            GestureKind::Resizing(width) => {
                let travel = self.distance_in_content(ui, me, pointer) - gesture.start;
                self.resize(ui, me, gesture.column, width + travel);
                return true;
            }
            GestureKind::Pressed if !pointer.is_drag => return false,
            // The rows scroll with a drag that can't be a move.
            GestureKind::Pressed if reach.start() == reach.end() || pointer.travel.y.abs() > pointer.travel.x.abs() => {
                self.gesture = None;
                return false;
            }
            GestureKind::Pressed => {
                ui.capture(pointer.pointer, gesture.column);
                set_state(ui, gesture.column, "moving", true);
                ui.put(gesture.column, props::Z, 1);
            }
            GestureKind::Moving(_) => {}
        }
        self.scroll_near_edges(ui, me, pointer);
        let at = self.distance_in_content(ui, me, pointer);
        let under = self.rows.source.edges.partition_point(|edge| *edge <= at).saturating_sub(1);
        let to = under.clamp(*reach.start(), *reach.end());
        self.gesture = Some(Gesture { kind: GestureKind::Moving(to), ..gesture });
        let travel = if is_mirrored(ui, me) { gesture.start - at } else { at - gesture.start };
        ui.put(gesture.column, props::TRANSLATE, [travel, 0.0]);
        let landing_edge = (to != position).then(|| self.rows.source.edges[to + usize::from(to > position)]);
        self.show_marker(ui, me, landing_edge);
        true
    }

    fn scroll_near_edges(&mut self, ui: &mut Ui, me: WidgetId, pointer: &PointerInput) {
        let at = Self::distance_in_view(ui, me, pointer);
        let way = f32::from(at > size_of(ui, me).x - SCROLL_MARGIN) - f32::from(at < SCROLL_MARGIN);
        let offset = self.rows.scroller.offset()[0] + f64::from(way * SCROLL_MARGIN);
        _ = self.rows.call(ui, me, "scroll_to", &[offset.min(self.rows.scroller.max()[0]).into()]);
    }

    /// Shows where a column that is being moved would land, or hides that.
    fn show_marker(&self, ui: &mut Ui, me: WidgetId, edge: Option<f32>) {
        let Some(titles) = self.parts.map(|parts| parts.titles) else { return };
        let made = ui.part(me, "marker").map_or_else(|| ui.add_part(titles, "Panel", "marker"), Ok);
        let Some(marker) = ui.report_failure(made) else { return };
        ui.put(marker, props::VISIBLE, edge.is_some());
        ui.put(marker, props::POS, [edge.unwrap_or(0.0) - border_width(ui, me), 0.0]);
        ui.put(marker, props::PIVOT, "top");
        ui.put(marker, props::HEIGHT, Length::new(1.0, 0.0));
        ui.put(marker, props::Z, 2);
    }

    /// Returns whether the pointer was resizing or moving a column.
    fn end_gesture(&mut self, ui: &mut Ui, me: WidgetId, pointer: Pointer, is_released: bool) -> bool {
        let Some(Gesture { column, kind, .. }) = self.gesture.take_if(|gesture| gesture.pointer == pointer) else {
            return false;
        };
        if let GestureKind::Moving(to) = kind {
            set_state(ui, column, "moving", false);
            ui.put(column, props::TRANSLATE, Value::Nil);
            ui.put(column, props::Z, -(self.position_of(column).unwrap_or(0) as f32));
            self.show_marker(ui, me, None);
            if is_released {
                self.move_column(ui, me, column, to);
            }
        }
        !matches!(kind, GestureKind::Pressed)
    }

    /// Handles a key or the gamepad while a column's title has the focus.
    fn title_input(&mut self, ui: &mut Ui, me: WidgetId, column: WidgetId, input: &Input) -> Option<bool> {
        let position = self.position_of(column)?;
        let (resize_way, move_way) = match input {
            // All the titles exist, so there are no more to seek, and the rows must not scroll for it.
            Input::Seek(_) => return Some(false),
            Input::Pad(PadAction::Down) => return Some(self.focus_rows(ui, me)),
            Input::Pad(PadAction::Previous) => (0, -1),
            Input::Pad(PadAction::Next) => (0, 1),
            Input::PadButton(PadButton::LeftTrigger) => (-1, 0),
            Input::PadButton(PadButton::RightTrigger) => (1, 0),
            Input::Key(key, modifiers) => match key.direction()? {
                PadAction::Down => return Some(self.focus_rows(ui, me)),
                PadAction::Up => return None,
                sideways if *modifiers == Modifiers::SHIFT => (direction_of(ui, me, sideways)?.1, 0),
                sideways if *modifiers == Modifiers::CTRL || *modifiers == Modifiers::META => {
                    (0, direction_of(ui, me, sideways)?.1)
                }
                _ => return None,
            },
            _ => return None,
        };
        if move_way != 0 {
            self.move_column(ui, me, column, position.saturating_add_signed(move_way));
        } else if ui.get(column, RESIZABLE) {
            self.resize(ui, me, column, self.width_at(position) + resize_way as f32 * RESIZE_STEP);
            self.arrange_columns(ui, me);
        }
        self.reveal_column(ui, me, column);
        Some(true)
    }

    fn reveal_column(&mut self, ui: &mut Ui, me: WidgetId, column: WidgetId) {
        let Some(position) = self.position_of(column) else { return };
        let [start, end] = [position, position + 1].map(|at| f64::from(self.rows.source.edges[at]));
        self.rows.scroller.reveal(ui, me, Axis::X, start, end);
    }

    /// The table's own rectangle lies around the titles, so navigation by direction never finds it from there.
    fn focus_rows(&mut self, ui: &mut Ui, me: WidgetId) -> bool {
        ui.get(me, props::FOCUSABLE) && ui.focus(me)
    }

    /// Moves the focus from the rows to the title that they are sorted by, or else to the first.
    pub(super) fn focus_titles(&mut self, ui: &mut Ui, me: WidgetId) -> bool {
        let columns = self.rows.source.columns.iter().map(|content| content.column);
        let stops = columns.filter(|column| is_usable(ui, *column) && ui.get(*column, props::FOCUSABLE));
        let Some(column) = stops.min_by_key(|column| !ui.has_state(*column, "sorted")) else { return false };
        self.reveal_column(ui, me, column);
        ui.focus(column)
    }
}
