//! The canvas's state, and the colours and types that its gestures share.

use maodian::{Axis, Color, Cursor, Modifiers, PointerInput, Vec2};

use crate::context::Context;
use crate::context::dragging::Phase;
use crate::model::camera::Camera;
use crate::model::fault::Result;
use crate::model::sketch::Drawing;

pub(super) const SELECTED: Color = Color::rgb(0x4d, 0x9b, 0xff);
pub(super) const ANCHOR: Color = Color::rgb(0xf5, 0xa5, 0x24);
/// A darker anchor colour, for badges with white text.
pub(super) const ANCHOR_BADGE: Color = Color::rgb(0xa8, 0x66, 0x00);
pub(super) const MEASURE: Color = Color::rgb(0xf0, 0x45, 0x74);
pub(super) const GUIDE: Color = Color::rgb(0x2f, 0xd0, 0xc8);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grip {
    /// A resize handle, by its place in fractions of the selection.
    Handle(Vec2),
    /// An edge's anchor: its axis, and whether it is the end's.
    Pin(Axis, bool),
    /// The point anchor.
    Point,
    Pivot,
    /// The previewed screen's own edge or corner, by the axes that it resizes.
    Screen([bool; 2]),
    Guide(usize),
}

impl Grip {
    pub(super) fn cursor(self, context: &Context) -> Cursor {
        let across = |axis| if axis == Axis::X { Cursor::ResizeHorizontal } else { Cursor::ResizeVertical };
        match self {
            Self::Handle(at) if at.y == 0.5 => across(Axis::X),
            Self::Handle(at) if at.x == 0.5 => across(Axis::Y),
            Self::Handle(at) if at.x != at.y => Cursor::ResizeRising,
            Self::Handle(_) | Self::Screen([true, true]) => Cursor::ResizeFalling,
            Self::Screen([is_x, _]) => across(if is_x { Axis::X } else { Axis::Y }),
            Self::Guide(index) => across(context.tab.guides[index].0),
            Self::Pin(..) | Self::Point | Self::Pivot => Cursor::Crosshair,
        }
    }
}

pub(super) struct Press {
    pub(super) at: PointerInput,
    pub(super) start: Vec2,
    pub(super) grip: Option<Grip>,
    pub(super) gesture: Option<Gesture>,
}

impl Press {
    pub(super) fn is_move(&self) -> bool {
        self.gesture.is_some() && self.grip.is_none()
    }
}

/// What a drag on a widget does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tool {
    #[default]
    Select,
    Turn,
    Hand,
}

/// A drag at one moment, in the logical units of the previewed screen.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    pub(super) phase: Phase,
    pub(super) start: Vec2,
    pub(super) point: Vec2,
    /// In the canvas's own units, which don't change with the camera.
    pub(super) travel: Vec2,
    pub(super) modifiers: Modifiers,
}

/// Follows a drag. What it draws is shown until it is next called.
pub(super) type Gesture = Box<dyn FnMut(&mut Context, Drag, &mut Drawing) -> Result>;

#[derive(Default)]
pub(crate) struct Canvas {
    pub(crate) tool: Tool,

    pub(super) press: Option<Press>,
    pub(super) marks: Drawing,
    /// The canvas's size and scale, and the camera, as the aids were last drawn; `None` if they are out of date.
    pub(super) drawn: Option<(Vec2, f32, Camera)>,
}
