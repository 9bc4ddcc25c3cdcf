//! Input as a widget receives it.

use maodian_value::{Rect, Text, Vec2, WidgetId};

use super::{Ime, Key, Modifiers, PadButton};

/// The mouse or a finger. Each has its own press and capture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pointer {
    /// The mouse, or a pen. Only it hovers.
    #[default]
    Mouse,
    /// A touch, by any number that stays the same while it lasts.
    Finger(u64),
}

crate::keywords! {
    /// A button of the mouse.
    pub enum MouseButton {
        /// Usually the left one. A finger counts as this.
        Primary = "left",
        /// Usually the right one.
        Secondary = "right",
        /// The wheel.
        Middle = "middle",
        /// The side button that goes back.
        Back = "back",
        /// The side button that goes forward.
        Forward = "forward",
    }

    /// What a gamepad asks of the UI.
    pub enum PadAction {
        /// Up.
        Up = "up",
        /// Down.
        Down = "down",
        /// Left.
        Left = "left",
        /// Right.
        Right = "right",
        /// Clicks the focused widget.
        Accept = "accept",
        /// Closes or cancels.
        Back = "back",
        /// The left shoulder button: the tab or page before.
        Previous = "previous",
        /// The right shoulder button: the tab or page after.
        Next = "next",
    }
}

/// A turn of the wheel. Positive values go right and down: towards the content's end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Wheel {
    /// Notches of a mouse's wheel.
    Notches(Vec2),
    /// A touchpad's distance, in device pixels.
    Pixels(Vec2),
}

impl Wheel {
    /// The logical units of a touchpad's movement that count as one notch.
    const UNITS_IN_A_NOTCH: f32 = 64.0;

    /// The turn in notches, on a screen with `scale` device pixels to a unit.
    pub fn notches(self, scale: f32) -> Vec2 {
        match self {
            Self::Notches(turn) => turn,
            Self::Pixels(distance) => distance / (scale * Self::UNITS_IN_A_NOTCH),
        }
    }
}

/// A pointer as one widget sees it, in logical units.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PointerInput {
    /// The mouse or the finger.
    pub pointer: Pointer,
    /// The button that started the press.
    pub button: MouseButton,
    /// On the screen.
    pub position: Vec2,
    /// From this widget's corner, through every transform.
    pub local: Vec2,
    /// How far it has moved on the screen since the press.
    pub travel: Vec2,
    /// Its speed on the screen, in units a second, while it is pressed.
    pub velocity: Vec2,
    /// Whether it is pressed.
    pub is_down: bool,
    /// Whether it has left the dead zone around the press.
    pub is_drag: bool,
    /// 2 for the second press of a double click, and so on.
    pub clicks: u32,
    /// The modifier keys that are held.
    pub modifiers: Modifiers,
    /// The widget or part that was hit, pressed or has the capture.
    pub source: WidgetId,
}

/// Input for [`Widget::input`](crate::Widget::input). It goes from a widget up through its ancestors until one uses it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Input {
    /// A press. Using it keeps it from the ancestors' widgets; `press` and `click` are still emitted.
    Down(PointerInput),
    /// A move: over the widget, or anywhere after a press on it.
    Move(PointerInput),
    /// A release, which goes where the press went.
    Up(PointerInput),
    /// The press is over without a release: another widget captured it, the window lost the focus, or this widget was
    /// disabled, hidden, removed or put behind a modal one. Every widget that was pressed gets it.
    Cancel(Pointer),
    /// A finger rested on it. If nobody uses it, `context` is emitted.
    LongPress(PointerInput),
    /// A press outside a popup, which goes up from that popup. Using it swallows the press.
    Outside(PointerInput),
    /// The wheel turned over it.
    Wheel(Wheel, PointerInput),
    /// A key went down, or repeats, while it has the focus.
    Key(Key, Modifiers),
    /// Typed text.
    Text(Text),
    /// The input method's text.
    Ime(Ime),
    /// The gamepad, while it has the focus.
    Pad(PadAction),
    /// A button of the gamepad that stands for no [`PadAction`] went down, or repeats, while it has the focus.
    PadButton(PadButton),
    /// The gamepad's right stick is tilted by this much, while it has the focus. It comes once in each frame.
    Stick(Vec2),
    /// Escape or the gamepad's back: it goes up from the focus, then to popups and top-level widgets, front first.
    Back,
    /// A descendant wants this rectangle, from this widget's corner as laid out, to be scrolled into view. Every
    /// ancestor gets it.
    Reveal(Rect),
    /// The focus is inside this clipping widget, and found nothing in this direction, or before or after it in tab
    /// order. A widget that uses it, by making more children or by scrolling, is searched again.
    Seek(PadAction),
    /// Something is being dragged over it. It comes once in each frame.
    DragOver(PointerInput),
}

impl Input {
    pub(super) fn pointer_mut(&mut self) -> Option<&mut PointerInput> {
        match self {
            Self::Down(pointer) | Self::Move(pointer) | Self::Up(pointer) | Self::LongPress(pointer) => Some(pointer),
            Self::Outside(pointer) | Self::DragOver(pointer) | Self::Wheel(_, pointer) => Some(pointer),
            _ => None,
        }
    }
}
