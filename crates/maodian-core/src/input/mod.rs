//! From the host's input to widgets. Every input call says whether the UI consumed it.

mod candidates;
mod device;
mod drag;
mod focus;
mod gamepad;
mod gesture;
mod held;
mod hover;
mod interrupt;
mod key;
mod key_code;
mod keyboard;
mod lost_focus;
mod navigate;
mod overlay;
mod pan;
mod pointer;
mod preedit;
mod press;
mod soft_keyboard;
mod text;
mod tooltip;
mod types;
mod under;

use maodian_value::{Vec2, WidgetId};
use smallvec::SmallVec;

pub use self::candidates::Candidates;
pub use self::device::InputDevice;
pub use self::gamepad::{PadButton, Stick};
pub use self::key::{Key, Modifiers};
pub use self::key_code::{KeyCode, Keystroke};
pub use self::text::{Clipboard, Ime, TextPurpose, TextRequest, TextState};
pub use self::types::{Input, MouseButton, PadAction, Pointer, PointerInput, Wheel};
use crate::tree::States;
use crate::{Event, Ui};

/// A widget and its ancestors.
type Path = SmallVec<[WidgetId; 16]>;

#[derive(Default)]
pub(crate) struct InputState {
    /// In device pixels, while it is in the window.
    mouse: Option<Vec2>,
    /// Where the mouse was when another device took over.
    resting_mouse: Option<Vec2>,
    /// Where any pointer last was, in device pixels.
    pub position: Vec2,
    pointer: Pointer,
    button: MouseButton,
    modifiers: Modifiers,
    /// Whether the keyboard is a Mac's, if the host has said so.
    has_mac_keyboard: Option<bool>,
    hovered: Path,
    presses: Vec<press::Press>,
    pinch: Option<gesture::Pinch>,
    drag: Option<drag::Drag>,
    tooltips: tooltip::Tooltips,
    last_click: Option<pointer::LastClick>,
    focus: Option<WidgetId>,
    /// The player last used keys or the gamepad, so the focus is shown.
    is_navigating: bool,
    /// The mouse has moved since then.
    has_pointed: bool,
    /// The player has pressed with a pointer since the focus was last given or used.
    has_pressed: bool,
    /// Where the focus was when its widget last left a parent.
    leaving_focus: Option<lost_focus::FocusPlace>,
    /// Where the focus was, while nothing has had it since its widget stopped taking input.
    lost_focus: Option<lost_focus::FocusPlace>,
    modals: Vec<focus::Modal>,
    modal_is_new: bool,
    /// Presses and popups may have come to lie behind a modal widget.
    modal_covers_more: bool,
    /// Modal widgets, each with a widget behind it that stays within reach.
    openings: Vec<[WidgetId; 2]>,
    held_keys: Vec<held::Held<keyboard::HeldKey>>,
    gamepad: gamepad::Gamepad,
    text_request: Option<(WidgetId, TextRequest)>,
    preedit: Option<preedit::Preedit>,
    candidates: Option<candidates::ShownCandidates>,
    avoidance: soft_keyboard::Avoidance,
    clipboard: Option<Box<dyn Clipboard>>,
}

impl InputState {
    /// Copies the latest input's pointer, position and modifiers into an event.
    pub(crate) fn describe(&self, event: &mut Event, scale: f32) {
        event.pointer = self.pointer;
        event.button = self.button;
        event.modifiers = self.modifiers;
        event.position = self.position / scale;
    }
}

impl Ui {
    /// Sets the modifier keys that are held, for the input that follows.
    pub fn set_modifiers(&mut self, modifiers: Modifiers) {
        self.input.modifiers = modifiers;
    }

    /// The modifier keys that are held.
    pub fn modifiers(&self) -> Modifiers {
        self.input.modifiers
    }

    /// The window lost the focus: every press is cancelled, a composition is [finished](Ime::Finish), and held keys and
    /// gamepad buttons are released.
    pub fn window_blurred(&mut self) {
        while let Some(pointer) = self.input.presses.last().map(|press| press.pointer) {
            self.pointer_cancel(pointer);
        }
        self.send_to_focus(&Input::Ime(Ime::Finish));
        self.send_to_focus(&Input::Ime(Ime::Preedit(String::new(), None)));
        self.hide_candidates();
        self.input.modifiers = Modifiers::empty();
        self.cancel_keys();
        self.pad_cancel();
        self.pointer_leave();
    }

    fn path_from(&self, widget: WidgetId) -> Path {
        let lineage = self.tree.index(widget).into_iter().flat_map(|ix| self.tree.lineage(ix));
        lineage.map(|ix| self.tree.id(ix)).collect()
    }

    /// The widget, or its nearest ancestor that is enabled. A disabled widget emits nothing.
    fn nearest_enabled(&self, widget: WidgetId) -> Option<WidgetId> {
        let mut lineage = self.tree.lineage(self.tree.index(widget)?);
        lineage.find(|ix| !self.tree[*ix].states.contains(States::DISABLED)).map(|ix| self.tree.id(ix))
    }

    /// Offers input to a widget and then its ancestors. Returns whether one used it.
    fn offer(&mut self, widget: WidgetId, input: &Input) -> bool {
        self.path_from(widget).into_iter().any(|widget| self.offer_to(widget, input))
    }

    fn offer_to(&mut self, widget: WidgetId, input: &Input) -> bool {
        let Some(ix) = self.tree.index(widget) else { return false };
        let is_inactive = self.tree[ix].states.contains(States::DISABLED) || self.leaves(ix);
        if is_inactive && !matches!(input, Input::Cancel(_)) {
            return false;
        }
        let mut input = input.clone();
        if let Some(pointer) = input.pointer_mut() {
            pointer.local = self.to_local(widget, pointer.position);
        }
        self.with_widget(widget, |own, ui| own.input(ui, widget, &input)).unwrap_or(false)
    }

    /// Runs one input call: on an up-to-date layout, with its events dispatched at the end.
    fn handle_input<R>(&mut self, handle: impl FnOnce(&mut Self) -> R) -> R {
        self.settle();
        self.timed(crate::Pass::Input, |ui| {
            ui.events.holds += 1;
            ui.end_input_behind_modal();
            ui.regain_focus();
            let result = handle(ui);
            ui.events.holds -= 1;
            ui.deliver_notices();
            result
        })
    }
}
