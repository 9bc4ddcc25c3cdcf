//! A window with a title bar.

mod geometry;
mod keep_in_view;

use maodian_core::props::{CLIP, CURSOR, DOCK, HEIGHT, HIT, LAYER, LAYOUT, SIDE, VISIBLE, WIDTH};
use maodian_core::{
    AccessibleRole, Cursor, Dock, Event, FlowLayout, Hit, Input, Key, Kind, Length, Modifiers, Pointer, PointerInput,
    PropertyKey, Result, Side, Text, Ui, Value, Vec2, Widget, WidgetId, WidgetType,
};

use self::geometry::Geometry;
use self::keep_in_view::KeepInView;
use crate::controls::{Command, is_mirrored, primary_press};

maodian_core::keywords! {
    /// What closing does to a dialog.
    enum CloseAction {
        Hide = "hide",
        Remove = "remove",
        None = "none",
    }
}

maodian_core::properties! {
    DIALOG;
    /// The text in the title bar.
    TITLE: Text = "title", Kind::Text, "", [NOTIFY] [SHOWN];
    /// Whether the player can drag it by its title bar, or move it with Alt and the arrow keys.
    MOVABLE: bool = "movable", Kind::Bool, "true", [];
    /// Whether the player can drag its edges, or resize it with Alt, Shift and the arrow keys.
    RESIZABLE: bool = "resizable", Kind::Bool, "false", [NOTIFY];
    /// Whether it has a close button, and closes on Escape and the gamepad's back.
    CLOSABLE: bool = "closable", Kind::Bool, "true", [NOTIFY];
    /// What closing does: `hide` sets `visible` to false, `remove` removes it after the `close` handlers have run,
    /// and `none` leaves it to them.
    CLOSE_ACTION: CloseAction = "close-action", CloseAction::KIND, "hide", [];
}

const KEY_STEP: f32 = 16.0;
const EDGE_THICKNESS: f32 = 5.0;
const CORNER_SIZE: f32 = 10.0;

pub(crate) fn widget_type() -> WidgetType {
    let doc = "A window whose children sit in its body, below a title bar. A press brings it in front of its siblings.";
    WidgetType::new("Dialog", doc, Dialog::default)
        .role(AccessibleRole::Dialog)
        .part_role("close", AccessibleRole::Button)
        .properties(DIALOG)
        .default(CLIP, "true")
        .default(LAYER, "window")
        .event("close", "It was closed, by the player or by `close()`. It doesn't bubble.")
        .method("open", "Shows it, in front of its siblings.")
        .method("close", "Closes it as the close button does, even if it isn't `closable`.")
        .method("raise", "Makes it the last of its siblings, and so the front one of those with its `z`.")
        .part("title-bar", "The `Panel` along the top that it is dragged by.")
        .part("title", "The `Label` in the title bar.")
        .part("close", "The `Mark` that closes it.")
        .part("body", "The `Panel` that holds the children.")
        .part("grip", "The `Mark` in the bottom right corner of a resizable dialog.")
        .repeated_part("edge", "The `Panel`s along the edges of a resizable dialog that take the pointer.")
        .isolated()
        .hears_showing()
        .theme(include_str!("theme.xml"))
}

#[derive(Default)]
struct Dialog {
    parts: Option<Parts>,
    /// Each resizing handle, with the side that it sits on.
    handles: Vec<(WidgetId, Side)>,
    drag: Option<Drag>,
    keep_in_view: KeepInView,
    /// The dialog has been shown, but not laid out since.
    is_new: bool,
    has_been_hidden: bool,
    is_pending_removal: bool,
}

#[derive(Clone, Copy)]
struct Parts {
    title_bar: WidgetId,
    title: WidgetId,
    close: WidgetId,
}

struct Drag {
    pointer: Pointer,
    /// Where the drag started, in the parent's coordinates.
    start: Vec2,
    /// The dragged edges as fractions of the size, or none for a move.
    edges: Option<Vec2>,
    before: Geometry,
}

