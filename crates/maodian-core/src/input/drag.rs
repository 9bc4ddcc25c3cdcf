//! Drag and drop. A drag owns its payload and refers to widgets by handle, so it can outlive its source, ghost and targets.

use maodian_value::{Length, Target, Text, Value, Vec2, WidgetId};

use super::Path;
use super::under::Under;
use crate::load::TemplateRole;
use crate::props::{ACCEPTS, DRAG_DATA, DRAG_KIND, DRAGGABLE, HEIGHT, PIVOT, POS, TO, WIDTH};
use crate::tree::States;
use crate::tree::{Flags, Ix, ROOT};
use crate::{AddOn, Event, Input, MouseButton, Pointer, Result, Ui};

pub(super) struct Drag {
    pub pointer: Pointer,
    /// A drag stays within the add-on that it starts in, or else outside all add-ons.
    add_on: Option<AddOn>,
    /// The source and its ancestors. The first that still exists gets `drag-end`.
    path: Path,
    /// Whether the source still shows what is dragged. It doesn't once its row has been reused for another item.
    is_source_current: bool,
    /// Whether the source was disabled or behind a modal widget in the last frame. What `drag-start` does is no reason
    /// to cancel, so it starts as `true`.
    was_blocked: bool,
    data: Value,
    kind: Text,
    ghost: Option<(WidgetId, Vec2)>,
    /// The widgets in the `can-drop` state.
    accepting: Vec<WidgetId>,
    /// Whether widgets have been added since `accepting` was computed.
    has_newcomers: bool,
    /// The target under the pointer, and whether it would take the drop.
    over: Option<(WidgetId, bool)>,
}

impl Drag {
    fn event(&self, name: &'static str, widget: WidgetId) -> Event {
        let from = self.path.first().map_or(Value::Nil, |source| Value::Widget(*source));
        Event::new(name, widget).with("data", self.data.clone()).with("kind", self.kind.clone()).with("from", from)
    }

    fn matches(&self, accepts: &str) -> bool {
        accepts.split(' ').any(|wanted| wanted == "any" || self.kind.split(' ').any(|kind| kind == wanted))
    }

    pub(super) fn forget_source_in(&mut self, row: WidgetId) {
        self.is_source_current &= !self.path.contains(&row);
    }

    /// Whether the pointer is over a target that refuses it.
    pub(super) fn is_refused(&self) -> bool {
        self.over.is_some_and(|(_, is_accepted)| !is_accepted)
    }
}

impl Ui {
    /// Turns the latest press into a drag of `source`, as moving it does on a `draggable` widget. `data` replaces the
    /// source's `drag-data` unless it is `Nil`. The source may be the screen, to drag something out of the world.
    ///
    /// Returns `false` if nothing is pressed or a drag is under way.
    pub fn start_drag(&mut self, source: WidgetId, data: impl Into<Value>) -> bool {
        let press = self.press_of(self.input.pointer).or(self.input.presses.last());
        let Some(pointer) = press.map(|press| press.pointer) else { return false };
        self.input.drag.is_none()
            && self.is_alive(source)
            && self.handle_input(|ui| ui.begin_drag(pointer, source, data.into()))
    }

    /// Ends the drag with no drop. Returns whether there was one.
    pub fn cancel_drag(&mut self) -> bool {
        self.handle_input(|ui| ui.end_drag(true))
    }

    /// The payload, while something is being dragged.
    pub fn dragged(&self) -> Option<&Value> {
        self.input.drag.as_ref().map(|drag| &drag.data)
    }

    /// The innermost `draggable` widget of a press that may still become a drag.
    pub(super) fn drag_source(&self, pointer: Pointer) -> Option<WidgetId> {
        let press = self.press_of(pointer).filter(|press| press.is_drag && press.capture.is_none())?;
        let is_free = press.button == MouseButton::Primary && self.input.drag.is_none();
        press.path.iter().copied().find(|widget| is_free && self.get(*widget, DRAGGABLE))
    }

    pub(super) fn begin_drag(&mut self, pointer: Pointer, source: WidgetId, data: Value) -> bool {
        let data = if data.is_nil() { self.get(source, DRAG_DATA) } else { data };
        let add_on = self.add_on_of(source).cloned();
        let mut path = self.path_from(source);
        path.retain(|widget| self.add_on_of(*widget) == add_on.as_ref());
        let kind = self.get(source, DRAG_KIND);
        let mut drag = Drag {
            pointer,
            add_on,
            path,
            is_source_current: true,
            was_blocked: true,
            data,
            kind,
            ghost: None,
            accepting: Vec::new(),
            has_newcomers: true,
            over: None,
        };
        let ghost = self.make_ghost(pointer, source);
        drag.ghost = self.report_failure(ghost).flatten();
        self.capture(pointer, self.root());
        _ = self.set_state(source, "dragging", true);
        self.queue_event(
            drag.event("drag-start", source).with("ghost", drag.ghost.map_or(Value::Nil, |(ghost, _)| ghost.into())),
        );
        self.input.drag = Some(drag);
        self.follow_drag();
        true
    }

