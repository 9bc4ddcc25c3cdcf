//! Events, and their way from a widget to Rust callbacks and script handlers.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;

use maodian_data::{DataCharge, Footprint};
use maodian_markup::Diagnostic;
use maodian_value::{Map, Opaque, Text, Value, Vec2, WidgetId};
use smallvec::SmallVec;

use crate::tree::Ix;
use crate::{Error, ErrorKind, MemberInfo, Modifiers, MouseButton, Pointer, Result, Scope, Ui, did_you_mean};

/// Handlers that keep answering each other's events are stopped after this many.
const MAX_IN_A_ROW: usize = 100_000;

/// The events that any widget can have or hear from its descendants.
pub const COMMON_EVENTS: &[MemberInfo] = &[
    MemberInfo::new(
        "click",
        "The primary button or a finger was pressed and released on it, or it was accepted by key or gamepad. `event.clicks` is 2 for a double click.",
    ),
    MemberInfo::new("context", "A right click or a long press."),
    MemberInfo::new("press", "A button or finger went down on it."),
    MemberInfo::new("release", "The button or finger that went down on it came up, anywhere, or was cancelled."),
    MemberInfo::new("change", "The player changed a widget's value."),
    MemberInfo::new("submit", "The player confirmed a text field."),
    MemberInfo::new("link", "A link in rich text was clicked: `event.link`."),
    MemberInfo::new("drop", "Something was dragged onto it: `event.data`, `event.kind` and the widget `event.from`."),
    MemberInfo::new("drag-start", "It is being dragged: `event.data`, `event.ghost`."),
    MemberInfo::new(
        "drag-end",
        "Its drag is over: `event.to` took it, or it was `event.cancelled`, or let go over the `event.world`.",
    ),
    MemberInfo::new(
        "drag-enter",
        "A drag that it accepts came over it. `event:stop()` refuses the drop. It doesn't bubble.",
    ),
    MemberInfo::new("drag-leave", "A drag left it, or ended. It doesn't bubble."),
    MemberInfo::new("tooltip", "Its tooltip, `event.tooltip`, has been shown."),
    MemberInfo::new(
        "swipe",
        "A quick stroke: `event.direction` is `left`, `right`, `up` or `down`; `event.speed` in units a second.",
    ),
    MemberInfo::new(
        "pinch",
        "Two fingers move on it: `event.phase` is `start`, `move` or `end`; `scale` and `angle` are since the start; `factor`, `dx` and `dy` since the last event.",
    ),
    MemberInfo::new(
        "key",
        "A key that no widget used: `event.key` is its meaning, `event.code` its place, and `event.repeated` says that it is held. It starts at the focus, else at the top modal or the screen; `event:stop()` consumes it.",
    ),
    MemberInfo::new(
        "key-up",
        "A key came up: `event.key`, `event.code`, and `event.cancelled` if the window lost the focus. It starts where the press did.",
    ),
    MemberInfo::new(
        "pad",
        "A gamepad's button that no widget used: `event.button`, `event.action`, `event.repeated`. It starts where `key` does; `event:stop()` consumes it.",
    ),
    MemberInfo::new(
        "pad-up",
        "A gamepad's button came up: `event.button`, `event.action`, `event.cancelled`. It starts where the press did.",
    ),
    MemberInfo::new(
        "stick",
        "A gamepad's stick moved: `event.stick` is `left` or `right`; `tilt_x` and `tilt_y` are from -1 to 1. It starts where `key` does; `event:stop()` consumes it.",
    ),
    MemberInfo::new(
        "wheel",
        "The wheel turned over it: `event.dx` and `dy`, in notches, right and down. `event:stop()` keeps views from scrolling.",
    ),
    MemberInfo::new(
        "move",
        "The mouse moved over it, or a pointer that pressed it moved anywhere: `event.dx` and `dy` since the last move.",
    ),
    MemberInfo::new(
        "pan",
        "A press on it is being dragged, and won't click: `event.phase` is `start`, `move` or `end`; `dx` and `dy` are since the last event. The end has `velocity_x`, `velocity_y` and `cancelled`.",
    ),
    MemberInfo::new("resize", "It was laid out at a new size: `event.width`, `event.height`. It doesn't bubble."),
    MemberInfo::new("enter", "The mouse came over it or a descendant. It doesn't bubble."),
    MemberInfo::new("leave", "The mouse left it and its descendants. It doesn't bubble."),
    MemberInfo::new("focus", "It got the focus. It doesn't bubble."),
    MemberInfo::new("cue", "One of its timelines passed a `Cue`: `event.timeline`, `event.cue`. It doesn't bubble."),
    MemberInfo::new(
        "finish",
        "One of its timelines (`event.timeline`), its clip or its cooldown reached its end. It doesn't bubble.",
    ),
    MemberInfo::new("blur", "It lost the focus. It doesn't bubble."),
    MemberInfo::new("show", "It has come onto the screen, also when its layout has opened. It doesn't bubble."),
    MemberInfo::new("ready", "It has `wait-for-art`, and is now drawn with all of it. It doesn't bubble."),
    MemberInfo::new("hide", "It or an ancestor is being hidden, removed or closed. It doesn't bubble."),
];

