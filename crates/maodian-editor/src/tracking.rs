//! Drags that start on a widget of the chrome: scrubbing a number, carrying something to another panel.

use std::rc::Rc;

use maodian::{Vec2, WidgetId};
use maodian_document::NodeId;

use crate::{Changes, Editor, Result};

const DEAD_ZONE: f32 = 4.0;

/// Where a drag is in its life.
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
pub struct Track {
    /// Where it is in its life.
    pub phase: Phase,
    /// The pointer, on the chrome's screen.
    pub position: Vec2,
    /// How far it is from the press.
    pub travel: Vec2,
}

/// What a drag carries.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Cargo {
    /// A new widget, by its type or component.
    Type(String),
    /// Elements of the active document.
    Nodes(Vec<NodeId>),
    /// A file of the project, by its path from the root.
    File(String),
}

type Follower = dyn Fn(&mut Editor, Track) -> Result;
type Receiver = dyn Fn(&mut Editor, &Cargo, Track) -> Result;

#[derive(Default)]
struct Tracking {
    follower: Option<Rc<Follower>>,
    start: Vec2,
    last: Option<Vec2>,
    targets: Vec<(WidgetId, Rc<Receiver>)>,
}

pub(crate) fn install(editor: &mut Editor) -> Result {
    editor.watch(Changes::FRAME, |editor, _| editor.follow(Phase::Moved));
    editor.on(editor.ui.root(), "release", |editor, event| {
        editor.follow(if event.field("cancelled").is_truthy() { Phase::Cancelled } else { Phase::Ended })
    })
}

impl Editor {
    /// From a `press` handler: calls `follower` as the press that began at `start` becomes a drag, moves and ends.
    pub fn track(&mut self, start: Vec2, follower: impl Fn(&mut Self, Track) -> Result + 'static) {
        let tracking = self.state::<Tracking>();
        tracking.follower = Some(Rc::new(follower));
        (tracking.start, tracking.last) = (start, None);
    }

    /// From a `press` handler: if the press becomes a drag, shows `label` at the pointer and offers `cargo` to the
    /// widget under it that [accepts](Self::accept) drops.
    pub fn carry(&mut self, start: Vec2, label: String, cargo: Cargo) {
        self.track(start, move |editor, track| {
            editor.put("ghost", "text", &label)?;
            editor.put("ghost", "visible", track.phase == Phase::Moved)?;
            for (widget, receiver) in editor.state::<Tracking>().targets.clone() {
                let is_over =
                    editor.ui.is_shown(widget) && editor.ui.rect(widget).is_some_and(|it| it.contains(track.position));
                receiver(
                    editor,
                    &cargo,
                    Track { phase: if is_over { track.phase } else { Phase::Cancelled }, ..track },
                )?;
            }
            Ok(())
        });
    }

    /// Calls `receiver` with what is [carried](Self::carry) over a widget, and is dropped on it or leaves it.
    pub fn accept(&mut self, widget: WidgetId, receiver: impl Fn(&mut Self, &Cargo, Track) -> Result + 'static) {
        let mut targets = std::mem::take(&mut self.state::<Tracking>().targets);
        targets.retain(|(known, _)| self.ui.is_alive(*known));
        targets.push((widget, Rc::new(receiver)));
        self.state::<Tracking>().targets = targets;
    }

    pub(crate) fn cancel_tracking(&mut self) -> bool {
        let tracking = self.state::<Tracking>();
        let was_dragging = tracking.follower.is_some() && tracking.last.is_some();
        let result = self.follow(Phase::Cancelled);
        self.report(result);
        was_dragging
    }

    fn follow(&mut self, phase: Phase) -> Result {
        let position = self.ui.pointer_position();
        let tracking = self.state::<Tracking>();
        let follower = if phase == Phase::Moved { tracking.follower.clone() } else { tracking.follower.take() };
        let travel = position - tracking.start;
        let is_drag = tracking.last.is_some() || travel.length() > DEAD_ZONE;
        let Some(follower) = follower.filter(|_| is_drag) else { return Ok(()) };
        if tracking.last.replace(position) == Some(position) && phase == Phase::Moved {
            return Ok(());
        }
        self.ui.cancel_click(maodian::Pointer::Mouse);
        follower(self, Track { phase, position, travel })
    }
}