/// Whether the dialog is neither docked nor in a flow. Only then may it be moved or raised, since its order among its
/// siblings would otherwise change the layout.
fn floats(ui: &Ui, me: WidgetId) -> bool {
    let flows = ui.parent(me).is_none_or(|parent| ui.get(parent, LAYOUT) != FlowLayout::None);
    ui.get(me, DOCK) == Dock::None && !flows
}

fn raise(ui: &mut Ui, me: WidgetId) {
    if let Some(parent) = ui.parent(me).filter(|_| floats(ui, me)) {
        let raised = ui.add(parent, me);
        ui.report_failure(raised);
    }
}

impl Dialog {
    fn close(&mut self, ui: &mut Ui, me: WidgetId) {
        let action = ui.get(me, CLOSE_ACTION);
        if action != CloseAction::None && !ui.edit(me, VISIBLE, false) {
            return;
        }
        ui.emit(Event::new("close", me).without_bubbling());
        if action == CloseAction::Remove {
            self.is_pending_removal = true;
            ui.request_tick(me, 0.0);
        }
    }

    fn shown(&mut self, ui: &mut Ui, me: WidgetId) {
        if std::mem::take(&mut self.has_been_hidden) {
            self.is_pending_removal = false;
            raise(ui, me);
        }
        self.is_new = true;
        ui.watch_room(me);
        ui.request_laid_out(me);
    }

    fn stay_within_reach(&mut self, ui: &mut Ui, me: WidgetId) {
        if self.drag.is_none() && ui.is_shown(me) && ui.get(me, MOVABLE) && floats(ui, me) {
            self.keep_in_view.keep(ui, me);
        }
    }

    fn add_handles(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let whole = Length::new(1.0, 0.0);
        let thin = Length::units(EDGE_THICKNESS);
        let corner = Length::units(CORNER_SIZE);
        let edges = [
            (Side::Left, [thin, whole], Cursor::ResizeHorizontal),
            (Side::Right, [thin, whole], Cursor::ResizeHorizontal),
            (Side::Top, [whole, thin], Cursor::ResizeVertical),
            (Side::Bottom, [whole, thin], Cursor::ResizeVertical),
            (Side::TopLeft, [corner; 2], Cursor::ResizeFalling),
            (Side::TopRight, [corner; 2], Cursor::ResizeRising),
            (Side::BottomLeft, [corner; 2], Cursor::ResizeRising),
        ];
        for (side, [width, height], cursor) in edges {
            let edge = ui.add_part(me, "Panel", "edge")?;
            ui.put(edge, SIDE, side);
            ui.put(edge, WIDTH, width);
            ui.put(edge, HEIGHT, height);
            ui.put(edge, CURSOR, cursor);
            ui.put(edge, HIT, Hit::Own);
            self.handles.push((edge, side));
        }
        self.handles.push((ui.add_part(me, "Mark", "grip")?, Side::BottomRight));
        Ok(())
    }

    fn start_drag(&mut self, ui: &mut Ui, me: WidgetId, press: &PointerInput) -> Option<()> {
        let parts = self.parts.filter(|_| self.drag.is_none() || press.pointer == Pointer::Mouse)?;
        let mut edges = self
            .handles
            .iter()
            .find(|(handle, _)| ui.is_within(press.source, *handle))
            .map(|(_, side)| side.fractions());
        if let Some(edges) = edges.as_mut().filter(|_| is_mirrored(ui, me)) {
            edges.x = 1.0 - edges.x;
        }
        let is_on_bar = press.source != parts.close && ui.is_within(press.source, parts.title_bar);
        if edges.is_none() && !(is_on_bar && ui.get(me, MOVABLE) && floats(ui, me)) {
            return None;
        }
        let start = ui.to_local(ui.parent(me)?, press.position);
        self.drag = Some(Drag { pointer: press.pointer, start, edges, before: Geometry::of(ui, me)? });
        ui.capture(press.pointer, press.source);
        Some(())
    }