/// Something that happened to a widget.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Event {
    /// Its name, such as `click`.
    pub name: Text,
    /// The widget that it happened to.
    pub target: WidgetId,
    /// The part of the target that it happened to, or the target itself.
    pub source: WidgetId,
    /// The widget whose handler is running.
    pub current: WidgetId,
    /// The mouse button; a finger counts as the primary one.
    pub button: MouseButton,
    /// The mouse or the finger.
    pub pointer: Pointer,
    /// Where the pointer last was, in logical units on the screen.
    pub position: Vec2,
    /// The modifier keys that were held.
    pub modifiers: Modifiers,
    fields: Map,
    /// Counts the fields of an event that a script made, while it waits.
    charge: Option<Rc<DataCharge>>,
    bubbles: bool,
    is_stopped: bool,
}

impl Event {
    /// An event that bubbles from `source`, a widget or part, for [`Ui::emit`].
    pub fn new(name: impl Into<Text>, source: WidgetId) -> Self {
        Self {
            name: name.into(),
            target: source,
            source,
            current: source,
            button: MouseButton::Primary,
            pointer: Pointer::Mouse,
            position: Vec2::ZERO,
            modifiers: Modifiers::empty(),
            fields: Map::new(),
            charge: None,
            bubbles: true,
            is_stopped: false,
        }
    }

    /// Makes it reach only its target.
    #[must_use]
    pub fn without_bubbling(self) -> Self {
        Self { bubbles: false, ..self }
    }

    /// Adds a field, which a script reads as `event.NAME`.
    #[must_use]
    pub fn with(mut self, name: impl Into<Text>, value: impl Into<Value>) -> Self {
        self.fields.insert(name.into(), value.into());
        self
    }

    /// A field of this kind of event, such as `link`; `Nil` if it has none of that name.
    pub fn field(&self, name: &str) -> &Value {
        self.fields.get(name).unwrap_or(const { &Value::Nil })
    }

    /// All the fields of this kind of event.
    pub fn fields(&self) -> &Map {
        &self.fields
    }

    /// Keeps it from bubbling further.
    pub fn stop(&mut self) {
        self.is_stopped = true;
    }

    /// Whether a script's `emit` made it.
    pub(crate) fn is_from_script(&self) -> bool {
        self.charge.is_some()
    }

    /// Whether [`stop`](Self::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }
}

type HandlerFn = dyn Fn(&mut Ui, &mut Event) -> Result;

/// Answers an event. As a [`Value`], it can be given to an `on-EVENT` attribute.
#[derive(Clone)]
pub struct Handler(Rc<HandlerFn>);

impl Handler {
    /// Wraps a callback. Its error is [reported](Ui::take_diagnostics), and the event goes on.
    pub fn new(call: impl Fn(&mut Ui, &mut Event) -> Result + 'static) -> Self {
        Self(Rc::new(call))
    }

    pub(crate) fn call(&self, ui: &mut Ui, event: &mut Event) -> Result {
        (self.0)(ui, event)
    }

    /// The handler that a value holds.
    pub fn from_value(value: &Value) -> Option<Self> {
        if let Value::Opaque(Opaque(any)) = value { any.downcast_ref().cloned() } else { None }
    }
}

impl From<Handler> for Value {
    fn from(handler: Handler) -> Self {
        Self::Opaque(Opaque(Rc::new(handler)))
    }
}

/// Names a handler or a message's listener, to remove it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ListenerId(pub(crate) u64);

impl ListenerId {
    /// The handle as a number.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The handle that [`to_bits`](Self::to_bits) gave `bits` for.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

impl ListenerId {
    const ATTRIBUTE: Self = Self(0);
}

pub(crate) struct Listener {
    event: Text,
    id: ListenerId,
    handler: Handler,
}

impl Listener {
    /// Whether its widget takes the pointer for its sake. A panel that only hears of being shown doesn't.
    pub(crate) fn may_need_pointer(&self) -> bool {
        !matches!(self.event.as_str(), "show" | "hide" | "resize" | "key-up" | "pad" | "pad-up" | "stick")
    }