    /// Called when a widget is added to the screen or reused for another item, as it may now be a drop target.
    #[inline]
    pub(crate) fn note_drop_candidate(&mut self) {
        for drag in self.input.drag.iter_mut() {
            drag.has_newcomers = true;
        }
    }

    fn mark_accepting(&mut self) {
        let Some(drag) = self.input.drag.as_ref().filter(|drag| drag.has_newcomers) else { return };
        let enabled = self.tree.subtree(ROOT).filter(|ix| !self.tree[*ix].states.contains(States::DISABLED));
        let is_new = |ix: &Ix| {
            let accepts = self.tree[*ix].get(ACCEPTS);
            let has_same_owner = self.tree[*ix].scope.add_on() == drag.add_on.as_ref();
            has_same_owner && !accepts.is_empty() && drag.matches(&accepts) && !self.tree.has_state(*ix, "can-drop")
        };
        let found: Vec<WidgetId> = enabled.filter(is_new).map(|ix| self.tree.id(ix)).collect();
        for widget in found.iter() {
            _ = self.set_state(*widget, "can-drop", true);
        }
        if let Some(drag) = &mut self.input.drag {
            drag.has_newcomers = false;
            drag.accepting.extend(found);
        }
    }

    /// Gives the ghost, and the offset of its middle from the pointer.
    fn make_ghost(&mut self, pointer: Pointer, source: WidgetId) -> Result<Option<(WidgetId, Vec2)>> {
        let ghost = if source == self.root() { None } else { self.create_overlay(source, TemplateRole::Ghost)? };
        let Some(ghost) = ghost else { return Ok(None) };
        self.put(ghost, PIVOT, Vec2::splat(0.5));
        let offset = if self.fill_overlay(ghost, source, TemplateRole::Ghost).is_some() {
            Vec2::ZERO
        } else {
            let rect = self.drawn_rect(source).unwrap_or_default();
            let portrayed = self.copy_into_ghost(source, ghost);
            self.report_failure(portrayed);
            self.put(ghost, WIDTH, Length::units(rect.size.x));
            self.put(ghost, HEIGHT, Length::units(rect.size.y));
            let grip = self.press_of(pointer).map_or(Vec2::ZERO, |press| press.start / self.scale());
            rect.center() - grip.max(rect.origin).min(rect.end())
        };
        self.put(ghost, TO, Target::Screen);
        self.add(self.root(), ghost)?;
        Ok(Some((ghost, offset)))
    }

    /// Runs in every frame, because widgets can move under a still pointer, and views scroll while it is near their edge.
    #[inline]
    pub(crate) fn advance_drag(&mut self) {
        let Some(pointer) = self.input.drag.as_ref().map(|drag| drag.pointer) else { return };
        self.handle_input(|ui| {
            ui.cancel_drag_if_newly_blocked();
            let Some(position) = ui.input.drag.as_ref().and(ui.press_of(pointer)).map(|press| press.position) else {
                return;
            };
            if let Some(widget) = ui.under(position).widget() {
                ui.offer(widget, &Input::DragOver(ui.pointer_input(pointer, position, ui.press_of(pointer), widget)));
            }
            ui.settle();
            ui.follow_drag();
        });
    }

    fn cancel_drag_if_newly_blocked(&mut self) {
        // A tutorial's opening may show where to drop.
        let modal = self.top_modal().filter(|modal| self.opening_of(*modal).is_none());
        let Some(drag) = &self.input.drag else { return };
        let source = drag.path.first().filter(|_| drag.is_source_current);
        let is_disabled = source.is_some_and(|source| self.has_state(*source, "disabled"));
        let mut alive = drag.path.iter().filter_map(|widget| self.tree.index(*widget));
        let holder = alive.find(|ix| self.tree[*ix].is(Flags::ATTACHED)).unwrap_or(ROOT);
        let is_blocked = is_disabled || modal.is_some_and(|modal| !self.is_reachable(holder, modal));
        let Some(drag) = &mut self.input.drag else { return };
        if !std::mem::replace(&mut drag.was_blocked, is_blocked) && is_blocked {
            self.end_drag(true);
        }
    }