    fn move_by_key(&self, ui: &mut Ui, me: WidgetId, key: Key, modifiers: Modifiers) -> Option<()> {
        let step = Command::of(&Input::Key(key, Modifiers::empty()))?.direction()? * KEY_STEP;
        if modifiers == Modifiers::ALT && ui.get(me, MOVABLE) && floats(ui, me) {
            Geometry::of(ui, me)?.move_by(ui, step);
        } else if modifiers == Modifiers::ALT | Modifiers::SHIFT && ui.get(me, RESIZABLE) {
            Geometry::of(ui, me)?.resize_by(ui, Side::BottomRight.fractions(), step);
        } else {
            return None;
        }
        Some(())
    }
}

impl Widget for Dialog {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let title_bar = ui.add_part(me, "Panel", "title-bar")?;
        let title = ui.add_part(title_bar, "Label", "title")?;
        let close = ui.add_part(title_bar, "Mark", "close")?;
        self.parts = Some(Parts { title_bar, title, close });
        let body = ui.add_part(me, "Panel", "body")?;
        ui.set_content(me, body)?;
        self.has_been_hidden = !ui.get(me, VISIBLE);
        for property in [TITLE.key(), CLOSABLE.key(), RESIZABLE.key()] {
            self.changed(ui, me, property);
        }
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        let Some(parts) = self.parts else { return };
        if property == TITLE {
            ui.put(parts.title, "text", ui.shown_text(me, TITLE));
        } else if property == CLOSABLE {
            ui.put(parts.close, VISIBLE, ui.get(me, CLOSABLE));
        } else if property == RESIZABLE {
            for (handle, _) in self.handles.drain(..) {
                _ = ui.remove(handle);
            }
            if ui.get(me, RESIZABLE) {
                let added = self.add_handles(ui, me);
                ui.report_failure(added);
            }
        } else if !ui.is_shown(me) {
            self.has_been_hidden = true;
            self.drag = None;
        } else {
            self.shown(ui, me);
        }
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        if !std::mem::take(&mut self.is_new) {
            self.stay_within_reach(ui, me);
        } else if self.keep_in_view.is_due(ui, me) {
            // Wait for a tick, by which time any animation that slides the dialog in has started.
            ui.request_tick(me, 0.0);
        }
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        if let Some(press) = primary_press(input) {
            return self.start_drag(ui, me, press).is_some();
        }
        match input {
            Input::Move(to) => {
                let drag = self.drag.as_ref().filter(|drag| drag.pointer == to.pointer && to.is_down);
                let Some((drag, parent)) = drag.zip(ui.parent(me)) else { return false };
                let moved = ui.to_local(parent, to.position) - drag.start;
                match drag.edges {
                    Some(edges) => drag.before.resize_by(ui, edges, moved),
                    None if ui.get(me, MOVABLE) => drag.before.move_by(ui, moved),
                    None => self.drag = None,
                }
                true
            }
            Input::Up(PointerInput { pointer, .. }) | Input::Cancel(pointer) => {
                self.drag.take_if(|drag| drag.pointer == *pointer).is_some()
            }
            Input::Key(key, modifiers) => self.move_by_key(ui, me, *key, *modifiers).is_some(),
            Input::Back if ui.get(me, CLOSABLE) => {
                self.close(ui, me);
                true
            }
            _ => false,
        }
    }

    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {
        match event.name.as_str() {
            "press" => raise(ui, me),
            "click" if self.parts.is_some_and(|parts| ui.is_within(event.source, parts.close)) => {
                event.stop();
                self.close(ui, me);
            }
            _ => {}
        }
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        if std::mem::take(&mut self.is_pending_removal) && !ui.get(me, VISIBLE) {
            _ = ui.remove(me);
        } else {
            self.stay_within_reach(ui, me);
        }
    }

    fn call(&mut self, ui: &mut Ui, me: WidgetId, method: &str, _: &[Value]) -> Result<Value> {
        if method == "close" {
            self.close(ui, me);
        } else {
            if method == "open" {
                ui.edit(me, VISIBLE, true);
            }
            raise(ui, me);
        }
        Ok(Value::Nil)
    }
}