    pub(crate) fn of_attribute(event: Text, handler: Handler) -> Self {
        Self { event, id: ListenerId::ATTRIBUTE, handler }
    }
}

#[derive(Default)]
pub(crate) struct Events {
    pub queue: VecDeque<Event>,
    /// While it is above 0, events wait in the queue.
    pub holds: usize,
    /// The widgets that get `show` once their layout has loaded.
    pub awaiting_show: Vec<WidgetId>,
    /// Whether any handler has named `hide`. Until then, a removal doesn't look for one.
    pub has_hide_handlers: Cell<bool>,
    /// Handlers that a layout put on the screen or on another layout's widgets. They are removed when it closes.
    foreign_handlers: Vec<(Scope, WidgetId, ListenerId)>,
    last_id: u64,
}

impl Events {
    pub(crate) fn next_id(&mut self) -> ListenerId {
        self.last_id += 1;
        ListenerId(self.last_id)
    }
}

impl Ui {
    /// Calls `handler` when `event` happens to the widget or bubbles up to it, until the widget is removed.
    pub fn on(
        &mut self,
        widget: WidgetId,
        event: &str,
        handler: impl Fn(&mut Self, &mut Event) -> Result + 'static,
    ) -> Result<ListenerId> {
        let ix = self.index(widget)?;
        let event = Text::from(event.replace('_', "-"));
        self.check_event_of(ix, &event)?;
        self.note_outside_change(ix);
        let id = self.events.next_id();
        let awaits_show = event == "show" && self.is_shown(widget) && self.tree[ix].scope.is_loading();
        self.add_listener(ix, Listener { event, id, handler: Handler::new(handler) });
        if awaits_show {
            self.announce_showing(ix, true);
        }
        self.hits.hover_stale = true;
        Ok(id)
    }

    /// As [`on`](Self::on), for a widget that listens to another: the handler also ends when `owner` is removed.
    pub fn on_for(
        &mut self,
        owner: WidgetId,
        widget: WidgetId,
        event: &str,
        handler: impl Fn(&mut Self, &mut Event) -> Result + 'static,
    ) -> Result<ListenerId> {
        // An add-on's menu bar listens to the add-on's own screen, and so doesn't hear the keys that go elsewhere.
        let own_screen = self.add_on_of(owner).filter(|add_on| !add_on.owns(widget)).map(|add_on| add_on.screen());
        let widget = own_screen.map_or(widget, |screen| screen.unwrap_or(owner));
        let owner = self.index(owner)?;
        let listener = self.on(widget, event, handler)?;
        self.attachments.get_or_add(owner).listens_to.push((widget, listener));
        Ok(listener)
    }

    /// As [`on`](Self::on), for a script: the handler also ends when `scope`'s layout closes.
    pub fn on_in(
        &mut self,
        scope: &Scope,
        widget: WidgetId,
        event: &str,
        handler: impl Fn(&mut Self, &mut Event) -> Result + 'static,
    ) -> Result<ListenerId> {
        let listener = self.on(widget, event, handler)?;
        if self.scope_of(widget).is_some_and(|own| own.layout() != scope.layout()) {
            let foreign_handlers = &mut self.events.foreign_handlers;
            if foreign_handlers.len() == foreign_handlers.capacity() {
                let listeners =
                    |widget| self.tree.index(widget).and_then(|ix| self.attachments.get(ix)).map(|it| &it.listeners);
                foreign_handlers
                    .retain(|(_, widget, id)| listeners(*widget).is_some_and(|all| all.iter().any(|it| it.id == *id)));
                foreign_handlers.reserve(foreign_handlers.len());
            }
            foreign_handlers.push((scope.layout().clone(), widget, listener));
        }
        Ok(listener)
    }

    pub(crate) fn end_handlers_in(&mut self, layout: &Scope) {
        for (_, widget, listener) in
            self.events.foreign_handlers.extract_if(.., |(owner, ..)| owner == layout).collect::<Vec<_>>()
        {
            self.off(widget, listener);
        }
    }

    /// Removes a handler that [`on`](Self::on) added.
    pub fn off(&mut self, widget: WidgetId, listener: ListenerId) {
        if let Some(attached) = self.tree.index(widget).and_then(|ix| self.attachments.get_mut(ix)) {
            attached.listeners.retain(|ours| ours.id != listener);
        }
    }

    /// Whether the widget itself has a handler for `event`.
    pub fn has_handler(&self, widget: WidgetId, event: &str) -> bool {
        self.tree.index(widget).is_some_and(|ix| self.listens_for(ix, event))
    }

    pub(crate) fn listens_for(&self, ix: Ix, event: &str) -> bool {
        self.listeners(ix).iter().any(|listener| listener.event == event)
    }

    /// Dispatches an event. While a widget or handler is running, it waits until that has returned.
    pub fn emit(&mut self, event: Event) {
        self.queue_event(event);
        self.dispatch_queued();
    }

