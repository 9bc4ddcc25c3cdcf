//! Drags that start on a widget of the chrome: changing a number, or dragging something to another panel.

use std::rc::Rc;

use maodian::{Vec2, WidgetId};
use maodian_document::NodeId;

use super::handles::{Handles, handles};
use super::state::Context;
use crate::model::changes::Changes;
use crate::model::fault::Result;

const DEAD_ZONE: f32 = 4.0;

/// The phase of a drag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The pointer moved.
    Moved,
    /// It was released.
    Ended,
    /// The drag was cancelled, or went off this target.
    Cancelled,
}

/// A drag at one moment.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DragEvent {
    /// Whether the drag moved, ended or was cancelled.
    pub phase: Phase,
    /// The pointer, on the chrome's screen.
    pub position: Vec2,
    /// How far it is from the press.
    pub travel: Vec2,
}

/// What is being dragged from one panel to another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum DragPayload {
    /// A new widget, by its type or component.
    Type(String),
    /// Elements of the active document.
    Nodes(Vec<NodeId>),
    /// A file of the project, by its path from the root.
    File(String),
}

type DragHandler = dyn Fn(&mut Context, DragEvent) -> Result;

type Receiver = dyn Fn(&mut Context, &DragPayload, DragEvent) -> Result;

#[derive(Default)]
struct Tracking {
    handler: Option<Rc<DragHandler>>,
    start: Vec2,
    last: Option<Vec2>,
    targets: Vec<(WidgetId, Rc<Receiver>)>,
}

handles! {
    struct Widgets {
        ghost,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    Widgets::install(context)?;
    context.watch(Changes::FRAME, |context, _| context.follow(Phase::Moved));
    context.on(context.ui.root(), "release", |context, event| {
        context.follow(if event.field("cancelled").is_truthy() { Phase::Cancelled } else { Phase::Ended })
    })
}

impl Context {
    /// Call it from a `press` handler. It calls `handler` as the press that began at `start` becomes a drag, moves and
    /// ends.
    pub fn track_drag(&mut self, start: Vec2, handler: impl Fn(&mut Self, DragEvent) -> Result + 'static) {
        let tracking = self.state::<Tracking>();
        tracking.handler = Some(Rc::new(handler));
        tracking.start = start;
        tracking.last = None;
    }

    /// Call it from a `press` handler. If the press becomes a drag, it shows `label` at the pointer and offers
    /// `payload` to the widget under it that [accepts drops](Self::accept_drops).
    pub fn start_drag(&mut self, start: Vec2, label: String, payload: DragPayload) {
        self.track_drag(start, move |context, drag| {
            context.put(Widgets::of(context).ghost, "text", &label)?;
            context.put(Widgets::of(context).ghost, "visible", drag.phase == Phase::Moved)?;
            for (widget, receiver) in context.state::<Tracking>().targets.clone() {
                let is_over = context.ui.is_shown(widget)
                    && context.ui.rect(widget).is_some_and(|it| it.contains(drag.position))
                    && !context.is_covered(widget, drag.position);
                receiver(
                    context,
                    &payload,
                    DragEvent { phase: if is_over { drag.phase } else { Phase::Cancelled }, ..drag },
                )?;
            }
            Ok(())
        });
    }

    /// Calls `receiver` when a [drag](Self::start_drag) moves over a widget, is dropped on it or leaves it.
    pub fn accept_drops(
        &mut self,
        widget: WidgetId,
        receiver: impl Fn(&mut Self, &DragPayload, DragEvent) -> Result + 'static,
    ) {
        let mut targets = std::mem::take(&mut self.state::<Tracking>().targets);
        targets.retain(|(known, _)| self.ui.is_alive(*known));
        targets.push((widget, Rc::new(receiver)));
        self.state::<Tracking>().targets = targets;
    }

    pub(crate) fn cancel_tracking(&mut self) -> bool {
        let tracking = self.state::<Tracking>();
        let was_dragging = tracking.handler.is_some() && tracking.last.is_some();
        let result = self.follow(Phase::Cancelled);
        self.report(result);
        was_dragging
    }

    fn follow(&mut self, phase: Phase) -> Result {
        let position = self.ui.pointer_position();
        let tracking = self.state::<Tracking>();
        let handler = if phase == Phase::Moved { tracking.handler.clone() } else { tracking.handler.take() };
        let travel = position - tracking.start;
        let is_drag = tracking.last.is_some() || travel.length() > DEAD_ZONE;
        let Some(handler) = handler.filter(|_| is_drag) else { return Ok(()) };
        if tracking.last.replace(position) == Some(position) && phase == Phase::Moved {
            return Ok(());
        }
        self.ui.cancel_click(maodian::Pointer::Mouse);
        handler(self, DragEvent { phase, position, travel })
    }
}