    /// Moves the ghost and finds the target. Returns what the pointer is over.
    pub(super) fn follow_drag(&mut self) -> Under {
        self.mark_accepting();
        let Some(drag) = &self.input.drag else { return Under::Nothing };
        let Some((position, ghost)) = self.press_of(drag.pointer).map(|press| (press.position, drag.ghost)) else {
            return Under::Nothing;
        };
        if let Some((ghost, offset)) = ghost {
            let mut middle = self.to_local(self.root(), position / self.scale() + offset);
            if self.tree[ROOT].inherited.mirrored {
                middle.x = self.tree[ROOT].rect.size.x / self.scale() - middle.x;
            }
            self.put(ghost, POS, middle);
        }
        let under = self.under(position);
        let mut path = under.widget().map_or_else(Path::new, |widget| self.path_from(widget));
        let add_on = self.input.drag.as_ref().and_then(|drag| drag.add_on.as_ref());
        path.retain(|widget| self.add_on_of(*widget) == add_on);
        let is_target = |widget: &WidgetId| !self.get(*widget, ACCEPTS).is_empty() || self.has_handler(*widget, "drop");
        self.set_drop_target(path.into_iter().find(is_target));
        under
    }

    fn set_drop_target(&mut self, target: Option<WidgetId>) {
        let Some(drag) = self.input.drag.as_mut().filter(|drag| drag.over.map(|(widget, _)| widget) != target) else {
            return;
        };
        let left = drag.over.take().map(|(widget, _)| drag.event("drag-leave", widget).without_bubbling());
        let entered = target.map(|widget| drag.event("drag-enter", widget).without_bubbling());
        if let Some(mut event) = left {
            for state in ["drop-target", "drop-refused"] {
                _ = self.set_state(event.source, state, false);
            }
            self.dispatch_now(&mut event);
        }
        let Some(mut event) = entered else { return };
        let target = event.source;
        let accepts = self.get(event.source, ACCEPTS);
        let is_wanted = self.input.drag.as_ref().is_some_and(|drag| accepts.is_empty() || drag.matches(&accepts));
        let is_accepted = is_wanted && !self.has_state(target, "disabled") && !self.dispatch_now(&mut event);
        // The handlers may have ended the drag.
        if let Some(drag) = &mut self.input.drag {
            drag.over = Some((target, is_accepted));
            _ = self.set_state(target, if is_accepted { "drop-target" } else { "drop-refused" }, true);
        }
    }

    /// Drops or cancels. Returns whether there was a drag.
    pub(super) fn end_drag(&mut self, is_cancelled: bool) -> bool {
        let under = if is_cancelled { Under::Scrim } else { self.follow_drag() };
        let over = self.input.drag.as_ref().and_then(|drag| drag.over);
        self.set_drop_target(None);
        let Some(drag) = self.input.drag.take() else { return false };
        for widget in drag.accepting.iter() {
            _ = self.set_state(*widget, "can-drop", false);
        }
        if let Some(source) = drag.path.first() {
            _ = self.set_state(*source, "dragging", false);
        }
        if let Some((ghost, _)) = drag.ghost {
            _ = self.remove(ghost);
        }
        let target = over.filter(|(target, is_accepted)| *is_accepted && !is_cancelled && self.is_alive(*target));
        let target = target.map(|(target, _)| {
            if self.get(target, ACCEPTS).is_empty() {
                // A container's handler learns from `event.target` which of its children was meant.
                let is_eligible =
                    |widget: &WidgetId| self.is_alive(*widget) && self.add_on_of(*widget) == drag.add_on.as_ref();
                under.widget().filter(is_eligible).unwrap_or(target)
            } else {
                target
            }
        });
        let receiver = target.and_then(|target| self.tree.index(target)).map(|ix| self.tree.id(self.tree.owner(ix)));
        if let Some(target) = target {
            self.dispatch_now(&mut drag.event("drop", target));
        }
        let heir = drag.path.iter().copied().find(|widget| self.is_alive(*widget));
        let Some(heir) = heir.or(drag.add_on.is_none().then(|| self.root())) else { return true };
        let event = drag.event("drag-end", heir).with("to", receiver.map_or(Value::Nil, Value::Widget));
        self.queue_event(event.with("cancelled", is_cancelled).with("world", under == Under::Nothing));
        true
    }

    /// Dispatches the queued events and then this one, immediately. Returns whether a handler stopped it.
    pub(super) fn dispatch_now(&mut self, event: &mut Event) -> bool {
        self.input.describe(event, self.tree.scale);
        if self.is_busy() {
            self.events.queue.push_back(event.clone());
            return false;
        }
        for _ in 0..self.events.queue.len() {
            if let Some(mut earlier) = self.events.queue.pop_front() {
                self.dispatch(&mut earlier);
            }
        }
        self.dispatch(event);
        event.is_stopped()
    }
}