    /// As [`emit`](Self::emit), for an event whose fields may have any size. They count as data while it waits, and it
    /// fails if they are past the limit.
    pub fn try_emit(&mut self, mut event: Event) -> Result {
        let scope = self.scope_of(event.source).unwrap_or_else(|| self.host_scope.clone());
        let fields = self.data_account_of(&scope).check_size(&event.fields.clone().into())?;
        let bytes = fields.saturating_add(size_of::<Event>() + Footprint::text_bytes(&event.name));
        event.charge = Some(Rc::new(self.data_account_of(&scope).reserve(bytes)?));
        self.emit(event);
        Ok(())
    }

    pub(crate) fn queue_event(&mut self, mut event: Event) {
        self.input.describe(&mut event, self.tree.scale);
        self.events.queue.push_back(event);
    }

    pub(crate) fn add_listener(&mut self, ix: Ix, listener: Listener) {
        if listener.event == "resize" {
            self.watch_size(ix);
        }
        self.attachments.get_or_add(ix).listeners.push(listener);
    }

    pub(crate) fn listeners(&self, ix: Ix) -> &[Listener] {
        self.attachments.get(ix).map_or(&[], |attached| &attached.listeners)
    }

    pub(crate) fn replace_attribute_handler(&mut self, ix: Ix, event: Text, handler: Option<Handler>) -> Result {
        self.check_event_of(ix, &event)?;
        self.note_outside_change(ix);
        let listeners = &mut self.attachments.get_or_add(ix).listeners;
        listeners.retain(|listener| listener.id != ListenerId::ATTRIBUTE || listener.event != event);
        if let Some(handler) = handler {
            self.add_listener(ix, Listener::of_attribute(event, handler));
        }
        Ok(())
    }

    fn check_event_of(&self, ix: Ix, event: &str) -> Result {
        self.check_event(event, self.tree[ix].extra.as_ref().is_some_and(|extra| !extra.instances.is_empty()))
    }

    /// Any type's event may bubble up to any widget. A component's instance may also hear events of its own making.
    pub(crate) fn check_event(&self, event: &str, is_instance: bool) -> Result {
        if event == "hide" {
            self.events.has_hide_handlers.set(true);
        }
        let known =
            || COMMON_EVENTS.iter().chain(self.types.iter().flat_map(|ty| ty.own_events())).map(|known| &*known.name);
        if is_instance || known().any(|name| name == event) {
            return Ok(());
        }
        Err(Error::of(ErrorKind::Unknown, format!("there is no event `{event}`"), did_you_mean(event, known())))
    }

    pub(crate) fn dispatch_queued(&mut self) {
        if self.events.holds > 0 || self.is_busy() {
            return;
        }
        for _ in 0..MAX_IN_A_ROW.max(self.events.queue.len() * 2) {
            let Some(mut event) = self.events.queue.pop_front() else { return };
            self.dispatch(&mut event);
        }
        self.events.queue.clear();
        self.report(Diagnostic::error("handlers keep causing events without end"));
    }

    /// The path is fixed at the start. Widgets that are removed on the way are skipped.
    pub(crate) fn dispatch(&mut self, event: &mut Event) {
        let Some(source) = self.tree.index(event.source) else { return };
        let target = self.tree.owner(source);
        event.target = self.tree.id(target);
        let mut path = SmallVec::<[WidgetId; 16]>::new();
        for ix in self.tree.lineage(source) {
            path.push(self.tree.id(ix));
            if ix == target && !event.bubbles {
                break;
            }
        }
        let add_on = self.confine_event(event, &mut path);
        let _activity = add_on.as_ref().map(crate::AddOn::begin_activity);
        // Widgets take their events for the player's doing, so an add-on's own events only reach its handlers.
        let reaches_widgets = add_on.is_none() || !event.is_from_script();
        self.sound_of_event(&event.name, &path);
        self.events.holds += 1;
        for widget in path {
            event.current = widget;
            self.trigger_timelines(widget, &event.name);
            if reaches_widgets {
                self.with_widget(widget, |own, ui| own.event(ui, widget, event));
            }
            if !event.is_stopped {
                self.run_handlers(widget, event);
            }
            if event.is_stopped {
                break;
            }
        }
        self.events.holds -= 1;
    }

    fn run_handlers(&mut self, widget: WidgetId, event: &mut Event) {
        let Some(ix) = self.tree.index(widget) else { return };
        let matching = self.listeners(ix).iter().filter(|listener| listener.event == event.name);
        let handlers: SmallVec<[Handler; 2]> = matching.map(|listener| listener.handler.clone()).collect();
        for Handler(call) in handlers {
            if self.is_alive(widget) {
                let result = call(self, event);
                self.report_failure(result);
            }
        }
    }
}
